// Source text, for the tools, which hold it themselves so that they can show its lines in diagnostics.
#pragma once

#include "IR/Print/ExternalResources.h"
#include "Parser/SourceFile.h"
#include "minir/Parser/Parser.h"

namespace minir::detail {

struct Source {
  StringRef name;
  /// Followed by a NUL.
  StringRef text;
  /// Above 1 for a later part of a split file.
  unsigned firstLine = 1;
  /// Where `text` lies, if it is in a file.
  const SourceFile *file = nullptr;
  /// Gets the resources that belong to other tools, to be printed again. Without it they are dropped with a
  /// warning.
  ExternalResources *externalResources = nullptr;
};

/// As parseSourceString<ModuleOp>, without copying the text.
OwningOpRef<ModuleOp> parseModule(const Source &source, const ParserConfig &config);
/// The one op of the text, with no module implied.
OwningOpRef<Operation *> parseSoleOp(const Source &source, const ParserConfig &config);

} // namespace minir::detail
