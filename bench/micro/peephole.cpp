// The workloads on which IR frameworks are compared in public: fold `c1 + c2`, drop `x + 0`, and turn `x * 2`
// into `x + x`. Each runs under the greedy driver and in one forward sweep. The last is a dialect conversion.
#include "Harness.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace bench;

namespace {

constexpr size_t kSteps = kNumOps / 2;

std::optional<int64_t> constantOf(Value value) {
  if (auto constant = value.getDefiningOp<arith::ConstantOp>())
    return cast<IntegerAttr>(constant.getValue()).getInt();
  return std::nullopt;
}

void replaceAndSweep(Operation *op, Value with, RewriterBase &rewriter) {
  Operation *lhs = op->getOperand(0).getDefiningOp(), *rhs = op->getOperand(1).getDefiningOp();
  rewriter.replaceOp(op, with);
  for (Operation *operand : {lhs, rhs})
    if (operand && operand->use_empty())
      rewriter.eraseOp(operand);
}

LogicalResult addFold(arith::AddIOp op, PatternRewriter &rewriter) {
  auto lhs = constantOf(op.getLhs()), rhs = constantOf(op.getRhs());
  if (!lhs || !rhs)
    return failure();
  Value sum = rewriter.create<arith::ConstantOp>(op.getLoc(), rewriter.getI32IntegerAttr(*lhs + *rhs));
  replaceAndSweep(op, sum, rewriter);
  return success();
}

LogicalResult addZero(arith::AddIOp op, PatternRewriter &rewriter) {
  if (constantOf(op.getRhs()) != 0)
    return failure();
  replaceAndSweep(op, op.getLhs(), rewriter);
  return success();
}

LogicalResult mulTwo(arith::MulIOp op, PatternRewriter &rewriter) {
  if (constantOf(op.getRhs()) != 2)
    return failure();
  replaceAndSweep(op, rewriter.create<arith::AddIOp>(op.getLoc(), op.getLhs(), op.getLhs()), rewriter);
  return success();
}

struct MulToShift : OpConversionPattern<arith::MulIOp> {
  using OpConversionPattern::OpConversionPattern;
  LogicalResult matchAndRewrite(arith::MulIOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<arith::ShLIOp>(op, adaptor.getLhs(), adaptor.getRhs());
    return success();
  }
};

/// 42 op c op c ..., with a new constant for each step or one that all share.
struct ConstantChain {
  int operand;
  bool isShared;
  /// How many ops a correct rewrite leaves, besides the function and its return.
  size_t numLeft;

  template <class OpT> func::FuncOp build(MLIRContext &context) const {
    OpBuilder builder(&context);
    Location loc = builder.getUnknownLoc();
    auto function = func::FuncOp::create(loc, "chain", builder.getFunctionType({}, {builder.getI32Type()}));
    builder.setInsertionPointToStart(function.addEntryBlock());
    auto constant = [&](int value) -> Value {
      return builder.create<arith::ConstantOp>(loc, builder.getI32IntegerAttr(value));
    };
    Value last = constant(42), shared = isShared ? constant(operand) : Value();
    for (size_t step = 0; step < kSteps; ++step)
      last = builder.create<OpT>(loc, last, isShared ? shared : constant(operand));
    builder.create<func::ReturnOp>(loc, last);
    return function;
  }
};

template <class OpT>
void measureChain(Suite &suite, MLIRContext &context, const std::string &name, ConstantChain chain,
                  function_ref<void(func::FuncOp)> work) {
  suite.measure(name, [&](Round &round) {
    OwningOpRef<func::FuncOp> function = chain.build<OpT>(context);
    round.ops = kSteps * (chain.isShared ? 1 : 2);
    round.rewrites = kSteps;
    round.time([&] { work(*function); });
    round.require(countOps(*function, OpT::getOperationName()) == 0, "a step is left");
    round.require(countOps(*function) == chain.numLeft + 2 && succeeded(verify(*function)), "the function");
  });
}

struct Sweeper : PatternRewriter {
  explicit Sweeper(MLIRContext *context) : PatternRewriter(context) {}
};

template <class OpT>
void measureBoth(Suite &suite, MLIRContext &context, const std::string &name, ConstantChain chain,
                 LogicalResult (*rule)(OpT, PatternRewriter &)) {
  RewritePatternSet patterns(&context);
  patterns.add(rule);
  FrozenRewritePatternSet frozen(std::move(patterns));
  GreedyRewriteConfig config;
  config.setUseTopDownTraversal(true).enableFolding(false).enableConstantCSE(false);
  measureChain<OpT>(suite, context, name + "-worklist", chain,
                    [&](func::FuncOp function) { (void)applyPatternsGreedily(function, frozen, config); });
  measureChain<OpT>(suite, context, name + "-forwards", chain, [&](func::FuncOp function) {
    Sweeper rewriter(&context);
    for (Operation &op : llvm::make_early_inc_range(function.front())) {
      if (auto match = dyn_cast<OpT>(op)) {
        rewriter.setInsertionPoint(match);
        (void)rule(match, rewriter);
      }
    }
  });
}

} // namespace

MINIR_BENCHMARKS(suite) {
  Context context;
  measureBoth(suite, context, "add-fold", {1, false, 1}, addFold);
  measureBoth(suite, context, "add-zero", {0, false, 1}, addZero);
  measureBoth(suite, context, "add-zero-reuse", {0, true, 1}, addZero);
  measureBoth(suite, context, "mul-two", {2, false, kSteps + 1}, mulTwo);
  measureChain<arith::MulIOp>(suite, context, "mul-conversion", {2, false, 2 * kSteps + 1},
                              [&](func::FuncOp function) {
                                ConversionTarget target(context);
                                target.addLegalDialect<arith::ArithDialect, func::FuncDialect>();
                                target.addIllegalOp<arith::MulIOp>();
                                RewritePatternSet patterns(&context);
                                patterns.add<MulToShift>(&context);
                                (void)applyPartialConversion(function, target, std::move(patterns));
                              });
}
