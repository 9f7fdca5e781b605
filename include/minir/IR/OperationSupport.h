// What is known about a kind of op (OpInfo), and the parts of an op that is yet to be made (OperationState).
#pragma once

#include "minir/IR/BuiltinAttributes.h"
#include "minir/IR/Diagnostics.h"
#include "minir/IR/Region.h"

namespace minir {

class Dialect;
class OpAsmParser;
class OpAsmPrinter;
class OperationState;
class PatternRewriter;
class RewritePatternSet;
class SymbolTableCollection;
struct CustomArgument;
struct EnumInfo;

struct OpInfo;

/// A constant or a value: what folding yields, and how a size that may be static is passed.
class OpFoldResult {
public:
  OpFoldResult(std::nullptr_t = nullptr) {}
  OpFoldResult(Attribute attribute) : attribute(attribute) {}
  OpFoldResult(Value value) : value(value) {}
  explicit operator bool() const { return attribute || value; }
  bool isNull() const { return !*this; }
  bool operator==(const OpFoldResult &other) const {
    return attribute == other.attribute && value == other.value;
  }

  /// `T` is Attribute or Value. Use it through dyn_cast, cast and isa.
  template <class T> T dynCastTo() const {
    if constexpr (std::is_same_v<T, Value>)
      return value;
    else
      return attribute;
  }
  template <class T> T dyn_cast() const { return dynCastTo<T>(); }
  template <class T> bool is() const { return bool(dynCastTo<T>()); }
  template <class T> T get() const { return minir::cast<T>(*this); }
  MLIRContext *getContext() const { return value ? value.getContext() : attribute.getContext(); }
  const void *getAsOpaquePointer() const {
    return value ? value.getAsOpaquePointer() : attribute.getAsOpaquePointer();
  }
  friend raw_ostream &operator<<(raw_ostream &os, const OpFoldResult &result) {
    return result.value ? os << result.value : os << result.attribute;
  }

private:
  Attribute attribute;
  Value value;
};

using OpAsmSetValueNameFn = function_ref<void(Value, StringRef)>;

/// The declared attributes of an op that may not exist yet. It is what an Adaptor reads them from.
struct OpaqueProperties {
  const OpInfo *info = nullptr;
  const Attribute *slots = nullptr;
};
using RegionRange = ArrayRef<Region *>;

enum class FieldKind : uint8_t {
  Operand,
  OptionalOperand,
  Operands,
  Result,
  NthResult,
  Results,
  Attr,
  OptionalAttr,
  DefaultAttr,
  Region,
  Regions,
  Successor,
  Successors
};
enum class FieldGroup : uint8_t { Operand, Result, Attr, Region, Successor };

constexpr FieldGroup getGroup(FieldKind kind) {
  if (kind <= FieldKind::Operands)
    return FieldGroup::Operand;
  if (kind <= FieldKind::Results)
    return FieldGroup::Result;
  if (kind <= FieldKind::DefaultAttr)
    return FieldGroup::Attr;
  return kind <= FieldKind::Regions ? FieldGroup::Region : FieldGroup::Successor;
}

/// Whether a field may hold a number of operands, results, regions or successors other than one.
constexpr bool isVariadic(FieldKind kind) {
  return kind == FieldKind::OptionalOperand || kind == FieldKind::Operands || kind == FieldKind::Results ||
         kind == FieldKind::Regions || kind == FieldKind::Successors;
}

/// The attribute that holds the length of each operand field, for ops with several variadic ones.
inline constexpr const char *kOperandSegmentSizes = "operandSegmentSizes";

/// Where a field stands among the fields of its group. For an attribute, `index` is its slot.
struct FieldPlace {
  uint8_t index = 0;
  uint8_t groupSize = 0;
  uint8_t numVariadic = 0;
  uint8_t variadicIndex = 0;
  uint8_t segmentSlot = 0; ///< The slot of kOperandSegmentSizes, if `numVariadic` is above 1.

