// --verify-diagnostics: holds the diagnostics about a text to the comments in it.
//
//   // expected-error @+1 {{part of the message}}
//
// The kinds are error, warning, remark and note. The line is the comment's own, or else one of @+N, @-N,
// @above, @below and @unknown. After `expected-error-re`, text in a further {{ }} is a regular expression.
#pragma once

#include "Parser/Source.h"

namespace minir::detail {

class ExpectedDiagnostics {
public:
  /// Takes over the diagnostics of `context`, and reports mismatches through `printer`.
  ExpectedDiagnostics(const Source &source, MLIRContext *context, SourceDiagnosticHandler &printer,
                      bool allowsUnexpected);
  /// Reports the diagnostics that never came, and says whether all was as expected.
  LogicalResult finish();

private:
  struct Expectation {
    DiagnosticSeverity severity;
    int64_t line; ///< 0 for a diagnostic without a position.
    StringRef text;
    bool isRegex;
    Location comment;
    bool isMet = false;
  };
  void readExpectations(const Source &source, MLIRContext *context);
  bool meets(const Diagnostic &diagnostic, const Expectation &expectation) const;
  void check(const Diagnostic &diagnostic);
  void complain(Location loc, const Twine &message);

  StringRef sourceName;
  bool allowsUnexpected;
  SmallVector<Expectation, 4> expectations;
  SourceDiagnosticHandler &printer;
  ScopedDiagnosticHandler registration;
  bool allAsExpected = true;
};

} // namespace minir::detail
