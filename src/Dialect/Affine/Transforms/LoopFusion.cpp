// Loop fusion.
//
//   for i = 0 to n { A(i) }
//   for j = 0 to n { B(j) }        becomes        for i = 0 to n { A(i); B(i) }
//
// B(j) now runs before A(i) for every i > j, so it is safe if no such pair has a dependence. The ops between
// the loops end up before both or after both. If one loop is longer, the rest of it follows the fused loop.
// The bodies are then one block, in which the inner loops get their turn.
//
// Loops that go at different rates are first brought into step, if one count divides the other. Beside a loop
// from 0 to 10, `for i = 0 to 40 { A(i) }` becomes `for t = 0 to 10 { for u = 0 to 4 { A(4t + u) } }`.
//
// Nothing is computed twice, and no buffer changes. Once a buffer is written and read in one iteration,
// --affine-scalrep removes it.
//
// A loop looks back over a few ops only, tries a few of them, and stops growing at some size, which keeps the
// work linear.
#include "minir/Dialect/Affine/LoopUtils.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Support/STLExtras.h"

namespace minir::affine {
namespace {

constexpr size_t kFusionWindow = 32, kMaxFusionAttempts = 4, kMaxFusedAccesses = 64;

bool isSameBound(AffineMap a, ValueRange aOperands, AffineMap b, ValueRange bOperands) {
  if (a == b && minir::equal(aOperands, bOperands))
    return true;
  if (aOperands.empty() && bOperands.empty())
    return false;
  SmallVector<Value> aValues(aOperands), bValues(bOperands);
  fullyComposeAffineMapAndOperands(&a, &aValues);
  fullyComposeAffineMapAndOperands(&b, &bValues);
  return a == b && aValues == bValues;
}

/// Two loops of one block, and what they do to memory.
struct LoopPair {
  LoopPair(AffineForOp first, AffineForOp second, BufferAliases &aliases)
      : first(first), second(second), aliases(aliases), ofFirst(collectAccesses(first)),
        ofSecond(collectAccesses(second)) {}

  bool shareBuffer(FusionMode mode) const;
  /// Also decides which of the two moves.
  Obstacle findObstacle(bool maximal);
  AffineForOp fuse();

  AffineForOp first, second;

private:
  Obstacle compareBounds(bool maximal);
  Obstacle whyCannotCross(AffineForOp loop, ArrayRef<MemoryAccess> accesses);
  Obstacle findAnyDependence(Operation *a, ArrayRef<MemoryAccess> ofA, Operation *b,
                             ArrayRef<MemoryAccess> ofB, ArrayRef<IterationOrder> orders = {});