  /// The start and length of this field, given the number of operands (or results, ...) and the attribute
  /// slots.
  MINIR_ALWAYS_INLINE std::pair<unsigned, unsigned> locate(unsigned total, const Attribute *slots) const {
    if (numVariadic > 1)
      return locateSegment(slots[segmentSlot]);
    if (numVariadic == 0 || index < variadicIndex)
      return {index, 1};
    unsigned variadicLength = total - (groupSize - 1);
    return index == variadicIndex ? std::pair<unsigned, unsigned>(index, variadicLength)
                                  : std::pair<unsigned, unsigned>(index - 1 + variadicLength, 1);
  }

private:
  std::pair<unsigned, unsigned> locateSegment(Attribute sizes) const {
    if (!sizes) [[unlikely]]
      reportFatalError("an op with several variadic operand fields was made without operand segment sizes");
    const int32_t *lengths = DenseI32ArrayAttr(sizes.getImpl()).asArrayRef().data();
    unsigned start = 0;
    for (unsigned i = 0; i < index; ++i)
      start += lengths[i];
    return {start, lengths[index]};
  }
};

/// What a field accepts. All members are null for a field that accepts anything.
struct FieldConstraint {
  bool (*acceptsType)(Type) = nullptr;
  bool (*acceptsAttr)(Attribute) = nullptr;
  StringRef description;
  TypeID classId;
  /// The only type that is accepted, such as index, if there is just one.
  Type (*fixedType)(MLIRContext *) = nullptr;
  /// For an enum attribute, its cases, and whether it is stored as an IntegerAttr.
  const EnumInfo *enumInfo = nullptr;
  bool isIntEnum = false;
  /// For a DefaultAttr, what it holds when it is not given.
  Attribute (*defaultValue)(MLIRContext *) = nullptr;
  /// For an OptionalAttr, whether its getter gives that default, and the text may leave it out.
  bool impliesDefault = false;
};

/// One entry of an op's MINIR_FIELDS.
struct OpField {
  StringRef name; ///< As in the text: snake_case.
  FieldKind kind;
  FieldPlace place;
  const FieldConstraint *constraint;
  StringRef description; ///< Of what it accepts: its constraint's, unless the field has its own.
};

/// The traits that hot paths ask for, as bits of OpInfo::traits. See OpTraits.h for their meanings.
namespace trait_bit {
enum : uint64_t {
  IsTerminator = 1 << 0,
  IsCommutative = 1 << 1,
  IsIsolatedFromAbove = 1 << 2,
  ConstantLike = 1 << 3,
  NoMemoryEffect = 1 << 4,
  AlwaysSpeculatable = 1 << 5,
  RecursiveMemoryEffects = 1 << 6,
  RecursivelySpeculatable = 1 << 7,
  NoTerminator = 1 << 8,
  SingleBlock = 1 << 9,
  HasOnlyGraphRegion = 1 << 10,
  SymbolTable = 1 << 11,
  Symbol = 1 << 12,
  ReturnLike = 1 << 13,
  SameOperandsAndResultType = 1 << 14,
  SameTypeOperands = 1 << 15,
  AttrSizedOperandSegments = 1 << 16,
  Elementwise = 1 << 17,
  DependsOnParentOp = 1 << 18,
  IsInvolution = 1 << 19,
  IsIdempotent = 1 << 20,
  AffineScope = 1 << 21,
  FoldsOnlyConstants = 1 << 22,
  IsCast = 1 << 23,
  /// Those that make an op fold without a hook.
  FoldingTraits = IsCommutative | IsInvolution | IsIdempotent | IsCast,
};
} // namespace trait_bit

/// Everything about one kind of op. The context has one for each op name that it has met, registered or not.
struct OpInfo {
  StringAttr name;
  StringAttr dialectName; ///< What comes before the first dot of `name`.
  MLIRContext *context = nullptr;
  Dialect *dialect = nullptr; ///< Null if the name's dialect is not loaded.
  TypeID typeId;              ///< Of the op's class.
  uint64_t traits = 0;
  unsigned id = 0; ///< Dense within the context.
  bool registered = false;

  SmallVector<OpField, 0> fields;
  /// For each FieldGroup, how many of its fields are not variadic, and how many items all of them may hold.
  struct {
    uint8_t least = 0;
    uint64_t most = 0;
  } counts[5];
  /// The constraint of the field of kind Result, if there is one.
  const FieldConstraint *soleResult = nullptr;
  /// The name of each attribute slot: the attribute fields in order, then kOperandSegmentSizes if the op
  /// needs it.
  SmallVector<StringAttr, 0> slotNames;
  /// What each slot holds when it is not given; null except for a DefaultAttr.
  SmallVector<Attribute, 0> slotDefaults;
  /// The method table of each interface. Families and traits without a bit are here too, with no table.
  SmallVector<std::pair<TypeID, const void *>, 0> interfaces;
  /// An index into those. By the low bits of an interface's TypeID: how many entries, from the first, it
  /// may be among. Those bits seldom collide, so it is 0 or leads straight to the interface.
  uint16_t interfaceBounds[64] = {};
  /// The latter run once the ops in the regions are verified.
  SmallVector<LogicalResult (*)(Operation *), 0> traitVerifiers, regionTraitVerifiers;

