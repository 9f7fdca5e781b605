// Output streams that are quick to compile and to run: no locales, no formatting state.
//
// A write that fits the buffer is an inline copy; everything else goes to the subclass's `write_impl`.
#pragma once

#include "minir/Support/StringRef.h"

#include <system_error>

namespace minir {

class raw_ostream {
public:
  raw_ostream(const raw_ostream &) = delete;
  raw_ostream &operator=(const raw_ostream &) = delete;
  virtual ~raw_ostream() = default;

  MINIR_ALWAYS_INLINE raw_ostream &write(const char *data, size_t size) {
    if (size >= size_t(bufferEnd - cursor))
      return writePastBuffer(data, size);
    std::char_traits<char>::copy(cursor, data, size);
    cursor += size;
    return *this;
  }
  MINIR_ALWAYS_INLINE raw_ostream &operator<<(char c) {
    if (cursor == bufferEnd)
      return writePastBuffer(&c, 1);
    *cursor++ = c;
    return *this;
  }
  raw_ostream &operator<<(signed char c) { return *this << char(c); }
  raw_ostream &operator<<(unsigned char c) { return *this << char(c); }
  raw_ostream &operator<<(StringRef text) { return write(text.data(), text.size()); }
  MINIR_ALWAYS_INLINE raw_ostream &operator<<(const char *text) { return write(text, std::strlen(text)); }
  raw_ostream &operator<<(std::string_view text) { return *this << StringRef(text); }
  raw_ostream &operator<<(const std::string &text) { return *this << StringRef(text); }
  raw_ostream &operator<<(long long number);
  raw_ostream &operator<<(unsigned long long number);
  raw_ostream &operator<<(int number) { return *this << static_cast<long long>(number); }
  raw_ostream &operator<<(long number) { return *this << static_cast<long long>(number); }
  raw_ostream &operator<<(unsigned number) { return *this << static_cast<unsigned long long>(number); }
  raw_ostream &operator<<(unsigned long number) { return *this << static_cast<unsigned long long>(number); }
  /// Prints like "%e".
  raw_ostream &operator<<(double number);
  raw_ostream &operator<<(const void *pointer);

  /// In lower case, without a prefix.
  raw_ostream &write_hex(unsigned long long number);
  raw_ostream &indent(unsigned spaces);
  void flush();
  /// Says that so many more bytes are coming.
  virtual void reserveExtraSpace(uint64_t /*size*/) {}

protected:
  raw_ostream() = default;
  /// A stream without a buffer writes through. One with a buffer must flush in its destructor.
  void setBuffer(char *buffer, size_t size) {
    bufferBegin = cursor = buffer;
    bufferEnd = buffer + size;
  }

private:
  virtual void write_impl(const char *data, size_t size) = 0;
  raw_ostream &writePastBuffer(const char *data, size_t size);

  char *bufferBegin = nullptr, *cursor = nullptr, *bufferEnd = nullptr;
};

/// Lets a temporary stream be written to: `raw_string_ostream(text) << type`.
template <std::derived_from<raw_ostream> Stream, class T>
requires(!std::is_reference_v<Stream>) Stream && operator<<(Stream &&os, const T &value) {
  static_cast<raw_ostream &>(os) << value;
  return std::forward<Stream>(os);
}

/// Appends to a string, which is always up to date.
class raw_string_ostream : public raw_ostream {
public:
  explicit raw_string_ostream(std::string &text) : text(text) {}
  std::string &str() { return text; }
  void reserveExtraSpace(uint64_t size) override;

private:
  void write_impl(const char *data, size_t size) override;
  std::string &text;
};

namespace sys::fs {
/// A file is always written byte for byte, so these mean the same.
enum OpenFlags { OF_None, OF_Text, OF_TextWithCRLF };
} // namespace sys::fs

/// Writes to a file. It remembers its first error and drops all output after it, so check `has_error()`
/// once, after `close()` or `flush()`.
class raw_fd_ostream : public raw_ostream {
public:
  /// Creates or truncates the file; "-" is standard output.
  explicit raw_fd_ostream(StringRef path);
  /// Also says in `error` whether the file could be opened.
  raw_fd_ostream(StringRef path, std::error_code &error);
  raw_fd_ostream(StringRef path, std::error_code &error, sys::fs::OpenFlags) : raw_fd_ostream(path, error) {}
  raw_fd_ostream(int descriptor, bool shouldClose, bool unbuffered = false);
  ~raw_fd_ostream() override;

  void close();
  bool has_error() const { return errorNumber != 0; }
  /// The system's words for the error, such as "No space left on device".
  std::string getErrorMessage() const;

private:
  void write_impl(const char *data, size_t size) override;

  int descriptor;
  bool shouldClose;
  int errorNumber = 0;
  char *buffer = nullptr;
};

/// Standard output, buffered; it is flushed at exit.
raw_fd_ostream &outs();
/// Standard error, unbuffered.
raw_fd_ostream &errs();
/// A stream that discards what it is given.
raw_ostream &nulls();

} // namespace minir
