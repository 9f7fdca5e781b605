// Checked mode: holds each step of a driver to the rewriter's contract.
//
// It hears of every change twice: from the IR itself, and from the rewriter. What only the IR reports has
// bypassed the rewriter. In checked mode the memory of erased ops is never reused, so an address names one
// op.
#pragma once

#include "IR/ContextImpl.h"
#include "minir/Rewrite/RewriteObserver.h"
#include "minir/Support/MapVector.h"

namespace minir::detail {

class ContractChecker final : public RewriteObserver, private ChangeObserver {
public:
  /// See Audience for `isDeferring`.
  ContractChecker(MLIRContext *context, bool isDeferring)
      : context(context->getImpl()), isDeferring(isDeferring),
        verifies(!isDeferring && context->getChecks() == MLIRContext::Checks::All) {}

  /// An exception may end a driver in the middle of a step.
  ~ContractChecker() override { leaveStep(); }

  void notifyStepBegin(const RewriteStep &step) override;
  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override;

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous, Region::iterator) override;
  void notifyOperationReplaced(Operation *op, ValueRange replacements) override;
  using RewriteObserver::notifyOperationReplaced;
  void notifyOperationErased(Operation *op) override;
  void notifyBlockErased(Block *block) override;

private:
  /// What has happened to one op during the step.
  struct History {
    OperationName name;
    Location loc;
    SmallVector<Type, 1> resultTypes; ///< At first.
    bool created = false, changed = false, moved = false, destroyed = false;
    bool changedBeforeModification = false; ///< What a cancellation goes back to.
    bool lostTerminator = false;
    bool editedInSecret = false, movedInSecret = false;
    bool insertionAnnounced = false, erasureAnnounced = false;
    bool blocksAnnounced = false; ///< The rewriter has added or removed a block, which edits the op.
    unsigned openModifications = 0;
  };

  void notifyChange(Operation *op, Change change) override;
  void notifyArgumentDestroyed(Value argument) override;
  void leaveStep();
  History &getHistory(Operation *op);
  bool mayBeEdited(Operation *op);
  void announceBlocksOf(Operation *op);
  static const char *findBreach(Operation *op, const History &history);
  static LogicalResult verifyAround(Operation *op, const History &history);
  void noteChangeOfTypes(TypeRange before, TypeRange after);

  ContextImpl &context;
  bool isDeferring, verifies;
  MapVector<Operation *, History> histories;
  std::string changedType;
  /// Those of a step that this driver runs within. The observer may also be a trace.
  ChangeObserver *outerObserver = nullptr;
  StringRef outerActor;
};

} // namespace minir::detail
