// A pointer and a small number. LLVM packs them into one word; here they are two members.
#pragma once

#include "minir/Support/Hashing.h"

namespace minir {

template <class Pointer, unsigned NumBits, class Int = unsigned> class PointerIntPair {
public:
  PointerIntPair() = default;
  explicit PointerIntPair(Pointer pointer) : pointer(pointer) {}
  PointerIntPair(Pointer pointer, Int number) : pointer(pointer), number(number) {}

  Pointer getPointer() const { return pointer; }
  Int getInt() const { return number; }
  void setPointer(Pointer newPointer) { pointer = newPointer; }
  void setInt(Int newNumber) { number = newNumber; }
  void setPointerAndInt(Pointer newPointer, Int newNumber) { *this = {newPointer, newNumber}; }
  bool operator==(const PointerIntPair &) const = default;
  friend hash_code hash_value(const PointerIntPair &pair) { return hash_combine(pair.pointer, pair.number); }

private:
  Pointer pointer = {};
  Int number = {};
};

} // namespace minir
