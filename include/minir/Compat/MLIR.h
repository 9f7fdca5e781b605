// What every "mlir/..." header of minir::mlir_compat brings: the namespace, and the parts of the IR that any
// header of MLIR makes available.
#pragma once

#include "minir/Compat/LLVM.h"
#include "minir/IR/AsmState.h"
#include "minir/IR/BuiltinDialect.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/ImplicitLocOpBuilder.h"
#include "minir/IR/OperationEquivalence.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/SideEffectInterfaces.h"

namespace mlir {
using namespace minir;
}
