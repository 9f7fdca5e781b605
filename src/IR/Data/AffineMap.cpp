// Affine maps: making, classifying, composing and inverting them.
//
// A map is uniqued and never changes, so each "change" below makes another. Most real maps only pick and
// reorder dimensions. Whether one does is worked out once, in its *facts*, and makes composing it a look-up.
#include "minir/IR/AffineMap.h"

#include "minir/IR/BuiltinAttributes.h"
#include "minir/IR/MLIRContext.h"
#include "minir/Support/BitVector.h"

#include <algorithm>

namespace minir {
using ExprList = SmallVector<AffineExpr, 8>;

/// How many dimensions and symbols a map needs to hold `exprs`.
static std::pair<unsigned, unsigned> countVariables(ArrayRef<AffineExpr> exprs) {
  unsigned numDims = 0, numSymbols = 0;
  for (AffineExpr expr : exprs) {
    numDims = std::max(numDims, expr.facts().numDims);
    numSymbols = std::max(numSymbols, expr.facts().numSymbols);
  }
  return {numDims, numSymbols};
}

/// `(d0, d1, d2) -> (d2, d0)` does. `(d0, d0)` and `(d0 + 1)` do not, and `(d2, 0)` only with `allowsZeros`.
static bool picksDistinctDims(AffineMap map, bool allowsZeros) {
  if (map.getNumSymbols() != 0 || map.getNumResults() > map.getNumDims())
    return false;
  BitVector seen(map.getNumDims());
  for (AffineExpr result : map.getResults()) {
    auto dim = dyn_cast<AffineDimExpr>(result);
    if (dim ? seen.test(dim.getPosition()) : !(allowsZeros && result == 0))
      return false;
    if (dim)
      seen.set(dim.getPosition());
  }
  return true;
}

/// Fills the facts, the first time that a map is made.
static void classifyMap(AffineMap map) {
  auto [numDims, numSymbols] = countVariables(map.getResults());
  if (numDims > map.getNumDims() || numSymbols > map.getNumSymbols())
    reportFatalError("an affine map uses a dimension or symbol that it does not declare");

  detail::AffineMapFacts &facts = map.facts();
  facts.isClassified = facts.hasOnlyDimResults = true;
  facts.isIdentity = map.getNumDims() == map.getNumResults();
  for (unsigned i = 0; i < map.getNumResults(); ++i) {
    auto dim = dyn_cast<AffineDimExpr>(map.getResult(i));
    facts.hasOnlyDimResults &= bool(dim);
    facts.isIdentity &= dim && dim.getPosition() == i;
  }
  facts.isProjectedPermutation = picksDistinctDims(map, /*allowsZeros=*/false);
}

AffineMap AffineMap::get(unsigned numDims, unsigned numSymbols, ArrayRef<AffineExpr> results,
                         MLIRContext *context) {
  AffineMap map(detail::unique(context, StorageKind::AffineMap, {numDims, numSymbols, results},
                               sizeof(detail::AffineMapFacts)));
  if (!map.facts().isClassified)
    classifyMap(map);
  return map;
}

AffineMap AffineMap::get(unsigned numDims, unsigned numSymbols, AffineExpr result) {
  return get(numDims, numSymbols, result, result.getContext());
}

AffineMap AffineMap::get(unsigned numDims, unsigned numSymbols, MLIRContext *context) {
  return get(numDims, numSymbols, ArrayRef<AffineExpr>(), context);
}

AffineMap AffineMap::withResults(ArrayRef<AffineExpr> results) const {
  return get(getNumDims(), getNumSymbols(), results, getContext());
}

/// The map whose results are those of `map` passed through `transform`.
static AffineMap transformResults(AffineMap map, unsigned numDims, unsigned numSymbols,
                                  function_ref<AffineExpr(AffineExpr)> transform) {
  ExprList results;
  for (AffineExpr result : map.getResults())
    results.push_back(transform(result));
  return AffineMap::get(numDims, numSymbols, results, map.getContext());
}

AffineMap AffineMap::getConstantMap(int64_t value, MLIRContext *context) {
  return get(0, 0, getAffineConstantExpr(value, context));
}

AffineMap AffineMap::getMinorIdentityMap(unsigned numDims, unsigned numResults, MLIRContext *context) {
  ExprList results;
  for (unsigned dim = numDims - numResults; dim < numDims; ++dim)
    results.push_back(getAffineDimExpr(dim, context));
  return get(numDims, 0, results, context);
}

AffineMap AffineMap::getMultiDimIdentityMap(unsigned numDims, MLIRContext *context) {
  auto &cache = context->getUniquer().cache.identityMaps;
  if (numDims >= std::size(cache))
    return getMinorIdentityMap(numDims, numDims, context);
  if (!cache[numDims])
    cache[numDims] = getMinorIdentityMap(numDims, numDims, context).getImpl();
  return AffineMap(cache[numDims]);
}

AffineMap AffineMap::getMultiDimMapWithTargets(unsigned numDims, ArrayRef<unsigned> targets,
                                               MLIRContext *context) {
  ExprList results;
  for (unsigned target : targets)
    results.push_back(getAffineDimExpr(target, context));
  return get(numDims, 0, results, context);
}

AffineMap AffineMap::getPermutationMap(ArrayRef<unsigned> permutation, MLIRContext *context) {
  AffineMap map = getMultiDimMapWithTargets(permutation.size(), permutation, context);
  if (!map.isPermutation())
    reportFatalError("a permutation must name each position once");
  return map;
}

AffineMap AffineMap::getPermutationMap(ArrayRef<int64_t> permutation, MLIRContext *context) {
  return getPermutationMap(SmallVector<unsigned>(permutation), context);
}

SmallVector<AffineMap, 4> AffineMap::inferFromExprList(ArrayRef<ArrayRef<AffineExpr>> lists,
                                                       MLIRContext *context) {
  ExprList all;
  for (ArrayRef<AffineExpr> list : lists)
    all.append(list.begin(), list.end());
  auto [numDims, numSymbols] = countVariables(all);
  SmallVector<AffineMap, 4> maps;
  for (ArrayRef<AffineExpr> list : lists)
    maps.push_back(get(numDims, numSymbols, list, context));
  return maps;
}

std::optional<unsigned> AffineMap::getResultPosition(AffineExpr input) const {
  if (isa<AffineDimExpr>(input))
    for (unsigned i = 0; i < getNumResults(); ++i)
      if (getResult(i) == input)
        return i;
  return std::nullopt;
}

uint64_t AffineMap::getTreeSize() const {
  uint64_t size = 0;
  for (AffineExpr result : getResults())
    size = std::min(size + result.getTreeSize(), detail::AffineExprFacts::kMaxTreeSize);
  return size;
}

bool AffineMap::isMinorIdentity() const {
  return getNumDims() >= getNumResults() &&
         *this == getMinorIdentityMap(getNumDims(), getNumResults(), getContext());
}

bool AffineMap::isProjectedPermutationWithZeros() const {
  return picksDistinctDims(*this, /*allowsZeros=*/true);
}

bool AffineMap::isConstant() const {
  return std::all_of(getResults().begin(), getResults().end(), IsaPred<AffineConstantExpr>);
}

SmallVector<int64_t> AffineMap::getConstantResults() const {
  SmallVector<int64_t> values;
  for (AffineExpr result : getResults())
    values.push_back(cast<AffineConstantExpr>(result).getValue());
  return values;
}

bool AffineMap::isFunctionOfDim(unsigned position) const {
  return std::any_of(getResults().begin(), getResults().end(),
                     [&](AffineExpr result) { return result.isFunctionOfDim(position); });
}

bool AffineMap::isFunctionOfSymbol(unsigned position) const {
  return std::any_of(getResults().begin(), getResults().end(),
                     [&](AffineExpr result) { return result.isFunctionOfSymbol(position); });
}

void AffineMap::walkExprs(function_ref<void(AffineExpr)> callback) const {
  for (AffineExpr result : getResults())
    result.walk(callback);
}

AffineMap AffineMap::replaceDimsAndSymbols(ArrayRef<AffineExpr> dims, ArrayRef<AffineExpr> symbols,
                                           unsigned numResultDims, unsigned numResultSymbols) const {
  return transformResults(*this, numResultDims, numResultSymbols,
                          [&](AffineExpr result) { return result.replaceDimsAndSymbols(dims, symbols); });
}

AffineMap AffineMap::replace(AffineExpr expr, AffineExpr replacement, unsigned numResultDims,
                             unsigned numResultSymbols) const {
  return transformResults(*this, numResultDims, numResultSymbols,
                          [&](AffineExpr result) { return result.replace(expr, replacement); });
}

AffineMap AffineMap::shiftDims(unsigned shift, unsigned offset) const {
  return transformResults(*this, getNumDims() + shift, getNumSymbols(),
                          [&](AffineExpr result) { return result.shiftDims(getNumDims(), shift, offset); });
}

AffineMap AffineMap::shiftSymbols(unsigned shift, unsigned offset) const {
  return transformResults(*this, getNumDims(), getNumSymbols() + shift, [&](AffineExpr result) {
    return result.shiftSymbols(getNumSymbols(), shift, offset);
  });
}

AffineMap AffineMap::getSubMap(ArrayRef<unsigned> resultPositions) const {
  ExprList results;
  for (unsigned position : resultPositions)
    results.push_back(getResult(position));
  return withResults(results);
}

AffineMap AffineMap::getSliceMap(unsigned start, unsigned length) const {
  return withResults(getResults().slice(start, length));
}

AffineMap AffineMap::dropResults(ArrayRef<int64_t> positions) const {
  ExprList results(getResults());
  for (int64_t position : positions)
    results[position] = nullptr;
  results.erase(std::remove(results.begin(), results.end(), AffineExpr()), results.end());
  return withResults(results);
}

AffineMap AffineMap::insertResult(AffineExpr expr, unsigned position) const {
  ExprList results(getResults());
  results.insert(results.begin() + position, expr);
  return withResults(results);
}

/// `map` first, and then this one: each dimension here is replaced by that result of `map`.
///
///   (d0, d1) -> (d1, d0 + 1)   composed with   (d0) -> (d0 * 2, 5)   is   (d0) -> (5, d0 * 2 + 1)
///
/// The last two lines do that for any maps. The cases before them give the same for the common ones, sooner.
AffineMap AffineMap::compose(AffineMap map) const {
  if (getNumDims() != map.getNumResults())
    reportFatalError("composing affine maps needs one result of the inner map per dimension of the outer");
  if (getNumSymbols() == 0 && isIdentity())
    return map;
  if (map.getNumSymbols() == 0 && map.isIdentity())
    return *this;
  if (getNumSymbols() == 0 && facts().hasOnlyDimResults) {
    ExprList picked;
    for (AffineExpr dim : getResults())
      picked.push_back(map.getResult(AffineDimExpr(dim.getImpl()).getPosition()));
    return map.withResults(picked);
  }
  AffineMap inner = map.shiftSymbols(getNumSymbols());
  return replaceDimsAndSymbols(inner.getResults(), {}, inner.getNumDims(), inner.getNumSymbols());
}

SmallVector<int64_t, 4> AffineMap::compose(ArrayRef<int64_t> values) const {
  SmallVector<int64_t, 4> results;
  for (AffineExpr result : getResults()) {
    std::optional<int64_t> value = result.evaluate(values);
    if (!value)
      reportFatalError("the affine map overflows or divides by zero at this point");
    results.push_back(*value);
  }
  return results;
}

/// Each result whose operands are all known becomes a constant. `results` is filled only if all do.
AffineMap AffineMap::partialConstantFold(ArrayRef<Attribute> operandConstants,
                                         SmallVectorImpl<int64_t> *results) const {
  SmallVector<int64_t> inputs;
  for (Attribute operand : operandConstants)
    inputs.push_back(isa<IntegerAttr>(operand) ? cast<IntegerAttr>(operand).getInt() : 0);
  ArrayRef<int64_t> dims = ArrayRef<int64_t>(inputs).take_front(getNumDims());
  ArrayRef<int64_t> symbols = ArrayRef<int64_t>(inputs).drop_front(getNumDims());

  AffineMap folded = transformResults(*this, getNumDims(), getNumSymbols(), [&](AffineExpr result) {
    bool isKnown = true;
    result.walk([&](AffineExpr expr) {
      if (auto dim = dyn_cast<AffineDimExpr>(expr))
        isKnown &= isa<IntegerAttr>(operandConstants[dim.getPosition()]);
      else if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
        isKnown &= isa<IntegerAttr>(operandConstants[getNumDims() + symbol.getPosition()]);
    });
    std::optional<int64_t> value = isKnown ? result.evaluate(dims, symbols) : std::nullopt;
    return value ? getAffineConstantExpr(*value, getContext()) : result;
  });
  if (results && folded.isConstant())
    results->append(folded.getConstantResults());
  return folded;
}

LogicalResult AffineMap::constantFold(ArrayRef<Attribute> operandConstants,
                                      SmallVectorImpl<Attribute> &results) const {
  SmallVector<int64_t> values;
  partialConstantFold(operandConstants, &values);
  for (int64_t value : values)
    results.push_back(IntegerAttr::get(IndexType::get(getContext()), value));
  return success(!values.empty());
}

AffineMap simplifyAffineMap(AffineMap map) {
  if (map.facts().hasOnlyDimResults)
    return map;
  return transformResults(map, map.getNumDims(), map.getNumSymbols(), [&](AffineExpr result) {
    return simplifyAffineExpr(result, map.getNumDims(), map.getNumSymbols());
  });
}

AffineMap removeDuplicateExprs(AffineMap map) {
  ExprList results(map.getResults());
  results.erase(std::unique(results.begin(), results.end()), results.end());
  return AffineMap::get(map.getNumDims(), map.getNumSymbols(), results, map.getContext());
}

/// For each dimension of `map`, `d<i>` for the first result `i` that is that dimension, or else `missing`.
static ExprList invertDimResults(AffineMap map, AffineExpr missing) {
  ExprList inverse(map.getNumDims(), missing);
  for (unsigned i = map.getNumResults(); i-- > 0;)
    if (auto dim = dyn_cast<AffineDimExpr>(map.getResult(i)))
      inverse[dim.getPosition()] = getAffineDimExpr(i, map.getContext());
  return inverse;
}

/// If the loops `(i, j)` read element `(j, i)`, then element `(d0, d1)` is read at `(d1, d0)`. Null if some
/// dimension is no result by itself, since then an element does not tell it. The answer is kept, as fusion
/// asks again and again.
AffineMap inversePermutation(AffineMap map) {
  detail::AffineMapFacts &facts = map.facts();
  if (!facts.isInverseKnown && map.getNumSymbols() == 0) {
    facts.isInverseKnown = true;
    ExprList inverse = invertDimResults(map, nullptr);
    if (std::find(inverse.begin(), inverse.end(), AffineExpr()) == inverse.end())
      facts.inverse = AffineMap::get(map.getNumResults(), 0, inverse, map.getContext()).getImpl();
  }
  return AffineMap(facts.inverse);
}

AffineMap inverseAndBroadcastProjectedPermutation(AffineMap map) {
  ExprList inverse = invertDimResults(map, getAffineConstantExpr(0, map.getContext()));
  return AffineMap::get(map.getNumResults(), 0, inverse, map.getContext());
}

/// The maps share their dimensions, but each brings symbols of its own.
AffineMap concatAffineMaps(ArrayRef<AffineMap> maps, MLIRContext *context) {
  unsigned numDims = 0, numSymbols = 0;
  SmallVector<AffineExpr, 32> results;
  for (AffineMap map : maps) {
    for (AffineExpr result : map.getResults())
      results.push_back(numSymbols ? result.shiftSymbols(map.getNumSymbols(), numSymbols) : result);
    numDims = std::max(numDims, map.getNumDims());
    numSymbols += map.getNumSymbols();
  }
  return AffineMap::get(numDims, numSymbols, results, context);
}

template <class Variable> static BitVector findUnused(ArrayRef<AffineMap> maps, unsigned count) {
  BitVector unused(count, true);
  for (AffineMap map : maps)
    map.walkExprs([&](AffineExpr expr) {
      if (auto variable = dyn_cast<Variable>(expr))
        unused.reset(variable.getPosition());
    });
  return unused;
}

BitVector getUnusedDimsBitVector(ArrayRef<AffineMap> maps) {
  return findUnused<AffineDimExpr>(maps, maps.front().getNumDims());
}

BitVector getUnusedSymbolsBitVector(ArrayRef<AffineMap> maps) {
  return findUnused<AffineSymbolExpr>(maps, maps.front().getNumSymbols());
}

/// What each variable becomes: zero if it is dropped, otherwise the next one that `make` gives.
static ExprList renumberVariables(const BitVector &dropped, AffineExpr (*make)(unsigned, MLIRContext *),
                                  MLIRContext *context) {
  ExprList replacements;
  for (unsigned i = 0, next = 0; i < dropped.size(); ++i)
    replacements.push_back(dropped.test(i) ? getAffineConstantExpr(0, context) : make(next++, context));
  return replacements;
}

/// Without its unused `d1`, `(d0, d1, d2) -> (d2, d0)` is `(d0, d1) -> (d1, d0)`.
AffineMap compressDims(AffineMap map, const BitVector &unusedDims) {
  return map.replaceDimsAndSymbols(renumberVariables(unusedDims, getAffineDimExpr, map.getContext()), {},
                                   map.getNumDims() - unusedDims.count(), map.getNumSymbols());
}

AffineMap compressSymbols(AffineMap map, const BitVector &unusedSymbols) {
  return map.replaceDimsAndSymbols({},
                                   renumberVariables(unusedSymbols, getAffineSymbolExpr, map.getContext()),
                                   map.getNumDims(), map.getNumSymbols() - unusedSymbols.count());
}

AffineMap compressUnusedDims(AffineMap map) { return compressDims(map, getUnusedDimsBitVector(map)); }
AffineMap compressUnusedSymbols(AffineMap map) {
  return compressSymbols(map, getUnusedSymbolsBitVector(map));
}

} // namespace minir
