// The builtin attributes. A typed attribute's first parameter is its type.
#include "minir/IR/BuiltinAttributes.h"

#include "minir/IR/EnumAttr.h"
#include "minir/IR/MLIRContext.h"

#include <algorithm>

namespace minir {
using detail::unique;

static Dialect &getDefiningDialect(const detail::Storage &storage) {
  StringRef name = "builtin";
  if (const detail::ClassInfo *info = getClassInfo(&storage))
    name = info->name.split('.').first;
  else if (storage.kind == StorageKind::EnumAttr)
    name = EnumAttrBase(&storage).getInfo().dialect;
  Dialect *dialect = storage.context->getLoadedDialect(name);
  if (!dialect)
    reportFatalError("the dialect '" + name.str() + "' is not loaded");
  return *dialect;
}

Dialect &Type::getDialect() const { return getDefiningDialect(*impl); }
Dialect &Attribute::getDialect() const { return getDefiningDialect(*impl); }

NamedAttribute::NamedAttribute(StringRef name, Attribute value)
    : name(StringAttr::get(value.getContext(), name)), value(value) {}
void NamedAttribute::setName(StringAttr newName) { name = newName; }
bool NamedAttribute::operator<(const NamedAttribute &other) const {
  return *this < other.getName().getValue();
}
bool NamedAttribute::operator<(StringRef otherName) const { return getName().getValue() < otherName; }

/// How many bits of an integer attribute of this type count.
static unsigned getConstantWidth(Type type) {
  if (type.isIndex())
    return IndexType::kInternalStorageBitWidth;
  auto integer = dyn_cast<IntegerType>(type);
  if (!integer || integer.getWidth() > 64)
    reportFatalError("an integer attribute needs 'index' or an integer type of at most 64 bits");
  return integer.getWidth();
}

IntegerAttr IntegerAttr::get(Type type, int64_t value) {
  unsigned unusedBits = 64 - getConstantWidth(type);
  int64_t signExtended = unusedBits == 64 ? 0 : int64_t(uint64_t(value) << unusedBits) >> unusedBits;
  return IntegerAttr(type.getContext()->getUniquer().getNumber(StorageKind::IntegerAttr, type, signExtended));
}

IntegerAttr IntegerAttr::get(Type type, const APInt &value) { return get(type, value.getSExtValue()); }
APInt IntegerAttr::getValue() const {
  return APInt(getConstantWidth(getType()), getInt(), /*isSigned=*/true);
}
uint64_t IntegerAttr::getUInt() const { return getValue().getZExtValue(); }

BoolAttr BoolAttr::get(MLIRContext *context, bool value) {
  const detail::Storage *&cached = context->getUniquer().cache.bools[value];
  if (!cached)
    cached = IntegerAttr::get(IntegerType::get(context, 1), value).getImpl();
  return BoolAttr(cached);
}

FloatAttr FloatAttr::getFromBits(Type type, uint64_t bits) {
  return FloatAttr(
      type.getContext()->getUniquer().getNumber(StorageKind::FloatAttr, cast<FloatType>(type), bits));
}

FloatAttr FloatAttr::get(Type type, double value) {
  return getFromBits(type, APFloat::fromDouble(cast<FloatType>(type).getFloatSemantics(), value).getBits());
}

FloatAttr FloatAttr::get(Type type, const APFloat &value) {
  if (&value.getSemantics() != &cast<FloatType>(type).getFloatSemantics())
    reportFatalError("the value of a float attribute must have the format of its type");
  return getFromBits(type, value.getBits());
}

APFloat FloatAttr::getValue() const {
  return APFloat::fromBits(cast<FloatType>(getType()).getFloatSemantics(), getBits());
}

double FloatAttr::getValueAsDouble() const { return getValue().convertToDouble(); }

StringAttr StringAttr::get(MLIRContext *context, StringRef text) { return get(text, NoneType::get(context)); }

StringAttr StringAttr::get(StringRef text, Type type) {
  return StringAttr(unique(type.getContext(), StorageKind::StringAttr, {type, text}));
}

TypeAttr TypeAttr::get(Type type) {
  return TypeAttr(unique(type.getContext(), StorageKind::TypeAttr, {type}));
}

ArrayAttr ArrayAttr::get(MLIRContext *context, ArrayRef<Attribute> elements) {
  return ArrayAttr(unique(context, StorageKind::ArrayAttr, {elements}));
}

bool DictionaryAttr::sortInPlace(SmallVectorImpl<NamedAttribute> &entries) {
  if (std::is_sorted(entries.begin(), entries.end()))
    return false;
  std::sort(entries.begin(), entries.end());
  return true;
}

DictionaryAttr DictionaryAttr::get(MLIRContext *context, ArrayRef<NamedAttribute> entries) {
  SmallVector<NamedAttribute, 8> sorted(entries);
  sortInPlace(sorted);
  return getWithSorted(context, sorted);
}

DictionaryAttr DictionaryAttr::getWithSorted(MLIRContext *context, ArrayRef<NamedAttribute> entries) {
  for (size_t i = 1; i < entries.size(); ++i)
    if (entries[i - 1].getName() == entries[i].getName())
      reportFatalError("a dictionary has two entries named '" + entries[i].getName().str() + "'");
  return DictionaryAttr(unique(context, StorageKind::DictionaryAttr, {entries}));
}

std::optional<NamedAttribute> DictionaryAttr::getNamed(StringRef name) const {
  // In a few entries, a scan is quicker: most names differ from the wanted one in length already.
  constexpr size_t kNumScanned = 8;
  const NamedAttribute *entry = size() <= kNumScanned ? begin() : std::lower_bound(begin(), end(), name);
  for (size_t i = 0; i < kNumScanned && entry != end(); ++i, ++entry)
    if (entry->getName().getValue() == name)
      return *entry;
  return std::nullopt;
}

Attribute DictionaryAttr::get(StringRef name) const {
  std::optional<NamedAttribute> entry = getNamed(name);
  return entry ? entry->getValue() : Attribute();
}

SymbolRefAttr SymbolRefAttr::get(StringAttr root, ArrayRef<FlatSymbolRefAttr> nested) {
  return SymbolRefAttr(unique(root.getContext(), StorageKind::SymbolRefAttr, {root, nested}));
}

SymbolRefAttr SymbolRefAttr::get(MLIRContext *context, StringRef root, ArrayRef<FlatSymbolRefAttr> nested) {
  return get(StringAttr::get(context, root), nested);
}

FlatSymbolRefAttr SymbolRefAttr::get(StringAttr name) { return cast<FlatSymbolRefAttr>(get(name, {})); }

FlatSymbolRefAttr SymbolRefAttr::get(MLIRContext *context, StringRef name) {
  return get(StringAttr::get(context, name));
}

ArrayRef<FlatSymbolRefAttr> SymbolRefAttr::getNestedReferences() const {
  return param<ArrayRef<FlatSymbolRefAttr>>(1);
}

StringAttr SymbolRefAttr::getLeafReference() const {
  ArrayRef<FlatSymbolRefAttr> nested = getNestedReferences();
  return nested.empty() ? getRootReference() : nested.back().getAttr();
}

AffineMapAttr AffineMapAttr::get(AffineMap map) {
  const detail::Storage *&cached = map.facts().attribute;
  if (!cached)
    cached = map.getContext()->getUniquer().create(StorageKind::AffineMapAttr, {map});
  return AffineMapAttr(cached);
}

IntegerSet IntegerSet::get(unsigned numDims, unsigned numSymbols, ArrayRef<AffineExpr> constraints,
                           ArrayRef<bool> eqFlags) {
  return get(AffineMap::get(numDims, numSymbols, constraints, constraints.front().getContext()), eqFlags);
}

IntegerSet IntegerSet::get(AffineMap constraints, ArrayRef<bool> eqFlags) {
  if (eqFlags.empty() || eqFlags.size() != constraints.getNumResults())
    reportFatalError("an integer set needs at least one constraint, and one flag for each");
  return IntegerSet(unique(constraints.getContext(), StorageKind::IntegerSet, {constraints, eqFlags}));
}

IntegerSetAttr IntegerSetAttr::get(IntegerSet set) {
  return IntegerSetAttr(unique(set.getContext(), StorageKind::IntegerSetAttr, {set}));
}

StridedLayoutAttr StridedLayoutAttr::get(MLIRContext *context, int64_t offset, ArrayRef<int64_t> strides) {
  return StridedLayoutAttr(unique(context, StorageKind::StridedLayoutAttr, {offset, strides}));
}

bool MemRefLayoutAttrInterface::isIdentity() const {
  return isa<AffineMapAttr>(*this) && getAffineMap().isIdentity();
}

AffineMap MemRefLayoutAttrInterface::getAffineMap() const {
  if (auto map = dyn_cast<AffineMapAttr>(*this))
    return map.getValue();
  auto strided = cast<StridedLayoutAttr>(*this);
  unsigned numDims = 0, numSymbols = 0;
  auto toExpr = [&](int64_t number) {
    return ShapedType::isDynamic(number) ? getAffineSymbolExpr(numSymbols++, getContext())
                                         : getAffineConstantExpr(number, getContext());
  };
  AffineExpr address = toExpr(strided.getOffset());
  for (int64_t stride : strided.getStrides())
    address = address + getAffineDimExpr(numDims++, getContext()) * toExpr(stride);
  return AffineMap::get(numDims, numSymbols, address);
}

DenseArrayAttr DenseArrayAttr::get(Type elementType, int64_t size, ArrayRef<char> rawData) {
  if (size * DenseElementsAttr::getElementByteSize(elementType) != rawData.size())
    reportFatalError("the data of a dense array does not match its size");
  return DenseArrayAttr(
      unique(elementType.getContext(), StorageKind::DenseArrayAttr, {elementType, rawData, size}));
}

TypedAttr DenseArrayAttr::getElement(size_t index) const {
  Type type = getElementType();
  size_t numBytes = DenseElementsAttr::getElementByteSize(type);
  uint64_t bits = 0;
  std::memcpy(&bits, getRawData().slice(index * numBytes, numBytes).data(), numBytes);
  return type.isFloat() ? TypedAttr(FloatAttr::getFromBits(type, bits)) : IntegerAttr::get(type, bits);
}

DistinctAttr DistinctAttr::create(Attribute referencedAttr) {
  StorageUniquer &uniquer = referencedAttr.getContext()->getUniquer();
  return DistinctAttr(uniquer.create(StorageKind::DistinctAttr, {referencedAttr}));
}

OpaqueAttr OpaqueAttr::get(StringAttr dialectNamespace, StringRef attrData, Type type) {
  MLIRContext *context = dialectNamespace.getContext();
  if (!type)
    type = NoneType::get(context);
  return OpaqueAttr(unique(context, StorageKind::OpaqueAttr, {type, dialectNamespace, attrData}));
}

} // namespace minir
