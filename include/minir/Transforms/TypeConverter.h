// Which types a dialect conversion turns into which, and how a value gets from one to the other.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/Support/DenseMap.h"

namespace minir {

/// Conversions and materializations are tried from the last added to the first.
class TypeConverter {
public:
  TypeConverter();
  virtual ~TypeConverter();

  /// What becomes of each argument of a block or function. One that is not mentioned is dropped.
  class SignatureConversion {
  public:
    /// An old argument becomes `size` new ones from `inputNo` on, or else the `replacementValues`.
    struct InputMapping {
      size_t inputNo, size;
      SmallVector<Value, 1> replacementValues;
    };

    SignatureConversion(unsigned numOldInputs);
    ArrayRef<Type> getConvertedTypes() const { return types; }
    std::optional<InputMapping> getInputMapping(unsigned oldInput) const;

    void addInputs(unsigned oldInput, ArrayRef<Type> newTypes);
    /// Adds arguments that stand for no old one.
    void addInputs(ArrayRef<Type> newTypes);
    void remapInput(unsigned oldInput, ArrayRef<Value> replacements);

  private:
    SmallVector<std::optional<InputMapping>> mappings;
    SmallVector<Type> types;
  };

  /// `convert` is asked about the types that its first parameter accepts. It is one of
  ///
  ///   std::optional<Type>(T)                                    // A null type refuses.
  ///   std::optional<LogicalResult>(T, SmallVectorImpl<Type> &)  // For any number of types.
  ///
  /// and leaves the type to the earlier conversions by giving std::nullopt.
  template <class Callback, class T = detail::FirstParameter<Callback>> void addConversion(Callback convert) {
    addUntypedConversion(
        [convert](Type type, SmallVectorImpl<Type> &results) -> std::optional<LogicalResult> {
          if (!isa<T>(type))
            return std::nullopt;
          if constexpr (std::is_invocable_v<Callback, T>)
            return appendConverted(convert(cast<T>(type)), results);
          else
            return convert(cast<T>(type), results);
        });
  }

  /// A materialization is `Value(OpBuilder &, T wanted, ValueRange inputs, Location)`, and declines with
  /// null. One for the source leads back to an old type, for a user that was not converted.
  template <class Callback> void addSourceMaterialization(Callback build) {
    sourceMaterializations.push_back(wrapMaterialization(build));
  }
  /// One for the target leads to a new type. It may also take a TypeRange and give a SmallVector<Value>.
  template <class Callback> void addTargetMaterialization(Callback build) {
    targetMaterializations.push_back(wrapMaterialization(build));
  }

  /// These append to `results`.
  LogicalResult convertType(Type type, SmallVectorImpl<Type> &results) const;
  LogicalResult convertTypes(TypeRange types, SmallVectorImpl<Type> &results) const;
  /// Null unless `type` becomes exactly one type.
  Type convertType(Type type) const;
  template <class T> T convertType(Type type) const { return dyn_cast_or_null<T>(convertType(type)); }

  LogicalResult convertSignatureArg(unsigned inputNo, Type type, SignatureConversion &result) const;
  LogicalResult convertSignatureArgs(TypeRange types, SignatureConversion &result,
                                     unsigned firstInputNo = 0) const;
  std::optional<SignatureConversion> convertBlockSignature(Block *block) const;

  /// A type is legal if it converts to itself.
  bool isLegal(Type type) const { return convertType(type) == type; }
  bool isLegal(TypeRange types) const;
  /// Looks at the operands and results.
  bool isLegal(Operation *op) const {
    return isLegal(op->getOperandTypes()) && isLegal(op->getResultTypes());
  }
  /// Looks at the arguments of all blocks.
  bool isLegal(Region *region) const;
  bool isSignatureLegal(FunctionType type) const {
    return isLegal(type.getInputs()) && isLegal(type.getResults());
  }

  /// These give nothing if every materialization declines.
  Value materializeSourceConversion(OpBuilder &builder, Location loc, Type type, ValueRange inputs) const;
  Value materializeTargetConversion(OpBuilder &builder, Location loc, Type type, ValueRange inputs) const;
  SmallVector<Value> materializeTargetConversion(OpBuilder &builder, Location loc, TypeRange types,
                                                 ValueRange inputs) const;

private:
  using Conversion = Function<std::optional<LogicalResult>(Type, SmallVectorImpl<Type> &)>;
  using Materialization = Function<SmallVector<Value>(OpBuilder &, TypeRange, ValueRange, Location)>;

  template <class R, class C, class A, class T, class... Rest>
  static T wantedBy(R (C::*)(A, T, Rest...) const);
  template <class R, class A, class T, class... Rest> static T wantedBy(R (*)(A, T, Rest...));
  template <class F> static auto wantedBy(const F &) -> decltype(wantedBy(&F::operator()));

  template <class Callback> static Materialization wrapMaterialization(Callback build) {
    using T = std::remove_cvref_t<decltype(wantedBy(build))>;
    if constexpr (std::is_same_v<T, TypeRange>)
      return build;
    else
      return [build](OpBuilder &builder, TypeRange types, ValueRange inputs, Location loc) {
        SmallVector<Value> results;
        if (types.size() == 1 && isa<T>(types[0]))
          if (Value result = build(builder, cast<T>(types[0]), inputs, loc))
            results.push_back(result);
        return results;
      };
  }
  void addUntypedConversion(Conversion convert);
  /// Null if `type` does not convert. It is valid until the next call.
  const SmallVector<Type, 1> *lookUp(Type type) const;
  std::optional<SmallVector<Type, 1>> askConversions(Type type) const;
  static std::optional<LogicalResult> appendConverted(std::optional<Type> type,
                                                      SmallVectorImpl<Type> &results);
  static SmallVector<Value> materialize(ArrayRef<Materialization> candidates, OpBuilder &builder,
                                        Location loc, TypeRange types, ValueRange inputs);

  SmallVector<Conversion, 4> conversions;
  SmallVector<Materialization, 1> sourceMaterializations, targetMaterializations;
  mutable DenseMap<Type, std::optional<SmallVector<Type, 1>>> cache;
};

} // namespace minir
