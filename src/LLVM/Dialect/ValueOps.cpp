// The LLVM dialect's ops on values: numbers, constants and aggregates.
#include "minir/IR/TypeUtilities.h"
#include "LLVM/Dialect/Detail.h"

namespace minir::LLVM {

using UnresolvedOperands = SmallVector<OpAsmParser::UnresolvedOperand, 4>;

void printOtherAttrs(OpAsmPrinter &p, Operation *op, ArrayRef<StringRef> shown, bool withKeyword) {
  NamedAttrList attrs(op->getDiscardableAttrs());
  for (StringRef name : shown) {
    Attribute attr = op->getAttr(name);
    auto flags = dyn_cast_or_null<FastmathFlagsAttr>(attr);
    if (attr && !(flags && flags.getValue() == FastmathFlags::none))
      attrs.append(name, attr);
  }
  ArrayRef<NamedAttribute> sorted =
      attrs.empty() ? ArrayRef<NamedAttribute>() : attrs.getDictionary(op->getContext()).getValue();
  if (withKeyword)
    p.printOptionalAttrDictWithKeyword(sorted);
  else
    p.printOptionalAttrDict(sorted);
}

// Numbers.

bool Integers::classof(Type type) { return getElementTypeOrSelf(type).isInteger() && isCompatibleType(type); }
bool Floats::classof(Type type) { return getElementTypeOrSelf(type).isFloat() && isCompatibleType(type); }

Type getConditionType(Type type) {
  Type i1 = IntegerType::get(type.getContext(), 1);
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.clone(i1) : i1;
}

LogicalResult verifyNumOperands(Operation *op, unsigned count) {
  if (op->getNumOperands() != count)
    return op->emitOpError() << "expected " << count << " operands, got " << op->getNumOperands();
  return success();
}

/// Of a number, or all of a vector. Zero for any other type.
static int64_t getTotalWidth(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  Type element = getElementTypeOrSelf(type);
  return element.isIntOrFloat() ? element.getIntOrFloatBitWidth() * (vector ? vector.getNumElements() : 1)
                                : 0;
}

static bool isValidCast(Operation *op, Type from, Type to) {
  int64_t growth = getTotalWidth(to) - getTotalWidth(from);
  if (isa<BitcastOp>(op))
    return isa<LLVMPointerType>(from) ? from == to : getTotalWidth(from) != 0 && growth == 0;
  if (getConditionType(from) != getConditionType(to))
    return false;
  if (isa<PtrToIntOp>(op))
    return isa<LLVMPointerType>(from) && to.isInteger();
  if (isa<IntToPtrOp>(op))
    return from.isInteger() && isa<LLVMPointerType>(to);
  bool takesIntegers = isa<TruncOp, ZExtOp, SExtOp, UIToFPOp, SIToFPOp>(op);
  bool givesIntegers = isa<TruncOp, ZExtOp, SExtOp, FPToUIOp, FPToSIOp>(op);
  if (!(takesIntegers ? isa<Integers>(from) : isa<Floats>(from)) ||
      !(givesIntegers ? isa<Integers>(to) : isa<Floats>(to)))
    return false;
  return takesIntegers != givesIntegers || (isa<ZExtOp, SExtOp, FPExtOp>(op) ? growth > 0 : growth < 0);
}

LogicalResult CastOp::verify() {
  if (!isValidCast(*this, getArg().getType(), getType()))
    return emitOpError() << "cannot cast " << getArg().getType() << " to " << getType();
  return success();
}

// comparison ::= string operand `,` operand attr-dict `:` type
static ParseResult parseComparison(OpAsmParser &parser, OperationState &state, const EnumInfo &predicates) {
  SMLoc loc = parser.getCurrentLocation();
  std::string name;
  UnresolvedOperands operands;
  Type type;
  if (parser.parseString(&name) || parser.parseOperandList(operands, 2) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonType(type))
    return failure();
  std::optional<uint64_t> predicate = predicates.symbolize(name);
  if (!predicate)
    return parser.emitError(loc) << "has no predicate '" << name << "'";
  state.addAttribute("predicate", parser.getBuilder().getI64IntegerAttr(*predicate));
  state.addTypes(getConditionType(type));
  return parser.resolveOperands(operands, type, state.operands);
}

static void printComparison(OpAsmPrinter &p, Operation *op, StringRef predicate) {
  p << " \"" << predicate << "\" " << op->getOperands();
  printOtherAttrs(p, op, {"fastmathFlags"});
  p << " : " << op->getOperand(0).getType();
}

ParseResult IntComparisonOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseComparison(parser, state, getEnumInfo(ICmpPredicate()));
}
ParseResult FloatComparisonOp::parse(OpAsmParser &parser, OperationState &state) {
  return parseComparison(parser, state, getEnumInfo(FCmpPredicate()));
}
void IntComparisonOp::print(OpAsmPrinter &p) { printComparison(p, *this, stringifyEnum(getPredicate())); }
void FloatComparisonOp::print(OpAsmPrinter &p) { printComparison(p, *this, stringifyEnum(getPredicate())); }

