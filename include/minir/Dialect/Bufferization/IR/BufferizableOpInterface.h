// How an op on tensors becomes one on memrefs. Each tensor gets a contiguous buffer of its shape.
//
// An op in destination style that also accepts memrefs only has to list the interface. A branch, a call or an
// op with RegionBranchOpInterface does not even need that. MLIR's interface of this name has some twenty
// methods, and none of these three.
#pragma once

#include "minir/IR/PatternMatch.h"

namespace minir::bufferization {

/// What an op does with the buffer of a tensor operand.
enum class BufferUse {
  Read,      ///< Reads it, and is done with it when the op ends.
  View,      ///< The op's one result is the same memory.
  Take,      ///< May write to it, and must hand it on or free it. Gets a copy if others still need it.
  Overwrite, ///< Takes it and ignores its elements, so that a new buffer serves as well as a copy.
  Keep       ///< Never writes to it, but may read it at any later time, so it is never freed.
};

struct BufferizableOpInterface : OpInterface<BufferizableOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((BufferUse, getBufferUse, OpOperand &), (bool, ownsBuffer, OpResult),
                (LogicalResult, bufferize, RewriterBase &, ValueRange));

  /// An init is taken, and any other operand is read.
  BufferUse getBufferUseByDefault(OpOperand &operand) const;
  /// Whether a result that is no view may be written to, and must be freed: yes.
  bool ownsBufferByDefault(OpResult) const { return true; }
  /// `bufferize` gets the operands, with a memref for each tensor, and replaces the op. By default the same
  /// op works on the memrefs, and its inits replace its results.
  LogicalResult bufferizeByDefault(RewriterBase &rewriter, ValueRange operands) const;
};

/// The type of the buffer that a tensor gets. Null if no memref can hold its elements.
BaseMemRefType getBufferType(TensorType type);

} // namespace minir::bufferization
