// Bufferization under MLIR's name and options.
#pragma once

#include "minir/Pass/Pass.h"

namespace minir::bufferization {

struct OneShotBufferizePassOptions {
  /// Otherwise functions and calls keep their tensors, behind bufferization.to_buffer and to_tensor.
  bool bufferizeFunctionBoundaries = false;
  /// So do the ops that do not say how to bufferize them, which are otherwise an error.
  bool allowUnknownOps = false;
};
/// `--one-shot-bufferize`. With function boundaries, it is `--bufferize`.
std::unique_ptr<Pass> createOneShotBufferizePass(OneShotBufferizePassOptions options = {});

} // namespace minir::bufferization
