// The types that every dialect shares: scalars, functions, and the shaped types vector, tensor and memref.
//
// `get` trusts its caller: for a type made from input, ask `isValidElementType` first.
#pragma once

#include "minir/IR/Attributes.h"

namespace minir {
class AffineMap;
class MemRefLayoutAttrInterface;
class TypeRange;
struct fltSemantics;

/// `i32`, `si8`, `ui64`.
class IntegerType : public detail::OfKind<Type, StorageKind::IntegerType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "an integer";
  enum SignednessSemantics : unsigned { Signless, Signed, Unsigned };
  static constexpr unsigned kMaxWidth = (1 << 24) - 1;

  static IntegerType get(MLIRContext *context, unsigned width, SignednessSemantics signedness = Signless);
  unsigned getWidth() const { return param<unsigned>(0); }
  SignednessSemantics getSignedness() const { return param<SignednessSemantics>(1); }
  bool isSignless() const { return getSignedness() == Signless; }
  bool isSigned() const { return getSignedness() == Signed; }
  bool isUnsigned() const { return getSignedness() == Unsigned; }
};

namespace detail {
/// In the order in which APFloat lists their formats.
enum class Float8Kind : unsigned { E5M2, E4M3, E3M4, E4M3FN, E5M2FNUZ, E4M3FNUZ, E4M3B11FNUZ, E8M0FNU };

const Storage *uniqueParameterless(MLIRContext *context, StorageKind kind);

/// A type or attribute of which each context has exactly one.
template <class Concrete, class Parent, StorageKind Kind> class Singleton : public OfKind<Parent, Kind> {
public:
  using OfKind<Parent, Kind>::OfKind;
  static Concrete get(MLIRContext *context) { return Concrete(uniqueParameterless(context, Kind)); }
};
} // namespace detail

/// `index`: the integer type of sizes and subscripts.
struct IndexType : detail::Singleton<IndexType, Type, StorageKind::IndexType> {
  using Singleton::Singleton;
  static constexpr auto description = "index";
  static constexpr unsigned kInternalStorageBitWidth = 64;
};

struct NoneType : detail::Singleton<NoneType, Type, StorageKind::NoneType> {
  using Singleton::Singleton;
};

class FloatType : public detail::OfKind<Type, StorageKind::BFloat16Type, StorageKind::Float64Type> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a float";
  /// The type whose values have that format.
  static FloatType getWithSemantics(MLIRContext *context, const fltSemantics &format);
  unsigned getWidth() const;
  /// The precision in bits, counting the implicit one.
  unsigned getFPMantissaWidth() const;
  MINIR_LIVES_IN_CONTEXT const fltSemantics &getFloatSemantics() const;
};

struct BFloat16Type : detail::Singleton<BFloat16Type, FloatType, StorageKind::BFloat16Type> {
  using Singleton::Singleton;
  static constexpr auto description = "bf16";
};
struct Float16Type : detail::Singleton<Float16Type, FloatType, StorageKind::Float16Type> {
  using Singleton::Singleton;
  static constexpr auto description = "f16";
};
struct Float32Type : detail::Singleton<Float32Type, FloatType, StorageKind::Float32Type> {
  using Singleton::Singleton;
  static constexpr auto description = "f32";
};
struct Float64Type : detail::Singleton<Float64Type, FloatType, StorageKind::Float64Type> {
  using Singleton::Singleton;
  static constexpr auto description = "f64";
};

/// `f8E4M3FN`: a sign, 4 bits of exponent and 3 of fraction. FN means that there is no infinity, UZ that
/// there is no -0.
template <detail::Float8Kind Kind> struct Float8TypeOf : FloatType {
  using FloatType::FloatType;
  static constexpr auto description = "that float type of 8 bits";
  static Float8TypeOf get(MLIRContext *context) {
    return Float8TypeOf(detail::unique(context, StorageKind::Float8Type, {Kind}));
  }
  static bool classof(Type type) { return type == get(type.getContext()); }
};
using Float8E5M2Type = Float8TypeOf<detail::Float8Kind::E5M2>;
using Float8E4M3Type = Float8TypeOf<detail::Float8Kind::E4M3>;
using Float8E3M4Type = Float8TypeOf<detail::Float8Kind::E3M4>;
using Float8E4M3FNType = Float8TypeOf<detail::Float8Kind::E4M3FN>;
using Float8E5M2FNUZType = Float8TypeOf<detail::Float8Kind::E5M2FNUZ>;
using Float8E4M3FNUZType = Float8TypeOf<detail::Float8Kind::E4M3FNUZ>;
using Float8E4M3B11FNUZType = Float8TypeOf<detail::Float8Kind::E4M3B11FNUZ>;
using Float8E8M0FNUType = Float8TypeOf<detail::Float8Kind::E8M0FNU>;

