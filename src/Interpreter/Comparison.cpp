// Running two functions on the same inputs, and shrinking the first on which they differ.
#include "Interpreter/Comparison.h"

#include "Interpreter/Semantics.h"
#include "minir/IR/TypeUtilities.h"

#include <math.h>

namespace minir::detail {

Snapshot::Snapshot(FunctionOpInterface original) : module(ModuleOp::create(original.getLoc())) {
  for (Operation *symbol : getReachedSymbols(original))
    module->push_back(symbol->clone());
  function = cast<FunctionOpInterface>(&module->getBody()->front());
}

Comparison::Comparison(FunctionOpInterface before, FunctionOpInterface after,
                       const RewriteChecker::Options &options, Samples &samples)
    : space(before, after), looseness(before, space), canBeProved(looseness.covers(Looseness(after, space))),
      options(options), samples(samples), before(before, space), after(after, space) {
  this->options.maxSteps = std::min(options.maxSteps, INT64_MAX / 100);
}

// One input.

bool Comparison::isRefinedBy(Element old, Element now, Type type, double tolerance) {
  if (!old.isDefined() || (now.isDefined() && old.bits == now.bits && old.imaginaryBits == now.imaginaryBits))
    return true;
  if (auto complex = dyn_cast<ComplexType>(type); complex && now.isDefined())
    return isRefinedBy({old.bits}, {now.bits}, complex.getElementType(), tolerance) &&
           isRefinedBy({old.imaginaryBits}, {now.imaginaryBits}, complex.getElementType(), tolerance);
  bool isForgiven = isinf(tolerance);
  if (auto real = dyn_cast<FloatType>(type); real && now.isDefined()) {
    double x = old.toDouble(real), y = now.toDouble(real);
    if (isnan(x) && isnan(y))
      return true;
    isForgiven |= fabs(x - y) < tolerance * fmax(fmax(fabs(x), fabs(y)), 1);
  }
  hasGaps |= isForgiven;
  return isForgiven || (!isa<ComplexType>(type) && now.isDefined() && old.bits == now.bits);
}

/// The end of a sentence that starts with the value's name; empty if `now` refines `old`.
std::string Comparison::compare(const RuntimeValue &old, const RuntimeValue &now, Type type,
                                double tolerance) {
  Type elementType = getElementTypeOrSelf(type);
  auto describe = [&](Element was, Element is) {
    return " was " + describeElement(was, elementType) + ", and is now " + describeElement(is, elementType);
  };
  if (old.attribute != now.attribute)
    return " differs";
  if (!old.array)
    return isRefinedBy(old.element, now.element, type, tolerance) ? "" : describe(old.element, now.element);
  const Array &was = *old.array, &is = *now.array;
  if (was.isDeallocated() || is.isDeallocated())
    return was.isDeallocated() ? "" : " is now deallocated";
  if (was.getShape() != is.getShape())
    return " had the shape " + formatIndices(was.getShape()) + ", and now has " +
           formatIndices(is.getShape());
  int64_t count = std::min(was.size(), was.isUniform() && is.isUniform() ? 1 : options.maxSteps);
  hasGaps |= count == options.maxSteps;
  numStepsTaken += count;
  for (int64_t position = 0; position < count; ++position)
    if (!isRefinedBy(was.load(position), is.load(position), elementType, tolerance))
      return " at " + formatIndices(was.getIndices(position)) +
             describe(was.load(position), is.load(position));
  return "";
}

static std::string compareTexts(StringRef old, StringRef now) {
  while (old.split('\n').first == now.split('\n').first && !(old.empty() && now.empty())) {
    old = old.split('\n').second;
    now = now.split('\n').second;
  }
  return "it printed '" + old.split('\n').first.take_front(200).str() + "', and now prints '" +
         now.split('\n').first.take_front(200).str() + "'";
}

std::string Comparison::compare(const Behaviour &old, const Behaviour &now, const Input &input) {
  if (old.failedAssertion != now.failedAssertion || now.status == RunOutcome::Fault)
    return (old.failedAssertion ? "it failed the assertion '" + *old.failedAssertion + "'" : "it ran") +
           ", and now " + (now.error.empty() ? "it runs to its end" : now.error);
  if (old.printed != now.printed && !looseness.printed && options.tolerance == 0)
    return compareTexts(old.printed, now.printed);
  hasGaps |= old.printed != now.printed;
  if (old.failedAssertion)
    return "";

  // Fast-math may convert through a narrower type, so it is allowed the error of the narrowest. Near an
  // overflow or a cancellation, no tolerance is wide enough.
  bool isAllLoose = !input.starts.empty() && is_contained(looseness.memory, true);
  auto getTolerance = [&](bool isLoose) {
    double tolerance = std::max(options.tolerance, isLoose || isAllLoose ? 0x1p-6 : 0);
    return tolerance > 0 && !input.isTame ? double(INFINITY) : tolerance;
  };
  for (auto [i, type] : enumerate(before.function.getResultTypes()))
    if (std::string how = compare(old.results[i], now.results[i], type, getTolerance(looseness.results[i]));
        !how.empty())
      return "result #" + std::to_string(i) + how;
  for (auto [i, type] : enumerate(space.types))
    if (old.memory[i])
      if (std::string how = compare(old.memory[i], now.memory[i], type, getTolerance(looseness.memory[i]));
          !how.empty())
        return space.getName(i) + how;
  return "";
}

void Comparison::noteUnfinished(const Behaviour &behaviour) {
  hasGaps |= behaviour.status != RunOutcome::Fault;
  if (behaviour.status == RunOutcome::Unsupported && !obstacle)
    obstacle = {behaviour.error, behaviour.errorLoc};
  if (behaviour.status == RunOutcome::OverLimit)
    firstFailure = {"it is too large: a run takes more than " + std::to_string(options.maxSteps) +
                        " steps, or too much memory or depth",
                    behaviour.errorLoc};
  if (!firstFailure)
    firstFailure = {
        (behaviour.hasUnequalSizes ? "no consistent sizes were found: " : kFailsAlways.str() + " tried: ") +
            behaviour.error,
        behaviour.errorLoc};
}

std::optional<Comparison::Difference> Comparison::compareOn(const Input &input) {
  // Once it is known how long a run takes, an input that loops for far longer is not worth the wait.
  int64_t patience =
      numCompared > 0 ? std::min(options.maxSteps, 50 * longestRun + 10'000) : options.maxSteps;
  Behaviour old = before.run(input, patience);
  numStepsTaken += old.numSteps;
  if (old.status != RunOutcome::Finished) {
    noteUnfinished(old);
    return std::nullopt;
  }
  longestRun = std::max(longestRun, old.numSteps);
  Behaviour now = after.run(input, 4 * options.maxSteps); // A rewrite may make a function slower.
  numStepsTaken += now.numSteps;
  if (now.status == RunOutcome::OverLimit || now.status == RunOutcome::Unsupported) {
    obstacle = {now.error, now.errorLoc};
    hasGaps = true;
    isStuck |= now.status == RunOutcome::OverLimit;
    return std::nullopt;
  }
  if (std::string what = compare(old, now, input); !what.empty())
    return Difference{what, now.errorLoc};
  ++numCompared;
  return std::nullopt;
}

void Comparison::tryInput(const Input &input) {
  ++numTried;
  if (counterexample || (!options.triesOverlaps && !input.starts.empty()))
    return;
  for (Attribute value : input.values)
    if (auto elements = dyn_cast<DenseElementsAttr>(value))
      numStepsTaken += elements.size();
  if (compareOn(input))
    counterexample = input;
}

// Many inputs.

void Comparison::findSamples() {
  ScopedDiagnosticHandler keepReason(before.function.getContext(), [&](Diagnostic &error) {
    obstacle = {error.str(), error.getLocation()};
  });
  for (Type global : ArrayRef<Type>(space.types).drop_front(space.numArguments))
    if (!DenseElementsAttr::isValidElementType(getElementTypeOrSelf(global)) ||
        cast<ShapedType>(global).tryGetNumElements().value_or(INT64_MAX) > options.maxSteps)
      before.function->emitOpError() << "uses a global of type " << global << ", which cannot be made up";
  Random seeds(options.seed);
  constexpr RandomValues kKinds[] = {RandomValues::Mixed, RandomValues::Positive, RandomValues::Tiny};
  while (!obstacle && samples.size() < std::size(kKinds)) {
    SmallVector<Attribute> arguments(space.numArguments, Attribute());
    if (succeeded(completeArguments(before.function, arguments, kKinds[samples.size()], seeds.next(),
                                    {.maxSteps = options.maxSteps})))
      samples.push_back(arguments);
  }
  isStuck = obstacle.has_value();
  series.emplace(space, ArrayRef(samples.data(), samples.size()), seeds.next());
}

void Comparison::tryArguments(ArrayRef<Attribute> arguments) {
  if (!series)
    findSamples();
  if (!isStuck)
    tryInput(series->complete(arguments, /*keepsInitialValues=*/true));
}

std::optional<int64_t> Comparison::countAllInputs() const {
  constexpr int64_t kMaxBits = 24;
  if (!space.findOpenType().empty() || !space.mayOverlap.empty())
    return std::nullopt;
  int64_t numBits = 0;
  for (Type type : space.types) {
    int64_t size = isa<ShapedType>(type) ? cast<ShapedType>(type).getNumElements() : 1;
    numBits += std::min(size, kMaxBits + 1) * std::max(ScalarType::get(getNumberType(type))->width, 1u);
  }
  return numBits <= kMaxBits ? std::optional(int64_t(1) << numBits) : std::nullopt;
}

/// The bits of a counter are dealt out to the numbers of the input.
void Comparison::tryEveryInput(int64_t numInputs, int64_t numSteps) {
  int64_t comparedEarlier = numCompared;
  for (int64_t counter = 0; counter < numInputs; ++counter) {
    if (isSettled() || numStepsTaken > numSteps)
      return;
    Input input;
    uint64_t rest = counter;
    for (Type type : space.types) {
      unsigned width = ScalarType::get(getNumberType(type))->width;
      Numbers numbers(isa<ShapedType>(type) ? cast<ShapedType>(type).getNumElements() : 1, 0);
      for (uint64_t &number : numbers) {
        number = rest & maskOfWidth(width);
        rest >>= width;
      }
      input.values.push_back(makeFromNumbers(type, numbers));
    }
    tryInput(input);
  }
  numCompared -= comparedEarlier;
  hasTriedAll = true;
}

void Comparison::test(int64_t numInputs, int64_t numSteps) {
  if (!series)
    findSamples();
  for (size_t i = 0; numTried < int64_t(samples.size()) + 1 && i < samples.size() && !isStuck; ++i)
    if (i == 0 || !space.types.empty())
      tryInput(series->complete(samples[i], /*keepsInitialValues=*/i == 0));
  isStuck |= obstacle && numCompared == 0;
  if (std::optional<int64_t> all = countAllInputs(); all && *all <= numInputs && !hasGaps)
    tryEveryInput(*all, std::max(numSteps, numStepsTaken));
  // However large the function is, it meets one input with edge values.
  while (!isSettled() && !space.types.empty() && numTried < numInputs &&
         (numStepsTaken < numSteps || numTried <= int64_t(samples.size())))
    tryInput(series->next());
}

// The verdict.

/// Numbers that a reader would rather see than `bits`. Each is simpler, so that shrinking ends.
static Numbers getSimplerNumbers(uint64_t bits, ScalarType type) {
  uint64_t mask = maskOfWidth(type.width);
  Numbers simpler = {0, type.format ? type.format->encode(1) : 1 & mask,
                     type.format ? type.format->encode(-1) : mask,
                     type.format ? type.format->encode(2) : 2 & mask};
  if (const uint64_t *own = find(simpler, bits); own != simpler.end())
    return Numbers(simpler.begin(), simpler.begin() + (own - simpler.begin()));
  if (type.format) {
    for (unsigned cut = type.format->precision - 1; cut > 0; cut /= 2)
      simpler.push_back(bits & ~maskOfWidth(cut));
  } else {
    int64_t number = SignExtend64(bits, type.width);
    for (unsigned shift : {32, 16, 8, 4, 2, 1})
      simpler.push_back(uint64_t(number / (int64_t(1) << shift)) & mask);
    for (unsigned bit = 0; number > 0 && bit < type.width; ++bit)
      simpler.push_back(bits & ~(uint64_t(1) << bit));
    simpler.push_back(uint64_t(number > 0 ? number - 1 : number + 1) & mask);
  }
  erase_if(simpler, [bits](uint64_t each) { return each == bits; });
  return simpler;
}

/// Tries a simpler number in one place after another, and keeps each that still shows a difference.
void Comparison::shrink(Input &input) {
  constexpr int64_t kMaxTries = 3000, kMaxSteps = 3'000'000;
  constexpr size_t kMaxNumbers = 256;
  int64_t triesLeft = kMaxTries, lastStep = numStepsTaken + kMaxSteps;
  auto keepIfWrong = [&](const Input &candidate) {
    bool isWrong = --triesLeft > 0 && numStepsTaken < lastStep && compareOn(candidate);
    if (isWrong)
      input = candidate;
    return isWrong;
  };
  if (!input.starts.empty())
    keepIfWrong({.values = input.values, .isTame = input.isTame});
  for (bool hasShrunk = true; hasShrunk;) {
    hasShrunk = false;
    for (auto [i, declared] : enumerate(space.types)) {
      Type type = isa<ShapedType>(declared) ? cast<TypedAttr>(input.values[i]).getType() : declared;
      size_t count = getNumbers(input.values[i]).size();
      for (size_t place = 0; place < count && count <= kMaxNumbers && triesLeft > 0; ++place) {
        Numbers numbers = getNumbers(input.values[i]);
        Input candidate = input;
        hasShrunk |= any_of(getSimplerNumbers(numbers[place], *ScalarType::get(getNumberType(type))),
                            [&, number = i](uint64_t simpler) {
                              numbers[place] = simpler;
                              candidate.values[number] = makeFromNumbers(type, numbers);
                              return keepIfWrong(candidate);
                            });
      }
    }
  }
}

Verdict Comparison::getVerdict() {
  Verdict verdict;
  verdict.numInputs = numCompared;
  if (counterexample) {
    shrink(*counterexample);
    longestRun = options.maxSteps;
    Difference difference = *compareOn(*counterexample);
    verdict.kind = Verdict::Wrong;
    verdict.reason = difference.what;
    verdict.loc = difference.faultLoc;
    verdict.needsOverlap = !counterexample->starts.empty();
    verdict.after = describeRun(after.function, space, *counterexample, 4 * options.maxSteps, verdict.input);
    verdict.before = describeRun(before.function, space, *counterexample, options.maxSteps, verdict.input);
  } else if (obstacle || numCompared == 0) {
    Difference why = obstacle.value_or(firstFailure.value_or(Difference{"no input was tried"}));
    verdict.reason = why.what;
    if (hasTriedAll && !hasGaps)
      verdict.reason = kFailsAlways.str() + ": " + StringRef(why.what).split(": ").second.str();
    verdict.loc = why.faultLoc;
  } else if (hasTriedAll && !hasGaps && canBeProved) {
    verdict.kind = Verdict::Proved;
    verdict.reason = "by trying every input";
  } else {
    verdict.kind = Verdict::Tested;
  }
  return verdict;
}

} // namespace minir::detail
