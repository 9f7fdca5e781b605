// The linalg dialect: loop nests over tensors or memrefs, stated by indexing maps and a scalar body.
//
// linalg.generic spells out its maps, loops and body. Every other structured op implies some of them, and
// answers the same questions through LinalgOp. Those that imply all three, such as matmul, are in NamedOps.h.
#pragma once

#include "minir/Dialect/Linalg/IR/NamedOps.h"
#include "minir/Dialect/Utils/ResultNamed.h"
#include "minir/Dialect/Utils/StaticValueUtils.h"
#include "minir/Support/DenseMap.h"

namespace minir::linalg {

struct LinalgDialect : Dialect {
  explicit LinalgDialect(MLIRContext *context);
  static constexpr StringRef getDialectNamespace() { return "linalg"; }
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
  void getCanonicalizationPatterns(RewritePatternSet &patterns) const override;
  /// For the verifier: the hash of the body that each kind of named op implies, by that of its name and
  /// types.
  DenseMap<hash_code, hash_code> impliedBodies;
};

/// Fills a body, given its arguments. It ends by creating the linalg.yield.
using BodyBuilder = function_ref<void(OpBuilder &, Location, ValueRange)>;

/// Ends the body of a structured op, with one value for each init.
struct YieldOp : Op<YieldOp, "linalg.yield", Pure, IsTerminator, ReturnLike> {
  using Op::Op;
  MINIR_FIELDS((Operands, Values, Type));
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

/// The position in a loop of the enclosing structured op: `%i = linalg.index 0 : index`.
struct IndexOp : Op<IndexOp, "linalg.index", Pure, DependsOnParentOp> {
  using Op::Op;
  MINIR_FIELDS((Attr, Dim, I64Attr), (Result, Result, IndexType));
  static constexpr auto syntax = "$dim attr-dict `:` type($result)";
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor);
};

///   %r = linalg.generic {indexing_maps = [#in, #out], iterator_types = ["parallel"]}
///       ins(%a : tensor<4xf32>) outs(%b : tensor<4xf32>) {
///   ^bb0(%in: f32, %out: f32):
///     linalg.yield %in : f32
///   } -> tensor<4xf32>
struct GenericOp : Op<GenericOp, "linalg.generic", Extends<LinalgOp>, AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operands, Inputs, Type), (Operands, Outputs, ShapedType),
               (Attr, IndexingMaps, AffineMapArrayAttr), (Attr, IteratorTypes, IteratorTypeArrayAttr),
               (OptionalAttr, Doc, StringAttr), (OptionalAttr, LibraryCall, StringAttr),
               (Results, ResultTensors, RankedTensorType), (Region, Region, void));

  /// Without a `body`, the region is left empty.
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                    ValueRange outputs, ArrayAttr indexingMaps, ArrayAttr iteratorTypes, StringAttr doc,
                    StringAttr libraryCall, BodyBuilder body = nullptr,
                    ArrayRef<NamedAttribute> attributes = {});
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                    ValueRange outputs, ArrayRef<AffineMap> indexingMaps,
                    ArrayRef<utils::IteratorType> iteratorTypes, StringRef doc, StringRef libraryCall,
                    BodyBuilder body = nullptr, ArrayRef<NamedAttribute> attributes = {});
  static void build(OpBuilder &builder, OperationState &state, TypeRange resultTypes, ValueRange inputs,
                    ValueRange outputs, ArrayRef<AffineMap> indexingMaps,
                    ArrayRef<utils::IteratorType> iteratorTypes, BodyBuilder body = nullptr,
                    ArrayRef<NamedAttribute> attributes = {});
  /// On memrefs, without results.
  static void build(OpBuilder &builder, OperationState &state, ValueRange inputs, ValueRange outputs,
                    ArrayRef<AffineMap> indexingMaps, ArrayRef<utils::IteratorType> iteratorTypes,
                    BodyBuilder body = nullptr, ArrayRef<NamedAttribute> attributes = {});

  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  void getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn setName);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *);
};

