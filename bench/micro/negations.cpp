// The shortest benchmark of a pattern: copy it to time your own.
#include "minir/Benchmark.h"
#include "minir/Dialect/Arith/IR/Arith.h"
using namespace minir;

/// (-a) * (-b) becomes a * b.
static LogicalResult cancelSigns(arith::MulFOp op, PatternRewriter &rewriter) {
  auto a = op.getLhs().getDefiningOp<arith::NegFOp>(), b = op.getRhs().getDefiningOp<arith::NegFOp>();
  if (!a || !b)
    return failure();
  rewriter.replaceOpWithNewOp<arith::MulFOp>(op, a.getOperand(), b.getOperand());
  return success();
}

MINIR_BENCHMARKS(suite) {
  const char *text = R"(func.func @f(%a: f32, %b: f32) -> f32 {
    %0 = arith.negf %a : f32
    %1 = arith.negf %b : f32
    %2 = arith.mulf %0, %1 : f32
    return %2 : f32
  })";
  benchmark::rewrite(suite, "negations", text, cancelSigns);
}
