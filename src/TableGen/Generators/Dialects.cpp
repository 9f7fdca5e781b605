// -gen-dialect-decls and -gen-dialect-defs, and choosing the records that a generator works on.
#include "TableGen/Generators/Generators.h"

#include <regex>

namespace minir::tblgen {

std::vector<const Record *> Input::getAll(StringRef className) const {
  std::vector<const Record *> found;
  for (const Record *def : defs)
    if (def->isA(className) && def->loc.isInUsersFile())
      found.push_back(def);
  return found;
}

std::vector<const Record *> Input::getAllOfOneDialect(StringRef className,
                                                      const std::string &dialectField) const {
  std::vector<const Record *> found;
  std::string chosen = dialect;
  for (const Record *def : getAll(className)) {
    std::string name = (dialectField.empty() ? *def : def->getRecord(dialectField)).getString("name");
    if (chosen.empty())
      chosen = name;
    if (name == chosen)
      found.push_back(def);
    else if (dialect.empty())
      fail(def->loc, "there are several dialects, '{}' and '{}'; choose one with -{}", chosen, name,
           dialectField.empty() ? "dialect" : className.lower() + "s-dialect");
  }
  return found;
}

std::vector<const Record *> Input::getOps() const {
  auto matches = [](const std::string &name, const std::string &pattern) {
    try {
      return std::regex_search(name, std::regex(pattern, std::regex::extended));
    } catch (const std::regex_error &) {
      fail({}, "'{}' is no regular expression", pattern);
    }
  };
  std::vector<const Record *> ops = getAll("Op");
  std::erase_if(ops, [&](const Record *op) {
    std::string name = op->getRecord("opDialect").getString("name") + "." + op->getString("opName");
    return (!includedOps.empty() && !matches(name, includedOps)) ||
           (!excludedOps.empty() && matches(name, excludedOps));
  });
  return ops;
}

std::string getDialectClass(const Record &dialect) {
  std::string name = dialect.name;
  std::erase(name, '_');
  return name;
}

/// Null if the file has no dialect at all.
static const Record *chooseDialect(const Input &input) {
  std::vector<const Record *> dialects = input.getAllOfOneDialect("Dialect", "");
  if (dialects.empty() && !input.getAll("Dialect").empty())
    fail(input.getAll("Dialect")[0]->loc, "there is no dialect named '{}'", input.dialect);
  if (!dialects.empty() && dialects[0]->getString("name").empty())
    fail(dialects[0]->loc, "a dialect needs a name: let name = \"...\";");
  if (dialects.empty())
    return nullptr;
  for (const char *field : {"hasOperationAttrVerify", "hasRegionArgAttrVerify", "hasRegionResultAttrVerify",
                            "hasOperationInterfaceFallback", "isExtensible"})
    if (dialects[0]->getInteger(field))
      fail(dialects[0]->getLoc(field), "minir does not support {}", field);
  if (!getArguments(dialects[0]->get("discardableAttrs")).empty())
    fail(dialects[0]->getLoc("discardableAttrs"), "minir does not support discardableAttrs");
  return dialects[0];
}

void generateDialectDecls(const Input &input, Code &code) {
  const Record *dialect = chooseDialect(input);
  if (!dialect)
    return;
  code.enterNamespace(dialect->getString("cppNamespace"));
  code.comment(dialect->getString("summary"));
  code.line(R"(class {0} : public minir::Dialect {{
  void initialize();

public:
  explicit {0}(minir::MLIRContext *context);
  static constexpr minir::StringLiteral getDialectNamespace() {{ return {1}; }})",
            getDialectClass(*dialect), quote(dialect->getString("name")));
  if (dialect->getInteger("hasNonDefaultDestructor"))
    code.line("  ~{}() override;", getDialectClass(*dialect));

  constexpr std::pair<const char *, const char *> kHooks[] = {
      {"useDefaultTypePrinterParser", "minir::Type parseType(minir::AsmParser &parser) const"},
      {"useDefaultTypePrinterParser", "void printType(minir::Type type, minir::AsmPrinter &printer) const"},
      {"useDefaultAttributePrinterParser",
       "minir::Attribute parseAttribute(minir::AsmParser &parser, minir::Type type) const"},
      {"useDefaultAttributePrinterParser",
       "void printAttribute(minir::Attribute attr, minir::AsmPrinter &printer) const"},
      {"hasCanonicalizer", "void getCanonicalizationPatterns(minir::RewritePatternSet &results) const"},
      {"hasConstantMaterializer", "minir::Operation *materializeConstant(minir::OpBuilder &builder, "
                                  "minir::Attribute value, minir::Type type, minir::Location loc)"}};
  for (auto [field, declaration] : kHooks)
    if (dialect->getInteger(field))
      code.line("  {} override;", declaration);
  code.block(dialect->getString("extraClassDeclaration"), 2);
  code.line("}};");
}

void generateDialectDefs(const Input &input, Code &code) {
  const Record *dialect = chooseDialect(input);
  if (!dialect)
    return;
  code.enterNamespace(dialect->getString("cppNamespace"));
  code.line("{0}::{0}(minir::MLIRContext *context)\n"
            "    : minir::Dialect(getDialectNamespace(), context, minir::TypeID::get<{0}>()) {{",
            getDialectClass(*dialect));
  for (const std::string &dependency : dialect->getStrings("dependentDialects"))
    code.line("  context->loadDialect<{}>();", dependency);
  code.line("  initialize();\n}}");
}

} // namespace minir::tblgen
