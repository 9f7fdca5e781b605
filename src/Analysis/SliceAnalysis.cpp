// Both kinds of slice are the post-order of a depth-first search; a forward one is then reversed.
#include "minir/Analysis/SliceAnalysis.h"

#include "minir/IR/OpTraits.h"

namespace minir {
namespace {

using OpList = SmallVector<Operation *>;

void addInPostOrder(ArrayRef<Operation *> roots, SetVector<Operation *> &slice, const SliceOptions &options,
                    function_ref<OpList(Operation *)> getNext) {
  DenseSet<Operation *> seen(slice.begin(), slice.end());
  SmallVector<std::pair<Operation *, /*isFinished*/ bool>> stack;
  auto push = [&](ArrayRef<Operation *> ops) {
    for (Operation *op : reverse(ops))
      stack.emplace_back(op, false);
  };
  for (push(roots); !stack.empty();) {
    auto [op, isFinished] = stack.pop_back_val();
    if (isFinished) {
      slice.insert(op);
    } else if (seen.insert(op).second && (!options.filter || options.filter(op))) {
      stack.emplace_back(op, true);
      push(getNext(op));
    }
  }
}

void addForwardSlice(ArrayRef<Operation *> roots, SetVector<Operation *> &slice,
                     const SliceOptions &options) {
  addInPostOrder(roots, slice, options, [](Operation *op) {
    OpList next;
    for (Region &region : op->getRegions())
      append_range(next, make_pointer_range(region.getOps()));
    append_range(next, op->getUsers());
    return next;
  });
  OpList order = slice.takeVector();
  slice.insert(order.rbegin(), order.rend());
}

Operation *getSource(Value value) {
  return value.getDefiningOp() ? value.getDefiningOp() : value.getParentBlock()->getParentOp();
}

} // namespace

void getForwardSlice(Operation *op, SetVector<Operation *> *slice, const ForwardSliceOptions &options) {
  addForwardSlice(op, *slice, options);
  if (!options.inclusive)
    slice->remove(op);
}

void getForwardSlice(Value value, SetVector<Operation *> *slice, const ForwardSliceOptions &options) {
  addForwardSlice(OpList(value.getUsers()), *slice, options);
}

LogicalResult getBackwardSlice(Operation *root, SetVector<Operation *> *slice,
                               const BackwardSliceOptions &options) {
  if (!root || root->hasTrait<IsIsolatedFromAbove>())
    return success();
  addInPostOrder(root, *slice, options, [&](Operation *op) {
    OpList next;
    auto follow = [&](Operation *user) {
      for (Value operand : user->getOperands())
        if (Operation *source = getSource(operand);
            source && !op->isAncestor(source) && !source->hasTrait<IsIsolatedFromAbove>())
          if (operand.getDefiningOp() || !options.omitBlockArguments)
            next.push_back(source);
    };
    options.omitUsesFromAbove ? follow(op) : op->walk(follow);
    return next;
  });
  if (!options.inclusive)
    slice->remove(root);
  return success();
}

LogicalResult getBackwardSlice(Value value, SetVector<Operation *> *slice,
                               const BackwardSliceOptions &options) {
  return getBackwardSlice(getSource(value), slice, options);
}

} // namespace minir
