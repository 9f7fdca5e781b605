// The types that an op's format leaves out. Each must follow from a constraint, from a trait, or by a rule
// such as AllTypesMatch from a type that is known. For the last kind, one more `custom` directive at the end
// of the format works them out, so that an operand needs no definition before its use.
#include "TableGen/Generators/Format.h"

namespace minir::tblgen {
namespace {

class TypeDeriver {
public:
  TypeDeriver(const OpModel &op, const std::set<std::string> &spelled) : op(op), spelled(spelled) {}
  std::optional<DerivedTypes> run();

private:
  bool isSpelled(const Field &field) const { return spelled.contains("type($" + field.name + ")"); }
  bool isKnown(const Field &field) const {
    return field.group == Field::Attr || isSpelled(field) || lists.contains(&field) ||
           !field.getTypeBuilder().empty();
  }
  bool isShared(const Field &field) const;
  bool isInferred(const Field &result) const;
  std::string addArgument(const Field &field, bool isType, bool isReference);
  std::string readTypeOf(const Field &source, std::string &guard);
  bool derive(const Field &source, const Field &target, const std::string &transform, Loc loc);

  const OpModel &op;
  const std::set<std::string> &spelled;
  DerivedTypes derived;
  /// C++ for the list of types of each field that has one among the arguments.
  std::map<const Field *, std::string> lists;
};

/// Whether a trait gives the field a type that the text is sure to have.
bool TypeDeriver::isShared(const Field &field) const {
  std::vector<const Field *> sources = op.getFields(Field::Operand);
  size_t numOperandFields = sources.size();
  if (op.traits.has("SameOperandsAndResultType"))
    append_range(sources, op.getFields(Field::Result));
  else if (!op.traits.has("SameTypeOperands") || field.group != Field::Operand)
    return false;
  return (field.group == Field::Operand || field.isSingle()) && any_of(sources, [&](const Field *source) {
           // The verifier asks for an operand, so those of all fields together are not none.
           bool isAllOperands = source->group == Field::Operand &&
                                (numOperandFields == 1 || spelled.contains("type(operands)"));
           return isSpelled(*source) && (source->isSingle() || isAllOperands);
         });
}

/// Inference gives all result types or none.
bool TypeDeriver::isInferred(const Field &result) const {
  return result.group == Field::Result && all_of(op.getFields(Field::Result), [&](const Field *each) {
           return !isSpelled(*each) && op.knowsTypeOf(*each);
         });
}

std::string TypeDeriver::addArgument(const Field &field, bool isType, bool isReference) {
  FormatElement argument = {FormatElement::Variable, field.loc, field.name};
  if (isType)
    argument = {.kind = FormatElement::Directive, .loc = field.loc, .text = "type", .children = {argument}};
  if (isReference)
    argument = {.kind = FormatElement::Directive, .loc = field.loc, .text = "ref", .children = {argument}};
  derived.arguments.push_back(argument);
  return fmt::format("arguments[{}].{}", derived.arguments.size() - 1, isType ? "types" : "operands");
}

/// C++ for the type or types of a known field. `guard` gets the condition under which there is one.
std::string TypeDeriver::readTypeOf(const Field &source, std::string &guard) {
  std::string type = "minir::getTypeOfAttr(state.attributes, " + quote(source.name) + ")",
              constraint = "minir::Type";
  if (source.group != Field::Attr) {
    if (!isSpelled(source) && !lists.contains(&source))
      return substitute(source.getTypeBuilder(), withContext("parser.getContext()"), source.loc);
    if (!lists.contains(&source))
      lists[&source] = addArgument(source, /*isType=*/true, /*isReference=*/true);
    if (source.isVariadic)
      return "minir::TypeRange(" + lists[&source] + ")";
    if (source.isOptional)
      guard = "!" + lists[&source] + ".empty()";
    type = "minir::detail::soleElement(minir::TypeRange(" + lists[&source] + "))";
    bool isOptionalResult = source.isOptional && source.group == Field::Result;
    constraint = "ConstraintOf" + toCamelCase(source.name) + (isOptionalResult ? "IfAny" : "");
  }
  // The rule may take the class of the type for granted.
  derived.statements +=
      fmt::format("  if ({}minir::checkSourceType<{}>(parser, {}, {}))\n    return minir::failure();\n",
                  guard.empty() ? "" : guard + " && ", constraint, quote(source.name), type);
  return type;
}

/// False if there is nothing to learn.
bool TypeDeriver::derive(const Field &source, const Field &target, const std::string &transform, Loc loc) {
  if (!isKnown(source) || isKnown(target) || isShared(target) || isInferred(target))
    return false;
  // Nothing but the rule could say how many results there are, or give a type where the source is absent.
  bool isPair = source.isOptional && target.isOptional;
  if ((target.group == Field::Result && target.isOptional && !isPair) || (source.isOptional && !isPair))
    return false;
  std::string guard;
  std::string type =
      substitute(transform, withContext("parser.getContext()", {{"_self", readTypeOf(source, guard)}}), loc);
  std::string count = "1";
  if (target.group == Field::Operand && !target.isSingle())
    count = addArgument(target, /*isType=*/false, /*isReference=*/true) + ".size()";
  lists[&target] = addArgument(target, /*isType=*/true, /*isReference=*/false);
  derived.statements +=
      fmt::format("  {}minir::appendTypes({}, {}, {});\n", guard.empty() ? "" : "if (" + guard + ")\n    ",
                  lists[&target], type, count);
  return true;
}

std::optional<DerivedTypes> TypeDeriver::run() {
  for (bool hasLearnt = true; hasLearnt;) {
    hasLearnt = false;
    for (const Record *rule : op.traits.getAll("AllTypesMatch"))
      for (const Field *source : op.getFieldsOfRule(*rule))
        for (const Field *target : op.getFieldsOfRule(*rule))
          hasLearnt |= !source->isOptional && derive(*source, *target, "$_self", rule->loc);
    for (const Record *rule : op.traits.getAll("TypesMatchWith")) {
      std::vector<const Field *> pair = op.getFieldsOfRule(*rule);
      hasLearnt |= derive(*pair[0], *pair[1], rule->getString("transform"), rule->loc);
    }
  }
  for (const Field &field : op.fields) {
    bool isCounted =
        field.group == Field::Operand || field.isSingle() || isSpelled(field) || lists.contains(&field);
    if (field.group <= Field::Result && !(isKnown(field) && isCounted) && field.group != Field::Attr &&
        !isShared(field) && !isInferred(field))
      fail(op.record.getLoc("assemblyFormat"), "the format lacks type(${}), and nothing else gives that type",
           field.name);
  }
  return derived.statements.empty() ? std::nullopt : std::optional(derived);
}

} // namespace

std::optional<DerivedTypes> deriveUnspelledTypes(const OpModel &op, const std::set<std::string> &spelled) {
  return TypeDeriver(op, spelled).run();
}

} // namespace minir::tblgen
