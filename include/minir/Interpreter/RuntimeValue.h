// What an SSA value holds while a program runs: one element, an array of them, or an attribute.
#pragma once

#include "minir/IR/BuiltinAttributes.h"
#include "minir/Support/LLVM.h"

#include <bit>
#include <memory>

namespace minir {

/// A number, as the bits that a ScalarKernel takes. Its type is that of the value or array that holds it.
struct Element {
  enum State : uint8_t {
    Defined = 0,
    /// The result of an op that has none, such as an oversized shift. It spreads through arithmetic.
    Poison = 1,
    /// Never written. It may be moved about, and computing with it gives poison.
    Uninitialised = 2,
    /// Only in a proof: `bits` is the number of a formula. It is moved about like any other element.
    Unknown = 3,
    /// From here on, poison from an uninitialised element. Each number stands for the op that computed with
    /// one.
    TracedPoison = 4
  };
  uint64_t bits = 0;
  uint64_t imaginaryBits = 0; ///< For a complex number.
  State state = Defined;

  bool isDefined() const { return state == Defined; }
  /// Whether computing with it gives poison.
  bool isPoisonous() const { return state != Defined && state != Unknown; }
  static Element fromDouble(FloatType type, double value) { return {type.getFloatSemantics().encode(value)}; }
  double toDouble(FloatType type) const { return type.getFloatSemantics().decode(bits); }
};

/// The contents of a tensor, vector or memref, in row-major order. The Interpreter makes them.
///
/// An array starts *uniform*: one element stands for all, so that a splat or a `tensor.empty` of any size
/// takes no memory. Tensors share arrays, so store only to one that the Interpreter has made writable.
///
/// A *view* has no elements of its own, and finds each in its owner by an offset and strides. Its positions
/// still count in row-major order, so that code which loads and stores need not know of views.
class Array {
public:
  Array(const Array &) = delete;
  ~Array() { release(); }

  Type getElementType() const { return elementType; }
  ArrayRef<int64_t> getShape() const { return shape; }
  int64_t getRank() const { return shape.size(); }
  int64_t size() const { return numElements; }
  bool isUniform() const { return !data && !owner; }
  bool isDeallocated() const { return getOwner().deallocated; }

  /// The array that holds the elements: this one, unless it is a view.
  const Array &getOwner() const { return owner ? *owner : *this; }
  Array &getOwner() { return owner ? *owner : *this; }
  /// Where the elements lie in the owner. All count elements of this array, from `byteShift` bytes in.
  struct Layout {
    int64_t offset = 0;
    SmallVector<int64_t, 4> strides;
    int64_t byteShift = 0;
  };
  Layout getLayout() const;
  /// Whether the elements follow one another in row-major order.
  bool isContiguous() const;
  /// A global is never freed, and a constant one never written. A memref.alloca lasts for one call.
  enum class Lifetime { Allocated, Global, Constant, Call } lifetime = Lifetime::Allocated;
  /// The bytes that an element takes in a memref.view, and among addresses: a power of two, as in C.
  int64_t getSlotSize() const { return std::bit_ceil(uint64_t(elementSize)); }

  Element load(int64_t position) const {
    if (!data)
      return owner ? loadFromOwner(position) : uniform;
    if (states[position] == Element::Unknown) [[unlikely]]
      return {unknowns[position], 0, Element::Unknown};
    const char *bytes = data + position * elementSize;
    return {readPart(bytes), isComplex ? readPart(bytes + elementSize / 2) : 0, states[position]};
  }
  void store(int64_t position, Element element);

  /// Where the element at `indices` is; nothing if that is out of bounds.
  std::optional<int64_t> getPosition(ArrayRef<int64_t> indices) const;
  SmallVector<int64_t, 4> getIndices(int64_t position) const;
  /// Reads the same bits in another shape of as many elements, or as another type of the same width.
  void reinterpret(ArrayRef<int64_t> newShape, Type newElementType);
  /// Gives the memory back, as `memref.dealloc` does.
  void deallocate();
  /// The elements, of which the undefined ones may have any bits, as a `type` of this shape.
  DenseElementsAttr toAttribute(ShapedType type) const;

private:
  friend class Interpreter;
  Array(Type elementType, ArrayRef<int64_t> shape, int64_t numElements, Element uniform);
  /// Takes zeroed memory for every element, and adds it to `account`. Fails if the system has none.
  LogicalResult acquire(std::shared_ptr<int64_t> account);
  void release();
  int64_t locateInOwner(int64_t position) const;
  Element loadFromOwner(int64_t position) const;
  void storeToOwner(int64_t position, Element element);
  int64_t getNumBytes() const { return numElements * (elementSize + 1); }
  uint64_t readPart(const char *bytes) const {
    uint64_t bits;
    std::memcpy(&bits, bytes, sizeof bits); // The memory is padded for this.
    return bits & partMask;
  }

  Type elementType;
  SmallVector<int64_t, 4> shape;
  int64_t numElements, elementSize;
  uint64_t partMask, address = 0;
  bool isComplex, deallocated = false;
  Element uniform;
  char *data = nullptr; ///< Laid out as in a DenseElementsAttr. `states` follows it in one allocation.
  Element::State *states = nullptr;
  SmallVector<uint32_t, 0> unknowns; ///< By position, since their numbers may not fit in an element.
  std::shared_ptr<int64_t> bytesInUse;
  std::shared_ptr<Array> owner; ///< Only a view has these two.
  Layout layout;
};

using ArrayPtr = std::shared_ptr<Array>;

/// The type of the SSA value says which member counts: `array` if it is shaped, `element` if it is a number,
/// and otherwise `attribute`, which for a function is its name.
struct RuntimeValue {
  RuntimeValue(Element element = {}) : element(element) {}
  RuntimeValue(ArrayPtr array) : array(std::move(array)) {}
  RuntimeValue(Attribute attribute) : attribute(attribute) {}

  Element element;
  ArrayPtr array;
  Attribute attribute;
};

/// A defined element as an IntegerAttr, a FloatAttr or, if it is complex, an ArrayAttr of two.
Attribute getElementAttr(Type type, Element element);

/// Prints an attribute with its type on a line of its own, in decimal however many elements it has.
void printValue(Attribute value, raw_ostream &os);

/// Steps `indices` through `shape` in row-major order. Returns false when they wrap around to zero.
inline bool advanceIndices(MutableArrayRef<int64_t> indices, ArrayRef<int64_t> shape) {
  for (size_t dim = shape.size(); dim-- > 0; indices[dim] = 0)
    if (++indices[dim] < shape[dim])
      return true;
  return false;
}

} // namespace minir
