// Creating and rewriting the same ops, once generated from Ops.td and once written by hand.
#include "Harness.h"

#define GET_OP_CLASSES
#include "op-decls.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
namespace generated {
#include "rewriters.inc"
}

using namespace bench;

namespace by_hand {

struct NegOp : Op<NegOp, "twins.neg", Pure, SameOperandsAndResultType> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, FloatType), (Result, Result, FloatType));
};

struct MulOp : Op<MulOp, "twins.mul", Pure, SameOperandsAndResultType> {
  using Op::Op;
  MINIR_FIELDS((Operand, Lhs, FloatType), (Operand, Rhs, FloatType), (Result, Result, FloatType));
};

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

struct TwinsDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "twins"; }
  explicit TwinsDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<TwinsDialect>()) {
    addOperations<by_hand::NegOp, by_hand::MulOp, generated::NegOp, generated::MulOp>();
  }
};

template <class Neg, class Mul, class Pattern> static void measure(const std::string &name) {
  auto step = [](OpBuilder &builder, Location loc, Value newer, Value older) -> Value {
    Value a = builder.create<Neg>(loc, newer), b = builder.create<Neg>(loc, older);
    return builder.create<Mul>(loc, a, b);
  };
  MLIRContext context;
  context.loadDialect<func::FuncDialect, TwinsDialect>();
  Stopwatch creation;
  for (int round = 0; round < kRounds; ++round) {
    func::FuncOp function;
    creation.time([&] { function = buildChain(context, step); });
    function->erase();
  }
  creation.report(("create-" + name).c_str(), 3 * kSteps);
  measurePattern<Pattern, Mul, TwinsDialect>(("rewrite-" + name).c_str(), step);
}

int main() {
  measure<by_hand::NegOp, by_hand::MulOp, by_hand::CancelSigns>("by-hand");
  measure<generated::NegOp, generated::MulOp, generated::CancelSigns>("generated");
}
