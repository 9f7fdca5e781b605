// Prints an op by running the steps of its syntax string.
#include "IR/FieldChecks.h"
#include "IR/Print/Printer.h"
#include "IR/Print/Syntax.h"

#include "minir/IR/EnumAttr.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {
namespace {

/// The contents of an op's fields.
struct FieldReader {
  Operation *op;
  const OpInfo &info = op->getInfo();

  FieldGroup getGroupOf(FieldRef field) const { return getGroup(info.fields[field].kind); }
  template <class Range> Range select(Range all, FieldRef field) const {
    auto [start, length] = info.fields[field].place.locate(all.size(), op->getAttrSlots().data());
    return all.slice(start, length);
  }
  ValueRange getValues(FieldRef field) const {
    if (field >= kMaxSyntaxFields)
      return field == kAllOperands ? ValueRange(op->getOperands()) : ValueRange(op->getResults());
    if (getGroupOf(field) == FieldGroup::Operand)
      return select(op->getOperands(), field);
    return select(op->getResults(), field);
  }
  /// Null unless the attribute is one that counts as its default when it is absent.
  Attribute getImpliedDefault(const OpField &field) const {
    return field.constraint->impliesDefault ? field.constraint->defaultValue(info.context) : nullptr;
  }
  Attribute getAttr(FieldRef field) const {
    Attribute value = op->getAttrSlots()[info.fields[field].place.index];
    return value ? value : getImpliedDefault(info.fields[field]);
  }
  bool isSet(unsigned slot) const {
    Attribute value = op->getAttrSlots()[slot];
    auto isDefault = [&](const OpField &field) {
      return field.kind == FieldKind::OptionalAttr && field.place.index == slot &&
             value == getImpliedDefault(field);
    };
    return value && value != info.slotDefaults[slot] && none_of(info.fields, isDefault);
  }

  bool isPresent(FieldRef field) const {
    if (field >= kMaxSyntaxFields || getGroupOf(field) <= FieldGroup::Result)
      return !getValues(field).empty();
    if (getGroupOf(field) == FieldGroup::Attr)
      return isSet(info.fields[field].place.index);
    if (getGroupOf(field) == FieldGroup::Successor)
      return !select(op->getSuccessors(), field).empty();
    MutableArrayRef<Region> regions = select(op->getRegions(), field);
    return info.fields[field].kind == FieldKind::Region ? !regions[0].empty() : !regions.empty();
  }
  bool isAnyPresent(ArrayRef<SyntaxStep> steps) const {
    for (const SyntaxStep &step : steps)
      if (step.showsField() && !step.isReference && isPresent(step.field))
        return true;
    return false;
  }
};

void printUnspelledAttrs(Printer &p, const FieldReader &fields, uint32_t spelledSlots, bool withKeyword) {
  ArrayRef<Attribute> slots = fields.op->getAttrSlots();
  SmallVector<NamedAttribute, 4> attrs(fields.op->getDiscardableAttrs());
  for (unsigned slot = 0; slot < slots.size(); ++slot)
    if (!(spelledSlots >> slot & 1) && fields.isSet(slot))
      attrs.push_back({fields.info.slotNames[slot], slots[slot]});
  if (attrs.empty())
    return;
  DictionaryAttr::sortInPlace(attrs);
  withKeyword ? p.printOptionalAttrDictWithKeyword(attrs) : p.printOptionalAttrDict(attrs);
}

/// Goes through the steps as the printer would: what is skipped must be absent, and what is printed there.
bool fitsOptionalParts(const FieldReader &fields, ArrayRef<SyntaxStep> steps) {
  for (size_t next = 0; next < steps.size();) {
    const SyntaxStep &step = steps[next++];
    if (step.kind == SyntaxStep::Custom) {
      next += step.other;
    } else if (step.kind >= SyntaxStep::PlainAttr && step.kind <= SyntaxStep::Presence) {
      if (!fields.getAttr(step.field))
        return false;
    } else if (step.kind == SyntaxStep::Group && fields.isPresent(step.field)) {
      // Where any attribute may start a group, a dictionary might be taken for attr-dict.
      const SyntaxStep &first = steps[next + step.other];
      if (first.kind == SyntaxStep::PlainAttr && !first.ownsBrace &&
          isa_and_present<DictionaryAttr>(fields.getAttr(first.field)) &&
          fields.info.fields[first.field].constraint->classId != TypeID::get<DictionaryAttr>())
        return false;
    } else if (step.kind >= SyntaxStep::Group && step.kind <= SyntaxStep::Clause) {
      bool holdsAny = fields.isAnyPresent(steps.slice(next, step.target - next));
      if (holdsAny && step.kind != SyntaxStep::Clause)
        return false;
      if (!holdsAny)
        next = step.target;
    }
  }
  return true;
}

std::string quoteEnumCases(StringRef text) {
  std::string quoted = "\"";
  for (char c : text)
    quoted += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  return quoted + '"';
}

/// In an op, a bit enum that quotes its lists quotes all but a single bit, as in MLIR.
std::string spellBareEnum(const EnumInfo &info, uint64_t value) {
  if (info.quotesLists && (value == 0 || (value & (value - 1)) != 0))
    return quoteEnumCases(info.stringify(value));
  return spellEnumCases(info, value, info.quotesLists);
}

} // namespace

