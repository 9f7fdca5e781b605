// --mem2reg. PromotionPlan.cpp finds where each variable needs a block argument; this file renames.
//
// One walk down the dominator tree keeps what each variable holds. A block argument or a store sets it, a
// load is replaced by it, and a branch passes it on. On the way back up, what a block has set is undone.
//
//   before                                  x holds      after
//   ^entry:  store %zero, %x                %zero
//            br ^head                                    br ^head(%zero)
//   ^head:                                  %a           ^head(%a):
//            %1 = load %x
//            %2 = addi %1, %one                          %2 = addi %a, %one
//            store %2, %x                   %2
//            cond_br %c, ^head, ^exit                    cond_br %c, ^head(%2), ^exit
//
// MLIR walks the region once for each variable.
#include "minir/Scalar/Mem2Reg.h"

#include "Scalar/PromotionPlan.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Rewrite/Explanations.h"
#include "minir/Scalar/Passes.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir::scalar {
namespace {

using Allocators = SmallVector<PromotableAllocationOpInterface>;

/// Promotes some slots of one region together.
class Renamer {
public:
  Renamer(OpBuilder &builder, const DataLayout &layout) : builder(builder), layout(layout) {}

  /// Refuses a plan that shares an op with an earlier one, since that op may be replaced by others.
  bool add(PromotionPlan &&plan);
  /// Appends to `left` the ops that make further slots.
  void run(Region &region, const DominanceInfo &dominance, Allocators &left);

private:
  struct Variable {
    PromotionPlan plan;
    Value defaultValue = {}, held = {};
    SmallVector<std::pair<Operation *, Value>, 0> stores = {};
  };
  void renameBlock(Block *block, bool isReachable);
  void renameAccess(PromotableMemOpInterface access, unsigned variable, bool isReachable);
  void passValuesOn(Block *block);
  void hold(unsigned variable, Value value);
  void undoUntil(size_t numChanges);
  void releaseOtherUser(PromotableOpInterface user);

