// A Worklist for nested IR. A change inside a region may let the ops around it be simplified, so those are
// queued too, out to the driver's scope.
//
// Short cut: changes tend to stay in one region. So the list remembers the last region around which it has
// queued all ops, the *settled* one, and does not climb from there again. That holds until something that may
// hold that region leaves the list, or moves. Without it the rewrite benchmarks take 7% more instructions.
#pragma once

#include "Transforms/Worklist.h"
#include "minir/IR/Verifier.h"
#include "minir/Support/DenseSet.h"

namespace minir::detail {

class NestedWorklist {
public:
  /// If there is a set of `allowed` ops, no other is queued by `pushWithAncestors`.
  NestedWorklist(MLIRContext *context, Region *scope, const DenseSet<Operation *> *allowed)
      : list(context), scope(scope), allowed(allowed) {}

  void push(Operation *op) { list.push(op); }
  /// Queues `op` and then the ops around it, if it is in the scope.
  void pushWithAncestors(Operation *op) {
    if (isInSettled(op)) [[likely]]
      list.push(op);
    else
      climb(op);
  }
  /// Whether such an op lay deeper than regions may nest.
  bool hasSeenTooDeepOp() const { return sawTooDeepOp; }

  Operation *pop() {
    Operation *op = list.pop();
    if (op)
      noteMove(op);
    return op;
  }
  void remove(Operation *op) {
    list.remove(op);
    noteMove(op);
  }
  void reverse() { list.reverse(); }
  void clear() {
    list.clear();
    settled = nullptr;
  }

  /// Call these when an op or a block has been inserted somewhere.
  void noteMove(Operation *op) {
    if (op->getNumRegions() != 0 && !isInSettled(op))
      settled = nullptr;
  }
  void noteMove(Block *block) {
    if (Operation *owner = block->getParentOp(); !owner || !isInSettled(owner))
      settled = nullptr;
  }

private:
  bool isInSettled(Operation *op) const { return settled && op->getParentRegion() == settled; }

  [[gnu::noinline]] void climb(Operation *op) {
    unsigned depth = 0;
    for (Operation *outer = op; outer->getParentRegion() != scope; ++depth) {
      outer = outer->getParentOp();
      if (!outer)
        return;
    }
    sawTooDeepOp |= depth >= kMaxRegionDepth;
    if (!allowed)
      settled = op->getParentRegion();
    for (unsigned level = 0; level <= depth; ++level) {
      if (!allowed || allowed->contains(op))
        list.push(op);
      op = op->getParentOp();
    }
  }

  Worklist list;
  Region *scope, *settled = nullptr;
  const DenseSet<Operation *> *allowed;
  bool sawTooDeepOp = false;
};

} // namespace minir::detail
