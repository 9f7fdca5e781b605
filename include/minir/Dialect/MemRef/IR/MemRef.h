// The memref dialect: buffers in memory. Unlike a tensor, a memref is a reference, and ops on it have
// effects.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Utils/ReshapeOpsUtils.h"
#include "minir/Dialect/Utils/ResultNamed.h"
#include "minir/Dialect/Utils/SliceOpsUtils.h"
#include "minir/IR/SymbolTable.h"
#include "minir/Interfaces/CastInterfaces.h"
#include "minir/Interfaces/ViewLikeInterface.h"

namespace minir::memref {

struct MemRefDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "memref"; }
  explicit MemRefDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
};

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

/// `%m = memref.alloc(%n) : memref<?x4xf32>`: a size for each `?`, then in brackets a value for each symbol
/// of the layout.
struct AllocLikeOp : OpFamily<AllocLikeOp, MemoryEffectOpInterface, AttrSizedOperandSegments> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operands, DynamicSizes, IndexType), (Operands, SymbolOperands, IndexType),
               (OptionalAttr, Alignment, I64Attr), (Result, Memref, MemRefType));
  static constexpr auto syntax =
      "`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)";
  static void build(OpBuilder &builder, OperationState &state, MemRefType type, ValueRange dynamicSizes = {},
                    IntegerAttr alignment = {});
  LogicalResult verify();
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Allocate::get(), getMemref()); }
  void getAsmResultNames(OpAsmSetValueNameFn setName) {
    setName(getMemref(), getOperation()->getName().stripDialect());
  }
};

/// Allocates on the heap, until a memref.dealloc.
struct AllocOp : Op<AllocOp, "memref.alloc", Extends<AllocLikeOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// Allocates on the stack, until the function returns.
struct AllocaOp : Op<AllocaOp, "memref.alloca", Extends<AllocLikeOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `memref.dealloc %m : memref<4xf32>`.
struct DeallocOp : Op<DeallocOp, "memref.dealloc", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Memref, BaseMemRefType));
  static constexpr auto syntax = "$memref attr-dict `:` type($memref)";
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Free::get(), getMemref()); }
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
};

/// `%x = memref.load %m[%i, %j] : memref<4x8xf32>`.
struct LoadOp : Op<LoadOp, "memref.load", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Memref, MemRefType), (Operands, Indices, IndexType),
               (OptionalAttr, Nontemporal, BoolAttr), (Result, Result, Type));
  static constexpr auto syntax = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  static Type inferResultType(Adaptor adaptor) {
    return cast<MemRefType>(adaptor.getMemref().getType()).getElementType();
  }
  LogicalResult verify();
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Read::get(), getMemref()); }
  OpFoldResult fold(FoldAdaptor adaptor);
  Value getMemRef() const { return getMemref(); }
  MemRefType getMemRefType() const { return getMemref().getType(); }
};

/// `memref.store %x, %m[%i, %j] : memref<4x8xf32>`.
struct StoreOp : Op<StoreOp, "memref.store", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Value, AnElement), (Operand, Memref, MemRefType), (Operands, Indices, IndexType),
               (OptionalAttr, Nontemporal, BoolAttr));
  static constexpr auto syntax = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  LogicalResult verify();
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Write::get(), getMemref()); }
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  Value getValueToStore() const { return getValue(); }
  Value getMemRef() const { return getMemref(); }
  MemRefType getMemRefType() const { return getMemref().getType(); }
};

/// `%n = memref.dim %m, %c0 : memref<?xf32>`.
struct DimOp : Op<DimOp, "memref.dim", NoMemoryEffect, ConditionallySpeculatable> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Operand, Index, IndexType), (Result, Result, IndexType));
  static constexpr auto syntax = "attr-dict $source `,` $index `:` type($source)";
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
  /// Also makes the constant.
  static void build(OpBuilder &builder, OperationState &state, Value source, int64_t index);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  void getAsmResultNames(OpAsmSetValueNameFn setName) { setName(getResult(), "dim"); }
  std::optional<int64_t> getConstantIndex() const;
  Speculation::Speculatability getSpeculatability();
};

