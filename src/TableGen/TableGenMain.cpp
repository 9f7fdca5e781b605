// The command line of minir-tblgen, which is mlir-tblgen's.
#include "TableGen/TableGenMain.h"

#include "Driver/OutputFile.h"
#include "Support/Flags.h"
#include "TableGen/Generators/Generators.h"
#include "TableGen/Language/Evaluator.h"
#include "minir/Support/SourceMgr.h"

#include <filesystem>

namespace minir::tblgen {
namespace {

void printRecords(const Input &input, Code &code) {
  for (const Record *def : input.defs) {
    if (!def->loc.isInUsersFile())
      continue;
    code.line("def {} {{{}{}", def->name, def->classes.empty() ? "" : " // ", fmt::join(def->classes, " "));
    for (const auto &[name, value] : def->fields)
      code.line("  {} = {};", name, value->print());
    code.line("}}");
  }
}

/// A generator takes a `kind` of record, or has only one.
struct Generator {
  const char *flag;
  void (*run)(const Input &, Code &);
  void (*runOnKind)(const Input &, const std::string &, Code &) = nullptr;
  const char *kind = nullptr;
};

constexpr Generator kGenerators[] = {
    {"print-records", printRecords},
    {"gen-dialect-decls", generateDialectDecls},
    {"gen-dialect-defs", generateDialectDefs},
    {"gen-op-decls", generateOpDecls},
    {"gen-op-defs", generateOpDefs},
    {"gen-typedef-decls", nullptr, generateTypeOrAttrDecls, "Type"},
    {"gen-typedef-defs", nullptr, generateTypeOrAttrDefs, "Type"},
    {"gen-attrdef-decls", nullptr, generateTypeOrAttrDecls, "Attr"},
    {"gen-attrdef-defs", nullptr, generateTypeOrAttrDefs, "Attr"},
    {"gen-enum-decls", generateEnumDecls},
    {"gen-enum-defs", generateEnumDefs},
    {"gen-op-interface-decls", nullptr, generateInterfaceDecls, "Op"},
    {"gen-op-interface-defs", nullptr, generateInterfaceDefs, "Op"},
    {"gen-type-interface-decls", nullptr, generateInterfaceDecls, "Type"},
    {"gen-type-interface-defs", nullptr, generateInterfaceDefs, "Type"},
    {"gen-attr-interface-decls", nullptr, generateInterfaceDecls, "Attr"},
    {"gen-attr-interface-defs", nullptr, generateInterfaceDefs, "Attr"},
    {"gen-pass-decls", generatePassDecls},
    {"gen-pass-capi-header", nullptr, generatePassCApi, "header"},
    {"gen-pass-capi-impl", nullptr, generatePassCApi, "impl"},
    {"gen-rewriters", generateRewriters},
    {"gen-dialect-doc", nullptr, generateDocs, "Dialect"},
    {"gen-op-doc", nullptr, generateDocs, "Op"},
    {"gen-typedef-doc", nullptr, generateDocs, "TypeDef"},
    {"gen-attrdef-doc", nullptr, generateDocs, "AttrDef"},
    {"gen-enum-doc", nullptr, generateDocs, "EnumInfo"},
    {"gen-pass-doc", nullptr, generateDocs, "PassBase"},
    {"gen-op-interface-docs", nullptr, generateDocs, "OpInterface"},
    {"gen-type-interface-docs", nullptr, generateDocs, "TypeInterface"},
    {"gen-attr-interface-docs", nullptr, generateDocs, "AttrInterface"},
};

const Generator *findGenerator(StringRef flag) {
  const Generator *found = find_if(kGenerators, [&](const Generator &each) { return each.flag == flag; });
  return found == std::end(kGenerators) ? nullptr : found;
}

class TableGenRun {
public:
  void parseArguments(ArrayRef<StringRef> arguments, raw_ostream &errors);
  void run(raw_ostream &out, raw_ostream &errors);
  std::string generate(const File &file);

  Sources sources;
  const Generator *generator = nullptr;

private:
  std::string getDependencyRule() const;

