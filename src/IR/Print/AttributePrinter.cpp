// Prints attributes and locations.
#include "IR/Print/Printer.h"

#include "minir/IR/EnumAttr.h"

#include <algorithm>

namespace minir {
using detail::Printer;

void AsmPrinter::printString(StringRef string) {
  os << '"';
  for (char c : string) {
    if (c == '\\')
      os << "\\\\";
    else if (c >= ' ' && c <= '~' && c != '"')
      os << c;
    else
      detail::printHex({&c, 1}, os << '\\');
  }
  os << '"';
}

void AsmPrinter::printKeywordOrString(StringRef keyword) {
  if (!keyword.empty() && (detail::isLetter(keyword[0]) || keyword[0] == '_') &&
      std::all_of(keyword.begin(), keyword.end(), [](char c) { return detail::isWordCharacter(c); }))
    os << keyword;
  else
    printString(keyword);
}

void AsmPrinter::printSymbolName(StringRef name) {
  os << '@';
  printKeywordOrString(name);
}

void AsmPrinter::printFloat(const APFloat &value) { detail::printFloatValue(value, os); }
void AsmPrinter::printAttribute(Attribute attr) {
  Printer::of(*this).print(attr, Printer::TypeSuffix::Print);
}
void AsmPrinter::printAttributeWithoutType(Attribute attr) {
  Printer::of(*this).print(attr, Printer::TypeSuffix::Omit);
}

void AsmPrinter::printStrippedAttrOrType(Attribute attr) {
  if (auto choice = dyn_cast_or_null<EnumAttrBase>(attr)) {
    os << '<' << detail::spellEnumCases(choice.getInfo(), choice.getRawValue(), /*quotesLists=*/false) << '>';
  } else if (auto array = dyn_cast_or_null<DenseArrayAttr>(attr)) {
    os << '[';
    Printer::of(*this).spellArrayElements(array);
    os << ']';
  } else if (!attr || !Printer::of(*this).printShortForm(attr.getImpl())) {
    printAttribute(attr);
  }
}

void detail::printIntegers(AsmPrinter &p, ArrayRef<int64_t> values) {
  Printer::of(p).printList(values, [&](int64_t value) { p << value; });
}

void Printer::printNamedAttribute(NamedAttribute attr) {
  printKeywordOrString(attr.getName());
  if (!attr.getValue() || !isa<UnitAttr>(attr.getValue()))
    *this << " = " << attr.getValue();
}

void Printer::print(Attribute attr, TypeSuffix suffix) {
  bool mayDefer = std::exchange(state.aliases.mayDefer, false);
  bool isSlowToSpell = isa_and_present<FloatAttr>(attr) && suffix == TypeSuffix::Print;
  if (!attr)
    os << "<<NULL ATTRIBUTE>>";
  else if (isa<TypedAttr, DictionaryAttr, SymbolRefAttr>(attr) &&
           !isSlowToSpell) // Large, or seldom repeated.
    spell(attr, suffix);
  else if (auto loc = dyn_cast<LocationAttr>(attr))
    printRemembered(Location(loc).getUniqued().getImpl());
  else
    printRemembered(attr.getImpl());
  state.aliases.mayDefer = mayDefer;
}

/// Returns whether the text alone would be read as having the attribute's type.
static bool spellTypedValue(Printer &p, TypedAttr attr) {
  Type type = attr.getType();
  if (auto integer = dyn_cast<IntegerAttr>(attr)) {
    if (type.isSignlessInteger(1))
      p << bool(integer.getInt());
    else if (type.isUnsignedInteger())
      p << integer.getUInt();
    else
      p << integer.getInt();
    return type.isSignlessInteger(64);
  }
  if (auto real = dyn_cast<FloatAttr>(attr))
    return detail::printFloatValue(real.getValue(), p.getStream()) && type.isF64();
  if (auto string = dyn_cast<StringAttr>(attr))
    p.printString(string);
  else if (auto opaque = dyn_cast<OpaqueAttr>(attr))
    p.printDialectSymbol('#', opaque.getDialectNamespace(), opaque.getAttrData());
  else if (attr.getStorageKind() == StorageKind::DialectAttr)
    p.printOfDialect(attr.getImpl());
  else
    p.spellElements(cast<ElementsAttr>(attr));
  return false;
}

void Printer::spell(Attribute attr, TypeSuffix suffix) {
  if (auto typed = dyn_cast<TypedAttr>(attr)) {
    bool hasDefaultType = spellTypedValue(*this, typed);
    bool wantsType =
        suffix == TypeSuffix::Print || (suffix == TypeSuffix::PrintUnlessDefault && !hasDefaultType);
    if (wantsType && !isa<BoolAttr>(attr) && !isa<NoneType>(typed.getType()))
      *this << " : " << typed.getType();
  } else if (auto array = dyn_cast<ArrayAttr>(attr)) {
    os << '[';
    printList(array, [&](Attribute element) { print(element, TypeSuffix::PrintUnlessDefault); });
    os << ']';
  } else if (auto dictionary = dyn_cast<DictionaryAttr>(attr)) {
    os << '{';
    printList(dictionary, [&](NamedAttribute entry) { printNamedAttribute(entry); });
    os << '}';
  } else if (auto symbol = dyn_cast<SymbolRefAttr>(attr)) {
    printSymbolName(symbol.getRootReference());
    for (FlatSymbolRefAttr nested : symbol.getNestedReferences())
      *this << "::" << nested;
  } else if (isa<UnitAttr>(attr)) {
    os << "unit";
  } else if (auto type = dyn_cast<TypeAttr>(attr)) {
    printType(type.getValue());
  } else if (auto map = dyn_cast<AffineMapAttr>(attr)) {
    os << "affine_map<" << map.getValue() << '>';
  } else if (auto set = dyn_cast<IntegerSetAttr>(attr)) {
    os << "affine_set<" << set.getValue() << '>';
  } else if (auto denseArray = dyn_cast<DenseArrayAttr>(attr)) {
    *this << "array<" << denseArray.getElementType() << (denseArray.empty() ? "" : ": ");
    spellArrayElements(denseArray);
    os << '>';
  } else if (auto layout = dyn_cast<StridedLayoutAttr>(attr)) {
    os << "strided<[";
    printList(layout.getStrides(), [&](int64_t stride) { printSize(stride); });
    os << (layout.getOffset() ? "], offset: " : "]");
    if (layout.getOffset())
      printSize(layout.getOffset());
    os << '>';
  } else if (auto distinct = dyn_cast<DistinctAttr>(attr)) {
    os << "distinct[" << state.distinctIds.try_emplace(attr.getImpl(), state.distinctIds.size()).first->second
       << "]<";
    if (!isa<UnitAttr>(distinct.getReferencedAttr()))
      printAttribute(distinct.getReferencedAttr());
    os << '>';
  } else if (auto choice = dyn_cast<EnumAttrBase>(attr)) {
    os << '#' << choice.getInfo().dialect << '.' << choice.getInfo().mnemonic;
    printStrippedAttrOrType(choice);
  } else if (auto loc = dyn_cast<LocationAttr>(attr)) {
    os << "loc(";
    spellLocation(loc);
    os << ')';
  } else {
    printOfDialect(attr.getImpl());
  }
}

/// Prints what stands inside `loc(...)`.
void Printer::printLocation(Location loc) {
  auto spellIt = [&] { spellLocation(loc); };
  if (state.aliases.mode == Aliases::Mode::Off ||
      !state.aliases.print(loc.getUniqued().getImpl(), os, spellIt))
    spellIt();
}

void Printer::spellLocation(LocationAttr loc) {
  if (auto position = dyn_cast<FileLineColLoc>(loc)) {
    printString(position.getFilename());
    os << ':' << position.getLine() << ':' << position.getColumn();
    if (position.getEndLine() != position.getLine())
      os << " to " << position.getEndLine() << ':' << position.getEndColumn();
    else if (position.getEndColumn() != position.getColumn())
      os << " to :" << position.getEndColumn();
  } else if (auto named = dyn_cast<NameLoc>(loc)) {
    printString(named.getName());
    if (!isa<UnknownLoc>(LocationAttr(named.getChildLoc()))) {
      os << '(';
      printLocation(named.getChildLoc());
      os << ')';
    }
  } else if (auto call = dyn_cast<CallSiteLoc>(loc)) {
    os << "callsite(";
    printLocation(call.getCallee());
    os << " at ";
    printLocation(call.getCaller());
    os << ')';
  } else if (auto fused = dyn_cast<FusedLoc>(loc)) {
    os << "fused";
    if (fused.getMetadata())
      *this << '<' << fused.getMetadata() << '>';
    os << '[';
    printList(fused.getLocations(), [&](Location part) { printLocation(part); });
    os << ']';
  } else {
    os << "unknown";
  }
}

} // namespace minir
