// The greedy driver. It listens to its own rewriter, and queues what each change may have made simpler.
//
//   %a = addi %x, %zero     1. %a folds to %x and is erased. That changes %b, and queues %zero.
//   %b = muli %a, %one      2. %zero is dead, and is erased.
//   %c = subi %b, %x        3. %b folds to %x, which changes %c; %one goes like %zero.
//   return %c               4. %c is now x - x, and folds to 0.
//
// An *iteration* queues all ops, drains the worklist and simplifies the regions. Iterations repeat until one
// changes nothing.
//
// Each attempt to change the IR is a *step*. `runStep(kind, name, op, attempt)` just calls `attempt`; if
// anyone is watching, such as --trace, it also tells them before and after (Audience.h). On a first reading,
// take it for `attempt()`.
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

#include "Rewrite/Audience.h"
#include "Rewrite/PatternBuckets.h"
#include "Transforms/ConstantPool.h"
#include "Transforms/Cycles.h"
#include "Transforms/NestedWorklist.h"
#include "Transforms/RunawayGuard.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Support/DenseSet.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir {
namespace {

class GreedyDriver final : public detail::Audience {
public:
  GreedyDriver(Operation *root, Region *scope, const FrozenRewritePatternSet &patterns,
               const GreedyRewriteConfig &config)
      : Audience(root, config.getListener(), config.getObservers()), patterns(patterns), config(config),
        scope(config.getScope() ? config.getScope() : scope), rewriter(root->getContext()),
        worklist(root->getContext(), this->scope, isStrict() ? &visitable : nullptr) {
    rewriter.setListener(this);
    wantsReasons = isObserved();
  }

  GreedyOutcome runOnRegion(Region &region, bool &changed);
  GreedyOutcome runOnOps(ArrayRef<Operation *> ops, bool &changed, bool &allErased);

private:
  using Kind = RewriteStep::Kind;

  bool iterate(Region &region);
  bool eraseUnreachable(Region &region);
  bool simplify(Region &region);
  bool queueAll(Region &region);
  size_t queueContents(Region &region, detail::ConstantPool &constants);
  bool drain();
  StringRef visit(Operation *op);
  bool replaceByFolded(Operation *op);

  void queue(Operation *op) { worklist.pushWithAncestors(op); }
  void queueDefinitionsOfOperands(Operation *op);
  void forget(Operation *op);
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous, Region::iterator previousPosition) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;

  bool isStrict() const { return config.getStrictness() != GreedyRewriteStrictness::AnyOp; }
  bool hasFailed() const { return ranAway || wantsToStop(); }

  const FrozenRewritePatternSet &patterns;
  const GreedyRewriteConfig &config;
  Region *scope;
  PatternRewriter rewriter;
  DenseSet<Operation *> visitable; ///< In strict mode.
  detail::NestedWorklist worklist;
  detail::RunawayGuard guard;
  bool ranAway = false;
  /// Whether some region has had several blocks in this iteration. If none has, no block can be unreachable
  /// or merged, and the driver does not look for such.
  bool hasBranches = false;
  int64_t numRewrites = 0;
  SmallVector<OpFoldResult, 2> folded;
  SmallVector<const RewritePattern *, 8> candidates;
  DenseSet<Operation *> behindCycles;
  DenseSet<Operation *> survivors; ///< Of the ops given to runOnOps.
};

GreedyOutcome GreedyDriver::runOnRegion(Region &region, bool &changed) {
  if (isStrict())
    region.walk([&](Operation *op) { visitable.insert(op); });
  for (int64_t iteration = 0; iteration != config.getMaxIterations(); ++iteration) {
    bool progress = iterate(region);
    changed |= progress;
    if (hasFailed())
      return GreedyOutcome::Error;
    if (!progress)
      return GreedyOutcome::Converged;
  }
  return GreedyOutcome::LimitReached;
}

/// Says whether that made progress. Moving constants is none.
bool GreedyDriver::iterate(Region &region) {
  Operation *root = region.getParentOp();
  runStep(Kind::Constants, "gather constants", root, [&] { return queueAll(region); });
  bool progress = hasBranches && eraseUnreachable(region);
  progress |= drain();
  // Without branches only a rewrite can leave something dead behind, since every op has just been visited.
  if ((progress || hasBranches) && !hasFailed() &&
      config.getRegionSimplificationLevel() != GreedySimplifyRegionLevel::Disabled)
    progress |= runStep(Kind::Regions, "simplify regions", root, [&] { return simplify(region); });
  return progress;
}

bool GreedyDriver::eraseUnreachable(Region &region) {
  return runStep(Kind::Regions, "erase unreachable blocks", region.getParentOp(),
                 [&] { return succeeded(eraseUnreachableBlocks(rewriter, region)); });
}

