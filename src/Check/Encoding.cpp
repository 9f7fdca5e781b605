// An op's value is a row of a table here. Where it has none comes from the hazards in its dialect's table,
// and from its flags. tests/Check/EncodingTest.cpp holds all of it to the interpreter.
#include "Check/Encoding.h"

#include "Interpreter/Semantics.h"
#include "minir/Dialect/Math/IR/Math.h"

#include <fmt/format.h>
#include <math.h>

namespace minir::check {

Symbolic fromBits(Formulas &formulas, ScalarType type, const Term &bits) {
  if (!type.format)
    return {type, bits, bits};
  return {
      type,
      formulas.define(getSort(type), fmt::format("((_ to_fp {}) {})", getFloatWidths(*type.format), bits)),
      bits};
}

Symbolic fromElement(Formulas &formulas, ScalarType type, Element element) {
  Symbolic number =
      fromBits(formulas, type, getBitsLiteral(element.isDefined() ? element.bits : 0, type.width));
  number.isPoison = element.isDefined() ? kFalse : kTrue;
  return number;
}

Term isSet(Formulas &formulas, const Symbolic &flag) {
  return formulas.equal(flag.value, getBitsLiteral(1, 1));
}

Symbolic choose(Formulas &formulas, const Term &condition, const Symbolic &a, const Symbolic &b) {
  return {a.type, formulas.choose(getSort(a.type), condition, a.value, b.value),
          formulas.choose(getBitsSort(a.type.width), condition, a.bits, b.bits),
          formulas.choose("Bool", condition, a.isPoison, b.isPoison)};
}

namespace {

class OpEncoder;

/// In a pattern, `$` and a letter stand for:
///
///   a b c   the operands               A B   their bits
///   0 1 N L the numbers 0, 1, -1 and the least, as wide as `a`
///   w h     that width, and one less   H     twice that width, less one
///   r       the width of the result    f     its two widths, if it is a float
struct EncodingRow {
  ScalarKernel::Evaluate *kernel;
  /// One that starts with `?` is a condition, and gives an `i1`. Null where `write` makes the pattern.
  const char *pattern;
  std::string (OpEncoder::*write)() = nullptr;
  /// The second result; or the bits of a float result, if they are exact even for a NaN.
  const char *second = nullptr;
};

class OpEncoder {
public:
  OpEncoder(Formulas &formulas, Operation *op, ArrayRef<Symbolic> operands)
      : formulas(formulas), op(op), kernel(*ScalarKernel::get(op)), promises(op),
        operands(operands.begin(), operands.end()), width(kernel.firstOperand.width) {}
  Encoded encode();
  static const EncodingRow *findRow(const ScalarKernel &kernel);

private:
  Term expand(StringRef sort, StringRef pattern);
  Term test(StringRef pattern) { return expand("Bool", pattern); }
  Symbolic makeResult(unsigned number, const EncodingRow *row);
  Term getMisfit(bool isSigned);
  Term getWrap(const Symbolic &result, bool isSigned);
  Term getBrokenPromise(const Symbolic &result);

  std::string writeSignedResize() { return writeResize("sign"); }
  std::string writeUnsignedResize() { return writeResize("zero"); }
  std::string writeResize(const char *fill);
  std::string writeBitcast() { return kernel.result.format ? "((_ to_fp $f) $A)" : "$A"; }
  /// z3 gives up on a signed number of one bit.
  std::string writeToSigned() {
    return kernel.result.width > 1 ? "((_ fp.to_sbv $r) RTZ $a)"
                                   : "((_ extract 0 0) ((_ fp.to_sbv 2) RTZ $a))";
  }
  std::string writeRounding();
  std::string writeIntegerComparison();
  std::string writeFloatComparison();
  std::string writeLeadingZeros() { return writeZeroCount(true); }
  std::string writeTrailingZeros() { return writeZeroCount(false); }
  std::string writeZeroCount(bool isLeading);
  std::string writePopulation() { return writeBitCount(0, width, width); }
  std::string writeBitCount(unsigned first, unsigned count, unsigned sumWidth);
  std::string writePower();
  std::string writeMultiplyAdd();
  std::string writeUninterpreted();

