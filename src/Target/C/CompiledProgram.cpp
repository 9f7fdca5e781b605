// Compiling and running: a copy of the functions is lowered and printed, and two child processes do the rest.
//
// No shell is involved, and no name from the input reaches a command line or a file name.
#include "minir/Target/C/CompiledProgram.h"

#include "Conversion/ToC/Spelling.h"
#include "Parser/SourceFile.h"
#include "Support/System.h"
#include "Target/C/Runtime.h"
#include "minir/Conversion/LowerToC.h"
#include "minir/IR/OwningOpRef.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"

#include <cerrno>
#include <cstdlib>

namespace minir {
namespace {

using namespace lowering;

/// None of these changes a floating-point result.
constexpr StringRef kCompilerFlags = "-std=c99 -O3 -w -ffp-contract=off -fno-math-errno -fno-trapping-math";
/// The program runs where it is built, and plain x86-64 has vectors of only four floats.
#if defined(__x86_64__)
constexpr StringRef kHostFlags = "-march=native";
#else
constexpr StringRef kHostFlags = "";
#endif
constexpr const char *kTemporaryFiles[] = {"/program.c", "/program.exe", "/in", "/out", "/log"};

/// Copies the entries, as `f0`, `f1` and so on, and after them all that they refer to.
OwningOpRef<ModuleOp> copyReachable(ArrayRef<func::FuncOp> entries) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(entries.front().getLoc());
  Builder builder(*module);
  SymbolTableCollection symbols;
  SmallVector<func::FuncOp> originals(entries.begin(), entries.end());
  DenseMap<Operation *, size_t> numbers;
  for (auto [number, entry] : enumerate(entries))
    numbers[entry] = number;

