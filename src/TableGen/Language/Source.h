// The files that minir-tblgen reads, places in them, and its one kind of error.
//
// The first mistake ends a run, so unlike the library this layer throws: `fail` unwinds to TableGenMain.cpp.
#pragma once

#include "minir/Support/LLVM.h"

#include <algorithm>
#include <deque>
#include <fmt/format.h>
#include <vector>

namespace minir::tblgen {

struct File {
  std::string name, text;
  /// One of the .td files that are built into the program.
  bool isBuiltIn = false;
};

struct Loc {
  const File *file = nullptr;
  size_t offset = 0;
  bool isInUsersFile() const { return file && !file->isBuiltIn; }
};

struct Error {
  Loc loc;
  std::string message;
  /// `file:line:column: error: message`, then the line with a caret under the place.
  void print(raw_ostream &os) const;
};

template <class... Args> [[noreturn]] void fail(Loc loc, fmt::format_string<Args...> text, Args &&...args) {
  throw Error{loc, fmt::format(text, std::forward<Args>(args)...)};
}

/// Runs `work` for what the user wrote at `loc`. An error inside the built-in files is reported there.
template <class Work> auto onBehalfOf(Loc loc, Work work) {
  try {
    return work();
  } catch (Error &error) {
    if (!error.loc.isInUsersFile())
      error.loc = loc;
    throw;
  }
}

/// "; did you mean 'x'?", or nothing if no candidate is near.
std::string suggest(StringRef name, ArrayRef<StringRef> candidates);
/// The same for the name of a record, class or field, unless it is one of MLIR's.
std::string explainUnknownName(StringRef name, ArrayRef<StringRef> candidates);

/// How deep brackets, includes and values may nest.
inline constexpr unsigned kMaxNesting = 200;

/// Counts one level of nesting for as long as it lives.
class Nesting {
public:
  Nesting(unsigned &depth, Loc loc, unsigned limit = kMaxNesting) : depth(depth) {
    if (depth >= limit)
      fail(loc, "this nests more than {} levels deep", limit);
    ++depth;
  }
  ~Nesting() { --depth; }

private:
  unsigned &depth;
};

/// Finds files and owns their text, which tokens and locations point into.
class Sources {
public:
  std::vector<std::string> includeDirectories;
  /// If false, only the built-in files can be included.
  bool mayReadFiles = true;

  const File &add(std::string name, StringRef text, bool isBuiltIn = false);
  /// Reads a file, or standard input for "-".
  const File &read(const std::string &path, Loc from = {});
  /// Looks among the built-in files, then in the working directory, the include directories, and beside the
  /// including file.
  const File &include(const std::string &name, Loc from);
  /// The user's files that were included, for a dependency file.
  const std::vector<std::string> &getIncludedPaths() const { return includedPaths; }

private:
  std::deque<File> files;
  std::vector<std::string> includedPaths;
};

/// The name and text of each file under td/. The build generates this function.
ArrayRef<std::pair<const char *, const char *>> getBuiltInFiles();

} // namespace minir::tblgen
