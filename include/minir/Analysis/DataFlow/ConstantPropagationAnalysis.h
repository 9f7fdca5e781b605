// Which values are constants. It knows no op: it asks each one to fold with the constants found so far.
#pragma once

#include "minir/Analysis/DataFlow/SparseAnalysis.h"

namespace minir::dataflow {

/// One of three: not reached yet, one constant, or unknown.
class ConstantValue {
public:
  ConstantValue() = default;
  /// `dialect` can make an op for the constant.
  ConstantValue(Attribute constant, Dialect *dialect) : constant(constant), dialect(dialect) {}
  static ConstantValue getUninitialized() { return {}; }
  static ConstantValue getUnknownConstant() { return {nullptr, nullptr}; }

  bool isUninitialized() const { return !constant.has_value(); }
  /// Null unless it is one constant.
  Attribute getConstantValue() const { return constant.value_or(nullptr); }
  Dialect *getConstantDialect() const { return dialect; }
  bool operator==(const ConstantValue &other) const { return constant == other.constant; }
  void print(raw_ostream &os) const;

  static ConstantValue join(const ConstantValue &a, const ConstantValue &b) {
    if (a.isUninitialized())
      return b;
    return b.isUninitialized() || a == b ? a : getUnknownConstant();
  }

private:
  std::optional<Attribute> constant;
  Dialect *dialect = nullptr;
};

class SparseConstantPropagation : public SparseForwardDataFlowAnalysis<Lattice<ConstantValue>> {
public:
  using SparseForwardDataFlowAnalysis::SparseForwardDataFlowAnalysis;
  LogicalResult visitOperation(Operation *op, ArrayRef<const Lattice<ConstantValue> *> operands,
                               ArrayRef<Lattice<ConstantValue> *> results) override;
  void setToEntryState(Lattice<ConstantValue> *lattice) override;
};

} // namespace minir::dataflow
