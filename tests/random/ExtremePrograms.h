// Random programs that often go wrong: their offsets, sizes, strides and divisors may be negative or immense.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// Holds the interpreter and the compiled code to the same verdict on `count` programs, each with several inputs:
/// the same results, or else a fault with a message of minir's own. Says what went wrong, or nothing.
struct VerdictCounts {
  unsigned finished = 0, stopped = 0;
};
std::string findDifferentVerdicts(uint64_t firstSeed, unsigned count, const std::string &flags, VerdictCounts &counts);

/// A program as Properties.h describes them, with one linalg op whose loops are long enough to be scheduled. Its
/// floats are small whole numbers, so their sums are exact in any order.
std::string generateReduction(uint64_t seed);
/// The passes that such a program is meant for.
inline const std::vector<std::string> kSchedulePipelines = {
    "bufferize,linalg-tile-for-registers", "bufferize,linalg-interchange-loops",
    "fast-math,bufferize,linalg-split-reductions,math-uplift-to-fma"};
