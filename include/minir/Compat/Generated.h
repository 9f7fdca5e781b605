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
protected:
  ConcreteType getInstance() const { return *static_cast<const ConcreteType *>(this); }
};
} // namespace TypeTrait
namespace AttributeTrait {
using TypeTrait::TraitBase;
}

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

/// One case by its name, or for a bitmask several with its separator between them.
template <class E> std::optional<E> symbolizeCases(StringRef text) {
  const EnumInfo &info = getEnumInfo(E());
  SmallVector<StringRef> names;
  text.split(names, info.separator.trim(), info.isBitmask ? -1 : 0);
  uint64_t value = 0;
  for (StringRef name : names) {
    std::optional<uint64_t> bits = info.symbolize(info.isBitmask ? name.trim() : name);
    if (!bits)
      return std::nullopt;
    value |= *bits;
  }
  return E(value);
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
