// Recording changes, undoing them, and making them final.
#include "Transforms/Conversion/Journal.h"

#include "minir/Support/STLExtras.h"

namespace minir::detail {

OpSnapshot::OpSnapshot(Operation *op)
    : op(op), loc(op->getLoc()), discardableAttrs(op->getDiscardableAttrs()), slots(op->getAttrSlots()) {
  for (OpOperand &use : op->getOpOperands())
    operands.push_back(use.get());
  for (Value result : op->getResults())
    resultTypes.push_back(result.getType());
  for (Block *successor : op->getSuccessors())
    successors.push_back(successor);
}

void OpSnapshot::restore() const {
  op->setLoc(loc);
  op->setDiscardableAttrs(discardableAttrs);
  op->setOperands(operands);
  for (unsigned i = 0; i < slots.size(); ++i)
    op->setAttrSlot(i, slots[i]);
  for (unsigned i = 0; i < resultTypes.size(); ++i)
    op->getResult(i).setType(resultTypes[i]);
  for (unsigned i = 0; i < successors.size(); ++i)
    op->setSuccessor(successors[i], i);
}

Journal::~Journal() {
  Block bin;
  bin.arguments.assign(retiredArguments.begin(), retiredArguments.end());
  for (Block *block : removedBlocks)
    delete block;
}

void Journal::reserve(size_t numOps) {
  undos.reserve(4 * numOps);
  doomed.reserve(2 * numOps);
  made.reserve(4 * numOps);
}

void Journal::doom(Operation *op, bool isReplaced) {
  if (isListed(op))
    return;
  unsigned &position = positions[op];
  doomed.push_back({op, position, isReplaced});
  position = doomed.size() - 1;
  hasDoomedRegions |= op->getNumRegions() != 0;
  op->getContext()->getImpl().noteChange(op, ChangeObserver::Change::Vetted);
}

bool Journal::isInDoomedOp(Operation *op) {
  for (Operation *outer = op->getParentOp(); outer; outer = outer->getParentOp())
    if (isListed(outer))
      return true;
  return false;
}

Operation *Journal::findLivingUser(Value value) {
  for (Operation *user : value.getUsers())
    if (!isDoomed(user))
      return user;
  return nullptr;
}

void Journal::hide(Operation *op) {
  Block *block = op->getBlock();
  if (!block)
    return;
  OpBuilder::InsertPoint place(block, ++op->getIterator());
  op->remove();
  op->getContext()->getImpl().noteChange(op, ChangeObserver::Change::Vetted);
  onUndo([op, place] { op->moveBefore(place.getBlock(), place.getPoint()); });
  op->walk([this](Operation *user) {
    for (OpOperand &use : user->getOpOperands()) {
      onUndo([&use, old = use.get()] { use.set(old); });
      use.drop();
    }
  });
}

void Journal::hideAllDoomed() {
  for (const Doomed &entry : doomed)
    hide(entry.op);
}

void Journal::setUse(OpOperand &use, Value value) {
  onUndo([&use, old = use.get()] { use.set(old); });
  ContextImpl &context = value.getContext()->getImpl();
  context.noteChange(use.getOwner(), ChangeObserver::Change::ModificationStarted);
  use.set(value);
  context.noteChange(use.getOwner(), ChangeObserver::Change::ModificationEnded);
  if (audience)
    audience->notifyOperationModified(use.getOwner());
}

void Journal::remember(OpSnapshot snapshot) {
  snapshots.push_back(std::move(snapshot));
  onUndo([this] { snapshots.pop_back_val().restore(); });
}

void Journal::restoreLastSnapshotOf(Operation *op) {
  for (const OpSnapshot &snapshot : reverse(snapshots))
    if (snapshot.getOperation() == op)
      return snapshot.restore();
}

void Journal::removeBlock(Block *block) {
  for (Operation &op : *block)
    doom(&op);
  if (audience)
    audience->notifyBlockErased(block);
  Region *region = block->getParent();
  Region::iterator next = region ? ++block->getIterator() : Region::iterator();
  removedBlocks.push_back(region ? region->getBlocks().remove(block) : block);
  onUndo([this, block, region, next] {
    removedBlocks.pop_back();
    if (region)
      region->getBlocks().insert(next, block);
    else
      orphans.insert(block);
  });
}

void Journal::retireArguments(Block *block) {
  onUndo([this, block, numRetired = retiredArguments.size()] {
    for (Value argument : block->getArguments())
      argument.dropAllUses();
    block->setArguments({});
    block->arguments.assign(retiredArguments.begin() + numRetired, retiredArguments.end());
    retiredArguments.truncate(numRetired);
  });
  append_range(retiredArguments, block->arguments);
  block->arguments.clear();
  block->noteEdit();
}

void Journal::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) {
  if (previous.isSet())
    onUndo([op, previous] { op->moveBefore(previous.getBlock(), previous.getPoint()); });
  else
    made.push_back(op);
  if (audience)
    audience->notifyOperationInserted(op, previous);
}

