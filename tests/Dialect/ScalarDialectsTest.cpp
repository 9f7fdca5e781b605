// What the file tests cannot reach in arith, math, affine and scf: kernels called directly, builders, and
// budgets.
#include "Catch.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/OwningOpRef.h"
#include "minir/IR/Verifier.h"

using namespace minir;

namespace {
/// A module to build ops into.
struct ScalarFixture {
  ScalarFixture() {
    context.loadDialect<affine::AffineDialect, math::MathDialect, scf::SCFDialect>();
    b.setInsertionPointToEnd(module->getBody());
  }

  /// A value of which nothing is known.
  Value unknown(Type type) {
    return b.create<UnrealizedConversionCastOp>(loc, type, ValueRange()).getResult(0);
  }

  /// The first result of the op's kernel, or nothing if it is undefined.
  std::optional<uint64_t> run(Operation *op, std::initializer_list<uint64_t> operands) {
    uint64_t results[ScalarKernel::kMaxResults];
    return ScalarKernel::get(op).value()(operands.begin(), results) ? std::optional(results[0])
                                                                    : std::nullopt;
  }

  MLIRContext context;
  OpBuilder b{&context};
  Location loc = b.getUnknownLoc();
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
};
} // namespace

TEST_CASE_METHOD(ScalarFixture, "a kernel wraps to the width, and says where it is undefined", "[scalar]") {
  Value x = unknown(b.getI8Type());
  CHECK(run(b.create<arith::AddIOp>(loc, x, x), {200, 100}) == 44u);
  auto divide = b.create<arith::FloorDivSIOp>(loc, x, x);
  CHECK(run(divide, {0xf9, 2}) == 0xfcu);
  CHECK_FALSE(run(divide, {1, 0}));
  CHECK_FALSE(run(divide, {0x80, 0xff}));

  Value wide = unknown(b.getIntegerType(128));
  CHECK_FALSE(ScalarKernel::get(b.create<arith::AddIOp>(loc, wide, wide)));
}

TEST_CASE_METHOD(ScalarFixture, "truncf rounds as its mode says", "[scalar]") {
  Value x = unknown(b.getF32Type());
  auto round = [&](double value, arith::RoundingMode mode) {
    auto op = b.create<arith::TruncFOp>(loc, b.getF16Type(), x, mode);
    return APFloat::IEEEhalf().decode(run(op, {APFloat::IEEEsingle().encode(value)}).value());
  };
  using enum arith::RoundingMode;
  // Above 2048, an f16 holds only the even integers.
  CHECK(round(2049, to_nearest_even) == 2048);
  CHECK(round(2049, to_nearest_away) == 2050);
  CHECK(round(2048.5, to_nearest_away) == 2048);
  CHECK(round(2048.5, upward) == 2050);
  CHECK(round(-2048.5, upward) == -2048);
  CHECK(round(-2048.5, downward) == -2050);
  CHECK(round(1e9, toward_zero) == 65504);
  CHECK(round(1e-20, upward) == 0x1p-24);
}

TEST_CASE_METHOD(ScalarFixture, "the math ops that never fold have kernels too", "[scalar]") {
  Value x = unknown(b.getF32Type()), n = unknown(b.getI32Type());
  auto bits = [](double value) { return APFloat::IEEEsingle().encode(value); };
  CHECK(run(b.create<math::RsqrtOp>(loc, x), {bits(16)}) == bits(0.25));
  CHECK(run(b.create<math::CbrtOp>(loc, x), {bits(-8)}) == bits(-2));
  CHECK(run(b.create<math::FPowIOp>(loc, x, n), {bits(-2), uint32_t(-3)}) == bits(-0.125));
  // The product is not rounded before the addition.
  CHECK(run(b.create<math::FmaOp>(loc, x, x, x), {bits(4097), bits(4097), bits(-16785408)}) == bits(1));
}

