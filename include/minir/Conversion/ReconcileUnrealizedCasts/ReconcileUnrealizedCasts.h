// Cleaning up between conversions.
#pragma once

#include "minir/Pass/Pass.h"

namespace minir {

/// `--reconcile-unrealized-casts`: erases the casts that are unused or that cancel out.
std::unique_ptr<Pass> createReconcileUnrealizedCastsPass();

} // namespace minir
