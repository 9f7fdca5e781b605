// Builders of attributes and ops.
//
// A Builder is only a context with short names for making types and attributes. An OpBuilder adds a place,
// the insertion point, and a listener. Every op that it makes or copies ends in `insert`, which links it in
// and tells the listener. That is how a rewrite driver learns of the ops that a pattern creates.
#include "minir/IR/Builders.h"

#include "minir/IR/IRMapping.h"

namespace minir {

StringAttr Builder::getStringAttr(const Twine &text) { return StringAttr::get(context, text); }

/// For `getZeroAttr` and `getOneAttr`: the number as a scalar, or as every element of a static shape.
TypedAttr Builder::getNumberAttr(Type type, int value) {
  if (type.isFloat())
    return getFloatAttr(type, double(value));
  if (type.isIntOrIndex())
    return getIntegerAttr(type, value);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!isa<VectorType, RankedTensorType>(type) || !shaped.hasStaticShape())
    return nullptr;
  Attribute element = getNumberAttr(shaped.getElementType(), value);
  return element ? TypedAttr(DenseElementsAttr::get(shaped, ArrayRef<Attribute>(element))) : nullptr;
}

DenseBoolArrayAttr Builder::getDenseBoolArrayAttr(ArrayRef<bool> values) {
  return DenseBoolArrayAttr::get(context, values);
}
DenseI32ArrayAttr Builder::getDenseI32ArrayAttr(ArrayRef<int32_t> values) {
  return DenseI32ArrayAttr::get(context, values);
}
DenseI64ArrayAttr Builder::getDenseI64ArrayAttr(ArrayRef<int64_t> values) {
  return DenseI64ArrayAttr::get(context, values);
}

template <class Range, class Wrap> static ArrayAttr wrapEach(MLIRContext *context, Range values, Wrap wrap) {
  SmallVector<Attribute, 16> elements;
  for (auto value : values)
    elements.push_back(wrap(value));
  return ArrayAttr::get(context, elements);
}

DenseF32ArrayAttr Builder::getDenseF32ArrayAttr(ArrayRef<float> values) {
  return DenseF32ArrayAttr::get(context, values);
}
DenseF64ArrayAttr Builder::getDenseF64ArrayAttr(ArrayRef<double> values) {
  return DenseF64ArrayAttr::get(context, values);
}
DenseIntElementsAttr Builder::getI32TensorAttr(ArrayRef<int32_t> values) {
  return DenseIntElementsAttr::get(RankedTensorType::get(int64_t(values.size()), getI32Type()), values);
}
DenseIntElementsAttr Builder::getI64TensorAttr(ArrayRef<int64_t> values) {
  return DenseIntElementsAttr::get(RankedTensorType::get(int64_t(values.size()), getI64Type()), values);
}
DenseIntElementsAttr Builder::getIndexTensorAttr(ArrayRef<int64_t> values) {
  return DenseIntElementsAttr::get(RankedTensorType::get(int64_t(values.size()), getIndexType()), values);
}

ArrayAttr Builder::getBoolArrayAttr(ArrayRef<bool> values) {
  return wrapEach(context, values, [this](bool value) { return getBoolAttr(value); });
}
ArrayAttr Builder::getF32ArrayAttr(ArrayRef<float> values) {
  return wrapEach(context, values, [this](float value) { return getF32FloatAttr(value); });
}
ArrayAttr Builder::getF64ArrayAttr(ArrayRef<double> values) {
  return wrapEach(context, values, [this](double value) { return getF64FloatAttr(value); });
}
ArrayAttr Builder::getI32ArrayAttr(ArrayRef<int32_t> values) {
  return wrapEach(context, values, [this](int32_t value) { return getI32IntegerAttr(value); });
}
ArrayAttr Builder::getI64ArrayAttr(ArrayRef<int64_t> values) {
  return wrapEach(context, values, [this](int64_t value) { return getI64IntegerAttr(value); });
}
ArrayAttr Builder::getIndexArrayAttr(ArrayRef<int64_t> values) {
  return wrapEach(context, values, [this](int64_t value) { return getIndexAttr(value); });
}
ArrayAttr Builder::getStrArrayAttr(ArrayRef<StringRef> values) {
  return wrapEach(context, values, [this](StringRef value) { return StringAttr::get(context, value); });
}
ArrayAttr Builder::getTypeArrayAttr(TypeRange types) { return wrapEach(context, types, TypeAttr::get); }
ArrayAttr Builder::getAffineMapArrayAttr(ArrayRef<AffineMap> maps) {
  return wrapEach(context, maps, AffineMapAttr::get);
}

