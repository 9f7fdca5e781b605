// Reads `expected-...` comments and matches diagnostics against them.
#include "Driver/ExpectedDiagnostics.h"

#include "Host/Process.h"

namespace minir::detail {

static constexpr StringRef kSeverityNames[] = {"note", "warning", "error", "remark"};

/// Whether `message` contains `pattern`, in which only the parts in {{ }} are regular expressions.
static bool containsPattern(const std::string &message, StringRef pattern) {
  std::string expression;
  while (!pattern.empty()) {
    if (pattern.consume_front("{{")) {
      auto [inner, rest] = pattern.split("}}");
      expression += "(" + inner.str() + ")";
      pattern = rest;
      continue;
    }
    if (StringRef("()[]{}^$|*+?.\\").contains(pattern[0]))
      expression += '\\';
    expression += pattern[0];
    pattern = pattern.drop_front();
  }
  return host::containsMatch(message, expression);
}

namespace {
/// The parts of `expected-error-re @+1 {{text}}`.
struct ExpectationComment {
  size_t column;
  DiagnosticSeverity severity;
  bool isRegex;
  StringRef place, text;
};
} // namespace

/// Nothing for prose, which has other words before the braces or after them.
static std::optional<ExpectationComment> findExpectationComment(StringRef line) {
  constexpr StringRef kStart = "expected-";
  line = line.rtrim();
  if (!line.consume_back("}}"))
    return std::nullopt;
  for (size_t column = line.find(kStart); column != StringRef::npos; column = line.find(kStart, column + 1)) {
    StringRef rest = line.drop_front(column + kStart.size());
    unsigned severity = 0;
    while (severity < std::size(kSeverityNames) && !rest.consume_front(kSeverityNames[severity]))
      ++severity;
    bool isRegex = rest.consume_front("-re");
    auto [place, text] = rest.split("{{");
    place = place.trim();
    bool isPlace = place.empty() || (place.starts_with('@') && !place.contains(' '));
    if (severity < std::size(kSeverityNames) && isPlace && rest.contains("{{"))
      return ExpectationComment{column, DiagnosticSeverity(severity), isRegex, place, text};
  }
  return std::nullopt;
}

ExpectedDiagnostics::ExpectedDiagnostics(const Source &source, MLIRContext *context,
                                         SourceDiagnosticHandler &printer, bool allowsUnexpected)
    : sourceName(source.name), allowsUnexpected(allowsUnexpected), printer(printer),
      registration(context, [this](Diagnostic &diagnostic) { check(diagnostic); }) {
  readExpectations(source, context);
}

void ExpectedDiagnostics::readExpectations(const Source &source, MLIRContext *context) {
  SmallVector<StringRef, 0> lines;
  source.text.split(lines, '\n');
  int64_t number = int64_t(source.firstLine) - 1, lastPlainLine = 0;
  SmallVector<size_t> waitingForLineBelow;
  for (StringRef line : lines) {
    ++number;
    std::optional<ExpectationComment> comment = findExpectationComment(line);
    if (!comment) {
      lastPlainLine = number;
      while (!waitingForLineBelow.empty())
        expectations[waitingForLineBelow.pop_back_val()].line = number;
      continue;
    }

    Expectation expectation = {comment->severity, number, comment->text, comment->isRegex,
                               FileLineColLoc::get(context, source.name, number, comment->column + 1)};
    StringRef place = comment->place;
    uint32_t offset = 0;
    if (place == "@above" || place == "@unknown")
      expectation.line = place == "@above" ? lastPlainLine : 0;
    else if (place == "@below")
      waitingForLineBelow.push_back(expectations.size());
    else if ((place.starts_with("@+") || place.starts_with("@-")) &&
             !place.drop_front(2).getAsInteger(10, offset))
      expectation.line += place[1] == '+' ? int64_t(offset) : -int64_t(offset);
    else if (!place.empty())
      complain(expectation.comment,
               "the line of an expected diagnostic is @+N, @-N, @above, @below or @unknown");
    expectations.push_back(expectation);
  }
}

void ExpectedDiagnostics::complain(Location loc, const Twine &message) {
  Diagnostic diagnostic(loc, DiagnosticSeverity::Error);
  printer.print(diagnostic << message);
  allAsExpected = false;
}

bool ExpectedDiagnostics::meets(const Diagnostic &diagnostic, const Expectation &expectation) const {
  auto position = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
  bool isInPlace =
      position ? position.getFilename().getValue() == sourceName && position.getLine() == expectation.line
               : expectation.line == 0;
  return isInPlace && expectation.severity == diagnostic.getSeverity() &&
         (expectation.isRegex ? containsPattern(diagnostic.str(), expectation.text)
                              : StringRef(diagnostic.str()).contains(expectation.text));
}

void ExpectedDiagnostics::check(const Diagnostic &diagnostic) {
  Expectation *match = nullptr;
  for (Expectation &candidate : expectations)
    if ((!match || match->isMet) && meets(diagnostic, candidate))
      match = &candidate;
  if (match)
    match->isMet = true;
  else if (!allowsUnexpected && !diagnostic.isHint())
    complain(diagnostic.getLocation(),
             "unexpected " + kSeverityNames[int(diagnostic.getSeverity())].str() + ": " + diagnostic.str());
  for (const Diagnostic &note : diagnostic.getNotes())
    check(note);
}

LogicalResult ExpectedDiagnostics::finish() {
  for (const Expectation &expectation : expectations)
    if (!expectation.isMet)
      complain(expectation.comment, "expected " + kSeverityNames[int(expectation.severity)].str() + " \"" +
                                        expectation.text.str() + "\" was not produced");
  return success(allAsExpected);
}

} // namespace minir::detail
