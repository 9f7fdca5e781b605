// Imp's words: names, numbers and operators. `#` starts a comment.
#pragma once

#include "minir/IR/Location.h"

namespace imp {
using namespace minir;

struct Token {
  enum Kind { End, Name, Number, Other } kind;
  StringRef text;
  Location loc;
};

/// The last token is the End.
SmallVector<Token, 0> tokenize(StringRef text, StringAttr filename);

} // namespace imp
