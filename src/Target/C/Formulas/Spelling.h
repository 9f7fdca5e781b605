// How types, numbers and memrefs are spelled in C.
//
//   i1                       bool
//   i8 ... i64, index        int8_t ... int64_t, and uint8_t ... for the unsigned types
//   any other integer        the next larger unsigned type, with the bits above the width zero
//   f32, f64                 float, double
//   f16, bf16                their bits, in a uint16_t
//   memref, static shape     a pointer to its elements
//   memref, dynamic shape    struct { T *data; int64_t size[rank]; }
//   memref with a layout     struct { T *data; int64_t offset, size[rank], stride[rank]; }
//   memref, unranked         struct { T *data; int64_t rank, size[8], offset, stride[8]; bool is_strided; }
//
// `data` is always the start of the allocation.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/DenseMap.h"

namespace minir::lowering {

inline constexpr int64_t kMaxUnrankedRank = 8;

/// Whether `type` is a number that C can hold.
bool isCNumber(Type type);
inline unsigned getWidth(Type number) { return number.isIndex() ? 64 : number.getIntOrFloatBitWidth(); }
/// The size in C of a number.
inline unsigned getNumBytes(Type number) {
  unsigned width = getWidth(number);
  return width <= 8 ? 1 : width <= 16 ? 2 : width <= 32 ? 4 : 8;
}
inline bool isHalf(Type type) { return type.isF16() || type.isBF16(); }
/// Whether an integer leaves bits of its C type unused.
inline bool hasOddWidth(Type type) { return getWidth(type) != 8 * getNumBytes(type); }

/// Also for tensors, which are spelled like memrefs, and for the types of emitc. Empty if C has no such type.
std::string spellType(Type type);
/// An expression that needs no parentheses around it.
std::string spellNumber(Type type, uint64_t bits);
/// The integer `value`, read as unsigned or as signed.
std::string spellUnsigned(const std::string &value, Type type);
std::string spellSigned(const std::string &value, Type type);
/// A string literal with no `$` in it.
std::string spellString(StringRef text);

/// For each symbol, `prefix` and the letters and digits of its name. A symbol that needs no respelling and is
/// in no nested module gets exactly that; any other may get a number too.
DenseMap<Operation *, std::string> nameSymbols(ArrayRef<Operation *> symbols, StringRef prefix);

/// Whether it is a ranked memref whose layout is not the identity.
bool isStrided(ShapedType type);
inline bool isPlainPointer(ShapedType type) { return type.hasStaticShape() && !isStrided(type); }
/// For a tensor or memref that is no plain pointer.
std::string spellTypedef(ShapedType type);

/// The C expressions that a tensor or memref is made of. Its type says which of them it keeps.
struct BufferParts {
  std::string data{}, offset = "0";
  std::string rank{}; ///< Empty for the number of sizes.
  SmallVector<std::string> sizes{};
  SmallVector<std::string> strides{}; ///< None if the elements follow one another.
};
std::string spellBuffer(ShapedType type, const BufferParts &parts);
/// `parts` with the offset and strides of `type`, for SpelledBuffer::layOut to complete.
BufferParts withOpenLayout(BufferParts parts, ShapedType type);

/// The C value `name`, which stands for a tensor or memref of this `type`. What the type knows is a number.
struct SpelledBuffer {
  std::string name;
  ShapedType type;

  std::string getData() const { return isPlainPointer(type) ? name : name + ".data"; }
  std::string getRank() const { return type.hasRank() ? std::to_string(type.getRank()) : name + ".rank"; }
  std::string getOffset() const;
  std::string getSize(int64_t dim) const;
  std::string getStride(int64_t dim) const;
  BufferParts getParts() const;
  /// An array of all sizes.
  std::string getSizes() const;
  /// A `minir_elements`: where the elements are.
  std::string getElements() const;
  /// The size of the elements if they follow one another.
  std::string getNumBytes() const;
  /// Chooses the open parts of a layout, and gives the number of bytes to allocate.
  std::string layOut() const;
};
/// A statement.
std::string spellCopy(const SpelledBuffer &from, const SpelledBuffer &to);

/// All elements, laid out as an array in C. It is an error if there are too many, or a resource lacks its
/// data.
FailureOr<std::string> getCBytes(ElementsAttr elements, Location loc);
/// Prints the definition of an array with these bytes, and gives the pointer to its elements.
std::string printArray(const std::string &name, Type elementType, StringRef bytes, raw_ostream &os);

} // namespace minir::lowering
