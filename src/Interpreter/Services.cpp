// What the interpreter offers to ops: reading values, making arrays within the limits, and reporting errors.
#include "Interpreter/Semantics.h"
#include "Support/Int128.h"

namespace minir {

std::string detail::formatIndices(ArrayRef<int64_t> indices) {
  std::string text = "[";
  for (int64_t index : indices)
    text += (text.size() > 1 ? ", " : "") + std::to_string(index);
  return text + "]";
}

StringRef detail::describeEnd(const Array &freed) {
  return freed.getOwner().lifetime == Array::Lifetime::Call
             ? "comes from a memref.alloca whose function has returned"
             : "has been deallocated";
}

// Errors and limits.

InFlightDiagnostic Interpreter::fail(RunOutcome::Status kind) {
  if (failed(status()))
    return {};
  outcome.status = kind;
  return current->emitOpError();
}

LogicalResult Interpreter::checkSize(int64_t actual, int64_t expected, const Twine &what) {
  if (actual == expected || failed(status()))
    return status();
  outcome.unequalSizes = {actual, expected};
  return fail() << "has a shape mismatch: " << what << " is " << actual << ", but must be " << expected;
}

LogicalResult Interpreter::checkShape(ArrayRef<int64_t> actual, ArrayRef<int64_t> expected,
                                      const Twine &what) {
  if (actual.size() != expected.size())
    return fail() << "has a shape mismatch: " << what << " has rank " << actual.size()
                  << ", but must have rank " << expected.size();
  for (size_t dim = 0; dim < actual.size(); ++dim)
    if (actual[dim] != expected[dim] && ShapedType::isStatic(expected[dim]))
      return checkSize(actual[dim], expected[dim], "dimension " + std::to_string(dim) + " of " + what.str());
  return status();
}

LogicalResult Interpreter::checkDefined(Element element, const Twine &what) {
  if (element.isDefined() || failed(status()))
    return status();
  if (element.state == Element::Unknown)
    return fail(RunOutcome::Unsupported) << "needs to know " << what << ", which depends on the input";
  InFlightDiagnostic error = fail() << "cannot use " << what << ": it is ";
  if (element.state == Element::Poison)
    return error << "poison, from an op that had no defined result";
  if (element.state == Element::Uninitialised)
    return error << "uninitialised";
  error << "poison, from computing with an uninitialised element";
  if (size_t origin = element.state - Element::TracedPoison; origin < poisonOrigins.size())
    error.attachNote(poisonOrigins[origin]->getLoc())
        << "this '" << poisonOrigins[origin]->getName() << "' computes with it";
  return error;
}

Element Interpreter::getPoisonFrom(Element operand) {
  constexpr size_t kMaxOrigins = UINT8_MAX - Element::TracedPoison; // The last state is for all others.
  if (operand.state == Element::Unknown)
    (void)checkDefined(operand, "an operand");
  if (operand.state != Element::Uninitialised)
    return {.state = operand.state};
  size_t origin = find(poisonOrigins, current) - poisonOrigins.begin();
  if (origin == poisonOrigins.size() && origin < kMaxOrigins)
    poisonOrigins.push_back(current);
  return {.state = Element::State(Element::TracedPoison + origin)};
}

LogicalResult Interpreter::checkAffordable(int64_t numSteps) {
  if (numSteps > limits.maxSteps - outcome.numSteps) [[unlikely]]
    return fail(RunOutcome::OverLimit) << "goes past the limit of " << limits.maxSteps << " steps";
  return status();
}

LogicalResult Interpreter::spend(int64_t numSteps) {
  if (failed(checkAffordable(numSteps)))
    return failure();
  outcome.numSteps += numSteps;
  return success();
}

LogicalResult Interpreter::countJump() {
  if (++numJumps > limits.maxJumps)
    return fail(RunOutcome::OverLimit)
           << "goes past the limit of " << limits.maxJumps << " loop iterations, branches and calls";
  return status();
}

// Integers.

static unsigned getIntegerWidth(Value value) {
  return value.getType().isIndex() ? 64 : std::min(value.getType().getIntOrFloatBitWidth(), 64u);
}

int64_t Interpreter::getInteger(Value value) {
  const Element &element = (*this)[value].element;
  if (element.state == Element::Unknown && supervisor)
    supervisor->settle(value);
  if (!element.isDefined()) {
    (void)checkDefined(element, "an operand");
    return 0;
  }
  return SignExtend64(element.bits, getIntegerWidth(value));
}

LogicalResult Interpreter::setInteger(Value value, int64_t integer) {
  (*this)[value].element = {uint64_t(integer) & maskOfWidth(getIntegerWidth(value))};
  return status();
}

SmallVector<int64_t, 4> Interpreter::getIntegers(ValueRange integers) {
  SmallVector<int64_t, 4> result;
  for (Value integer : integers)
    result.push_back(getInteger(integer));
  return result;
}

SmallVector<int64_t, 4> Interpreter::getIntegers(ArrayRef<int64_t> sizes, ValueRange dynamicSizes) {
  SmallVector<int64_t, 4> result;
  unsigned next = 0;
  for (int64_t size : sizes)
    result.push_back(ShapedType::isDynamic(size) ? getInteger(dynamicSizes[next++]) : size);
  return result;
}

// Arrays.

ArrayPtr Interpreter::makeUniform(Type elementType, ArrayRef<int64_t> shape, Element element) {
  if (!DenseElementsAttr::isValidElementType(elementType))
    fail(RunOutcome::Unsupported) << "has elements of type " << elementType
                                  << ", which cannot be interpreted";
  if (any_of(shape, [](int64_t size) { return size < 0; }))
    fail() << "has a negative size in the shape " << detail::formatIndices(shape);
  if (failed(status()))
    return nullptr;
  std::optional<int64_t> numElements = ShapedType::tryGetNumElements(shape);
  if (!numElements) {
    fail(RunOutcome::OverLimit) << "has more elements than can be counted in the shape "
                                << detail::formatIndices(shape);
    return nullptr;
  }
  return ArrayPtr(new Array(elementType, shape, *numElements, element));
}

LogicalResult Interpreter::acquire(Array &array) {
  if (array.size() > (limits.maxBytes - *bytesInUse) / (array.elementSize + 1))
    return fail(RunOutcome::OverLimit) << "goes past the limit of " << limits.maxBytes
                                       << " bytes of memory with an array of " << array.size() << " elements";
  if (succeeded(spend(array.size())) && failed(array.acquire(bytesInUse)))
    return fail(RunOutcome::OverLimit) << "gets no memory for an array of " << array.size() << " elements";
  return status();
}

LogicalResult Interpreter::makeWritable(Array &array) {
  if (array.owner)
    return makeWritable(*array.owner);
  if (array.lifetime == Array::Lifetime::Constant)
    return fail() << "writes to a constant global";
  if (!array.isUniform() || failed(acquire(array)))
    return status();
  for (int64_t position = 0; position < array.size(); ++position)
    array.store(position, array.uniform);
  return success();
}

ArrayPtr Interpreter::allocate(Type elementType, ArrayRef<int64_t> shape) {
  ArrayPtr array = makeUniform(elementType, shape, {.state = Element::Uninitialised});
  return array && succeeded(makeWritable(*array)) ? array : nullptr;
}

ArrayPtr Interpreter::takeUnshared(OpOperand &operand) {
  ArrayPtr array = take(operand).array;
  return array.use_count() == 1 ? array : copyArray(*array);
}

ArrayPtr Interpreter::copyArray(const Array &source) {
  ArrayPtr copy = makeUniform(source.getElementType(), source.getShape(), source.uniform);
  if (!copy || source.isUniform())
    return copy;
  if (failed(acquire(*copy)))
    return nullptr;
  if (!source.owner)
    std::memcpy(copy->data, source.data, source.getNumBytes());
  copy->unknowns = source.unknowns;
  for (int64_t position = 0; source.owner && position < source.size(); ++position)
    copy->store(position, source.load(position));
  return copy;
}

ArrayPtr Interpreter::takeWritable(OpOperand &operand) {
  ArrayPtr array =
      isa<BaseMemRefType>(operand.get().getType()) ? (*this)[operand.get()].array : takeUnshared(operand);
  return array && succeeded(makeWritable(*array)) ? array : nullptr;
}

ArrayPtr Interpreter::getWritable(ArrayPtr tensor) {
  ArrayPtr array = tensor.use_count() == 1 ? std::move(tensor) : copyArray(*tensor);
  return array && succeeded(makeWritable(*array)) ? array : nullptr;
}

/// The least and the greatest position that the elements have; nothing if that overflows.
static std::optional<std::pair<int64_t, int64_t>> getSpan(ArrayRef<int64_t> shape,
                                                          const Array::Layout &layout) {
  int64_t least = layout.offset, greatest = layout.offset;
  for (auto [size, stride] : zip(shape, layout.strides)) {
    int64_t reach = 0, &end = stride < 0 ? least : greatest;
    if (MulOverflow(size - 1, stride, reach) || AddOverflow(end, reach, end))
      return std::nullopt;
  }
  return std::pair(least, greatest);
}

ArrayPtr Interpreter::makeView(const ArrayPtr &source, Type elementType, ArrayRef<int64_t> shape,
                               Array::Layout layout) {
  ArrayPtr view = makeUniform(elementType, shape, {});
  if (!view)
    return nullptr;
  view->owner = source->owner ? source->owner : source;
  int64_t room =
      (view->owner->size() - layout.byteShift) / (view->getSlotSize() / view->owner->getSlotSize());
  if (view->size() > 0) {
    auto span = getSpan(shape, layout);
    if (!span || span->first < 0 || span->second >= room) {
      fail() << "is out of bounds: a view with offset " << layout.offset << ", sizes "
             << detail::formatIndices(shape) << " and strides " << detail::formatIndices(layout.strides)
             << " does not fit in " << room << " elements";
      return nullptr;
    }
  }
  view->layout = std::move(layout);
  return view;
}

ArrayPtr Interpreter::layOut(ArrayPtr array, Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  Array::Layout wanted;
  if (!array || !memref || memref.getLayout().isIdentity() ||
      failed(memref.getStridesAndOffset(wanted.strides, wanted.offset)) || failed(status()))
    return array;
  // A dynamic stride gets the least value that keeps the elements apart, and a dynamic offset likewise.
  int64_t apart = 1, below = 0;
  bool overflows = false;
  for (bool isDynamic : {false, true}) {
    for (size_t dim = wanted.strides.size(); dim-- > 0;) {
      int64_t &stride = wanted.strides[dim], size = array->getShape()[dim];
      if (ShapedType::isDynamic(stride) != isDynamic)
        continue;
      stride = isDynamic ? apart : stride;
      int64_t reach = 0;
      overflows |= MulOverflow(std::max<int64_t>(size - 1, 0), stride < 0 ? -stride : stride, reach) ||
                   AddOverflow(apart, reach, apart);
      below += stride < 0 && !overflows ? reach : 0;
    }
  }
  if (ShapedType::isDynamic(wanted.offset))
    wanted.offset = below;
  if (overflows || AddOverflow(apart - below, wanted.offset, apart)) {
    fail(RunOutcome::OverLimit) << "needs more memory for " << type << " than can be counted";
    return nullptr;
  }
  if (wanted.offset == 0 && wanted.strides == array->getLayout().strides)
    return array;
  ArrayPtr memory = allocate(array->getElementType(), apart);
  ArrayPtr view = memory ? makeView(memory, array->getElementType(), array->getShape(), wanted) : nullptr;
  for (int64_t position = 0; view && position < view->size() && succeeded(spend(1)); ++position)
    view->store(position, array->load(position));
  return view;
}

void Interpreter::freeOnReturn(const ArrayPtr &array) {
  while (!allocas.empty() && allocas.back().expired()) // Such as that of the last iteration.
    allocas.pop_back();
  array->getOwner().lifetime = Array::Lifetime::Call;
  allocas.push_back(array->owner ? array->owner : array);
}

uint64_t Interpreter::getAddress(Array &array) {
  constexpr uint64_t kAlignment = 1 << 20;
  Array &owner = array.getOwner();
  if (owner.address == 0) {
    owner.address = (lastAddress / kAlignment + 1) * kAlignment;
    lastAddress = owner.address + uint64_t(owner.size()) * owner.getSlotSize();
  }
  return owner.address + array.getLayout().byteShift * owner.getSlotSize();
}

// Attributes.

static Element getDenseElement(DenseElementsAttr elements, int64_t position) {
  bool isComplex = isa<ComplexType>(elements.getElementType());
  return {elements.getElementBits(position), isComplex ? elements.getElementBits(position, 1) : 0};
}

/// Nothing unless `attribute` is a number of that type.
static std::optional<Element> getScalarElement(Attribute attribute, Type type) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute); integer && integer.getType() == type)
    return Element{integer.getValue().getZExtValue()};
  if (auto real = dyn_cast<FloatAttr>(attribute); real && real.getType() == type)
    return Element{real.getValue().getBits()};
  auto parts = dyn_cast<ArrayAttr>(attribute);
  if (auto complex = dyn_cast<ComplexType>(type); complex && parts && parts.size() == 2) {
    auto real = getScalarElement(parts[0], complex.getElementType());
    auto imaginary = getScalarElement(parts[1], complex.getElementType());
    if (real && imaginary)
      return Element{real->bits, imaginary->bits};
  }
  return std::nullopt;
}

