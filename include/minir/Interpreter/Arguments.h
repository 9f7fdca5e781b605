// Making up arguments for a function. The same seed gives the same arguments on every machine.
#pragma once

#include "minir/Interpreter/Interpreter.h"

namespace minir {

/// A small generator of random numbers (SplitMix64).
class Random {
public:
  explicit Random(uint64_t seed) : state(seed) {}
  uint64_t next();
  /// From `low` to `high`, both included.
  int64_t between(int64_t low, int64_t high) { return low + int64_t(next() % uint64_t(high - low + 1)); }
  bool chance(int percent) { return between(1, 100) <= percent; }
  template <class Range> auto pick(const Range &choices) {
    return choices.begin()[between(0, choices.size() - 1)];
  }
  template <class T> T pick(std::initializer_list<T> choices) { return pick<decltype(choices)>(choices); }

private:
  uint64_t state;
};

enum class RandomValues {
  Mixed,    ///< Floats between -2 and 2; integers from -9 to 9, but not 0.
  Positive, ///< Floats between 0.125 and 2; integers from 1 to 3.
  Tiny,     ///< Floats between 0 and 1; integers 0 and 1, which are likely to be valid subscripts.
  Extreme   ///< Often a zero, a NaN, an infinity, or the least or greatest number of the type.
};

/// A number, or elements of a static shape. Null for any other type.
Attribute makeRandomValue(Type type, RandomValues kind, Random &random);

/// Fills the null entries of `arguments` at random, and reports an error if it cannot.
///
/// Dynamic sizes and `index` arguments are small, and are searched for by running the function until its
/// shapes agree. If none are found, the last that were tried stay.
LogicalResult completeArguments(FunctionOpInterface function, MutableArrayRef<Attribute> arguments,
                                RandomValues kind, uint64_t seed, const InterpreterLimits &limits = {});

} // namespace minir
