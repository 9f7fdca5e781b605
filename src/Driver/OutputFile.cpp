// Replaces a file by way of a temporary one, keeping its permissions and any symbolic link to it.
#include "Driver/OutputFile.h"

#include "Support/System.h"

#include <cerrno>
#include <filesystem>

namespace minir::detail {

/// Whether `path` names a descriptor of this process, as /dev/fd/1 does.
static bool isOpenDescriptor(const std::filesystem::path &path) {
  std::error_code ignored;
  return std::filesystem::equivalent(path.parent_path(), "/dev/fd", ignored);
}

/// Where `path` leads, whether or not a file is there yet.
static std::filesystem::path followLinks(std::filesystem::path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int i = 0; i < kMostLinks && !isOpenDescriptor(path) && is_symlink(path, ignored); ++i)
    path = path.parent_path() / read_symlink(path, ignored);
  return path;
}

void OutputFile::open() {
  std::filesystem::path file = followLinks(path);
  int descriptor = -1;
  if (isOpenDescriptor(file) && !StringRef(file.filename().string()).getAsInteger(10, descriptor)) {
    outs().flush();
    stream.emplace(descriptor, /*shouldClose=*/false);
    return;
  }

  std::error_code ignored;
  std::filesystem::file_status old = symlink_status(file, ignored);
  if (exists(old) && !is_regular_file(old)) {
    descriptor = host::openForWriting(path, host::IfExists::Truncate);
  } else if (!exists(old) || host::isWritable(path)) {
    target = file.string();
    temporary = (file.parent_path() / (".minir-" + std::to_string(host::getProcessId()) + "-" +
                                       std::to_string(reinterpret_cast<uintptr_t>(this)) + ".tmp"))
                    .string();
    uncommitted.add(temporary);
    descriptor = host::openForWriting(temporary, host::IfExists::Fail);
    if (descriptor >= 0 && exists(old))
      permissions(temporary, old.permissions() & std::filesystem::perms::all, ignored);
  }
  if (descriptor < 0)
    problem = std::strerror(errno);
  else
    stream.emplace(descriptor, /*shouldClose=*/true);
}

raw_ostream &OutputFile::getStream() {
  if (!stream && problem.empty())
    open();
  return stream ? *stream : nulls();
}

LogicalResult OutputFile::close(raw_ostream &errors) {
  getStream();
  if (stream && !isClosed) {
    isClosed = true;
    stream->close();
    if (stream->has_error())
      problem = stream->getErrorMessage();
  }
  return report(errors);
}

LogicalResult OutputFile::commit(raw_ostream &errors) {
  if (failed(close(errors)))
    return failure();
  std::error_code error;
  if (!temporary.empty())
    std::filesystem::rename(temporary, target, error);
  if (error)
    problem = error.message();
  return report(errors);
}

LogicalResult OutputFile::report(raw_ostream &errors) const {
  if (!problem.empty())
    errors << "error: cannot write '" << path << "': " << problem << '\n';
  return success(problem.empty());
}

} // namespace minir::detail
