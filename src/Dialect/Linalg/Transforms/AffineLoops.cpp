// --convert-linalg-to-affine-loops: a structured op on memrefs becomes the loops that define it, with a load
// for each argument of its body and a store for each value that it yields.
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Dialect/Linalg/Transforms/Transforms.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Rewrite/Explanations.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

namespace minir {
namespace linalg {

/// Null if it can be done.
static const char *whyNoAffineLoops(LinalgOp op) {
  if (!op.hasPureBufferSemantics())
    return "it works on tensors; bufferize it first";
  for (unsigned loop : seq(op.getNumLoops())) {
    Value operand;
    unsigned dim = 0;
    if (failed(op.mapIterationSpaceDimToOperandDim(loop, operand, dim)) ||
        !isa<MemRefType>(operand.getType()))
      return "no memref gives the size of one of its loops";
    if (!affine::isValidSymbolSize(operand, dim))
      return "a size is computed inside a loop, so it cannot be the bound of an affine loop";
  }
  return nullptr;
}

static void buildIteration(LinalgOp op, OpBuilder &builder, Location loc, ValueRange variables) {
  auto getIndices = [&](OpOperand *operand) {
    AffineMap map = op.getMatchingIndexingMap(operand);
    return map_to_vector(seq(map.getNumResults()), [&](unsigned dim) {
      OpFoldResult index = affine::makeComposedFoldedAffineApply(builder, loc, map.getSliceMap(dim, 1),
                                                                 getAsOpFoldResult(variables));
      return getValueOrCreateConstantIndexOp(builder, loc, index);
    });
  };
  SmallVector<Value> yielded = expandBody(op, builder, variables, [&](OpOperand &operand) -> Value {
    return builder.create<affine::AffineLoadOp>(loc, operand.get(), getIndices(&operand));
  });
  for (auto [init, element] : zip(op.getDpsInitsMutable(), yielded))
    if (!op.isScalar(&init))
      builder.create<affine::AffineStoreOp>(loc, element, init.get(), getIndices(&init));
}

FailureOr<SmallVector<Operation *, 4>> linalgOpToAffineLoops(RewriterBase &rewriter, LinalgOp op) {
  if (const char *reason = whyNoAffineLoops(op))
    return rewriter.notifyMatchFailure(op, reason);
  SmallVector<Value> sizes =
      map_to_vector(op.createLoopRanges(rewriter, op.getLoc()), [&](const Range &range) {
        return getValueOrCreateConstantIndexOp(rewriter, op.getLoc(), range.size);
      });
  SmallVector<Value> zeros(sizes.size(), rewriter.create<arith::ConstantIndexOp>(op.getLoc(), 0));
  SmallVector<Operation *, 4> loops;
  affine::buildAffineLoopNest(rewriter, op.getLoc(), zeros, sizes, SmallVector<int64_t>(sizes.size(), 1),
                              [&](OpBuilder &builder, Location loc, ValueRange variables) {
                                for (Value variable : variables)
                                  loops.push_back(affine::getForInductionVarOwner(variable));
                                buildIteration(op, builder, loc, variables);
                              });
  return loops;
}

namespace {

struct ConvertLinalgToAffineLoops : PassWrapper<ConvertLinalgToAffineLoops, OperationPass<>> {
  StringRef getName() const override { return "ConvertLinalgToAffineLoopsPass"; }
  StringRef getArgument() const override { return "convert-linalg-to-affine-loops"; }
  StringRef getDescription() const override { return "Turn structured ops on memrefs into affine loops"; }
  void getDependentDialects(DialectRegistry &registry) const override { registry.insert<LinalgDialect>(); }

  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add(
        [](LinalgOp op, PatternRewriter &rewriter) {
          if (failed(linalgOpToAffineLoops(rewriter, op)))
            return failure();
          rewriter.eraseOp(op);
          return success();
        },
        "LinalgToAffineLoops");
    affine::AffineApplyOp::getCanonicalizationPatterns(patterns, &getContext());
    if (rewriteGreedily(getOperation(), std::move(patterns)) == GreedyOutcome::Error)
      signalPassFailure();
  }

  bool explain(Operation *root, Explanations &explanations) override {
    root->walk([&](LinalgOp op) {
      if (const char *reason = whyNoAffineLoops(op))
        explanations.add(op.getLoc(), "not turned into affine loops", reason);
    });
    return true;
  }
};

} // namespace
} // namespace linalg

std::unique_ptr<Pass> createConvertLinalgToAffineLoopsPass() {
  return std::make_unique<linalg::ConvertLinalgToAffineLoops>();
}

} // namespace minir