/// `%d = memref.cast %m : memref<4xf32> to memref<?xf32>`: the same buffer, with more or less known about it.
struct CastOp : Op<CastOp, "memref.cast", Pure, FallibleOpInterface, CastOpInterface, ViewLikeOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Result, Dest, BaseMemRefType));
  static constexpr auto syntax = "$source attr-dict `:` type($source) `to` type($dest)";
  Value getViewSource() const { return getSource(); }
  OpFoldResult fold(FoldAdaptor adaptor);
  void getAsmResultNames(OpAsmSetValueNameFn setName) { setName(getDest(), "cast"); }
  static bool areCastCompatible(BaseMemRefType from, BaseMemRefType to);
  static bool areCastCompatible(TypeRange inputs, TypeRange outputs);
  /// Whether the cast only forgets static sizes, strides or offsets, so that a user may read its source
  /// instead.
  static bool canFoldIntoConsumerOp(CastOp op);
  /// Only a cast that forgets everything is sure to hold.
  bool mayFail() { return getType().hasRank(); }
};

/// `memref.copy %from, %to : memref<4xf32> to memref<4xf32>`.
struct CopyOp : Op<CopyOp, "memref.copy", MemoryEffectOpInterface, SameOperandsAndResultShape> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Operand, Target, BaseMemRefType));
  static constexpr auto syntax = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  LogicalResult verify();
  void getEffects(Effects &effects);
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%r = memref.rank %m : memref<*xf32>`.
struct RankOp : Op<RankOp, "memref.rank", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Memref, BaseMemRefType), (Result, Result, IndexType));
  static constexpr auto syntax = "$memref attr-dict `:` type($memref)";
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
  OpFoldResult fold(FoldAdaptor adaptor);
};

// Globals.

/// `memref.global "private" constant @g : memref<2xf32> = dense<1.0>`: a buffer that lives as long as the
/// program. `= uninitialized` gives it no elements, and without `=` it is defined elsewhere.
struct GlobalOp : Op<GlobalOp, "memref.global", Extends<SymbolOpInterface>> {
  using Op::Op;
  MINIR_FIELDS((Attr, SymName, StringAttr), (OptionalAttr, SymVisibility, StringAttr),
               (Attr, MemRefType, TypeAttr, "type"), (OptionalAttr, InitialValue, Attribute),
               (OptionalAttr, Constant, UnitAttr), (OptionalAttr, Alignment, I64Attr));
  static void build(OpBuilder &builder, OperationState &state, StringRef name, StringAttr visibility,
                    MemRefType type, Attribute initialValue, bool constant, IntegerAttr alignment);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  MemRefType getType() const { return cast<MemRefType>(getMemRefType()); }
  bool isExternal() const { return !getInitialValueAttr(); }
  bool isUninitialized() const { return isa_and_present<UnitAttr>(getInitialValueAttr()); }
  /// Null unless the global is constant and has elements.
  ElementsAttr getConstantInitValue() const {
    return getConstant() ? dyn_cast_or_null<ElementsAttr>(getInitialValueAttr()) : ElementsAttr();
  }
};

/// `%m = memref.get_global @g : memref<2xf32>`.
struct GetGlobalOp : Op<GetGlobalOp, "memref.get_global", Pure> {
  using Op::Op;
  MINIR_FIELDS((Attr, Name, FlatSymbolRefAttr), (Result, Result, MemRefType));
  static constexpr auto syntax = "$name `:` type($result) attr-dict";
  LogicalResult verifySymbolUses(SymbolTableCollection &symbolTables);
};

// Views. Each gives another way to index the memory of its first operand, and copies nothing.
//
// Element (i, j) of a memref lies `offset + i * stride0 + j * stride1` elements from the start of its
// allocation. A view that does not fit its memory is an error when it runs, so it is not moved ahead of the
// conditions around it.

/// `%v = memref.subview %m[2, 0] [1, 4] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[1], offset: 16>>`.
struct SubViewOp
    : Op<SubViewOp, "memref.subview", ViewLikeOpInterface, Extends<OffsetSizeAndStrideOpInterface>,
         NoMemoryEffect, ConditionallySpeculatable, ResultNamed<"subview">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, MemRefType), (Operands, Offsets, IndexType), (Operands, Sizes, IndexType),
               (Operands, Strides, IndexType), (Attr, StaticOffsets, DenseI64ArrayAttr),
               (Attr, StaticSizes, DenseI64ArrayAttr), (Attr, StaticStrides, DenseI64ArrayAttr),
               (Result, Result, MemRefType));
  static constexpr auto syntax =
      "$source `` custom<DynamicIndexList>($offsets, $static_offsets) "
      "custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) "
      "attr-dict `:` type($source) `to` type($result)";
  using Mixed = ArrayRef<OpFoldResult>;
  using Numbers = ArrayRef<int64_t>;
  /// Without a type, or with a null one, the view keeps all dimensions.
  static void build(OpBuilder &builder, OperationState &state, MemRefType type, Value source, Mixed offsets,
                    Mixed sizes, Mixed strides);
  static void build(OpBuilder &builder, OperationState &state, MemRefType type, Value source, Numbers offsets,
                    Numbers sizes, Numbers strides);
  static void build(OpBuilder &builder, OperationState &state, MemRefType type, Value source,
                    ValueRange offsets, ValueRange sizes, ValueRange strides);
  static void build(OpBuilder &builder, OperationState &state, Value source, Mixed offsets, Mixed sizes,
                    Mixed strides) {
    build(builder, state, MemRefType(), source, offsets, sizes, strides);
  }
  static void build(OpBuilder &builder, OperationState &state, Value source, Numbers offsets, Numbers sizes,
                    Numbers strides) {
    build(builder, state, MemRefType(), source, offsets, sizes, strides);
  }
  static void build(OpBuilder &builder, OperationState &state, Value source, ValueRange offsets,
                    ValueRange sizes, ValueRange strides) {
    build(builder, state, MemRefType(), source, offsets, sizes, strides);
  }
  static MemRefType inferResultType(MemRefType source, Numbers offsets, Numbers sizes, Numbers strides);
  static MemRefType inferResultType(MemRefType source, Mixed offsets, Mixed sizes, Mixed strides);
  /// The same, without the sizes of 1 that `shape` lacks.
  static MemRefType inferRankReducedResultType(Numbers shape, MemRefType source, Mixed offsets, Mixed sizes,
                                               Mixed strides);
  MemRefType getSourceType() const { return getSource().getType(); }
  /// The dimensions that the result leaves out.
  BitVector getDroppedDims() const;
  Value getViewSource() const { return getSource(); }
  Speculation::Speculatability getSpeculatability();
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%v = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to ...`. The
/// numbers take the place of those of the source, and count from the start of the allocation.
struct ReinterpretCastOp
    : Op<ReinterpretCastOp, "memref.reinterpret_cast", ViewLikeOpInterface,
         Extends<OffsetSizeAndStrideOpInterface>, NoMemoryEffect, ResultNamed<"reinterpret_cast">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Operands, Offsets, IndexType),
               (Operands, Sizes, IndexType), (Operands, Strides, IndexType),
               (Attr, StaticOffsets, DenseI64ArrayAttr), (Attr, StaticSizes, DenseI64ArrayAttr),
               (Attr, StaticStrides, DenseI64ArrayAttr), (Result, Result, MemRefType));
  static constexpr auto syntax =
      "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `` `,` "
      "`sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `` `,` "
      "`strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) "
      "attr-dict `:` type($source) `to` type($result)";
  /// A null type is inferred.
  static void build(OpBuilder &builder, OperationState &state, MemRefType type, Value source,
                    OpFoldResult offset, ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides);
  static void build(OpBuilder &builder, OperationState &state, Value source, OpFoldResult offset,
                    ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides) {
    build(builder, state, MemRefType(), source, offset, sizes, strides);
  }
  static void build(OpBuilder &builder, OperationState &state, MemRefType type, Value source, int64_t offset,
                    ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides);
  static void build(OpBuilder &builder, OperationState &state, MemRefType type, Value source, Value offset,
                    ValueRange sizes, ValueRange strides);
  Value getViewSource() const { return getSource(); }
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%v = memref.view %bytes[%shift][%n] : memref<64xi8> to memref<?x4xf32>`: bytes, read as other elements.
struct ViewOp : Op<ViewOp, "memref.view", ViewLikeOpInterface, NoMemoryEffect, ResultNamed<"view">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, MemRefType), (Operand, ByteShift, IndexType), (Operands, Sizes, IndexType),
               (Result, Result, MemRefType));
  static constexpr auto syntax =
      "$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)";
  Value getViewSource() const { return getSource(); }
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// A view that splits or merges adjacent dimensions, as its reassociation says (see ReshapeOpsUtils.h).
struct ReassociativeReshapeOp
    : OpFamily<ReassociativeReshapeOp, ViewLikeOpInterface, NoMemoryEffect, ConditionallySpeculatable> {
  using OpFamily::OpFamily;
  Value getViewSource() const { return getOperand(0); }
  MemRefType getSrcType() const { return cast<MemRefType>(getOperand(0).getType()); }
  MemRefType getResultType() const { return cast<MemRefType>(getResult(0).getType()); }
  SmallVector<ReassociationIndices, 4> getReassociationIndices() const {
    return getReassociationIndicesOf(cast<ArrayAttr>(getOperation()->getAttrSlots()[0]));
  }
  Speculation::Speculatability getSpeculatability();
};

/// `%v = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>`. The elements of each group
/// must be evenly spaced.
struct CollapseShapeOp : Op<CollapseShapeOp, "memref.collapse_shape", Extends<ReassociativeReshapeOp>,
                            ResultNamed<"collapse_shape">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Src, MemRefType), (Attr, Reassociation, ArrayAttr), (Result, Result, MemRefType));
  static constexpr auto syntax = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  static void build(OpBuilder &builder, OperationState &state, Value src,
                    ArrayRef<ReassociationIndices> reassociation);
  static void build(OpBuilder &builder, OperationState &state, Type type, Value src,
                    ArrayRef<ReassociationIndices> reassociation);
  /// Null if the type shows that the dimensions cannot be merged.
  static MemRefType computeCollapsedType(MemRefType type, ArrayRef<ReassociationIndices> reassociation);
  /// Whether the type shows that they can.
  static bool isGuaranteedCollapsible(MemRefType type, ArrayRef<ReassociationIndices> reassociation);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%v = memref.expand_shape %m [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>`.
