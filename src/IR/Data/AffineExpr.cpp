// Building and querying affine expressions.
//
// Each operator tries a few local rules before it makes a node. They keep constants on the right and
// outermost, so `2 + d0 + 3` is `d0 + 5`. Which rules there are decides how maps print, and so they are
// MLIR's.
#include "minir/IR/AffineExpr.h"

#include "minir/IR/AffineMap.h"
#include "minir/IR/MLIRContext.h"

#include <algorithm>
#include <numeric>

namespace minir {
using detail::AffineExprFacts;

static uint64_t magnitude(int64_t value) { return value < 0 ? -uint64_t(value) : uint64_t(value); }

static std::optional<int64_t> constantOf(AffineExpr expr) {
  auto constant = dyn_cast<AffineConstantExpr>(expr);
  return constant ? std::optional(constant.getValue()) : std::nullopt;
}

/// `a <kind> b`, unless that overflows or is undefined.
static std::optional<int64_t> applyAffineOp(AffineExprKind kind, int64_t a, int64_t b) {
  int64_t result = 0;
  if (kind == AffineExprKind::Add)
    return AddOverflow(a, b, result) ? std::nullopt : std::optional(result);
  if (kind == AffineExprKind::Mul)
    return MulOverflow(a, b, result) ? std::nullopt : std::optional(result);
  if (kind == AffineExprKind::Mod)
    return b < 1 ? std::nullopt : std::optional(a % b + (a % b < 0 ? b : 0));
  if (b == 0 || (a == INT64_MIN && b == -1))
    return std::nullopt;
  bool isExact = a % b == 0, isNegative = (a < 0) != (b < 0);
  return kind == AffineExprKind::FloorDiv ? a / b - (!isExact && isNegative)
                                          : a / b + (!isExact && !isNegative);
}

static AffineExpr getAffineLeaf(AffineExprKind kind, int64_t value, MLIRContext *context) {
  const detail::Storage *storage =
      detail::unique(context, StorageKind::AffineExpr, {kind, value}, sizeof(AffineExprFacts));
  storage->extra<AffineExprFacts>() = {
      .treeSize = 1,
      .largestKnownDivisor = kind == AffineExprKind::Constant ? magnitude(value) : 1,
      .depth = 1,
      .numDims = kind == AffineExprKind::DimId ? unsigned(value) + 1 : 0,
      .numSymbols = kind == AffineExprKind::SymbolId ? unsigned(value) + 1 : 0,
      .isPureAffine = true};
  return AffineExpr(storage);
}

AffineExpr getAffineDimExpr(unsigned position, MLIRContext *context) {
  auto &cache = context->getUniquer().cache.affineDims;
  if (position >= std::size(cache))
    return getAffineLeaf(AffineExprKind::DimId, position, context);
  if (!cache[position])
    cache[position] = getAffineLeaf(AffineExprKind::DimId, position, context).getImpl();
  return AffineExpr(cache[position]);
}

AffineExpr getAffineSymbolExpr(unsigned position, MLIRContext *context) {
  return getAffineLeaf(AffineExprKind::SymbolId, position, context);
}

AffineExpr getAffineConstantExpr(int64_t constant, MLIRContext *context) {
  return getAffineLeaf(AffineExprKind::Constant, constant, context);
}

AffineExpr AffineExpr::constant(int64_t value) const { return getAffineConstantExpr(value, getContext()); }

static uint64_t getKnownDivisor(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs) {
  uint64_t left = lhs.facts().largestKnownDivisor, right = rhs.facts().largestKnownDivisor, product = 0;
  if (kind == AffineExprKind::Add || kind == AffineExprKind::Mod)
    return std::gcd(left, right);
  if (kind == AffineExprKind::Mul)
    return MulOverflow(left, right, product) ? std::max(left, right) : product;
  return constantOf(rhs) && right != 0 && left % right == 0 ? left / right : 1;
}

/// The node `lhs <kind> rhs`, as it stands.
static AffineExpr getAffineNode(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs) {
  const detail::Storage *storage =
      detail::unique(lhs.getContext(), StorageKind::AffineExpr, {kind, lhs, rhs}, sizeof(AffineExprFacts));
  bool isLinear =
      kind == AffineExprKind::Add || constantOf(rhs) || (kind == AffineExprKind::Mul && constantOf(lhs));
  storage->extra<AffineExprFacts>() = {
      .treeSize = std::min(lhs.getTreeSize() + rhs.getTreeSize() + 1, AffineExprFacts::kMaxTreeSize),
      .largestKnownDivisor = getKnownDivisor(kind, lhs, rhs),
      .depth = std::max(lhs.getDepth(), rhs.getDepth()) + 1,
      .numDims = std::max(lhs.facts().numDims, rhs.facts().numDims),
      .numSymbols = std::max(lhs.facts().numSymbols, rhs.facts().numSymbols),
      .isPureAffine = isLinear && lhs.isPureAffine() && rhs.isPureAffine()};
  return AffineExpr(storage);
}

/// Like `getAffineNode`, with two variables in order: dimensions first, then by position.
static AffineExpr getCommutativeNode(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs) {
  auto rank = [](AffineExpr variable) {
    auto dim = dyn_cast<AffineDimExpr>(variable);
    return std::pair(!dim, dim ? dim.getPosition() : cast<AffineSymbolExpr>(variable).getPosition());
  };
  if (isa<AffineDimExpr, AffineSymbolExpr>(lhs) && isa<AffineDimExpr, AffineSymbolExpr>(rhs) &&
      rank(rhs) < rank(lhs))
    std::swap(lhs, rhs);
  return getAffineNode(kind, lhs, rhs);
}

static AffineBinaryOpExpr matchNode(AffineExpr expr, AffineExprKind kind) {
  return expr.getKind() == kind ? AffineBinaryOpExpr(expr.getImpl()) : AffineBinaryOpExpr();
}

namespace {
/// A match of `operand <kind> constant`.
struct WithConstant {
  WithConstant(AffineExpr expr, AffineExprKind kind) {
    if (AffineBinaryOpExpr node = matchNode(expr, kind); node && constantOf(node.getRHS())) {
      operand = node.getLHS();
      constant = *constantOf(node.getRHS());
    }
  }
  explicit operator bool() const { return bool(operand); }

