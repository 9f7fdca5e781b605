// CSE: one walk down the dominator tree, with a table of the ops that dominate the current one.
#include "minir/Transforms/CSE.h"

#include "minir/IR/OperationEquivalence.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Pass/Pass.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/Passes.h"

namespace minir {
namespace {

/// A stack of ops, each linked to the previous one with the same hash. Leaving a scope pops its ops.
class AvailableOps {
public:
  struct Entry {
    Operation *op;
    hash_code hash;
    unsigned numWritesBefore;
    unsigned previous = 0; ///< One more than its index; 0 if there is none.
  };

  /// The latest entry from `first` on that is equivalent to `entry`; or null, after adding `entry`.
  const Entry *findOrAdd(Entry entry, size_t first, function_ref<bool(const Entry &)> isUsable) {
    unsigned &latest = latestByHash[entry.hash];
    for (unsigned link = latest; link > first; link = entries[link - 1].previous)
      if (const Entry &other = entries[link - 1]; OperationEquivalence::isEquivalentTo(other.op, entry.op)) {
        if (isUsable(other))
          return &other;
        break;
      }
    entry.previous = std::exchange(latest, entries.size() + 1);
    entries.push_back(entry);
    return nullptr;
  }

  size_t size() const { return entries.size(); }
  void truncate(size_t size) {
    if (size == 0) {
      entries.clear();
      latestByHash.clear();
    }
    for (; entries.size() > size; entries.pop_back()) {
      if (entries.back().previous)
        latestByHash[entries.back().hash] = entries.back().previous;
      else
        latestByHash.erase(entries.back().hash);
    }
  }

private:
  SmallVector<Entry, 0> entries;
  DenseMap<hash_code, unsigned> latestByHash;
};

class Eliminator {
public:
  Eliminator(RewriterBase &rewriter, DominanceInfo &dominance) : rewriter(rewriter), dominance(dominance) {}
  void simplifyRegions(Operation *op);
  bool changed = false;

private:
  void simplifyRegion(Region &region);
  void simplifyOp(Operation *op);

  RewriterBase &rewriter;
  DominanceInfo &dominance;
  AvailableOps available;
  size_t firstVisible = 0; ///< Earlier entries lie outside an op that is isolated from above.
  unsigned numWrites = 0;  ///< How many of the ops so far may have changed memory.
};

void Eliminator::simplifyRegions(Operation *op) {
  size_t outerFirstVisible = firstVisible;
  if (op->mightHaveTrait<IsIsolatedFromAbove>())
    firstVisible = available.size();
  for (Region &region : op->getRegions())
    simplifyRegion(region);
  firstVisible = outerFirstVisible;
}

void Eliminator::simplifyRegion(Region &region) {
  // The path from the root of the dominator tree, with the size of the table when each block was entered.
  SmallVector<std::pair<Block *, size_t>> path;
  size_t outerSize = available.size();
  for (Block *block : dominance.getBlocksInTreeOrder(region)) {
    while (!path.empty() && path.back().first != dominance.getImmediateDominator(block))
      available.truncate(path.pop_back_val().second);
    path.emplace_back(block, available.size());
    for (Operation &op : make_early_inc_range(*block))
      simplifyOp(&op);
  }
  available.truncate(outerSize);
}

void Eliminator::simplifyOp(Operation *op) {
  if (op->getNumRegions() != 0)
    simplifyRegions(op);
  if (isOpTriviallyDead(op)) {
    changed = true;
    return rewriter.eraseOp(op);
  }
  SmallVector<MemoryEffects::EffectInstance, 2> effects;
  auto has = [&](auto isOfKind) {
    return any_of(effects, [&](const auto &effect) { return isOfKind(effect.getEffect()); });
  };
  bool areKnown = op->hasTrait<NoMemoryEffect>() || succeeded(collectEffects(op, effects));
  if (!areKnown || has(IsaPred<MemoryEffects::Write, MemoryEffects::Free>)) {
    ++numWrites;
    return;
  }
  if (op->getNumResults() == 0 || op->hasTrait<IsTerminator>() || has(IsaPred<MemoryEffects::Allocate>))
    return;

  bool isLocal = !effects.empty() || op->hasTrait<DependsOnParentOp>();
  const auto *earlier = available.findOrAdd({op, OperationEquivalence::computeHash(op), numWrites},
                                            firstVisible, [&](const AvailableOps::Entry &other) {
                                              return (!isLocal || other.op->getBlock() == op->getBlock()) &&
                                                     (effects.empty() || other.numWritesBefore == numWrites);
                                            });
  if (!earlier)
    return;
  if (isa<UnknownLoc>(earlier->op->getLoc()))
    earlier->op->setLoc(op->getLoc());
  rewriter.replaceOp(op, earlier->op);
  changed = true;
}

struct CSE : PassWrapper<CSE, OperationPass<>> {
  StringRef getName() const override { return "CSE"; }
  StringRef getArgument() const override { return "cse"; }
  StringRef getDescription() const override { return "Merge ops that compute the same"; }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    DominanceInfo dominance;
    bool changed = false;
    eliminateCommonSubExpressions(rewriter, dominance, getOperation(), &changed);
    if (!changed)
      markAllAnalysesPreserved();
  }
};

} // namespace

void eliminateCommonSubExpressions(RewriterBase &rewriter, DominanceInfo &dominance, Operation *op,
                                   bool *changed) {
  Eliminator eliminator(rewriter, dominance);
  eliminator.simplifyRegions(op);
  if (changed)
    *changed = eliminator.changed;
}

std::unique_ptr<Pass> createCSEPass() { return std::make_unique<CSE>(); }

} // namespace minir
