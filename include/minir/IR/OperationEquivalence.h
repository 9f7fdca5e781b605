// Whether two ops compute the same, judging by their text. Locations do not count.
#pragma once

#include "minir/IR/Operation.h"

namespace minir {

struct OperationEquivalence {
  enum Flags { IgnoreLocations };

  /// Whether the names, attributes and result types are equal, and the numbers of operands and regions.
  static bool haveSameKind(Operation *a, Operation *b);
  static hash_code hashKind(Operation *op);

  /// Whether, besides, the operands are the same (in any order if the op is commutative) and the regions
  /// correspond.
  static bool isEquivalentTo(Operation *a, Operation *b, Flags = IgnoreLocations);
  /// Equal for equivalent ops.
  static hash_code computeHash(Operation *op);

  // MLIR's longer spellings of those two. Its other ways to hash and pair values are not offered.
  static constexpr struct Identically {
  } directHashValue = {}, exactValueMatch = {};
  static constexpr struct Ignoring {
  } ignoreHashValue = {};
  static hash_code computeHash(Operation *op, Identically, Ignoring, Flags) { return computeHash(op); }
  static bool isEquivalentTo(Operation *a, Operation *b, Identically, std::nullptr_t, Flags) {
    return isEquivalentTo(a, b);
  }
};

} // namespace minir
