// Formulas in SMT-LIB, the language of solvers. They are kept as text, each under a name:
//
//   (define-fun t0 () (_ BitVec 8) (bvadd x0 x1))
//   (define-fun t1 () Bool (= t0 (_ bv0 8)))
//
// The same text always gets the same name. So what two functions compute alike is shared, and drops out of
// the comparison before a solver sees it.
#pragma once

#include "minir/Dialect/Arith/IR/ScalarKernel.h"

#include <map>
#include <vector>

namespace minir::check {

/// A name or a literal.
using Term = std::string;
inline constexpr const char *kTrue = "true", *kFalse = "false";

std::string getBitsSort(unsigned width);
/// A bit vector for an integer, and a FloatingPoint for a float.
std::string getSort(ScalarType type);
/// "8 24" for f32.
std::string getFloatWidths(const fltSemantics &format);
Term getBitsLiteral(uint64_t bits, unsigned width);
/// False for the floats that IEEE 754 does not know, and for `i0`.
bool hasSort(ScalarType type);

class Formulas {
public:
  /// An unknown of the input, whose value a model gives.
  Term addVariable(unsigned width, StringRef comment);
  Term define(StringRef sort, const std::string &text);
  /// Some bits that encode `number`. SMT-LIB has only one NaN, so for that they are any NaN's.
  Term getSomeBits(const Term &number, ScalarType type);
  /// A function of which nothing is known but that equal arguments give equal results.
  std::string declareFunction(StringRef opName, const std::string &signature);

  // These leave out what is plainly true or false.
  Term negate(const Term &a);
  Term both(const Term &a, const Term &b);
  Term either(const Term &a, const Term &b);
  Term equal(const Term &a, const Term &b);
  Term choose(StringRef sort, const Term &condition, const Term &a, const Term &b);

  /// The text that asks for values of the variables that make `goal` true.
  std::string writeQuestion(const Term &goal, StringRef comment) const;
  size_t getNumVariables() const { return variables.size(); }
  /// The name of an op that has become an uninterpreted function, if any has.
  std::string uninterpretedOp;

private:
  Term add(const std::string &key, function_ref<std::string(const Term &)> declare);

  std::vector<std::string> variables, definitions;
  std::map<std::string, Term> names;
};

} // namespace minir::check
