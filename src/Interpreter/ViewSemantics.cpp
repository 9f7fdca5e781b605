// Running the views of memref. Each computes a shape and a layout from those of its source.
//
// Strides are multiplied as unsigned numbers. They can wrap only where no element uses them: in a dimension
// of size 1, or in a view without elements.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"

namespace minir::detail {
namespace {

Array::Layout getSourceLayout(Operation *op, Interpreter &interpreter) {
  return interpreter.getArray(op->getOperand(0)).getLayout();
}

/// Sets the result to a view of operand 0.
LogicalResult setView(Operation *op, ArrayRef<int64_t> shape, Array::Layout layout,
                      Interpreter &interpreter) {
  Type elementType = cast<ShapedType>(op->getResult(0).getType()).getElementType();
  return interpreter.set(op->getResult(0), interpreter.makeView(interpreter[op->getOperand(0)].array,
                                                                elementType, shape, std::move(layout)));
}

/// The strides of row-major elements of that shape, where the last dimension has the stride `innermost`.
SmallVector<int64_t, 4> getNestedStrides(ArrayRef<int64_t> shape, uint64_t innermost = 1) {
  SmallVector<int64_t, 4> strides(shape.size(), 0);
  for (size_t dim = shape.size(); dim-- > 0; innermost *= shape[dim])
    strides[dim] = innermost;
  return strides;
}

/// The shape is checked for every result. A cast may also claim strides and an offset.
LogicalResult interpretMemRefCast(memref::CastOp op, Interpreter &interpreter) {
  const Array &source = interpreter.getArray(op.getSource());
  auto type = dyn_cast<MemRefType>(op.getType());
  Array::Layout claimed, actual = source.getLayout();
  if (type && type.getRank() == source.getRank() && source.size() > 0 &&
      succeeded(type.getStridesAndOffset(claimed.strides, claimed.offset))) {
    if (type.getLayout().isIdentity())
      claimed.strides = getNestedStrides(source.getShape());
    if (ShapedType::isStatic(claimed.offset))
      (void)interpreter.checkSize(actual.offset, claimed.offset, "the offset");
    for (auto [dim, stride] : enumerate(claimed.strides))
      if (ShapedType::isStatic(stride) && source.getShape()[dim] > 1)
        (void)interpreter.checkSize(actual.strides[dim], stride, "stride " + std::to_string(dim));
  }
  return interpreter.set(op, interpreter[op.getSource()]);
}

LogicalResult interpretSubView(memref::SubViewOp op, Interpreter &interpreter) {
  Slice slice = Slice::of(op, interpreter);
  if (failed(slice.checkWithin(interpreter.getArray(op.getSource()), interpreter)))
    return failure();
  Array::Layout layout = getSourceLayout(op, interpreter);
  for (auto [stride, offset, step] : zip(layout.strides, slice.offsets, slice.strides)) {
    layout.offset += uint64_t(stride) * offset;
    stride *= uint64_t(step);
  }
  BitVector dropped = op.getDroppedDims();
  layout.strides = to_vector<4>(dropDims(layout.strides, dropped));
  return setView(op, dropDims(slice.sizes, dropped), layout, interpreter);
}

LogicalResult interpretReinterpretCast(memref::ReinterpretCastOp op, Interpreter &interpreter) {
  Slice slice = Slice::of(op, interpreter);
  return setView(op, slice.sizes,
                 {slice.offsets[0], slice.strides, getSourceLayout(op, interpreter).byteShift}, interpreter);
}

LogicalResult interpretByteView(memref::ViewOp op, Interpreter &interpreter) {
  int64_t shift = interpreter.getInteger(op.getByteShift());
  int64_t numBytes = interpreter.getArray(op.getSource()).size();
  SmallVector<int64_t, 4> shape = interpreter.getIntegers(op.getType().getShape(), op.getSizes());
  ArrayPtr model = interpreter.makeUniform(op.getType().getElementType(), shape, {});
  if (!model)
    return failure();
  int64_t elementSize = model->getSlotSize();
  if (shift < 0 || shift > numBytes || model->size() > (numBytes - shift) / elementSize)
    return interpreter.fail() << "is out of bounds: " << model->size() << " elements of " << elementSize
                              << " bytes, from byte " << shift << " on, do not fit in " << numBytes
                              << " bytes";
  Array::Layout source = getSourceLayout(op, interpreter);
  return setView(op, shape, {0, getNestedStrides(shape), source.byteShift + source.offset + shift},
                 interpreter);
}

LogicalResult interpretCollapseView(memref::CollapseShapeOp op, Interpreter &interpreter) {
  const Array &source = interpreter.getArray(op.getSrc());
  Array::Layout from = source.getLayout(), layout = {from.offset, {}, from.byteShift};
  SmallVector<ReassociationIndices, 4> groups = op.getReassociationIndices();
  for (const ReassociationIndices &group : groups) {
    int64_t &stride = layout.strides.emplace_back(from.strides[group.front()]);
    uint64_t inner = 1; // How many elements the dimensions seen so far have.
    for (int64_t dim : reverse(group)) {
      if (source.getShape()[dim] == 1)
        continue;
      if (inner == 1)
        stride = from.strides[dim];
      else if (source.size() > 0 && uint64_t(from.strides[dim]) != stride * inner)
        return interpreter.fail()
               << "cannot merge dimensions whose elements are not evenly spaced: the sizes are "
               << formatIndices(source.getShape()) << " and the strides " << formatIndices(from.strides);
      inner *= source.getShape()[dim];
    }
  }
  SmallVector<int64_t, 4> shape = collapseSizes(source.getShape(), groups);
  if (groups.empty())
    (void)interpreter.checkSize(source.size(), 1, "the number of elements");
  return setView(op, shape, layout, interpreter);
}

LogicalResult interpretExpandView(memref::ExpandShapeOp op, Interpreter &interpreter) {
  SmallVector<int64_t, 4> shape = interpreter.getIntegers(op.getStaticOutputShape(), op.getOutputShape());
  SmallVector<ReassociationIndices, 4> groups = op.getReassociationIndices();
  if (none_of(shape, [](int64_t size) { return size < 0; }))
    (void)interpreter.checkShape(interpreter.getArray(op.getSrc()).getShape(), collapseSizes(shape, groups),
                                 "the source");
  Array::Layout from = getSourceLayout(op, interpreter), layout = {from.offset, {}, from.byteShift};
  for (auto [group, stride] : zip(groups, from.strides))
    layout.strides.append(
        getNestedStrides(ArrayRef<int64_t>(shape).slice(group.front(), group.size()), stride));
  layout.strides.resize(shape.size(), 1);
  return setView(op, shape, layout, interpreter);
}

LogicalResult interpretTransposeView(memref::TransposeOp op, Interpreter &interpreter) {
  Array::Layout layout = getSourceLayout(op, interpreter);
  layout.strides = to_vector<4>(applyPermutationMap<int64_t>(op.getPermutation(), layout.strides));
  return setView(op, applyPermutationMap(op.getPermutation(), interpreter.getArray(op.getIn()).getShape()),
                 layout, interpreter);
}

LogicalResult interpretReshapeView(memref::ReshapeOp op, Interpreter &interpreter) {
  const Array &source = interpreter.getArray(op.getSource());
  SmallVector<int64_t, 4> shape = readShape(interpreter.getArray(op.getShape()), interpreter);
  ArrayPtr model = interpreter.makeUniform(source.getElementType(), shape, {});
  if (!model || failed(interpreter.checkSize(model->size(), source.size(), "the number of elements")))
    return failure();
  if (!source.isContiguous())
    return interpreter.fail() << "needs a source whose elements follow one another";
  Array::Layout layout = source.getLayout();
  layout.strides = getNestedStrides(shape);
  return setView(op, shape, layout, interpreter);
}

LogicalResult interpretMetadata(memref::ExtractStridedMetadataOp op, Interpreter &interpreter) {
  const Array &source = interpreter.getArray(op.getSource());
  Array::Layout layout = source.getLayout();
  (void)interpreter.setInteger(op.getOffset(), layout.offset);
  for (int64_t dim = 0; dim < source.getRank(); ++dim) {
    (void)interpreter.setInteger(op.getSizes()[dim], source.getShape()[dim]);
    (void)interpreter.setInteger(op.getStrides()[dim], layout.strides[dim]);
  }
  // A base of rank 0 has one element, which the memory of an empty source may lack.
  if (source.getOwner().size() - layout.byteShift < source.getSlotSize() / source.getOwner().getSlotSize())
    return interpreter.set(op.getBaseBuffer(), interpreter.makeUniform(source.getElementType(), {},
                                                                       {.state = Element::Uninitialised}));
  return setView(op, {}, {0, {}, layout.byteShift}, interpreter);
}

LogicalResult interpretPointer(memref::ExtractAlignedPointerAsIndexOp op, Interpreter &interpreter) {
  return interpreter.setInteger(op, interpreter.getAddress(interpreter.getArray(op.getSource())));
}

} // namespace

ArrayRef<Semantics> getViewSemantics() {
  return kSemantics<interpretMemRefCast, interpretSubView, interpretReinterpretCast, interpretByteView,
                    interpretCollapseView, interpretExpandView, interpretTransposeView, interpretReshapeView,
                    interpretMetadata, interpretPointer>;
}

} // namespace minir::detail
