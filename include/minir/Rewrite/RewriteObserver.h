// Watching a rewrite driver from outside. Explanations, statistics, traces and checks are all observers.
//
// A driver works in steps. Between the start and the end of one, an observer hears of its changes and
// refusals as any rewriter's listener does.
#pragma once

#include "minir/IR/PatternMatch.h"

namespace minir {

/// One attempt to change the IR.
struct RewriteStep {
  enum class Kind { Pattern, Fold, DeadOp, Constants, Regions };
  Kind kind;
  /// The pattern's debug name, or a few words for what the driver does itself, such as "fold".
  StringRef name;
  /// Where the step starts; for Constants and Regions, the op that the driver runs on. It may be erased by
  /// the end.
  Operation *op;
  OperationName opName;
  Location loc;
  /// Calls its argument while the IR is as it would be if the driver ended here. That matters in a
  /// conversion, where replaced ops stay until the end. Past 2,000 of those, only the last step makes the
  /// call.
  function_ref<void(function_ref<void()>)> withSettledIR = nullptr;
};

class RewriteObserver : public RewriterBase::Listener {
public:
  /// `root` holds all that the driver may change.
  virtual void notifyDriverBegin(Operation * /*root*/) {}
  virtual void notifyDriverEnd(Operation * /*root*/) {}
  virtual void notifyStepBegin(const RewriteStep &) {}
  /// Failing stops the driver; the observer should have emitted an error.
  virtual LogicalResult notifyStepEnd(const RewriteStep &, bool /*succeeded*/) { return success(); }
};

/// While it lives, `observer` watches every driver that runs in the context.
class ScopedRewriteObserver {
public:
  ScopedRewriteObserver(MLIRContext *context, RewriteObserver &observer);
  ScopedRewriteObserver(const ScopedRewriteObserver &) = delete;
  ~ScopedRewriteObserver();

private:
  MLIRContext *context;
  RewriteObserver &observer;
};

} // namespace minir
