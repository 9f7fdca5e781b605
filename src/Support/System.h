// All that the core asks of the operating system beyond the C++ standard library.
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
/// Turns off the translation of line ends, on systems that have it.
void useBinaryMode(std::FILE *file);
/// 0 for what is no regular file, such as a pipe.
size_t getFileSize(std::FILE *file);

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

// Signals.

/// Takes over those of `signals` that the program neither handles nor ignores, for one delivery each. POSIX
/// only.
void handleOnce(std::initializer_list<int> signals, void (*handler)(int));
/// From now on an invalid memory access stops the program with a message that lists the usual causes. A
/// handler that the program or a sanitizer has installed is left in place.
void explainCrashes();
/// In checked mode, who is changing the IR on this thread, such as "pattern 'X'".
inline thread_local StringRef currentActor;

} // namespace minir::host
