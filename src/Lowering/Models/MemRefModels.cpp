// How the ops of the memref dialect are checked.
#include "Lowering/Models/Models.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Interfaces/ViewLikeInterface.h"

#include <bit>

namespace minir::lowering {
namespace {

void checkAllocation(memref::AllocLikeOp op, const Checker &c) { c.requireSizes(op.getDynamicSizes()); }
void checkLoad(memref::LoadOp op, const Checker &c) { c.requireSubscripts(op.getMemref(), op.getIndices()); }
void checkStore(memref::StoreOp op, const Checker &c) {
  c.requireSubscripts(op.getMemref(), op.getIndices());
}
void checkCopy(memref::CopyOp op, const Checker &c) { c.requireSameShape(op.getSource(), op.getTarget()); }
void checkMemRefDim(memref::DimOp op, const Checker &c) {
  c.requireInBounds(op.getIndex(), c.rank(op.getSource()));
}

// Views.

struct CheckedLayout {
  Value offset;
  SmallVector<Value> sizes, strides;
};

bool isIdentity(Value buffer) {
  auto type = dyn_cast<MemRefType>(buffer.getType());
  return type && type.getLayout().isIdentity();
}

/// A memref of unknown rank must be known to have `rank` dimensions.
CheckedLayout getLayout(Value buffer, int64_t rank, const At &at) {
  if (auto type = dyn_cast<UnrankedMemRefType>(buffer.getType())) {
    SmallVector<int64_t> open(rank, ShapedType::kDynamic);
    auto layout = StridedLayoutAttr::get(type.getContext(), ShapedType::kDynamic, open);
    buffer = at.create<memref::CastOp>(
        MemRefType::get(open, type.getElementType(), layout, type.getMemorySpace()), buffer);
  }
  auto parts = at.create<memref::ExtractStridedMetadataOp>(buffer);
  return {parts.getOffset(), at.sizes(buffer), SmallVector<Value>(parts.getStrides())};
}

/// Holds `layout` to what `type` says. The stride of a dimension of size 1 is free, and so is all of an empty
/// view.
void requireLayout(const CheckedLayout &layout, MemRefType type, const Checker &c) {
  c.when(c.hasPoints(layout.sizes), [&] {
    constexpr StringRef kComplaint = "has an offset or strides that do not match";
    auto [strides, offset] = type.getStridesAndOffset();
    if (ShapedType::isStatic(offset))
      c.require(c.compare(CmpIPredicate::eq, layout.offset, c.index(offset)), kComplaint);
    Value contiguous = c.index(1);
    for (size_t dim = strides.size(); dim-- > 0;) {
      Value expected = type.getLayout().isIdentity() ? contiguous : c.index(strides[dim]);
      Value isFree = c.compare(CmpIPredicate::eq, layout.sizes[dim], c.index(1));
      if (type.getLayout().isIdentity() || ShapedType::isStatic(strides[dim]))
        c.require(c.either(isFree, c.compare(CmpIPredicate::eq, layout.strides[dim], expected)), kComplaint);
      contiguous = c.fold<arith::MulIOp>(layout.sizes[dim], contiguous);
    }
  });
}

/// The least and the greatest position of the elements, of which there must be some.
std::pair<Value, Value> getSpan(const CheckedLayout &layout, const Checker &c) {
  Value least = layout.offset, greatest = layout.offset, zero = c.index(0);
  for (auto [size, stride] : zip(layout.sizes, layout.strides)) {
    Value reach = c.multiply(c.fold<arith::SubIOp>(size, c.index(1)), stride);
    least = c.add(least, c.fold<arith::MinSIOp>(reach, zero));
    greatest = c.add(greatest, c.fold<arith::MaxSIOp>(reach, zero));
  }
  return {least, greatest};
}

/// How many elements the allocation of `buffer` has; null if that is not known, as for the result of a call.
/// What comes from outside the module, into a function that is not among the `called`, has what its elements
/// span.
Value countRoom(Value buffer, const DenseSet<Operation *> &called, const Checker &c) {
  Value underlying = getUnderlyingBuffer(buffer);
  while (buffer != underlying && !buffer.getDefiningOp<memref::ViewOp>())
    buffer = buffer.getDefiningOp<ViewLikeOpInterface>().getViewSource();
  Operation *parent = buffer.getParentBlock()->getParentOp();
  bool isFromOutside = isa<BlockArgument>(buffer) && buffer.getParentBlock()->isEntryBlock() &&
                       isa<FunctionOpInterface>(parent) && !called.contains(parent);
  if (!isFromOutside && !affine::BufferAliases::isAllocation(buffer) &&
      !isa_and_present<memref::GetGlobalOp, memref::ViewOp>(buffer.getDefiningOp()))
    return nullptr;
  if (isIdentity(buffer) || !hasStrides(buffer.getType()))
    return c.countElementsOf(buffer);
  CheckedLayout layout = getLayout(buffer, 0, c);
  Value hasElements = c.hasPoints(layout.sizes);
  for (Value &size : layout.sizes)
    size = c.fold<arith::SelectOp>(hasElements, size, c.index(1));
  Value end = c.fold<arith::AddIOp>(getSpan(layout, c).second, c.index(1));
  return c.fold<arith::SelectOp>(hasElements, end, c.index(0));
}

void checkMemRefCast(memref::CastOp op, const Checker &c) {
  Value source = op.getSource();
  c.checkCast(source, op.getType());
  auto type = dyn_cast<MemRefType>(op.getType());
  bool isKnown = isIdentity(source) && (isIdentity(op) || memref::CastOp::canFoldIntoConsumerOp(op));
  if (!isKnown && hasStrides(op.getType()) &&
      (!op.getSource().getType().hasRank() || hasStrides(source.getType())))
    requireLayout(getLayout(source, type.getRank(), c), type, c);
}

void checkSubView(memref::SubViewOp op, const Checker &c) {
  c.checkSlice(op.getSource(), op.getMixedOffsets(), op.getMixedSizes(), op.getMixedStrides());
  c.requireCountable(c.indices(op.getMixedSizes()));
}

CheckedLayout getLayout(memref::ReinterpretCastOp op, const At &at) {
  return {at.index(op.getMixedOffsets()[0]), at.indices(op.getMixedSizes()),
          at.indices(op.getMixedStrides())};
}

void checkReinterpretCast(memref::ReinterpretCastOp op, const Checker &c) {
  CheckedLayout layout = getLayout(op, c);
  c.requireSizes(layout.sizes);
  c.requireShape(layout.sizes, op.getType());
  c.requireCountable(layout.sizes);
  if (hasStrides(op.getType()))
    requireLayout(layout, op.getType(), c);
}

void checkByteView(memref::ViewOp op, const Checker &c) {
  c.requireSizes(op.getSizes());
  MemRefType type = op.getType();
  if (!DenseElementsAttr::isValidElementType(type.getElementType()))
    return;
  SmallVector<Value> factors = c.indices(getMixedValues(type.getShape(), op.getSizes(), c.builder));
  factors.push_back(
      c.index(std::bit_ceil(uint64_t(DenseElementsAttr::getElementByteSize(type.getElementType())))));
  Value numBytes = c.countElements(factors), room = c.size(op.getSource(), 0);
  c.require(c.compare(CmpIPredicate::ule, op.getByteShift(), room), kOutOfBounds);
  c.require(c.compare(CmpIPredicate::ule, numBytes, c.fold<arith::SubIOp>(room, op.getByteShift())),
            kOutOfBounds);
}

/// In a group, each dimension that is longer than 1 must step over all of the next such.
void checkMemRefCollapse(memref::CollapseShapeOp op, const Checker &c) {
  c.checkCollapse(op.getSrc(), op.getReassociationIndices());
  if (isIdentity(op.getSrc()) || !hasStrides(op.getSrcType()))
    return;
  CheckedLayout layout = getLayout(op.getSrc(), 0, c);
  c.when(c.hasPoints(layout.sizes), [&] {
    for (const ReassociationIndices &group : op.getReassociationIndices()) {
      Value isFirst = c.truth(true), expected = c.index(0);
      for (int64_t dim : reverse(group)) {
        Value isUnit = c.compare(CmpIPredicate::eq, layout.sizes[dim], c.index(1));
        Value follows = c.compare(CmpIPredicate::eq, layout.strides[dim], expected);
        c.require(c.either(c.either(follows, isUnit), isFirst),
                  "cannot merge dimensions whose elements are not evenly spaced");
        Value whole = c.fold<arith::MulIOp>(layout.strides[dim], layout.sizes[dim]);
        expected = c.fold<arith::SelectOp>(isUnit, expected, whole);
        isFirst = c.both(isFirst, isUnit);
      }
    }
  });
}

void checkMemRefExpand(memref::ExpandShapeOp op, const Checker &c) {
  c.checkExpand(op.getSrc(), op.getReassociationIndices(), c.indices(op.getMixedOutputShape()));
}

void checkMemRefReshape(memref::ReshapeOp op, const Checker &c) {
  c.checkReshape(op.getSource(), op.getShape());
}

} // namespace

void checkReinterpretedBounds(ModuleOp module, OpBuilder &builder) {
  SymbolTableCollection symbols;
  DenseSet<Operation *> called;
  SmallVector<memref::ReinterpretCastOp> casts;
  module.getBody()->walk([&](Operation *op) {
    if (auto cast = dyn_cast<memref::ReinterpretCastOp>(op))
      casts.push_back(cast);
    detail::forEachSymbolRef(
        op, [&](SymbolRefAttr name) { called.insert(symbols.lookupNearestSymbolFrom(op, name)); });
  });
  for (memref::ReinterpretCastOp op : casts) {
    builder.setInsertionPoint(op);
    Checker c = {{builder, op.getLoc()}, op};
    CheckedLayout layout = getLayout(op, c);
    c.when(c.hasPoints(layout.sizes), [&] {
      Value room = countRoom(op.getSource(), called, c);
      room = room ? room : c.index(INT64_MAX);
      auto [least, greatest] = getSpan(layout, c);
      c.requireInBounds(least, room);
      c.requireInBounds(greatest, room);
    });
  }
}

void attachMemRefModels(MLIRContext *context) {
  attachChecks<checkAllocation, checkLoad, checkStore, checkCopy, checkMemRefDim, checkMemRefCast,
               checkSubView, checkReinterpretCast, checkByteView, checkMemRefCollapse, checkMemRefExpand,
               checkMemRefReshape>(context);
}

} // namespace minir::lowering