bool fitsSyntax(Operation *op) {
  const Syntax &syntax = getSyntax(op->getInfo());
  // One type may be spelled for all, whose shapes need only be compatible.
  if (!syntax.spellsAllTypes && op->hasTrait<SameOperandsAndResultType>() && !hasOneType(op))
    return false;
  return !syntax.mayNotFit || fitsOptionalParts(FieldReader{op}, syntax.steps);
}

std::string spellEnumCases(const EnumInfo &info, uint64_t value, bool quotesLists) {
  std::string text = info.stringify(value);
  SmallVector<StringRef> names = {text};
  if (info.isBitmask) {
    names.clear();
    StringRef(text).split(names, info.separator);
  }
  auto isKeyword = [](StringRef name) {
    return !name.empty() && (isLetter(name[0]) || name[0] == '_') &&
           all_of(name, [](char c) { return isWordCharacter(c); });
  };
  return all_of(names, isKeyword) && !(quotesLists && names.size() > 1) ? text : quoteEnumCases(text);
}

void Printer::printWithSyntax(Operation *op) {
  FieldReader fields{op};
  const Syntax &syntax = getSyntax(fields.info);
  for (size_t next = 0; next < syntax.steps.size();) {
    const SyntaxStep &step = syntax.steps[next++];
    if (step.spaceBefore)
      os << ' ';
    switch (step.kind) {
    case SyntaxStep::Literal:
      step.text.size() == 1 ? os << step.text[0] : os << step.text;
      break;
    case SyntaxStep::Newline:
      printNewline();
      break;
    case SyntaxStep::Operands:
      printOperands(fields.getValues(step.field));
      break;
    case SyntaxStep::Types:
      if (step.shortForm && !step.isQualified)
        printStrippedAttrOrType(fields.getValues(step.field)[0].getType());
      else
        printList(fields.getValues(step.field), [&](Value value) { printType(value.getType()); });
      break;
    case SyntaxStep::FunctionalType:
      printFunctionalType(fields.getValues(step.field).getTypes(), fields.getValues(step.other).getTypes());
      break;
    case SyntaxStep::IndexList:
      printDynamicIndexList(*this, op, fields.getValues(step.field),
                            cast<DenseI64ArrayAttr>(fields.getAttr(step.other)));
      break;
    case SyntaxStep::Regions:
      printList(fields.select(op->getRegions(), step.field), [&](Region &region) { printRegion(region); });
      break;
    case SyntaxStep::Successors:
      printList(fields.select(op->getSuccessors(), step.field), [&](Block *block) { printSuccessor(block); });
      break;
    case SyntaxStep::AttrDict:
    case SyntaxStep::AttrDictWithKeyword:
      printUnspelledAttrs(*this, fields, syntax.spelledSlots, step.kind == SyntaxStep::AttrDictWithKeyword);
      break;
    case SyntaxStep::PlainAttr:
      if (step.shortForm && !step.isQualified)
        printStrippedAttrOrType(fields.getAttr(step.field));
      else
        printAttribute(fields.getAttr(step.field));
      break;
    case SyntaxStep::UntypedAttr:
      printAttributeWithoutType(fields.getAttr(step.field));
      break;
    case SyntaxStep::ArrayOfType:
    case SyntaxStep::AngledEnum:
      printStrippedAttrOrType(fields.getAttr(step.field));
      break;
    case SyntaxStep::BareEnum:
      os << spellBareEnum(*fields.info.fields[step.field].constraint->enumInfo,
                          cast<IntegerAttr>(fields.getAttr(step.field)).getUInt());
      break;
    case SyntaxStep::SymbolName:
      printSymbolName(cast<StringAttr>(fields.getAttr(step.field)));
      break;
    case SyntaxStep::Presence:
    case SyntaxStep::Struct:
    case SyntaxStep::Params:
    case SyntaxStep::EndClause:
      break;
    case SyntaxStep::Custom:
      fields.info.printCustom(op, step.target, *this);
      next += step.other;
      break;
    case SyntaxStep::Clause:
      if (!fields.isAnyPresent(syntax.steps.slice(next, step.target - next)))
        next = step.target;
      break;
    case SyntaxStep::Group:
    case SyntaxStep::Jump:
      if (step.kind == SyntaxStep::Jump || !fields.isPresent(step.field))
        next = step.target;
      break;
    }
  }
}

} // namespace minir::detail
