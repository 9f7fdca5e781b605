// What the ops of arith, index and math compute, as formulas.
#pragma once

#include "Check/Formulas.h"
#include "minir/Interpreter/RuntimeValue.h"

namespace minir::check {

/// A number that depends on the input.
struct Symbolic {
  ScalarType type;
  Term value;
  /// For an integer that is `value`. For a float it also tells one NaN from another.
  Term bits;
  Term isPoison = kFalse;
};

Symbolic fromBits(Formulas &formulas, ScalarType type, const Term &bits);
/// An element that is not Unknown.
Symbolic fromElement(Formulas &formulas, ScalarType type, Element element);
/// The truth of an `i1`.
Term isSet(Formulas &formulas, const Symbolic &flag);
Symbolic choose(Formulas &formulas, const Term &condition, const Symbolic &a, const Symbolic &b);

/// Whether the op has a kernel that is known here, on types that have a sort.
bool canEncode(Operation *op);

struct Encoded {
  SmallVector<Symbolic, 2> results;
  Term isUndefined = kFalse; ///< Where the op has undefined behaviour.
};
/// Applies such an op to one element of each operand.
Encoded encode(Formulas &formulas, Operation *op, ArrayRef<Symbolic> operands);

} // namespace minir::check