LogicalResult IntComparisonOp::verify() {
  if (!isa<Integers, LLVMPointerType>(getLhs().getType()))
    return emitOpError() << "compares integers or pointers, not " << getLhs().getType();
  return success();
}

// select ::= operand `,` operand `,` operand attr-dict `:` condition-type `,` type
ParseResult ChoiceOp::parse(OpAsmParser &parser, OperationState &state) {
  UnresolvedOperands operands;
  Type condition, type;
  return failure(
      parser.parseOperandList(operands, 3) || parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(condition) || parser.parseComma() || parser.parseType(type) ||
      parser.addTypeToList(type, state.types) ||
      parser.resolveOperands(operands, {condition, type, type}, parser.getNameLoc(), state.operands));
}

void ChoiceOp::print(OpAsmPrinter &p) {
  p << ' ' << getOperands();
  printOtherAttrs(p, *this, {"fastmathFlags"});
  p << " : " << getCondition().getType() << ", " << getType();
}

LogicalResult ChoiceOp::verify() {
  Type condition = getCondition().getType();
  if (getFalseValue().getType() != getType())
    return emitOpError("requires the same type for both choices and the result");
  if (!condition.isInteger(1) && condition != getConditionType(getType()))
    return emitOpError() << "cannot choose a " << getType() << " by a " << condition;
  return success();
}

Type UAddWithOverflowOp::inferResultType(Adaptor adaptor) {
  Type type = adaptor.getLhs().getType();
  return LLVMStructType::getLiteral(type.getContext(), {type, getConditionType(type)});
}

// Constants.

/// Whether a number of this type can be written as one of type `stored`. An integer may change its width, and
/// a float that LLVM lacks is kept as its bits.
static bool isStoredAs(Type number, Type stored) {
  if (number.isIntOrIndex())
    return stored.isInteger();
  return number == stored || (number.isFloat() && stored.isInteger(number.getIntOrFloatBitWidth()));
}

static bool holdsElements(ElementsAttr elements, Type type) {
  SmallVector<int64_t> shape;
  for (; isa<LLVMArrayType>(type); type = cast<LLVMArrayType>(type).getElementType())
    shape.push_back(cast<LLVMArrayType>(type).getNumElements());
  if (auto vector = dyn_cast<VectorType>(type))
    shape.push_back(vector.getNumElements());
  if (ShapedType::tryGetNumElements(shape) != elements.getNumElements())
    return false;
  auto complex = dyn_cast<ComplexType>(elements.getElementType());
  if (!complex)
    return !shape.empty() && isStoredAs(elements.getElementType(), getElementTypeOrSelf(type));
  return type ==
         LLVMStructType::getLiteral(type.getContext(), {complex.getElementType(), complex.getElementType()});
}

LogicalResult verifyContents(Operation *op, Attribute value, Type type) {
  bool fits = false;
  if (auto text = dyn_cast<StringAttr>(value))
    fits = type == LLVMArrayType::get(IntegerType::get(op->getContext(), 8), text.getValue().size());
  else if (isa<IntegerAttr, FloatAttr>(value))
    fits = isStoredAs(cast<TypedAttr>(value).getType(), type);
  else if (auto elements = dyn_cast<ElementsAttr>(value))
    fits = holdsElements(elements, type);
  else
    return op->emitOpError("needs a number, a string or elements as its value");
  return fits ? success() : op->emitOpError() << "has a value that does not fit the type " << type;
}

void ConstantOp::build(OpBuilder &builder, OperationState &state, Type type, int64_t value) {
  buildFields(builder, state, type, IntegerAttr::get(type, value));
}
void ConstantOp::build(OpBuilder &builder, OperationState &state, Type type, const APInt &value) {
  buildFields(builder, state, type, IntegerAttr::get(type, value));
}
void ConstantOp::build(OpBuilder &builder, OperationState &state, Type type, const APFloat &value) {
  buildFields(builder, state, type, FloatAttr::get(type, value));
}
void ConstantOp::build(OpBuilder &builder, OperationState &state, TypedAttr value) {
  buildFields(builder, state, value.getType(), value);
}

LogicalResult ConstantOp::verify() { return verifyContents(*this, getValue(), getType()); }

