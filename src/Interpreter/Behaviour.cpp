// Running a function on an Input, and putting a run into words.
#include "Interpreter/Behaviour.h"

#include "Interpreter/Semantics.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/TypeUtilities.h"

namespace minir::detail {

Behaviour FunctionRunner::run(const Input &newInput, int64_t maxSteps) {
  input = &newInput;
  ScopedDiagnosticHandler keepError(function.getContext(), [&](Diagnostic &error) {
    behaviour.error = error.str();
    behaviour.errorLoc = error.getLocation();
  });
  std::string printed;
  raw_string_ostream os(printed);
  interpreter.setLimits({.maxSteps = maxSteps, .maxJumps = maxSteps});
  RunOutcome outcome =
      interpreter.run(function, ArrayRef<Attribute>(input->values).take_front(space.numArguments), os);
  behaviour.status = behaviour.failedAssertion ? RunOutcome::Finished : outcome.status;
  behaviour.results = std::move(outcome.results);
  behaviour.printed += printed;
  behaviour.hasUnequalSizes = outcome.unequalSizes.has_value();
  behaviour.numSteps = outcome.numSteps;
  return std::exchange(behaviour, {});
}

void FunctionRunner::prepare(MutableArrayRef<RuntimeValue> arguments) {
  SmallVector<RuntimeValue, 4> values(arguments.begin(), arguments.end());
  for (size_t number = arguments.size(); number < space.types.size(); ++number)
    values.push_back(interpreter.fromAttribute(input->values[number], space.types[number]));
  if (succeeded(interpreter.status()))
    replaceValues(values);
  if (!input->starts.empty() && succeeded(interpreter.status()))
    share(values);
  if (failed(interpreter.status()))
    return;
  for (auto [number, value] : enumerate(values)) {
    behaviour.memory.push_back(isa<BaseMemRefType>(space.types[number]) ? value.array : nullptr);
    if (number < arguments.size())
      arguments[number] = value;
    else
      value.array->getOwner().lifetime = Array::Lifetime::Global;
  }
}

/// Makes each memref that has a start a view of the one memory for its element type.
void FunctionRunner::share(MutableArrayRef<RuntimeValue> values) {
  DenseMap<Type, int64_t> sizes;
  DenseMap<Type, ArrayPtr> memories;
  for (auto [value, start] : zip(values, input->starts))
    if (start >= 0) {
      int64_t &size = sizes[value.array->getElementType()];
      size = std::max(size, start + value.array->getOwner().size());
    }
  for (auto [value, start] : zip(values, input->starts)) {
    if (start < 0)
      continue;
    const Array &alone = *value.array;
    ArrayPtr &memory = memories[alone.getElementType()];
    if (!memory)
      memory = interpreter.allocate(alone.getElementType(), sizes[alone.getElementType()]);
    Array::Layout layout = alone.getLayout();
    layout.byteShift = start; // Between arrays of one type this counts elements. The offset stays as it is.
    ArrayPtr view =
        memory ? interpreter.makeView(memory, alone.getElementType(), alone.getShape(), layout) : nullptr;
    if (failed(copyElements(alone, view, interpreter)))
      return;
    value.array = view;
  }
}

LogicalResult FunctionRunner::runOp(Operation *op, function_ref<LogicalResult()> runAsUsual) {
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    if (!interpreter.getInteger(assertion.getArg()) && succeeded(interpreter.status()))
      behaviour.failedAssertion = assertion.getMsg().str();
  if (auto get = dyn_cast<memref::GetGlobalOp>(op))
    for (auto [number, name] : enumerate(space.globals)) {
      if (name.getValue() != get.getNameAttr().getValue())
        continue;
      if (get.getType() != space.types[space.numArguments + number])
        return interpreter.fail(RunOutcome::Unsupported) << "refers to a global whose type has changed";
      return interpreter.set(get, behaviour.memory[space.numArguments + number]);
    }
  return runAsUsual();
}

// Words.

std::string describeElement(Element element, Type type) {
  if (!element.isDefined())
    return element.state == Element::Uninitialised ? "uninitialised" : "poison";
  std::string text;
  raw_string_ostream os(text);
  getElementAttr(type, element).print(os, /*elideType=*/true);
  return text;
}

/// As an attribute is written, so that a defined value can be given to `--input`. A long one is cut short.
static std::string describeValue(const RuntimeValue &value, Type type) {
  constexpr int64_t kMaxElements = 128;
  std::string text;
  raw_string_ostream os(text);
  if (value.attribute) {
    os << value.attribute;
  } else if (!value.array) {
    os << describeElement(value.element, type);
    if (value.element.isDefined() && !type.isSignlessInteger(1))
      os << " : " << type;
  } else if (value.array->isDeallocated()) {
    os << "deallocated";
  } else {
    const Array &array = *value.array;
    ArrayRef<int64_t> shape = array.getShape();
    SmallVector<int64_t, 4> indices(shape.size(), 0);
    size_t numToOpen = shape.size();
    os << "dense<";
    for (int64_t position = 0; position < std::min(array.size(), kMaxElements); ++position) {
      os << (position ? ", " : "") << std::string(numToOpen, '[')
         << describeElement(array.load(position), array.getElementType());
      advanceIndices(indices, shape);
      for (numToOpen = 0; numToOpen < shape.size() && indices[shape.size() - 1 - numToOpen] == 0;)
        ++numToOpen;
      os << std::string(numToOpen, ']');
    }
    os << (array.size() > kMaxElements ? ", ...> : " : "> : ")
       << RankedTensorType::get(shape, array.getElementType());
  }
  return text;
}

namespace {

class RunNarrator final : public FunctionRunner {
public:
  RunNarrator(FunctionOpInterface function, const InputSpace &space) : FunctionRunner(function, space) {
    seesEveryOp = true;
  }
  Verdict::Run story;
  std::vector<Verdict::NamedValue> found;

private:
  void prepare(MutableArrayRef<RuntimeValue> arguments) override {
    FunctionRunner::prepare(arguments);
    for (auto [number, memory] : enumerate(behaviour.memory))
      found.push_back(
          {space.getName(number), describeValue(memory ? memory : arguments[number], space.types[number])});
  }

