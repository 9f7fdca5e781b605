// Random programs that often go wrong: their offsets, sizes, strides and divisors may be negative or immense.
#pragma once

#include <cstdint>
#include <string>

/// Holds the interpreter and the compiled code to the same verdict on `count` programs, each with several
/// inputs: the same results, or else a fault with a message of minir's own. Says what went wrong, or nothing.
struct VerdictCounts {
  unsigned finished = 0, stopped = 0;
};
std::string findDifferentVerdicts(uint64_t firstSeed, unsigned count, const std::string &flags,
                                  VerdictCounts &counts);
