// Random arguments, and the search for dynamic sizes that agree.
//
// The search needs to know nothing about ops. It starts from sizes that differ, since those tell dimensions
// apart best, and runs the function. A shape mismatch names two sizes; some unknown is changed so that they
// might meet, and the function is run again.
#include "minir/Interpreter/Arguments.h"

#include "Interpreter/Semantics.h"

namespace minir {

uint64_t Random::next() {
  uint64_t bits = state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

static uint64_t makeRandomFloat(const fltSemantics &format, RandomValues kind, Random &random) {
  double unit = double(random.next() >> 11) * 0x1p-53;
  if (kind == RandomValues::Extreme && random.chance(50)) {
    uint64_t infinity = format.infinity(), nan = infinity | format.quietBit();
    uint64_t magnitude = random.pick<uint64_t>({0, 0, 1, format.encode(1), infinity - 1, infinity, nan});
    return magnitude | (random.chance(50) ? format.signBit() : 0);
  }
  return format.encode(kind == RandomValues::Tiny       ? unit
                       : kind == RandomValues::Positive ? (unit * 15 + 1) / 8
                                                        : unit * 4 - 2);
}

static uint64_t makeRandomBits(ScalarType type, RandomValues kind, Random &random) {
  if (type.format)
    return makeRandomFloat(*type.format, kind, random);
  uint64_t mask = maskOfWidth(type.width), greatest = mask >> 1;
  if (kind == RandomValues::Tiny || type.width == 1)
    return random.between(0, 1) & mask;
  if (kind == RandomValues::Extreme)
    return random.pick<uint64_t>({0, 1, mask, greatest, greatest + 1, random.next(), random.next() % 16}) &
           mask;
  if (kind == RandomValues::Positive)
    return random.between(1, 3) & mask;
  int64_t magnitude = random.between(1, 9);
  return (random.chance(50) ? magnitude : -magnitude) & mask;
}

Attribute makeRandomValue(Type type, RandomValues kind, Random &random) {
  auto shaped = dyn_cast<ShapedType>(type);
  Type elementType = shaped ? shaped.getElementType() : type;
  if (!DenseElementsAttr::isValidElementType(elementType) || (shaped && !shaped.tryGetNumElements()))
    return {};
  auto complex = dyn_cast<ComplexType>(elementType);
  ScalarType part = *ScalarType::get(complex ? complex.getElementType() : elementType);
  if (!shaped)
    return getElementAttr(type, {makeRandomBits(part, kind, random), makeRandomBits(part, kind, random)});

  size_t numParts = complex ? 2 : 1, partSize = DenseElementsAttr::getElementByteSize(elementType) / numParts;
  std::string bytes(shaped.getNumElements() * numParts * partSize, 0);
  for (size_t offset = 0; offset < bytes.size(); offset += partSize) {
    uint64_t bits = makeRandomBits(part, kind, random);
    std::memcpy(&bytes[offset], &bits, partSize);
  }
  return DenseElementsAttr::getFromRawBuffer(shaped, {bytes.data(), bytes.size()});
}

namespace {

class ArgumentSearch {
public:
  ArgumentSearch(FunctionOpInterface function, MutableArrayRef<Attribute> arguments, RandomValues kind,
                 uint64_t seed, const InterpreterLimits &limits)
      : function(function), given(arguments.begin(), arguments.end()), arguments(arguments), kind(kind),
        random(seed), limits(limits) {}
  LogicalResult run();

private:
  LogicalResult makeArguments();
  void restart(unsigned round);
  bool bringTogether(int64_t from, int64_t to);

  /// An unranked argument gets this rank.
  static constexpr size_t kRank = 2;
  FunctionOpInterface function;
  SmallVector<Attribute> given;
  MutableArrayRef<Attribute> arguments;
  RandomValues kind;
  Random random;
  InterpreterLimits limits;
  /// Each dynamic size and `index` argument, in order.
  SmallVector<int64_t> unknowns;
};

LogicalResult ArgumentSearch::makeArguments() {
  size_t numUsed = 0;
  auto takeUnknown = [&] {
    if (numUsed == unknowns.size())
      unknowns.push_back(2 + numUsed % 5);
    return unknowns[numUsed++];
  };
  int64_t elementsLeft = std::min(limits.maxSteps, limits.maxBytes / 8);
  for (auto [number, declared] : enumerate(function.getArgumentTypes())) {
    if (given[number])
      continue;
    Type type = declared;
    if (auto shaped = dyn_cast<ShapedType>(type)) {
      SmallVector<int64_t, 4> shape(shaped.getShape().begin(), shaped.getShape().end());
      shape.resize(shaped.hasRank() ? shape.size() : kRank, ShapedType::kDynamic);
      for (int64_t &size : shape)
        size = ShapedType::isDynamic(size) ? takeUnknown() : size;
      if ((elementsLeft -= ShapedType::tryGetNumElements(shape).value_or(INT64_MAX)) < 0)
        return function.emitOpError() << "has arguments that are too large to be made up";
      if (DenseElementsAttr::isValidElementType(shaped.getElementType()))
        type = RankedTensorType::get(shape, shaped.getElementType());
    }
    arguments[number] =
        type.isIndex() ? IntegerAttr::get(type, takeUnknown()) : makeRandomValue(type, kind, random);
    if (!arguments[number])
      return function.emitOpError() << "has an argument of type " << type << ", which cannot be made up";
  }
  return success();
}

/// Equal sizes often work where the fault gives no hint, and 0 and 1 are the likeliest subscripts.
void ArgumentSearch::restart(unsigned round) {
  constexpr int64_t kEqualSizes[] = {4, 2, 1, 8};
  for (int64_t &unknown : unknowns)
    unknown = round < std::size(kEqualSizes) ? kEqualSizes[round] : random.between(round % 2, 6);
}

/// Changes an unknown so that a size that is `from` might become `to`: it may be that size, a factor of it,
/// or a term.
bool ArgumentSearch::bringTogether(int64_t from, int64_t to) {
  constexpr int64_t kMaxSize = 1 << 20;
  if (from < 0 || to < 0 || from > kMaxSize || to > kMaxSize)
    return false;
  if (is_contained(unknowns, from) && random.chance(90)) {
    bool changesAll = random.chance(70);
    for (int64_t &unknown : unknowns)
      if (unknown == from && (changesAll || random.chance(50)))
        unknown = to;
    return true;
  }
  SmallVector<std::pair<int64_t, int64_t>> moves;
  for (int64_t unknown : unknowns) {
    if (unknown > 0 && from > 0 && from % unknown == 0 && to % (from / unknown) == 0)
      moves.append(4, {unknown, to / (from / unknown)});
    if (unknown + to > from && unknown + to - from <= kMaxSize)
      moves.push_back({unknown, unknown + to - from});
  }
  if (moves.empty())
    return false;
  auto [old, replacement] = random.pick(moves);
  for (int64_t &unknown : unknowns)
    unknown = unknown == old ? replacement : unknown;
  return true;
}

LogicalResult ArgumentSearch::run() {
  if (failed(makeArguments()))
    return failure();
  ScopedDiagnosticHandler silence(function.getContext(), [](Diagnostic &) {});
  Interpreter interpreter(limits);
  constexpr unsigned kMaxAttempts = 200, kMaxRestarts = 12;
  size_t numRestarts = 0, numRepairs = 0;
  int64_t numSteps = 0;
  for (unsigned attempt = 0; !unknowns.empty() && attempt < kMaxAttempts && numSteps / 4 < limits.maxSteps;
       ++attempt) {
    RunOutcome outcome = interpreter.run(function, arguments, nulls());
    if (outcome.status != RunOutcome::Fault)
      break;
    numSteps += outcome.numSteps;
    auto [actual, expected] = outcome.unequalSizes.value_or(std::pair(-1, -1));
    bool canChangeExpected = is_contained(unknowns, expected);
    if (is_contained(unknowns, actual) ? canChangeExpected && random.chance(30)
                                       : canChangeExpected || random.chance(50))
      std::swap(actual, expected);
    if (++numRepairs > 8 + 2 * unknowns.size() || !bringTogether(actual, expected)) {
      if (numRestarts == kMaxRestarts)
        break;
      restart(numRestarts++);
      numRepairs = 0;
    }
    SmallVector<Attribute> last(arguments.begin(), arguments.end());
    if (failed(makeArguments())) {
      copy(last, arguments.begin());
      break;
    }
  }
  return success();
}

} // namespace

LogicalResult completeArguments(FunctionOpInterface function, MutableArrayRef<Attribute> arguments,
                                RandomValues kind, uint64_t seed, const InterpreterLimits &limits) {
  return ArgumentSearch(function, arguments, kind, seed, limits).run();
}

} // namespace minir
