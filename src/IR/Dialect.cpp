// Dialects, and the registration of their ops.
#include "minir/IR/Dialect.h"

#include "IR/ContextImpl.h"
#include "Support/NearestName.h"
#include "minir/IR/EnumAttr.h"
#include "minir/IR/detail/OpFields.h"
#include "minir/Support/STLExtras.h"

namespace minir {

Dialect::~Dialect() {
  for (DialectInterface *interface : interfaces)
    delete interface;
}

Operation *Dialect::materializeConstant(OpBuilder &, Attribute, Type, Location) {
  context->getImpl().dialectsWithoutConstants.try_emplace(this, /*isReported=*/false);
  return nullptr;
}

void Dialect::getCanonicalizationPatterns(RewritePatternSet &) const {}

const EnumInfo *Dialect::lookupEnum(StringRef mnemonic) const {
  for (const EnumInfo *info : enums)
    if (info->mnemonic == mnemonic)
      return info;
  return nullptr;
}

bool Dialect::lacks(StringRef mnemonic) const {
  for (StringRef rest = lacking; !rest.empty(); rest = rest.split(' ').second)
    if (rest.split(' ').first == mnemonic)
      return true;
  return false;
}

std::string Dialect::suggestOperation(StringRef mnemonic) const {
  SmallVector<StringRef, 0> known;
  for (OperationName op : context->getRegisteredOperations())
    if (op.getInfo().dialect == this)
      known.push_back(op.stripDialect());
  for (StringRef rest = lacking; !rest.empty(); rest = rest.split(' ').second)
    if (rest[0] != '#' && rest[0] != '!')
      known.push_back(rest.split(' ').first);
  StringRef nearest = findNearestName(mnemonic, known);
  return nearest.empty() ? "" : name.str() + "." + nearest.str();
}

DialectInterface *Dialect::findInterface(TypeID id) const {
  for (DialectInterface *interface : interfaces)
    if (interface->getID() == id)
      return interface;
  return nullptr;
}

OpInfo &Dialect::addOperation(StringRef opName, TypeID opClass, void (*describe)(OpInfo &)) {
  detail::ContextImpl &impl = context->getImpl();
  OpInfo &info = impl.getOrCreateOpInfo(opName, context);
  if (info.registered)
    reportFatalError("the op '" + opName.str() + "' is registered twice");
  info.registered = true;
  info.dialect = this;
  info.typeId = opClass;
  impl.opsByClass[opClass.getAsOpaquePointer()] = &info;
  describe(info);

  bool needsSegments = false;
  for (const OpField &field : info.fields) {
    if (field.place.numVariadic > 1 && getGroup(field.kind) != FieldGroup::Operand)
      reportFatalError("the op '" + opName.str() + "' has several variadic fields that are not operands");
    needsSegments |= field.place.numVariadic > 1;
  }
  info.traits &= ~uint64_t(trait_bit::AttrSizedOperandSegments);
  if (needsSegments) {
    info.traits |= trait_bit::AttrSizedOperandSegments;
    info.slotNames.push_back(StringAttr::get(context, kOperandSegmentSizes));
    info.slotDefaults.push_back(nullptr);
  }
  return info;
}

static std::string toSnakeCase(StringRef identifier) {
  std::string result;
  for (char c : identifier) {
    bool isUpper = c >= 'A' && c <= 'Z';
    if (isUpper && !result.empty())
      result += '_';
    result += isUpper ? char(c - 'A' + 'a') : c;
  }
  return result;
}

void detail::addField(OpInfo &info, FieldKind kind, FieldPlace place, const FieldConstraint *constraint,
                      const char *identifier, const char *spelling, const char *description) {
  auto name = StringAttr::get(info.context, *spelling ? std::string(spelling) : toSnakeCase(identifier));
  info.fields.push_back(
      {name.getValue(), kind, place, constraint, *description ? description : constraint->description});
  auto &[least, most] = info.counts[unsigned(getGroup(kind))];
  least += !isVariadic(kind);
  most += !isVariadic(kind) || kind == FieldKind::OptionalOperand ? 1 : UINT32_MAX;
  if (kind == FieldKind::Result)
    info.soleResult = constraint;
  if (getGroup(kind) != FieldGroup::Attr)
    return;
  if (kind == FieldKind::DefaultAttr && !constraint->defaultValue)
    reportFatalError("the DefaultAttr '" + name.str() + "' of '" + info.name.str() +
                     "' is no enum attribute, and its constraint has no getDefault");
  info.slotNames.push_back(name);
  info.slotDefaults.push_back(kind == FieldKind::DefaultAttr ? constraint->defaultValue(info.context)
                                                             : nullptr);
}

void detail::addTraitVerifier(SmallVectorImpl<TraitVerifier> &verifiers, TraitVerifier verifier) {
  if (!is_contained(verifiers, verifier))
    verifiers.push_back(verifier);
}

} // namespace minir
