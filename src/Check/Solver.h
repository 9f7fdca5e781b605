// Asking a solver, which is another program, and is trusted to do nothing but say "unsat" truthfully.
#pragma once

#include "minir/Check/Check.h"

namespace minir::check {

struct Answer {
  enum Kind { Impossible, Found, NoAnswer } kind = NoAnswer;
  /// The solver's name, or why there is no answer.
  std::string text;
  /// The values of the variables, in order.
  SmallVector<uint64_t> model = {};
};

Answer askSolver(const std::string &question, size_t numVariables, const CheckOptions &options);

} // namespace minir::check
