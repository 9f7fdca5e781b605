// Writing C++: the text of a generated file, names, and the snippets that .td files hold.
#pragma once

#include "TableGen/Language/Record.h"
#include "minir/Support/STLExtras.h"

#include <fmt/ranges.h>

namespace minir::tblgen {

class Code {
public:
  /// Appends formatted text, and a line break.
  template <class... Args> void line(fmt::format_string<Args...> pattern, Args &&...args) {
    text += fmt::format(pattern, std::forward<Args>(args)...) + '\n';
  }
  /// Appends a block of the user's, indented by `indent` in place of what its lines have in common.
  void block(StringRef lines, unsigned indent);
  /// Appends a `///` comment, unless `summary` is empty.
  void comment(StringRef summary, unsigned indent = 0);
  /// Closes the open namespace and opens `name`, unless they are the same. "" is none.
  void enterNamespace(StringRef name);
  /// Starts and ends a part that is compiled only if `macro` is defined, which it then no longer is.
  void beginGuard(const std::string &macro) { line("#ifdef {0}\n#undef {0}", macro); }
  void endGuard();

  std::string text;

private:
  std::string openNamespace;
};

/// "sym_name" becomes "SymName".
std::string toCamelCase(StringRef name);
/// As a C++ string literal.
std::string quote(StringRef text);
/// Fails unless `name` can name something in C++.
void checkIdentifier(const std::string &name, Loc loc);
/// `name`, with an underscore after it if it is a keyword of C++.
std::string avoidKeyword(const std::string &name);
/// `name` in the record's cppNamespace.
std::string qualify(const Record &record, const std::string &name);

/// Replaces each `$name` or `$0` that `replacements` has, and `$$` by `$`. Any other is an error at `loc`,
/// unless it stands in a string or a comment.
using Replacements = std::map<std::string, std::string>;
std::string substitute(StringRef snippet, const Replacements &replacements, Loc loc);
/// For `$_ctxt` and `$_builder`, where the expression `context` gives an `MLIRContext *`.
Replacements withContext(const std::string &context, Replacements others = {});

/// A parameter of a C++ function.
struct Parameter {
  std::string type, name, defaultValue = {};
};
using Parameters = std::vector<Parameter>;
/// From `(ins "int":$a, CArg<"bool", "true">:$b)`.
Parameters readParameters(const Value &dag);
/// `int a, bool b = true`.
std::string declare(const Parameters &parameters, bool withDefaults = true);
/// `a, b`.
std::string joinNames(const Parameters &parameters);
/// Whether a function with `general` takes every call meant for one with `special`, so both cannot be
/// declared.
bool subsumes(const Parameters &general, const Parameters &special);

/// A member function, to be declared in its class and perhaps defined outside it.
struct Method {
  std::string returnType, name;
  Parameters parameters = {};
  /// Empty if the user defines it.
  std::string body = {};
  bool isStatic = false, isConst = false;

  /// Whether it is `getName()`, or that with `suffix`.
  bool isGetterOf(const std::string &field, const char *suffix = "") const {
    return parameters.empty() && name == "get" + toCamelCase(field) + suffix;
  }
  void writeDeclaration(Code &code) const;
  /// With an empty `className`, inside the class.
  void writeDefinition(const std::string &className, Code &code) const;
};

} // namespace minir::tblgen
