// Affine maps, such as `(d0, d1)[s0] -> (d1, d0 + s0)`: a list of expressions over dimensions and symbols.
//
// A linalg op has one for each operand, which leads from the loop counters to the element to touch. Reading a
// matrix transposed is `(i, j) -> (j, i)`; reading the same row vector for every `i` is `(i, j) -> (j)`.
//
// A map is classified once, when it is first made. Most maps only pick dimensions; for those, the tests below
// are a load, composing is indexing, and the inverse is remembered.
#pragma once

#include "minir/IR/AffineExpr.h"

namespace minir {
class Attribute;
class BitVector;

namespace detail {
/// What is worked out once for each map, and kept beside it.
struct AffineMapFacts {
  bool isClassified;
  bool hasOnlyDimResults; ///< Each result is a plain dimension.
  bool isProjectedPermutation;
  bool isIdentity;
  bool isInverseKnown;
  const Storage *inverse;
  const Storage *attribute; ///< The AffineMapAttr of this map, once it has been asked for.
};
} // namespace detail

/// A pointer-sized handle. Maps are immutable and uniqued in their context, so `==` compares two pointers,
/// and every method that "changes" a map returns another.
class AffineMap : public detail::StorageHandle<AffineMap> {
public:
  using StorageHandle::StorageHandle;
  constexpr AffineMap() = default;

  static AffineMap get(unsigned numDims, unsigned numSymbols, ArrayRef<AffineExpr> results,
                       MLIRContext *context);
  static AffineMap get(unsigned numDims, unsigned numSymbols, AffineExpr result);
  static AffineMap get(unsigned numDims, unsigned numSymbols, MLIRContext *context);
  static AffineMap get(MLIRContext *context) { return get(0, 0, context); }
  /// `() -> (value)`.
  static AffineMap getConstantMap(int64_t value, MLIRContext *context);
  /// `(d0, d1, ...) -> (d0, d1, ...)`.
  static AffineMap getMultiDimIdentityMap(unsigned numDims, MLIRContext *context);
  /// Keeps the last `numResults` dimensions.
  static AffineMap getMinorIdentityMap(unsigned numDims, unsigned numResults, MLIRContext *context);
  /// [2, 0, 1] gives `(d0, d1, d2) -> (d2, d0, d1)`.
  static AffineMap getPermutationMap(ArrayRef<unsigned> permutation, MLIRContext *context);
  static AffineMap getPermutationMap(ArrayRef<int64_t> permutation, MLIRContext *context);
  /// Result `i` is `d<targets[i]>`.
  static AffineMap getMultiDimMapWithTargets(unsigned numDims, ArrayRef<unsigned> targets,
                                             MLIRContext *context);
  /// One map per list, all with as many dimensions and symbols as any of the lists needs.
  static SmallVector<AffineMap, 4> inferFromExprList(ArrayRef<ArrayRef<AffineExpr>> lists,
                                                     MLIRContext *context);

  unsigned getNumDims() const { return param<unsigned>(0); }
  unsigned getNumSymbols() const { return param<unsigned>(1); }
  unsigned getNumInputs() const { return getNumDims() + getNumSymbols(); }
  unsigned getNumResults() const { return getResults().size(); }
  MINIR_LIVES_IN_CONTEXT ArrayRef<AffineExpr> getResults() const { return param<ArrayRef<AffineExpr>>(2); }
  AffineExpr getResult(unsigned index) const { return getResults()[index]; }
  /// The position of the dimension that result `index` must be.
  unsigned getDimPosition(unsigned index) const {
    return cast<AffineDimExpr>(getResult(index)).getPosition();
  }
  /// The first result that is the dimension `input`.
  std::optional<unsigned> getResultPosition(AffineExpr input) const;
  /// The sum of the results' tree sizes; it saturates.
  uint64_t getTreeSize() const;

  bool isIdentity() const { return facts().isIdentity; }
  /// Whether the results are the last dimensions in order, as in `(d0, d1, d2) -> (d1, d2)`.
  bool isMinorIdentity() const;
  /// Whether there are no symbols and the results are distinct dimensions or, if allowed, zeros.
  bool isProjectedPermutation(bool allowZeroInResults = false) const {
    return facts().isProjectedPermutation || (allowZeroInResults && isProjectedPermutationWithZeros());
  }
  bool isPermutation() const { return isProjectedPermutation() && getNumDims() == getNumResults(); }
  bool isEmpty() const { return getNumInputs() == 0 && getNumResults() == 0; }
  /// Whether every result is a constant.
  bool isConstant() const;
  bool isSingleConstant() const { return getNumResults() == 1 && isConstant(); }
  int64_t getSingleConstantResult() const { return cast<AffineConstantExpr>(getResult(0)).getValue(); }
  SmallVector<int64_t> getConstantResults() const;
  bool isFunctionOfDim(unsigned position) const;
  bool isFunctionOfSymbol(unsigned position) const;
  void walkExprs(function_ref<void(AffineExpr)> callback) const;

