// The passes of a classic compiler's middle. docs/course.md sets each as an assignment.
#pragma once

#include "minir/Pass/Pass.h"

namespace minir {

struct Mem2RegOptions {
  /// Afterwards, also erase unreachable blocks and merge equal ones.
  bool enableRegionSimplification = false;
};
/// `--mem2reg`: variables in memory become SSA values. See Mem2Reg.h.
std::unique_ptr<Pass> createMem2Reg(Mem2RegOptions options = {});

/// `--control-flow-sink`: an op without effects moves into the one branch that uses it.
std::unique_ptr<Pass> createControlFlowSinkPass();

namespace arith {
/// `--int-range-optimizations`: replaces each integer whose range has one value, comparisons among them, and
/// drops the remainders that change nothing.
std::unique_ptr<Pass> createIntRangeOptimizationsPass();
} // namespace arith

namespace scalar {
/// Those, and the passes of ViewCFG.h.
void registerPasses();
} // namespace scalar

} // namespace minir
