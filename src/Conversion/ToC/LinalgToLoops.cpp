// --convert-linalg-to-loops: a linalg op on memrefs becomes the loops that define it.
//
// The loops keep their order, so every sum is rounded as the interpreter rounds it. Each load and each op of
// the body goes just inside the innermost loop that it depends on: the `rsqrt` of a row's variance is
// computed once for the row. That is safe because the nest only runs if every loop has at least one point.
#include "Conversion/ToC/Lowering.h"
#include "minir/Dialect/Math/IR/Math.h"

namespace minir::lowering {
namespace {

class NestBuilder : At {
public:
  NestBuilder(linalg::LinalgOp op, RewriterBase &rewriter)
      : At{rewriter, op.getLoc()}, op(op), rewriter(rewriter) {}
  void build();

private:
  void buildLoops();
  unsigned getDepth(ValueRange values) const;
  SmallVector<Value> getSubscripts(OpOperand &operand);
  Value load(OpOperand &operand, ArrayRef<Value> subscripts);

  linalg::LinalgOp op;
  RewriterBase &rewriter;
  SmallVector<Value> point;
  /// What is computed inside `n` loops goes before `anchors[n]`: the next loop, or the innermost yield.
  SmallVector<Operation *> anchors;
  DenseMap<Value, unsigned> depths; ///< 0 for a value that is not here.
};

void NestBuilder::buildLoops() {
  SmallVector<Value> extents;
  Value zero = index(0), one = index(1), runs = create<arith::ConstantIntOp>(1, 1);
  for (Range range : op.createLoopRanges(builder, loc)) {
    extents.push_back(index(range.size));
    runs = fold<arith::AndIOp>(fold<arith::CmpIOp>(arith::CmpIPredicate::ne, extents.back(), zero), runs);
  }
  Operation *end = op;
  if (getConstantIntValue(runs).value_or(0) == 0)
    end = create<scf::IfOp>(runs).thenYield();
  for (Value extent : extents) {
    builder.setInsertionPoint(end);
    auto loop = create<scf::ForOp>(zero, extent, one);
    anchors.push_back(loop);
    point.push_back(loop.getInductionVar());
    depths[point.back()] = point.size();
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
  bool isUnchanging = op.isDpsInput(&operand) && op->hasAttr(buffer::kUnchangingAttrName);
  unsigned depth = isUnchanging ? getDepth(subscripts) : point.size();
  builder.setInsertionPoint(anchors[depth]);
  Value element = create<memref::LoadOp>(operand.get(), subscripts);
  depths[element] = depth;
  return element;
}

void NestBuilder::build() {
  buildLoops();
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

LogicalResult lowerStructuredOp(linalg::LinalgOp op, PatternRewriter &rewriter) {
  if (!all_of(op.getDpsInits(), [](Value init) { return isa<MemRefType>(init.getType()); }))
    return rewriter.notifyMatchFailure(op, "an init is no memref; run --bufferize first");
  NestBuilder(op, rewriter).build();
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
  Value length = std::exchange(rows[op.getDimension()], at.index(1));
  at.forEachIndex(rows, [&](ArrayRef<Value> row) {
    SmallVector<Value> subscripts(row.begin(), row.end());
    auto alongRow = [&](APFloat first, function_ref<Value(Value)> step) {
      auto buildBody = [&](OpBuilder &, Location, Value position, ValueRange carried) {
        subscripts[op.getDimension()] = position;
        at.create<scf::YieldOp>(ValueRange(step(carried[0])));
      };
      Value init = at.create<arith::ConstantFloatOp>(type, first);
      return at.create<scf::ForOp>(at.index(0), length, at.index(1), init, buildBody).getResult(0);
    };
    auto load = [&](Value buffer) -> Value { return at.create<memref::LoadOp>(buffer, subscripts); };
    auto store = [&](Value element) {
      return at.create<memref::StoreOp>(element, output, subscripts), element;
    };
    APFloat zero = APFloat::getZero(type.getFloatSemantics());

    Value greatest = alongRow(APFloat::getInf(type.getFloatSemantics(), /*negative=*/true),
                              [&](Value soFar) { return at.fold<arith::MaxNumFOp>(soFar, load(input)); });
    Value sum = alongRow(zero, [&](Value soFar) {
      return at.fold<arith::AddFOp>(
          soFar, store(at.fold<math::ExpOp>(at.fold<arith::SubFOp>(load(input), greatest))));
    });
    alongRow(zero, [&](Value unused) { return store(at.fold<arith::DivFOp>(load(output), sum)), unused; });
  });
  rewriter.eraseOp(op);
  return success();
}

} // namespace

LogicalResult convertLinalgToLoops(ModuleOp module) {
  ConversionTarget target(*module.getContext());
  target.markUnknownOpDynamicallyLegal(
      [](Operation *op) { return !isa<linalg::LinalgOp, linalg::SoftmaxOp>(op); });
  RewritePatternSet patterns(module.getContext());
  patterns.add(lowerStructuredOp, "LowerStructuredOp");
  patterns.add(lowerSoftmax, "LowerSoftmax");
  return applyFullConversion(module, target, std::move(patterns),
                             {.foldingMode = DialectConversionFoldingMode::Never});
}

} // namespace minir::lowering
