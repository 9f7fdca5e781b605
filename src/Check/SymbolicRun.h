// Running a function on unknown inputs, to get formulas for all that it does.
#pragma once

#include "Check/Encoding.h"
#include "Interpreter/Behaviour.h"
#include "Interpreter/Looseness.h"

namespace minir::check {

struct Output {
  Symbolic number;
  bool isLoose; ///< Whether fast-math lets it be rounded otherwise.
};

/// One way for a function to end.
struct Ending {
  Term when = kFalse;
  std::vector<Output> outputs;
};

struct Summary {
  /// By their form, a text that stands for all but the numbers: the shapes, the prints, the failed assertion.
  std::map<std::string, Ending> endings;
  Term isUndefined = kFalse;
  /// Where it was not followed to its end.
  Term isCutShort = kFalse;
  /// If not empty, why there are no formulas.
  std::string obstacle;
  std::optional<Location> obstacleLoc;
};

/// For each value of an input, its elements.
using Unknowns = std::vector<std::vector<Symbolic>>;

/// `model` gives the shapes and the overlaps of the input; `unknowns` take the place of its numbers.
Summary summarize(FunctionOpInterface function, const detail::InputSpace &space,
                  const detail::Looseness &looseness, const detail::Input &model, const Unknowns &unknowns,
                  Formulas &formulas, int64_t &stepsLeft);

/// Whether `summarize` knows the op as it is, without its lowering.
bool canRunOnUnknowns(Operation *op);

} // namespace minir::check
