// Reads and prints a type or attribute by running the steps of its syntax string.
#include "IR/Print/Syntax.h"
#include "Parser/ParserImpl.h"

#include "minir/IR/DialectImplementation.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

bool atText(AsmParser &asmParser, TextKind kind) {
  Parser &parser = Parser::of(asmParser);
  const Token &token = parser.token;
  switch (kind) {
  case TextKind::Number:
    return parser.atAttribute(TypeID::get<IntegerAttr>());
  case TextKind::String:
    return token.is(Token::String);
  case TextKind::Type:
    return parser.atType();
  case TextKind::Attribute:
    return parser.atAttribute() || token.is('{');
  default:
    return !token.is(Token::End) &&
           none_of(StringRef(">)]},:="), [&](char closer) { return token.is(closer); });
  }
}

bool atEnumCase(AsmParser &parser, const EnumInfo &info) { return Parser::of(parser).atEnumCase(info); }

bool consumeCommaInList(AsmParser &parser) {
  return !Parser::of(parser).atNextMember() && Parser::of(parser).consumeIf(',');
}

std::optional<uint64_t> parseEnumCases(AsmParser &parser, const EnumInfo &info, bool quotesLists) {
  return Parser::of(parser).readEnumCases(info,
                                          quotesLists ? Parser::EnumList::InQuotes : Parser::EnumList::Open);
}

static bool atLiteral(const Token &token, const SyntaxStep &step) {
  return step.punctuation ? token.is(step.punctuation) : token.isWord(step.text);
}

bool Parser::atParams(const ClassSyntax &syntax) {
  if (!syntax.compiledSyntax)
    return token.is('<');
  for (const SyntaxStep &step : syntax.compiledSyntax->steps)
    if (step.kind != SyntaxStep::Group && (step.kind > SyntaxStep::Newline || !step.text.empty()))
      return step.kind == SyntaxStep::Literal && atLiteral(token, step);
  return false;
}

namespace {

struct ParamReader {
  Parser &parser;
  const ParamParsers &params;

  bool isOptional(const SyntaxStep &step) const { return params.optionalMask >> step.field & 1; }
  const SyntaxStep *findMember(ArrayRef<SyntaxStep> members) const {
    return find_if(members, [&](const SyntaxStep &step) { return parser.token.isWord(step.text); });
  }

  /// Whether the text has the group that starts with these steps.
  bool atGroup(ArrayRef<SyntaxStep> steps) const {
    if (steps[0].kind == SyntaxStep::Literal)
      return atLiteral(parser.token, steps[0]);
    if (steps[0].kind == SyntaxStep::PlainAttr)
      return params.isAt(steps[0].field);
    if (steps[0].kind == SyntaxStep::Params)
      return params.isAt(steps[1].field);
    ArrayRef<SyntaxStep> members = steps.slice(1, steps[0].other);
    return steps[0].kind == SyntaxStep::Struct ? findMember(members) != members.end()
                                               : atText(parser, TextKind::Any);
  }

  /// `a = 1, b = 2`, in any order.
  ParseResult readStruct(ArrayRef<SyntaxStep> members) const {
    uint32_t seen = 0;
    auto readMember = [&]() -> ParseResult {
      const SyntaxStep *member = findMember(members);
      if (member == members.end())
        return parser.expected("the name of a parameter");
      if (seen >> member->field & 1)
        return parser.error() << "duplicate or unknown struct parameter name: " << member->text
                              << " is given twice";
      seen |= 1u << member->field;
      parser.advance();
      return failure(parser.parseEqual() || params.parse(member->field));
    };
    bool atMember = parser.token.is(Token::Word) && parser.peekAfter(parser.token).is('=');
    if (atMember && parser.parseCommaSeparatedList(readMember))
      return failure();
    for (const SyntaxStep &member : members)
      if (!(seen >> member.field & 1) && !isOptional(member))
        return parser.error() << "struct is missing required parameter: " << member.text;
    return success();
  }

