// Random programs as whole ones, which need no arguments and show their results by printing.
#pragma once

#include <string>

/// Adds `func.func @run() -> i32` to a program as Properties.h describes them. It calls the last function on
/// the inputs, prints each size and element of the results, and gives 0. A float prints as its bits, and any
/// NaN as -1.
std::string makeWholeProgram(const std::string &program);
