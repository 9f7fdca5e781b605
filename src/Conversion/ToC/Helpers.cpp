// What several steps of the way to C use: small builders, and the conversion of ops that only pass values on.
#include "Conversion/ToC/Lowering.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"

namespace minir::lowering {

Value At::size(Value shaped, int64_t dim) const {
  auto type = cast<ShapedType>(shaped.getType());
  if (type.hasRank() && type.isStaticDim(dim))
    return index(type.getDimSize(dim));
  return isa<TensorType>(type) ? Value(create<tensor::DimOp>(shaped, dim)) : fold<memref::DimOp>(shaped, dim);
}

SmallVector<Value> At::sizes(Value shaped) const {
  return map_to_vector(seq(cast<ShapedType>(shaped.getType()).getRank()),
                       [&](int64_t dim) { return size(shaped, dim); });
}

Value At::addProduct(Value a, Value b, Value c) const {
  AffineExpr d0 = builder.getAffineDimExpr(0), d1 = builder.getAffineDimExpr(1);
  if (std::optional<int64_t> factor = getConstantIntValue(c))
    return index(affine::makeComposedFoldedAffineApply(builder, loc, d0 + d1 * *factor, {a, b}));
  return fold<arith::AddIOp>(a, fold<arith::MulIOp>(b, c));
}

void At::forEachIndex(ArrayRef<Value> extents, function_ref<void(ArrayRef<Value>)> buildBody) const {
  OpBuilder::InsertionGuard guard(builder);
  Value zero = index(0), one = index(1);
  SmallVector<Value> indices;
  for (Value extent : extents) {
    auto loop = create<scf::ForOp>(zero, extent, one);
    builder.setInsertionPoint(loop.getBody()->getTerminator());
    indices.push_back(loop.getInductionVar());
  }
  buildBody(indices);
}

SmallVector<Value> selectDynamicSizes(ShapedType type, ArrayRef<Value> sizes) {
  SmallVector<Value> selected;
  for (auto [size, value] : zip(type.getShape(), sizes))
    if (ShapedType::isDynamic(size))
      selected.push_back(value);
  return selected;
}

void addStructuralConversions(TypeConverter &converter) {
  converter.addConversion([](Type type) { return type; });
  converter.addConversion([&converter](FunctionType type) -> Type {
    SmallVector<Type> inputs, results;
    if (failed(converter.convertTypes(type.getInputs(), inputs)) ||
        failed(converter.convertTypes(type.getResults(), results)))
      return nullptr;
    return FunctionType::get(type.getContext(), inputs, results);
  });
}

bool hasLegalTypes(Operation *op, const TypeConverter &converter) {
  auto function = dyn_cast<func::FuncOp>(op);
  return converter.isLegal(op) && (!function || converter.isSignatureLegal(function.getFunctionType())) &&
         all_of(op->getRegions(), [&](Region &region) { return converter.isLegal(&region); });
}

Operation *rebuildWith(Operation *op, ValueRange operands, TypeRange resultTypes, RewriterBase &rewriter) {
  Operation *copy =
      rewriter.insert(Operation::create(op->getLoc(), op->getName(), resultTypes, operands, op->getAttrs(),
                                        op->getSuccessors(), op->getNumRegions()));
  for (auto [from, to] : zip(op->getRegions(), copy->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  return copy;
}

namespace {

struct PassingOp : OpState {
  using OpState::OpState;
  static bool classof(Operation *op) {
    return isa<BranchOpInterface, buffer::CloneOp>(op) ||
           (isa<scf::SCFDialect, func::FuncDialect>(op->getDialect()) && !isa<func::FuncOp>(op));
  }
};

struct ConvertPassedTypes final : ConversionPattern {
  ConvertPassedTypes(const TypeConverter &converter, MLIRContext *context)
      : ConversionPattern(converter, MatchAnyOpTypeTag(), /*benefit=*/0, context) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                                ConversionPatternRewriter &rewriter) const override {
    if (!isa<PassingOp>(op) || hasLegalTypes(op, *typeConverter))
      return rewriter.notifyMatchFailure(op, "it takes more than a change of types");
    SmallVector<Type> types;
    if (failed(typeConverter->convertTypes(op->getResultTypes(), types)))
      return rewriter.notifyMatchFailure(op, "the type of a result does not convert");
    for (Region &region : op->getRegions())
      if (failed(rewriter.convertRegionTypes(&region, *typeConverter)))
        return rewriter.notifyMatchFailure(op, "the type of a block argument does not convert");
    rewriter.replaceOp(op, rebuildWith(op, operands, types, rewriter));
    return success();
  }
};

} // namespace

void populateStructuralPatterns(RewritePatternSet &patterns, const TypeConverter &converter) {
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns, converter);
  patterns.add<ConvertPassedTypes>(converter, patterns.getContext());
}

} // namespace minir::lowering
