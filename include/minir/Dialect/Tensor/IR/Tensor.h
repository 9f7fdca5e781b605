// The tensor dialect: making, reading, slicing and reshaping tensors.
//
// A tensor is a value. No op changes one; `tensor.insert` gives a new tensor that differs in one element.
#pragma once

#include "minir/Dialect/Utils/ReshapeOpsUtils.h"
#include "minir/Dialect/Utils/ResultNamed.h"
#include "minir/Dialect/Utils/SliceOpsUtils.h"
#include "minir/Interfaces/CastInterfaces.h"
#include "minir/Interfaces/DestinationStyleOpInterface.h"
#include "minir/Interfaces/SideEffectInterfaces.h"

namespace minir::tensor {

struct TensorDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "tensor"; }
  explicit TensorDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
  void getCanonicalizationPatterns(RewritePatternSet &patterns) const override;
};

using minir::ResultNamed;

// Types and sizes.

/// Adds or forgets static sizes: `tensor.cast %t : tensor<4xf32> to tensor<?xf32>`. The shape itself never
/// changes.
struct CastOp : Op<CastOp, "tensor.cast", CastOpInterface, Pure, FallibleOpInterface, ResultNamed<"cast">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, TensorType), (Result, Dest, TensorType));
  static constexpr auto syntax = "$source attr-dict `:` type($source) `to` type($dest)";
  static bool areCastCompatible(TypeRange inputs, TypeRange outputs);
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
  bool mayFail();
};

/// Reads each element's bits as another type: `tensor.bitcast %t : tensor<4xi32> to tensor<4xf32>`.
struct BitcastOp : Op<BitcastOp, "tensor.bitcast", Pure, FallibleOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, TensorType), (Result, Dest, TensorType));
  static constexpr auto syntax = CastOp::syntax;
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// The size of one dimension: `tensor.dim %t, %c0 : tensor<?xf32>`.
struct DimOp : Op<DimOp, "tensor.dim", NoMemoryEffect, ConditionallySpeculatable, ResultNamed<"dim">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, TensorType), (Operand, Index, IndexType), (Result, Result, IndexType));
  static constexpr auto syntax = "attr-dict $source `,` $index `:` type($source)";
  static void build(OpBuilder &builder, OperationState &state, Value source, int64_t index);
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
  std::optional<int64_t> getConstantIndex() const { return getConstantIntValue(getIndex()); }
  Speculation::Speculatability getSpeculatability();
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// The number of dimensions: `tensor.rank %t : tensor<*xf32>`.
struct RankOp : Op<RankOp, "tensor.rank", Pure, ResultNamed<"rank">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Tensor, TensorType), (Result, Result, IndexType));
  static constexpr auto syntax = "$tensor attr-dict `:` type($tensor)";
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
  OpFoldResult fold(FoldAdaptor adaptor);
};

// Making tensors.

/// A tensor that has a shape but no defined elements: `tensor.empty(%n) : tensor<?x4xf32>`.
struct EmptyOp : Op<EmptyOp, "tensor.empty", Pure, FallibleOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operands, DynamicSizes, IndexType), (Result, Result, RankedTensorType));
  static constexpr auto syntax = "`(` $dynamic_sizes `)` attr-dict `:` type($result)";
  static void build(OpBuilder &builder, OperationState &state, ArrayRef<int64_t> shape, Type elementType,
                    Attribute encoding = {});
  static void build(OpBuilder &builder, OperationState &state, ArrayRef<int64_t> shape, Type elementType,
                    ValueRange dynamicSizes, Attribute encoding = {});
  static void build(OpBuilder &builder, OperationState &state, ArrayRef<OpFoldResult> sizes, Type elementType,
                    Attribute encoding = {});
  SmallVector<OpFoldResult> getMixedSizes() const {
    return getMixedValues(getType().getShape(), getDynamicSizes(), getContext());
  }
  /// The operand that gives the size of a dynamic dimension.
  Value getDynamicSize(unsigned dim) const { return getOperand(getType().getDynamicDimIndex(dim)); }
  LogicalResult verify();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// One value everywhere: `tensor.splat %x[%n] : tensor<?x4xf32>`.
