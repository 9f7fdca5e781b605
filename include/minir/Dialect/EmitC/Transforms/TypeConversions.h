// How builtin types become those of C.
#pragma once

#include "minir/Transforms/TypeConverter.h"

namespace minir {

/// `index` becomes `!emitc.size_t`, and unrealized_conversion_cast ops lead between old and new types.
void populateEmitCSizeTTypeConversions(TypeConverter &converter);

} // namespace minir
