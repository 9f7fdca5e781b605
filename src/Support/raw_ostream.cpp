// Number formatting, and the streams to strings and files.
#include "minir/Support/raw_ostream.h"

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <fcntl.h>
#include <unistd.h>

namespace minir {

raw_ostream &raw_ostream::writePastBuffer(const char *data, size_t size) {
  flush();
  if (size < size_t(bufferEnd - bufferBegin))
    return write(data, size);
  write_impl(data, size);
  return *this;
}

void raw_ostream::flush() {
  if (cursor != bufferBegin)
    write_impl(bufferBegin, std::exchange(cursor, bufferBegin) - bufferBegin);
}

template <class Integer> static raw_ostream &writeInteger(raw_ostream &os, Integer number, int base) {
  char digits[24];
  return os.write(digits, std::to_chars(digits, std::end(digits), number, base).ptr - digits);
}

raw_ostream &raw_ostream::operator<<(long long number) { return writeInteger(*this, number, 10); }
raw_ostream &raw_ostream::operator<<(unsigned long long number) {
  auto [end, error] = std::to_chars(cursor, bufferEnd, number);
  if (error != std::errc())
    return writeInteger(*this, number, 10);
  cursor = end;
  return *this;
}
raw_ostream &raw_ostream::write_hex(unsigned long long number) { return writeInteger(*this, number, 16); }

raw_ostream &raw_ostream::operator<<(double number) {
  char text[32];
  return write(text, std::snprintf(text, sizeof text, "%e", number));
}

raw_ostream &raw_ostream::operator<<(const void *pointer) {
  return (*this << "0x").write_hex(reinterpret_cast<uintptr_t>(pointer));
}

raw_ostream &raw_ostream::indent(unsigned spaces) {
  constexpr StringRef blanks = "                                ";
  for (; spaces > blanks.size(); spaces -= blanks.size())
    *this << blanks;
  return write(blanks.data(), spaces);
}

void raw_string_ostream::write_impl(const char *data, size_t size) { text.append(data, size); }

raw_fd_ostream::raw_fd_ostream(int descriptor, bool shouldClose, bool unbuffered)
    : descriptor(descriptor), shouldClose(shouldClose) {
  constexpr size_t bufferSize = 1 << 16;
  if (!unbuffered)
    setBuffer(buffer = new char[bufferSize], bufferSize);
}

raw_fd_ostream::raw_fd_ostream(StringRef path) : raw_fd_ostream(STDOUT_FILENO, /*shouldClose=*/false) {
  if (path == "-")
    return;
  descriptor = ::open(path.str().c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  shouldClose = descriptor >= 0;
  if (descriptor < 0)
    errorNumber = errno;
}

raw_fd_ostream::raw_fd_ostream(StringRef path, std::error_code &error) : raw_fd_ostream(path) {
  error.assign(errorNumber, std::generic_category());
}

raw_fd_ostream::~raw_fd_ostream() {
  close();
  delete[] buffer;
}

void raw_fd_ostream::close() {
  flush();
  if (std::exchange(shouldClose, false) && ::close(std::exchange(descriptor, -1)) != 0 && !has_error())
    errorNumber = errno;
}

std::string raw_fd_ostream::getErrorMessage() const { return std::strerror(errorNumber); }

void raw_fd_ostream::write_impl(const char *data, size_t size) {
  while (size > 0 && !has_error()) {
    ssize_t written = ::write(descriptor, data, size);
    if (written >= 0) {
      data += written;
      size -= written;
    } else if (errno != EINTR && errno != EAGAIN) {
      errorNumber = errno;
    }
  }
}

raw_fd_ostream &outs() {
  static raw_fd_ostream stream("-");
  return stream;
}

raw_fd_ostream &errs() {
  static raw_fd_ostream stream(STDERR_FILENO, /*shouldClose=*/false, /*unbuffered=*/true);
  return stream;
}

raw_ostream &nulls() {
  struct NullStream : raw_ostream {
    void write_impl(const char *, size_t) override {}
  };
  static thread_local NullStream stream;
  return stream;
}

} // namespace minir
