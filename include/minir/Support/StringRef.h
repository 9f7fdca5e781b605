// A view of characters that someone else owns. It need not end in a null.
//
// Positions past the end are clamped, so no method reads out of bounds.
#pragma once

#include "minir/Support/Compiler.h"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
// minir's headers use a few small things of these three, such as std::min, std::less and std::begin. They are
// slow to compile, and with libstdc++ <string> brings those things along.
#ifndef __GLIBCXX__
#include <algorithm>
#include <functional>
#include <iterator>
#endif

namespace minir {

template <class T> class SmallVectorImpl;

class StringRef {
public:
  static constexpr size_t npos = ~size_t(0);
  using iterator = const char *;
  using const_iterator = const char *;
  using value_type = char;

  constexpr StringRef() = default;
  StringRef(std::nullptr_t) = delete;
  constexpr StringRef(const char *text) : view(text ? std::string_view(text) : std::string_view()) {}
  constexpr StringRef(const char *data, size_t length) : view(data, length) {}
  constexpr StringRef(std::string_view text) : view(text) {}
  StringRef(const std::string &text) : view(text) {}

  constexpr operator std::string_view() const { return view; }
  std::string str() const { return std::string(view); }

  constexpr const char *data() const { return view.data(); }
  constexpr size_t size() const { return view.size(); }
  constexpr bool empty() const { return view.empty(); }
  constexpr iterator begin() const { return data(); }
  constexpr iterator end() const { return data() + size(); }
  constexpr char operator[](size_t index) const { return view.at(index); }
  constexpr char front() const { return (*this)[0]; }
  constexpr char back() const { return (*this)[size() - 1]; }

  /// -1, 0 or 1.
  constexpr int compare(StringRef other) const {
    int order = view.compare(other.view);
    return (order > 0) - (order < 0);
  }
  int compare_insensitive(StringRef other) const { return StringRef(lower()).compare(other.lower()); }
  bool equals_insensitive(StringRef other) const { return lower() == other.lower(); }
  constexpr bool starts_with(StringRef prefix) const { return view.starts_with(prefix.view); }
  constexpr bool starts_with(char c) const { return view.starts_with(c); }
  constexpr bool ends_with(StringRef suffix) const { return view.ends_with(suffix.view); }
  constexpr bool ends_with(char c) const { return view.ends_with(c); }
  constexpr bool contains(StringRef part) const { return find(part) != npos; }
  constexpr bool contains(char c) const { return find(c) != npos; }
  size_t count(char c) const;
  size_t count(StringRef part) const;

  constexpr size_t find(char c, size_t from = 0) const { return view.find(c, from); }
  constexpr size_t find(StringRef part, size_t from = 0) const { return view.find(part.view, from); }
  constexpr size_t rfind(char c, size_t before = npos) const { return view.substr(0, before).rfind(c); }
  constexpr size_t rfind(StringRef part) const { return view.rfind(part.view); }
  size_t find_first_of(StringRef set, size_t from = 0) const { return view.find_first_of(set.view, from); }
  size_t find_first_not_of(StringRef set, size_t from = 0) const {
    return view.find_first_not_of(set.view, from);
  }
  size_t find_last_of(StringRef set) const { return view.find_last_of(set.view); }
  size_t find_last_not_of(StringRef set) const { return view.find_last_not_of(set.view); }

  constexpr StringRef substr(size_t start, size_t length = npos) const {
    return view.substr(clamp(start), length);
  }
  /// The characters in `[start, end)`.
  constexpr StringRef slice(size_t start, size_t end) const { return take_front(end).substr(start); }
  constexpr StringRef take_front(size_t n = 1) const { return substr(0, n); }
  constexpr StringRef take_back(size_t n = 1) const { return substr(size() - clamp(n)); }
  constexpr StringRef drop_front(size_t n = 1) const { return substr(n); }
  constexpr StringRef drop_back(size_t n = 1) const { return substr(0, size() - clamp(n)); }
  template <class Test> StringRef drop_while(Test holds) const {
    size_t n = 0;
    while (n < size() && holds(view[n]))
      ++n;
    return drop_front(n);
  }
  template <class Test> StringRef drop_until(Test holds) const {
    return drop_while([&](char c) { return !holds(c); });
  }
  template <class Test> StringRef take_while(Test holds) const { return drop_back(drop_while(holds).size()); }
  template <class Test> StringRef take_until(Test holds) const { return drop_back(drop_until(holds).size()); }

  /// Drops `prefix` if it is there, and says whether it was.
  bool consume_front(StringRef prefix);
  bool consume_back(StringRef suffix);

  /// What precedes and what follows the first separator; without one, everything and nothing.
  std::pair<StringRef, StringRef> split(StringRef separator) const;
  std::pair<StringRef, StringRef> split(char separator) const;
  std::pair<StringRef, StringRef> rsplit(StringRef separator) const;
  std::pair<StringRef, StringRef> rsplit(char separator) const { return rsplit(StringRef(&separator, 1)); }
  void split(SmallVectorImpl<StringRef> &parts, StringRef separator, int maxSplits = -1,
             bool keepEmpty = true) const;
  void split(SmallVectorImpl<StringRef> &parts, char separator, int maxSplits = -1,
             bool keepEmpty = true) const {
    split(parts, StringRef(&separator, 1), maxSplits, keepEmpty);
  }

  StringRef ltrim(StringRef set = " \t\n\v\f\r") const { return drop_front(find_first_not_of(set)); }
  StringRef rtrim(StringRef set = " \t\n\v\f\r") const { return take_front(find_last_not_of(set) + 1); }
  StringRef trim(StringRef set = " \t\n\v\f\r") const { return ltrim(set).rtrim(set); }
  std::string lower() const;
  std::string upper() const;

  /// Reads the whole string as an integer. As in LLVM, returns true on *error*, overflow included.
  /// With radix 0 the prefix chooses: 16 after "0x", 2 after "0b", 8 after "0o" or "0", and otherwise 10.
  template <class T> bool getAsInteger(unsigned radix, T &result) const {
    std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t> wide;
    if (!readInteger(radix, wide) || static_cast<T>(wide) != wide)
      return true;
    result = static_cast<T>(wide);
    return false;
  }
  /// The same for a float as C writes it, in any locale. One that is out of range becomes infinity or zero.
  bool getAsDouble(double &result) const;

private:
  constexpr size_t clamp(size_t position) const { return position < size() ? position : size(); }
  bool readInteger(unsigned radix, int64_t &result) const;
  bool readInteger(unsigned radix, uint64_t &result) const;

  std::string_view view;
};

constexpr bool operator==(StringRef lhs, StringRef rhs) {
  return std::string_view(lhs) == std::string_view(rhs);
}
/// Each of the two views converts to the other; this overload settles which.
template <std::same_as<std::string_view> View> constexpr bool operator==(StringRef lhs, View rhs) {
  return std::string_view(lhs) == rhs;
}
constexpr std::strong_ordering operator<=>(StringRef lhs, StringRef rhs) { return lhs.compare(rhs) <=> 0; }

/// A StringRef to a string literal, which lives for ever.
class StringLiteral : public StringRef {
public:
  template <size_t N> constexpr StringLiteral(const char (&text)[N]) : StringRef(text, N - 1) {}
};

} // namespace minir
