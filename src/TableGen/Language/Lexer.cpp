#include "TableGen/Language/Lexer.h"

#include "minir/Support/StringExtras.h"

#include <set>

namespace minir::tblgen {
namespace {

constexpr size_t kMaxTokens = 2'000'000, kMaxIncludedBytes = 64 << 20;

bool isNameCharacter(char c) { return isAlnum(c) || c == '_'; }

/// What the files of one run share.
struct LexerState {
  Sources &sources;
  std::set<std::string> macros;
  std::vector<Token> tokens = {};
  /// The files being read, each with the number of macros that were defined when it was entered.
  std::vector<std::pair<const File *, size_t>> open = {};
  std::set<const File *> builtInsRead = {};
  size_t includedBytes = 0;
  unsigned depth = 0;
};

/// Reads one file.
class FileLexer {
public:
  FileLexer(const File &file, LexerState &state) : file(file), rest(file.text), state(state) {}
  void run();

private:
  Loc here() const { return {&file, size_t(rest.data() - file.text.data())}; }
  StringRef take(size_t count) {
    StringRef taken = rest.take_front(count);
    rest = rest.drop_front(count);
    return taken;
  }
  StringRef takeName() { return take(rest.take_while(isNameCharacter).size()); }
  bool isSkipping() const { return !conditions.empty() && !conditions.back().isActive; }

  void skipBlanks();
  bool readDirective();
  void readInclude();
  Token readToken();
  Token readWordOrInteger();
  std::string readString();

  /// An open #ifdef or #ifndef.
  struct Condition {
    Loc loc;
    bool isActive, elseIsActive, hadElse = false;
  };

