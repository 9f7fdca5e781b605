// --convert-linalg-to-loops: a linalg op on memrefs becomes the loops that define it.
//
// The loops keep their order, so every sum is rounded as the interpreter rounds it. Each load and each op of
// the body goes just inside the innermost loop that it depends on: the `rsqrt` of a row's variance is
// computed once for the row. That is safe because the nest only runs if every loop has at least one point.
#include "Lowering/LinalgToLoops.h"

#include "Lowering/Aliasing.h"
#include "Lowering/At.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Math/IR/Math.h"

namespace minir::lowering {
namespace {

class NestBuilder : At {
public:
  NestBuilder(linalg::LinalgOp op, RewriterBase &rewriter)
      : At{rewriter, op.getLoc()}, op(op), rewriter(rewriter), onlyReads(bodyOnlyReads(op)) {}
  void build(ArrayRef<unsigned> order);

private:
  void buildLoops(ArrayRef<unsigned> order);
  unsigned getDepth(ValueRange values) const;
  SmallVector<Value> getSubscripts(OpOperand &operand);
  Value load(OpOperand &operand, ArrayRef<Value> subscripts);

  linalg::LinalgOp op;
  RewriterBase &rewriter;
  bool onlyReads;
  SmallVector<Value> point;
  /// What is computed inside `n` loops goes before `anchors[n]`: the next loop, or the innermost yield.
  SmallVector<Operation *> anchors;
  DenseMap<Value, unsigned> depths; ///< 0 for a value that is not here.
};

void NestBuilder::buildLoops(ArrayRef<unsigned> order) {
  auto extents =
      map_to_vector(op.createLoopRanges(builder, loc), [&](Range range) { return index(range.size); });
  Value zero = index(0), one = index(1), runs = hasPoints(extents);
  Operation *end = op;
  if (getConstantIntValue(runs).value_or(0) == 0)
    end = create<scf::IfOp>(runs).thenYield();
  point.resize(extents.size());
  for (unsigned number : order) {
    builder.setInsertionPoint(end);
    auto loop = create<scf::ForOp>(zero, extents[number], one);
    anchors.push_back(loop);
    point[number] = loop.getInductionVar();
    depths[point[number]] = anchors.size();
    end = loop.getBody()->getTerminator();
  }
  anchors.push_back(end);
}

unsigned NestBuilder::getDepth(ValueRange values) const {
  unsigned depth = 0;
  for (Value value : values)
    depth = std::max(depth, depths.lookup(value));
  return depth;
}

SmallVector<Value> NestBuilder::getSubscripts(OpOperand &operand) {
  SmallVector<Value> subscripts;
  for (AffineExpr expr : op.getMatchingIndexingMap(&operand).getResults()) {
    AffineMap map = AffineMap::get(point.size(), 0, expr);
    SmallVector<Value> used = point;
    affine::canonicalizeMapAndOperands(&map, &used);
    builder.setInsertionPoint(anchors[getDepth(used)]);
    subscripts.push_back(fold<affine::AffineApplyOp>(map, used));
    depths[subscripts.back()] = getDepth(used);
  }
  return subscripts;
}

Value NestBuilder::load(OpOperand &operand, ArrayRef<Value> subscripts) {
  bool isUnchanging = op.isDpsInput(&operand) && onlyReads && isApartFromInits(operand.get(), op);
  unsigned depth = isUnchanging ? getDepth(subscripts) : point.size();
  builder.setInsertionPoint(anchors[depth]);
  Value element = create<memref::LoadOp>(operand.get(), subscripts);
  depths[element] = depth;
  return element;
}

void NestBuilder::build(ArrayRef<unsigned> order) {
  buildLoops(order);
  SmallVector<SmallVector<Value>> initSubscripts;
  for (OpOperand &operand : op->getOpOperands()) {
    bool isRead = op.payloadUsesValueFromOperand(&operand);
    SmallVector<Value> subscripts = getSubscripts(operand);
    if (isRead)
      rewriter.replaceAllUsesWith(op.getMatchingBlockArgument(&operand),
                                  op.isScalar(&operand) ? operand.get() : load(operand, subscripts));
    if (op.isDpsInit(&operand))
      initSubscripts.push_back(subscripts);
  }

  for (Operation &inner : make_early_inc_range(op.getBlock()->without_terminator())) {
    if (auto position = dyn_cast<linalg::IndexOp>(&inner)) {
      rewriter.replaceOp(position, point[position.getDim()]);
      continue;
    }
    unsigned depth =
        inner.getNumRegions() == 0 && isPure(&inner) ? getDepth(inner.getOperands()) : point.size();
    rewriter.moveOpBefore(&inner, anchors[depth]);
    for (Value result : inner.getResults())
      depths[result] = depth;
  }

  builder.setInsertionPoint(anchors.back());
  for (auto [element, init, subscripts] :
       zip(op.getBlock()->back().getOperands(), op.getDpsInits(), initSubscripts))
    create<memref::StoreOp>(element, init, subscripts);
  rewriter.eraseOp(op);
}

} // namespace

void replaceByLoops(linalg::LinalgOp op, ArrayRef<unsigned> order, RewriterBase &rewriter) {
  NestBuilder(op, rewriter).build(order);
}

LogicalResult lowerStructuredOp(linalg::LinalgOp op, PatternRewriter &rewriter) {
  if (!all_of(op.getDpsInits(), [](Value init) { return isa<MemRefType>(init.getType()); }))
    return rewriter.notifyMatchFailure(op, "an init is no memref; run --bufferize first");
  replaceByLoops(op, to_vector(seq(op.getNumLoops())), rewriter);
  return success();
}

/// For each row, three loops: the greatest element, `exp(x - greatest)` and its sum, and the division.
LogicalResult lowerSoftmax(linalg::SoftmaxOp op, PatternRewriter &rewriter) {
  Value input = op.getInput(), output = op.getOutput();
  auto type = dyn_cast<FloatType>(cast<ShapedType>(input.getType()).getElementType());
  if (op.getNumResults() != 0 || !type || cast<ShapedType>(output.getType()).getElementType() != type)
    return rewriter.notifyMatchFailure(op, "its operands are not memrefs of one float type");

  At at{rewriter, op.getLoc()};
  SmallVector<Value> rows = at.sizes(input);
  Value length = rows[op.getDimension()];
  rows.erase(rows.begin() + op.getDimension());
  auto lowerRow = [&](ArrayRef<Value> row) {
    auto locate = [&](Value position) {
      SmallVector<Value> subscripts(row);
      subscripts.insert(subscripts.begin() + op.getDimension(), position);
      return subscripts;
    };
    Value lowest = at.create<arith::ConstantFloatOp>(type, APFloat::getInf(type.getFloatSemantics(), true));
    Value greatest = at.accumulate(length, lowest, [&](Value position, Value soFar) {
      return at.fold<arith::MaxNumFOp>(soFar, at.element(input, locate(position)));
    });
    Value zero = at.create<arith::ConstantFloatOp>(type, APFloat::getZero(type.getFloatSemantics()));
    Value sum = at.accumulate(length, zero, [&](Value position, Value soFar) {
      Value power =
          at.fold<math::ExpOp>(at.fold<arith::SubFOp>(at.element(input, locate(position)), greatest));
      at.create<memref::StoreOp>(power, output, locate(position));
      return at.fold<arith::AddFOp>(soFar, power);
    });
    at.forEachIndex(length, [&](ArrayRef<Value> position) {
      Value share = at.fold<arith::DivFOp>(at.element(output, locate(position[0])), sum);
      at.create<memref::StoreOp>(share, output, locate(position[0]));
    });
  };
  at.when(at.hasPoints(length), [&] { at.forEachIndex(rows, lowerRow); });
  rewriter.eraseOp(op);
  return success();
}

} // namespace minir::lowering
