// The tokens of PDLL. Keywords are identifiers here, since an op's name may hold one.
#pragma once

#include "minir/IR/Diagnostics.h"

#include <vector>

namespace minir::pdll {

struct Token {
  enum Kind { Identifier, Number, String, Code, Punctuation, End } kind;
  /// As it is written.
  StringRef text;
  unsigned line, column;
  const struct TokenFile *file;

  Location getLoc() const;
  /// What a string stands for.
  std::string getString() const;
  /// Reports an error here, and shows the line.
  LogicalResult fail(const Twine &message) const;
};

struct TokenFile {
  TokenFile(StringRef text, StringAttr name) : text(text.str()), name(name) {}
  TokenFile(const TokenFile &) = delete;
  /// Fills `tokens`, of which the last is End.
  LogicalResult split();

  std::string text;
  StringAttr name;
  std::vector<Token> tokens;
};

} // namespace minir::pdll
