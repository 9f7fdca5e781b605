// How an observer tells a unit test that it has failed to do its job.
#pragma once

#include "minir/Support/StringRef.h"

namespace minir::detail {

/// A warning with these words in it fails a test of minir/Testing.h, which would otherwise pass in silence.
inline constexpr StringRef kNotChecked = "not checked";

} // namespace minir::detail
