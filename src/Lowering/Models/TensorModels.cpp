// How the ops of the tensor dialect are checked and bufferized.
#include "Lowering/Models/Models.h"

namespace minir::lowering {
namespace {

/// Moves the body of a generate or a pad to where `b` builds, and stores what it yields.
void storeYielded(Value buffer, ArrayRef<Value> at, const Bufferizing &b) {
  Block &body = b.op->getRegion(0).front();
  Operation *yield = body.getTerminator();
  b.rewriter.inlineBlockBefore(&body, b.rewriter.getInsertionBlock(), b.rewriter.getInsertionPoint(), at);
  b.create<memref::StoreOp>(yield->getOperand(0), buffer, at);
  b.rewriter.eraseOp(yield);
}

/// Copies `part` into `whole`, from `offsets` on.
void copyInto(Value whole, ArrayRef<OpFoldResult> offsets, Value part, const Bufferizing &b) {
  // A part that starts at the very end is empty, and no view may start there.
  for (auto [offset, size] : zip(offsets, cast<MemRefType>(whole.getType()).getShape()))
    if (ShapedType::isStatic(size) && getConstantIntValue(offset).value_or(0) >= size)
      return;
  SmallVector<OpFoldResult> strides(offsets.size(), b.builder.getIndexAttr(1));
  Value view =
      b.create<memref::SubViewOp>(whole, offsets, memref::getMixedSizes(b.builder, b.loc, part), strides);
  b.create<memref::CopyOp>(part, view);
}

// Making tensors.

/// For an op whose last operands are the dynamic sizes of its result.
template <class OpT> void checkNewTensor(OpT op, const Checker &c) {
  c.requireSizes(op->getOperands().take_back(op.getType().getNumDynamicDims()));
}

LogicalResult bufferizeEmpty(tensor::EmptyOp, const Bufferizing &b) {
  return b.replaceBy(b.allocateResult(b.operands));
}

LogicalResult bufferizeSplat(tensor::SplatOp op, const Bufferizing &b) {
  Value buffer = b.allocateResult(op.getDynamicSizes());
  b.fill(buffer, op.getInput());
  return b.replaceBy(buffer);
}

LogicalResult bufferizeFromElements(tensor::FromElementsOp op, const Bufferizing &b) {
  Value buffer = b.allocateResult({});
  ArrayRef<int64_t> shape = op.getType().getShape();
  for (auto [position, element] : enumerate(b.operands)) {
    SmallVector<Value> at(shape.size(), Value());
    int64_t rest = position;
    for (size_t dim = shape.size(); dim-- > 0; rest /= shape[dim])
      at[dim] = b.index(rest % shape[dim]);
    b.create<memref::StoreOp>(element, buffer, at);
  }
  return b.replaceBy(buffer);
}

LogicalResult bufferizeGenerate(tensor::GenerateOp, const Bufferizing &b) {
  Value buffer = b.allocateResult(b.operands);
  b.forEachIndex(b.sizes(buffer), [&](ArrayRef<Value> at) { storeYielded(buffer, at, b); });
  return b.replaceBy(buffer);
}

void checkPad(tensor::PadOp op, const Checker &c) {
  SmallVector<Value> low = c.indices(op.getMixedLowPad()), sizes = c.indices(op.getMixedHighPad());
  for (auto [dim, inner] : enumerate(c.sizes(op.getSource())))
    sizes[dim] = c.add(c.add(sizes[dim], low[dim]), inner);
  c.requireSizes(sizes);
  c.requireShape(sizes, op.getType());
}

/// Each element comes from the source or from the body. An amount may be negative, and then cuts off.
void padElementwise(Value buffer, ArrayRef<Value> low, const Bufferizing &b) {
  SmallVector<Value> inner = b.sizes(b.operands[0]);
  b.forEachIndex(b.sizes(buffer), [&](ArrayRef<Value> at) {
    SmallVector<Value> inSource;
    Value isInside = b.truth(true);
    for (auto [position, before, size] : zip(at, low, inner)) {
      inSource.push_back(b.fold<arith::SubIOp>(position, before));
      isInside = b.both(b.isBelow(inSource.back(), size), isInside);
    }
    auto branch = b.create<scf::IfOp>(isInside, /*withElseRegion=*/true);
    b.builder.setInsertionPoint(branch.thenYield());
    b.create<memref::StoreOp>(b.element(b.operands[0], inSource), buffer, at);
    b.builder.setInsertionPoint(branch.elseYield());
    storeYielded(buffer, at, b);
  });
}

LogicalResult bufferizePad(tensor::PadOp op, const Bufferizing &b) {
  SmallVector<Value> low = b.indices(op.getMixedLowPad()), sizes = b.indices(op.getMixedHighPad());
  for (auto [dim, inner] : enumerate(b.sizes(b.operands[0])))
    sizes[dim] = b.fold<arith::AddIOp>(b.fold<arith::AddIOp>(sizes[dim], low[dim]), inner);
  Value buffer = b.allocateResultOfSizes(sizes);

  auto onlyAdds = [](ArrayRef<int64_t> amounts) {
    return all_of(amounts, [](int64_t each) { return each >= 0; });
  };
  Block &body = op.getRegion().front();
  Value border = body.back().getOperand(0);
  if (&body.front() != &body.back() || border.getParentBlock() == &body || !onlyAdds(op.getStaticLow()) ||
      !onlyAdds(op.getStaticHigh())) {
    padElementwise(buffer, low, b);
  } else {
    b.fill(buffer, border);
    copyInto(buffer, op.getMixedLowPad(), b.operands[0], b);
  }
  return b.replaceBy(buffer);
}

void checkConcat(tensor::ConcatOp op, const Checker &c) {
  size_t joined = op.getDim();
  SmallVector<Value> expected = c.sizes(op.getOperand(0));
  for (Value input : op.getInputs().drop_front()) {
    for (auto [dim, each] : enumerate(c.sizes(input))) {
      if (dim == joined)
        expected[dim] = c.add(expected[dim], each);
      else
        c.requireEqual(each, expected[dim]);
    }
  }
  c.requireShape(expected, op.getType());
}

LogicalResult bufferizeConcat(tensor::ConcatOp op, const Bufferizing &b) {
  size_t dim = op.getDim();
  SmallVector<Value> sizes = b.sizes(b.operands[0]), starts = {b.index(0)};
  for (Value input : b.operands)
    starts.push_back(b.fold<arith::AddIOp>(b.size(input, dim), starts.back()));
  sizes[dim] = starts.back();
  Value buffer = b.allocateResultOfSizes(sizes);
  SmallVector<OpFoldResult> offsets(sizes.size(), b.builder.getIndexAttr(0));
  for (auto [input, start] : zip(b.operands, starts)) {
    offsets[dim] = getAsOpFoldResult(start);
    copyInto(buffer, offsets, input, b);
  }
  return b.replaceBy(buffer);
}

// Elements and slices.

void checkExtract(tensor::ExtractOp op, const Checker &c) {
  c.requireSubscripts(op.getTensor(), op.getIndices());
}

LogicalResult bufferizeExtract(tensor::ExtractOp op, const Bufferizing &b) {
  return b.replaceBy(b.element(b.operands[0], op.getIndices()));
}

void checkInsert(tensor::InsertOp op, const Checker &c) {
  c.requireSubscripts(op.getDest(), op.getIndices());
}

LogicalResult bufferizeInsert(tensor::InsertOp op, const Bufferizing &b) {
  b.create<memref::StoreOp>(op.getScalar(), b.operands[1], op.getIndices());
  return b.replaceBy(b.operands[1]);
}

/// The sizes of the slice as a tensor of its own, which may leave out dimensions of size 1.
SmallVector<Value> getKeptSizes(tensor::SliceOp op, const At &at) {
  SmallVector<Value> sizes;
  BitVector dropped = op.getDroppedDims();
  for (auto [dim, size] : enumerate(op.getMixedSizes()))
    if (!dropped[dim])
      sizes.push_back(at.index(size));
  return sizes;
}

/// Copies between `part` and the slice of `whole`. With strides other than 1 it goes element by element: they
/// may be zero, negative or immense, which the type of a view cannot always say.
void copySlice(tensor::SliceOp op, Value whole, Value part, bool intoWhole, const Bufferizing &b) {
  SmallVector<OpFoldResult> offsets = op.getMixedOffsets(), sizes = op.getMixedSizes(),
                            strides = op.getMixedStrides();
  if (op.hasUnitStride()) {
    Type type = memref::SubViewOp::inferRankReducedResultType(cast<MemRefType>(part.getType()).getShape(),
                                                              cast<MemRefType>(whole.getType()), offsets,
                                                              sizes, strides);
    Value view = b.create<memref::SubViewOp>(cast<MemRefType>(type), whole, offsets, sizes, strides);
    b.create<memref::CopyOp>(intoWhole ? part : view, intoWhole ? view : part);
    return;
  }
  BitVector dropped = op.getDroppedDims();
  b.forEachIndex(b.sizes(part), [&](ArrayRef<Value> inPart) {
    SmallVector<Value> inWhole = b.indices(offsets);
    const Value *next = inPart.begin();
    for (auto [dim, stride] : enumerate(strides))
      if (!dropped[dim])
        inWhole[dim] = b.addProduct(inWhole[dim], *next++, b.index(stride));
    if (intoWhole)
      b.create<memref::StoreOp>(b.element(part, inPart), whole, inWhole);
    else
      b.create<memref::StoreOp>(b.element(whole, inWhole), part, inPart);
  });
}

void checkExtractSlice(tensor::ExtractSliceOp op, const Checker &c) {
  c.checkSlice(op.getSource(), op.getMixedOffsets(), op.getMixedSizes(), op.getMixedStrides());
}

LogicalResult bufferizeExtractSlice(tensor::ExtractSliceOp op, const Bufferizing &b) {
  Value buffer = b.allocateResultOfSizes(getKeptSizes(op, b));
  copySlice(op, b.operands[0], buffer, /*intoWhole=*/false, b);
  return b.replaceBy(buffer);
}

void checkInsertSlice(tensor::InsertSliceOp op, const Checker &c) {
  c.checkSlice(op.getDest(), op.getMixedOffsets(), op.getMixedSizes(), op.getMixedStrides());
  for (auto [dim, expected] : enumerate(getKeptSizes(op, c)))
    c.requireEqual(c.size(op.getSource(), dim), expected);
}

LogicalResult bufferizeInsertSlice(tensor::InsertSliceOp op, const Bufferizing &b) {
  copySlice(op, b.operands[1], b.operands[0], /*intoWhole=*/true, b);
  return b.replaceBy(b.operands[1]);
}

// Sizes and views.

void checkTensorDim(tensor::DimOp op, const Checker &c) {
  c.requireInBounds(op.getIndex(), c.rank(op.getSource()));
}

LogicalResult bufferizeDim(tensor::DimOp op, const Bufferizing &b) {
  return b.replaceBy(b.size(b.operands[0], op.getIndex()));
}

LogicalResult bufferizeRank(tensor::RankOp, const Bufferizing &b) {
  return b.replaceBy(b.rank(b.operands[0]));
}

void checkTensorCast(tensor::CastOp op, const Checker &c) { c.checkCast(op.getSource(), op.getType()); }

LogicalResult bufferizeCast(tensor::CastOp, const Bufferizing &b) {
  return b.replaceBy(b.castTo(b.getResultType(), b.operands[0]));
}

void checkTensorCollapse(tensor::CollapseShapeOp op, const Checker &c) {
  c.checkCollapse(op.getSrc(), op.getReassociationIndices());
}

LogicalResult bufferizeCollapse(tensor::CollapseShapeOp op, const Bufferizing &b) {
  return b.replaceBy(
      b.create<memref::CollapseShapeOp>(b.getResultType(), b.operands[0], op.getReassociationIndices()));
}

void checkTensorExpand(tensor::ExpandShapeOp op, const Checker &c) {
  c.checkExpand(op.getSrc(), op.getReassociationIndices(), c.indices(op.getMixedOutputShape()));
}

LogicalResult bufferizeExpand(tensor::ExpandShapeOp op, const Bufferizing &b) {
  // A memref's op has a value for exactly those sizes that its type leaves open.
  SmallVector<Value> open = selectDynamicSizes(op.getType(), b.indices(op.getMixedOutputShape()));
  return b.replaceBy(
      b.create<memref::ExpandShapeOp>(b.getResultType(), b.operands[0], op.getReassociationIndices(),
                                      getMixedValues(op.getType().getShape(), open, b.builder)));
}

void checkTensorReshape(tensor::ReshapeOp op, const Checker &c) {
  c.checkReshape(op.getSource(), op.getShape());
}

LogicalResult bufferizeReshape(tensor::ReshapeOp, const Bufferizing &b) {
  return b.replaceBy(b.create<memref::ReshapeOp>(b.getResultType(), b.operands[0], b.operands[1]));
}

} // namespace

void attachTensorModels(MLIRContext *context) {
  attachChecks<checkNewTensor<tensor::EmptyOp>, checkNewTensor<tensor::SplatOp>,
               checkNewTensor<tensor::GenerateOp>, checkPad, checkConcat, checkExtract, checkInsert,
               checkExtractSlice, checkInsertSlice, checkTensorDim, checkTensorCast, checkTensorCollapse,
               checkTensorExpand, checkTensorReshape>(context);
  attachBufferizations<BufferizeModel, bufferizeEmpty, bufferizeSplat, bufferizeFromElements,
                       bufferizeGenerate, bufferizePad, bufferizeConcat, bufferizeExtract, bufferizeInsert,
                       bufferizeExtractSlice, bufferizeInsertSlice, bufferizeDim, bufferizeRank>(context);
  attachBufferizations<ViewModel, bufferizeCast, bufferizeCollapse, bufferizeExpand, bufferizeReshape>(
      context);
}

} // namespace minir::lowering
