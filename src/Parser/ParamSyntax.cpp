// Reads and prints a type or attribute by running the steps of its syntax string.
#include "IR/Print/Syntax.h"
#include "Parser/ParserImpl.h"

#include "minir/IR/DialectImplementation.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

bool atEndOfItem(AsmParser &parser) {
  const Token &token = Parser::of(parser).token;
  return any_of(StringRef(">)]},"), [&](char closer) { return token.is(closer); });
}

std::optional<uint64_t> parseEnumCases(AsmParser &parser, const EnumInfo &info) {
  return Parser::of(parser).readEnumCases(info);
}

/// `a = 1, b = 2`, in any order.
static ParseResult parseStruct(Parser &parser, ArrayRef<SyntaxStep> members, uint32_t optionalMask,
                               function_ref<ParseResult(unsigned)> parseParam) {
  uint32_t seen = 0;
  auto parseMember = [&]() -> ParseResult {
    auto *member = find_if(members, [&](const SyntaxStep &step) { return parser.token.isWord(step.text); });
    if (member == members.end())
      return parser.expected("the name of a parameter");
    if (seen >> member->field & 1)
      return parser.error() << "the parameter '" << member->text << "' is given twice";
    seen |= 1u << member->field;
    parser.advance();
    return failure(parser.parseEqual() || parseParam(member->field));
  };
  if (!atEndOfItem(parser) && parser.parseCommaSeparatedList(parseMember))
    return failure();
  for (const SyntaxStep &member : members)
    if (!((seen | optionalMask) >> member.field & 1))
      return parser.error() << "the parameter '" << member.text << "' is missing";
  return success();
}

/// Whether the text has the group that starts with `first`.
static bool atGroup(Parser &parser, const SyntaxStep &first) {
  if (first.kind != SyntaxStep::Literal)
    return !atEndOfItem(parser);
  return first.punctuation ? parser.token.is(first.punctuation) : parser.token.isWord(first.text);
}

ParseResult parseWithSyntax(const ClassSyntax &syntax, AsmParser &asmParser, uint32_t optionalMask,
                            function_ref<ParseResult(unsigned)> parseParam) {
  Parser &parser = Parser::of(asmParser);
  ArrayRef<SyntaxStep> steps = syntax.compiledSyntax->steps;
  ParseResult status = success();
  for (size_t next = 0; next < steps.size() && succeeded(status);) {
    const SyntaxStep &step = steps[next++];
    if (step.kind == SyntaxStep::Literal && !step.text.empty()) {
      status = step.punctuation ? parser.expect(step.punctuation) : parser.parseKeyword(step.text);
    } else if (step.kind == SyntaxStep::PlainAttr) {
      status = parseParam(step.field);
    } else if (step.kind == SyntaxStep::Struct) {
      status = parseStruct(parser, steps.slice(next, step.other), optionalMask, parseParam);
      next += step.other;
    } else if (step.kind == SyntaxStep::Jump ||
               (step.kind == SyntaxStep::Group && !atGroup(parser, steps[next + step.other]))) {
      next = step.target;
    }
  }
  return status;
}

void printWithSyntax(const ClassSyntax &syntax, AsmPrinter &printer, uint32_t optionalMask,
                     uint32_t defaultMask, function_ref<void(unsigned, bool)> printParam) {
  ArrayRef<SyntaxStep> steps = syntax.compiledSyntax->steps;
  for (size_t next = 0; next < steps.size();) {
    const SyntaxStep &step = steps[next++];
    printer << (step.spaceBefore ? " " : "");
    if (step.kind == SyntaxStep::Literal) {
      printer << step.text;
    } else if (step.kind == SyntaxStep::PlainAttr) {
      printParam(step.field, step.isQualified);
    } else if (step.kind == SyntaxStep::Struct) {
      StringRef separator;
      for (const SyntaxStep &member : steps.slice(next, step.other)) {
        if ((optionalMask & defaultMask) >> member.field & 1)
          continue;
        printer << separator << member.text << " = ";
        printParam(member.field, member.isQualified);
        separator = ", ";
      }
      next += step.other;
    } else if (step.kind == SyntaxStep::Jump ||
               (step.kind == SyntaxStep::Group && defaultMask >> step.field & 1)) {
      next = step.target;
    }
  }
}

} // namespace minir::detail
