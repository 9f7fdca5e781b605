// What the code from minir-tblgen builds on, beyond the library itself. Every "mlir/..." header brings it. A
// program without those includes it ahead of its generated files.
#pragma once

#include "minir/Compat/Broadcast.h"
#include "minir/IR/DialectImplementation.h"
#include "minir/IR/TypeUtilities.h"
#include "minir/Interfaces/CastInterfaces.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Interfaces/InferTypeOpInterface.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Support/STLExtras.h"

#include <array>

namespace minir {

// Traits.

namespace OpTrait {
/// The base of a trait in MLIR's style: a class template that the op both lists and inherits from.
template <class ConcreteType, template <class> class Trait> struct TraitBase {
  template <class OpT> static void attachTo(OpInfo &info) {
    info.addInterface(TypeID::get<detail::TraitTemplate<Trait>>(), nullptr);
  }

protected:
  Operation *getOperation() const { return static_cast<const ConcreteType *>(this)->getOperation(); }
};

/// Holds if `Aspect` does for the types of all operands, and perhaps all results.
template <bool WithResults, auto Aspect, detail::FixedString Noun> struct SameAspect {
  static LogicalResult verifyTrait(Operation *op) {
    if (failed(detail::verifyNotEmpty(op, WithResults)))
      return failure();
    SmallVector<Type> types(op->getOperandTypes());
    if (WithResults)
      append_range(types, op->getResultTypes());
    if (Aspect(types))
      return success();
    return op->emitOpError() << "requires the same " << Noun.text << " for all operands"
                             << (WithResults ? " and results" : "");
  }
};
inline bool haveOneElementType(ArrayRef<Type> types) {
  return all_of(types,
                [&](Type type) { return getElementTypeOrSelf(type) == getElementTypeOrSelf(types[0]); });
}
inline bool haveOneShape(ArrayRef<Type> types) { return succeeded(verifyCompatibleShapes(types)); }
/// The ranked among the types.
inline SmallVector<ShapedType> getRanked(TypeRange types) {
  SmallVector<ShapedType> ranked;
  for (Type type : types)
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      ranked.push_back(shaped);
  return ranked;
}
inline bool haveOneRank(ArrayRef<Type> types) {
  SmallVector<ShapedType> ranked = getRanked(types);
  return all_of(ranked, [&](ShapedType type) { return type.getRank() == ranked[0].getRank(); });
}
using SameOperandsElementType = SameAspect<false, haveOneElementType, "element type">;
using SameOperandsAndResultElementType = SameAspect<true, haveOneElementType, "element type">;
using SameOperandsShape = SameAspect<false, haveOneShape, "shape">;
using SameOperandsAndResultRank = SameAspect<true, haveOneRank, "rank">;

// These are for passes that minir does not have. Yours can ask for them.
struct AutomaticAllocationScope {};
struct MemRefsNormalizable {};
struct Scalarizable {};
struct Tensorizable {};
struct Vectorizable {};
} // namespace OpTrait

namespace TypeTrait {
template <class ConcreteType, template <class> class Trait> struct TraitBase {
  using Interface = detail::TraitTemplate<Trait>;

protected:
  ConcreteType getInstance() const { return *static_cast<const ConcreteType *>(this); }
};
} // namespace TypeTrait
namespace AttributeTrait {
using TypeTrait::TraitBase;
}

template <class Concrete> struct ShapedType::Trait {
  using Interface = ShapedType;
  operator ShapedType() const { return asShaped(); }
  unsigned getElementTypeBitWidth() const { return asShaped().getElementTypeBitWidth(); }
  int64_t getRank() const { return asShaped().getRank(); }
  int64_t getNumElements() const { return asShaped().getNumElements(); }
  int64_t getDimSize(unsigned dim) const { return asShaped().getDimSize(dim); }
  bool isDynamicDim(unsigned dim) const { return asShaped().isDynamicDim(dim); }
  bool isStaticDim(unsigned dim) const { return asShaped().isStaticDim(dim); }
  bool hasStaticShape() const { return asShaped().hasStaticShape(); }
  bool hasStaticShape(ArrayRef<int64_t> shape) const { return asShaped().hasStaticShape(shape); }
  size_t getNumDynamicDims() const { return asShaped().getNumDynamicDims(); }
  unsigned getDynamicDimIndex(unsigned dim) const { return asShaped().getDynamicDimIndex(dim); }
  template <class... Args> ShapedType clone(const Args &...args) const { return asShaped().clone(args...); }

private:
  ShapedType asShaped() const { return ShapedType(static_cast<const Concrete *>(this)->getImpl()); }
};

/// Runs the checks that a .td file states as predicates, such as AllTypesMatch or SizedRegion.
template <class OpT> struct DeclaredRules {
  static LogicalResult verifyTrait(Operation *op) { return OpT(op).verifyDeclaredRules(); }
};

enum class RegionKind { SSACFG, Graph };

/// For an op with `static RegionKind getRegionKind(unsigned index)`. All its regions must be of one kind.
struct RegionKindInterface : OpInterface<RegionKindInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((RegionKind, getRegionKind, unsigned));
  RegionKind getRegionKindByDefault(unsigned) const { return RegionKind::Graph; }

