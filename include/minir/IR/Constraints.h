// MLIR's names for common constraints on an op's fields: `(Operand, Input, TensorOf<F32, F64>)`.
//
// The names are short and likely to be someone's own, so no other header includes this one.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {
namespace detail {

template <class... Choices> std::string describeChoices() {
  std::string text;
  ((text += (text.empty() ? "" : " or ") + getConstraint<Choices>()->description.str()), ...);
  return text;
}

/// A `Shaped` whose elements satisfy one of `Elements`.
template <class Shaped, bool IsStatic, class... Elements> struct ShapedOf {
  using CppType = Shaped;
  static std::string describe() {
    std::string elements = describeChoices<Elements...>();
    return Shaped::description + std::string(IsStatic ? " with a static shape" : "") +
           (elements.empty() ? "" : " whose elements are each " + elements);
  }
  static bool classof(Type type) {
    auto shaped = dyn_cast<Shaped>(type);
    return shaped && (!IsStatic || shaped.hasStaticShape()) &&
           (isa<Elements>(shaped.getElementType()) || ...);
  }
};

template <unsigned Width, IntegerType::SignednessSemantics Signedness> struct IntegerOf {
  using CppType = IntegerType;
  static std::string describe() {
    constexpr const char *kPrefixes[] = {"i", "si", "ui"};
    return kPrefixes[Signedness] + std::to_string(Width);
  }
  static Type getFixedType(MLIRContext *context) { return IntegerType::get(context, Width, Signedness); }
  static bool classof(Type type) { return type == getFixedType(type.getContext()); }
};

/// A number of the one type that `Constraint` accepts.
template <class Number, class Constraint> struct NumberAttrOf : Number {
  using Number::Number;
  static std::string describe() { return "an attribute of type " + describeChoices<Constraint>(); }
  static Type getFixedType(MLIRContext *context) { return getConstraint<Constraint>()->fixedType(context); }
  static bool classof(Attribute attr) {
    return Number::classof(attr) && isa<Constraint>(cast<Number>(attr).getType());
  }
};

template <class Constraint> struct FloatAttrOf : NumberAttrOf<FloatAttr, Constraint> {
  using NumberAttrOf<FloatAttr, Constraint>::NumberAttrOf;
  using ValueType = APFloat;
};

} // namespace detail

template <unsigned Width> using I = detail::IntegerOf<Width, IntegerType::Signless>;
template <unsigned Width> using SI = detail::IntegerOf<Width, IntegerType::Signed>;
template <unsigned Width> using UI = detail::IntegerOf<Width, IntegerType::Unsigned>;
using I8 = I<8>;
using I16 = I<16>;
using I32 = I<32>;
using I64 = I<64>;
using SI8 = SI<8>;
using SI16 = SI<16>;
using SI32 = SI<32>;
using SI64 = SI<64>;
using UI8 = UI<8>;
using UI16 = UI<16>;
using UI32 = UI<32>;
using UI64 = UI<64>;
using BF16 = BFloat16Type;
using F16 = Float16Type;
using F32 = Float32Type;
using F64 = Float64Type;
using Index = IndexType;

using AnyType = Type;
using AnyInteger = IntegerType;
using AnyFloat = FloatType;
using AnyComplex = ComplexType;
using AnyShaped = ShapedType;
using AnyTensor = TensorType;
using AnyRankedTensor = RankedTensorType;
using AnyMemRef = MemRefType;

struct AnySignlessInteger {
  using CppType = IntegerType;
  static constexpr auto description = "a signless integer";
  static bool classof(Type type) { return type.isSignlessInteger(); }
};

template <class... Choices> struct AnyTypeOf {
  static std::string describe() { return detail::describeChoices<Choices...>(); }
  static bool classof(Type type) { return isa<Choices...>(type); }
};
using AnySignlessIntegerOrIndex = AnyTypeOf<AnySignlessInteger, Index>;

template <class... Elements> using TensorOf = detail::ShapedOf<TensorType, false, Elements...>;
template <class... Elements> using RankedTensorOf = detail::ShapedOf<RankedTensorType, false, Elements...>;
template <class... Elements>
using StaticShapeTensorOf = detail::ShapedOf<RankedTensorType, true, Elements...>;
template <class... Elements> using MemRefOf = detail::ShapedOf<MemRefType, false, Elements...>;
template <class... Elements> using StaticShapeMemRefOf = detail::ShapedOf<MemRefType, true, Elements...>;
template <class... Elements> using VectorOf = detail::ShapedOf<VectorType, false, Elements...>;
using AnyStaticShapeTensor = StaticShapeTensorOf<AnyType>;
using I1Tensor = TensorOf<I1>;
using I32Tensor = TensorOf<I32>;
using I64Tensor = TensorOf<I64>;
using F32Tensor = TensorOf<F32>;
using F64Tensor = TensorOf<F64>;

using AnyAttr = Attribute;
using StrAttr = StringAttr;
using I8Attr = detail::NumberAttrOf<IntegerAttr, I8>;
using I16Attr = detail::NumberAttrOf<IntegerAttr, I16>;
using I32Attr = detail::NumberAttrOf<IntegerAttr, I32>;
using IndexAttr = detail::NumberAttrOf<IntegerAttr, Index>;
using F32Attr = detail::FloatAttrOf<F32>;
using F64Attr = detail::FloatAttrOf<F64>;

} // namespace minir
