// What tests of drivers share: patterns for unregistered ops, which need no dialect, and ops with odd folds.
#pragma once

#include "Catch.h"
#include "minir/Testing.h"

namespace test_ops {
using namespace minir;
using namespace minir::testing;

using RewriteFn = Function<LogicalResult(Operation *, PatternRewriter &)>;

/// A pattern for the ops called `root`, or for all ops if that is empty.
struct On : RewritePattern {
  On(MLIRContext *context, StringRef name, StringRef root, RewriteFn body, PatternBenefit benefit = 1)
      : RewritePattern(root, benefit, context), body(std::move(body)) {
    setDebugName(name);
  }
  On(MLIRContext *context, StringRef name, RewriteFn body, PatternBenefit benefit = 1)
      : RewritePattern(MatchAnyOpTypeTag(), benefit, context), body(std::move(body)) {
    setDebugName(name);
  }
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    return body(op, rewriter);
  }
  RewriteFn body;
};

/// An argument for `rewrite`.
inline auto on(StringRef name, StringRef root, const RewriteFn &body, PatternBenefit benefit = 1) {
  return [=](RewritePatternSet &set) { set.add<On>(set.getContext(), name, root, body, benefit); };
}
inline auto onAny(StringRef name, const RewriteFn &body, PatternBenefit benefit = 1) {
  return [=](RewritePatternSet &set) { set.add<On>(set.getContext(), name, body, benefit); };
}

inline Operation *make(OpBuilder &builder, Location loc, StringRef name, ValueRange operands = {},
                       TypeRange types = {}, unsigned numRegions = 0) {
  OperationState state(loc, name);
  state.addOperands(operands);
  state.addTypes(types);
  for (unsigned i = 0; i < numRegions; ++i)
    state.addRegion();
  return builder.create(state);
}

/// Replaces an op by one like it of another name.
inline RewriteFn renameTo(StringRef name) {
  return [=](Operation *op, PatternRewriter &rewriter) {
    rewriter.replaceOp(op, make(rewriter, op->getLoc(), name, op->getOperands(), op->getResultTypes()));
    return success();
  };
}

inline std::string nameOf(Operation *op) { return op->getName().getStringRef().str(); }

/// Folds as its `mode` says, wrongly in each case.
struct BadFoldOp : Op<BadFoldOp, "faulty.fold"> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, Type), (Attr, Mode, StringAttr), (Result, Result, Type));
  OpFoldResult fold(FoldAdaptor) {
    if (getMode() == "operand")
      return getInput();
    if (getMode() == "retype")
      getResult().setType(getInput().getType());
    else
      setModeAttr(getModeAttr());
    return getMode() == "silent" ? OpFoldResult() : OpFoldResult(getResult());
  }
};

struct FaultyDialect : Dialect {
  static StringRef getDialectNamespace() { return "faulty"; }
  FaultyDialect(MLIRContext *context) : Dialect("faulty", context, TypeID::get<FaultyDialect>()) {
    addOperations<BadFoldOp>();
  }
};

inline std::string badFold(const std::string &mode) {
  return "func.func @f(%x: i32) -> i64 {\n %0 = \"faulty.fold\"(%x) {mode = \"" + mode +
         "\"} : (i32) -> i64\n return %0 : i64 }";
}

} // namespace test_ops
