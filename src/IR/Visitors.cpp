// Walks. Each loop steps past an element before visiting it, so that the visit may erase it.
#include "minir/IR/Visitors.h"

#include "minir/IR/Operation.h"

namespace minir::detail {
namespace {

/// `Node` is what the callback wants to see. The functions return false once interrupted.
template <class Node> struct Walker {
  WalkOrder order;
  bool isReversed;
  function_ref<WalkResult(Node *)> visit;

  bool walkChildren(Operation *op) { return op->getNumRegions() == 0 || walkList(op->getRegions()); }
  bool walkChildren(Block *block) { return walkList(*block); }
  bool walkChildren(Region *region) { return walkList(*region); }

  template <class List> bool walkList(List &&list) {
    return isReversed ? walkRange(list.rbegin(), list.rend()) : walkRange(list.begin(), list.end());
  }
  template <class Iterator> bool walkRange(Iterator next, Iterator end) {
    while (next != end) {
      auto *node = &*next++;
      if (!walk(node))
        return false;
    }
    return true;
  }

  template <class Other> bool walk(Other *other) { return walkChildren(other); }
  bool walk(Node *node) {
    if (order == WalkOrder::PostOrder)
      return walkChildren(node) && !visit(node).wasInterrupted();
    WalkResult result = visit(node);
    return result.wasSkipped() || (!result.wasInterrupted() && walkChildren(node));
  }
};

} // namespace

template <class Node, class Root>
WalkResult walkNodes(Root *root, WalkOrder order, bool isReversed, function_ref<WalkResult(Node *)> visit) {
  return success(Walker<Node>{order, isReversed, visit}.walk(root));
}

#define INSTANTIATE_WALKS(Node)                                                                              \
  template WalkResult walkNodes(Operation *, WalkOrder, bool, function_ref<WalkResult(Node *)>);             \
  template WalkResult walkNodes(Block *, WalkOrder, bool, function_ref<WalkResult(Node *)>);                 \
  template WalkResult walkNodes(Region *, WalkOrder, bool, function_ref<WalkResult(Node *)>);
INSTANTIATE_WALKS(Operation)
INSTANTIATE_WALKS(Block)
INSTANTIATE_WALKS(Region)
#undef INSTANTIATE_WALKS

} // namespace minir::detail
