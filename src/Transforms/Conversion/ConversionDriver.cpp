// The conversion driver: a stack of the ops that are yet to be judged.
//
// It starts with all ops, the first on top. What a step makes or changes goes on top, together with its
// lineage: the patterns that led to it. No pattern runs on an op of its own lineage, so cycles end.
#include "Rewrite/Audience.h"
#include "Transforms/Conversion/PatternOrder.h"
#include "Transforms/Conversion/TypeBridges.h"
#include "Transforms/RunawayGuard.h"

#include <algorithm>

namespace minir {
namespace {

class ConversionDriver final : public detail::Audience {
public:
  ConversionDriver(Operation *root, const ConversionTarget &target, const FrozenRewritePatternSet &patterns,
                   ConversionConfig config, bool isFull)
      : Audience(root, config.listener, {}, /*verifiesSteps=*/false), root(root), target(target),
        order(patterns, target), config(config), isFull(isFull), rewriter(root->getContext(), bridges) {
    rewriter.setListener(this);
  }
  LogicalResult run(ArrayRef<Operation *> ops);

private:
  struct Lineage {
    const Pattern *pattern;
    OperationName source;
    const Lineage *earlier;
  };
  static bool includes(const Lineage *lineage, const Pattern *pattern) {
    while (lineage && lineage->pattern != pattern)
      lineage = lineage->earlier;
    return lineage;
  }
  struct Task {
    Operation *op;
    const Lineage *lineage;
    bool isNew = false; ///< A step has made it, so it may not stay unless it is legal.
  };
  struct Refusal {
    StringRef pattern;
    std::string reason;
  };

  LogicalResult legalize(Task task);
  bool fold(Task task);
  bool apply(const RewritePattern &pattern, Operation *op);
  void discardNewOps();
  LogicalResult finishStep(StringRef step, OperationName name, Location loc, const Lineage *lineage);
  LogicalResult reportFailure(Task task);

  void push(Operation *op, bool isNew = false) {
    if (slots.try_emplace(op, stack.size()).second)
      stack.push_back({op, nullptr, isNew});
  }
  void noteChangeOf(Operation *op) {
    auto slot = slots.find(op);
    changedOldIR |= op && (slot == slots.end() || slot->second < stepStart);
  }
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) override;
  void notifyBlockInserted(Block *block, Region *previous, Region::iterator previousPosition) override;
  void notifyOperationModified(Operation *op) override;
  void notifyOperationErased(Operation *op) override;
  void notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) override;

  Operation *root;
  const ConversionTarget &target;
  detail::PatternOrder order;
  ConversionConfig config;
  bool isFull;
  detail::TypeBridges bridges;
  ConversionPatternRewriter rewriter;
  detail::RunawayGuard guard;
  Arena lineages;

  SmallVector<Task, 0> stack;
  /// Where each waiting op was pushed. A task whose op is not here is for an op that has been erased.
  DenseMap<Operation *, size_t> slots;
  size_t stepStart = 0; ///< The height of the stack before the current step.
  bool changedOldIR = false;
  Operation *current = nullptr; ///< The op that a pattern runs on, until it is erased.
  bool mustConvert = false; ///< Whether it is an error if the current op stays. Only then are reasons kept.
  SmallVector<Refusal> refusals;
};

LogicalResult ConversionDriver::run(ArrayRef<Operation *> ops) {
  SmallVector<Operation *, 0> all;
  for (Operation *op : ops)
    op->walk<WalkOrder::PreOrder>([&](Operation *nested) { all.push_back(nested); });
  slots.reserve(all.size());
  for (Operation *op : reverse(all))
    push(op);
  guard.beginIteration(all.size());

  while (!stack.empty())
    if (Task task = stack.pop_back_val(); slots.erase(task.op) && failed(legalize(task)))
      return failure();

  LogicalResult status = success();
  runStep(RewriteStep::Kind::Regions, "resolve casts", root, [&] {
    changedOldIR = false;
    stepStart = stack.size();
    IRRewriter plainRewriter(rewriter.getContext(), this);
    status = bridges.resolve(plainRewriter, config.buildMaterializations);
    return changedOldIR;
  });
  return success(succeeded(status) && !wantsToStop());
}

LogicalResult ConversionDriver::legalize(Task task) {
  Operation *op = task.op;
  if (bridges.contains(op))
    return success();
  if (config.unlegalizedOps)
    config.unlegalizedOps->erase(op);
  if (auto legal = target.isLegal(op)) {
    if (legal->isRecursivelyLegal)
      op->walk([&](Operation *nested) { slots.erase(nested); });
    return success();
  }

  OperationName name = op->getName();
  Location loc = op->getLoc();
  mustConvert = isFull || task.isNew || target.isIllegal(op);
  refusals.clear();
  stepStart = stack.size();
  if (config.foldingMode != DialectConversionFoldingMode::Never && op->getBlock() &&
      !op->hasTrait<ConstantLike>() &&
      runStep(RewriteStep::Kind::Fold, "fold", op, [&] { return fold(task); }))
    return finishStep("fold", name, loc, task.lineage);

  for (const RewritePattern *pattern : order.getCandidates(name)) {
    refusals.push_back({pattern->getDebugName(), {}});
    if (includes(task.lineage, pattern)) {
      refusals.back().reason = "it led to this op, so applying it again might never end";
      continue;
    }
    changedOldIR = false;
    if (runPattern(*pattern, op, [&] { return apply(*pattern, op); })) {
      if (!pattern->hasBoundedRewriteRecursion())
        task.lineage = lineages.create<Lineage>(Lineage{pattern, name, task.lineage});
      return finishStep(pattern->getDebugName(), name, loc, task.lineage);
    }
    if (changedOldIR && !wantsToStop())
      return emitError(loc) << "pattern '" << pattern->getDebugName() << "' failed after changing the IR";
    if (wantsToStop())
      break;
  }
  if (wantsToStop())
    return failure();
  if (mustConvert)
    return reportFailure(task);
  if (config.unlegalizedOps)
    config.unlegalizedOps->insert(op);
  return success();
}

