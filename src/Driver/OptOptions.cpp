// Reads the command line as mlir-opt does: one or two dashes, `--flag=value` or `--flag value`,
// `--switch=false`.
#include "Driver/OptOptions.h"

#include "Driver/CommandLine.h"
#include "minir/Pass/PassRegistry.h"

namespace minir::detail {
namespace {

/// A switch sets `isOn`; any other flag sets `value`. A flag with both is a switch unless it has `=value`.
struct Flag {
  StringRef name, help;
  bool OptOptions::*isOn = nullptr;
  StringRef OptOptions::*value = nullptr;
  StringRef valueName = {};
};

constexpr Flag kFlags[] = {
    {"o", "Write to this file, which is left as it was on any error", nullptr, &OptOptions::output, "file"},
    {"pass-pipeline", "Run a pipeline such as builtin.module(func.func(cse))", nullptr, &OptOptions::pipeline,
     "pipeline"},
    {"allow-unregistered-dialect", "Keep ops, types and attributes of unknown dialects",
     &OptOptions::allowUnregistered},
    {"split-input-file", "Treat the parts between '// -----' lines as separate files",
     &OptOptions::splitInput},
    {"verify-diagnostics", "Check diagnostics against 'expected-error {{...}}' comments",
     &OptOptions::verifyDiagnostics},
    {"verify-each", "Verify the IR after each pass (on by default)", &OptOptions::verifyEach},
    {"check-patterns", "Hold every pattern to the rewriter's contract, and verify what it touches",
     &OptOptions::checkPatterns},
    {"explain", "Say why ops are left unfused, or why a pattern did not apply", &OptOptions::explain,
     &OptOptions::explainedPattern, "pattern"},
    {"trace", "Write a web page that steps through the rewrites", nullptr, &OptOptions::traceFile, "file"},
    {"check-rewrites", "Run each function before and after every rewrite, and stop at a difference",
     &OptOptions::checkRewrites},
    {"check-rewrites-max-steps", "Leave out functions whose run takes more steps", nullptr,
     &OptOptions::checkMaxSteps, "count"},
    {"emit-c", "After the other passes, lower the module and print it as C", &OptOptions::emitC},
    {"mlir-print-op-generic", "Print every op in generic form", &OptOptions::printGeneric},
    {"mlir-print-local-scope", "Print no aliases and no resources", &OptOptions::printLocalScope},
    {"mlir-print-debuginfo", "Print locations", &OptOptions::printDebugInfo},
    {"mlir-elide-elementsattrs-if-larger", "Leave out constants with more elements", nullptr,
     &OptOptions::elideLimit, "count"},
    {"mlir-print-ir-before-all", "Print the IR to standard error before each pass",
     &OptOptions::printBeforeAll},
    {"mlir-print-ir-after-all", "Print the IR to standard error after each pass", &OptOptions::printAfterAll},
    {"mlir-timing", "Print the time of each phase to standard error", &OptOptions::timing},
    {"mlir-pass-statistics", "Print the counters of passes and patterns to standard error",
     &OptOptions::statistics},
    {"mlir-disable-threading", "Does nothing: minir has one thread", &OptOptions::ignored},
    {"help", "Print this text", &OptOptions::help},
    {"version", "Print the version", &OptOptions::version},
};

const Flag *findFlag(StringRef name) {
  for (const Flag &flag : kFlags)
    if (flag.name == (name == "h" ? "help" : name))
      return &flag;
  return nullptr;
}

bool isTruthValue(StringRef text) { return text == "true" || text == "1" || text == "false" || text == "0"; }

void printHelpRow(const std::string &name, StringRef help, raw_ostream &os) {
  constexpr size_t kHelpColumn = 46;
  (os << "  " << name).indent(name.size() < kHelpColumn ? kHelpColumn - name.size() : 1) << help << '\n';
}

} // namespace

LogicalResult OptOptions::parse(ArrayRef<StringRef> arguments, raw_ostream &errors) {
  auto fail = [&](const Twine &message) { return errors << "error: " << message << '\n', failure(); };
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i];
    if (!argument.starts_with('-') || argument == "-") {
      if (!input.empty() || argument.empty())
        return fail(argument.empty()
                        ? "the name of the input file is empty"
                        : "more than one input file: '" + input.str() + "' and '" + argument.str() + "'");
      input = argument;
      continue;
    }

    auto [name, value] = argument.drop_front(argument.starts_with("--") ? 2 : 1).split('=');
    bool hasValue = argument.contains('=');
    const Flag *flag = findFlag(name);
    if (std::optional<LogicalResult> taken = flag ? std::nullopt : takeProgramFlag(arguments, i, errors)) {
      if (failed(*taken))
        return failure();
    } else if (!flag) {
      const PassRegistryEntry *pass = PassRegistryEntry::lookup(name);
      if (!pass)
        return fail("unknown flag or pass '" + argument.str() + "'; --help lists them");
      passes.push_back({pass, value});
    } else if (flag->isOn && !(flag->value && hasValue && !isTruthValue(value))) {
      if (hasValue && !isTruthValue(value))
        return fail("'--" + name.str() + "' is true or false, not '" + value.str() + "'");
      this->*flag->isOn = value != "false" && value != "0";
    } else {
      this->*flag->value = hasValue ? value : ++i < arguments.size() ? arguments[i] : "";
      if ((this->*flag->value).empty())
        return fail("'" + argument.str() + "' needs a " + flag->valueName.str());
    }
  }
  if (!pipeline.empty() && !passes.empty())
    return fail("--pass-pipeline cannot be combined with flags that name passes");
  if (int64_t count; !elideLimit.empty() && elideLimit.getAsInteger(10, count))
    return fail("'" + elideLimit.str() + "' is not a number of elements");
  if (!traceFile.empty() && splitInput)
    return fail("--trace follows one module, so it cannot be combined with --split-input-file");
  if (!traceFile.empty() && (traceFile == input || traceFile == output || traceFile.ends_with(".mlir")))
    return fail("--trace would write a web page over '" + traceFile.str() + "'; try --trace=trace.html");
  if (int64_t count; !checkMaxSteps.empty() && (checkMaxSteps.getAsInteger(10, count) || count < 0))
    return fail("'" + checkMaxSteps.str() + "' is not a number of steps");
  if (input.empty())
    input = "-";
  return help || version ? success() : checkRequiredFlags(errors);
}

void OptOptions::printHelp(StringRef program, StringRef description, const DialectRegistry &registry,
                           raw_ostream &os) {
  os << description << "\n\nUsage: " << program
     << " [flags] [passes] [file, or - for standard input]\n\nFlags:\n";
  for (const Flag &flag : kFlags)
    printHelpRow((flag.name.size() == 1 ? "-" : "--") + flag.name.str() +
                     (!flag.value ? ""
                      : flag.isOn ? "[=<" + flag.valueName.str() + ">]"
                                  : " <" + flag.valueName.str() + ">"),
                 flag.help, os);
  printProgramFlags(os);
  os << "\nPasses, which run in the order given; options go as --pass=\"a=1 b=2\":\n";
  for (const PassRegistryEntry *pass : PassRegistryEntry::getAll()) {
    printHelpRow("--" + pass->argument, pass->description, os);
    for (StringRef rest = pass->optionsHelp; !rest.empty(); rest = rest.split('\n').second) {
      auto [name, description] = rest.split('\n').first.split(": ");
      printHelpRow("    " + name.str() + "=", description, os);
    }
  }
  os << "\nDialects: builtin";
  for (StringRef name : registry.getDialectNames())
    os << ", " << name;
  os << '\n';
}

} // namespace minir::detail
