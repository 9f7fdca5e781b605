// A number for each op, by which a driver finds the op in a list of its own without searching.
//
// The number is a field of the op, and nobody resets it. So it counts only if the list has that op at that
// place. An op has just one such field: a driver that runs within another uses a hash map, as MLIR's always
// do.
#pragma once

#include "IR/ContextImpl.h"

namespace minir::detail {

class OpPositions {
public:
  explicit OpPositions(MLIRContext *context)
      : fieldsTaken(context->getImpl().opPositionsTaken), isNested(std::exchange(fieldsTaken, true)) {}
  OpPositions(const OpPositions &) = delete;
  ~OpPositions() { fieldsTaken = isNested; }

  unsigned &operator[](Operation *op) { return isNested ? getNested(op) : op->position; }

private:
  [[gnu::noinline]] unsigned &getNested(Operation *op) { return nested[op]; }

  bool &fieldsTaken;
  bool isNested;
  DenseMap<Operation *, unsigned> nested;
};

} // namespace minir::detail
