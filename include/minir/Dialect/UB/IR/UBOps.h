// The ub dialect: poison, the value of what has none. It may be passed around and computed with, but a
// program that acts on it, as by branching or printing, has undefined behaviour.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/Interfaces/LowerableOpInterface.h"

namespace minir::ub {

struct UBDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "ub"; }
  explicit UBDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
};

/// `#ub.poison`.
struct PoisonAttr : AttrBase<PoisonAttr> {
  using Base::Base;
  static constexpr StringRef name = "ub.poison";
  static Attribute getDefault(MLIRContext *context) { return get(context); }
};

/// `%p = ub.poison : i32`.
struct PoisonOp : Op<PoisonOp, "ub.poison", ConstantLike, LowerableOpInterface, Pure> {
  using Op::Op;
  MINIR_FIELDS((DefaultAttr, Value, PoisonAttr), (Result, Result, Type));
  static constexpr auto syntax = "attr-dict (`<` $value^ `>`)? `:` type($result)";
  OpFoldResult fold(FoldAdaptor) { return getValueAttr(); }
  /// Any value will do, so a number becomes zero.
  LogicalResult lower(PatternRewriter &rewriter);
};

} // namespace minir::ub
