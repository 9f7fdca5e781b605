// The arith dialect's registration, builders, verifiers and hand-written syntax.
#include "minir/Dialect/Arith/IR/Arith.h"

#include "Dialect/Arith/Ranges.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/OpImplementation.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::arith {

ArithDialect::ArithDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<ArithDialect>()) {
  addInterfaces<AlwaysInlinable>();
  addEnums<IntegerOverflowFlags, FastMathFlags>();
  setLacking("scaling_extf scaling_truncf");
  addOperations<
#define INT_BINARY(Class, ...) Class,
#define FLOAT_BINARY(Class, ...) Class,
#define CAST(Class, ...) Class,
#include "minir/Dialect/Arith/IR/ArithOps.def"
      ConstantOp, NegFOp, TruncIOp, ExtFOp, TruncFOp, CmpIOp, CmpFOp, SelectOp, AddUIExtendedOp,
      MulSIExtendedOp, MulUIExtendedOp>();
  attachRangeRules(*this);
}

Operation *ArithDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return ConstantOp::materialize(builder, value, type, loc);
}

/// Looks through tensors and vectors, but not through memrefs: arith works on values.
static Type getValueElementType(Type type) {
  return isa<TensorType, VectorType>(type) ? cast<ShapedType>(type).getElementType() : type;
}

bool SignlessIntegerLike::classof(Type type) { return getValueElementType(type).isSignlessIntOrIndex(); }
bool FloatLike::classof(Type type) { return getValueElementType(type).isFloat(); }
bool BoolLike::classof(Type type) { return getValueElementType(type).isSignlessInteger(1); }

Type getI1SameShape(Type type) {
  Type i1 = IntegerType::get(type.getContext(), 1);
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(i1) : i1;
}

// Constants.

/// Why `value` cannot be the value of an arith.constant; null if it can.
static const char *findConstantFault(Attribute value) {
  if (!isa<IntegerAttr, FloatAttr, ElementsAttr>(value))
    return "value must be an integer, a float or an elements attribute";
  Type type = cast<TypedAttr>(value).getType();
  if (type.isInteger() && !type.isSignlessInteger())
    return "an integer constant must be signless";
  if (auto vector = dyn_cast<VectorType>(type);
      vector && vector.isScalable() && !isa<SplatElementsAttr>(value))
    return "a constant of scalable vector type must be a splat";
  return nullptr;
}

LogicalResult ConstantOp::verify() {
  if (const char *fault = findConstantFault(getValue()))
    return emitOpError(fault);
  return success();
}

bool ConstantOp::isBuildableWith(Attribute value, Type type) {
  return !findConstantFault(value) && cast<TypedAttr>(value).getType() == type;
}

ConstantOp ConstantOp::materialize(OpBuilder &builder, Attribute value, Type type, Location loc) {
  return isBuildableWith(value, type) ? builder.create<ConstantOp>(loc, type, value) : nullptr;
}

void ConstantOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  auto integer = dyn_cast_or_null<IntegerAttr>(getValueAttr());
  if (!integer)
    return setName(getResult(), "cst");
  if (getType().isInteger(1))
    return setName(getResult(), integer.getInt() ? "true" : "false");

  std::string name;
  raw_string_ostream os(name);
  os << 'c' << integer.getInt();
  if (getType().isInteger())
    os << "_i" << getType().getIntOrFloatBitWidth();
  setName(getResult(), name);
}

void ConstantIndexOp::build(OpBuilder &builder, OperationState &state, int64_t value) {
  ConstantIntOp::build(builder, state, builder.getIndexType(), value);
}
void ConstantIntOp::build(OpBuilder &builder, OperationState &state, int64_t value, unsigned width) {
  build(builder, state, builder.getIntegerType(width), value);
}
void ConstantIntOp::build(OpBuilder &builder, OperationState &state, Type type, int64_t value) {
  buildFields(builder, state, type, IntegerAttr::get(type, value));
}
void ConstantIntOp::build(OpBuilder &builder, OperationState &state, Type type, const APInt &value) {
  buildFields(builder, state, type, IntegerAttr::get(type, value));
}
void ConstantFloatOp::build(OpBuilder &builder, OperationState &state, FloatType type, const APFloat &value) {
  buildFields(builder, state, type, FloatAttr::get(type, value));
}

// Divisions and casts.

Speculation::Speculatability DivisionOp::getSpeculatability() {
  APInt divisor;
  bool isSigned = isa<DivSIOp, CeilDivSIOp, FloorDivSIOp, RemSIOp>(*this);
  bool isHarmless = matchPattern(getRhs(), m_ConstantInt(&divisor)) && !divisor.isZero() &&
                    !(isSigned && divisor.isAllOnes());
  return isHarmless ? Speculation::Speculatable : Speculation::NotSpeculatable;
}

static bool differOnlyInElements(Type from, Type to) {
  // The trait SameOperandsAndResultShape has checked the sizes of memrefs, whose layouts may differ.
  if (isa<BaseMemRefType>(from) || isa<BaseMemRefType>(to))
    return isa<MemRefType>(from) && isa<MemRefType>(to);
  if (!isa<ShapedType>(from) && !isa<ShapedType>(to))
    return true;
  return !isa<UnrankedTensorType>(from) && getI1SameShape(from) == getI1SameShape(to);
}

