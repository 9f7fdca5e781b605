// Merging blocks that do the same, perhaps to different values, which then become block arguments.
#include "Transforms/BlockMerging.h"

#include "minir/IR/OperationEquivalence.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/MapVector.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

static bool hasOnlyKnownBranchesTo(Block &block) {
  return all_of(block.getUsers(), IsaPred<BranchOpInterface>);
}

/// Whether the block can be replaced by another: it has no regions, and its values are used nowhere else.
static bool isSelfContained(Block &block) {
  auto escapes = [&](Value value) { return value.isUsedOutsideOfBlock(&block); };
  return !block.isEntryBlock() && hasOnlyKnownBranchesTo(block) && none_of(block.getArguments(), escapes) &&
         none_of(block,
                 [&](Operation &op) { return op.getNumRegions() != 0 || any_of(op.getResults(), escapes); });
}

using Differences = SmallVector<std::pair<OpOperand *, Value>>;

/// The operands of `leader` for which `other` uses another outside value; nothing if they differ in any other
/// way.
static std::optional<Differences> findDifferences(Block &leader, Block &other) {
  if (leader.getArgumentTypes() != other.getArgumentTypes() ||
      leader.getOperations().size() != other.getOperations().size() ||
      !equal(leader.getSuccessors(), other.getSuccessors()))
    return std::nullopt;
  DenseMap<Value, Value> counterparts;
  for (auto [mine, theirs] : zip(leader.getArguments(), other.getArguments()))
    counterparts[mine] = theirs;
  Differences differences;
  for (auto [op, otherOp] : zip(leader, other)) {
    if (!OperationEquivalence::haveSameKind(&op, &otherOp))
      return std::nullopt;
    for (auto [use, theirs] : zip(op.getOpOperands(), otherOp.getOperands())) {
      Value mine = use.get();
      if (mine.getParentBlock() == &leader || theirs.getParentBlock() == &other) {
        if (counterparts.lookup(mine) != theirs)
          return std::nullopt;
      } else if (mine != theirs) {
        // A branch cannot pass on its own result.
        auto comesFromBranch = [](Value value) {
          return value.getDefiningOp() && value.getDefiningOp()->hasSuccessors();
        };
        if (mine.getType() != theirs.getType() || comesFromBranch(mine) || comesFromBranch(theirs))
          return std::nullopt;
        differences.emplace_back(&use, theirs);
      }
    }
    for (auto [mine, theirs] : zip(op.getResults(), otherOp.getResults()))
      counterparts[mine] = theirs;
  }
  return differences;
}

/// Merges into `leader` all of `others` that it can, and takes those out of the list.
static bool absorb(RewriterBase &rewriter, Block &leader, SmallVectorImpl<Block *> &others) {
  SmallVector<std::pair<Block *, Differences>> members = {{&leader, {}}};
  erase_if(others, [&](Block *other) {
    std::optional<Differences> differences = findDifferences(leader, *other);
    if (differences)
      members.emplace_back(other, std::move(*differences));
    return differences.has_value();
  });
  if (members.size() == 1)
    return false;

  // For each operand that varies, its value in each member. Operands that vary alike share an argument.
  DenseMap<OpOperand *, SmallVector<Value>> columns;
  for (auto [index, member] : enumerate(members))
    for (auto [use, value] : member.second)
      columns.try_emplace(use, members.size(), use->get()).first->second[index] = value;
  MapVector<ArrayRef<Value>, SmallVector<OpOperand *>> usesByColumn;
  for (Operation &op : leader)
    for (OpOperand &use : op.getOpOperands())
      if (columns.contains(&use))
        usesByColumn[columns.at(&use)].push_back(&use);

  for (auto &[column, uses] : usesByColumn) {
    Value argument;
    rewriter.modifyOpInPlace(leader.getParentOp(), [&, first = column.front()] {
      argument = leader.addArgument(first.getType(), first.getLoc());
    });
    for (OpOperand *use : uses)
      rewriter.modifyOpInPlace(use->getOwner(), [&] { use->set(argument); });
  }
  if (!usesByColumn.empty()) {
    DenseMap<Block *, size_t> rows;
    for (auto [index, member] : enumerate(members))
      rows[member.first] = index;
    editIncomingOperands(rewriter, to_vector(make_first_range(members)),
                         [&](Block *member, SmallVectorImpl<Value> &operands) {
                           for (const auto &entry : usesByColumn)
                             operands.push_back(entry.first[rows.lookup(member)]);
                         });
  }
  for (const auto &member : drop_begin(members)) {
    rewriter.replaceAllUsesWith(member.first, &leader);
    rewriter.eraseBlock(member.first);
  }
  return true;
}

static bool mergeOnce(RewriterBase &rewriter, Region &region) {
  MapVector<hash_code, SmallVector<Block *>> lookAlikes;
  for (Block &block : region) {
    // A block that branches to itself would have to pass itself the new arguments while they are being added.
    if (!isSelfContained(block) || is_contained(block.getSuccessors(), &block))
      continue;
    hash_code hash = hash_combine_range(block.getSuccessors());
    for (Operation &op : block)
      hash = hashMix(hash, OperationEquivalence::hashKind(&op));
    lookAlikes[hash].push_back(&block);
  }
  bool changed = false;
  for (auto &[hash, blocks] : lookAlikes) {
    while (blocks.size() > 1) {
      Block *leader = blocks.front();
      blocks.erase(blocks.begin());
      changed |= absorb(rewriter, *leader, blocks);
    }
  }
  return changed;
}

/// The value that every branch passes for `argument`; null if they differ.
static Value findOnlyIncomingValue(BlockArgument argument) {
  Value only;
  for (BlockOperand &edge : argument.getOwner()->getUses()) {
    auto branch = cast<BranchOpInterface>(edge.getOwner());
    Value passed = branch.getSuccessorOperands(edge.getOperandNumber())[argument.getArgNumber()].get();
    if (only && passed != only)
      return nullptr;
    only = passed;
  }
  return only == argument ? nullptr : only;
}

static bool dropRedundantArguments(RewriterBase &rewriter, Region &region) {
  DenseSet<Value> redundant;
  for (Block &block : make_filter_range(region, hasOnlyKnownBranchesTo)) {
    for (BlockArgument argument : block.getArguments()) {
      if (Value only = findOnlyIncomingValue(argument)) {
        rewriter.replaceAllUsesWith(argument, only);
        redundant.insert(argument);
      }
    }
  }
  return eraseBlockArguments(rewriter, region, [&](Value argument) { return redundant.contains(argument); });
}

bool mergeBlocksOf(RewriterBase &rewriter, Region &region) {
  if (region.getBlocks().size() < 2)
    return false;
  bool changed = false;
  while (mergeOnce(rewriter, region))
    changed = true;
  changed |= dropRedundantArguments(rewriter, region);
  return changed;
}

} // namespace minir::detail
