// Which outputs of a function a rewrite may round differently: those that depend on an op with a fast-math
// flag. The flags nnan and ninf do not count, since they only make poison.
#pragma once

#include "Interpreter/Inputs.h"

namespace minir::detail {

struct Looseness {
  Looseness(FunctionOpInterface function, const InputSpace &space);
  /// Whether `other` takes no liberty that this does not.
  bool covers(const Looseness &other) const;

  SmallVector<bool> results;
  SmallVector<bool> memory; ///< By the values of the input.
  bool printed = false;
  unsigned flags = 0; ///< All that occur.
};

} // namespace minir::detail
