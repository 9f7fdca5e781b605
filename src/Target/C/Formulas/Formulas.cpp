// What the scalar ops are in C: a table of formulas.
//
// In a row, `$a`, `$b` and `$c` are the operands as unsigned integers or as floats, `$A` and `$B` as signed
// integers, and `$0` and so on just as they are stored. `$w` is the first operand's width, and `$f` is the
// `f` of `sqrtf` unless the op works on f64.
//
// No formula has undefined behaviour. Integers wrap as unsigned, and where the op gives poison the formula
// gives some number. An f16 or bf16 is computed as a float and rounded once more, which for + - * / and sqrt
// is exact. For the functions of <math.h> it is computed as a double, as the interpreter does.
#include "Lowering/Models/Models.h"
#include "Target/C/Formulas/ToC.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/EmitC/IR/FormulaOpInterface.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/StringExtras.h"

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
    {"arith.maximumf",       "isnan($a) ? $a : minir_greater$f($a, $b)"},
    {"arith.minimumf",       "isnan($a) ? $a : minir_lesser$f($a, $b)"},
    {"arith.maxnumf",        "isnan($b) ? $a : minir_greater$f($a, $b)"},
    {"arith.minnumf",        "isnan($b) ? $a : minir_lesser$f($a, $b)"},
    {"arith.extui",          "$a"},
    {"arith.extsi",          "$A"},
    {"arith.trunci",         "$0"},
    {"arith.index_cast",     "$A"},
    {"arith.index_castui",   "$a"},
    {"arith.extf",           "$a"},
    {"arith.fptoui",         "$a > -1 && $a < 0x1p64 ? (uint64_t)$a : 0"},
    {"arith.fptosi",         "$a >= -0x1p63 && $a < 0x1p63 ? (int64_t)$a : 0"},
    {"math.absi",            "$A < 0 ? 0 - $a : $a"},
    {"math.ctlz",            "minir_leading_zeros($a, $w)"},
    {"math.cttz",            "$a ? minir_ones(~$a & ($a - 1)) : $w"},
    {"math.ctpop",           "minir_ones($a)"},
    {"math.ipowi",           "minir_ipowi($A, $B)"},
    {"math.fpowi",           "minir_powi$f($a, $B)"},
    {"math.absf",            "fabs$f($a)"},
    {"math.copysign",        "copysign$f($a, $b)"},
    {"math.roundeven",       "nearbyint$f($a)"},
    {"math.isfinite",        "isfinite($a) != 0"},
    {"math.isinf",           "isinf($a) != 0"},
    {"math.isnan",           "isnan($a) != 0"},
};
/// The ops that round. The rest of those have the names of <math.h>. Where the last bit is up to the C library,
/// the operands are hidden from the C compiler, so that the library is called as the interpreter calls it.
constexpr FormulaRow kFunctions[] = {
    {"math.powf",            "($a == 1 || $b == 0 ? 1 : pow$f(minir_hide$f($a), minir_hide$f($b)))"}, // Even beside a signalling NaN.
    {"math.atan2",           "atan2$f(minir_hide$f($a), minir_hide$f($b))"},
    {"math.rsqrt",           "1 / sqrt$f($a)"},
    {"math.sqrt",            "sqrt$f($a)"},
    {"math.ceil",            "ceil$f($a)"},
    {"math.floor",           "floor$f($a)"},
    {"math.round",           "round$f($a)"},
    {"math.trunc",           "trunc$f($a)"},
};
/// On f32 with fastmath<afn>.
constexpr FormulaRow kApproximations[] = {
    {"arith.maximumf",       "minir_fast_maximum($0, $1)"},
    {"arith.minimumf",       "minir_fast_minimum($0, $1)"},
    {"math.erf",             "minir_fast_erf($0)"},
    {"math.exp",             "minir_fast_exp($0)"},
    {"math.log",             "minir_fast_log($0)"},
    {"math.tanh",            "minir_fast_tanh($0)"},
};
/// In the order of the predicates.
constexpr StringRef kIntegerComparisons[] = {"$0 == $1", "$0 != $1", "$A < $B", "$A <= $B", "$A > $B",
                                             "$A >= $B", "$a < $b", "$a <= $b", "$a > $b", "$a >= $b"};
