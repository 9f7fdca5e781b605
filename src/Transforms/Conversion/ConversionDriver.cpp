// The conversion driver: a search, depth first, for a way from each op to legal ones.
//
// To *legalize* an op is to find it legal, or else to fold it or apply a pattern, and legalize all that this
// made or changed. If that fails, the journal takes the attempt back and the next pattern has its turn:
//
//   old.a  --P1-->  old.b  --P3-->  odd.c     no pattern, so P3 is undone, and then P1
//          --P2-->  new.a                     legal
//
// No pattern runs on an op that it has led to, so cycles end.
#include "Rewrite/Audience.h"
#include "Transforms/Conversion/PatternOrder.h"
#include "Transforms/Conversion/TypeBridges.h"
#include "Transforms/RunawayGuard.h"

namespace minir {
namespace detail {

class ConversionDriver final : public Audience {
public:
  enum class Mode { Partial, Full, Analysis };
  ConversionDriver(Operation *root, const ConversionTarget &target, const FrozenRewritePatternSet &patterns,
                   ConversionConfig config, Mode mode)
      : Audience(root, config.listener, {}, /*isDeferring=*/true), root(root), target(target),
        order(patterns, target), config(config), mode(mode),
        journal(root->getContext(), isEmpty() ? nullptr : this),
        bridges(journal, !config.allowPatternRollback), rewriter(root->getContext(), journal, bridges) {
    journal.hearReason = [this](Location loc, auto giveReason) { noteReason(loc, giveReason); };
  }
  LogicalResult run(ArrayRef<Operation *> ops);

private:
  /// An attempt that came to nothing, for the notes of an error. Without a pattern, the op has none.
  struct Refusal {
    const Pattern *pattern;
    OperationName op;
    bool isOnInput;
    std::string reason = {};
    std::optional<OperationName> deadEnd = {}; ///< What the pattern left that could not be legalized.
  };

  LogicalResult convertEach(ArrayRef<Operation *> ops, SmallVectorImpl<Operation *> &unknownOps);
  bool legalize(Operation *op);
  /// For an op that a step has touched. Where replacements are made at once, an unknown one may stay.
  bool legalizeOld(Operation *op) { return legalize(op) || (bridges.isEager && !mustConvert(op)); }
  bool legalizeByFolding(Operation *op);
  bool legalizeByPattern(Operation *op, const RewritePattern &pattern);
  bool legalizeProducts(Operation *op, StringRef step, const Journal::Mark &start);
  bool legalizeBlock(Block *block, Operation *op, const Journal::Mark &start);
  void undoTo(const Journal::Mark &start, Operation *op);

  bool isExempt(Operation *op);
  bool mustConvert(Operation *op) const {
    return mode == Mode::Full || (mode == Mode::Partial && target.isIllegal(op));
  }
  bool hasGivenUp() const { return isRunaway || wantsToStop(); }
  void noteReason(Location loc, function_ref<void(Diagnostic &)> giveReason);
  LogicalResult reportFailure(Operation *op);
  void withSettledIR(function_ref<void()> look) override;

  Operation *root;
  const ConversionTarget &target;
  PatternOrder order;
  ConversionConfig config;
  Mode mode;
  Journal journal;
  TypeBridges bridges;
  ConversionPatternRewriter rewriter;
  RunawayGuard guard;
  bool isRunaway = false, isCommitted = false;

