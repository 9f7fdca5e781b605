// On which line of the printed IR each op starts.
#pragma once

#include "minir/IR/OpPrintingFlags.h"
#include "minir/IR/Operation.h"

#include <vector>

namespace minir::detail {

/// `text` is what `root->print(os, flags)` gave, and its first line is number 1. An op that is only implied,
/// as in the body of a linalg.matmul, is left out.
std::vector<std::pair<Operation *, size_t>> findPrintedLines(Operation *root, const OpPrintingFlags &flags,
                                                             StringRef text);

} // namespace minir::detail
