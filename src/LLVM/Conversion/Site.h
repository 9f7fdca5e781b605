// What the patterns that lead to the LLVM dialect share. Each is a function of its op and a Site.
#pragma once

#include "Lowering/Expand/StridedLayout.h"
#include "minir/LLVM/Conversion.h"
#include "minir/Support/STLExtras.h"

namespace minir::LLVM {

/// The fields of the descriptor of a ranked memref, and of an unranked one.
enum DescriptorField { kAllocated, kAligned, kOffset, kSizes, kStrides };
enum UnrankedField { kRank, kRankedDescriptor };

/// The op of the LLVM dialect that is the twin of this one of arith or math. Empty if there is none.
StringRef findTwinInLLVM(StringRef name);

/// The place of an op that is being converted. Its arithmetic makes ops of the LLVM dialect.
struct Site : lowering::ScalarBuilder {
  Site(Operation *op, ValueRange operands, const LLVMTypeConverter &converter,
       ConversionPatternRewriter &rewriter)
      : ScalarBuilder{rewriter, op->getLoc(), converter.getIndexType(), findTwinInLLVM}, op(op),
        operands(operands), converter(converter), rewriter(rewriter) {}

  Operation *op;
  ValueRange operands; ///< With their new types.
  const LLVMTypeConverter &converter;
  ConversionPatternRewriter &rewriter;

  template <class OpT, class... Args> OpT create(Args &&...args) const {
    return builder.create<OpT>(loc, std::forward<Args>(args)...);
  }
  Type getResultType(unsigned number = 0) const {
    return converter.convertType(op->getResult(number).getType());
  }
  LogicalResult replaceBy(ValueRange results) const;
  LogicalResult refuse(const char *reason) const { return rewriter.notifyMatchFailure(op, reason); }

  Type getPointerType() const { return LLVMPointerType::get(builder.getContext()); }
  Value number(int64_t value) const { return integer(indexType, value); }
  /// `&pointer[count]`, for elements of this type.
  Value advance(Value pointer, Type element, OpFoldResult count) const;
  /// The bytes that `count` values of this type take up.
  Value getSizeInBytes(Type type, OpFoldResult count) const;
  /// The address of a copy of `value` on the stack.
  Value spill(Value value) const;

  /// A part of a struct. If that was put together from its parts, it is just one of those.
  Value extract(Value aggregate, ArrayRef<int64_t> position) const;
  /// A struct from all its fields, where each element of an array counts as one.
  Value pack(Type type, ValueRange fields) const;
  SmallVector<Value> unpack(Value descriptor) const;

  Value makeDescriptor(MemRefType type, Value allocated, Value aligned,
                       const lowering::StridedLayout &layout) const;
  /// What the type does not know comes from the descriptor.
  lowering::StridedLayout readLayout(MemRefType type, Value descriptor) const;

  /// Calls a function of the C library or of the runner's, and declares it if need be. `result` may be null.
  Value callLibrary(StringRef name, Type result, ValueRange arguments) const;
  /// Calls a function that `buildBody` defines if the module does not have it yet.
  Value callHelper(StringRef name, Type result, ValueRange arguments,
                   function_ref<void(LLVMFuncOp)> buildBody) const;
  /// The address of a new constant with this text and a zero byte.
  Value makeString(StringRef prefix, StringRef text) const;
};

using ConvertOp = Function<LogicalResult(const Site &)>;

/// Adds a pattern for the ops of this name. It is tried only if the types of all their results convert.
void addPattern(RewritePatternSet &patterns, const LLVMTypeConverter &converter, StringRef name,
                const ConvertOp &convert);

/// Adds a pattern for each function `LogicalResult(SomeOp, const Site &)`.
template <auto... Functions>
void addPatterns(RewritePatternSet &patterns, const LLVMTypeConverter &converter) {
  auto add = [&]<class OpT>(LogicalResult (*convert)(OpT, const Site &)) {
    addPattern(patterns, converter, OpT::getOperationName(),
               [convert](const Site &site) { return convert(OpT(site.op), site); });
  };
  (add(Functions), ...);
}

/// The types of the fields, as `pack` takes them.
SmallVector<Type> getFlatTypes(Type descriptor);

} // namespace minir::LLVM
