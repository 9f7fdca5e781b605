// Whether two ops compute the same, judging by their text.
#pragma once

#include "minir/IR/Operation.h"

namespace minir {

struct OperationEquivalence {
  /// What may differ. The properties of an op are its inherent attributes.
  enum Flags { None = 0, IgnoreLocations = 1, IgnoreDiscardableAttrs = 2, IgnoreProperties = 4 };
  friend constexpr Flags operator|(Flags a, Flags b) { return Flags(int(a) | int(b)); }

  /// Whether the names, attributes and result types are equal, and the numbers of operands and regions.
  static bool haveSameKind(Operation *a, Operation *b, Flags flags = IgnoreLocations);
  static hash_code hashKind(Operation *op, Flags flags = IgnoreLocations);

  /// Whether, besides, the operands are the same (in any order if the op is commutative) and the regions
  /// correspond.
  static bool isEquivalentTo(Operation *a, Operation *b, Flags flags = IgnoreLocations);
  static bool isRegionEquivalentTo(Region *a, Region *b, Flags flags);
  /// Equal for ops that are equivalent but for their locations.
  static hash_code computeHash(Operation *op);

  /// Here the caller judges operands that differ, with `checkEquivalent`, and hears through `markEquivalent`
  /// of the results and block arguments that correspond. Operands count in order, unless `checkCommutative`
  /// is given.
  static bool isEquivalentTo(Operation *a, Operation *b,
                             function_ref<LogicalResult(Value, Value)> checkEquivalent,
                             function_ref<void(Value, Value)> markEquivalent = nullptr, Flags flags = None,
                             function_ref<LogicalResult(ValueRange, ValueRange)> checkCommutative = nullptr);
  static LogicalResult exactValueMatch(Value a, Value b) { return success(a == b); }
  static LogicalResult ignoreValueEquivalence(Value, Value) { return success(); }

  /// Here the caller hashes the values. Regions do not count.
  static hash_code computeHash(Operation *op, function_ref<hash_code(Value)> hashOperand,
                               function_ref<hash_code(Value)> hashResult = directHashValue,
                               Flags flags = None);
  static hash_code directHashValue(Value value) { return hash_value(value); }
  static hash_code ignoreHashValue(Value) { return 0; }
};

} // namespace minir
