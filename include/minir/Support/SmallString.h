// A string whose first N characters live inside it, and the stream that appends to one.
#pragma once

#include "minir/Support/SmallVector.h"
#include "minir/Support/raw_ostream.h"

namespace minir {

template <unsigned N> class SmallString : public SmallVector<char, N> {
public:
  SmallString() = default;
  SmallString(StringRef text) { append(text); }
  SmallString &operator=(StringRef text) { return *this = SmallString(text); }

  using SmallVectorImpl<char>::append;
  void append(StringRef text) { append(text.begin(), text.end()); }
  SmallString &operator+=(StringRef text) {
    append(text);
    return *this;
  }
  SmallString &operator+=(char c) {
    this->push_back(c);
    return *this;
  }

  StringRef str() const { return {this->data(), this->size()}; }
  operator StringRef() const { return str(); }
  explicit operator std::string() const { return str().str(); }
  const char *c_str() {
    this->push_back(0);
    this->pop_back();
    return this->data();
  }
};

class raw_svector_ostream : public raw_ostream {
public:
  explicit raw_svector_ostream(SmallVectorImpl<char> &text) : text(text) {}
  StringRef str() const { return {text.data(), text.size()}; }

private:
  void write_impl(const char *data, size_t size) override { text.append(data, data + size); }
  SmallVectorImpl<char> &text;
};

} // namespace minir
