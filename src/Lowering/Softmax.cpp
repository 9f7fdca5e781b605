// linalg.softmax as structured ops: the greatest element of each row, `exp(x - greatest)`, the sum of those,
// and the division. They can hold fast-math flags, be scheduled, and become loops like any others.
#include "Lowering/At.h"
#include "Lowering/LinalgToLoops.h"
#include "minir/Dialect/Math/IR/Math.h"

#include <limits>

namespace minir::lowering {
namespace {

/// A step gives the tensor that it makes, or the memref that it writes.
struct SoftmaxBuilder : At {
  Value build();
  Value makeRows(double number);
  Value makeStep(ValueRange inputs, Value init, function_ref<Value(Value, Value)> compute);

  linalg::SoftmaxOp op;
  ShapedType type = cast<ShapedType>(op.getInput().getType());
  bool isOnTensors = op.getNumResults() != 0;
};

/// One `number` for each row.
Value SoftmaxBuilder::makeRows(double number) {
  SmallVector<OpFoldResult> rowSizes = isOnTensors ? tensor::getMixedSizes(builder, loc, op.getInput())
                                                   : memref::getMixedSizes(builder, loc, op.getInput());
  rowSizes.erase(rowSizes.begin() + op.getDimension());
  auto [shape, dynamicSizes] = decomposeMixedValues(rowSizes);
  Value element = create<arith::ConstantOp>(builder.getFloatAttr(type.getElementType(), number));
  Value rows = isOnTensors
                   ? Value(create<tensor::EmptyOp>(rowSizes, type.getElementType()))
                   : create<memref::AllocOp>(MemRefType::get(shape, type.getElementType()), dynamicSizes);
  auto fill = create<linalg::FillOp>(ValueRange(element), ValueRange(rows));
  return isOnTensors ? fill.getResult(0) : rows;
}

/// `compute` gets the elements of the first two operands. An operand of lower rank has one for each row.
Value SoftmaxBuilder::makeStep(ValueRange inputs, Value init, function_ref<Value(Value, Value)> compute) {
  AffineMap whole = builder.getMultiDimIdentityMap(type.getRank()), row = whole.dropResult(op.getDimension());
  auto getMap = [&](Value operand) {
    return cast<ShapedType>(operand.getType()).getRank() < type.getRank() ? row : whole;
  };
  SmallVector<AffineMap> maps(map_to_vector(inputs, getMap));
  maps.push_back(getMap(init));
  SmallVector<utils::IteratorType> loops(type.getRank(), utils::IteratorType::parallel);
  if (maps.back() == row)
    loops[op.getDimension()] = utils::IteratorType::reduction;
  auto buildBody = [&](OpBuilder &, Location, ValueRange x) {
    create<linalg::YieldOp>(ValueRange(compute(x[0], x[1])));
  };
  SmallVector<Type> resultTypes(isOnTensors ? 1 : 0, init.getType());
  auto step = create<linalg::GenericOp>(TypeRange(resultTypes), inputs, init, maps, loops, buildBody);
  return isOnTensors ? step.getResult(0) : init;
}

Value SoftmaxBuilder::build() {
  Value greatest = makeStep(op.getInput(), makeRows(-std::numeric_limits<double>::infinity()),
                            [&](Value x, Value soFar) { return fold<arith::MaxNumFOp>(soFar, x); });
  Value powers = makeStep({op.getInput(), greatest}, op.getOutput(), [&](Value x, Value most) {
    return fold<math::ExpOp>(fold<arith::SubFOp>(x, most));
  });
  Value sum =
      makeStep(powers, makeRows(0), [&](Value x, Value soFar) { return fold<arith::AddFOp>(soFar, x); });
  Value shares = makeStep({powers, sum}, op.getOutput(),
                          [&](Value x, Value total) { return fold<arith::DivFOp>(x, total); });
  if (!isOnTensors) {
    create<memref::DeallocOp>(greatest);
    create<memref::DeallocOp>(sum);
  }
  return shares;
}

} // namespace

LogicalResult decomposeSoftmax(linalg::SoftmaxOp op, RewriterBase &rewriter) {
  SoftmaxBuilder at{{rewriter, op.getLoc()}, op};
  auto output = cast<ShapedType>(op.getOutput().getType());
  if (!isa<FloatType>(at.type.getElementType()) || output.getElementType() != at.type.getElementType() ||
      isa<TensorType>(at.type) != at.isOnTensors)
    return rewriter.notifyMatchFailure(op, "its operands are not of one kind and one float type");
  if (at.isOnTensors) {
    rewriter.replaceOp(op, at.build());
    return success();
  }
  // Rows without elements may be too many to allocate a number for each.
  at.when(at.hasPoints(at.size(op.getInput(), op.getDimension())), [&] { at.build(); });
  rewriter.eraseOp(op);
  return success();
}

} // namespace minir::lowering
