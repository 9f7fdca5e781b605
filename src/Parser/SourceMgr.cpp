// Files as MemoryBuffers.
#include "minir/Support/SourceMgr.h"

#include "Parser/SourceFile.h"

#include <cerrno>

namespace minir {

MemoryBuffer::Pointer openInputFile(StringRef path, std::string *errorMessage) {
  detail::SourceFile file;
  std::string unwanted;
  if (failed(file.read(path, errorMessage ? *errorMessage : unwanted)))
    return nullptr;
  return std::make_unique<MemoryBuffer>(file.getText().str(), path == "-" ? "<stdin>" : path.str());
}

ErrorOr<MemoryBuffer::Pointer> MemoryBuffer::getFileOrSTDIN(const Twine &path) {
  if (Pointer buffer = openInputFile(path.str()))
    return buffer;
  return std::error_code(errno ? errno : EIO, std::generic_category());
}

} // namespace minir
