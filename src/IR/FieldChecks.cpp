// The checks that follow from an op's MINIR_FIELDS.
#include "IR/FieldChecks.h"

namespace minir::detail {

using EmitOpError = function_ref<InFlightDiagnostic()>;

/// In MLIR's words, which tests expect, and then the number that was found.
static LogicalResult reportCount(FieldGroup group, size_t actual, size_t least, size_t most,
                                 EmitOpError emitOpError) {
  static constexpr const char *kNouns[] = {"operand", "result", "attribute", "region", "successor"};
  const char *noun = kNouns[unsigned(group)];
  InFlightDiagnostic error = emitOpError();
  if (most == 0 && group == FieldGroup::Successor)
    error << "requires 0 successors";
  else if (most == 0)
    error << "requires zero " << noun << "s";
  else if (group == FieldGroup::Successor)
    error << "requires " << (least == most ? "" : "at least ") << least
          << (most == 1 ? " successor" : " successors");
  else if (least == 1 && most == 1)
    error << (group == FieldGroup::Operand ? "requires a single " : "requires one ") << noun;
  else if (actual < least || least == most)
    error << "expected " << least << (least == most ? " " : " or more ") << noun << "s";
  else
    error << "expected at most " << most << " " << noun << (most == 1 ? "" : "s");
  return error << (group == FieldGroup::Successor ? " but found " : ", but found ") << actual;
}

/// Checks that `actual` operands (or results ...) can be shared out among the fields of that group.
static inline LogicalResult checkCount(const OpInfo &info, FieldGroup group, size_t actual,
                                       EmitOpError emitOpError) {
  auto [least, most] = info.counts[unsigned(group)];
  return actual >= least && actual <= most ? success() : reportCount(group, actual, least, most, emitOpError);
}

static LogicalResult checkSegments(const OpInfo &info, Attribute attr, size_t numOperands,
                                   EmitOpError emitOpError) {
  auto sizes = dyn_cast<DenseI32ArrayAttr>(attr);
  if (!sizes)
    return emitOpError() << "requires the attribute '" << kOperandSegmentSizes << "', an array<i32>";
  int64_t total = 0;
  for (const OpField &field : info.fields) {
    if (getGroup(field.kind) != FieldGroup::Operand)
      continue;
    if (sizes.size() != field.place.groupSize)
      return emitOpError() << "expected " << unsigned(field.place.groupSize) << " entries in '"
                           << kOperandSegmentSizes << "', but found " << sizes.size();
    int32_t size = sizes[field.place.index];
    if (size < (field.kind == FieldKind::Operand ? 1 : 0) || (size > 1 && field.kind != FieldKind::Operands))
      return emitOpError() << "cannot have " << size << " operands for '" << field.name << "'";
    total += size;
  }
  if (total != int64_t(numOperands))
    return emitOpError() << "has " << numOperands << " operands, but '" << kOperandSegmentSizes
                         << "' adds up to " << total;
  return success();
}

static LogicalResult checkTypes(const OpField &field, ValueRange all, const Attribute *slots,
                                EmitOpError emitOpError) {
  if (!field.constraint->acceptsType)
    return success();
  auto [start, length] = field.place.locate(all.size(), slots);
  for (unsigned index = start; index < start + length; ++index)
    if (Type type = all[index].getType(); !field.constraint->acceptsType(type))
      return emitOpError() << (getGroup(field.kind) == FieldGroup::Operand ? "operand #" : "result #")
                           << index << " must be " << field.description << ", but got " << type << " as '"
                           << field.name << "'";
  return success();
}

static LogicalResult checkAttr(const OpField &field, Attribute attr, EmitOpError emitOpError) {
  if (!attr && field.kind != FieldKind::OptionalAttr)
    return emitOpError() << "requires attribute '" << field.name << "'";
  if (attr && field.constraint->acceptsAttr && !field.constraint->acceptsAttr(attr))
    return emitOpError() << "attribute '" << field.name
                         << "' failed to satisfy constraint: " << field.description << ", but got " << attr;
  return success();
}

// Inlined into the builder, its messages would double the time that this folder takes to compile.
[[gnu::noinline]] LogicalResult checkOperandsAndAttrs(const OpInfo &info, ValueRange operands,
                                                      ArrayRef<Attribute> slots, EmitOpError emitOpError) {
  bool hasSegments = info.traits & trait_bit::AttrSizedOperandSegments;
  if (failed(hasSegments ? checkSegments(info, slots.back(), operands.size(), emitOpError)
                         : checkCount(info, FieldGroup::Operand, operands.size(), emitOpError)))
    return failure();
  for (const OpField &field : info.fields) {
    FieldGroup group = getGroup(field.kind);
    if ((group == FieldGroup::Operand && failed(checkTypes(field, operands, slots.data(), emitOpError))) ||
        (group == FieldGroup::Attr && failed(checkAttr(field, slots[field.place.index], emitOpError))))
      return failure();
  }
  return success();
}

LogicalResult checkFields(Operation *op) {
  const OpInfo &info = op->getInfo();
  auto emitOpError = [op] { return op->emitOpError(); };
  if (failed(checkCount(info, FieldGroup::Result, op->getNumResults(), emitOpError)) ||
      failed(checkCount(info, FieldGroup::Region, op->getNumRegions(), emitOpError)) ||
      failed(checkCount(info, FieldGroup::Successor, op->getNumSuccessors(), emitOpError)) ||
      failed(checkOperandsAndAttrs(info, op->getOperands(), op->getAttrSlots(), emitOpError)))
    return failure();
  for (const OpField &field : info.fields)
    if (getGroup(field.kind) == FieldGroup::Result &&
        failed(checkTypes(field, op->getResults(), nullptr, emitOpError)))
      return failure();
  return success();
}

bool haveSameSignature(Operation *a, Operation *b) {
  if (a->getName() != b->getName() || a->getNumOperands() != b->getNumOperands() ||
      a->getNumResults() != b->getNumResults() || a->getNumRegions() != b->getNumRegions() ||
      a->getNumSuccessors() != b->getNumSuccessors())
    return false;
  bool agree = true;
  for (unsigned i = 0; i < a->getAttrSlots().size(); ++i)
    agree &= a->getAttrSlots()[i] == b->getAttrSlots().data()[i];
  for (unsigned i = 0; i < a->getNumOperands(); ++i)
    agree &= a->getOperand(i).getType() == b->getOperand(i).getType();
  for (unsigned i = 0; i < a->getNumResults(); ++i)
    agree &= a->getResult(i).getType() == b->getResult(i).getType();
  return agree;
}

} // namespace minir::detail
