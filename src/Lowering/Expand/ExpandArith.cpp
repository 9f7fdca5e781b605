// --arith-expand and --convert-math-to-libm: ops on numbers, in terms of plainer ones and of the C library.
#include "Dialect/Arith/Constants.h"
#include "Lowering/Expand/ScalarBuilder.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Lowering/Expansions.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

using arith::CmpFPredicate, arith::CmpIPredicate;

// Divisions.

Value expandCeilDivUI(const ScalarBuilder &b, Value dividend, Value divisor) {
  Type type = dividend.getType();
  Value quotient = b.apply<arith::DivUIOp>(dividend, divisor);
  Value isExact = b.compare(CmpIPredicate::eq, b.apply<arith::MulIOp>(quotient, divisor), dividend);
  return b.select(isExact, quotient, b.apply<arith::AddIOp>(quotient, b.integer(type, 1)));
}

/// arith.divsi rounds toward zero. That is one too few for a positive quotient that should be rounded up, and
/// one too many for a negative one that should be rounded down.
static Value divideSigned(const ScalarBuilder &b, Value dividend, Value divisor, bool roundsUp) {
  Type type = dividend.getType();
  Value quotient = b.apply<arith::DivSIOp>(dividend, divisor);
  Value isInexact = b.compare(CmpIPredicate::ne, b.apply<arith::MulIOp>(quotient, divisor), dividend);
  Value signs = b.apply<arith::XOrIOp>(dividend, divisor);
  Value hasThatSign =
      b.compare(roundsUp ? CmpIPredicate::sge : CmpIPredicate::slt, signs, b.integer(type, 0));
  Value next = b.apply<arith::AddIOp>(quotient, b.integer(type, roundsUp ? 1 : -1));
  return b.select(b.apply<arith::AndIOp>(isInexact, hasThatSign), next, quotient);
}

Value expandCeilDivSI(const ScalarBuilder &b, Value dividend, Value divisor) {
  return divideSigned(b, dividend, divisor, /*roundsUp=*/true);
}

Value expandFloorDivSI(const ScalarBuilder &b, Value dividend, Value divisor) {
  return divideSigned(b, dividend, divisor, /*roundsUp=*/false);
}

/// Rounds to the nearest, and then takes a neighbour if that was the wrong side. Adding one to the bits of a
/// float gives the next from zero, and taking one off the next toward it.
Value expandTruncF(const ScalarBuilder &b, Value wide, Type narrowType, arith::RoundingMode mode) {
  Value nearest = b.convert<arith::TruncFOp>(wide, narrowType);
  if (mode == arith::RoundingMode::to_nearest_even)
    return nearest;
  auto widen = [&](Value narrow) { return b.convert<arith::ExtFOp>(narrow, wide.getType()); };
  Value bits = b.getBits(nearest), rounded = widen(nearest);
  auto getNeighbour = [&](int64_t step) {
    return b.convert<arith::BitcastOp>(b.apply<arith::AddIOp>(bits, b.integer(bits.getType(), step)),
                                       narrowType);
  };
  Value outer = getNeighbour(1), inner = getNeighbour(-1);

  if (mode == arith::RoundingMode::to_nearest_away) {
    Value below = b.apply<arith::SubFOp>(wide, rounded), above = b.apply<arith::SubFOp>(widen(outer), wide);
    return b.select(b.compare(CmpFPredicate::OEQ, below, above), outer, nearest);
  }
  Value isNegative = b.compare(CmpIPredicate::slt, bits, b.integer(bits.getType(), 0));
  Value isAbove = b.compare(CmpFPredicate::OGT, rounded, wide),
        isBelow = b.compare(CmpFPredicate::OLT, rounded, wide);
  if (mode == arith::RoundingMode::toward_zero)
    return b.select(b.select(isNegative, isBelow, isAbove), inner, nearest);
  if (mode == arith::RoundingMode::upward)
    return b.select(isBelow, b.select(isNegative, inner, outer), nearest);
  return b.select(isAbove, b.select(isNegative, outer, inner), nearest);
}

// Minima and maxima.

template <CmpIPredicate Predicate> static Value chooseInteger(const ScalarBuilder &b, Value x, Value y) {
  return b.select(b.compare(Predicate, x, y), x, y);
}

/// A comparison takes -0 and +0 for equal. Two equal floats differ at most in that sign bit, so the greater
/// has the bits that both have, and the lesser those that either has.
template <bool IsMaximum, bool SpreadsNaN>
static Value chooseFloat(const ScalarBuilder &b, Value x, Value y) {
  Value xBits = b.getBits(x), yBits = b.getBits(y);
  Value merged = IsMaximum ? b.apply<arith::AndIOp>(xBits, yBits) : b.apply<arith::OrIOp>(xBits, yBits);
  Value ifEqual = b.convert<arith::BitcastOp>(merged, x.getType());
  Value ifUnequal = b.select(b.compare(IsMaximum ? CmpFPredicate::OGT : CmpFPredicate::OLT, x, y), x, y);
  Value chosen = b.select(b.compare(CmpFPredicate::OEQ, x, y), ifEqual, ifUnequal); // y, if either is NaN.
  Value tested = SpreadsNaN ? x : y;
  return b.select(b.compare(CmpFPredicate::UNO, tested, tested), x, chosen);
}

// The C library.

