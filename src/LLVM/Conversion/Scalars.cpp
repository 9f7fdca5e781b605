// From arith, math, index, ub and complex to the LLVM dialect. Most ops become their twin in ScalarOps.def.
#include "minir/Dialect/Complex/IR/Complex.h"
#include "minir/Dialect/Index/IR/IndexOps.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Dialect/UB/IR/UBOps.h"
#include "minir/IR/TypeUtilities.h"
#include "LLVM/Conversion/Site.h"

namespace minir::LLVM {
namespace {

using arith::CmpIPredicate;

struct TwinRow {
  StringRef twin, name;
};
constexpr TwinRow kTwins[] = {
    {"arith.constant", "llvm.mlir.constant"},
#define LLVM_TWIN(Class, name, Family, twin) {twin, name},
#include "minir/LLVM/ScalarOps.def"
};

/// An 8-bit float is an i8 in LLVM: it can be moved around, but not computed with.
bool computesWithTinyFloats(Operation *op) {
  auto isTiny = [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return element.isFloat() && element.getIntOrFloatBitWidth() < 16;
  };
  return !isa<arith::SelectOp, arith::BitcastOp, arith::ConstantOp>(op) &&
         (any_of(op->getOperandTypes(), isTiny) || any_of(op->getResultTypes(), isTiny));
}

void addScalarPattern(RewritePatternSet &patterns, const LLVMTypeConverter &converter, StringRef name,
                      const ConvertOp &convert) {
  addPattern(patterns, converter, name, [convert](const Site &site) {
    if (computesWithTinyFloats(site.op))
      return site.refuse("LLVM cannot compute with 8-bit floats");
    if (!isa<arith::SelectOp>(site.op) && !isa<Integers, Floats>(site.getResultType()))
      return site.refuse("it does not work on numbers");
    return convert(site);
  });
}

/// The op's predicate and flags carry over. LLVM numbers the fast-math flags from nnan on, with reassoc last.
LogicalResult replaceByTwin(OperationName twin, const Site &site) {
  OperationState state(site.loc, twin);
  state.addOperands(site.operands);
  state.addTypes(site.getResultType());
  auto carry = [&](StringRef name, Attribute value) {
    if (any_of(twin.getAttributeNames(), [&](StringAttr each) { return each.getValue() == name; }))
      state.addAttribute(name, value);
  };
  for (Attribute attr : site.op->getAttrSlots()) {
    if (isa_and_present<IntegerAttr>(attr))
      carry("predicate", attr);
    auto overflow = dyn_cast_or_null<arith::IntegerOverflowFlagsAttr>(attr);
    if (overflow && overflow.getRawValue() != 0)
      carry("overflowFlags", site.builder.getI32IntegerAttr(overflow.getRawValue()));
    auto fastmath = dyn_cast_or_null<arith::FastMathFlagsAttr>(attr);
    if (uint64_t flags = fastmath ? fastmath.getRawValue() : 0)
      carry("fastmathFlags",
            FastmathFlagsAttr::get(state.getContext(), FastmathFlags(flags >> 1 | (flags & 1) << 6)));
  }
  return site.replaceBy(site.builder.create(state)->getResults());
}

// arith.

LogicalResult convertConstant(const Site &site) {
  Attribute value = site.op->getAttrSlots()[0];
  if (auto real = dyn_cast<FloatAttr>(value); real && real.getType() != site.getResultType())
    value = IntegerAttr::get(site.getResultType(), real.getBits());
  return site.replaceBy(site.create<ConstantOp>(site.getResultType(), value)->getResults());
}

template <Value (*Expand)(const lowering::ScalarBuilder &, Value, Value)>
LogicalResult convertDivision(const Site &site) {
  if (!ScalarType::get(site.getResultType()))
    return site.refuse("it has more than 64 bits");
  return site.replaceBy(Expand(site, site.operands[0], site.operands[1]));
}

template <bool IsSigned> LogicalResult convertIndexCast(const Site &site) {
  return site.replaceBy(site.resize(site.operands[0], site.getResultType(), IsSigned));
}

/// LLVM's fptrunc with a rounding mode only assumes that the processor is in that mode.
LogicalResult convertTruncF(const Site &site) {
  auto mode = cast<arith::TruncFOp>(site.op).getRoundingmode().value_or(arith::RoundingMode::to_nearest_even);
  return site.replaceBy(lowering::expandTruncF(site, site.operands[0], site.getResultType(), mode));
}

LogicalResult convertExtendedAdd(const Site &site) {
  Value sum = site.apply<arith::AddIOp>(site.operands[0], site.operands[1]);
  return site.replaceBy({sum, site.compare(CmpIPredicate::ult, sum, site.operands[0])});
}

/// The two halves of a product of twice the width.
template <bool IsSigned> LogicalResult convertExtendedMul(const Site &site) {
  Type type = site.getResultType();
  if (!ScalarType::get(type))
    return site.refuse("it has more than 64 bits");
  unsigned width = ScalarType::get(type)->width;
  Type wide = site.builder.getIntegerType(2 * width);
  if (auto vector = dyn_cast<VectorType>(type))
    wide = vector.clone(wide);
  Value lhs = site.resize(site.operands[0], wide, IsSigned),
        rhs = site.resize(site.operands[1], wide, IsSigned);
  Value product = site.apply<arith::MulIOp>(lhs, rhs);
  Value high = site.apply<arith::ShRUIOp>(product, site.resize(site.integer(type, width), wide, false));
  return site.replaceBy({site.resize(product, type, false), site.resize(high, type, false)});
}

// math.

/// Computes the result number by number, be it one or a vector. A float narrower than f32 is computed as an
/// f32.
LogicalResult replaceByLanes(const Site &site, function_ref<Value(ArrayRef<Value>)> compute) {
  Type type = site.getResultType(), element = getElementTypeOrSelf(type);
  auto isHalf = [](Type each) { return each.isF16() || each.isBF16(); };
  auto computeOne = [&](SmallVector<Value, 3> numbers) {
    for (Value &number : numbers)
      if (isHalf(number.getType()))
        number = site.convert<arith::ExtFOp>(number, site.builder.getF32Type());
    Value result = compute(numbers);
    return isHalf(element) ? site.convert<arith::TruncFOp>(result, element) : result;
  };
  auto vector = dyn_cast<VectorType>(type);
  if (!vector)
    return site.replaceBy(computeOne({site.operands.begin(), site.operands.end()}));

  Value result = site.create<PoisonOp>(type);
  for (int64_t lane = 0; lane < vector.getNumElements(); ++lane) {
    Value position = site.number(lane);
    SmallVector<Value, 3> numbers;
    for (Value operand : site.operands)
      numbers.push_back(site.create<ExtractElementOp>(operand, position));
    result = site.create<InsertElementOp>(result, computeOne(numbers), position);
  }
  return site.replaceBy(result);
}

LogicalResult callLibm(const Site &site) {
  return replaceByLanes(site, [&](ArrayRef<Value> numbers) {
    Type type = numbers[0].getType();
    return site.callLibrary(lowering::getLibmName(site.op->getName().getStringRef(), type), type, numbers);
  });
}

Value makeFloatOne(const Site &site, Type type) {
  TypedAttr one = site.builder.getFloatAttr(getElementTypeOrSelf(type), 1);
  return site.constant(isa<VectorType>(type) ? DenseElementsAttr::get(cast<ShapedType>(type), Attribute(one))
                                             : one);
}

LogicalResult convertRsqrt(const Site &site) {
  return replaceByLanes(site, [&](ArrayRef<Value> numbers) {
    Value root = site.convert<math::SqrtOp>(numbers[0], numbers[0].getType());
    return site.apply<arith::DivFOp>(makeFloatOne(site, root.getType()), root);
  });
}

template <int Classes> LogicalResult convertClassification(const Site &site) {
  return site.replaceBy(
      site.create<IsFPClass>(site.operands[0], site.builder.getI32IntegerAttr(Classes))->getResults());
}

/// `base` to the power of an unsigned i64, by squaring: each set bit of the exponent multiplies the result by
/// the square that stands for it.
Value raise(const Site &site, Value base, Value exponent) {
  Type type = base.getType();
  StringRef multiply = type.isFloat() ? "arith.mulf" : "arith.muli";
  auto buildLoop = [&](LLVMFuncOp function) {
    Block *entry = &function.front();
    Block *loop = site.builder.createBlock(&function.getBody(), function.getBody().end(),
                                           {type, type, site.indexType}, {site.loc, site.loc, site.loc});
    Value result = loop->getArgument(0), square = loop->getArgument(1), rest = loop->getArgument(2);
    Value isOdd = site.resize(rest, site.builder.getI1Type(), false);
    result = site.select(isOdd, site.make(multiply, type, {result, square}), result);
    square = site.make(multiply, type, {square, square});
    rest = site.apply<arith::ShRUIOp>(rest, site.number(1));
    Value goesOn = site.compare(CmpIPredicate::ne, rest, site.number(0));

    Block *exit = site.builder.createBlock(&function.getBody(), function.getBody().end());
    site.create<ReturnOp>(result);
    site.builder.setInsertionPointToEnd(loop);
    site.create<CondBrOp>(goesOn, loop, ValueRange{result, square, rest}, exit, ValueRange());
    site.builder.setInsertionPointToEnd(entry);
    Value one = type.isFloat() ? makeFloatOne(site, type) : site.number(1);
    site.create<BrOp>(ValueRange{one, function.getArgument(0), function.getArgument(1)}, loop);
  };
  std::string name = "minir_power_";
  raw_string_ostream(name) << type;
  return site.callHelper(name, type, {base, exponent}, buildLoop);
}

/// A negative exponent gives the reciprocal, which for an integer is rounded toward zero.
LogicalResult convertPower(const Site &site) {
  if (!ScalarType::get(site.operands[1].getType()))
    return site.refuse("it has more than 64 bits");
  return replaceByLanes(site, [&](ArrayRef<Value> numbers) {
    Type type = numbers[0].getType();
    Value zero = site.number(0), exponent = site.resize(numbers[1], site.indexType, true);
    Value isNegative = site.compare(CmpIPredicate::slt, exponent, zero);
    Value magnitude = site.convert<math::AbsIOp>(exponent, site.indexType);
    if (type.isFloat()) {
      Value power = raise(site, numbers[0], magnitude);
      return site.select(isNegative, site.apply<arith::DivFOp>(makeFloatOne(site, type), power), power);
    }
    Value base = site.resize(numbers[0], site.indexType, true), power = raise(site, base, magnitude);
    Value size = site.convert<math::AbsIOp>(base, site.indexType);
    Value vanishes =
        site.apply<arith::AndIOp>(isNegative, site.compare(CmpIPredicate::ne, size, site.number(1)));
    return site.resize(site.select(vanishes, zero, power), type, true);
  });
}

// complex.

LogicalResult convertComplexCreate(complex::CreateOp, const Site &site) {
  return site.replaceBy(site.pack(site.getResultType(), site.operands));
}

template <class OpT> LogicalResult convertComplexPart(OpT op, const Site &site) {
  return site.replaceBy(site.extract(site.operands[0], {int64_t(op.getPosition())}));
}

LogicalResult convertComplexConj(complex::ConjOp, const Site &site) {
  Value real = site.extract(site.operands[0], {0}), imaginary = site.extract(site.operands[0], {1});
  Value negated = site.create<FNegOp>(imaginary);
  return site.replaceBy(site.pack(site.getResultType(), {real, negated}));
}

// The tables.

/// The ops that have no twin, or need more than that.
constexpr std::pair<StringRef, LogicalResult (*)(const Site &)> kSpecialCases[] = {
    {"arith.constant", convertConstant},
    {"arith.ceildivui", convertDivision<lowering::expandCeilDivUI>},
    {"arith.ceildivsi", convertDivision<lowering::expandCeilDivSI>},
    {"arith.floordivsi", convertDivision<lowering::expandFloorDivSI>},
    {"arith.index_cast", convertIndexCast<true>},
    {"arith.index_castui", convertIndexCast<false>},
    {"arith.truncf", convertTruncF},
    {"arith.addui_extended", convertExtendedAdd},
    {"arith.mulsi_extended", convertExtendedMul<true>},
    {"arith.mului_extended", convertExtendedMul<false>},
    {"math.acosh", callLibm},
    {"math.asinh", callLibm},
    {"math.atanh", callLibm},
    {"math.cbrt", callLibm},
    {"math.erf", callLibm},
    {"math.erfc", callLibm},
    {"math.expm1", callLibm},
    {"math.log1p", callLibm},
    {"math.rsqrt", convertRsqrt},
    {"math.fpowi", convertPower},
    {"math.ipowi", convertPower},
    {"math.isfinite", convertClassification<IsFPClass::kFinite>},
    {"math.isinf", convertClassification<IsFPClass::kInfinite>},
    {"math.isnan", convertClassification<IsFPClass::kNaN>},
    {"math.isnormal", convertClassification<IsFPClass::kNormal>}};

const auto *findSpecialCase(StringRef name) {
  const auto *row = find_if(kSpecialCases, [&](const auto &each) { return each.first == name; });
  return row == std::end(kSpecialCases) ? nullptr : row;
}

/// Has the op `name` converted as `model`, of arith or math, is.
void addPatternLike(RewritePatternSet &patterns, const LLVMTypeConverter &converter, StringRef name,
                    StringRef model) {
  if (const auto *special = findSpecialCase(model))
    return addScalarPattern(patterns, converter, name, special->second);
  OperationName twin(findTwinInLLVM(model), patterns.getContext());
  addScalarPattern(patterns, converter, name, [twin](const Site &site) { return replaceByTwin(twin, site); });
}

void addPatternsOfDialect(RewritePatternSet &patterns, const LLVMTypeConverter &converter, StringRef prefix) {
  for (const auto &[name, convert] : kSpecialCases)
    if (name.starts_with(prefix))
      addPatternLike(patterns, converter, name, name);
  for (TwinRow row : kTwins)
    if (row.twin.starts_with(prefix) && !findSpecialCase(row.twin))
      addPatternLike(patterns, converter, row.twin, row.twin);
}

} // namespace

StringRef findTwinInLLVM(StringRef name) {
  const TwinRow *row = find_if(kTwins, [&](TwinRow each) { return each.twin == name; });
  return row == std::end(kTwins) ? "" : row->name;
}

} // namespace minir::LLVM

