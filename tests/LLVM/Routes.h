// Taking a program down by one route or another, and giving what it prints.
#pragma once

#include "Interpreter/Running.h"
#include "RunOpt.h"

/// What minir-opt makes of a program; after a failure, "failed: " and its errors.
inline std::string transformProgram(const std::string &program, std::vector<std::string> flags) {
  Scratch scratch;
  flags.insert(flags.end(), {"--check-patterns", scratch.write("f.mlir", program)});
  OptResult result = runOpt(flags);
  return result.succeeded ? result.output : "failed: " + result.errors;
}

/// Runs the function `entry` as machine code, after these passes.
inline std::string runNativeAfter(const std::string &program, const std::vector<std::string> &flags,
                                  const std::string &entry = "main") {
  std::string lowered = transformProgram(program, flags);
  return lowered.starts_with("failed")
             ? lowered
             : runProgram(lowered, {"-e", entry, "-O0", "--entry-point-result=void"});
}
