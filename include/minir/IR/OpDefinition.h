// Declaring ops and op interfaces. Each is a typed, pointer-sized view of an Operation.
//
//   struct ExtractOp : Op<ExtractOp, "tensor.extract", Pure> {
//     using Op::Op;
//     MINIR_FIELDS((Operand, Tensor, RankedTensorType),
//                  (Operands, Indices, IndexType),
//                  (Result, Result, Type));
//     static constexpr auto syntax = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
//     static Type inferResultType(Adaptor adaptor);
//   };
//
// A field is (kind, Name, constraint), and optionally its spelling if that is not Name in snake_case, and
// then what messages call the constraint. All hooks are optional. docs/dialect.md lists the kinds of fields,
// the constraints and the hooks.
#pragma once

#include "minir/IR/AttrTypeInterfaces.h"
#include "minir/IR/Dialect.h"
#include "minir/IR/EnumAttr.h"
#include "minir/IR/OpTraits.h"
#include "minir/IR/detail/OpBuilding.h"

namespace minir {

/// The base of every typed view of an Operation.
class OpState {
public:
  OpState(std::nullptr_t = nullptr) {}
  explicit OpState(Operation *op) : state(op) {}
  explicit operator bool() const { return state; }
  operator Operation *() const { return state; }
  Operation *operator->() const { return state; }
  Operation *getOperation() const { return state; }
  const void *getAsOpaquePointer() const { return state; }

  MLIRContext *getContext() const { return state->getContext(); }
  Location getLoc() const { return state->getLoc(); }
  unsigned getNumOperands() const { return state->getNumOperands(); }
  OperandRange getOperands() const { return state->getOperands(); }
  Value getOperand(unsigned index = 0) const { return state->getOperand(index); }
  TypeRange getOperandTypes() const { return state->getOperandTypes(); }
  auto operand_begin() const { return getOperands().begin(); }
  auto operand_end() const { return getOperands().end(); }
  auto operand_type_begin() const { return getOperandTypes().begin(); }
  auto operand_type_end() const { return getOperandTypes().end(); }
  void setOperand(unsigned index, Value value) const { state->setOperand(index, value); }
  void setOperand(Value value) const { setOperand(0, value); }
  unsigned getNumResults() const { return state->getNumResults(); }
  ResultRange getResults() const { return state->getResults(); }
  Value getResult(unsigned index = 0) const { return state->getResult(index); }
  TypeRange getResultTypes() const { return state->getResultTypes(); }
  auto result_type_begin() const { return getResultTypes().begin(); }
  auto result_type_end() const { return getResultTypes().end(); }
  Region &getRegion(unsigned index = 0) const { return state->getRegion(index); }
  Region &getBodyRegion(unsigned index = 0) const { return state->getRegion(index); }
  Block *getBody(unsigned index = 0) const { return &state->getRegion(index).front(); }
  bool use_empty() const { return state->use_empty(); }
  template <class To> void replaceAllUsesWith(To &&to) const { state->replaceAllUsesWith(to); }
  void erase() const { state->erase(); }

  InFlightDiagnostic emitError(const Twine &message = "") const { return state->emitError(message); }
  InFlightDiagnostic emitOpError(const Twine &message = "") const { return state->emitOpError(message); }
  InFlightDiagnostic emitWarning(const Twine &message = "") const { return state->emitWarning(message); }
  InFlightDiagnostic emitRemark(const Twine &message = "") const { return state->emitRemark(message); }

  template <WalkOrder Order = WalkOrder::PostOrder, class Direction = ForwardIterator, class Callback>
  auto walk(Callback &&callback) const {
    return detail::walk<Direction>(state, Order, callback);
  }
  void print(raw_ostream &os) const { state->print(os); }
  void print(raw_ostream &os, const OpPrintingFlags &flags) const { state->print(os, flags); }
  void dump() const { state->dump(); }
  void print(raw_ostream &os, AsmState &asmState) const { state->print(os, asmState); }
  detail::NoHook print(detail::AnyPrinter) const;

