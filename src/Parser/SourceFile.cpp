// Maps a file, or copies one that is small or cannot be mapped, such as a pipe.
#include "Parser/SourceFile.h"

#include "Support/System.h"

#include <cerrno>

namespace minir::detail {

SourceFile::~SourceFile() {
  if (mapping)
    host::unmapFile(mapping, mappedSize);
}

void SourceFile::readStream(std::FILE *file) {
  constexpr size_t kSmallSize = 1 << 16;
  host::useBinaryMode(file);
  size_t size = host::getFileSize(file);
  if (size > kSmallSize && file != stdin) {
    mapping = host::mapFile(file, size);
    mappedSize = size;
  }
  if (mapping)
    return;
  size_t length = 0;
  for (size_t room = size ? size + 1 : kSmallSize; length == copy.size(); room *= 2) {
    copy.resize(room);
    length += std::fread(copy.data() + length, 1, room - length, file);
  }
  copy.resize(length);
}

LogicalResult SourceFile::read(StringRef path, std::string &error) {
  std::FILE *file = path == "-" ? stdin : std::fopen(path.str().c_str(), "rb");
  if (file)
    readStream(file);
  bool isRead = file && !std::ferror(file);
  if (!isRead)
    error = "cannot read '" + path.str() + "': " + std::strerror(errno);
  if (file && file != stdin)
    std::fclose(file);
  return success(isRead);
}

void SourceFile::pageOut(const char *begin, const char *end) const {
  if (mapping)
    host::pageOut(mapping, begin - mapping, end - mapping);
}

} // namespace minir::detail
