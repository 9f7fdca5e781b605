// How the ops of the linalg dialect are checked and bufferized. Their checks stand before their loops.
#include "Lowering/LinalgToLoops.h"
#include "Lowering/Models/Models.h"

namespace minir::lowering {
namespace {

/// Notes for each loop whether `expr` rises (1) or falls (-1) with it. Fails unless it is a sum of multiples
/// of different loops.
bool findDirections(AffineExpr expr, int direction, MutableArrayRef<int> directions) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return std::exchange(directions[dim.getPosition()], direction) == 0;
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!binary)
    return true;
  if (expr.getKind() == AffineExprKind::Add)
    return findDirections(binary.getLHS(), direction, directions) &&
           findDirections(binary.getRHS(), direction, directions);
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return expr.getKind() == AffineExprKind::Mul && factor &&
         findDirections(binary.getLHS(), factor.getValue() < 0 ? -direction : direction, directions);
}

/// A sum of multiples has its extremes at two opposite corners: `i - j` at (0, last) and (last, 0). Any other
/// subscript is tried at every point of the loops that it uses.
void checkSubscript(AffineExpr expr, Value size, ArrayRef<Value> extents, const Checker &c) {
  auto ranges = map_to_vector(extents, [](Value extent) {
    return affine::Interval{0, getConstantIntValue(extent).value_or(INT64_MAX) - 1};
  });
  std::optional<affine::Interval> range = affine::getSafeRange(expr, extents.size(), ranges);
  if (range && range->isWithin(getConstantIntValue(size).value_or(0)))
    return;

  AffineMap map = AffineMap::get(extents.size(), 0, expr);
  auto checkAt = [&](ArrayRef<Value> point) { c.requireInBounds(c.evaluate(map, point)[0], size); };
  SmallVector<int> directions(extents.size(), 0);
  if (!findDirections(expr, 1, directions)) {
    SmallVector<Value> used(extents);
    for (size_t loop = 0; loop < used.size(); ++loop)
      if (!expr.isFunctionOfDim(loop))
        used[loop] = c.index(1);
    return c.forEachIndex(used, checkAt);
  }
  for (int towards : {-1, 1}) {
    SmallVector<Value> corner;
    for (auto [extent, direction] : zip(extents, directions))
      corner.push_back(direction == towards ? c.fold<arith::SubIOp>(extent, c.index(1)) : c.index(0));
    checkAt(corner);
  }
}

void checkStructured(linalg::LinalgOp op, const Checker &c) {
  if (!op.hasDynamicShape() && op.hasOnlyProjectedPermutations())
    return;
  SmallVector<Value> extents(op.getNumLoops(), Value());
  SmallVector<std::pair<AffineExpr, Value>> computed;
  for (OpOperand &operand : op->getOpOperands()) {
    for (auto [dim, expr] : enumerate(op.getMatchingIndexingMap(&operand).getResults())) {
      Value size = c.size(operand.get(), dim);
      auto loop = dyn_cast<AffineDimExpr>(expr);
      if (!loop)
        computed.emplace_back(expr, size);
      else if (extents[loop.getPosition()])
        c.requireEqual(size, extents[loop.getPosition()]);
      else
        extents[loop.getPosition()] = size;
    }
  }
  c.when(computed.empty() ? c.truth(false) : c.hasPoints(extents), [&] {
    for (auto [expr, size] : computed)
      checkSubscript(expr, size, extents, c);
  });
}

void checkSoftmax(linalg::SoftmaxOp op, const Checker &c) {
  c.requireSameShape(op.getInput(), op.getOutput());
}

LogicalResult lowerSoftmax(linalg::SoftmaxOp op, PatternRewriter &rewriter) {
  return decomposeSoftmax(op, rewriter);
}

// Both kinds of op work on memrefs too, so these only say when the elements of an init do not matter.

struct StructuredBufferModel : OpState {
  using OpState::OpState;
  BufferUse getBufferUse(OpOperand &use) {
    auto op = cast<linalg::LinalgOp>(getOperation());
    if (op.isDpsInput(&use))
      return BufferUse::Read;
    bool isIgnored = !op.payloadUsesValueFromOperand(&use) && op.isInitFullyWritten(&use);
    return isIgnored ? BufferUse::Overwrite : BufferUse::Take;
  }
};

struct SoftmaxBufferModel : OpState {
  using OpState::OpState;
  BufferUse getBufferUse(OpOperand &use) {
    return use.getOperandNumber() ? BufferUse::Overwrite : BufferUse::Read;
  }
};

} // namespace

void attachLinalgModels(MLIRContext *context) {
  attachChecks<checkStructured, checkSoftmax>(context);
  attachModel<BufferizableOpInterface, linalg::LinalgOp, StructuredBufferModel>(context);
  attachModel<BufferizableOpInterface, linalg::SoftmaxOp, SoftmaxBufferModel>(context);
  attachLowerings<lowerStructuredOp, lowerSoftmax>(context);
}

} // namespace minir::lowering
