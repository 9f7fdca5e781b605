// Prints affine expressions, maps and sets. Subtraction and negation are stored as products with a negative
// constant, and are turned back into minus signs here.
#include "minir/IR/IntegerSet.h"
#include "minir/IR/OpImplementation.h"

namespace minir {

/// The constant `c` if `expr` is `something * c`, else 0.
static int64_t getConstantFactor(AffineExpr expr) {
  if (expr.getKind() != AffineExprKind::Mul)
    return 0;
  auto factor = dyn_cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(expr).getRHS());
  return factor ? factor.getValue() : 0;
}

/// Prints a dimension or a symbol.
using VariablePrinter = function_ref<void(unsigned position, bool isSymbol)>;

static void printAffineExpr(AffineExpr expr, bool parenthesize, raw_ostream &os, VariablePrinter variable);

/// Prints ` + term` or ` - term`.
static void printAffineSummand(AffineExpr term, raw_ostream &os, VariablePrinter variable) {
  auto constant = dyn_cast<AffineConstantExpr>(term);
  int64_t factor = getConstantFactor(term);
  if (constant && constant.getValue() < 0 && constant.getValue() != INT64_MIN) {
    os << " - " << -uint64_t(constant.getValue());
  } else if (factor < 0 && factor != INT64_MIN) {
    AffineExpr subtrahend = cast<AffineBinaryOpExpr>(term).getLHS();
    printAffineExpr(subtrahend, factor != -1 || subtrahend.getKind() == AffineExprKind::Add, os << " - ",
                    variable);
    if (factor != -1)
      os << " * " << -uint64_t(factor);
  } else {
    printAffineExpr(term, false, os << " + ", variable);
  }
}

static void printAffineExpr(AffineExpr expr, bool parenthesize, raw_ostream &os, VariablePrinter variable) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr)) {
    variable(dim.getPosition(), /*isSymbol=*/false);
  } else if (auto symbol = dyn_cast<AffineSymbolExpr>(expr)) {
    variable(symbol.getPosition(), /*isSymbol=*/true);
  } else if (auto constant = dyn_cast<AffineConstantExpr>(expr)) {
    // No literal has the magnitude of the least number.
    if (constant.getValue() == INT64_MIN)
      os << '(' << -INT64_MAX << " - 1)";
    else
      os << constant.getValue();
  } else {
    constexpr const char *kOperators[] = {" + ", " * ", " mod ", " floordiv ", " ceildiv "};
    auto binary = cast<AffineBinaryOpExpr>(expr);
    os << (parenthesize ? "(" : "");
    if (expr.getKind() == AffineExprKind::Add) {
      printAffineExpr(binary.getLHS(), false, os, variable);
      printAffineSummand(binary.getRHS(), os, variable);
    } else if (getConstantFactor(expr) == -1) {
      printAffineExpr(binary.getLHS(), true, os << '-', variable);
    } else {
      printAffineExpr(binary.getLHS(), true, os, variable);
      printAffineExpr(binary.getRHS(), true, os << kOperators[int(expr.getKind())], variable);
    }
    os << (parenthesize ? ")" : "");
  }
}

void AffineExpr::print(raw_ostream &os) const {
  if (*this)
    printAffineExpr(*this, false, os,
                    [&](unsigned position, bool isSymbol) { os << (isSymbol ? 's' : 'd') << position; });
  else
    os << "<<NULL AFFINE EXPR>>";
}

/// `(d0, d1)[s0]`.
static void printAffineVariables(AffineMap map, raw_ostream &os) {
  auto printVariables = [&](char open, char letter, unsigned count, char close) {
    os << open;
    for (unsigned i = 0; i < count; ++i)
      os << (i ? ", " : "") << letter << i;
    os << close;
  };
  printVariables('(', 'd', map.getNumDims(), ')');
  if (map.getNumSymbols())
    printVariables('[', 's', map.getNumSymbols(), ']');
}

void AffineMap::print(raw_ostream &os) const {
  if (!*this) {
    os << "<<NULL AFFINE MAP>>";
    return;
  }
  printAffineVariables(*this, os);
  os << " -> (";
  for (unsigned i = 0; i < getNumResults(); ++i)
    os << (i ? ", " : "") << getResult(i);
  os << ')';
}

void IntegerSet::print(raw_ostream &os) const {
  printAffineVariables(getConstraintMap(), os);
  os << " : (";
  for (unsigned i = 0; i < getNumConstraints(); ++i)
    os << (i ? ", " : "") << getConstraint(i) << (isEq(i) ? " == 0" : " >= 0");
  os << ')';
}

void OpAsmPrinter::printAffineExprOfSSAIds(AffineExpr expr, ValueRange dims, ValueRange symbols) {
  printAffineExpr(expr, false, os, [&](unsigned position, bool isSymbol) {
    if (isSymbol)
      *this << "symbol(" << symbols[position] << ')';
    else
      *this << dims[position];
  });
}

void OpAsmPrinter::printAffineMapOfSSAIds(AffineMapAttr map, ValueRange operands) {
  unsigned numDims = map.getValue().getNumDims();
  StringRef separator;
  for (AffineExpr result : map.getValue().getResults()) {
    os << separator;
    printAffineExprOfSSAIds(result, operands.take_front(numDims), operands.drop_front(numDims));
    separator = ", ";
  }
}

raw_ostream &operator<<(raw_ostream &os, IntegerSet set) {
  set.print(os);
  return os;
}
void IntegerSet::dump() const { errs() << *this << '\n'; }

raw_ostream &operator<<(raw_ostream &os, AffineExpr expr) {
  expr.print(os);
  return os;
}
raw_ostream &operator<<(raw_ostream &os, AffineMap map) {
  map.print(os);
  return os;
}
void AffineExpr::dump() const { errs() << *this << '\n'; }
void AffineMap::dump() const { errs() << *this << '\n'; }

} // namespace minir
