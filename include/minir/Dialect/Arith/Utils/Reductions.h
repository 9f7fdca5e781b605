// The ways to combine many numbers into one, as affine.parallel names them.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"

namespace minir::arith {

enum class AtomicRMWKind {
  addf,
  addi,
  assign,
  maximumf,
  maxs,
  maxu,
  minimumf,
  mins,
  minu,
  mulf,
  muli,
  ori,
  andi,
  maxnumf,
  minnumf
};
const EnumInfo &getEnumInfo(AtomicRMWKind);
using AtomicRMWKindAttr = IntEnumAttr<AtomicRMWKind>;

/// Whether numbers of that type can be combined in that way.
bool canReduce(AtomicRMWKind kind, Type type);
/// What combining no numbers gives. For `assign`, which keeps the last number, it is zero.
TypedAttr getIdentityValueAttr(AtomicRMWKind kind, Type type, OpBuilder &builder, Location loc);
Value getIdentityValue(AtomicRMWKind kind, Type type, OpBuilder &builder, Location loc);
/// Combines two values.
Value getReductionOp(AtomicRMWKind kind, OpBuilder &builder, Location loc, Value lhs, Value rhs);
/// The same on the bits of two numbers.
uint64_t evaluateReduction(AtomicRMWKind kind, ScalarType type, uint64_t lhs, uint64_t rhs);

} // namespace minir::arith
