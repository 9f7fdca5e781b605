// Random programs that live in corners: narrow loops near the ends of their types, loops that never run,
// tensors without elements, calls in loops, and functions with many exits.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// A valid program as Properties.h describes them. It frees all that it allocates.
std::string generateCornerProgram(uint64_t seed);

/// The last function keeps its tensors under each, since the caller of compiled code frees only those.
inline const std::vector<std::string> kCornerPipelines = {
    "loop-invariant-code-motion", "convert-scf-to-cf", "one-shot-bufferize",
    "one-shot-bufferize,inline,canonicalize,cse,loop-invariant-code-motion",
    "inline,canonicalize,sccp,one-shot-bufferize,convert-linalg-to-loops,convert-scf-to-cf"};
