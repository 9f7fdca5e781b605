// Ops whose result types follow from their operands, attributes and regions.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

/// Builders and syntax strings may leave out the result types of such an op, and the verifier checks them.
/// The op lists the interface and defines one of
///
///   static LogicalResult inferReturnTypes(MLIRContext *, std::optional<Location>, Adaptor,
///                                         SmallVectorImpl<Type> &types);
///   static LogicalResult inferReturnTypes(MLIRContext *, std::optional<Location>, ValueRange,
///   DictionaryAttr,
///                                         OpaqueProperties, RegionRange, SmallVectorImpl<Type> &types);
///
/// An op with one result may define `inferResultType` instead, or have its type from a trait or a constraint.
/// It then has this interface without listing it.
struct InferTypeOpInterface : OpInterface<InferTypeOpInterface> {
  using OpInterface::OpInterface;
  /// Whether the op may have the second list of types where the first is inferred.
  MINIR_METHODS((bool, isCompatibleReturnTypes, TypeRange, TypeRange));
  bool isCompatibleReturnTypesByDefault(TypeRange inferred, TypeRange actual) const {
    return inferred == actual;
  }

  /// The result types of an op of this kind with these parts.
  LogicalResult inferReturnTypes(MLIRContext *context, std::optional<Location> location, ValueRange operands,
                                 DictionaryAttr attributes, OpaqueProperties, RegionRange regions,
                                 SmallVectorImpl<Type> &types) const;

  static bool classof(Operation *op) { return op->getInfo().canInferResultType(); }
  static const void *findMethods(Operation *op);
  static LogicalResult verifyRegionTrait(Operation *op);

  template <class OpT> static void attachTo(OpInfo &info) {
    OpInterface::attachTo<OpT>(info);
    if constexpr (requires { info.inferReturnTypes = OpT::inferReturnTypes; }) {
      info.inferReturnTypes = OpT::inferReturnTypes;
    } else if constexpr (requires(typename OpT::Adaptor adaptor, SmallVectorImpl<Type> & types) {
                           OpT::inferReturnTypes(nullptr, std::nullopt, adaptor, types);
                         }) {
      info.inferReturnTypes = [](MLIRContext *context, std::optional<Location> location, ValueRange operands,
                                 DictionaryAttr attributes, OpaqueProperties properties, RegionRange,
                                 SmallVectorImpl<Type> &types) -> LogicalResult {
        return OpT::inferReturnTypes(context, location,
                                     typename OpT::Adaptor(operands, attributes, properties), types);
      };
    } else {
      static_assert(!MINIR_DECLARES(OpT, HookName, inferReturnTypes),
                    "write a public `static LogicalResult inferReturnTypes(MLIRContext *, "
                    "std::optional<Location>, Adaptor, SmallVectorImpl<Type> &)`");
    }
  }

private:
  struct HookName {
    int inferReturnTypes;
  };
};

} // namespace minir
