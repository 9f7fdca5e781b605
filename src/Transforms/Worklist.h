// The ops that the greedy driver has yet to visit.
//
// A stack in which each op remembers its own position, so pushing, removing and asking "is it queued?" take
// constant time. Invariant: `stack[op->worklistSlot] == op` exactly for a queued op; a removed op leaves a
// null behind.
//
// An op has only one such slot, so the worklist of a driver that runs within another keeps positions in a
// hash map, as MLIR's always does.
#pragma once

#include "IR/ContextImpl.h"

#include <algorithm>

namespace minir::detail {

class Worklist {
public:
  explicit Worklist(MLIRContext *context)
      : slotsTaken(context->getImpl().worklistSlotsTaken), isNested(std::exchange(slotsTaken, true)) {}
  Worklist(const Worklist &) = delete;
  ~Worklist() { slotsTaken = isNested; }

  /// Does not move an op that is waiting already.
  void push(Operation *op) {
    unsigned &slot = getSlot(op);
    if (isAt(slot, op))
      return;
    slot = stack.size();
    stack.push_back(op);
  }

  void remove(Operation *op) {
    if (unsigned slot = getSlot(op); isAt(slot, op))
      stack[slot] = nullptr;
  }

  /// Null if no op is waiting.
  Operation *pop() {
    while (!stack.empty())
      if (Operation *op = stack.pop_back_val())
        return op;
    return nullptr;
  }

  void reverse() {
    std::reverse(stack.begin(), stack.end());
    for (unsigned slot = 0; slot < stack.size(); ++slot)
      if (stack[slot])
        getSlot(stack[slot]) = slot;
  }

  void clear() { stack.clear(); }
  size_t size() const { return stack.size(); }

private:
  unsigned &getSlot(Operation *op) { return isNested ? getNestedSlot(op) : op->worklistSlot; }
  [[gnu::noinline]] unsigned &getNestedSlot(Operation *op) { return nestedSlots[op]; }
  bool isAt(unsigned slot, Operation *op) const { return slot < stack.size() && stack[slot] == op; }

  bool &slotsTaken;
  bool isNested;
  SmallVector<Operation *, 0> stack;
  DenseMap<Operation *, unsigned> nestedSlots;
};

} // namespace minir::detail
