// `simplifyAffineExpr`: flattens an expression to a weighted sum, in which like terms meet, and builds it
// again.
//
// The terms of a sum are variables and "locals": divisions and products that cannot be flattened. `e mod c`
// is flattened as `e - (e floordiv c) * c`; if nothing cancels, the `+` operator turns that back into a
// `mod`.
#include "minir/IR/AffineExpr.h"

#include <algorithm>
#include <numeric>

namespace minir {
namespace {

class AffineFlattener {
public:
  AffineFlattener(MLIRContext *context, unsigned numDims, unsigned numSymbols)
      : context(context), numDims(numDims), numSymbols(numSymbols) {}

  /// The simplified form, or `expr` itself if a weight overflows or a divisor is not positive.
  AffineExpr simplify(AffineExpr expr) {
    Sum sum = flatten(expr);
    if (gaveUp)
      return expr;
    AffineExpr plain = build(sum);
    return expr.isPureAffine() || plain == expr ? plain : build(groupByVariable(sum));
  }

private:
  /// Dimensions, symbols and locals are numbered in this order.
  struct Term {
    unsigned column;
    int64_t weight;
  };
  /// Terms are sorted by column, and no weight is zero.
  struct Sum {
    SmallVector<Term> terms;
    int64_t constant = 0;
  };

  /// `a + b * factor`. INT64_MIN counts as overflow, so that every weight can be negated.
  int64_t multiplyAdd(int64_t a, int64_t b, int64_t factor) {
    if (MulOverflow(b, factor, b) || AddOverflow(a, b, a) || a == INT64_MIN) {
      gaveUp = true;
      return 0;
    }
    return a;
  }

  Sum addScaled(Sum sum, const Sum &other, int64_t factor) {
    sum.constant = multiplyAdd(sum.constant, other.constant, factor);
    for (Term term : other.terms) {
      Term *place = std::partition_point(sum.terms.begin(), sum.terms.end(),
                                         [&](Term known) { return known.column < term.column; });
      if (place == sum.terms.end() || place->column != term.column)
        place = sum.terms.insert(place, {term.column, 0});
      place->weight = multiplyAdd(place->weight, term.weight, factor);
      if (place->weight == 0)
        sum.terms.erase(place);
    }
    return sum;
  }

  Sum getLocal(AffineExpr expr) {
    size_t index = std::find(locals.begin(), locals.end(), expr) - locals.begin();
    if (index == locals.size())
      locals.push_back(expr);
    return {{{unsigned(numDims + numSymbols + index), 1}}};
  }

  AffineExpr getColumnExpr(unsigned column) const {
    if (column < numDims)
      return getAffineDimExpr(column, context);
    column -= numDims;
    return column < numSymbols ? getAffineSymbolExpr(column, context) : locals[column - numSymbols];
  }

  AffineExpr build(const Sum &sum) const {
    AffineExpr result = getAffineConstantExpr(0, context);
    for (Term term : sum.terms)
      result = result + getColumnExpr(term.column) * term.weight;
    return result + sum.constant;
  }

  /// `dividend / divisor`, rounded as `kind` says, with common factors cancelled.
  Sum divide(AffineExprKind kind, Sum dividend, int64_t divisor) {
    int64_t common = std::gcd(divisor, dividend.constant);
    for (Term term : dividend.terms)
      common = std::gcd(common, term.weight);
    dividend.constant /= common;
    for (Term &term : dividend.terms)
      term.weight /= common;
    if (common == divisor)
      return dividend;
    return getLocal(
        getAffineBinaryOpExpr(kind, build(dividend), getAffineConstantExpr(divisor / common, context)));
  }

