// What every "mlir/..." header of minir::mlir_compat brings: the namespace, and the parts of the IR that any
// header of MLIR makes available.
#pragma once

#include "minir/Compat/LLVM.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/OpPrintingFlags.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/SideEffectInterfaces.h"

namespace mlir {
using namespace minir;
}
