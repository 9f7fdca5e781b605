// Integer sets, such as `(d0)[s0] : (d0 - 1 >= 0, s0 - d0 == 0)`: the points at which each of a list of
// affine expressions is zero, or at least zero.
#pragma once

#include "minir/IR/AffineMap.h"

namespace minir {

class IntegerSet : public detail::StorageHandle<IntegerSet> {
public:
  using StorageHandle::StorageHandle;
  constexpr IntegerSet() = default;

  /// `eqFlags` says of each constraint whether it is `== 0` rather than `>= 0`.
  static IntegerSet get(unsigned numDims, unsigned numSymbols, ArrayRef<AffineExpr> constraints,
                        ArrayRef<bool> eqFlags);
  /// The constraints are the results of the map.
  static IntegerSet get(AffineMap constraints, ArrayRef<bool> eqFlags);
  /// `1 == 0`.
  static IntegerSet getEmptySet(unsigned numDims, unsigned numSymbols, MLIRContext *context) {
    return get(numDims, numSymbols, getAffineConstantExpr(1, context), true);
  }
  bool isEmptyIntegerSet() const { return *this == getEmptySet(getNumDims(), getNumSymbols(), getContext()); }

  AffineMap getConstraintMap() const { return param<AffineMap>(0); }
  unsigned getNumDims() const { return getConstraintMap().getNumDims(); }
  unsigned getNumSymbols() const { return getConstraintMap().getNumSymbols(); }
  unsigned getNumInputs() const { return getConstraintMap().getNumInputs(); }
  unsigned getNumConstraints() const { return getConstraints().size(); }
  ArrayRef<AffineExpr> getConstraints() const { return getConstraintMap().getResults(); }
  AffineExpr getConstraint(unsigned index) const { return getConstraints()[index]; }
  ArrayRef<bool> getEqFlags() const { return param<ArrayRef<bool>>(1); }
  bool isEq(unsigned index) const { return getEqFlags()[index]; }

  void print(raw_ostream &os) const;
  void dump() const;
};

raw_ostream &operator<<(raw_ostream &os, IntegerSet set);

} // namespace minir
