// The complex dialect's registration, syntax and fold.
#include "minir/Dialect/Complex/IR/Complex.h"

#include "minir/IR/OpImplementation.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::complex {

ComplexDialect::ComplexDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<ComplexDialect>()) {
  context->loadDialect<arith::ArithDialect>();
  addInterfaces<AlwaysInlinable>();
  setLacking("abs add angle atan2 bitcast constant cos div eq exp expm1 log log1p mul neg neq pow rsqrt "
             "sign sin sqrt sub tan tanh #number");
  addOperations<CreateOp, ReOp, ImOp, ConjOp>();
}

// create ::= operand `,` operand attr-dict `:` complex-type
ParseResult CreateOp::parse(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 2> parts;
  ComplexType type;
  return failure(parser.parseOperandList(parts, 2) || parser.parseOptionalAttrDict(state.attributes) ||
                 parser.parseColonType(type) || parser.addTypeToList(type, state.types) ||
                 parser.resolveOperands(parts, type.getElementType(), state.operands));
}

void CreateOp::print(OpAsmPrinter &p) {
  p << ' ' << getOperands();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
  p << " : " << getType();
}

unsigned PartOp::getPosition() const { return isa<ImOp>(getOperation()) ? 1 : 0; }

OpFoldResult PartOp::fold(FoldAdaptor) {
  auto made = getComplex().getDefiningOp<CreateOp>();
  return made ? made.getOperand(getPosition()) : Value();
}

} // namespace minir::complex
