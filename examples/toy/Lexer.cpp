// Cutting text into tokens.
#include "toy/Lexer.h"

#include <cctype>

namespace toy {

static size_t countLeading(StringRef text, bool (*belongs)(unsigned char)) {
  size_t length = 0;
  while (length < text.size() && belongs(text[length]))
    ++length;
  return length;
}

StringRef Lexer::take(size_t length) {
  StringRef taken = rest.take_front(length);
  rest = rest.drop_front(length);
  for (char c : taken) {
    line += c == '\n';
    column = c == '\n' ? 1 : column + 1;
  }
  return taken;
}

Token Lexer::next() {
  while (!rest.empty() && (rest.front() == '#' || std::isspace(static_cast<unsigned char>(rest.front()))))
    take(rest.front() == '#' ? countLeading(rest, [](unsigned char c) { return c != '\n'; }) : 1);

  Location loc = FileLineColLoc::get(filename, line, column);
  if (rest.empty())
    return {Token::End, "", loc};
  if (size_t length = countLeading(rest, [](unsigned char c) { return std::isdigit(c) || c == '.'; }))
    return {Token::Number, take(length), loc};
  if (!std::isalpha(static_cast<unsigned char>(rest.front())))
    return {Token::Other, take(1), loc};
  StringRef word = take(countLeading(rest, [](unsigned char c) { return std::isalnum(c) || c == '_'; }));
  return {word == "def" || word == "var" || word == "return" ? Token::Keyword : Token::Name, word, loc};
}

} // namespace toy
