// Proves a rewrite right, or finds the input on which it is wrong, as minir-check does:
//
//   Verdict verdict = checkRefinement(before, after);
//
// It tests first. Then it asks a solver, which is a program on PATH, and runs what that finds before
// believing it. An op of your own is proved through its LowerableOpInterface.
#pragma once

#include "minir/Interpreter/RewriteChecker.h"

namespace minir {

struct CheckOptions {
  /// A program that reads SMT-LIB, or "none". By default z3, or else cvc5.
  std::string solver = {};
  int64_t solverSeconds = 10; ///< For each question.
  /// How many inputs to try where there is no proof.
  int64_t numInputs = 1 << 16;
  /// Lists of arguments to try before any others.
  std::vector<SmallVector<Attribute>> inputs = {};
  /// Gets the questions for the solver, whether or not they need to be asked.
  raw_ostream *smt = nullptr;
  RewriteChecker::Options tests = {};
};

/// The functions must be valid. They may be in different modules of one context.
Verdict checkRefinement(FunctionOpInterface before, FunctionOpInterface after,
                        const CheckOptions &options = {});

/// For `RewriteChecker checker(withProofs());`, which is `--check-rewrites=prove`.
RewriteChecker::Options withProofs(const CheckOptions &options = {.numInputs = 1000});

} // namespace minir
