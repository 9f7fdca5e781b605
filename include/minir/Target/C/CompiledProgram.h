// Builds functions with the system's C compiler, and runs them: the counterpart of interpretFunction.
//
// The code runs in a process of its own, so that a crash or a failed assertion is an error like any other.
#pragma once

#include "minir/Dialect/Func/IR/FuncOps.h"

#include <memory>

namespace minir {

namespace lowering {
class BuildFolder;
}

class CompiledProgram {
public:
  struct Outcome {
    /// As interpretFunction gives them.
    SmallVector<Attribute> results;
    /// The CPU time of each call, without that of reading its arguments and writing its results.
    SmallVector<double> seconds;
  };

  /// Compiles `entries` and all that they call, which stay as they are and must outlive the program. The
  /// compiler is $CC, or else cc; $CFLAGS and then `extraFlags` follow its own flags. Null after an error.
  static std::unique_ptr<CompiledProgram> compile(ArrayRef<func::FuncOp> entries, StringRef extraFlags = "");
  CompiledProgram(const CompiledProgram &) = delete;
  ~CompiledProgram();

  /// Calls one of the entries `numCalls` times. Errors go to its context. What the first call prints goes to
  /// `os`.
  FailureOr<Outcome> run(func::FuncOp entry, ArrayRef<Attribute> arguments, int64_t numCalls = 1,
                         raw_ostream &os = outs()) const;

private:
  explicit CompiledProgram(ArrayRef<func::FuncOp> entries);

  SmallVector<func::FuncOp> entries;
  std::unique_ptr<lowering::BuildFolder> folder;
  SmallVector<std::pair<size_t, FunctionType>> externals; ///< The functions that print, by their numbers.
};

} // namespace minir
