// Compiling and running: two child processes, and the bytes that go to and from the second.
#include "minir/Target/C/CompiledProgram.h"

#include "Parser/SourceFile.h"
#include "Target/C/BuildFolder.h"
#include "Target/C/Formulas/Spelling.h"
#include "Target/C/Runtime.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Interpreter/RuntimeValue.h"
#include "minir/Support/STLExtras.h"

#include <cstring>

namespace minir {
namespace {

using namespace lowering;

LogicalResult writeData(const ProgramSource &source, raw_ostream &file) {
  for (auto [elements, loc] : source.data) {
    FailureOr<std::string> bytes = getCBytes(elements, loc);
    if (failed(bytes))
      return failure();
    file << *bytes;
  }
  return success();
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
  FailureOr<std::string> data = getCBytes(elements, loc);
  if (failed(data))
    return failure();
  if (shaped && !shaped.hasRank() && rank > kMaxUnrankedRank)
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
  if (!takeNumber(bytes, rank))
    return nullptr;
  while (int64_t(shape.size()) < rank)
    if (!takeNumber(bytes, shape.emplace_back()) || shape.back() < 0)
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
  if (isa<ShapedType>(type))
    return elements;
  return count == 1 ? elements.getSplatValue<Attribute>() : Attribute();
}

/// Prints what the program printed, and gathers the rest. It stops where the output makes no sense.
CompiledProgram::Outcome readOutput(StringRef bytes, TypeRange resultTypes,
                                    ArrayRef<std::pair<size_t, FunctionType>> externals, raw_ostream &os) {
  CompiledProgram::Outcome outcome;
  while (true) {
    auto [text, record] = bytes.split('\0');
    os << text;
    bytes = record;
    int64_t tag = 0;
    if (!takeNumber(bytes, tag))
      return outcome;
    if (double seconds = 0; tag == kTimeTag && takeNumber(bytes, seconds))
      outcome.seconds.push_back(seconds);
    const auto *printer = find_if(externals, [&](const auto &each) { return int64_t(each.first) == tag; });
    TypeRange types = printer != externals.end() ? TypeRange(printer->second.getInputs()) : TypeRange();
    for (Type type : tag == kResultsTag ? resultTypes : types) {
      Attribute value = takeResult(bytes, type);
      if (!value)
        return outcome;
      if (tag == kResultsTag)
        outcome.results.push_back(value);
      else
        printValue(value, os);
    }
  }
}

} // namespace

std::unique_ptr<CompiledProgram> CompiledProgram::compile(ArrayRef<func::FuncOp> entries,
                                                          StringRef extraFlags) {
  if (entries.empty())
    reportFatalError("CompiledProgram::compile needs a function");
  FailureOr<ProgramSource> source = spellProgram(entries);
  if (failed(source))
    return nullptr;
  std::unique_ptr<CompiledProgram> program(new CompiledProgram(entries));
  program->externals = source->externals;
  if (failed(program->folder->prepare()) ||
      failed(program->folder->write("data", [&](raw_ostream &file) { return writeData(*source, file); })) ||
      failed(program->folder->compile(source->text, "-O3 " + kHostFlags.str(), extraFlags)))
    return nullptr;
  return program;
}

CompiledProgram::CompiledProgram(ArrayRef<func::FuncOp> entries)
    : entries(entries.begin(), entries.end()),
      folder(std::make_unique<BuildFolder>(UnknownLoc::get(entries.front().getContext()))) {}
CompiledProgram::~CompiledProgram() = default;

FailureOr<CompiledProgram::Outcome> CompiledProgram::run(func::FuncOp entry, ArrayRef<Attribute> arguments,
                                                         int64_t numCalls, raw_ostream &os) const {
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
  std::string command[] = {folder->getProduct(), std::to_string(number), std::to_string(numCalls),
                           folder->getPath("data")};
  if (failed(folder->write("in", bytes)))
    return failure();
  LogicalResult status = folder->run(command, "the compiled code", loc);
  detail::SourceFile output;
  if (failed(output.read(folder->getPath("out"), problem)))
    return failed(status) ? status : emitError(loc) << problem;
  Outcome outcome = readOutput(output.getText(), entry.getResultTypes(), externals, os);
  if (failed(status))
    return failure();
  if (outcome.results.size() != entry.getResultTypes().size() || int64_t(outcome.seconds.size()) != numCalls)
    return emitError(loc) << "the compiled code gave results that cannot be read";
  return outcome;
}

} // namespace minir
