// All that minir asks of the operating system beyond the C++ standard library.
#pragma once

#include "minir/Support/LLVM.h"

#include <cstdio>

namespace minir::host {

// Files. These work on descriptors and bytes; on failure they give -1 and set errno.

constexpr int kStandardOutput = 1, kStandardError = 2;
enum class IfExists { Truncate, Fail };
int openForWriting(const std::string &path, IfExists ifExists);
/// Writes all of `bytes`.
int writeToFile(int descriptor, StringRef bytes);
int closeFile(int descriptor);
bool isWritable(const std::string &path);
/// Turns off the translation of line ends, on systems that have it.
void useBinaryMode(std::FILE *file);
/// 0 for what is no regular file, such as a pipe.
size_t getFileSize(std::FILE *file);
int getProcessId();

// Memory.

/// How often minir's containers have gone to the heap on this thread. A benchmark adds its `new`s.
inline thread_local size_t numAllocations = 0;

constexpr size_t kHugePageSize = 2 << 20;
/// As `std::malloc`, but in huge pages if the system allows, each of which saves 511 page faults.
void *allocateHugePages(size_t size);
/// The first `size` bytes of `file`, followed by a NUL. Null if it cannot be mapped.
char *mapFile(std::FILE *file, size_t size);
void unmapFile(char *mapping, size_t size);
/// Says that `[begin, end)` of a mapping will not be needed soon. It stays readable.
void pageOut(char *mapping, size_t begin, size_t end);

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
};
/// Runs `command` without a shell and waits for it. Its three standard streams are the named files. A signal
/// that ends this process ends that one too.
ProcessOutcome runProcess(ArrayRef<std::string> command, const std::string &input, const std::string &output,
                          const std::string &errors);

/// From now on an invalid memory access stops the program with a message that lists the usual causes. A
/// handler that the program or a sanitizer has installed is left in place.
void explainCrashes();
/// In checked mode, who is changing the IR on this thread, such as "pattern 'X'".
inline thread_local StringRef currentActor;

} // namespace minir::host
