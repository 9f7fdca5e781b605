// Finding the elements that an op means: one of them, a slice, or all in another shape.
#include "Interpreter/Semantics.h"

namespace minir::detail {

std::optional<int64_t> locateElement(const Array &array, ArrayRef<int64_t> indices,
                                     Interpreter &interpreter) {
  std::optional<int64_t> position = array.getPosition(indices);
  if (!position)
    interpreter.fail() << "is out of bounds: there is no element " << formatIndices(indices)
                       << " in the shape " << formatIndices(array.getShape());
  return position;
}

SmallVector<int64_t, 4> readShape(const Array &sizes, Interpreter &interpreter) {
  constexpr int64_t kMaxRank = 1 << 16;
  if (sizes.size() > kMaxRank)
    interpreter.fail(RunOutcome::OverLimit) << "goes past the limit of " << kMaxRank << " dimensions";
  SmallVector<int64_t, 4> shape;
  for (int64_t dim = 0; dim < sizes.size() && succeeded(interpreter.checkDefined(sizes.load(dim), "a size"));
       ++dim)
    shape.push_back(SignExtend64(sizes.load(dim).bits, ScalarType::get(sizes.getElementType())->width));
  return shape;
}

SmallVector<int64_t, 4> collapseSizes(ArrayRef<int64_t> sizes, ArrayRef<ReassociationIndices> groups) {
  SmallVector<int64_t, 4> collapsed;
  for (const ReassociationIndices &group : groups)
    collapsed.push_back(ShapedType::tryGetNumElements(sizes.slice(group.front(), group.size())).value_or(-1));
  return collapsed;
}

LogicalResult copyElements(const Array &source, const ArrayPtr &target, Interpreter &interpreter) {
  if (!target || failed(interpreter.checkShape(source.getShape(), target->getShape(), "the source")) ||
      failed(interpreter.spend(source.size())))
    return failure();
  for (int64_t position = 0; position < source.size(); ++position)
    target->store(position, source.load(position));
  return success();
}

Slice Slice::of(OffsetSizeAndStrideOpInterface op, Interpreter &interpreter) {
  auto read = [&](OffsetSizeAndStrideOpInterface::List list) {
    return interpreter.getIntegers(op.getStaticList(list), op.getDynamicList(list));
  };
  return {read(op.kOffsets), read(op.kSizes), read(op.kStrides)};
}

LogicalResult Slice::checkWithin(const Array &whole, Interpreter &interpreter) const {
  for (auto [dim, extent] : enumerate(whole.getShape())) {
    if (sizes[dim] == 0)
      continue;
    int64_t first = offsets[dim], last = 0;
    if (sizes[dim] < 0 || MulOverflow(sizes[dim] - 1, strides[dim], last) || AddOverflow(first, last, last) ||
        std::min(first, last) < 0 || std::max(first, last) >= extent)
      return interpreter.fail() << "is out of bounds: dimension " << dim << " has size " << extent
                                << ", and the slice has offset " << offsets[dim] << ", size " << sizes[dim]
                                << " and stride " << strides[dim];
  }
  return interpreter.status();
}

void Slice::forEach(const Array &whole, function_ref<void(int64_t, int64_t)> visit) const {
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

LogicalResult Slice::write(const Array &part, Array &whole, Interpreter &interpreter) const {
  if (succeeded(checkWithin(whole, interpreter)) && succeeded(interpreter.spend(part.size())))
    forEach(whole, [&](int64_t inSlice, int64_t inWhole) { whole.store(inWhole, part.load(inSlice)); });
  return interpreter.status();
}

} // namespace minir::detail
