// Why a rewrite does not apply. Each rewrite here has a function that answers this without changing anything,
// which serves both its pattern and --explain.
#pragma once

#include "minir/Dialect/Linalg/Transforms/Transforms.h"

namespace minir::linalg {

/// A reason in plain words, as a string literal; null if there is none.
using Refusal = const char *;

inline constexpr char kSeveralUses[] = "the value has several uses";

/// The veto of --linalg-fuse-elementwise-ops. It lets nothing be computed twice because of another use, nor a
/// generic be pulled into a loop.
Refusal whyDefaultControlRefuses(OpOperand *use);

/// A control function gives no reason, so this borrows that of the default one if that would refuse too.
inline Refusal whyControlRefuses(const ControlFusionFn &control, OpOperand *use) {
  if (control(use))
    return nullptr;
  Refusal likely = whyDefaultControlRefuses(use);
  return likely ? likely : "the control function declined";
}

/// Whether `use` may run many times for each time that its value is computed, because of a loop in between.
bool isInsideLoopAroundUse(OpOperand *use);

/// Calls `whyNot` on each operand that a `Producer` defines, and gives the first one that it has nothing
/// against. If there is none, tells the rewriter the first reason.
template <class Producer, class WhyNot>
OpOperand *findOperandFrom(MutableArrayRef<OpOperand> operands, Operation *op, RewriterBase &rewriter,
                           Refusal ifNone, WhyNot whyNot) {
  Refusal first = nullptr;
  for (OpOperand &use : operands) {
    if (!use.get().getDefiningOp<Producer>())
      continue;
    Refusal reason = whyNot(&use);
    if (!reason)
      return &use;
    first = first ? first : reason;
  }
  (void)rewriter.notifyMatchFailure(op, first ? first : ifNone);
  return nullptr;
}

inline MutableArrayRef<OpOperand> getInputOperands(LinalgOp op) {
  return op->getOpOperands().take_front(op.getNumDpsInputs());
}

/// Adds a function that takes the control function as its last parameter.
template <class OpT>
void addControlledPattern(RewritePatternSet &patterns, StringRef name, const ControlFusionFn &control,
                          LogicalResult (*rewrite)(OpT, PatternRewriter &, const ControlFusionFn &)) {
  patterns.add([=](OpT op, PatternRewriter &rewriter) { return rewrite(op, rewriter, control); }, name);
}

} // namespace minir::linalg
