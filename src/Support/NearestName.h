// Guessing what a misspelled name was meant to be.
#pragma once

#include "minir/Support/LLVM.h"

namespace minir {

/// The candidate that the fewest insertions, deletions and changes of a letter turn into `name`. Empty if
/// even that takes more edits than half of the letters of `name`.
StringRef findNearestName(StringRef name, ArrayRef<StringRef> candidates);

} // namespace minir