void Journal::notifyBlockInserted(Block *block, Region *previous, Region::iterator previousPosition) {
  blocks.push_back(block);
  // A region without an op, as in an OperationState, may not last.
  Region *home = previous && previous->getParentOp() ? previous : nullptr;
  onUndo([this, block, home, previousPosition] {
    if (Region *region = block->getParent())
      region->getBlocks().remove(block);
    if (home)
      home->getBlocks().insert(previousPosition, block);
    else
      orphans.insert(block);
  });
  if (audience)
    audience->notifyBlockInserted(block, previous, previousPosition);
}

void Journal::notifyOperationModified(Operation *op) {
  modified.push_back(op);
  if (audience)
    audience->notifyOperationModified(op);
}

void Journal::notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) {
  hearReason(loc, giveReason);
  if (audience)
    audience->notifyMatchFailure(loc, giveReason);
}

void Journal::undoTo(const Mark &mark) {
  while (undos.size() > mark.numUndos)
    undos.pop_back_val()();
  while (doomed.size() > mark.numDoomed) {
    Doomed entry = doomed.pop_back_val();
    positions[entry.op] = entry.oldPosition;
  }
  modified.truncate(mark.numModified);
  blocks.truncate(mark.numBlocks);
  if (made.size() > mark.numMade || !orphans.empty())
    destroyMadeSince(mark.numMade);
}

/// By now the input has left the new ops and blocks. They may hold one another, so all are unlinked first.
void Journal::destroyMadeSince(size_t numMade) {
  ArrayRef<Operation *> ops = ArrayRef<Operation *>(made).drop_front(numMade);
  for (Operation *op : reverse(ops)) {
    if (audience)
      audience->notifyOperationErased(op);
    op->remove();
  }
  SmallVector<Block *> strays = orphans.takeVector();
  erase_if(strays, [](Block *block) { return block->getParent() != nullptr; });
  for (Operation *op : reverse(ops)) {
    op->dropAllUses();
    op->destroy();
  }
  for (Block *block : strays)
    delete block;
  made.truncate(numMade);
}

void Journal::announceEnd(const Doomed &entry, function_ref<Value(Value)> getReplacement) {
  if (entry.isReplaced) {
    SmallVector<Value> replacements;
    for (Value result : entry.op->getResults())
      replacements.push_back(getReplacement(result));
    audience->notifyOperationReplaced(entry.op, replacements);
  }
  if (!isInDoomedOp(entry.op))
    entry.op->walk([this](Operation *op) { audience->notifyOperationErased(op); });
}

void Journal::commit(function_ref<Value(Value)> getReplacement) {
  if (audience)
    for (const Doomed &entry : doomed)
      announceEnd(entry, getReplacement);

  // An op with regions may hold other doomed ops, so it goes after all of those are out.
  SmallVector<Operation *> containers;
  for (const Doomed &entry : reverse(doomed)) {
    prefetchNeighbours(entry.op, /*isBackwards=*/true);
    entry.op->dropAllUses();
    entry.op->remove();
    if (entry.op->getNumRegions() == 0)
      entry.op->destroy();
    else
      containers.push_back(entry.op);
  }
  for (Operation *op : containers)
    op->destroy();
  for (Block *block : std::exchange(removedBlocks, {}))
    delete block;
  doomed.clear();
  undos.clear();
}

} // namespace minir::detail
