// The operations of BitVector that work a word at a time.
#include "minir/Support/BitVector.h"

#include "minir/Support/MathExtras.h"

namespace minir {

void BitVector::clearUnusedBits() {
  if (numBits % 64)
    words.back() &= maskOfWidth(numBits % 64);
}

void BitVector::resize(unsigned size, bool value) {
  unsigned oldSize = std::exchange(numBits, size);
  words.resize(divideCeil(size, 64));
  clearUnusedBits();
  if (value)
    set(oldSize, size);
}

BitVector &BitVector::set(unsigned begin, unsigned end) {
  for (unsigned index = begin; index < end; ++index)
    set(index);
  return *this;
}

BitVector &BitVector::reset() {
  words.assign(words.size(), 0);
  return *this;
}

BitVector &BitVector::flip() {
  for (uint64_t &word : words)
    word = ~word;
  clearUnusedBits();
  return *this;
}

unsigned BitVector::count() const {
  unsigned total = 0;
  for (uint64_t word : words)
    total += std::popcount(word);
  return total;
}

int BitVector::find_next(int previous) const {
  for (size_t index = previous + 1; index < numBits; index = alignTo(index + 1, 64))
    if (uint64_t rest = words[index / 64] >> (index % 64))
      return int(index) + std::countr_zero(rest);
  return -1;
}

SmallVector<unsigned> BitVector::set_bits() const {
  SmallVector<unsigned> positions;
  for (int index = find_first(); index >= 0; index = find_next(index))
    positions.push_back(index);
  return positions;
}

BitVector &BitVector::operator|=(const BitVector &other) {
  resize(std::max(numBits, other.numBits));
  for (size_t i = 0; i < words.size(); ++i)
    words[i] |= other.getWord(i);
  return *this;
}

BitVector &BitVector::operator&=(const BitVector &other) {
  for (size_t i = 0; i < words.size(); ++i)
    words[i] &= other.getWord(i);
  return *this;
}

BitVector &BitVector::reset(const BitVector &other) {
  for (size_t i = 0; i < words.size(); ++i)
    words[i] &= ~other.getWord(i);
  return *this;
}

} // namespace minir
