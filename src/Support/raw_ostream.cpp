// Number formatting, and the streams to strings and files.
#include "minir/Support/raw_ostream.h"

#include "Support/System.h"

#include <cerrno>
#include <charconv>
#include <cmath>
#include <fmt/format.h>

namespace minir {

raw_ostream &raw_ostream::writePastBuffer(const char *data, size_t size) {
  flush();
  if (size < size_t(bufferEnd - bufferBegin))
    return write(data, size);
  write_impl(data, size);
  return *this;
}

void raw_ostream::flush() {
  if (cursor == bufferBegin)
    return;
  size_t size = cursor - bufferBegin;
  cursor = bufferBegin;
  write_impl(bufferBegin, size);
}

raw_ostream &raw_ostream::operator<<(long long number) {
  auto bits = static_cast<unsigned long long>(number);
  return number < 0 ? *this << '-' << 0 - bits : *this << bits;
}
raw_ostream &raw_ostream::operator<<(unsigned long long number) {
  if (auto [end, error] = std::to_chars(cursor, bufferEnd, number); error == std::errc()) {
    cursor = end;
    return *this;
  }
  return *this << fmt::to_string(number);
}
raw_ostream &raw_ostream::write_hex(unsigned long long number) {
  return *this << fmt::format("{:x}", number);
}

raw_ostream &raw_ostream::operator<<(double number) {
  // LLVM spells infinity in capitals, and gives NaN no sign.
  if (std::isinf(number))
    return *this << (number < 0 ? "-INF" : "INF");
  return std::isnan(number) ? *this << "nan" : *this << fmt::format("{:e}", number);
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

void raw_string_ostream::reserveExtraSpace(uint64_t size) {
  if (size > text.capacity() - text.size())
    text.reserve(text.size() + std::max<size_t>(size, text.size()));
}

void raw_string_ostream::write_impl(const char *data, size_t size) { text.append(data, size); }

raw_fd_ostream::raw_fd_ostream(int descriptor, bool shouldClose, bool unbuffered)
    : descriptor(descriptor), shouldClose(shouldClose) {
  constexpr size_t bufferSize = 1 << 16;
  if (unbuffered)
    return;
  buffer = new char[bufferSize];
  setBuffer(buffer, bufferSize);
}

raw_fd_ostream::raw_fd_ostream(StringRef path)
    : raw_fd_ostream(host::kStandardOutput, /*shouldClose=*/false) {
  if (path == "-") {
    host::useBinaryMode(stdout);
    return;
  }
  descriptor = host::openForWriting(path.str(), host::IfExists::Truncate);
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
  if (!shouldClose)
    return;
  if (host::closeFile(descriptor) != 0 && !has_error())
    errorNumber = errno;
  shouldClose = false;
  descriptor = -1;
}

std::string raw_fd_ostream::getErrorMessage() const { return std::strerror(errorNumber); }

void raw_fd_ostream::write_impl(const char *data, size_t size) {
  if (!has_error() && host::writeToFile(descriptor, {data, size}) != 0)
    errorNumber = errno;
}

raw_fd_ostream &outs() {
  static raw_fd_ostream stream("-");
  return stream;
}

raw_fd_ostream &errs() {
  static raw_fd_ostream stream(host::kStandardError, /*shouldClose=*/false, /*unbuffered=*/true);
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
