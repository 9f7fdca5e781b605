// The ops of the emitc dialect.
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/IR/OpImplementation.h"

namespace minir::emitc {

EmitCDialect::EmitCDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<EmitCDialect>()) {
#define EMITC_OPERATOR(Class, ...) addOperations<Class>();
#include "minir/Dialect/EmitC/IR/EmitCOps.def"
  addOperations<CallOpaqueOp, CastOp, CmpOp, ConditionalOp, ConstantOp, ExpressionOp, FormulaOp, LiteralOp,
                YieldOp>();
  setLacking(
      "apply assign call class declare_func field file for func get_field get_global global if include "
      "load member member_of_ptr return subscript switch variable verbatim !array !lvalue");
}

LogicalResult verifyOperandTypes(Operation *op, bool (*accepts)(Type), StringRef description) {
  for (OpOperand &operand : op->getOpOperands())
    if (Type type = operand.get().getType(); !accepts(type))
      return op->emitOpError() << "operand #" << operand.getOperandNumber() << " must be " << description
                               << ", but got " << type;
  return success();
}

LogicalResult CastOp::verify() {
  for (Type type : {getSource().getType(), getType()})
    if (!NumberCType::classof(type) && !isa<PointerType>(type))
      return emitOpError() << "casts between numbers and pointers, and " << type << " is neither";
  return success();
}

ParseResult ConditionalOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 3> operands;
  Type type;
  if (parser.parseOperandList(operands, 3) || parser.parseOptionalAttrDict(state.attributes) ||
      parser.parseColonType(type))
    return failure();
  state.addTypes(type);
  return parser.resolveOperands(operands, {parser.getBuilder().getI1Type(), type, type}, parser.getNameLoc(),
                                state.operands);
}

void ConditionalOp::print(OpAsmPrinter &p) {
  p << ' ' << getOperands();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : " << getType();
}

LogicalResult ConditionalOp::verify() {
  if (getTrueValue().getType() != getType() || getFalseValue().getType() != getType())
    return emitOpError() << "requires both values to have the result's type, " << getType();
  return success();
}

LogicalResult CallOpaqueOp::verify() {
  if (getCallee().empty())
    return emitOpError("callee must not be empty");
  if (ArrayAttr args = getArgsAttr())
    for (Attribute arg : args)
      if (auto index = dyn_cast<IntegerAttr>(arg); index && index.getType().isIndex())
        if (uint64_t(index.getInt()) >= getNumOperands())
          return emitOpError() << "has no operand #" << index.getInt() << " for its args";
  return success();
}

LogicalResult ConstantOp::verify() {
  if (auto opaque = dyn_cast<OpaqueAttr>(getValue()))
    return opaque.getValue().empty() ? emitOpError("value must not be empty") : success();
  auto typed = dyn_cast<TypedAttr>(getValue());
  if (typed && (typed.getType() == getType() || (typed.getType().isIndex() && isPointerWideType(getType()))))
    return success();
  return emitOpError() << "value must be an #emitc.opaque or have the result's type, " << getType();
}

void FormulaOp::build(OpBuilder &builder, OperationState &state, Type type, StringRef text,
                      ValueRange inputs) {
  state.addAttribute("text", builder.getStringAttr(text));
  state.addOperands(inputs);
  if (type)
    state.addTypes(type);
}

void FormulaOp::forEachPart(StringRef text, function_ref<void(StringRef, std::optional<size_t>)> visit) {
  for (size_t dollar; (dollar = text.find('$')) != StringRef::npos;) {
    StringRef rest = text.drop_front(dollar + 1),
              digits = rest.take_front(rest.find_first_not_of("0123456789"));
    size_t number;
    visit(text.take_front(dollar), digits.getAsInteger(10, number) ? SIZE_MAX : number);
    text = rest.drop_front(digits.size());
  }
  visit(text, std::nullopt);
}

LogicalResult FormulaOp::verify() {
  bool namesOperands = true;
  forEachPart(getText(), [&](StringRef, std::optional<size_t> operand) {
    namesOperands &= !operand || *operand < getNumOperands();
  });
  if (!namesOperands)
    return emitOpError("requires the number of an operand after each '$'");
  return getNumResults() > 1 ? emitOpError("has at most one result") : success();
}

LogicalResult ExpressionOp::verifyRegions() {
  if (getRegion().empty() || !isa<YieldOp>(getBody()->back()))
    return emitOpError("must end in an emitc.yield");
  for (Operation &op : getBody()->without_terminator()) {
    if (!op.hasTrait<CExpression>())
      return emitOpError() << "contains '" << op.getName() << "', which is not part of a C expression";
    if (op.getNumResults() != 1 || !op.hasOneUse())
      return emitOpError("requires each op in it to have one result with one use");
  }
  if (getBody()->back().getOperand(0).getParentBlock() != getBody())
    return emitOpError("must yield a value that it computes");
  return success();
}

LogicalResult YieldOp::verify() {
  TypeRange expected = getOperation()->getParentOp()->getResultTypes();
  if (getOperandTypes() != expected)
    return emitOpError() << "must yield what its parent returns, (" << expected << ")";
  return success();
}

} // namespace minir::emitc
