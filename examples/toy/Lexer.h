// Toy's words: names, numbers and single characters. `#` starts a comment.
#pragma once

#include "minir/IR/Location.h"

namespace toy {
using namespace minir;

struct Token {
  enum Kind { End, Keyword, Name, Number, Other } kind;
  StringRef text;
  Location loc;
};

class Lexer {
public:
  Lexer(StringRef text, StringAttr filename) : rest(text), filename(filename) {}
  Token next();

private:
  StringRef take(size_t length);

  StringRef rest;
  StringAttr filename;
  unsigned line = 1, column = 1;
};

} // namespace toy
