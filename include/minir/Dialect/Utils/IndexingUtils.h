// Permutations of dimensions, and positions in a row-major array.
#pragma once

#include "minir/Support/LLVM.h"

namespace minir {

/// Whether each of 0 ... size - 1 occurs once.
bool isPermutationVector(ArrayRef<int64_t> permutation);
bool isIdentityPermutation(ArrayRef<int64_t> permutation);
SmallVector<int64_t> invertPermutationVector(ArrayRef<int64_t> permutation);

/// `result[i] = input[permutation[i]]`.
template <class T> SmallVector<T> applyPermutation(ArrayRef<T> input, ArrayRef<int64_t> permutation) {
  SmallVector<T> result;
  for (int64_t position : permutation)
    result.push_back(input[position]);
  return result;
}
template <class T>
SmallVector<T> applyPermutation(const SmallVectorImpl<T> &input, ArrayRef<int64_t> permutation) {
  return applyPermutation(ArrayRef<T>(input), permutation);
}
template <class T> void applyPermutationToVector(SmallVectorImpl<T> &vector, ArrayRef<int64_t> permutation) {
  vector = applyPermutation(vector, permutation);
}

/// How many elements apart the neighbours along each dimension are. The sizes are static.
SmallVector<int64_t> computeStrides(ArrayRef<int64_t> sizes);
int64_t linearize(ArrayRef<int64_t> indices, ArrayRef<int64_t> strides);
SmallVector<int64_t> delinearize(int64_t position, ArrayRef<int64_t> strides);

} // namespace minir