struct ExpandShapeOp
    : Op<ExpandShapeOp, "memref.expand_shape", Extends<ReassociativeReshapeOp>, ResultNamed<"expand_shape">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Src, MemRefType), (Attr, Reassociation, ArrayAttr),
               (Operands, OutputShape, IndexType), (Attr, StaticOutputShape, DenseI64ArrayAttr),
               (Result, Result, MemRefType));
  static constexpr auto syntax = "$src $reassociation `output_shape` "
                                 "custom<DynamicIndexList>($output_shape, $static_output_shape) attr-dict "
                                 "`:` type($src) `into` type($result)";
  /// Without `outputShape`, each group may have one dynamic size, which is computed.
  static void build(OpBuilder &builder, OperationState &state, Type type, Value src,
                    ArrayRef<ReassociationIndices> reassociation, ArrayRef<OpFoldResult> outputShape = {});
  static void build(OpBuilder &builder, OperationState &state, ArrayRef<int64_t> shape, Value src,
                    ArrayRef<ReassociationIndices> reassociation, ArrayRef<OpFoldResult> outputShape = {});
  /// Fails if the layout of `type` has no strides.
  static FailureOr<MemRefType> computeExpandedType(MemRefType type, ArrayRef<int64_t> shape,
                                                   ArrayRef<ReassociationIndices> reassociation);
  SmallVector<OpFoldResult> getMixedOutputShape() const {
    return getMixedValues(getStaticOutputShape(), getOutputShape(), getContext());
  }
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%v = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>`.
struct TransposeOp
    : Op<TransposeOp, "memref.transpose", ViewLikeOpInterface, Pure, ResultNamed<"transpose">> {
  using Op::Op;
  MINIR_FIELDS((Operand, In, MemRefType), (Attr, Permutation, AffineMapAttr), (Result, Result, MemRefType));
  static void build(OpBuilder &builder, OperationState &state, Value in, AffineMapAttr permutation);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  Value getViewSource() const { return getIn(); }
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%v = memref.reshape %m(%shape) : (memref<6xf32>, memref<2xindex>) -> memref<?x?xf32>`. It reads the
/// shape.
struct ReshapeOp
    : Op<ReshapeOp, "memref.reshape", ViewLikeOpInterface, MemoryEffectOpInterface, ResultNamed<"reshape">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Operand, Shape, MemRefType),
               (Result, Result, BaseMemRefType));
  static constexpr auto syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Read::get(), getShape()); }
  Value getViewSource() const { return getSource(); }
  LogicalResult verify();
};

