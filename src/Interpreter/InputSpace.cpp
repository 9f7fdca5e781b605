// Reading from two functions what their inputs consist of.
#include "Interpreter/Inputs.h"

#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

SetVector<Operation *> getReachedSymbols(FunctionOpInterface function) {
  SetVector<Operation *> reached;
  SetVector<StringAttr> names;
  reached.insert(function);
  for (size_t i = 0; i < reached.size(); ++i)
    reached[i]->walk([&](Operation *op) {
      forEachSymbolRef(op, [&](SymbolRefAttr reference) {
        if (!names.insert(reference.getRootReference()))
          return;
        if (Operation *symbol = SymbolTable::lookupNearestSymbolFrom(function, names.back().getValue()))
          reached.insert(symbol);
      });
    });
  return reached;
}

// Values as numbers.

Type getNumberType(Type type) {
  Type element = getElementTypeOrSelf(type);
  auto complex = dyn_cast<ComplexType>(element);
  return complex ? complex.getElementType() : element;
}

Numbers getNumbers(Attribute value) {
  Numbers numbers;
  if (auto integer = dyn_cast<IntegerAttr>(value)) {
    numbers.push_back(integer.getValue().getZExtValue());
  } else if (auto real = dyn_cast<FloatAttr>(value)) {
    numbers.push_back(real.getBits());
  } else if (auto parts = dyn_cast<ArrayAttr>(value)) {
    for (Attribute part : parts)
      numbers.append(getNumbers(part));
  } else if (auto dense = dyn_cast<DenseElementsAttr>(value)) {
    unsigned numParts = isa<ComplexType>(dense.getElementType()) ? 2 : 1;
    for (int64_t position = 0; position < dense.size(); ++position)
      for (unsigned part = 0; part < numParts; ++part)
        numbers.push_back(dense.getElementBits(position, part));
  }
  return numbers;
}

Attribute makeFromNumbers(Type type, ArrayRef<uint64_t> numbers) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return getElementAttr(type, {numbers.front(), numbers.back()});
  size_t size = DenseElementsAttr::getElementByteSize(getNumberType(type));
  SmallVector<char> bytes(numbers.size() * size);
  for (size_t i = 0; i < numbers.size(); ++i)
    std::memcpy(&bytes[i * size], &numbers[i], size);
  return DenseElementsAttr::getFromRawBuffer(
      RankedTensorType::get(shaped.getShape(), shaped.getElementType()), bytes);
}

// The space.

static void collectConstants(Attribute attribute, InputSpace &space) {
  constexpr size_t kMaxConstants = 48;
  auto typed = dyn_cast_or_null<TypedAttr>(attribute);
  auto dense = dyn_cast_or_null<DenseElementsAttr>(attribute);
  if (auto array = dyn_cast_or_null<DenseI64ArrayAttr>(attribute))
    for (int64_t integer : array.asArrayRef())
      if (space.integers.size() < kMaxConstants)
        space.integers.insert(integer);
  if (dense && dense.isSplat() && dense.size() > 0)
    return collectConstants(dense.getSplatValue<Attribute>(), space);
  std::optional<ScalarType> type = typed ? ScalarType::get(typed.getType()) : std::nullopt;
  if (!type || (dense && dense.size() > int64_t(kMaxConstants)))
    return;
  for (uint64_t bits : getNumbers(attribute)) {
    if (type->format && space.floats.size() < kMaxConstants)
      space.floats.push_back(type->format->decode(bits));
    else if (!type->format && type->width > 1 && space.integers.size() < kMaxConstants)
      space.integers.insert(SignExtend64(bits, type->width));
  }
}

/// Whether an index, and the indices that come of it, go only into arithmetic, choices and results.
static bool isOnlyComputedWith(Value index) {
  SetVector<Value> derived;
  derived.insert(index);
  for (size_t i = 0; i < derived.size(); ++i)
    for (Operation *user : derived[i].getUsers()) {
      bool isArithmetic = user->hasTrait<HasScalarKernel>();
      if (!isArithmetic && !user->hasTrait<IsTerminator>() && !isa<scf::IndexSwitchOp>(user))
        return false;
      if (isArithmetic && user->getResult(0).getType().isIndex())
        derived.insert(user->getResult(0));
    }
  return true;
}

