// The command line of minir-run. A flag is a member here and a row of the table in RunOptions.cpp.
#pragma once

#include "Support/Flags.h"
#include "minir/Interpreter/Interpreter.h"

namespace minir::detail {

struct RunOptions {
  /// Fails after saying why on `errors`.
  LogicalResult parse(ArrayRef<StringRef> arguments, raw_ostream &errors);
  static void printHelp(raw_ostream &os);

  StringRef file, entry;
  SmallVector<StringRef, 4> inputs, outputs;
  std::optional<int64_t> seed;
  InterpreterLimits limits;
  std::optional<int64_t> repeat;
  bool compile = false;
  // For a run as machine code.
  StringRef entryResult, executable;
  SmallVector<StringRef, 2> sharedLibraries;
  bool hasLevel[4] = {};
  bool asksForNativeRun() const;

  bool help = false, version = false, allowUnregistered = false;

private:
  SmallVector<Flag, 0> getFlags();
};

} // namespace minir::detail