  Input input = {};
  std::vector<std::string> macros;
  std::string inputPath, outputPath = "-", dependencyPath;
  std::string help; ///< Empty unless it was asked for.
  bool writesIfChanged = false, wantsVersion = false;
};

void TableGenRun::parseArguments(ArrayRef<StringRef> arguments, raw_ostream &errors) {
  SmallVector<StringRef> directories, defined;
  StringRef file, output = "-", dependencies, dialect, group, included, excluded;
  bool wantsHelp = false, ignored = false;
  const detail::Flag flags[] = {
      {"I", "directory", &directories, "Look for included files here", /*mayBeEmpty=*/true},
      {"D", "name", &defined, "Define a macro for #ifdef"},
      {"o", "file", &output, "Write to this file, which is left as it was on any error"},
      {"d", "file", &dependencies, "Write the included files here, as a rule for make or ninja"},
      {"write-if-changed", "", &writesIfChanged, "Leave the output alone if it would stay the same"},
      {"dialect typedefs-dialect attrdefs-dialect", "name", &dialect, "The dialect, if there are several",
       /*mayBeEmpty=*/true},
      {"name prefix", "group", &group, "For passes: generate register<group>Passes()", /*mayBeEmpty=*/true},
      {"op-include-regex", "regex", &included, "Only the ops whose names match"},
      {"op-exclude-regex", "regex", &excluded, "Not the ops whose names match"},
      {"no-warn-on-unused-template-args allow-hugo-specific-features", "", &ignored,
       "Does nothing: there is no such warning"},
      {"help h", "", &wantsHelp, "Print this text"},
      {"version", "", &wantsVersion, "Print the version"}};
  auto readOther = [&](ArrayRef<StringRef>, size_t &position) -> std::optional<LogicalResult> {
    StringRef argument = arguments[position], name = detail::splitFlag(argument).first;
    if (argument.starts_with("-I") || argument.starts_with("-D")) {
      (argument[1] == 'I' ? directories : defined).push_back(argument.drop_front(2));
      return success();
    }
    const Generator *chosen = findGenerator(name);
    if (!chosen && !name.starts_with("gen-"))
      return std::nullopt;
    if (!chosen)
      fail({}, "minir-tblgen has no generator '{}'; --help lists what it has", argument.str());
    if (generator)
      fail({}, "--{} and --{} need a run each", generator->flag, chosen->flag);
    generator = chosen;
    return success();
  };
  if (failed(detail::readFlags(flags, arguments, errors, &file, readOther)))
    throw Error();

  for (StringRef directory : directories)
    sources.includeDirectories.push_back(directory.str());
  for (StringRef macro : defined)
    macros.push_back(macro.str());
  inputPath = file.str();
  outputPath = output.str();
  dependencyPath = dependencies.str();
  input.dialect = dialect.str();
  input.groupName = group.str();
  input.includedOps = included.str();
  input.excludedOps = excluded.str();
  if (!wantsHelp)
    return;
  raw_string_ostream os(help);
  os << "Generates C++ for minir from TableGen files.\n\n"
        "Usage: minir-tblgen --GENERATOR [flags] [file, or - for standard input]\n\nFlags:\n";
  detail::printFlags(flags, os);
  os << "\nGenerators:\n";
  for (const Generator &each : kGenerators)
    os << "  --" << each.flag << '\n';
}

std::string TableGenRun::generate(const File &file) {
  std::vector<Statement> statements = parse(tokenize(file, sources, macros));
  Evaluator evaluator;
  evaluator.run(statements);
  input.defs = evaluator.getDefs();
  input.mainFile = &file;

  Code code;
  StringRef flag = generator->flag;
  if (flag.starts_with("gen-") && !flag.contains("-doc"))
    code.line("// Generated by minir-tblgen --{} from {}.\n", generator->flag,
              quote(std::filesystem::path(file.name).filename().string()));
  if (generator->run)
    generator->run(input, code);
  else
    generator->runOnKind(input, generator->kind, code);
  code.enterNamespace("");
  return code.text;
}

std::string TableGenRun::getDependencyRule() const {
  auto escape = [](const std::string &path) {
    std::string escaped;
    for (char c : path) {
      if (c == ' ' || c == '#' || c == '$')
        escaped += c == '$' ? '$' : '\\';
      escaped += c;
    }
    return escaped;
  };
  std::string rule = escape(outputPath) + ":";
  for (const std::string &path : sources.getIncludedPaths())
    rule += " " + escape(path);
  return rule + "\n";
}

void TableGenRun::run(raw_ostream &out, raw_ostream &errors) {
  if (!help.empty()) {
    out << help;
    return;
  }
  if (wantsVersion) {
    out << "minir-tblgen " MINIR_VERSION "\n";
    return;
  }
  if (!dependencyPath.empty() && outputPath == "-")
    fail({}, "-d needs -o");
  if (!generator)
    generator = findGenerator("print-records");
  std::string text = generate(sources.read(inputPath.empty() ? "-" : inputPath));

  std::vector<std::string> inputs = sources.getIncludedPaths();
  inputs.push_back(inputPath);
  auto write = [&](const std::string &path, const std::string &contents) {
    std::error_code ignored;
    if (any_of(inputs,
               [&](const std::string &each) { return std::filesystem::equivalent(each, path, ignored); }))
      fail({}, "'{}' is an input, so it is not written over", path);
    MemoryBuffer::Pointer old =
        writesIfChanged && std::filesystem::is_regular_file(path, ignored) ? openInputFile(path) : nullptr;
    if (old && old->getBuffer() == contents)
      return;
    detail::OutputFile file(path);
    file.getStream() << contents;
    if (failed(file.commit(errors)))
      throw Error();
  };
  if (!dependencyPath.empty())
    write(dependencyPath, getDependencyRule());
  if (outputPath == "-")
    out << text;
  else
    write(outputPath, text);
}

/// Reports the error that `work` ends in, unless that has been done: then it has no message.
LogicalResult catchError(raw_ostream &errors, function_ref<void()> work) {
  try {
    work();
    return success();
  } catch (const Error &error) {
    if (!error.message.empty() || error.loc.file)
      error.print(errors);
    return failure();
  }
}

} // namespace

LogicalResult runTableGen(ArrayRef<StringRef> arguments, raw_ostream &out, raw_ostream &errors) {
  TableGenRun run;
  return catchError(errors, [&] {
    run.parseArguments(arguments, errors);
    run.run(out, errors);
  });
}

LogicalResult generate(StringRef flag, StringRef text, raw_ostream &out, raw_ostream &errors) {
  TableGenRun run;
  run.sources.mayReadFiles = false;
  return catchError(errors, [&] {
    run.generator = findGenerator(flag);
    if (!run.generator)
      fail({}, "there is no generator '{}'", flag.str());
    out << run.generate(run.sources.add("input.td", text));
  });
}

std::vector<StringRef> getGeneratorFlags() {
  std::vector<StringRef> flags;
  for (const Generator &generator : kGenerators)
    flags.emplace_back(generator.flag);
  return flags;
}

} // namespace minir::tblgen
