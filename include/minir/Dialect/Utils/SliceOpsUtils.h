// What the ops on slices of tensors and of memrefs share.
//
// A slice has an offset, a size and a stride in each dimension of a larger whole. Its type is its list of
// sizes, less any sizes of 1 that it chooses to drop.
#pragma once

#include "minir/Dialect/Utils/StaticValueUtils.h"
#include "minir/Support/BitVector.h"

namespace minir {

/// An op with three lists of numbers or values. The numbers are its only attribute fields, and the values its
/// last operand fields.
struct OffsetSizeAndStrideOpInterface : OpFamily<OffsetSizeAndStrideOpInterface, AttrSizedOperandSegments> {
  using OpFamily::OpFamily;
  enum List { kOffsets, kSizes, kStrides };
  ArrayRef<int64_t> getStaticList(List list) const;
  OperandRange getDynamicList(List list) const;
  SmallVector<OpFoldResult> getMixedList(List list) const {
    return getMixedValues(getStaticList(list), getDynamicList(list), getContext());
  }
  SmallVector<OpFoldResult> getMixedOffsets() const { return getMixedList(kOffsets); }
  SmallVector<OpFoldResult> getMixedSizes() const { return getMixedList(kSizes); }
  SmallVector<OpFoldResult> getMixedStrides() const { return getMixedList(kStrides); }
  bool hasZeroOffset() const { return areAllConstantIntValue(getMixedOffsets(), 0); }
  bool hasUnitStride() const { return areAllConstantIntValue(getMixedStrides(), 1); }
  /// Whether the two have the same numbers and values in their lists.
  bool hasSameListsAs(OffsetSizeAndStrideOpInterface other) const;

  /// For `build` functions: adds `operands`, and then the lists.
  static void buildLists(OperationState &state, ValueRange operands, ArrayRef<OpFoldResult> offsets,
                         ArrayRef<OpFoldResult> sizes, ArrayRef<OpFoldResult> strides);
  /// Checks the lengths of the lists, and that no offset or size is negative.
  LogicalResult verifyLists(unsigned numOffsets, unsigned rank) const;
  /// Checks that, and that the lists describe a `slice` within `whole`.
  LogicalResult verifySlice(ShapedType whole, ShapedType slice) const;
};

/// The sizes of 1 that must be left out of `sizes` to give `shape`, the earliest possible; nothing if none
/// do. `canKeep(dim, kept)` may forbid dimension `dim` to become dimension `kept`.
std::optional<BitVector> findDroppedDims(ArrayRef<int64_t> sizes, ArrayRef<int64_t> shape,
                                         function_ref<bool(size_t, size_t)> canKeep = nullptr);
/// The entries of `list` that are not `dropped`.
SmallVector<int64_t> dropDims(ArrayRef<int64_t> list, const BitVector &dropped);

/// Whether the verifier would accept this slice of `whole`: it looks only at what is static.
bool isSliceInBounds(ShapedType whole, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                     ArrayRef<OpFoldResult> strides);

} // namespace minir
