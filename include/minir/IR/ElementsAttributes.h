// Attributes that hold the elements of a tensor or vector of static shape.
//
// Dense elements lie in row-major order, each in whole little-endian bytes with unused bits zero. (MLIR packs
// `i1` eight to a byte.) When all are equal, only one is stored, however large the shape: that is a splat.
#pragma once

#include "minir/IR/BuiltinTypes.h"
#include "minir/Support/APFloat.h"
#include "minir/Support/APInt.h"
#include "minir/Support/Ranges.h"

namespace minir {
namespace detail {
template <class T> ArrayRef<char> asBytes(ArrayRef<T> values) {
  return {reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T)};
}
template <class T> class ElementRange;
} // namespace detail

class ElementsAttr
    : public detail::OfKind<TypedAttr, StorageKind::DenseElementsAttr, StorageKind::SparseElementsAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "the elements of a tensor or vector";
  ShapedType getType() const { return param<ShapedType>(0); }
  ShapedType getShapedType() const { return getType(); }
  Type getElementType() const { return getType().getElementType(); }
  int64_t getNumElements() const { return getType().getNumElements(); }
  int64_t size() const { return getNumElements(); }
  bool empty() const { return size() == 0; }
};

/// `dense<[1, 2]> : tensor<2xi32>`. Every `get` takes either all the elements or one for a splat.
class DenseElementsAttr : public detail::OfKind<ElementsAttr, StorageKind::DenseElementsAttr> {
public:
  using OfKind::OfKind;
  static constexpr auto description = "dense elements";
  /// Whether the elements may be of `type`: index, a float, an integer of up to 64 bits, or a complex of
  /// these.
  static bool isValidElementType(Type type);
  /// How many bytes each element of `type` takes.
  static size_t getElementByteSize(Type type);
  /// Whether `bytes` holds all the elements of `type`, or one.
  static bool isValidRawBuffer(ShapedType type, ArrayRef<char> bytes);
  static DenseElementsAttr getFromRawBuffer(ShapedType type, ArrayRef<char> bytes);

  /// A complex element is an ArrayAttr of two.
  static DenseElementsAttr get(ShapedType type, ArrayRef<Attribute> values);
  static DenseElementsAttr get(ShapedType type, Attribute value) {
    return get(type, ArrayRef<Attribute>(&value, 1));
  }
  /// A complex element is two consecutive values.
  static DenseElementsAttr get(ShapedType type, ArrayRef<APInt> values);
  static DenseElementsAttr get(ShapedType type, ArrayRef<APFloat> values);
  /// `T` must match the element type in size, and in being an integer or a float.
  template <class T>
  requires std::is_arithmetic_v<T>
  static DenseElementsAttr get(ShapedType type, ArrayRef<T> values) {
    checkElementType(type.getElementType(), sizeof(T), std::is_integral_v<T>);
    return getFromRawBuffer(type, detail::asBytes(values));
  }
  template <class T>
  requires std::is_arithmetic_v<T>
  static DenseElementsAttr get(ShapedType type, std::initializer_list<T> values) {
    return get(type, ArrayRef<T>(values.begin(), values.size()));
  }
  template <class T>
  requires std::is_arithmetic_v<T>
  static DenseElementsAttr get(ShapedType type, T value) { return get(type, ArrayRef<T>(&value, 1)); }

  ArrayRef<char> getRawData() const { return param<ArrayRef<char>>(1); }
  bool isSplat() const { return param<bool>(2); }

  /// The elements as a random-access range of an attribute class, APInt, APFloat or a matching C++ number.
  template <class T> detail::ElementRange<T> getValues() const { return {*this, 0, size_t(size())}; }
  template <class T> auto value_begin() const { return getValues<T>().begin(); }
  template <class T> auto value_end() const { return getValues<T>().end(); }
  template <class T> T getSplatValue() const { return getValue<T>(0); }
  /// The element at a row-major position.
  template <class T> T getValue(size_t index) const {
    if constexpr (std::is_same_v<T, APInt>) {
      return getAPInt(index);
    } else if constexpr (std::is_same_v<T, APFloat>) {
      return getAPFloat(index);
    } else if constexpr (std::is_arithmetic_v<T>) {
      checkElementType(getElementType(), sizeof(T), std::is_integral_v<T>);
      T value;
      std::memcpy(&value, getElementBytes(index).data(), sizeof(T));
      return value;
    } else {
      return cast<T>(getAttribute(index));
    }
  }
  ArrayRef<char> getElementBytes(size_t index) const;
  /// The bits of an integer or float element, or of the real (0) or imaginary (1) `part` of a complex one.
  uint64_t getElementBits(size_t index, unsigned part = 0) const;

