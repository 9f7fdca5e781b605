// Reading, building and verifying the offsets, sizes and strides of a slice.
#include "minir/Dialect/Utils/SliceOpsUtils.h"

#include "minir/Support/STLExtras.h"

namespace minir {

ArrayRef<int64_t> OffsetSizeAndStrideOpInterface::getStaticList(List list) const {
  return cast<DenseI64ArrayAttr>(getOperation()->getAttrSlots()[list]).asArrayRef();
}

OperandRange OffsetSizeAndStrideOpInterface::getDynamicList(List list) const {
  ArrayRef<int32_t> lengths =
      cast<DenseI32ArrayAttr>(getOperation()->getAttrSlots().back()).asArrayRef().take_back(3);
  unsigned start = getNumOperands();
  for (int32_t length : lengths.drop_front(list))
    start -= length;
  return getOperands().slice(start, lengths[list]);
}

bool OffsetSizeAndStrideOpInterface::hasSameListsAs(OffsetSizeAndStrideOpInterface other) const {
  for (List list : {kOffsets, kSizes, kStrides})
    if (getStaticList(list) != other.getStaticList(list) ||
        !minir::equal(getDynamicList(list), other.getDynamicList(list)))
      return false;
  return true;
}

void OffsetSizeAndStrideOpInterface::buildLists(OperationState &state, ValueRange operands,
                                                ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                                                ArrayRef<OpFoldResult> strides) {
  state.addOperands(operands);
  detail::SegmentSizes segments(operands.size(), 1);
  ArrayRef<OpFoldResult> lists[] = {offsets, sizes, strides};
  for (List list : {kOffsets, kSizes, kStrides}) {
    auto [numbers, values] = decomposeMixedValues(lists[list]);
    state.addAttribute(state.name.getAttributeNames()[list],
                       DenseI64ArrayAttr::get(state.getContext(), numbers));
    state.addOperands(values);
    segments.push_back(values.size());
  }
  detail::completeState(state, segments);
}

std::optional<BitVector> findDroppedDims(ArrayRef<int64_t> sizes, ArrayRef<int64_t> shape,
                                         function_ref<bool(size_t, size_t)> canKeep) {
  BitVector dropped(sizes.size());
  for (size_t dim = sizes.size(); dim-- > 0;) {
    if (!shape.empty() && shape.back() == sizes[dim] && (!canKeep || canKeep(dim, shape.size() - 1)))
      shape = shape.drop_back();
    else if (sizes[dim] == 1)
      dropped.set(dim);
    else
      return std::nullopt;
  }
  return shape.empty() ? std::optional(dropped) : std::nullopt;
}

SmallVector<int64_t> dropDims(ArrayRef<int64_t> list, const BitVector &dropped) {
  SmallVector<int64_t> kept;
  for (size_t dim = 0; dim < list.size(); ++dim)
    if (!dropped[dim])
      kept.push_back(list[dim]);
  return kept;
}

/// The first dimension in which the static numbers put the first or the last element past the end of `whole`.
static std::optional<int64_t> findDimOutOfBounds(ShapedType whole, ArrayRef<int64_t> offsets,
                                                 ArrayRef<int64_t> sizes, ArrayRef<int64_t> strides) {
  for (int64_t dim = 0; dim < whole.getRank(); ++dim) {
    if (whole.isDynamicDim(dim) || ShapedType::isDynamic(offsets[dim]))
      continue;
    int64_t room = whole.getDimSize(dim) - offsets[dim];
    // The marker of a dynamic number is negative.
    if (room <= 0 || (sizes[dim] > 1 && strides[dim] > (room - 1) / (sizes[dim] - 1)))
      return dim;
  }
  return std::nullopt;
}

bool isSliceInBounds(ShapedType whole, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                     ArrayRef<OpFoldResult> strides) {
  return !findDimOutOfBounds(whole, decomposeMixedValues(offsets).first, decomposeMixedValues(sizes).first,
                             decomposeMixedValues(strides).first);
}

LogicalResult OffsetSizeAndStrideOpInterface::verifyLists(unsigned numOffsets, unsigned rank) const {
  const StringRef names[] = {"offset", "size", "stride"};
  for (List list : {kOffsets, kSizes, kStrides}) {
    if (failed(verifyListOfOperandsOrIntegers(*this, names[list], list == kOffsets ? numOffsets : rank,
                                              getStaticList(list), getDynamicList(list))))
      return failure();
    for (int64_t number : getStaticList(list))
      if (list != kStrides && number < 0 && ShapedType::isStatic(number))
        return emitOpError() << "has the negative " << names[list] << " " << number;
  }
  return success();
}

LogicalResult OffsetSizeAndStrideOpInterface::verifySlice(ShapedType whole, ShapedType slice) const {
  if (failed(verifyLists(whole.getRank(), whole.getRank())))
    return failure();
  ArrayRef<int64_t> sizes = getStaticList(kSizes);
  if (slice.getElementType() != whole.getElementType())
    return emitOpError() << "expected the slice to have the element type " << whole.getElementType()
                         << ", got " << slice;
  if (!findDroppedDims(sizes, slice.getShape()))
    return emitOpError() << "expected the slice to have the type " << whole.clone(sizes)
                         << ", or that type without some sizes of 1, got " << slice;
  if (auto dim = findDimOutOfBounds(whole, getStaticList(kOffsets), sizes, getStaticList(kStrides)))
    return emitOpError() << "the slice runs out of the bounds of " << whole << " in dimension " << *dim;
  return success();
}

} // namespace minir
