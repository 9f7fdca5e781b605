// -gen-pass-decls. One file has three parts for each pass, which the includer picks by macro: its
// declarations, the base class of its definition, and its registration.
#include "TableGen/Generators/Generators.h"

namespace minir::tblgen {
namespace {

struct PassWriter {
  const Record &pass;
  Code &code;
  std::string name = pass.name, macroName = StringRef(name).upper();
  std::vector<const Record *> options = pass.getRecords("options");
  bool generatesConstructor = pass.getString("constructor").empty();

  void writeDeclarations();
  void writeOptionsAndStatistics();
  void writeBaseClass();
  void writeRegistration();
};

void PassWriter::writeDeclarations() {
  code.line("#if defined(GEN_PASS_DECL) || defined(GEN_PASS_DECL_{0})\n#undef GEN_PASS_DECL_{0}", macroName);
  if (!options.empty()) {
    code.line("struct {}Options {{", name);
    for (const Record *option : options) {
      std::string type = option->getString("type"), initial = option->getString("defaultValue");
      checkIdentifier(option->getString("cppName"), option->loc);
      code.line("  {} {} = {};", option->isA("ListOption") ? "minir::SmallVector<" + type + ">" : type,
                option->getString("cppName"), initial.empty() ? "{}" : initial);
    }
    code.line("}};");
  }
  if (generatesConstructor)
    code.line("std::unique_ptr<minir::Pass> create{}();", name);
  if (generatesConstructor && !options.empty())
    code.line("std::unique_ptr<minir::Pass> create{0}({0}Options options);", name);
  code.endGuard();
}

void PassWriter::writeOptionsAndStatistics() {
  for (const Record *option : options) {
    std::string modifiers =
        "minir::cl::desc(" + quote(StringRef(option->getString("description")).trim()) + ")";
    if (std::string initial = option->getString("defaultValue"); !initial.empty())
      modifiers += ", minir::cl::init(" + initial + ")";
    if (std::string more = option->getString("additionalOptFlags"); !more.empty())
      modifiers += ", " + more;
    code.line("  minir::Pass::{}<{}> {}{{*this, {}, {}}};",
              option->isA("ListOption") ? "ListOption" : "Option", option->getString("type"),
              option->getString("cppName"), quote(option->getString("argument")), modifiers);
  }
  for (const Record *statistic : pass.getRecords("statistics"))
    code.line("  minir::Pass::Statistic {}{{this, {}, {}}};", statistic->getString("cppName"),
              quote(statistic->getString("name")), quote(statistic->getString("description")));
}

/// GEN_PASS_CLASSES is the older way to ask for it, for all passes at once and without their options'
/// structs.
void PassWriter::writeBaseClass() {
  code.line("#if defined(GEN_PASS_DEF_{0}) || defined(GEN_PASS_CLASSES)\n#undef GEN_PASS_DEF_{0}", macroName);
  code.line("namespace impl {{");
  code.comment(pass.getString("summary"));
  code.line(R"(template <class Derived> class {0}Base : public minir::PassWrapper<Derived, {1}> {{
public:
  using Base = {0}Base;
  {0}Base() = default;
  {0}Base(const {0}Base &other) : {0}Base::PassWrapper(other) {{}}
  static constexpr minir::StringLiteral getPassName() {{ return "{0}"; }}
  static constexpr minir::StringLiteral getArgumentName() {{ return {2}; }}
  minir::StringRef getName() const override {{ return getPassName(); }}
  minir::StringRef getArgument() const override {{ return getArgumentName(); }}
  minir::StringRef getDescription() const override {{ return {3}; }})",
            name, pass.getString("baseClass"), quote(pass.getString("argument")),
            quote(StringRef(pass.getString("summary")).trim()));
  if (std::vector<std::string> dialects = pass.getStrings("dependentDialects"); !dialects.empty())
    code.line("  void getDependentDialects(minir::DialectRegistry &registry) const override {{\n"
              "    registry.insert<{}>();\n  }}",
              fmt::join(dialects, ", "));

