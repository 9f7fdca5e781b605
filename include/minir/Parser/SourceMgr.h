// Parsing from a SourceMgr and showing its lines in diagnostics, as MLIR's tools do.
#pragma once

#include "minir/Parser/Parser.h"
#include "minir/Support/SourceMgr.h"

namespace minir {

template <class OpT = Operation *>
OwningOpRef<OpT> parseSourceFile(const SourceMgr &sources, const ParserConfig &config) {
  const MemoryBuffer *main = sources.getMemoryBuffer(sources.getMainFileID());
  return parseSourceString<OpT>(main->getBuffer(), config, main->getBufferIdentifier());
}

/// Knows the lines of the buffers that `sources` has when the handler is made.
struct SourceMgrDiagnosticHandler : SourceDiagnosticHandler {
  SourceMgrDiagnosticHandler(SourceMgr &sources, MLIRContext *context, raw_ostream &os = errs())
      : SourceDiagnosticHandler(context, os) {
    for (unsigned id = 1; id <= sources.getNumBuffers(); ++id)
      addSource(sources.getMemoryBuffer(id)->getBufferIdentifier(), sources.getMemoryBuffer(id)->getBuffer());
  }
};

} // namespace minir
