// The casts that keep the IR well typed while a conversion is under way.
//
// A source bridge leads from a replacement back to the type of what it replaced, so the bridges themselves
// are the map from old values to new. A target bridge leads to the types that a pattern wants. Each stands
// right after the definition of its inputs, so that it can serve all their users.
#pragma once

#include "Transforms/OpPositions.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir::detail {

class TypeBridges {
public:
  /// The position of a bridge is its number, in the order of making. Those of other ops are the driver's.
  explicit TypeBridges(OpPositions &positions) : positions(positions) {}

  /// A value with the type of `old` that stands for `replacements`, of which there may be any number.
  Value leadBack(OpBuilder &builder, Value old, ValueRange replacements, const TypeConverter *converter);
  /// Appends the values that `value` has become, in the types that `converter` asks for if there is one.
  LogicalResult remap(OpBuilder &builder, Value value, const TypeConverter *converter,
                      SmallVectorImpl<Value> &results);

  bool contains(Operation *op) const { return find(op); }
  size_t getNumMade() const { return bridges.size(); }
  /// Erases the bridges with this number and above.
  void discardFrom(size_t number, RewriterBase &rewriter);
  /// Must hear of each op that is erased.
  void forget(Operation *op) {
    if (contains(op))
      bridges[positions[op]].op = nullptr;
  }

  /// Erases the bridges that are not needed. With `materialize`, replaces the others or reports that it
  /// cannot.
  LogicalResult resolve(RewriterBase &rewriter, bool materialize);

private:
  struct Bridge {
    Operation *op; ///< Null once it is erased.
    const TypeConverter *converter;
    bool isSource;
  };
  const Bridge *find(Operation *op) const {
    if (!isa<UnrealizedConversionCastOp>(op))
      return nullptr;
    unsigned number = positions[op];
    return number < bridges.size() && bridges[number].op == op ? &bridges[number] : nullptr;
  }
  Operation *build(OpBuilder &builder, Value old, ValueRange inputs, TypeRange types,
                   const TypeConverter *converter, bool isSource);
  Operation *getSourceBridge(ValueRange values) const;
  Operation *getTargetBridge(OpBuilder &builder, Value old, ValueRange inputs, TypeRange types,
                             const TypeConverter *converter);

  OpPositions &positions;
  SmallVector<Bridge, 0> bridges;
  /// The number of the last target bridge that was made for a value, by its first input. An entry may be out
  /// of date.
  DenseMap<Value, unsigned> lastTargets;
};

/// reconcileUnrealizedCasts, through a rewriter. Leaves the casts that remain in `casts`.
void reconcileCasts(RewriterBase &rewriter, SmallVectorImpl<UnrealizedConversionCastOp> &casts);

} // namespace minir::detail
