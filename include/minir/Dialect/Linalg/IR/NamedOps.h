// Structured ops whose name implies their maps, loops and body:
//
//   %r = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<3x4xf32>)
//                      outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
//
// Each is a row of NamedOps.def and belongs to one of the families here, which differ only in their
// attributes. The body is built with the op and left out of the text. There is one init.
#pragma once

#include "minir/Dialect/Linalg/IR/LinalgAttributes.h"
#include "minir/Dialect/Linalg/IR/LinalgInterfaces.h"

namespace minir::linalg {

struct NamedOp : OpFamily<NamedOp, Extends<LinalgOp>, AttrSizedOperandSegments> {
  using OpFamily::OpFamily;
  using OpFamily::print;
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                    ValueRange outputs, ArrayRef<NamedAttribute> attributes = {});
  /// Has a result if the output is a tensor.
  static void build(OpBuilder &builder, OperationState &state, ValueRange inputs, ValueRange outputs,
                    ArrayRef<NamedAttribute> attributes = {});
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

#define MINIR_NAMED_OP_FIELDS(...)                                                                           \
  MINIR_FIELDS((Operands, Inputs, Type), (Operands, Outputs, ShapedType),                                    \
               (Results, ResultTensors, RankedTensorType), (Region, Region, void)__VA_OPT__(, ) __VA_ARGS__)

/// Has no attributes.
struct PlainOp : OpFamily<PlainOp, Extends<NamedOp>> {
  using OpFamily::OpFamily;
  MINIR_NAMED_OP_FIELDS();
};

/// May treat its inputs as unsigned when it converts them.
struct CastingOp : OpFamily<CastingOp, Extends<NamedOp>> {
  using OpFamily::OpFamily;
  MINIR_NAMED_OP_FIELDS((OptionalAttr, GivenCast, TypeFnAttr, "cast"));
  TypeFn getCast() const { return getGivenCast().value_or(TypeFn::cast_signed); }
};

/// A product whose `indexing_maps` may transpose or broadcast the operands.
struct ContractionOp : OpFamily<ContractionOp, Extends<NamedOp>> {
  using OpFamily::OpFamily;
  MINIR_NAMED_OP_FIELDS((OptionalAttr, GivenMaps, AffineMapArrayAttr, "indexing_maps"),
                        (OptionalAttr, GivenCast, TypeFnAttr, "cast"));
  TypeFn getCast() const { return getGivenCast().value_or(TypeFn::cast_signed); }
  using NamedOp::build;
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                    ValueRange outputs, ArrayAttr indexingMaps, ArrayRef<NamedAttribute> attributes = {});
};

/// A convolution or a pooling: it slides a window over its input. Absent strides and dilations are all 1.
struct WindowOp : OpFamily<WindowOp, Extends<NamedOp>> {
  using OpFamily::OpFamily;
  MINIR_NAMED_OP_FIELDS((OptionalAttr, GivenStrides, DenseIntElementsAttr, "strides"),
                        (OptionalAttr, GivenDilations, DenseIntElementsAttr, "dilations"));
  DenseIntElementsAttr getStrides() const;
  DenseIntElementsAttr getDilations() const;
  using NamedOp::build;
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                    ValueRange outputs, Attribute strides, Attribute dilations,
                    ArrayRef<NamedAttribute> attributes = {});
};

/// Any ElementwiseKind, with any maps: `linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(...)
/// outs(...)`.
struct ElementwiseOp : Op<ElementwiseOp, "linalg.elementwise", Extends<NamedOp>> {
  using Op::Op;
  MINIR_NAMED_OP_FIELDS((OptionalAttr, GivenMaps, AffineMapArrayAttr, "indexing_maps"),
                        (Attr, Kind, ElementwiseKindAttr));
  using NamedOp::build;
  static void build(OpBuilder &builder, OperationState &state, ValueRange inputs, ValueRange outputs,
                    ElementwiseKindAttr kind, ArrayAttr indexingMaps,
                    ArrayRef<NamedAttribute> attributes = {});
};
#undef MINIR_NAMED_OP_FIELDS

/// Sets every element of its init to a scalar.
struct FillOp : Op<FillOp, "linalg.fill", Extends<PlainOp>> {
  using Op::Op;
  Value value() const { return getOperand(0); }
  Value output() const { return getOperand(1); }
  /// Null on a memref.
  Value result() const { return getNumResults() ? getResult(0) : Value(); }
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *);
};

struct CopyOp : Op<CopyOp, "linalg.copy", Extends<CastingOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *);
};

#define MINIR_NAMED_OP(Class, name, Family, ...)                                                             \
  struct Class : Op<Class, "linalg." name, Extends<Family>> {                                                \
    using Op::Op;                                                                                            \
  };
#include "minir/Dialect/Linalg/IR/NamedOps.def"

} // namespace minir::linalg
