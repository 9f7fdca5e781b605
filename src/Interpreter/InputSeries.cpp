// Inputs that are likely to tell two functions apart.
#include "Interpreter/Inputs.h"

#include "minir/Support/STLExtras.h"

#include <math.h>

namespace minir::detail {

// Edge values, the likeliest first.

static void addIntegerEdges(const InputSpace &space, unsigned width, SetVector<uint64_t> &edges) {
  auto add = [&](std::initializer_list<uint64_t> numbers) {
    for (uint64_t number : numbers)
      edges.insert(number & maskOfWidth(width));
  };
  uint64_t least = width ? uint64_t(1) << (width - 1) : 0, ones = ~uint64_t(0);
  add({0, 1, ones, least, least - 1});
  for (uint64_t constant : space.integers)
    add({constant, constant + 1, constant - 1});
  add({2, ones - 1, least + 1, least - 2, width - 1, width, 3, least / 2});
  for (uint64_t constant : space.integers)
    add({0 - constant, least - constant, least - constant - 1, least + constant, least + constant - 1});
  // A division by a constant that is done by multiplying errs first just below the last multiple.
  for (uint64_t divisor : space.integers)
    for (uint64_t greatest : {maskOfWidth(width), least - 1})
      if (uint64_t last = divisor > 2 ? greatest - greatest % divisor : 0)
        add({last - 1, last, 1 - last});
  for (double constant : space.floats)
    if (fabs(constant) < 0x1p63)
      add({uint64_t(int64_t(constant)), uint64_t(int64_t(constant)) + 1, uint64_t(int64_t(constant)) - 1});
  // Where narrower integers end, and floats begin to round.
  for (unsigned bit : {7, 8, 11, 15, 16, 24, 31, 32, 53}) {
    uint64_t power = uint64_t(1) << bit;
    add({power, power - 1, power + 1, 0 - power, 0 - power - 1});
  }
}

static void addFloatEdges(const InputSpace &space, const fltSemantics &format, SetVector<uint64_t> &edges) {
  auto add = [&](std::initializer_list<uint64_t> magnitudes) {
    for (uint64_t bits : magnitudes) {
      edges.insert(bits & maskOfWidth(format.width));
      edges.insert(format.negate(bits & maskOfWidth(format.width)));
    }
  };
  auto addAround = [&](double value) {
    uint64_t bits = format.encode(value);
    add({bits, bits + 1, value == 0 ? bits : bits - 1});
  };
  add({0, format.encode(1), format.infinity()});
  edges.insert(format.infinity() | format.quietBit());
  for (double constant : space.floats)
    addAround(constant);
  add({format.infinity() - 1, 1, uint64_t(1) << (format.precision - 1)});
  for (double value : {0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 0.1, ldexp(1, int(format.precision) - 1),
                       ldexp(1, int(format.precision)), 0x1p7, 0x1p8, 0x1p15, 0x1p16, 0x1p31, 0x1p32, 0x1p63})
    addAround(value);
  for (int64_t constant : space.integers)
    addAround(double(constant));
}

ArrayRef<uint64_t> InputSeries::getEdges(Type type) {
  SetVector<uint64_t> &found = edges[type];
  if (!found.empty())
    return found.getArrayRef();
  ScalarType scalar = *ScalarType::get(type);
  if (scalar.format)
    addFloatEdges(space, *scalar.format, found);
  else
    addIntegerEdges(space, scalar.width, found);
  return found.getArrayRef();
}

/// For up to four values, each a number or a splat. All combinations of the first n edges come before any
/// that needs another: (0, 0), then (0, 1), (1, 0), (1, 1), then (0, 2) and so on. False when there are no
/// more.
bool InputSeries::takeCombination(Input &input) {
  if (input.values.empty() || input.values.size() > 4)
    return false;
  SmallVector<int64_t> numEdges;
  for (Type type : space.types)
    numEdges.push_back(getEdges(getNumberType(type)).size());
  if (reach >= *max_element(numEdges))
    return false;
  combination.resize(numEdges.size(), 0);
  for (auto [number, value] : enumerate(input.values)) {
    if (is_contained(space.smallIndices, number))
      continue;
    Type type = isa<ShapedType>(space.types[number]) ? cast<TypedAttr>(value).getType() : space.types[number];
    uint64_t edge = getEdges(getNumberType(type))[combination[number]];
    input.values[number] = makeFromNumbers(type, Numbers(getNumbers(value).size(), edge));
  }
  do {
    SmallVector<int64_t> bounds = map_to_vector(numEdges, [&](int64_t n) { return std::min(n, reach + 1); });
    if (!advanceIndices(combination, bounds))
      ++reach;
  } while (reach < *max_element(numEdges) && !is_contained(combination, reach));
  return true;
}

// Random numbers. Each statement draws once, since C++ leaves the order within an expression open.

uint64_t InputSeries::makeInteger(Type type) {
  unsigned width = std::max(ScalarType::get(type)->width, 1u);
  uint64_t edge = random.pick(getEdges(type)), other = random.pick(getEdges(type)), any = random.next();
  uint64_t sign = random.chance(70) ? 1 : -1, small = random.between(-9, 9);
  auto makeBit = [&] { return uint64_t(1) << random.between(0, width - 1); };
  uint64_t bit = makeBit(), secondBit = makeBit(), thirdBit = makeBit();
  return random.pick<uint64_t>({edge, edge, edge + small, edge + sign * other, edge * other, small, any, any,
                                any % width, sign * (any & (bit - 1)), sign * bit, bit - secondBit,
                                sign * (bit | secondBit | thirdBit), (any & (0 - bit)) + small % 2,
                                other ? edge / other + small % 2 : any,
                                other ? any - any % other - small % 2 : 0});
}

uint64_t InputSeries::makeFloat(Type type) {
  const fltSemantics &format = *ScalarType::get(type)->format;
  uint64_t edge = random.pick(getEdges(type)), other = random.pick(getEdges(type)), any = random.next();
  int64_t small = random.between(-9, 9);
  double unit = double(any >> 11) * 0x1p-52 - 1, x = format.decode(edge), y = format.decode(other);
  int spread = int(format.precision) + 2, exponent = int(random.between(-spread, spread));
  uint64_t shortened = ~maskOfWidth(random.between(0, format.precision - 1));
  uint64_t bits = random.pick<uint64_t>(
      {edge, edge, edge + small, format.encode(x - y) + small, format.encode(x / y),
       format.encode(double(small)), format.encode(unit * 2), any, any & shortened,
       format.encode(ldexp(unit, exponent)), (format.encode(ldexp(unit, exponent)) & shortened) + small % 2});
  return format.isNaN(bits & maskOfWidth(format.width)) ? format.infinity() | format.quietBit() : bits;
}

/// Now and then it is a near relative of one that came before: many faults need x == y, or x == -y.
uint64_t InputSeries::makeNumber(Type type) {
  ScalarType scalar = *ScalarType::get(type);
  if (scalar.format && isTame)
    return scalar.format->encode(double(random.next() >> 11) * 0x1p-51 - 2);
  uint64_t bits = scalar.format ? makeFloat(type) : makeInteger(type);
  if (!recent.empty() && random.chance(25)) {
    auto [earlierType, earlier] = random.pick(recent);
    uint64_t opposite = scalar.format ? scalar.format->negate(earlier) : 0 - earlier;
    if (earlierType == type)
      bits = random.pick<uint64_t>({earlier, earlier, earlier + 1, earlier - 1, opposite, opposite - 1});
  }
  bits &= maskOfWidth(scalar.width);
  if (recent.size() < 8)
    recent.emplace_back(type, bits);
  return bits;
}

/// Elements often come in runs, so that a whole row may be -inf, and are often small, so that one bad divisor
/// or subscript does not spoil every run.
Attribute InputSeries::makeValue(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && random.chance(25))
    return makeRandomValue(type, random.chance(50) ? RandomValues::Positive : RandomValues::Tiny, random);
  Type numberType = getNumberType(type);
  int64_t size = shaped ? shaped.getNumElements() : 1;
  Numbers numbers(size * (numberType == (shaped ? shaped.getElementType() : type) ? 1 : 2), 0);
  int repeatChance = random.pick({0, 0, 50, 90});
  for (size_t i = 0; i < numbers.size(); ++i)
    numbers[i] = i > 0 && random.chance(repeatChance) ? numbers[i - 1] : makeNumber(numberType);
  return makeFromNumbers(type, numbers);
}

