// The two analyses that every sparse one stands on.
#pragma once

#include "minir/Analysis/DataFlow/ConstantPropagationAnalysis.h"

namespace minir::dataflow {

inline void loadBaselineAnalyses(DataFlowSolver &solver) {
  solver.load<DeadCodeAnalysis>();
  solver.load<SparseConstantPropagation>();
}

} // namespace minir::dataflow