LogicalResult verifyCast(Operation *op, CastKind kind) {
  Type fromType = op->getOperand(0).getType(), toType = op->getResult(0).getType();
  bool acceptsMemRefs = kind == CastKind::Index || kind == CastKind::SameWidth;
  auto getElement = [&](Type type) {
    return acceptsMemRefs ? getElementTypeOrSelf(type) : getValueElementType(type);
  };
  Type from = getElement(fromType), to = getElement(toType);

  auto require = [&](bool holds, const char *rule) -> LogicalResult {
    if (holds)
      return success();
    return op->emitOpError() << "cannot cast " << fromType << " to " << toType << ": it converts " << rule;
  };
  if (!differOnlyInElements(fromType, toType))
    return require(false, "only the elements, and needs the same ranked shape on both sides");

  bool integers = from.isSignlessInteger() && to.isSignlessInteger(), floats = from.isFloat() && to.isFloat();
  auto growth = [&] { return int(to.getIntOrFloatBitWidth()) - int(from.getIntOrFloatBitWidth()); };
  switch (kind) {
  case CastKind::WidenInteger:
    return require(integers && growth() > 0, "a signless integer to a wider one");
  case CastKind::NarrowInteger:
    return require(integers && growth() < 0, "a signless integer to a narrower one");
  case CastKind::WidenFloat:
    return require(floats && growth() > 0, "a float to a wider one");
  case CastKind::NarrowFloat:
    return require(floats && growth() < 0, "a float to a narrower one");
  case CastKind::IntegerToFloat:
    return require(from.isSignlessInteger() && to.isFloat(), "a signless integer to a float");
  case CastKind::FloatToInteger:
    return require(from.isFloat() && to.isSignlessInteger(), "a float to a signless integer");
  case CastKind::Index:
    return require((from.isIndex() && to.isSignlessInteger()) || (from.isSignlessInteger() && to.isIndex()),
                   "between index and a signless integer");
  case CastKind::SameWidth:
    break;
  }
  return require(from.isSignlessIntOrFloat() && to.isSignlessIntOrFloat() && growth() == 0,
                 "between signless integers and floats of one width");
}

// select ::= operand `,` operand `,` operand attr-dict `:` (condition-type `,`)? type

ParseResult SelectOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 3> operands;
  Type conditionType = parser.getBuilder().getI1Type(), type;
  if (parser.parseOperandList(operands, 3) || parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type))
    return failure();
  if (succeeded(parser.parseOptionalComma())) {
    conditionType = type;
    if (parser.parseType(type))
      return failure();
  }
  state.addTypes(type);
  return parser.resolveOperands(operands, {conditionType, type, type}, parser.getNameLoc(), state.operands);
}

void SelectOp::print(OpAsmPrinter &p) {
  p << ' ' << getOperands();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : ";
  if (isa<ShapedType>(getCondition().getType()))
    p << getCondition().getType() << ", ";
  p << getType();
}

LogicalResult SelectOp::verify() {
  if (getTrueValue().getType() != getType() || getFalseValue().getType() != getType())
    return emitOpError("requires the same type for both choices and the result");
  Type condition = getCondition().getType();
  if (isa<ShapedType>(condition) && condition != getI1SameShape(getType()))
    return emitOpError() << "expected the condition to be 'i1' or " << getI1SameShape(getType()) << ", got "
                         << condition;
  return success();
}

// The ops with two results.

void ExtendedMulOp::build(OpBuilder &builder, OperationState &state, Value lhs, Value rhs) {
  buildFields(builder, state, lhs.getType(), lhs.getType(), lhs, rhs);
}

void ExtendedMulOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getLow(), "low");
  setName(getHigh(), "high");
}

void AddUIExtendedOp::build(OpBuilder &builder, OperationState &state, Value lhs, Value rhs) {
  buildFields(builder, state, lhs.getType(), getI1SameShape(lhs.getType()), lhs, rhs);
}

// addui_extended ::= operand `,` operand attr-dict `:` type `,` overflow-type

ParseResult AddUIExtendedOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 2> operands;
  return failure(parser.parseOperandList(operands, 2) || parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseColonTypeList(state.types) ||
                 parser.resolveOperands(operands, state.types.front(), state.operands));
}

void AddUIExtendedOp::print(OpAsmPrinter &p) {
  p << ' ' << getOperands();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : " << getResultTypes();
}

LogicalResult AddUIExtendedOp::verify() {
  Type type = getLhs().getType();
  if (getSum().getType() != type || getOverflow().getType() != getI1SameShape(type))
    return emitOpError() << "expected the result types " << type << " and " << getI1SameShape(type);
  return success();
}

void AddUIExtendedOp::getAsmResultNames(OpAsmSetValueNameFn setName) {
  setName(getSum(), "sum");
  setName(getOverflow(), "overflow");
}

} // namespace minir::arith