struct SplatOp : Op<SplatOp, "tensor.splat", Pure, FallibleOpInterface, ResultNamed<"splat">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, AnElement), (Operands, DynamicSizes, IndexType),
               (Result, Aggregate, RankedTensorType));
  static constexpr auto syntax = "$input (`[` $dynamic_sizes^ `]`)? attr-dict `:` type($aggregate)";
  static void build(OpBuilder &builder, OperationState &state, Value element, Type type,
                    ValueRange dynamicSizes = {});
  static void build(OpBuilder &builder, OperationState &state, Value element, ArrayRef<int64_t> shape,
                    ValueRange dynamicSizes = {});
  static void build(OpBuilder &builder, OperationState &state, Value element, ArrayRef<OpFoldResult> sizes);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
};

/// The elements one by one, in row-major order: `tensor.from_elements %a, %b : tensor<2xf32>`.
struct FromElementsOp : Op<FromElementsOp, "tensor.from_elements", Pure, ResultNamed<"from_elements">> {
  using Op::Op;
  MINIR_FIELDS((Operands, Elements, AnElement), (Result, Result, RankedTensorType));
  static constexpr auto syntax = "$elements attr-dict `:` type($result)";
  /// Makes a tensor of rank 1.
  static void build(OpBuilder &builder, OperationState &state, ValueRange elements);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
};

struct GenerateOp;
struct PadOp;

/// Ends the body of a generate or a pad with the value of one element.
struct YieldOp : Op<YieldOp, "tensor.yield", Pure, IsTerminator, ReturnLike, HasParent<GenerateOp, PadOp>> {
  using Op::Op;
  MINIR_FIELDS((Operand, Value, Type));
  static constexpr auto syntax = "$value attr-dict `:` type($value)";
};

/// Each element computed from its indices: `tensor.generate %n { ^bb0(%i: index): ... } : tensor<?xf32>`.
struct GenerateOp
    : Op<GenerateOp, "tensor.generate", RecursiveMemoryEffects, FallibleOpInterface, RecursivelySpeculatable,
         SingleBlockImplicitTerminator<YieldOp>, ResultNamed<"generated">> {
  using Op::Op;
  MINIR_FIELDS((Operands, DynamicExtents, IndexType), (Result, Result, RankedTensorType),
               (Region, Body, void));
  static constexpr auto syntax = "$dynamic_extents $body attr-dict `:` type($result)";
  /// `buildBody` gets the indices, and must end with a yield.
  static void build(OpBuilder &builder, OperationState &state, Type type, ValueRange dynamicExtents,
                    function_ref<void(OpBuilder &, Location, ValueRange)> buildBody);
  LogicalResult verify();
  LogicalResult verifyRegions();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// Joins tensors along one dimension: `tensor.concat dim(0) %a, %b : (tensor<2xf32>, tensor<3xf32>) ->
/// tensor<5xf32>`.
struct ConcatOp : Op<ConcatOp, "tensor.concat", Pure, FallibleOpInterface, ResultNamed<"concat">> {
  using Op::Op;
  MINIR_FIELDS((Attr, Dim, I64Attr), (Operands, Inputs, RankedTensorType),
               (Result, Result, RankedTensorType));
  static constexpr auto syntax =
      "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)";
  static void build(OpBuilder &builder, OperationState &state, int64_t dim, ValueRange inputs);
  /// The most static type that the inputs imply; null if they do not fit together.
  static RankedTensorType inferResultType(int64_t dim, TypeRange inputTypes);
  RankedTensorType getResultType() const { return getType(); }
  int64_t getRank() const { return getType().getRank(); }
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// Surrounds a tensor with elements that the region computes from their indices:
/// `tensor.pad %t low[1] high[%n] { ... } : tensor<4xf32> to tensor<?xf32>`. With `nofold`, an empty border
/// is kept.
struct PadOp : Op<PadOp, "tensor.pad", NoMemoryEffect, RecursivelySpeculatable, FallibleOpInterface,
                  AttrSizedOperandSegments, SingleBlockImplicitTerminator<YieldOp>, ResultNamed<"padded">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, RankedTensorType), (Operands, Low, IndexType), (Operands, High, IndexType),
               (Attr, StaticLow, DenseI64ArrayAttr), (Attr, StaticHigh, DenseI64ArrayAttr),
               (OptionalAttr, Nofold, UnitAttr), (Result, Result, RankedTensorType), (Region, Region, void));
  static constexpr auto syntax =
      "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) "
      "`high` `` custom<DynamicIndexList>($high, $static_high) "
      "$region attr-dict `:` type($source) `to` type($result)";
  /// A null `type` is inferred. The region is left empty.
  static void build(OpBuilder &builder, OperationState &state, Type type, Value source,
                    ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high, bool nofold = false,
                    ArrayRef<NamedAttribute> attrs = {});
  static void build(OpBuilder &builder, OperationState &state, Type type, Value source,
                    ArrayRef<OpFoldResult> low, ArrayRef<OpFoldResult> high, Value paddingValue,
                    bool nofold = false, ArrayRef<NamedAttribute> attrs = {});
  /// Sizes that the source and the amounts leave open come from `resultShape`. Null if a size is out of
  /// range.
  static RankedTensorType inferResultType(RankedTensorType sourceType, ArrayRef<int64_t> staticLow,
                                          ArrayRef<int64_t> staticHigh, ArrayRef<int64_t> resultShape = {});
  RankedTensorType getSourceType() const { return getSource().getType(); }
  RankedTensorType getResultType() const { return getType(); }
  SmallVector<OpFoldResult> getMixedLowPad() const {
    return getMixedValues(getStaticLow(), getLow(), getContext());
  }
  SmallVector<OpFoldResult> getMixedHighPad() const {
    return getMixedValues(getStaticHigh(), getHigh(), getContext());
  }
  bool hasZeroLowPad() const { return areAllConstantIntValue(getMixedLowPad(), 0); }
  bool hasZeroHighPad() const { return areAllConstantIntValue(getMixedHighPad(), 0); }
  /// The dimensions whose amounts are not known to be zero.
  BitVector getPaddedDims() const;
  /// The value of every padded element, if it is defined outside or is a constant (which may be inside); else
  /// null.
  Value getConstantPaddingValue() const;
  LogicalResult verify();
  LogicalResult verifyRegions();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

