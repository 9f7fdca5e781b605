// --convert-elementwise-to-linalg: a scalar op that is applied to whole tensors becomes a linalg.generic
// around it.
#include "Conversion/ToC/Lowering.h"
#include "minir/IR/TypeUtilities.h"

namespace minir::lowering {
namespace {

/// An op whose result is made element by element. Front ends change signedness with the unrealized cast.
bool isElementwiseOnTensors(Operation *op) {
  if (op->getNumOperands() == 0 || op->getNumResults() == 0 ||
      !isa<RankedTensorType>(op->getResult(0).getType()))
    return false;
  auto source = dyn_cast<RankedTensorType>(op->getOperand(0).getType());
  if (isa<UnrealizedConversionCastOp>(op))
    return source && op->getNumOperands() == 1 && op->getNumResults() == 1 &&
           source.getShape() == cast<ShapedType>(op->getResult(0).getType()).getShape();
  return source && (op->hasTrait<Elementwise>() || isa<tensor::BitcastOp>(op)) &&
         all_of(op->getOperandTypes(), [](Type type) { return isa<RankedTensorType>(type); });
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

struct WrapInGeneric final : RewritePattern {
  WrapInGeneric(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    At at{rewriter, op->getLoc()};
    SmallVector<Value> sizes = at.sizes(op->getOperand(0)), inits;
    for (Type type : op->getResultTypes())
      inits.push_back(at.create<tensor::EmptyOp>(type, selectDynamicSizes(cast<ShapedType>(type), sizes)));
    SmallVector<AffineMap> maps(op->getNumOperands() + inits.size(),
                                rewriter.getMultiDimIdentityMap(sizes.size()));
    SmallVector<utils::IteratorType> loops(sizes.size(), utils::IteratorType::parallel);
    auto buildBody = [&](OpBuilder &, Location, ValueRange elements) {
      at.create<linalg::YieldOp>(buildScalarOp(at, op, elements.drop_back(inits.size()))->getResults());
    };
    rewriter.replaceOpWithNewOp<linalg::GenericOp>(op, op->getResultTypes(), op->getOperands(), inits, maps,
                                                   loops, buildBody);
    return success();
  }
};

} // namespace

LogicalResult convertElementwiseToLinalg(ModuleOp module) {
  ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal([](Operation *op) { return !isElementwiseOnTensors(op); });
  RewritePatternSet patterns(module.getContext());
  patterns.add<WrapInGeneric>(module.getContext());
  return applyPartialConversion(module, target, std::move(patterns));
}

} // namespace minir::lowering
