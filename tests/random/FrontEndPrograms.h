// Random programs as a front end for an imperative language makes them: variables in memory, some of which
// escape, branches between blocks, `break`, early returns and cycles with two entries. Properties.h has the
// form.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

std::string generateFrontEndProgram(uint64_t seed);
std::string generateFrontEndProgramWithoutLoops(uint64_t seed);
extern const std::vector<std::string> kScalarPipelines;
