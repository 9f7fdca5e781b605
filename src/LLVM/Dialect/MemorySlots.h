// An llvm.alloca is a variable, which --mem2reg can promote.
#pragma once

#include "minir/IR/MLIRContext.h"

namespace minir::LLVM {

/// Gives alloca, load and store the interfaces of MemorySlotInterfaces.h.
void attachMemorySlotModels(MLIRContext &context);

} // namespace minir::LLVM
