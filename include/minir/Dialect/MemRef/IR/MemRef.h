// The memref dialect: buffers in memory. Unlike a tensor, a memref is a reference, and ops on it have
// effects.
#pragma once

#include "minir/Dialect/Arith/IR/Arith.h"

namespace minir::memref {

struct MemRefDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "memref"; }
  explicit MemRefDialect(MLIRContext *context);
  Operation *materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) override;
};

using Effects = SmallVectorImpl<MemoryEffects::EffectInstance>;

/// `%m = memref.alloc(%n) : memref<?x4xf32>`: a size for each `?`, then in brackets a value for each symbol
/// of the layout.
struct AllocLikeOp : OpFamily<AllocLikeOp, MemoryEffectOpInterface, AttrSizedOperandSegments> {
  using OpFamily::OpFamily;
  MINIR_FIELDS((Operands, DynamicSizes, IndexType), (Operands, SymbolOperands, IndexType),
               (OptionalAttr, Alignment, I64Attr), (Result, Memref, MemRefType));
  static constexpr auto syntax =
      "`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)";
  static void build(OpBuilder &builder, OperationState &state, MemRefType type, ValueRange dynamicSizes = {},
                    IntegerAttr alignment = {});
  LogicalResult verify();
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Allocate::get(), getMemref()); }
  void getAsmResultNames(OpAsmSetValueNameFn setName) {
    setName(getMemref(), getOperation()->getName().stripDialect());
  }
};

/// Allocates on the heap, until a memref.dealloc.
struct AllocOp : Op<AllocOp, "memref.alloc", Extends<AllocLikeOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// Allocates on the stack, until the function returns.
struct AllocaOp : Op<AllocaOp, "memref.alloca", Extends<AllocLikeOp>> {
  using Op::Op;
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// `memref.dealloc %m : memref<4xf32>`.
struct DeallocOp : Op<DeallocOp, "memref.dealloc", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Memref, BaseMemRefType));
  static constexpr auto syntax = "$memref attr-dict `:` type($memref)";
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Free::get(), getMemref()); }
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
};

/// `%x = memref.load %m[%i, %j] : memref<4x8xf32>`.
struct LoadOp : Op<LoadOp, "memref.load", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Memref, MemRefType), (Operands, Indices, IndexType),
               (OptionalAttr, Nontemporal, BoolAttr), (Result, Result, Type));
  static constexpr auto syntax = "$memref `[` $indices `]` attr-dict `:` type($memref)";
  static Type inferResultType(Adaptor adaptor) {
    return cast<MemRefType>(adaptor.getMemref().getType()).getElementType();
  }
  LogicalResult verify();
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Read::get(), getMemref()); }
  OpFoldResult fold(FoldAdaptor adaptor);
  Value getMemRef() const { return getMemref(); }
  MemRefType getMemRefType() const { return getMemref().getType(); }
};

/// `memref.store %x, %m[%i, %j] : memref<4x8xf32>`.
struct StoreOp : Op<StoreOp, "memref.store", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Value, AnElement), (Operand, Memref, MemRefType), (Operands, Indices, IndexType),
               (OptionalAttr, Nontemporal, BoolAttr));
  static constexpr auto syntax = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)";
  LogicalResult verify();
  void getEffects(Effects &effects) { effects.emplace_back(MemoryEffects::Write::get(), getMemref()); }
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  Value getValueToStore() const { return getValue(); }
  Value getMemRef() const { return getMemref(); }
  MemRefType getMemRefType() const { return getMemref().getType(); }
};

/// `%n = memref.dim %m, %c0 : memref<?xf32>`.
struct DimOp : Op<DimOp, "memref.dim", NoMemoryEffect, ConditionallySpeculatable> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Operand, Index, IndexType), (Result, Result, IndexType));
  static constexpr auto syntax = "attr-dict $source `,` $index `:` type($source)";
  static Type inferResultType(Adaptor adaptor) { return IndexType::get(adaptor.getContext()); }
  /// Also makes the constant.
  static void build(OpBuilder &builder, OperationState &state, Value source, int64_t index);
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  void getAsmResultNames(OpAsmSetValueNameFn setName) { setName(getResult(), "dim"); }
  std::optional<int64_t> getConstantIndex() const;
  Speculation::Speculatability getSpeculatability();
};

/// `%d = memref.cast %m : memref<4xf32> to memref<?xf32>`: the same buffer, with more or less known about it.
struct CastOp : Op<CastOp, "memref.cast", Pure> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Result, Dest, BaseMemRefType));
  static constexpr auto syntax = "$source attr-dict `:` type($source) `to` type($dest)";
  LogicalResult verify();
  OpFoldResult fold(FoldAdaptor adaptor);
  void getAsmResultNames(OpAsmSetValueNameFn setName) { setName(getDest(), "cast"); }
  static bool areCastCompatible(BaseMemRefType from, BaseMemRefType to);
  /// Whether the cast only forgets static sizes, strides or offsets, so that a user may read its source
  /// instead.
  static bool canFoldIntoConsumerOp(CastOp op);
};

/// `memref.copy %from, %to : memref<4xf32> to memref<4xf32>`.
struct CopyOp : Op<CopyOp, "memref.copy", MemoryEffectOpInterface, SameOperandsAndResultShape> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, BaseMemRefType), (Operand, Target, BaseMemRefType));
  static constexpr auto syntax = "$source `,` $target attr-dict `:` type($source) `to` type($target)";
  LogicalResult verify();
  void getEffects(Effects &effects);
  LogicalResult fold(FoldAdaptor adaptor, SmallVectorImpl<OpFoldResult> &results);
  static void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context);
};

/// Makes each operand of `op`, other than `except`, that is a cast of a ranked memref read that memref
/// instead. Succeeds if any changed.
LogicalResult foldMemRefCast(Operation *op, Value except = nullptr);

/// The size of one dimension, or of all: an attribute where it is static, and else a memref.dim.
OpFoldResult getMixedSize(OpBuilder &builder, Location loc, Value memref, int64_t dim);
SmallVector<OpFoldResult> getMixedSizes(OpBuilder &builder, Location loc, Value memref);

} // namespace minir::memref
