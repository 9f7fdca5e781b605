// What an arith or math op computes on one element, as a function of raw bits.
//
// The constant folder and the interpreter both call these, so they cannot disagree. An integer is its bits,
// with those above its width zero; an index is 64 bits wide; a float is its encoding.
//
//   std::optional<ScalarKernel> add = ScalarKernel::get(op);   // Once per op.
//   uint64_t operands[] = {200, 100}, sum;
//   bool isDefined = (*add)(operands, &sum);                   // Once per element: 44, for i8.
#pragma once

#include "minir/IR/Operation.h"

namespace minir {

struct ScalarType {
  unsigned width = 0;
  const fltSemantics *format = nullptr; ///< Null for an integer or an index.

  /// Describes `type`, or its elements. Nothing unless they are numbers of at most 64 bits.
  static std::optional<ScalarType> get(Type type);
};

struct ScalarKernel {
  static constexpr unsigned kMaxOperands = 3, kMaxResults = 2;
  using Evaluate = bool(const ScalarKernel &kernel, const uint64_t *operands, uint64_t *results);

  /// Nothing if the op has no kernel, or works on something other than a ScalarType.
  static std::optional<ScalarKernel> get(Operation *op);

  /// Returns false where the op has no defined result: division by zero, a quotient that overflows, a shift
  /// by the width or more, a float that does not fit an integer. Overflow and fast-math flags are ignored.
  bool operator()(const uint64_t *operands, uint64_t *results) const {
    return evaluate(*this, operands, results);
  }

  Evaluate *evaluate;
  ScalarType firstOperand, lastOperand, result;
  unsigned mode = 0; ///< The op's first attribute, if that is an integer: a predicate or a rounding mode.
};

/// The trait of an op that has a kernel, which is its `static ScalarKernel::Evaluate evaluate`.
struct HasScalarKernel {
  template <class OpT> static void attachTo(OpInfo &info) {
    info.addInterface(TypeID::get<HasScalarKernel>(), reinterpret_cast<const void *>(&OpT::evaluate));
  }
};

/// Runs the op's kernel on constant operands, be they numbers or dense elements, and gives one of its
/// results. Null if an operand is not constant or the result is undefined for some element. Splats stay
/// splats.
Attribute foldWithScalarKernel(Operation *op, ArrayRef<Attribute> operands, unsigned resultNumber = 0);

} // namespace minir