  Formulas &formulas;
  Operation *op;
  ScalarKernel kernel;
  detail::Promises promises;
  SmallVector<Symbolic, 3> operands;
  unsigned width;
};

/// By the kernel, so that an op of the index dialect finds the row of its twin in arith.
const EncodingRow *OpEncoder::findRow(const ScalarKernel &kernel) {
  using namespace arith;
  // clang-format off
  static constexpr EncodingRow kRows[] = {
    {AddIOp::evaluate,       "(bvadd $a $b)"},
    {SubIOp::evaluate,       "(bvsub $a $b)"},
    {MulIOp::evaluate,       "(bvmul $a $b)"},
    {DivUIOp::evaluate,      "(bvudiv $a $b)"},
    {DivSIOp::evaluate,      "(bvsdiv $a $b)"},
    {CeilDivUIOp::evaluate,  "(bvadd (bvudiv $a $b) (ite (= (bvurem $a $b) $0) $0 $1))"},
    {CeilDivSIOp::evaluate,  "(bvadd (bvsdiv $a $b) (ite (or (= (bvsrem $a $b) $0) (bvslt (bvxor $a $b) $0)) $0 $1))"},
    {FloorDivSIOp::evaluate, "(bvsub (bvsdiv $a $b) (ite (or (= (bvsrem $a $b) $0) (bvsge (bvxor $a $b) $0)) $0 $1))"},
    {RemUIOp::evaluate,      "(bvurem $a $b)"},
    {RemSIOp::evaluate,      "(bvsrem $a $b)"},
    {AndIOp::evaluate,       "(bvand $a $b)"},
    {OrIOp::evaluate,        "(bvor $a $b)"},
    {XOrIOp::evaluate,       "(bvxor $a $b)"},
    {ShLIOp::evaluate,       "(bvshl $a $b)"},
    {ShRUIOp::evaluate,      "(bvlshr $a $b)"},
    {ShRSIOp::evaluate,      "(bvashr $a $b)"},
    {MaxSIOp::evaluate,      "(ite (bvsgt $a $b) $a $b)"},
    {MaxUIOp::evaluate,      "(ite (bvugt $a $b) $a $b)"},
    {MinSIOp::evaluate,      "(ite (bvslt $a $b) $a $b)"},
    {MinUIOp::evaluate,      "(ite (bvult $a $b) $a $b)"},
    {AddUIExtendedOp::evaluate, "(bvadd $a $b)", nullptr, "?(bvult (bvadd $a $b) $a)"},
    {MulUIExtendedOp::evaluate, "(bvmul $a $b)", nullptr, "((_ extract $H $w) (bvmul ((_ zero_extend $w) $a) ((_ zero_extend $w) $b)))"},
    {MulSIExtendedOp::evaluate, "(bvmul $a $b)", nullptr, "((_ extract $H $w) (bvmul ((_ sign_extend $w) $a) ((_ sign_extend $w) $b)))"},
    {CmpIOp::evaluate,       nullptr, &OpEncoder::writeIntegerComparison},

    {AddFOp::evaluate,       "(fp.add RNE $a $b)"},
    {SubFOp::evaluate,       "(fp.sub RNE $a $b)"},
    {MulFOp::evaluate,       "(fp.mul RNE $a $b)"},
    {DivFOp::evaluate,       "(fp.div RNE $a $b)"},
    // fp.rem rounds the quotient to the nearest integer, and remf towards zero.
    {RemFOp::evaluate,       "(let ((r (fp.rem (fp.abs $a) (fp.abs $b)))) (let ((m (ite (fp.isNegative r) (fp.add RNE r (fp.abs $b)) r)))"
                             " (ite (fp.isNegative $a) (fp.neg m) m)))"},
    {NegFOp::evaluate,       "(fp.neg $a)", nullptr, "(bvxor $A $L)"},
    {MaximumFOp::evaluate,   "(ite (or (fp.isNaN $a) (fp.gt $a $b) (and (fp.eq $a $b) (fp.isNegative $b))) $a $b)"},
    {MinimumFOp::evaluate,   "(ite (or (fp.isNaN $a) (fp.lt $a $b) (and (fp.eq $a $b) (fp.isPositive $b))) $a $b)"},
    {MaxNumFOp::evaluate,    "(ite (or (fp.isNaN $b) (fp.gt $a $b) (and (fp.eq $a $b) (fp.isNegative $b))) $a $b)"},
    {MinNumFOp::evaluate,    "(ite (or (fp.isNaN $b) (fp.lt $a $b) (and (fp.eq $a $b) (fp.isPositive $b))) $a $b)"},
    {CmpFOp::evaluate,       nullptr, &OpEncoder::writeFloatComparison},

    {ExtUIOp::evaluate,       nullptr, &OpEncoder::writeUnsignedResize},
    {ExtSIOp::evaluate,       nullptr, &OpEncoder::writeSignedResize},
    {TruncIOp::evaluate,      nullptr, &OpEncoder::writeUnsignedResize},
    {IndexCastUIOp::evaluate, nullptr, &OpEncoder::writeUnsignedResize},
    {IndexCastOp::evaluate,   nullptr, &OpEncoder::writeSignedResize},
    {UIToFPOp::evaluate,      "((_ to_fp_unsigned $f) RNE $a)"},
    {SIToFPOp::evaluate,      "((_ to_fp $f) RNE $a)"},
    {FPToUIOp::evaluate,      "((_ fp.to_ubv $r) RTZ $a)"},
    {FPToSIOp::evaluate,      nullptr, &OpEncoder::writeToSigned},
    {ExtFOp::evaluate,        "((_ to_fp $f) RNE $a)"},
    {TruncFOp::evaluate,      nullptr, &OpEncoder::writeRounding},
    {BitcastOp::evaluate,     nullptr, &OpEncoder::writeBitcast, "$A"},

    {math::CeilOp::evaluate,      "(fp.roundToIntegral RTP $a)"},
    {math::FloorOp::evaluate,     "(fp.roundToIntegral RTN $a)"},
    {math::RoundOp::evaluate,     "(fp.roundToIntegral RNA $a)"},
    {math::RoundEvenOp::evaluate, "(fp.roundToIntegral RNE $a)"},
    {math::TruncOp::evaluate,     "(fp.roundToIntegral RTZ $a)"},
    {math::SqrtOp::evaluate,      "(fp.sqrt RNE $a)"},
    {math::FmaOp::evaluate,       nullptr, &OpEncoder::writeMultiplyAdd},
    {math::AbsFOp::evaluate,      "(fp.abs $a)", nullptr, "(bvand $A (bvnot $L))"},
    {math::CopySignOp::evaluate,  "(ite (bvslt $B $0) (fp.neg (fp.abs $a)) (fp.abs $a))", nullptr,
                                  "(bvor (bvand $A (bvnot $L)) (bvand $B $L))"},
    {math::IsFiniteOp::evaluate,  "?(not (or (fp.isNaN $a) (fp.isInfinite $a)))"},
    {math::IsInfOp::evaluate,     "?(fp.isInfinite $a)"},
    {math::IsNaNOp::evaluate,     "?(fp.isNaN $a)"},
    {math::IsNormalOp::evaluate,  "?(fp.isNormal $a)"},
    {math::AbsIOp::evaluate,      "(ite (bvslt $a $0) (bvneg $a) $a)"},
    {math::CountLeadingZerosOp::evaluate,  nullptr, &OpEncoder::writeLeadingZeros},
    {math::CountTrailingZerosOp::evaluate, nullptr, &OpEncoder::writeTrailingZeros},
    {math::CtPopOp::evaluate,     nullptr, &OpEncoder::writePopulation},
    {math::IPowIOp::evaluate,     nullptr, &OpEncoder::writePower},
  };
  // clang-format on
  for (const EncodingRow &row : kRows)
    if (row.kernel == kernel.evaluate)
      return &row;
  return nullptr;
}

Term OpEncoder::expand(StringRef sort, StringRef pattern) {
  if (pattern.consume_front("?"))
    return expand(sort, "(ite " + pattern.str() + " (_ bv1 1) (_ bv0 1))");
  auto getMeaning = [&](char letter) -> std::string {
    // clang-format off
    switch (letter) {
    case 'a': case 'b': case 'c': return operands[letter - 'a'].value;
    case 'A': case 'B': return operands[letter - 'A'].bits;
    case '0': case '1': return getBitsLiteral(letter - '0', width);
    case 'N': return getBitsLiteral(~uint64_t(0), width);
    case 'L': return getBitsLiteral(uint64_t(1) << (width - 1), width);
    case 'w': return std::to_string(width);
    case 'h': return std::to_string(width - 1);
    case 'H': return std::to_string(2 * width - 1);
    case 'r': return std::to_string(kernel.result.width);
    default: return getFloatWidths(*kernel.result.format);
    }
    // clang-format on
  };
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '$')
      text += getMeaning(pattern[++at]);
    else
      text += pattern[at];
  }
  return formulas.define(sort, text);
}