  // Only a friend that is defined here can name `Derived`.
  Parameters withOptions = {{name + "Options", "options"}};
  std::vector<Parameters> constructors = {{}};
  if (!options.empty())
    constructors.push_back(withOptions);
  code.line("#ifndef GEN_PASS_CLASSES");
  if (!options.empty()) {
    code.line("  {}Base({}) {{", name, declare(withOptions));
    for (const Record *option : options)
      code.line("    this->{0} = options.{0};", option->getString("cppName"));
    code.line("  }}");
  }
  if (!generatesConstructor)
    constructors.clear();
  for (const Parameters &parameters : constructors)
    code.line(
        "  friend std::unique_ptr<minir::Pass> create{}({}) {{ return std::make_unique<Derived>({}); }}",
        name, declare(parameters), joinNames(parameters));
  code.line("#endif\n\nprotected:");
  writeOptionsAndStatistics();
  code.line("}};\n}} // namespace impl\n#ifdef GEN_PASS_CLASSES\nusing impl::{}Base;\n#else", name);
  for (const Parameters &parameters : constructors)
    code.line("namespace impl {{\nstd::unique_ptr<minir::Pass> create{0}({1});\n}}\n"
              "std::unique_ptr<minir::Pass> create{0}({1}) {{ return impl::create{0}({2}); }}",
              name, declare(parameters), joinNames(parameters));
  code.line("#endif");
  code.endGuard();
}

void PassWriter::writeRegistration() {
  code.line("inline void register{0}() {{\n"
            "  minir::registerPass([]() -> std::unique_ptr<minir::Pass> {{ return {1}; }});\n}}\n"
            "inline void register{0}Pass() {{ register{0}(); }}",
            name, generatesConstructor ? "create" + name + "()" : pass.getString("constructor"));
}

} // namespace

void generatePassDecls(const Input &input, Code &code) {
  std::vector<const Record *> passes = input.getAll("PassBase");
  for (const Record *pass : passes) {
    PassWriter{*pass, code}.writeDeclarations();
    PassWriter{*pass, code}.writeBaseClass();
  }
  code.line("#undef GEN_PASS_DECL\n#undef GEN_PASS_CLASSES\n");
  code.beginGuard("GEN_PASS_REGISTRATION");
  // The linker keeps one inline function of each name, and would take a function of the library's instead.
  code.line("inline namespace generated_passes {{");
  for (const Record *pass : passes)
    PassWriter{*pass, code}.writeRegistration();
  code.line("inline void register{}Passes() {{", input.groupName);
  for (const Record *pass : passes)
    code.line("  register{}();", pass->name);
  code.line("}}\n}} // namespace generated_passes");
  code.endGuard();
}

/// Projects generate these beside their passes. Only those who include them need the C API, which minir
/// lacks.
void generatePassCApi(const Input &input, const std::string &part, Code &code) {
  bool isHeader = part == "header";
  auto write = [&](const char *result, const std::string &name, const std::string &body) {
    code.line("{}{} mlir{}(void){}", isHeader ? "MLIR_CAPI_EXPORTED " : "", result, name,
              isHeader ? ";" : " { " + body + "; }");
  };
  if (isHeader)
    code.line("#include \"mlir-c/Pass.h\"\n#ifdef __cplusplus\nextern \"C\" {{\n#endif");
  write("void", "Register" + input.groupName + "Passes", "register" + input.groupName + "Passes()");
  for (const Record *pass : input.getAll("PassBase")) {
    std::string constructor = pass->getString("constructor");
    write("MlirPass", "Create" + input.groupName + pass->name,
          "return wrap(" + (constructor.empty() ? "create" + pass->name + "()" : constructor) +
              ".release())");
    write("void", "Register" + input.groupName + pass->name, "register" + pass->name + "()");
  }
  if (isHeader)
    code.line("#ifdef __cplusplus\n}}\n#endif");
}

} // namespace minir::tblgen