namespace minir {

void arith::populateArithToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                                  RewritePatternSet &patterns) {
  LLVM::addPatternsOfDialect(patterns, converter, "arith.");
}

void populateMathToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns) {
  LLVM::addPatternsOfDialect(patterns, converter, "math.");
}

void index::populateIndexToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                                  RewritePatternSet &patterns) {
  constexpr std::pair<StringRef, StringRef> kModels[] = {
#define INDEX_BINARY(Class, name, Family, Twin, ...) {name, arith::Twin::getOperationName()},
#include "minir/Dialect/Index/IR/IndexOps.def"
      {"index.casts", "arith.index_cast"},
      {"index.castu", "arith.index_castui"},
      {"index.cmp", "arith.cmpi"},
      {"index.constant", "arith.constant"},
      {"index.bool.constant", "arith.constant"}};
  for (auto [name, model] : kModels)
    LLVM::addPatternLike(patterns, converter, name, model);
  LLVM::addPattern(patterns, converter, SizeOfOp::getOperationName(), [](const LLVM::Site &site) {
    return site.replaceBy(site.number(site.indexType.getIntOrFloatBitWidth()));
  });
}

void populateComplexToLLVMConversionPatterns(const LLVMTypeConverter &converter,
                                             RewritePatternSet &patterns) {
  using namespace LLVM;
  addPatterns<convertComplexCreate, convertComplexConj, convertComplexPart<complex::ReOp>,
              convertComplexPart<complex::ImOp>>(patterns, converter);
}

void ub::populateUBToLLVMConversionPatterns(const LLVMTypeConverter &converter, RewritePatternSet &patterns) {
  LLVM::addPattern(patterns, converter, PoisonOp::getOperationName(), [](const LLVM::Site &site) {
    return site.replaceBy(site.create<LLVM::PoisonOp>(site.getResultType())->getResults());
  });
}

} // namespace minir
