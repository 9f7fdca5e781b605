// --convert-elementwise-to-linalg: a scalar op that is applied to whole tensors becomes a linalg.generic
// around it.
#include "Lowering/Models/Models.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir::lowering {
namespace {

/// An op whose result is made element by element. Front ends change signedness with the unrealized cast.
bool isElementwiseOnTensors(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() == 0 || !all_of(op->getOperands(), isTensor) ||
      !all_of(op->getResults(), isTensor))
    return false;
  if (isa<UnrealizedConversionCastOp>(op))
    return op->getNumOperands() == 1 && op->getNumResults() == 1 &&
           succeeded(verifyCompatibleShape(op->getOperand(0).getType(), op->getResult(0).getType()));
  return op->hasTrait<Elementwise>() || isa<tensor::BitcastOp>(op);
}

/// The op on one element of each operand.
Operation *buildScalarOp(At at, Operation *op, ValueRange elements) {
  auto types = map_to_vector(op->getResultTypes(), [](Type type) { return getElementTypeOrSelf(type); });
  if (!isa<tensor::BitcastOp>(op))
    return at.builder.create(at.loc, op->getName().getIdentifier(), elements, types, op->getAttrs());
  // arith.bitcast knows no signed or unsigned types.
  auto signless = [&](Type type) -> Type {
    return type.isInteger() ? at.builder.getIntegerType(type.getIntOrFloatBitWidth()) : type;
  };
  Value bits = at.fold<UnrealizedConversionCastOp>(TypeRange(signless(elements[0].getType())), elements);
  bits = at.create<arith::BitcastOp>(signless(types[0]), bits);
  return at.create<UnrealizedConversionCastOp>(TypeRange(types), ValueRange(bits));
}

/// `inputs` stand for the operands, and have one rank. The results have the shape of the first.
SmallVector<Value> buildGeneric(At at, Operation *op, ValueRange inputs) {
  auto shapeGiver = cast<RankedTensorType>(inputs[0].getType());
  SmallVector<Value> sizes = at.sizes(inputs[0]), inits;
  for (Type type : op->getResultTypes())
    inits.push_back(at.create<tensor::EmptyOp>(shapeGiver.clone(getElementTypeOrSelf(type)),
                                               selectDynamicSizes(shapeGiver, sizes)));
  SmallVector<AffineMap> maps(inputs.size() + inits.size(), at.builder.getMultiDimIdentityMap(sizes.size()));
  SmallVector<utils::IteratorType> loops(sizes.size(), utils::IteratorType::parallel);
  auto buildBody = [&](OpBuilder &, Location, ValueRange elements) {
    at.create<linalg::YieldOp>(buildScalarOp(at, op, elements.drop_back(inits.size()))->getResults());
  };
  return at.create<linalg::GenericOp>(ValueRange(inits).getTypes(), inputs, inits, maps, loops, buildBody)
      ->getResults();
}

/// Tensors of unknown rank are laid out in one row, and the results get the shape back.
SmallVector<Value> buildFlatGeneric(const Checker &at, Operation *op) {
  Value first = op->getOperand(0);
  auto rowOf = [](Type element) { return RankedTensorType::get({ShapedType::kDynamic}, element); };
  Value flatShape = at.create<tensor::FromElementsOp>(ValueRange(at.countElementsOf(first)));
  SmallVector<Value> rows;
  for (Value operand : op->getOperands()) {
    if (operand != first)
      at.requireSameShape(operand, first);
    rows.push_back(at.create<tensor::ReshapeOp>(rowOf(getElementTypeOrSelf(operand)), operand, flatShape));
  }
  Value shape = at.create<tensor::GenerateOp>(
      rowOf(at.builder.getIndexType()), ValueRange(at.rank(first)),
      [&](OpBuilder &, Location, ValueRange dim) { at.create<tensor::YieldOp>(at.size(first, dim[0])); });
  return map_to_vector(buildGeneric(at, op, rows), [&](Value row) -> Value {
    return at.create<tensor::ReshapeOp>(UnrankedTensorType::get(getElementTypeOrSelf(row)), row, shape);
  });
}

struct WrapInGeneric final : RewritePattern {
  WrapInGeneric(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    At at{rewriter, op->getLoc()};
    bool isRanked = all_of(op->getOperandTypes(), [](Type type) { return isa<RankedTensorType>(type); });
    SmallVector<Value> results =
        isRanked ? buildGeneric(at, op, op->getOperands()) : buildFlatGeneric({at, op}, op);
    for (auto [result, type] : zip(results, op->getResultTypes()))
      if (result.getType() != type)
        result = at.create<tensor::CastOp>(type, result);
    rewriter.replaceOp(op, results);
    return success();
  }
};

} // namespace

LogicalResult convertElementwiseToLinalg(ModuleOp module) {
  ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *op) { return !isElementwiseOnTensors(op); });
  RewritePatternSet patterns(module.getContext());
  patterns.add<WrapInGeneric>(module.getContext());
  return applyFullConversion(module, target, std::move(patterns),
                             {.foldingMode = DialectConversionFoldingMode::Never});
}

} // namespace minir::lowering
