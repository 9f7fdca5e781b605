// What must hold of compiled code: it gives the interpreter's results, as written and after some passes.
#pragma once

#include <string>
#include <vector>

/// Builds all `programs`, which are as Properties.h describes them, into one executable: as written, and
/// after each of `pipelines` that changes them. Says what went wrong, or nothing. With
/// `-fsanitize=address,undefined` among the `flags`, that includes leaks and undefined behaviour.
std::string findCompiledDifferences(const std::vector<std::string> &programs, const std::string &flags,
                                    const std::vector<std::string> &pipelines = {"linalg-fuse-kernels"});
