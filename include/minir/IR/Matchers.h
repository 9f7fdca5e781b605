// Small matchers for what defines a value: `matchPattern(value, m_ConstantInt(&n))`.
//
// A matcher is anything with `bool match(Operation *)`, `bool match(Attribute)` or `bool match(Value)`. One
// that looks at attributes also matches a constant op that gives such an attribute. For numbers, a splat
// counts as its element.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

/// The attribute that a ConstantLike op gives; null for any other op.
Attribute getConstantValue(Operation *op);
inline Attribute getConstantValue(Value value) {
  Operation *op = value.getDefiningOp();
  return op && op->hasTrait<ConstantLike>() ? getConstantValue(op) : Attribute();
}

template <class Matcher> bool matchPattern(Attribute attr, const Matcher &matcher) {
  return attr && matcher.match(attr);
}
template <class Matcher> bool matchPattern(Operation *op, const Matcher &matcher) {
  if constexpr (requires { matcher.match(op); })
    return op && matcher.match(op);
  else
    return op && matchPattern(getConstantValue(op), matcher);
}
template <class Matcher> bool matchPattern(Value value, const Matcher &matcher) {
  if constexpr (requires { matcher.match(value); })
    return matcher.match(value);
  else
    return matchPattern(value.getDefiningOp(), matcher);
}

namespace detail {

/// The element of a splat; any other attribute as it is.
Attribute getScalarOrSplat(Attribute attr);

struct IntMatcher {
  bool (*test)(const APInt &);
  APInt *bound = nullptr;
  bool match(Attribute attr) const;
};
struct FloatMatcher {
  bool (*test)(const APFloat &);
  APFloat *bound = nullptr;
  bool match(Attribute attr) const;
};

template <class AttrT> struct ConstantMatcher {
  AttrT *bound = nullptr;
  bool match(Operation *op) const { return match(getConstantValue(op)); }
  bool match(Attribute attr) const {
    if (bound && isa<AttrT>(attr))
      *bound = cast<AttrT>(attr);
    return isa<AttrT>(attr);
  }
};

struct ValueMatcher {
  Value required;
  Value *bound = nullptr;
  bool match(Value value) const {
    if (bound)
      *bound = value;
    return !required || value == required;
  }
};

template <class OpT, class... Operands> struct OpMatcher {
  std::tuple<Operands...> operands;
  bool match(Operation *op) const {
    if (!isa<OpT>(op) || (sizeof...(Operands) > 0 && op->getNumOperands() != sizeof...(Operands)))
      return false;
    [[maybe_unused]] unsigned index = 0;
    return std::apply(
        [&](const auto &...each) { return (matchPattern(op->getOperand(index++), each) && ...); }, operands);
  }
};

struct NameMatcher {
  StringRef name;
  bool match(Operation *op) const { return op->getName().getStringRef() == name; }
};

struct AttrNameMatcher {
  StringRef name;
  bool match(Operation *op) const { return op->hasAttr(name); }
};

} // namespace detail

inline detail::ConstantMatcher<Attribute> m_Constant() { return {}; }
template <class AttrT> detail::ConstantMatcher<AttrT> m_Constant(AttrT *bound) { return {bound}; }

inline detail::IntMatcher m_ConstantInt(APInt *bound) { return {nullptr, bound}; }
detail::IntMatcher m_Zero();
detail::IntMatcher m_NonZero();
detail::IntMatcher m_One();

inline detail::FloatMatcher m_ConstantFloat(APFloat *bound) { return {nullptr, bound}; }
detail::FloatMatcher m_AnyZeroFloat();
detail::FloatMatcher m_PosZeroFloat();
detail::FloatMatcher m_NegZeroFloat();
detail::FloatMatcher m_OneFloat();
detail::FloatMatcher m_NaNFloat();
detail::FloatMatcher m_PosInfFloat();
detail::FloatMatcher m_NegInfFloat();

/// An `OpT`, and, if any matchers are given, one for each of its operands.
template <class OpT, class... Operands> detail::OpMatcher<OpT, Operands...> m_Op(Operands... operands) {
  return {{operands...}};
}

inline detail::NameMatcher m_Op(StringRef opName) { return {opName}; }
inline detail::AttrNameMatcher m_Attr(StringRef attrName) { return {attrName}; }

namespace matchers {
inline detail::ValueMatcher m_Any(Value *bound = nullptr) { return {nullptr, bound}; }
inline detail::ValueMatcher m_Val(Value required) { return {required}; }
} // namespace matchers

} // namespace minir
