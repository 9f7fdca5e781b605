// The work of an `opt` tool: read, then for each part of the input parse, run the passes and print.
#include "minir/Tools/mlir-opt/MlirOptMain.h"

#include "Driver/ExpectedDiagnostics.h"
#include "Driver/OptOptions.h"
#include "Driver/OutputFile.h"
#include "Driver/WatchedRun.h"
#include "minir/Conversion/LowerToC.h"
#include "minir/IR/Verifier.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"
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

private:
  LogicalResult processParts();
  LogicalResult processPart(const Source &source);
  LogicalResult transform(const Source &source, MLIRContext &context, PassManager &passes);
  LogicalResult configure(PassManager &passes);
  OpPrintingFlags getPrintingFlags() const;
  raw_ostream &getOutput() { return file ? file->getStream() : out; }

  const DialectRegistry &registry;
  raw_ostream &out, &errors;
  OptOptions options;
  SourceFile input;
  std::optional<OutputFile> file;
  TimingReport timing;
};

OpPrintingFlags OptRun::getPrintingFlags() const {
  OpPrintingFlags flags;
  if (int64_t limit; !options.elideLimit.getAsInteger(10, limit))
    flags.elideLargeElementsAttrs(limit);
  return flags.printGenericOpForm(options.printGeneric)
      .useLocalScope(options.printLocalScope)
      .enableDebugInfo(options.printDebugInfo);
}

LogicalResult OptRun::configure(PassManager &passes) {
  if (!options.pipeline.empty()) {
    FailureOr<OpPassManager> pipeline = parsePassPipeline(options.pipeline, errors);
    if (failed(pipeline))
      return failure();
    static_cast<OpPassManager &>(passes) = std::move(*pipeline);
  }
  auto report = [&](const Twine &message) { return errors << "error: " << message << '\n', failure(); };
  for (auto [pass, passOptions] : options.passes)
    if (failed(pass->addToPipeline(passes, passOptions, report)))
      return failure();
  if (options.emitC)
    buildLowerToEmitCPipeline(passes);

  passes.enableVerifier(options.verifyEach);
  if (options.printBeforeAll || options.printAfterAll)
    passes.enableIRPrinting(
        [this](Pass *, Operation *) { return options.printBeforeAll; },
        [this](Pass *, Operation *) { return options.printAfterAll; }, /*printModuleScope=*/false,
        /*printAfterOnlyOnChange=*/false, /*printAfterOnlyOnFailure=*/false, errors, getPrintingFlags());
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

LogicalResult OptRun::transform(const Source &source, MLIRContext &context, PassManager &passes) {
  // A pass may report an error and still succeed.
  bool sawError = false;
  ScopedDiagnosticHandler watcher(&context, [&](Diagnostic &diagnostic) {
    sawError |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    return failure();
  });

  timing.start("Parser");
  OwningOpRef<ModuleOp> module = parseModule(source, ParserConfig(&context, /*verifyAfterParse=*/false));
  timing.stop();
  timing.start("Verifier");
  bool isValid = module && succeeded(verify(*module));
  timing.stop();
  if (!isValid || failed(runAndReport(passes, *module, options, errors)) || sawError)
    return failure();

  timing.start("Output");
  if (options.emitC && failed(emitc::translateToC(*module, getOutput())))
    return failure();
  if (!options.emitC) {
    module->print(getOutput(), getPrintingFlags().assumeVerified(options.verifyEach));
    getOutput() << '\n';
  }
  timing.stop();
  if (skipTeardown)
    leaveToExit(module.release().getOperation());
  return success();
}

LogicalResult OptRun::processPart(const Source &source) {
  auto owner = std::make_unique<MLIRContext>(registry);
  MLIRContext &context = *owner;
  if (skipTeardown)
    leaveToExit(owner.release());
  context.allowUnregisteredDialects(options.allowUnregistered);
  if (options.checkPatterns)
    context.setChecks(MLIRContext::Checks::All);
  SourceDiagnosticHandler printer(&context, errors);
  printer.addSource(source.name, input.getText());

  PassManager passes(&context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
  if (failed(configure(passes)))
    return failure();
  if (!options.verifyDiagnostics)
    return transform(source, context, passes);
  ExpectedDiagnostics expected(source, &context, printer);
  (void)transform(source, context, passes);
  return expected.finish();
}

LogicalResult OptRun::processParts() {
  StringRef name = options.input == "-" ? "<stdin>" : options.input;
  if (!options.splitInput)
    return processPart({name, input.getText(), 1, &input});

  constexpr StringRef kMarker = "// -----";
  skipTeardown = false;
  bool allSucceeded = true;
  unsigned line = 1;
  for (StringRef rest = input.getText();;) {
    size_t end = rest.find(kMarker);
    while (end != StringRef::npos &&
           rest.drop_front(end + kMarker.size()).starts_with('-')) // A longer rule is a comment.
      end = rest.find(kMarker, end + 1);
    allSucceeded &= succeeded(processPart({name, rest.take_front(end).str(), line}));
    if (end == StringRef::npos)
      return success(allSucceeded);
    getOutput() << kMarker << '\n';
    line += rest.take_front(end).count('\n') + 1;
    rest = rest.drop_front(end).split('\n').second;
  }
}

LogicalResult OptRun::run(ArrayRef<StringRef> arguments) {
  if (failed(options.parse(arguments, errors)))
    return failure();
  if (options.help)
    return OptOptions::printHelp(program, description, registry, out), success();
  if (options.version)
    return out << "minir " MINIR_VERSION ", which reads and prints the text of MLIR 21\n", success();

  if (std::string problem; failed(input.read(options.input, problem)))
    return errors << "error: " << problem << '\n', failure();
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
  detail::OptRun run(registry, outs(), errs());
  run.program = StringRef(argv[0]).drop_front(StringRef(argv[0]).rfind('/') + 1);
  run.description = description;
  run.skipTeardown = true;
  LogicalResult result = run.run(SmallVector<StringRef>(argv + 1, argv + argc));
  outs().flush();
  if (!outs().has_error())
    return result;
  errs() << "error: cannot write to standard output: " << outs().getErrorMessage() << '\n';
  return failure();
}

} // namespace minir
