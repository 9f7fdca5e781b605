// Scanning shared by the parsers of options and of pipelines.

#pragma once

#include "minir/Support/StringRef.h"

namespace minir::detail {

/// The position of the first of `stops` outside brackets and quotes, or else the size of `text`.
size_t findUnnested(StringRef text, StringRef stops);

} // namespace minir::detail
