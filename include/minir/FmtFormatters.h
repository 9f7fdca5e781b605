// Lets fmt print the IR: `fmt::print("{} has type {:>8}\n", value, value.getType())`.
//
// It takes a type, attribute, value, op (as its class, or `*op`), op name, location, affine map or affine
// expression, and gives the text that `<<` does. The format specifications are those of a string. No other
// header of minir includes this one, or fmt. The program must link fmt itself.
#pragma once

#include "minir/IR/AffineMap.h"
#include "minir/IR/OpDefinition.h"

#include <fmt/format.h>

namespace minir::detail {
template <class T, class... Bases>
concept DerivedFromAny = (std::is_base_of_v<Bases, T> || ...);
template <class T>
concept FormatsAsIR = DerivedFromAny<T, Type, Attribute, Value, OpState, Operation, OperationName,
                                     OpFoldResult, Location, AffineMap, AffineExpr>;
} // namespace minir::detail

template <minir::detail::FormatsAsIR T> struct fmt::formatter<T> : fmt::formatter<fmt::string_view> {
  template <class Context> auto format(const T &entity, Context &context) const {
    std::string text;
    minir::raw_string_ostream os(text);
    os << entity;
    return formatter<string_view>::format(text, context);
  }
};
