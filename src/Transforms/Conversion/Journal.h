// All that a conversion has done to the IR, kept so that any latest part of it can be undone.
//
// Nothing of the input is destroyed before `commit`. An op that a pattern erases is only *doomed*: it stays
// where it is, with its operands and its users. Every other change happens at once, and leaves a function
// that takes it back. Those run in reverse, so each finds the IR as its change left it.
#pragma once

#include "Transforms/OpPositions.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/SetVector.h"

namespace minir::detail {

/// The parts of an op that a modification in place may change.
class OpSnapshot {
public:
  explicit OpSnapshot(Operation *op);
  Operation *getOperation() const { return op; }
  void restore() const;

private:
  Operation *op;
  Location loc;
  ArrayRef<NamedAttribute> discardableAttrs;
  SmallVector<Attribute, 2> slots;
  SmallVector<Value, 4> operands;
  SmallVector<Type, 2> resultTypes;
  SmallVector<Block *, 2> successors;
};

/// It listens to the rewriter, and passes the news on.
class Journal final : public RewriterBase::Listener {
public:
  Journal(MLIRContext *context, RewriterBase::Listener *audience) : audience(audience), positions(context) {}
  ~Journal() override;

  /// A point in the history: the length of each list.
  struct Mark {
    size_t numUndos = 0, numDoomed = 0, numMade = 0, numModified = 0, numBlocks = 0;
  };
  Mark mark() const { return {undos.size(), doomed.size(), made.size(), modified.size(), blocks.size()}; }
  void undoTo(const Mark &mark);
  /// Makes room for replacing this many ops, since a list that grows touches twice its memory.
  void reserve(size_t numOps);
  /// Erases the doomed ops, whose results no other op may use by now. For the audience, `getReplacement`
  /// says what has become of each.
  void commit(function_ref<Value(Value)> getReplacement = nullptr);

  template <class Undo> void onUndo(Undo undo) {
    static_assert(std::is_trivially_destructible_v<Undo>);
    undos.emplace_back(*arena.create<Undo>(undo));
  }

  void doom(Operation *op, bool isReplaced = false);
  /// Whether the op, or one around it, is doomed.
  bool isDoomed(Operation *op) { return isListed(op) || (hasDoomedRegions && isInDoomedOp(op)); }
  /// A user of the value that is not doomed, or null.
  Operation *findLivingUser(Value value);
  /// Takes a doomed op out of its block, and ends its use of all values.
  void hide(Operation *op);
  void hideAllDoomed();

  void setUse(OpOperand &use, Value value);
  /// Keeps what an op was before it is modified.
  void remember(OpSnapshot snapshot);
  void restoreLastSnapshotOf(Operation *op);
  /// Dooms the ops of the block, and takes it out of its region.
  void removeBlock(Block *block);
  /// Leaves the block without arguments. The old ones live on until the end, and keep their uses.
  void retireArguments(Block *block);

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous, Region::iterator previousPosition) override;
  void notifyOperationModified(Operation *op) override;
  void notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) override;

  /// May be null.
  RewriterBase::Listener *audience;
  /// Is told why a pattern declines.
  Function<void(Location, function_ref<void(Diagnostic &)>)> hearReason;
  /// The position of a doomed op is its place among those.
  OpPositions positions;
  /// In the order of time: the ops that were made, those that were modified, and the blocks that were made
  /// or moved.
  SmallVector<Operation *, 0> made, modified;
  SmallVector<Block *, 0> blocks;

private:
  struct Doomed {
    Operation *op;
    unsigned oldPosition;
    bool isReplaced;
  };
  bool isListed(Operation *op) {
    unsigned position = positions[op];
    return position < doomed.size() && doomed[position].op == op;
  }
  bool isInDoomedOp(Operation *op);
  void destroyMadeSince(size_t numMade);
  void announceEnd(const Doomed &entry, function_ref<Value(Value)> getReplacement);

  Arena arena;
  SmallVector<function_ref<void()>, 0> undos;
  SmallVector<Doomed, 0> doomed;
  /// Until then, `isDoomed` need not look at the ops around one.
  bool hasDoomedRegions = false;
  SmallVector<OpSnapshot, 0> snapshots;
  SmallVector<Block *, 0> removedBlocks;
  SmallVector<BlockArgument, 0> retiredArguments;
  /// While undoing: the blocks that came from no region of the IR.
  SetVector<Block *> orphans;
};

} // namespace minir::detail
