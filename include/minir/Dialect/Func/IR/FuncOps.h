// The func dialect: functions, and calls of them.
#pragma once

#include "minir/IR/BuiltinOps.h"
#include "minir/Interfaces/FunctionInterfaces.h"

namespace minir::func {

struct FuncDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "func"; }
  explicit FuncDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
};

/// `func.func @twice(%x: i32) -> i32 { ... }`. Most of its methods are those of FunctionOpInterface.
struct FuncOp : Op<FuncOp, "func.func", Extends<FunctionOpInterface>, IsIsolatedFromAbove, AffineScope> {
  using Op::create;
  using Op::Op;
  MINIR_FIELDS((Attr, SymName, StringAttr), (Attr, FunctionType, FunctionTypeAttr),
               (OptionalAttr, SymVisibility, StringAttr), (OptionalAttr, ArgAttrs, ArrayAttr),
               (OptionalAttr, ResAttrs, ArrayAttr), (OptionalAttr, NoInline, UnitAttr), (Region, Body, void));

  /// Makes a declaration that is in no block.
  static FuncOp create(Location loc, StringRef name, FunctionType type, ArrayRef<NamedAttribute> attrs = {},
                       ArrayRef<DictionaryAttr> argAttrs = {});
  static StringRef getDefaultDialect() { return "func"; }
  using Op::clone;
  /// Arguments that `mapper` already maps are left out of the copy's signature.
  FuncOp clone(IRMapping &mapper) const;
};

/// `return %x : i32`.
struct ReturnOp : Op<ReturnOp, "func.return", Pure, IsTerminator, ReturnLike, HasParent<FuncOp>> {
  using Op::Op;
  MINIR_FIELDS((Operands, Values, Type));
  static constexpr auto syntax = "attr-dict ($values^ `:` type($values))?";
  MutableOperandRange getOperandsMutable() const { return getValuesMutable(); }
  FuncOp getParentOp() const { return cast<FuncOp>(getOperation()->getParentOp()); }
  LogicalResult verify();
};

/// `%y = func.call @twice(%x) : (i32) -> i32`.
struct CallOp : Op<CallOp, "func.call", CallOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Attr, Callee, FlatSymbolRefAttr), (Operands, ArgOperands, Type),
               (OptionalAttr, ArgAttrs, ArrayAttr), (OptionalAttr, ResAttrs, ArrayAttr),
               (OptionalAttr, NoInline, UnitAttr), (Results, Outputs, Type));
  static constexpr auto syntax =
      "$callee `(` $arg_operands `)` attr-dict `:` functional-type($arg_operands, results)";

  static void build(OpBuilder &builder, OperationState &state, FuncOp callee, ValueRange operands = {});
  static void build(OpBuilder &builder, OperationState &state, StringRef callee, TypeRange results,
                    ValueRange operands = {});
  FunctionType getCalleeType() const {
    return FunctionType::get(getContext(), getOperandTypes(), getResultTypes());
  }
  CallInterfaceCallable getCallableForCallee() const { return getCalleeAttr(); }
  void setCalleeFromCallable(CallInterfaceCallable callee) const {
    setCalleeAttr(cast<SymbolRefAttr>(callee));
  }
  Operation *resolveCallable() const { return CallOpInterface(*this).resolveCallable(); }
  MutableOperandRange getOperandsMutable() const { return getArgOperandsMutable(); }
  LogicalResult verifySymbolUses(SymbolTableCollection &symbolTables);
};

/// `%y = func.call_indirect %f(%x) : (i32) -> i32`.
struct CallIndirectOp : Op<CallIndirectOp, "func.call_indirect", CallOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Callee, FunctionType), (Operands, CalleeOperands, Type),
               (OptionalAttr, ArgAttrs, ArrayAttr), (OptionalAttr, ResAttrs, ArrayAttr),
               (Results, Outputs, Type));

  static void build(OpBuilder &builder, OperationState &state, Value callee, ValueRange operands = {});
  CallInterfaceCallable getCallableForCallee() const { return Value(getCallee()); }
  OperandRange getArgOperands() const { return getCalleeOperands(); }
  static ParseResult parse(OpAsmParser &parser, OperationState &result);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%f = func.constant @twice : (i32) -> i32`: a function as a value.
struct ConstantOp : Op<ConstantOp, "func.constant", Pure, ConstantLike> {
  using Op::Op;
  MINIR_FIELDS((Attr, Value, FlatSymbolRefAttr), (Result, Result, Type));
  static constexpr auto syntax = "attr-dict $value `:` type($result)";
  OpFoldResult fold(FoldAdaptor) { return getValueAttr(); }
  void getAsmResultNames(OpAsmSetValueNameFn setName) { setName(getResult(), "f"); }
  LogicalResult verifySymbolUses(SymbolTableCollection &symbolTables);
};

} // namespace minir::func
