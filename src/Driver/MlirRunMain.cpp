// The work of minir-run, in three steps that pass attributes along: get the arguments, run, give the results.
#include "minir/Tools/mlir-run/MlirRunMain.h"

#include "Driver/NativeRun.h"
#include "Driver/OutputFile.h"
#include "Driver/RunOptions.h"
#include "Host/Process.h"
#include "Parser/Source.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Interpreter/Npy.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/SetVector.h"
#include "minir/Target/C/CompiledProgram.h"

#include <fmt/format.h>
#include <list>

namespace minir::detail {
namespace {

class FunctionRun {
public:
  FunctionRun(const RunOptions &options, const DialectRegistry &registry, raw_ostream &out,
              raw_ostream &errors)
      : options(options), context(registry), diagnostics(&context, errors), out(out), errors(errors) {}
  LogicalResult run();

private:
  LogicalResult findEntry(ModuleOp module);
  LogicalResult makeUpWeights(ModuleOp module);
  FailureOr<SmallVector<Attribute>> getArguments();
  Attribute readArgument(StringRef text, Type type, unsigned number);
  Attribute readNpyArgument(StringRef path, Type type);
  Attribute makeArgumentOfShape(StringRef sizes, Type type, unsigned number);
  FailureOr<SmallVector<Attribute>> runCompiled(ArrayRef<Attribute> arguments);
  LogicalResult writeResults(ArrayRef<Attribute> results);
  template <class... Words> LogicalResult fail(const Words &...words) {
    ((errors << "error: ") << ... << words) << '\n';
    return failure();
  }