// Whole inputs.

void InputSeries::overlap(Input &input) {
  input.starts.assign(space.types.size(), -1);
  int64_t latest = random.pick({0, 0, 1, 2, 8});
  for (unsigned number : space.mayOverlap)
    if (random.chance(80))
      input.starts[number] = random.between(0, latest);
  if (!space.isPossible(input.starts))
    input.starts.clear();
}

Input InputSeries::complete(ArrayRef<Attribute> arguments, bool keepsInitialValues) {
  Input input = {.values = to_vector(arguments), .isTame = true};
  for (auto [number, initial] : enumerate(space.initialValues)) {
    auto type = cast<ShapedType>(space.types[space.numArguments + number]);
    Type tensor = RankedTensorType::get(type.getShape(), type.getElementType());
    input.values.push_back(
        initial && keepsInitialValues ? initial : makeRandomValue(tensor, RandomValues::Mixed, random));
  }
  return input;
}

Input InputSeries::next() {
  Input input = complete(random.pick(samples), /*keepsInitialValues=*/false);
  input.isTame = false;
  if (count++ % 2 == 0 && takeCombination(input))
    return input;
  isTame = input.isTame = random.chance(20);
  recent.clear();

  // Sizes that were equal mostly stay equal, or the shapes would no longer agree.
  int resizeChance = random.pick({0, 30, 100});
  bool keepsEqualSizes = random.chance(70);
  DenseMap<int64_t, int64_t> newSizes;
  auto resize = [&](int64_t size) {
    int64_t fresh = random.chance(resizeChance) ? random.pick<int64_t>({0, 1, 1, 2, 3, 4, 6}) : size;
    return keepsEqualSizes ? newSizes.try_emplace(size, fresh).first->second : fresh;
  };
  for (auto [number, declared] : enumerate(space.types)) {
    Attribute &value = input.values[number];
    if (is_contained(space.smallIndices, number)) {
      int64_t index = resize(cast<IntegerAttr>(value).getInt()), edge = random.pick(getEdges(declared));
      if (random.chance(30))
        index = edge > -100 && edge < 100 ? edge : random.between(-4, 12);
      value = IntegerAttr::get(declared, index);
    } else if (auto shaped = dyn_cast<ShapedType>(declared)) {
      auto shape = to_vector(cast<ElementsAttr>(value).getType().getShape());
      for (size_t dim = 0; dim < shape.size(); ++dim)
        if (!shaped.hasRank() || shaped.isDynamicDim(dim))
          shape[dim] = resize(shape[dim]);
      constexpr int64_t kMaxResized = 100'000;
      bool isSmall = ShapedType::tryGetNumElements(shape).value_or(INT64_MAX) <= kMaxResized;
      value = makeValue(isSmall ? RankedTensorType::get(shape, shaped.getElementType())
                                : Type(cast<ElementsAttr>(value).getType()));
    } else {
      value = makeValue(declared);
    }
  }
  if (!space.mayOverlap.empty() && random.chance(40))
    overlap(input);
  return input;
}

} // namespace minir::detail