// Elements and slices.

/// Reads one element: `tensor.extract %t[%i, %j] : tensor<4x8xf32>`.
struct ExtractOp : Op<ExtractOp, "tensor.extract", Pure, FallibleOpInterface, ResultNamed<"extracted">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Tensor, RankedTensorType), (Operands, Indices, IndexType), (Result, Result, Type));
  static constexpr auto syntax = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
  static Type inferResultType(Adaptor adaptor);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
  bool mayFail();
};

/// Replaces one element: `tensor.insert %x into %t[%i, %j] : tensor<4x8xf32>`.
struct InsertOp : Op<InsertOp, "tensor.insert", Pure, FallibleOpInterface, DestinationStyleOpInterface,
                     ResultNamed<"inserted">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Scalar, AnElement), (Operand, Dest, RankedTensorType),
               (Operands, Indices, IndexType), (Result, Result, RankedTensorType));
  static constexpr auto syntax = "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getDest().getType(); }
  MutableOperandRange getDpsInitsMutable() { return getDestMutable(); }
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  bool mayFail();
};

/// An op on a slice, which has an offset, a size and a stride in each dimension of a larger tensor. The type
/// of the slice may leave out dimensions of size 1.
struct SliceOp : OpFamily<SliceOp, Extends<OffsetSizeAndStrideOpInterface>, Pure, FallibleOpInterface> {
  using OpFamily::OpFamily;
  bool mayFail();
  /// The dimensions that the type of the slice leaves out.
  BitVector getDroppedDims() const;
  LogicalResult verify();
};

