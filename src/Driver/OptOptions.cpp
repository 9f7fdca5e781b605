// Reads the command line as mlir-opt does: one or two dashes, `--flag=value` or `--flag value`,
// `--switch=false`.
#include "Driver/OptOptions.h"

#include "Driver/CommandLine.h"
#include "Pass/PassNameHints.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Support/StringExtras.h"

#include <fmt/format.h>

namespace minir::detail {
namespace {

/// A switch sets `isOn`; any other flag sets `value`. A flag with both is a switch that may have `=value`.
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
     &OptOptions::splitInput, &OptOptions::inputMarker, "marker"},
    {"output-split-marker", "Print this line between the results of those parts", nullptr,
     &OptOptions::outputMarker, "marker"},
    {"no-implicit-module", "Take the one op of the input as it is, with no module around it",
     &OptOptions::noImplicitModule},
    {"verify-diagnostics", "Check diagnostics against 'expected-error {{...}}' comments",
     &OptOptions::verifyDiagnostics, &OptOptions::diagnosticsToVerify, "all|only-expected"},
    {"verify-roundtrip", "Check that the input, printed in either form, parses to the same IR",
     &OptOptions::verifyRoundTrip},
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
    {"mlir-print-elementsattrs-with-hex-if-larger",
     "Print constants with more elements in hexadecimal; -1 for none", nullptr, &OptOptions::hexLimit,
     "count"},
    {"mlir-print-skip-regions", "Print regions as {...}", &OptOptions::skipRegions},
    {"mlir-print-assume-verified", "Print custom forms without verifying first", &OptOptions::assumeVerified},
    {"mlir-print-ir-before", "Print the IR to standard error before these passes", nullptr,
     &OptOptions::printBefore, "pass,..."},
    {"mlir-print-ir-after", "Print the IR to standard error after these passes", nullptr,
     &OptOptions::printAfter, "pass,..."},
    {"mlir-print-ir-before-all", "Print the IR to standard error before each pass",
     &OptOptions::printBeforeAll},
    {"mlir-print-ir-after-all", "Print the IR to standard error after each pass", &OptOptions::printAfterAll},
    {"mlir-print-ir-after-change", "With those flags, print only after a pass that changed the IR",
     &OptOptions::printOnlyChanges},
    {"mlir-print-ir-after-failure", "Print the IR only after a pass that failed",
     &OptOptions::printOnlyFailures},
    {"mlir-print-ir-module-scope", "With those flags, print the whole module", &OptOptions::printModuleScope},
    {"debug", "Run the LLVM_DEBUG(...) statements of your own passes", &OptOptions::debug},
    {"dump-pass-pipeline", "Print the pipeline to standard error", &OptOptions::dumpPipeline},
    {"mlir-timing", "Print the time of each phase to standard error", &OptOptions::timing},
    {"mlir-pass-statistics", "Print the counters of passes and patterns to standard error",
     &OptOptions::statistics},
    {"mlir-disable-threading", "Does nothing: minir has one thread", &OptOptions::ignored},
    {"mlir-print-op-on-diagnostic", "Does nothing: a diagnostic shows its line of the input",
     &OptOptions::ignored},
    {"show-dialects", "Print the names of the dialects", &OptOptions::showDialects},
    {"list-passes", "Print the passes and their options", &OptOptions::listPasses},
    {"help", "Print this text", &OptOptions::help},
    {"version", "Print the version", &OptOptions::version},
};

const Flag *findFlag(StringRef name) {
  if (name == "h" || name == "p")
    name = name == "h" ? "help" : "pass-pipeline";
  for (const Flag &flag : kFlags)
    if (flag.name == name)
      return &flag;
  return nullptr;
}

std::optional<bool> readTruthValue(StringRef text) {
  if (is_contained({"true", "True", "TRUE", "1"}, text))
    return true;
  if (is_contained({"false", "False", "FALSE", "0"}, text))
    return false;
  return std::nullopt;
}

void printHelpRow(const std::string &name, StringRef help, raw_ostream &os) {
  os << fmt::format("  {:45} ", name) << help << '\n';
}

LogicalResult refuseOption(raw_ostream &errors, const Twine &message) {
  errors << "error: " << message << '\n';
  return failure();
}

} // namespace

