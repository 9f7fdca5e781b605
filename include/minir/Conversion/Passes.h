// The passes that turn one dialect into another.
#pragma once

#include "minir/Conversion/AffineToStandard/AffineToStandard.h"
#include "minir/Conversion/ArithToEmitC/ArithToEmitC.h"
#include "minir/Conversion/LowerToC.h"
#include "minir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "minir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "minir/Dialect/Lowering/Expansions.h"
#include "minir/LLVM/Conversion.h"

namespace minir {

void registerConversionPasses();

} // namespace minir
