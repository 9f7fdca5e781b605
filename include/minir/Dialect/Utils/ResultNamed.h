// Naming an op's result in the printed IR.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

/// A trait: the op's result prints as `%Name`.
template <detail::FixedString Name> struct ResultNamed {
  template <class OpT> static void attachTo(OpInfo &info) {
    info.getAsmResultNames = [](Operation *op, OpAsmSetValueNameFn setName) {
      setName(op->getResult(0), Name.text);
    };
  }
};

} // namespace minir
