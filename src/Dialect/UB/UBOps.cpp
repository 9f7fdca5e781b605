// The ub dialect's registration, and the lowering of poison.
#include "minir/Dialect/UB/IR/UBOps.h"

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/IR/DialectImplementation.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::ub {

UBDialect::UBDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<UBDialect>()) {
  addInterfaces<AlwaysInlinable>();
  context->loadDialect<arith::ArithDialect>();
  addAttributes<PoisonAttr>();
  addOperations<PoisonOp>();
}

Operation *UBDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return isa<PoisonAttr>(value) ? builder.create<PoisonOp>(loc, type, value) : nullptr;
}

LogicalResult PoisonOp::lower(PatternRewriter &rewriter) {
  auto shaped = dyn_cast<ShapedType>(getType());
  bool hasZero = ScalarType::get(getType()) && (!shaped || shaped.tryGetNumElements());
  if (!hasZero || !arith::ConstantOp::isBuildableWith(rewriter.getZeroAttr(getType()), getType()))
    return rewriter.notifyMatchFailure(*this, "no constant has its type");
  rewriter.replaceOpWithNewOp<arith::ConstantOp>(*this, rewriter.getZeroAttr(getType()));
  return success();
}

} // namespace minir::ub