  /// `1, 2`. It may end wherever the rest is optional.
  ParseResult readInOrder(ArrayRef<SyntaxStep> members) const {
    for (size_t i = 0; i < members.size(); ++i) {
      bool goesOn = i == 0 ? params.isAt(members[0].field) || parser.token.is(',') : parser.token.is(',');
      if (!goesOn && all_of(members.drop_front(i), [&](const SyntaxStep &step) { return isOptional(step); }))
        break;
      if ((i > 0 && parser.expect(',')) || params.parse(members[i].field))
        return failure();
    }
    return success();
  }
};

} // namespace

ParseResult parseWithSyntax(const ClassSyntax &syntax, AsmParser &asmParser, const ParamParsers &params) {
  Parser &parser = Parser::of(asmParser);
  ParamReader reader = {parser, params};
  ArrayRef<SyntaxStep> steps = syntax.compiledSyntax->steps;
  ParseResult status = success();
  for (size_t next = 0; next < steps.size() && succeeded(status);) {
    const SyntaxStep &step = steps[next++];
    if (step.kind == SyntaxStep::Literal && !step.text.empty()) {
      status = step.punctuation ? parser.expect(step.punctuation) : parser.parseKeyword(step.text);
    } else if (step.kind == SyntaxStep::PlainAttr) {
      status = params.parse(step.field);
    } else if (step.kind == SyntaxStep::Struct || step.kind == SyntaxStep::Params) {
      ArrayRef<SyntaxStep> members = steps.slice(next, step.other);
      status = step.kind == SyntaxStep::Struct ? reader.readStruct(members) : reader.readInOrder(members);
      next += step.other;
    } else if (step.kind == SyntaxStep::Custom) {
      status = params.parseCustom(step.target);
      next += step.other;
    } else if (step.kind == SyntaxStep::Jump ||
               (step.kind == SyntaxStep::Group && !reader.atGroup(steps.drop_front(next + step.other)))) {
      next = step.target;
    }
  }
  return status;
}

/// Prints a Struct or Params step. A parameter at its default is left out, unless that would shift a later
/// one.
static void printMembers(const SyntaxStep &list, ArrayRef<SyntaxStep> members, StringRef separator,
                         AsmPrinter &printer, const ParamPrinters &params) {
  auto isNeeded = [&](const SyntaxStep &member) {
    return !((params.optionalMask & params.defaultMask) >> member.field & 1);
  };
  for (size_t i = 0; i < members.size(); ++i) {
    bool isNamed = list.kind == SyntaxStep::Struct;
    if (isNamed ? !isNeeded(members[i]) : none_of(members.drop_front(i), isNeeded))
      continue;
    printer << separator;
    if (isNamed)
      printer << members[i].text << " = ";
    params.print(members[i].field, members[i].isQualified);
    separator = ", ";
  }
}

void printWithSyntax(const ClassSyntax &syntax, AsmPrinter &printer, const ParamPrinters &params) {
  ArrayRef<SyntaxStep> steps = syntax.compiledSyntax->steps;
  auto differsFromDefault = [&](const SyntaxStep &step) {
    return step.showsField() && !step.isReference && !(params.defaultMask >> step.field & 1);
  };
  bool isAfterWord = false;
  for (size_t next = 0; next < steps.size();) {
    const SyntaxStep &step = steps[next++];
    StringRef space = step.spaceBefore || (step.spaceAfterWord && isAfterWord) ? " " : "";
    if (step.kind != SyntaxStep::Group && step.kind != SyntaxStep::Jump)
      isAfterWord = !step.punctuation;
    if (step.kind == SyntaxStep::Struct || step.kind == SyntaxStep::Params) {
      printMembers(step, steps.slice(next, step.other), space, printer, params);
      next += step.other;
      continue;
    }
    printer << space;
    if (step.kind == SyntaxStep::Literal) {
      printer << step.text;
    } else if (step.kind == SyntaxStep::PlainAttr) {
      params.print(step.field, step.isQualified);
    } else if (step.kind == SyntaxStep::Custom) {
      params.printCustom(step.target);
      next += step.other;
    } else if (step.kind == SyntaxStep::Jump ||
               (step.kind == SyntaxStep::Group &&
                none_of(steps.slice(next, step.target - next), differsFromDefault))) {
      next = step.target;
    }
  }
}

} // namespace minir::detail
