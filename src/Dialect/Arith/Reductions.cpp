// The kinds of reduction, as one table.
#include "minir/Dialect/Arith/Utils/Reductions.h"

#include <cmath>

namespace minir::arith {
namespace {

struct ReductionRow {
  enum Identity { Zero, One, Least, Greatest, AllOnes, NotANumber };
  StringRef opName; ///< Empty for `assign`.
  ScalarKernel::Evaluate *evaluate;
  bool isFloat;
  Identity identity;

  template <class OpT> static ReductionRow of(bool isFloat, Identity identity) {
    return {OpT::getOperationName(), &OpT::evaluate, isFloat, identity};
  }
};

const ReductionRow &getReductionRow(AtomicRMWKind kind) {
  using Row = ReductionRow;
  static const Row rows[] = {
      Row::of<AddFOp>(true, Row::Zero),         Row::of<AddIOp>(false, Row::Zero),
      {"", nullptr, false, Row::Zero},          Row::of<MaximumFOp>(true, Row::Least),
      Row::of<MaxSIOp>(false, Row::Least),      Row::of<MaxUIOp>(false, Row::Zero),
      Row::of<MinimumFOp>(true, Row::Greatest), Row::of<MinSIOp>(false, Row::Greatest),
      Row::of<MinUIOp>(false, Row::AllOnes),    Row::of<MulFOp>(true, Row::One),
      Row::of<MulIOp>(false, Row::One),         Row::of<OrIOp>(false, Row::Zero),
      Row::of<AndIOp>(false, Row::AllOnes),     Row::of<MaxNumFOp>(true, Row::NotANumber),
      Row::of<MinNumFOp>(true, Row::NotANumber)};
  return rows[int(kind)];
}

} // namespace

const EnumInfo &getEnumInfo(AtomicRMWKind) {
  static constexpr EnumCase cases[] = {{"addf", 0},  {"addi", 1},     {"assign", 2},   {"maximumf", 3},
                                       {"maxs", 4},  {"maxu", 5},     {"minimumf", 6}, {"mins", 7},
                                       {"minu", 8},  {"mulf", 9},     {"muli", 10},    {"ori", 11},
                                       {"andi", 12}, {"maxnumf", 13}, {"minnumf", 14}};
  static const EnumInfo info = {"arith", "atomic_rmw_kind", cases};
  return info;
}

bool canReduce(AtomicRMWKind kind, Type type) {
  return kind == AtomicRMWKind::assign ||
         (getReductionRow(kind).isFloat ? isa<FloatType>(type) : isa<IntegerType>(type));
}

TypedAttr getIdentityValueAttr(AtomicRMWKind kind, Type type, OpBuilder &builder, Location) {
  const ReductionRow &row = getReductionRow(kind);
  if (row.identity == row.Zero || row.identity == row.One)
    return row.identity == row.One ? builder.getOneAttr(type) : builder.getZeroAttr(type);
  if (row.identity == row.NotANumber)
    return builder.getFloatAttr(type, NAN);
  if (row.isFloat)
    return builder.getFloatAttr(type, row.identity == row.Least ? -INFINITY : INFINITY);
  if (row.identity == row.AllOnes)
    return builder.getIntegerAttr(type, -1);
  int64_t greatest = maskOfWidth(type.getIntOrFloatBitWidth()) >> 1;
  return builder.getIntegerAttr(type, row.identity == row.Least ? -greatest - 1 : greatest);
}

Value getIdentityValue(AtomicRMWKind kind, Type type, OpBuilder &builder, Location loc) {
  return builder.create<ConstantOp>(loc, getIdentityValueAttr(kind, type, builder, loc));
}

Value getReductionOp(AtomicRMWKind kind, OpBuilder &builder, Location loc, Value lhs, Value rhs) {
  if (kind == AtomicRMWKind::assign)
    return rhs;
  return builder.create(loc, builder.getStringAttr(getReductionRow(kind).opName), {lhs, rhs}, lhs.getType())
      ->getResult(0);
}

uint64_t evaluateReduction(AtomicRMWKind kind, ScalarType type, uint64_t lhs, uint64_t rhs) {
  uint64_t operands[] = {lhs, rhs}, result = rhs;
  if (kind != AtomicRMWKind::assign)
    ScalarKernel{getReductionRow(kind).evaluate, type, type, type}(operands, &result);
  return result;
}

} // namespace minir::arith
