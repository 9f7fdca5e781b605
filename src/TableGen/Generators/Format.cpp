// The grammar of an assemblyFormat, which is the same for ops, types and attributes.
#include "TableGen/Generators/Format.h"

#include "minir/Support/StringExtras.h"

namespace minir::tblgen {
namespace {

class FormatParser {
public:
  explicit FormatParser(const Record &record)
      : text(record.getString("assemblyFormat")), rest(text), start(record.getLoc("assemblyFormat")) {
    // A format that stands in the file as it is gets errors at the very column.
    for (size_t opening : {1, 2}) {
      if (!isExact && StringRef(start.file->text).drop_front(start.offset + opening).starts_with(text)) {
        start.offset += opening;
        isExact = true;
      }
    }
  }

  /// Elements up to one of the characters `stops`, or to the end.
  Format parseElements(StringRef stops) {
    Format elements;
    for (rest = rest.ltrim(); !rest.empty() && !stops.contains(rest[0]); rest = rest.ltrim())
      elements.push_back(parseElement());
    return elements;
  }

private:
  Loc here() const { return {start.file, start.offset + (isExact ? text.size() - rest.size() : 0)}; }
  bool consume(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }
  void expect(const char *token) {
    if (!consume(token))
      fail(here(), "expected '{}' in the format", token);
  }
  std::string takeWord(StringRef alsoAllowed) {
    StringRef word =
        rest.take_while([&](char c) { return isAlnum(c) || c == '_' || alsoAllowed.contains(c); });
    if (word.empty())
      fail(here(), "expected a `literal`, a $name or a directive in the format");
    rest = rest.drop_front(word.size());
    return word.str();
  }
  FormatElement parseElement();
  void parseLiteral(FormatElement &literal);
  void parseDirective(FormatElement &directive);

  std::string text;
  StringRef rest;
  Loc start;
  bool isExact = false;
  unsigned depth = 0;
};

void FormatParser::parseLiteral(FormatElement &literal) {
  if (!rest.contains('`'))
    fail(literal.loc, "this literal has no closing '`'");
  StringRef word = rest.split('`').first;
  rest = rest.split('`').second;
  literal.text = word == "\n" ? "\\n" : word.str();
  bool isKeyword = !word.empty() && (isAlpha(word[0]) || word[0] == '_') &&
                   all_of(word, [](char c) { return isAlnum(c) || StringRef("_$.").contains(c); });
  bool isPunctuation = word.size() == 1 && StringRef(":,=<>()[]{}?+-*| ").contains(word);
  if (!isKeyword && !isPunctuation && !is_contained({"", "->", "...", "\\n"}, literal.text))
    fail(literal.loc, "a literal is one keyword or one piece of punctuation");
}

// directive ::= word (`<` word `>`)? (`(` element,* `)`)? | `oilist` `(` element+ (`|` element+)* `)`
void FormatParser::parseDirective(FormatElement &directive) {
  directive.text = takeWord("-");
  if (directive.is("custom")) {
    expect("<");
    directive.function = takeWord("");
    expect(">");
  }
  if (!is_contained({"custom", "type", "functional-type", "qualified", "ref", "struct", "oilist"},
                    directive.text))
    return;
  expect("(");
  do {
    rest = rest.ltrim();
    if (directive.is("oilist"))
      directive.children.push_back(
          {.kind = FormatElement::Group, .loc = here(), .children = parseElements("|)")});
    else if (!rest.starts_with(')'))
      directive.children.push_back(parseElement());
  } while (consume(directive.is("oilist") ? "|" : ","));
  expect(")");
}

// element ::= (literal | `$` word | directive | `(` element+ `)` (`:` `(` element+ `)`)? `?`) `^`?
FormatElement FormatParser::parseElement() {
  Nesting nesting(depth, here(), 20);
  FormatElement element = {FormatElement::Directive, here()};
  if (consume("`")) {
    element.kind = FormatElement::Literal;
    parseLiteral(element);
  } else if (consume("$")) {
    element.kind = FormatElement::Variable;
    element.text = takeWord("");
  } else if (consume("(")) {
    element.kind = FormatElement::Group;
    element.children = parseElements(")");
    expect(")");
    if (consume(":")) {
      expect("(");
      element.otherwise = parseElements(")");
      expect(")");
    }
    expect("?");
    if (count_if(element.children, [](const FormatElement &child) { return child.isAnchor; }) != 1)
      fail(element.loc, "an optional group needs just one anchor, which is marked with '^'");
  } else {
    parseDirective(element);
  }
  element.isAnchor = consume("^");
  if (element.isAnchor && (element.kind == FormatElement::Literal || element.kind == FormatElement::Group))
    fail(element.loc, "an anchor is a $name, or its type");
  return element;
}

/// `mayAnchor` holds for the elements of a group's first part.
void checkAnchors(const Format &format, bool mayAnchor) {
  for (const FormatElement &element : format) {
    if (element.isAnchor && !mayAnchor)
      fail(element.loc, "an anchor belongs in an optional group");
    if (element.is("oilist")) {
      for (const FormatElement &clause : element.children)
        checkAnchors(clause.children, false);
    } else {
      checkAnchors(element.children, element.kind == FormatElement::Group);
    }
    checkAnchors(element.otherwise, false);
  }
}

} // namespace

void FormatElement::requireArguments(size_t count) const {
  if (children.size() != count)
    fail(loc, "{} takes {} argument{}", text, count, count == 1 ? "" : "s");
}

Format parseFormat(const Record &record) {
  Format format = FormatParser(record).parseElements("");
  checkAnchors(format, false);
  return format;
}

FormatElement makeGroupOf(FormatElement element) {
  element.isAnchor = true;
  return {.kind = FormatElement::Group, .loc = element.loc, .children = {element}};
}

std::string printFormat(const Format &format, const char *separator) {
  std::vector<std::string> parts;
  for (const FormatElement &element : format) {
    std::string text = element.text;
    if (element.kind == FormatElement::Literal) {
      text = "`" + element.text + "`";
    } else if (element.kind == FormatElement::Variable) {
      text = "$" + element.text;
    } else if (element.kind == FormatElement::Group) {
      text = fmt::format(fmt::runtime(element.otherwise.empty() ? "({})?" : "({}):({})?"),
                         printFormat(element.children), printFormat(element.otherwise));
    } else if (element.is("oilist")) {
      for (const FormatElement &clause : element.children)
        text += (&clause == element.children.data() ? "(" : " | ") + printFormat(clause.children);
      text += ")";
    } else if (element.is("custom")) {
      text = fmt::format("custom<{}>({})", element.function, printFormat(element.children, ", "));
    } else if (!element.children.empty()) {
      text += "(" + printFormat(element.children, ", ") + ")";
    }
    parts.push_back(text + (element.isAnchor ? "^" : ""));
  }
  return fmt::to_string(fmt::join(parts, separator));
}

} // namespace minir::tblgen
