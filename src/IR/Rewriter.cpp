// The rewriter: each change to the IR, with the news for its listener.
//
// Each function here is a plain edit of the IR, and a message. A driver needs the messages to keep its
// worklist right, which is why a pattern must not edit by itself. `replaceOp(%a, %x)` on `%a = addi %x, 0;
// return %a` sends:
//
//   replaced   the addi, by %x     before anything changes
//   modified   the return          for each use that moves to %x
//   erased     the addi            just before it goes, while it still has its operands
#include "IR/ContextImpl.h"
#include "minir/IR/PatternMatch.h"

namespace minir {

[[gnu::flatten]] void RewriterBase::replaceOp(Operation *op, ValueRange newValues) {
  replaceAllOpUsesWith(op, newValues);
  eraseOp(op);
}

[[gnu::flatten]] void RewriterBase::replaceOp(Operation *op, Operation *newOp) {
  replaceAllOpUsesWith(op, newOp);
  eraseOp(op);
}

/// Erases the ops last to first, so that the listener hears of each when its users in the block are gone.
void RewriterBase::eraseContents(Block &block) {
  while (!block.empty()) {
    block.back().dropAllUses();
    RewriterBase::eraseOp(&block.back());
  }
}

/// Goes piece by piece, since the listener must hear of everything that is nested in the op.
[[gnu::noinline]] void RewriterBase::eraseContents(Operation *op) {
  for (Region &region : reverse(op->getRegions())) {
    while (!region.empty()) {
      region.back().dropAllUses();
      RewriterBase::eraseBlock(&region.back());
    }
  }
}

void RewriterBase::eraseOp(Operation *op) {
  // The insertion point is an op, and must not be left at one that is gone.
  if (getInsertionPoint() == op->getIterator())
    setInsertionPointAfter(op);
  if (Listener *listener = getRewriterListener()) {
    if (op->getNumRegions() != 0)
      eraseContents(op);
    listener->notifyOperationErased(op);
  }
  op->erase();
}

void RewriterBase::eraseBlock(Block *block) {
  eraseContents(*block);
  if (!block->use_empty())
    reportFatalError("erasing a block that is still branched to");
  if (Listener *listener = getRewriterListener())
    listener->notifyBlockErased(block);
  block->erase();
}

void RewriterBase::replaceAllUsesWith(Value from, Value to) {
  context->getImpl().noteReplacement(from, to);
  while (from != to && !from.use_empty()) {
    OpOperand &use = *from.use_begin();
    modifyOpInPlace(use.getOwner(), [&] { use.set(to); });
  }
}

[[gnu::noinline]] static void replaceEach(RewriterBase &rewriter, ValueRange from, ValueRange to) {
  if (from.size() != to.size())
    reportFatalError("replacing " + std::to_string(from.size()) + " values with " +
                     std::to_string(to.size()));
  // `to` may be a view of operands that are about to change.
  SmallVector<Value> replacements(to);
  for (size_t i = 0; i < from.size(); ++i)
    rewriter.replaceAllUsesWith(from[i], replacements[i]);
}

void RewriterBase::replaceAllUsesWith(ValueRange from, ValueRange to) {
  if (from.size() == 1 && to.size() == 1)
    replaceAllUsesWith(from[0], to[0]);
  else
    replaceEach(*this, from, to);
}

void RewriterBase::replaceAllUsesWith(Block *from, Block *to) {
  while (from != to && !from->use_empty()) {
    BlockOperand &use = *from->getUses().begin();
    modifyOpInPlace(use.getOwner(), [&] { use.set(to); });
  }
}

void RewriterBase::replaceAllOpUsesWith(Operation *from, ValueRange to) {
  if (Listener *listener = getRewriterListener())
    listener->notifyOperationReplaced(from, to);
  replaceAllUsesWith(ValueRange(from->getResults()), to);
}

void RewriterBase::replaceAllOpUsesWith(Operation *from, Operation *to) {
  context->getImpl().noteReplacement(from, to);
  if (Listener *listener = getRewriterListener())
    listener->notifyOperationReplaced(from, to);
  replaceAllUsesWith(ValueRange(from->getResults()), ValueRange(to->getResults()));
}

void RewriterBase::replaceUsesWithIf(Value from, Value to, function_ref<bool(OpOperand &)> shouldReplace) {
  // A use that is set leaves the list, so the iterator moves on first.
  for (auto next = from.use_begin(); next != from.use_end();) {
    OpOperand &use = *next++;
    if (shouldReplace(use))
      modifyOpInPlace(use.getOwner(), [&] { use.set(to); });
  }
}

void RewriterBase::replaceAllUsesExcept(Value from, Value to, Operation *exceptedUser) {
  replaceUsesWithIf(from, to, [&](OpOperand &use) { return use.getOwner() != exceptedUser; });
}

// `modifyOpInPlace` calls these around an edit. Checked mode objects to an edit that stands between no such
// pair.

void RewriterBase::startOpModification(Operation *op) {
  context->getImpl().noteChange(op, detail::ChangeObserver::Change::ModificationStarted);
}

void RewriterBase::finalizeOpModification(Operation *op) {
  context->getImpl().noteChange(op, detail::ChangeObserver::Change::ModificationEnded);
  if (Listener *listener = getRewriterListener())
    listener->notifyOperationModified(op);
}

void RewriterBase::cancelOpModification(Operation *op) {
  context->getImpl().noteChange(op, detail::ChangeObserver::Change::ModificationCancelled);
}

/// To the listener a move is an insertion, with the place that the op came from.
void RewriterBase::moveOpBefore(Operation *op, Block *block, Block::iterator position) {
  InsertPoint previous(op->getBlock(), ++op->getIterator());
  if (getInsertionPoint() == op->getIterator())
    restoreInsertionPoint(previous);
  op->moveBefore(block, position);
  if (listener)
    listener->notifyOperationInserted(op, previous);
}

void RewriterBase::moveBlockBefore(Block *block, Region *region, Region::iterator position) {
  Region *previous = block->getParent();
  Region::iterator previousPosition = ++block->getIterator();
  region->getBlocks().splice(position, previous->getBlocks(), block->getIterator(), previousPosition);
  if (listener)
    listener->notifyBlockInserted(block, previous, previousPosition);
}

void RewriterBase::moveOpsBefore(Block *source, Block *dest, Block::iterator before) {
  InsertPoint resume = saveInsertionPoint();
  if (resume.getBlock() == source)
    resume = {dest, resume.getPoint() == source->end() ? before : resume.getPoint()};
  while (!source->empty())
    moveOpBefore(&source->front(), dest, before);
  restoreInsertionPoint(resume);
}

/// The block's arguments become `argValues`, its ops move, terminator included, and the empty block goes.
void RewriterBase::inlineBlockBefore(Block *source, Block *dest, Block::iterator before,
                                     ValueRange argValues) {
  if (source == dest)
    reportFatalError("inlining a block into itself");
  replaceAllUsesWith(ValueRange(source->getArguments()), argValues);
  moveOpsBefore(source, dest, before);
  eraseBlock(source);
}

void RewriterBase::inlineRegionBefore(Region &region, Region &parent, Region::iterator before) {
  if (&region == &parent)
    reportFatalError("inlining a region into itself");
  while (!region.empty())
    moveBlockBefore(&region.front(), &parent, before);
}

Block *RewriterBase::splitBlock(Block *block, Block::iterator before) {
  InsertionGuard guard(*this);
  Block *tail = createBlock(block->getParent(), ++block->getIterator());
  while (before != block->end())
    moveOpBefore(&*before++, tail, tail->end());
  return tail;
}

} // namespace minir