  // The op's hooks; null or empty where it has none.
  LogicalResult (*verify)(Operation *) = nullptr;
  LogicalResult (*verifyRegions)(Operation *) = nullptr;
  LogicalResult (*verifySymbolUses)(Operation *, SymbolTableCollection &) = nullptr;
  LogicalResult (*fold)(Operation *, ArrayRef<Attribute>, SmallVectorImpl<OpFoldResult> &) = nullptr;
  Attribute (*getConstantValue)(Operation *) = nullptr; ///< The `fold` of an op that is ConstantLike.
  Type (*inferResultType)(const OpInfo &, ValueRange operands, const Attribute *slots) = nullptr;
  LogicalResult (*inferReturnTypes)(MLIRContext *, std::optional<Location>, ValueRange operands,
                                    DictionaryAttr, OpaqueProperties, RegionRange,
                                    SmallVectorImpl<Type> &) = nullptr;
  LogicalResult (*canonicalize)(Operation *, PatternRewriter &) = nullptr;
  void (*getCanonicalizationPatterns)(RewritePatternSet &, MLIRContext *) = nullptr;
  ParseResult (*parse)(OpAsmParser &, OperationState &) = nullptr;
  void (*print)(Operation *, OpAsmPrinter &) = nullptr;
  ParseResult (*parseCustom)(unsigned, OpAsmParser &, OperationState &,
                             MutableArrayRef<CustomArgument>) = nullptr;
  void (*printCustom)(Operation *, unsigned, OpAsmPrinter &) = nullptr;
  void (*getAsmResultNames)(Operation *, OpAsmSetValueNameFn) = nullptr;
  void (*getAsmBlockArgumentNames)(Operation *, Region &, OpAsmSetValueNameFn) = nullptr;
  StringRef defaultDialect;
  StringRef syntax;
  mutable const void *compiledSyntax = nullptr;

  const std::pair<TypeID, const void *> *findInterface(TypeID interface) const {
    for (unsigned i = interfaceBounds[getLowBits(interface)]; i > 0; --i)
      if (interfaces.data()[i - 1].first == interface)
        return interfaces.data() + i - 1;
    return nullptr;
  }
  static size_t getLowBits(TypeID id) { return reinterpret_cast<uintptr_t>(id.getAsOpaquePointer()) % 64; }
  /// Replaces the table if the op has the interface already.
  void addInterface(TypeID interface, const void *table);
  /// The slot of the declared attribute `attrName`, or -1.
  int findSlot(StringRef attrName) const;
  int findSlot(StringAttr attrName) const {
    for (const StringAttr &slotName : slotNames)
      if (slotName == attrName)
        return int(&slotName - slotNames.begin());
    return -1;
  }
  /// Whether the result type may be left out when the op is built or parsed.
  bool canInferResultType() const {
    return inferResultType || inferReturnTypes ||
           (soleResult && ((traits & trait_bit::SameOperandsAndResultType) || soleResult->fixedType));
  }
  /// Whether Operation::fold has anything to try.
  bool mayFold() const { return fold || (traits & trait_bit::FoldingTraits); }
};

/// The name of an op, such as "arith.addi": a handle to its OpInfo.
class OperationName {
public:
  OperationName(StringRef name, MLIRContext *context);
  explicit OperationName(const OpInfo *info) : info(info) {}
  bool operator==(const OperationName &) const = default;

  StringRef getStringRef() const { return info->name.getValue(); }
  StringAttr getIdentifier() const { return info->name; }
  StringRef getDialectNamespace() const { return info->dialectName.getValue(); }
  /// The name without its dialect: "addi".
  StringRef stripDialect() const;
  Dialect *getDialect() const { return info->dialect; }
  MLIRContext *getContext() const { return info->context; }
  bool isRegistered() const { return info->registered; }
  std::optional<OperationName> getRegisteredInfo() const {
    return isRegistered() ? std::optional(*this) : std::nullopt;
  }
  static std::optional<OperationName> lookup(StringRef name, MLIRContext *context) {
    return OperationName(name, context).getRegisteredInfo();
  }
  void getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *context) const;
  void print(raw_ostream &os) const { os << getStringRef(); }
  TypeID getTypeID() const { return info->typeId; }
  ArrayRef<StringAttr> getAttributeNames() const { return info->slotNames; }

  template <class Trait> bool hasTrait() const {
    if constexpr (requires { Trait::kTraitBits; })
      return (info->traits & Trait::kTraitBits) == Trait::kTraitBits;
    else if constexpr (requires { Trait::holdsFor(*info); })
      return Trait::holdsFor(*info);
    else
      return info->findInterface(TypeID::get<Trait>());
  }
  /// Nothing is known about an unregistered op, so it might have any trait.
  template <class Trait> bool mightHaveTrait() const { return !isRegistered() || hasTrait<Trait>(); }
  template <class Interface> bool hasInterface() const {
    if constexpr (requires { Interface::kFollowsFromTraitBits; })
      if (info->traits & Interface::kFollowsFromTraitBits)
        return true;
    return info->findInterface(TypeID::get<Interface>());
  }

