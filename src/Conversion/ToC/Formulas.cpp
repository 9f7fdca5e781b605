// What the scalar ops are in C: a table of formulas.
//
// In a row, `$a`, `$b` and `$c` are the operands as unsigned integers or as floats, `$A` and `$B` as signed
// integers, and `$0` and so on just as they are stored. `$w` is the first operand's width, and `$f` is the
// `f` of `sqrtf` unless the op works on f64.
//
// No formula has undefined behaviour. Integers wrap as unsigned, and where the op gives poison the formula
// gives some number. An f16 or bf16 is computed as a float and rounded once more, which for + - * / and sqrt
// is exact.
#include "Conversion/ToC/Formulas.h"

#include "Conversion/ToC/Spelling.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {
namespace {

struct FormulaRow {
  StringRef opName, formula, secondResult = "";
};

// clang-format off
constexpr FormulaRow kFormulas[] = {
    {"arith.addi",           "$a + $b"},
    {"arith.subi",           "$a - $b"},
    {"arith.muli",           "1u * $a * $b"}, // Without the 1u, C would multiply two uint16_t as ints.
    {"arith.divui",          "$a / minir_divisor($b)"},
    {"arith.remui",          "$a % minir_divisor($b)"},
    {"arith.ceildivui",      "$a / minir_divisor($b) + ($a % minir_divisor($b) != 0)"},
    {"arith.divsi",          "minir_quotient($A, $B)"},
    {"arith.remsi",          "minir_remainder($A, $B)"},
    {"arith.ceildivsi",      "minir_ceildiv($A, $B)"},
    {"arith.floordivsi",     "minir_floordiv($A, $B)"},
    {"arith.andi",           "$0 & $1"},
    {"arith.ori",            "$0 | $1"},
    {"arith.xori",           "$0 ^ $1"},
    {"arith.shli",           "(uint64_t)$0 << ($b & 63)"},
    {"arith.shrui",          "(uint64_t)$a >> ($b & 63)"},
    {"arith.shrsi",          "minir_shift_right($A, $b & 63)"},
    {"arith.maxsi",          "$A > $B ? $0 : $1"},
    {"arith.maxui",          "$a > $b ? $0 : $1"},
    {"arith.minsi",          "$A < $B ? $0 : $1"},
    {"arith.minui",          "$a < $b ? $0 : $1"},
    {"arith.addui_extended", "$a + $b", "$a > (UINT64_MAX >> (64 - $w)) - $b"},
    {"arith.mului_extended", "1u * $a * $b", "minir_high_product($a, $b, $w)"},
    {"arith.mulsi_extended", "1u * $a * $b", "minir_high_product($a, $b, $w) - ($A < 0 ? $b : 0) - ($B < 0 ? $a : 0)"},
    {"arith.addf",           "$a + $b"},
    {"arith.subf",           "$a - $b"},
    {"arith.mulf",           "$a * $b"},
    {"arith.divf",           "$a / $b"},
    {"arith.remf",           "fmod$f($a, $b)"},
    {"arith.negf",           "-$a"},
    {"arith.maximumf",       "$a > $b || isnan($a) || ($a == $b && signbit($b)) ? $a : $b"},
    {"arith.minimumf",       "$a < $b || isnan($a) || ($a == $b && signbit($a)) ? $a : $b"},
    {"arith.maxnumf",        "$a > $b || isnan($b) || ($a == $b && signbit($b)) ? $a : $b"},
    {"arith.minnumf",        "$a < $b || isnan($b) || ($a == $b && signbit($a)) ? $a : $b"},
    {"arith.extui",          "$a"},
    {"arith.extsi",          "$A"},
    {"arith.trunci",         "$0"},
    {"arith.index_cast",     "$A"},
    {"arith.index_castui",   "$a"},
    {"arith.extf",           "$a"},
    {"arith.truncf",         "$a"},
    {"arith.uitofp",         "$a"},
    {"arith.sitofp",         "$A"},
    {"arith.fptoui",         "$a > -1 && $a < 0x1p64 ? (uint64_t)$a : 0"},
    {"arith.fptosi",         "$a >= -0x1p63 && $a < 0x1p63 ? (int64_t)$a : 0"},
    {"math.absi",            "$A < 0 ? 0 - $a : $a"},
    {"math.ctlz",            "minir_leading_zeros($a, $w)"},
    {"math.cttz",            "$a ? minir_ones(~$a & ($a - 1)) : $w"},
    {"math.ctpop",           "minir_ones($a)"},
    {"math.ipowi",           "minir_ipowi($A, $B)"},
    {"math.fpowi",           "minir_powi$f($a, $B)"},
    {"math.absf",            "fabs$f($a)"},
    {"math.powf",            "($a == 1 || $b == 0 ? 1 : pow$f($a, $b))"}, // Even beside a signalling NaN.
    {"math.roundeven",       "nearbyint$f($a)"},
    {"math.rsqrt",           "1 / sqrt$f($a)"},
    {"math.isfinite",        "isfinite($a) != 0"},
    {"math.isinf",           "isinf($a) != 0"},
    {"math.isnan",           "isnan($a) != 0"},
};
/// In the order of the predicates.
constexpr StringRef kIntegerComparisons[] = {"$0 == $1", "$0 != $1", "$A < $B", "$A <= $B", "$A > $B",
                                             "$A >= $B", "$a < $b", "$a <= $b", "$a > $b", "$a >= $b"};
constexpr StringRef kFloatComparisons[] = {
    "false", "$a == $b", "$a > $b", "$a >= $b", "$a < $b", "$a <= $b", "$a < $b || $a > $b", "!isunordered($a, $b)",
    "!($a < $b || $a > $b)", "!($a <= $b)", "!($a < $b)", "!($a >= $b)", "!($a > $b)", "$a != $b",
    "isunordered($a, $b)", "true"};
// clang-format on

std::string expandRow(StringRef row, Operation *op) {
  Type first = op->getOperand(0).getType();
  std::string text;
  for (size_t i = 0; i < row.size(); ++i) {
    char letter = row[i] == '$' ? row[i + 1] : '0';
    if (letter >= '0' && letter <= '9') {
      text += row[i];
      continue;
    }
    ++i;
    if (letter == 'w' || letter == 'f') {
      text += letter == 'w' ? std::to_string(getWidth(first)) : first.isF64() ? "" : "f";
      continue;
    }
    bool isSigned = letter < 'a';
    unsigned number = letter - (isSigned ? 'A' : 'a');
    Type type = op->getOperand(number).getType();
    std::string operand = "$" + std::to_string(number);
    text += isHalf(type)     ? spellType(type) + "_to_float(" + operand + ")"
            : type.isFloat() ? operand
            : isSigned       ? spellSigned(operand, type)
                             : spellUnsigned(operand, type);
  }
  return text;
}

/// From the number that a row computes to the way that `type` is stored.
std::string narrowTo(Type type, const std::string &number) {
  if (isHalf(type))
    return spellType(type) + "_of_float(" + number + ")";
  if (!hasOddWidth(type))
    return number;
  return "(" + number + ") & " + std::to_string(maskOfWidth(getWidth(type))) + "u";
}

std::string fromBits(Type type, const std::string &bits) {
  return type.isF32() || type.isF64() ? "minir_" + spellType(type) + "_of_bits(" + bits + ")" : bits;
}

/// Rounds the double `exact` once, as C's own conversions do only to float and to nearest.
std::string roundTo(Type type, const std::string &exact, arith::RoundingMode mode) {
  constexpr StringRef kRounders[] = {"nearbyint", "floor", "ceil", "trunc", "round"};
  std::string precision = std::to_string(cast<FloatType>(type).getFPMantissaWidth());
  return fromBits(type, "minir_round(" + exact + ", " + std::to_string(getWidth(type)) + ", " + precision +
                            ", " + kRounders[int(mode)].str() + ")");
}

bool mayApproximate(Operation *op) {
  auto flags = op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  return flags && bitEnumContainsAll(flags.getValue(), arith::FastMathFlags::afn);
}

/// The ops that no row can say. Empty for the others.
std::string getIrregularFormula(Operation *op) {
  using arith::RoundingMode;
  Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return expandRow(kIntegerComparisons[int(compare.getPredicate())], op);
  if (auto compare = dyn_cast<arith::CmpFOp>(op))
    return expandRow(kFloatComparisons[int(compare.getPredicate())], op);
  if (isa<arith::BitcastOp>(op))
    return fromBits(to, from.isF32() || from.isF64() ? "minir_bits_of_" + spellType(from) + "($0)" : "$0");
  if (isa<math::IsNormalOp>(op)) // The least normal f16 is a long way above the least normal float.
    return expandRow(from.isF16() ? "isfinite($a) && fabsf($a) >= 0x1p-14" : "isnormal($a) != 0", op);
  if (isa<math::ExpOp, math::TanhOp>(op) && from.isF32() && mayApproximate(op))
    return isa<math::ExpOp>(op) ? "minir_fast_exp($0)" : "minir_fast_tanh($0)";
  if (isa<arith::UIToFPOp>(op) && isHalf(to))
    return roundTo(to, expandRow("minir_sticky($a)", op), RoundingMode::to_nearest_even);
  if (isa<arith::SIToFPOp>(op) && isHalf(to))
    return roundTo(to, expandRow("$A < 0 ? -minir_sticky(0 - (uint64_t)$A) : minir_sticky($A)", op),
                   RoundingMode::to_nearest_even);
  if (auto truncation = dyn_cast<arith::TruncFOp>(op)) {
    RoundingMode mode = truncation.getRoundingmode().value_or(RoundingMode::to_nearest_even);
    if (mode != RoundingMode::to_nearest_even || (from.isF64() && isHalf(to)))
      return roundTo(to, "$0", mode);
  }
  // A front end's way to change signedness.
  if (isa<UnrealizedConversionCastOp>(op) && op->getNumOperands() == 1 && op->getNumResults() == 1 &&
      (from == to || (from.isInteger() && to.isInteger(getWidth(from)))))
    return "$0";
  return "";
}

std::string spellAffine(AffineExpr expr, unsigned numDims) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return "$" + std::to_string(dim.getPosition());
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return "$" + std::to_string(numDims + symbol.getPosition());
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return spellNumber(IndexType::get(expr.getContext()), constant.getValue());
  auto binary = cast<AffineBinaryOpExpr>(expr);
  auto spellSide = [&](AffineExpr side) {
    bool needsParentheses = expr.getKind() == AffineExprKind::Mul && side.getKind() == AffineExprKind::Add;
    return needsParentheses ? "(" + spellAffine(side, numDims) + ")" : spellAffine(side, numDims);
  };
  std::string lhs = spellSide(binary.getLHS()), rhs = spellSide(binary.getRHS());
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return lhs + " + " + rhs;
  case AffineExprKind::Mul:
    return lhs + " * " + rhs;
  case AffineExprKind::Mod:
    return "minir_mod(" + lhs + ", " + rhs + ")";
  default:
    return (expr.getKind() == AffineExprKind::FloorDiv ? "minir_floordiv(" : "minir_ceildiv(") + lhs + ", " +
           rhs + ")";
  }
}

