// Creating and rewriting the ops of a user's dialect: the same ops, once generated from Ops.td and once
// written by hand.
#include "Harness.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

#define GET_OP_CLASSES
#include "op-decls.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
namespace generated {
#include "rewriters.inc"
} // namespace generated

using namespace bench;

namespace by_hand {

#ifdef MINIR_FIELDS
struct NegOp : Op<NegOp, "twins.neg", Pure, SameOperandsAndResultType> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, FloatType), (Result, Result, FloatType));
};

struct MulOp : Op<MulOp, "twins.mul", Pure, SameOperandsAndResultType> {
  using Op::Op;
  MINIR_FIELDS((Operand, Lhs, FloatType), (Operand, Rhs, FloatType), (Result, Result, FloatType));
};
#else
// MLIR's users do not write ops by hand, so there only the pattern is.
using generated::MulOp;
using generated::NegOp;
#endif

/// (-a) * (-b) becomes a * b.
struct CancelSigns : OpRewritePattern<MulOp> {
  using OpRewritePattern::OpRewritePattern;
  LogicalResult matchAndRewrite(MulOp op, PatternRewriter &rewriter) const override {
    auto a = op.getLhs().getDefiningOp<NegOp>(), b = op.getRhs().getDefiningOp<NegOp>();
    if (!a || !b)
      return failure();
    rewriter.replaceOpWithNewOp<MulOp>(op, a.getInput(), b.getInput());
    return success();
  }
};

} // namespace by_hand

template <class Neg, class Mul> struct TwinsDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "twins"; }
  explicit TwinsDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<TwinsDialect>()) {
    addOperations<Neg, Mul>();
  }
};

template <class Neg, class Mul, class Pattern> static void measureOps(Suite &suite, const std::string &kind) {
  constexpr size_t kSteps = kNumOps / 3;
  Context context;
  context.loadDialect<TwinsDialect<Neg, Mul>>();
  auto build = [&] {
    return buildFunction(context, kSteps,
                         [](OpBuilder &builder, Location loc, Value newer, Value older) -> Value {
                           Value a = builder.create<Neg>(loc, newer), b = builder.create<Neg>(loc, older);
                           return builder.create<Mul>(loc, a, b);
                         });
  };

  suite.measure("create-" + kind, [&](Round &round) {
    OwningOpRef<func::FuncOp> function;
    round.ops = 3 * kSteps;
    round.time([&] { function = build(); });
    round.require(succeeded(verify(*function)) && countOps(*function) == round.ops + 2, "the function");
  });

  RewritePatternSet patterns(&context);
  patterns.add<Pattern>(&context);
  FrozenRewritePatternSet frozen(std::move(patterns));
  suite.measure("rewrite-" + kind, [&](Round &round) {
    OwningOpRef<func::FuncOp> function = build();
    round.ops = 3 * kSteps;
    round.rewrites = kSteps;
    round.time([&] { round.require(succeeded(applyPatternsGreedily(*function, frozen)), "no fixed point"); });
    round.require(succeeded(verify(*function)) && countOps(*function) == kSteps + 2, "the function");
  });
}

MINIR_BENCHMARKS(suite) {
  measureOps<by_hand::NegOp, by_hand::MulOp, by_hand::CancelSigns>(suite, "by-hand");
  measureOps<generated::NegOp, generated::MulOp, generated::CancelSigns>(suite, "generated");
}
