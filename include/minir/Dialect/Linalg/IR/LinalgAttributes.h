// The enums and attribute classes of the linalg dialect.
#pragma once

#include "minir/Dialect/Utils/StructuredOpsUtils.h"
#include "minir/IR/EnumAttr.h"

namespace minir::linalg {

/// How an input is converted to the element type of the init.
enum class TypeFn { cast_signed, cast_unsigned };

/// A scalar function, of one argument up to `erf`, of two up to `powf`, and of three after that.
enum class ElementwiseKind {
  // clang-format off
  exp, log, abs, ceil, floor, negf, reciprocal, round, sqrt, rsqrt, square, tanh, erf,
  add, sub, mul, div, div_unsigned, max_signed, min_signed, max_unsigned, min_unsigned, powf,
  select
  // clang-format on
};

const EnumInfo &getEnumInfo(TypeFn);
const EnumInfo &getEnumInfo(ElementwiseKind);

using TypeFnAttr = EnumAttr<TypeFn>;
using ElementwiseKindAttr = EnumAttr<ElementwiseKind>;
using IteratorTypeAttr = EnumAttr<utils::IteratorType>;

struct AffineMapArrayAttr : ArrayAttr {
  using ArrayAttr::ArrayAttr;
  static constexpr auto description = "an array of affine maps";
  static bool classof(Attribute attr);
};

struct IteratorTypeArrayAttr : ArrayAttr {
  using ArrayAttr::ArrayAttr;
  static constexpr auto description = "an array of iterator types";
  static bool classof(Attribute attr);
};

inline bool isParallelIterator(utils::IteratorType type) { return type == utils::IteratorType::parallel; }
inline bool isReductionIterator(utils::IteratorType type) { return type == utils::IteratorType::reduction; }

} // namespace minir::linalg
