// Prints an op by running the steps of its syntax string.
#include "IR/Print/Printer.h"
#include "IR/Print/Syntax.h"

#include "minir/IR/EnumAttr.h"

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
  Attribute getAttr(FieldRef field) const { return op->getAttrSlots()[info.fields[field].place.index]; }
  bool isSet(unsigned slot) const {
    Attribute value = op->getAttrSlots()[slot];
    return value && value != info.slotDefaults[slot];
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
      if (step.kind > SyntaxStep::Newline && step.kind <= SyntaxStep::Presence && isPresent(step.field))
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

} // namespace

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
      os << fields.info.fields[step.field].constraint->enumInfo->stringify(
          cast<IntegerAttr>(fields.getAttr(step.field)).getInt());
      break;
    case SyntaxStep::SymbolName:
      printSymbolName(cast<StringAttr>(fields.getAttr(step.field)));
      break;
    case SyntaxStep::Presence:
    case SyntaxStep::Struct:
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
