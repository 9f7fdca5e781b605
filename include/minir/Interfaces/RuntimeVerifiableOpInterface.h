// Ops that can assert, at run time, what their verifier cannot know.
#pragma once

#include "minir/IR/Builders.h"

namespace minir {

/// `--generate-runtime-verification` calls this with the builder just before the op.
struct RuntimeVerifiableOpInterface : OpInterface<RuntimeVerifiableOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((void, generateRuntimeVerification, OpBuilder &, Location));
};

} // namespace minir
