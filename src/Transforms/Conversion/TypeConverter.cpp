// Converting types, with a cache of the answers.
#include "minir/Transforms/TypeConverter.h"

#include "minir/Support/STLExtras.h"

namespace minir {

TypeConverter::SignatureConversion::SignatureConversion(unsigned numOldInputs) : mappings(numOldInputs) {}

auto TypeConverter::SignatureConversion::getInputMapping(unsigned oldInput) const
    -> std::optional<InputMapping> {
  return mappings[oldInput];
}

void TypeConverter::SignatureConversion::addInputs(unsigned oldInput, ArrayRef<Type> newTypes) {
  mappings[oldInput] = InputMapping{types.size(), newTypes.size(), {}};
  addInputs(newTypes);
}

void TypeConverter::SignatureConversion::addInputs(ArrayRef<Type> newTypes) { append_range(types, newTypes); }

void TypeConverter::SignatureConversion::remapInput(unsigned oldInput, ArrayRef<Value> replacements) {
  mappings[oldInput] = InputMapping{0, 0, {replacements.begin(), replacements.end()}};
}

TypeConverter::TypeConverter() = default;
TypeConverter::~TypeConverter() = default;

void TypeConverter::addUntypedConversion(Conversion convert) {
  cache.clear();
  conversions.push_back(std::move(convert));
}

std::optional<LogicalResult> TypeConverter::appendConverted(std::optional<Type> type,
                                                            SmallVectorImpl<Type> &results) {
  if (!type)
    return std::nullopt;
  results.push_back(*type);
  return success(bool(*type));
}

[[gnu::noinline]] std::optional<SmallVector<Type, 1>> TypeConverter::askConversions(Type type) const {
  for (const auto &convert : reverse(conversions)) {
    SmallVector<Type, 1> converted;
    if (std::optional<LogicalResult> status = convert(type, converted))
      return succeeded(*status) ? std::optional(std::move(converted)) : std::nullopt;
  }
  return std::nullopt;
}

const SmallVector<Type, 1> *TypeConverter::lookUp(Type type) const {
  auto known = cache.find(type);
  if (known == cache.end()) [[unlikely]]
    known = cache.try_emplace(type, askConversions(type)).first;
  return known->second ? &*known->second : nullptr;
}

LogicalResult TypeConverter::convertType(Type type, SmallVectorImpl<Type> &results) const {
  const auto *converted = lookUp(type);
  if (converted)
    results.append(converted->begin(), converted->end());
  return success(converted);
}

Type TypeConverter::convertType(Type type) const {
  const auto *converted = lookUp(type);
  return converted && converted->size() == 1 ? converted->front() : Type();
}

LogicalResult TypeConverter::convertTypes(TypeRange types, SmallVectorImpl<Type> &results) const {
  return success(all_of(types, [&](Type type) { return succeeded(convertType(type, results)); }));
}

LogicalResult TypeConverter::convertSignatureArg(unsigned inputNo, Type type,
                                                 SignatureConversion &result) const {
  SmallVector<Type, 1> converted;
  if (failed(convertType(type, converted)))
    return failure();
  if (!converted.empty())
    result.addInputs(inputNo, converted);
  return success();
}

LogicalResult TypeConverter::convertSignatureArgs(TypeRange types, SignatureConversion &result,
                                                  unsigned firstInputNo) const {
  for (size_t i = 0; i < types.size(); ++i)
    if (failed(convertSignatureArg(firstInputNo + i, types[i], result)))
      return failure();
  return success();
}

std::optional<TypeConverter::SignatureConversion> TypeConverter::convertBlockSignature(Block *block) const {
  SignatureConversion signature(block->getNumArguments());
  bool allConvert = all_of(block->getArguments(), [&](BlockArgument argument) {
    return succeeded(convertSignatureArg(argument.getArgNumber(), argument.getType(), signature));
  });
  return allConvert ? std::optional(std::move(signature)) : std::nullopt;
}

bool TypeConverter::isLegal(TypeRange types) const {
  Type previous;
  for (Type type : types) {
    if (type != previous && !isLegal(type))
      return false;
    previous = type;
  }
  return true;
}

bool TypeConverter::isLegal(Region *region) const {
  return all_of(*region, [this](Block &block) { return isLegal(block.getArgumentTypes()); });
}

SmallVector<Value> TypeConverter::materialize(ArrayRef<Materialization> candidates, OpBuilder &builder,
                                              Location loc, TypeRange types, ValueRange inputs) {
  for (const Materialization &build : reverse(candidates)) {
    SmallVector<Value> results = build(builder, types, inputs, loc);
    if (results.empty())
      continue;
    if (ValueRange(results).getTypes() != types)
      reportFatalError("a materialization gave another type than the one that it was asked for");
    return results;
  }
  return {};
}

Value TypeConverter::materializeSourceConversion(OpBuilder &builder, Location loc, Type type,
                                                 ValueRange inputs) const {
  return detail::soleElement(materialize(sourceMaterializations, builder, loc, type, inputs));
}

Value TypeConverter::materializeTargetConversion(OpBuilder &builder, Location loc, Type type,
                                                 ValueRange inputs) const {
  return detail::soleElement(materialize(targetMaterializations, builder, loc, type, inputs));
}

SmallVector<Value> TypeConverter::materializeTargetConversion(OpBuilder &builder, Location loc,
                                                              TypeRange types, ValueRange inputs) const {
  return materialize(targetMaterializations, builder, loc, types, inputs);
}

} // namespace minir
