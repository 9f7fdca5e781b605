// The contents of a file, followed by a NUL.
//
// A large file is mapped rather than copied, so the part that the parser has passed need not stay in memory:
// should a diagnostic look at it again, the system reads it back.
#pragma once

#include "minir/Support/LLVM.h"

#include <cstdio>

namespace minir::detail {

class SourceFile {
public:
  SourceFile() = default;
  SourceFile(const SourceFile &) = delete;
  ~SourceFile();

  /// Reads a file, or standard input for "-". On failure `error` says which file and why. Call it once.
  LogicalResult read(StringRef path, std::string &error);
  StringRef getText() const { return mapping ? StringRef(mapping, mappedSize) : StringRef(copy); }
  /// Says that this part of the text will not be needed soon. It stays readable.
  void pageOut(const char *begin, const char *end) const;

private:
  void readStream(std::FILE *file);

  std::string copy;
  char *mapping = nullptr;
  size_t mappedSize = 0; ///< Without the NUL.
};

} // namespace minir::detail
