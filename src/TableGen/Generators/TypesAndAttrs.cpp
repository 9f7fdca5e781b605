// -gen-typedef-decls, -gen-attrdef-decls and their -defs. A class lists its parameters and has a syntax
// string, as minir/IR/DialectImplementation.h shows.
#include "TableGen/Generators/Format.h"
#include "TableGen/Generators/Generators.h"

namespace minir::tblgen {
namespace {

const Parameter kContext = {"minir::MLIRContext *", "context"};
const Parameter kEmitError = {"minir::function_ref<minir::InFlightDiagnostic()>", "emitError"};

class TypeOrAttrClass {
public:
  TypeOrAttrClass(const Record &record, const std::string &kind, ArrayRef<const Record *> enums);
  void writeDeclaration(Code &code) const;
  void writeDefinitions(Code &code) const;

private:
  void addParameter(DagArgument argument);
  void addParameterHooks(ClassParameter &parameter, Loc loc);
  void addBuilder(const Record &builder);
  void addVerifier();
  void addText();
  Method makeVerifier(const char *name) const;

  const Record &record;
  std::string kind, root = kind == "Type" ? "minir::Type" : "minir::Attribute";
  std::string className = record.getString("cppClassName");
  TraitSet traits;
  std::vector<ClassParameter> parameters;
  /// What the constraints of the parameters ask, as statements of `verify`.
  std::string checks;
  std::vector<Method> methods;
  std::optional<std::string> syntax;
};

TypeOrAttrClass::TypeOrAttrClass(const Record &record, const std::string &kind,
                                 ArrayRef<const Record *> enums)
    : record(record), kind(kind), traits(record) {
  checkIdentifier(className, record.loc);
  for (const Record *trait : traits.traits)
    if (!trait->isA(kind + "Interface") && !trait->isA("Native" + kind + "Trait"))
      fail(record.loc, "minir does not support '{}' on this {}", trait->describe(),
           kind == "Type" ? "type" : "attribute");
  for (DagArgument argument : getArguments(record.get("parameters")))
    addParameter(argument);
  for (ClassParameter &parameter : parameters)
    for (const Record *info : enums)
      if (("::" + parameter.type).ends_with("::" + info->getString("className")))
        parameter.enumInfo = info;
  for (const Record *builder : record.getRecords("builders"))
    addBuilder(*builder);
  for (const Method &method : traits.declaredMethods)
    if (none_of(parameters,
                [&](const ClassParameter &parameter) { return method.isGetterOf(parameter.name); }))
      methods.push_back(method);
  addVerifier();
  addText();
}

void TypeOrAttrClass::addParameter(DagArgument argument) {
  const auto &[value, name] = argument;
  if (name.empty() ||
      any_of(parameters, [&](const ClassParameter &other) { return other.name == argument.name; }))
    fail(value.loc, "each parameter needs a name of its own, as in \"unsigned\":$width");
  checkIdentifier(avoidKeyword(name), value.loc);
  if (parameters.size() == 30)
    fail(value.loc, "there can be at most 30 parameters");
  ClassParameter &parameter = parameters.emplace_back(ClassParameter{name, value.text, value.text});
  if (value.kind == Value::String)
    return;

  const Record &source = value.getRecord();
  parameter.record = &source;
  if (source.isA("AttrOrTypeParameter"))
    return addParameterHooks(parameter, value.loc);
  if (!source.isA("TypeConstraint") && !source.isA("Attr"))
    fail(value.loc, "'{}' cannot be a parameter", source.describe());
  if (source.isA("Variadic") || source.isA("Optional") || source.isA("OptionalAttr") ||
      source.isA("DefaultValuedAttr"))
    fail(value.loc,
         "'{}' is for ops; here, use ArrayRefParameter, OptionalParameter or DefaultValuedParameter",
         source.describe());
  parameter.type = parameter.storageType = source.getString(source.isA("Attr") ? "storageType" : "cppType");
  std::string test = source.getRecord("predicate").getString("predExpr");
  if (test != "true" && test != "minir::isa<" + parameter.type + ">($_self)")
    checks += fmt::format("\nif (!({}))\n  return emitError() << {};",
                          substitute(test, {{"_self", avoidKeyword(name)}}, value.loc),
                          quote("failed to verify '" + name + "': " + source.getString("summary")));
}

/// For an AttrOrTypeParameter: its default, and its own parser and printer.
void TypeOrAttrClass::addParameterHooks(ClassParameter &parameter, Loc loc) {
  const Record &source = *parameter.record;
  std::string name = toCamelCase(parameter.name), initial = source.getString("defaultValue");
  parameter.type = source.getString("cppType");
  parameter.storageType = source.getString("cppStorageType");
  parameter.isSelfType = source.isA("AttributeSelfTypeParameter");
  parameter.isOptional = !initial.empty();
  parameter.isEmptyByDefault = is_contained({"", "{}", "nullptr", "std::nullopt"}, initial) ||
                               initial.ends_with(parameter.type + "()");
  parameter.isNullByDefault = parameter.isOptional && parameter.isEmptyByDefault &&
                              any_of(ArrayRef<StringRef>{"Type", "Attr", "Attribute", "AffineMap"},
                                     [&](StringRef end) { return StringRef(parameter.type).ends_with(end); });
  if (parameter.isSelfType && kind == "Type")
    fail(loc, "only an attribute has a type of its own");
  if (parameter.isOptional)
    methods.push_back({parameter.type,
                       "get" + name + "ByDefault",
                       {kContext},
                       "return " + substitute(initial, withContext("context"), loc) + ";",
                       /*isStatic=*/true});

  Parameter tag = {fmt::format("minir::detail::ParamTag<{}>", parameters.size() - 1), "odsTag"};
  if (source.isSet("parser"))
    methods.push_back(
        {"minir::FailureOr<" + parameter.storageType + ">",
         "parseParam",
         {tag, {"minir::AsmParser &", "odsParser"}},
         "return " +
             substitute(source.getString("parser"),
                        withContext("odsParser.getContext()", {{"_parser", "odsParser"}}), loc) +
             ";",
         /*isStatic=*/true});
  if (source.isSet("printer"))
    methods.push_back({.returnType = "void",
                       .name = "printParam",
                       .parameters = {tag, {"minir::AsmPrinter &", "odsPrinter"}},
                       .body = substitute(source.getString("printer"),
                                          withContext("getContext()", {{"_printer", "odsPrinter"},
                                                                       {"_self", "get" + name + "()"}}),
                                          loc) +
                               ";",
                       .isConst = true});
}

/// A `get`, and for a class that verifies, a `getChecked`.
void TypeOrAttrClass::addBuilder(const Record &builder) {
  Method get = {builder.getString("returnType"), "get", readParameters(builder.get("dagParams")), "", true};
  if (get.returnType.empty())
    get.returnType = className;
  Replacements names = {{"_get", "Base::get"}};
  if (!builder.getInteger("hasInferredContextParam")) {
    get.parameters.insert(get.parameters.begin(), kContext);
    names["_ctxt"] = "context";
  }
  get.body = substitute(builder.getString("body"), names, builder.loc);
  methods.push_back(get);
  if (!record.getInteger("genVerifyDecl") && checks.empty())
    return;
  names["_get"] = "[&](const auto &...all) { return Base::getChecked(emitError, all...); }";
  get.name = "getChecked";
  get.parameters.insert(get.parameters.begin(), kEmitError);
  get.body = substitute(builder.getString("body"), names, builder.loc);
  methods.push_back(get);
}

Method TypeOrAttrClass::makeVerifier(const char *name) const {
  Method verify = {"minir::LogicalResult", name, {kEmitError}, "", /*isStatic=*/true};
  for (const ClassParameter &parameter : parameters)
    verify.parameters.push_back({parameter.type, avoidKeyword(parameter.name)});
  return verify;
}

void TypeOrAttrClass::addVerifier() {
  if (record.getInteger("genVerifyDecl"))
    methods.push_back(makeVerifier("verify"));
  if (checks.empty())
    return;
  methods.push_back(makeVerifier("verifyInvariants"));
  methods.back().body = checks + "\nreturn minir::success();";
}

void TypeOrAttrClass::addText() {
  bool isCustom = record.getInteger("hasCustomAssemblyFormat"), hasFormat = record.isSet("assemblyFormat");
  if (isCustom && hasFormat)
    fail(record.getLoc("assemblyFormat"), "there is either an assemblyFormat or hasCustomAssemblyFormat");
  if ((isCustom || hasFormat) && record.getString("mnemonic").empty())
    fail(record.loc, "a format needs a mnemonic before it: let mnemonic = \"...\";");
  if (!isCustom && !hasFormat && record.isSet("mnemonic") && !parameters.empty())
    fail(record.loc, "the parameters need an assemblyFormat, or hasCustomAssemblyFormat");
  if (isCustom) {
    Method parse = {root, "parse", {{"minir::AsmParser &", "parser"}}, "", /*isStatic=*/true};
    if (kind == "Attr")
      parse.parameters.push_back({"minir::Type", "type"});
    methods.push_back(parse);
    methods.push_back({.returnType = "void",
                       .name = "print",
                       .parameters = {{"minir::AsmPrinter &", "printer"}},
                       .isConst = true});
  }
  if (!hasFormat)
    return;
  TranslatedFormat format = translateParamFormat(record, parameters);
  syntax = format.text;
  append_range(methods, format.hooks);
}

void TypeOrAttrClass::writeDeclaration(Code &code) const {
  std::string parent = record.getString("cppBaseClassName");
  bool hasUsualParent = StringRef(parent).ends_with(kind == "Type" ? "::Type" : "::Attribute");
  std::vector<std::string> arguments = {className}, names, interfaces, mixins = traits.getMixins(className);
  if (!hasUsualParent)
    arguments.push_back(parent);
  for (const ClassParameter &parameter : parameters) {
    arguments.push_back(parameter.type);
    names.push_back(fmt::format("({}, {})", toCamelCase(parameter.name), quote(parameter.name)));
  }
  for (const Record *trait : traits.traits)
    interfaces.push_back(trait->isA("Interface") ? qualify(*trait, trait->getString("cppInterfaceName"))
                                                 : "minir::detail::TraitTemplate<" +
                                                       qualify(*trait, trait->getString("trait")) + ">");
  // Without the interface, the type would be left out of the text.
  auto selfType = find_if(parameters, std::mem_fn(&ClassParameter::isSelfType));
  if (selfType != parameters.end() && !traits.has("TypedAttrInterface")) {
    if (selfType->name != "type")
      fail(record.loc, "an attribute with a type of its own needs TypedAttrInterface");
    interfaces.emplace_back("minir::TypedAttr");
    mixins.push_back("minir::TypedAttr::Trait<" + className + ">");
  }
  std::vector<std::string> bases = {fmt::format(
      "minir::{}<{}>", hasUsualParent ? kind + "Base" : "detail::ParamHandle", fmt::join(arguments, ", "))};
  append_range(bases, mixins);
  std::string dialect = record.getRecord("dialect").getString("name"),
              mnemonic = record.getString("mnemonic");

  code.comment(record.getString("summary"));
  code.line("class {} : public {} {{\npublic:\n  using Base::Base;", className,
            fmt::join(bases, ",\n    public "));
  if (!record.getInteger("skipDefaultBuilders"))
    code.line("  using Base::get, Base::getChecked;");
  if (!interfaces.empty())
    code.line("  using Interfaces = minir::Implements<{}>;", fmt::join(interfaces, ", "));
  code.line("  static constexpr minir::StringLiteral name = {}, dialectName = {};",
            quote(mnemonic.empty() ? record.getString(kind == "Type" ? "typeName" : "attrName")
                                   : dialect + "." + mnemonic),
            quote(dialect));
  if (std::string summary = record.getString("summary"); !summary.empty())
    code.line("  static constexpr auto description = {};", quote(StringRef(summary).trim()));
  if (!mnemonic.empty())
    code.line("  static constexpr minir::StringLiteral getMnemonic() {{ return {}; }}", quote(mnemonic));
  if (syntax || !names.empty())
    code.line("  MINIR_PARAMS({});", fmt::join(names, ", "));
  if (selfType != parameters.end())
    code.line("  static constexpr unsigned kSelfType = {};", selfType - parameters.begin());
  if (syntax)
    code.line("  static constexpr auto syntax = {};", quote(*syntax));
  for (const Method &method : methods)
    method.writeDeclaration(code);
  code.block(traits.getExtra("extraConcreteClassDeclaration"), 2);
  code.block(record.getString("extraClassDeclaration"), 2);
  code.line("}};\n");
}

void TypeOrAttrClass::writeDefinitions(Code &code) const {
  for (const Method &method : methods)
    method.writeDefinition(className, code);
  for (const std::string &extra :
       {traits.getExtra("extraConcreteClassDefinition"), record.getString("extraClassDefinition")})
    code.block(substitute(extra, {{"cppClass", className}}, record.getLoc("extraClassDefinition")), 0);
}

/// The dialect's own parser and printer, or else the helpers with which the user writes them.
void writeDispatch(const Record &dialect, const std::string &kind, Code &code) {
  std::string root = kind == "Type" ? "Type" : "Attribute";
  std::string typeParameter = kind == "Type" ? "" : ", minir::Type type",
              type = kind == "Type" ? "" : ", type";
  if (dialect.getInteger("useDefault" + root + "PrinterParser")) {
    code.enterNamespace(dialect.getString("cppNamespace"));
    code.line(
        R"(minir::{0} {1}::parse{0}(minir::AsmParser &parser{2}) const {{ return Dialect::parse{0}(parser{3}); }}
void {1}::print{0}(minir::{0} value, minir::AsmPrinter &printer) const {{ Dialect::print{0}(value, printer); }})",
        root, getDialectClass(dialect), typeParameter, type);
    return;
  }
  code.enterNamespace("");
  code.line(R"([[maybe_unused]] static minir::OptionalParseResult
generated{0}Parser(minir::AsmParser &parser, minir::StringRef *mnemonic{1}, minir::{0} &value) {{
  return minir::parseAddedClass(parser, {3}, mnemonic, value{2});
}}
[[maybe_unused]] static minir::LogicalResult generated{0}Printer(minir::{0} value, minir::AsmPrinter &printer) {{
  return minir::printAddedClass(value.getImpl(), printer);
}})",
            root, typeParameter, type, quote(dialect.getString("name")));
}