/// Those who match a constant expect it to have the type of its op.
OpFoldResult ConstantOp::fold(FoldAdaptor) {
  auto integer = dyn_cast<IntegerAttr>(getValue());
  if (!integer || integer.getType() == getType() || getType().getIntOrFloatBitWidth() > APInt::maxWidth)
    return getValue();
  bool isUnsigned = integer.getType().isUnsignedInteger() || integer.getType().isInteger(1);
  unsigned width = getType().getIntOrFloatBitWidth();
  return IntegerAttr::get(getType(), isUnsigned ? integer.getValue().zextOrTrunc(width)
                                                : integer.getValue().sextOrTrunc(width));
}

// Aggregates.

/// Null if there is no such part.
static Type getTypeAt(Type type, ArrayRef<int64_t> position) {
  for (int64_t index : position)
    type = type ? getPartType(type, index) : type;
  return position.empty() ? Type() : type;
}

static LogicalResult verifyPart(Operation *op, Type container, ArrayRef<int64_t> position, Type part) {
  if (getTypeAt(container, position) != part)
    return op->emitOpError() << "finds no " << part << " at its position in " << container;
  return success();
}

// access ::= operand `[` integers `]` attr-dict `:` type
static ParseResult parseAccess(OpAsmParser &parser, OperationState &state, Type &part) {
  OpAsmParser::UnresolvedOperand container;
  SmallVector<int64_t> position;
  Type type;
  auto parseIndex = [&] { return parser.parseInteger(position.emplace_back()); };
  if (parser.parseOperand(container) ||
      parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseIndex) ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColonType(type))
    return failure();
  part = getTypeAt(type, position);
  if (!part)
    return parser.emitError(container.location) << "finds nothing at this position in " << type;
  state.addAttribute("position", parser.getBuilder().getDenseI64ArrayAttr(position));
  return parser.resolveOperand(container, type, state.operands);
}

/// The space at the end is MLIR's.
static void printAccess(OpAsmPrinter &p, Operation *op, ArrayRef<int64_t> position) {
  p << ' ' << op->getOperand(0) << '[' << position << ']';
  p.printOptionalAttrDict(op->getDiscardableAttrs());
  p << " : " << op->getOperand(0).getType() << ' ';
}

void ExtractValueOp::build(OpBuilder &builder, OperationState &state, Value container,
                           ArrayRef<int64_t> position) {
  Type part = getTypeAt(container.getType(), position);
  if (!part)
    reportFatalError("llvm.extractvalue: the container has nothing at this position");
  buildFields(builder, state, part, container, builder.getDenseI64ArrayAttr(position));
}

ParseResult ExtractValueOp::parse(OpAsmParser &parser, OperationState &state) {
  Type part;
  return failure(parseAccess(parser, state, part) || parser.addTypeToList(part, state.types));
}

void ExtractValueOp::print(OpAsmPrinter &p) { printAccess(p, *this, getPosition()); }

LogicalResult ExtractValueOp::verify() {
  return verifyPart(*this, getContainer().getType(), getPosition(), getType());
}

Value ExtractValueOp::findInserted(Value container, ArrayRef<int64_t> position) {
  constexpr int kMaxSteps = 64; // A chain may be very long, or in unreachable code a cycle.
  auto insert = container.getDefiningOp<InsertValueOp>();
  for (int step = 0; insert && step < kMaxSteps; ++step) {
    ArrayRef<int64_t> written = insert.getPosition();
    size_t common = std::min(written.size(), position.size());
    if (written.take_front(common) == position.take_front(common))
      return written.size() == position.size() ? insert.getValue() : Value();
    insert = insert.getContainer().getDefiningOp<InsertValueOp>();
  }
  return {};
}

void InsertValueOp::build(OpBuilder &builder, OperationState &state, Value container, Value value,
                          ArrayRef<int64_t> position) {
  buildFields(builder, state, container.getType(), container, value, builder.getDenseI64ArrayAttr(position));
}

ParseResult InsertValueOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand value;
  Type part;
  return failure(parser.parseOperand(value) || parser.parseComma() || parseAccess(parser, state, part) ||
                 parser.addTypeToList(state.operands[0].getType(), state.types) ||
                 parser.resolveOperand(value, part, state.operands));
}

void InsertValueOp::print(OpAsmPrinter &p) {
  p << ' ' << getValue() << ',';
  printAccess(p, *this, getPosition());
}

LogicalResult InsertValueOp::verify() {
  return verifyPart(*this, getType(), getPosition(), getValue().getType());
}

LogicalResult InsertElementOp::verify() {
  if (getValue().getType() != getVector().getType().getElementType())
    return emitOpError() << "cannot insert a " << getValue().getType() << " into a " << getType();
  return success();
}

} // namespace minir::LLVM
