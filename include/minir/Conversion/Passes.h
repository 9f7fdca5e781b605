// The passes that turn one dialect into another.
#pragma once

#include "minir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"

namespace minir {

void registerConversionPasses();

} // namespace minir
