// The toy dialect. Every value is a tensor of f64, whose shape is unknown (`tensor<*xf64>`) until it is
// inferred.
#pragma once

#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Interpreter/Interpreter.h"

namespace toy {
using namespace minir;

struct ToyDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "toy"; }
  explicit ToyDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
};

/// A constraint for the fields of ops.
struct ToyTensor {
  static constexpr auto description = "a tensor of f64, of static or unknown shape";
  static bool classof(Type type);
};

/// The same, or the buffer that such a tensor is lowered to.
struct ToyTensorOrBuffer {
  static constexpr auto description = "a tensor or a memref of f64";
  static bool classof(Type type);
};

/// An op that can tell the type of its result, once the shapes of its operands are known.
struct ShapeInferenceOpInterface : OpInterface<ShapeInferenceOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((void, inferShapes));
};

/// `%c = toy.constant dense<[1.0, 2.0]> : tensor<2xf64>`.
struct ConstantOp : Op<ConstantOp, "toy.constant", Pure, ConstantLike> {
  using Op::Op;
  MINIR_FIELDS((Attr, Value, DenseElementsAttr), (Result, Result, ToyTensor));
  static constexpr auto syntax = "attr-dict $value";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getValue().getType(); }
  OpFoldResult fold(FoldAdaptor) { return getValue(); }
};

/// `%r = toy.add %a, %b : tensor<*xf64>`, or with a function type if the three types differ.
struct BinaryOp : OpFamily<BinaryOp, Pure, ShapeInferenceOpInterface> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operand, Lhs, ToyTensor), (Operand, Rhs, ToyTensor), (Result, Result, ToyTensor));
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  void inferShapes() { getResult().setType(getLhs().getType()); }
};
struct AddOp : Op<AddOp, "toy.add", Extends<BinaryOp>> {
  using Op::Op;
};
struct MulOp : Op<MulOp, "toy.mul", Extends<BinaryOp>> {
  using Op::Op;
};

/// Reverses the order of the dimensions: `%t = toy.transpose(%a : tensor<2x3xf64>) to tensor<3x2xf64>`.
struct TransposeOp : Op<TransposeOp, "toy.transpose", Pure, ShapeInferenceOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, ToyTensor), (Result, Result, ToyTensor));
  static constexpr auto syntax = "`(` $input `:` type($input) `)` attr-dict `to` type($result)";
  LogicalResult verify();
  void inferShapes();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *);
};

/// Gives the same elements another shape. One number without a shape fills any.
struct ReshapeOp : Op<ReshapeOp, "toy.reshape", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, ToyTensor), (Result, Result, ToyTensor));
  static constexpr auto syntax = TransposeOp::syntax;
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *);
};

/// Forgets a shape, or asserts one. The inliner puts these where a call meets a generic function.
struct CastOp : Op<CastOp, "toy.cast", Pure, ShapeInferenceOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, ToyTensor), (Result, Output, ToyTensor));
  static constexpr auto syntax = "$input attr-dict `:` type($input) `to` type($output)";
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor) { return getInput().getType() == getType() ? getInput() : Value(); }
  void inferShapes() { getOutput().setType(getInput().getType()); }
};

struct PrintOp : Op<PrintOp, "toy.print", InterpretableOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, ToyTensorOrBuffer));
  static constexpr auto syntax = "$input attr-dict `:` type($input)";
  LogicalResult interpret(Interpreter &interpreter);
};

struct FuncOp : Op<FuncOp, "toy.func", Extends<FunctionOpInterface>, IsIsolatedFromAbove, SingleBlock> {
  using Op::Op;
  MINIR_FIELDS((Attr, SymName, StringAttr), (Attr, FunctionType, FunctionTypeAttr),
               (OptionalAttr, SymVisibility, StringAttr), (Region, Body, void));
};

struct ReturnOp : Op<ReturnOp, "toy.return", Pure, IsTerminator, ReturnLike, HasParent<FuncOp>> {
  using Op::Op;
  MINIR_FIELDS((OptionalOperand, Input, ToyTensor));
  static constexpr auto syntax = "($input^ `:` type($input))? attr-dict";
  LogicalResult verify();
};

/// `%r = toy.generic_call @f(%a) : (tensor<2xf64>) -> tensor<*xf64>`.
struct GenericCallOp : Op<GenericCallOp, "toy.generic_call", CallOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Attr, Callee, FlatSymbolRefAttr), (Operands, ArgOperands, ToyTensor),
               (Results, Outputs, ToyTensor));
  static constexpr auto syntax =
      "$callee `(` $arg_operands `)` attr-dict `:` functional-type($arg_operands, results)";
  CallInterfaceCallable getCallableForCallee() const { return getCalleeAttr(); }
  LogicalResult verifySymbolUses(SymbolTableCollection &symbolTables);
};

} // namespace toy
