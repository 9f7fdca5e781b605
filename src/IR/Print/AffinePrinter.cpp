// Prints affine expressions and maps. Subtraction and negation are stored as products with a negative
// constant, and are turned back into minus signs here.
#include "minir/IR/AffineMap.h"

namespace minir {

/// The constant `c` if `expr` is `something * c`, else 0.
static int64_t getConstantFactor(AffineExpr expr) {
  if (expr.getKind() != AffineExprKind::Mul)
    return 0;
  auto factor = dyn_cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(expr).getRHS());
  return factor ? factor.getValue() : 0;
}

static void printAffineExpr(AffineExpr expr, bool parenthesize, raw_ostream &os);

/// Prints ` + term` or ` - term`.
static void printAffineSummand(AffineExpr term, raw_ostream &os) {
  auto constant = dyn_cast<AffineConstantExpr>(term);
  int64_t factor = getConstantFactor(term);
  if (constant && constant.getValue() < 0) {
    os << " - " << -uint64_t(constant.getValue());
  } else if (factor < 0) {
    AffineExpr subtrahend = cast<AffineBinaryOpExpr>(term).getLHS();
    printAffineExpr(subtrahend, factor != -1 || subtrahend.getKind() == AffineExprKind::Add, os << " - ");
    if (factor != -1)
      os << " * " << -uint64_t(factor);
  } else {
    printAffineExpr(term, false, os << " + ");
  }
}

static void printAffineExpr(AffineExpr expr, bool parenthesize, raw_ostream &os) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
    os << 'd' << dim.getPosition();
  } else if (auto symbol = dyn_cast<AffineSymbolExpr>(expr)) {
    os << 's' << symbol.getPosition();
  } else if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    os << constant.getValue();
  } else {
    constexpr const char *kOperators[] = {" + ", " * ", " mod ", " floordiv ", " ceildiv "};
    auto binary = cast<AffineBinaryOpExpr>(expr);
    os << (parenthesize ? "(" : "");
    if (expr.getKind() == AffineExprKind::Add) {
      printAffineExpr(binary.getLHS(), false, os);
      printAffineSummand(binary.getRHS(), os);
    } else if (getConstantFactor(expr) == -1) {
      printAffineExpr(binary.getLHS(), true, os << '-');
    } else {
      printAffineExpr(binary.getLHS(), true, os);
      printAffineExpr(binary.getRHS(), true, os << kOperators[int(expr.getKind())]);
    }
    os << (parenthesize ? ")" : "");
  }
}

void AffineExpr::print(raw_ostream &os) const {
  if (*this)
    printAffineExpr(*this, false, os);
  else
    os << "<<NULL AFFINE EXPR>>";
}

void AffineMap::print(raw_ostream &os) const {
  if (!*this) {
    os << "<<NULL AFFINE MAP>>";
    return;
  }
  auto printVariables = [&](char open, char letter, unsigned count, char close) {
    os << open;
    for (unsigned i = 0; i < count; ++i)
      os << (i ? ", " : "") << letter << i;
    os << close;
  };
  printVariables('(', 'd', getNumDims(), ')');
  if (getNumSymbols())
    printVariables('[', 's', getNumSymbols(), ']');
  os << " -> (";
  for (unsigned i = 0; i < getNumResults(); ++i)
    os << (i ? ", " : "") << getResult(i);
  os << ')';
}

raw_ostream &operator<<(raw_ostream &os, AffineExpr expr) { return expr.print(os), os; }
raw_ostream &operator<<(raw_ostream &os, AffineMap map) { return map.print(os), os; }
void AffineExpr::dump() const { errs() << *this << '\n'; }
void AffineMap::dump() const { errs() << *this << '\n'; }

} // namespace minir
