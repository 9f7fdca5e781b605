// The matchers of constant numbers.
#include "minir/IR/Matchers.h"

namespace minir {

Attribute detail::getScalarOrSplat(Attribute attr) {
  auto splat = dyn_cast<SplatElementsAttr>(attr);
  return splat ? splat.getSplatValue<Attribute>() : attr;
}

template <class NumberAttr, class Matcher> static bool matchNumber(Attribute attr, const Matcher &matcher) {
  auto number = dyn_cast<NumberAttr>(detail::getScalarOrSplat(attr));
  if (!number || (matcher.test && !matcher.test(number.getValue())))
    return false;
  if (matcher.bound)
    *matcher.bound = number.getValue();
  return true;
}

bool detail::IntMatcher::match(Attribute attr) const { return matchNumber<IntegerAttr>(attr, *this); }
bool detail::FloatMatcher::match(Attribute attr) const { return matchNumber<FloatAttr>(attr, *this); }

// clang-format off
detail::IntMatcher m_Zero() { return {[](const APInt &x) { return x.isZero(); }}; }
detail::IntMatcher m_NonZero() { return {[](const APInt &x) { return !x.isZero(); }}; }
detail::IntMatcher m_One() { return {[](const APInt &x) { return x.isOne(); }}; }

detail::FloatMatcher m_AnyZeroFloat() { return {[](const APFloat &x) { return x.isZero(); }}; }
detail::FloatMatcher m_PosZeroFloat() { return {[](const APFloat &x) { return x.isZero() && !x.isNegative(); }}; }
detail::FloatMatcher m_NegZeroFloat() { return {[](const APFloat &x) { return x.isZero() && x.isNegative(); }}; }
detail::FloatMatcher m_OneFloat() { return {[](const APFloat &x) { return x.convertToDouble() == 1; }}; }
detail::FloatMatcher m_NaNFloat() { return {[](const APFloat &x) { return x.isNaN(); }}; }
detail::FloatMatcher m_PosInfFloat() { return {[](const APFloat &x) { return x.isInfinity() && !x.isNegative(); }}; }
detail::FloatMatcher m_NegInfFloat() { return {[](const APFloat &x) { return x.isInfinity() && x.isNegative(); }}; }
// clang-format on

} // namespace minir
