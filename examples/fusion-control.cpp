// Elementwise fusion with a control function, which keeps a costly producer from being computed twice.
#include "minir/Dialect/Linalg/Transforms/Transforms.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/InitAllDialects.h"
#include "minir/Parser/Parser.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

using namespace minir;

/// Is shown each use that could be fused. Under a broadcast, fusing repeats the producer for every row.
bool isWorthFusing(OpOperand *use) {
  auto consumer = cast<linalg::LinalgOp>(use->getOwner());
  Operation *producer = use->get().getDefiningOp();
  bool isCostly =
      producer && producer->walk([](math::ExpOp) { return WalkResult::interrupt(); }).wasInterrupted();
  return !isCostly || consumer.getMatchingIndexingMap(use).isPermutation();
}

// exp(row) and -x each feed a multiplication. Only the negation is fused into it.
constexpr StringRef kProgram = R"(
  #all = affine_map<(i, j) -> (i, j)>
  #row = affine_map<(i, j) -> (j)>
  #line = affine_map<(j) -> (j)>
  func.func @f(%x: tensor<4x8xf32>, %row: tensor<8xf32>) -> tensor<4x8xf32> {
    %exp = linalg.generic {indexing_maps = [#line], iterator_types = ["parallel"]} outs(%row : tensor<8xf32>) {
    ^bb0(%a: f32):
      %r = math.exp %a : f32
      linalg.yield %r : f32
    } -> tensor<8xf32>
    %init = tensor.empty() : tensor<4x8xf32>
    %negated = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
        ins(%x : tensor<4x8xf32>) outs(%init : tensor<4x8xf32>) {
    ^bb0(%a: f32, %out: f32):
      %r = arith.negf %a : f32
      linalg.yield %r : f32
    } -> tensor<4x8xf32>
    %product = linalg.generic {indexing_maps = [#all, #row, #all], iterator_types = ["parallel", "parallel"]}
        ins(%negated, %exp : tensor<4x8xf32>, tensor<8xf32>) outs(%init : tensor<4x8xf32>) {
    ^bb0(%a: f32, %b: f32, %out: f32):
      %r = arith.mulf %a, %b : f32
      linalg.yield %r : f32
    } -> tensor<4x8xf32>
    return %product : tensor<4x8xf32>
  })";

int main() {
  MLIRContext context;
  registerAllDialects(context);
  context.setChecks(MLIRContext::Checks::All);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(kProgram, &context);
  if (!module)
    return 1;

  RewritePatternSet patterns(&context);
  linalg::populateElementwiseOpsFusionPatterns(patterns, isWorthFusing);
  if (failed(applyPatternsGreedily(*module, std::move(patterns))))
    return 1;
  module->print(outs());
}
