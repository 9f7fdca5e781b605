// -gen-op-interface-decls, and the same for types and attributes. An interface is a list of MINIR_METHODS,
// and perhaps two class templates:
//
//   Trait<Concrete>   has the default implementations. The op inherits from it and may hide them.
//   Model<Concrete>   has the methods with a body. It inherits from the op; the interface calls through it.
#include "TableGen/Generators/Generators.h"
#include "TableGen/Generators/Traits.h"

#include <set>

namespace minir::tblgen {
namespace {

struct InterfaceWriter {
  const Record &interface;
  const std::string &kind;
  Code &code;
  std::string name = interface.getString("cppInterfaceName");
  bool isForOps = kind == "Op";
  std::string base = kind == "Attr" ? "AttributeInterface" : kind + "Interface", concrete = "Concrete" + kind;
  std::vector<const Record *> methods = interface.getRecords("methods");
  bool hasModel = any_of(methods, [](const Record *method) { return !method->getString("body").empty(); });

  /// `snippet`, with `$_op`, `$_type` or `$_attr` standing for `self`.
  std::string expand(const std::string &snippet, const std::string &self, Loc loc) const {
    return substitute(snippet, {{"_" + StringRef(kind).lower(), self}, {"_self", self}}, loc);
  }
  void writeMethods(const char *field, const std::string &self);
  void writeMethodList();
  void writeTrait();
  void writeAttachment();
  void write();
};

/// Defines each method whose `field` holds code.
void InterfaceWriter::writeMethods(const char *field, const std::string &self) {
  for (const Record *record : methods) {
    Method method = readInterfaceMethod(*record);
    method.body = expand(record->getString(field), self, record->loc);
    method.isConst = !isForOps && !method.isStatic;
    Code text;
    method.writeDefinition("", text);
    code.block("\n" + text.text, 4);
  }
}

void InterfaceWriter::writeMethodList() {
  std::vector<std::string> entries;
  std::set<std::string> names;
  for (const Record *record : methods) {
    Method method = readInterfaceMethod(*record);
    if (!names.insert(method.name).second)
      fail(record->loc, "minir does not support two methods named '{}' in one interface", method.name);
    // A comma in the result's type would end the macro's argument.
    std::string entry = method.returnType;
    if (StringRef(entry).contains(',')) {
      entry = "ResultOf" + toCamelCase(method.name);
      code.line("  using {} = {};", entry, method.returnType);
    }
    entry += ", " + method.name;
    for (const Parameter &parameter : method.parameters)
      entry += ", " + parameter.type;
    entries.push_back("(" + entry + ")");
  }
  if (methods.size() > 30)
    fail(interface.loc, "an interface has at most 30 methods");
  if (!entries.empty())
    code.line("  MINIR_METHODS({});", fmt::join(entries, ",\n                "));

  // A default that does not need the concrete class also serves external models.
  for (const Record *record : methods) {
    Method method = readInterfaceMethod(*record);
    StringRef body = record->get("defaultBody").text;
    if (body.contains('$') || body.contains("Concrete") || body.contains("this"))
      continue;
    method.name += "ByDefault";
    method.body = body.str();
    method.writeDefinition("", code);
  }
}

void InterfaceWriter::writeTrait() {
  std::string self = fmt::format("(*static_cast<{}{} *>(this))", isForOps ? "" : "const ", concrete);
  code.line("  template <class {0}> struct Trait : minir::{1}Trait::TraitBase<{0}, Trait> {{", concrete,
            kind == "Attr" ? "Attribute" : kind);
  if (!isForOps)
    code.line("    using Interface = {};", name);
  writeMethods("defaultBody", self);
  for (const char *field : {"extraTraitClassDeclaration", "extraSharedClassDeclaration"})
    code.block(expand(interface.getString(field), self, interface.getLoc(field)), 4);
  code.line("  }};");
}

/// How a class gets the interface, where that is more than to look for its methods.
void InterfaceWriter::writeAttachment() {
  std::string verify = isForOps ? interface.getString("verify") : "";
  if (hasModel) {
    code.line("  template <class {0}> struct Model : {0} {{\n    using {0}::{0};", concrete);
    writeMethods("body", concrete + "(*this)");
    code.line("  }};");
  }
  if (!hasModel && verify.empty())
    return;
  std::string view = hasModel ? "minir::ModelOr<Model, " + concrete + ">" : concrete;
  if (!isForOps) {
    code.line("  template <class {0}> static const void *getTable() {{ return {1}::getTable<{2}>(); }}",
              concrete, base, view);
    return;
  }
  code.line("  template <class ConcreteOp> static void attachTo(minir::OpInfo &info) {{\n"
            "    OpInterface::attachTo<{}>(info);",
            view);
  if (!verify.empty()) {
    code.line("    info.{}.push_back([](minir::Operation *op) -> minir::LogicalResult {{",
              interface.getInteger("verifyWithRegions") ? "regionTraitVerifiers" : "traitVerifiers");
    code.block(expand(verify, "op", interface.getLoc("verify")), 6);
    code.line("    }});");
  }
  code.line("  }}");
}

void InterfaceWriter::write() {
  checkIdentifier(name, interface.loc);
  std::vector<std::string> parents;
  for (const Record *parent : interface.getRecords("baseInterfaces"))
    parents.push_back(qualify(*parent, parent->getString("cppInterfaceName")));
  bool inherits = isForOps && !parents.empty();
  code.line("class {0} : public minir::{1}<{0}{2}> {{\npublic:\n  using {1}::{1};", name, base,
            inherits ? ", " + parents[0] : "");
  if (!isForOps)
    code.line("  template <minir::ListsInterface<{0}> T> {0}(T value) : {1}(value.getImpl()) {{}}", name,
              base);
  for (const std::string &parent : drop_begin(parents, inherits))
    code.line("  operator {0}() const {{ return minir::cast<{0}>(*this); }}", parent);
  writeMethodList();
  if (hasMixin(interface))
    writeTrait();
  writeAttachment();
  for (const char *field : {"extraClassDeclaration", "extraSharedClassDeclaration"})
    code.block(expand(interface.getString(field), "(*this)", interface.getLoc(field)), 2);
  code.line("}};\n");
}

} // namespace

/// Only those of the file itself: the ones that it includes have generated files of their own.
static std::vector<const Record *> getOwnInterfaces(const Input &input, const std::string &kind) {
  std::vector<const Record *> interfaces = input.getAll(kind + "Interface");
  std::erase_if(interfaces, [&](const Record *interface) { return interface->loc.file != input.mainFile; });
  return interfaces;
}

void generateInterfaceDecls(const Input &input, const std::string &kind, Code &code) {
  for (const Record *interface : getOwnInterfaces(input, kind)) {
    code.enterNamespace(interface->getString("cppNamespace"));
    code.line("class {};", interface->getString("cppInterfaceName"));
  }
  for (const Record *interface : getOwnInterfaces(input, kind)) {
    code.enterNamespace(interface->getString("cppNamespace"));
    onBehalfOf(interface->loc, [&] { InterfaceWriter{*interface, kind, code}.write(); });
  }
}

void generateInterfaceDefs(const Input &input, const std::string &kind, Code &code) {
  for (const Record *interface : getOwnInterfaces(input, kind))
    code.line("// All of {} is in its declaration.", interface->getString("cppInterfaceName"));
}

} // namespace minir::tblgen