  /// The same elements in a shape with as many.
  DenseElementsAttr reshape(ShapedType newType) const;
  /// The same splat in any shape.
  DenseElementsAttr resizeSplat(ShapedType newType) const;
  /// The same bits as another element type of the same width.
  DenseElementsAttr bitcast(Type newElementType) const;

private:
  static void checkElementType(Type type, size_t numBytes, bool isInteger);
  APInt getAPInt(size_t index) const;
  APFloat getAPFloat(size_t index) const;
  Attribute getAttribute(size_t index) const;
};

namespace detail {
template <class T> class ElementRange : public IndexedRange<ElementRange<T>, T> {
public:
  ElementRange(DenseElementsAttr attr = {}, size_t first = 0, size_t count = 0)
      : attr(attr), first(first), count(count) {}
  size_t size() const { return count; }
  T operator[](size_t index) const { return attr.getValue<T>(first + index); }
  ElementRange slice(size_t start, size_t length) const { return {attr, first + start, length}; }

private:
  DenseElementsAttr attr;
  size_t first, count;
};

/// Dense elements of one family, which can be iterated directly as `T`s.
template <class Concrete, class T> struct DenseElementsOf : DenseElementsAttr {
  using DenseElementsAttr::DenseElementsAttr;
  template <class Values> static Concrete get(ShapedType type, const Values &values) {
    if constexpr (requires { values.data(); })
      return cast<Concrete>(DenseElementsAttr::get(
          type, ArrayRef<std::remove_cvref_t<decltype(*values.data())>>(values.data(), values.size())));
    else
      return cast<Concrete>(DenseElementsAttr::get(type, values));
  }
  template <class V> static Concrete get(ShapedType type, std::initializer_list<V> values) {
    return get(type, ArrayRef<V>(values.begin(), values.size()));
  }
  auto begin() const { return value_begin<T>(); }
  auto end() const { return value_end<T>(); }
};
} // namespace detail

struct SplatElementsAttr : DenseElementsAttr {
  using DenseElementsAttr::DenseElementsAttr;
  static constexpr auto description = "a splat";
  static bool classof(Attribute attr) {
    return DenseElementsAttr::classof(attr) && DenseElementsAttr(attr.getImpl()).isSplat();
  }
};

struct DenseIntElementsAttr : detail::DenseElementsOf<DenseIntElementsAttr, APInt> {
  using DenseElementsOf::DenseElementsOf;
  static constexpr auto description = "dense integer elements";
  static bool classof(Attribute attr);
};

struct DenseFPElementsAttr : detail::DenseElementsOf<DenseFPElementsAttr, APFloat> {
  using DenseElementsOf::DenseElementsOf;
  static constexpr auto description = "dense float elements";
  static bool classof(Attribute attr);
};

/// A named blob of bytes, which the text gives after the IR that refers to it, or not at all.
class DenseResourceElementsHandle : public detail::StorageHandle<DenseResourceElementsHandle> {
public:
  using StorageHandle::StorageHandle;
  /// A new resource without a blob. If the context has one of that name, the key gets a suffix: `name_1`.
  static DenseResourceElementsHandle create(MLIRContext *context, StringRef name);
  StringRef getKey() const { return param<StringRef>(0); }
  bool hasBlob() const { return getAlignment() != 0; }
  ArrayRef<char> getData() const;
  uint32_t getAlignment() const;
  /// Copies `data` into the context. The alignment, not zero, is only recorded.
  void setBlob(ArrayRef<char> data, uint32_t alignment) const;
};

/// `dense_resource<weights> : tensor<4xf32>`.
class DenseResourceElementsAttr
    : public detail::OfKind<ElementsAttr, StorageKind::DenseResourceElementsAttr> {
public:
  using OfKind::OfKind;
  static DenseResourceElementsAttr get(ShapedType type, DenseResourceElementsHandle handle);
  DenseResourceElementsHandle getRawHandle() const { return param<DenseResourceElementsHandle>(1); }
  ArrayRef<char> getData() const { return getRawHandle().getData(); }
};

/// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: the positions and values of the elements that are not zero.
class SparseElementsAttr : public detail::OfKind<ElementsAttr, StorageKind::SparseElementsAttr> {
public:
  using OfKind::OfKind;
  static SparseElementsAttr get(ShapedType type, DenseElementsAttr indices, DenseElementsAttr values);
  DenseIntElementsAttr getIndices() const { return param<DenseIntElementsAttr>(1); }
  DenseElementsAttr getValues() const { return param<DenseElementsAttr>(2); }
};

} // namespace minir
