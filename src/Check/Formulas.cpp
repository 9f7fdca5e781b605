// Naming formulas, and writing those that a question needs.
#include "Check/Formulas.h"

#include <fmt/format.h>

namespace minir::check {

std::string getBitsSort(unsigned width) { return fmt::format("(_ BitVec {})", width); }

std::string getFloatWidths(const fltSemantics &format) {
  return fmt::format("{} {}", format.width - format.precision, format.precision);
}

std::string getSort(ScalarType type) {
  return type.format ? "(_ FloatingPoint " + getFloatWidths(*type.format) + ")" : getBitsSort(type.width);
}

Term getBitsLiteral(uint64_t bits, unsigned width) {
  return fmt::format("(_ bv{} {})", bits & maskOfWidth(width), width);
}

bool hasSort(ScalarType type) {
  return type.width > 0 && (!type.format || type.format->specials == fltSemantics::IEEE);
}

Term Formulas::addVariable(unsigned width, StringRef comment) {
  Term name = fmt::format("x{}", variables.size());
  variables.push_back(fmt::format("(declare-const {} {}) ; {}", name, getBitsSort(width), comment.str()));
  return name;
}

Term Formulas::add(const std::string &key, function_ref<std::string(const Term &)> declare) {
  Term &name = names[key];
  if (name.empty()) {
    name = fmt::format("t{}", definitions.size());
    definitions.push_back(declare(name));
  }
  return name;
}

Term Formulas::define(StringRef sort, const std::string &text) {
  if (!StringRef(text).starts_with("("))
    return text;
  return add(text, [&](const Term &name) {
    return fmt::format("(define-fun {} () {} {})", name, sort.str(), text);
  });
}

Term Formulas::getSomeBits(const Term &number, ScalarType type) {
  return add("bits of " + number, [&](const Term &name) {
    return fmt::format("(declare-const {0} {1})\n(assert (= ((_ to_fp {2}) {0}) {3}))", name,
                       getBitsSort(type.width), getFloatWidths(*type.format), number);
  });
}

std::string Formulas::declareFunction(StringRef opName, const std::string &signature) {
  uninterpretedOp = opName.str();
  return add(uninterpretedOp + signature, [&](const Term &name) {
    return fmt::format("(declare-fun {} {}) ; {}", name, signature, uninterpretedOp);
  });
}

Term Formulas::negate(const Term &a) {
  if (a == kTrue || a == kFalse)
    return a == kTrue ? kFalse : kTrue;
  Term negation = define("Bool", "(not " + a + ")");
  names.emplace("(not " + negation + ")", a);
  return negation;
}

Term Formulas::both(const Term &a, const Term &b) {
  if (a == kFalse || b == kTrue || a == b)
    return a;
  if (b == kFalse || a == kTrue)
    return b;
  return a == negate(b) ? kFalse : define("Bool", "(and " + a + " " + b + ")");
}

Term Formulas::either(const Term &a, const Term &b) {
  if (a == kTrue || b == kFalse || a == b)
    return a;
  if (b == kTrue || a == kFalse)
    return b;
  return a == negate(b) ? kTrue : define("Bool", "(or " + a + " " + b + ")");
}

Term Formulas::equal(const Term &a, const Term &b) {
  return a == b ? kTrue : define("Bool", "(= " + a + " " + b + ")");
}

Term Formulas::choose(StringRef sort, const Term &condition, const Term &a, const Term &b) {
  if (condition == kTrue || a == b)
    return a;
  return condition == kFalse ? b : define(sort, "(ite " + condition + " " + a + " " + b + ")");
}

std::string Formulas::writeQuestion(const Term &goal, StringRef comment) const {
  // A definition names only earlier ones, so one pass from the end finds all that are needed.
  std::vector<bool> isNeeded(definitions.size(), false);
  auto needNamesIn = [&](StringRef text) {
    for (size_t at = text.find('t'); at != StringRef::npos; at = text.find('t', at + 1)) {
      StringRef digits = text.slice(at + 1, text.find_first_not_of("0123456789", at + 1));
      if (size_t number = 0; !digits.getAsInteger(10, number) && number < isNeeded.size())
        isNeeded[number] = true;
    }
  };
  needNamesIn(goal);
  for (size_t number = definitions.size(); number-- > 0;)
    if (isNeeded[number])
      needNamesIn(definitions[number]);

  std::string body, allVariables;
  for (size_t number = 0; number < variables.size(); ++number) {
    body += variables[number] + "\n";
    allVariables += fmt::format(" x{}", number);
  }
  for (size_t number = 0; number < definitions.size(); ++number)
    if (isNeeded[number])
      body += definitions[number] + "\n";
  // A solver picks its method by the logic.
  bool hasFloats = StringRef(body).contains("FloatingPoint"),
       hasFunctions = StringRef(body).contains("(declare-fun");
  std::string logic = hasFunctions ? "ALL" : std::string("QF_BV") + (hasFloats ? "FP" : "");
  return fmt::format(
      "; {}\n(set-option :produce-models true)\n(set-logic {})\n{}(assert {})\n(check-sat)\n{}",
      comment.str(), logic, body, goal,
      variables.empty() ? "" : "(get-value (" + allVariables.substr(1) + "))\n");
}

} // namespace minir::check