  AffineExpr operand;
  int64_t constant = 1;
};
} // namespace

/// `lhs + rhs` in a simpler form, or null if no rule applies.
static AffineExpr simplifySum(AffineExpr lhs, AffineExpr rhs);

/// The rules for adding `product`, which may turn a division back into a remainder.
static AffineExpr simplifySumWithProduct(AffineExpr lhs, AffineBinaryOpExpr product) {
  // e - (e floordiv q) * q = e mod q
  if (auto multiple = matchNode(product.getLHS(), AffineExprKind::Mul); multiple && product.getRHS() == -1) {
    auto division = matchNode(multiple.getLHS(), AffineExprKind::FloorDiv);
    if (division && division.getLHS() == lhs && division.getRHS() == multiple.getRHS())
      return lhs % division.getRHS();
  }
  auto division = matchNode(product.getLHS(), AffineExprKind::FloorDiv);
  if (!division)
    return {};
  // e + (e floordiv 4) * -4 = e mod 4
  int64_t divisor = constantOf(division.getRHS()).value_or(0);
  if (divisor > 0 && division.getLHS() == lhs && product.getRHS() == -divisor)
    return lhs % divisor;
  // The last term of a sum may be that `e`.
  auto sum = matchNode(lhs, AffineExprKind::Add);
  AffineExpr tail = sum ? simplifySum(sum.getRHS(), product) : AffineExpr();
  return tail ? sum.getLHS() + tail : AffineExpr();
}

static AffineExpr simplifySum(AffineExpr lhs, AffineExpr rhs) {
  if (constantOf(lhs) || (lhs.isSymbolicOrConstant() && !rhs.isSymbolicOrConstant()))
    return rhs + lhs;
  if (rhs == 0)
    return lhs;

  // (e + 2) + 3 = e + 5
  WithConstant inner(lhs, AffineExprKind::Add);
  if (inner && constantOf(rhs)) {
    std::optional<int64_t> sum = applyAffineOp(AffineExprKind::Add, inner.constant, *constantOf(rhs));
    return sum ? inner.operand + *sum : AffineExpr();
  }
  // e * 2 + e * 3 = e * 5
  WithConstant left(lhs, AffineExprKind::Mul), right(rhs, AffineExprKind::Mul);
  if (AffineExpr common = left ? left.operand : lhs; common == (right ? right.operand : rhs))
    if (std::optional<int64_t> sum = applyAffineOp(AffineExprKind::Add, left.constant, right.constant))
      return common * *sum;
  // (e + 2) + f = (e + f) + 2
  if (inner)
    return inner.operand + rhs + inner.constant;
  auto product = matchNode(rhs, AffineExprKind::Mul);
  return product ? simplifySumWithProduct(lhs, product) : AffineExpr();
}

static AffineExpr buildProduct(AffineExpr lhs, AffineExpr rhs) {
  if (!lhs.isSymbolicOrConstant() && !rhs.isSymbolicOrConstant())
    return getCommutativeNode(AffineExprKind::Mul, lhs, rhs);
  if (constantOf(lhs) || !rhs.isSymbolicOrConstant())
    return rhs * lhs;
  if (rhs == 1)
    return lhs;
  if (rhs == 0)
    return rhs;
  if (WithConstant inner{lhs, AffineExprKind::Mul}) {
    // (e * 2) * f = (e * f) * 2
    if (!constantOf(rhs))
      return inner.operand * rhs * inner.constant;
    // (e * 2) * 3 = e * 6
    if (std::optional<int64_t> product = applyAffineOp(AffineExprKind::Mul, inner.constant, *constantOf(rhs)))
      return inner.operand * *product;
  }
  return getCommutativeNode(AffineExprKind::Mul, lhs, rhs);
}

static AffineExpr buildQuotient(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs) {
  int64_t divisor = constantOf(rhs).value_or(0);
  if (divisor == 0)
    return getAffineNode(kind, lhs, rhs);
  if (divisor == 1)
    return lhs;
  // (e * 6) floordiv 3 = e * 2
  if (WithConstant product{lhs, AffineExprKind::Mul};
      product && magnitude(product.constant) % magnitude(divisor) == 0)
    if (std::optional<int64_t> factor = applyAffineOp(kind, product.constant, divisor))
      return product.operand * *factor;
  // (e * 6 + f) floordiv 3 = e * 2 + f floordiv 3
  if (auto sum = matchNode(lhs, AffineExprKind::Add); sum && kind == AffineExprKind::FloorDiv)
    if (sum.getLHS().isMultipleOf(divisor) || sum.getRHS().isMultipleOf(divisor))
      return sum.getLHS().floorDiv(rhs) + sum.getRHS().floorDiv(rhs);
  return getAffineNode(kind, lhs, rhs);
}

static AffineExpr buildRemainder(AffineExpr lhs, AffineExpr rhs) {
  int64_t modulus = constantOf(rhs).value_or(0);
  if (modulus < 1)
    return getAffineNode(AffineExprKind::Mod, lhs, rhs);
  if (lhs.isMultipleOf(modulus))
    return getAffineConstantExpr(0, lhs.getContext());
  // (e * 6 + f) mod 3 = f mod 3
  if (auto sum = matchNode(lhs, AffineExprKind::Add)) {
    if (sum.getLHS().isMultipleOf(modulus))
      return sum.getRHS() % rhs;
    if (sum.getRHS().isMultipleOf(modulus))
      return sum.getLHS() % rhs;
  }
  // (e mod 6) mod 3 = e mod 3
  if (WithConstant inner{lhs, AffineExprKind::Mod};
      inner && inner.constant >= 1 && inner.constant % modulus == 0)
    return inner.operand % rhs;
  return getAffineNode(AffineExprKind::Mod, lhs, rhs);
}

AffineExpr getAffineBinaryOpExpr(AffineExprKind kind, AffineExpr lhs, AffineExpr rhs) {
  if (kind > AffineExprKind::LAST_AFFINE_BINARY_OP)
    reportFatalError("this kind of affine expression has no operands");
  if (constantOf(lhs) && constantOf(rhs)) {
    std::optional<int64_t> value = applyAffineOp(kind, *constantOf(lhs), *constantOf(rhs));
    return value ? getAffineConstantExpr(*value, lhs.getContext()) : getAffineNode(kind, lhs, rhs);
  }
  if (kind == AffineExprKind::Add) {
    AffineExpr simplified = simplifySum(lhs, rhs);
    return simplified ? simplified : getCommutativeNode(kind, lhs, rhs);
  }
  if (kind == AffineExprKind::Mul)
    return buildProduct(lhs, rhs);
  return kind == AffineExprKind::Mod ? buildRemainder(lhs, rhs) : buildQuotient(kind, lhs, rhs);
}

AffineExpr AffineExpr::operator+(AffineExpr other) const {
  return getAffineBinaryOpExpr(AffineExprKind::Add, *this, other);
}
AffineExpr AffineExpr::operator*(AffineExpr other) const {
  return getAffineBinaryOpExpr(AffineExprKind::Mul, *this, other);
}
AffineExpr AffineExpr::operator%(AffineExpr other) const {
  return getAffineBinaryOpExpr(AffineExprKind::Mod, *this, other);
}
AffineExpr AffineExpr::floorDiv(AffineExpr other) const {
  return getAffineBinaryOpExpr(AffineExprKind::FloorDiv, *this, other);
}
AffineExpr AffineExpr::ceilDiv(AffineExpr other) const {
  return getAffineBinaryOpExpr(AffineExprKind::CeilDiv, *this, other);
}

int64_t AffineExpr::getLargestKnownDivisor() const {
  return facts().largestKnownDivisor > INT64_MAX ? 1 : int64_t(facts().largestKnownDivisor);
}

bool AffineExpr::isMultipleOf(int64_t factor) const {
  return factor != 0 && facts().largestKnownDivisor % magnitude(factor) == 0;
}

static bool containsExpr(AffineExpr expr, AffineExpr part) {
  auto node = dyn_cast<AffineBinaryOpExpr>(expr);
  return expr == part || (node && (containsExpr(node.getLHS(), part) || containsExpr(node.getRHS(), part)));
}

bool AffineExpr::isFunctionOfDim(unsigned position) const {
  return containsExpr(*this, getAffineDimExpr(position, getContext()));
}

bool AffineExpr::isFunctionOfSymbol(unsigned position) const {
  return containsExpr(*this, getAffineSymbolExpr(position, getContext()));
}

void AffineExpr::walk(function_ref<void(AffineExpr)> callback) const {
  if (auto node = dyn_cast<AffineBinaryOpExpr>(*this)) {
    node.getLHS().walk(callback);
    node.getRHS().walk(callback);
  }
  callback(*this);
}

/// Rebuilds `expr`, with the outermost nodes for which `substitute` is not null replaced.
static AffineExpr rebuildExpr(AffineExpr expr, function_ref<AffineExpr(AffineExpr)> substitute) {
  if (AffineExpr replacement = substitute(expr))
    return replacement;
  auto node = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!node)
    return expr;
  AffineExpr lhs = rebuildExpr(node.getLHS(), substitute), rhs = rebuildExpr(node.getRHS(), substitute);
  return lhs == node.getLHS() && rhs == node.getRHS() ? expr
                                                      : getAffineBinaryOpExpr(expr.getKind(), lhs, rhs);
}