  BufferAliases &aliases;
  SmallVector<MemoryAccess, 8> ofFirst, ofSecond;
  AffineForOp longer; ///< Null if they run equally often.
  bool movesFirst = true;
};

bool LoopPair::shareBuffer(FusionMode mode) const {
  // For each buffer of the first loop, whether it writes it.
  DenseMap<Value, bool> written;
  for (const MemoryAccess &access : ofFirst)
    if (access.memref)
      written[BufferAliases::getBuffer(access.memref)] |= access.isWrite;
  return any_of(ofSecond, [&](const MemoryAccess &access) {
    auto found = access.memref ? written.find(BufferAliases::getBuffer(access.memref)) : written.end();
    return found != written.end() && (mode == FusionMode::Greedy || (mode == FusionMode::ProducerConsumer) ==
                                                                        (found->second || access.isWrite));
  });
}

Obstacle LoopPair::compareBounds(bool maximal) {
  if (first.getStepAsInt() != second.getStepAsInt() ||
      !isSameBound(first.getLowerBoundMap(), first.getLowerBoundOperands(), second.getLowerBoundMap(),
                   second.getLowerBoundOperands()))
    return {"the loops differ in their lower bounds or their steps"};
  if (isSameBound(first.getUpperBoundMap(), first.getUpperBoundOperands(), second.getUpperBoundMap(),
                  second.getUpperBoundOperands()))
    return {};
  if (!first.hasConstantBounds() || !second.hasConstantBounds())
    return {"the loops differ in their upper bounds, which are not constants"};
  uint64_t a = *getConstantTripCount(first), b = *getConstantTripCount(second);
  if (std::min(a, b) == 0 || (!maximal && std::min(a, b) < divideCeil(std::max(a, b), 2)))
    return {"one loop has less than half the iterations of the other"};
  if (a != b)
    longer = a > b ? first : second;
  return {};
}

Obstacle LoopPair::findAnyDependence(Operation *a, ArrayRef<MemoryAccess> ofA, Operation *b,
                                     ArrayRef<MemoryAccess> ofB, ArrayRef<IterationOrder> orders) {
  for (const MemoryAccess &x : ofA)
    for (const MemoryAccess &y : ofB)
      if (Obstacle obstacle = findDependence({x, a}, {y, b}, aliases, orders))
        return obstacle;
  return {};
}

/// Why one of the loops cannot move past the ops between them.
Obstacle LoopPair::whyCannotCross(AffineForOp loop, ArrayRef<MemoryAccess> accesses) {
  for (Operation *op = first->getNextNode(); op != second; op = op->getNextNode())
    if (Obstacle obstacle = findAnyDependence(loop, accesses, op, collectAccesses(op)))
      return {"an op between the loops must stay after one and before the other", obstacle.first,
              obstacle.second};
  Obstacle found;
  if (loop == second)
    second.walk([&](Operation *user) {
      for (Value operand : user->getOperands())
        if (Operation *op = operand.getDefiningOp();
            op && op->getBlock() == first->getBlock() && first->isBeforeInBlock(op))
          found = {"an op between the loops must stay after one and before the other", op, user};
    });
  return found;
}

Obstacle LoopPair::findObstacle(bool maximal) {
  if (first.getNumResults() + second.getNumResults() != 0)
    return {"a loop carries values in iter_args"};
  if (Obstacle obstacle = compareBounds(maximal))
    return obstacle;
  if (ofFirst.size() + ofSecond.size() > kMaxFusedAccesses)
    return {"the fused loop would have more than 64 accesses"};
  IterationOrder reversed = {first, second, IterationOrder::FirstIsLater};
  if (Obstacle obstacle = findAnyDependence(first, ofFirst, second, ofSecond, reversed))
    return obstacle;
  movesFirst = !whyCannotCross(first, ofFirst);
  return movesFirst ? Obstacle() : whyCannotCross(second, ofSecond);
}

AffineForOp LoopPair::fuse() {
  IRRewriter rewriter(first.getContext());
  if (movesFirst)
    first->moveBefore(second);
  if (longer) {
    AffineForOp shorter = longer == first ? second : first;
    int64_t end = first.getConstantLowerBound() + *getConstantTripCount(shorter) * first.getStepAsInt();
    rewriter.setInsertionPointAfter(first);
    cast<AffineForOp>(rewriter.clone(*longer)).setConstantLowerBound(end);
    first.setConstantUpperBound(end);
  }
  rewriter.eraseOp(first.getBody()->getTerminator());
  rewriter.mergeBlocks(second.getBody(), first.getBody(), first.getInductionVar());
  rewriter.eraseOp(second);
  return first;
}

/// Two loops with constant bounds, of which the one with more iterations is, for as long as this lasts, cut
/// into a piece for each iteration of the other.
class LoopsInStep {
public:
  static bool arePossible(AffineForOp a, AffineForOp b);
  LoopsInStep(AffineForOp a, AffineForOp b);
  LoopsInStep(const LoopsInStep &) = delete;
  ~LoopsInStep();
  /// Makes the change stay.
  void keep() { overPieces = nullptr; }

  AffineForOp first, second; ///< With the same bounds.

private:
  static uint64_t count(AffineForOp loop) { return *getConstantTripCount(loop); }
  AffineForOp overPieces, inPiece;
  AffineApplyOp oldVariable; ///< What the induction variable of `inPiece` was.
  int64_t oldLower, oldUpper;
};

bool LoopsInStep::arePossible(AffineForOp a, AffineForOp b) {
  auto isPlain = [](AffineForOp loop) { // So that no product of the numbers overflows.
    return loop.getNumResults() == 0 && loop.hasConstantBounds() && isInt<24>(loop.getConstantLowerBound()) &&
           isInt<32>(loop.getConstantUpperBound()) && isInt<24>(loop.getStepAsInt()) && count(loop) > 1;
  };
  if (!isPlain(a) || !isPlain(b))
    return false;
  if (count(a) < count(b))
    std::swap(a, b);
  uint64_t ratio = count(a) / count(b);
  bool areInStep = ratio == 1 && a.getStepAsInt() == b.getStepAsInt() &&
                   a.getConstantLowerBound() == b.getConstantLowerBound();
  return !areInStep && count(a) % count(b) == 0 && ratio * a.getStepAsInt() % b.getStepAsInt() == 0;
}

LoopsInStep::LoopsInStep(AffineForOp a, AffineForOp b)
    : first(a), second(b), inPiece(count(a) < count(b) ? b : a), oldLower(inPiece.getConstantLowerBound()),
      oldUpper(inPiece.getConstantUpperBound()) {
  AffineForOp model = inPiece == a ? b : a;
  int64_t length = count(inPiece) / count(model) * inPiece.getStepAsInt();
  OpBuilder builder(inPiece);
  overPieces = builder.create<AffineForOp>(inPiece.getLoc(), model.getConstantLowerBound(),
                                           model.getConstantUpperBound(), model.getStepAsInt());
  inPiece->moveBefore(overPieces.getBody()->getTerminator());
  inPiece.setConstantLowerBound(0);
  inPiece.setConstantUpperBound(length);
  (inPiece == a ? first : second) = overPieces;

  int64_t scale = length / model.getStepAsInt();
  AffineExpr sum = builder.getAffineDimExpr(0) * scale + (oldLower - scale * model.getConstantLowerBound());
  SmallVector<Value> variables = {overPieces.getInductionVar()};
  if (count(inPiece) > 1) {
    sum = sum + builder.getAffineDimExpr(1);
    variables.push_back(inPiece.getInductionVar());
  }
  builder.setInsertionPointToStart(inPiece.getBody());
  oldVariable =
      builder.create<AffineApplyOp>(inPiece.getLoc(), AffineMap::get(variables.size(), 0, sum), variables);
  inPiece.getInductionVar().replaceAllUsesExcept(oldVariable.getResult(), oldVariable.getOperation());
}

LoopsInStep::~LoopsInStep() {
  if (!overPieces) {
    (void)promoteIfSingleIteration(inPiece);
    return;
  }
  oldVariable.getResult().replaceAllUsesWith(inPiece.getInductionVar());
  oldVariable.erase();
  inPiece.setConstantLowerBound(oldLower);
  inPiece.setConstantUpperBound(oldUpper);
  inPiece->moveBefore(overPieces);
  overPieces.erase();
}

struct LoopFuser {
  BufferAliases &aliases;
  FusionMode mode;
  bool maximal;
  ObstacleHandler onObstacle;

