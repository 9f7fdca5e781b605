// The work of minir-check: read the files, pair up their functions, and report a verdict on each pair.
#include "minir/Tools/mlir-check/MlirCheckMain.h"

#include "Check/RuleCheck.h"
#include "Driver/OutputFile.h"
#include "Driver/VerdictReport.h"
#include "Parser/Source.h"
#include "Rules/Program.h"
#include "Support/Flags.h"
#include "minir/Check/Check.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/MapVector.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {
namespace {

class CheckRun {
public:
  CheckRun(const DialectRegistry &registry, raw_ostream &out, raw_ostream &errors)
      : context(registry), diagnostics(&context, errors), out(out), errors(errors) {}
  int run(ArrayRef<StringRef> arguments);

private:
  static constexpr int kWrong = 1, kUnchecked = 2, kUnproved = 3;
  /// By their names, which in a nested module start with that of the module.
  using Functions = MapVector<StringAttr, FunctionOpInterface>;

  SmallVector<Flag, 0> getFlags();
  LogicalResult checkFiles();
  LogicalResult checkRules();
  LogicalResult read(unsigned number);
  FailureOr<Functions> readFunctions(unsigned number);
  LogicalResult checkPair(StringRef name, FunctionOpInterface before, FunctionOpInterface after);
  FailureOr<SmallVector<Attribute>> readInput(StringRef text, FunctionOpInterface function);
  LogicalResult refuse(const Twine &message) { return emitError(UnknownLoc::get(&context), message); }

  SmallVector<StringRef> paths, inputs;
  StringRef entry, solver, smtFile;
  int64_t seed = 0;
  bool needsProof = false, asJson = false, emitsSmt = false, allowsUnregistered = false;
  bool wantsHelp = false, wantsVersion = false;
  CheckOptions options;

