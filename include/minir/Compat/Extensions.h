// MLIR's dialects get some interfaces only from these calls. minir's have them from the start.
#pragma once

#include "minir/IR/DialectRegistry.h"

namespace minir {
inline void registerAllExtensions(DialectRegistry &) {}
namespace func {
inline void registerAllExtensions(DialectRegistry &) {}
inline void registerInlinerExtension(DialectRegistry &) {}
} // namespace func
} // namespace minir
