// The ops that the greedy driver has yet to visit.
//
// A stack in which each op remembers its own position, so pushing, removing and asking "is it queued?" take
// constant time. Invariant: `stack[positions[op]] == op` exactly for a queued op; a removed op leaves a null
// behind.
#pragma once

#include "Transforms/OpPositions.h"

#include <algorithm>

namespace minir::detail {

class Worklist {
public:
  explicit Worklist(MLIRContext *context) : positions(context) {}

  /// Does not move an op that is waiting already.
  [[gnu::flatten]] void push(Operation *op) {
    unsigned &position = positions[op];
    if (isAt(position, op))
      return;
    position = stack.size();
    stack.push_back(op);
  }

  void remove(Operation *op) {
    if (unsigned position = positions[op]; isAt(position, op))
      stack[position] = nullptr;
  }

  /// Null if no op is waiting.
  Operation *pop() {
    prefetchUpcomingOp();
    while (!stack.empty())
      if (Operation *op = stack.pop_back_val())
        return op;
    return nullptr;
  }

  void reverse() {
    std::reverse(stack.begin(), stack.end());
    for (unsigned position = 0; position < stack.size(); ++position)
      if (stack[position])
        positions[stack[position]] = position;
  }

  void clear() { stack.clear(); }

private:
  /// Short cut: a long list of ops does not fit the cache, so this asks early for one that will be needed
  /// soon, from its last result to its first operands. It changes no behaviour, even if the entry is null.
  void prefetchUpcomingOp() const {
    constexpr size_t kLookAhead = 16, kCacheLine = 64;
    if (stack.size() < kLookAhead)
      return;
    uintptr_t start = reinterpret_cast<uintptr_t>(stack[stack.size() - kLookAhead]) - sizeof(ValueImpl);
    for (size_t offset = 0; offset < sizeof(ValueImpl) + sizeof(Operation) + kCacheLine; offset += kCacheLine)
      MINIR_PREFETCH(reinterpret_cast<const void *>(start + offset));
  }

  bool isAt(unsigned position, Operation *op) const {
    return position < stack.size() && stack[position] == op;
  }

  OpPositions positions;
  SmallVector<Operation *, 0> stack;
};

} // namespace minir::detail
