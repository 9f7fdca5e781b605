// What the `main` of a tool calls first.
#pragma once

#include "minir/Tools/CommandLineFlags.h"

namespace minir {

/// minir needs no setting up.
struct InitLLVM {
  InitLLVM(int &, char **&) {}
};

} // namespace minir
