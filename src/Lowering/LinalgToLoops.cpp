// --convert-linalg-to-loops: a linalg op on memrefs becomes the loops that define it.
//
// The loops keep their order, so every sum is rounded as the interpreter rounds it. Each load and each op of
// the body goes just inside the innermost loop that it depends on: the `rsqrt` of a row's variance is
// computed once for the row. That is safe because the nest only runs if every loop has at least one point.
#include "Lowering/LinalgToLoops.h"

#include "Lowering/Aliasing.h"
#include "Lowering/At.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Linalg/Transforms/Transforms.h"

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
  Value load(OpOperand &operand);

  linalg::LinalgOp op;
  RewriterBase &rewriter;
  bool onlyReads;
  SmallVector<Value> point;
  /// What is computed inside `n` loops goes before `anchors[n]`: the next loop, or the innermost yield.
  SmallVector<Operation *> anchors;
  DenseMap<Block *, unsigned> depths; ///< Of the loops' bodies; 0 for any other block.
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
    depths[loop.getBody()] = anchors.size();
    end = loop.getBody()->getTerminator();
  }
  anchors.push_back(end);
}

unsigned NestBuilder::getDepth(ValueRange values) const {
  unsigned depth = 0;
  for (Value value : values)
    depth = std::max(depth, depths.lookup(value.getParentBlock()));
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
  }
  return subscripts;
}

Value NestBuilder::load(OpOperand &operand) {
  SmallVector<Value> subscripts = getSubscripts(operand);
  bool isUnchanging = op.isDpsInput(&operand) && onlyReads && isApartFromInits(operand.get(), op);
  builder.setInsertionPoint(anchors[isUnchanging ? getDepth(subscripts) : point.size()]);
  return create<memref::LoadOp>(operand.get(), subscripts);
}

void NestBuilder::build(ArrayRef<unsigned> order) {
  buildLoops(order);
  auto place = [&](Operation &inner, ValueRange operands) {
    bool mayMove = inner.getNumRegions() == 0 && isPure(&inner);
    builder.setInsertionPoint(anchors[mayMove ? getDepth(operands) : point.size()]);
  };
  SmallVector<Value> yielded = linalg::expandBody(
      op, builder, point, [&](OpOperand &operand) { return load(operand); }, place);
  for (auto [init, element] : zip(op.getDpsInitsMutable(), yielded)) {
    SmallVector<Value> subscripts = getSubscripts(init);
    builder.setInsertionPoint(anchors.back());
    create<memref::StoreOp>(element, init.get(), subscripts);
  }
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

} // namespace minir::lowering
