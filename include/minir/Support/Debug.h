// Output for debugging your own code: `LLVM_DEBUG(dbgs() << *op << "\n");`.
#pragma once

#include "minir/Support/raw_ostream.h"

namespace minir {

/// Whether LLVM_DEBUG runs its code. It starts out true if the environment has MINIR_DEBUG.
extern bool DebugFlag;
inline raw_ostream &dbgs() { return errs(); }

} // namespace minir

#define LLVM_DEBUG(...)                                                                                      \
  do {                                                                                                       \
    if (::minir::DebugFlag) {                                                                                \
      __VA_ARGS__;                                                                                           \
    }                                                                                                        \
  } while (false)
