// Source text, for the tools, which hold it themselves so that they can show its lines in diagnostics.
#pragma once

#include "minir/Parser/Parser.h"

namespace minir::detail {

struct Source {
  StringRef name;
  const std::string &text;
  /// Above 1 for a later part of a split file.
  unsigned firstLine = 1;
};

/// Reads a file, or standard input for "-". On failure `error` says which file and why.
LogicalResult readFile(StringRef path, std::string &text, std::string &error);

/// As parseSourceString<ModuleOp>, without copying the text.
OwningOpRef<ModuleOp> parseModule(const Source &source, const ParserConfig &config);

} // namespace minir::detail