  /// Puts `dims[i]` in place of `d<i>`, and likewise for symbols. The counts are those of the new map.
  AffineMap replaceDimsAndSymbols(ArrayRef<AffineExpr> dims, ArrayRef<AffineExpr> symbols,
                                  unsigned numResultDims, unsigned numResultSymbols) const;
  AffineMap replace(AffineExpr expr, AffineExpr replacement, unsigned numResultDims,
                    unsigned numResultSymbols) const;
  /// Adds `shift` to the position of each dimension from `offset` on, which makes room for new ones.
  AffineMap shiftDims(unsigned shift, unsigned offset = 0) const;
  AffineMap shiftSymbols(unsigned shift, unsigned offset = 0) const;
  /// These keep some of the results, and all dimensions.
  AffineMap getSubMap(ArrayRef<unsigned> resultPositions) const;
  AffineMap getSliceMap(unsigned start, unsigned length) const;
  /// The first, and the last, `count` results. As in MLIR, none gives a null map.
  AffineMap getMajorSubMap(unsigned count) const {
    return count ? withResults(getResults().take_front(count)) : AffineMap();
  }
  AffineMap getMinorSubMap(unsigned count) const {
    return count ? withResults(getResults().take_back(count)) : AffineMap();
  }
  AffineMap dropResult(int64_t position) const { return dropResults(ArrayRef<int64_t>(&position, 1)); }
  AffineMap dropResults(ArrayRef<int64_t> positions) const;
  AffineMap insertResult(AffineExpr expr, unsigned position) const;

  /// `x -> this(map(x))`. The symbols of this map come first, then those of `map`.
  ///
  ///     (a, b) -> (b, a + 1)   composed with   (i) -> (i, i * 2)   is   (i) -> (i * 2, i + 1)
  AffineMap compose(AffineMap map) const;
  /// The results at a point, which must all be defined there. The map has no symbols.
  SmallVector<int64_t, 4> compose(ArrayRef<int64_t> values) const;

  /// Folds every result to an index attribute, given one integer attribute, or null, per input.
  LogicalResult constantFold(ArrayRef<Attribute> operandConstants, SmallVectorImpl<Attribute> &results) const;
  /// Replaces the results that fold by constants. Fills `results` only if all of them do.
  AffineMap partialConstantFold(ArrayRef<Attribute> operandConstants,
                                SmallVectorImpl<int64_t> *results = nullptr) const;

  void print(raw_ostream &os) const;
  void dump() const;

  detail::AffineMapFacts &facts() const { return live()->extra<detail::AffineMapFacts>(); }

private:
  AffineMap withResults(ArrayRef<AffineExpr> results) const;
  bool isProjectedPermutationWithZeros() const;
};

raw_ostream &operator<<(raw_ostream &os, AffineMap map);

/// `simplifyAffineExpr` on each result.
AffineMap simplifyAffineMap(AffineMap map);
/// Drops the results that repeat the one before.
AffineMap removeDuplicateExprs(AffineMap map);
/// Maps each dimension back from the first result that is exactly it; null if some dimension has none.
///
///     (i, j, k) -> (k, i, j)      gives   (a, b, c) -> (b, c, a)
///     (i, j) -> (i + j, j, i)     gives   (a, b, c) -> (c, b)
AffineMap inversePermutation(AffineMap map);
/// Inverts a projected permutation, giving 0 for the dimensions that it drops.
AffineMap inverseAndBroadcastProjectedPermutation(AffineMap map);
/// One map with the results of all. They share dimensions; each keeps its own symbols.
AffineMap concatAffineMaps(ArrayRef<AffineMap> maps, MLIRContext *context);

/// The dimensions that none of the maps uses.
BitVector getUnusedDimsBitVector(ArrayRef<AffineMap> maps);
BitVector getUnusedSymbolsBitVector(ArrayRef<AffineMap> maps);
/// Removes the given dimensions, which become 0 where they are used, and renumbers the rest.
AffineMap compressDims(AffineMap map, const BitVector &unusedDims);
AffineMap compressSymbols(AffineMap map, const BitVector &unusedSymbols);
AffineMap compressUnusedDims(AffineMap map);
AffineMap compressUnusedSymbols(AffineMap map);

/// Picks from `source` as the projected permutation `map` does; a constant result gives `T()`.
template <class T> SmallVector<T> applyPermutationMap(AffineMap map, ArrayRef<T> source) {
  SmallVector<T> result;
  for (AffineExpr expr : map.getResults()) {
    auto dim = dyn_cast<AffineDimExpr>(expr);
    result.push_back(dim ? source[dim.getPosition()] : T());
  }
  return result;
}

} // namespace minir
