// Running tensor and memref.
//
// Both are arrays. The difference is that an op on a memref updates the array that it is given, and one on a
// tensor an unshared copy. The views of memrefs are in ViewSemantics.cpp.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/TypeUtilities.h"

namespace minir::detail {
namespace {

ShapedType getShapedResultType(Operation *op) { return cast<ShapedType>(op->getResult(0).getType()); }

/// The shape of the result, whose dynamic sizes are `dynamicSizes`.
SmallVector<int64_t, 4> getResultShape(Operation *op, ValueRange dynamicSizes, Interpreter &interpreter) {
  return interpreter.getIntegers(getShapedResultType(op).getShape(), dynamicSizes);
}

/// Makes the result from `getElement(indices)`.
LogicalResult generateResult(Operation *op, ArrayRef<int64_t> shape, Interpreter &interpreter,
                             function_ref<Element(ArrayRef<int64_t>)> getElement) {
  ArrayPtr result = interpreter.allocate(getShapedResultType(op).getElementType(), shape);
  SmallVector<int64_t, 4> indices(shape.size(), 0);
  for (int64_t position = 0; succeeded(interpreter.status()) && position < result->size(); ++position) {
    result->store(position, getElement(indices));
    advanceIndices(indices, shape);
  }
  return interpreter.set(op->getResult(0), result);
}

/// What the body of a generate or a pad yields.
Element runBodyAt(Operation *op, ArrayRef<int64_t> indices, Interpreter &interpreter) {
  Block &body = op->getRegion(0).front();
  for (BlockArgument argument : body.getArguments())
    interpreter[argument].element = {uint64_t(indices[argument.getArgNumber()])};
  Operation *yield = interpreter.runBlock(body);
  return yield ? interpreter[yield->getOperand(0)].element : Element();
}

// Making arrays.

LogicalResult interpretEmpty(OneOf<tensor::EmptyOp, memref::AllocOp, memref::AllocaOp> op,
                             Interpreter &interpreter) {
  ShapedType type = getShapedResultType(op);
  ArrayPtr array =
      interpreter.makeUniform(type.getElementType(), getResultShape(op, op.getOperands(), interpreter),
                              {.state = Element::Uninitialised});
  array = interpreter.layOut(array, type);
  if (array && isa<memref::AllocaOp>(op))
    interpreter.freeOnReturn(array);
  return interpreter.set(op.getResult(), array);
}

LogicalResult interpretSplat(tensor::SplatOp op, Interpreter &interpreter) {
  return interpreter.set(op, interpreter.makeUniform(op.getType().getElementType(),
                                                     getResultShape(op, op.getDynamicSizes(), interpreter),
                                                     interpreter[op.getInput()].element));
}

LogicalResult interpretFromElements(tensor::FromElementsOp op, Interpreter &interpreter) {
  unsigned next = 0;
  return generateResult(op, op.getType().getShape(), interpreter,
                        [&](ArrayRef<int64_t>) { return interpreter[op.getOperand(next++)].element; });
}

LogicalResult interpretGenerate(tensor::GenerateOp op, Interpreter &interpreter) {
  return generateResult(op, getResultShape(op, op.getDynamicExtents(), interpreter), interpreter,
                        [&](ArrayRef<int64_t> indices) { return runBodyAt(op, indices, interpreter); });
}

LogicalResult interpretPad(tensor::PadOp op, Interpreter &interpreter) {
  ArrayPtr source = interpreter[op.getSource()].array;
  SmallVector<int64_t, 4> low = interpreter.getIntegers(op.getStaticLow(), op.getLow());
  SmallVector<int64_t, 4> shape = interpreter.getIntegers(op.getStaticHigh(), op.getHigh());
  for (size_t dim = 0; dim < shape.size(); ++dim)
    if (AddOverflow(shape[dim], low[dim], shape[dim]) ||
        AddOverflow(shape[dim], source->getShape()[dim], shape[dim]))
      return interpreter.fail() << "has a size that overflows";
  SmallVector<int64_t, 4> inSource(shape.size(), 0);
  return generateResult(op, shape, interpreter, [&](ArrayRef<int64_t> indices) {
    for (size_t dim = 0; dim < indices.size(); ++dim)
      inSource[dim] = uint64_t(indices[dim]) - low[dim];
    std::optional<int64_t> position = source->getPosition(inSource);
    return position ? source->load(*position) : runBodyAt(op, indices, interpreter);
  });
}

// Sizes and reshapes.

LogicalResult interpretDim(OneOf<tensor::DimOp, memref::DimOp> op, Interpreter &interpreter) {
  const Array &array = interpreter.getArray(op.getOperand(0));
  int64_t dim = interpreter.getInteger(op.getOperand(1));
  if (dim < 0 || dim >= array.getRank())
    return interpreter.fail() << "is out of bounds: there is no dimension " << dim << " in rank "
                              << array.getRank();
  return interpreter.setInteger(op.getResult(), array.getShape()[dim]);
}

LogicalResult interpretRank(OneOf<tensor::RankOp, memref::RankOp> op, Interpreter &interpreter) {
  return interpreter.setInteger(op.getResult(), interpreter.getArray(op.getOperand()).getRank());
}

/// The interpreter holds every result to its type, which is all that a cast asks for.
LogicalResult interpretCast(OneOf<tensor::CastOp, memref::AssumeAlignmentOp> op, Interpreter &interpreter) {
  return interpreter.set(op.getResult(), interpreter.take(op->getOpOperand(0)));
}

/// Makes the result from the bits of operand 0.
LogicalResult reinterpretSource(Operation *op, ArrayRef<int64_t> shape, Interpreter &interpreter) {
  ArrayPtr model = interpreter.makeUniform(getShapedResultType(op).getElementType(), shape, {});
  ArrayPtr array = model ? interpreter.takeUnshared(op->getOpOperand(0)) : nullptr;
  if (!array || failed(interpreter.checkSize(model->size(), array->size(), "the number of elements")))
    return failure();
  array->reinterpret(model->getShape(), model->getElementType());
  return interpreter.set(op->getResult(0), array);
}

LogicalResult interpretBitcast(tensor::BitcastOp op, Interpreter &interpreter) {
  return reinterpretSource(op, interpreter.getArray(op.getSource()).getShape(), interpreter);
}

/// Only as front ends use it: between integers of one width, to change their signedness.
LogicalResult interpretSignCast(UnrealizedConversionCastOp op, Interpreter &interpreter) {
  if (op.getNumOperands() == 1 && op.getNumResults() == 1) {
    Type from = op.getOperand(0).getType(), to = op.getResult(0).getType();
    Type element = getElementTypeOrSelf(from);
    bool keepsBits =
        element.isInteger() && getElementTypeOrSelf(to).isInteger(element.getIntOrFloatBitWidth());
    if (keepsBits && from.isInteger() && to.isInteger())
      return interpreter.set(op.getResult(0), interpreter[op.getOperand(0)].element);
    if (keepsBits && isa<TensorType>(from) && isa<TensorType>(to))
      return reinterpretSource(op, interpreter.getArray(op.getOperand(0)).getShape(), interpreter);
  }
  return interpreter.fail(RunOutcome::Unsupported) << "cannot be interpreted";
}

LogicalResult interpretReshape(tensor::ReshapeOp op, Interpreter &interpreter) {
  return reinterpretSource(op, readShape(interpreter.getArray(op.getShape()), interpreter), interpreter);
}

LogicalResult interpretCollapse(tensor::CollapseShapeOp op, Interpreter &interpreter) {
  return reinterpretSource(
      op, collapseSizes(interpreter.getArray(op.getSrc()).getShape(), op.getReassociationIndices()),
      interpreter);
}

LogicalResult interpretExpand(tensor::ExpandShapeOp op, Interpreter &interpreter) {
  SmallVector<int64_t, 4> shape = interpreter.getIntegers(op.getStaticOutputShape(), op.getOutputShape());
  if (none_of(shape, [](int64_t size) { return size < 0; }))
    (void)interpreter.checkShape(interpreter.getArray(op.getSrc()).getShape(),
                                 collapseSizes(shape, op.getReassociationIndices()), "the source");
  return reinterpretSource(op, shape, interpreter);
}

// Elements.

LogicalResult interpretLoad(OneOf<tensor::ExtractOp, memref::LoadOp> op, Interpreter &interpreter) {
  const Array &array = interpreter.getArray(op.getOperand(0));
  std::optional<int64_t> position =
      locateElement(array, interpreter.getIntegers(op.getOperands().drop_front()), interpreter);
  return position ? interpreter.set(op.getResult(), array.load(*position)) : failure();
}

LogicalResult interpretStore(OneOf<tensor::InsertOp, memref::StoreOp> op, Interpreter &interpreter) {
  auto position = locateElement(interpreter.getArray(op.getOperand(1)),
                                interpreter.getIntegers(op.getOperands().drop_front(2)), interpreter);
  ArrayPtr array = position ? interpreter.takeWritable(op->getOpOperand(1)) : nullptr;
  if (!array)
    return failure();
  array->store(*position, interpreter[op.getOperand(0)].element);
  return op.getNumResults() ? interpreter.set(op.getResult(), array) : success();
}

// Slices.

LogicalResult interpretExtractSlice(tensor::ExtractSliceOp op, Interpreter &interpreter) {
  const Array &source = interpreter.getArray(op.getSource());
  Slice slice = Slice::of(op, interpreter);
  if (failed(slice.checkWithin(source, interpreter)))
    return failure();
  ArrayPtr result = interpreter.allocate(source.getElementType(), dropDims(slice.sizes, op.getDroppedDims()));
  if (result)
    slice.forEach(source,
                  [&](int64_t inSlice, int64_t inWhole) { result->store(inSlice, source.load(inWhole)); });
  return interpreter.set(op, result);
}

LogicalResult interpretInsertSlice(tensor::InsertSliceOp op, Interpreter &interpreter) {
  const Array &source = interpreter.getArray(op.getSource());
  Slice slice = Slice::of(op, interpreter);
  ArrayPtr result = interpreter.takeWritable(op->getOpOperand(1));
  if (!result ||
      failed(interpreter.checkShape(source.getShape(), dropDims(slice.sizes, op.getDroppedDims()),
                                    "the source")) ||
      failed(slice.write(source, *result, interpreter)))
    return failure();
  return interpreter.set(op, result);
}

LogicalResult interpretConcat(tensor::ConcatOp op, Interpreter &interpreter) {
  size_t dim = op.getDim(), rank = op.getRank();
  auto shape = to_vector(interpreter.getArray(op.getOperand(0)).getShape());
  int64_t total = 0;
  for (Value input : op.getInputs()) {
    ArrayRef<int64_t> inputShape = interpreter.getArray(input).getShape();
    shape[dim] = inputShape[dim];
    if (failed(interpreter.checkShape(inputShape, shape, "an input")) ||
        AddOverflow(total, shape[dim], total))
      return interpreter.fail() << "has a size that overflows";
  }
  shape[dim] = total;
  ArrayPtr result = interpreter.allocate(op.getType().getElementType(), shape);
  Slice slice = {
      SmallVector<int64_t, 4>(rank, 0), {shape.begin(), shape.end()}, SmallVector<int64_t, 4>(rank, 1)};
  for (Value input : op.getInputs()) {
    slice.sizes[dim] = interpreter.getArray(input).getShape()[dim];
    if (!result || failed(slice.write(interpreter.getArray(input), *result, interpreter)))
      return failure();
    slice.offsets[dim] += slice.sizes[dim];
  }
  return interpreter.set(op, result);
}

// Whole memrefs.

LogicalResult interpretCopy(memref::CopyOp op, Interpreter &interpreter) {
  return copyElements(interpreter.getArray(op.getSource()), interpreter.takeWritable(op.getTargetMutable()),
                      interpreter);
}

LogicalResult interpretDealloc(memref::DeallocOp op, Interpreter &interpreter) {
  Array &array = interpreter.getArray(op.getMemref());
  if (array.getOwner().lifetime != Array::Lifetime::Allocated)
    return interpreter.fail() << "frees a global or a memref.alloca";
  array.deallocate();
  return success();
}

LogicalResult interpretGetGlobal(memref::GetGlobalOp op, Interpreter &interpreter) {
  return interpreter.set(op, interpreter.getGlobal(op.getNameAttr()));
}

} // namespace

ArrayRef<Semantics> getArraySemantics() {
  return kSemantics<interpretEmpty, interpretSplat, interpretFromElements, interpretGenerate, interpretPad,
                    interpretDim, interpretRank, interpretCast, interpretBitcast, interpretSignCast,
                    interpretReshape, interpretCollapse, interpretExpand, interpretLoad, interpretStore,
                    interpretExtractSlice, interpretInsertSlice, interpretConcat, interpretCopy,
                    interpretDealloc, interpretGetGlobal>;
}

} // namespace minir::detail
