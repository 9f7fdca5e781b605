// The types and attributes of the emitc dialect.
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/IR/OpImplementation.h"
#include "minir/Support/STLExtras.h"

namespace minir::emitc {

const EnumInfo &getEnumInfo(CmpPredicate) {
  static constexpr EnumCase cases[] = {{"eq", 0}, {"ne", 1}, {"lt", 2},       {"le", 3},
                                       {"gt", 4}, {"ge", 5}, {"three_way", 6}};
  static const EnumInfo info = {"emitc", "cmp_predicate", cases};
  return info;
}

bool isSupportedIntegerType(Type type) {
  constexpr unsigned kWidths[] = {1, 8, 16, 32, 64};
  return type.isInteger() && is_contained(kWidths, type.getIntOrFloatBitWidth());
}

bool isSupportedEmitCType(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return isSupportedEmitCType(pointer.getPointee());
  if (auto tensor = dyn_cast<TensorType>(type))
    return tensor.hasStaticShape() && isSupportedEmitCType(tensor.getElementType());
  if (auto tuple = dyn_cast<TupleType>(type))
    return all_of(tuple, isSupportedEmitCType);
  return NumberCType::classof(type);
}

/// `<"text">`.
static ParseResult parseOpaqueText(AsmParser &parser, std::string &text) {
  return failure(parser.parseLess() || parser.parseString(&text) || parser.parseGreater());
}

static void printOpaqueText(AsmPrinter &printer, StringRef text) {
  printer << "opaque<";
  printer.printString(text);
  printer << '>';
}

Type EmitCDialect::parseType(AsmParser &parser) const {
  SMLoc loc = parser.getCurrentLocation();
  StringRef mnemonic;
  if (parser.parseKeyword(&mnemonic))
    return nullptr;
  if (mnemonic == "size_t")
    return SizeTType::get(getContext());
  if (mnemonic == "ssize_t")
    return SignedSizeTType::get(getContext());
  if (mnemonic == "ptrdiff_t")
    return PtrDiffTType::get(getContext());
  if (Type pointee; mnemonic == "ptr")
    return parser.parseLess() || parser.parseType(pointee) || parser.parseGreater()
               ? Type()
               : PointerType::get(pointee);
  std::string text;
  if (mnemonic != "opaque") {
    parser.emitError(loc) << "unknown emitc type '" << mnemonic << "'";
    return nullptr;
  }
  if (parseOpaqueText(parser, text))
    return nullptr;
  if (text.empty() || text.back() == '*') {
    parser.emitError(loc, "expected the name of a type; for a pointer, use !emitc.ptr");
    return nullptr;
  }
  return OpaqueType::get(getContext(), text);
}

void EmitCDialect::printType(Type type, AsmPrinter &printer) const {
  if (auto opaque = dyn_cast<OpaqueType>(type))
    printOpaqueText(printer, opaque.getValue());
  else if (auto pointer = dyn_cast<PointerType>(type))
    printer << "ptr<" << pointer.getPointee() << '>';
  else
    printer << StringRef(isa<SizeTType>(type) ? "size_t" : isa<PtrDiffTType>(type) ? "ptrdiff_t" : "ssize_t");
}

Attribute EmitCDialect::parseAttribute(AsmParser &parser, Type) const {
  std::string text;
  if (parser.parseKeyword("opaque") || parseOpaqueText(parser, text))
    return nullptr;
  return OpaqueAttr::get(getContext(), text);
}

void EmitCDialect::printAttribute(Attribute attr, AsmPrinter &printer) const {
  printOpaqueText(printer, cast<OpaqueAttr>(attr).getValue());
}

} // namespace minir::emitc