std::string getGuard(const std::string &kind, const char *part) {
  return fmt::format("GET_{}DEF_{}", StringRef(kind).upper(), part);
}

} // namespace

void generateTypeOrAttrDecls(const Input &input, const std::string &kind, Code &code) {
  std::vector<const Record *> defs = input.getAllOfOneDialect(kind + "Def", "dialect");
  std::vector<const Record *> enums = input.getAll("EnumInfo");
  code.beginGuard(getGuard(kind, "CLASSES"));
  for (const Record *def : defs) {
    code.enterNamespace(def->getRecord("dialect").getString("cppNamespace"));
    code.line("class {};", def->getString("cppClassName"));
  }
  for (const Record *def : defs)
    onBehalfOf(def->loc, [&] { TypeOrAttrClass(*def, kind, enums).writeDeclaration(code); });
  code.endGuard();
}

void generateTypeOrAttrDefs(const Input &input, const std::string &kind, Code &code) {
  std::vector<const Record *> defs = input.getAllOfOneDialect(kind + "Def", "dialect");
  std::vector<const Record *> enums = input.getAll("EnumInfo");
  code.beginGuard(getGuard(kind, "LIST"));
  for (const Record *def : defs)
    code.line("{}{}", def->getString("cppType"), def == defs.back() ? "" : ",");
  code.endGuard();

  code.beginGuard(getGuard(kind, "CLASSES"));
  for (const Record *def : defs) {
    code.enterNamespace(def->getRecord("dialect").getString("cppNamespace"));
    onBehalfOf(def->loc, [&] { TypeOrAttrClass(*def, kind, enums).writeDefinitions(code); });
  }
  if (!defs.empty())
    writeDispatch(defs[0]->getRecord("dialect"), kind, code);
  code.endGuard();
}

} // namespace minir::tblgen
