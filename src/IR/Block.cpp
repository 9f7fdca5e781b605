// Blocks: their ops, their arguments and their neighbours.
//
// A block stores no edges. Its successors are those of its last op, and its predecessors are the blocks of
// the ops on its use list: a branch uses a block as any op uses a value. So the control-flow graph is never
// out of date.
#include "minir/IR/Block.h"

#include "IR/ContextImpl.h"
#include "minir/IR/OpTraits.h"
#include "minir/Support/BitVector.h"

namespace minir {

/// The counts answer "is this whole body free of effects?" without a walk, which fusion asks at every step.
inline void Block::countTraits(uint64_t traits, int change) {
  if (!(traits & trait_bit::NoMemoryEffect))
    numOpsWithPossibleEffects += change;
  if (traits & trait_bit::DependsOnParentOp)
    numOpsDependingOnParent += change;
}

[[gnu::noinline]] static void checkNotInOwnBody(Operation *op, Block *block) {
  if (op->isAncestor(block->getParentOp()))
    reportFatalError("moving '" + op->getInfo().name.str() + "' into its own body");
}

/// The list calls this for each op that is about to enter it, however that comes about, and `release` as one
/// leaves.
template <> void detail::IList<Operation, Block>::adopt(Operation *op, iterator before) {
  if (op->getBlock())
    reportFatalError("inserting an op that is in a block already");
  if (op->numRegions != 0)
    checkNotInOwnBody(op, owner);
  op->block = owner;
  // An op that is appended gets its number at once, so a block that is only built never needs numbering.
  constexpr uint64_t kStride = uint64_t(1) << 32, kNearTheEnd = UINT64_MAX - kStride;
  op->order = 0;
  if (before == end()) {
    uint64_t last = empty() ? kStride : rbegin()->order;
    op->order = last != 0 && last < kNearTheEnd ? last + kStride : 0;
  }
  const OpInfo &info = *op->info;
  owner->countTraits(info.traits, 1);
  info.context->getImpl().noteChange(op, ChangeObserver::Change::Moved);
}

template <> void detail::IList<Operation, Block>::release(Operation *op) {
  const OpInfo &info = op->getInfo();
  owner->countTraits(info.traits, -1);
  info.context->getImpl().noteChange(op, ChangeObserver::Change::Moved);
  op->block = nullptr;
}

Block *detail::getBlockOf(Operation *op) { return op->getBlock(); }

unsigned BlockOperand::getOperandNumber() const { return this - getOwner()->getBlockOperands().data(); }

/// As with an op, checked mode keeps the memory, marked, so that a later use can be reported.
static void destroyArgument(BlockArgument argument) {
  auto *impl = static_cast<detail::BlockArgumentImpl *>(argument.getImpl());
  MLIRContext *context = argument.getContext();
  if (detail::ChangeObserver *observer = context->getImpl().observer) [[unlikely]]
    observer->notifyArgumentDestroyed(argument);
  argument.dropAllUses();
  context->getImpl().freeValueIds.push_back(argument.getId());
  if (context->getChecks() == MLIRContext::Checks::Off)
    return context->getImpl().pool.deallocate(impl, sizeof(*impl));
  impl->erased = true;
  context->getImpl().recordErasure(impl, impl->loc);
  context->getImpl().pool.retire(impl, sizeof(*impl));
}

Block::~Block() {
  clear();
  dropAllUses();
  for (BlockArgument argument : arguments)
    destroyArgument(argument);
}

[[gnu::flatten]] void Block::clear() {
  // Releasing an op unlinks the uses of its results, so any order is safe. Last to first finds none left.
  while (!empty()) {
    detail::prefetchNeighbours(&back(), /*isBackwards=*/true);
    operations.remove(&back())->release();
  }
}

void Block::noteEdit() {
  if (Operation *op = getParentOp())
    detail::noteEdit(op);
}

Operation *Block::getParentOp() const { return parent ? parent->getParentOp() : nullptr; }
bool Block::isEntryBlock() { return parent && this == &parent->front(); }
Block *Block::getPrevNode() { return parent ? parent->getBlocks().getPrevNode(this) : nullptr; }
Block *Block::getNextNode() { return parent ? parent->getBlocks().getNextNode(this) : nullptr; }
void Block::insertBefore(Block *block) { block->parent->getBlocks().insert(block->getIterator(), this); }
void Block::insertAfter(Block *block) { block->parent->getBlocks().insert(++block->getIterator(), this); }

void Block::moveBefore(Block *block) {
  if (block != this)
    parent->getBlocks().remove(this)->insertBefore(block);
}

void Block::erase() { delete (parent ? parent->getBlocks().remove(this) : this); }

/// Each argument has a chunk of its own, since values must not move. The block has only pointers to them.
BlockArgument Block::insertArgument(unsigned index, Type type, Location loc) {
  noteEdit();
  detail::ContextImpl &context = type.getContext()->getImpl();
  auto *impl =
      new (context.pool.allocate(sizeof(detail::BlockArgumentImpl))) detail::BlockArgumentImpl{{}, this, loc};
  context.initValue(*impl, type, index, /*isArgument=*/true);
  arguments.insert(arguments.begin() + index, impl);
  for (unsigned i = index + 1; i < arguments.size(); ++i)
    arguments[i].getImpl()->index = i;
  return impl;
}

Block::BlockArgListType Block::addArguments(TypeRange types, ArrayRef<Location> locs) {
  if (types.size() != locs.size())
    reportFatalError("addArguments: each type needs one location");
  for (size_t i = 0; i < types.size(); ++i)
    addArgument(types[i], locs[i]);
  return getArguments().drop_front(arguments.size() - types.size());
}

/// The one way to reorder or erase arguments. Those in `order` get their new numbers; an old one whose number
/// then leads to another was left out, and goes.
void Block::setArguments(ArrayRef<BlockArgument> order) {
  noteEdit();
  // `order` may be a view of the old ones.
  SmallVector<BlockArgument, 16> old(getArguments()), chosen(order);
  arguments.assign(chosen.begin(), chosen.end());
  for (unsigned i = 0; i < arguments.size(); ++i) {
    if (arguments[i].getOwner() != this)
      reportFatalError("setArguments: an argument belongs to another block");
    arguments[i].getImpl()->index = i;
  }
  for (BlockArgument argument : old) {
    unsigned index = argument.getArgNumber();
    if (index < arguments.size() && arguments[index] == argument)
      continue;
    if (!argument.use_empty())
      reportFatalError("erasing a block argument that still has uses");
    destroyArgument(argument);
  }
}

void Block::eraseArguments(function_ref<bool(BlockArgument)> shouldErase) {
  SmallVector<BlockArgument, 16> kept;
  for (BlockArgument argument : arguments)
    if (!shouldErase(argument))
      kept.push_back(argument);
  setArguments(kept);
}

void Block::eraseArguments(unsigned start, unsigned count) {
  detail::checkSlice(start, count, arguments.size());
  eraseArguments([&](BlockArgument argument) { return argument.getArgNumber() - start < count; });
}

void Block::eraseArguments(const BitVector &indices) {
  eraseArguments([&](BlockArgument argument) { return indices.test(argument.getArgNumber()); });
}

bool Block::mightHaveTerminator() { return !empty() && back().mightHaveTrait<IsTerminator>(); }

Operation *Block::getTerminator() {
  if (!mightHaveTerminator())
    reportFatalError("getTerminator: the block does not end in a terminator");
  return &back();
}

/// Climbs from `op` through the ops around it. For a load inside a loop of this block, that gives the loop.
Operation *Block::findAncestorOpInBlock(Operation &op) {
  Operation *ancestor = &op;
  while (ancestor && ancestor->getBlock() != this)
    ancestor = ancestor->getParentOp();
  return ancestor;
}

/// The terminator goes along to the new block, so the caller must give this one another.
Block *Block::splitBlock(iterator before) {
  auto *tail = new Block;
  tail->insertAfter(this);
  tail->operations.splice(tail->end(), operations, before, end());
  return tail;
}

void Block::dropAllReferences() {
  for (Operation &op : operations)
    op.dropAllReferences();
}

void Block::dropAllDefinedValueUses() {
  for (BlockArgument argument : arguments)
    argument.dropAllUses();
  for (Operation &op : operations)
    op.dropAllDefinedValueUses();
  dropAllUses();
}

void Block::replaceAllUsesWith(Block *replacement) {
  while (firstUse && replacement != this)
    firstUse->set(replacement);
}

void Block::dropAllUses() {
  while (firstUse)
    firstUse->drop();
}

/// A branch with two edges to this block is on the use list twice, and is still one predecessor.
Block *Block::getUniquePredecessor() {
  Block *unique = hasNoPredecessors() ? nullptr : *pred_begin();
  for (Block *predecessor : getPredecessors())
    if (predecessor != unique)
      return nullptr;
  return unique;
}

SuccessorRange Block::getSuccessors() { return empty() ? SuccessorRange() : back().getSuccessors(); }

} // namespace minir
