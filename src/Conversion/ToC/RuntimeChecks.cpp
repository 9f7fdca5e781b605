// --generate-runtime-verification: asserts what the verifier could not, because it depends on run-time
// values.
//
// With these, compiled code stops with a message where it would otherwise reach outside a buffer. A check
// that static sizes decide is left out, and those of a linalg op stand before its loops.
#include "Conversion/ToC/Lowering.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir::lowering {
namespace {

using arith::CmpIPredicate;

class Checker : At {
public:
  Checker(OpBuilder &builder, Operation *op) : At{builder, op->getLoc()}, op(op) {}
  void check();

private:
  Value compare(CmpIPredicate predicate, Value a, Value b) { return fold<arith::CmpIOp>(predicate, a, b); }
  /// As unsigned numbers, so that a negative position is too large.
  Value isBelow(Value position, Value size) { return compare(CmpIPredicate::ult, position, size); }
  Value isZero(Value number) { return compare(CmpIPredicate::eq, number, index(0)); }
  Value either(Value a, Value b) { return fold<arith::OrIOp>(a, b); }
  Value rankOf(Value shaped);
  Value countElements(Value shaped);

  void require(Value condition, StringRef complaint);
  void requireEqual(Value size, Value expected);
  void checkSameShape(Value a, Value b);
  void checkSubscripts(Value shaped, ValueRange indices);
  void checkCast(Value source, ShapedType type);
  void checkSlice(tensor::SliceOp slice, Value whole, Value part);
  void checkConcat(tensor::ConcatOp concat);
  void checkLoops(linalg::LinalgOp structured);

  Operation *op;
};

void Checker::require(Value condition, StringRef complaint) {
  if (getConstantIntValue(condition).value_or(0) == 0)
    create<cf::AssertOp>(condition,
                         builder.getStringAttr("'" + op->getName().getStringRef() + "' op " + complaint));
}

void Checker::requireEqual(Value size, Value expected) {
  require(compare(CmpIPredicate::eq, size, expected), "has sizes that do not match");
}

Value Checker::rankOf(Value shaped) {
  auto type = cast<ShapedType>(shaped.getType());
  if (type.hasRank())
    return index(type.getRank());
  return isa<TensorType>(type) ? Value(create<tensor::RankOp>(shaped)) : create<buffer::RankOp>(shaped);
}

Value Checker::countElements(Value shaped) {
  auto loop = [&](OpBuilder &, Location, Value dim, ValueRange count) {
    create<scf::YieldOp>(ValueRange(fold<arith::MulIOp>(count[0], create<tensor::DimOp>(shaped, dim))));
  };
  Value count = index(1);
  if (!cast<ShapedType>(shaped.getType()).hasRank())
    return create<scf::ForOp>(index(0), rankOf(shaped), count, count, loop).getResult(0);
  for (Value each : sizes(shaped)) {
    require(compare(CmpIPredicate::sge, each, index(0)), "has a negative size");
    count = fold<arith::MulIOp>(count, each);
  }
  return count;
}

void Checker::checkSameShape(Value a, Value b) {
  if (cast<ShapedType>(a.getType()).hasRank() && cast<ShapedType>(b.getType()).hasRank())
    for (auto [size, expected] : zip(sizes(a), sizes(b)))
      requireEqual(size, expected);
}

void Checker::checkSubscripts(Value shaped, ValueRange indices) {
  for (auto [dim, position] : enumerate(indices))
    require(isBelow(position, size(shaped, dim)), "is out of bounds");
}

void Checker::checkCast(Value source, ShapedType type) {
  if (type.hasRank())
    require(compare(CmpIPredicate::eq, rankOf(source), index(type.getRank())),
            "has a source of another rank");
  for (auto [dim, expected] : enumerate(type.getShape()))
    if (ShapedType::isStatic(expected))
      requireEqual(size(source, dim), index(expected));
}

/// `part` is null if the op makes it.
void Checker::checkSlice(tensor::SliceOp slice, Value whole, Value part) {
  SmallVector<OpFoldResult> offsets = slice.getMixedOffsets(), strides = slice.getMixedStrides();
  BitVector dropped = slice.getDroppedDims();
  int64_t partDim = 0;
  for (auto [dim, mixedCount] : enumerate(slice.getMixedSizes())) {
    Value count = index(mixedCount), first = index(offsets[dim]), extent = size(whole, dim);
    Value last = fold<arith::AddIOp>(
        first, fold<arith::MulIOp>(fold<arith::SubIOp>(count, index(1)), index(strides[dim])));
    require(either(isZero(count), fold<arith::AndIOp>(isBelow(first, extent), isBelow(last, extent))),
            "is out of bounds");
    if (part && !dropped[dim])
      requireEqual(size(part, partDim++), count);
  }
}

void Checker::checkConcat(tensor::ConcatOp concat) {
  SmallVector<Value> expected = sizes(concat.getOperand(0));
  Value total = index(0);
  for (Value input : concat.getInputs())
    for (auto [dim, each] : enumerate(sizes(input)))
      if (int64_t(dim) == int64_t(concat.getDim()))
        total = fold<arith::AddIOp>(total, each);
      else
        requireEqual(each, expected[dim]);
  expected[concat.getDim()] = total;
  for (auto [size, each] : zip(concat.getType().getShape(), expected))
    if (ShapedType::isStatic(size))
      requireEqual(each, index(size));
}

/// A subscript that is more than a bare loop is checked at the first and the last point, as the verifier
/// does.
void Checker::checkLoops(linalg::LinalgOp structured) {
  if (!structured.hasDynamicShape())
    return;
  SmallVector<Value> extents(structured.getNumLoops(), Value());
  SmallVector<std::pair<AffineMap, Value>> computed;
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = structured.getMatchingIndexingMap(&operand);
    for (auto [dim, expr] : enumerate(map.getResults())) {
      Value each = size(operand.get(), dim);
      if (auto loop = dyn_cast<AffineDimExpr>(expr); !loop)
        computed.emplace_back(AffineMap::get(map.getNumDims(), 0, expr), each);
      else if (Value &extent = extents[loop.getPosition()])
        requireEqual(each, extent);
      else
        extent = each;
    }
  }
  if (computed.empty())
    return;
  Value isEmpty = create<arith::ConstantIntOp>(0, 1);
  SmallVector<Value> first(extents.size(), index(0)), last;
  for (Value extent : extents) {
    isEmpty = either(isEmpty, isZero(extent));
    last.push_back(fold<arith::SubIOp>(extent, index(1)));
  }
  for (auto [map, extent] : computed)
    for (ValueRange point : {ValueRange(first), ValueRange(last)})
      require(either(isEmpty, isBelow(fold<affine::AffineApplyOp>(map, point), extent)), "is out of bounds");
}

