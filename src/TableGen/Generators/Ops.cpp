// -gen-op-decls and -gen-op-defs. An op becomes what docs/dialect.md would have you write. From
//
//   def NegOp : Op<Toy, "neg", [Pure]> {
//     let arguments = (ins AnyInteger:$input);
//     let results = (outs AnyType);
//     let hasFolder = 1;
//   }
//
// come its builders and
//
//   class NegOp : public minir::Op<NegOp, "toy.neg", Pure> {
//     MINIR_FIELDS((Operand, Input, minir::IntegerType, "input"), (Result, Result, minir::Type, "result"));
//     minir::OpFoldResult fold(FoldAdaptor adaptor);
//   };
#include "TableGen/Generators/Constraints.h"
#include "TableGen/Generators/Format.h"
#include "TableGen/Generators/Generators.h"

#include "minir/Support/StringExtras.h"

#include <filesystem>

namespace minir::tblgen {
namespace {

/// The class of one op.
class OpClass {
public:
  OpClass(const Record &record, ConstraintSet &constraints);
  void writeDeclaration(Code &code) const;
  void writeDefinitions(Code &code) const;

private:
  void addTraits();
  void addField(const Field &field, ConstraintSet &constraints);
  void addAttributeMembers();
  void addHooks();
  void addInference();
  void addEffects();
  std::string spellRule(const Record &rule) const;
  void addRules();
  void addAsmResultNames();