/// `%v = memref.assume_alignment %m, 64 : memref<4xf32>`: the same memref, with a promise about its address.
struct AssumeAlignmentOp : Op<AssumeAlignmentOp, "memref.assume_alignment", ViewLikeOpInterface, Pure,
                              SameOperandsAndResultType, ResultNamed<"assume_align">> {
  using Op::Op;
  struct Bytes : IntegerAttr {
    using IntegerAttr::IntegerAttr;
    static constexpr auto description = "an i32 that is a power of 2";
    static bool classof(Attribute attr);
    static Type getFixedType(MLIRContext *context) { return IntegerType::get(context, 32); }
  };
  MINIR_FIELDS((Operand, Memref, MemRefType), (Attr, Alignment, Bytes), (Result, Result, MemRefType));
  static constexpr auto syntax = "$memref `,` $alignment attr-dict `:` type($memref)";
  Value getViewSource() const { return getMemref(); }
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// `%base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>,
/// index, index, index`: the numbers from which memref.reinterpret_cast makes the memref again.
struct ExtractStridedMetadataOp
    : Op<ExtractStridedMetadataOp, "memref.extract_strided_metadata", ViewLikeOpInterface, Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, MemRefType), (NthResult, BaseBuffer, MemRefType),
               (NthResult, Offset, IndexType), (Results, SizesAndStrides, IndexType));
  static void build(OpBuilder &builder, OperationState &state, Value source);
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  ResultRange getSizes() const { return getSizesAndStrides().take_front(getSizesAndStrides().size() / 2); }
  ResultRange getStrides() const { return getSizesAndStrides().drop_front(getSizesAndStrides().size() / 2); }
  Value getViewSource() const { return getSource(); }
  void getAsmResultNames(OpAsmSetValueNameFn setName);
  LogicalResult verify();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%p = memref.extract_aligned_pointer_as_index %m : memref<?xf32> -> index`: the address that the offset
/// counts from.
struct ExtractAlignedPointerAsIndexOp
    : Op<ExtractAlignedPointerAsIndexOp, "memref.extract_aligned_pointer_as_index", Pure,
         ResultNamed<"intptr">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Result, AlignedPointer, IndexType));
  static constexpr auto syntax = "$source `:` type($source) `->` type(results) attr-dict";
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
};

/// Makes each operand of `op`, other than `except`, that is a cast of a ranked memref read that memref
/// instead. Succeeds if any changed.
LogicalResult foldMemRefCast(Operation *op, Value except = nullptr);

/// The operand that gave `memref` the dynamic size of dimension `dim`, if its op has one; otherwise null.
Value findSizeOperand(Value memref, int64_t dim);
/// The size of one dimension, or of all: an attribute where it is static, and else a memref.dim.
OpFoldResult getMixedSize(OpBuilder &builder, Location loc, Value memref, int64_t dim);
SmallVector<OpFoldResult> getMixedSizes(OpBuilder &builder, Location loc, Value memref);

} // namespace minir::memref