// The patterns that depend on a width or an attribute.

std::string OpEncoder::writeResize(const char *fill) {
  if (kernel.result.width == width)
    return "$a";
  if (kernel.result.width < width)
    return fmt::format("((_ extract {} 0) $a)", kernel.result.width - 1);
  return fmt::format("((_ {}_extend {}) $a)", fill, kernel.result.width - width);
}

std::string OpEncoder::writeRounding() {
  constexpr const char *kModes[] = {"RNE", "RTN", "RTP", "RTZ", "RNA"};
  return fmt::format("((_ to_fp $f) {} $a)", kModes[kernel.mode]);
}

std::string OpEncoder::writeIntegerComparison() {
  constexpr const char *kTests[] = {"=",     "distinct", "bvslt", "bvsle", "bvsgt",
                                    "bvsge", "bvult",    "bvule", "bvugt", "bvuge"};
  return fmt::format("?({} $a $b)", kTests[kernel.mode]);
}

/// After `false` come seven ordered comparisons, of which the last is `ord`, then the same six or unordered.
std::string OpEncoder::writeFloatComparison() {
  constexpr const char *kOrdered[] = {"false",
                                      "(fp.eq $a $b)",
                                      "(fp.gt $a $b)",
                                      "(fp.geq $a $b)",
                                      "(fp.lt $a $b)",
                                      "(fp.leq $a $b)",
                                      "(or (fp.lt $a $b) (fp.gt $a $b))",
                                      "(not (or (fp.isNaN $a) (fp.isNaN $b)))"};
  auto predicate = arith::CmpFPredicate(kernel.mode);
  if (predicate == arith::CmpFPredicate::AlwaysTrue)
    return "?true";
  if (predicate <= arith::CmpFPredicate::ORD)
    return fmt::format("?{}", kOrdered[kernel.mode]);
  return fmt::format("?(or (fp.isNaN $a) (fp.isNaN $b) {})", kOrdered[(kernel.mode - 7) % 7]);
}

