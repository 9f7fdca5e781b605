// Cuts the text into tokens. A keyword is a Name; the parser tells them apart.
#include "imp/Lexer.h"

#include "minir/IR/BuiltinAttributes.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/StringExtras.h"

namespace imp {

SmallVector<Token, 0> tokenize(StringRef text, StringAttr filename) {
  SmallVector<Token, 0> tokens;
  text.consume_front("\xEF\xBB\xBF");
  unsigned line = 1;
  const char *lineStart = text.data();
  auto take = [&](Token::Kind kind, size_t length) {
    tokens.push_back(
        {kind, text.take_front(length), FileLineColLoc::get(filename, line, text.data() - lineStart + 1)});
    text = text.drop_front(length);
  };
  while (!text.empty()) {
    size_t wordLength = text.take_while([](char c) { return isAlnum(c) || c == '_'; }).size();
    if (text.consume_front("\n")) {
      ++line;
      lineStart = text.data();
    } else if (isSpace(text.front())) {
      text = text.drop_front();
    } else if (text.front() == '#') {
      text = text.substr(std::min(text.find('\n'), text.size()));
    } else if (wordLength != 0) {
      take(isDigit(text.front()) ? Token::Number : Token::Name, wordLength);
    } else {
      take(Token::Other, is_contained({"==", "!=", "<=", ">=", "&&", "||"}, text.take_front(2)) ? 2 : 1);
    }
  }
  take(Token::End, 0);
  return tokens;
}

} // namespace imp