OpBuilder::OpBuilder(Region &region, Listener *listener) : OpBuilder(region.getContext(), listener) {
  if (!region.empty())
    setInsertionPointToStart(&region.front());
}

OpBuilder::OpBuilder(Block *block, Block::iterator point, Listener *listener)
    : OpBuilder(block->getParent()->getContext(), listener) {
  setInsertionPoint(block, point);
}

/// The earliest place at which the value can be used.
void OpBuilder::setInsertionPointAfterValue(Value value) {
  if (Operation *op = value.getDefiningOp())
    setInsertionPointAfter(op);
  else
    setInsertionPointToStart(value.getParentBlock());
}

/// Also moves the insertion point into the new block, since that is what the caller will fill next.
Block *OpBuilder::createBlock(Region *parent, Region::iterator before, TypeRange argTypes,
                              ArrayRef<Location> locs) {
  auto *block = new Block;
  block->addArguments(argTypes, locs);
  parent->getBlocks().insert(before == Region::iterator() ? parent->end() : before, block);
  setInsertionPointToEnd(block);
  if (listener)
    listener->notifyBlockInserted(block, nullptr, {});
  return block;
}

Block *OpBuilder::createBlock(Block *before, TypeRange argTypes, ArrayRef<Location> locs) {
  return createBlock(before->getParent(), before->getIterator(), argTypes, locs);
}

/// The insertion point is the op *before* which new ones go, and it stays put. So ops end up in the order in
/// which they are made. Without a point, the op stays in no block and belongs to the caller.
[[gnu::flatten]] Operation *OpBuilder::insert(Operation *op) {
  if (Block *block = getInsertionBlock()) {
    if (getInsertionPoint() != block->end() && getInsertionPoint()->getBlock() != block) [[unlikely]]
      reportFatalError("the op at the builder's insertion point has moved to another block or been erased");
    block->getOperations().insert(getInsertionPoint(), op);
    if (listener)
      listener->notifyOperationInserted(op, {});
  }
  return op;
}

Operation *OpBuilder::create(Location loc, StringAttr opName, ValueRange operands, TypeRange types,
                             ArrayRef<NamedAttribute> attributes, BlockRange successors) {
  return insert(
      Operation::create(loc, {opName.getValue(), context}, types, operands, attributes, successors));
}

/// A copy comes with its whole body at once, but the listener must hear of each op in it.
void OpBuilder::notifyContentsInserted(Block &block) {
  listener->notifyBlockInserted(&block, nullptr, {});
  for (Operation &op : block) {
    listener->notifyOperationInserted(&op, {});
    for (Block &nested : op.getBlocks())
      notifyContentsInserted(nested);
  }
}

Operation *OpBuilder::clone(Operation &op, IRMapping &mapper) {
  Operation *copy = insert(op.clone(mapper));
  if (listener)
    for (Block &block : copy->getBlocks())
      notifyContentsInserted(block);
  return copy;
}

Operation *OpBuilder::clone(Operation &op) {
  IRMapping mapper;
  return clone(op, mapper);
}

void OpBuilder::cloneRegionBefore(Region &region, Region &parent, Region::iterator before,
                                  IRMapping &mapper) {
  region.cloneInto(&parent, before, mapper);
  if (listener)
    for (Block &block : region)
      notifyContentsInserted(*mapper.lookup(&block));
}

void OpBuilder::cloneRegionBefore(Region &region, Region &parent, Region::iterator before) {
  IRMapping mapper;
  cloneRegionBefore(region, parent, before, mapper);
}

void OpBuilder::cloneRegionBefore(Region &region, Block *before) {
  cloneRegionBefore(region, *before->getParent(), before->getIterator());
}

} // namespace minir
