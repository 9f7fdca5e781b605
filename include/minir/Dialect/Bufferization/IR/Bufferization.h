// The bufferization dialect: where tensors, which are values, meet memrefs, which are memory.
#pragma once

#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"

namespace minir::bufferization {

struct BufferizationDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "bufferization"; }
  explicit BufferizationDialect(MLIRContext *context);
};

/// `%t = bufferization.alloc_tensor(%n) : tensor<?xf32>`, or `alloc_tensor() copy(%u)`: a tensor that is to
/// have a buffer of its own.
struct AllocTensorOp : Op<AllocTensorOp, "bufferization.alloc_tensor", AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operands, DynamicSizes, IndexType), (OptionalOperand, Copy, TensorType),
               (OptionalOperand, SizeHint, IndexType), (OptionalAttr, MemorySpace, Attribute),
               (Result, Result, RankedTensorType));
  static void build(OpBuilder &builder, OperationState &state, TensorType type, ValueRange dynamicSizes,
                    Value copy = {}, IntegerAttr memorySpace = {}) {
    buildFields(builder, state, type, dynamicSizes, copy, Value(), memorySpace);
  }
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `bufferization.dealloc_tensor %t : tensor<4xf32>`: the tensor is not used again.
struct DeallocTensorOp : Op<DeallocTensorOp, "bufferization.dealloc_tensor"> {
  using Op::Op;
  MINIR_FIELDS((Operand, Tensor, TensorType));
  static constexpr auto syntax = "$tensor attr-dict `:` type($tensor)";
};

/// `%t = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>`: what a buffer holds
/// now. `restrict` promises that no other tensor is made of it, and `writable` lets its memory be reused.
struct ToTensorOp : Op<ToTensorOp, "bufferization.to_tensor", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Buffer, BaseMemRefType), (OptionalAttr, Restrict, UnitAttr),
               (OptionalAttr, Writable, UnitAttr), (Result, Result, TensorType));
  static constexpr auto syntax = "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` "
                                 "type($buffer) `to` type($result)";
  /// With this unit attribute, which is minir's own, the tensor takes the buffer over: nobody else frees it.
  static constexpr StringRef kFreesAttrName = "buffer.frees";
  bool freesBuffer() const { return getOperation()->hasAttr(kFreesAttrName); }
  void getEffects(memref::Effects &effects);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `%m = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>`: a buffer that holds the tensor.
/// It is a new one, unless getSameBuffer() says otherwise.
struct ToBufferOp : Op<ToBufferOp, "bufferization.to_buffer", MemoryEffectOpInterface, AlwaysSpeculatable,
                       FallibleOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Tensor, TensorType), (OptionalAttr, ReadOnly, UnitAttr),
               (Result, Buffer, BaseMemRefType));
  static constexpr auto syntax =
      "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)";
  /// The buffer that the tensor was made of, by a to_tensor and any casts, if that has this type. Else null.
  Value getSameBuffer() const;
  void getEffects(memref::Effects &effects);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()`:
/// writes the tensor to a memref. With a tensor as the destination, the result is the source, in that
/// tensor's buffer.
struct MaterializeInDestinationOp : Op<MaterializeInDestinationOp, "bufferization.materialize_in_destination",
                                       DestinationStyleOpInterface, MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, TensorType), (Operand, Dest, ShapedType), (OptionalAttr, Restrict, UnitAttr),
               (OptionalAttr, Writable, UnitAttr), (Results, Outputs, TensorType));
  static constexpr auto syntax =
      "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict "
      "`:` functional-type(operands, results)";
  static void build(OpBuilder &builder, OperationState &state, Value source, Value dest);
  MutableOperandRange getDpsInitsMutable() const { return getDestMutable(); }
  /// The memref that is written: the destination, or the operand of a writable to_tensor that makes it.
  Value getDestBuffer() const;
  void getEffects(memref::Effects &effects);
  LogicalResult verify();
};

/// `%copy = bufferization.clone %m : memref<4xf32> to memref<4xf32>`: a new buffer with the same elements.
struct CloneOp : Op<CloneOp, "bufferization.clone", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, BaseMemRefType), (Result, Output, BaseMemRefType));
  static constexpr auto syntax = "$input attr-dict `:` type($input) `to` type($output)";
  static void build(OpBuilder &builder, OperationState &state, Value input) {
    buildFields(builder, state, input.getType(), input);
  }
  void getEffects(memref::Effects &effects);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
};

} // namespace minir::bufferization
