// What the loop schedules share, and the simplest of them: --linalg-interchange-loops.
#include "Lowering/Schedule/Schedule.h"

#include "Lowering/Aliasing.h"
#include "Lowering/LinalgToLoops.h"
#include "minir/Dialect/Affine/Analysis/Dependence.h"

namespace minir::lowering {

const char *whyOrderMatters(linalg::LinalgOp op) {
  if (op.getNumLoops() == 0 || op.getNumDpsInits() == 0)
    return "it has no loops, or no inits";
  for (OpOperand &init : op.getDpsInitsMutable()) {
    if (!isa<MemRefType>(init.get().getType()) || !affine::BufferAliases().hasDistinctElements(init.get()))
      return "an init is no memref, or its elements may overlap";
    if (!op.getMatchingIndexingMap(&init).isProjectedPermutation(/*allowZeroInResults=*/true))
      return "an init has a computed subscript";
    for (OpOperand &other : op->getOpOperands())
      if (&other != &init && !op.isScalar(&other) && mayAlias(other.get(), init.get()))
        return "an init may share memory with another operand";
  }
  auto readsInit = [&](memref::LoadOp load) { return !isApartFromInits(load.getMemref(), op); };
  if (!bodyOnlyReads(op) || any_of(op.getBlock()->getOps<memref::LoadOp>(), readsInit))
    return "the body may write to memory, or read an init by itself";
  return nullptr;
}

bool isReduction(linalg::LinalgOp op, unsigned loop) {
  return any_of(op.getDpsInitsMutable(), [&](OpOperand &init) { return !usesLoop(op, init, loop); });
}

Operation *getCombiningOp(linalg::LinalgOp op, OpOperand &init) {
  Operation *last = op.getMatchingYieldValue(&init)->get().getDefiningOp();
  if (!last || !op.payloadUsesValueFromOperand(&init))
    return nullptr;
  BlockArgument soFar = op.getMatchingBlockArgument(&init);
  return soFar.hasOneUse() && *soFar.user_begin() == last && last->hasOneUse() ? last : nullptr;
}

SmallVector<int64_t> estimateExtents(linalg::LinalgOp op) {
  constexpr int64_t kTypicalExtent = 256;
  return map_to_vector(op.getStaticLoopRanges(),
                       [](int64_t extent) { return ShapedType::isStatic(extent) ? extent : kTypicalExtent; });
}

ScheduleBuilder::ScheduleBuilder(linalg::LinalgOp op, OpBuilder &builder)
    : At{builder, op.getLoc()}, op(op), point(op.getNumLoops(), index(0)) {
  for (Range range : op.createLoopRanges(builder, loc))
    extents.push_back(index(range.size));
}

void ScheduleBuilder::forRange(Value from, Value to, int64_t step,
                               function_ref<void(Value)> buildBody) const {
  auto loop = create<scf::ForOp>(from, to, index(step));
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(loop.getBody()->getTerminator());
  buildBody(loop.getInductionVar());
}

void ScheduleBuilder::forEachPoint(ArrayRef<unsigned> loops, function_ref<void()> buildBody) {
  if (loops.empty())
    return buildBody();
  forRange(index(0), extents[loops.front()], 1, [&](Value position) {
    point[loops.front()] = position;
    forEachPoint(loops.drop_front(), buildBody);
  });
}

SmallVector<Value> ScheduleBuilder::getSubscripts(OpOperand &operand) const {
  return map_to_vector(op.getMatchingIndexingMap(&operand).getResults(), [&](AffineExpr expr) {
    AffineMap map = AffineMap::get(point.size(), 0, expr);
    SmallVector<Value> used;
    for (auto [loop, position] : enumerate(point)) // The index of another loop may be out of scope.
      used.push_back(expr.isFunctionOfDim(loop) ? position : extents[loop]);
    affine::canonicalizeMapAndOperands(&map, &used);
    return fold<affine::AffineApplyOp>(map, used);
  });
}

Value ScheduleBuilder::read(OpOperand &operand) const {
  return element(operand.get(), getSubscripts(operand));
}

// Interchange.

/// Whether a step of `loop` moves to the very next element of the operand.
static bool hasUnitStride(linalg::LinalgOp op, OpOperand &operand, unsigned loop) {
  ArrayRef<AffineExpr> subscripts = op.getMatchingIndexingMap(&operand).getResults();
  size_t last = subscripts.size() - 1;
  while (last > 0 && op.getShape(&operand)[last] == 1)
    --last;
  if (any_of(subscripts.take_front(last), [&](AffineExpr each) { return each.isFunctionOfDim(loop); }))
    return false;
  SmallVector<int64_t> at(op.getNumLoops(), 0);
  std::optional<int64_t> first = subscripts[last].evaluate(at);
  at[loop] = 1;
  return first && first != INT64_MAX && subscripts[last].evaluate(at) == *first + 1;
}

/// Roughly the time of one point with `loop` innermost, where an access in a vector counts 1. An access that
/// strides, and a sum that must wait for its last term, each cost what a whole vector would. So does starting
/// the loop, twice over.
static double estimateCost(linalg::LinalgOp op, unsigned loop, int64_t extent) {
  constexpr double kVector = 16;
  double cost = 2 * kVector / double(extent);
  for (OpOperand &operand : op->getOpOperands())
    if (usesLoop(op, operand, loop) && (op.isDpsInit(&operand) || op.payloadUsesValueFromOperand(&operand)))
      cost += hasUnitStride(op, operand, loop) ? 1 : kVector / 2;
  if (isReduction(op, loop))
    cost += loop + 1 == op.getNumLoops() && !whyCannotSplit(op) ? 1 : kVector;
  return cost;
}

/// Moves the cheapest loop innermost: a matmul's (i, j, k) becomes (i, k, j), which runs along two rows.
const char *interchangeByStride(linalg::LinalgOp op, PatternRewriter &rewriter) {
  if (const char *reason = whyOrderMatters(op))
    return reason;
  SmallVector<int64_t> extents = estimateExtents(op);
  if (is_contained(extents, 0))
    return "it has no points";
  unsigned last = op.getNumLoops() - 1, best = last;
  for (unsigned loop = last; loop-- > 0;)
    if (!isReduction(op, loop) &&
        estimateCost(op, loop, extents[loop]) < estimateCost(op, best, extents[best]))
      best = loop;
  if (best == last)
    return "its last loop is the best one to have innermost";

  SmallVector<unsigned> order = to_vector(seq(op.getNumLoops()));
  order.erase(order.begin() + best);
  order.push_back(best);
  replaceByLoops(op, order, rewriter);
  return nullptr;
}

} // namespace minir::lowering