LogicalResult OptOptions::parse(ArrayRef<StringRef> arguments, raw_ostream &errors) {
  bool flagsHaveEnded = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i];
    if (argument == "--" && !flagsHaveEnded) {
      flagsHaveEnded = true;
      continue;
    }
    if (flagsHaveEnded || !argument.starts_with('-') || argument == "-") {
      if (argument.empty())
        return refuseOption(errors, "the name of the input file is empty");
      if (!input.empty())
        return refuseOption(errors,
                            "more than one input file: '" + input.str() + "' and '" + argument.str() + "'");
      input = argument;
      continue;
    }

    auto [name, value] = argument.drop_front(argument.starts_with("--") ? 2 : 1).split('=');
    const Flag *flag = findFlag(name);
    if (std::optional<LogicalResult> taken = flag ? std::nullopt : takeProgramFlag(arguments, i, errors)) {
      if (failed(*taken))
        return failure();
      continue;
    }
    if (!flag) {
      const PassRegistryEntry *pass = PassRegistryEntry::lookup(name);
      if (!pass)
        return refuseOption(errors, describeUnknownPass(name, "unknown flag or pass '" + argument.str() +
                                                                  "'; --help lists them"));
      passes.push_back({pass, value});
      continue;
    }
    bool hasValue = argument.contains('=');
    std::optional<bool> truth = hasValue ? readTruthValue(value) : true;
    if (flag->isOn && truth) {
      this->*flag->isOn = *truth;
      continue;
    }
    if (!flag->value)
      return refuseOption(errors, "'--" + name.str() + "' is true or false, not '" + value.str() + "'");
    if (!hasValue && i + 1 < arguments.size())
      value = arguments[++i];
    if (value.empty() && !(hasValue && flag->value == &OptOptions::outputMarker))
      return refuseOption(errors, "'" + argument.str() + "' needs a " + flag->valueName.str());
    // The lists of a flag that is given twice add up.
    if (flag->value == &OptOptions::printBefore || flag->value == &OptOptions::printAfter)
      value.split(flag->value == &OptOptions::printBefore ? passesToPrintBefore : passesToPrintAfter, ',');
    this->*flag->value = value;
    if (flag->isOn && flag->value != &OptOptions::explainedPattern)
      this->*flag->isOn = true;
  }
  if (input.empty())
    input = "-";
  return checkValues(errors);
}

LogicalResult OptOptions::checkValues(raw_ostream &errors) const {
  auto fail = [&](const Twine &message) { return refuseOption(errors, message); };
  if (!pipeline.empty() && !passes.empty())
    return fail("--pass-pipeline cannot be combined with flags that name passes");
  for (StringRef limit : {elideLimit, hexLimit})
    if (int64_t count; !limit.empty() && limit.getAsInteger(10, count))
      return fail("'" + limit.str() + "' is not a number of elements");
  for (StringRef pass : concat<const StringRef>(passesToPrintBefore, passesToPrintAfter))
    if (!PassRegistryEntry::lookup(pass))
      return fail("there is no pass '" + pass.str() + "' to print the IR around; --help lists them");
  if (diagnosticsToVerify != "all" && diagnosticsToVerify != "only-expected")
    return fail("'--verify-diagnostics' is all or only-expected, not '" + diagnosticsToVerify.str() + "'");
  if (!traceFile.empty() && splitInput)
    return fail("--trace follows one module, so it cannot be combined with --split-input-file");
  if (!traceFile.empty() && (traceFile == input || traceFile == output || traceFile.ends_with(".mlir")))
    return fail("--trace would write a web page over '" + traceFile.str() + "'; try --trace=trace.html");
  if (int64_t count; !checkMaxSteps.empty() && (checkMaxSteps.getAsInteger(10, count) || count < 0))
    return fail("'" + checkMaxSteps.str() + "' is not a number of steps");
  return help || version ? success() : checkRequiredFlags(errors);
}

void OptOptions::printPasses(raw_ostream &os) {
  for (const PassRegistryEntry *pass : PassRegistryEntry::getAll()) {
    printHelpRow("--" + pass->argument, pass->description, os);
    for (StringRef rest = pass->optionsHelp; !rest.empty(); rest = rest.split('\n').second) {
      auto [name, description] = rest.split('\n').first.split(": ");
      printHelpRow("    " + name.str() + "=", description, os);
    }
  }
}

void OptOptions::printHelp(StringRef program, StringRef description, const DialectRegistry &registry,
                           raw_ostream &os) {
  os << description << "\n\nUsage: " << program
     << " [flags] [passes] [file, or - for standard input]\n\nFlags:\n";
  for (const Flag &flag : kFlags) {
    std::string usage = (flag.name.size() == 1 ? "-" : "--") + flag.name.str();
    if (flag.value)
      usage += flag.isOn ? "[=<" + flag.valueName.str() + ">]" : " <" + flag.valueName.str() + ">";
    printHelpRow(usage, flag.help, os);
  }
  printProgramFlags(os);
  os << "\nPasses, which run in the order given; options go as --pass=\"a=1 b=2\":\n";
  printPasses(os);
  os << "\nDialects: builtin";
  for (StringRef name : registry.getDialectNames())
    os << ", " << name;
  os << '\n';
}

OpPrintingFlags OptOptions::getPrintingFlags() const {
  OpPrintingFlags flags;
  if (int64_t limit; !elideLimit.getAsInteger(10, limit))
    flags.elideLargeElementsAttrs(limit);
  if (int64_t limit; !hexLimit.getAsInteger(10, limit))
    flags.printLargeElementsAttrWithHex(limit);
  return flags.printGenericOpForm(printGeneric)
      .useLocalScope(printLocalScope)
      .skipRegions(skipRegions)
      .assumeVerified(assumeVerified)
      .enableDebugInfo(printDebugInfo);
}

} // namespace minir::detail