  for (size_t number = 0; number < originals.size(); ++number) {
    func::FuncOp original = originals[number], copy = cast<func::FuncOp>(original->clone());
    module->push_back(copy);
    copy.setName("f" + std::to_string(number));
    if (original.isExternal())
      return original.emitOpError() << "@" << original.getName() << " has no body to compile", nullptr;
    WalkResult walked = copy.walk([&](Operation *op) -> WalkResult {
      // It would be run as it stands, and could say anything.
      if (op->getName().getDialectNamespace() == "emitc")
        return LogicalResult(op->emitOpError("is C already, which is not run on request of an input"));
      if (!isa<func::CallOp, func::ConstantOp>(op))
        return WalkResult::advance();
      StringRef attrName = isa<func::CallOp>(op) ? "callee" : "value";
      auto callee =
          symbols.lookupNearestSymbolFrom<func::FuncOp>(original, op->getAttrOfType<SymbolRefAttr>(attrName));
      if (!callee)
        return LogicalResult(op->emitOpError("refers to no func.func"));
      if (numbers.try_emplace(callee, originals.size()).second)
        originals.push_back(callee);
      op->setAttr(attrName,
                  FlatSymbolRefAttr::get(builder.getContext(), "f" + std::to_string(numbers[callee])));
      return WalkResult::advance();
    });
    if (walked.wasInterrupted())
      return nullptr;
  }
  return module;
}

FailureOr<std::string> spellProgram(ArrayRef<func::FuncOp> entries) {
  for (func::FuncOp entry : entries)
    for (ArrayRef<Type> types : {entry.getArgumentTypes(), entry.getResultTypes()})
      for (Type type : types)
        if (!isCNumber(getElementTypeOrSelf(type)))
          return entry.emitOpError() << "has a value of type " << type
                                     << ", which compiled code cannot take or give";
  OwningOpRef<ModuleOp> module = copyReachable(entries);
  PassManager passes(entries.front().getContext());
  buildLowerToEmitCPipeline(passes);
  if (!module || failed(passes.run(*module)))
    return failure();
  FailureOr<std::string> code = spellModule(*module);
  if (failed(code))
    return failure();
  *code += spellMain(entries);
  return getPrelude(*code) + *code;
}

// Files and processes.

LogicalResult writeWholeFile(const std::string &path, StringRef bytes, Location loc) {
  raw_fd_ostream file(path);
  (file << bytes), file.close();
  if (file.has_error())
    return emitError(loc) << "cannot write '" << path << "': " << file.getErrorMessage();
  return success();
}

void appendWords(SmallVectorImpl<std::string> &command, StringRef text) {
  for (text = text.ltrim(); !text.empty(); text = text.ltrim()) {
    command.push_back(text.take_front(text.find_first_of(" \t\n")).str());
    text = text.drop_front(command.back().size());
  }
}

StringRef getEnvironment(const char *name, StringRef otherwise = "") {
  const char *value = std::getenv(name);
  return value && !StringRef(value).trim().empty() ? value : otherwise;
}

/// Runs `command` on the files `in`, `out` and `log` of `directory`. If it fails, the error has its log.
LogicalResult runProcess(ArrayRef<std::string> command, const std::string &directory, const Twine &what,
                         Location loc) {
  std::string log = directory + "/log";
  host::ProcessOutcome outcome = host::runProcess(command, directory + "/in", directory + "/out", log);
  if (outcome.startError)
    return emitError(loc) << "cannot run " << what.str() << ": " << std::strerror(outcome.startError);
  if (outcome.exitCode == 0 && outcome.crash.empty())
    return success();

  constexpr size_t kMaxLogSize = 4000;
  detail::SourceFile logFile;
  std::string unreadable;
  StringRef said = succeeded(logFile.read(log, unreadable)) ? logFile.getText() : StringRef(unreadable);
  InFlightDiagnostic error = emitError(loc) << what.str();
  if (!outcome.crash.empty())
    error << " crashed (" << outcome.crash << ")";
  else
    error << " failed";
  return error << (said.empty() ? "" : ": ") << said.take_front(kMaxLogSize).rtrim().str();
}

// Arguments and results, in the form that Runtime.h describes.

LogicalResult appendArgument(Attribute argument, Type type, std::string &bytes, Location loc) {
  auto shaped = dyn_cast<ShapedType>(type);
  auto elements = dyn_cast<ElementsAttr>(argument);
  if (!shaped && isa<IntegerAttr, FloatAttr>(argument) && cast<TypedAttr>(argument).getType() == type)
    elements = DenseElementsAttr::get(RankedTensorType::get({}, type), argument);
  else if (!shaped || !elements || elements.getElementType() != shaped.getElementType() ||
           failed(verifyCompatibleShape(elements.getType(), shaped)))
    return emitError(loc) << "needs an argument of type " << type << ", not "
                          << (elements ? Attribute(TypeAttr::get(elements.getType())) : argument);

  int64_t rank = elements.getType().getRank();
  FailureOr<std::string> data = getCBytes(elements);
  if (failed(data) || (shaped && !shaped.hasRank() && rank > kMaxUnrankedRank))
    return emitError(loc) << "cannot pass this " << elements.getType() << " to compiled code";
  bytes.append(reinterpret_cast<const char *>(&rank), sizeof rank);
  for (int64_t size : elements.getType().getShape())
    bytes.append(reinterpret_cast<const char *>(&size), sizeof size);
  bytes += *data;
  return success();
}

template <class T> bool takeNumber(StringRef &bytes, T &number) {
  if (bytes.size() < sizeof number)
    return false;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes = bytes.drop_front(sizeof number);
  return true;
}

/// Null if `bytes` holds no such value.
Attribute takeResult(StringRef &bytes, Type type) {
  int64_t rank = 0;
  SmallVector<int64_t> shape;
  for (bool isWhole = takeNumber(bytes, rank); !isWhole || int64_t(shape.size()) < rank;)
    if (!isWhole || !takeNumber(bytes, shape.emplace_back()) || shape.back() < 0)
      return nullptr;
  Type elementType = getElementTypeOrSelf(type);
  size_t size = getNumBytes(elementType), storedSize = DenseElementsAttr::getElementByteSize(elementType);
  size_t count = ShapedType::tryGetNumElements(shape).value_or(INT64_MAX);
  if (count > bytes.size() / size)
    return nullptr;

  std::string stored = bytes.take_front(count * size).str();
  for (size_t i = 0; hasOddWidth(elementType) && i < count; ++i) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes.data() + i * size, size);
    bits &= maskOfWidth(getWidth(elementType)); // An element that was never written may hold anything.
    std::memcpy(&stored[i * storedSize], &bits, storedSize);
  }
  bytes = bytes.drop_front(count * size);
  auto elements = DenseElementsAttr::getFromRawBuffer(RankedTensorType::get(shape, elementType),
                                                      {stored.data(), count * storedSize});
  return isa<ShapedType>(type) ? elements : count == 1 ? elements.getSplatValue<Attribute>() : Attribute();
}

} // namespace

