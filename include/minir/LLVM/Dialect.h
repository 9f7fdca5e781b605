// The LLVM dialect: LLVM IR as ops. It has what lowering minir's dialects leads to, and what tutorials build.
//
// Unlike in LLVM IR, constants and the addresses of globals are ops too, and blocks have arguments in place
// of phi instructions. The ops on numbers are in ScalarOps.h.
#pragma once

#include "minir/IR/BuiltinOps.h"
#include "minir/Interfaces/CallInterfaces.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/LLVM/ScalarOps.h"

namespace minir::LLVM {

struct LLVMDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "llvm"; }
  explicit LLVMDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
  Type parseType(AsmParser &parser) const override;
  void printType(Type type, AsmPrinter &printer) const override;

  /// On a func.func: it gets a wrapper for C, which takes memrefs by pointer.
  static StringRef getEmitCWrapperAttrName() { return "llvm.emit_c_interface"; }
};

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

// Constants and aggregates.

/// `%c = llvm.mlir.constant(4 : i32) : i32`. An integer attribute may have another type than the result.
struct ConstantOp : Op<ConstantOp, "llvm.mlir.constant", ConstantLike, Pure> {
  using Op::Op;
  MINIR_FIELDS((Attr, Value, Attribute), (Result, Res, AnyValue));
  static constexpr auto syntax = "`(` $value `)` attr-dict `:` type($res)";
  static void build(OpBuilder &builder, OperationState &state, Type type, int64_t value);
  static void build(OpBuilder &builder, OperationState &state, Type type, const APInt &value);
  static void build(OpBuilder &builder, OperationState &state, Type type, const APFloat &value);
  static void build(OpBuilder &builder, OperationState &state, TypedAttr value);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%0 = llvm.mlir.zero : !llvm.ptr`: a value of any type, with all bits clear, or left open.
struct BlankOp : OpFamily<BlankOp, Pure> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Result, Res, AnyValue));
  static constexpr auto syntax = "attr-dict `:` type($res)";
};
struct ZeroOp : Op<ZeroOp, "llvm.mlir.zero", Extends<BlankOp>> {
  using Op::Op;
};
struct UndefOp : Op<UndefOp, "llvm.mlir.undef", Extends<BlankOp>> {
  using Op::Op;
};
struct PoisonOp : Op<PoisonOp, "llvm.mlir.poison", Extends<BlankOp>> {
  using Op::Op;
};

/// `%x = llvm.extractvalue %s[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>`.
struct ExtractValueOp : Op<ExtractValueOp, "llvm.extractvalue", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Container, AnyValue), (Attr, Position, DenseI64ArrayAttr), (Result, Res, Type));
  static void build(OpBuilder &builder, OperationState &state, Value container, ArrayRef<int64_t> position);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor) { return findInserted(getContainer(), getPosition()); }

  /// What the llvm.insertvalue ops that lead to `container` have put at `position`. Null if that is not
  /// known.
  static Value findInserted(Value container, ArrayRef<int64_t> position);
};

/// `%t = llvm.insertvalue %x, %s[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>`: a copy with one part replaced.
struct InsertValueOp : Op<InsertValueOp, "llvm.insertvalue", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Container, Type), (Operand, Value, Type), (Attr, Position, DenseI64ArrayAttr),
               (Result, Res, AnyValue));
  static Type inferResultType(Adaptor adaptor) { return adaptor.getContainer().getType(); }
  static void build(OpBuilder &builder, OperationState &state, Value container, Value value,
                    ArrayRef<int64_t> position);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

/// `%x = llvm.extractelement %v[%i : i64] : vector<4xf32>`.
struct ExtractElementOp : Op<ExtractElementOp, "llvm.extractelement", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Vector, VectorType), (Operand, Position, OneInteger), (Result, Res, AnyValue));
  static constexpr auto syntax = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
  static Type inferResultType(Adaptor adaptor) {
    return cast<VectorType>(adaptor.getVector().getType()).getElementType();
  }
};

/// `%w = llvm.insertelement %x, %v[%i : i64] : vector<4xf32>`.
struct InsertElementOp : Op<InsertElementOp, "llvm.insertelement", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Vector, VectorType), (Operand, Value, AnElement), (Operand, Position, OneInteger),
               (Result, Res, AnyValue));
  static constexpr auto syntax =
      "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getVector().getType(); }
  LogicalResult verify();
};

// Memory.

/// `%p = llvm.alloca %count x i32 : (i64) -> !llvm.ptr`: memory on the stack, until the function returns.
struct AllocaOp : Op<AllocaOp, "llvm.alloca", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, ArraySize, OneInteger), (Attr, ElemType, TypeAttr),
               (OptionalAttr, Alignment, I64Attr), (Result, Res, LLVMPointerType));
  static constexpr auto syntax =
      "$array_size `x` $elem_type attr-dict `:` functional-type(operands, results)";
  static void build(OpBuilder &builder, OperationState &state, Type type, Type elementType, Value arraySize,
                    unsigned alignment = 0);
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Allocate::get(), getRes()); }
  LogicalResult verify();
};

/// `%x = llvm.load %p : !llvm.ptr -> f32`.
struct LoadOp : Op<LoadOp, "llvm.load", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Addr, LLVMPointerType), (OptionalAttr, Alignment, I64Attr),
               (OptionalAttr, Volatile_, UnitAttr, "volatile_"), (OptionalAttr, Nontemporal, UnitAttr),
               (DefaultAttr, Ordering, IntEnumAttr<AtomicOrdering>), (Result, Res, AnyValue));
  static constexpr auto syntax =
      "(`volatile` $volatile_^)? $addr attr-dict `:` qualified(type($addr)) `->` type($res)";
  static void build(OpBuilder &builder, OperationState &state, Type type, Value addr, unsigned alignment = 0,
                    bool isVolatile = false);
  void getEffects(Effects &effects);
  LogicalResult verify();
};

/// `llvm.store %x, %p : f32, !llvm.ptr`.
struct StoreOp : Op<StoreOp, "llvm.store", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Value, AnyValue), (Operand, Addr, LLVMPointerType),
               (OptionalAttr, Alignment, I64Attr), (OptionalAttr, Volatile_, UnitAttr, "volatile_"),
               (OptionalAttr, Nontemporal, UnitAttr), (DefaultAttr, Ordering, IntEnumAttr<AtomicOrdering>));
  static constexpr auto syntax =
      "(`volatile` $volatile_^)? $value `,` $addr attr-dict `:` type($value) `,` qualified(type($addr))";
  static void build(OpBuilder &builder, OperationState &state, Value value, Value addr,
                    unsigned alignment = 0, bool isVolatile = false);
  void getEffects(Effects &effects);
  LogicalResult verify();
};

/// An index of llvm.getelementptr: a value, or else a number.
struct GEPArg {
  GEPArg(int32_t number) : number(number) {}
  template <class V>
  requires std::is_convertible_v<V, Value> GEPArg(V value) : value(value) {}

  Value value;
  int32_t number = 0;
};

/// `%q = llvm.getelementptr %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i8, f32)>` is C's
/// `&p[i].field1`. It reads no memory. The type at the end is what `%p` is taken to point to.
struct GEPOp : Op<GEPOp, "llvm.getelementptr", Pure> {
  using Op::Op;
  /// Stands in the constant indices for the next of the dynamic ones.
  static constexpr int32_t kDynamicIndex = INT32_MIN;
  MINIR_FIELDS((Operand, Base, LLVMPointerType), (Operands, DynamicIndices, OneInteger),
               (Attr, RawConstantIndices, DenseI32ArrayAttr, "rawConstantIndices"),
               (Attr, ElemType, TypeAttr),
               (DefaultAttr, NoWrapFlags, FlagsAttr<GEPNoWrapFlags>, "noWrapFlags"),
               (Result, Res, LLVMPointerType));
  static void build(OpBuilder &builder, OperationState &state, Type type, Type elementType, Value base,
                    ArrayRef<GEPArg> indices, GEPNoWrapFlags flags = GEPNoWrapFlags::none);
  template <class Values>
  requires std::is_convertible_v<Values, ValueRange>
  static void build(OpBuilder &builder, OperationState &state, Type type, Type elementType, Value base,
                    const Values &indices, GEPNoWrapFlags flags = GEPNoWrapFlags::none) {
    SmallVector<GEPArg> arguments;
    for (Value index : ValueRange(indices))
      arguments.push_back(index);
    build(builder, state, type, elementType, base, ArrayRef<GEPArg>(arguments), flags);
  }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  SmallVector<GEPArg, 2> getIndices() const;
};

/// Copies `len` bytes. The two ranges are the same, or do not overlap.
struct MemcpyOp : Op<MemcpyOp, "llvm.intr.memcpy"> {
  using Op::Op;
  MINIR_FIELDS((Operand, Dst, LLVMPointerType), (Operand, Src, LLVMPointerType), (Operand, Len, OneInteger),
               (DefaultAttr, IsVolatile, OffByDefault, "isVolatile"));
};

/// `%mark = llvm.intr.stacksave : !llvm.ptr`. Restoring the mark frees the llvm.alloca ops since then.
struct StackSaveOp : Op<StackSaveOp, "llvm.intr.stacksave"> {
  using Op::Op;
  MINIR_FIELDS((Result, Res, LLVMPointerType));
  static constexpr auto syntax = "attr-dict `:` qualified(type($res))";
};
struct StackRestoreOp : Op<StackRestoreOp, "llvm.intr.stackrestore"> {
  using Op::Op;
  MINIR_FIELDS((Operand, Ptr, LLVMPointerType));
  static constexpr auto syntax = "$ptr attr-dict `:` qualified(type($ptr))";
};

/// How many operands each bundle of an op has. By default there is none.
struct BundleSizesAttr : DenseI32ArrayAttr {
  using DenseI32ArrayAttr::DenseI32ArrayAttr;
  static Attribute getDefault(MLIRContext *context) { return get(context, {}); }
};

/// `llvm.intr.assume %true ["align"(%p, %bytes : !llvm.ptr, i64)] : i1`: a promise, with at most one bundle.
struct AssumeOp : Op<AssumeOp, "llvm.intr.assume"> {
  using Op::Op;
  MINIR_FIELDS((Operand, Cond, I1), (Operands, OpBundleOperands, AnyValue),
               (DefaultAttr, OpBundleSizes, BundleSizesAttr), (OptionalAttr, OpBundleTags, ArrayAttr));
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

// Symbols.

/// `llvm.mlir.global internal constant @s("hi\00")`, or `llvm.mlir.global @n(3 : i32) : i32`. Its value may
/// also be what a region returns. With neither, it is defined elsewhere.
struct GlobalOp
    : Op<GlobalOp, "llvm.mlir.global", Extends<SymbolOpInterface>, IsIsolatedFromAbove, SingleBlock> {
  using Op::Op;
  MINIR_FIELDS((Attr, GlobalType, TypeAttr), (OptionalAttr, Constant, UnitAttr),
               (DefaultAttr, Linkage, LinkageAttr), (Attr, SymName, StringAttr),
               (OptionalAttr, Value, Attribute), (OptionalAttr, Alignment, I64Attr),
               (DefaultAttr, AddrSpace, Int32Attr), (DefaultAttr, UnnamedAddr, IntEnumAttr<UnnamedAddr>),
               (DefaultAttr, Visibility_, IntEnumAttr<LLVM::Visibility>, "visibility_"),
               (Region, Initializer, void));
  static void build(OpBuilder &builder, OperationState &state, Type type, bool isConstant, Linkage linkage,
                    StringRef name, Attribute value, uint64_t alignment = 0, unsigned addrSpace = 0);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();

  Type getType() const { return getGlobalType(); }
  Attribute getValueOrNull() const { return getValueAttr(); }
  minir::Region &getInitializerRegion() const { return getInitializer(); }
  Block *getInitializerBlock() const {
    return getInitializer().empty() ? nullptr : &getInitializer().front();
  }
};

/// `llvm.func @printf(!llvm.ptr, ...) -> i32`. It has one result at most.
struct LLVMFuncOp
    : Op<LLVMFuncOp, "llvm.func", Extends<SymbolOpInterface>, CallableOpInterface, IsIsolatedFromAbove> {
  using Op::Op;
  MINIR_FIELDS((Attr, SymName, StringAttr), (Attr, FunctionType, LLVMFunctionTypeAttr),
               (DefaultAttr, Linkage, LinkageAttr), (OptionalAttr, ArgAttrs, ArrayAttr),
               (OptionalAttr, ResAttrs, ArrayAttr), (OptionalAttr, NoInline, UnitAttr),
               (DefaultAttr, CConv, EnumAttr<CConv>, "CConv"),
               (DefaultAttr, UnnamedAddr, IntEnumAttr<UnnamedAddr>),
               (DefaultAttr, Visibility_, IntEnumAttr<LLVM::Visibility>, "visibility_"),
               (Region, Body, void));
  /// Builds a declaration.
  static void build(OpBuilder &builder, OperationState &state, StringRef name, Type type,
                    Linkage linkage = Linkage::External);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();

  bool isExternal() const { return getBody().empty(); }
  bool isVarArg() const { return getFunctionType().isVarArg(); }
  minir::Region *getCallableRegion() const { return isExternal() ? nullptr : &getBody(); }
  ArrayRef<Type> getArgumentTypes() const { return getFunctionType().getParams(); }
  ArrayRef<Type> getResultTypes() const { return getFunctionType().getResults(); }
  unsigned getNumArguments() const { return getArgumentTypes().size(); }
  BlockArgument getArgument(unsigned index) const { return getBody().getArgument(index); }
  Block::BlockArgListType getArguments() const { return getBody().getArguments(); }
  Block &front() const { return getBody().front(); }
  /// Gives a declaration its first block. The builder's insertion point stays.
  Block *addEntryBlock(OpBuilder &builder) const;
};

/// `%p = llvm.mlir.addressof @s : !llvm.ptr`, of a global or a function.
struct AddressOfOp : Op<AddressOfOp, "llvm.mlir.addressof", Pure> {
  using Op::Op;
  MINIR_FIELDS((Attr, GlobalName, FlatSymbolRefAttr), (Result, Res, LLVMPointerType));
  static constexpr auto syntax = "$global_name attr-dict `:` qualified(type($res))";
  static void build(OpBuilder &builder, OperationState &state, GlobalOp global);
  static void build(OpBuilder &builder, OperationState &state, LLVMFuncOp function);
  LogicalResult verifySymbolUses(SymbolTableCollection &symbolTables);
};

/// `%n = llvm.call @printf(%s, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32`, or through
/// a pointer, which is then the first operand: `llvm.call %f(%x) : !llvm.ptr, (f64) -> ()`.
struct CallOp : Op<CallOp, "llvm.call", CallOpInterface, AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operands, CalleeOperands, AnyValue), (Operands, OpBundleOperands, AnyValue),
               (OptionalAttr, Callee, FlatSymbolRefAttr), (OptionalAttr, VarCalleeType, LLVMFunctionTypeAttr),
               MINIR_FASTMATH_FIELD, (DefaultAttr, CConv, EnumAttr<CConv>, "CConv"),
               (DefaultAttr, TailCallKind, EnumAttr<TailCallKind>, "TailCallKind"),
               (DefaultAttr, OpBundleSizes, BundleSizesAttr), (Results, Outputs, AnyValue));
  static void build(OpBuilder &builder, OperationState &state, LLVMFuncOp callee, ValueRange args);
  /// A null `callee` makes an indirect call.
  static void build(OpBuilder &builder, OperationState &state, LLVMFunctionType type,
                    FlatSymbolRefAttr callee, ValueRange args = {});
  static void build(OpBuilder &builder, OperationState &state, LLVMFunctionType type, StringRef callee,
                    ValueRange args = {});
  static void build(OpBuilder &builder, OperationState &state, LLVMFunctionType type, ValueRange args);
  static void build(OpBuilder &builder, OperationState &state, TypeRange results, FlatSymbolRefAttr callee,
                    ValueRange args = {});
  static void build(OpBuilder &builder, OperationState &state, TypeRange results, StringRef callee,
                    ValueRange args = {});
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  LogicalResult verifySymbolUses(SymbolTableCollection &symbolTables);

  /// Null for void.
  Value getResult(unsigned index = 0) const { return getNumResults() ? getOutputs()[index] : Value(); }
  OperandRange getArgOperands() const { return getCalleeOperands().drop_front(getCalleeAttr() ? 0 : 1); }
  CallInterfaceCallable getCallableForCallee() const;
  LLVMFunctionType getCalleeFunctionType() const;
};

// Terminators. The branches are like those of the cf dialect.

/// `llvm.return %x : i32`.
struct ReturnOp : Op<ReturnOp, "llvm.return", Pure, IsTerminator, ReturnLike> {
  using Op::Op;
  MINIR_FIELDS((OptionalOperand, Arg, AnyValue));
  static constexpr auto syntax = "attr-dict ($arg^ `:` type($arg))?";
  LogicalResult verify();
};

/// Reaching it is undefined behaviour.
struct UnreachableOp : Op<UnreachableOp, "llvm.unreachable", IsTerminator> {
  using Op::Op;
  static constexpr auto syntax = "attr-dict";
};

struct BrOp : Op<BrOp, "llvm.br", IsTerminator, Pure, BranchOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, DestOperands, AnyValue), (Successor, Dest, void));
  static constexpr auto syntax = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict";
  SuccessorOperands getSuccessorOperands(unsigned) { return getDestOperandsMutable(); }
};

struct CondBrOp
    : Op<CondBrOp, "llvm.cond_br", IsTerminator, Pure, BranchOpInterface, AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operand, Condition, I1), (Operands, TrueDestOperands, AnyValue),
               (Operands, FalseDestOperands, AnyValue), (OptionalAttr, BranchWeights, DenseI32ArrayAttr),
               (Successor, TrueDest, void), (Successor, FalseDest, void));
  static constexpr auto syntax =
      "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
      "$true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)? `,` "
      "$false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict";
  static void build(OpBuilder &builder, OperationState &state, Value condition, Block *trueDest,
                    ValueRange trueOperands, Block *falseDest, ValueRange falseOperands);
  static void build(OpBuilder &builder, OperationState &state, Value condition, Block *trueDest,
                    Block *falseDest, ValueRange falseOperands = {});
  SuccessorOperands getSuccessorOperands(unsigned index) {
    return index == 0 ? getTrueDestOperandsMutable() : getFalseDestOperandsMutable();
  }
};

/// `llvm.switch %x : i32, ^other [1: ^one, 2: ^two(%a : f32)]`.
struct SwitchOp
    : Op<SwitchOp, "llvm.switch", IsTerminator, Pure, BranchOpInterface, AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operand, Value, OneInteger), (Operands, DefaultOperands, AnyValue),
               (Operands, AllCaseOperands, AnyValue), (OptionalAttr, CaseValues, DenseIntElementsAttr),
               (Attr, CaseOperandSegments, DenseI32ArrayAttr), (Successor, DefaultDestination, void),
               (Successors, CaseDestinations, void));
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  /// Successor 0 is the default; successor `i + 1` is case `i`.
  SuccessorOperands getSuccessorOperands(unsigned index);
};

} // namespace minir::LLVM
