#include "TableGen/Generators/Code.h"

#include "minir/Support/StringExtras.h"

namespace minir::tblgen {

static bool isIdentifierCharacter(char c) { return isAlnum(c) || c == '_'; }

void Code::block(StringRef lines, unsigned indent) {
  if (lines.trim().empty())
    return;
  SmallVector<StringRef> all = split(lines.rtrim(), '\n');
  // The first line starts right after the `[{`, so its indentation says nothing.
  size_t common = StringRef::npos;
  for (StringRef each : drop_begin(all))
    common = std::min(common, each.find_first_not_of(" \t"));
  if (!all[0].trim().empty())
    line("{:{}}{}", "", indent, all[0].trim().str());
  for (StringRef each : drop_begin(all))
    line("{:{}}{}", "", each.trim().empty() ? 0 : indent, each.drop_front(common).rtrim().str());
}

void Code::comment(StringRef summary, unsigned indent) {
  if (summary.trim().empty())
    return;
  // A backslash at its end would make the next line part of the comment.
  for (StringRef each : split(summary.trim(), '\n'))
    line("{:{}}/// {}", "", indent, each.ltrim().rtrim("\\ \t").str());
}

void Code::enterNamespace(StringRef name) {
  name.consume_front("::");
  if (name == openNamespace)
    return;
  if (!openNamespace.empty())
    line("}} // namespace {}", openNamespace);
  openNamespace = name.str();
  if (!openNamespace.empty())
    line("namespace {} {{", openNamespace);
}

void Code::endGuard() {
  enterNamespace("");
  line("#endif\n");
}

std::string toCamelCase(StringRef name) {
  std::string result;
  for (size_t i = 0; i < name.size(); ++i) {
    bool startsWord = i > 0 && name[i] == '_' && i + 1 < name.size() && isLower(name[i + 1]);
    i += startsWord;
    result += startsWord || i == 0 ? toUpper(name[i]) : name[i];
  }
  return result;
}

std::string quote(StringRef text) {
  std::string result = "\"";
  for (char c : text) {
    if (c == '"' || c == '\\')
      result += {'\\', c};
    else if (c == '\n')
      result += "\\n";
    else if (uint8_t(c) < ' ')
      result += fmt::format("\\{:03o}", int(c));
    else
      result += c;
  }
  return result + '"';
}

std::string avoidKeyword(const std::string &name) {
  constexpr StringRef kKeywords =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
      "char32_t class"
      " compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield "
      "decltype"
      " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if"
      " inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected"
      " public register reinterpret_cast requires return short signed sizeof static static_assert static_cast"
      " struct switch template this thread_local throw true try typedef typeid typename union unsigned using"
      " virtual void volatile wchar_t while xor xor_eq ";
  return kKeywords.contains(' ' + name + ' ') ? name + '_' : name;
}

void checkIdentifier(const std::string &name, Loc loc) {
  if (name.empty() || isDigit(name[0]) || !all_of(name, isIdentifierCharacter) || avoidKeyword(name) != name)
    fail(loc, "'{}' cannot be a name in C++", name);
}

std::string qualify(const Record &record, const std::string &name) {
  std::string space = record.getString("cppNamespace");
  return space.empty() ? name : space + "::" + name;
}

/// The length of the string, character or comment that starts `text`; 0 if none does.
static size_t measureVerbatim(StringRef text) {
  if (text.starts_with("//"))
    return text.split('\n').first.size();
  if (text.starts_with("/*"))
    return text.split("*/").first.size();
  if (text.starts_with("'\"'") || text.starts_with("'$'"))
    return 3;
  if (!text.starts_with('"'))
    return 0;
  size_t length = 1;
  while (length < text.size() && text[length] != '"' && text[length] != '\n')
    length += text[length] == '\\' ? 2 : 1;
  return length + 1;
}

std::string substitute(StringRef snippet, const Replacements &replacements, Loc loc) {
  std::string result;
  size_t verbatimEnd = 0;
  for (size_t i = 0; i < snippet.size();) {
    StringRef rest = snippet.drop_front(i);
    if (i >= verbatimEnd)
      verbatimEnd = i + measureVerbatim(rest);
    StringRef name = rest[0] == '$' ? rest.drop_front().take_while(isIdentifierCharacter) : "";
    if (rest.drop_front(1 + name.size()).starts_with("...") && !name.empty())
      name = rest.substr(1, name.size() + 3);
    if (auto found = replacements.find(name.str()); found != replacements.end()) {
      result += found->second;
      i += 1 + name.size();
    } else if (name.empty() || i < verbatimEnd) {
      result += rest[0];
      i += rest.starts_with("$$") ? 2 : 1;
    } else {
      fail(loc, "${} stands for nothing here", name.str());
    }
    if (result.size() > (16 << 20))
      fail(loc, "this comes to more than 16 MB of C++");
  }
  return result;
}

Replacements withContext(const std::string &context, Replacements others) {
  others.insert({{"_ctxt", context}, {"_builder", "minir::Builder(" + context + ")"}});
  return others;
}

Parameters readParameters(const Value &dag) {
  Parameters parameters;
  for (auto [value, name] : getArguments(dag)) {
    Parameter &parameter = parameters.emplace_back();
    parameter.name = name.empty() ? "argument" + std::to_string(parameters.size()) : avoidKeyword(name);
    parameter.type = value.isA("CArg") ? value.record->getString("type") : value.getString();
    parameter.defaultValue = value.isA("CArg") ? value.record->getString("defaultValue") : "";
    if (parameters.size() > 1 && parameter.defaultValue.empty() && !parameters.end()[-2].defaultValue.empty())
      fail(value.loc, "this parameter needs a default, since the one before it has one");
  }
  return parameters;
}

static std::string joinTypeAndName(const std::string &type, const std::string &name) {
  return type + (type.ends_with('&') || type.ends_with('*') ? "" : " ") + name;
}

std::string declare(const Parameters &parameters, bool withDefaults) {
  std::vector<std::string> each;
  for (const auto &[type, name, defaultValue] : parameters)
    each.push_back(joinTypeAndName(type, name) +
                   (withDefaults && !defaultValue.empty() ? " = " + defaultValue : ""));
  return fmt::to_string(fmt::join(each, ", "));
}

std::string joinNames(const Parameters &parameters) {
  std::string names;
  for (const Parameter &parameter : parameters)
    names += (names.empty() ? "" : ", ") + parameter.name;
  return names;
}

/// Without spaces and namespaces, so that `::mlir::Value` and `Value` are seen to be one type.
static std::string simplifyType(StringRef type) {
  std::string result;
  for (char c : type) {
    while (c == ':' && !result.empty() && isIdentifierCharacter(result.back()))
      result.pop_back();
    if (c != ':' && c != ' ')
      result += c;
  }
  return result;
}

bool subsumes(const Parameters &general, const Parameters &special) {
  if (general.size() < special.size())
    return false;
  for (size_t i = 0; i < general.size(); ++i)
    if (i < special.size() ? simplifyType(general[i].type) != simplifyType(special[i].type)
                           : general[i].defaultValue.empty())
      return false;
  return true;
}

void Method::writeDeclaration(Code &code) const {
  code.line("  {}{}({}){};", isStatic ? "static " : "", joinTypeAndName(returnType, name),
            declare(parameters), isConst ? " const" : "");
}

void Method::writeDefinition(const std::string &className, Code &code) const {
  if (body.empty())
    return;
  // A parameter that the body does not mention goes unnamed, which keeps the compiler from warning.
  Parameters used = parameters;
  for (Parameter &parameter : used) {
    bool isMentioned = false;
    for (size_t at = body.find(parameter.name); at != std::string::npos;
         at = body.find(parameter.name, at + 1))
      isMentioned |= (at == 0 || !isIdentifierCharacter(body[at - 1])) &&
                     !isIdentifierCharacter(body[at + parameter.name.size()]);
    if (!isMentioned)
      parameter.name = "/*" + parameter.name + "*/";
  }
  bool isInside = className.empty();
  std::string head = isInside ? joinTypeAndName(returnType, name) : "auto " + className + "::" + name;
  // After the parameters, the result's type is looked up in the class, as it is in the declaration.
  std::string tail = isInside ? "" : " -> " + returnType;
  if (!isInside && (returnType == "void" || returnType == "bool" || returnType.starts_with("minir::"))) {
    head = joinTypeAndName(returnType, className + "::" + name);
    tail = "";
  }
  const char *indent = isInside ? "  " : "";
  code.line("{}{}{}({}){}{} {{", indent, isInside && isStatic ? "static " : "", head, declare(used, isInside),
            isConst ? " const" : "", tail);
  code.block(body, isInside ? 4 : 2);
  code.line("{}}}", indent);
}

} // namespace minir::tblgen
