// What the files of the LLVM dialect share.
#pragma once

#include "minir/IR/OpImplementation.h"
#include "minir/LLVM/Dialect.h"
#include "minir/Support/STLExtras.h"

namespace minir::LLVM {

/// Prints the op's discardable attributes, with those of its own in `shown` that it has.
void printOtherAttrs(OpAsmPrinter &p, Operation *op, ArrayRef<StringRef> shown = {},
                     bool withKeyword = false);

/// `value` can be the contents of a constant or a global of this type.
LogicalResult verifyContents(Operation *op, Attribute value, Type type);

LogicalResult verifyAlignment(Operation *op, std::optional<int64_t> alignment);

} // namespace minir::LLVM