  /// Whether the class lists `Trait`.
  template <class Trait> static constexpr bool listsTrait() { return false; }
  template <class OpT> static void attachTo(OpInfo &) {}

private:
  Operation *state = nullptr;
};

inline raw_ostream &operator<<(raw_ostream &os, OpState op) { return os << *op.getOperation(); }

/// Listed among the traits, makes an op inherit from an OpFamily or an OpInterface.
template <class Parent> struct Extends {
  template <class OpT> static void attachTo(OpInfo &info) { detail::attachTrait<OpT, Parent>(info); }
};

namespace detail {

template <class... Traits> struct ParentAmong { using type = OpState; };
template <class First, class... Rest> struct ParentAmong<First, Rest...> : ParentAmong<Rest...> {};
template <class Parent, class... Rest> struct ParentAmong<Extends<Parent>, Rest...> { using type = Parent; };

void addCanonicalizationsOf(OperationName name, RewritePatternSet &patterns);

/// What ops and families have in common.
template <class Self, class... Traits> class WithTraits : public ParentAmong<Traits...>::type {
  using Parent = typename ParentAmong<Traits...>::type;

public:
  using OpBase = WithTraits;
  WithTraits(std::nullptr_t = nullptr) {}
  explicit WithTraits(Operation *op) : Parent(op) {}

  /// The default builder, for use in `build` functions. See OpBuilding.h.
  template <class... Args> static void buildFields(OpBuilder &, OperationState &state, const Args &...args) {
    detail::buildFields<Self>(state, args...);
  }

  template <class Trait> static constexpr bool listsTrait() {
    return (std::is_base_of_v<Trait, Traits> || ...) || Parent::template listsTrait<Trait>();
  }
  /// `OpT` has the methods of the interfaces: it is this class, or an op of this family.
  template <class OpT = Self> static void attachTraits([[maybe_unused]] OpInfo &info) {
    (attachTrait<OpT, Traits>(info), ...);
  }
};

} // namespace detail

template <class Self, detail::FixedString Name, class... Traits>
class Op : public detail::WithTraits<Self, Traits...> {
public:
  static constexpr bool kIsNameWithoutDot = std::string_view(Name.text).find('.') == std::string_view::npos;
  using ConcreteOp = Self;
  Op(std::nullptr_t = nullptr) {}
  explicit Op(Operation *op) : Op::WithTraits(op) {}
  static bool classof(Operation *op) { return op->getInfo().typeId == TypeID::get<Self>(); }
  static constexpr StringRef getOperationName() { return {Name.text, sizeof(Name.text) - 1}; }

