// A vector of bits, the first 128 of them inline. Invariant: the unused bits of the last word are zero.
#pragma once

#include "minir/Support/SmallVector.h"

namespace minir {

class BitVector {
public:
  /// Lets `bits[i] = true` work.
  struct reference {
    operator bool() const { return owner.test(index); }
    reference &operator=(bool value) {
      value ? owner.set(index) : owner.reset(index);
      return *this;
    }
    reference &operator=(const reference &other) { return *this = bool(other); }
    BitVector &owner;
    unsigned index;
  };

  BitVector() = default;
  explicit BitVector(unsigned size, bool value = false) { resize(size, value); }

  unsigned size() const { return numBits; }
  bool empty() const { return numBits == 0; }
  void resize(unsigned size, bool value = false);
  void push_back(bool value) { resize(numBits + 1, value); }
  void clear() { resize(0); }

  bool test(unsigned index) const {
    detail::checkIndex(index, numBits);
    return words.data()[index / 64] >> (index % 64) & 1;
  }
  bool operator[](unsigned index) const { return test(index); }
  reference operator[](unsigned index) { return {*this, index}; }

  BitVector &flip(unsigned index) {
    detail::checkIndex(index, numBits);
    words.data()[index / 64] ^= uint64_t(1) << (index % 64);
    return *this;
  }
  BitVector &set(unsigned index) { return test(index) ? *this : flip(index); }
  BitVector &reset(unsigned index) { return test(index) ? flip(index) : *this; }
  /// Sets the bits in `[begin, end)`.
  BitVector &set(unsigned begin, unsigned end);
  BitVector &set() { return reset().flip(); }
  BitVector &reset();
  BitVector &flip();

  unsigned count() const;
  bool any() const { return find_first() >= 0; }
  bool none() const { return !any(); }
  bool all() const { return count() == numBits; }
  /// The position of a set bit, or -1 if there is none.
  int find_first() const { return find_next(-1); }
  int find_next(int previous) const;
  int find_last() const { return any() ? int(set_bits().back()) : -1; }
  int find_first_unset() const { return (~*this).find_first(); }
  /// The positions of the set bits, in ascending order.
  SmallVector<unsigned> set_bits() const;

  /// Bits that `other` lacks count as zero; `|=` grows to fit.
  BitVector &operator|=(const BitVector &other);
  BitVector &operator&=(const BitVector &other);
  BitVector &operator^=(const BitVector &other) {
    BitVector both = BitVector(*this) &= other;
    return (*this |= other).reset(both);
  }
  /// Clears the bits that are set in `other`.
  BitVector &reset(const BitVector &other);
  bool anyCommon(const BitVector &other) const { return (BitVector(*this) &= other).any(); }
  BitVector operator~() const { return BitVector(*this).flip(); }
  bool operator==(const BitVector &other) const { return numBits == other.numBits && words == other.words; }

private:
  uint64_t getWord(size_t index) const { return index < words.size() ? words[index] : 0; }
  void clearUnusedBits();

  SmallVector<uint64_t, 2> words;
  unsigned numBits = 0;
};

using SmallBitVector = BitVector;

} // namespace minir
