// The lexical grammar of MLIR, driven by a table of character classes.
#include "Parser/Lexer.h"

#include <charconv>
#include <cstring>

namespace minir::detail {
namespace {

enum CharClass : uint8_t {
  WordStart = 1,
  WordPart = 2,
  NamePart = 4,
  Punctuation = 8,
  Blank = 16,
  Digit = 32
};

struct CharTable {
  uint8_t classes[256] = {};
  /// The value of a hexadecimal digit, or -1.
  int8_t hexValues[256] = {};

  constexpr void add(std::string_view characters, int bits) {
    for (unsigned char c : characters)
      classes[c] |= bits;
  }
  constexpr CharTable() {
    add("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", WordStart | WordPart | NamePart);
    add("0123456789", Digit | WordPart | NamePart);
    add("$.", WordPart | NamePart);
    add("-", NamePart);
    add(":,=<>()[]}?+*|", Punctuation);
    add(" \t\r\n", Blank);
    for (int8_t &value : hexValues)
      value = -1;
    for (int8_t i = 0; i < 16; ++i)
      hexValues[uint8_t("0123456789abcdef"[i])] = hexValues[uint8_t("0123456789ABCDEF"[i])] = i;
  }
};
constexpr CharTable charTable;

inline bool hasClass(char c, CharClass bits) { return charTable.classes[uint8_t(c)] & bits; }
inline int hexValue(char c) { return charTable.hexValues[uint8_t(c)]; }

inline const char *skipAll(const char *position, CharClass bits) {
  while (hasClass(*position, bits))
    ++position;
  return position;
}

} // namespace

std::optional<uint64_t> Token::getInteger() const {
  uint64_t value = 0;
  auto result =
      isHexInteger() ? std::from_chars(begin + 2, end, value, 16) : std::from_chars(begin, end, value);
  return result.ec == std::errc() ? std::optional(value) : std::nullopt;
}

StringRef Token::getString(std::string &storage) const {
  const char *first = begin + (kind == SymbolName), *last = end;
  if (*first == '"') {
    ++first;
    --last;
  }
  if (!std::memchr(first, '\\', last - first))
    return StringRef(first, last - first);

  storage.clear();
  while (first != last) {
    char c = *first++;
    if (c != '\\') {
      storage += c;
    } else if (hexValue(*first) >= 0) {
      storage += char(hexValue(first[0]) << 4 | hexValue(first[1]));
      first += 2;
    } else {
      c = *first++;
      storage += c == 'n' ? '\n' : c == 't' ? '\t' : c;
    }
  }
  return storage;
}

bool decodeHex(StringRef text, std::string &bytes) {
  if (!text.starts_with("0x") || text.size() % 2)
    return false;
  size_t start = bytes.size();
  bytes.resize(start + text.size() / 2 - 1);
  char *out = bytes.data() + start;
  int invalid = 0;
  for (const char *in = text.data() + 2, *end = text.data() + text.size(); in != end; in += 2) {
    int high = hexValue(in[0]), low = hexValue(in[1]);
    invalid |= high | low;
    *out++ = char(high * 16 + low);
  }
  return invalid >= 0;
}

char Lexer::fail(const char *message) {
  error = message;
  return Token::Error;
}

// number ::= digit+ | `0x` hex-digit+ | digit+ `.` digit* ([eE] [+-]? digit+)?
char Lexer::lexNumber(const char *&position) {
  if (position[-1] == '0' && *position == 'x' && hexValue(position[1]) >= 0) {
    for (++position; hexValue(*position) >= 0;)
      ++position;
    return Token::Integer;
  }
  position = skipAll(position, Digit);
  if (*position != '.')
    return Token::Integer;
  position = skipAll(position + 1, Digit);
  if (*position == 'e' || *position == 'E') {
    const char *exponent = position + 1 + (position[1] == '+' || position[1] == '-');
    if (isDecimalDigit(*exponent))
      position = skipAll(exponent, Digit);
  }
  return Token::Float;
}

// string ::= `"` (character | `\` ["\nt] | `\` hex-digit hex-digit)* `"`
char Lexer::lexString(const char *&position) {
  while (true) {
    position += std::strcspn(position, "\"\\\n\v\f");
    if (*position == '"') {
      ++position;
      return Token::String;
    }
    if (*position == '\0' && position != end)
      ++position;
    else if (*position != '\\')
      return fail("this string has no closing '\"' on its line");
    else if (position[1] && std::strchr("\"\\nt", position[1]))
      position += 2;
    else if (hexValue(position[1]) >= 0 && hexValue(position[2]) >= 0)
      position += 3;
    else
      return fail("unknown escape in string; use \\\", \\\\, \\n, \\t or two hexadecimal digits");
  }
}

// name ::= [%^#!] (digit+ | [a-zA-Z$._-] [a-zA-Z0-9$._-]*)
inline char Lexer::lexName(const char *&position, Token::Kind kind) {
  const char *start = position;
  position = skipAll(start, isDecimalDigit(*start) ? Digit : NamePart);
  return position != start ? char(kind) : fail("expected a name after this character");
}

// Most tokens are punctuation, words and value names. They take a path that makes no calls.
void Lexer::lex(const char *position, Token &token) {
  token.begin = position = skipAll(position, Blank);
  char first = *position++;
  if (hasClass(first, Punctuation)) {
    token.kind = first;
  } else if (hasClass(first, WordStart)) {
    token.kind = Token::Word;
    position = skipAll(position, WordPart);
  } else if (first == '%') {
    token.kind = lexName(position, Token::ValueName);
  } else {
    return lexRareToken(token.begin, token);
  }
  token.end = position;
}

[[gnu::noinline]] void Lexer::lexRareToken(const char *position, Token &token) {
  if (position[0] == '/' && position[1] == '/') {
    while (position[0] == '/' && position[1] == '/')
      position = skipAll(position + std::strcspn(position, "\n\r"), Blank);
    return lex(position, token);
  }
  char first = *position++;
  auto follows = [&](char second, char third) {
    bool matches = position[0] == second && position[1] == third;
    position += matches ? 2 : 0;
    return matches;
  };

  char kind = first;
  switch (first) {
  case '^':
    kind = lexName(position, Token::BlockName);
    break;
  case '!':
    kind = lexName(position, Token::BangName);
    break;
  case '#':
    kind = follows('-', '}') ? char(Token::MetadataEnd) : lexName(position, Token::HashName);
    break;
  case '{':
    kind = follows('-', '#') ? char(Token::MetadataBegin) : '{';
    break;
  case '-':
    if (*position == '>') {
      kind = Token::Arrow;
      ++position;
    }
    break;
  case '.':
    kind = follows('.', '.') ? char(Token::Ellipsis) : fail("stray '.'; an ellipsis has three dots");
    break;
  case '"':
    kind = lexString(position);
    break;
  case '@':
    kind = Token::SymbolName;
    if (hasClass(*position, WordStart))
      position = skipAll(position, WordPart);
    else if (*position != '"')
      kind = fail("expected a letter, '_' or a string after '@'");
    else if (lexString(++position) == Token::Error)
      kind = Token::Error;
    break;
  case '\0':
    kind = --position == end ? char(Token::End) : fail("unexpected NUL byte; the input must be UTF-8 text");
    break;
  default:
    kind = isDecimalDigit(first) ? lexNumber(position)
           : first & 0x80        ? fail("unexpected non-ASCII character outside a string or comment")
           : first < ' ' ? fail("unexpected control character, such as a terminal's colour codes have")
                         : fail("unexpected character");
  }
  token.kind = kind;
  token.end = position;
}

std::pair<unsigned, unsigned> Lexer::getLineAndColumn(const char *position) {
  while (position < lineStart) {
    counted = --lineStart;
    --line;
    while (lineStart != begin && lineStart[-1] != '\n')
      --lineStart;
  }
  while (counted < position) {
    auto *newline = static_cast<const char *>(std::memchr(counted, '\n', position - counted));
    counted = newline ? newline + 1 : position;
    if (newline) {
      lineStart = counted;
      ++line;
    }
  }
  return {line, unsigned(position - lineStart + 1)};
}

} // namespace minir::detail
