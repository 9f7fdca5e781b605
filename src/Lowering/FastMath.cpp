// --fast-math allows what changes only the rounding of floats, and --math-uplift-to-fma makes use of it.
#include "Lowering/LinalgToLoops.h"
#include "Lowering/Lowering.h"
#include "minir/Dialect/Linalg/Transforms/Transforms.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {
namespace {

using arith::FastMathFlags, arith::FastMathFlagsAttr;

FastMathFlagsAttr getFastMath(Operation *op) { return op->getAttrOfType<FastMathFlagsAttr>("fastmath"); }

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
    if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op)) // It has no body to hold flags.
      (void)decomposeSoftmax(softmax, rewriter);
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