  /// Gives the op an interface whose methods `Model`, an ExternalModel, defines.
  template <class Model> void attachInterface() const {
    Model::Interface::template attachModel<Model>(const_cast<OpInfo &>(*info));
  }

  const OpInfo &getInfo() const { return *info; }
  const void *getAsOpaquePointer() const { return info; }
  friend raw_ostream &operator<<(raw_ostream &os, OperationName name) { return os << name.getStringRef(); }

private:
  const OpInfo *info;
};

using RegisteredOperationName = OperationName;

/// A short list of attributes in no particular order.
class NamedAttrList : public SmallVector<NamedAttribute, 4> {
public:
  NamedAttrList() = default;
  NamedAttrList(ArrayRef<NamedAttribute> attributes) { append(attributes); }
  NamedAttrList(DictionaryAttr dictionary) : NamedAttrList(dictionary.getValue()) {}

  void append(StringRef name, Attribute value);
  void append(StringAttr name, Attribute value) { push_back(NamedAttribute(name, value)); }
  void append(NamedAttribute attribute) { push_back(attribute); }
  void append(ArrayRef<NamedAttribute> attributes) {
    SmallVector::append(attributes.begin(), attributes.end());
  }
  Attribute get(StringRef name) const;
  std::optional<NamedAttribute> getNamed(StringRef name) const {
    return get(name) ? std::optional(NamedAttribute(name, get(name))) : std::nullopt;
  }
  /// These return the old value, or null.
  Attribute set(StringRef name, Attribute value);
  Attribute erase(StringRef name);

  ArrayRef<NamedAttribute> getAttrs() const { return *this; }
  DictionaryAttr getDictionary(MLIRContext *context) const {
    return DictionaryAttr::get(context, getAttrs());
  }
};

namespace detail {
/// The base of a generated op's `Properties`, which has a member for each declared attribute.
struct PropertiesBase {
  virtual ~PropertiesBase() = default;
  /// Calls `add` with each slot and its value, which may be null.
  virtual void forEach(MLIRContext *context, function_ref<void(unsigned, Attribute)> add) const = 0;
};
} // namespace detail

/// The parts of an op, gathered by a builder or the parser for Operation::create.
class OperationState {
public:
  OperationState(Location location, OperationName name) : location(location), name(name) {}
  OperationState(Location location, StringRef name)
      : OperationState(location, {name, location.getContext()}) {}
  OperationState(Location location, OperationName name, ValueRange operands, TypeRange types,
                 ArrayRef<NamedAttribute> attributes = {}, BlockRange successors = {});
  OperationState(Location location, StringRef name, ValueRange operands, TypeRange types,
                 ArrayRef<NamedAttribute> attributes = {}, BlockRange successors = {})
      : OperationState(location, {name, location.getContext()}, operands, types, attributes, successors) {}
  OperationState(const OperationState &) = delete;
  ~OperationState();

  MLIRContext *getContext() const { return name.getContext(); }
  void addOperands(ValueRange values);
  void addTypes(TypeRange newTypes);
  /// A null `value` adds nothing. If a name is added twice, the later value counts.
  void addAttribute(StringRef attrName, Attribute value);
  void addAttribute(StringAttr attrName, Attribute value);
  void addAttributes(ArrayRef<NamedAttribute> newAttributes) { attributes.append(newAttributes); }
  /// Sets kOperandSegmentSizes.
  void setOperandSegmentSizes(ArrayRef<int32_t> sizes);
  void addSuccessors(Block *block) { successors.push_back(block); }
  void addSuccessors(BlockRange blocks);
  /// The state owns the region; the op takes over its blocks.
  Region *addRegion();
  /// For a generated op, another way to give its attributes.
  template <class Properties> Properties &getOrAddProperties() {
    if (!properties)
      properties = new Properties;
    return *static_cast<Properties *>(properties);
  }

  /// Adds the result type of an op that canInferResultType(). If the operands and attributes do not fit the
  /// op's fields, or yield no type, this reports an error and fails.
  LogicalResult inferResultType();

  Location location;
  OperationName name;
  SmallVector<Value, 4> operands;
  SmallVector<Type, 2> types;
  NamedAttrList attributes;
  SmallVector<Block *, 2> successors;
  SmallVector<Region *, 2> regions;
  detail::PropertiesBase *properties = nullptr;
};

} // namespace minir
