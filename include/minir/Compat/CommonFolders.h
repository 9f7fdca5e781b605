// Folding an elementwise op on constants: scalars, splats and dense tensors alike.
//
//   return constFoldBinaryOp<IntegerAttr>(adaptor.getOperands(), [](APInt a, APInt b) { return a + b; });
#pragma once

#include "minir/IR/BuiltinAttributes.h"
#include "minir/Support/STLExtras.h"

namespace minir {
namespace detail {

/// `calculate` takes one element of each operand, and gives an element or nothing.
template <class AttrT, size_t... I, class Calculate>
Attribute foldElements(ArrayRef<Attribute> operands, Type resultType, Calculate calculate) {
  using Element = decltype(AttrT().getValue());
  if (!(isa<TypedAttr>(operands[I]) && ...))
    return {};
  Type type = cast<TypedAttr>(operands[0]).getType();
  if (((cast<TypedAttr>(operands[I]).getType() != type) || ...))
    return {};
  resultType = resultType ? resultType : type;
  if ((isa<AttrT>(operands[I]) && ...)) {
    std::optional<Element> result = calculate(cast<AttrT>(operands[I]).getValue()...);
    return result ? AttrT::get(resultType, *result) : Attribute();
  }

  using Dense = std::conditional_t<std::is_same_v<Element, APInt>, DenseIntElementsAttr, DenseFPElementsAttr>;
  if (!(isa<Dense>(operands[I]) && ...))
    return {};
  bool isSplat = (cast<Dense>(operands[I]).isSplat() && ...);
  SmallVector<Element> results;
  for (int64_t i = 0, size = isSplat ? 1 : cast<Dense>(operands[0]).size(); i < size; ++i) {
    std::optional<Element> result = calculate(cast<Dense>(operands[I]).template getValues<Element>()[i]...);
    if (!result)
      return {};
    results.push_back(*result);
  }
  return DenseElementsAttr::get(cast<ShapedType>(resultType), ArrayRef<Element>(results));
}

} // namespace detail

// The second and third template arguments are MLIR's, for the element and for poison. They are not needed.

template <class AttrT, class = void, class = void, class Calculate>
Attribute constFoldBinaryOp(ArrayRef<Attribute> operands, Type resultType, Calculate calculate) {
  return detail::foldElements<AttrT, 0, 1>(operands, resultType, calculate);
}
template <class AttrT, class = void, class = void, class Calculate>
Attribute constFoldBinaryOp(ArrayRef<Attribute> operands, Calculate calculate) {
  return detail::foldElements<AttrT, 0, 1>(operands, Type(), calculate);
}
template <class AttrT, class = void, class = void, class Calculate>
Attribute constFoldUnaryOp(ArrayRef<Attribute> operands, Calculate calculate) {
  return detail::foldElements<AttrT, 0>(operands, Type(), calculate);
}
template <class AttrT, class = void, class = void, class... Args>
Attribute constFoldBinaryOpConditional(ArrayRef<Attribute> operands, Args... args) {
  return constFoldBinaryOp<AttrT>(operands, args...);
}
template <class AttrT, class = void, class = void, class... Args>
Attribute constFoldUnaryOpConditional(ArrayRef<Attribute> operands, Args... args) {
  return constFoldUnaryOp<AttrT>(operands, args...);
}

} // namespace minir
