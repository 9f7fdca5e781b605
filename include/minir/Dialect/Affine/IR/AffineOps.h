// The index arithmetic of the affine dialect: an affine map applied to values. minir has no affine loops.
//
// The operands are the map's dimensions, then its symbols.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"

namespace minir::affine {

struct AffineDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "affine"; }
  explicit AffineDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
};

/// What the three ops share. Each gives one index, and they differ only in what they make of several results.
struct AffineMapOp : OpFamily<AffineMapOp, Pure> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Attr, Map, AffineMapAttr), (Operands, MapOperands, IndexType), (Result, Result, IndexType));
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);

  AffineMap getAffineMap() const { return getMap(); }
  OperandRange getDimOperands() const { return getMapOperands().take_front(getMap().getNumDims()); }
  OperandRange getSymbolOperands() const { return getMapOperands().drop_front(getMap().getNumDims()); }
};

/// `%r = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0)>(%i)[%n]`.
struct AffineApplyOp : Op<AffineApplyOp, "affine.apply", Extends<AffineMapOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// The least of the map's results, as signed numbers.
struct AffineMinOp : Op<AffineMinOp, "affine.min", Extends<AffineMapOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// The greatest of the map's results.
struct AffineMaxOp : Op<AffineMaxOp, "affine.max", Extends<AffineMapOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// Whether `value` is an index that is defined at the top level of a function, or computed from such by pure
/// ops. The search is bounded: past a few hundred ops the answer is no, which is always safe.
bool isValidSymbol(Value value);

/// Turns dimensions into symbols where that is valid, inlines constants, and drops unused and repeated
/// operands.
void canonicalizeMapAndOperands(AffineMap *map, SmallVectorImpl<Value> *operands);
/// Substitutes the affine.apply ops that define operands, as far as the map stays small; then canonicalizes.
void fullyComposeAffineMapAndOperands(AffineMap *map, SmallVectorImpl<Value> *operands);

/// Makes an affine.apply of the composed map. In the forms that take an expression, the operands are as many
/// dimensions as it uses, then its symbols.
AffineApplyOp makeComposedAffineApply(OpBuilder &builder, Location loc, AffineMap map,
                                      ArrayRef<OpFoldResult> operands);
AffineApplyOp makeComposedAffineApply(OpBuilder &builder, Location loc, AffineExpr expr,
                                      ArrayRef<OpFoldResult> operands);
/// These make no op if the result is a constant or one of the operands.
OpFoldResult makeComposedFoldedAffineApply(OpBuilder &builder, Location loc, AffineMap map,
                                           ArrayRef<OpFoldResult> operands);
OpFoldResult makeComposedFoldedAffineApply(OpBuilder &builder, Location loc, AffineExpr expr,
                                           ArrayRef<OpFoldResult> operands);
OpFoldResult makeComposedFoldedAffineMin(OpBuilder &builder, Location loc, AffineMap map,
                                         ArrayRef<OpFoldResult> operands);
OpFoldResult makeComposedFoldedAffineMax(OpBuilder &builder, Location loc, AffineMap map,
                                         ArrayRef<OpFoldResult> operands);

} // namespace minir::affine
