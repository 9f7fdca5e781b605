// The cost model of --linalg-fuse-kernels, which weighs what a fusion saves against what it repeats. See
// docs/kernels.md.
#pragma once

#include "minir/IR/Operation.h"

namespace minir::linalg {

/// What one fusion would change. A dynamic extent counts as 256.
struct FusionCost {
  Operation *producer, *consumer;
  /// Tensor bytes that are no longer written or read. Negative if more would be.
  double bytesSaved;
  /// Scalar ops that run in addition.
  double opsRepeated;
  /// Whether there is one kernel fewer.
  bool removesKernel;
  /// What the repeated ops cost beyond an addition each, in additions: for functions such as `exp`, and for
  /// reading against the order of the elements.
  double extraWork = 0;
};

/// Says whether a fusion is worth it.
using FusionCostModel = Function<bool(const FusionCost &)>;

/// Values a kernel at 512 bytes of traffic and an addition at 2 bytes, and accepts whatever does not lose.
bool isWorthFusingByDefault(const FusionCost &cost);

} // namespace minir::linalg
