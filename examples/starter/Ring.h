// The ring dialect. The .inc files are generated from the .td files.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "RingDialect.h.inc"
#define GET_TYPEDEF_CLASSES
#include "RingTypes.h.inc"
#define GET_OP_CLASSES
#include "Ring.h.inc"
