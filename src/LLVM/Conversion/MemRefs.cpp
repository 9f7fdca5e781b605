// From the memref dialect to the LLVM dialect. A memref is its descriptor (see LLVMTypeConverter), so a view
// is arithmetic on that, and an access computes an address from it.
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "LLVM/Conversion/Site.h"

#include <bit>

namespace minir::LLVM {
namespace {

using lowering::StridedLayout;

Type getElementType(Value memref, const Site &site) {
  return site.converter.convertType(cast<BaseMemRefType>(memref.getType()).getElementType());
}

/// A ranked descriptor with at least the two pointers and the offset, also of an unranked memref.
Value getHead(Value memref, Value descriptor, const Site &site) {
  auto unranked = dyn_cast<UnrankedMemRefType>(memref.getType());
  if (!unranked)
    return descriptor;
  auto scalar =
      MemRefType::get({}, unranked.getElementType(), MemRefLayoutAttrInterface(), unranked.getMemorySpace());
  return site.create<LoadOp>(site.converter.convertType(scalar),
                             site.extract(descriptor, {kRankedDescriptor}));
}

/// The sizes of `type`, with the next of `dynamicSizes` for each that it leaves open.
SmallVector<OpFoldResult> getSizes(MemRefType type, ValueRange dynamicSizes) {
  return getMixedValues(type.getShape(), dynamicSizes, type.getContext());
}

OpFoldResult countElements(ArrayRef<OpFoldResult> sizes, const Site &site) {
  OpFoldResult count = site.builder.getIndexAttr(1);
  for (OpFoldResult size : sizes)
    count = site.multiply(count, size);
  return count;
}

// Allocation.

/// The layout of a new buffer, and how many elements it spans. Fails unless a layout that is given is static.
LogicalResult planAllocation(memref::AllocLikeOp op, const Site &site, StridedLayout &layout,
                             OpFoldResult &count) {
  MemRefType type = op.getType();
  SmallVector<OpFoldResult> sizes = getSizes(type, site.operands.take_front(type.getNumDynamicDims()));
  if (type.getLayout().isIdentity()) {
    layout = StridedLayout::getContiguous(sizes, site);
    count = sizes.empty() ? site.builder.getIndexAttr(1) : site.multiply(layout.strides[0], sizes[0]);
    return success();
  }
  auto [strides, offset] = type.getStridesAndOffset();
  if (offset < 0 || any_of(strides, [](int64_t stride) { return stride < 0; }))
    return site.refuse("its layout has a dynamic or negative stride or offset");
  layout = StridedLayout::of(type);
  layout.sizes.assign(sizes.begin(), sizes.end());
  count = site.add(layout.offset, site.builder.getIndexAttr(1));
  for (auto [size, stride] : zip(sizes, layout.strides))
    count = site.add(count, site.multiply(size, stride));
  return success();
}

/// What is asked for, but at least the size of a vector, which may be more than `malloc` heeds. 0 if nothing
/// is.
int64_t getAlignment(memref::AllocLikeOp op, Type element) {
  auto vector = dyn_cast<VectorType>(element);
  uint64_t numBits = vector ? vector.getNumElements() * vector.getElementType().getIntOrFloatBitWidth() : 0;
  return std::max<int64_t>(op.getAlignment().value_or(0), vector ? std::bit_ceil((numBits + 7) / 8) : 0);
}

LogicalResult convertAlloc(memref::AllocOp op, const Site &site) {
  StridedLayout layout;
  OpFoldResult count;
  if (failed(planAllocation(op, site, layout, count)))
    return failure();
  Type element = getElementType(op, site), pointer = getPartType(site.getResultType(), kAllocated);
  OpFoldResult alignment = site.builder.getIndexAttr(getAlignment(op, element));
  Value numBytes = site.index(site.add(site.getSizeInBytes(element, count), alignment));
  Value allocated = site.callLibrary("malloc", site.getPointerType(), numBytes);
  if (pointer != allocated.getType())
    allocated = site.create<IntToPtrOp>(pointer, Value(site.create<PtrToIntOp>(site.indexType, allocated)));

  Value aligned = allocated;
  if (!isZeroInteger(alignment)) {
    Value address = site.create<PtrToIntOp>(site.indexType, allocated), step = site.index(alignment);
    Value gap = site.apply<arith::SubIOp>(step, site.apply<arith::RemUIOp>(address, step));
    aligned = site.advance(allocated, site.builder.getI8Type(), gap);
  }
  return site.replaceBy(site.makeDescriptor(op.getType(), allocated, aligned, layout));
}

LogicalResult convertAlloca(memref::AllocaOp op, const Site &site) {
  StridedLayout layout;
  OpFoldResult count;
  if (failed(planAllocation(op, site, layout, count)))
    return failure();
  Value memory =
      site.create<AllocaOp>(getPartType(site.getResultType(), kAllocated), getElementType(op, site),
                            site.index(count), unsigned(op.getAlignment().value_or(0)));
  return site.replaceBy(site.makeDescriptor(op.getType(), memory, memory, layout));
}

LogicalResult convertDealloc(memref::DeallocOp op, const Site &site) {
  Value allocated = site.extract(getHead(op.getMemref(), site.operands[0], site), {kAllocated});
  if (allocated.getType() != site.getPointerType())
    allocated = site.create<IntToPtrOp>(site.getPointerType(),
                                        Value(site.create<PtrToIntOp>(site.indexType, allocated)));
  site.callLibrary("free", nullptr, allocated);
  return site.replaceBy({});
}

// Globals.

LogicalResult convertGlobal(memref::GlobalOp op, const Site &site) {
  auto descriptor = site.converter.convertType<LLVMStructType>(op.getType());
  if (!descriptor || !op.getType().getLayout().isIdentity())
    return site.refuse("LLVM has no type for it");
  Type type = site.converter.convertType(op.getType().getElementType());
  for (int64_t size : reverse(op.getType().getShape()))
    type = LLVMArrayType::get(type, size);

  Attribute value = op.isUninitialized() ? Attribute() : op.getInitialValueAttr();
  if (auto dense = dyn_cast_or_null<DenseElementsAttr>(value); dense && type.isIntOrFloat())
    value = dense.getSplatValue<Attribute>();
  Linkage linkage = op.isPublic() || op.isExternal() ? Linkage::External : Linkage::Private;
  unsigned space = cast<LLVMPointerType>(descriptor.getBody()[kAligned]).getAddressSpace();
  auto global = site.create<GlobalOp>(type, op.getConstant(), linkage, op.getSymName(), value,
                                      uint64_t(op.getAlignment().value_or(0)), space);
  if (op.isUninitialized()) {
    site.builder.createBlock(&global.getInitializer());
    site.create<ReturnOp>(Value(site.create<UndefOp>(type)));
  }
  return site.replaceBy({});
}

LogicalResult convertGetGlobal(memref::GetGlobalOp op, const Site &site) {
  Value address = site.create<AddressOfOp>(getPartType(site.getResultType(), kAligned), op.getNameAttr());
  return site.replaceBy(site.makeDescriptor(op.getType(), address, address, StridedLayout::of(op.getType())));
}

// Accesses.

Value getAddress(Value memref, Value descriptor, ValueRange subscripts, const Site &site) {
  auto [strides, offset] = cast<MemRefType>(memref.getType()).getStridesAndOffset();
  auto getNumber = [&](int64_t known, ArrayRef<int64_t> position) -> OpFoldResult {
    if (ShapedType::isDynamic(known))
      return site.extract(descriptor, position);
    return site.builder.getIndexAttr(known);
  };
  OpFoldResult distance = getNumber(offset, {kOffset});
  for (auto [dim, subscript] : enumerate(subscripts))
    distance =
        site.add(distance, site.multiply(subscript, getNumber(strides[dim], {kStrides, int64_t(dim)})));
  return site.advance(site.extract(descriptor, {kAligned}), getElementType(memref, site), distance);
}

LogicalResult convertLoad(memref::LoadOp op, const Site &site) {
  Value address = getAddress(op.getMemref(), site.operands[0], site.operands.drop_front(), site);
  auto load = site.create<LoadOp>(site.getResultType(), address);
  load.setNontemporal(op.getNontemporal().value_or(false));
  return site.replaceBy(load->getResults());
}

LogicalResult convertStore(memref::StoreOp op, const Site &site) {
  Value address = getAddress(op.getMemref(), site.operands[1], site.operands.drop_front(2), site);
  site.create<StoreOp>(site.operands[0], address).setNontemporal(op.getNontemporal().value_or(false));
  return site.replaceBy({});
}

bool isContiguous(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity())
    return bool(memref);
  SmallVector<int64_t> strides = memref.getStridesAndOffset().first;
  std::optional<int64_t> run = 1;
  for (int64_t dim = memref.getRank() - 1; dim >= 0; --dim) {
    if (memref.getDimSize(dim) != 1 && strides[dim] != run)
      return false;
    run = ShapedType::tryGetNumElements(memref.getShape().drop_front(dim));
  }
  return true;
}

Value makeUnranked(Value memref, Value descriptor, const Site &site) {
  auto type = dyn_cast<MemRefType>(memref.getType());
  if (!type)
    return descriptor;
  Type unranked = LLVMStructType::getLiteral(type.getContext(), {site.indexType, site.getPointerType()});
  Value rank = site.number(type.getRank());
  return site.pack(unranked, {rank, site.spill(descriptor)});
}

/// Elements that do not follow one another are left to `memrefCopy`, of the runner's library.
LogicalResult convertCopy(memref::CopyOp op, const Site &site) {
  Value source = op.getSource(), target = op.getTarget();
  Type element = getElementType(source, site);
  if (isContiguous(source.getType()) && isContiguous(target.getType())) {
    StridedLayout layout = site.readLayout(cast<MemRefType>(source.getType()), site.operands[0]);
    Value numBytes = site.getSizeInBytes(element, countElements(layout.sizes, site));
    Value from = getAddress(source, site.operands[0], {}, site),
          to = getAddress(target, site.operands[1], {}, site);
    site.create<MemcpyOp>(to, from, numBytes);
    return site.replaceBy({});
  }
  Value mark = site.create<StackSaveOp>(site.getPointerType());
  Value from = site.spill(makeUnranked(source, site.operands[0], site));
  Value to = site.spill(makeUnranked(target, site.operands[1], site));
  site.callLibrary("memrefCopy", nullptr,
                   {site.getSizeInBytes(element, site.builder.getIndexAttr(1)), from, to});
  site.create<StackRestoreOp>(mark);
  return site.replaceBy({});
}

// Questions.

LogicalResult convertDim(memref::DimOp op, const Site &site) {
  auto type = dyn_cast<MemRefType>(op.getSource().getType());
  Value descriptor = site.operands[0], dim = site.operands[1];
  if (!type) {
    Type head = getHead(op.getSource(), descriptor, site).getType();
    Value sizes =
        site.advance(site.extract(descriptor, {kRankedDescriptor}), head, site.builder.getIndexAttr(1));
    return site.replaceBy(
        site.create<LoadOp>(site.indexType, site.advance(sizes, site.indexType, dim))->getResults());
  }
  if (int64_t known = op.getConstantIndex().value_or(-1); known >= 0 && known < type.getRank())
    return site.replaceBy(site.extract(descriptor, {kSizes, known}));
  Value size = site.create<PoisonOp>(site.indexType);
  for (int64_t each = 0; each < type.getRank(); ++each) {
    Value isIt = site.compare(arith::CmpIPredicate::eq, dim, site.number(each));
    size = site.select(isIt, site.extract(descriptor, {kSizes, each}), size);
  }
  return site.replaceBy(size);
}

LogicalResult convertRank(memref::RankOp op, const Site &site) {
  auto type = dyn_cast<MemRefType>(op.getMemref().getType());
  return site.replaceBy(type ? site.number(type.getRank()) : site.extract(site.operands[0], {kRank}));
}

LogicalResult convertAlignedPointer(memref::ExtractAlignedPointerAsIndexOp op, const Site &site) {
  Value aligned = site.extract(getHead(op->getOperand(0), site.operands[0], site), {kAligned});
  return site.replaceBy(site.create<PtrToIntOp>(site.indexType, aligned)->getResults());
}

LogicalResult convertMetadata(memref::ExtractStridedMetadataOp, const Site &site) {
  SmallVector<Value> results = site.unpack(site.operands[0]);
  results[kAligned] =
      site.pack(site.getResultType(), {results[kAllocated], results[kAligned], site.number(0)});
  return site.replaceBy(ValueRange(results).drop_front());
}

// Views.

LogicalResult convertMemRefCast(memref::CastOp op, const Site &site) {
  Value descriptor = site.operands[0];
  if (!op.getType().hasRank())
    return site.replaceBy(makeUnranked(op.getSource(), descriptor, site));
  if (op.getSource().getType().hasRank())
    return site.replaceBy(descriptor);
  Value address = site.extract(descriptor, {kRankedDescriptor});
  return site.replaceBy(site.create<LoadOp>(site.getResultType(), address)->getResults());
}

LogicalResult convertAssumeAlignment(memref::AssumeAlignmentOp, const Site &site) {
  return site.replaceBy(site.operands[0]);
}

/// The memory of the op's source, in another layout.
LogicalResult replaceByView(const StridedLayout &layout, const Site &site) {
  Value head = getHead(site.op->getOperand(0), site.operands[0], site);
  Value allocated = site.extract(head, {kAllocated}), aligned = site.extract(head, {kAligned});
  return site.replaceBy(
      site.makeDescriptor(cast<MemRefType>(site.op->getResult(0).getType()), allocated, aligned, layout));
}

template <class OpT> LogicalResult convertView(OpT op, const Site &site) {
  StridedLayout source;
  if (!isa<memref::ReinterpretCastOp>(op.getOperation()))
    source = site.readLayout(cast<MemRefType>(op->getOperand(0).getType()), site.operands[0]);
  return replaceByView(lowering::computeViewLayout(op, site.operands, source, site), site);
}

LogicalResult convertReshape(memref::ReshapeOp op, const Site &site) {
  auto type = dyn_cast<MemRefType>(op.getType());
  if (!type)
    return site.refuse("the rank of its result is not known");
  SmallVector<OpFoldResult, 4> sizes = StridedLayout::of(type).sizes;
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    if (sizes[dim])
      continue;
    Value address = getAddress(op.getShape(), site.operands[1], site.number(dim), site);
    sizes[dim] =
        site.resize(site.create<LoadOp>(getElementType(op.getShape(), site), address), site.indexType, true);
  }
  return replaceByView(StridedLayout::getContiguous(sizes, site), site);
}

