// memref.global and memref.get_global.
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/OpImplementation.h"

namespace minir::memref {

void GlobalOp::build(OpBuilder &builder, OperationState &state, StringRef name, StringAttr visibility,
                     MemRefType type, Attribute initialValue, bool constant, IntegerAttr alignment) {
  buildFields(builder, state, builder.getStringAttr(name), visibility, TypeAttr::get(type), initialValue,
              constant, alignment);
}

// global ::= string? `constant`? symbol `:` type (`=` (`uninitialized` | elements))? attr-dict

ParseResult GlobalOp::parse(OpAsmParser &parser, OperationState &state) {
  Builder &builder = parser.getBuilder();
  if (std::string visibility; succeeded(parser.parseOptionalString(&visibility)))
    state.addAttribute("sym_visibility", builder.getStringAttr(visibility));
  if (succeeded(parser.parseOptionalKeyword("constant")))
    state.addAttribute("constant", builder.getUnitAttr());
  StringAttr name;
  Type type;
  if (parser.parseSymbolName(name, "sym_name", state.attributes) || parser.parseColonType(type))
    return failure();
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || !memref.hasStaticShape())
    return parser.emitError(parser.getNameLoc()) << "needs a memref type of static shape, got " << type;
  state.addAttribute("type", TypeAttr::get(type));

  if (succeeded(parser.parseOptionalEqual())) {
    Attribute value = builder.getUnitAttr();
    if (failed(parser.parseOptionalKeyword("uninitialized"))) {
      if (!TensorType::isValidElementType(memref.getElementType()))
        return parser.emitError(parser.getCurrentLocation(), "expected 'uninitialized'");
      if (parser.parseAttribute(value, RankedTensorType::get(memref.getShape(), memref.getElementType())))
        return failure();
    }
    state.addAttribute("initial_value", value);
  }
  return parser.parseOptionalAttrDict(state.attributes);
}

void GlobalOp::print(OpAsmPrinter &p) {
  if (getSymVisibilityAttr())
    p << ' ' << getSymVisibilityAttr();
  p << (getConstant() ? " constant " : " ");
  p.printSymbolName(getSymName());
  p << " : " << getType();
  if (isUninitialized()) {
    p << " = uninitialized";
  } else if (!isExternal()) {
    p << " = ";
    p.printAttributeWithoutType(getInitialValueAttr());
  }
  p.printOptionalAttrDict(getOperation()->getAttrs(),
                          {"sym_name", "sym_visibility", "type", "initial_value", "constant"});
}

LogicalResult GlobalOp::verify() {
  auto type = dyn_cast<MemRefType>(getMemRefType());
  if (!type || !type.hasStaticShape())
    return emitOpError() << "needs a memref type of static shape, got " << getMemRefType();
  if (getAlignment() && !isPowerOf2_64(*getAlignment()))
    return emitOpError() << "has the alignment " << *getAlignment() << ", which is not a power of 2";
  if (isExternal() || isUninitialized())
    return success();
  auto elements = dyn_cast<ElementsAttr>(getInitialValueAttr());
  if (!elements || elements.getElementType() != type.getElementType() ||
      elements.getType().getShape() != type.getShape())
    return emitOpError() << "needs an initial value with the shape and the elements of " << type;
  return success();
}

LogicalResult GetGlobalOp::verifySymbolUses(SymbolTableCollection &symbolTables) {
  auto global = symbolTables.lookupNearestSymbolFrom<GlobalOp>(*this, getNameAttr());
  if (!global)
    return emitOpError() << "refers to " << getNameAttr() << ", which is not a memref.global";
  if (global.getMemRefType() != getType())
    return emitOpError() << "has the type " << getType() << ", but " << getNameAttr() << " has the type "
                         << global.getMemRefType();
  return success();
}

} // namespace minir::memref