  const RunOptions &options;
  MLIRContext context;
  SourceDiagnosticHandler diagnostics;
  raw_ostream &out, &errors;
  FunctionOpInterface function;
};

/// The only function, or `main`, or else the only one that nothing refers to.
StringRef getDefaultEntry(ModuleOp module, ArrayRef<FunctionOpInterface> defined) {
  if (defined.size() == 1)
    return defined[0].getName();
  SetVector<StringRef> roots;
  for (FunctionOpInterface each : defined)
    roots.insert(each.getName());
  if (roots.contains("main"))
    return "main";
  DenseSet<StringRef> used;
  if (auto uses = SymbolTable::getSymbolUses(&module.getBodyRegion()))
    for (const SymbolTable::SymbolUse &use : *uses)
      used.insert(use.getSymbolRef().getLeafReference().getValue());
  roots.remove_if([&](StringRef name) { return used.contains(name); });
  return roots.size() == 1 ? roots.front() : "main";
}

LogicalResult FunctionRun::findEntry(ModuleOp module) {
  SmallVector<FunctionOpInterface> defined;
  module.walk([&](FunctionOpInterface each) {
    if (!each.isExternal())
      defined.push_back(each);
  });
  StringRef name = options.entry;
  name.consume_front("@");
  if (name.empty())
    name = getDefaultEntry(module, defined);
  std::string names;
  for (auto [number, each] : enumerate(defined)) {
    // One at the top level hides any in nested modules.
    if (each.getName() == name && (!function || each->getParentOp() == module))
      function = each;
    if (number <= 10)
      names += (number ? ", " : "; there is ") + (number == 10 ? "..." : "@" + each.getName().str());
  }
  return function ? success()
                  : fail("no function with a body is named @", name, names, " (choose with --entry)");
}

/// Replaces each constant whose data was left out of the file. Those of one name get the same elements, but
/// each `__elided__` its own. They lie between 0 and 1, which also suits a variance or a subscript.
LogicalResult FunctionRun::makeUpWeights(ModuleOp module) {
  Random random(~uint64_t(*options.seed));
  DenseMap<Attribute, Attribute> named;
  int64_t bytesLeft = options.limits.maxBytes;
  auto fill = [&](Operation *op) -> WalkResult {
    for (unsigned slot = 0; slot < op->getAttrSlots().size(); ++slot) {
      auto weights = dyn_cast_or_null<DenseResourceElementsAttr>(op->getAttrSlots()[slot]);
      if (!weights || weights.getRawHandle().hasBlob() ||
          !DenseElementsAttr::isValidElementType(weights.getElementType()))
        continue;
      Attribute &madeUp = named[weights];
      if (!madeUp || weights.getRawHandle().getKey() == "__elided__") {
        int64_t count = weights.getType().tryGetNumElements().value_or(INT64_MAX);
        int64_t elementSize = DenseElementsAttr::getElementByteSize(weights.getElementType());
        if (count > bytesLeft / std::max<int64_t>(elementSize, 1))
          return op->emitOpError("has more weights to make up than --max-bytes allows");
        bytesLeft -= count * elementSize;
        madeUp = makeRandomValue(weights.getType(), RandomValues::Tiny, random);
      }
      op->setAttrSlot(slot, madeUp);
    }
    return WalkResult::advance();
  };
  return failure(module.walk(fill).wasInterrupted());
}

Attribute FunctionRun::readNpyArgument(StringRef path, Type type) {
  SourceFile file;
  if (std::string problem; failed(file.read(path, problem))) {
    (void)fail(problem);
    return {};
  }
  ScopedDiagnosticHandler nameTheFile(&context,
                                      [&](Diagnostic &error) { (void)fail(path, ": ", error.str()); });
  DenseElementsAttr elements =
      parseNpy(file.getText(), getElementTypeOrSelf(type), UnknownLoc::get(&context));
  if (elements && !isa<ShapedType>(type) && elements.getType().getRank() == 0)
    return elements.getSplatValue<Attribute>();
  return elements;
}

Attribute FunctionRun::makeArgumentOfShape(StringRef sizes, Type type, unsigned number) {
  SmallVector<int64_t, 4> shape;
  for (StringRef rest = sizes; !rest.empty(); rest = rest.split('x').second)
    if (rest.split('x').first.getAsInteger(10, shape.emplace_back()) || shape.back() < 0) {
      (void)fail("'", sizes, "' is not a shape such as 4x8");
      return {};
    }
  Type elementType = getElementTypeOrSelf(type);
  if (ShapedType::tryGetNumElements(shape).value_or(INT64_MAX) > options.limits.maxBytes / 8 ||
      !DenseElementsAttr::isValidElementType(elementType)) {
    (void)fail("cannot make up ", sizes, " elements of type '", elementType, "'");
    return {};
  }
  Random random(Random(options.seed.value_or(0)).next() + number);
  return makeRandomValue(RankedTensorType::get(shape, elementType), RandomValues::Mixed, random);
}

/// The interpreter sees to it that the argument fits `type`. Here, that only completes what the text omits.
Attribute FunctionRun::readArgument(StringRef text, Type type, unsigned number) {
  if (text.consume_front("@") || text.ends_with(".npy"))
    return readNpyArgument(text, type);
  if (text.consume_front("random:"))
    return makeArgumentOfShape(text, type, number);
  ScopedDiagnosticHandler nameTheInput(&context, [&](Diagnostic &error) {
    (void)fail("in the --input for argument #", number, ": ", error.str());
  });
  return parseAttribute(text, &context, text.contains(':') ? Type() : type);
}

FailureOr<SmallVector<Attribute>> FunctionRun::getArguments() {
  size_t numArguments = function.getNumArguments(), numGiven = options.inputs.size();
  if (numGiven > numArguments || (numGiven < numArguments && !options.seed))
    return fail("@", function.getName(), " takes ", numArguments, " arguments, but --input gives ", numGiven,
                numGiven < numArguments ? "; --seed=N makes up the rest" : "");
  SmallVector<Attribute> arguments(numArguments, Attribute());
  for (auto [number, text] : enumerate(options.inputs)) {
    if (text == "random")
      continue;
    arguments[number] = readArgument(text, function.getArgumentTypes()[number], number);
    if (!arguments[number])
      return failure();
  }
  if (failed(completeArguments(function, arguments, RandomValues::Mixed, options.seed.value_or(0),
                               options.limits)))
    return failure();
  return arguments;
}

FailureOr<SmallVector<Attribute>> FunctionRun::runCompiled(ArrayRef<Attribute> arguments) {
  auto entry = dyn_cast<func::FuncOp>(function.getOperation());
  if (!entry)
    return LogicalResult(function.emitOpError("cannot be lowered to C"));
  std::unique_ptr<CompiledProgram> program = CompiledProgram::compile(entry);
  if (!program)
    return failure();
  FailureOr<CompiledProgram::Outcome> outcome =
      program->run(entry, arguments, options.repeat.value_or(1), out);
  if (failed(outcome))
    return failure();
  if (options.repeat) {
    sort(outcome->seconds);
    errors << fmt::format("CPU time of {} calls: least {:.3f} ms, median {:.3f} ms\n", *options.repeat,
                          1000 * outcome->seconds.front(),
                          1000 * outcome->seconds[outcome->seconds.size() / 2]);
  }
  return outcome->results;
}

/// No file is replaced until all are ready.
LogicalResult FunctionRun::writeResults(ArrayRef<Attribute> results) {
  std::list<OutputFile> files;
  for (auto [number, result] : enumerate(results)) {
    if (options.outputs.empty() || options.outputs[number] == "-") {
      printValue(result, out);
      continue;
    }
    auto elements = dyn_cast<DenseElementsAttr>(result);
    Type type = function.getResultTypes()[number];
    if (!elements && !DenseElementsAttr::isValidElementType(type))
      return fail("NumPy has no type for '", type, "'");
    if (!elements)
      elements = DenseElementsAttr::get(RankedTensorType::get({}, type), result);
    if (failed(
            writeNpy(elements, files.emplace_back(options.outputs[number]).getStream(), function.getLoc())))
      return failure();
  }
  return success(all_of(files, [&](OutputFile &file) { return succeeded(file.close(errors)); }) &&
                 all_of(files, [&](OutputFile &file) { return succeeded(file.commit(errors)); }));
}

LogicalResult FunctionRun::run() try {
  SourceFile file;
  if (std::string problem; failed(file.read(options.file, problem)))
    return fail(problem);
  StringRef name = options.file == "-" ? "<stdin>" : options.file;
  diagnostics.addSource(name, file.getText());
  context.allowUnregisteredDialects(options.allowUnregistered);
  OwningOpRef<ModuleOp> module = parseModule({name, file.getText(), 1, &file}, &context);
  if (module && needsNativeRun(*module, options))
    return runNatively(*module, options, out, errors);
  if (!module || failed(findEntry(*module)) || (options.seed && failed(makeUpWeights(*module))))
    return failure();
  if (!options.outputs.empty() && options.outputs.size() != function.getNumResults())
    return fail("@", function.getName(), " has ", function.getNumResults(), " results, but --output gives ",
                options.outputs.size());

  FailureOr<SmallVector<Attribute>> arguments = getArguments();
  if (failed(arguments))
    return failure();
  FailureOr<SmallVector<Attribute>> results =
      options.compile ? runCompiled(*arguments)
                      : interpretFunction(function, *arguments, out, options.limits);
  return failed(results) ? failure() : writeResults(*results);
} catch (const std::bad_alloc &) {
  return fail("there is not enough memory to run this module");
}

} // namespace
} // namespace minir::detail

minir::LogicalResult minir::MlirRunMain(ArrayRef<StringRef> arguments, const DialectRegistry &registry,
                                        raw_ostream &out, raw_ostream &errors) {
  if (&errors == &errs()) // The process is the tool.
    host::exitWhenMemoryRunsOut("error: there is not enough memory to run this module\n");
  detail::RunOptions options;
  if (failed(options.parse(arguments, errors)))
    return failure();
  if (options.help)
    detail::RunOptions::printHelp(out);
  else if (options.version)
    out << "minir " MINIR_VERSION "\n";
  else
    return detail::FunctionRun(options, registry, out, errors).run();
  return success();
}
