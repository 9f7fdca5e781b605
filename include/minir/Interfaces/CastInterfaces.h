// Ops that turn values into values of other types.
#pragma once

#include "minir/IR/OpDefinition.h"

namespace minir {

/// The op says which types it can turn into which, and the verifier holds it to that. A cast that changes no
/// type folds away.
struct CastOpInterface : OpInterface<CastOpInterface> {
  using OpInterface::OpInterface;
  static constexpr uint64_t kImpliedTraitBits = trait_bit::IsCast;
  MINIR_METHODS((bool, areCastCompatible, TypeRange, TypeRange));
  static LogicalResult verifyTrait(Operation *op);
};

} // namespace minir