/// The result's type has no offset, so the elements start at another pointer.
LogicalResult convertByteView(memref::ViewOp op, const Site &site) {
  Value allocated = site.extract(site.operands[0], {kAllocated});
  Value aligned = getAddress(op.getSource(), site.operands[0], site.operands[1], site);
  StridedLayout layout =
      StridedLayout::getContiguous(getSizes(op.getType(), site.operands.drop_front(2)), site);
  return site.replaceBy(site.makeDescriptor(op.getType(), allocated, aligned, layout));
}

void addMemRefPatterns(RewritePatternSet &patterns, const LLVMTypeConverter &converter) {
  addPatterns<convertAlloc, convertAlloca, convertDealloc, convertGlobal, convertGetGlobal, convertLoad,
              convertStore, convertCopy, convertDim, convertRank, convertAlignedPointer, convertMetadata,
              convertMemRefCast, convertAssumeAlignment, convertView<memref::SubViewOp>,
              convertView<memref::ExpandShapeOp>, convertView<memref::CollapseShapeOp>,
              convertView<memref::TransposeOp>, convertView<memref::ReinterpretCastOp>, convertReshape,
              convertByteView>(patterns, converter);
}

} // namespace
} // namespace minir::LLVM

void minir::populateFinalizeMemRefToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                                           RewritePatternSet &patterns) {
  LLVM::addMemRefPatterns(patterns, converter);
}