  SourceFile files[2];
  MLIRContext context;
  SourceDiagnosticHandler diagnostics;
  OwningOpRef<ModuleOp> modules[2];
  VerdictReport report;
  raw_ostream &out, &errors;
};

SmallVector<Flag, 0> CheckRun::getFlags() {
  return {
      {"prove", "", &needsProof, "Exit with 3 if something is only tested"},
      {"json", "", &asJson, "Print the verdicts as JSON"},
      {"entry", "name", &entry, "Check only this function or rule"},
      {"input", "values", &inputs, "Also try these arguments, such as '7, dense<[1, 2]>'; may be repeated"},
      {"solver", "program", &solver, "z3, cvc5, a path, or none; by default the first of the two on PATH"},
      {"timeout", "seconds", &options.solverSeconds, "How long the solver may take for one question"},
      {"emit-smt",
       "file",
       {&emitsSmt, &smtFile},
       "Print the questions for the solver, or write them to a file"},
      {"tests", "number", &options.numInputs, "How many inputs to try where there is no proof"},
      {"seed", "number", &seed, "Seed the random inputs"},
      {"max-steps", "number", &options.tests.maxSteps, "Limit the ops run and elements written in one run"},
      {"allow-unregistered-dialect", "", &allowsUnregistered,
       "Accept unknown ops, as long as they are not run"},
      {"help h", "", &wantsHelp, "Print this text"},
      {"version", "", &wantsVersion, "Print the version"},
  };
}

/// Arguments are parted by the commas that are in no brackets.
FailureOr<SmallVector<Attribute>> CheckRun::readInput(StringRef text, FunctionOpInterface function) {
  SmallVector<std::string> parts(1, "");
  int depth = 0;
  for (char c : text) {
    depth += int(StringRef("<[(").contains(c)) - int(StringRef(">])").contains(c));
    if (c == ',' && depth == 0)
      parts.emplace_back();
    else
      parts.back() += c;
  }
  std::string problem;
  SmallVector<Attribute> arguments;
  if (parts.size() != function.getNumArguments())
    problem = "it takes " + std::to_string(function.getNumArguments()) + " arguments";
  for (size_t number = 0; number < parts.size() && problem.empty(); ++number) {
    ScopedDiagnosticHandler keepProblem(&context, [&](Diagnostic &error) { problem = error.str(); });
    Type type = function.getArgumentTypes()[number], literalType = type;
    auto shaped = dyn_cast<ShapedType>(type);
    if (shaped && shaped.hasStaticShape())
      literalType = RankedTensorType::get(shaped.getShape(), shaped.getElementType());
    StringRef part = StringRef(parts[number]).trim();
    Attribute value = parseAttribute(part, &context, part.contains(':') ? Type() : literalType);
    auto dense = dyn_cast_or_null<DenseElementsAttr>(value);
    auto typed = dyn_cast_or_null<TypedAttr>(value);
    bool fits = shaped ? dense && dense.getElementType() == shaped.getElementType() &&
                             succeeded(verifyCompatibleShape(dense.getType(), shaped))
                       : value && (typed ? typed.getType() == type : isa<ComplexType>(type));
    if (value && !fits)
      raw_string_ostream(problem) << "argument #" << number << " must be of type '" << type << "'";
    arguments.push_back(value);
  }
  if (!problem.empty())
    return refuse("--input '" + text.str() + "' does not fit @" + function.getName().str() + ": " + problem);
  return arguments;
}

LogicalResult CheckRun::checkPair(StringRef name, FunctionOpInterface before, FunctionOpInterface after) {
  options.inputs.clear();
  for (StringRef text : inputs) {
    FailureOr<SmallVector<Attribute>> arguments = readInput(text, before);
    if (failed(arguments))
      return failure();
    options.inputs.push_back(*arguments);
  }
  report.entries.push_back({"@" + name.str(), checkRefinement(before, after, options)});
  return success();
}

LogicalResult CheckRun::read(unsigned number) {
  if (std::string problem; failed(files[number].read(paths[number], problem)))
    return refuse(problem);
  if (paths[number] == "-")
    paths[number] = "<stdin>";
  diagnostics.addSource(paths[number], files[number].getText());
  report.sources[paths[number].str()] = files[number].getText();
  return success();
}

FailureOr<CheckRun::Functions> CheckRun::readFunctions(unsigned number) {
  if (failed(read(number)))
    return failure();
  modules[number] = parseModule({paths[number], files[number].getText(), 1, &files[number]}, &context);
  if (!modules[number])
    return failure();
  Functions functions;
  modules[number]->walk([&](FunctionOpInterface function) {
    std::string name = function.getName().str();
    for (Operation *outer = function->getParentOp(); outer->getParentOp(); outer = outer->getParentOp())
      if (StringAttr own = SymbolTable::getSymbolName(outer))
        name.insert(0, own.getValue().str() + "::@");
    while (functions.count(StringAttr::get(&context, name))) // Modules without names are told apart by order.
      name += "'";
    functions[StringAttr::get(&context, name)] = function;
  });
  return functions;
}

LogicalResult CheckRun::checkRules() {
  if (paths.size() > 1 || !inputs.empty())
    return refuse("a file of rules is checked alone, and without --input");
  if (std::string problem; failed(files[0].read(paths[0], problem)))
    return refuse(problem);
  FailureOr<std::vector<pdll::Rule>> rules = pdll::parseRules(files[0].getText(), paths[0], &context);
  if (failed(rules) || any_of(*rules, [](const pdll::Rule &rule) { return failed(pdll::compileRule(rule)); }))
    return failure();
  for (const pdll::Rule &rule : *rules)
    if (entry.empty() || entry == rule.name)
      report.entries.push_back({rule.name, check::checkRule(rule, options)});
  if (report.entries.empty())
    return refuse(entry.empty() ? "the file has no pattern" : "there is no pattern '" + entry.str() + "'");
  return success();
}

LogicalResult CheckRun::checkFiles() {
  if (any_of(paths, [](StringRef path) { return path.ends_with(".pdll"); }))
    return checkRules();
  FailureOr<Functions> before = readFunctions(0);
  if (failed(before))
    return failure();
  if (paths.size() == 1) {
    FunctionOpInterface source = before->lookup(StringAttr::get(&context, "src"));
    FunctionOpInterface target = before->lookup(StringAttr::get(&context, "tgt"));
    if (!source || !target || !entry.empty())
      return refuse(entry.empty() ? "one file must have the functions @src and @tgt; or give two files"
                                  : "--entry needs two files");
    return checkPair("tgt", source, target);
  }

  FailureOr<Functions> after = readFunctions(1);
  if (failed(after))
    return failure();
  entry.consume_front("@");
  for (auto &[name, function] : *before) {
    if (function.isExternal() || (!entry.empty() && name.getValue() != entry))
      continue;
    if (FunctionOpInterface rewritten = after->lookup(name)) {
      if (failed(checkPair(name.getValue(), function, rewritten)))
        return failure();
    } else if (!function.isPrivate() || !entry.empty()) { // A private one may have been inlined.
      Verdict missing;
      missing.reason = "the second file has no such function";
      missing.loc = function.getLoc();
      report.entries.push_back({"@" + name.getValue().str(), missing});
    }
  }
  if (report.entries.empty())
    return refuse(entry.empty() ? "the files have no function in common"
                                : "there is no function @" + entry.str());
  return success();
}

int CheckRun::run(ArrayRef<StringRef> arguments) {
  if (failed(readFlags(getFlags(), arguments, errors, &paths)))
    return kUnchecked;
  if (wantsVersion)
    out << "minir " MINIR_VERSION "\n";
  if (wantsHelp) {
    out << "Proves a rewrite right, or shows the input on which it is wrong. The last line starts with the\n"
           "verdict: proved or tested (exit status 0), wrong (1), or unchecked (2).\n\n"
           "Usage: minir-check [flags] BEFORE AFTER   compares the functions of the same name\n"
           "       minir-check [flags] FILE           compares @src with @tgt\n"
           "       minir-check [flags] RULES.pdll     checks each rule\n\nFlags:\n";
    printFlags(getFlags(), out);
  }
  if (wantsVersion || wantsHelp)
    return 0;
  if (paths.empty() || paths.size() > 2 || (emitsSmt && asJson)) {
    (void)refuseArguments(errors, emitsSmt && asJson ? "with --json, --emit-smt needs a file: --emit-smt=FILE"
                                                     : "give one file or two; --help says more");
    return kUnchecked;
  }

  options.solver = solver.str();
  options.tests.seed = seed;
  context.allowUnregisteredDialects(allowsUnregistered);
  std::optional<OutputFile> smt;
  if (!smtFile.empty())
    options.smt = &smt.emplace(smtFile).getStream();
  else if (emitsSmt)
    options.smt = &out;

  // Bad input gets a verdict too, which repeats its first error.
  Verdict refusal;
  ScopedDiagnosticHandler keepFirstError(&context, [&](Diagnostic &error) {
    if (error.getSeverity() == DiagnosticSeverity::Error && !refusal.loc) {
      refusal.reason = StringRef(error.str()).split('\n').first.str();
      refusal.loc = error.getLocation();
    }
    return failure();
  });
  if (failed(checkFiles()) || (smt && failed(smt->commit(errors)) && failed(refuse("--emit-smt has failed"))))
    report.entries = {{"bad input", refusal}};
  if (asJson)
    report.printJson(out);
  else
    report.print(out);

  switch (report.getWorst().verdict.kind) {
  case Verdict::Proved:
    return 0;
  case Verdict::Tested:
    return needsProof ? kUnproved : 0;
  case Verdict::Wrong:
    return kWrong;
  default:
    return kUnchecked;
  }
}

} // namespace
} // namespace minir::detail

int minir::MlirCheckMain(ArrayRef<StringRef> arguments, const DialectRegistry &registry, raw_ostream &out,
                         raw_ostream &errors) {
  return detail::CheckRun(registry, out, errors).run(arguments);
}
