// The work of an `opt` tool: read, then for each part of the input parse, run the passes and print.
#include "minir/Tools/mlir-opt/MlirOptMain.h"

#include "Driver/ExpectedDiagnostics.h"
#include "Driver/OptOptions.h"
#include "Driver/OutputFile.h"
#include "Driver/WatchedRun.h"
#include "Host/Process.h"
#include "Support/System.h"
#include "minir/Conversion/LowerToC.h"
#include "minir/IR/Verifier.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Rules/Rules.h"
#include "minir/Support/Debug.h"
#include "minir/Support/STLExtras.h"
#include "minir/Target/C/CEmitter.h"

namespace minir::detail {
namespace {

class OptRun {
public:
  OptRun(const DialectRegistry &registry, raw_ostream &out, raw_ostream &errors)
      : registry(registry), out(out), errors(errors) {}
  LogicalResult run(ArrayRef<StringRef> arguments);

  StringRef program = "minir-opt", description = "";
  /// Freeing a large module takes a good part of the run, and is pointless just before the process ends.
  bool skipTeardown = false;
  /// Whether the run may end the process.
  bool isMain = false;

private:
  bool answerQuestion();
  LogicalResult processParts();
  LogicalResult processPart(const Source &source);
  LogicalResult transform(Source source, MLIRContext &context, PassManager &passes);
  LogicalResult configure(PassManager &passes);
  raw_ostream &getOutput() { return file ? file->getStream() : out; }

