// The command line of minir-tblgen, which is mlir-tblgen's.
#include "TableGen/TableGenMain.h"

#include "Driver/OutputFile.h"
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

constexpr const char *kHelp = R"(Generates C++ for minir from TableGen files.

Usage: minir-tblgen --GENERATOR [flags] [file, or - for standard input]

Flags:
  -I <directory>               Look for included files here
  -D <name>                    Define a macro for #ifdef
  -o <file>                    Write to this file, which is left as it was on any error
  -d <file>                    Write the included files here, as a rule for make or ninja
  --write-if-changed           Leave the output alone if it would stay the same
  --dialect <name>             The dialect, if there are several; also --typedefs-dialect, --attrdefs-dialect
  --name <Group>               For passes: generate registerGroupPasses()
  --op-include-regex <regex>   Only the ops whose names match; also --op-exclude-regex
  --help, --version

Generators:
)";

const Generator *findGenerator(StringRef flag) {
  const Generator *found = find_if(kGenerators, [&](const Generator &each) { return each.flag == flag; });
  return found == std::end(kGenerators) ? nullptr : found;
}

class TableGenRun {
public:
  void parseArguments(ArrayRef<StringRef> arguments);
  void run(raw_ostream &out, raw_ostream &errors);
  std::string generate(const File &file);

  Sources sources;
  const Generator *generator = nullptr;

private:
  std::string *findSetting(StringRef flag);
  std::string getDependencyRule() const;

  Input input = {};
  std::vector<std::string> macros;
  std::string inputPath, outputPath = "-", dependencyPath;
  bool writesIfChanged = false, wantsHelp = false, wantsVersion = false;
};

/// Where the value of a flag goes; null if the flag is unknown.
std::string *TableGenRun::findSetting(StringRef flag) {
  if (flag == "I" || flag == "D")
    return &(flag == "I" ? sources.includeDirectories : macros).emplace_back();
  const std::map<StringRef, std::string *> settings = {{"o", &outputPath},
                                                       {"d", &dependencyPath},
                                                       {"dialect", &input.dialect},
                                                       {"typedefs-dialect", &input.dialect},
                                                       {"attrdefs-dialect", &input.dialect},
                                                       {"name", &input.groupName},
                                                       {"op-include-regex", &input.includedOps},
                                                       {"op-exclude-regex", &input.excludedOps}};
  return settings.contains(flag) ? settings.at(flag) : nullptr;
}

void TableGenRun::parseArguments(ArrayRef<StringRef> arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i];
    if (!argument.starts_with('-') || argument == "-") {
      if (!inputPath.empty() || argument.empty())
        fail({}, "expected one input file, but there is also '{}'", argument.str());
      inputPath = argument.str();
      continue;
    }
    auto [flag, value] = argument.drop_front(argument.starts_with("--") ? 2 : 1).split('=');
    bool hasValue = argument.contains('=');
    if ((argument.starts_with("-I") || argument.starts_with("-D")) && flag.size() > 1) {
      *findSetting(flag.take_front()) = argument.drop_front(2).str();
    } else if (const Generator *chosen = findGenerator(flag)) {
      if (generator)
        fail({}, "--{} and --{} need a run each", generator->flag, chosen->flag);
      generator = chosen;
    } else if (std::string *setting = findSetting(flag)) {
      if (!hasValue && ++i == arguments.size())
        fail({}, "'{}' needs a value", argument.str());
      *setting = (hasValue ? value : arguments[i]).str();
    } else if (is_contained({"write-if-changed", "help", "h", "version"}, flag)) {
      writesIfChanged |= flag == "write-if-changed";
      wantsHelp |= flag.starts_with("h");
      wantsVersion |= flag == "version";
    } else if (!is_contained({"no-warn-on-unused-template-args", "allow-hugo-specific-features"}, flag)) {
      fail({}, "minir-tblgen has no {} '{}'; --help lists what it has",
           flag.starts_with("gen-") ? "generator" : "flag", argument.str());
    }
  }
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
  if (wantsHelp) {
    out << kHelp;
    for (const Generator &each : kGenerators)
      out << "  --" << each.flag << '\n';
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
    run.parseArguments(arguments);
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
