// Permutations of dimensions, and positions in a row-major array.
#include "minir/Dialect/Utils/IndexingUtils.h"

#include "minir/IR/BuiltinTypes.h"
#include "minir/Support/BitVector.h"

namespace minir {

bool isPermutationVector(ArrayRef<int64_t> permutation) {
  BitVector seen(permutation.size());
  for (int64_t position : permutation) {
    if (uint64_t(position) >= permutation.size() || seen.test(position))
      return false;
    seen.set(position);
  }
  return true;
}

bool isIdentityPermutation(ArrayRef<int64_t> permutation) {
  for (size_t i = 0; i < permutation.size(); ++i)
    if (permutation[i] != int64_t(i))
      return false;
  return true;
}

SmallVector<int64_t> invertPermutationVector(ArrayRef<int64_t> permutation) {
  SmallVector<int64_t> inverse(permutation.size());
  for (size_t i = 0; i < permutation.size(); ++i)
    inverse[permutation[i]] = i;
  return inverse;
}

SmallVector<int64_t> computeStrides(ArrayRef<int64_t> sizes) {
  SmallVector<int64_t> strides(sizes.size(), 1);
  for (size_t dim = sizes.size(); dim-- > 1;)
    strides[dim - 1] = ShapedType::getNumElements({strides[dim], sizes[dim]});
  return strides;
}

int64_t linearize(ArrayRef<int64_t> indices, ArrayRef<int64_t> strides) {
  int64_t position = 0;
  for (size_t dim = 0; dim < indices.size(); ++dim)
    position += indices[dim] * strides[dim];
  return position;
}

SmallVector<int64_t> delinearize(int64_t position, ArrayRef<int64_t> strides) {
  SmallVector<int64_t> indices;
  for (int64_t stride : strides) {
    indices.push_back(position / stride);
    position %= stride;
  }
  return indices;
}

} // namespace minir
