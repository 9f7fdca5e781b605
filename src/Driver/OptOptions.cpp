// The flags of an `opt` tool, which are mlir-opt's and a few more.
#include "Driver/OptOptions.h"

#include "Driver/CommandLine.h"
#include "Driver/LackingPasses.h"
#include "Pass/PassNameHints.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Support/StringExtras.h"

namespace minir::detail {

SmallVector<Flag, 0> OptOptions::getFlags() {
  return {
      {"o", "file", &output, "Write to this file, which is left as it was on any error"},
      {"pass-pipeline p", "pipeline", &pipeline, "Run a pipeline such as builtin.module(func.func(cse))"},
      {"allow-unregistered-dialect", "", &allowUnregistered,
       "Keep ops, types and attributes of unknown dialects"},
      {"split-input-file",
       "marker",
       {&splitInput, &inputMarker},
       "Treat the parts between '// -----' lines as separate files"},
      {"output-split-marker", "marker", &outputMarker, "Print this line between the results of those parts",
       /*mayBeEmpty=*/true},
      {"no-implicit-module", "", &noImplicitModule,
       "Take the one op of the input as it is, with no module around it"},
      {"verify-diagnostics",
       "all|only-expected",
       {&verifyDiagnostics, &diagnosticsToVerify},
       "Check diagnostics against 'expected-error {{...}}' comments"},
      {"verify-roundtrip", "", &verifyRoundTrip,
       "Check that the input, printed in either form, parses to the same IR"},
      {"verify-each", "", &verifyEach, "Verify the IR after each pass (on by default)"},
      {"check-patterns", "", &checkPatterns,
       "Hold every pattern to the rewriter's contract, and verify what it touches"},
      {"explain",
       "pattern",
       {&explain, &explainedPattern},
       "Say why ops are left unfused, or why a pattern did not apply"},
      {"trace", "file", &traceFile, "Write a web page that steps through the rewrites"},
      {"check-rewrites",
       "prove",
       {&checkRewrites, &checkMode},
       "Run each function before and after every rewrite, and stop at a difference; or prove each"},
      {"check-rewrites-max-steps", "count", &checkMaxSteps, "Leave out functions whose run takes more steps"},
      {"emit-c", "", &emitC, "After the other passes, lower the module and print it as C"},
      {"mlir-print-op-generic", "", &printGeneric, "Print every op in generic form"},
      {"mlir-print-local-scope", "", &printLocalScope, "Print no aliases and no resources"},
      {"mlir-print-debuginfo", "", &printDebugInfo, "Print locations"},
      {"mlir-elide-elementsattrs-if-larger", "count", &elideLimit, "Leave out constants with more elements"},
      {"mlir-print-elementsattrs-with-hex-if-larger", "count", &hexLimit,
       "Print constants with more elements in hexadecimal; -1 for none"},
      {"mlir-print-skip-regions", "", &skipRegions, "Print regions as {...}"},
      {"mlir-print-assume-verified", "", &assumeVerified, "Print custom forms without verifying first"},
      {"mlir-print-ir-before", "pass,...", &passesToPrintBefore,
       "Print the IR to standard error before these passes"},
      {"mlir-print-ir-after", "pass,...", &passesToPrintAfter,
       "Print the IR to standard error after these passes"},
      {"mlir-print-ir-before-all", "", &printBeforeAll, "Print the IR to standard error before each pass"},
      {"mlir-print-ir-after-all", "", &printAfterAll, "Print the IR to standard error after each pass"},
      {"mlir-print-ir-after-change", "", &printOnlyChanges,
       "With those flags, print only after a pass that changed the IR"},
      {"mlir-print-ir-after-failure", "", &printOnlyFailures, "Print the IR only after a pass that failed"},
      {"mlir-print-ir-module-scope", "", &printModuleScope, "With those flags, print the whole module"},
      {"debug", "", &debug, "Run the LLVM_DEBUG(...) statements of your own passes"},
      {"dump-pass-pipeline", "", &dumpPipeline, "Print the pipeline to standard error"},
      {"mlir-timing", "", &timing, "Print the time of each phase to standard error"},
      {"mlir-pass-statistics", "", &statistics,
       "Print the counters of passes and patterns to standard error"},
      {"mlir-disable-threading", "", &ignored, "Does nothing: minir has one thread"},
      {"mlir-print-op-on-diagnostic", "", &ignored, "Does nothing: a diagnostic shows its line of the input"},
      {"show-dialects", "", &showDialects, "Print the names of the dialects"},
      {"list-passes", "", &listPasses, "Print the passes and their options"},
      {"help h", "", &help, "Print this text"},
      {"version", "", &version, "Print the version"},
  };
}

/// Makes one list of the lists that a flag was given, each with commas.
static void splitAtCommas(SmallVectorImpl<StringRef> &lists) {
  SmallVector<StringRef> items;
  for (StringRef list : lists)
    list.split(items, ',');
  lists.assign(items.begin(), items.end());
}

LogicalResult OptOptions::parse(ArrayRef<StringRef> arguments, raw_ostream &errors) {
  setLackingPassDescriber(describeLackingPass);
  auto readOther = [&](ArrayRef<StringRef>, size_t &position) -> std::optional<LogicalResult> {
    if (std::optional<LogicalResult> taken = takeProgramFlag(arguments, position, errors))
      return taken;
    auto [name, options] = splitFlag(arguments[position]);
    const PassRegistryEntry *pass = PassRegistryEntry::lookup(name);
    if (!pass)
      return refuseArguments(errors,
                             describeUnknownPass(name, "unknown flag or pass '" + arguments[position].str() +
                                                           "'; --help lists them"));
    passes.push_back({pass, options});
    return success();
  };
  if (failed(readFlags(getFlags(), arguments, errors, &input, readOther)))
    return failure();

  if (input.empty())
    input = "-";
  splitInput |= !inputMarker.empty();
  if (inputMarker.empty())
    inputMarker = kSplitMarker;
  verifyDiagnostics |= !diagnosticsToVerify.empty();
  splitAtCommas(passesToPrintBefore);
  splitAtCommas(passesToPrintAfter);
  return checkValues(errors);
}

LogicalResult OptOptions::checkValues(raw_ostream &errors) const {
  auto fail = [&](const Twine &message) { return refuseArguments(errors, message); };
  if (!pipeline.empty() && !passes.empty())
    return fail("--pass-pipeline cannot be combined with flags that name passes");
  for (StringRef limit : {elideLimit, hexLimit})
    if (int64_t count; !limit.empty() && limit.getAsInteger(10, count))
      return fail("'" + limit.str() + "' is not a number of elements");
  for (StringRef pass : concat<const StringRef>(passesToPrintBefore, passesToPrintAfter))
    if (!PassRegistryEntry::lookup(pass))
      return fail("there is no pass '" + pass.str() + "' to print the IR around; --help lists them");
  if (!is_contained({"", "all", "only-expected"}, diagnosticsToVerify))
    return fail("'--verify-diagnostics' is all or only-expected, not '" + diagnosticsToVerify.str() + "'");
  if (!is_contained({"", "prove"}, checkMode))
    return fail("'--check-rewrites' stands alone or is prove, not '" + checkMode.str() + "'");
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
  printFlags(OptOptions().getFlags(), os);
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