  /// Returns the fused loop; or null, and then `obstacle` says why.
  AffineForOp tryToFuse(LoopPair &pair, Obstacle &obstacle) {
    obstacle = aliases.attempt([&] { return pair.findObstacle(maximal); });
    if (!obstacle)
      return pair.fuse();
    if (!LoopsInStep::arePossible(pair.first, pair.second))
      return nullptr;
    LoopsInStep loops(pair.first, pair.second);
    LoopPair inStep(loops.first, loops.second, aliases);
    obstacle = aliases.attempt([&] { return inStep.findObstacle(maximal); });
    if (obstacle)
      return nullptr;
    loops.keep();
    return inStep.fuse();
  }

  /// Fuses the loop into the nearest earlier one that it can, and returns that; null if there is none.
  AffineForOp fuseWithEarlier(AffineForOp second) {
    Obstacle nearest;
    size_t numAttempts = 0;
    Operation *op = second->getPrevNode();
    for (size_t seen = 0; op && seen < kFusionWindow && numAttempts < kMaxFusionAttempts;
         op = op->getPrevNode(), ++seen) {
      if (!isa<AffineForOp>(op))
        continue;
      LoopPair pair(AffineForOp(op), second, aliases);
      if (!pair.shareBuffer(mode))
        continue;
      Obstacle obstacle;
      if (AffineForOp fused = tryToFuse(pair, obstacle))
        return fused;
      if (numAttempts == 0)
        nearest = obstacle.first ? obstacle : Obstacle{obstacle.reason, op};
      ++numAttempts;
    }
    if (nearest && onObstacle)
      onObstacle(second, nearest);
    return nullptr;
  }

  void fuseIn(Block &block, bool entersFunctions) {
    for (Operation &op : make_early_inc_range(block))
      for (auto loop = dyn_cast<AffineForOp>(op); loop;)
        loop = fuseWithEarlier(loop);
    for (Operation &op : block)
      for (Block &inner : op.getBlocks())
        if (entersFunctions || !isa<FunctionOpInterface>(op))
          fuseIn(inner, entersFunctions);
  }
};

} // namespace

Obstacle whyNotFused(AffineForOp first, AffineForOp second, BufferAliases &aliases) {
  if (first->getBlock() != second->getBlock() || !first->isBeforeInBlock(second))
    return {"the first loop does not come before the second in one block"};
  return LoopPair(first, second, aliases).findObstacle(/*maximal=*/true);
}

void fuseAffineLoops(Operation *root, BufferAliases &aliases, FusionMode mode, bool maximal,
                     ObstacleHandler onObstacle) {
  for (Block &block : root->getBlocks())
    LoopFuser{aliases, mode, maximal, onObstacle}.fuseIn(block, /*entersFunctions=*/true);
}

void fuseAffineLoops(Block &block, BufferAliases &aliases, FusionMode mode, bool maximal,
                     ObstacleHandler onObstacle) {
  LoopFuser{aliases, mode, maximal, onObstacle}.fuseIn(block, /*entersFunctions=*/false);
}

} // namespace minir::affine
