// -gen-typedef-decls, -gen-attrdef-decls and their -defs. A class lists its parameters and has a syntax
// string, as minir/IR/DialectImplementation.h shows.
#include "TableGen/Generators/Format.h"
#include "TableGen/Generators/Generators.h"

#include <set>

namespace minir::tblgen {
namespace {

const Parameter kContext = {"minir::MLIRContext *", "context"};
const Parameter kEmitError = {"minir::function_ref<minir::InFlightDiagnostic()>", "emitError"};

class TypeOrAttrClass {
public:
  TypeOrAttrClass(const Record &record, const std::string &kind);
  void writeDeclaration(Code &code) const;
  void writeDefinitions(Code &code) const;

private:
  void addParameter(DagArgument argument);
  void addBuilder(const Record &builder);
  void addVerifier();
  void addText();
  void checkFormat(const Format &format, std::set<std::string> &spelled) const;

  const Record &record;
  std::string kind, root = kind == "Type" ? "minir::Type" : "minir::Attribute";
  std::string className = record.getString("cppClassName");
  TraitSet traits;
  Parameters parameters;
  /// What the constraints of the parameters ask, as statements of `verify`.
  std::string checks;
  std::vector<Method> methods;
  std::optional<std::string> syntax;
};

TypeOrAttrClass::TypeOrAttrClass(const Record &record, const std::string &kind)
    : record(record), kind(kind), traits(record), methods(traits.declaredMethods) {
  checkIdentifier(className, record.loc);
  for (const Record *trait : traits.traits)
    if (!trait->isA(kind + "Interface") && !trait->isA("Native" + kind + "Trait"))
      fail(record.loc, "minir does not support '{}' on this {}", trait->describe(),
           kind == "Type" ? "type" : "attribute");
  for (DagArgument argument : getArguments(record.get("parameters")))
    addParameter(argument);
  for (const Record *builder : record.getRecords("builders"))
    addBuilder(*builder);
  addVerifier();
  addText();
}

void TypeOrAttrClass::addParameter(DagArgument argument) {
  const auto &[value, name] = argument;
  if (name.empty() || any_of(parameters, [&](const Parameter &other) { return other.name == argument.name; }))
    fail(value.loc, "each parameter needs a name of its own, as in \"unsigned\":$width");
  checkIdentifier(name, value.loc);
  if (parameters.size() == 30)
    fail(value.loc, "there can be at most 30 parameters");
  if (value.kind == Value::String) {
    parameters.push_back({value.text, name});
    return;
  }
  const Record &parameter = value.getRecord();
  if (!parameter.isA("AttrOrTypeParameter") && !parameter.isA("TypeConstraint") && !parameter.isA("Attr"))
    fail(value.loc, "'{}' cannot be a parameter", parameter.describe());
  std::string type = parameter.getString(parameter.isA("Attr") ? "storageType" : "cppType");
  parameters.push_back({type, name});
  if (parameter.fields.contains("defaultValue") && parameter.isSet("defaultValue") && !parameter.isA("Attr"))
    methods.push_back(
        {type,
         "get" + toCamelCase(name) + "ByDefault",
         {kContext},
         "return " + substitute(parameter.getString("defaultValue"), withContext("context"), value.loc) + ";",
         /*isStatic=*/true});
  std::string test =
      parameter.isA("Constraint") ? parameter.getRecord("predicate").getString("predExpr") : "true";
  if (test != "true" && test != "minir::isa<" + type + ">($_self)")
    checks += fmt::format("\nif (!({}))\n  return emitError() << {};",
                          substitute(test, {{"_self", name}}, value.loc),
                          quote("failed to verify '" + name + "': " + parameter.getString("summary")));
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

void TypeOrAttrClass::addVerifier() {
  if (record.getInteger("genVerifyDecl") && !checks.empty())
    fail(record.getLoc("genVerifyDecl"),
         "minir cannot both check the constraints of parameters and call your verify; check them there");
  if (!record.getInteger("genVerifyDecl") && checks.empty())
    return;
  Method verify = {"minir::LogicalResult", "verify", {kEmitError}, "", true};
  append_range(verify.parameters, parameters);
  verify.body = checks.empty() ? "" : checks + "\nreturn minir::success();";
  methods.push_back(verify);
}

void TypeOrAttrClass::checkFormat(const Format &format, std::set<std::string> &spelled) const {
  auto spell = [&](const std::string &name, Loc loc) {
    if (none_of(parameters, [&](const Parameter &parameter) { return parameter.name == name; }))
      fail(loc, "{} has no parameter ${}", className, name);
    if (!spelled.insert(name).second)
      fail(loc, "the format has ${} twice", name);
  };
  for (const FormatElement &element : format) {
    if (element.kind == FormatElement::Variable)
      spell(element.text, element.loc);
    else if (element.is("params"))
      for_each(parameters, [&](const Parameter &parameter) { spell(parameter.name, element.loc); });
    else if (element.is("qualified"))
      element.requireArguments(1);
    else if (element.kind == FormatElement::Directive && !element.is("struct"))
      fail(element.loc, "minir has no directive '{}' for types and attributes; use hasCustomAssemblyFormat",
           element.text);
    if (element.is("struct") &&
        (element.children.empty() || any_of(element.children, [](const FormatElement &child) {
           return child.kind == FormatElement::Literal || child.kind == FormatElement::Group ||
                  child.is("struct");
         })))
      fail(element.loc, "struct() lists parameters");
    checkFormat(element.children, spelled);
    checkFormat(element.otherwise, spelled);
  }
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
  Format format = parseFormat(record);
  std::set<std::string> spelled;
  checkFormat(format, spelled);
  for (const Parameter &parameter : parameters)
    if (!spelled.contains(parameter.name))
      fail(record.getLoc("assemblyFormat"), "the format lacks ${}", parameter.name);
  syntax = printFormat(format);
}

void TypeOrAttrClass::writeDeclaration(Code &code) const {
  std::vector<std::string> arguments = {className}, names, interfaces;
  for (const Parameter &parameter : parameters) {
    arguments.push_back(parameter.type);
    names.push_back(fmt::format("({}, {})", toCamelCase(parameter.name), quote(parameter.name)));
  }
  for (const Record *interface : traits.getAll("Interface"))
    interfaces.push_back(qualify(*interface, interface->getString("cppInterfaceName")));
  std::vector<std::string> bases = {fmt::format("minir::{}Base<{}>", kind, fmt::join(arguments, ", "))};
  append_range(bases, traits.getMixins(className));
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
  code.beginGuard(getGuard(kind, "CLASSES"));
  for (const Record *def : defs) {
    code.enterNamespace(def->getRecord("dialect").getString("cppNamespace"));
    code.line("class {};", def->getString("cppClassName"));
  }
  for (const Record *def : defs)
    onBehalfOf(def->loc, [&] { TypeOrAttrClass(*def, kind).writeDeclaration(code); });
  code.endGuard();
}

void generateTypeOrAttrDefs(const Input &input, const std::string &kind, Code &code) {
  std::vector<const Record *> defs = input.getAllOfOneDialect(kind + "Def", "dialect");
  code.beginGuard(getGuard(kind, "LIST"));
  for (const Record *def : defs)
    code.line("{}{}", def->getString("cppType"), def == defs.back() ? "" : ",");
  code.endGuard();

  code.beginGuard(getGuard(kind, "CLASSES"));
  for (const Record *def : defs) {
    code.enterNamespace(def->getRecord("dialect").getString("cppNamespace"));
    onBehalfOf(def->loc, [&] { TypeOrAttrClass(*def, kind).writeDefinitions(code); });
  }
  if (!defs.empty())
    writeDispatch(defs[0]->getRecord("dialect"), kind, code);
  code.endGuard();
}

} // namespace minir::tblgen