  template <class OpT> static void attachTo(OpInfo &info) {
    OpInterface::attachTo<OpT>(info);
    if constexpr (requires { OpT::getRegionKind(0u); }) {
      if (OpT::getRegionKind(0u) == RegionKind::Graph)
        info.traits |= trait_bit::HasOnlyGraphRegion;
    }
  }
  static LogicalResult verifyTrait(Operation *op) {
    for (unsigned index = 1; index < op->getNumRegions(); ++index)
      if (RegionKindInterface(op).getRegionKind(index) != RegionKindInterface(op).getRegionKind(0u))
        return op->emitOpError("has both graph and ordered regions, which minir does not support");
    return success();
  }
};

/// Gives a region that lacks them a block, and a `Terminator` without operands.
template <class Terminator> void ensureTerminatorIs(Region &region, Location loc) {
  Block &block = region.empty() ? region.emplaceBlock() : region.back();
  if (block.empty() || !block.back().hasTrait<OpTrait::IsTerminator>())
    block.push_back(OpBuilder(loc.getContext()).create<Terminator>(loc));
}

/// Leaves out a terminator that `ensureTerminatorIs` would put back.
inline void printWithoutBareTerminator(OpAsmPrinter &printer, Region &region) {
  Operation *last = region.empty() || region.front().empty() ? nullptr : &region.front().back();
  bool isBare = last && last->getNumOperands() == 0 && last->getNumResults() == 0 && last->getAttrs().empty();
  printer.printRegion(region, /*printEntryBlockArgs=*/true, /*printBlockTerminators=*/!isBare);
}

// Interfaces.

/// The class through which an interface calls its methods: its `Model` of a class, but not of an external
/// model.
template <template <class> class Model, class Concrete>
using ModelOr = std::conditional_t<detail::IsExternalModel<Concrete>, Concrete, Model<Concrete>>;

namespace detail {
template <class Interface, class... Listed> constexpr bool isAmong(Implements<Listed...>) {
  return (std::is_same_v<Interface, Listed> || ...);
}
} // namespace detail
template <class T, class Interface>
concept ListsInterface = detail::isAmong<Interface>(typename T::Interfaces());

// Enums.

/// A value of `E`, kept as a plain integer attribute of the width of `E`.
template <class E, class Derived = void> struct SizedEnumAttr : IntegerAttr {
  using IntegerAttr::IntegerAttr;
  using Self = std::conditional_t<std::is_void_v<Derived>, SizedEnumAttr, Derived>;
  using ValueType = E;
  static constexpr auto description = "the number of one of its cases";
  static const EnumInfo &getStaticInfo() { return getEnumInfo(E()); }
  static Type getFixedType(MLIRContext *context) { return IntegerType::get(context, 8 * sizeof(E)); }
  static bool classof(Attribute attr) {
    auto integer = dyn_cast<IntegerAttr>(attr);
    return integer && integer.getType().isSignlessInteger(8 * sizeof(E)) &&
           getStaticInfo().isValid(integer.getUInt());
  }
  static Self get(MLIRContext *context, E value) {
    return Self(IntegerAttr::get(getFixedType(context), int64_t(value)).getImpl());
  }
  E getValue() const { return E(getUInt()); }
};

/// For an EnumParameter: several bits stand without quotes.
template <class E> FailureOr<E> parseBareEnum(AsmParser &parser) {
  std::optional<uint64_t> value = detail::parseEnumCases(parser, getEnumInfo(E()), /*quotesLists=*/false);
  return value ? E(*value) : FailureOr<E>();
}
template <class E> void printBareEnum(AsmPrinter &printer, E value) {
  printer << detail::spellEnumCases(getEnumInfo(value), uint64_t(value), /*quotesLists=*/false);
}