  OpModel op;
  std::vector<std::string> traits, fields;
  /// Members that are defined where they are declared.
  std::vector<std::string> oneLiners;
  std::vector<Method> methods;
};

OpClass::OpClass(const Record &record, ConstraintSet &constraints) : op(record), methods(getBuilders(op)) {
  addTraits();
  for (const Field &field : op.fields)
    addField(field, constraints);
  if (record.isSet("assemblyFormat")) {
    TranslatedFormat syntax = translateOpFormat(op);
    oneLiners.push_back("static constexpr auto syntax = " + quote(syntax.text) + ";");
    append_range(methods, syntax.hooks);
  }
  if (op.traits.has("AttrSizedOperandSegments"))
    oneLiners.emplace_back(
        R"(static minir::StringRef getOperandSegmentSizeAttr() { return "operandSegmentSizes"; })");
  addAttributeMembers();
  addHooks();
  addInference();
  addEffects();
  addRules();
  addAsmResultNames();
  for (const Method &method : op.traits.declaredMethods) {
    auto hasIt = [&](const Field &field) {
      return method.isGetterOf(field.name) ||
             (field.group == Field::Attr && method.isGetterOf(field.name, "Attr")) ||
             (field.group == Field::Operand && method.isGetterOf(field.name, "Mutable"));
    };
    if (none_of(op.fields, hasIt))
      methods.push_back(method);
  }
}

void OpClass::addTraits() {
  // An op inherits the members of these, and can inherit from only one.
  bool isFunction = op.traits.has("FunctionOpInterface");
  if (!op.record.getRecord("opDialect").getInteger("usePropertiesForAttributes"))
    traits.emplace_back("minir::OpTrait::NoProperties");
  for (const Record *trait : op.traits.traits) {
    std::string name = trait->fields.contains("cppTrait") ? trait->getString("cppTrait") : "";
    if (isFunction && (trait->name == "Symbol" || trait->name == "CallableOpInterface"))
      continue;
    if (trait->name == "FunctionOpInterface" || trait->name == "Symbol")
      name = fmt::format("minir::Extends<{}>", name);
    else if (trait->isA("NativeOpTrait"))
      name = getNativeTraitClass(*trait, op.className);
    else if (trait->isA("OpInterface") && !trait->isA("BuiltinOpInterface"))
      name = qualify(*trait, trait->getString("cppInterfaceName"));
    else if (trait->isA("NativeTrait") || trait->isA("TypeInterface") || trait->isA("AttrInterface"))
      fail(op.record.loc, "'{}' is not for ops", trait->describe());
    if (!name.empty())
      traits.push_back(name);
    if (trait->isA("SingleBlockImplicitTerminator"))
      methods.push_back(
          {"void",
           "ensureTerminator",
           {{"minir::Region &", "region"}, {"minir::Builder &", "builder"}, {"minir::Location", "loc"}},
           "minir::ensureTerminatorIs<" + trait->getString("terminator") + ">(region, loc);",
           true});
  }
}

void OpClass::addField(const Field &field, ConstraintSet &constraints) {
  std::string name = toCamelCase(field.name), kind;
  if (field.group >= Field::Region) {
    kind = std::string(field.group == Field::Region ? "Region" : "Successor") + (field.isVariadic ? "s" : "");
    fields.push_back(fmt::format("({}, {}, void, {})", kind, name, quote(field.name)));
    return;
  }

  if (field.group != Field::Result) {
    kind = field.group == Field::Attr ? "Attr" : "Operand";
    if (field.hasDefault() || field.isOptional)
      kind = (field.isOptional ? "Optional" : "Default") + kind;
    if (field.group == Field::Attr && field.isOptional)
      oneLiners.push_back(
          fmt::format("minir::Attribute remove{}Attr() const {{ return getOperation()->removeAttr({}); }}",
                      name, quote(field.name)));
  } else if (field.isOptional) {
    kind = "Results";
    oneLiners.push_back(fmt::format(
        "minir::Value get{0}() const {{ return minir::detail::soleElement(get{0}IfAny()); }}", name));
    name += "IfAny";
  } else if (op.getSoleResult() && !op.findField("type")) {
    kind = "Result";
    if (!op.findField("result"))
      oneLiners.push_back("auto getResult() const { return " + field.getGetter() + "; }");
  } else {
    // A field named $type has taken `getType`, which the kind Result would define.
    kind = field.isVariadic ? "Result" : "NthResult";
    if (op.getSoleResult())
      oneLiners.push_back("operator minir::Value() const { return " + field.getGetter() + "; }");
  }
  // A struct of ours has the summary as its description, but a class of minir's has its own words.
  std::string constraint = constraints.add(op, field), summary = field.constraint->getString("summary");
  bool needsSummary = field.isVariadic || constraint.starts_with("minir::");
  fields.push_back(fmt::format("({}{}, {}, {}, {}{})", kind, field.isVariadic ? "s" : "", name, constraint,
                               quote(field.name),
                               needsSummary ? ", " + quote(StringRef(summary).trim()) : ""));
}

/// `getAttributeNames`, and the struct for `OperationState::getOrAddProperties`.
void OpClass::addAttributeMembers() {
  std::vector<const Field *> attributes = op.getFields(Field::Attr);
  std::set<std::string> names;
  std::string members, additions, copies;
  for (auto [slot, field] : enumerate(attributes)) {
    std::string type = field->constraint->getString("storageType"), member = avoidKeyword(field->name);
    names.insert(quote(field->name));
    members += fmt::format("    {0} {1};\n    {0} get{2}() const {{ return {1}; }}\n"
                           "    void set{2}({0} odsValue) {{ {1} = odsValue; }}\n",
                           type, member, toCamelCase(field->name));
    additions += fmt::format(" odsAdd({}, {});", slot, member);
    copies += fmt::format("\nproperties.{} = {};", member, field->getGetter());
  }
  if (op.traits.has("AttrSizedOperandSegments")) {
    names.insert(quote("operandSegmentSizes"));
    members += fmt::format("    std::array<int32_t, {}> operandSegmentSizes = {{}};\n",
                           op.getFields(Field::Operand).size());
    additions += fmt::format(" if (operandSegmentSizes != decltype(operandSegmentSizes)()) "
                             "odsAdd({}, minir::DenseI32ArrayAttr::get(odsContext, operandSegmentSizes));",
                             attributes.size());
    copies += "\nminir::copy(minir::cast<minir::DenseI32ArrayAttr>(getOperation()->getAttrSlots().back())."
              "asArrayRef(),"
              " properties.operandSegmentSizes.begin());";
  }
  std::string list = fmt::format("\nstatic constexpr minir::StringRef names[] = {{{}}};\nreturn names;",
                                 fmt::join(names, ", "));
  if (!StringRef(op.record.getString("extraClassDeclaration")).contains("getAttributeNames()"))
    methods.push_back({"minir::ArrayRef<minir::StringRef>",
                       "getAttributeNames",
                       {},
                       names.empty() ? "return {};" : list,
                       true});
  if (names.empty() || op.findField("properties"))
    return;
  oneLiners.push_back(fmt::format(
      "struct Properties : minir::detail::PropertiesBase {{\n{}"
      "    void forEach([[maybe_unused]] minir::MLIRContext *odsContext,\n"
      "                 minir::function_ref<void(unsigned, minir::Attribute)> odsAdd) const override {{\n"
      "     {}\n    }}\n  }};",
      members, additions));
  // It is a copy, so it is const: an assignment to it would be lost. As a template, it costs nothing until
  // used.
  Code getter;
  getter.block(copies, 4);
  oneLiners.push_back(
      "template <class Copy = Properties> const Copy getProperties() const {\n    Copy properties;\n" +
      getter.text + "    return properties;\n  }");
}

/// What the user has to define.
void OpClass::addHooks() {
  Method fold = {"minir::OpFoldResult", "fold", {{"FoldAdaptor", "adaptor"}}};
  if (!op.getSoleResult()) {
    fold.returnType = "minir::LogicalResult";
    fold.parameters.push_back({"minir::SmallVectorImpl<minir::OpFoldResult> &", "results"});
  }
  const std::pair<const char *, Method> hooks[] = {
      {"hasCustomAssemblyFormat",
       {"minir::ParseResult",
        "parse",
        {{"minir::OpAsmParser &", "parser"}, {"minir::OperationState &", "result"}},
        "",
        true}},
      {"hasCustomAssemblyFormat", {"void", "print", {{"minir::OpAsmPrinter &", "p"}}}},
      {"hasVerifier", {"minir::LogicalResult", "verify"}},
      {"hasRegionVerifier", {"minir::LogicalResult", "verifyRegions"}},
      {"hasFolder", fold},
      {"hasCanonicalizer",
       {"void",
        "getCanonicalizationPatterns",
        {{"minir::RewritePatternSet &", "results"}, {"minir::MLIRContext *", "context"}},
        "",
        true}},
      {"hasCanonicalizeMethod",
       {"minir::LogicalResult",
        "canonicalize",
        {{op.className, "op"}, {"minir::PatternRewriter &", "rewriter"}},
        "",
        true}}};
  for (const auto &[field, method] : hooks)
    if (op.record.getInteger(field))
      methods.push_back(method);
}

/// minir finds by itself the type of a sole result that is fixed, or shared with the operands.
void OpClass::addInference() {
  std::vector<const Field *> results = op.getFields(Field::Result);
  if (op.infersResultTypes() || results.empty() ||
      !all_of(results, [&](const Field *result) { return op.knowsTypeOf(*result); }))
    return;
  if (op.getSoleResult() && !op.findField("type")) {
    if (std::string type = op.deriveType(*results[0]); !type.empty())
      methods.push_back(
          {"minir::Type", "inferResultType", {{"Adaptor", "adaptor"}}, "return " + type + ";", true});
    return;
  }
  std::string body = "\n";
  for (const Field *result : results) {
    std::string type = substitute(result->getTypeBuilder(), withContext("context"), result->loc);
    if (type.empty())
      type = op.deriveType(*result);
    if (type.empty()) {
      body += "if (adaptor.getOperands().empty())\n  return minir::failure();\n";
      type = "adaptor.getOperands()[0].getType()";
    }
    body += "types.push_back(" + type + ");\n";
  }
  traits.emplace_back("minir::InferTypeOpInterface");
  methods.push_back({"minir::LogicalResult",
                     "inferReturnTypes",
                     {{"minir::MLIRContext *", "context"},
                      {"std::optional<minir::Location>", "location"},
                      {"Adaptor", "adaptor"},
                      {"minir::SmallVectorImpl<minir::Type> &", "types"}},
                     body + "return minir::success();",
                     true});
}

void OpClass::addEffects() {
  std::string body;
  for (const Record *trait : op.traits.getAll("MemoryEffects"))
    for (const Record *effect : trait->getRecords("effects"))
      body += fmt::format("\neffects.emplace_back({}::get());", effect->getString("effect"));
  for (const Field &field : op.fields) {
    for (const Record *note :
         field.decoration ? field.decoration->getRecords("decorators") : std::vector<const Record *>()) {
      if (!note->isA("MemoryEffect"))
        continue;
      std::string effect = note->getString("effect") + "::get()";
      if (field.group == Field::Attr)
        body += fmt::format("\neffects.emplace_back({});", effect);
      else
        body += fmt::format(
            "\nfor (minir::Value value : minir::joinValues({}))\n  effects.emplace_back({}, value);",
            field.getGetter(), effect);
    }
  }
  // Pure and its like state no effects, which does not cancel those that come from elsewhere.
  if (!body.empty() || op.traits.has("RecursiveMemoryEffects") || op.traits.has("MemoryEffectsOpInterface")) {
    std::erase(traits, "minir::OpTrait::NoMemoryEffect");
    std::replace(traits.begin(), traits.end(), std::string("minir::OpTrait::Pure"),
                 std::string("minir::OpTrait::AlwaysSpeculatable"));
  } else if (!op.traits.getAll("MemoryEffects").empty()) {
    traits.emplace_back("minir::OpTrait::NoMemoryEffect");
  }
  if (body.empty())
    return;
  traits.emplace_back("minir::MemoryEffectOpInterface");
  methods.push_back({"void",
                     "getEffects",
                     {{"minir::SmallVectorImpl<minir::MemoryEffects::EffectInstance> &", "effects"}},
                     body});
}

/// A rule as C++ with `$name` for the fields. One that names an optional field holds where that is absent.
std::string OpClass::spellRule(const Record &rule) const {
  if (!rule.isA("RuleOnFields"))
    return rule.getRecord("predicate").getString("predExpr");
  std::vector<const Field *> named = op.getFieldsOfRule(rule);
  std::string test;
  for (const Field *field : named)
    if (field->isOptional)
      test += "!$" + field->name + " || ";
  if (!rule.isA("TypesMatchWith"))
    return test + "(" + rule.getRecord("predicate").getString("predExpr") + ")";
  std::string wanted = substitute(
      rule.getString("transform"),
      withContext("getContext()", {{"_self", named[0]->getGetter() + ".getType()"}}), op.record.loc);
  return fmt::format("{}{}({}, ${}.getType())", test, rule.getString("comparator"), wanted, named[1]->name);
}

/// The conditions that the op's fields cannot express.
void OpClass::addRules() {
  std::string body;
  auto require = [&](const std::string &condition, const std::string &message, const char *indent = "") {
    body += fmt::format("\n{0}if (!({1}))\n{0}  return emitOpError({2});", indent, condition, quote(message));
  };
  Replacements names =
      withContext("getContext()", {{"_op", "(*getOperation())"}, {"_self", "(*getOperation())"}});
  for (const Field &field : op.fields) {
    names[field.name] = field.getGetter();
    if (field.group == Field::Result && field.isOptional)
      require("get" + toCamelCase(field.name) + "IfAny().size() <= 1",
              "has more than one result for '" + field.name + "'");
    std::string test = field.constraint->getRecord("predicate").getString("predExpr");
    if (field.group < Field::Region || test == "true")
      continue;
    if (field.isVariadic)
      body += "\nfor (auto &&each : " + field.getGetter() + ")";
    require(substitute(
                test, withContext("getContext()", {{"_self", field.isVariadic ? "each" : field.getGetter()}}),
                field.loc),
            fmt::format("{} #{} ('{}') failed to verify constraint: {}",
                        field.group == Field::Region ? "region" : "successor",
                        &field - op.getFields(field.group)[0], field.name,
                        field.constraint->getString("summary")),
            field.isVariadic ? "  " : "");
  }
  for (const Record *rule : op.traits.traits) {
    if (rule->isA("PredTrait") || rule->isA("TypesMatchWith"))
      require(substitute(spellRule(*rule), names, rule->loc.isInUsersFile() ? rule->loc : op.record.loc),
              "failed to verify that " + rule->getString("summary"));
  }
  if (body.empty())
    return;
  traits.push_back("minir::DeclaredRules<" + op.className + ">");
  methods.push_back({"minir::LogicalResult", "verifyDeclaredRules", {}, body + "\nreturn minir::success();"});
}

/// The results of an op that has several are printed by their names: `%low, %high = ...`.
void OpClass::addAsmResultNames() {
  std::vector<const Field *> results = op.getFields(Field::Result);
  if (results.size() < 2 || op.traits.has("OpAsmOpInterface"))
    return;
  std::string body;
  for (auto [index, result] : enumerate(results)) {
    if (result->name == "result" + std::to_string(index))
      continue;
    body +=
        result->isSingle()
            ? fmt::format("\nsetName({}, {});", result->getGetter(), quote(result->name))
            : fmt::format(
                  "\nif (auto values = minir::joinValues({}); !values.empty())\n  setName(values[0], {});",
                  result->getGetter(), quote(result->name));
  }
  if (!body.empty())
    methods.push_back({"void", "getAsmResultNames", {{"minir::OpAsmSetValueNameFn", "setName"}}, body});
}

void OpClass::writeDeclaration(Code &code) const {
  std::vector<std::string> arguments = {op.className, quote(op.operationName)};
  for (const std::string &trait : traits)
    if (!is_contained(arguments, trait))
      arguments.push_back(trait);
  std::vector<std::string> bases = {fmt::format("minir::Op<{}>", fmt::join(arguments, ", "))};
  append_range(bases, op.traits.getMixins(op.className));

  code.comment(op.record.getString("summary"));
  code.line("class {} : public {} {{\npublic:\n  using Op::Op;", op.className,
            fmt::join(bases, ",\n    public "));
  if (bases.size() > 1)
    code.line("  using Op::getOperation;");
  if (fields.empty())
    code.line("  using Op::print;\n  using Adaptor = minir::detail::AdaptorBase<minir::ValueRange>;\n"
              "  using FoldAdaptor = minir::detail::AdaptorBase<minir::ArrayRef<minir::Attribute>>;");
  else
    code.line("  MINIR_FIELDS({});", fmt::join(fields, ",\n               "));
  if (hasOnlyDefaultBuilders(op))
    code.line("  using WithOnlyDefaultBuilders = {};", op.className);
  for (const std::string &member : oneLiners)
    code.line("  {}", member);
  for (const Method &method : methods)
    method.writeDeclaration(code);
  code.block(op.traits.getExtra("extraConcreteClassDeclaration"), 2);
  code.block(op.record.getString("extraClassDeclaration"), 2);
  code.line("}};\nusing {0}Adaptor = {0}::Adaptor;\n", op.className);
}

void OpClass::writeDefinitions(Code &code) const {
  code.line("\n// {}\n", op.operationName);
  for (const Method &method : methods)
    method.writeDefinition(op.className, code);
  for (const std::string &extra :
       {op.traits.getExtra("extraConcreteClassDefinition"), op.record.getString("extraClassDefinition")})
    code.block(substitute(extra, {{"cppClass", op.className}}, op.record.getLoc("extraClassDefinition")), 0);
}

/// The ops of each C++ namespace, in the order of the file.
std::vector<std::vector<const Record *>> groupByNamespace(const std::vector<const Record *> &ops) {
  std::vector<std::vector<const Record *>> groups;
  std::map<std::string, size_t> positions;
  std::map<std::string, const Record *> owners;
  for (const Record *op : ops) {
    OpModel model(*op);
    for (const std::string &name : {model.qualifiedName, model.operationName})
      if (const Record *owner = owners.emplace(name, op).first->second; owner != op)
        fail(op->loc, "'{}' and '{}' are both {}", owner->name, op->name, name);
    size_t position = positions.emplace(op->getString("cppNamespace"), groups.size()).first->second;
    groups.resize(positions.size());
    groups[position].push_back(op);
  }
  return groups;
}

void writeClasses(const std::vector<const Record *> &ops, bool asDeclarations, Code &code) {
  code.beginGuard("GET_OP_CLASSES");
  for (const std::vector<const Record *> &group : groupByNamespace(ops)) {
    // Named after the file, so that the ops of another file can be in the same namespace.
    std::string space = std::filesystem::path(group[0]->loc.file->name).stem().string();
    std::erase_if(space, [](char c) { return !isAlnum(c); });
    ConstraintSet constraints("in_" + space + "_td");
    std::deque<OpClass> classes;
    for (const Record *op : group)
      onBehalfOf(op->loc, [&] { classes.emplace_back(*op, constraints); });

    code.enterNamespace(group[0]->getString("cppNamespace"));
    if (asDeclarations) {
      constraints.writeDeclarations(code);
      for (const OpClass &each : classes)
        each.writeDeclaration(code);
    } else {
      constraints.writeDefinitions(code);
      for (const OpClass &each : classes)
        each.writeDefinitions(code);
    }
  }
  code.endGuard();
}

} // namespace

void generateOpDecls(const Input &input, Code &code) {
  code.line("#if defined(GET_OP_CLASSES) || defined(GET_OP_FWD_DEFINES)\n#undef GET_OP_FWD_DEFINES");
  for (const Record *op : input.getOps()) {
    code.enterNamespace(op->getString("cppNamespace"));
    code.line("class {};", onBehalfOf(op->loc, [&] { return OpModel(*op).className; }));
  }
  code.endGuard();
  writeClasses(input.getOps(), /*asDeclarations=*/true, code);
}

void generateOpDefs(const Input &input, Code &code) {
  std::vector<std::string> names;
  for (const Record *op : input.getOps())
    names.push_back(onBehalfOf(op->loc, [&] { return OpModel(*op).qualifiedName; }));
  code.beginGuard("GET_OP_LIST");
  code.line("{}", fmt::join(names, ",\n"));
  code.endGuard();
  writeClasses(input.getOps(), /*asDeclarations=*/false, code);
}

} // namespace minir::tblgen
