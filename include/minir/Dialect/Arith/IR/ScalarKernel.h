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

/// The operands on which an op has no result, as bits. Its row in a table names them, and the folder, the
/// interpreter and the prover all go by that.
namespace hazard {
enum : unsigned {
  None = 0,
  // Undefined behaviour.
  ZeroDivisor = 1 << 0,
  QuotientOverflow = 1 << 1, ///< The least number, divided by -1.
  // Poison.
  OversizedShift = 1 << 2,
  SignedMisfit = 1 << 3, ///< A float whose whole part is no integer of the result's type.
  UnsignedMisfit = 1 << 4,
  ZeroToNegativePower = 1 << 5,
  // Poison, but only under the flag nsw or nuw.
  WrappedSum = 1 << 6,
  WrappedDifference = 1 << 7,
  WrappedProduct = 1 << 8,
  WrappedShift = 1 << 9,
  LostBits = 1 << 10,

  SignedDivision = ZeroDivisor | QuotientOverflow,
  LeftShift = OversizedShift | WrappedShift,
  OnlyWithFlags = WrappedSum | WrappedDifference | WrappedProduct | WrappedShift | LostBits
};
} // namespace hazard

struct ScalarKernel {
  static constexpr unsigned kMaxOperands = 3, kMaxResults = 2;
  using Evaluate = bool(const ScalarKernel &kernel, const uint64_t *operands, uint64_t *results);

  /// Nothing if the op has no kernel, or works on something other than a ScalarType.
  static std::optional<ScalarKernel> get(Operation *op);

  /// Returns false where the operands meet a hazard. Overflow and fast-math flags are ignored.
  bool operator()(const uint64_t *operands, uint64_t *results) const {
    return evaluate(*this, operands, results);
  }
  /// Whether they meet one of `among`, leaving out those that need a flag.
  bool meets(unsigned among, const uint64_t *operands) const {
    return (among & ~hazard::OnlyWithFlags) != 0 && testHazards(among, operands);
  }
  /// Whether `bits`, the result for `operands`, differs from the exact one, which nsw or nuw would make
  /// poison.
  bool wraps(const uint64_t *operands, uint64_t bits, bool isSigned) const;
  bool testHazards(unsigned among, const uint64_t *operands) const;

  Evaluate *evaluate;
  ScalarType firstOperand, lastOperand, result;
  unsigned mode = 0; ///< The op's first attribute, if that is an integer: a predicate or a rounding mode.
  unsigned hazards = hazard::None;
};

/// The trait of an op that has a kernel, which is its `static ScalarKernel::Evaluate evaluate`. If that can
/// return false, `static constexpr unsigned kHazards` says where.
struct HasScalarKernel {
  struct Row {
    ScalarKernel::Evaluate *evaluate;
    unsigned hazards;
  };
  template <class OpT> static constexpr unsigned getHazards() {
    if constexpr (requires { OpT::kHazards; })
      return OpT::kHazards;
    else
      return hazard::None;
  }
  template <class OpT> static void attachTo(OpInfo &info) {
    static constexpr Row row = {&OpT::evaluate, getHazards<OpT>()};
    info.addInterface(TypeID::get<HasScalarKernel>(), &row);
  }
};

/// Runs the op's kernel on constant operands, be they numbers or dense elements, and gives one of its
/// results. Null if an operand is not constant or the result is undefined for some element. Splats stay
/// splats.
Attribute foldWithScalarKernel(Operation *op, ArrayRef<Attribute> operands, unsigned resultNumber = 0);

} // namespace minir
