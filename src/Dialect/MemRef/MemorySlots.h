// A memref.alloca of one element is a variable, which --mem2reg can promote.
#pragma once

#include "minir/IR/MLIRContext.h"

namespace minir::memref {

/// Gives alloca, load and store the interfaces of MemorySlotInterfaces.h.
void attachMemorySlotModels(MLIRContext &context);

} // namespace minir::memref
