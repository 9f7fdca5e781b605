// Maps a file, or copies one that is small or cannot be mapped, such as a pipe.
#include "Parser/SourceFile.h"

#include <cerrno>
#include <cstdio>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace minir::detail {

SourceFile::~SourceFile() {
  if (mapping)
    munmap(mapping, mappedSize + 1);
}

// The file is laid over zeros, which give the NUL a page even if the file fills its last one.
bool SourceFile::map(int descriptor, size_t size) {
  constexpr int kAccess = PROT_READ | PROT_WRITE;
  void *zeros = mmap(nullptr, size + 1, kAccess, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (zeros == MAP_FAILED)
    return false;
  if (mmap(zeros, size, kAccess, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
    munmap(zeros, size + 1);
    return false;
  }
  mapping = static_cast<char *>(zeros);
  mappedSize = size;
  mapping[size] = '\0'; // In case the file grows.
  return true;
}

LogicalResult SourceFile::read(StringRef path, std::string &error) {
  constexpr size_t kSmallSize = 1 << 16;
  std::FILE *file = path == "-" ? stdin : std::fopen(path.str().c_str(), "rb");
  if (file) {
    struct stat status;
    size_t size = fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    if (size <= kSmallSize || file == stdin || !map(fileno(file), size)) {
      size_t length = 0;
      for (size_t room = size ? size + 1 : kSmallSize; length == copy.size(); room *= 2) {
        copy.resize(room);
        length += std::fread(copy.data() + length, 1, room - length, file);
      }
      copy.resize(length);
    }
  }
  bool isRead = file && !std::ferror(file);
  if (!isRead)
    error = "cannot read '" + path.str() + "': " + std::strerror(errno);
  if (file && file != stdin)
    std::fclose(file);
  return success(isRead);
}

// Both ends are rounded down, so the page of the NUL always stays.
void SourceFile::pageOut(const char *begin, const char *end) const {
  if (!mapping)
    return;
  size_t pageMask = ~size_t(sysconf(_SC_PAGESIZE) - 1);
  size_t first = (begin - mapping) & pageMask, last = (end - mapping) & pageMask;
  madvise(mapping + first, last - first, MADV_DONTNEED);
}

} // namespace minir::detail
