// What the layers above the core ask of the operating system: to run a compiler or a solver, and to leave
// nothing behind, even when a signal ends the program.
#pragma once

#include "minir/Support/LLVM.h"

namespace minir::host {

bool isWritable(const std::string &path);
int getProcessId();
/// Where temporary files go: $TMPDIR, or else the system's usual place.
std::string getTemporaryDirectory();

/// From now on a failed allocation prints `message`, removes the temporary files and exits with 1. Unwinding
/// would not do: IR that is half built cannot be freed, and freeing takes memory too.
void exitWhenMemoryRunsOut(const std::string &message);

/// Whether `text` has a match of an extended regular expression. A malformed one matches nothing.
bool containsMatch(const std::string &text, const std::string &expression);

/// Files and directories that are removed with this object, or by a signal that ends the process first.
class TemporaryFiles {
public:
  TemporaryFiles() = default;
  TemporaryFiles(const TemporaryFiles &) = delete;
  ~TemporaryFiles();

  /// Takes charge of `path`, which need not exist yet. The last to be added is the first to go.
  void add(const std::string &path);
  /// Makes and adds a private directory in `parent`. On failure it gives "" and sets errno.
  std::string makeDirectory(StringRef parent);
};

struct ProcessOutcome {
  int startError = 0; ///< An errno, if the program could not be run.
  int exitCode = 0;
  std::string crash; ///< The name of the signal that ended it, if one did.
  bool ranOutOfTime = false;
};
/// Runs `command` without a shell and waits for it. Its three standard streams are the named files. A signal
/// that ends this process ends that one too.
///
/// With `maxSeconds`, the program is not trusted to behave: it may write only so much, and it and all that it
/// has started are ended by then. On Windows it must keep to the time by itself.
ProcessOutcome runProcess(ArrayRef<std::string> command, const std::string &input, const std::string &output,
                          const std::string &errors, std::optional<double> maxSeconds = std::nullopt);

} // namespace minir::host
