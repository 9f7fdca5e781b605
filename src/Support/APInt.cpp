// The parts of APInt that can fail or overflow. They compute the true result in 128 bits.
#include "minir/Support/APInt.h"

#include "Support/Int128.h"
#include "minir/Support/Hashing.h"
#include "minir/Support/raw_ostream.h"

namespace minir {

static APInt checkDivisor(APInt divisor) {
  if (divisor.isZero())
    reportFatalError("division of an APInt by zero");
  return divisor;
}

APInt APInt::udiv(APInt rhs) const { return {width, bits / checkDivisor(alike(rhs)).bits}; }
APInt APInt::urem(APInt rhs) const { return {width, bits % checkDivisor(alike(rhs)).bits}; }

APInt APInt::sdiv(APInt rhs) const {
  APInt magnitude = abs().udiv(rhs.abs());
  return isNegative() != rhs.isNegative() ? -magnitude : magnitude;
}
APInt APInt::srem(APInt rhs) const { return *this - sdiv(rhs) * rhs; }

static APInt compareSigned(APInt wrapped, Int128 exact, bool &overflow) {
  overflow = wrapped.getSExtValue() != exact;
  return wrapped;
}
static APInt compareUnsigned(APInt wrapped, Int128 exact, bool &overflow) {
  overflow = wrapped.getZExtValue() != exact;
  return wrapped;
}

APInt APInt::sadd_ov(APInt rhs, bool &overflow) const {
  return compareSigned(*this + rhs, Int128(getSExtValue()) + rhs.getSExtValue(), overflow);
}
APInt APInt::ssub_ov(APInt rhs, bool &overflow) const {
  return compareSigned(*this - rhs, Int128(getSExtValue()) - rhs.getSExtValue(), overflow);
}
APInt APInt::smul_ov(APInt rhs, bool &overflow) const {
  return compareSigned(*this * rhs, Int128(getSExtValue()) * rhs.getSExtValue(), overflow);
}
APInt APInt::uadd_ov(APInt rhs, bool &overflow) const {
  return compareUnsigned(*this + rhs, Int128(bits) + rhs.bits, overflow);
}
APInt APInt::usub_ov(APInt rhs, bool &overflow) const {
  return compareUnsigned(*this - rhs, Int128(bits) - rhs.bits, overflow);
}
APInt APInt::umul_ov(APInt rhs, bool &overflow) const {
  return compareUnsigned(*this * rhs, Int128(bits) * rhs.bits, overflow);
}

void APInt::print(raw_ostream &os, bool isSigned) const {
  if (isSigned)
    os << getSExtValue();
  else
    os << bits;
}

raw_ostream &operator<<(raw_ostream &os, const APInt &value) { return os << value.getSExtValue(); }
uint64_t hash_value(const APInt &value) { return hash_combine(value.getBitWidth(), value.getZExtValue()); }

} // namespace minir
