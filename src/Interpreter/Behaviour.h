// What a function does on a few seeded inputs, recorded so that it can be held to it after a change.
#pragma once

#include "minir/Interpreter/Arguments.h"
#include "minir/Interpreter/RewriteChecker.h"

#include <vector>

namespace minir::detail {

class Behaviour {
public:
  /// Runs the function, which must be valid. If no run finishes, `getObstacle` says why.
  Behaviour(FunctionOpInterface function, Interpreter &interpreter, const RewriteChecker::Options &options);

  struct Difference {
    std::string what;
    SmallVector<Attribute> arguments;
    /// Where the function fails, if that is the difference.
    std::optional<Location> faultLoc;
  };
  /// Runs the function as it is now. What it does becomes the record, unless it differs or cannot be run.
  std::optional<Difference> update(FunctionOpInterface function, Interpreter &interpreter);

  /// Why the function is not, or no longer, checked; empty if it is.
  StringRef getObstacle() const { return obstacle; }
  /// Whether its runs have taken all the steps that one function may have.
  bool isOverBudget() const { return stepsLeft < 0; }
  FunctionType getType() const { return type; }

private:
  struct Sample {
    SmallVector<Attribute> arguments;
    RunOutcome outcome;
    std::string printed, error;
    std::optional<Location> errorLoc;
  };
  Sample run(FunctionOpInterface function, ArrayRef<Attribute> arguments, Interpreter &interpreter);
  std::string compare(const Sample &before, const Sample &after) const;
  std::string compare(const RuntimeValue &before, const RuntimeValue &after, Type valueType) const;
  bool isRefinedBy(Element before, Element after, Type elementType) const;

  FunctionType type;
  std::vector<Sample> samples;
  std::string obstacle;
  double tolerance;
  bool allowsRounding;
  int64_t stepsLeft;
};

} // namespace minir::detail
