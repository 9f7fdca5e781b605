// StringRef, Twine and the hash of a string.
#include "minir/Support/LLVM.h"
#include "minir/Support/StringExtras.h"

#include <charconv>
#include <cstdlib>

namespace minir {

size_t StringRef::count(char c) const {
  size_t matches = 0;
  for (char candidate : view)
    matches += candidate == c;
  return matches;
}

bool StringRef::consume_front(StringRef prefix) {
  if (!starts_with(prefix))
    return false;
  view.remove_prefix(prefix.size());
  return true;
}

bool StringRef::consume_back(StringRef suffix) {
  if (!ends_with(suffix))
    return false;
  view.remove_suffix(suffix.size());
  return true;
}

std::pair<StringRef, StringRef> StringRef::split(StringRef separator) const {
  size_t position = find(separator);
  return {take_front(position), drop_front(position).drop_front(separator.size())};
}

std::pair<StringRef, StringRef> StringRef::split(char separator) const {
  size_t position = find(separator);
  return {take_front(position), drop_front(position).drop_front(1)};
}

std::pair<StringRef, StringRef> StringRef::rsplit(StringRef separator) const {
  size_t position = rfind(separator);
  return {take_front(position), position == npos ? StringRef() : substr(position + separator.size())};
}

size_t StringRef::count(StringRef part) const {
  size_t found = 0;
  for (size_t at = find(part); at != npos && !part.empty(); at = find(part, at + part.size()))
    ++found;
  return found;
}

// Which character `strtod` takes for the point depends on the locale, so it is given none: 1.25e3 is read as
// 125e1. (`std::from_chars` reads no floats before libc++ 20.)
bool StringRef::getAsDouble(double &result) const {
  if (empty() || isSpace(front()) || count('.') > 1)
    return true;
  bool isHex = find_first_of("xX") != npos;
  StringRef mantissa = take_front(find_first_of(isHex ? "pP" : "eE")),
            power = drop_front(mantissa.size() + 1);
  auto [whole, fraction] = mantissa.split('.');
  std::string text = whole.str();
  text += fraction;
  if (mantissa.size() != size() || !fraction.empty()) {
    char *powerEnd = nullptr;
    std::string digits = power.str();
    constexpr long long kHuge = 1LL << 60;
    long long exponent = std::max(std::strtoll(digits.c_str(), &powerEnd, 10), -kHuge);
    if (*powerEnd || fraction.find_first_of("+-") != npos)
      return true;
    text += isHex ? 'p' : 'e';
    text += std::to_string(exponent - int64_t(fraction.size()) * (isHex ? 4 : 1));
  }
  char *end = nullptr;
  double number = std::strtod(text.c_str(), &end);
  if (text.empty() || end != text.data() + text.size())
    return true;
  result = number;
  return false;
}

void StringRef::split(SmallVectorImpl<StringRef> &parts, StringRef separator, int maxSplits,
                      bool keepEmpty) const {
  StringRef rest = *this;
  for (; maxSplits != 0 && !separator.empty() && rest.contains(separator); maxSplits -= maxSplits > 0) {
    auto [part, after] = rest.split(separator);
    if (keepEmpty || !part.empty())
      parts.push_back(part);
    rest = after;
  }
  if (keepEmpty || !rest.empty())
    parts.push_back(rest);
}

/// Moves the 26 letters that start at `from` to those that start at `to`.
static std::string changeCase(std::string text, char from, char to) {
  for (char &c : text)
    if (c >= from && c < from + 26)
      c = char(c - from + to);
  return text;
}

std::string StringRef::lower() const { return changeCase(str(), 'A', 'a'); }
std::string StringRef::upper() const { return changeCase(str(), 'a', 'A'); }

/// The radix that the start of `digits` stands for. It drops that prefix.
static unsigned takeRadixPrefix(StringRef &digits) {
  if (digits.consume_front("0x") || digits.consume_front("0X"))
    return 16;
  if (digits.consume_front("0b") || digits.consume_front("0B"))
    return 2;
  return digits.consume_front("0o") || digits.starts_with('0') ? 8 : 10;
}

bool StringRef::readInteger(unsigned radix, uint64_t &result) const {
  StringRef digits = *this;
  if (radix == 0)
    radix = takeRadixPrefix(digits);
  auto [stop, error] = std::from_chars(digits.begin(), digits.end(), result, int(radix));
  return error == std::errc() && stop == digits.end();
}

bool StringRef::readInteger(unsigned radix, int64_t &result) const {
  bool isNegative = starts_with('-');
  uint64_t magnitude;
  if (!drop_front(isNegative).readInteger(radix, magnitude) || magnitude > uint64_t(INT64_MAX) + isNegative)
    return false;
  result = int64_t(isNegative ? -magnitude : magnitude);
  return true;
}

void Twine::print(raw_ostream &os) const {
  switch (kind) {
  case Kind::Text:
    os << text;
    break;
  case Kind::Char:
    os << char(number);
    break;
  case Kind::Signed:
    os << int64_t(number);
    break;
  case Kind::Unsigned:
    os << number;
    break;
  case Kind::Pair:
    os << *pair[0] << *pair[1];
    break;
  }
}

std::string Twine::str() const {
  std::string result;
  raw_string_ostream os(result);
  print(os);
  return result;
}

StringRef Twine::toStringRef(SmallVectorImpl<char> &storage) const {
  if (kind == Kind::Text)
    return text;
  std::string joined = str();
  storage.assign(joined.begin(), joined.end());
  return {storage.data(), storage.size()};
}

StringRef detail::extractTypeName(StringRef prettyFunction) {
  // "... [T = Name]" from Clang, "... [with T = Name]" from GCC, "...getTypeName<struct Name>(void)" from
  // MSVC.
  if (prettyFunction.consume_back(">(void)"))
    return prettyFunction.split("getTypeName<").second.split(' ').second;
  return prettyFunction.split("T = ").second.drop_back().split(';').first;
}

template <class Word> static uint64_t loadUnaligned(const char *bytes) {
  Word word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

hash_code hashBytes(const void *data, size_t size) {
  const char *bytes = static_cast<const char *>(data), *end = bytes + size;
  hash_code hash = size * 0x9e3779b97f4a7c15;
  // The last load may overlap the one before it, which saves a loop over the remaining bytes.
  if (size >= 8) {
    for (; end - bytes > 8; bytes += 8)
      hash = hashMix(hash, loadUnaligned<uint64_t>(bytes));
    return hashMix(hash, loadUnaligned<uint64_t>(end - 8));
  }
  if (size >= 4)
    return hashMix(hash, loadUnaligned<uint32_t>(bytes) << 32 | loadUnaligned<uint32_t>(end - 4));
  if (size == 0)
    return hash;
  return hashMix(hash, uint8_t(bytes[0]) << 16 | uint8_t(bytes[size / 2]) << 8 | uint8_t(end[-1]));
}

} // namespace minir
