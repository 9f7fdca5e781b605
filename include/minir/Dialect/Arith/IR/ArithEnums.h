// The enums of the arith dialect, and the attributes that hold them.
#pragma once

#include "minir/IR/EnumAttr.h"

namespace minir::arith {

enum class CmpIPredicate { eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge };

/// If an operand is NaN, the ordered (O) comparisons are false and the unordered (U) ones true.
enum class CmpFPredicate {
  AlwaysFalse,
  OEQ,
  OGT,
  OGE,
  OLT,
  OLE,
  ONE,
  ORD,
  UEQ,
  UGT,
  UGE,
  ULT,
  ULE,
  UNE,
  UNO,
  AlwaysTrue
};

/// Promises that an op does not wrap as a signed (nsw) or unsigned (nuw) number. If it does, its result is
/// poison.
enum class IntegerOverflowFlags { none = 0, nsw = 1, nuw = 2 };

/// The liberties that an optimiser may take with a floating-point op.
enum class FastMathFlags {
  none = 0,
  reassoc = 1,
  nnan = 2,
  ninf = 4,
  nsz = 8,
  arcp = 16,
  contract = 32,
  afn = 64,
  fast = 127
};

enum class RoundingMode { to_nearest_even, downward, upward, toward_zero, to_nearest_away };

const EnumInfo &getEnumInfo(CmpIPredicate);
const EnumInfo &getEnumInfo(CmpFPredicate);
const EnumInfo &getEnumInfo(IntegerOverflowFlags);
const EnumInfo &getEnumInfo(FastMathFlags);
const EnumInfo &getEnumInfo(RoundingMode);

template <class E>
concept Flags = std::is_same_v<E, IntegerOverflowFlags> || std::is_same_v<E, FastMathFlags>;
template <Flags E> constexpr E operator|(E a, E b) { return E(int(a) | int(b)); }
template <Flags E> constexpr E operator&(E a, E b) { return E(int(a) & int(b)); }
template <Flags E> constexpr bool bitEnumContainsAll(E flags, E wanted) { return (flags & wanted) == wanted; }
template <Flags E> constexpr bool bitEnumContainsAny(E flags, E wanted) {
  return (flags & wanted) != E::none;
}

inline StringRef stringifyEnum(CmpIPredicate predicate) {
  return getEnumInfo(predicate).getName(int(predicate));
}
inline StringRef stringifyEnum(CmpFPredicate predicate) {
  return getEnumInfo(predicate).getName(int(predicate));
}
inline StringRef stringifyCmpIPredicate(CmpIPredicate predicate) { return stringifyEnum(predicate); }
inline StringRef stringifyCmpFPredicate(CmpFPredicate predicate) { return stringifyEnum(predicate); }
inline std::string stringifyFastMathFlags(FastMathFlags flags) { return minir::stringifyEnum(flags); }
inline auto symbolizeCmpIPredicate(StringRef name) { return symbolizeEnum<CmpIPredicate>(name); }
inline auto symbolizeCmpFPredicate(StringRef name) { return symbolizeEnum<CmpFPredicate>(name); }
/// The predicate that holds exactly when `predicate` does not.
CmpIPredicate invertPredicate(CmpIPredicate predicate);
bool applyCmpPredicate(CmpIPredicate predicate, const APInt &lhs, const APInt &rhs);
bool applyCmpPredicate(CmpFPredicate predicate, const APFloat &lhs, const APFloat &rhs);

using CmpIPredicateAttr = IntEnumAttr<CmpIPredicate>;
using CmpFPredicateAttr = IntEnumAttr<CmpFPredicate>;
using IntegerOverflowFlagsAttr = EnumAttr<IntegerOverflowFlags>;
using FastMathFlagsAttr = EnumAttr<FastMathFlags>;

/// Like an IntEnumAttr, but 32 bits wide.
struct RoundingModeAttr : IntegerAttr {
  using IntegerAttr::IntegerAttr;
  using ValueType = RoundingMode;
  static constexpr auto description = "a rounding mode";
  static const EnumInfo &getStaticInfo() { return getEnumInfo(RoundingMode()); }
  static Type getFixedType(MLIRContext *context) { return IntegerType::get(context, 32); }
  static bool classof(Attribute attr);
  static RoundingModeAttr get(MLIRContext *context, RoundingMode mode) {
    return get(getFixedType(context), mode);
  }
  static RoundingModeAttr get(Type type, RoundingMode mode) {
    return RoundingModeAttr(IntegerAttr::get(type, int(mode)).getImpl());
  }
  RoundingMode getValue() const { return RoundingMode(getInt()); }
};

} // namespace minir::arith
