// Simplifying a map together with its operands.
//
// Substituting one affine.apply into another can double an expression at each step, and chains can be as long
// as the program. So every search here has a budget; where it runs out, the IR just stays less simple.
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/IR/Matchers.h"
#include "minir/Support/BitVector.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/STLExtras.h"

namespace minir::affine {

constexpr uint64_t kMaxComposedTreeSize = 256;
constexpr unsigned kMaxSubstitutions = 64;

namespace {
/// A map with its dimension and symbol operands apart, so that both lists can grow.
struct AppliedMap {
  AppliedMap(AffineMap map, ValueRange operands)
      : map(map), dims(operands.take_front(map.getNumDims())),
        symbols(operands.drop_front(map.getNumDims())) {}

  void canonicalize();
  bool substituteOneApply();
  void substitute(AffineExpr variable, AffineApplyOp apply);
  void writeTo(AffineMap *result, SmallVectorImpl<Value> *operands) const {
    *result = map;
    operands->assign(dims);
    operands->append(symbols);
  }

  AffineMap map;
  SmallVector<Value> dims, symbols;
};
} // namespace

void AppliedMap::canonicalize() {
  MLIRContext *context = map.getContext();
  BitVector unusedDims = getUnusedDimsBitVector(map), unusedSymbols = getUnusedSymbolsBitVector(map);
  SmallVector<Value> newDims, newSymbols;
  DenseMap<Value, AffineExpr> asDim, asSymbol;

  auto place = [&](Value operand, bool isSymbol) {
    if (APInt constant; matchPattern(operand, m_ConstantInt(&constant)))
      return getAffineConstantExpr(constant.getSExtValue(), context);
    AffineExpr &variable = (isSymbol ? asSymbol : asDim)[operand];
    if (!variable) {
      variable = isSymbol ? getAffineSymbolExpr(newSymbols.size(), context)
                          : getAffineDimExpr(newDims.size(), context);
      (isSymbol ? newSymbols : newDims).push_back(operand);
    }
    return variable;
  };

  // Dimensions that become symbols go after those that were symbols already.
  AffineExpr unused = getAffineConstantExpr(0, context);
  SmallVector<AffineExpr> dimReplacements, symbolReplacements;
  for (auto [position, operand] : enumerate(symbols))
    symbolReplacements.push_back(unusedSymbols[position] ? unused : place(operand, /*isSymbol=*/true));
  for (auto [position, operand] : enumerate(dims))
    dimReplacements.push_back(unusedDims[position] ? unused : place(operand, isValidSymbol(operand)));

  map = map.replaceDimsAndSymbols(dimReplacements, symbolReplacements, newDims.size(), newSymbols.size());
  dims = std::move(newDims);
  symbols = std::move(newSymbols);
}

/// Leaves the operand of `variable` in its list, unused.
void AppliedMap::substitute(AffineExpr variable, AffineApplyOp apply) {
  AppliedMap inner(apply.getMap(), apply.getMapOperands());
  inner.canonicalize();

  // A symbol may be a factor or a divisor, where no dimension is allowed.
  bool needsSymbols = isa<AffineSymbolExpr>(variable) &&
                      !all_of(map.getResults(), [](AffineExpr result) { return result.isPureAffine(); });
  auto add = [&](Value operand, bool isSymbol) {
    (isSymbol ? symbols : dims).push_back(operand);
    return isSymbol ? getAffineSymbolExpr(symbols.size() - 1, map.getContext())
                    : getAffineDimExpr(dims.size() - 1, map.getContext());
  };
  auto innerDims = map_to_vector(inner.dims, [&](Value operand) { return add(operand, needsSymbols); });
  auto innerSymbols = map_to_vector(inner.symbols, [&](Value operand) { return add(operand, true); });
  AffineExpr replacement = inner.map.getResult(0).replaceDimsAndSymbols(innerDims, innerSymbols);
  map = map.replace(variable, replacement, dims.size(), symbols.size());
}

bool AppliedMap::substituteOneApply() {
  if (map.getTreeSize() > kMaxComposedTreeSize)
    return false;
  BitVector unusedDims = getUnusedDimsBitVector(map), unusedSymbols = getUnusedSymbolsBitVector(map);
  for (size_t position = 0; position < map.getNumInputs(); ++position) {
    bool isDim = position < dims.size();
    size_t index = isDim ? position : position - dims.size();
    auto apply = (isDim ? dims : symbols)[index].getDefiningOp<AffineApplyOp>();
    if (!apply || (isDim ? unusedDims : unusedSymbols)[index] ||
        apply.getMap().getTreeSize() > kMaxComposedTreeSize)
      continue;
    AppliedMap composed = *this;
    composed.substitute(isDim ? getAffineDimExpr(index, map.getContext())
                              : getAffineSymbolExpr(index, map.getContext()),
                        apply);
    if (composed.map.getTreeSize() <= kMaxComposedTreeSize) {
      *this = std::move(composed);
      return true;
    }
  }
  return false;
}

AffineMap joinAffineMaps(ArrayRef<std::pair<AffineMap, ValueRange>> maps, SmallVectorImpl<Value> &operands) {
  SmallVector<Value> dims, symbols;
  SmallVector<AffineExpr> results;
  for (auto [map, values] : maps) {
    append_range(results, map.shiftDims(dims.size()).shiftSymbols(symbols.size()).getResults());
    append_range(dims, values.take_front(map.getNumDims()));
    append_range(symbols, values.drop_front(map.getNumDims()));
  }
  operands.assign(dims);
  operands.append(symbols);
  return AffineMap::get(dims.size(), symbols.size(), results, maps.front().first.getContext());
}

void canonicalizeMapAndOperands(AffineMap *map, SmallVectorImpl<Value> *operands) {
  AppliedMap applied(*map, *operands);
  applied.canonicalize();
  applied.writeTo(map, operands);
}

void fullyComposeAffineMapAndOperands(AffineMap *map, SmallVectorImpl<Value> *operands) {
  AppliedMap applied(*map, *operands);
  for (unsigned count = 0; count < kMaxSubstitutions && applied.substituteOneApply();)
    ++count;
  applied.canonicalize();
  applied.map = simplifyAffineMap(applied.map);
  applied.writeTo(map, operands);
}

} // namespace minir::affine
