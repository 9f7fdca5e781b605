// The enums of the LLVM dialect, and the attributes that hold them.
#pragma once

#include "minir/IR/EnumAttr.h"
#include "minir/LLVM/Types.h"

namespace minir::LLVM {

enum class Linkage { External, Internal, Private, Weak, WeakODR, Linkonce, LinkonceODR };
enum class UnnamedAddr { None, Local, Global };

/// These two are numbered like arith's.
enum class ICmpPredicate { eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge };
enum class FCmpPredicate {
  _false,
  oeq,
  ogt,
  oge,
  olt,
  ole,
  one,
  ord,
  ueq,
  ugt,
  uge,
  ult,
  ule,
  une,
  uno,
  _true
};

enum class IntegerOverflowFlags { none = 0, nsw = 1, nuw = 2 };
enum class GEPNoWrapFlags { none = 0, nusw = 2, inbounds = 3, nuw = 4 };
enum class FastmathFlags {
  none = 0,
  nnan = 1,
  ninf = 2,
  nsz = 4,
  arcp = 8,
  contract = 16,
  afn = 32,
  reassoc = 64,
  fast = 127
};
enum class RoundingMode { TowardZero, NearestTiesToEven, TowardPositive, TowardNegative, NearestTiesToAway };

// Of these, minir has only the default, which MLIR's generic form spells out.
enum class CConv { C };
enum class TailCallKind { None };
enum class AtomicOrdering { not_atomic };
enum class Visibility { Default };
enum class FPExceptionBehavior { Ignore };

const EnumInfo &getEnumInfo(Linkage);
const EnumInfo &getEnumInfo(UnnamedAddr);
const EnumInfo &getEnumInfo(ICmpPredicate);
const EnumInfo &getEnumInfo(FCmpPredicate);
const EnumInfo &getEnumInfo(IntegerOverflowFlags);
const EnumInfo &getEnumInfo(GEPNoWrapFlags);
const EnumInfo &getEnumInfo(FastmathFlags);
const EnumInfo &getEnumInfo(RoundingMode);
const EnumInfo &getEnumInfo(CConv);
const EnumInfo &getEnumInfo(TailCallKind);
const EnumInfo &getEnumInfo(AtomicOrdering);
const EnumInfo &getEnumInfo(Visibility);
const EnumInfo &getEnumInfo(FPExceptionBehavior);

using LinkageAttr = EnumAttr<Linkage>;
using FastmathFlagsAttr = EnumAttr<FastmathFlags>;
using ICmpPredicateAttr = IntEnumAttr<ICmpPredicate>;
using FCmpPredicateAttr = IntEnumAttr<FCmpPredicate>;

/// An `i32` that is 0 by default.
struct Int32Attr : IntegerAttr {
  using IntegerAttr::IntegerAttr;
  static constexpr auto description = "an i32 attribute";
  static Type getFixedType(MLIRContext *context) { return IntegerType::get(context, 32); }
  static Attribute getDefault(MLIRContext *context) { return get(getFixedType(context), 0); }
  static bool classof(Attribute attr) {
    return IntegerAttr::classof(attr) && cast<IntegerAttr>(attr).getType().isSignlessInteger(32);
  }
};

/// Flags that are kept as an `i32`.
template <class E> struct FlagsAttr : Int32Attr {
  using Int32Attr::Int32Attr;
  using ValueType = E;
  static constexpr auto description = "the i32 number of its flags";
  static const EnumInfo &getStaticInfo() { return getEnumInfo(E()); }
  static bool classof(Attribute attr) {
    return Int32Attr::classof(attr) && getStaticInfo().isValid(cast<IntegerAttr>(attr).getInt());
  }
  static FlagsAttr get(Type type, E flags) { return FlagsAttr(IntegerAttr::get(type, int(flags)).getImpl()); }
  static FlagsAttr get(MLIRContext *context, E flags) { return get(getFixedType(context), flags); }
  E getValue() const { return E(getInt()); }
};
using IntegerOverflowFlagsAttr = FlagsAttr<IntegerOverflowFlags>;

struct LLVMFunctionTypeAttr : TypeAttr {
  using TypeAttr::TypeAttr;
  static constexpr auto description = "an LLVM function type";
  static bool classof(Attribute attr) {
    return TypeAttr::classof(attr) && isa<LLVMFunctionType>(cast<TypeAttr>(attr).getValue());
  }
  LLVMFunctionType getValue() const { return cast<LLVMFunctionType>(TypeAttr::getValue()); }
};

} // namespace minir::LLVM
