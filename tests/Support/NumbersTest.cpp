// APInt and APFloat at the edges of their ranges.
#include "Catch.h"
#include "minir/Support/APFloat.h"

#include <cmath>

using namespace minir;

TEST_CASE("APInt wraps to its width and reports overflow", "[support]") {
  CHECK((APInt(8, 200) + 100).getZExtValue() == 44);
  CHECK(APInt(8, 200).sext(16).getZExtValue() == 0xffc8);
  CHECK(APInt(8, -7).srem(APInt(8, 2)).getSExtValue() == -1);
  CHECK(APInt(8, 0x80).ashr(100).isAllOnes());
  CHECK(APInt(0, 5).getSExtValue() == 0);

  APInt minimum = APInt::getSignedMinValue(64), minusOne = APInt::getAllOnes(64);
  CHECK(minimum.sdiv(minusOne).isMinSignedValue());
  bool overflow;
  minimum.smul_ov(minusOne, overflow);
  CHECK(overflow);
  minimum.ssub_ov(minusOne, overflow);
  CHECK_FALSE(overflow);
  minimum.usub_ov(minusOne, overflow);
  CHECK(overflow);
}

TEST_CASE("every 16-bit float survives a double, and halfway cases round to even", "[support]") {
  for (const fltSemantics *format : {&APFloat::IEEEhalf(), &APFloat::BFloat()}) {
    int wrong = 0;
    for (uint64_t bits = 0; bits + 1 < format->infinity(); ++bits) {
      double value = format->decode(bits), halfway = (value + format->decode(bits + 1)) / 2;
      wrong += format->encode(value) != bits;
      wrong += format->encode(-value) != (bits | format->signBit());
      wrong += format->encode(halfway) != bits + bits % 2;
      wrong += format->encode(std::nextafter(halfway, 0)) != bits;
      wrong += format->encode(std::nextafter(halfway, INFINITY)) != bits + 1;
    }
    CHECK(wrong == 0);
  }
  CHECK(APFloat::IEEEhalf().decode(0x3c00) == 1);
  CHECK(APFloat::IEEEhalf().encode(65519) == 0x7bff);
  CHECK(APFloat::IEEEhalf().encode(65520) == 0x7c00);
  CHECK(APFloat::IEEEhalf().encode(1e300) == 0x7c00);
}

TEST_CASE("the upper half of a product is exact", "[support]") {
  CHECK(multiplyHigh(UINT64_MAX, UINT64_MAX) == UINT64_MAX - 1);
  CHECK(multiplyHigh(0x123456789abcdef0, 0xfedcba9876543210) == 0x121fa00ad77d7422);
}

TEST_CASE("a large integer is rounded to f32 only once", "[support]") {
  uint64_t justAboveHalfway = (uint64_t(1) << 60) + (uint64_t(1) << 36) + 1;
  CHECK(APFloat::IEEEsingle().encodeInteger(justAboveHalfway, false) == 0x5d800001);
}

TEST_CASE("NaNs keep their payload, and a new one is positive", "[support]") {
  const fltSemantics &f32 = APFloat::IEEEsingle();
  CHECK((APFloat(1.0f) + APFloat::fromBits(f32, 0xff800123)).getBits() == 0xffc00123);
  CHECK((APFloat::getInf(f32) - APFloat::getInf(f32)).getBits() == 0x7fc00000);
  CHECK((APFloat(-0.0f) + APFloat(-0.0f)).isNegZero());

  APFloat tenth(0.1);
  bool losesInfo;
  tenth.convert(f32, APFloat::rmNearestTiesToEven, &losesInfo);
  CHECK(losesInfo);
  CHECK(tenth.bitwiseIsEqual(APFloat(0.1f)));
}