  const DialectRegistry &registry;
  raw_ostream &out, &errors;
  OptOptions options;
  SourceFile input;
  std::optional<OutputFile> file;
  TimingReport timing;
};

LogicalResult OptRun::configure(PassManager &passes) {
  if (!options.pipeline.empty()) {
    FailureOr<OpPassManager> pipeline = parsePassPipeline(options.pipeline, errors);
    if (failed(pipeline))
      return failure();
    static_cast<OpPassManager &>(passes) = std::move(*pipeline);
  }
  auto report = [&](const Twine &message) {
    errors << "error: " << message << '\n';
    return failure();
  };
  for (auto [pass, passOptions] : options.passes)
    if (failed(pass->addToPipeline(passes, passOptions, report)))
      return failure();
  if (options.emitC)
    buildLowerToEmitCPipeline(passes);

  passes.enableVerifier(options.verifyEach);
  if (options.dumpPipeline) {
    passes.printAsTextualPipeline(errors << "Pass Manager with " << passes.size() << " passes:\n");
    errors << '\n';
  }
  bool printsAfterAll =
      options.printAfterAll || (options.printOnlyFailures && options.passesToPrintAfter.empty());
  if (options.printBeforeAll || printsAfterAll || !options.passesToPrintBefore.empty() ||
      !options.passesToPrintAfter.empty())
    passes.enableIRPrinting(
        [this](Pass *pass, Operation *) {
          return options.printBeforeAll || is_contained(options.passesToPrintBefore, pass->getArgument());
        },
        [this, printsAfterAll](Pass *pass, Operation *) {
          return printsAfterAll || is_contained(options.passesToPrintAfter, pass->getArgument());
        },
        options.printModuleScope, options.printOnlyChanges, options.printOnlyFailures, errors,
        options.getPrintingFlags());
  if (options.timing)
    passes.enableTiming(timing);
  if (options.statistics)
    passes.enableStatistics(errors);
  return success();
}

/// The end of the process frees `object` at no cost. Until then it stays reachable, for leak checkers.
template <class T> void leaveToExit(T *object) {
  [[maybe_unused]] static T *volatile kept;
  kept = object;
}

/// Prints `op` in both forms, and compares what each parses to with it. A custom form may tidy up, as by
/// leaving out an unused operand of a map, so a difference there is only a warning.
LogicalResult verifyRoundTrip(Operation *op) {
  auto print = [](Operation *each, bool isGeneric) {
    std::string text;
    raw_string_ostream os(text);
    each->print(os, OpPrintingFlags().printGenericOpForm(isGeneric).assumeVerified());
    return text;
  };
  std::string expected = print(op, /*isGeneric=*/true);
  for (bool isGeneric : {false, true}) {
    // A context of its own, so that resources keep their names.
    MLIRContext context(op->getContext()->getDialectRegistry());
    context.allowUnregisteredDialects(op->getContext()->allowsUnregisteredDialects());
    OwningOpRef<Operation *> copy = parseSourceString(print(op, isGeneric), &context, "<round trip>");
    if (copy && print(*copy, /*isGeneric=*/true) == expected)
      continue;
    if (!copy || isGeneric)
      return op->emitError() << "the " << (isGeneric ? "generic" : "custom")
                             << " form of this op does not parse to the same op";
    op->emitWarning("the custom form of this op parses to one whose generic form differs");
  }
  return success();
}

LogicalResult OptRun::transform(Source source, MLIRContext &context, PassManager &passes) {
  // A pass may report an error and still succeed.
  bool sawError = false;
  ScopedDiagnosticHandler watcher(&context, [&](Diagnostic &diagnostic) {
    sawError |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    return failure();
  });

  timing.start("Parser");
  ExternalResources resources;
  source.externalResources = &resources;
  ParserConfig config(&context, /*verifyAfterParse=*/false);
  OwningOpRef<Operation *> root;
  if (options.noImplicitModule)
    root = parseSoleOp(source, config);
  else
    root = parseModule(source, config);
  timing.stop();
  timing.start("Verifier");
  bool isValid =
      root && succeeded(verify(*root)) && (!options.verifyRoundTrip || succeeded(verifyRoundTrip(*root)));
  timing.stop();
  if (!isValid || failed(runAndReport(passes, *root, input.getText(), options, errors)) || sawError)
    return failure();

  timing.start("Output");
  if (options.emitC && !isa<ModuleOp>(*root))
    return root->emitOpError("is no module, which --emit-c needs");
  if (options.emitC && failed(emitc::translateToC(cast<ModuleOp>(*root), getOutput())))
    return failure();
  if (!options.emitC) {
    printWithResources(
        *root, getOutput(),
        options.getPrintingFlags().assumeVerified(options.verifyEach || options.assumeVerified), resources);
    getOutput() << '\n';
  }
  timing.stop();
  if (skipTeardown)
    leaveToExit(root.release());
  return success();
}

std::string describeLackOfMemory(const Source &source) {
  return std::string(source.name) + ':' + std::to_string(source.firstLine) +
         ":1: error: there is not enough memory for this module\n";
}

LogicalResult OptRun::processPart(const Source &source) try {
  if (isMain)
    host::exitWhenMemoryRunsOut(describeLackOfMemory(source));
  auto owner = std::make_unique<MLIRContext>(registry);
  MLIRContext &context = *owner;
  if (skipTeardown)
    leaveToExit(owner.release());
  context.allowUnregisteredDialects(options.allowUnregistered);
  if (options.checkPatterns)
    context.setChecks(MLIRContext::Checks::All);
  SourceDiagnosticHandler printer(&context, errors);
  printer.addSource(source.name, input.getText());

  PassManager passes(
      &context, options.noImplicitModule ? PassManager::getAnyOpAnchorName() : ModuleOp::getOperationName(),
      PassManager::Nesting::Implicit);
  if (failed(configure(passes)))
    return failure();
  if (!options.verifyDiagnostics)
    return transform(source, context, passes);
  ExpectedDiagnostics expected(source, &context, printer, options.diagnosticsToVerify == "only-expected");
  (void)transform(source, context, passes);
  return expected.finish();
} catch (const std::bad_alloc &) {
  errors << describeLackOfMemory(source);
  return failure();
}

LogicalResult OptRun::processParts() {
  StringRef name = options.getInputName();
  if (!options.splitInput)
    return processPart({name, input.getText(), 1, &input});

  StringRef marker = options.inputMarker;
  skipTeardown = false;
  bool allSucceeded = true;
  unsigned line = 1;
  for (StringRef rest = input.getText();;) {
    size_t end = rest.find(marker);
    // A longer rule is a comment.
    while (end != StringRef::npos && marker.ends_with('-') &&
           rest.drop_front(end + marker.size()).starts_with('-'))
      end = rest.find(marker, end + 1);
    allSucceeded &= succeeded(processPart({name, rest.take_front(end).str(), line}));
    if (end == StringRef::npos)
      return success(allSucceeded);
    if (!options.outputMarker.empty())
      getOutput() << options.outputMarker << '\n';
    line += rest.take_front(end).count('\n') + 1;
    rest = rest.drop_front(end).split('\n').second;
  }
}

/// For the flags that only ask for something. Says whether one was given.
bool OptRun::answerQuestion() {
  SmallVector<StringRef> dialects = registry.getDialectNames();
  dialects.push_back("builtin");
  sort(dialects);
  if (options.help)
    OptOptions::printHelp(program, description, registry, out);
  else if (options.version)
    out << "minir " MINIR_VERSION ", which reads and prints the text of MLIR 21\n";
  else if (options.showDialects)
    out << "Available Dialects: " << join(dialects, ",") << '\n';
  else if (options.listPasses)
    OptOptions::printPasses(out);
  else
    return false;
  return true;
}

LogicalResult OptRun::run(ArrayRef<StringRef> arguments) {
  [[maybe_unused]] static const bool hasRules = [] { // Once, whichever passes the tool has registered.
    registerPass([] { return createApplyRulesPass(); });
    return true;
  }();
  if (failed(options.parse(arguments, errors)))
    return failure();
  if (answerQuestion())
    return success();
  if (options.debug)
    DebugFlag = true;
  if (std::string problem; failed(input.read(options.input, problem))) {
    errors << "error: " << problem << '\n';
    return failure();
  }
  if (options.output != "-")
    file.emplace(options.output);
  LogicalResult result = failure(failed(processParts()) || (file && failed(file->commit(errors))));
  if (options.timing)
    timing.print(errors);
  return result;
}

} // namespace
} // namespace minir::detail

namespace minir {

LogicalResult MlirOptMain(ArrayRef<StringRef> arguments, const DialectRegistry &registry, raw_ostream &out,
                          raw_ostream &errors) {
  return detail::OptRun(registry, out, errors).run(arguments);
}

LogicalResult MlirOptMain(int argc, char **argv, StringRef description, const DialectRegistry &registry) {
  host::explainCrashes();
  detail::OptRun run(registry, outs(), errs());
  run.program = StringRef(argv[0]).drop_front(StringRef(argv[0]).rfind('/') + 1);
  run.description = description;
  run.skipTeardown = true;
  run.isMain = true;
  LogicalResult result = run.run(SmallVector<StringRef>(argv + 1, argv + argc));
  outs().flush();
  if (!outs().has_error())
    return result;
  errs() << "error: cannot write to standard output: " << outs().getErrorMessage() << '\n';
  return failure();
}

} // namespace minir