/// `complex<f32>`.
class ComplexType : public detail::OfKind<Type, StorageKind::ComplexType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a complex number";
  static ComplexType get(Type elementType);
  static bool isValidElementType(Type type) { return type.isIntOrFloat(); }
  Type getElementType() const { return param<Type>(0); }
};

/// `tuple<i32, f32>`.
class TupleType : public detail::OfKind<Type, StorageKind::TupleType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a tuple";
  static TupleType get(MLIRContext *context, TypeRange types);
  static TupleType get(MLIRContext *context);
  ArrayRef<Type> getTypes() const { return param<ArrayRef<Type>>(0); }
  Type getType(size_t index) const { return getTypes()[index]; }
  size_t size() const { return getTypes().size(); }
  const Type *begin() const { return getTypes().begin(); }
  const Type *end() const { return getTypes().end(); }
};

/// `(i32, f32) -> i1`.
class FunctionType : public detail::OfKind<Type, StorageKind::FunctionType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a function type";
  static FunctionType get(MLIRContext *context, TypeRange inputs, TypeRange results);
  ArrayRef<Type> getInputs() const { return param<ArrayRef<Type>>(0); }
  ArrayRef<Type> getResults() const { return param<ArrayRef<Type>>(1); }
  unsigned getNumInputs() const { return getInputs().size(); }
  unsigned getNumResults() const { return getResults().size(); }
  Type getInput(unsigned index) const { return getInputs()[index]; }
  Type getResult(unsigned index) const { return getResults()[index]; }
  FunctionType clone(TypeRange inputs, TypeRange results) const;
};

/// `!dialect.data`: a type of a dialect that is not registered, kept as text.
class OpaqueType : public detail::OfKind<Type, StorageKind::OpaqueType> {
public:
  using OfKind::OfKind;
  static OpaqueType get(StringAttr dialectNamespace, StringRef typeData = "");
  StringAttr getDialectNamespace() const;
  StringRef getTypeData() const { return param<StringRef>(1); }
};