/// Reads a slice: `tensor.extract_slice %t[0, %j] [1, 4] [1, 1] : tensor<4x8xf32> to tensor<4xf32>`.
struct ExtractSliceOp
    : Op<ExtractSliceOp, "tensor.extract_slice", Extends<SliceOp>, ResultNamed<"extracted_slice">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, RankedTensorType), (Operands, Offsets, IndexType),
               (Operands, Sizes, IndexType), (Operands, Strides, IndexType),
               (Attr, StaticOffsets, DenseI64ArrayAttr), (Attr, StaticSizes, DenseI64ArrayAttr),
               (Attr, StaticStrides, DenseI64ArrayAttr), (Result, Result, RankedTensorType));
  static constexpr auto syntax =
      "$source `` custom<DynamicIndexList>($offsets, $static_offsets) "
      "custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) "
      "attr-dict `:` type($source) `to` type($result)";
  /// Without a type, or with a null one, the slice keeps all dimensions.
  static void build(OpBuilder &builder, OperationState &state, Type type, Value source,
                    ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                    ArrayRef<OpFoldResult> strides);
  static void build(OpBuilder &builder, OperationState &state, Value source, ArrayRef<OpFoldResult> offsets,
                    ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides);
  static void build(OpBuilder &builder, OperationState &state, Value source, ValueRange offsets,
                    ValueRange sizes, ValueRange strides);
  RankedTensorType getSourceType() const { return getSource().getType(); }
  RankedTensorType getResultType() const { return getType(); }
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// Replaces a slice: `tensor.insert_slice %s into %t[0, %j] [1, 4] [1, 1] : tensor<4xf32> into
/// tensor<4x8xf32>`.
struct InsertSliceOp : Op<InsertSliceOp, "tensor.insert_slice", Extends<SliceOp>, DestinationStyleOpInterface,
                          ResultNamed<"inserted_slice">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, RankedTensorType), (Operand, Dest, RankedTensorType),
               (Operands, Offsets, IndexType), (Operands, Sizes, IndexType), (Operands, Strides, IndexType),
               (Attr, StaticOffsets, DenseI64ArrayAttr), (Attr, StaticSizes, DenseI64ArrayAttr),
               (Attr, StaticStrides, DenseI64ArrayAttr), (Result, Result, RankedTensorType));
  static constexpr auto syntax =
      "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) "
      "custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) "
      "attr-dict `:` type($source) `into` type($dest)";
  static void build(OpBuilder &builder, OperationState &state, Value source, Value dest,
                    ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                    ArrayRef<OpFoldResult> strides);
  static void build(OpBuilder &builder, OperationState &state, Value source, Value dest, ValueRange offsets,
                    ValueRange sizes, ValueRange strides);
  static Type inferResultType(Adaptor adaptor) { return adaptor.getDest().getType(); }
  RankedTensorType getSourceType() const { return getSource().getType(); }
  RankedTensorType getDestType() const { return getDest().getType(); }
  RankedTensorType getResultType() const { return getType(); }
  MutableOperandRange getDpsInitsMutable() { return getDestMutable(); }
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// Says, inside an scf.forall.in_parallel, which slice of a shared tensor one iteration writes.
struct ParallelInsertSliceOp
    : Op<ParallelInsertSliceOp, "tensor.parallel_insert_slice", Extends<OffsetSizeAndStrideOpInterface>> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, RankedTensorType), (Operand, Dest, RankedTensorType),
               (Operands, Offsets, IndexType), (Operands, Sizes, IndexType), (Operands, Strides, IndexType),
               (Attr, StaticOffsets, DenseI64ArrayAttr), (Attr, StaticSizes, DenseI64ArrayAttr),
               (Attr, StaticStrides, DenseI64ArrayAttr));
  static constexpr auto syntax = InsertSliceOp::syntax;
  static void build(OpBuilder &, OperationState &state, Value source, Value dest,
                    ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                    ArrayRef<OpFoldResult> strides) {
    buildLists(state, {source, dest}, offsets, sizes, strides);
  }
  RankedTensorType getSourceType() const { return getSource().getType(); }
  RankedTensorType getDestType() const { return getDest().getType(); }
  BitVector getDroppedDims() const { return *findDroppedDims(getStaticSizes(), getSourceType().getShape()); }
  LogicalResult verify();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

// Reshapes. All of them keep the elements in their row-major order.

/// To a shape that is itself a tensor: `tensor.reshape %t(%shape) : (tensor<6xf32>, tensor<2xi32>) ->
/// tensor<?x?xf32>`.
struct ReshapeOp : Op<ReshapeOp, "tensor.reshape", Pure, FallibleOpInterface, ResultNamed<"reshape">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, TensorType), (Operand, Shape, RankedTensorType),
               (Result, Result, TensorType));
  static constexpr auto syntax = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)";
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  bool mayFail() { return true; }
};