constexpr StringRef kFloatComparisons[] = {
    "false", "$a == $b", "$a > $b", "$a >= $b", "$a < $b", "$a <= $b", "$a < $b || $a > $b", "!isunordered($a, $b)",
    "!($a < $b || $a > $b)", "!($a <= $b)", "!($a < $b)", "!($a >= $b)", "!($a > $b)", "$a != $b",
    "isunordered($a, $b)", "true"};
// clang-format on

const FormulaRow *findRow(ArrayRef<FormulaRow> rows, Operation *op) {
  const FormulaRow *row =
      find_if(rows, [&](const FormulaRow &each) { return each.opName == op->getName().getStringRef(); });
  return row == rows.end() ? nullptr : row;
}

std::string expandRow(StringRef row, Operation *op, bool widensHalves = false) {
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
      bool isDouble = first.isF64() || (widensHalves && isHalf(first));
      text += letter == 'w' ? std::to_string(getWidth(first)) : std::string(!isDouble, 'f');
      continue;
    }
    bool isSigned = letter < 'a';
    unsigned number = letter - (isSigned ? 'A' : 'a');
    Type type = op->getOperand(number).getType();
    std::string operand = "$" + std::to_string(number);
    if (type.isFloat())
      text += isHalf(type) ? spellType(type) + "_to_float(" + operand + ")" : operand;
    else
      text += isSigned ? spellSigned(operand, type) : spellUnsigned(operand, type);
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
std::string roundTo(Type type, const std::string &exact,
                    arith::RoundingMode mode = arith::RoundingMode::to_nearest_even) {
  constexpr StringRef kRounders[] = {"nearbyint", "floor", "ceil", "trunc", "round"};
  std::string precision = std::to_string(cast<FloatType>(type).getFPMantissaWidth());
  return fromBits(type, "minir_round(" + exact + ", " + std::to_string(getWidth(type)) + ", " + precision +
                            ", " + kRounders[int(mode)].str() + ")");
}

bool hasFastMathFlag(Operation *op, arith::FastMathFlags flag) {
  auto flags = op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  return flags && bitEnumContainsAll(flags.getValue(), flag);
}

/// Any op of arith or math that computes on numbers.
struct NumberOp : OpState {
  using OpState::OpState;
};

std::string spellByRow(NumberOp op, unsigned result) {
  Type type = op.getResult(result).getType();
  const FormulaRow *approximation = findRow(kApproximations, op);
  if (approximation && type.isF32() && hasFastMathFlag(op, arith::FastMathFlags::afn))
    return approximation->formula.str();
  if (const FormulaRow *row = findRow(kFormulas, op))
    return narrowTo(type, expandRow(result == 0 ? row->formula : row->secondResult, op));
  if (!isa<math::MathDialect>(op->getDialect()))
    return "";
  const FormulaRow *row = findRow(kFunctions, op);
  std::string call = op->getName().stripDialect().str() + "$f(minir_hide$f($a))";
  call = expandRow(row ? row->formula : StringRef(call), op, /*widensHalves=*/true);
  return isHalf(type) ? roundTo(type, call) : call;
}

// The ops that no row can say.

std::string spellConstant(arith::ConstantOp op, unsigned) {
  auto real = dyn_cast<FloatAttr>(op.getValue());
  return spellNumber(op.getType(),
                     real ? real.getBits() : cast<IntegerAttr>(op.getValue()).getValue().getZExtValue());
}

std::string spellCmpI(arith::CmpIOp op, unsigned) {
  return expandRow(kIntegerComparisons[int(op.getPredicate())], op);
}
std::string spellCmpF(arith::CmpFOp op, unsigned) {
  return expandRow(kFloatComparisons[int(op.getPredicate())], op);
}