bool ConversionDriver::fold(Task task) {
  Operation *op = task.op;
  SmallVector<Value, 2> replacements;
  rewriter.setInsertionPoint(op);
  if (failed(rewriter.tryFold(op, replacements)))
    return false;
  // An illegal constant needs a pattern, and not one that has just made the op out of such a constant.
  auto isDeadEnd = [&](Task constant) {
    return !target.isLegal(constant.op) &&
           all_of(order.getCandidates(constant.op->getName()),
                  [&](const Pattern *pattern) { return includes(task.lineage, pattern); });
  };
  if (any_of(ArrayRef<Task>(stack).drop_front(stepStart), isDeadEnd)) {
    discardNewOps();
    return false;
  }
  if (replacements.empty())
    notifyOperationModified(op);
  else
    rewriter.replaceOp(op, replacements);
  return true;
}

bool ConversionDriver::apply(const RewritePattern &pattern, Operation *op) {
  if (op->getBlock())
    rewriter.setInsertionPoint(op);
  else
    rewriter.clearInsertionPoint();
  // The op is judged again if it survives, even if the pattern has not announced a change to it.
  current = op;
  if (succeeded(pattern.matchAndRewrite(op, rewriter))) {
    if (current)
      push(op);
    return true;
  }
  if (!changedOldIR)
    discardNewOps();
  return false;
}

/// Takes back a step that has made ops and done nothing else.
void ConversionDriver::discardNewOps() {
  while (stack.size() > stepStart) {
    if (Operation *op = stack.pop_back_val().op; slots.contains(op)) {
      op->dropAllUses();
      rewriter.eraseOp(op);
    }
  }
}

LogicalResult ConversionDriver::finishStep(StringRef step, OperationName name, Location loc,
                                           const Lineage *lineage) {
  std::reverse(stack.begin() + stepStart, stack.end());
  for (size_t i = stepStart; i < stack.size(); ++i)
    stack[i].lineage = lineage;
  return wantsToStop() ? failure() : guard.count(step, name, loc);
}

LogicalResult ConversionDriver::reportFailure(Task task) {
  InFlightDiagnostic error = task.op->emitError()
                             << "failed to legalize operation '" << task.op->getName() << "'";
  if (!isFull)
    error << (target.isIllegal(task.op) ? " that was explicitly marked illegal"
                                        : ", which is new and not marked legal");
  for (const Lineage *step = task.lineage; step; step = step->earlier)
    error.attachNote() << "it comes from pattern '" << step->pattern->getDebugName() << "' on '"
                       << step->source << "'";
  if (refusals.empty())
    error.attachNote() << "there is no pattern for it";
  for (const Refusal &refusal : refusals)
    error.attachNote() << "pattern '" << refusal.pattern << "' declined"
                       << (refusal.reason.empty() ? " without a reason" : ": ") << refusal.reason;
  return error;
}

void ConversionDriver::notifyOperationInserted(Operation *op, OpBuilder::InsertPoint previous) {
  Audience::notifyOperationInserted(op, previous);
  if (previous.isSet())
    noteChangeOf(op);
  else
    push(op, /*isNew=*/true);
}

void ConversionDriver::notifyBlockInserted(Block *block, Region *previous,
                                           Region::iterator previousPosition) {
  Audience::notifyBlockInserted(block, previous, previousPosition);
  noteChangeOf(block->getParentOp());
  noteChangeOf(previous ? previous->getParentOp() : nullptr);
}

void ConversionDriver::notifyOperationModified(Operation *op) {
  Audience::notifyOperationModified(op);
  noteChangeOf(op);
  push(op);
}

void ConversionDriver::notifyOperationErased(Operation *op) {
  Audience::notifyOperationErased(op);
  noteChangeOf(op);
  slots.erase(op);
  bridges.forget(op);
  if (op == current)
    current = nullptr;
  if (config.unlegalizedOps)
    config.unlegalizedOps->erase(op);
}

void ConversionDriver::notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) {
  Audience::notifyMatchFailure(loc, giveReason);
  if (!mustConvert || refusals.empty())
    return;
  Diagnostic reason(loc, DiagnosticSeverity::Note);
  giveReason(reason);
  refusals.back().reason = reason.str();
}

LogicalResult convert(ArrayRef<Operation *> ops, const ConversionTarget &target,
                      const FrozenRewritePatternSet &patterns, ConversionConfig config, bool isFull) {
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
  return ConversionDriver(root, target, patterns, config, isFull).run(ops);
}

} // namespace

LogicalResult applyPartialConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                     const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return convert(ops, target, patterns, config, /*isFull=*/false);
}

LogicalResult applyPartialConversion(Operation *op, const ConversionTarget &target,
                                     const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return convert(op, target, patterns, config, /*isFull=*/false);
}

LogicalResult applyFullConversion(ArrayRef<Operation *> ops, const ConversionTarget &target,
                                  const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return convert(ops, target, patterns, config, /*isFull=*/true);
}

LogicalResult applyFullConversion(Operation *op, const ConversionTarget &target,
                                  const FrozenRewritePatternSet &patterns, ConversionConfig config) {
  return convert(op, target, patterns, config, /*isFull=*/true);
}

} // namespace minir
