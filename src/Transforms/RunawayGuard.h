// Tells a driver that will never end from one that has much to do.
//
// No test can be sure, so these are budgets, far above what real patterns need: one of steps in an iteration,
// and one of iterations. As either runs out the guard notes which steps succeed: those are the cycle.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

class RunawayGuard {
public:
  /// How many steps are left when the guard starts to note their names.
  static constexpr size_t kNumWatched = 64;

  void beginIteration(size_t numOps) {
    if (numIterations++ == 0)
      mostIterations = kBaseIterations + numOps;
    if (numIterations > mostIterations)
      return giveUpSoon();
    remaining = budget = kBaseBudget + kBudgetPerOp * numOps;
    hasGivenUp = false;
    culprits.clear();
  }

  /// Forgets the steps so far, for a driver that has a limit of its own on the kind just taken.
  void refund() {
    if (!hasGivenUp)
      remaining = budget;
  }

  /// Shortens the budget to the steps needed to learn the names.
  void giveUpSoon() {
    remaining = remaining < kNumWatched ? remaining : kNumWatched;
    hasGivenUp = true;
  }

  bool isAboutToWatch() const { return remaining == kNumWatched && !hasGivenUp; }

  /// Counts a successful step, and reports an error if it is one too many.
  LogicalResult count(StringRef stepName, OperationName opName, Location loc) {
    ++numSteps;
    --remaining;
    return remaining >= kNumWatched ? success() : watch(stepName, opName, loc);
  }

private:
  [[gnu::noinline]] LogicalResult watch(StringRef stepName, OperationName opName, Location loc) {
    std::string step = "'" + stepName.str() + "' on '" + opName.getStringRef().str() + "'";
    if (!is_contained(culprits, step))
      culprits.push_back(step);
    if (remaining > 0)
      return success();
    InFlightDiagnostic error = emitError(loc)
                               << "rewriting does not converge: after " << numSteps << " rewrites, ";
    const char *separator = "";
    for (const std::string &culprit : culprits)
      error << std::exchange(separator, " and ") << culprit;
    return error << (culprits.size() == 1 ? " still applies" : " still apply in turn");
  }

  static constexpr size_t kBaseBudget = 100'000, kBudgetPerOp = 100, kBaseIterations = 1000;
  size_t budget = kBaseBudget, remaining = kBaseBudget, numSteps = 0;
  size_t numIterations = 0, mostIterations = 0;
  bool hasGivenUp = false;
  SmallVector<std::string, 0> culprits;
};

} // namespace minir::detail