  /// The same as `builder.create<Self>(loc, args...)`.
  template <class Builder, class... Args>
  requires std::is_base_of_v<OpBuilder, Builder>
  static Self create(Builder &builder, Location loc, Args &&...args) {
    return builder.template create<Self>(loc, std::forward<Args>(args)...);
  }
  /// Gives the op interfaces whose methods `Models`, ExternalModels, define. Its dialect must be loaded.
  template <class... Models> static void attachInterface(MLIRContext &context) {
    (OperationName(&context.getOpInfo<Self>()).template attachInterface<Models>(), ...);
  }
  Self clone() const { return Self(this->getOperation()->clone()); }
  Self cloneWithoutRegions() const { return Self(this->getOperation()->cloneWithoutRegions()); }
  /// For an op without this hook: the patterns for it among those of its family and its dialect.
  template <class Patterns>
  static void getCanonicalizationPatterns(Patterns &patterns, MLIRContext *context) {
    detail::addCanonicalizationsOf(OperationName(getOperationName(), context), patterns);
  }
};

/// Ops that look alike share fields, traits and hooks through a family, and are then one line each:
///
///   struct BinaryOp : OpFamily<BinaryOp, Pure> { using OpFamily::OpFamily; MINIR_FIELDS(...); };
///   struct AddOp : Op<AddOp, "toy.add", Extends<BinaryOp>, IsCommutative> { using Op::Op; };
template <class Self, class... Traits> class OpFamily : public detail::WithTraits<Self, Traits...> {
public:
  OpFamily(std::nullptr_t = nullptr) {}
  explicit OpFamily(Operation *op) : OpFamily::WithTraits(op) {}
  static bool classof(Operation *op) { return op->getInfo().findInterface(TypeID::get<Self>()); }

  template <class OpT> static void attachTo(OpInfo &info) {
    info.addInterface(TypeID::get<Self>(), nullptr);
    OpFamily::template attachTraits<OpT>(info);
  }
};

/// Methods that ops of any dialect may implement. An op lists the interface among its traits and defines
/// them.
///
///   struct ShapeInference : OpInterface<ShapeInference> {
///     using OpInterface::OpInterface;
///     // Each is (result, name, parameter types...).
///     MINIR_METHODS((void, inferShapes), (bool, hasShape, unsigned));
///     // For ops that do not define hasShape.
///     bool hasShapeByDefault(unsigned result);
///   };
///
/// An op that does not list it can be given it from outside:
///
///   struct AddShapes : ShapeInference::ExternalModel<AddShapes, arith::AddIOp> {
///     void inferShapes(Operation *op) const;
///   };
///   arith::AddIOp::attachInterface<AddShapes>(context);
///
/// An interface may extend another, its `Parent`, and may have a `verifyTrait` and `kImpliedTraitBits`.
/// With `kFollowsFromTraitBits`, an op that has one of those bits has the interface, with the methods of
/// its class `ByTraits`.
template <class Self, class Parent = OpState> class OpInterface : public Parent {
public:
  using Interface = Self;
  using InterfaceRoot = OpState;
  using InterfaceSubject = Operation *;
  template <class Model, class OpT> using ExternalModel = detail::ExternalModel<Self, OpT>;

  OpInterface(std::nullptr_t = nullptr) {}
  explicit OpInterface(Operation *op) : Parent(op) {}
  template <class OpT>
  requires(OpT::template listsTrait<Self>()) OpInterface(OpT op) : Parent(op.getOperation()) {}
  static bool classof(Operation *op) { return op->getName().hasInterface<Self>(); }

  Operation *getInterfaceSubject() const { return this->getOperation(); }
  static const void *findMethods(Operation *op) {
    auto *entry = op->getInfo().findInterface(TypeID::get<Self>());
    if constexpr (requires { Self::kFollowsFromTraitBits; })
      if (!entry)
        return &Self::template kMethodsOf<typename Self::ByTraits>;
    return entry->second;
  }

  template <class Model> static void attachModel(OpInfo &info) { detail::attachTrait<Model, Self>(info); }
  /// Gives the op that `info` describes this interface. `OpT` has the methods: it is the op's class, or any
  /// other view.
  template <class OpT> static void attachTo(OpInfo &info) {
    if constexpr (!detail::IsExternalModel<OpT>)
      detail::attachTrait<OpT, Parent>(info);
    if constexpr (requires { requires std::is_same_v<typename Self::Methods::Owner, Self>; })
      info.addInterface(TypeID::get<Self>(), &Self::template kMethodsOf<OpT>);
    else
      info.addInterface(TypeID::get<Self>(), nullptr);
    if constexpr (requires { Self::kImpliedTraitBits; })
      info.traits |= Self::kImpliedTraitBits;
  }
};

// Constraints that no class of types or attributes expresses. Constraints.h has more.

struct I1 {
  static constexpr auto description = "i1";
  static bool classof(Type type) { return type.isSignlessInteger(1); }
  static Type getFixedType(MLIRContext *context) { return IntegerType::get(context, 1); }
};

/// For an operand whose type the syntax leaves out, because it is the element type of the one shaped type
/// there.
struct AnElement {
  static bool classof(Type) { return true; }
};

struct I64Attr : IntegerAttr {
  using IntegerAttr::IntegerAttr;
  static constexpr auto description = "an i64 attribute";
  static bool classof(Attribute attr) {
    return IntegerAttr::classof(attr) && IntegerAttr(attr.getImpl()).getType().isSignlessInteger(64);
  }
  static Type getFixedType(MLIRContext *context) { return IntegerType::get(context, 64); }
};

} // namespace minir
