// Copying ops and regions.
#include "IR/ContextImpl.h"
#include "minir/IR/Dominance.h"
#include "minir/IR/IRMapping.h"

namespace minir {

void IRMapping::map(Value from, Value to) {
  if (pages.empty() && mapByScanning(from, to))
    return;
  auto [page, isNew] = pageStarts.try_emplace(from.getId() / kPageSize, pages.size());
  if (isNew)
    pages.resize(pages.size() + kPageSize);
  pages[page->second + from.getId() % kPageSize] = {from, to};
}

void IRMapping::map(Block *from, Block *to) { blocks[from] = to; }
void IRMapping::map(Operation *from, Operation *to) { recentOps.emplace_back(from, to); }

void IRMapping::reserve(size_t numValues) {
  if (numValues > kNumScanned && pages.empty())
    pages.resize(kPageSize);
  pages.reserve(numValues);
}

/// False if there is no room.
bool IRMapping::mapByScanning(Value from, Value to) {
  for (Entry &entry : scanned) {
    if (entry.first == from) {
      entry.second = to;
      return true;
    }
  }
  if (scanned.size() == kNumScanned)
    return false;
  scanned.push_back({from, to});
  return true;
}

const IRMapping::Entry *IRMapping::findEntry(Value from) const {
  if (!from)
    return nullptr;
  if (!pages.empty())
    if (auto page = pageStarts.find(from.getId() / kPageSize); page != pageStarts.end())
      if (const Entry &entry = pages[page->second + from.getId() % kPageSize]; entry.first == from)
        return &entry;
  for (const Entry &entry : scanned)
    if (entry.first == from)
      return &entry;
  return nullptr;
}

void IRMapping::erase(Value from) {
  // An entry in a page hides an older one among those that are scanned.
  while (const Entry *entry = findEntry(from))
    *const_cast<Entry *>(entry) = Entry();
}

void IRMapping::erase(Block *from) { blocks.erase(from); }
void IRMapping::erase(Operation *from) { getOps().erase(from); }
void IRMapping::clear() { *this = {}; }

DenseMap<Operation *, Operation *> &IRMapping::getOps() const {
  for (auto [from, to] : recentOps)
    ops[from] = to;
  recentOps.clear();
  return ops;
}

std::optional<Block *> IRMapping::find(Block *from) const {
  auto found = blocks.find(from);
  return found == blocks.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Operation *> IRMapping::find(Operation *from) const {
  auto found = getOps().find(from);
  return found == ops.end() ? std::nullopt : std::optional(found->second);
}

/// A copy with empty regions, whose results `mapper` does not know yet.
Operation *Operation::cloneShell(IRMapping &mapper) {
  SmallVector<Value> newOperands;
  for (Value operand : getOperands())
    newOperands.push_back(mapper.lookupOrDefault(operand));
  SmallVector<Block *> newSuccessors;
  for (Block *successor : getSuccessors())
    newSuccessors.push_back(mapper.lookupOrDefault(successor));

  SmallVector<Type> resultTypes;
  for (Value result : getResults())
    resultTypes.push_back(result.getType());

  Operation *copy = allocate(loc, *info, resultTypes, newOperands, getSlots(), newSuccessors, numRegions);
  copy->discardable = discardable;
  copy->removedSlots = removedSlots;
  mapper.map(this, copy);
  if (detail::OriginObserver *observer = getContext()->getImpl().originObserver) [[unlikely]]
    observer->notifyCloned(this, copy);
  return copy;
}

Operation *Operation::cloneWithoutRegions(IRMapping &mapper) {
  Operation *copy = cloneShell(mapper);
  mapper.map(getResults(), copy->getResults());
  return copy;
}

Operation *Operation::clone(IRMapping &mapper) {
  Operation *copy = cloneShell(mapper);
  for (unsigned i = 0; i < numRegions; ++i)
    getRegion(i).cloneInto(&copy->getRegion(i), mapper);
  for (unsigned i = 0; i < numResults; ++i)
    mapper.map(getResult(i), copy->getResult(i));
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
  if (dest == this || (dest->container && isProperAncestor(dest)))
    reportFatalError("a region cannot be cloned into itself");
  // Where a use may come before its definition, it must not find the result of an earlier copy.
  bool usesFollowDefinitions = DominanceInfo::hasSSADominance(this) && hasOneBlock();
  if (!usesFollowDefinitions)
    for (Operation &op : getOps())
      for (Value result : op.getResults())
        mapper.erase(result);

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

  // The copy of such a use still refers to the original.
  if (usesFollowDefinitions)
    return;
  for (Block *block : copies)
    block->walk([&](Operation *op) {
      for (OpOperand &operand : op->getOpOperands())
        if (Value value = operand.get(); value && value.getParentRegion() == this)
          operand.set(mapper.lookupOrDefault(value));
    });
}

} // namespace minir