void Checker::check() {
  builder.setInsertionPoint(op);
  if (isa<tensor::ExtractOp, memref::LoadOp>(op)) {
    checkSubscripts(op->getOperand(0), op->getOperands().drop_front());
  } else if (isa<tensor::InsertOp, memref::StoreOp>(op)) {
    checkSubscripts(op->getOperand(1), op->getOperands().drop_front(2));
  } else if (isa<tensor::DimOp, memref::DimOp>(op)) {
    require(isBelow(op->getOperand(1), rankOf(op->getOperand(0))), "is out of bounds");
  } else if (isa<tensor::CastOp, memref::CastOp>(op)) {
    checkCast(op->getOperand(0), cast<ShapedType>(op->getResult(0).getType()));
  } else if (isa<memref::CopyOp, linalg::SoftmaxOp>(op)) {
    checkSameShape(op->getOperand(0), op->getOperand(1));
  } else if (auto extract = dyn_cast<tensor::ExtractSliceOp>(op)) {
    checkSlice(extract, extract.getSource(), nullptr);
  } else if (auto insert = dyn_cast<tensor::InsertSliceOp>(op)) {
    checkSlice(insert, insert.getDest(), insert.getSource());
  } else if (auto concat = dyn_cast<tensor::ConcatOp>(op)) {
    checkConcat(concat);
  } else if (auto structured = dyn_cast<linalg::LinalgOp>(op)) {
    checkLoops(structured);
  } else if (auto loop = dyn_cast<scf::ForOp>(op)) {
    Value zero = create<arith::ConstantOp>(builder.getZeroAttr(loop.getStep().getType()));
    if (getConstantIntValue(loop.getStep()).value_or(0) <= 0)
      require(either(compare(CmpIPredicate::sgt, loop.getStep(), zero),
                     compare(CmpIPredicate::sge, loop.getLowerBound(), loop.getUpperBound())),
              "has a step that is not positive");
  } else if (isa<tensor::ReassociativeReshapeOp, tensor::ReshapeOp>(op)) {
    builder.setInsertionPointAfter(op); // A reshape touches no element, so its result can be asked.
    Value count = countElements(op->getOperand(0));
    requireEqual(countElements(op->getResult(0)), count);
  }
}

} // namespace

LogicalResult insertRuntimeChecks(ModuleOp module) {
  SmallVector<Operation *, 0> ops;
  module.walk([&](Operation *op) { ops.push_back(op); });
  IRRewriter builder(module.getContext());
  for (Operation *op : drop_end(ops))
    Checker(builder, op).check();
  (void)eraseDeadOps(builder, module->getRegions());
  return success();
}

} // namespace minir::lowering