struct TensorOrMemRef {
  static constexpr auto description = "a ranked tensor or memref";
  static bool classof(Type type) { return isa<RankedTensorType, MemRefType>(type); }
};

/// Applies its body to the elements of inputs of one shape: `linalg.map { arith.addf } ins(...) outs(...)`.
struct MapOp : Op<MapOp, "linalg.map", Extends<LinalgOp>> {
  using Op::Op;
  MINIR_FIELDS((Operands, Inputs, TensorOrMemRef), (Operand, Init, TensorOrMemRef),
               (Results, Result, RankedTensorType), (Region, Mapper, void));
  static void build(OpBuilder &builder, OperationState &state, ValueRange inputs, Value init,
                    BodyBuilder body, ArrayRef<NamedAttribute> attributes = {});
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  void getAsmResultNames(OpAsmSetValueNameFn setName);
  void getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn setName);
};

/// Folds dimensions of each input into its init: `linalg.reduce { arith.addf } ins(...) outs(...) dimensions
/// = [1]`.
struct ReduceOp : Op<ReduceOp, "linalg.reduce", Extends<LinalgOp>> {
  using Op::Op;
  MINIR_FIELDS((Operands, InputsAndInits, TensorOrMemRef), (Attr, Dimensions, DenseI64ArrayAttr),
               (Results, ResultTensors, RankedTensorType), (Region, Combiner, void));
  OperandRange getInits() const { return getDpsInits(); }
  static void build(OpBuilder &builder, OperationState &state, ValueRange inputs, ValueRange inits,
                    ArrayRef<int64_t> dimensions, BodyBuilder body, ArrayRef<NamedAttribute> attributes = {});
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  void getAsmResultNames(OpAsmSetValueNameFn setName);
  void getAsmBlockArgumentNames(Region &region, OpAsmSetValueNameFn setName);
};

/// Dimension i of the result is dimension `permutation[i]` of the input.
struct TransposeOp : Op<TransposeOp, "linalg.transpose", Extends<LinalgOp>> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, TensorOrMemRef), (Operand, Init, TensorOrMemRef),
               (Attr, Permutation, DenseI64ArrayAttr), (Results, Result, RankedTensorType),
               (Region, Region, void));
  static void build(OpBuilder &builder, OperationState &state, Value input, Value init,
                    ArrayRef<int64_t> permutation, ArrayRef<NamedAttribute> attributes = {});
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  LogicalResult fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &results);
  void getAsmResultNames(OpAsmSetValueNameFn setName);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *);
};

/// Repeats the input along `dimensions`, those of the init that the input lacks.
struct BroadcastOp : Op<BroadcastOp, "linalg.broadcast", Extends<LinalgOp>> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, TensorOrMemRef), (Operand, Init, TensorOrMemRef),
               (Attr, Dimensions, DenseI64ArrayAttr), (Results, Result, RankedTensorType),
               (Region, Region, void));
  static void build(OpBuilder &builder, OperationState &state, Value input, Value init,
                    ArrayRef<int64_t> dimensions, ArrayRef<NamedAttribute> attributes = {});
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  void getAsmResultNames(OpAsmSetValueNameFn setName);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *);
};

/// `exp(x) / sum(exp(x))` along one dimension. It takes several loop nests, so it is not a LinalgOp.
struct SoftmaxOp
    : Op<SoftmaxOp, "linalg.softmax", Extends<DestinationStyleOpInterface>, MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, TensorOrMemRef), (Operand, Output, TensorOrMemRef),
               (Attr, Dimension, I64Attr), (Results, Result, RankedTensorType));
  static constexpr auto syntax =
      "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` "
      "`outs` `(` $output `:` type($output) `)` (`->` type($result)^)?";
  MutableOperandRange getDpsInitsMutable() const { return getOutputMutable(); }
  LogicalResult verify();
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects);
};

