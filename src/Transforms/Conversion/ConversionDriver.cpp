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
        order(patterns, target), config(config), isFull(isFull), positions(root->getContext()),
        bridges(positions), rewriter(root->getContext(), bridges) {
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
    Operation *op; ///< Null if it needs no judging after all.
    const Lineage *lineage;
    bool isNew = false; ///< A step has made it, so it may not stay unless it is legal.
  };
  struct Refusal {
    StringRef pattern;
    std::string reason;
  };

  /// Neighbouring ops tend to have one lineage, and then share it.
  const Lineage *extend(const Lineage *earlier, const Pattern *pattern, OperationName source) {
    if (!latest || latest->pattern != pattern || latest->source != source || latest->earlier != earlier)
      latest = lineages.create<Lineage>(Lineage{pattern, source, earlier});
    return latest;
  }

  LogicalResult legalize(Task task);
  bool fold(Task task);
  bool apply(const RewritePattern &pattern, Operation *op);
  void discardNewOps();
  LogicalResult finishStep(StringRef step, OperationName name, Location loc, const Lineage *lineage);
  LogicalResult reportFailure(Task task);

  /// Null if the op is not waiting.
  Task *findTask(Operation *op) {
    unsigned position = positions[op];
    return position < stack.size() && stack[position].op == op ? &stack[position] : nullptr;
  }
  void push(Operation *op, bool isNew = false) {
    if (findTask(op) || bridges.contains(op))
      return;
    positions[op] = stack.size();
    stack.push_back({op, nullptr, isNew});
  }
  void dropTask(Operation *op) {
    if (Task *task = findTask(op))
      task->op = nullptr;
  }
  void reverseFrom(size_t start, const Lineage *lineage);
  void beginStep() {
    stepStart = stack.size();
    firstNewBridge = bridges.getNumMade();
  }
  void noteChangeOf(Operation *op) {
    if (!op || changedOldIR)
      return;
    bool isOfThisStep =
        bridges.contains(op) ? positions[op] >= firstNewBridge : findTask(op) && positions[op] >= stepStart;
    changedOldIR = !isOfThisStep;
  }
  /// Whether it is an error if the op stays.
  bool mustConvert(Task task) const { return isFull || task.isNew || target.isIllegal(task.op); }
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
  detail::OpPositions positions;
  detail::TypeBridges bridges;
  ConversionPatternRewriter rewriter;
  detail::RunawayGuard guard;
  Arena lineages;
  const Lineage *latest = nullptr;

  SmallVector<Task, 0> stack;
  /// The height of the stack, and the number of bridges, before the current step.
  size_t stepStart = 0, firstNewBridge = 0;
  bool changedOldIR = false;
  Task current = {}; ///< What a pattern runs on, until the op is erased.
  SmallVector<Refusal> refusals;
};

LogicalResult ConversionDriver::run(ArrayRef<Operation *> ops) {
  for (Operation *op : ops)
    op->walk<WalkOrder::PreOrder>([&](Operation *nested) { push(nested); });
  reverseFrom(0, nullptr);
  guard.beginIteration(stack.size());

  while (!stack.empty()) {
    Task task = stack.pop_back_val();
    detail::prefetchNeighbours(task.op, /*isBackwards=*/false);
    if (task.op && failed(legalize(task)))
      return failure();
  }

  LogicalResult status = success();
  runStep(RewriteStep::Kind::Regions, "resolve casts", root, [&] {
    changedOldIR = false;
    beginStep();
    IRRewriter plainRewriter(rewriter.getContext(), this);
    status = bridges.resolve(plainRewriter, config.buildMaterializations);
    return changedOldIR;
  });
  return success(succeeded(status) && !wantsToStop());
}

LogicalResult ConversionDriver::legalize(Task task) {
  Operation *op = task.op;
  if (config.unlegalizedOps)
    config.unlegalizedOps->erase(op);
  if (auto legal = target.isLegal(op)) {
    if (legal->isRecursivelyLegal)
      op->walk([&](Operation *nested) { dropTask(nested); });
    return success();
  }

  OperationName name = op->getName();
  Location loc = op->getLoc();
  current = task;
  refusals.clear();
  beginStep();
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
        task.lineage = extend(task.lineage, pattern, name);
      return finishStep(pattern->getDebugName(), name, loc, task.lineage);
    }
    if (changedOldIR && !wantsToStop())
      return emitError(loc) << "pattern '" << pattern->getDebugName() << "' failed after changing the IR";
    if (wantsToStop())
      break;
  }
  if (wantsToStop())
    return failure();
  if (mustConvert(task))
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
    return constant.op && !target.isLegal(constant.op) &&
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
  if (succeeded(pattern.matchAndRewrite(op, rewriter))) {
    if (current.op)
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
    if (Operation *op = stack.back().op) {
      op->dropAllUses();
      rewriter.eraseOp(op);
    }
    stack.pop_back();
  }
  bridges.discardFrom(firstNewBridge, rewriter);
}

/// Puts the first of the latest tasks on top.
void ConversionDriver::reverseFrom(size_t start, const Lineage *lineage) {
  std::reverse(stack.begin() + start, stack.end());
  for (size_t position = start; position < stack.size(); ++position) {
    stack[position].lineage = lineage;
    if (Operation *op = stack[position].op)
      positions[op] = position;
  }
}

LogicalResult ConversionDriver::finishStep(StringRef step, OperationName name, Location loc,
                                           const Lineage *lineage) {
  reverseFrom(stepStart, lineage);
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
  dropTask(op);
  bridges.forget(op);
  if (op == current.op)
    current.op = nullptr;
  if (config.unlegalizedOps)
    config.unlegalizedOps->erase(op);
}

void ConversionDriver::notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) {
  Audience::notifyMatchFailure(loc, giveReason);
  if (refusals.empty() || !current.op || !mustConvert(current))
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
