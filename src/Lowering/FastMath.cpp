// --fast-math allows what changes only the rounding of floats, and --math-uplift-to-fma makes use of it.
#include "Lowering/At.h"
#include "Lowering/Lowering.h"
#include "minir/Dialect/Linalg/Transforms/Transforms.h"
#include "minir/Dialect/Math/IR/Math.h"

#include <limits>

namespace minir::lowering {
namespace {

using arith::FastMathFlags, arith::FastMathFlagsAttr;

FastMathFlagsAttr getFastMath(Operation *op) { return op->getAttrOfType<FastMathFlagsAttr>("fastmath"); }

/// A softmax has no body to hold flags, so it becomes the four ops that define it.
void decomposeSoftmax(linalg::SoftmaxOp op, RewriterBase &rewriter) {
  auto type = dyn_cast<RankedTensorType>(op.getInput().getType());
  if (!type || !isa<FloatType>(type.getElementType()) || op.getOutput().getType() != type)
    return;
  At at{rewriter, op.getLoc()};
  unsigned dim = op.getDimension();
  AffineMap whole = rewriter.getMultiDimIdentityMap(type.getRank()), row = whole.dropResult(dim);
  auto buildGeneric = [&](ValueRange inputs, Value init, ArrayRef<AffineMap> maps, auto compute) {
    SmallVector<utils::IteratorType> loops(type.getRank(), utils::IteratorType::parallel);
    if (maps.back() == row)
      loops[dim] = utils::IteratorType::reduction;
    auto buildBody = [&](OpBuilder &, Location, ValueRange x) {
      at.create<linalg::YieldOp>(ValueRange(compute(x[0], x[1])));
    };
    return at.create<linalg::GenericOp>(TypeRange(init.getType()), inputs, init, maps, loops, buildBody)
        .getResult(0);
  };
  SmallVector<OpFoldResult> rowSizes = tensor::getMixedSizes(rewriter, at.loc, op.getInput());
  rowSizes.erase(rowSizes.begin() + dim);
  auto fillRows = [&](double number) {
    Value element = at.create<arith::ConstantOp>(rewriter.getFloatAttr(type.getElementType(), number));
    Value empty = at.create<tensor::EmptyOp>(rowSizes, type.getElementType());
    return at.create<linalg::FillOp>(ValueRange(element), ValueRange(empty)).getResult(0);
  };

  Value greatest =
      buildGeneric(op.getInput(), fillRows(-std::numeric_limits<double>::infinity()), {whole, row},
                   [&](Value x, Value soFar) { return at.fold<arith::MaxNumFOp>(soFar, x); });
  Value powers =
      buildGeneric({op.getInput(), greatest}, op.getOutput(), {whole, row, whole}, [&](Value x, Value most) {
        return at.fold<math::ExpOp>(at.fold<arith::SubFOp>(x, most));
      });
  Value sum = buildGeneric(powers, fillRows(0), {whole, row},
                           [&](Value x, Value soFar) { return at.fold<arith::AddFOp>(soFar, x); });
  rewriter.replaceOp(op,
                     buildGeneric({powers, sum}, op.getOutput(), {whole, row, whole},
                                  [&](Value x, Value total) { return at.fold<arith::DivFOp>(x, total); }));
}

/// The text of a named op, such as a matmul, leaves its body out, and would lose the flags.
bool hidesFloatOps(linalg::LinalgOp op) {
  return !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(op) &&
         any_of(*op.getBlock(), [](Operation &inner) {
           return isa<arith::AddFOp, arith::SubFOp, arith::MulFOp>(&inner) ||
                  isa<math::MathDialect>(inner.getDialect());
         });
}

bool mayContract(Operation *op) {
  return bitEnumContainsAll(getFastMath(op).getValue(), FastMathFlags::contract);
}

} // namespace

LogicalResult allowFastMath(ModuleOp module) {
  IRRewriter rewriter(module.getContext());
  module.walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
      decomposeSoftmax(softmax, rewriter);
    else if (auto named = dyn_cast<linalg::LinalgOp>(op); named && hidesFloatOps(named))
      (void)linalg::generalizeNamedOp(rewriter, named);
  });
  module.walk([](Operation *op) {
    constexpr FastMathFlags kAllowed = FastMathFlags::reassoc | FastMathFlags::contract | FastMathFlags::afn;
    auto around = dyn_cast_or_null<linalg::LinalgOp>(op->getParentOp());
    bool isHidden = around && !isa<linalg::GenericOp, linalg::MapOp, linalg::ReduceOp>(around);
    if (FastMathFlagsAttr flags = getFastMath(op); flags && !isHidden)
      op->setAttr("fastmath", FastMathFlagsAttr::get(op->getContext(), flags.getValue() | kAllowed));
  });
  return success();
}

LogicalResult upliftToFma(arith::AddFOp sum, PatternRewriter &rewriter) {
  for (unsigned side : {0, 1}) {
    auto product = sum->getOperand(side).getDefiningOp<arith::MulFOp>();
    if (!product || !mayContract(product) || !mayContract(sum))
      continue;
    FastMathFlags flags = sum.getFastmath() & product.getFastmath();
    rewriter.replaceOpWithNewOp<math::FmaOp>(sum, product.getLhs(), product.getRhs(),
                                             sum->getOperand(1 - side), flags);
    if (product.use_empty())
      rewriter.eraseOp(product);
    return success();
  }
  return rewriter.notifyMatchFailure(sum, "it adds no product, or one of the two lacks fastmath<contract>");
}

} // namespace minir::lowering
