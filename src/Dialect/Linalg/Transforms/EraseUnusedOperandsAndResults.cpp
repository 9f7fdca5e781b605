// Tidying a generic's operands after fusion. Without this a diamond would not fuse: merging the two equal
// inputs that it leaves is what brings their producer down to one use.
#include "Dialect/Linalg/Transforms/Bodies.h"
#include "Dialect/Linalg/Transforms/Refusal.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {
namespace {

/// For each operand of a generic: whether it goes, and if so, which earlier one (if any) takes its place.
class OperandCleanup {
public:
  explicit OperandCleanup(GenericOp op)
      : op(op), numInputs(op.getNumDpsInputs()), dropped(op.getNumOperands()) {
    for (OpOperand &input : op->getOpOperands().take_front(numInputs))
      if (op.payloadUsesValueFromOperand(&input) || !tryDrop(input))
        mergeIfRepeated(input, nullptr);
    if (!op.hasPureTensorSemantics())
      return;
    for (auto [init, result] : zip(op.getDpsInitsMutable(), op->getResults())) {
      if (result.use_empty() && isOnlyPassedOn(init) && tryDrop(init))
        continue;
      mergeIfRepeated(init, op.getMatchingYieldValue(&init)->get());
    }
  }

  bool isNeeded() const { return dropped.any(); }
  void apply(RewriterBase &rewriter);

private:
  bool isOnlyPassedOn(OpOperand &init) {
    Value element = op.getMatchingBlockArgument(&init);
    return element.use_empty() || (element.hasOneUse() && op.getMatchingYieldValue(&init)->is(element));
  }

  bool tryDrop(OpOperand &operand) {
    if (!coverage)
      coverage.emplace(op);
    if (!coverage->tryRemove(op.getMatchingIndexingMap(&operand)))
      return false;
    dropped.set(operand.getOperandNumber());
    return true;
  }

  /// Inputs are equal if their values and maps are. Inits must also get the same `yielded` value, and not be
  /// read.
  void mergeIfRepeated(OpOperand &operand, Value yielded) {
    if (operand.get().hasOneUse() || (yielded ? op.getNumOperands() - numInputs : numInputs) == 1)
      return;
    unsigned number = operand.getOperandNumber();
    unsigned first = findFirst({operand.get(), op.getMatchingIndexingMap(&operand), yielded}, number);
    if (first != number && !(yielded && op.payloadUsesValueFromOperand(&operand)) && tryDrop(operand))
      merges.emplace_back(number, first);
  }

  using Key = std::tuple<Value, AffineMap, Value>;
  /// The number that came with `key` the first time. A few keys are scanned, and any further ones hashed.
  unsigned findFirst(const Key &key, unsigned number) {
    for (const auto &[seen, first] : firstFew)
      if (seen == key)
        return first;
    if (firstFew.size() == kNumScanned)
      return firstSeen.try_emplace(key, number).first->second;
    firstFew.emplace_back(key, number);
    return number;
  }

  static constexpr unsigned kNumScanned = 12;
  GenericOp op;
  unsigned numInputs;
  BitVector dropped;
  SmallVector<std::pair<unsigned, unsigned>> merges; ///< A dropped operand, and the one that stands for it.
  std::optional<LoopCoverage> coverage;
  SmallVector<std::pair<Key, unsigned>, kNumScanned> firstFew;
  DenseMap<Key, unsigned> firstSeen;
};

void OperandCleanup::apply(RewriterBase &rewriter) {
  SmallVector<BlockArgument, 16> arguments(op.getBody()->getArguments());
  for (auto [repeated, first] : merges)
    if (repeated < numInputs &&
        mergeEqualValues(rewriter, arguments[first], arguments[repeated]) != arguments[first])
      std::swap(arguments[first], arguments[repeated]);
  op.getBody()->setArguments(arguments);

  GenericOp smaller = takeWithoutOperands(rewriter, op, dropped, op.getLoc());
  smaller.setDocAttr(op.getDocAttr());
  smaller.setLibraryCallAttr(op.getLibraryCallAttr());
  smaller->setDiscardableAttrs(op->getDiscardableAttrs());

  SmallVector<Value> results(op.getNumResults());
  for (unsigned i = 0, next = 0; i < results.size(); ++i)
    if (!dropped.test(numInputs + i))
      results[i] = smaller.getResult(next++);
  for (auto [repeated, first] : merges)
    if (repeated >= numInputs)
      results[repeated - numInputs] = results[first - numInputs];
  for (auto [old, result] : zip(op->getResults(), results))
    if (result)
      rewriter.replaceAllUsesWith(old, result);
  rewriter.eraseOp(op);
}

} // namespace

static LogicalResult cleanUpOperands(GenericOp op, PatternRewriter &rewriter) {
  OperandCleanup cleanup(op);
  if (!cleanup.isNeeded())
    return rewriter.notifyMatchFailure(op, "every operand is needed");
  cleanup.apply(rewriter);
  return success();
}

/// An accumulator that nobody reads, `yield f(acc, ...)`, becomes `yield acc`, which the pattern above then
/// removes.
static LogicalResult removeUnusedCycles(GenericOp op, PatternRewriter &rewriter) {
  bool changed = false;
  for (auto [result, init] : zip(op->getResults(), op.getDpsInitsMutable())) {
    Value accumulator = op.getMatchingBlockArgument(&init);
    if (!result.use_empty() || !accumulator.hasOneUse())
      continue;
    Operation *update = *accumulator.user_begin();
    if (update->getNumResults() == 1 && update->hasOneUse() &&
        &*update->use_begin() == op.getMatchingYieldValue(&init) && isMemoryEffectFree(update)) {
      rewriter.replaceOp(update, accumulator);
      changed = true;
    }
  }
  return changed ? success()
                 : rewriter.notifyMatchFailure(op, "no unused result has an effect-free accumulator");
}

void populateEraseUnusedOperandsAndResultsPatterns(RewritePatternSet &patterns) {
  patterns.add(cleanUpOperands, "DeduplicateAndRemoveDeadOperandsAndResults");
  patterns.add(removeUnusedCycles, "RemoveUnusedCycleInGenericOp");
}

} // namespace minir::linalg