  OpBuilder &builder;
  const DataLayout &layout;
  SmallVector<Variable, 0> variables;
  /// By their numbers: the variable that an op makes or uses, and those that a block has new arguments for.
  DenseMap<Operation *, unsigned> variableOfOp;
  DenseMap<Block *, SmallVector<unsigned, 2>> mergedVariables;
  SmallVector<std::pair<unsigned, Value>, 0> undoLog;
  /// Each after the ops that define its operands.
  SmallVector<Operation *, 0> otherUsers, toErase;
  BlockingUses set;
};

bool Renamer::add(PromotionPlan &&plan) {
  auto isTaken = [&](const auto &entry) { return variableOfOp.contains(entry.first); };
  if (variableOfOp.contains(plan.allocator) || any_of(plan.users, isTaken))
    return false;
  unsigned number = variables.size();
  variableOfOp[plan.allocator] = number;
  for (auto &[user, uses] : plan.users)
    variableOfOp[user] = number;

  builder.setInsertionPointToStart(plan.slot.ptr.getParentBlock());
  Value defaultValue = plan.allocator.getDefaultValue(plan.slot, builder);
  for (Block *block : plan.mergeBlocks) {
    mergedVariables[block].push_back(number);
    BlockArgument argument = block->addArgument(plan.slot.elemType, plan.slot.ptr.getLoc());
    builder.setInsertionPointToStart(block);
    plan.allocator.handleBlockArgument(plan.slot, argument, builder);
  }
  variables.push_back({std::move(plan), defaultValue, defaultValue});
  return true;
}

void Renamer::run(Region &region, const DominanceInfo &dominance, Allocators &left) {
  if (variables.empty())
    return;
  // In this order a block's dominators are on the path to it. For each: the size of the log when it was done.
  SmallVector<size_t> path = {0};
  for (Block *block : dominance.getBlocksInTreeOrder(region)) {
    path.resize(dominance.getNode(block)->getLevel() + 1);
    undoUntil(path.back());
    renameBlock(block, /*isReachable=*/true);
    path.push_back(undoLog.size());
  }
  undoUntil(0);
  for (Block &block : region)
    if (!dominance.isReachableFromEntry(&block))
      renameBlock(&block, /*isReachable=*/false);

  for (Operation *user : reverse(otherUsers))
    releaseOtherUser(PromotableOpInterface(user));
  for (Operation *op : toErase)
    op->dropAllReferences();
  for (Operation *op : toErase)
    op->erase();
  for (Variable &variable : variables) {
    PromotionPlan &plan = variable.plan;
    builder.setInsertionPoint(plan.allocator);
    if (auto next = plan.allocator.handlePromotionComplete(plan.slot, variable.defaultValue, builder))
      left.push_back(*next);
  }
}

/// In a block that cannot be reached, each variable keeps its default value.
void Renamer::renameBlock(Block *block, bool isReachable) {
  if (auto merged = mergedVariables.find(block); merged != mergedVariables.end())
    for (auto [variable, argument] :
         zip(merged->second, block->getArguments().take_back(merged->second.size())))
      hold(variable, argument);

  for (Operation &op : make_early_inc_range(*block)) {
    auto found = variableOfOp.find(&op);
    if (found == variableOfOp.end() || variables[found->second].plan.allocator == &op)
      continue;
    if (auto access = dyn_cast<PromotableMemOpInterface>(op))
      renameAccess(access, found->second, isReachable);
    else
      otherUsers.push_back(&op);
  }
  passValuesOn(block);
}

void Renamer::renameAccess(PromotableMemOpInterface access, unsigned number, bool isReachable) {
  Variable &variable = variables[number];
  const MemorySlot &slot = variable.plan.slot;
  Value before = variable.held;
  builder.setInsertionPointAfter(access);
  if (isReachable && access.storesTo(slot)) {
    hold(number, access.getStored(slot, builder, before, layout));
    variable.stores.push_back({access, variable.held});
  }
  fillSet(set, variable.plan.users[access]);
  if (access.removeBlockingUses(slot, set, builder, before, layout) == DeletionKind::Delete)
    toErase.push_back(access);
}

void Renamer::passValuesOn(Block *block) {
  if (none_of(block->getSuccessors(), [&](Block *next) { return mergedVariables.contains(next); }))
    return;
  auto branch = cast<BranchOpInterface>(block->getTerminator());
  SmallVector<SmallVector<Value, 2>, 2> passed = branch.getAllSuccessorOperands();
  for (auto [next, values] : zip(block->getSuccessors(), passed))
    for (unsigned variable : mergedVariables.lookup(next))
      values.push_back(variables[variable].held);
  branch.setSuccessorOperands(passed);
}

void Renamer::hold(unsigned variable, Value value) {
  undoLog.push_back({variable, variables[variable].held});
  variables[variable].held = value;
}

void Renamer::undoUntil(size_t numChanges) {
  while (undoLog.size() > numChanges) {
    auto [variable, value] = undoLog.pop_back_val();
    variables[variable].held = value;
  }
}

void Renamer::releaseOtherUser(PromotableOpInterface user) {
  Variable &variable = variables[variableOfOp[user]];
  builder.setInsertionPointAfter(user);
  if (user.requiresReplacedValues())
    user.visitReplacedValues(variable.stores, builder);
  if (user.removeBlockingUses(fillSet(set, variable.plan.users[user]), builder) == DeletionKind::Delete)
    toErase.push_back(user);
}

MapVector<Region *, Allocators> groupByRegion(ArrayRef<PromotableAllocationOpInterface> allocators) {
  MapVector<Region *, Allocators> groups;
  for (PromotableAllocationOpInterface allocator : allocators)
    if (SmallVector<MemorySlot> slots = allocator.getPromotableSlots(); !slots.empty())
      groups[slots.front().ptr.getParentRegion()].push_back(allocator);
  return groups;
}

/// Promotes at most one slot of each allocator, and leaves in the list those that have more. Says whether
/// there was any.
bool promoteOnce(Region &region, Allocators &allocators, OpBuilder &builder, const DataLayout &layout,
                 const DominanceInfo &dominance, Mem2RegStatistics statistics) {
  DominanceFrontier frontiers(region, dominance);
  Renamer renamer(builder, layout);
  auto tryToAdd = [&](PromotableAllocationOpInterface allocator, MemorySlot slot) {
    PromotionPlan plan(allocator, slot, layout, frontiers);
    size_t numArguments = plan.mergeBlocks.size();
    if (plan.obstacle || slot.ptr.getParentRegion() != &region || !renamer.add(std::move(plan)))
      return false;
    if (statistics.promotedAmount)
      ++*statistics.promotedAmount;
    if (statistics.newBlockArgumentAmount)
      *statistics.newBlockArgumentAmount += numArguments;
    return true;
  };

  Allocators left;
  for (PromotableAllocationOpInterface allocator : allocators)
    if (none_of(allocator.getPromotableSlots(), [&](MemorySlot slot) { return tryToAdd(allocator, slot); }))
      left.push_back(allocator);
  bool hasPromoted = left.size() != allocators.size();
  renamer.run(region, dominance, left);
  allocators = left;
  return hasPromoted;
}

Allocators findAllocators(Operation *root) {
  Allocators allocators;
  for (Region &region : root->getRegions())
    region.walk([&](PromotableAllocationOpInterface allocator) { allocators.push_back(allocator); });
  return allocators;
}

struct Mem2Reg : PassWrapper<Mem2Reg, OperationPass<>> {
  StringRef getName() const override { return "Mem2Reg"; }
  StringRef getArgument() const override { return "mem2reg"; }
  StringRef getDescription() const override { return "Turn variables in memory into SSA values"; }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    DominanceInfo dominance;
    (void)tryToPromoteMemorySlots(findAllocators(getOperation()), rewriter, DataLayout(), dominance,
                                  {&numPromoted, &numArguments});
    if (simplifies)
      (void)simplifyRegions(rewriter, getOperation()->getRegions());
  }

