// Splitting a file into tokens.
#include "Rules/Lexer.h"

#include "minir/IR/BuiltinAttributes.h"
#include "minir/Support/StringExtras.h"

namespace minir::pdll {

Location Token::getLoc() const { return FileLineColLoc::get(file->name, line, column); }

std::string Token::getString() const {
  StringRef rest = text.drop_front().drop_back();
  std::string value;
  while (!rest.empty()) {
    if (rest.consume_front("\\n")) {
      value += '\n';
    } else if (rest.consume_front("\\t")) {
      value += '\t';
    } else {
      rest.consume_front("\\");
      value += rest.front();
      rest = rest.drop_front();
    }
  }
  return value;
}

LogicalResult Token::fail(const Twine &message) const {
  constexpr size_t kMaxShown = 160;
  InFlightDiagnostic error = emitError(getLoc(), message);
  StringRef rest = StringRef(file->text).drop_front(text.data() - file->text.data() - (column - 1));
  StringRef shown = rest.split('\n').first.rtrim();
  if (!shown.empty() && shown.size() <= kMaxShown)
    error << "\n" << shown << "\n" << std::string(column - 1, ' ') << "^";
  return error;
}

/// The length of the string that `text` starts with; 0 if it does not end on its line, or has a bad escape.
static size_t measureString(StringRef text) {
  for (size_t at = 1; at < text.size() && text[at] != '\n'; ++at) {
    if (text[at] == '"')
      return at + 1;
    if (text[at] == '\\' && (at + 1 == text.size() || !StringRef("\"\\nt").contains(text[at + 1])))
      return 0;
    at += text[at] == '\\';
  }
  return 0;
}

/// The kind and the length of the token that `text` starts with. The length is 0 if it is malformed.
static std::pair<Token::Kind, size_t> measureToken(StringRef text) {
  auto measureWhile = [&](auto accepts) {
    size_t length = 1;
    while (length < text.size() && accepts(text[length]))
      ++length;
    return length;
  };
  if (isDigit(text[0]))
    return {Token::Number, measureWhile([](char c) { return isDigit(c); })};
  if (isAlpha(text[0]) || text[0] == '_' || text[0] == '#')
    return {text[0] == '#' ? Token::Punctuation : Token::Identifier,
            measureWhile([](char c) { return isAlnum(c) || c == '_'; })};
  if (text[0] == '"')
    return {Token::String, measureString(text)};
  if (text.starts_with("[{"))
    return {Token::Code, text.contains("}]") ? text.find("}]") + 2 : 0};
  if (text.starts_with("->") || text.starts_with("=>"))
    return {Token::Punctuation, 2};
  return {Token::Punctuation, StringRef(":,.=;<>{}()[]").contains(text[0]) ? 1 : 0};
}

LogicalResult TokenFile::split() {
  StringRef rest = text;
  rest.consume_front("\xEF\xBB\xBF");
  unsigned line = 1, column = 1;
  auto advance = [&](size_t length) {
    for (char c : rest.take_front(length)) {
      line += c == '\n';
      column = c == '\n' ? 1 : column + 1;
    }
    rest = rest.drop_front(length);
  };
  while (!rest.empty()) {
    if (isSpace(rest[0]) || rest.starts_with("//")) {
      advance(isSpace(rest[0]) ? 1 : rest.split('\n').first.size());
      continue;
    }
    auto [kind, length] = measureToken(rest);
    tokens.push_back({kind, rest.take_front(length), line, column, this});
    if (length == 0 && kind == Token::Punctuation)
      return tokens.back().fail("this character has no meaning in PDLL");
    if (length == 0)
      return tokens.back().fail(kind == Token::Code ? "this code has no '}]'"
                                                    : "this string does not end, or has an unknown escape");
    advance(length);
  }
  tokens.push_back({Token::End, rest, line, column, this});
  return success();
}

} // namespace minir::pdll
