// The buffer dialect: what --bufferize needs between its steps. Its buffers are contiguous and row-major.
//
// The last step turns these ops into bufferization.clone, memref.dealloc and memref.global.
#pragma once

#include "minir/Dialect/MemRef/IR/MemRef.h"

namespace minir::buffer {

struct BufferDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "buffer"; }
  explicit BufferDialect(MLIRContext *context);
};

struct TensorOrMemRef {
  static constexpr auto description = "a tensor or memref";
  static bool classof(Type type) { return isa<TensorType, BaseMemRefType>(type); }
};

/// `%b = buffer.clone %a : memref<?xf32>`: a new buffer with the same elements.
struct CloneOp : Op<CloneOp, "buffer.clone", SameOperandsAndResultType, MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, TensorOrMemRef), (Result, Result, TensorOrMemRef));
  static constexpr auto syntax = "$input attr-dict `:` type($result)";
  void getEffects(memref::Effects &effects);
};

/// `buffer.free %t : tensor<4xf32>`: stands for the memref.dealloc of a tensor that is yet to get its buffer.
struct FreeOp : Op<FreeOp, "buffer.free"> {
  using Op::Op;
  MINIR_FIELDS((Operand, Tensor, TensorType));
  static constexpr auto syntax = "$tensor attr-dict `:` type($tensor)";
};

/// `%m = buffer.constant dense<[1, 2]> : tensor<2xi32>` is a memref<2xi32> that is never written or freed.
struct ConstantOp : Op<ConstantOp, "buffer.constant", Pure> {
  using Op::Op;
  MINIR_FIELDS((Attr, Value, ElementsAttr), (Result, Result, MemRefType));
  static constexpr auto syntax = "attr-dict $value";
  static Type inferResultType(Adaptor adaptor);
};

} // namespace minir::buffer