TEST_CASE_METHOD(ScalarFixture, "convertScalarToDtype reaches every number type from every other",
                 "[scalar]") {
  Type types[] = {b.getI1Type(),  b.getI64Type(),  b.getIndexType(),
                  b.getF16Type(), b.getBF16Type(), b.getF64Type()};
  for (Type from : types)
    for (Type to : types)
      CHECK((convertScalarToDtype(b, loc, unknown(from), to, /*isUnsignedCast=*/false).getType() == to));
  CHECK(succeeded(verify(*module)));
  Value widened =
      convertScalarToDtype(b, loc, unknown(b.getI8Type()), b.getF32Type(), /*isUnsignedCast=*/true);
  CHECK(isa<arith::UIToFPOp>(widened.getDefiningOp()));
}

TEST_CASE_METHOD(ScalarFixture, "a division runs early only by a harmless constant", "[scalar]") {
  Value x = unknown(b.getI8Type()), minusOne = arith::ConstantIntOp::create(b, loc, -1, 8);
  CHECK(isSpeculatable(b.create<arith::DivUIOp>(loc, x, minusOne)));
  CHECK_FALSE(isSpeculatable(b.create<arith::DivSIOp>(loc, x, minusOne)));
  CHECK_FALSE(isSpeculatable(b.create<arith::RemUIOp>(loc, x, x)));
}

TEST_CASE_METHOD(ScalarFixture, "the builders of scf make valid ops", "[scalar]") {
  Value one = b.create<arith::ConstantIndexOp>(loc, 1), ten = b.create<arith::ConstantIndexOp>(loc, 10);
  Value condition = unknown(b.getI1Type());
  auto yield = [](Value value) {
    return [=](OpBuilder &inner, Location at) { inner.create<scf::YieldOp>(at, value); };
  };

  auto loop = b.create<scf::ForOp>(
      loc, one, ten, one, ValueRange{one}, [&](OpBuilder &inner, Location at, Value i, ValueRange carried) {
        auto choice = inner.create<scf::IfOp>(at, condition, yield(i), yield(carried[0]));
        inner.create<scf::YieldOp>(at, choice.getResults());
      });
  b.create<scf::ForOp>(loc, one, ten, one);
  b.create<scf::IfOp>(loc, condition, /*withElseRegion=*/true)
      .getElseBodyBuilder()
      .create<arith::AddIOp>(loc, one, ten);
  b.create<scf::WhileOp>(
      loc, one.getType(), one,
      [&](OpBuilder &inner, Location at, ValueRange values) {
        inner.create<scf::ConditionOp>(at, condition, values);
      },
      [&](OpBuilder &inner, Location at, ValueRange values) { inner.create<scf::YieldOp>(at, values); });

  CHECK(succeeded(verify(*module)));
  CHECK(loop.getConstantTripCount() == 9u);
  CHECK((scf::getForInductionVarOwner(loop.getInductionVar()) == loop));
}

TEST_CASE_METHOD(ScalarFixture, "a composed affine.apply is made only where it is needed", "[scalar]") {
  AffineExpr d0 = b.getAffineDimExpr(0), d1 = b.getAffineDimExpr(1);
  OpFoldResult x = unknown(b.getIndexType()), four = b.getIndexAttr(4);
  OpFoldResult sum = affine::makeComposedFoldedAffineApply(b, loc, d0 + d1, {x, four});
  CHECK((affine::makeComposedFoldedAffineApply(b, loc, d0 - d1, {sum, four}) == x));
  CHECK((affine::makeComposedFoldedAffineApply(b, loc, d0 - d1, {sum, x}) == four));
}

TEST_CASE_METHOD(ScalarFixture, "composing affine.apply ops does not grow without bound", "[scalar]") {
  AffineExpr d0 = b.getAffineDimExpr(0);
  Value value = unknown(b.getIndexType());
  uint64_t largest = 0;
  for (int i = 0; i < 100; ++i) {
    auto apply = affine::makeComposedAffineApply(b, loc, d0.floorDiv(3) + d0 % 7 * 5, {value});
    largest = std::max(largest, apply.getMap().getTreeSize());
    value = apply;
  }
  CHECK(largest < 1000);
}
