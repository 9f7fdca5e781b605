// A user's patterns under the greedy driver: each makes another kind of change.
#include "Harness.h"
#include "mlir/IR/Matchers.h"

using namespace bench;

namespace {

/// a + (-b) becomes a - b.
LogicalResult subtract(arith::AddFOp add, PatternRewriter &rewriter) {
  auto negation = add.getRhs().getDefiningOp<arith::NegFOp>();
  if (!negation)
    return rewriter.notifyMatchFailure(add, "the right operand is not a negation");
  rewriter.replaceOpWithNewOp<arith::SubFOp>(add, add.getLhs(), negation.getOperand());
  return success();
}

const Workload kReplace = {"replace",
                           R"(
  func.func @f(%a: f32, %b: f32) -> (f32, f32) {
    %n = arith.negf %b : f32
    %s = arith.addf %a, %n : f32
    return %s, %a : f32, f32
  })",
                           {{"arith.subf", 1}, {"arith.negf", 0}}};

const Workload kNested = {"nested-regions",
                          R"(
  func.func @f(%a: f32, %n: index, %c: i1) -> f32 {
    %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> f32 {
      %q = scf.for %j = %i to %n step %n iter_args(%y = %x) -> f32 {
        %p = scf.if %c -> f32 {
          %0 = arith.negf %x : f32
          %1 = arith.addf %y, %0 : f32
          scf.yield %1 : f32
        } else {
          %0 = arith.negf %y : f32
          %1 = arith.addf %a, %0 : f32
          scf.yield %1 : f32
        }
        scf.yield %p : f32
      }
      scf.yield %q : f32
    }
    return %r : f32
  })",
                          {{"arith.subf", 2}, {"arith.negf", 0}},
                          2};

/// (-a) - (-b) becomes b - a, in place.
LogicalResult swapOperands(arith::SubFOp op, PatternRewriter &rewriter) {
  auto a = op.getLhs().getDefiningOp<arith::NegFOp>(), b = op.getRhs().getDefiningOp<arith::NegFOp>();
  if (!a || !b)
    return failure();
  rewriter.modifyOpInPlace(op, [&] { op->setOperands({b.getOperand(), a.getOperand()}); });
  return success();
}

const Workload kOperands = {"set-operands",
                            R"(
  func.func @f(%a: f32, %b: f32) -> (f32, f32) {
    %0 = arith.negf %a : f32
    %1 = arith.negf %b : f32
    %2 = arith.subf %0, %1 : f32
    return %2, %a : f32, f32
  })",
                            {{"arith.subf", 1}, {"arith.negf", 0}}};

/// Sets an inherent attribute and a discardable one.
LogicalResult annotate(arith::MulFOp op, PatternRewriter &rewriter) {
  if (op->hasAttr("relaxed"))
    return failure();
  rewriter.modifyOpInPlace(op, [&] {
    op.setFastmath(arith::FastMathFlags::fast);
    op->setAttr("relaxed", rewriter.getUnitAttr());
  });
  return success();
}

void measureAttributes(Suite &suite) {
  Context context;
  RewritePatternSet patterns(&context);
  patterns.add(annotate);
  FrozenRewritePatternSet frozen(std::move(patterns));
  Workload workload = {"set-attributes",
                       R"(
    func.func @f(%a: f32, %b: f32) -> f32 {
      %0 = arith.mulf %a, %b : f32
      return %0 : f32
    })",
                       {{"arith.mulf", 1}}};
  measure(suite, context, workload, [&](ModuleOp module) {
    bool changed = false; // Having converged, the pattern has found the mark on every op.
    return success(succeeded(applyPatternsGreedily(module, frozen, {}, &changed)) && changed);
  });
}

/// if (!c) A else B becomes a new if (c) B else A.
LogicalResult swapBranches(scf::IfOp op, PatternRewriter &rewriter) {
  auto negation = op.getCondition().getDefiningOp<arith::XOrIOp>();
  if (!negation || !matchPattern(negation.getRhs(), m_One()))
    return failure();
  auto swapped = rewriter.create<scf::IfOp>(op.getLoc(), op.getResultTypes(), negation.getLhs(),
                                            /*addThenBlock=*/false, /*addElseBlock=*/false);
  rewriter.inlineRegionBefore(op.getElseRegion(), swapped.getThenRegion(), swapped.getThenRegion().end());
  rewriter.inlineRegionBefore(op.getThenRegion(), swapped.getElseRegion(), swapped.getElseRegion().end());
  rewriter.replaceOp(op, swapped);
  return success();
}

