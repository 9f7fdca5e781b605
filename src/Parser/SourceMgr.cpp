// Files as MemoryBuffers.
#include "minir/Support/SourceMgr.h"

#include "Parser/Source.h"

#include <cerrno>

namespace minir {

MemoryBuffer::Pointer openInputFile(StringRef path, std::string *errorMessage) {
  std::string text, unwanted;
  if (failed(detail::readFile(path, text, errorMessage ? *errorMessage : unwanted)))
    return nullptr;
  return std::make_unique<MemoryBuffer>(std::move(text), path == "-" ? "<stdin>" : path.str());
}

ErrorOr<MemoryBuffer::Pointer> MemoryBuffer::getFileOrSTDIN(const Twine &path) {
  if (Pointer buffer = openInputFile(path.str()))
    return buffer;
  return std::error_code(errno ? errno : EIO, std::generic_category());
}

} // namespace minir