  /// The op of the input that is being converted, how many steps lie between it and the op at hand, and the
  /// patterns among those that may not run again.
  Operation *input = nullptr;
  unsigned depth = 0;
  SmallVector<const Pattern *, 8> lineage;
  /// The ops that are recursively legal.
  DenseSet<Operation *> sealed;
  SmallVector<Refusal, 8> refusals;
  std::optional<OperationName> lastStuck;
};

LogicalResult ConversionDriver::run(ArrayRef<Operation *> ops) {
  SmallVector<Operation *, 0> unknownOps;
  LogicalResult status = convertEach(ops, unknownOps);
  if (succeeded(status) && mode != Mode::Analysis) {
    runStep(RewriteStep::Kind::Regions, "finish the conversion", root, [&] {
      bridges.redirectUses();
      status = bridges.resolve(config.buildMaterializations);
      if (failed(status))
        return false;
      for (Operation *op : unknownOps)
        if (!journal.isDoomed(op))
          config.unlegalizedOps->insert(op);
      journal.commit([&](Value old) { return bridges.getNewest(old); });
      isCommitted = true;
      return true;
    });
  }
  // After a breach of the rewriter's contract, the journal may no longer fit the IR.
  if (!isCommitted && !wantsToStop())
    undoTo({}, root);
  return success(succeeded(status) && !wantsToStop());
}

LogicalResult ConversionDriver::convertEach(ArrayRef<Operation *> ops,
                                            SmallVectorImpl<Operation *> &unknownOps) {
  SmallVector<Operation *, 0> inputs;
  for (Operation *op : ops)
    op->walk<WalkOrder::PreOrder>([&](Operation *nested) { inputs.push_back(nested); });
  guard.beginIteration(inputs.size());
  journal.reserve(inputs.size());
  bridges.reserve(inputs.size());

  for (Operation *op : inputs) {
    prefetchNeighbours(op, /*isBackwards=*/false);
    input = op;
    refusals.clear();
    bool isLegal = legalize(op);
    if (hasGivenUp())
      return failure();
    if (!isLegal && mustConvert(op))
      return reportFailure(op);
    if (!isLegal && mode == Mode::Partial && config.unlegalizedOps)
      unknownOps.push_back(op);
    if (isLegal && mode == Mode::Analysis && config.legalizableOps)
      config.legalizableOps->insert(op);
  }
  return success();
}

bool ConversionDriver::isExempt(Operation *op) {
  if (journal.isDoomed(op) || bridges.contains(op))
    return true;
  for (Operation *outer = sealed.empty() ? nullptr : op; outer; outer = outer->getParentOp())
    if (outer != op && sealed.contains(outer))
      return true;
  return false;
}

/// If it fails, the IR is as it was, but for folds in place.
bool ConversionDriver::legalize(Operation *op) {
  if (isExempt(op))
    return true;
  if (auto legal = target.isLegal(op)) {
    if (legal->isRecursivelyLegal && sealed.insert(op).second)
      journal.onUndo([this, op] { sealed.erase(op); });
    return true;
  }

  size_t numRefusals = refusals.size();
  ArrayRef<const RewritePattern *> candidates = order.getCandidates(op->getName());
  bool isDone = legalizeByFolding(op);
  for (size_t i = 0; i < candidates.size() && !isDone && !hasGivenUp(); ++i)
    isDone = legalizeByPattern(op, *candidates[i]);

  if (isDone) {
    refusals.truncate(numRefusals);
    return true;
  }
  if (candidates.empty())
    refusals.push_back({nullptr, op->getName(), depth == 0});
  lastStuck = op->getName();
  return false;
}

bool ConversionDriver::legalizeByFolding(Operation *op) {
  if (config.foldingMode == DialectConversionFoldingMode::Never || !op->getInfo().mayFold() ||
      !op->getBlock() || op->hasTrait<ConstantLike>())
    return false;
  Journal::Mark start = journal.mark();
  OpSnapshot before(op);
  SmallVector<Value, 2> replacements;
  bool hasFolded = runStep(RewriteStep::Kind::Fold, "fold", op, [&] {
    rewriter.setInsertionPoint(op);
    if (failed(rewriter.tryFold(op, replacements)))
      return false;
    if (!replacements.empty()) {
      rewriter.replaceOp(op, replacements);
    } else {
      journal.remember(std::move(before));
      journal.notifyOperationModified(op);
    }
    return true;
  });
  if (!hasFolded || legalizeProducts(op, "fold", start))
    return hasFolded;
  if (!replacements.empty())
    undoTo(start, op);
  return false;
}

bool ConversionDriver::legalizeByPattern(Operation *op, const RewritePattern &pattern) {
  size_t number = refusals.size();
  refusals.push_back({&pattern, op->getName(), depth == 0});
  if (is_contained(lineage, &pattern)) {
    refusals.back().reason = "it led to this op, so applying it again might never end";
    return false;
  }

  Journal::Mark start = journal.mark();
  bool hasApplied = runPattern(pattern, op, [&] {
    if (op->getBlock())
      rewriter.setInsertionPoint(op);
    else
      rewriter.clearInsertionPoint();
    rewriter.converter = nullptr;
    if (succeeded(pattern.matchAndRewrite(op, rewriter)))
      return true;
    journal.undoTo(start);
    return false;
  });
  if (!hasApplied)
    return false;

  lineage.push_back(pattern.hasBoundedRewriteRecursion() ? nullptr : &pattern);
  bool isDone = legalizeProducts(op, pattern.getDebugName(), start);
  lineage.pop_back();
  if (isDone)
    return true;
  refusals[number].deadEnd = lastStuck;
  undoTo(start, op);
  return false;
}

/// Legalizes what a step on `op` has moved, modified and made since `start`.
bool ConversionDriver::legalizeProducts(Operation *op, StringRef step, const Journal::Mark &start) {
  // The search recurses, so it must stop long before the stack does.
  constexpr unsigned kMaxDepth = 500;
  if (depth == kMaxDepth - RunawayGuard::kNumWatched)
    guard.giveUpSoon();
  isRunaway = isRunaway || failed(guard.count(step, op->getName(), op->getLoc()));
  if (hasGivenUp())
    return false;

  ++depth;
  Journal::Mark end = journal.mark();
  bool isDone = true;
  for (size_t i = start.numBlocks; i < end.numBlocks && isDone; ++i)
    isDone = legalizeBlock(journal.blocks[i], op, start);
  for (size_t i = start.numModified; i < end.numModified && isDone; ++i)
    isDone = legalizeOld(journal.modified[i]);
  for (size_t i = start.numMade; i < end.numMade && isDone; ++i)
    isDone = legalize(journal.made[i]);
  // The step may have left the op itself as it was.
  if (isDone && !journal.isDoomed(op) && mustConvert(op))
    isDone = legalize(op);
  --depth;
  return isDone;
}

/// A block that comes into the region of another op may bring arguments that do not suit it.
bool ConversionDriver::legalizeBlock(Block *block, Operation *op, const Journal::Mark &start) {
  Operation *owner = block->getParentOp();
  if (!owner || owner == op || block->args_empty())
    return true;
  if (const TypeConverter *converter = rewriter.regionConverters.lookup(block->getParent())) {
    auto conversion = converter->convertBlockSignature(block);
    if (conversion)
      rewriter.applySignatureConversion(block, *conversion, converter);
    lastStuck = owner->getName();
    return conversion.has_value();
  }
  bool isNew = is_contained(ArrayRef<Operation *>(journal.made).drop_front(start.numMade), owner);
  return isNew || legalizeOld(owner);
}

void ConversionDriver::undoTo(const Journal::Mark &start, Operation *op) {
  runStep(RewriteStep::Kind::Regions, "undo", op, [&] {
    journal.undoTo(start);
    return true;
  });
}

/// It finishes the conversion for a moment, which takes time for each op replaced so far.
void ConversionDriver::withSettledIR(function_ref<void()> look) {
  constexpr size_t kMostDoomed = 2000;
  Journal::Mark start = journal.mark();
  if (isCommitted || bridges.isEager)
    return look();
  if (start.numDoomed > kMostDoomed)
    return;
  Listener *audience = std::exchange(journal.audience, nullptr);
  bridges.redirectUses();
  journal.hideAllDoomed();
  look();
  journal.undoTo(start);
  journal.audience = audience;
}

void ConversionDriver::noteReason(Location loc, function_ref<void(Diagnostic &)> giveReason) {
  if (refusals.empty() || !mustConvert(input))
    return;
  Diagnostic reason(loc, DiagnosticSeverity::Note);
  giveReason(reason);
  refusals.back().reason = reason.str();
}

LogicalResult ConversionDriver::reportFailure(Operation *op) {
  constexpr size_t kMostNotes = 20;
  InFlightDiagnostic error = op->emitError() << "failed to legalize operation '" << op->getName() << "'";
  if (mode == Mode::Partial)
    error << " that was explicitly marked illegal";
  for (const Refusal &refusal : ArrayRef<Refusal>(refusals).take_front(kMostNotes)) {
    std::string subject = "'" + refusal.op.getStringRef().str() + "'";
    Diagnostic &note = error.getUnderlyingDiagnostic()->attachHint();
    if (!refusal.pattern) {
      note << "there is no pattern for " << (refusal.isOnInput ? "it" : subject);
      continue;
    }
    note << "pattern '" << refusal.pattern->getDebugName() << "'"
         << (refusal.isOnInput ? "" : " on " + subject);
    if (refusal.deadEnd)
      note << " was undone, since it left '" << *refusal.deadEnd << "', which is not legal";
    else
      note << " declined" << (refusal.reason.empty() ? " without a reason" : ": ") << refusal.reason;
  }
  return error;
}

static LogicalResult runConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                   const FrozenRewritePatternSet &patterns, ConversionConfig config,
                                   ConversionDriver::Mode mode) {
  if (ops.empty())
    return success();
  // Observers are given an op that holds all the changes and outlives them.
  Operation *root = ops.front();
  if (root->getParentOp() &&
      (root->getNumResults() != 0 || !patterns.getPatternsFor(root->getName()).empty()))
    root = root->getParentOp();
  for (Operation *op : ops)
    while (!root->isAncestor(op) && root->getParentOp())
      root = root->getParentOp();
  return ConversionDriver(root, target, patterns, config, mode).run(ops);
}

} // namespace detail

LogicalResult applyPartialConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                     const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return detail::runConversion(ops, target, patterns, config, detail::ConversionDriver::Mode::Partial);
}

LogicalResult applyFullConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                  const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return detail::runConversion(ops, target, patterns, config, detail::ConversionDriver::Mode::Full);
}

LogicalResult applyAnalysisConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                      const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return detail::runConversion(ops, target, patterns, config, detail::ConversionDriver::Mode::Analysis);
}

LogicalResult applyPartialConversion(Operation *op, const ConversionTarget &target,
                                     const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return applyPartialConversion(ArrayRef<Operation *>(op), target, patterns, config);
}

LogicalResult applyFullConversion(Operation *op, const ConversionTarget &target,
                                  const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return applyFullConversion(ArrayRef<Operation *>(op), target, patterns, config);
}

LogicalResult applyAnalysisConversion(Operation *op, const ConversionTarget &target,
                                      const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return applyAnalysisConversion(ArrayRef<Operation *>(op), target, patterns, config);
}

} // namespace minir
