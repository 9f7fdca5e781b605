// ml_program.global.
#include "minir/Dialect/MLProgram/IR/MLProgram.h"
#include "minir/IR/OpImplementation.h"

namespace minir::ml_program {

MLProgramDialect::MLProgramDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<MLProgramDialect>()) {
  addOperations<GlobalOp>();
  setLacking("func global_load global_load_const global_load_graph global_store global_store_graph output "
             "return subgraph token #extern !token");
}

// global ::= (`public` | `private` | `nested`) `mutable`? symbol (`(` attribute `)`)? `:` type attr-dict

ParseResult GlobalOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  StringRef visibility;
  if (failed(parser.parseOptionalKeyword(&visibility, {"public", "private", "nested"})))
    return parser.emitError(parser.getCurrentLocation(), "expected 'public', 'private' or 'nested'");
  state.addAttribute("sym_visibility", builder.getStringAttr(visibility));
  if (succeeded(parser.parseOptionalKeyword("mutable")))
    state.addAttribute("is_mutable", builder.getUnitAttr());
  StringAttr name;
  Attribute value;
  Type type;
  if (parser.parseSymbolName(name, "sym_name", state.attributes) ||
      (succeeded(parser.parseOptionalLParen()) &&
       (parser.parseAttribute(value, "value", state.attributes) || parser.parseRParen())) ||
      parser.parseColonType(type))
    return failure();
  state.addAttribute("type", TypeAttr::get(type));
  return parser.parseOptionalAttrDict(state.attributes);
}

void GlobalOp::print(OpAsmPrinter &p) {
  p << ' ' << getSymVisibility().value_or("public") << (getIsMutable() ? " mutable " : " ");
  p.printSymbolName(getSymName());
  if (getValueAttr())
    p << '(' << getValueAttr() << ')';
  p << " : " << getType();
  p.printOptionalAttrDict(getOperation()->getDiscardableAttrs());
}

LogicalResult GlobalOp::verify() {
  return getIsMutable() || getValueAttr() ? success()
                                          : emitOpError("needs an initial value unless it is mutable");
}

} // namespace minir::ml_program