std::string OpEncoder::writeZeroCount(bool isLeading) {
  std::string pattern = getBitsLiteral(width, width);
  for (unsigned count = width; count-- > 0;)
    pattern = fmt::format("(ite (= ((_ extract {0} {0}) $a) #b1) {1} {2})",
                          isLeading ? width - 1 - count : count, getBitsLiteral(count, width), pattern);
  return pattern;
}

/// As a tree of sums, each just wide enough. A solver finds that far easier than a chain.
std::string OpEncoder::writeBitCount(unsigned first, unsigned count, unsigned sumWidth) {
  auto needed = unsigned(std::bit_width(count));
  std::string sum = count == 1 ? fmt::format("((_ extract {0} {0}) $a)", first)
                               : fmt::format("(bvadd {} {})", writeBitCount(first, count / 2, needed),
                                             writeBitCount(first + count / 2, count - count / 2, needed));
  return fmt::format("((_ zero_extend {}) {})", sumWidth - needed, sum);
}

std::string OpEncoder::writePower() {
  std::string sort = getBitsSort(width);
  Term power = getBitsLiteral(1, width), square = operands[0].value;
  for (unsigned bit = 0; bit < width; ++bit) {
    power = expand(
        sort, fmt::format("(ite (= ((_ extract {0} {0}) $b) #b1) (bvmul {1} {2}) {1})", bit, power, square));
    square = expand(sort, fmt::format("(bvmul {0} {0})", square));
  }
  return "(ite (and (bvslt $b $0) (distinct $a $1) (distinct $a $N)) $0 " + power + ")";
}

