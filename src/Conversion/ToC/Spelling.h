// How types, numbers and memrefs are spelled in C.
//
//   i1                       bool
//   i8 ... i64, index        int8_t ... int64_t, and uint8_t ... for the unsigned types
//   any other integer        the next larger unsigned type, with the bits above the width zero
//   f32, f64                 float, double
//   f16, bf16                their bits, in a uint16_t
//   memref, static shape     a pointer to its elements
//   memref, dynamic shape    struct { T *data; int64_t size[rank]; }
//   memref, unranked         struct { T *data; int64_t rank, size[8]; }
#pragma once

#include "minir/IR/Operation.h"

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

/// The parts of the C value `name`, which stands for a tensor or memref of this `type`.
struct SpelledBuffer {
  std::string name;
  ShapedType type;

  std::string getData() const { return type.hasStaticShape() ? name : name + ".data"; }
  std::string getRank() const { return type.hasRank() ? std::to_string(type.getRank()) : name + ".rank"; }
  std::string getSize(int64_t dim) const;
  /// An array of all sizes.
  std::string getSizes() const;
  std::string getNumBytes() const;
};
/// Puts a value of `type` together.
std::string spellBuffer(ShapedType type, const std::string &data, const std::string &rank,
                        function_ref<std::string(int64_t)> getSize);

/// All elements, laid out as an array in C. Fails if there are too many, or a resource lacks its data.
FailureOr<std::string> getCBytes(ElementsAttr elements);

} // namespace minir::lowering
