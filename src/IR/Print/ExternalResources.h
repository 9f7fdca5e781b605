// The `external_resources` of a file: data of other tools, which an `opt` tool passes through unread.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/MapVector.h"

namespace minir::detail {

/// For each owner its entries, each as the text `key: value`.
struct ExternalResources : MapVector<StringAttr, SmallVector<std::string, 0>> {};

/// Like `op->print(os, flags)` for a top-level op.
void printWithResources(Operation *op, raw_ostream &os, const OpPrintingFlags &flags,
                        const ExternalResources &resources);

} // namespace minir::detail
