// Running tensor and memref.
//
// Both are arrays. The difference is that an op on a memref updates the array that it is given, and one on a
// tensor an unshared copy. No op makes a view of a memref, so layouts do not matter.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"

namespace minir::detail {
namespace {

/// A view of any of several ops that have the same operands in the same order.
template <class... Ops> struct OneOf : OpState {
  using OpState::OpState;
  static bool classof(Operation *op) { return isa<Ops...>(op); }
};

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
  return interpreter.set(op.getResult(),
                         interpreter.makeUniform(getShapedResultType(op).getElementType(),
                                                 getResultShape(op, op.getOperands(), interpreter),
                                                 {.state = Element::Uninitialised}));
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

LogicalResult interpretRank(tensor::RankOp op, Interpreter &interpreter) {
  return interpreter.setInteger(op, interpreter.getArray(op.getTensor()).getRank());
}

/// The interpreter holds every result to its type, which is all that a cast asks for.
LogicalResult interpretCast(OneOf<tensor::CastOp, memref::CastOp> op, Interpreter &interpreter) {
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

LogicalResult interpretReshape(tensor::ReshapeOp op, Interpreter &interpreter) {
  const Array &sizes = interpreter.getArray(op.getShape());
  constexpr int64_t kMaxRank = 1 << 16;
  if (sizes.size() > kMaxRank)
    return interpreter.fail(RunOutcome::OverLimit) << "goes past the limit of " << kMaxRank << " dimensions";
  SmallVector<int64_t, 4> shape;
  for (int64_t dim = 0; dim < sizes.size() && succeeded(interpreter.checkDefined(sizes.load(dim), "a size"));
       ++dim)
    shape.push_back(SignExtend64(sizes.load(dim).bits, ScalarType::get(sizes.getElementType())->width));
  return reinterpretSource(op, shape, interpreter);
}

/// The product of each group of `sizes`, or -1 where that overflows.
SmallVector<int64_t, 4> collapseSizes(ArrayRef<int64_t> sizes, tensor::ReassociativeReshapeOp op) {
  SmallVector<int64_t, 4> collapsed;
  for (const ReassociationIndices &group : op.getReassociationIndices())
    collapsed.push_back(ShapedType::tryGetNumElements(sizes.slice(group.front(), group.size())).value_or(-1));
  return collapsed;
}

LogicalResult interpretCollapse(tensor::CollapseShapeOp op, Interpreter &interpreter) {
  return reinterpretSource(op, collapseSizes(interpreter.getArray(op.getSrc()).getShape(), op), interpreter);
}

LogicalResult interpretExpand(tensor::ExpandShapeOp op, Interpreter &interpreter) {
  SmallVector<int64_t, 4> shape = interpreter.getIntegers(op.getStaticOutputShape(), op.getOutputShape());
  if (none_of(shape, [](int64_t size) { return size < 0; }))
    (void)interpreter.checkShape(interpreter.getArray(op.getSrc()).getShape(), collapseSizes(shape, op),
                                 "the source");
  return reinterpretSource(op, shape, interpreter);
}

// Elements.

std::optional<int64_t> locateElement(const Array &array, ValueRange indexValues, Interpreter &interpreter) {
  SmallVector<int64_t, 4> indices = interpreter.getIntegers(indexValues);
  std::optional<int64_t> position = array.getPosition(indices);
  if (!position)
    interpreter.fail() << "is out of bounds: there is no element " << formatIndices(indices)
                       << " in the shape " << formatIndices(array.getShape());
  return position;
}

LogicalResult interpretLoad(OneOf<tensor::ExtractOp, memref::LoadOp> op, Interpreter &interpreter) {
  const Array &array = interpreter.getArray(op.getOperand(0));
  std::optional<int64_t> position = locateElement(array, op.getOperands().drop_front(), interpreter);
  return position ? interpreter.set(op.getResult(), array.load(*position)) : failure();
}

LogicalResult interpretStore(OneOf<tensor::InsertOp, memref::StoreOp> op, Interpreter &interpreter) {
  auto position =
      locateElement(interpreter.getArray(op.getOperand(1)), op.getOperands().drop_front(2), interpreter);
  ArrayPtr array = position ? interpreter.takeWritable(op->getOpOperand(1)) : nullptr;
  if (!array)
    return failure();
  array->store(*position, interpreter[op.getOperand(0)].element);
  return op.getNumResults() ? interpreter.set(op.getResult(), array) : success();
}

// Slices.

struct Slice {
  SmallVector<int64_t, 4> offsets, sizes, strides;

  template <class SliceOp> static Slice of(SliceOp op, Interpreter &interpreter) {
    return {interpreter.getIntegers(op.getStaticOffsets(), op.getOffsets()),
            interpreter.getIntegers(op.getStaticSizes(), op.getSizes()),
            interpreter.getIntegers(op.getStaticStrides(), op.getStrides())};
  }

  SmallVector<int64_t, 4> getSizesWithout(const BitVector &dropped) const {
    SmallVector<int64_t, 4> kept;
    for (size_t dim = 0; dim < sizes.size(); ++dim)
      if (!dropped[dim])
        kept.push_back(sizes[dim]);
    return kept;
  }

  LogicalResult checkWithin(const Array &whole, Interpreter &interpreter) const {
    for (auto [dim, extent] : enumerate(whole.getShape())) {
      __int128_t first = offsets[dim], last = first + (__int128_t(sizes[dim]) - 1) * strides[dim];
      if (sizes[dim] < 0 ||
          (sizes[dim] > 0 && (std::min(first, last) < 0 || std::max(first, last) >= extent)))
        return interpreter.fail() << "is out of bounds: dimension " << dim << " has size " << extent
                                  << ", and the slice has offset " << offsets[dim] << ", size " << sizes[dim]
                                  << " and stride " << strides[dim];
    }
    return interpreter.status();
  }

  /// Calls `visit(position in the slice, position in whole)` for each element.
  void forEach(const Array &whole, function_ref<void(int64_t, int64_t)> visit) const {
    if (is_contained(sizes, 0))
      return;
    SmallVector<int64_t, 4> indices(sizes.size(), 0);
    int64_t inSlice = 0;
    do {
      int64_t inWhole = 0;
      for (size_t dim = 0; dim < sizes.size(); ++dim)
        inWhole = inWhole * whole.getShape()[dim] + (offsets[dim] + indices[dim] * strides[dim]);
      visit(inSlice++, inWhole);
    } while (advanceIndices(indices, sizes));
  }

  LogicalResult write(const Array &part, Array &whole, Interpreter &interpreter) const {
    if (succeeded(checkWithin(whole, interpreter)) && succeeded(interpreter.spend(part.size())))
      forEach(whole, [&](int64_t inSlice, int64_t inWhole) { whole.store(inWhole, part.load(inSlice)); });
    return interpreter.status();
  }
};

LogicalResult interpretExtractSlice(tensor::ExtractSliceOp op, Interpreter &interpreter) {
  const Array &source = interpreter.getArray(op.getSource());
  Slice slice = Slice::of(op, interpreter);
  if (failed(slice.checkWithin(source, interpreter)))
    return failure();
  ArrayPtr result = interpreter.allocate(source.getElementType(), slice.getSizesWithout(op.getDroppedDims()));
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
      failed(interpreter.checkShape(source.getShape(), slice.getSizesWithout(op.getDroppedDims()),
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
  const Array &source = interpreter.getArray(op.getOperand(0));
  ArrayPtr target = interpreter.takeWritable(op->getOpOperand(1));
  if (!target || failed(interpreter.checkShape(source.getShape(), target->getShape(), "the source")) ||
      failed(interpreter.spend(source.size())))
    return failure();
  for (int64_t position = 0; position < source.size(); ++position)
    target->store(position, source.load(position));
  return success();
}

LogicalResult interpretDealloc(memref::DeallocOp op, Interpreter &interpreter) {
  interpreter.getArray(op.getOperand(0)).deallocate();
  return success();
}

} // namespace

ArrayRef<Semantics> getArraySemantics() {
  return kSemantics<interpretEmpty, interpretSplat, interpretFromElements, interpretGenerate, interpretPad,
                    interpretDim, interpretRank, interpretCast, interpretBitcast, interpretReshape,
                    interpretCollapse, interpretExpand, interpretLoad, interpretStore, interpretExtractSlice,
                    interpretInsertSlice, interpretConcat, interpretCopy, interpretDealloc>;
}

} // namespace minir::detail
