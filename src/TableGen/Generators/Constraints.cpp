#include "TableGen/Generators/Constraints.h"

namespace minir::tblgen {

static std::vector<Method> getAttrMethods(const Record &attr, Loc loc) {
  std::string storage = attr.getString("storageType"), plain = attr.getString("returnType");
  Parameter context = {"minir::MLIRContext *", "context"};
  auto build = [&](const std::string &value) {
    return "return " +
           substitute(attr.getString("constBuilderCall"), withContext("context", {{"0", value}}), loc) + ";";
  };
  Replacements self = withContext("self.getContext()", {{"_self", "self"}});
  std::vector<Method> methods = {
      {plain,
       "unwrap",
       {{storage, "self"}},
       "return " + substitute(attr.getString("convertFromStorage"), self, loc) + ";"}};
  if (attr.isSet("constBuilderCall") && plain != storage)
    methods.push_back({"minir::Attribute", "wrap", {context, {plain, "value"}}, build("value")});
  if (!attr.isSet("defaultValue"))
    return methods;
  std::string value = substitute(attr.getString("defaultValue"), withContext("context"), loc);
  if (!attr.isSet("constBuilderCall") && attr.isA("DefaultValuedAttr") && plain != storage)
    fail(loc, "'{}' has no constBuilderCall, so it cannot have a default",
         attr.getRecord("baseAttr").describe());
  methods.push_back({"minir::Attribute",
                     "getDefault",
                     {context},
                     attr.isSet("constBuilderCall") ? build(value) : "return " + value + ";"});
  return methods;
}

std::string ConstraintSet::add(const OpModel &op, const Field &field) {
  bool isAttr = field.group == Field::Attr;
  const Record *constraint = field.constraint;
  if (constraint->isA("Variadic") || constraint->isA("Optional"))
    constraint = &constraint->getRecord("baseType");
  if (constraint->isA("OptionalAttr") && !field.hasDefault())
    constraint = &constraint->getRecord("baseAttr");
  if (constraint->name == "SymbolNameAttr")
    return "minir::StringAttr";

  std::string cppType = constraint->getString(isAttr ? "storageType" : "cppType");
  std::string test = constraint->getRecord("predicate").getString("predExpr");
  std::string typeBuilder = isAttr ? "" : field.getTypeBuilder();
  if (isAttr && constraint->isSet("valueType"))
    typeBuilder = constraint->getRecord("valueType").getString("builderCall");
  bool isJustClass =
      test == "minir::isa<" + cppType + ">($_self)" || (test == "true" && cppType == "minir::Type");
  bool givesItself =
      isAttr && constraint->isA("AttrDef") && constraint->getString("convertFromStorage") == "$_self";
  if (isJustClass && (isAttr ? constraint->getInteger("isPlainClass") || givesItself : typeBuilder.empty()))
    return cppType;

  if (names.contains(constraint))
    return space + "::" + names[constraint];
  std::string name =
      "Is" + (constraint->isAnonymous ? op.className + toCamelCase(field.name) : constraint->name);
  while (any_of(entries, [&](const Entry &entry) { return entry.name == name; }))
    name += '_';
  Entry entry = {name, cppType, constraint->getString("summary"), {}, field.hasDefault() && field.isOptional};
  if (entry.description.empty())
    entry.description = constraint->describe();
  if (isAttr)
    entry.methods = getAttrMethods(*constraint, field.loc);
  test = substitute(test, withContext("self.getContext()", {{"_self", "self"}}), field.loc);
  entry.methods.insert(
      entry.methods.begin(),
      {"bool", "classof", {{isAttr ? "minir::Attribute" : "minir::Type", "self"}}, "return " + test + ";"});
  if (!typeBuilder.empty())
    entry.methods.push_back({"minir::Type",
                             "getFixedType",
                             {{"minir::MLIRContext *", "context"}},
                             "return " + substitute(typeBuilder, withContext("context"), field.loc) + ";"});
  for (Method &method : entry.methods)
    method.isStatic = true;
  entries.push_back(entry);
  names[constraint] = name;
  return space + "::" + name;
}

void ConstraintSet::writeDeclarations(Code &code) const {
  if (entries.empty())
    return;
  code.line("namespace {} {{", space);
  for (const Entry &entry : entries) {
    code.line("struct {} {{\n  using CppType = {};\n  static constexpr auto description = {};", entry.name,
              entry.cppType, quote(StringRef(entry.description).trim()));
    if (entry.impliesDefault)
      code.line("  static constexpr bool kImpliesDefault = true;");
    for (const Method &method : entry.methods)
      method.writeDeclaration(code);
    code.line("}};");
  }
  code.line("}} // namespace {}\n", space);
}

void ConstraintSet::writeDefinitions(Code &code) const {
  for (const Entry &entry : entries)
    for (const Method &method : entry.methods)
      method.writeDefinition(space + "::" + entry.name, code);
}

} // namespace minir::tblgen
