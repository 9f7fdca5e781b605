// Where a variable needs block arguments, after Cytron and others.
//
//   entry:  x = 0          x is stored in entry and in body. The frontier of body is head: there its value
//   head:   if (x < n)     meets the one from entry. So head needs an argument, and thereby defines x too;
//   body:     x = x + 1    its frontier adds nothing new. That closure is the iterated frontier.
//             t = x * x
//             goto head    t is stored in body as well. But no path from head reads t before storing it, so
//   exit:   return x       t is not live there, and gets no argument. This is called pruned SSA.
#include "Scalar/PromotionPlan.h"

#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Support/STLExtras.h"

namespace minir::scalar {

const BlockingUses &fillSet(BlockingUses &set, ArrayRef<OpOperand *> uses) {
  set.clear();
  set.insert_range(uses);
  return set;
}

PromotionPlan::PromotionPlan(PromotableAllocationOpInterface allocator, MemorySlot slot,
                             const DataLayout &layout, const DominanceFrontier &frontiers)
    : allocator(allocator), slot(slot) {
  if (DominanceInfo::hasSSADominance(slot.ptr.getParentRegion()))
    findUsers(layout);
  else
    refuse(allocator, "the ops of its region run in no particular order");
  if (!obstacle)
    findMergeBlocks(frontiers);
}

void PromotionPlan::refuse(Operation *op, StringRef why) {
  obstacle = op;
  reason = why;
}

/// Asks each user of the pointer whether it can do without, and then the users that those name.
void PromotionPlan::findUsers(const DataLayout &layout) {
  SmallVector<OpOperand *> pending;
  for (OpOperand &use : slot.ptr.getUses())
    pending.push_back(&use);
  BlockingUses set;
  while (!pending.empty()) {
    OpOperand *use = pending.pop_back_val();
    Operation *user = use->getOwner();
    SmallVector<OpOperand *, 1> &uses = users[user];
    if (is_contained(uses, use))
      continue;
    uses.push_back(use);

    auto access = dyn_cast<PromotableMemOpInterface>(user);
    auto other = dyn_cast<PromotableOpInterface>(user);
    if (!access && !other)
      return refuse(user, "its address escapes to an op that is no load or store");
    if (user->getParentRegion() != slot.ptr.getParentRegion())
      return refuse(user, "it is used inside a nested region; lower that first, as with --convert-scf-to-cf");
    fillSet(set, uses);
    if (access && !access.canUsesBeRemoved(slot, set, pending, layout))
      return refuse(user, "its address is stored, or an access is no plain one of the whole variable");
    if (!access && !other.canUsesBeRemoved(set, pending, layout))
      return refuse(user, "an op needs its address");
  }
}

void PromotionPlan::findMergeBlocks(const DominanceFrontier &frontiers) {
  // The allocation defines the slot too: in a loop, each round has a new variable.
  SmallVector<Block *> defining = {slot.ptr.getParentBlock()};
  DenseSet<Block *> isDefining = {defining.front()};
  for (auto &[user, uses] : users) {
    auto access = dyn_cast<PromotableMemOpInterface>(user);
    if (!access || !access.storesTo(slot) || isDefining.contains(user->getBlock()))
      continue;
    isDefining.insert(user->getBlock());
    defining.push_back(user->getBlock());
  }
  if (defining.size() == 1)
    return; // That block dominates all uses.

  DenseSet<Block *> liveIn = findLiveInBlocks(isDefining);
  mergeBlocks = frontiers.getIteratedFrontier(defining, [&](Block *block) { return liveIn.contains(block); });
  for (Block *block : mergeBlocks)
    for (Operation *branch : block->getUsers())
      if (!isa<BranchOpInterface>(branch))
        return refuse(branch, "a branch cannot pass its value on");
}

/// The blocks from whose start a load can be reached with no store on the way.
DenseSet<Block *> PromotionPlan::findLiveInBlocks(const DenseSet<Block *> &definingBlocks) const {
  DenseMap<Block *, Operation *> firstAccesses;
  for (auto &[user, uses] : users) {
    auto access = dyn_cast<PromotableMemOpInterface>(user);
    if (!access || !(access.loadsFrom(slot) || access.storesTo(slot)))
      continue;
    Operation *&first = firstAccesses[user->getBlock()];
    if (!first || user->isBeforeInBlock(first))
      first = user;
  }
  SmallVector<Block *> pending;
  for (auto [block, first] : firstAccesses)
    if (block != slot.ptr.getParentBlock() && PromotableMemOpInterface(first).loadsFrom(slot))
      pending.push_back(block);

  DenseSet<Block *> liveIn(pending.begin(), pending.end());
  while (!pending.empty()) {
    for (Block *source : pending.pop_back_val()->getPredecessors()) {
      if (definingBlocks.contains(source) || liveIn.contains(source))
        continue;
      liveIn.insert(source);
      pending.push_back(source);
    }
  }
  return liveIn;
}

} // namespace minir::scalar
