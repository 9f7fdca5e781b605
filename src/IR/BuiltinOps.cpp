// The builtin dialect and its ops.
#include "minir/IR/BuiltinOps.h"

#include "minir/IR/BuiltinDialect.h"
#include "minir/IR/OpImplementation.h"

namespace minir {

BuiltinDialect::BuiltinDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<BuiltinDialect>()) {
  addOperations<ModuleOp, UnrealizedConversionCastOp>();
}

ModuleOp ModuleOp::create(Location loc, std::optional<StringRef> name) {
  return OpBuilder(loc.getContext()).create<ModuleOp>(loc, name);
}

void ModuleOp::build(OpBuilder &builder, OperationState &state, std::optional<StringRef> name) {
  state.addRegion()->emplaceBlock();
  if (name)
    state.addAttribute(getSymNameAttrName(state.name), builder.getStringAttr(*name));
}

// module ::= `module` symbol-name? (`attributes` dictionary)? region
ParseResult ModuleOp::parse(OpAsmParser &parser, OperationState &result) {
  if (StringAttr name; succeeded(parser.parseOptionalSymbolName(name)))
    result.addAttribute(getSymNameAttrName(result.name), name);
  Region &body = *result.addRegion();
  if (parser.parseOptionalAttrDictWithKeyword(result.attributes) || parser.parseRegion(body))
    return failure();
  if (body.empty())
    body.emplaceBlock();
  return success();
}

void ModuleOp::print(OpAsmPrinter &p) {
  if (getSymName())
    (p << ' ').printSymbolName(*getSymName());
  p.printOptionalAttrDictWithKeyword(getOperation()->getAttrs(), {SymbolTable::getSymbolAttrName()});
  (p << ' ').printRegion(getBodyRegion());
}

LogicalResult ModuleOp::verify() {
  if (getBodyRegion().empty())
    return emitOpError("needs a region with one block");
  for (NamedAttribute attr : getOperation()->getDiscardableAttrs())
    if (!attr.getName().getValue().contains('.'))
      return emitOpError("can only have attributes whose names start with a dialect's, but has '")
             << attr.getName().getValue() << "'";
  return success();
}

LogicalResult UnrealizedConversionCastOp::verify() {
  return getOutputs().empty() ? LogicalResult(emitOpError("needs at least one result")) : success();
}

LogicalResult UnrealizedConversionCastOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &results) {
  ValueRange originals = getInputs();
  if (originals.getTypes() != getResultTypes()) {
    auto inner = originals.empty() ? nullptr : originals[0].getDefiningOp<UnrealizedConversionCastOp>();
    if (!inner || ValueRange(inner.getOutputs()) != originals || inner.getOperandTypes() != getResultTypes())
      return failure();
    originals = inner.getInputs();
  }
  results.append(originals.begin(), originals.end());
  return success();
}

} // namespace minir
