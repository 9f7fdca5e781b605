// Passing a driver's news on.
#include "Rewrite/Audience.h"

#include "minir/Support/STLExtras.h"

namespace minir {

ScopedRewriteObserver::ScopedRewriteObserver(MLIRContext *context, RewriteObserver &observer)
    : context(context), observer(observer) {
  context->getImpl().rewriteObservers.push_back(&observer);
}

ScopedRewriteObserver::~ScopedRewriteObserver() {
  erase_if(context->getImpl().rewriteObservers, [this](RewriteObserver *each) { return each == &observer; });
}

namespace detail {

Audience::Audience(Operation *root, RewriterBase::Listener *listener,
                   ArrayRef<RewriteObserver *> ownObservers, bool isDeferring)
    : root(root) {
  MLIRContext *context = root->getContext();
  if (context->getChecks() != MLIRContext::Checks::Off)
    observers.push_back(&checker.emplace(context, isDeferring));
  append_range(observers, ownObservers);
  append_range(observers, context->getImpl().rewriteObservers);
  append_range(listeners, observers);
  if (listener)
    listeners.push_back(listener);
  for (RewriteObserver *observer : observers)
    observer->notifyDriverBegin(root);
}

Audience::~Audience() {
  for (RewriteObserver *observer : observers)
    observer->notifyDriverEnd(root);
}

bool Audience::runObservedStep(RewriteStep step, function_ref<bool()> attempt) {
  if (stopped)
    return false;
  auto settle = [this](function_ref<void()> look) { withSettledIR(look); };
  step.withSettledIR = settle;
  for (RewriteObserver *observer : observers)
    observer->notifyStepBegin(step);
  bool succeeded = attempt();
  // The checker comes first: once it objects, the IR may be in no state for the others to look at.
  for (RewriteObserver *observer : observers)
    stopped = stopped || failed(observer->notifyStepEnd(step, succeeded));
  return succeeded;
}

void Audience::notifyBlockInserted(Block *block, Region *previous, Region::iterator previousPosition) {
  for (auto *listener : listeners)
    listener->notifyBlockInserted(block, previous, previousPosition);
}
void Audience::notifyOperationReplaced(Operation *op, Operation *replacement) {
  for (auto *listener : listeners)
    listener->notifyOperationReplaced(op, replacement);
}
void Audience::notifyOperationReplaced(Operation *op, ValueRange replacements) {
  for (auto *listener : listeners)
    listener->notifyOperationReplaced(op, replacements);
}
void Audience::notifyBlockErased(Block *block) {
  for (auto *listener : listeners)
    listener->notifyBlockErased(block);
}
void Audience::notifyPatternBegin(const Pattern &pattern, Operation *op) {
  for (auto *listener : listeners)
    listener->notifyPatternBegin(pattern, op);
}
void Audience::notifyPatternEnd(const Pattern &pattern, LogicalResult status) {
  for (auto *listener : listeners)
    listener->notifyPatternEnd(pattern, status);
}
void Audience::notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) {
  for (auto *listener : listeners)
    listener->notifyMatchFailure(loc, giveReason);
}

} // namespace detail
} // namespace minir
