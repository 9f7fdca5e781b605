// Splits MLIR text into tokens, on demand and without allocating.
//
// Invariant: the text is followed by a NUL, so scanning loops need no bounds check.
#pragma once

#include "minir/Support/StringRef.h"

#include <optional>
#include <string>

namespace minir::detail {

struct Token {
  /// A one-character punctuation token has that character as its kind.
  enum Kind : char {
    End,
    Error,         // Lexer::getError() says what is wrong
    Word,          // tensor, arith.addi
    ValueName,     // %x
    BlockName,     // ^bb0
    SymbolName,    // @f, @"any text"
    HashName,      // #map, #dialect.attr, and the #1 of %x#1
    BangName,      // !alias, !dialect.type
    Integer,       // 42, 0x2A
    Float,         // 1.0e-3
    String,        // "text"
    MetadataBegin, // {-#
    MetadataEnd,   // #-}
    Arrow = 'a',
    Ellipsis = 'e',
  };

  char kind = End;
  const char *begin = nullptr, *end = nullptr;

  StringRef text() const { return StringRef(begin, end - begin); }
  bool is(char other) const { return kind == other; }
  bool isWord(StringRef word) const { return kind == Word && text() == word; }
  bool isHexInteger() const { return kind == Integer && end - begin > 2 && begin[1] == 'x'; }

  /// The value of an Integer, if it fits.
  std::optional<uint64_t> getInteger() const;
  /// The text of a String or SymbolName, without quotes and escapes. `storage` is used if there are escapes.
  StringRef getString(std::string &storage) const;
};

inline bool isDecimalDigit(char c) { return c >= '0' && c <= '9'; }
/// Appends the bytes that `0x...` spells; false if it is not whole bytes in hexadecimal.
bool decodeHex(StringRef text, std::string &bytes);

class Lexer {
public:
  Lexer(StringRef text, unsigned firstLine)
      : begin(text.data()), end(begin + text.size()), counted(begin), lineStart(begin), line(firstLine) {}

  /// Reads the token at or after `position`.
  void lex(const char *position, Token &token);
  const char *getError() const { return error; }

  /// Takes time in proportion to the distance from the position last asked for.
  std::pair<unsigned, unsigned> getLineAndColumn(const char *position);

  const char *const begin, *const end;

private:
  void lexRareToken(const char *position, Token &token);
  char lexNumber(const char *&position);
  char lexString(const char *&position);
  char lexName(const char *&position, Token::Kind kind);
  char fail(const char *message);

  const char *error = nullptr;
  /// Lines are counted up to `counted`, which is in line number `line`.
  const char *counted, *lineStart;
  unsigned line;
};

} // namespace minir::detail
