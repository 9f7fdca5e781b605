// Regions: their blocks and their ancestors.
//
// The IR is a tree of three kinds of node in turn, and each knows its parent:
//
//   func.func -> its body -> the entry block -> scf.for -> its body -> ...
//   Operation    Region      Block              Operation  Region
//
// So "is this inside that?" climbs from the inner one, and costs the depth of the nesting, not the size of
// the IR.
#include "minir/IR/Region.h"

#include "minir/IR/Operation.h"

namespace minir {

/// The list calls this for each block that is about to enter it. The checks keep the IR a tree.
template <> void detail::IList<Block, Region>::adopt(Block *block, iterator) {
  if (block->parent)
    reportFatalError("inserting a block that is in a region already");
  if (Operation *op = owner->getParentOp(); op && !block->empty() && block->findAncestorOpInBlock(*op))
    reportFatalError("moving a block into a region that is nested in it");
  block->parent = owner;
  block->noteEdit();
}

template <> void detail::IList<Block, Region>::release(Block *block) {
  block->noteEdit();
  block->parent = nullptr;
}

/// Blocks may use each other's values. A value that dies unlinks its remaining uses, so any order is safe.
void Region::clear() {
  while (!empty())
    delete blocks.remove(&back());
}

Region *Region::getParentRegion() const { return container ? container->getParentRegion() : nullptr; }
MLIRContext *Region::getContext() const { return getLoc().getContext(); }
unsigned Region::getRegionNumber() const { return this - container->getRegions().data(); }

Location Region::getLoc() const {
  if (!container)
    reportFatalError("the region belongs to no op yet, so it has no location or context");
  return container->getLoc();
}

bool Region::isProperAncestor(Region *other) {
  while (other) {
    other = other->getParentRegion();
    if (other == this)
      return true;
  }
  return false;
}

Block *Region::findAncestorBlockInRegion(Block &block) {
  Block *ancestor = &block;
  while (ancestor && ancestor->getParent() != this)
    ancestor = ancestor->getParentOp() ? ancestor->getParentOp()->getBlock() : nullptr;
  return ancestor;
}

Operation *Region::findAncestorOpInRegion(Operation &op) {
  Operation *ancestor = &op;
  while (ancestor && ancestor->getParentRegion() != this)
    ancestor = ancestor->getParentOp();
  return ancestor;
}

Block &Region::emplaceBlock() {
  push_back(new Block);
  return back();
}

/// Relinks the blocks. No op is copied, so all pointers into the body stay valid.
[[gnu::noinline]] void Region::takeBody(Region &other) {
  if (&other == this || (other.container && isProperAncestor(&other)))
    reportFatalError("takeBody: the other region is this one or lies in it, and would be erased first");

  clear();
  blocks.splice(end(), other.blocks);
}

void Region::dropAllReferences() {
  for (Block &block : blocks)
    block.dropAllReferences();
}

/// Stands at the first op from `block` on; blocks may be empty.
Region::OpIterator::OpIterator(Block *block) {
  while (block && block->empty())
    block = block->getNextNode();
  op = block ? &block->front() : nullptr;
}

Region::OpIterator &Region::OpIterator::operator++() {
  Operation *next = op->getNextNode();
  op = next ? next : OpIterator(op->getBlock()->getNextNode()).op;
  return *this;
}

} // namespace minir
