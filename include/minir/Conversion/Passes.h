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

namespace detail {
void registerOwnConversionPasses();
} // namespace detail

/// A template, so that a project's generated function of this name is chosen over it.
template <class = void> void registerConversionPasses() { detail::registerOwnConversionPasses(); }

} // namespace minir
