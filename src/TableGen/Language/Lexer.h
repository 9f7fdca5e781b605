// From a .td file to one list of tokens, with the preprocessor run and the includes in their places.
#pragma once

#include "TableGen/Language/Source.h"

namespace minir::tblgen {

struct Token {
  enum Kind {
    End,
    Word,        // a name or keyword
    Integer,     // 12, -3, 0x1f, 0b101
    String,      // "text" or [{ text }]; `text` has neither quotes nor escapes
    Variable,    // $name, without the $
    Operator,    // !name, without the !
    Punctuation, // one character, or ...
  };
  Kind kind;
  Loc loc;
  std::string text;
  int64_t number = 0;
};

/// The last token is End. `macros` are defined from the start, as by -D.
std::vector<Token> tokenize(const File &file, Sources &sources, ArrayRef<std::string> macros);

} // namespace minir::tblgen