std::string spellBitcast(arith::BitcastOp op, unsigned) {
  Type from = op.getOperand().getType();
  return fromBits(op.getType(),
                  from.isF32() || from.isF64() ? "minir_bits_of_" + spellType(from) + "($0)" : "$0");
}

/// The least normal f16 is a long way above the least normal float.
std::string spellIsNormal(math::IsNormalOp op, unsigned) {
  return expandRow(
      op->getOperand(0).getType().isF16() ? "isfinite($a) && fabsf($a) >= 0x1p-14" : "isnormal($a) != 0", op);
}

/// With `contract`, the op only allows one rounding, so it is not worth a call where the machine lacks it.
std::string spellFma(math::FmaOp op, unsigned) {
  if (isHalf(op.getType()))
    return roundTo(op.getType(), expandRow("minir_odd_sum((double)$a * $b, $c)", op));
  return expandRow(hasFastMathFlag(op, arith::FastMathFlags::contract) ? "minir_fma$f($a, $b, $c)"
                                                                       : "fma$f($a, $b, $c)",
                   op);
}

std::string spellUIToFP(arith::UIToFPOp op, unsigned) {
  return isHalf(op.getType()) ? roundTo(op.getType(), expandRow("minir_sticky($a)", op))
                              : expandRow("$a", op);
}

std::string spellSIToFP(arith::SIToFPOp op, unsigned) {
  if (!isHalf(op.getType()))
    return expandRow("$A", op);
  return roundTo(op.getType(), expandRow("$A < 0 ? -minir_sticky(0 - (uint64_t)$A) : minir_sticky($A)", op));
}

std::string spellTruncF(arith::TruncFOp op, unsigned) {
  arith::RoundingMode mode = op.getRoundingmode().value_or(arith::RoundingMode::to_nearest_even);
  if (mode != arith::RoundingMode::to_nearest_even ||
      (op.getOperand().getType().isF64() && isHalf(op.getType())))
    return roundTo(op.getType(), "$0", mode);
  return narrowTo(op.getType(), expandRow("$a", op));
}

/// As an uint64_t, which wraps around. The run-time checks have seen to it that the result has not.
std::string spellAffine(AffineExpr expr, unsigned numDims) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return "(uint64_t)$" + std::to_string(dim.getPosition());
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return "(uint64_t)$" + std::to_string(numDims + symbol.getPosition());
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return spellNumber(IndexType::get(expr.getContext()), constant.getValue());
  auto binary = cast<AffineBinaryOpExpr>(expr);
  auto spellSide = [&](AffineExpr side) {
    std::string text = spellAffine(side, numDims);
    if (isa<AffineConstantExpr>(side) && side == binary.getLHS())
      return "(uint64_t)" + text;
    return expr.getKind() == AffineExprKind::Mul && side.getKind() == AffineExprKind::Add ? "(" + text + ")"
                                                                                          : text;
  };
  std::string lhs = spellSide(binary.getLHS()), rhs = spellSide(binary.getRHS());
  switch (expr.getKind()) {
  case AffineExprKind::Add:
    return lhs + " + " + rhs;
  case AffineExprKind::Mul:
    return lhs + " * " + rhs;
  case AffineExprKind::Mod:
    return "(uint64_t)minir_mod(" + lhs + ", " + rhs + ")";
  case AffineExprKind::FloorDiv:
    return "(uint64_t)minir_floordiv(" + lhs + ", " + rhs + ")";
  default:
    return "(uint64_t)minir_ceildiv(" + lhs + ", " + rhs + ")";
  }
}

std::string spellAffineMap(affine::AffineMapOp op, unsigned) {
  auto results = map_to_vector(op.getMap().getResults(),
                               [&](AffineExpr expr) { return spellAffine(expr, op.getMap().getNumDims()); });
  std::string text;
  for (const std::string &result : drop_end(results))
    text += (isa<affine::AffineMinOp>(op) ? "minir_min(" : "minir_max(") + result + ", ";
  return text + results.back() + std::string(results.size() - 1, ')');
}