  Sum flatten(AffineExpr expr) {
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      return {{{dim.getPosition(), 1}}};
    if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
      return {{{numDims + symbol.getPosition(), 1}}};
    if (auto constant = dyn_cast<AffineConstantExpr>(expr))
      return {{}, multiplyAdd(0, constant.getValue(), 1)};

    auto node = cast<AffineBinaryOpExpr>(expr);
    AffineExprKind kind = node.getKind();
    Sum lhs = flatten(node.getLHS());
    Sum rhs = flatten(node.getRHS());
    if (kind == AffineExprKind::Add)
      return addScaled(std::move(lhs), rhs, 1);
    if (!isa<AffineConstantExpr>(node.getRHS()))
      return getLocal(getAffineBinaryOpExpr(kind, build(lhs), build(rhs)));
    if (kind == AffineExprKind::Mul)
      return addScaled({}, lhs, rhs.constant);
    if (rhs.constant < 1) {
      gaveUp = true;
      return {};
    }
    if (kind == AffineExprKind::Mod)
      return addScaled(lhs, divide(AffineExprKind::FloorDiv, lhs, rhs.constant), -rhs.constant);
    return divide(kind, std::move(lhs), rhs.constant);
  }

  /// The order of a semi-affine sum: `d0, d0 * s0, s0, d1, ...`, and then the locals of deeper structure.
  Sum groupByVariable(Sum sum) const {
    auto key = [&](Term term) -> std::tuple<unsigned, int, int64_t> {
      AffineExpr expr = getColumnExpr(term.column);
      auto node = dyn_cast<AffineBinaryOpExpr>(expr);
      AffineExpr first = node ? node.getLHS() : expr;
      if (!isa<AffineDimExpr, AffineSymbolExpr>(first) || (node && isa<AffineBinaryOpExpr>(node.getRHS())))
        return {~0u, 0, term.column};
      if (auto symbol = dyn_cast<AffineSymbolExpr>(first))
        return {symbol.getPosition(), 3, term.column};
      unsigned position = cast<AffineDimExpr>(first).getPosition();
      if (!node)
        return {position, 0, 0};
      auto symbol = dyn_cast<AffineSymbolExpr>(node.getRHS());
      return symbol ? std::tuple(position, 2, int64_t(symbol.getPosition()))
                    : std::tuple(position, 1, -int64_t(term.column));
    };
    std::sort(sum.terms.begin(), sum.terms.end(),
              [&](Term a, Term b) { return std::pair(key(a), a.column) < std::pair(key(b), b.column); });
    return sum;
  }

  MLIRContext *context;
  unsigned numDims, numSymbols;
  SmallVector<AffineExpr> locals;
  bool gaveUp = false;
};

} // namespace

/// `expr / symbol` if every term of `expr` visibly has that factor; otherwise null.
static AffineExpr divideBySymbol(AffineExpr expr, AffineExpr symbol) {
  if (expr == symbol || expr == 0)
    return getAffineConstantExpr(expr == symbol, expr.getContext());
  if (expr.getKind() != AffineExprKind::Add && expr.getKind() != AffineExprKind::Mul)
    return {};
  auto node = cast<AffineBinaryOpExpr>(expr);
  AffineExpr lhs = divideBySymbol(node.getLHS(), symbol), rhs = divideBySymbol(node.getRHS(), symbol);
  if (expr.getKind() == AffineExprKind::Add)
    return lhs && rhs ? lhs + rhs : AffineExpr();
  return lhs ? lhs * node.getRHS() : rhs ? node.getLHS() * rhs : AffineExpr();
}

/// `(d0 * s0) floordiv s0 = d0`, and `(d0 * s0) mod s0 = 0`.
static AffineExpr cancelSymbols(AffineExpr expr) {
  auto node = dyn_cast<AffineBinaryOpExpr>(expr);
  if (!node || expr.isPureAffine())
    return expr;
  AffineExprKind kind = expr.getKind();
  AffineExpr lhs = cancelSymbols(node.getLHS()), rhs = cancelSymbols(node.getRHS());
  if (kind != AffineExprKind::Add && kind != AffineExprKind::Mul && isa<AffineSymbolExpr>(rhs))
    if (AffineExpr quotient = divideBySymbol(lhs, rhs))
      return kind == AffineExprKind::Mod ? getAffineConstantExpr(0, expr.getContext()) : quotient;
  return getAffineBinaryOpExpr(kind, lhs, rhs);
}

AffineExpr simplifyAffineExpr(AffineExpr expr, unsigned numDims, unsigned numSymbols) {
  if (!isa<AffineBinaryOpExpr>(expr))
    return expr;
  return AffineFlattener(expr.getContext(), numDims, numSymbols).simplify(cancelSymbols(expr));
}

} // namespace minir