/// Not fp.fma, which z3 4.8 gets wrong. The product is exact in a wider format. A sum that is not lies beyond
/// the one rounded towards zero, so a tie of that one goes away from zero.
std::string OpEncoder::writeMultiplyAdd() {
  const fltSemantics &format = *kernel.result.format;
  return fmt::format(
      "(let ((p (fp.mul RNE ({0} $a) ({0} $b))) (c ({0} $c)))"
      " (let ((down (fp.add RTN p c)) (up (fp.add RTP p c)))"
      " (ite (fp.eq down up) ((_ to_fp $f) RNE up) ((_ to_fp $f) RNA (ite (fp.isNegative up) up down)))))",
      fmt::format("(_ to_fp {} {}) RNE", format.width - format.precision + 2, 2 * format.precision));
}

/// For the functions of math whose last bits differ from one library to another.
std::string OpEncoder::writeUninterpreted() {
  std::string sorts, arguments;
  for (const Symbolic &operand : operands) {
    sorts += getSort(operand.type);
    arguments += " " + operand.value;
  }
  std::string signature = "(" + sorts + ") " + getSort(kernel.result);
  return "(" + formulas.declareFunction(op->getName().getStringRef(), signature) + arguments + ")";
}

// Where there is no result.

Term OpEncoder::getMisfit(bool isSigned) {
  const fltSemantics &format = *kernel.firstOperand.format;
  auto toTerm = [&](double bound) {
    return fromElement(formulas, kernel.firstOperand, {format.encode(bound)}).value;
  };
  double limit = ldexp(1, int(kernel.result.width) - isSigned), least = isSigned ? -limit : 0;
  // What is above `least - 1` fits. If that rounds to `least`, there is no float between the two.
  bool isRounded = format.decode(format.encode(least - 1)) == least;
  return test(fmt::format("(not (and (fp.lt $a {}) ({} $a {})))", toTerm(limit),
                          isRounded ? "fp.geq" : "fp.gt", toTerm(least - 1)));
}

Term OpEncoder::getWrap(const Symbolic &result, bool isSigned) {
  auto widen = [&](const Term &term, unsigned by) {
    return fmt::format("((_ {}_extend {}) {})", isSigned ? "sign" : "zero", by, term);
  };
  auto differsFromExact = [&](const char *operation, unsigned by) {
    return test(fmt::format("(distinct ({} {} {}) {})", operation, widen("$a", by), widen("$b", by),
                            widen(result.value, by)));
  };
  switch (kernel.hazards & hazard::OnlyWithFlags) {
  case hazard::WrappedSum:
    return differsFromExact("bvadd", 1);
  case hazard::WrappedDifference:
    return differsFromExact("bvsub", 1);
  case hazard::WrappedProduct:
    return differsFromExact("bvmul", width);
  case hazard::WrappedShift:
    return test(fmt::format("(distinct ({} {} $b) $a)", isSigned ? "bvashr" : "bvlshr", result.value));
  case hazard::LostBits:
    return test(fmt::format("(distinct {} $a)", widen(result.value, width - kernel.result.width)));
  default:
    return kFalse;
  }
}

