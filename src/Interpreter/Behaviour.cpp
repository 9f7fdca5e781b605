// Recording runs of a function, and comparing them.
#include "Interpreter/Behaviour.h"

#include "Interpreter/Semantics.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/SetVector.h"

#include <math.h>

namespace minir::detail {

/// Whether the function, or one that it calls, has flags that let a rewrite change how floats are rounded.
static bool hasInexactFlags(FunctionOpInterface function) {
  constexpr auto kExact = arith::FastMathFlags::nnan | arith::FastMathFlags::ninf;
  SymbolTableCollection symbols;
  SetVector<Operation *> reached;
  reached.insert(function);
  bool found = false;
  for (size_t i = 0; i < reached.size() && !found; ++i)
    reached[i]->walk([&](Operation *op) {
      for (Attribute attribute : op->getAttrSlots())
        if (auto flags = dyn_cast<arith::FastMathFlagsAttr>(attribute))
          found |= !bitEnumContainsAll(kExact, flags.getValue());
      if (auto call = dyn_cast<CallOpInterface>(op))
        if (Operation *callee = call.resolveCallable(&symbols))
          reached.insert(callee);
    });
  return found;
}

Behaviour::Behaviour(FunctionOpInterface function, Interpreter &interpreter,
                     const RewriteChecker::Options &options)
    : type(function.getFunctionType()), tolerance(options.tolerance),
      allowsRounding(hasInexactFlags(function)),
      stepsLeft(std::min(options.maxSteps, INT64_MAX / 100) * 100) {
  ScopedDiagnosticHandler keepReason(function.getContext(),
                                     [&](Diagnostic &error) { obstacle = error.str(); });
  Random seeds(options.seed);
  // One sample of each kind, and more while they are cheap: a scalar tries only one number in each.
  constexpr RandomValues kKinds[] = {RandomValues::Mixed, RandomValues::Extreme, RandomValues::Positive,
                                     RandomValues::Tiny};
  constexpr int64_t kMaxSamples = 128, kCheapSteps = 20'000;
  int64_t stepsAtStart = stepsLeft;
  for (int number = 0;
       number < 4 || (number < kMaxSamples && !samples.empty() && stepsAtStart - stepsLeft < kCheapSteps);
       ++number) {
    RandomValues kind = kKinds[number < 4 ? number : number % 3 != 0];
    if (kind == RandomValues::Extreme && (allowsRounding || tolerance > 0))
      continue; // Near an overflow, no tolerance is wide enough.
    SmallVector<Attribute> arguments(function.getNumArguments(), Attribute());
    if (failed(completeArguments(function, arguments, kind, seeds.next(), {.maxSteps = options.maxSteps})))
      break;
    Sample sample = run(function, arguments, interpreter);
    RunOutcome::Status status = sample.outcome.status;
    if (status == RunOutcome::Finished && sample.outcome.numSteps <= options.maxSteps)
      samples.push_back(std::move(sample));
    else if (status == RunOutcome::Finished || status == RunOutcome::OverLimit)
      obstacle = "it is too large: a run takes more than " + std::to_string(options.maxSteps) +
                 " steps, or too much memory or depth";
    else if (status == RunOutcome::Unsupported)
      obstacle = sample.error;
    else if (obstacle.empty())
      obstacle = (sample.outcome.unequalSizes ? "no consistent sizes were found: "
                                              : "it fails on every input tried: ") +
                 sample.error;
    // Other inputs may avoid an endless loop, but that is worth only a few tries.
    if (arguments.empty() || (status == RunOutcome::OverLimit && number >= 3))
      break;
  }
  if (!samples.empty())
    obstacle.clear();
}

Behaviour::Sample Behaviour::run(FunctionOpInterface function, ArrayRef<Attribute> arguments,
                                 Interpreter &interpreter) {
  Sample sample;
  ScopedDiagnosticHandler keepError(function.getContext(), [&](Diagnostic &error) {
    sample.error = error.str();
    sample.errorLoc = error.getLocation();
  });
  sample.arguments.assign(arguments.begin(), arguments.end());
  raw_string_ostream printed(sample.printed);
  sample.outcome = interpreter.run(function, arguments, printed);
  // An op is planned, and was verified, in the time of many steps.
  constexpr int64_t kStepsToPrepareOp = 20;
  stepsLeft -= sample.outcome.numSteps;
  function.walk([&](Operation *) { stepsLeft -= kStepsToPrepareOp; });
  return sample;
}

bool Behaviour::isRefinedBy(Element before, Element after, Type elementType) const {
  if (!before.isDefined() || !after.isDefined())
    return !before.isDefined();
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return isRefinedBy({before.bits}, {after.bits}, complex.getElementType()) &&
           isRefinedBy({before.imaginaryBits}, {after.imaginaryBits}, complex.getElementType());
  auto real = dyn_cast<FloatType>(elementType);
  if (before.bits == after.bits || !real)
    return before.bits == after.bits;
  double x = before.toDouble(real), y = after.toDouble(real);
  if (!isfinite(x) || !isfinite(y))
    return isnan(x) && isnan(y);
  // Fast-math may convert through a narrower type, so it is allowed the error of the narrowest.
  double allowed = std::max(tolerance, allowsRounding ? 0x1p-6 : 0);
  return fabs(x - y) < allowed * fmax(fmax(fabs(x), fabs(y)), 1);
}

static std::string describeElement(Element element, Type type) {
  if (!element.isDefined())
    return element.state == Element::Poison ? "poison" : "uninitialised";
  std::string text;
  raw_string_ostream os(text);
  getElementAttr(type, element).print(os, /*elideType=*/true);
  return text;
}

/// The end of a sentence that starts with the value's name; empty if `after` refines `before`.
std::string Behaviour::compare(const RuntimeValue &before, const RuntimeValue &after, Type valueType) const {
  Type elementType = getElementTypeOrSelf(valueType);
  auto compareElements = [&](Element old, Element now) {
    return isRefinedBy(old, now, elementType) ? ""
                                              : " was " + describeElement(old, elementType) +
                                                    ", and is now " + describeElement(now, elementType);
  };
  if (!before.array)
    return before.attribute != after.attribute ? " differs" : compareElements(before.element, after.element);
  const Array &old = *before.array, &now = *after.array;
  if (old.isDeallocated() || now.isDeallocated())
    return old.isDeallocated() ? "" : " is now deallocated";
  if (old.getShape() != now.getShape())
    return " had the shape " + formatIndices(old.getShape()) + ", and now has " +
           formatIndices(now.getShape());
  int64_t count = old.isUniform() && now.isUniform() ? std::min<int64_t>(old.size(), 1) : old.size();
  for (int64_t position = 0; position < count; ++position)
    if (!isRefinedBy(old.load(position), now.load(position), elementType))
      return " at " + formatIndices(old.getIndices(position)) +
             compareElements(old.load(position), now.load(position));
  return "";
}

std::string Behaviour::compare(const Sample &before, const Sample &after) const {
  if (after.outcome.status == RunOutcome::Fault)
    return "it ran, and now " + after.error;
  for (auto [i, resultType] : enumerate(type.getResults()))
    if (std::string how = compare(before.outcome.results[i], after.outcome.results[i], resultType);
        !how.empty())
      return "result #" + std::to_string(i) + how;
  for (auto [i, argumentType] : enumerate(type.getInputs()))
    if (isa<BaseMemRefType>(argumentType))
      if (std::string how = compare(before.outcome.arguments[i], after.outcome.arguments[i], argumentType);
          !how.empty())
        return "argument #" + std::to_string(i) + how;
  if (before.printed == after.printed || allowsRounding || tolerance > 0)
    return "";
  StringRef old = before.printed, now = after.printed;
  while (old.split('\n').first == now.split('\n').first && !(old.empty() && now.empty())) {
    old = old.split('\n').second;
    now = now.split('\n').second;
  }
  return "it printed '" + old.split('\n').first.take_front(200).str() + "', and now prints '" +
         now.split('\n').first.take_front(200).str() + "'";
}

std::optional<Behaviour::Difference> Behaviour::update(FunctionOpInterface function,
                                                       Interpreter &interpreter) {
  for (Sample &before : samples) {
    if (!obstacle.empty())
      break;
    Sample after = run(function, before.arguments, interpreter);
    if (after.outcome.status == RunOutcome::OverLimit || after.outcome.status == RunOutcome::Unsupported)
      obstacle = after.error;
    else if (std::string what = compare(before, after); !what.empty())
      return Difference{what, before.arguments, after.errorLoc};
    else
      before = std::move(after);
  }
  return std::nullopt;
}

} // namespace minir::detail