  /// The insides of a linalg op are left out, since its result says the same. So are constants and the like.
  LogicalResult runOp(Operation *op, function_ref<LogicalResult()> runAsUsual) override {
    constexpr size_t kMaxSteps = 40;
    bool isInside = isHushed;
    isHushed |= op->getName().getDialectNamespace() == "linalg";
    LogicalResult result = FunctionRunner::runOp(op, runAsUsual);
    isHushed = isInside;
    if (failed(result) || failed(interpreter.status()) || isHushed || op->getNumResults() == 0 ||
        op->getNumOperands() + op->getNumRegions() == 0 || story.steps.size() == kMaxSteps)
      return result;
    auto describe = [&](Value value) { return describeValue(interpreter[value], value.getType()); };
    story.steps.push_back({op->getLoc(), op->getName().getStringRef().str(),
                           join(map_to_vector(op->getResults(), describe), ", ")});
    return result;
  }

  bool isHushed = false;
};

} // namespace

Verdict::Run describeRun(FunctionOpInterface function, const InputSpace &space, const Input &input,
                         int64_t maxSteps, std::vector<Verdict::NamedValue> &describedInput) {
  RunNarrator narrator(function, space);
  Behaviour behaviour = narrator.run(input, maxSteps);
  describedInput = narrator.found;
  for (auto [number, start] : enumerate(input.starts))
    if (start >= 0)
      describedInput.push_back({"the start of " + space.getName(number),
                                "element " + std::to_string(start) + " of a shared memory"});

  std::vector<Verdict::NamedValue> &outcome = narrator.story.outcome;
  if (!behaviour.printed.empty())
    outcome.push_back({"the printed text", StringRef(behaviour.printed).rtrim().take_front(2000).str()});
  if (behaviour.failedAssertion || behaviour.status != RunOutcome::Finished) {
    outcome.push_back({behaviour.failedAssertion ? "the error" : "the undefined behaviour", behaviour.error});
    return narrator.story;
  }
  for (auto [number, result] : enumerate(behaviour.results))
    outcome.push_back(
        {"result #" + std::to_string(number), describeValue(result, function.getResultTypes()[number])});
  for (auto [number, memory] : enumerate(behaviour.memory))
    if (memory)
      outcome.push_back({space.getName(number), describeValue(memory, space.types[number])});
  return narrator.story;
}

} // namespace minir::detail
