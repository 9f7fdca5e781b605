// Floats as they stand in the IR.
#pragma once

#include "minir/Support/APFloat.h"

namespace minir::detail {

/// Says whether it printed a decimal number, rather than the bits in hexadecimal.
bool printFloatValue(const APFloat &value, raw_ostream &os);

} // namespace minir::detail
