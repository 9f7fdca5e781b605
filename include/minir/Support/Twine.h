// A concatenation that is carried out only if someone asks for the text: `"dim " + Twine(i)`.
//
// A Twine points to the temporaries of the expression that made it. Take it as `const Twine &`, never store
// it.
#pragma once

#include "minir/Support/StringRef.h"

namespace minir {

class raw_ostream;

class Twine {
public:
  Twine() : Twine(StringRef()) {}
  Twine(StringRef text) : kind(Kind::Text), text(text) {}
  Twine(const char *text) : Twine(StringRef(text)) {}
  Twine(std::string_view text) : Twine(StringRef(text)) {}
  Twine(const std::string &text) : Twine(StringRef(text)) {}
  template <std::derived_from<SmallVectorImpl<char>> Text>
  Twine(const Text &text) : Twine(StringRef(text.data(), text.size())) {}
  explicit Twine(char c) : kind(Kind::Char), number(c) {}
  template <std::integral T>
  explicit Twine(T value) : kind(std::is_signed_v<T> ? Kind::Signed : Kind::Unsigned), number(value) {}
  Twine(const Twine &lhs, const Twine &rhs) : kind(Kind::Pair), pair{&lhs, &rhs} {}
  Twine(const Twine &) = default;
  Twine &operator=(const Twine &) = delete;

  Twine concat(const Twine &suffix) const { return Twine(*this, suffix); }
  bool isTriviallyEmpty() const { return kind == Kind::Text && text.empty(); }
  bool isSingleStringRef() const { return kind == Kind::Text; }

  std::string str() const;
  /// The text, copied into `storage` only if it is not in one piece already.
  StringRef toStringRef(SmallVectorImpl<char> &storage) const;
  void print(raw_ostream &os) const;

private:
  enum class Kind : uint8_t { Text, Char, Signed, Unsigned, Pair } kind;
  union {
    StringRef text;
    uint64_t number;
    const Twine *pair[2];
  };
};

inline Twine operator+(const Twine &lhs, const Twine &rhs) { return Twine(lhs, rhs); }

template <std::same_as<Twine> T> raw_ostream &operator<<(raw_ostream &os, const T &twine) {
  twine.print(os);
  return os;
}

/// LLVM's spelling of `reportFatalError`.
[[noreturn]] void report_fatal_error(const Twine &message);

} // namespace minir
