// All who follow one run of a driver: its listener, its observers, those of the context, and checked mode.
#pragma once

#include "Rewrite/ContractChecker.h"

namespace minir::detail {

/// Passes each notification on to all of them. A driver derives from it, so that its own code says only what
/// it does, and this class says it aloud: --trace, --explain, the statistics and checked mode all sit here.
/// Most runs have no audience, and then `runStep` and `runPattern` are plain calls of `attempt`.
class Audience : public RewriterBase::Listener {
public:
  /// A driver that `isDeferring` keeps replaced ops in the IR until its end, and undoes the steps that fail.
  Audience(Operation *root, RewriterBase::Listener *listener, ArrayRef<RewriteObserver *> ownObservers,
           bool isDeferring = false);
  ~Audience() override;

  bool isEmpty() const { return listeners.empty(); }
  /// Whether an observer has failed, which must end the run.
  bool wantsToStop() const { return stopped; }
  bool isObserved() const { return !listeners.empty(); }

  /// Runs `attempt`, which says whether it succeeded, as one step.
  template <class Attempt>
  bool runStep(RewriteStep::Kind kind, StringRef name, Operation *op, Attempt &&attempt) {
    return observers.empty() ? attempt()
                             : runObservedStep({kind, name, op, op->getName(), op->getLoc()}, attempt);
  }
  template <class Attempt> bool runPattern(const Pattern &pattern, Operation *op, Attempt &&attempt) {
    if (listeners.empty())
      return attempt();
    notifyPatternBegin(pattern, op);
    bool succeeded = runStep(RewriteStep::Kind::Pattern, pattern.getDebugName(), op, attempt);
    notifyPatternEnd(pattern, success(succeeded));
    return succeeded;
  }

  // Every rewrite comes through these three, so they are inline.
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) override {
    for (auto *listener : listeners)
      listener->notifyOperationInserted(op, previous);
  }
  void notifyOperationModified(Operation *op) override {
    for (auto *listener : listeners)
      listener->notifyOperationModified(op);
  }
  void notifyOperationErased(Operation *op) override {
    for (auto *listener : listeners)
      listener->notifyOperationErased(op);
  }

  void notifyBlockInserted(Block *block, Region *previous, Region::iterator previousPosition) override;
  void notifyOperationReplaced(Operation *op, Operation *replacement) override;
  void notifyOperationReplaced(Operation *op, ValueRange replacements) override;
  void notifyBlockErased(Block *block) override;
  void notifyPatternBegin(const Pattern &pattern, Operation *op) override;
  void notifyPatternEnd(const Pattern &pattern, LogicalResult status) override;
  void notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) override;

private:
  /// See RewriteStep::withSettledIR.
  virtual void withSettledIR(function_ref<void()> look) { look(); }
  bool runObservedStep(RewriteStep step, function_ref<bool()> attempt);

  Operation *root;
  std::optional<ContractChecker> checker;
  SmallVector<RewriteObserver *, 2> observers;
  SmallVector<RewriterBase::Listener *, 2> listeners; ///< The observers too.
  bool stopped = false;
};

} // namespace minir::detail
