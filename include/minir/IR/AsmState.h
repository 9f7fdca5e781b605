// Printing many parts of one op, with the names of values worked out once.
#pragma once

#include "minir/IR/OpPrintingFlags.h"
#include "minir/IR/Operation.h"

namespace minir {
namespace detail {
struct PrintState;
}

/// Pass it to `print` and `printAsOperand`. It is stale once the IR changes.
class AsmState {
public:
  explicit AsmState(Operation *op, const OpPrintingFlags &flags = {});
  AsmState(const AsmState &) = delete;
  ~AsmState();
  detail::PrintState &getImpl() { return *impl; }

private:
  detail::PrintState *impl;
};

/// `os << OpWithFlags(op, OpPrintingFlags().skipRegions())`.
struct OpWithFlags {
  OpWithFlags(Operation *op, OpPrintingFlags flags = {}) : op(op), flags(flags) {}
  friend raw_ostream &operator<<(raw_ostream &os, const OpWithFlags &self) {
    self.op->print(os, self.flags);
    return os;
  }
  Operation *op;
  OpPrintingFlags flags;
};

} // namespace minir