  const File &file;
  StringRef rest;
  LexerState &state;
  std::vector<Condition> conditions;
  bool isFirstOnLine = true;
};

/// Skips white space and comments. Block comments nest.
void FileLexer::skipBlanks() {
  while (!rest.empty()) {
    Loc start = here();
    if (isSpace(rest[0])) {
      isFirstOnLine |= take(1) == "\n";
    } else if (rest.starts_with("//")) {
      take(rest.find('\n'));
    } else if (rest.consume_front("/*")) {
      for (size_t depth = 1; depth > 0;) {
        if (rest.consume_front("*/"))
          --depth;
        else if (rest.consume_front("/*"))
          ++depth;
        else if (take(1).empty())
          fail(start, "this comment has no end");
      }
    } else {
      return;
    }
  }
}

// directive ::= (`#define` | `#ifdef` | `#ifndef`) name | `#else` | `#endif`
// Any other `#` at the start of a line is the paste operator.
bool FileLexer::readDirective() {
  Loc loc = here();
  std::string directive = rest.drop_front().take_while(isNameCharacter).str();
  if (directive == "include" || directive == "pragma")
    fail(loc, "TableGen has no #{}; it has `include \"file\"`, #define, #ifdef and #ifndef", directive);
  bool hasName = directive == "define" || directive == "ifdef" || directive == "ifndef";
  if (!hasName && directive != "else" && directive != "endif")
    return false;
  take(1 + directive.size());
  rest = rest.ltrim(" \t");
  std::string name = hasName ? takeName().str() : "";
  if (hasName && name.empty())
    fail(here(), "expected a name after #{}", directive);
  if (!hasName && conditions.empty())
    fail(loc, "#{} without #ifdef or #ifndef", directive);

  if (directive == "endif") {
    conditions.pop_back();
  } else if (directive == "else") {
    if (conditions.back().hadElse)
      fail(loc, "a second #else");
    conditions.back().isActive = conditions.back().elseIsActive;
    conditions.back().hadElse = true;
  } else if (directive != "define") {
    bool holds = state.macros.contains(name) == (directive == "ifdef");
    conditions.push_back({loc, !isSkipping() && holds, !isSkipping() && !holds});
  } else if (!isSkipping()) {
    state.macros.insert(name);
  }
  return true;
}

void FileLexer::readInclude() {
  skipBlanks();
  Loc loc = here();
  if (!rest.starts_with('"'))
    fail(loc, "expected a file name in quotes");
  const File &included = state.sources.include(readString(), loc);
  if (included.isBuiltIn && !state.builtInsRead.insert(&included).second)
    return;
  // Macros are never undefined. So if none is new, the file will do again what it did before.
  if (is_contained(state.open, std::pair(&included, state.macros.size())))
    fail(loc, "'{}' includes itself; guard it with #ifndef and #define", included.name);
  state.includedBytes += included.text.size() + 1000;
  if (state.includedBytes > kMaxIncludedBytes)
    fail(loc, "the includes add up to more than {} MB", kMaxIncludedBytes >> 20);
  Nesting nesting(state.depth, loc);
  FileLexer(included, state).run();
}

std::string FileLexer::readString() {
  Loc start = here();
  std::string text;
  for (take(1); !rest.consume_front("\"");) {
    if (rest.empty() || rest[0] == '\n')
      fail(start, "this string has no end; text of several lines goes between [{{ and }}]");
    if (!rest.consume_front("\\")) {
      text += take(1)[0];
      continue;
    }
    size_t escape = rest.empty() ? StringRef::npos : StringRef("\\'\"tn").find(rest[0]);
    if (escape == StringRef::npos)
      fail(here(), "unknown escape in a string");
    text += "\\'\"\t\n"[escape];
    take(1);
  }
  return text;
}

/// A name may start with digits, as `2DTensorOf` does.
Token FileLexer::readWordOrInteger() {
  Loc loc = here();
  bool isNegative = rest.consume_front("-");
  bool hasSign = isNegative || rest.consume_front("+");
  StringRef word = takeName();
  bool hasRadix = word.starts_with("0x") || word.starts_with("0b");
  if (!hasSign && !hasRadix && !all_of(word, isDigit))
    return {Token::Word, loc, word.str()};
  uint64_t magnitude = 0;
  if (word.getAsInteger(hasRadix ? 0 : 10, magnitude) || (isNegative && magnitude > uint64_t(1) << 63))
    fail(loc, "this is no integer of 64 bits");
  return {Token::Integer, loc, word.str(), int64_t(isNegative ? 0 - magnitude : magnitude)};
}

Token FileLexer::readToken() {
  Loc loc = here();
  char first = rest[0];
  if (isNameCharacter(first) || ((first == '-' || first == '+') && rest.size() > 1 && isDigit(rest[1])))
    return readWordOrInteger();
  if (first == '"')
    return {Token::String, loc, readString()};
  if (rest.consume_front("[{")) {
    StringRef code = take(rest.find("}]"));
    if (!rest.consume_front("}]"))
      fail(loc, "this code block has no closing }}]");
    return {Token::String, loc, code.str()};
  }
  if (first == '$' || first == '!') {
    take(1);
    StringRef name = takeName();
    if (name.empty())
      fail(loc, "expected a name after '{}'", first);
    return {first == '$' ? Token::Variable : Token::Operator, loc, name.str()};
  }
  if (!StringRef("[]{}()<>:;,.=?#-").contains(first))
    fail(loc, "unexpected character");
  return {Token::Punctuation, loc, take(rest.starts_with("...") ? 3 : 1).str()};
}

void FileLexer::run() {
  state.open.emplace_back(&file, state.macros.size());
  for (skipBlanks(); !rest.empty(); skipBlanks()) {
    bool mayBeDirective = isFirstOnLine && rest[0] == '#';
    isFirstOnLine = false;
    if (mayBeDirective && readDirective())
      continue;
    if (isSkipping()) {
      take(rest.find('\n'));
      continue;
    }
    Token token = readToken();
    if (state.tokens.size() > kMaxTokens)
      fail(token.loc, "the input has more than {} tokens", kMaxTokens);
    if (token.kind == Token::Word && token.text == "include")
      readInclude();
    else
      state.tokens.push_back(std::move(token));
  }
  if (!conditions.empty())
    fail(conditions.back().loc, "this has no #endif");
  state.open.pop_back();
}

} // namespace

std::vector<Token> tokenize(const File &file, Sources &sources, ArrayRef<std::string> macros) {
  LexerState state{sources, {macros.begin(), macros.end()}};
  FileLexer(file, state).run();
  state.tokens.push_back({Token::End, {&file, StringRef(file.text).rtrim().size()}, ""});
  return std::move(state.tokens);
}

} // namespace minir::tblgen