bool GreedyDriver::simplify(Region &region) {
  if (!hasBranches)
    return succeeded(eraseDeadOps(rewriter, region));
  bool mergesBlocks = config.getRegionSimplificationLevel() == GreedySimplifyRegionLevel::Aggressive;
  return succeeded(simplifyRegions(rewriter, region, mergesBlocks));
}

GreedyOutcome GreedyDriver::runOnOps(ArrayRef<Operation *> ops, bool &changed, bool &allErased) {
  survivors.insert(ops.begin(), ops.end());
  visitable = survivors;
  for (Operation *op : ops)
    worklist.push(op);
  guard.beginIteration(ops.size());
  changed = drain();
  allErased = survivors.empty();
  if (hasFailed())
    return GreedyOutcome::Error;
  return worklist.pop() ? GreedyOutcome::LimitReached : GreedyOutcome::Converged;
}

/// Starts an iteration, and says whether that moved or merged any constant.
bool GreedyDriver::queueAll(Region &region) {
  worklist.clear();
  hasBranches = false;
  behindCycles.clear();
  detail::ConstantPool constants;
  guard.beginIteration(queueContents(region, constants));
  if (config.getUseTopDownTraversal())
    worklist.reverse();
  return constants.hasChangedIR();
}

/// Queues each op before those in its regions if the driver goes top down, and otherwise after. Counts them.
size_t GreedyDriver::queueContents(Region &region, detail::ConstantPool &constants) {
  hasBranches |= region.getBlocks().size() > 1;
  detail::findOpsBehindCycles(region, behindCycles);
  bool isTopDown = config.getUseTopDownTraversal(), gathersConstants = config.isConstantCSEEnabled();
  size_t numOps = 0;
  for (Block &block : region) {
    for (Operation &op : make_early_inc_range(block)) {
      if (gathersConstants && op.hasTrait<ConstantLike>() && !constants.add(&op, rewriter))
        continue;
      if (isTopDown)
        queue(&op);
      for (Region &nested : op.getRegions())
        numOps += queueContents(nested, constants);
      if (!isTopDown)
        queue(&op);
      ++numOps;
    }
  }
  return numOps;
}

/// Visits ops until none is waiting, and says whether any step applied.
bool GreedyDriver::drain() {
  bool changed = false;
  numRewrites = 0;
  while (numRewrites != config.getMaxNumRewrites() && !hasFailed()) {
    Operation *op = worklist.pop();
    if (!op)
      break;
    OperationName name = op->getName();
    Location loc = op->getLoc();
    int64_t numRewritesBefore = numRewrites;
    StringRef step = visit(op);
    if (step.empty())
      continue;
    changed = true;
    // A limit on rewrites takes the place of the guard for patterns, but does not bound folds.
    if (config.getMaxNumRewrites() != GreedyRewriteConfig::kNoLimit && numRewrites != numRewritesBefore)
      guard.refund();
    if (worklist.hasSeenTooDeepOp())
      guard.giveUpSoon();
    // In a loop that a rewrite has cut off, an op may come to use its own result, and match for ever.
    if (guard.isAboutToWatch() && hasBranches && scope && eraseUnreachable(*scope))
      guard.refund();
    ranAway = failed(guard.count(step, name, loc));
  }
  return changed;
}

/// Takes the first step that applies to `op`, and gives its name; nothing if none does.
StringRef GreedyDriver::visit(Operation *op) {
  constexpr StringRef kDeadOp = "erase dead op", kFold = "fold";
  if (isOpTriviallyDead(op)) {
    runStep(Kind::DeadOp, kDeadOp, op, [&] {
      rewriter.eraseOp(op);
      return true;
    });
    return kDeadOp;
  }
  if (!behindCycles.empty() && behindCycles.contains(op))
    return {};
  auto fold = [&] {
    folded.clear();
    return succeeded(op->fold(folded)) && replaceByFolded(op);
  };
  if (config.isFoldingEnabled() && op->getInfo().mayFold() && !op->hasTrait<ConstantLike>() &&
      runStep(Kind::Fold, kFold, op, fold))
    return kFold;
  // An observer may want to hear why each pattern refuses.
  ArrayRef<const RewritePattern *> offered =
      detail::PatternBuckets::getCandidates(patterns, op, /*wantsAll=*/isObserved(), candidates);
  for (const RewritePattern *pattern : offered) {
    if (wantsToStop())
      break;
    rewriter.setInsertionPoint(op);
    if (runPattern(*pattern, op, [&] { return succeeded(pattern->matchAndRewrite(op, rewriter)); })) {
      ++numRewrites;
      return pattern->getDebugName();
    }
  }
  return {};
}

