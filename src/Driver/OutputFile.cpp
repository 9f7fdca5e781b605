// Replaces a file by way of a temporary one, keeping its permissions and any symbolic link to it.
#include "Driver/OutputFile.h"

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace minir::detail {

OutputFile::~OutputFile() {
  if (!temporary.empty())
    std::remove(temporary.c_str());
}

int OutputFile::open() {
  struct stat status;
  bool exists = stat(path.c_str(), &status) == 0;
  if (exists && !S_ISREG(status.st_mode))
    return ::open(path.c_str(), O_WRONLY);
  if (exists && access(path.c_str(), W_OK) != 0)
    return -1;

  char resolved[PATH_MAX];
  target = exists && realpath(path.c_str(), resolved) ? resolved : path;
  std::string name = target + "." + std::to_string(getpid()) + ".tmp";
  int descriptor = ::open(name.c_str(), O_WRONLY | O_CREAT | O_EXCL, 0666);
  if (descriptor >= 0)
    temporary = name;
  if (descriptor >= 0 && exists)
    fchmod(descriptor, status.st_mode & 0777);
  return descriptor;
}

raw_ostream &OutputFile::getStream() {
  if (!stream && problem.empty()) {
    if (int descriptor = open(); descriptor >= 0)
      stream.emplace(descriptor, /*shouldClose=*/true);
    else
      problem = std::strerror(errno);
  }
  return stream ? *stream : nulls();
}

LogicalResult OutputFile::close(raw_ostream &errors) {
  getStream();
  if (stream && !std::exchange(isClosed, true)) {
    stream->close();
    if (stream->has_error())
      problem = stream->getErrorMessage();
  }
  return report(errors);
}

LogicalResult OutputFile::commit(raw_ostream &errors) {
  if (failed(close(errors)))
    return failure();
  if (!temporary.empty() && std::rename(temporary.c_str(), target.c_str()) != 0)
    problem = std::strerror(errno);
  else
    temporary.clear();
  return report(errors);
}

LogicalResult OutputFile::report(raw_ostream &errors) const {
  if (!problem.empty())
    errors << "error: cannot write '" << path << "': " << problem << '\n';
  return success(problem.empty());
}

} // namespace minir::detail
