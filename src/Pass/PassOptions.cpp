// Reading and printing the options of passes.
//
//   options ::= (name (`=` value)?)*
//
// They are separated by white space. A value may be wrapped in quotes or braces.

#include "minir/Pass/PassOptions.h"
#include "Pass/PipelineText.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/raw_ostream.h"

namespace minir::detail {
using OptionBase = PassOptions::OptionBase;

size_t findUnnested(StringRef text, StringRef stops) {
  int depth = 0;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (quote)
      quote = c == quote ? 0 : quote;
    else if (depth == 0 && stops.contains(c))
      return i;
    else if (c == '"' || c == '\'')
      quote = c;
    else
      depth += StringRef("{([").contains(c) - StringRef("})]").contains(c);
  }
  return text.size();
}

/// Whether `text` is one group in braces, unlike `{a},{b}`.
static bool isBraced(StringRef text) {
  return text.starts_with("{") && text.ends_with("}") &&
         findUnnested(text.drop_front(), "}") == text.size() - 2;
}

StringRef OptionBase::unquote(StringRef text) {
  bool quoted =
      text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'');
  return quoted || isBraced(text) ? text.drop_front().drop_back() : text;
}

SmallVector<StringRef> OptionBase::splitList(StringRef text) {
  // Quotes around the whole list go too, unlike those in `"a","b"`.
  if (isBraced(text) || (!text.empty() && text.find(text[0], 1) == text.size() - 1))
    text = unquote(text);
  SmallVector<StringRef> items;
  while (!text.empty()) {
    size_t end = findUnnested(text, ",");
    items.push_back(text.take_front(end).trim());
    text = text.drop_front(end + (end < text.size()));
  }
  return items;
}

LogicalResult OptionBase::refuse(StringRef text, StringRef reason, raw_ostream &errors) const {
  errors << "the value '" << text << "' of option '" << name << "' " << reason;
  return failure();
}

std::optional<int64_t> OptionBase::parseBool(StringRef text, raw_ostream &errors) const {
  if (text.empty() || text == "true" || text == "True" || text == "TRUE" || text == "1")
    return true;
  if (text == "false" || text == "False" || text == "FALSE" || text == "0")
    return false;
  (void)refuse(text, "is neither true nor false", errors);
  return std::nullopt;
}

std::optional<int64_t> OptionBase::parseCase(StringRef text, raw_ostream &errors) const {
  for (const cl::OptionEnumValue &known : cases)
    if (known.name == text)
      return known.value;
  (void)refuse(text, "is not one of:", errors);
  for (const cl::OptionEnumValue &known : cases)
    errors << ' ' << known.name;
  return std::nullopt;
}

std::optional<int64_t> OptionBase::parseInteger(StringRef text, raw_ostream &errors) const {
  int64_t value;
  if (!text.getAsInteger(0, value))
    return value;
  (void)refuse(text, "is not an integer", errors);
  return std::nullopt;
}

void OptionBase::printComma(raw_ostream &os) { os << ','; }

void OptionBase::printNumber(int64_t value, bool isBool, raw_ostream &os) const {
  auto known = find_if(cases, [&](const cl::OptionEnumValue &known) { return known.value == value; });
  if (known != cases.end())
    os << known->name;
  else if (isBool)
    os << (value ? "true" : "false");
  else
    os << value;
}

void OptionBase::printString(StringRef value, raw_ostream &os) {
  if (findUnnested(value, " ,") < value.size())
    os << '"' << value << '"';
  else
    os << value;
}

LogicalResult PassOptions::parseFromString(StringRef text, raw_ostream &errors) {
  while (!(text = text.trim()).empty()) {
    StringRef item = text.take_front(findUnnested(text, " \t\r\n"));
    text = text.drop_front(item.size());
    std::pair<StringRef, StringRef> parts = item.split('=');
    auto option = find_if(options, [&](OptionBase *option) { return option->name == parts.first; });
    if (option == options.end()) {
      errors << "there is no option '" << parts.first << "'" << (options.empty() ? "" : "; the options are:");
      for (OptionBase *known : options)
        errors << ' ' << known->name;
      return failure();
    }
    if (failed((*option)->parse(parts.second, errors)))
      return failure();
    (*option)->given = true;
  }
  return success();
}

void PassOptions::copyOptionValuesFrom(const PassOptions &other) {
  for (auto [option, original] : zip(options, other.options)) {
    if (!original->given || option->given)
      continue;
    std::string text;
    raw_string_ostream os(text);
    original->print(os);
    option->given = succeeded(option->parse(text, errs()));
  }
}

void PassOptions::print(raw_ostream &os) const {
  for (OptionBase *option : options) {
    os << (option == options.front() ? '{' : ' ') << option->name << '=';
    option->print(os);
  }
  if (!options.empty())
    os << '}';
}

} // namespace minir::detail
