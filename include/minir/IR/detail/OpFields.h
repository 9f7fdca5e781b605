// MINIR_FIELDS: from one list of an op's operands, results, attributes, regions and successors come its
// getters, its adaptors and the table that the verifier, parser and printer read. OpDefinition.h says how to
// use it.
//
// It is a macro only because C++ has no other way to make the name `getLhs` out of `Lhs`. In outline,
//
//   MINIR_FIELDS((Operand, Lhs, IntegerType), (Attr, Amount, I64Attr), (Result, Result, Type));
//
// becomes
//
//   enum { kFieldLhs, kFieldAmount, kFieldResult };                      MINIR_FIELD_POSITION
//   static constexpr FieldKind kFieldKinds[] = {Operand, Attr, Result};  MINIR_FIELD_KIND
//   using ConstraintOfLhs = IntegerType; ...                             MINIR_FIELD_SPEC, with its checks
//   static void describeFields(OpInfo &info) { addField(...); ... }      MINIR_FIELD_DESCRIPTION
//   struct GenericAdaptor { auto getLhs(); ... };                        MINIR_ADAPTOR_<kind>
//   TypedValue<IntegerType> getLhs() { return getOperands()[0]; }        MINIR_GETTERS_<kind>
//   int64_t getAmount() { return getAttrSlots()[0].getInt(); } ...
//
// So each line of MINIR_FIELDS is one pass over the list, and the last two pick a macro by the field's kind.
// The macros only paste names. The work is in the plain C++ above them: `placeOf` finds, while compiling,
// that Lhs is operand 0 of 1, and `selectField` takes it from there.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/IR/detail/Macros.h"
#include "minir/IR/detail/OpRegistration.h"

namespace minir::detail {

/// A string literal as a template argument.
template <size_t N> struct FixedString {
  constexpr FixedString(const char (&literal)[N]) {
    for (size_t i = 0; i < N; ++i)
      text[i] = literal[i];
  }
  char text[N];
};

struct NoConstraint;

/// One entry of MINIR_FIELDS. A constraint that does not fit counts as `void`, so that its error is the only
/// one.
template <FieldKind Kind, class C = NoConstraint, FixedString Spelling = "", FixedString Description = "">
struct FieldSpec {
  static constexpr bool isValue = getGroup(Kind) <= FieldGroup::Result,
                        isAttr = getGroup(Kind) == FieldGroup::Attr;
  static constexpr bool isMissing = std::is_same_v<C, NoConstraint>;
  static constexpr bool acceptsAll =
      std::is_void_v<C> || std::is_same_v<C, Type> || std::is_same_v<C, Attribute>;
  static constexpr bool isOnTypes = requires(Type type) { C::classof(type); };
  static constexpr bool isOnAttrs = requires(Attribute attr) { C::classof(attr); };
  static constexpr bool fits = acceptsAll || (isValue && isOnTypes) || (isAttr && isOnAttrs);