AffineExpr AffineExpr::replaceDimsAndSymbols(ArrayRef<AffineExpr> dims, ArrayRef<AffineExpr> symbols) const {
  return rebuildExpr(*this, [&](AffineExpr expr) {
    if (auto dim = dyn_cast<AffineDimExpr>(expr); dim && dim.getPosition() < dims.size())
      return dims[dim.getPosition()];
    if (auto symbol = dyn_cast<AffineSymbolExpr>(expr); symbol && symbol.getPosition() < symbols.size())
      return symbols[symbol.getPosition()];
    return AffineExpr();
  });
}

AffineExpr AffineExpr::replace(AffineExpr target, AffineExpr replacement) const {
  return rebuildExpr(*this, [&](AffineExpr expr) { return expr == target ? replacement : AffineExpr(); });
}

AffineExpr AffineExpr::shiftDims(unsigned numDims, unsigned shift, unsigned offset) const {
  return rebuildExpr(*this, [&](AffineExpr expr) {
    auto dim = dyn_cast<AffineDimExpr>(expr);
    bool moves = dim && dim.getPosition() >= offset && dim.getPosition() < numDims;
    return moves ? getAffineDimExpr(dim.getPosition() + shift, getContext()) : AffineExpr();
  });
}

AffineExpr AffineExpr::shiftSymbols(unsigned numSymbols, unsigned shift, unsigned offset) const {
  return rebuildExpr(*this, [&](AffineExpr expr) {
    auto symbol = dyn_cast<AffineSymbolExpr>(expr);
    bool moves = symbol && symbol.getPosition() >= offset && symbol.getPosition() < numSymbols;
    return moves ? getAffineSymbolExpr(symbol.getPosition() + shift, getContext()) : AffineExpr();
  });
}

AffineExpr AffineExpr::compose(AffineMap map) const { return replaceDims(map.getResults()); }

std::optional<int64_t> AffineExpr::evaluate(ArrayRef<int64_t> dims, ArrayRef<int64_t> symbols) const {
  if (auto dim = dyn_cast<AffineDimExpr>(*this))
    return dims[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(*this))
    return symbols[symbol.getPosition()];
  auto node = dyn_cast<AffineBinaryOpExpr>(*this);
  if (!node)
    return constantOf(*this);
  std::optional<int64_t> lhs = node.getLHS().evaluate(dims, symbols),
                         rhs = node.getRHS().evaluate(dims, symbols);
  return lhs && rhs ? applyAffineOp(getKind(), *lhs, *rhs) : std::nullopt;
}

} // namespace minir
