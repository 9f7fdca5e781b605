// An assemblyFormat is nearly a syntax string (minir/IR/OpImplementation.h, DialectImplementation.h). These
// check it, so that a mistake is reported at its place in the .td file, and rewrite what the syntax strings
// lack.
#pragma once

#include "TableGen/Generators/OpModel.h"

namespace minir::tblgen {

struct FormatElement {
  enum Kind {
    Literal,   // `text`
    Variable,  // $text
    Directive, // text, text(children) or text<function>(children)
    Group,     // (children)? or (children):(otherwise)?, and a clause of an oilist
  };
  Kind kind;
  Loc loc;
  std::string text = {}, function = {};
  bool isAnchor = false;
  std::vector<FormatElement> children = {}, otherwise = {};

  bool is(StringRef directive) const { return kind == Directive && text == directive; }
  /// Fails unless the directive has this many arguments.
  void requireArguments(size_t count) const;
};
using Format = std::vector<FormatElement>;

/// Reads the field assemblyFormat.
Format parseFormat(const Record &record);
std::string printFormat(const Format &format, const char *separator = " ");

struct OpSyntax {
  std::string text;
  /// The hooks that run its `custom` directives, if it has any.
  std::vector<Method> hooks;
};
OpSyntax translateOpFormat(const OpModel &op);

} // namespace minir::tblgen