  using Constraint = std::conditional_t<fits, C, void>;
  static constexpr const char *spelling = Spelling.text, *description = Description.text;
};

template <size_t N> consteval bool hasOneSoleResult(const FieldKind (&kinds)[N]) {
  size_t numSole = 0, numResults = 0;
  for (FieldKind kind : kinds) {
    numSole += kind == FieldKind::Result;
    numResults += getGroup(kind) == FieldGroup::Result;
  }
  return numSole == 0 || numResults == 1;
}

/// Where the field at `position` of the list lies within its group: the operands, the results and so on.
template <size_t N> consteval FieldPlace placeOf(const FieldKind (&kinds)[N], size_t position) {
  FieldPlace place;
  for (size_t i = 0; i < N; ++i) {
    place.segmentSlot += getGroup(kinds[i]) == FieldGroup::Attr;
    if (getGroup(kinds[i]) != getGroup(kinds[position]))
      continue;
    if (i == position)
      place.index = place.groupSize;
    if (isVariadic(kinds[i]) && place.numVariadic++ == 0)
      place.variadicIndex = place.groupSize;
    ++place.groupSize;
  }
  return place;
}

/// The part of `all` (operands, results ...) that belongs to one field. Inlined, it is a constant index for
/// most.
template <class Range>
MINIR_ALWAYS_INLINE inline Range selectField(Range all, FieldPlace place, const Attribute *slots) {
  auto [start, length] = place.locate(all.size(), slots);
  checkSlice(start, length, all.size());
  return all.slice(start, length);
}
template <class Range>
MINIR_ALWAYS_INLINE inline Range selectField(Range all, FieldPlace place, Operation *op) {
  return selectField(all, place, op->getAttrSlots().data());
}
template <class Range> auto soleElement(Range field) {
  return field.empty() ? std::remove_cvref_t<decltype(field[0])>() : field[0];
}
MutableOperandRange getMutableField(Operation *op, FieldPlace place);

template <class C>
concept NamesItsClass = requires {
  typename C::CppType;
};

/// The class of the types that the constraint `C` accepts: `C` itself, its `CppType`, or just Type.
template <class C> struct ClassOf { using type = std::conditional_t<std::is_base_of_v<Type, C>, C, Type>; };
template <NamesItsClass C> struct ClassOf<C> { using type = typename C::CppType; };
template <class C> using TypeOf = typename ClassOf<C>::type;
template <class C>
using ValueOf = std::conditional_t<std::is_same_v<TypeOf<C>, Type>, Value, TypedValue<TypeOf<C>>>;
template <class C>
using AttrOf =
    std::conditional_t<std::is_base_of_v<Attribute, C>, C,
                       std::conditional_t<std::is_base_of_v<Attribute, TypeOf<C>>, TypeOf<C>, Attribute>>;

template <class A, class... Bases>
inline constexpr bool derivesFromAny = (std::is_base_of_v<Bases, A> || ...);

/// What `getX()` gives for an attribute field with the constraint `C`: the plain C++ value where there is
/// one.
template <class C, class A> auto unwrapAttr(A attr) {
  if constexpr (requires { C::unwrap(attr); })
    return C::unwrap(attr);
  else if constexpr (derivesFromAny<A, UnitAttr>)
    return bool(attr);
  else if constexpr (
      requires { typename A::ValueType; } || requires { attr.asArrayRef(); } ||
      derivesFromAny<A, StringAttr, FlatSymbolRefAttr, TypeAttr, AffineMapAttr, BoolAttr>)
    return attr.getValue();
  else if constexpr (derivesFromAny<A, IntegerAttr>)
    return attr.getInt();
  else
    return attr;
}
template <class C, class A, class Owner> auto unwrapAttr(A attr, const Owner &) {
  return unwrapAttr<C>(attr);
}
template <class C, class A, class Owner>
auto unwrapOptionalAttr(A attr, [[maybe_unused]] const Owner &owner) {
  if constexpr (derivesFromAny<A, UnitAttr>)
    return bool(attr);
  else if constexpr (requires { C::kImpliesDefault; })
    return unwrapAttr<C>(attr ? attr : A(C::getDefault(owner.getContext()).getImpl()));
  else
    return attr ? std::optional(unwrapAttr<C>(attr)) : std::nullopt;
}

/// The opposite of unwrapAttr. An attribute stays as it is.
template <class C, class V> Attribute wrapAttr(MLIRContext *context, const V &value) {
  using A = AttrOf<C>;
  if constexpr (std::is_convertible_v<V, Attribute>)
    return value;
  else if constexpr (std::is_same_v<V, std::nullopt_t>)
    return nullptr;
  else if constexpr (requires { value.has_value(); })
    return value ? wrapAttr<C>(context, *value) : Attribute();
  else if constexpr (requires { C::wrap(context, value); })
    return C::wrap(context, value);
  else if constexpr (derivesFromAny<A, UnitAttr>)
    return value ? UnitAttr::get(context) : Attribute();
  else if constexpr (derivesFromAny<A, TypeAttr, AffineMapAttr>)
    return A::get(value);
  else if constexpr (requires { A::getFixedType(context); })
    return A::get(A::getFixedType(context), value);
  else if constexpr (std::is_same_v<A, IntegerAttr>)
    return IntegerAttr::get(IntegerType::get(context, 64), value);
  else if constexpr (requires { A::get(context, value); })
    return A::get(context, value);
  else {
    static_assert(kNever<V>, "this value does not fit the attribute field that it would fill");
    return nullptr;
  }
}

inline constexpr Attribute kEmptySlots[UINT8_MAX] = {};

/// Those of `op`, or without one the `others`. With a `place`, just those of that field.
SmallVector<Region *, 2> listRegions(Operation *op, RegionRange others, std::optional<FieldPlace> place = {});

/// An op's fields with other things in place of its operands: new values, or constants for folding.
template <class Range> class AdaptorBase {
public:
  AdaptorBase(Range operands, const OpInfo &info, const Attribute *slots)
      : operands(operands), info(&info), slots(slots) {}
  AdaptorBase(Range operands, Operation *op)
      : operands(operands), info(&op->getInfo()), slots(op->getAttrSlots().data()), op(op) {}
  /// From the parameters of `inferReturnTypes`.
  AdaptorBase(Range operands, DictionaryAttr, OpaqueProperties properties, RegionRange regions = {})
      : operands(operands), info(properties.info), slots(properties.slots ? properties.slots : kEmptySlots),
        regions(regions) {}
  explicit AdaptorBase(Operation *op) : AdaptorBase(op->getOperands(), op) {}
  /// Without an op there are only operands: every attribute is absent.
  explicit AdaptorBase(Range operands) : operands(operands), info(nullptr), slots(kEmptySlots) {}
  Range getOperands() const { return operands; }
  OperationName getOperationName() const { return OperationName(info); }
  MLIRContext *getContext() const { return info->context; }
  SmallVector<Region *, 2> getRegions() const { return listRegions(op, regions); }

protected:
  Range operands;
  const OpInfo *info;
  const Attribute *slots;
  Operation *op = nullptr; ///< It has the regions, if there is an op already.
  RegionRange regions;
};

/// Describes the constraint `C` for use at run time.
template <class C> FieldConstraint makeConstraint() {
  FieldConstraint constraint;
  if constexpr (!std::is_void_v<C> && !std::is_same_v<C, Type> && !std::is_same_v<C, Attribute>) {
    // The syntax of a field goes by the class that its getters give.
    using Class = std::conditional_t<NamesItsClass<C>, TypeOf<C>, C>;
    constraint.classId = TypeID::get<Class>();
    if constexpr (requires { C::describe(); }) {
      static const std::string description = C::describe();
      constraint.description = description;
    } else if constexpr (requires { C::description; }) {
      constraint.description = C::description;
    } else {
      constraint.description = getTypeName<C>();
    }
    if constexpr (requires(Type type) { C::classof(type); })
      constraint.acceptsType = [](Type type) { return C::classof(type); };
    else
      constraint.acceptsAttr = [](Attribute attr) { return C::classof(attr); };

    if constexpr (requires(MLIRContext * context) { C::getFixedType(context); })
      constraint.fixedType = [](MLIRContext *context) -> Type { return C::getFixedType(context); };
    else if constexpr (std::is_same_v<C, IndexType> ||
                       (std::is_base_of_v<FloatType, C> && requires { &C::get; }))
      constraint.fixedType = [](MLIRContext *context) -> Type { return C::get(context); };

    if constexpr (requires { Class::getStaticInfo(); }) {
      constraint.enumInfo = &Class::getStaticInfo();
      constraint.isIntEnum = std::is_base_of_v<IntegerAttr, Class>;
      constraint.defaultValue = [](MLIRContext *context) -> Attribute { return Class::get(context, {}); };
    }
    if constexpr (requires(MLIRContext * context) { C::getDefault(context); })
      constraint.defaultValue = [](MLIRContext *context) -> Attribute { return C::getDefault(context); };
    constraint.impliesDefault = requires { C::kImpliesDefault; };
  }
  return constraint;
}

template <class C> const FieldConstraint *getConstraint() {
  static const FieldConstraint constraint = makeConstraint<C>();
  return &constraint;
}

/// Appends a field to `info`. With an empty `spelling`, its name is `identifier` in snake_case.
void addField(OpInfo &info, FieldKind kind, FieldPlace place, const FieldConstraint *constraint,
              const char *identifier, const char *spelling, const char *description = "");

template <unsigned N> struct SlotTag {};

} // namespace minir::detail