std::string getAffineFormula(affine::AffineMapOp op) {
  auto results = map_to_vector(op.getMap().getResults(),
                               [&](AffineExpr expr) { return spellAffine(expr, op.getMap().getNumDims()); });
  std::string text;
  for (const std::string &result : drop_end(results))
    text += (isa<affine::AffineMinOp>(op) ? "minir_min(" : "minir_max(") + result + ", ";
  return text + results.back() + std::string(results.size() - 1, ')');
}

} // namespace

std::string getScalarFormula(Operation *op, unsigned resultNumber) {
  if (auto affineOp = dyn_cast<affine::AffineMapOp>(op))
    return getAffineFormula(affineOp);
  if (op->getNumOperands() == 0 || !all_of(op->getOperandTypes(), isCNumber) ||
      !all_of(op->getResultTypes(), isCNumber))
    return "";
  if (std::string irregular = getIrregularFormula(op); !irregular.empty())
    return irregular;

  Type type = op->getResult(resultNumber).getType();
  StringRef name = op->getName().getStringRef();
  const FormulaRow *row = find_if(kFormulas, [&](const FormulaRow &each) { return each.opName == name; });
  if (row != std::end(kFormulas))
    return narrowTo(type, expandRow(resultNumber == 0 ? row->formula : row->secondResult, op));
  // The rest of math has the names of <math.h>.
  constexpr StringRef kArguments[] = {"$f($a)", "$f($a, $b)", "$f($a, $b, $c)"};
  if (isa<math::MathDialect>(op->getDialect()) && op->isRegistered())
    return narrowTo(type,
                    op->getName().stripDialect().str() + expandRow(kArguments[op->getNumOperands() - 1], op));
  return "";
}

} // namespace minir::lowering
