// An output file that is written whole or not at all: the text goes to a temporary file beside it, which
// `commit` renames. Devices, pipes and open descriptors such as /dev/stdout are written directly.
#pragma once

#include "Host/Process.h"
#include "minir/Support/LLVM.h"

namespace minir::detail {

class OutputFile {
public:
  explicit OutputFile(StringRef path) : path(path.str()) {}

  /// Opens the file when first called. Errors show only in `commit`.
  raw_ostream &getStream();
  /// These fail after saying why on `errors`. `close` ends the writing but replaces nothing yet.
  LogicalResult close(raw_ostream &errors);
  LogicalResult commit(raw_ostream &errors);

private:
  void open();
  LogicalResult report(raw_ostream &errors) const;

  std::string path, target, temporary, problem;
  host::TemporaryFiles uncommitted;
  std::optional<raw_fd_ostream> stream;
  bool isClosed = false;
};

} // namespace minir::detail
