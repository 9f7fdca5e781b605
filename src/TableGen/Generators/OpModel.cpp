#include "TableGen/Generators/OpModel.h"

#include <set>

namespace minir::tblgen {

/// As many as a syntax string can name.
static constexpr size_t kMaxFields = 30;

std::string Field::getTypeBuilder() const {
  const Record *type = constraint;
  if (type->isA("Variadic") || type->isA("Optional"))
    type = &type->getRecord("baseType");
  return type->fields.contains("builderCall") ? type->getString("builderCall") : "";
}

OpModel::OpModel(const Record &record) : record(record), traits(record) {
  // `Toy_AddOp` is the class `AddOp`.
  auto [prefix, rest] = StringRef(record.name).split('_');
  className = prefix.empty() || rest.empty() ? record.name : rest.str();
  checkIdentifier(className, record.loc);
  qualifiedName = qualify(record, className);
  operationName = record.getRecord("opDialect").getString("name") + "." + record.getString("opName");
  readFields("arguments", "ins");
  readFields("results", "outs");
  readFields("regions", "region");
  readFields("successors", "successor");
  checkFields();
}

void OpModel::readFields(const std::string &member, const char *dagOperator) {
  const Value &dag = record.get(member).as(Value::Dag);
  if (dag.items[0]->print() != dagOperator)
    fail(dag.loc, "the {} are written ({} ...)", member, dagOperator);
  struct Kind {
    const char *member, *className, *noun;
    Field::Group group;
  };
  constexpr Kind kKinds[] = {{"arguments", "TypeConstraint", "operand", Field::Operand},
                             {"arguments", "Attr", "attribute", Field::Attr},
                             {"results", "TypeConstraint", "result", Field::Result},
                             {"regions", "Region", "region", Field::Region},
                             {"successors", "Successor", "successor", Field::Successor}};
  for (auto [value, name] : tblgen::getArguments(dag)) {
    if (value.kind == Value::Unset)
      fail(value.loc, "${0} needs a constraint, as in AnyType:${0}", name);
    const Record *decoration = value.isA("OpVariable") ? value.record : nullptr;
    const Record &constraint = decoration ? decoration->getRecord("constraint") : value.getRecord();
    const Kind *kind =
        find_if(kKinds, [&](Kind k) { return member == k.member && constraint.isA(k.className); });
    if (kind == std::end(kKinds))
      fail(value.loc, "'{}' cannot be among the {} of an op", constraint.describe(), member);

    Field field = {kind->group, name, value.loc.isInUsersFile() ? value.loc : record.loc, &constraint,
                   decoration};
    field.isVariadic =
        constraint.isA("Variadic") || constraint.isA("VariadicRegion") || constraint.isA("VariadicSuccessor");
    field.isOptional =
        field.group == Field::Attr ? constraint.getInteger("isOptional") : constraint.isA("Optional");
    if (name.empty() && field.group == Field::Attr)
      fail(field.loc, "an attribute needs a name, as in I64Attr:$size");
    if (name.empty() && field.group == Field::Result && dag.items.size() == 2 && field.isSingle())
      field.name = "result";
    else if (name.empty())
      field.name = kind->noun + std::to_string(getFields(field.group).size());
    fields.push_back(field);
    if (fields.size() > kMaxFields)
      fail(field.loc, "an op has at most {} arguments, results, regions and successors", kMaxFields);
  }
}

void OpModel::checkFields() const {
  std::set<std::string> names;
  unsigned numVariadic[5] = {};
  for (const Field &field : fields) {
    checkIdentifier(avoidKeyword(field.name), field.loc);
    if (toCamelCase(field.name) == "Operation")
      fail(field.loc, "every op has a getOperation(), so no field can be called ${}", field.name);
    if (!names.insert(toCamelCase(field.name)).second)
      fail(field.loc, "the op has ${} twice", field.name);
    if (field.group == Field::Attr || field.isSingle() || ++numVariadic[field.group] == 1)
      continue;
    if (field.group != Field::Operand)
      fail(field.loc, "minir supports only one variadic or optional result, region or successor in an op");
    if (!traits.has("AttrSizedOperandSegments"))
      fail(field.loc,
           "an op with several variadic or optional operands needs the trait AttrSizedOperandSegments");
  }
  if (traits.has("AttrSizedOperandSegments") && numVariadic[Field::Operand] < 2)
    fail(record.loc,
         "minir supports AttrSizedOperandSegments only with several variadic or optional operands");
  for (const Record *trait : traits.traits) {
    bool isOnResults = trait->name.starts_with("SameOperandsAndResult");
    if (trait->name.starts_with("SameOperands") &&
        (getFields(Field::Operand).empty() || (isOnResults && getFields(Field::Result).empty())))
      fail(record.loc, "{} needs an op with operands{}", trait->name, isOnResults ? " and results" : "");
    if (trait->isA("RuleOnFields"))
      getFieldsOfRule(*trait);
  }
  if (record.isSet("assemblyFormat") && record.getInteger("hasCustomAssemblyFormat"))
    fail(record.getLoc("assemblyFormat"), "an op has either an assemblyFormat or hasCustomAssemblyFormat");
}

const Field *OpModel::findField(StringRef name) const {
  auto found = find_if(fields, [&](const Field &field) { return field.name == name; });
  return found == fields.end() ? nullptr : &*found;
}

std::vector<const Field *> OpModel::getFields(Field::Group group) const {
  std::vector<const Field *> found;
  for (const Field &field : fields)
    if (field.group == group)
      found.push_back(&field);
  return found;
}

std::vector<const Field *> OpModel::getArguments() const {
  std::vector<const Field *> found;
  for (const Field &field : fields)
    if (field.group <= Field::Attr)
      found.push_back(&field);
  return found;
}

std::vector<const Field *> OpModel::getFieldsOfRule(const Record &rule) const {
  std::vector<const Field *> found;
  for (const std::string &name : rule.getStrings("values")) {
    found.push_back(findField(name));
    if (!found.back() || found.back()->group > Field::Result)
      fail(record.loc, "{} names '{}', which is no operand, attribute or result of the op", rule.describe(),
           name);
    if (!rule.isA("TypesMatchWith") && found.back()->isVariadic != found[0]->isVariadic)
      fail(record.loc, "{} cannot compare a variadic field with a single one", rule.describe());
  }
  return found;
}

const Field *OpModel::getSoleResult() const {
  std::vector<const Field *> results = getFields(Field::Result);
  return results.size() == 1 && results[0]->isSingle() ? results[0] : nullptr;
}

std::string OpModel::deriveType(const Field &result) const {
  auto getTypeOf = [&](const std::string &name) -> std::string {
    const Field *source = findField(name);
    bool isAtHand = source && source->group <= Field::Attr && source->isSingle();
    if (!isAtHand)
      return "";
    std::string value = "adaptor." + source->getGetter();
    return (source->group == Field::Attr ? "minir::cast<minir::TypedAttr>(" + value + ")" : value) +
           ".getType()";
  };
  for (const Record *rule : traits.getAll("AllTypesMatch"))
    if (std::vector<std::string> names = rule->getStrings("values"); is_contained(names, result.name))
      for (const std::string &name : names)
        if (!getTypeOf(name).empty())
          return getTypeOf(name);
  for (const Record *rule : traits.getAll("TypesMatchWith"))
    if (std::string source = getTypeOf(rule->getStrings("values")[0]);
        rule->getStrings("values")[1] == result.name && !source.empty())
      return substitute(rule->getString("transform"),
                        withContext("adaptor.getContext()", {{"_self", source}}), rule->loc);
  return "";
}

bool OpModel::infersResultTypes() const {
  bool hasInterface = traits.has("InferTypeOpInterface") || traits.has("InferTypeFromAdaptor");
  return hasInterface &&
         (StringRef(record.getString("extraClassDeclaration")).contains("inferReturnTypes") ||
          any_of(traits.declaredMethods, [](const Method &m) { return m.name == "inferReturnTypes"; }));
}

bool OpModel::knowsTypeOf(const Field &result) const {
  if (infersResultTypes())
    return true;
  bool sharesType = traits.has("SameOperandsAndResultType");
  return result.isSingle() && (sharesType || !result.getTypeBuilder().empty() || !deriveType(result).empty());
}

} // namespace minir::tblgen
