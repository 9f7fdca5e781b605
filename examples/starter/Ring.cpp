// What Ring.td declares and leaves to C++.
#include "Ring.h"

#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

#include "RingDialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "RingTypes.cpp.inc"
#define GET_OP_CLASSES
#include "Ring.cpp.inc"

namespace {
#include "RingPatterns.inc"
}

namespace ring {

void RingDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "RingTypes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "Ring.cpp.inc"
      >();
}

Operation *RingDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return builder.create<ConstantOp>(loc, type, cast<IntegerAttr>(value));
}

// Verifiers. With this limit, the product of two numbers fits in 64 bits.

LogicalResult IntType::verify(function_ref<InFlightDiagnostic()> emitError, int64_t modulus) {
  if (modulus < 2 || modulus > INT32_MAX)
    return emitError() << "the modulus must be from 2 to " << INT32_MAX;
  return success();
}

LogicalResult ConstantOp::verify() {
  if (getValue() >= uint64_t(getType().getModulus()))
    return emitOpError() << "must be from 0 to " << getType().getModulus() - 1;
  return success();
}

// Folders. The adaptor has an attribute for each operand that is a constant, and null for the others.

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValueAttr(); }

OpFoldResult AddOp::fold(FoldAdaptor adaptor) {
  auto lhs = dyn_cast_if_present<IntegerAttr>(adaptor.getLhs());
  auto rhs = dyn_cast_if_present<IntegerAttr>(adaptor.getRhs());
  if (lhs && rhs)
    return IntegerAttr::get(lhs.getType(), (lhs.getInt() + rhs.getInt()) % getType().getModulus());
  if (rhs && rhs.getInt() == 0)
    return getLhs();
  return {};
}

OpFoldResult MulOp::fold(FoldAdaptor adaptor) {
  auto lhs = dyn_cast_if_present<IntegerAttr>(adaptor.getLhs());
  auto rhs = dyn_cast_if_present<IntegerAttr>(adaptor.getRhs());
  if (lhs && rhs)
    return IntegerAttr::get(lhs.getType(), lhs.getInt() * rhs.getInt() % getType().getModulus());
  return {};
}

// The patterns of RingPatterns.td, for --canonicalize.

void NegOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context) {
  patterns.add<DoubleNegation>(context);
}

void AddOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context) {
  patterns.add<CommonFactor>(context);
}

void MulOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context) {
  patterns.add<NegativeTimesNegative>(context);
}

} // namespace ring
