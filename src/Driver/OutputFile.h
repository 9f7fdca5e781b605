// An output file that is written whole or not at all: the text goes to a temporary file beside it, which
// `commit` renames. Devices and pipes cannot be replaced, so they are written directly.
#pragma once

#include "minir/Support/LLVM.h"

namespace minir::detail {

class OutputFile {
public:
  explicit OutputFile(StringRef path) : path(path.str()) {}
  /// Removes what was not committed.
  ~OutputFile();

  /// Opens the file when first called. Errors show only in `commit`.
  raw_ostream &getStream();
  /// Fails after saying why on `errors`.
  LogicalResult commit(raw_ostream &errors);

private:
  int open();

  std::string path, target, temporary, problem;
  std::optional<raw_fd_ostream> stream;
};

} // namespace minir::detail
