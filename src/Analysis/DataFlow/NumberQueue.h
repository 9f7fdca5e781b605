// A set of small numbers that gives up its least one first, or else its greatest.
//
// Each number is a bit. Only the words that are not 0 are in a heap, so a sweep through a block pays for the
// heap once in 64 points. With 1, 3 and 130:
//
//   words   0: ...1010    1: 0    2: ...0100          heap   0, 2
#pragma once

#include "minir/Support/SmallVector.h"

#include <algorithm>
#include <bit>

namespace minir::detail {

class NumberQueue {
public:
  explicit NumberQueue(bool isDescending) : isDescending(isDescending) {}
  bool empty() const { return heap.empty(); }

  void insert(uint32_t number) {
    uint32_t index = number / kWordSize;
    if (index >= words.size())
      words.resize(index + 1);
    if (words[index] == 0) {
      heap.push_back(index);
      std::push_heap(heap.begin(), heap.end(), ComesLater{isDescending});
    }
    words[index] |= uint64_t(1) << number % kWordSize;
  }

  uint32_t pop() {
    uint32_t number = getFront();
    uint64_t &word = words[heap.front()];
    word &= ~(uint64_t(1) << number % kWordSize);
    if (word == 0) {
      std::pop_heap(heap.begin(), heap.end(), ComesLater{isDescending});
      heap.pop_back();
    }
    return number;
  }

  /// Orders the fronts of several queues: all that ascend come before any that descends.
  uint64_t getRankOfFront() const { return isDescending ? UINT64_MAX - getFront() : getFront(); }

  void clear() {
    words.clear();
    heap.clear();
  }

private:
  static constexpr uint32_t kWordSize = 64;
  struct ComesLater {
    bool isDescending;
    bool operator()(uint32_t a, uint32_t b) const { return isDescending ? a < b : a > b; }
  };

  uint32_t getFront() const {
    uint64_t word = words[heap.front()];
    return heap.front() * kWordSize + (isDescending ? std::bit_width(word) - 1 : std::countr_zero(word));
  }

  bool isDescending;
  SmallVector<uint64_t, 0> words;
  SmallVector<uint32_t, 0> heap;
};

} // namespace minir::detail
