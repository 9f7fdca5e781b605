#include "dialect.h"

using namespace minir;

struct NotOp : Op<NotOp, "logic.not", Pure, SameOperandsAndResultType> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, IntegerType), (Result, Result, IntegerType));
  static constexpr auto syntax = "$input attr-dict `:` type($result)";
};

struct DropDoubleNot : OpRewritePattern<NotOp> {
  using OpRewritePattern::OpRewritePattern;

  LogicalResult matchAndRewrite(NotOp op, PatternRewriter &rewriter) const override {
    auto inner = op.getInput().getDefiningOp<NotOp>();
    if (!inner)
      return rewriter.notifyMatchFailure(op, "its input is not negated");
    rewriter.replaceOp(op, inner.getInput());
    return success();
  }
};

LogicDialect::LogicDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<LogicDialect>()) {
  addOperations<NotOp>();
}

void populateLogicPatterns(RewritePatternSet &patterns) {
  patterns.add<DropDoubleNot>(patterns.getContext());
}
