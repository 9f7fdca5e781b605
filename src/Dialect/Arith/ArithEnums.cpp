// The spelling of arith's enums, and the meaning of its predicates.
#include "minir/Dialect/Arith/IR/ArithEnums.h"

namespace minir::arith {

const EnumInfo &getEnumInfo(CmpIPredicate) {
  static constexpr EnumCase cases[] = {{"eq", 0},  {"ne", 1},  {"slt", 2}, {"sle", 3}, {"sgt", 4},
                                       {"sge", 5}, {"ult", 6}, {"ule", 7}, {"ugt", 8}, {"uge", 9}};
  static const EnumInfo info = {"arith", "cmpi_predicate", cases};
  return info;
}

const EnumInfo &getEnumInfo(CmpFPredicate) {
  static constexpr EnumCase cases[] = {{"false", 0}, {"oeq", 1},  {"ogt", 2},  {"oge", 3},
                                       {"olt", 4},   {"ole", 5},  {"one", 6},  {"ord", 7},
                                       {"ueq", 8},   {"ugt", 9},  {"uge", 10}, {"ult", 11},
                                       {"ule", 12},  {"une", 13}, {"uno", 14}, {"true", 15}};
  static const EnumInfo info = {"arith", "cmpf_predicate", cases};
  return info;
}

const EnumInfo &getEnumInfo(IntegerOverflowFlags) {
  static constexpr EnumCase cases[] = {{"none", 0}, {"nsw", 1}, {"nuw", 2}};
  static const EnumInfo info = {"arith", "overflow", cases, /*isBitmask=*/true};
  return info;
}

const EnumInfo &getEnumInfo(FastMathFlags) {
  static constexpr EnumCase cases[] = {{"none", 0},  {"reassoc", 1},   {"nnan", 2}, {"ninf", 4},  {"nsz", 8},
                                       {"arcp", 16}, {"contract", 32}, {"afn", 64}, {"fast", 127}};
  static const EnumInfo info = {"arith", "fastmath", cases, /*isBitmask=*/true, ","};
  return info;
}

const EnumInfo &getEnumInfo(RoundingMode) {
  static constexpr EnumCase cases[] = {
      {"to_nearest_even", 0}, {"downward", 1}, {"upward", 2}, {"toward_zero", 3}, {"to_nearest_away", 4}};
  static const EnumInfo info = {"arith", "roundingmode", cases};
  return info;
}

bool RoundingModeAttr::classof(Attribute attr) {
  auto integer = dyn_cast<IntegerAttr>(attr);
  return integer && integer.getType().isSignlessInteger(32) && getStaticInfo().isValid(integer.getInt());
}

CmpIPredicate invertPredicate(CmpIPredicate predicate) {
  using enum CmpIPredicate;
  constexpr CmpIPredicate inverse[] = {ne, eq, sge, sgt, sle, slt, uge, ugt, ule, ult};
  return inverse[int(predicate)];
}

// A predicate is the set of outcomes for which it holds.
enum Outcome { kLess = 1, kEqual = 2, kGreater = 4 };

bool applyCmpPredicate(CmpIPredicate predicate, const APInt &lhs, const APInt &rhs) {
  constexpr int outcomes[] = {kEqual,   kLess | kGreater,  kLess, kLess | kEqual,
                              kGreater, kGreater | kEqual, kLess, kLess | kEqual,
                              kGreater, kGreater | kEqual};
  bool isLess = predicate >= CmpIPredicate::ult ? lhs.ult(rhs) : lhs.slt(rhs);
  return outcomes[int(predicate)] & (isLess ? kLess : lhs == rhs ? kEqual : kGreater);
}

bool applyCmpPredicate(CmpFPredicate predicate, const APFloat &lhs, const APFloat &rhs) {
  using enum CmpFPredicate;
  if (lhs.isNaN() || rhs.isNaN())
    return predicate >= UEQ;
  if (predicate == AlwaysFalse || predicate == UNO || predicate == ORD || predicate == AlwaysTrue)
    return predicate == ORD || predicate == AlwaysTrue;
  // The rest are the same six comparisons twice: OEQ to ONE, and UEQ to UNE.
  constexpr int outcomes[] = {kEqual, kGreater, kGreater | kEqual, kLess, kLess | kEqual, kLess | kGreater};
  int comparison = int(predicate) - int(predicate >= UEQ ? UEQ : OEQ);
  return outcomes[comparison] & (lhs < rhs ? kLess : lhs == rhs ? kEqual : kGreater);
}

} // namespace minir::arith