Term OpEncoder::getBrokenPromise(const Symbolic &result) {
  Term isBroken = promises.noSignedWrap ? getWrap(result, true) : kFalse;
  if (promises.noUnsignedWrap)
    isBroken = formulas.either(isBroken, getWrap(result, false));
  SmallVector<Symbolic, 4> numbers(operands.begin(), operands.end());
  numbers.push_back(result);
  for (const Symbolic &number : numbers) {
    if (number.type.format && promises.noNaN)
      isBroken = formulas.either(isBroken, test("(fp.isNaN " + number.value + ")"));
    if (number.type.format && promises.noInfinity)
      isBroken = formulas.either(isBroken, test("(fp.isInfinite " + number.value + ")"));
  }
  return isBroken;
}

// The whole op.

Symbolic OpEncoder::makeResult(unsigned number, const EncodingRow *row) {
  ScalarType type = *ScalarType::get(op->getResult(number).getType());
  std::string pattern;
  if (!row)
    pattern = writeUninterpreted();
  else if (number == 1)
    pattern = row->second;
  else
    pattern = row->write ? (this->*row->write)() : row->pattern;
  Term value = expand(getSort(type), pattern);
  if (!type.format)
    return {type, value, value};
  return {type, value,
          row && row->second ? expand(getBitsSort(type.width), row->second)
                             : formulas.getSomeBits(value, type)};
}

Encoded OpEncoder::encode() {
  Encoded encoded;
  if (isa<arith::SelectOp>(op)) {
    Symbolic &chosen = encoded.results.emplace_back(
        choose(formulas, isSet(formulas, operands[0]), operands[1], operands[2]));
    chosen.isPoison = formulas.either(operands[0].isPoison, chosen.isPoison);
    return encoded;
  }
  if (op->hasTrait<IsCommutative>() && operands[1].value < operands[0].value)
    std::swap(operands[0], operands[1]);
  for (unsigned number = 0; number < op->getNumResults(); ++number)
    encoded.results.push_back(makeResult(number, findRow(kernel)));

  Term isPoison = kFalse;
  auto add = [&](Term &sum, const Term &condition) { sum = formulas.either(sum, condition); };
  for (const Symbolic &operand : operands)
    add(isPoison, operand.isPoison);
  if (kernel.hazards & hazard::ZeroDivisor)
    add(encoded.isUndefined, formulas.either(operands[1].isPoison, test("(= $b $0)")));
  if (kernel.hazards & hazard::QuotientOverflow)
    add(encoded.isUndefined, formulas.both(formulas.negate(isPoison), test("(and (= $a $L) (= $b $N))")));
  if (kernel.hazards & hazard::OversizedShift)
    add(isPoison, test("(bvugt $b (_ bv$h $w))"));
  if (kernel.hazards & (hazard::SignedMisfit | hazard::UnsignedMisfit))
    add(isPoison, getMisfit(kernel.hazards & hazard::SignedMisfit));
  if (kernel.hazards & hazard::ZeroToNegativePower)
    add(isPoison, test("(and (= $a $0) (bvslt $b $0))"));
  add(isPoison, getBrokenPromise(encoded.results[0]));
  for (Symbolic &result : encoded.results)
    result.isPoison = isPoison;
  return encoded;
}

} // namespace

bool canEncode(Operation *op) {
  std::optional<ScalarKernel> kernel = ScalarKernel::get(op);
  if (!kernel || isa<InterpretableOpInterface>(op) || !hasSort(kernel->firstOperand) ||
      !hasSort(kernel->lastOperand) || !hasSort(kernel->result))
    return false;
  return isa<arith::SelectOp>(op) || isa<math::MathDialect>(op->getDialect()) || OpEncoder::findRow(*kernel);
}

Encoded encode(Formulas &formulas, Operation *op, ArrayRef<Symbolic> operands) {
  return OpEncoder(formulas, op, operands).encode();
}

} // namespace minir::check
