// The passes of RingPasses.td: a function that creates each, and registerRingPasses().
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace ring {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "RingPasses.h.inc"
} // namespace ring
