// What printing the LLVM dialect as LLVM IR and as C have in common.
#pragma once

#include "minir/LLVM/Dialect.h"
#include "minir/Support/STLExtras.h"

namespace minir::LLVM {

/// Reports the ops that are not of the LLVM dialect, each with the pass that takes it, and what else cannot
/// be printed.
LogicalResult checkExportable(ModuleOp module);

/// The blocks that can be reached, each after those that dominate it.
SmallVector<Block *> getReachableBlocks(Region &region);

/// The numbers that a constant or a global holds, one after another.
class Numbers {
public:
  /// `value` has passed the verifier. It is an error if its data is missing, or too large.
  static FailureOr<Numbers> of(Attribute value, Location loc);
  /// Whether `value` is known at a glance to have no bit set.
  static bool areAllZero(Attribute value);

  /// The bits of the next one. A signed or signless integer is extended by its sign.
  uint64_t take();

private:
  std::string bytes;
  size_t next = 0, size = 1;
  unsigned signedWidth = 64;
};

/// Of a number, or of each in a vector.
inline Type getLaneType(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getElementType() : type;
}

} // namespace minir::LLVM
