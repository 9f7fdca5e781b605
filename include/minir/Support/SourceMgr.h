// Source text in the wrappers that LLVM's tools pass around. A plain string does as well: see Parser.h.
#pragma once

#include "minir/Support/SMLoc.h"
#include "minir/Support/SmallVector.h"
#include "minir/Support/Twine.h"

#include <memory>
#include <system_error>

namespace minir {

/// A value, or the system's error.
template <class T> class ErrorOr : public std::optional<T> {
public:
  ErrorOr(T value) : std::optional<T>(std::move(value)) {}
  ErrorOr(std::error_code error) : error(error) {}
  std::error_code getError() const { return error; }
  T &get() { return **this; }

private:
  std::error_code error;
};

/// A text and its name. It owns copies of both.
class MemoryBuffer {
public:
  using Pointer = std::unique_ptr<MemoryBuffer>;
  MemoryBuffer(std::string text, std::string name) : text(std::move(text)), name(std::move(name)) {}

  static Pointer getMemBuffer(StringRef text, StringRef name = "") {
    return std::make_unique<MemoryBuffer>(text.str(), name.str());
  }
  static Pointer getMemBufferCopy(StringRef text, StringRef name = "") { return getMemBuffer(text, name); }
  /// The path "-" stands for standard input.
  static ErrorOr<Pointer> getFileOrSTDIN(const Twine &path);
  static ErrorOr<Pointer> getFile(const Twine &path) { return getFileOrSTDIN(path); }

  StringRef getBuffer() const { return text; }
  StringRef getBufferIdentifier() const { return name; }

private:
  std::string text, name;
};

/// Null, with a message, if the file cannot be read.
MemoryBuffer::Pointer openInputFile(StringRef path, std::string *errorMessage = nullptr);

/// Keeps buffers, which are numbered from 1.
class SourceMgr {
public:
  unsigned AddNewSourceBuffer(MemoryBuffer::Pointer buffer, SMLoc /*includedFrom*/) {
    buffers.push_back(std::move(buffer));
    return buffers.size();
  }
  unsigned getNumBuffers() const { return buffers.size(); }
  unsigned getMainFileID() const { return 1; }
  const MemoryBuffer *getMemoryBuffer(unsigned id) const { return buffers[id - 1].get(); }

private:
  SmallVector<MemoryBuffer::Pointer, 1> buffers;
};

} // namespace minir
