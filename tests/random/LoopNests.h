// Random nests of affine loops over buffers, to try the loop passes on.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// A valid program as Properties.h describes them. The same seed gives the same one.
std::string generateLoopNests(uint64_t seed);

/// Each loop pass, alone and after the others.
extern const std::vector<std::string> kLoopPipelines;