// clang-format off
#define MINIR_FIELDS(...)                                                                                            \
  enum : unsigned { MINIR_FOR_EACH(MINIR_FIELD_POSITION, __VA_ARGS__) };                                             \
  static constexpr ::minir::FieldKind kFieldKinds[] = {MINIR_FOR_EACH(MINIR_FIELD_KIND, __VA_ARGS__)};               \
  static_assert(::minir::detail::hasOneSoleResult(kFieldKinds),                                                      \
                "a field of kind Result is the op's only result: with several, each is an NthResult");              \
  void checkDeclaration() const { MINIR_CHECK_OP_CLASS(std::remove_cvref_t<decltype(*this)>); }                      \
  MINIR_FOR_EACH(MINIR_FIELD_SPEC, __VA_ARGS__)                                                                      \
  template <class Self> static void describeFields(::minir::OpInfo &info) {                                          \
    MINIR_FOR_EACH(MINIR_FIELD_DESCRIPTION, __VA_ARGS__)                                                             \
  }                                                                                                                  \
  template <class Range> struct GenericAdaptor : ::minir::detail::AdaptorBase<Range> {                               \
    using ::minir::detail::AdaptorBase<Range>::AdaptorBase;                                                          \
    MINIR_FOR_EACH(MINIR_FIELD_ADAPTOR, __VA_ARGS__)                                                                 \
  };                                                                                                                 \
  using Adaptor = GenericAdaptor<::minir::ValueRange>;                                                               \
  using FoldAdaptor = GenericAdaptor<::minir::ArrayRef<::minir::Attribute>>;                                         \
  MINIR_FOR_EACH(MINIR_FIELD_GETTERS, __VA_ARGS__)                                                                   \
  using OpBase::print