/// An op that splits or merges adjacent dimensions, as its reassociation says (see ReshapeOpsUtils.h).
struct ReassociativeReshapeOp : OpFamily<ReassociativeReshapeOp, Pure, FallibleOpInterface> {
  using OpFamily::OpFamily;
  RankedTensorType getSrcType() const { return cast<RankedTensorType>(getOperand(0).getType()); }
  RankedTensorType getResultType() const { return cast<RankedTensorType>(getResult(0).getType()); }
  SmallVector<ReassociationIndices, 4> getReassociationIndices() const;
  /// For each group, the map that picks its dimensions.
  SmallVector<AffineMap, 4> getReassociationMaps() const;
};

/// `tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>`.
struct CollapseShapeOp : Op<CollapseShapeOp, "tensor.collapse_shape", Extends<ReassociativeReshapeOp>,
                            ResultNamed<"collapsed">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Src, RankedTensorType), (Attr, Reassociation, ArrayAttr),
               (Result, Result, RankedTensorType));
  static constexpr auto syntax = "$src $reassociation attr-dict `:` type($src) `into` type($result)";
  static void build(OpBuilder &builder, OperationState &state, Value src,
                    ArrayRef<ReassociationIndices> reassociation);
  static void build(OpBuilder &builder, OperationState &state, Type type, Value src,
                    ArrayRef<ReassociationIndices> reassociation);
  /// Null if a size overflows.
  static RankedTensorType inferCollapsedType(RankedTensorType type,
                                             ArrayRef<ReassociationIndices> reassociation);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `tensor.expand_shape %t [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>`.
struct ExpandShapeOp
    : Op<ExpandShapeOp, "tensor.expand_shape", Extends<ReassociativeReshapeOp>, ResultNamed<"expanded">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Src, RankedTensorType), (Attr, Reassociation, ArrayAttr),
               (Operands, OutputShape, IndexType), (Attr, StaticOutputShape, DenseI64ArrayAttr),
               (Result, Result, RankedTensorType));
  static constexpr auto syntax = "$src $reassociation `output_shape` "
                                 "custom<DynamicIndexList>($output_shape, $static_output_shape) attr-dict "
                                 "`:` type($src) `into` type($result)";
  static void build(OpBuilder &builder, OperationState &state, Type type, Value src,
                    ArrayRef<ReassociationIndices> reassociation, ArrayRef<OpFoldResult> outputShape);
  /// Computes the output shape, which `inferOutputShape` must be able to do.
  static void build(OpBuilder &builder, OperationState &state, Type type, Value src,
                    ArrayRef<ReassociationIndices> reassociation);
  /// Divides each dynamic input size by the static sizes of its group. Fails, having built nothing, if a
  /// group has several dynamic sizes, or one and a zero.
  static FailureOr<SmallVector<OpFoldResult>> inferOutputShape(OpBuilder &builder, Location loc,
                                                               RankedTensorType expandedType,
                                                               ArrayRef<ReassociationIndices> reassociation,
                                                               ArrayRef<OpFoldResult> inputShape);
  SmallVector<OpFoldResult> getMixedOutputShape() const {
    return getMixedValues(getStaticOutputShape(), getOutputShape(), getContext());
  }
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// The size of a dimension of a ranked tensor: an attribute if it is static, or else a (folded) `tensor.dim`.
OpFoldResult getMixedSize(OpBuilder &builder, Location loc, Value value, int64_t dim);
SmallVector<OpFoldResult> getMixedSizes(OpBuilder &builder, Location loc, Value value);
/// The sizes of the dynamic dimensions alone.
SmallVector<Value> createDynamicDimValues(OpBuilder &builder, Location loc, Value value);

/// Whether both are ranked tensors of one rank, element type and encoding, and `target` is static wherever
/// `source` is.
bool preservesStaticInformation(Type source, Type target);
/// Whether the cast, which may be null, only forgets sizes, so that a user could as well take its source.
bool canFoldIntoConsumerOp(CastOp castOp);
/// Whether the cast, which may be null, only adds sizes, so that its source could as well have had its type.
bool canFoldIntoProducerOp(CastOp castOp);
/// For fold hooks: skips the casts on the operands of `op` that only forget sizes. Fails if there is none.
LogicalResult foldTensorCast(Operation *op);

} // namespace minir::tensor
