// The rules of checked mode, and their messages.
#include "Rewrite/ContractChecker.h"

#include "minir/IR/Verifier.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

static std::string describeActor(const RewriteStep &step) {
  if (step.kind == RewriteStep::Kind::Pattern)
    return "pattern '" + step.name.str() + "'";
  if (step.kind == RewriteStep::Kind::Fold)
    return "the fold of '" + step.opName.getStringRef().str() + "'";
  return "the driver (" + step.name.str() + ")";
}

void ContractChecker::notifyStepBegin(const RewriteStep &step) {
  histories.clear();
  changedType.clear();
  outerObserver = std::exchange(context.observer, static_cast<ChangeObserver *>(this));
  outerActor = std::exchange(host::currentActor, StringAttr::get(step.loc.getContext(), describeActor(step)));
}

void ContractChecker::leaveStep() {
  if (context.observer != this)
    return;
  context.observer = outerObserver;
  host::currentActor = outerActor;
}

ContractChecker::History &ContractChecker::getHistory(Operation *op) {
  if (auto known = histories.find(op); known != histories.end())
    return known->second;
  return histories
      .insert({op, History{op->getName(), op->getLoc(), SmallVector<Type, 1>(op->getResultTypes())}})
      .first->second;
}

/// A step may edit what it has made, or has said that it is modifying, and all that is nested in those.
bool ContractChecker::mayBeEdited(Operation *op) {
  for (; op; op = op->getParentOp())
    if (auto known = histories.find(op); known != histories.end())
      if (known->second.created || known->second.openModifications != 0)
        return true;
  return false;
}

void ContractChecker::notifyChange(Operation *op, Change change) {
  if (outerObserver)
    outerObserver->notifyChange(op, change == Change::Edited || change == Change::Moved ? Change::Vetted
                                                                                        : change);
  if (change == Change::Moved && op->hasTrait<IsTerminator>() && op->getParentOp())
    getHistory(op->getParentOp()).lostTerminator = true;
  History &history = getHistory(op);
  switch (change) {
  case Change::Created:
    history.created = true;
    break;
  case Change::Edited:
    history.changed = true;
    history.editedInSecret |= !mayBeEdited(op);
    break;
  case Change::Moved:
    history.changed = history.moved = true;
    history.movedInSecret = !mayBeEdited(op->getParentOp()) && op->getParentOp();
    break;
  case Change::Vetted:
    history.changed = true;
    history.movedInSecret &= !isDeferring; // The driver itself has put a replaced op aside.
    break;
  case Change::Destroyed:
    history.changed = history.destroyed = true;
    break;
  case Change::ModificationStarted:
    ++history.openModifications;
    history.changedBeforeModification = history.changed;
    break;
  case Change::ModificationCancelled:
    history.changed = history.changedBeforeModification;
    [[fallthrough]];
  case Change::ModificationEnded:
    history.openModifications -= history.openModifications != 0;
    history.editedInSecret = false;
    break;
  }
}

void ContractChecker::notifyArgumentDestroyed(Value argument) {
  if (outerObserver)
    outerObserver->notifyArgumentDestroyed(argument);
}

void ContractChecker::announceBlocksOf(Operation *op) {
  if (op)
    getHistory(op).blocksAnnounced = true;
}

void ContractChecker::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) {
  History &history = getHistory(op);
  history.insertionAnnounced = true;
  history.movedInSecret = false;
}

void ContractChecker::notifyBlockInserted(Block *block, Region *previous, Region::iterator) {
  announceBlocksOf(block->getParentOp());
  announceBlocksOf(previous ? previous->getParentOp() : nullptr);
}

void ContractChecker::notifyBlockErased(Block *block) { announceBlocksOf(block->getParentOp()); }

void ContractChecker::notifyOperationErased(Operation *op) { getHistory(op).erasureAnnounced = true; }

void ContractChecker::notifyOperationReplaced(Operation *op, ValueRange replacements) {
  for (auto [result, replacement] : zip(op->getResults(), replacements))
    if (!replacement && !result.use_empty())
      reportFatalError(host::currentActor.str() + " replaces a result that has uses with a null value");
  if (!is_contained(replacements, Value()))
    noteChangeOfTypes(op->getResultTypes(), replacements.getTypes());
}

void ContractChecker::noteChangeOfTypes(TypeRange before, TypeRange after) {
  if (changedType.empty() && before.size() == after.size() && before != after)
    raw_string_ostream(changedType) << before << " to " << after;
}

/// What the step did to `op` behind the rewriter's back; null if nothing.
const char *ContractChecker::findBreach(Operation *op, const History &history) {
  if (history.destroyed)
    return history.erasureAnnounced || (history.created && !history.insertionAnnounced)
               ? nullptr
               : "erased an op without the rewriter";
  if (history.openModifications != 0)
    return "started to modify an op and never finished";
  if (history.movedInSecret && op->getBlock())
    return history.created ? "inserted an op without the rewriter" : "moved an op without the rewriter";
  if (history.movedInSecret && !history.created)
    return "took an op out of its block without the rewriter";
  if (history.editedInSecret && !history.blocksAnnounced)
    return "changed an op outside modifyOpInPlace";
  return nullptr;
}

/// Verifies an op that has changed, and those that the change may have made invalid.
LogicalResult ContractChecker::verifyAround(Operation *op, const History &history) {
  auto isOpenEnded = [](Block &block) { return !block.mightHaveTerminator(); };
  bool needsVerifying = history.changed;
  if (history.lostTerminator)
    for (Block &block : op->getBlocks())
      needsVerifying |= isOpenEnded(block);
  if (needsVerifying && failed(verify(op, /*verifyRecursively=*/false)))
    return failure();
  if (history.created || (!history.moved && op->getResultTypes() == TypeRange(history.resultTypes)))
    return success();
  for (Operation *user : op->getUsers())
    if (user->getBlock() && failed(verify(user, /*verifyRecursively=*/false)))
      return failure();
  return success();
}

LogicalResult ContractChecker::notifyStepEnd(const RewriteStep &step, bool succeeded) {
  StringRef actor = host::currentActor;
  leaveStep();
  if (step.kind != RewriteStep::Kind::Pattern && step.kind != RewriteStep::Kind::Fold)
    return success();
  if (isDeferring && !succeeded)
    return success();
  auto blame = [&](StringRef breach, const History *victim = nullptr) -> LogicalResult {
    InFlightDiagnostic error = emitError(step.loc) << actor << " " << breach;
    if (victim)
      error.attachNote(victim->loc) << "the op is '" << victim->name << "'";
    return error;
  };

  bool isFold = step.kind == RewriteStep::Kind::Fold, changedAny = false;
  for (auto &[op, history] : histories) {
    bool leftTrace = history.changed && !(history.created && history.destroyed);
    if (leftTrace && !succeeded)
      return blame("failed after changing the IR", &history);
    // A fold may change its own op as it likes.
    if (isFold && op == step.op && !history.destroyed)
      noteChangeOfTypes(history.resultTypes, op->getResultTypes());
    else if (const char *breach = findBreach(op, history))
      return blame(breach, &history);
    changedAny |= leftTrace;
  }
  if (succeeded && !changedAny)
    return blame("succeeded without changing the IR");
  if (isFold && !changedType.empty())
    return blame("changed a type from " + changedType);

  if (verifies && succeeded)
    for (auto &[op, history] : histories)
      if (!history.destroyed && op->getBlock() && failed(verifyAround(op, history)))
        return blame("left the IR invalid");
  return success();
}

} // namespace minir::detail