std::string spellAssert(cf::AssertOp op, unsigned) {
  std::string text;
  if (auto place = op.getLoc()->findInstanceOf<FileLineColLoc>())
    raw_string_ostream(text) << place.getFilename().getValue() << ':' << place.getLine() << ':'
                             << place.getColumn() << ": ";
  text += "assertion failed: " + join(split(op.getMsg(), '\0'), "\\00"); // A zero would end a string of C's.
  return "if (!$0) minir_fail(" + spellString(text) + ");";
}

/// As MLIR's runner library prints, and the interpreter.
std::string spellPrint(vector::PrintOp op, unsigned) {
  if (std::optional<StringRef> literal = op.getStringLiteral())
    return "if (!minir_is_quiet) fwrite(" + spellString(*literal) + ", 1, " +
           std::to_string(literal->size()) + ", stdout);";
  std::string format, value;
  if (Type type = op.getSource() ? op.getSource().getType() : Type(); type && type.isFloat()) {
    format = "%g";
    value = expandRow(", (double)$a", op);
  } else if (type) {
    bool isUnsigned = type.isIndex() || type.isUnsignedInteger() || type.isInteger(1);
    format = isUnsigned ? "%llu" : "%lld";
    value = expandRow(isUnsigned ? ", (unsigned long long)$a" : ", (long long)$A", op);
  }
  std::string text = spellString(vector::getPunctuationText(op.getPunctuation()));
  return "if (!minir_is_quiet) printf(\"" + format + "%s\"" + value + ", " + text + ");";
}

/// The model of an op that C can say only for numbers.
template <auto Spell> struct OnNumbers : OpState {
  using OpState::OpState;
  std::string getFormula(unsigned result) {
    bool isOnNumbers = all_of(getOperandTypes(), isCNumber) && all_of(getResultTypes(), isCNumber);
    return isOnNumbers ? Spell(OpOf<Spell>(getOperation()), result) : "";
  }
};

template <auto... Functions> void attachNumberFormulas(MLIRContext *context) {
  (attachModel<emitc::FormulaOpInterface, OpOf<Functions>, OnNumbers<Functions>>(context), ...);
}

struct SelectFormula : OpState {
  using OpState::OpState;
  std::string getFormula(unsigned) { return "$0 ? $1 : $2"; }
};

/// A front end's way to change signedness, and that of --convert-arith-to-emitc from index to size_t.
struct UnrealizedCastFormula : OpState {
  using OpState::OpState;
  std::string getFormula(unsigned) {
    if (getNumOperands() != 1 || getNumResults() != 1)
      return "";
    Type from = getOperand().getType(), to = getResult().getType();
    auto isIndexLike = [](Type type) { return type.isIndex() || emitc::isPointerWideType(type); };
    bool keepsBits = from == to || (isIndexLike(from) && isIndexLike(to)) ||
                     (from.isInteger() && to.isInteger(getWidth(from)));
    return keepsBits ? "$0" : "";
  }
};

} // namespace

void attachFormulaModels(MLIRContext *context) {
  attachNumberFormulas<spellConstant, spellCmpI, spellCmpF, spellBitcast, spellIsNormal, spellFma,
                       spellUIToFP, spellSIToFP, spellTruncF, spellAffineMap, spellAssert, spellPrint>(
      context);
  attachModel<emitc::FormulaOpInterface, arith::SelectOp, SelectFormula>(context);
  attachModel<emitc::FormulaOpInterface, UnrealizedConversionCastOp, UnrealizedCastFormula>(context);
  attachModel([](OperationName name) { return name.hasTrait<HasScalarKernel>(); }, context,
              TypeID::get<emitc::FormulaOpInterface>(),
              emitc::FormulaOpInterface::attachTo<OnNumbers<spellByRow>>);
}

} // namespace minir::lowering
