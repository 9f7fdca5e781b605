// Random programs on tensors, which are valid and have a defined result on the inputs that come with them.
#pragma once

#include <cstdint>
#include <string>

/// The text of a module. It starts with a `// INPUT: <attribute>` line for each argument of its @main.
std::string generateProgram(uint64_t seed);
