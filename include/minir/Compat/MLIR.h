// What every "mlir/..." header of minir::mlir_compat brings: the namespace, the parts of the IR that any
// header of MLIR makes available, and what generated code needs.
#pragma once

#include "minir/Compat/Generated.h"
#include "minir/Compat/LLVM.h"
#include "minir/IR/AsmState.h"
#include "minir/IR/BuiltinDialect.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/IRMapping.h"
#include "minir/IR/ImplicitLocOpBuilder.h"
#include "minir/IR/OperationEquivalence.h"
