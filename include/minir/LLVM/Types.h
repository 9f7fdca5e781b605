// The types of the LLVM dialect. Numbers and vectors are the builtin types.
#pragma once

#include "minir/IR/BuiltinTypes.h"

namespace minir::LLVM {

/// `!llvm.void`: the result of a function that has none. No value has it.
struct LLVMVoidType : TypeBase<LLVMVoidType> {
  using Base::Base;
  static constexpr StringRef name = "llvm.void";
};

/// `!llvm.ptr`, or `!llvm.ptr<1>` in another address space. It does not say what it points to.
struct LLVMPointerType : TypeBase<LLVMPointerType, unsigned> {
  using Base::Base;
  static constexpr StringRef name = "llvm.ptr";
  static constexpr auto description = "an LLVM pointer";
  static LLVMPointerType get(MLIRContext *context, unsigned addressSpace = 0) {
    return Base::get(context, addressSpace);
  }
  unsigned getAddressSpace() const { return getParam<0>(); }
};

/// `!llvm.array<4 x f32>`.
struct LLVMArrayType : TypeBase<LLVMArrayType, Type, uint64_t> {
  using Base::Base;
  using Base::get;
  static constexpr StringRef name = "llvm.array";
  static LLVMArrayType get(Type element, uint64_t count) { return get(element.getContext(), element, count); }
  Type getElementType() const { return getParam<0>(); }
  uint64_t getNumElements() const { return getParam<1>(); }
};

/// `!llvm.struct<(i32, ptr)>`, or `!llvm.struct<"pair", packed (i8, i32)>` with a name and without padding.
struct LLVMStructType : TypeBase<LLVMStructType, ArrayRef<Type>, bool, StringRef> {
  using Base::Base;
  static constexpr StringRef name = "llvm.struct";
  static LLVMStructType getLiteral(MLIRContext *context, ArrayRef<Type> body, bool isPacked = false) {
    return get(context, body, isPacked, "");
  }
  ArrayRef<Type> getBody() const { return getParam<0>(); }
  bool isPacked() const { return getParam<1>(); }
  StringRef getName() const { return getParam<2>(); }
  bool isIdentified() const { return !getName().empty(); }
};

/// `!llvm.func<i32 (ptr, ...)>`.
struct LLVMFunctionType : TypeBase<LLVMFunctionType, Type, ArrayRef<Type>, bool> {
  using Base::Base;
  using Base::get;
  static constexpr StringRef name = "llvm.func";
  static LLVMFunctionType get(Type result, ArrayRef<Type> params, bool isVarArg = false) {
    return get(result.getContext(), result, params, isVarArg);
  }
  Type getReturnType() const { return getParam<0>(); }
  ArrayRef<Type> getParams() const { return getParam<1>(); }
  unsigned getNumParams() const { return getParams().size(); }
  Type getParamType(unsigned index) const { return getParams()[index]; }
  bool isVarArg() const { return getParam<2>(); }
  /// None for void.
  ArrayRef<Type> getResults() const {
    return isa<LLVMVoidType>(getReturnType()) ? ArrayRef<Type>() : ArrayRef<Type>(getParam<0>());
  }
};

/// Whether a value of LLVM can have this type. `index` and the signed and unsigned integers are not such.
bool isCompatibleType(Type type);

/// The type of field or element `position` of a struct or an array. Null if there is none.
Type getPartType(Type aggregate, int64_t position);

} // namespace minir::LLVM
