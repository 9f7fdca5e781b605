// An assemblyFormat is nearly a syntax string (minir/IR/OpImplementation.h, DialectImplementation.h). These
// check it, so that a mistake is reported at its place in the .td file, and rewrite what the syntax strings
// lack.
#pragma once

#include "TableGen/Generators/OpModel.h"

#include <functional>
#include <optional>
#include <set>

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
  bool isBlank() const { return kind == Literal && is_contained({"", " ", "\\n"}, text); }
  /// Fails unless the directive has this many arguments.
  void requireArguments(size_t count) const;
};
using Format = std::vector<FormatElement>;

/// Reads the field assemblyFormat.
Format parseFormat(const Record &record);
std::string printFormat(const Format &format, const char *separator = " ");
/// `(element^)?`
FormatElement makeGroupOf(FormatElement element);

struct TranslatedFormat {
  std::string text;
  /// The hooks that run its `custom` directives, if it has any.
  std::vector<Method> hooks;
};
TranslatedFormat translateOpFormat(const OpModel &op);

/// The arguments of a `custom` directive, and the statements that fill the types among them.
struct DerivedTypes {
  Format arguments;
  std::string statements;
};
/// `spelled` has `type($name)` for each type in the format. Fails if another does not follow, and gives
/// nothing if all follow without help.
std::optional<DerivedTypes> deriveUnspelledTypes(const OpModel &op, const std::set<std::string> &spelled);

/// A parameter of a type or attribute.
struct ClassParameter {
  /// `storageType` owns what `type` may only view.
  std::string name, type, storageType;
  const Record *record = nullptr;   ///< Null if it is given as a string.
  const Record *enumInfo = nullptr; ///< If `type` is that of an enum in the same file.
  bool isOptional = false, isSelfType = false;
  /// Whether it is `type()` unless the text gives it, and whether it is then null, which has no text.
  bool isEmptyByDefault = true, isNullByDefault = false;
};
TranslatedFormat translateParamFormat(const Record &record, const std::vector<ClassParameter> &parameters);

} // namespace minir::tblgen
