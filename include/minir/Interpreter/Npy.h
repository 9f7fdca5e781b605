// NumPy's .npy files, as dense elements.
//
// `index` is int64, and an integer of an odd width the next larger one. NumPy has no bf16: it is written as
// float32, and read from float32 or from raw two-byte items.
#pragma once

#include "minir/IR/BuiltinAttributes.h"
#include "minir/IR/Diagnostics.h"

namespace minir {

/// Reads the contents of a file as a tensor. The file must hold `elementType`, unless that is null. On any
/// fault this reports an error at `loc` and gives null.
DenseElementsAttr parseNpy(StringRef bytes, Type elementType, Location loc);

/// Fails, after an error at `loc` and having written nothing, if NumPy has no type for the elements.
LogicalResult writeNpy(DenseElementsAttr elements, raw_ostream &os, Location loc);

} // namespace minir
