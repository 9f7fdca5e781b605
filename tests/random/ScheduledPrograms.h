// Random programs whose loops are long enough to be scheduled.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// A program as Properties.h describes them: a contraction among elementwise ops, or a chain of ops along
/// rows. Its floats are small whole numbers, so their sums are exact in any order.
std::string generateScheduledProgram(uint64_t seed);

/// The passes that such a program is meant for.
inline const std::vector<std::string> kSchedulePipelines = {
    "bufferize,linalg-tile-for-registers",
    "bufferize,linalg-tile-for-registers{vector-bytes=16}",
    "bufferize,linalg-tile-and-fuse",
    "bufferize,linalg-interchange-loops,reuse-buffers",
    "linalg-fuse-kernels,bufferize,linalg-distribute-reductions",
    "fast-math,bufferize,linalg-split-reductions,math-uplift-to-fma"};
