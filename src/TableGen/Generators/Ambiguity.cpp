#include "TableGen/Generators/Ambiguity.h"

namespace minir::tblgen {
namespace {

/// Whether a parser that looks for `wanted` would take `next` for it.
bool isMistakenFor(const std::string &next, const std::string &wanted) {
  if (wanted == kAnyToken)
    return !is_contained({">", ")", "]", "}", ",", ":", "="}, next);
  if (wanted == kDictionary || wanted == "{")
    return is_contained({kDictionary, kRegion, "{"}, next);
  if (wanted == "a type" &&
      is_contained({"index", "none", "tensor", "memref", "vector", "complex", "tuple"}, next))
    return true;
  return next == wanted || (wanted == kRegion && next == "{");
}

void refuseClash(const Tokens &wanted, const Tokens &next, Loc loc, const char *problem) {
  for (const std::string &token : next)
    if (any_of(wanted, [&](const std::string &each) { return isMistakenFor(token, each); }))
      fail(loc, "what this format prints could not be read again: {} {}", problem,
           StringRef(token).contains(' ') ? token : "`" + token + "`");
}

/// The one field that the elements show, or that their anchor does; else nothing.
std::string getSureField(const Format &elements) {
  std::set<std::string> names;
  for (const FormatElement &element : elements) {
    const FormatElement *subject = &element;
    while (subject->kind == FormatElement::Directive && !subject->children.empty())
      subject = &subject->children[0];
    if (element.isAnchor)
      return subject->text;
    if (subject->kind != FormatElement::Literal)
      names.insert(subject->text);
  }
  return names.size() == 1 ? *names.begin() : "";
}

struct AmbiguityChecker {
  DescribeElement describe;
  static constexpr const char *kMayBeAbsent =
      "this may be left out, and both it and what follows may start with";

  /// Each of these is given the tokens that may follow, and gives those that may then come first.
  Tokens check(const Format &format, Tokens next, const std::string &sure) const {
    for (const FormatElement &element : reverse(format)) {
      if (element.kind == FormatElement::Group)
        next = checkGroup(element, next, sure);
      else if (element.is("oilist"))
        next = checkClauses(element, next);
      else if (element.kind != FormatElement::Literal)
        next = checkField(element, next, sure);
      else if (!element.isBlank())
        next = {element.text};
    }
    return next;
  }

  Tokens checkField(const FormatElement &element, const Tokens &next, const std::string &sure) const {
    Reading reading = describe(element, sure);
    refuseClash(reading.swallows, next, element.loc, "this would run on into what follows, which may be");
    if (reading.mayBeEmpty) {
      refuseClash(reading.first, next, element.loc, kMayBeAbsent);
      reading.first.insert(next.begin(), next.end());
    }
    return reading.first;
  }

  Tokens checkGroup(const FormatElement &group, const Tokens &next, const std::string &outerSure) const {
    std::string sure = getSureField(group.children);
    const FormatElement &first = *find_if_not(group.children, std::mem_fn(&FormatElement::isBlank));
    if (first.kind != FormatElement::Literal && describe(first, sure).mayBeEmpty)
      fail(first.loc, "an optional group is known by its first element, so that one cannot be left out");
    Tokens taken = check(group.children, next, sure), skipped = check(group.otherwise, next, outerSure);
    refuseClash(taken, skipped, group.loc, kMayBeAbsent);
    taken.insert(skipped.begin(), skipped.end());
    return taken;
  }

  Tokens checkClauses(const FormatElement &oilist, Tokens next) const {
    for (const FormatElement &clause : oilist.children) {
      refuseClash({clause.children[0].text}, next, clause.loc, kMayBeAbsent);
      next.insert(clause.children[0].text);
    }
    for (const FormatElement &clause : oilist.children)
      check(clause.children, next, getSureField(clause.children));
    return next;
  }
};

} // namespace

void checkUnambiguous(const Format &format, DescribeElement describe) {
  AmbiguityChecker{describe}.check(format, {}, "");
}

Reading readAsType() { return {{"a type", "("}}; }

Reading readAsAttribute(StringRef cppClass) {
  StringRef name = cppClass.substr(cppClass.rfind(':') + 1);
  if (name == "StringAttr")
    return {{kString}};
  if (name == "SymbolRefAttr" || name == "FlatSymbolRefAttr")
    return {{"an @name"}};
  if (name == "ArrayAttr")
    return {{"["}};
  if (name == "DictionaryAttr")
    return {{kDictionary}};
  if (name == "TypeAttr")
    return readAsType();
  if (name == "UnitAttr")
    return {{"unit"}};
  if (name == "BoolAttr")
    return {{"true", "false"}};
  if (name == "IntegerAttr" || name == "FloatAttr")
    return {{kNumber, "-", "true", "false"}};
  Reading any = {{kString, kNumber, "an @name", "a #name", "a type", "(", "[", "-", "true", "false", "unit",
                  "dense", "array"}};
  // A string takes a `: type`, and an alias such as #map with a `<` after it looks like a dialect's
  // attribute.
  if (name == "Attribute")
    any.swallows = {":", "<"};
  if (name == "AffineMapAttr" || name == "IntegerSetAttr")
    any.swallows = {"<"};
  return any;
}

Reading readAsEnum(const Record &info) {
  Reading reading = {{kString}};
  for (const Record *each : info.getRecords("enumerants"))
    reading.first.insert(each->getString("str"));
  if (info.isA("BitEnumBase"))
    reading.swallows = {"|", StringRef(info.getString("separator")).trim().str()};
  return reading;
}

Tokens getShortFormStart(const Record &def) {
  Format format = def.isSet("assemblyFormat") ? parseFormat(def) : Format();
  if (format.empty())
    return {"<"};
  const FormatElement &first = format[0].kind == FormatElement::Group ? format[0].children[0] : format[0];
  if (first.kind == FormatElement::Literal && !first.isBlank())
    return {first.text};
  return def.isA("EnumAttr") ? readAsEnum(def.getRecord("enum")).first : readAsAttribute("").first;
}

} // namespace minir::tblgen