  bool explain(Operation *root, Explanations &explanations) override {
    Allocators allocators = findAllocators(root);
    for (PromotableAllocationOpInterface allocator : allocators)
      if (allocator.getPromotableSlots().empty())
        explanations.add(allocator.getLoc(), "stays in memory",
                         "it is no single value of a type with a default");
    DominanceInfo dominance;
    for (auto &[region, ofRegion] : groupByRegion(allocators)) {
      DominanceFrontier frontiers(*region, dominance);
      for (PromotableAllocationOpInterface allocator : ofRegion)
        for (MemorySlot slot : allocator.getPromotableSlots())
          if (PromotionPlan plan(allocator, slot, DataLayout(), frontiers); plan.obstacle)
            explanations.add(allocator.getLoc(), "stays in memory", plan.reason)
                    .attachNote(plan.obstacle->getLoc())
                << "by this '" << plan.obstacle->getName() << "'";
    }
    return !allocators.empty();
  }

  Option<bool> simplifies{*this, "region-simplify",
                          cl::desc("Also erase unreachable blocks, and merge equal ones"), cl::init(false)};
  Statistic numPromoted{this, "promoted slots", "Variables that left memory"};
  Statistic numArguments{this, "new block args", "Block arguments that they needed"};
};

} // namespace
} // namespace minir::scalar

namespace minir {

LogicalResult tryToPromoteMemorySlots(ArrayRef<PromotableAllocationOpInterface> allocators,
                                      OpBuilder &builder, const DataLayout &dataLayout,
                                      DominanceInfo &dominance, Mem2RegStatistics statistics) {
  OpBuilder::InsertionGuard guard(builder);
  MapVector<Region *, scalar::Allocators> groups = scalar::groupByRegion(allocators);
  // Promoting a variable that held the address of another may free that one, so this goes in rounds.
  for (bool hasPromoted = false;; hasPromoted = true) {
    bool hasProgress = false;
    for (auto &[region, left] : groups)
      if (!left.empty())
        hasProgress |= scalar::promoteOnce(*region, left, builder, dataLayout, dominance, statistics);
    if (!hasProgress)
      return success(hasPromoted);
  }
}

std::unique_ptr<Pass> createMem2Reg(Mem2RegOptions options) {
  auto pass = std::make_unique<scalar::Mem2Reg>();
  pass->simplifies = options.enableRegionSimplification;
  return pass;
}

} // namespace minir