/// linalg.pack or linalg.unpack, between a plain tensor and a *packed* one that is cut into tiles.
///
/// With `inner_dims_pos = [1] inner_tiles = [8]`, element (i, j) of a 4x16 tensor is element (i, j / 8, j %
/// 8) of the packed 4x2x8. `outer_dims_perm` then reorders the dimensions that are not inside a tile.
struct RelayoutOp
    : OpFamily<RelayoutOp, Extends<DestinationStyleOpInterface>, NoMemoryEffect, ConditionallySpeculatable> {
  using OpFamily::OpFamily;
  RankedTensorType getSourceType() const { return cast<RankedTensorType>(getOperand(0).getType()); }
  RankedTensorType getDestType() const { return cast<RankedTensorType>(getOperand(1).getType()); }
  RankedTensorType getPackedType() const;
  RankedTensorType getUnpackedType() const;
  /// The three attributes, which both ops have in this order. The first may be empty.
  ArrayRef<int64_t> getOuterDims() const { return getList(0); }
  ArrayRef<int64_t> getTiledDims() const { return getList(1); }
  ArrayRef<int64_t> getStaticTiles() const { return getList(2); }
  OperandRange getDynamicTiles() const;
  SmallVector<OpFoldResult> getMixedTiles() const {
    return getMixedValues(getStaticTiles(), getDynamicTiles(), getContext());
  }
  /// For each dimension of the plain tensor, the dimension of the packed one that counts its tiles.
  SmallVector<int64_t> getOuterPositions() const;
  MutableOperandRange getDpsInitsMutable() const { return getOperation()->getOpOperand(1); }
  Speculation::Speculatability getSpeculatability();
  LogicalResult verify();

private:
  ArrayRef<int64_t> getList(unsigned slot) const;
};

/// `linalg.pack %t padding_value(%zero : f32) inner_dims_pos = [1] inner_tiles = [8] into %dest : ...`.
/// Without a padding value, the tiles must divide the sizes.
struct PackOp
    : Op<PackOp, "linalg.pack", Extends<RelayoutOp>, AttrSizedOperandSegments, ResultNamed<"pack">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, RankedTensorType), (Operand, Dest, RankedTensorType),
               (OptionalOperand, PaddingValue, Type), (OptionalAttr, OuterDimsPerm, DenseI64ArrayAttr),
               (Attr, InnerDimsPos, DenseI64ArrayAttr), (Operands, InnerTiles, IndexType),
               (Attr, StaticInnerTiles, DenseI64ArrayAttr), (Result, Result, RankedTensorType));
  static constexpr auto syntax =
      "$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? "
      "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos "
      "`inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) "
      "`into` $dest attr-dict `:` type($source) `->` type($dest)";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getDest().getType(); }
  static void build(OpBuilder &builder, OperationState &state, Value source, Value dest,
                    ArrayRef<int64_t> innerDimsPos, ArrayRef<OpFoldResult> innerTiles,
                    std::optional<Value> paddingValue = std::nullopt, ArrayRef<int64_t> outerDimsPerm = {});
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `linalg.unpack %packed inner_dims_pos = [1] inner_tiles = [8] into %dest : ...`. It drops any padding.
struct UnPackOp : Op<UnPackOp, "linalg.unpack", Extends<RelayoutOp>, ResultNamed<"unpack">> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, RankedTensorType), (Operand, Dest, RankedTensorType),
               (OptionalAttr, OuterDimsPerm, DenseI64ArrayAttr), (Attr, InnerDimsPos, DenseI64ArrayAttr),
               (Operands, InnerTiles, IndexType), (Attr, StaticInnerTiles, DenseI64ArrayAttr),
               (Result, Result, RankedTensorType));
  static constexpr auto syntax =
      "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos "
      "`inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) "
      "`into` $dest attr-dict `:` type($source) `->` type($dest)";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getDest().getType(); }
  static void build(OpBuilder &builder, OperationState &state, Value source, Value dest,
                    ArrayRef<int64_t> innerDimsPos, ArrayRef<OpFoldResult> innerTiles,
                    ArrayRef<int64_t> outerDimsPerm = {});
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

} // namespace minir::linalg
