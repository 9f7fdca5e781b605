// Reads `expected-...` comments and matches diagnostics against them.
#include "Driver/ExpectedDiagnostics.h"

#include "Support/System.h"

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

ExpectedDiagnostics::ExpectedDiagnostics(const Source &source, MLIRContext *context,
                                         SourceDiagnosticHandler &printer)
    : printer(printer), registration(context, [this](Diagnostic &diagnostic) { check(diagnostic); }) {
  readExpectations(source, context);
}

void ExpectedDiagnostics::readExpectations(const Source &source, MLIRContext *context) {
  SmallVector<StringRef, 0> lines;
  source.text.split(lines, '\n');
  int64_t number = int64_t(source.firstLine) - 1, lastPlainLine = 0;
  SmallVector<size_t> waitingForLineBelow;
  for (StringRef line : lines) {
    ++number;
    size_t column = line.find("expected-");
    auto [head, tail] = line.substr(column).drop_front(StringRef("expected-").size()).split("{{");
    unsigned severity = 0;
    while (severity < std::size(kSeverityNames) && !head.consume_front(kSeverityNames[severity]))
      ++severity;
    if (severity == std::size(kSeverityNames) || !tail.contains("}}")) {
      lastPlainLine = number;
      while (!waitingForLineBelow.empty())
        expectations[waitingForLineBelow.pop_back_val()].line = number;
      continue;
    }

    bool isRegex = head.consume_front("-re");
    Expectation expectation = {DiagnosticSeverity(severity), number, tail.take_front(tail.rfind("}}")),
                               isRegex, FileLineColLoc::get(context, source.name, number, column + 1)};
    StringRef place = head.trim();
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

void ExpectedDiagnostics::check(const Diagnostic &diagnostic) {
  auto position = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>();
  Expectation *match = nullptr;
  for (Expectation &candidate : expectations)
    if ((!match || match->isMet) && candidate.severity == diagnostic.getSeverity() &&
        candidate.line == (position ? position.getLine() : 0) &&
        (candidate.isRegex ? containsPattern(diagnostic.str(), candidate.text)
                           : StringRef(diagnostic.str()).contains(candidate.text)))
      match = &candidate;
  if (match)
    match->isMet = true;
  else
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