/// A vector, tensor or memref: an element type and, if ranked, a size for each dimension. A dialect's own
/// type is one if it lists ShapedType among its interfaces, and has the four methods that `noteFacts` and
/// `getTable` call.
class ShapedType : public detail::OfKind<Type, StorageKind::VectorType, StorageKind::UnrankedMemRefType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a vector, tensor or memref";
  static bool classof(Type type) {
    return OfKind::classof(type) || (type.getStorageKind() == StorageKind::DialectType &&
                                     type.getImpl()->payload != detail::kLikeNothing);
  }
  /// The size `?`, known only at run time.
  static constexpr int64_t kDynamic = INT64_MIN;
  static constexpr bool isDynamic(int64_t size) { return size == kDynamic; }
  static constexpr bool isStatic(int64_t size) { return size != kDynamic; }
  static bool isDynamicShape(ArrayRef<int64_t> shape);
  static bool isStaticShape(ArrayRef<int64_t> shape) { return !isDynamicShape(shape); }
  /// The product of the sizes; nothing if one is dynamic or the product overflows.
  static std::optional<int64_t> tryGetNumElements(ArrayRef<int64_t> shape);
  /// The product of the sizes, which must be static and must not overflow.
  static int64_t getNumElements(ArrayRef<int64_t> shape);

  Type getElementType() const { return param<Type>(0); }
  unsigned getElementTypeBitWidth() const { return getElementType().getIntOrFloatBitWidth(); }
  bool hasRank() const {
    return getStorageKind() != StorageKind::UnrankedTensorType &&
           impl->kind != StorageKind::UnrankedMemRefType && impl->payload != detail::kLikeUnranked;
  }
  /// The sizes; none if the type is unranked.
  MINIR_LIVES_IN_CONTEXT ArrayRef<int64_t> getShape() const { return param<ArrayRef<int64_t>>(1); }
  int64_t getRank() const { return getShape().size(); }
  int64_t getDimSize(unsigned dim) const { return getShape()[dim]; }
  bool isDynamicDim(unsigned dim) const { return isDynamic(getDimSize(dim)); }
  bool isStaticDim(unsigned dim) const { return !isDynamicDim(dim); }
  bool hasStaticShape() const { return hasRank() && isStaticShape(getShape()); }
  bool hasStaticShape(ArrayRef<int64_t> shape) const { return hasStaticShape() && getShape() == shape; }
  size_t getNumDynamicDims() const { return getDynamicDimIndex(getRank()); }
  /// How many dynamic dimensions come before `dim`.
  unsigned getDynamicDimIndex(unsigned dim) const;
  int64_t getNumElements() const { return getNumElements(getShape()); }
  std::optional<int64_t> tryGetNumElements() const {
    return hasRank() ? tryGetNumElements(getShape()) : std::nullopt;
  }

  /// The same kind of type, with the same encoding or memory space, and another shape or element type.
  ShapedType cloneWith(std::optional<ArrayRef<int64_t>> shape, Type elementType) const;
  ShapedType clone(ArrayRef<int64_t> shape, Type elementType) const { return cloneWith(shape, elementType); }
  ShapedType clone(ArrayRef<int64_t> shape) const { return cloneWith(shape, getElementType()); }
  ShapedType clone(Type elementType) const { return cloneWith(std::nullopt, elementType); }

  /// Gives a dialect's type the methods above. It is in minir/Compat/Generated.h.
  template <class Concrete> struct Trait;
  using CloneFunction = Type (*)(Type, std::optional<ArrayRef<int64_t>>, Type);
  template <class Concrete> static const void *getTable() {
    static constexpr CloneFunction clone = [](Type self, auto shape, Type elementType) -> Type {
      return Concrete(self.getImpl()).cloneWith(shape, elementType);
    };
    return &clone;
  }
  template <class Concrete> static void noteFacts(Concrete type) {
    type.getImpl()->facts[0] = Type(type.getElementType());
    type.getImpl()->facts[1] = type.hasRank() ? ArrayRef<int64_t>(type.getShape()) : ArrayRef<int64_t>();
    type.getImpl()->payload = type.hasRank() ? detail::kLikeRanked : detail::kLikeUnranked;
  }
};

namespace detail {
/// Makes a `T` from another by small changes: `RankedTensorType::Builder(type).dropDim(0)`.
template <class T> class ShapedTypeBuilder {
public:
  explicit ShapedTypeBuilder(T type) : type(type) {}
  ShapedTypeBuilder(ArrayRef<int64_t> shape, Type elementType) : type(T::get(shape, elementType)) {}
  operator T() const { return type; }

  ShapedTypeBuilder &setShape(ArrayRef<int64_t> shape) {
    type = type.clone(shape);
    return *this;
  }
  ShapedTypeBuilder &setElementType(Type elementType) {
    type = type.clone(elementType);
    return *this;
  }
  ShapedTypeBuilder &dropDim(unsigned dim) {
    SmallVector<int64_t> shape(type.getShape());
    shape.erase(shape.begin() + dim);
    return setShape(shape);
  }
  ShapedTypeBuilder &insertDim(int64_t size, unsigned dim) {
    SmallVector<int64_t> shape(type.getShape());
    shape.insert(shape.begin() + dim, size);
    return setShape(shape);
  }

private:
  T type;
};
} // namespace detail

