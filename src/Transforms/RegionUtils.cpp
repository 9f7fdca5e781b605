// Removing what cannot be reached or is never needed.
#include "minir/Transforms/RegionUtils.h"

#include "Transforms/BlockMerging.h"
#include "minir/IR/Dominance.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Support/BitVector.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/MapVector.h"
#include "minir/Support/STLExtras.h"

namespace minir {

/// Calls `change` on each region, outer ones first, and succeeds if any call does.
static LogicalResult changeEachRegion(MutableArrayRef<Region> regions, function_ref<bool(Region &)> change) {
  bool changed = false;
  for (Region &region : regions) {
    changed |= change(region);
    for (Block &block : region)
      for (Operation &op : block)
        changed |= op.getNumRegions() != 0 && succeeded(changeEachRegion(op.getRegions(), change));
  }
  return success(changed);
}

LogicalResult eraseUnreachableBlocks(RewriterBase &rewriter, MutableArrayRef<Region> regions) {
  return changeEachRegion(regions, [&](Region &region) {
    if (region.getBlocks().size() < 2)
      return false;
    SmallVector<Block *> order = getBlocksInPostOrder(region);
    DenseSet<Block *> reachable(order.begin(), order.end());
    bool changed = reachable.size() != region.getBlocks().size();
    for (Block &block : make_early_inc_range(region)) {
      if (!reachable.contains(&block)) {
        block.dropAllDefinedValueUses();
        rewriter.eraseBlock(&block);
      }
    }
    return changed;
  });
}

LogicalResult eraseDeadOps(RewriterBase &rewriter, MutableArrayRef<Region> regions) {
  bool changed = false;
  for (Region &region : regions) {
    for (Block &block : region) {
      for (auto next = block.rbegin(); next != block.rend();) {
        Operation &op = *next++;
        if (isOpTriviallyDead(&op)) {
          rewriter.eraseOp(&op);
          changed = true;
        } else if (op.getNumRegions() != 0) {
          changed |= succeeded(eraseDeadOps(rewriter, op.getRegions()));
        }
      }
    }
  }
  return success(changed);
}

namespace {

/// Finds what one region needs, starting from the ops that must stay. A branch needs an operand only if the
/// block argument that it goes to is needed. An op with regions needs all that is used in them.
class LiveValues {
public:
  explicit LiveValues(Region &region) : region(region) {
    for (Block &block : region) {
      for (Operation &op : block)
        if (!wouldOpBeTriviallyDead(&op))
          need(&op);
      if (block.isEntryBlock() || !all_of(block.getUsers(), IsaPred<BranchOpInterface>))
        for (Value argument : block.getArguments())
          need(argument);
    }
    while (!pending.empty())
      needSourcesOf(pending.pop_back_val());
  }

  bool isLive(Operation *op) const { return liveOps.contains(op); }
  bool isLive(Value value) const { return liveValues.contains(value); }

private:
  void need(Value value) {
    if (value.getParentRegion() == &region && liveValues.insert(value).second)
      pending.push_back(value);
  }

  void need(Operation *op) {
    if (!liveOps.insert(op).second)
      return;
    BitVector isPassedOn(op->getNumOperands());
    if (auto branch = dyn_cast<BranchOpInterface>(op))
      for (unsigned successor : seq(op->getNumSuccessors()))
        for (OpOperand &use : branch.getSuccessorOperands(successor))
          isPassedOn.set(use.getOperandNumber());
    for (OpOperand &use : op->getOpOperands())
      if (!isPassedOn.test(use.getOperandNumber()))
        need(use.get());
    visitUsedValuesDefinedAbove(op->getRegions(), [&](OpOperand *use) { need(use->get()); });
  }

  void needSourcesOf(Value value) {
    if (Operation *op = value.getDefiningOp())
      return need(op);
    for (BlockOperand &edge : value.getParentBlock()->getUses())
      if (auto branch = dyn_cast<BranchOpInterface>(edge.getOwner()))
        need(branch.getSuccessorOperands(edge.getOperandNumber())[cast<BlockArgument>(value).getArgNumber()]
                 .get());
  }

