// Copying ops and regions.
#include "minir/IR/Dominance.h"
#include "minir/IR/IRMapping.h"

namespace minir {

void IRMapping::map(Value from, Value to) {
  for (Entry &entry : scanned) {
    if (entry.first == from) {
      entry.second = to;
      return;
    }
  }
  if (scanned.size() < kNumScanned)
    return scanned.push_back({from, to});
  auto [page, isNew] = pageStarts.try_emplace(from.getId() / kPageSize, pages.size());
  if (isNew)
    pages.resize(pages.size() + kPageSize);
  pages[page->second + from.getId() % kPageSize] = {from, to};
}

Value IRMapping::lookupOrNull(Value from) const {
  if (!pages.empty() && from)
    if (auto page = pageStarts.find(from.getId() / kPageSize); page != pageStarts.end())
      if (const Entry &entry = pages[page->second + from.getId() % kPageSize]; entry.first == from)
        return entry.second;
  for (const Entry &entry : scanned)
    if (entry.first == from)
      return entry.second;
  return nullptr;
}

Operation *IRMapping::lookupOrNull(Operation *from) const {
  if (ops.contains(from) || from->getNumResults() == 0)
    return ops.lookup(from);
  Value result = lookupOrNull(from->getResult(0));
  return result ? result.getDefiningOp() : nullptr;
}

Operation *Operation::cloneWithoutRegions(IRMapping &mapper) {
  SmallVector<Value> newOperands;
  for (Value operand : getOperands())
    newOperands.push_back(mapper.lookupOrDefault(operand));
  SmallVector<Block *> newSuccessors;
  for (Block *successor : getSuccessors())
    newSuccessors.push_back(mapper.lookupOrDefault(successor));

  SmallVector<Type> resultTypes;
  for (Value result : getResults())
    resultTypes.push_back(result.getType());

  Operation *copy = allocate(loc, *info, resultTypes, newOperands, newSuccessors, numRegions);
  for (unsigned slot = 0; slot < numSlots; ++slot)
    copy->getSlots()[slot] = getSlots()[slot];
  copy->discardable = discardable;
  for (unsigned i = 0; i < numResults; ++i)
    mapper.map(getResult(i), copy->getResult(i));
  if (numResults == 0)
    mapper.map(this, copy);
  return copy;
}

Operation *Operation::clone(IRMapping &mapper) {
  Operation *copy = cloneWithoutRegions(mapper);
  for (unsigned i = 0; i < numRegions; ++i)
    getRegion(i).cloneInto(&copy->getRegion(i), mapper);
  return copy;
}

Operation *Operation::cloneWithoutRegions() {
  IRMapping mapper;
  return cloneWithoutRegions(mapper);
}

Operation *Operation::clone() {
  IRMapping mapper;
  return clone(mapper);
}

void Region::cloneInto(Region *dest, iterator before, IRMapping &mapper) {
  if (dest == this)
    reportFatalError("a region cannot be cloned into itself");
  SmallVector<Block *> copies;
  for (Block &block : blocks) {
    auto *copy = copies.emplace_back(new Block);
    dest->blocks.insert(before, copy);
    mapper.map(&block, copy);
    for (BlockArgument argument : block.getArguments())
      if (!mapper.contains(argument))
        mapper.map(argument, copy->addArgument(argument.getType(), argument.getLoc()));
  }
  Block **copy = copies.begin();
  for (Block &block : blocks) {
    for (Operation &op : block)
      (*copy)->push_back(op.clone(mapper));
    ++copy;
  }

  // Where a use may come before its definition, the copy of the use still refers to the original.
  if (DominanceInfo::hasSSADominance(this) && hasOneBlock())
    return;
  for (Block *block : copies)
    block->walk([&](Operation *op) {
      for (OpOperand &operand : op->getOpOperands())
        if (Value value = operand.get(); value && value.getParentRegion() == this)
          operand.set(mapper.lookupOrDefault(value));
    });
}

} // namespace minir