// clang-format off
#define MINIR_BIT_ENUM_OPERATORS(E, allBits)                                                                         \
  constexpr E operator|(E a, E b) { return E(uint64_t(a) | uint64_t(b)); }                                           \
  constexpr E operator&(E a, E b) { return E(uint64_t(a) & uint64_t(b)); }                                           \
  constexpr E operator^(E a, E b) { return E(uint64_t(a) ^ uint64_t(b)); }                                           \
  constexpr E operator~(E a) { return E(~uint64_t(a) & allBits); }                                                   \
  constexpr E &operator|=(E &a, E b) { return a = a | b; }                                                           \
  constexpr E &operator&=(E &a, E b) { return a = a & b; }                                                           \
  constexpr bool bitEnumContainsAll(E bits, E wanted) { return (bits & wanted) == wanted; }                          \
  constexpr bool bitEnumContainsAny(E bits, E wanted) { return (bits & wanted) != E(); }                             \
  constexpr E bitEnumClear(E bits, E unwanted) { return bits & ~unwanted; }                                          \
  constexpr E bitEnumSet(E bits, E wanted, bool on = true) { return on ? bits | wanted : bits & ~wanted; }
// clang-format on

// Formats.

/// How TypesMatchWith compares: one type with another, or two ranges.
inline bool isSameType(Type a, Type b) { return a == b; }
inline bool isSameType(TypeRange a, TypeRange b) { return a == b; }

/// For a type that another follows from: whether it is there and satisfies its field's constraint `C`.
template <class C> ParseResult checkSourceType(AsmParser &parser, StringRef name, Type type) {
  const FieldConstraint &constraint = *detail::getConstraint<C>();
  if (!type)
    return parser.emitError(parser.getNameLoc(), "needs '") << name << "', with a type";
  if (constraint.acceptsType && !constraint.acceptsType(type))
    return parser.emitError(parser.getNameLoc(), "'")
           << name << "' must be " << constraint.description << ", but got " << type;
  return success();
}

/// Null unless the attribute is there and has a type.
inline Type getTypeOfAttr(const NamedAttrList &attributes, StringRef name) {
  auto typed = dyn_cast_or_null<TypedAttr>(attributes.get(name));
  return typed ? typed.getType() : Type();
}

/// Appends `count` times a type, or else a range of types.
template <class Types>
void appendTypes(SmallVectorImpl<Type> &list, const Types &types, [[maybe_unused]] size_t count) {
  if constexpr (std::is_convertible_v<Types, Type>)
    list.append(count, types);
  else
    append_range(list, types);
}

// Types and attributes, for a dialect that has its own parseType and printType.

/// Reads a mnemonic, and if `dialect` has added a class of that name, the rest of it.
template <class Root>
OptionalParseResult parseAddedClass(AsmParser &parser, StringRef dialect, StringRef *mnemonic, Root &value,
                                    Type attributeType = {}) {
  if (parser.parseKeyword(mnemonic))
    return failure();
  auto *syntax = detail::findClassSyntax(parser.getContext(), std::is_same_v<Root, Type>, dialect, *mnemonic);
  if (!syntax || !syntax->parse)
    return std::nullopt;
  value = Root(syntax->parse(*syntax, parser, parser.getContext(), attributeType));
  return success(bool(value));
}

inline LogicalResult printAddedClass(const detail::Storage *value, AsmPrinter &printer) {
  const detail::ClassInfo *info = detail::getClassInfo(value);
  auto *syntax = info ? detail::findClassSyntax(value->context, info->id) : nullptr;
  if (!syntax || !syntax->print)
    return failure();
  detail::printNameAndParams(value, printer);
  return success();
}

// Patterns.

/// One list of the given values and ranges of values, without any that are null.
template <class... Parts> SmallVector<Value, 4> joinValues(const Parts &...parts) {
  SmallVector<Value, 4> values;
  [[maybe_unused]] auto add = [&]<class Part>(const Part &part) {
    if constexpr (!std::is_convertible_v<Part, Value>)
      append_range(values, ValueRange(part));
    else if (Value value = part)
      values.push_back(value);
  };
  (add(parts), ...);
  return values;
}

} // namespace minir