std::string getLibmName(StringRef opName, Type type) {
  constexpr StringRef kFunctions[] = {"acos",  "acosh", "asin", "asinh", "atan",  "atan2", "atanh", "cbrt",
                                      "ceil",  "cos",   "cosh", "erf",   "erfc",  "exp",   "exp2",  "expm1",
                                      "fabs",  "floor", "fma",  "log",   "log10", "log1p", "log2",  "pow",
                                      "round", "sin",   "sinh", "sqrt",  "tan",   "tanh",  "trunc"};
  if (!opName.consume_front("math.") || !type.isFloat() || type.getIntOrFloatBitWidth() < 16)
    return "";
  if (opName == "absf")
    opName = "fabs";
  if (opName == "powf")
    opName = "pow";
  if (opName == "roundeven")
    return type.isF64() ? "nearbyint" : "nearbyintf"; // Few C libraries have roundeven.
  return is_contained(kFunctions, opName) ? opName.str() + (type.isF64() ? "" : "f") : "";
}

namespace {

struct ExpandBinary final : RewritePattern {
  using Expand = Value (*)(const ScalarBuilder &, Value, Value);
  ExpandBinary(StringRef name, Expand expand, MLIRContext *context)
      : RewritePattern(name, 1, context), expand(expand) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    Type type = op->getResult(0).getType();
    if (isa<arith::DivisionOp>(op) && !arith::getIntegerOrSplat(type, 0))
      return rewriter.notifyMatchFailure(op, "no constant has its type");
    if (isa<UnrankedTensorType>(type) ||
        (isa<arith::FloatBinaryOp>(op) && arith::getElementWidth(op->getResult(0)) < 16))
      return rewriter.notifyMatchFailure(op, "it works on an unranked tensor or an 8-bit float");
    rewriter.replaceOp(op, expand({rewriter, op->getLoc()}, op->getOperand(0), op->getOperand(1)));
    return success();
  }
  Expand expand;
};

/// `math.tanh %x : f16` -> `truncf(call @tanhf(extf %x))`.
struct CallLibm final : RewritePattern {
  explicit CallLibm(MLIRContext *context) : RewritePattern(MatchAnyOpTypeTag(), 1, context) {}

  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    if (!isa_and_present<math::MathDialect>(op->getDialect()) || !op->isRegistered())
      return failure();
    Type type = op->getResult(0).getType(), working = type.isF64() ? type : rewriter.getF32Type();
    bool isReciprocal = isa<math::RsqrtOp>(op);
    std::string name = getLibmName(isReciprocal ? "math.sqrt" : op->getName().getStringRef(), type);
    Operation *table = SymbolTable::getNearestSymbolTable(op);
    // A product and a sum in f32 would be rounded twice.
    if (name.empty() || !table || (isa<math::FmaOp>(op) && type != working))
      return rewriter.notifyMatchFailure(op, "the C library has no function for it");

    FunctionType signature =
        rewriter.getFunctionType(SmallVector<Type>(op->getNumOperands(), working), working);
    if (Operation *symbol = SymbolTable::lookupSymbolIn(table, name)) {
      auto function = dyn_cast<func::FuncOp>(symbol);
      if (!function || !function.isExternal() || function.getFunctionType() != signature)
        return rewriter.notifyMatchFailure(op, "the name of its function is taken");
    } else {
      OpBuilder::InsertionGuard guard(rewriter);
      rewriter.setInsertionPointToStart(&table->getRegion(0).front());
      NamedAttribute attributes[] = {
          rewriter.getNamedAttr("sym_visibility", rewriter.getStringAttr("private")),
          rewriter.getNamedAttr("llvm.readnone", rewriter.getUnitAttr())};
      rewriter.create<func::FuncOp>(op->getLoc(), StringRef(name), signature, attributes);
    }

    ScalarBuilder b{rewriter, op->getLoc()};
    auto arguments = map_to_vector(op->getOperands(), [&](Value operand) {
      return type == working ? operand : b.convert<arith::ExtFOp>(operand, working);
    });
    Value result = rewriter.create<func::CallOp>(b.loc, StringRef(name), working, arguments).getResult(0);
    if (isReciprocal)
      result = b.apply<arith::DivFOp>(b.constant(rewriter.getFloatAttr(working, 1)), result);
    rewriter.replaceOp(op, type == working ? result : b.convert<arith::TruncFOp>(result, type));
    return success();
  }
};

} // namespace
} // namespace minir::lowering

void minir::arith::populateArithExpandOpsPatterns(RewritePatternSet &patterns) {
  using namespace lowering;
  constexpr std::pair<StringRef, ExpandBinary::Expand> kExpansions[] = {
      {"arith.ceildivui", expandCeilDivUI},
      {"arith.ceildivsi", expandCeilDivSI},
      {"arith.floordivsi", expandFloorDivSI},
      {"arith.maxsi", chooseInteger<CmpIPredicate::sgt>},
      {"arith.maxui", chooseInteger<CmpIPredicate::ugt>},
      {"arith.minsi", chooseInteger<CmpIPredicate::slt>},
      {"arith.minui", chooseInteger<CmpIPredicate::ult>},
      {"arith.maximumf", chooseFloat<true, true>},
      {"arith.minimumf", chooseFloat<false, true>},
      {"arith.maxnumf", chooseFloat<true, false>},
      {"arith.minnumf", chooseFloat<false, false>}};
  for (auto [name, expand] : kExpansions)
    patterns.add<ExpandBinary>(name, expand, patterns.getContext());
}

void minir::populateMathToLibmConversionPatterns(RewritePatternSet &patterns) {
  patterns.add<lowering::CallLibm>(patterns.getContext());
}