  Region &region;
  DenseSet<Operation *> liveOps;
  DenseSet<Value> liveValues;
  SmallVector<Value> pending;
};

} // namespace

void detail::editIncomingOperands(RewriterBase &rewriter, ArrayRef<Block *> blocks,
                                  function_ref<void(Block *, SmallVectorImpl<Value> &)> edit) {
  MapVector<Operation *, SmallVector<SmallVector<Value, 2>, 2>> edited;
  for (Block *block : blocks) {
    for (BlockOperand &edge : block->getUses()) {
      auto &operands = edited[edge.getOwner()];
      if (operands.empty())
        operands = cast<BranchOpInterface>(edge.getOwner()).getAllSuccessorOperands();
      edit(block, operands[edge.getOperandNumber()]);
    }
  }
  for (auto &entry : edited)
    rewriter.modifyOpInPlace(entry.first,
                             [&] { BranchOpInterface(entry.first).setSuccessorOperands(entry.second); });
}

bool detail::eraseBlockArguments(RewriterBase &rewriter, Region &region,
                                 function_ref<bool(BlockArgument)> shouldErase) {
  SmallVector<Block *> blocks;
  for (Block &block : region)
    if (any_of(block.getArguments(), shouldErase))
      blocks.push_back(&block);
  editIncomingOperands(rewriter, blocks, [&](Block *block, SmallVectorImpl<Value> &operands) {
    unsigned number = 0;
    erase_if(operands, [&](Value) { return shouldErase(block->getArgument(number++)); });
  });
  for (Block *block : blocks) {
    for (BlockArgument argument : block->getArguments())
      if (shouldErase(argument))
        argument.dropAllUses();
    rewriter.modifyOpInPlace(region.getParentOp(), [&] { block->eraseArguments(shouldErase); });
  }
  return !blocks.empty();
}

static bool eraseDeadCycles(RewriterBase &rewriter, Region &region) {
  if (region.getBlocks().size() < 2)
    return false;
  LiveValues liveness(region);
  bool changed = detail::eraseBlockArguments(rewriter, region,
                                             [&](Value argument) { return !liveness.isLive(argument); });
  for (Block &block : region) {
    for (Operation &op : make_early_inc_range(block)) {
      if (!liveness.isLive(&op)) {
        op.dropAllUses();
        rewriter.eraseOp(&op);
        changed = true;
      }
    }
  }
  return changed;
}

LogicalResult runRegionDCE(RewriterBase &rewriter, MutableArrayRef<Region> regions) {
  bool changed = succeeded(eraseDeadOps(rewriter, regions));
  changed |=
      succeeded(changeEachRegion(regions, [&](Region &region) { return eraseDeadCycles(rewriter, region); }));
  return success(changed);
}

LogicalResult mergeIdenticalBlocks(RewriterBase &rewriter, MutableArrayRef<Region> regions) {
  return changeEachRegion(regions, [&](Region &region) { return detail::mergeBlocksOf(rewriter, region); });
}

LogicalResult simplifyRegions(RewriterBase &rewriter, MutableArrayRef<Region> regions, bool mergeBlocks) {
  bool changed = succeeded(eraseUnreachableBlocks(rewriter, regions));
  changed |= succeeded(runRegionDCE(rewriter, regions));
  changed |= mergeBlocks && succeeded(mergeIdenticalBlocks(rewriter, regions));
  return success(changed);
}

void replaceAllUsesInRegionWith(Value from, Value to, Region &region) {
  from.replaceUsesWithIf(
      to, [&](OpOperand &use) { return region.isAncestor(use.getOwner()->getParentRegion()); });
}

void visitUsedValuesDefinedAbove(MutableArrayRef<Region> regions, function_ref<void(OpOperand *)> callback) {
  for (Region &region : regions)
    region.walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        if (!region.isAncestor(use.get().getParentRegion()))
          callback(&use);
    });
}

void getUsedValuesDefinedAbove(MutableArrayRef<Region> regions, SetVector<Value> &values) {
  visitUsedValuesDefinedAbove(regions, [&](OpOperand *use) { values.insert(use->get()); });
}

} // namespace minir