// What each pass makes of one field.
#define MINIR_FIELD_POSITION(Kind, Name, ...) kField##Name,
#define MINIR_FIELD_KIND(Kind, Name, ...) ::minir::FieldKind::Kind,
#define MINIR_FIELD_SPEC(Kind, Name, ...)                                                                            \
  using SpecOf##Name = ::minir::detail::FieldSpec<::minir::FieldKind::Kind __VA_OPT__(,) __VA_ARGS__>;               \
  static_assert(!SpecOf##Name::isMissing || !(SpecOf##Name::isValue || SpecOf##Name::isAttr),                        \
                "a field is (kind, Name, constraint): give " #Name " a constraint, such as Type or Attribute");      \
  static_assert(SpecOf##Name::fits || SpecOf##Name::isMissing || !SpecOf##Name::isValue,                             \
                "the constraint of " #Name " must be a class of types, such as Type or IntegerType");                \
  static_assert(SpecOf##Name::fits || SpecOf##Name::isMissing || !SpecOf##Name::isAttr,                              \
                "the constraint of " #Name " must be a class of attributes, such as Attribute or IntegerAttr");      \
  static_assert(SpecOf##Name::fits || SpecOf##Name::isMissing || SpecOf##Name::isValue || SpecOf##Name::isAttr,      \
                #Name " is a region or successor, and takes no constraint");                                         \
  using ConstraintOf##Name = typename SpecOf##Name::Constraint;
#define MINIR_FIELD_DESCRIPTION(Kind, Name, ...)                                                                     \
  ::minir::detail::addField(info, ::minir::FieldKind::Kind, MINIR_PLACE(Name),                                       \
                            ::minir::detail::getConstraint<std::conditional_t<true, ConstraintOf##Name, Self>>(),    \
                            #Name, SpecOf##Name::spelling, SpecOf##Name::description);
#define MINIR_FIELD_ADAPTOR(Kind, Name, ...) MINIR_ADAPTOR_##Kind(Name, ConstraintOf##Name)
#define MINIR_FIELD_GETTERS(Kind, Name, ...) MINIR_GETTERS_##Kind(Name, ConstraintOf##Name)
#define MINIR_PLACE(Name) ::minir::detail::placeOf(kFieldKinds, kField##Name)
#define MINIR_SELECT(all, Name) ::minir::detail::selectField(getOperation()->all(), MINIR_PLACE(Name), getOperation())

// The members of the op, for each kind of field. `C` is its constraint.
#define MINIR_GETTERS_Operand(Name, C)                                                                               \
  ::minir::detail::ValueOf<C> get##Name() const { return MINIR_SELECT(getOperands, Name)[0].getImpl(); }             \
  ::minir::OpOperand &get##Name##Mutable() const { return *MINIR_SELECT(getOperands, Name).getBase(); }
#define MINIR_GETTERS_OptionalOperand(Name, C)                                                                       \
  ::minir::detail::ValueOf<C> get##Name() const {                                                                    \
    return ::minir::detail::soleElement(MINIR_SELECT(getOperands, Name)).getImpl();                                  \
  }                                                                                                                  \
  MINIR_MUTABLE_RANGE(Name)
#define MINIR_GETTERS_Operands(Name, C)                                                                              \
  ::minir::OperandRange get##Name() const { return MINIR_SELECT(getOperands, Name); }                                \
  MINIR_MUTABLE_RANGE(Name)
#define MINIR_MUTABLE_RANGE(Name)                                                                                    \
  ::minir::MutableOperandRange get##Name##Mutable() const {                                                          \
    return ::minir::detail::getMutableField(getOperation(), MINIR_PLACE(Name));                                      \
  }

#define MINIR_GETTERS_NthResult(Name, C)                                                                             \
  ::minir::detail::ValueOf<C> get##Name() const { return MINIR_SELECT(getResults, Name)[0].getImpl(); }
#define MINIR_GETTERS_Result(Name, C)                                                                                \
  ::minir::detail::ValueOf<C> get##Name() const { return getOperation()->getResult(0).getImpl(); }                   \
  ::minir::detail::TypeOf<C> getType() const { return get##Name().getType(); }                                       \
  operator ::minir::Value() const { return get##Name(); }
#define MINIR_GETTERS_Results(Name, C)                                                                               \
  ::minir::ResultRange get##Name() const { return MINIR_SELECT(getResults, Name); }

#define MINIR_ATTR_GETTERS(Name, C, slots, unwrap)                                                                   \
  ::minir::detail::AttrOf<C> get##Name##Attr() const {                                                               \
    return ::minir::detail::AttrOf<C>(slots[MINIR_PLACE(Name).index].getImpl());                                     \
  }                                                                                                                  \
  auto get##Name() const { return ::minir::detail::unwrap<C>(get##Name##Attr(), *this); }
#define MINIR_ATTR_MEMBERS(Name, C, unwrap)                                                                          \
  MINIR_ATTR_GETTERS(Name, C, getOperation()->getAttrSlots(), unwrap)                                                \
  ::minir::StringAttr get##Name##AttrName() const { return get##Name##AttrName(getOperation()->getName()); }         \
  static ::minir::StringAttr get##Name##AttrName(::minir::OperationName name) {                                      \
    return name.getAttributeNames()[MINIR_PLACE(Name).index];                                                        \
  }                                                                                                                  \
  void set##Name##Attr(::minir::Attribute attr) const { getOperation()->setAttrSlot(MINIR_PLACE(Name).index, attr); }\
  template <class V> void set##Name(const V &value) const {                                                          \
    set##Name##Attr(::minir::detail::wrapAttr<C>(getOperation()->getContext(), value));                                            \
  }                                                                                                                  \
  static std::type_identity<C> getSlotClass(::minir::detail::SlotTag<MINIR_PLACE(Name).index>) { return {}; }
#define MINIR_GETTERS_Attr(Name, C) MINIR_ATTR_MEMBERS(Name, C, unwrapAttr)
#define MINIR_GETTERS_DefaultAttr(Name, C) MINIR_ATTR_MEMBERS(Name, C, unwrapAttr)
#define MINIR_GETTERS_OptionalAttr(Name, C) MINIR_ATTR_MEMBERS(Name, C, unwrapOptionalAttr)

#define MINIR_GETTERS_Region(Name, C)                                                                                \
  ::minir::Region &get##Name() const { return MINIR_SELECT(getRegions, Name)[0]; }
#define MINIR_GETTERS_Regions(Name, C)                                                                               \
  ::minir::MutableArrayRef<::minir::Region> get##Name() const { return MINIR_SELECT(getRegions, Name); }
#define MINIR_GETTERS_Successor(Name, C)                                                                             \
  ::minir::Block *get##Name() const { return MINIR_SELECT(getSuccessors, Name)[0]; }
#define MINIR_GETTERS_Successors(Name, C)                                                                            \
  ::minir::SuccessorRange get##Name() const { return MINIR_SELECT(getSuccessors, Name); }

// The members of an adaptor, which has no results or successors.
#define MINIR_ADAPTED(Name) ::minir::detail::selectField(this->operands, MINIR_PLACE(Name), this->slots)
#define MINIR_ADAPTOR_Operand(Name, C) auto get##Name() const { return MINIR_ADAPTED(Name)[0]; }
#define MINIR_ADAPTOR_OptionalOperand(Name, C)                                                                       \
  auto get##Name() const { return ::minir::detail::soleElement(MINIR_ADAPTED(Name)); }
#define MINIR_ADAPTOR_Operands(Name, C) Range get##Name() const { return MINIR_ADAPTED(Name); }
#define MINIR_ADAPTOR_Attr(Name, C) MINIR_ATTR_GETTERS(Name, C, this->slots, unwrapAttr)
#define MINIR_ADAPTOR_DefaultAttr(Name, C) MINIR_ATTR_GETTERS(Name, C, this->slots, unwrapAttr)
#define MINIR_ADAPTOR_OptionalAttr(Name, C) MINIR_ATTR_GETTERS(Name, C, this->slots, unwrapOptionalAttr)
#define MINIR_ADAPTOR_Result(Name, C)
#define MINIR_ADAPTOR_NthResult(Name, C)
#define MINIR_ADAPTOR_Results(Name, C)
#define MINIR_ADAPTED_REGIONS(Name) ::minir::detail::listRegions(this->op, this->regions, MINIR_PLACE(Name))
#define MINIR_ADAPTOR_Region(Name, C) ::minir::Region &get##Name() const { return *MINIR_ADAPTED_REGIONS(Name)[0]; }
#define MINIR_ADAPTOR_Regions(Name, C) auto get##Name() const { return MINIR_ADAPTED_REGIONS(Name); }
#define MINIR_ADAPTOR_Successor(Name, C)
#define MINIR_ADAPTOR_Successors(Name, C)
// clang-format on