/// `vector<4x[8]xf32>`. Sizes are positive; a size in brackets is scaled by a run-time constant.
class VectorType : public detail::OfKind<ShapedType, StorageKind::VectorType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a vector";
  static VectorType get(ArrayRef<int64_t> shape, Type elementType, ArrayRef<bool> scalableDims = {});
  static bool isValidElementType(Type type) { return type.isIntOrIndexOrFloat(); }
  ArrayRef<bool> getScalableDims() const { return param<ArrayRef<bool>>(2); }
  bool isScalable() const;
};

class RankedTensorType;

class TensorType
    : public detail::OfKind<ShapedType, StorageKind::RankedTensorType, StorageKind::UnrankedTensorType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a tensor";
  static bool isValidElementType(Type type);
  RankedTensorType clone(ArrayRef<int64_t> shape, Type elementType) const;
  RankedTensorType clone(ArrayRef<int64_t> shape) const;
  TensorType clone(Type elementType) const { return TensorType(ShapedType::clone(elementType).getImpl()); }
};

/// `tensor<4x?xf32>`, `tensor<4xf32, #encoding>`.
class RankedTensorType : public detail::OfKind<TensorType, StorageKind::RankedTensorType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a ranked tensor";
  static RankedTensorType get(ArrayRef<int64_t> shape, Type elementType, Attribute encoding = {});
  Attribute getEncoding() const { return param<Attribute>(2); }
  using Builder = detail::ShapedTypeBuilder<RankedTensorType>;
  using TensorType::clone;
  RankedTensorType clone(Type elementType) const { return clone(getShape(), elementType); }
};

/// `tensor<*xf32>`.
class UnrankedTensorType : public detail::OfKind<TensorType, StorageKind::UnrankedTensorType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "an unranked tensor";
  static UnrankedTensorType get(Type elementType);
};

class BaseMemRefType
    : public detail::OfKind<ShapedType, StorageKind::MemRefType, StorageKind::UnrankedMemRefType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a memref";
  static bool isValidElementType(Type type);
  /// Null for the default space, which `get` also makes of the integer 0.
  Attribute getMemorySpace() const { return param<Attribute>(2); }
  /// The space must be the default one, or an integer.
  unsigned getMemorySpaceAsInt() const;
};

/// `memref<4x?xf32>`, `memref<4xf32, strided<[2]>, 1>`.
class MemRefType : public detail::OfKind<BaseMemRefType, StorageKind::MemRefType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "a ranked memref";
  /// `layout` is an AffineMapAttr or a StridedLayoutAttr; null means the identity map.
  static MemRefType get(ArrayRef<int64_t> shape, Type elementType, Attribute layout = {},
                        Attribute memorySpace = {});
  static MemRefType get(ArrayRef<int64_t> shape, Type elementType, AffineMap map, Attribute memorySpace = {});
  static MemRefType get(ArrayRef<int64_t> shape, Type elementType, AffineMap map, unsigned memorySpace);
  MemRefLayoutAttrInterface getLayout() const;
  using Builder = detail::ShapedTypeBuilder<MemRefType>;
  MemRefType clone(ArrayRef<int64_t> shape, Type elementType) const {
    return cast<MemRefType>(cloneWith(shape, elementType));
  }
  MemRefType clone(ArrayRef<int64_t> shape) const { return clone(shape, getElementType()); }
  MemRefType clone(Type elementType) const { return clone(getShape(), elementType); }
  /// The layout as an offset and a stride per dimension, each perhaps dynamic. Fails if it has no such form.
  LogicalResult getStridesAndOffset(SmallVectorImpl<int64_t> &strides, int64_t &offset) const;
  std::pair<SmallVector<int64_t>, int64_t> getStridesAndOffset() const {
    std::pair<SmallVector<int64_t>, int64_t> layout;
    if (failed(getStridesAndOffset(layout.first, layout.second)))
      reportFatalError("getStridesAndOffset: the layout has no strides");
    return layout;
  }
};

/// `memref<*xf32>`.
class UnrankedMemRefType : public detail::OfKind<BaseMemRefType, StorageKind::UnrankedMemRefType> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "an unranked memref";
  static UnrankedMemRefType get(Type elementType, Attribute memorySpace = {});
  static UnrankedMemRefType get(Type elementType, unsigned memorySpace);
};

} // namespace minir