[[gnu::noinline]] bool GreedyDriver::replaceByFolded(Operation *op) {
  SmallVector<Value, 2> replacements;
  rewriter.setInsertionPoint(op);
  if (failed(rewriter.materializeFold(op, folded, replacements)))
    return false;
  if (replacements.empty())
    notifyOperationModified(op);
  else
    rewriter.replaceOp(op, replacements);
  return true;
}

/// A value that is left with one user or none may now be dead, or match a pattern that wants a single use.
void GreedyDriver::queueDefinitionsOfOperands(Operation *op) {
  auto hasAtMostOneOtherUser = [op](Value value) {
    Operation *other = nullptr;
    for (Operation *user : value.getUsers()) {
      if (user != op && other && user != other)
        return false;
      other = user == op ? other : user;
    }
    return true;
  };
  Value previous;
  for (OpOperand &use : op->getOpOperands()) {
    Value operand = use.get();
    if (!operand || operand == previous)
      continue;
    previous = operand;
    if (Operation *definition = operand.getDefiningOp(); definition && hasAtMostOneOtherUser(operand))
      queue(definition);
  }
}

void GreedyDriver::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) {
  Audience::notifyOperationInserted(op, previous);
  if (config.getStrictness() == GreedyRewriteStrictness::ExistingAndNewOps)
    visitable.insert(op);
  worklist.noteMove(op);
  queue(op);
}

void GreedyDriver::notifyBlockInserted(Block *block, Region *previous, Region::iterator previousPosition) {
  Audience::notifyBlockInserted(block, previous, previousPosition);
  hasBranches |= !block->getParent()->hasOneBlock();
  worklist.noteMove(block);
}

void GreedyDriver::notifyOperationModified(Operation *op) {
  Audience::notifyOperationModified(op);
  queue(op);
}

[[gnu::flatten]] void GreedyDriver::notifyOperationErased(Operation *op) {
  Audience::notifyOperationErased(op);
  queueDefinitionsOfOperands(op);
  worklist.remove(op);
  if (!behindCycles.empty() || !visitable.empty())
    forget(op);
}

[[gnu::noinline]] void GreedyDriver::forget(Operation *op) {
  behindCycles.erase(op);
  visitable.erase(op);
  survivors.erase(op);
}

GreedyOutcome runOnRegion(Region &region, const FrozenRewritePatternSet &patterns,
                          const GreedyRewriteConfig &config, bool &changed) {
  Operation *root = region.getParentOp();
  if (!root->hasTrait<IsIsolatedFromAbove>())
    reportFatalError("patterns can only be applied greedily to an op that is isolated from above, and '" +
                     root->getName().getStringRef().str() + "' is not");
  return GreedyDriver(root, &region, patterns, config).runOnRegion(region, changed);
}

} // namespace

GreedyOutcome rewriteGreedily(Operation *op, const FrozenRewritePatternSet &patterns,
                              const GreedyRewriteConfig &config, bool *changed) {
  GreedyOutcome worst = GreedyOutcome::Converged;
  bool changedAny = false;
  for (Region &region : op->getRegions())
    if (worst != GreedyOutcome::Error)
      worst = std::max(worst, runOnRegion(region, patterns, config, changedAny));
  if (changed)
    *changed = changedAny;
  return worst;
}

LogicalResult applyPatternsGreedily(Region &region, const FrozenRewritePatternSet &patterns,
                                    const GreedyRewriteConfig &config, bool *changed) {
  bool changedAny = false;
  GreedyOutcome outcome = runOnRegion(region, patterns, config, changedAny);
  if (changed)
    *changed = changedAny;
  return success(outcome == GreedyOutcome::Converged);
}

LogicalResult applyOpPatternsGreedily(ArrayRef<Operation *> ops, const FrozenRewritePatternSet &patterns,
                                      const GreedyRewriteConfig &config, bool *changed, bool *allErased) {
  GreedyOutcome outcome = GreedyOutcome::Converged;
  bool changedAny = false, erasedAll = true;
  if (!ops.empty()) {
    Region *scope = ops.front()->getParentRegion();
    for (Operation *op : ops)
      while (scope && !scope->findAncestorOpInRegion(*op))
        scope = scope->getParentRegion();
    Operation *root = scope && scope->getParentOp() ? scope->getParentOp() : ops.front();
    outcome = GreedyDriver(root, scope, patterns, config).runOnOps(ops, changedAny, erasedAll);
  }
  if (changed)
    *changed = changedAny;
  if (allErased)
    *allErased = erasedAll;
  return success(outcome == GreedyOutcome::Converged);
}

} // namespace minir