const Workload kMoveRegions = {"move-regions",
                               R"(
  func.func @f(%a: f32, %c: i1) -> f32 {
    %true = arith.constant true
    %not = arith.xori %c, %true : i1
    %r = scf.if %not -> f32 {
      %0 = arith.mulf %a, %a : f32
      scf.yield %0 : f32
    } else {
      %0 = arith.addf %a, %a : f32
      scf.yield %0 : f32
    }
    return %r : f32
  })",
                               {{"scf.if", 1}, {"arith.xori", 0}}};

/// A loop's body takes its place. The loops here run once.
LogicalResult inlineBody(scf::ForOp loop, PatternRewriter &rewriter) {
  Operation *yield = loop.getBody()->getTerminator();
  rewriter.inlineBlockBefore(loop.getBody(), loop, {loop.getLowerBound(), loop.getInitArgs()[0]});
  rewriter.replaceOp(loop, yield->getOperands());
  rewriter.eraseOp(yield);
  return success();
}

/// Two copies of a loop's body take its place.
LogicalResult unrollTwice(scf::ForOp loop, PatternRewriter &rewriter) {
  Value carried = loop.getInitArgs()[0];
  for (Value index : {loop.getLowerBound(), loop.getStep()}) {
    IRMapping mapping;
    mapping.map(loop.getInductionVar(), index);
    mapping.map(loop.getRegionIterArgs()[0], carried);
    for (Operation &op : loop.getBody()->without_terminator())
      rewriter.clone(op, mapping);
    carried = mapping.lookup(loop.getBody()->getTerminator()->getOperand(0));
  }
  rewriter.replaceOp(loop, carried);
  return success();
}

const char *const kLoop = R"(
  func.func @f(%a: index, %from: index, %to: index, %step: index) -> index {
    %r = scf.for %i = %from to %to step %step iter_args(%x = %a) -> index {
      %0 = arith.muli %x, %i : index
      %1 = arith.addi %0, %a : index
      %2 = arith.maxsi %1, %x : index
      scf.yield %2 : index
    }
    return %r : index
  })";

/// `x op key` becomes `x >> key`, for one kind of op and one constant.
struct ShiftOnKey : RewritePattern {
  ShiftOnKey(MLIRContext *context, StringRef root, int64_t key)
      : RewritePattern(root, 1, context), key(key) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    IntegerAttr constant;
    if (!matchPattern(op->getOperand(1), m_Constant(&constant)) || constant.getInt() != key)
      return failure();
    rewriter.replaceOpWithNewOp<arith::ShRUIOp>(op, op->getOperand(0), op->getOperand(1));
    return success();
  }
  int64_t key;
};

/// Twenty patterns for each of ten ops. A step has one of each op, and each matches another of its patterns.
void measureManyPatterns(Suite &suite) {
  Context context;
  RewritePatternSet patterns(&context);
  std::string step = "func.func @f(%0: i32) -> i32 {\n";
  llvm::raw_string_ostream os(step);
  int number = 0;
  for (std::string op : {"addi", "subi", "muli", "andi", "ori", "xori", "shli", "minsi", "maxsi", "divui"}) {
    for (int key = 2; key < 22; ++key)
      patterns.add<ShiftOnKey>(&context, "arith." + op, key);
    os << "%c" << number << " = arith.constant " << 2 * number + 3 << " : i32\n";
    os << "%" << number + 1 << " = arith." << op << " %" << number << ", %c" << number << " : i32\n";
    ++number;
  }
  os << "return %10 : i32\n}";
  measure(suite, {"200-patterns", step.c_str(), {{"arith.shrui", 10}}, 10}, std::move(patterns));
}

} // namespace

MINIR_BENCHMARKS(suite) {
  measure(suite, kReplace, subtract);
  measure(suite, kNested, subtract);
  measure(suite, kOperands, swapOperands);
  measureAttributes(suite);
  measure(suite, kMoveRegions, swapBranches);
  measure(suite, {"inline-block", kLoop, {{"scf.for", 0}, {"arith.muli", 1}}}, inlineBody);
  measure(suite, {"clone-body", kLoop, {{"scf.for", 0}, {"arith.muli", 2}}}, unrollTwice);
  measureManyPatterns(suite);
}