static std::string describeTypeOf(Attribute attribute) {
  std::string text;
  raw_string_ostream os(text);
  if (auto typed = dyn_cast<TypedAttr>(attribute))
    os << "of type '" << typed.getType() << "'";
  else
    os << attribute;
  return text;
}

static void storeSparse(SparseElementsAttr sparse, Array &array) {
  SmallVector<int64_t, 4> indices(array.getRank(), 0);
  DenseElementsAttr allIndices = sparse.getIndices(), values = sparse.getValues();
  // Backwards, because the first entry for a position counts. A splat of indices is one entry.
  int64_t numEntries = allIndices.isSplat() ? std::min<int64_t>(values.size(), 1) : values.size();
  for (int64_t entry = numEntries; entry-- > 0;) {
    for (size_t dim = 0; dim < indices.size(); ++dim)
      indices[dim] = allIndices.getElementBits(entry * indices.size() + dim);
    if (std::optional<int64_t> position = array.getPosition(indices))
      array.store(*position, getDenseElement(values, entry));
  }
}

RuntimeValue Interpreter::fromAttribute(Attribute attribute, Type type, const Twine &what) {
  if (auto memref = dyn_cast<MemRefType>(type); memref && !memref.getLayout().isIdentity()) {
    Type plain = MemRefType::get(memref.getShape(), memref.getElementType());
    return layOut(fromAttribute(attribute, plain, what).array, type);
  }
  auto shapedType = dyn_cast<ShapedType>(type);
  auto elements = dyn_cast<ElementsAttr>(attribute);
  if (!shapedType || !elements || elements.getElementType() != shapedType.getElementType()) {
    if (!shapedType && !type.isIntOrIndexOrFloat() && !isa<ComplexType>(type))
      return attribute;
    if (!shapedType && !DenseElementsAttr::isValidElementType(type)) {
      fail(RunOutcome::Unsupported) << "has a value of type " << type << ", which cannot be interpreted";
      return Element();
    }
    std::optional<Element> element = getScalarElement(attribute, type);
    if (!element)
      fail() << "needs " << what << " to be of type " << type << ", not " << describeTypeOf(attribute);
    return element.value_or(Element());
  }

  ArrayRef<int64_t> shape = elements.getType().getShape();
  if (shapedType.hasRank())
    (void)checkShape(shape, shapedType.getShape(), what);
  ArrayPtr array = makeUniform(elements.getElementType(), shape, {});
  if (!array || array->size() == 0)
    return array;
  if (auto sparse = dyn_cast<SparseElementsAttr>(elements)) {
    if (succeeded(acquire(*array)))
      storeSparse(sparse, *array);
    return array;
  }
  auto dense = dyn_cast<DenseElementsAttr>(elements);
  if (dense && dense.isSplat()) {
    array->uniform = getDenseElement(dense, 0);
    return array;
  }
  ArrayRef<char> bytes = dense ? dense.getRawData() : cast<DenseResourceElementsAttr>(elements).getData();
  if (Int128(array->size()) * array->elementSize != int64_t(bytes.size()))
    fail(RunOutcome::Unsupported)
        << "refers to a resource whose data is missing or of the wrong size; --seed=N makes up missing data";
  else if (succeeded(acquire(*array)))
    std::memcpy(array->data, bytes.data(), bytes.size());
  return array;
}

Attribute Interpreter::toAttribute(const RuntimeValue &value, Type type, const Twine &what) {
  if (!isa<ShapedType>(type)) {
    if (!DenseElementsAttr::isValidElementType(type))
      return value.attribute;
    return succeeded(checkDefined(value.element, what)) ? getElementAttr(type, value.element) : Attribute();
  }
  const Array &array = *value.array;
  if (array.isDeallocated()) {
    fail() << "cannot use " << what << ": it " << detail::describeEnd(array);
    return Attribute();
  }
  if (array.owner && array.size() > limits.maxBytes / (array.elementSize + 1)) {
    fail(RunOutcome::OverLimit) << "cannot use " << what << ": it has too many elements";
    return {};
  }
  for (int64_t position = 0; position < array.size() && (position == 0 || !array.isUniform()); ++position)
    if (Element element = array.load(position); !element.isDefined()) {
      (void)checkDefined(element, "element " + detail::formatIndices(array.getIndices(position)) + " of " +
                                      what.str());
      return {};
    }
  if (auto vector = dyn_cast<VectorType>(type))
    return array.toAttribute(vector);
  return array.toAttribute(RankedTensorType::get(array.getShape(), array.getElementType()));
}

} // namespace minir
