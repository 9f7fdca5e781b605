// Tells a driver that will never end from one that has much to do.
//
// No test can be sure, so this is a budget, far above what real patterns need. As it runs out the guard notes
// which steps succeed: those are the cycle.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

class RunawayGuard {
public:
  void reset(size_t numOps) {
    remaining = kBaseBudget + kBudgetPerOp * numOps;
    culprits.clear();
  }

  /// Shortens the budget to the steps needed to learn the names.
  void giveUpSoon() { remaining = remaining < kNumWatched ? remaining : kNumWatched; }

  /// Counts a successful step, and reports an error if it is one too many.
  LogicalResult count(StringRef stepName, OperationName opName, Location loc) {
    ++numSteps;
    if (--remaining >= kNumWatched) [[likely]]
      return success();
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

private:
  static constexpr size_t kBaseBudget = 100'000, kBudgetPerOp = 100, kNumWatched = 64;
  size_t remaining = kBaseBudget, numSteps = 0;
  SmallVector<std::string, 0> culprits;
};

} // namespace minir::detail