InputSpace::InputSpace(FunctionOpInterface before, FunctionOpInterface after)
    : types(to_vector(before.getArgumentTypes())), numArguments(types.size()) {
  bool writes = false;
  for (FunctionOpInterface function : {before, after})
    for (Operation *symbol : getReachedSymbols(function)) {
      auto global = dyn_cast<memref::GlobalOp>(symbol);
      if (global && !global.getConstant() && !is_contained(globals, global.getSymNameAttr())) {
        types.push_back(global.getType());
        globals.push_back(global.getSymNameAttr());
        initialValues.push_back(dyn_cast_or_null<DenseElementsAttr>(global.getInitialValueAttr()));
      }
      symbol->walk([&](Operation *op) {
        writes |=
            hasEffect<MemoryEffects::Write, MemoryEffects::Free>(op) || isa<InterpretableOpInterface>(op);
        if (!op->hasTrait<HasScalarKernel>())
          for (Attribute attribute : op->getAttrSlots())
            collectConstants(attribute, *this);
      });
    }

  auto isShareable = [&](unsigned number) {
    return isa<BaseMemRefType>(types[number]) &&
           (number >= numArguments || !before.getArgAttr(number, "llvm.noalias"));
  };
  for (unsigned number = 0; number < types.size(); ++number) {
    auto canOverlapIt = [&](unsigned other) {
      return other != number && std::min(number, other) < numArguments && isShareable(other) &&
             getElementTypeOrSelf(types[other]) == getElementTypeOrSelf(types[number]);
    };
    if (writes && isShareable(number) && any_of(seq<unsigned>(types.size()), canOverlapIt))
      mayOverlap.push_back(number);
    if (types[number].isIndex() && !isOnlyComputedWith(before.getArgument(number)))
      smallIndices.push_back(number);
  }
}

std::string InputSpace::getName(unsigned number) const {
  if (number < numArguments)
    return "argument #" + std::to_string(number);
  return "@" + globals[number - numArguments].getValue().str();
}

/// How many elements of memory a value of a static shape stretches over. Nothing if its layout is open.
static std::optional<int64_t> getStretch(ShapedType type) {
  std::optional<int64_t> size = type.tryGetNumElements();
  auto memref = dyn_cast<MemRefType>(type);
  if (!size || *size == 0 || !memref || memref.getLayout().isIdentity())
    return size;
  SmallVector<int64_t, 4> strides;
  int64_t last = 0;
  if (failed(memref.getStridesAndOffset(strides, last)) || last < 0)
    return std::nullopt;
  for (auto [extent, stride] : zip(memref.getShape(), strides)) {
    int64_t reach = 0;
    if (stride < 0 || MulOverflow(extent - 1, stride, reach) || AddOverflow(last, reach, last))
      return std::nullopt;
  }
  return last < INT32_MAX ? std::optional(last + 1) : std::nullopt;
}

std::string InputSpace::findOpenType() const {
  for (auto [number, type] : enumerate(types)) {
    auto shaped = dyn_cast<ShapedType>(type);
    auto vector = dyn_cast<VectorType>(type);
    if (shaped && (!shaped.hasStaticShape() || (vector && vector.isScalable())))
      return getName(number) + " has a dynamic shape";
    if (shaped && !getStretch(shaped))
      return getName(number) + " has a dynamic layout";
    if (!ScalarType::get(getElementTypeOrSelf(type)))
      return getName(number) + " is no integer or real number";
  }
  return "";
}

bool InputSpace::isPossible(ArrayRef<int64_t> starts) const {
  auto getEnd = [&](size_t global) {
    return starts[global] + getStretch(cast<ShapedType>(types[global])).value_or(INT32_MAX);
  };
  for (size_t a = numArguments; a < starts.size(); ++a)
    for (size_t b = numArguments; b < a; ++b)
      if (std::min(starts[a], starts[b]) >= 0 && starts[a] < getEnd(b) && starts[b] < getEnd(a) &&
          getElementTypeOrSelf(types[a]) == getElementTypeOrSelf(types[b]))
        return false;
  return true;
}

/// A gap between memrefs changes nothing, so only the placements without one count: each memref starts at 0,
/// or within another or at its end. For two of two elements, those start at (0, 0), (0, 1), (0, 2), (1, 0)
/// and (2, 0).
std::optional<std::vector<SmallVector<int64_t, 0>>> InputSpace::getAllOverlaps(size_t limit) const {
  constexpr int64_t kMaxCandidates = 100'000;
  auto stretch = [&](unsigned number) { return *getStretch(cast<ShapedType>(types[number])); };
  auto getOthers = [&](unsigned number) {
    return make_filter_range(mayOverlap, [this, number](unsigned other) {
      return other != number && getElementTypeOrSelf(types[other]) == getElementTypeOrSelf(types[number]);
    });
  };
  SmallVector<int64_t> numStarts(mayOverlap.size(), 1), candidate(mayOverlap.size(), 0);
  for (auto [i, number] : enumerate(mayOverlap))
    for (unsigned other : getOthers(number))
      numStarts[i] += std::min(stretch(other), kMaxCandidates);
  if (ShapedType::tryGetNumElements(numStarts).value_or(INT64_MAX) > kMaxCandidates)
    return std::nullopt;

  std::vector<SmallVector<int64_t, 0>> all;
  do {
    SmallVector<int64_t, 0> starts(mayOverlap.empty() ? 0 : types.size(), -1);
    for (auto [number, start] : zip(mayOverlap, candidate))
      starts[number] = start;
    auto leavesNoGap = [&](unsigned number) {
      return starts[number] == 0 || any_of(getOthers(number), [&](unsigned other) {
               return starts[other] < starts[number] && starts[number] <= starts[other] + stretch(other);
             });
    };
    if (all_of(mayOverlap, leavesNoGap) && isPossible(starts))
      all.push_back(starts);
  } while (all.size() <= limit && advanceIndices(candidate, numStarts));
  return all.size() <= limit ? std::optional(all) : std::nullopt;
}

} // namespace minir::detail