std::unique_ptr<CompiledProgram> CompiledProgram::compile(ArrayRef<func::FuncOp> entries,
                                                          StringRef extraFlags) {
  if (entries.empty())
    reportFatalError("CompiledProgram::compile needs a function");
  FailureOr<std::string> source = spellProgram(entries);
  if (failed(source))
    return nullptr;
  Location nowhere = UnknownLoc::get(entries.front().getContext());
  StringRef parent = getEnvironment("TMPDIR", "/tmp");
  std::unique_ptr<CompiledProgram> program(new CompiledProgram(entries));
  // The compiler would take a path that starts with a dash for a flag.
  std::string directory = program->files->makeDirectory((parent.starts_with("-") ? "./" : "") + parent.str());
  if (directory.empty()) {
    emitError(nowhere) << "cannot make a directory in '" << parent << "': " << std::strerror(errno);
    return nullptr;
  }
  program->directory = directory;
  for (const char *file : kTemporaryFiles)
    program->files->add(directory + file);

  SmallVector<std::string> command;
  for (StringRef words :
       {getEnvironment("CC", "cc"), kCompilerFlags, kHostFlags, getEnvironment("CFLAGS"), extraFlags})
    appendWords(command, words);
  command.append({directory + "/program.c", "-o", directory + "/program.exe", "-lm"});
  if (failed(writeWholeFile(directory + "/program.c", *source, nowhere)) ||
      failed(
          runProcess(command, directory, "the C compiler '" + command[0] + "' (CC names another)", nowhere)))
    return nullptr;
  return program;
}

CompiledProgram::CompiledProgram(ArrayRef<func::FuncOp> entries)
    : entries(entries.begin(), entries.end()), files(std::make_unique<host::TemporaryFiles>()) {}
CompiledProgram::~CompiledProgram() = default;

FailureOr<CompiledProgram::Outcome> CompiledProgram::run(func::FuncOp entry, ArrayRef<Attribute> arguments,
                                                         int64_t numCalls) const {
  size_t number = find(entries, entry) - entries.begin();
  if (number == entries.size() || numCalls < 1)
    reportFatalError("CompiledProgram::run needs one of the entries, and at least one call");
  if (arguments.size() != entry.getNumArguments())
    return entry.emitOpError() << "takes " << entry.getNumArguments() << " arguments, but is given "
                               << arguments.size();
  Location loc = entry.getLoc();
  std::string bytes, problem;
  for (auto [argument, type] : zip(arguments, entry.getArgumentTypes()))
    if (failed(appendArgument(argument, type, bytes, loc)))
      return failure();
  std::string command[] = {directory + "/program.exe", std::to_string(number), std::to_string(numCalls)};
  if (failed(writeWholeFile(directory + "/in", bytes, loc)) ||
      failed(runProcess(command, directory, "the compiled code", loc)))
    return failure();
  detail::SourceFile output;
  if (failed(output.read(directory + "/out", problem)))
    return emitError(loc) << problem;

  Outcome outcome;
  StringRef rest = output.getText();
  for (Type type : entry.getResultTypes())
    outcome.results.push_back(takeResult(rest, type));
  for (double seconds; takeNumber(rest, seconds);)
    outcome.seconds.push_back(seconds);
  if (is_contained(outcome.results, Attribute()) || int64_t(outcome.seconds.size()) != numCalls)
    return emitError(loc) << "the compiled code gave results that cannot be read";
  return outcome;
}

} // namespace minir
