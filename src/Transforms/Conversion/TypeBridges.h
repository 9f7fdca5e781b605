// What each replaced value has become, and the casts that lead between the old types and the new.
//
// The users of a replaced value keep it until the conversion ends; only adaptors look it up. A *target
// bridge* is a cast to the type that a pattern wants, and a *source bridge* one back to the type of what was
// replaced. Each stands right after the definition of its inputs, so that it can serve all their users. With
// i8 converting to i32, and a pattern for `mul` alone:
//
//   the input              after the pattern, %m maps to %n        once the uses are redirected
//                          %w = cast %x : i8 to i32                %w = cast %x : i8 to i32
//                          %n = mul %w, %w : i32                   %n = mul %w, %w : i32
//   %m = mul %x, %x : i8   %m = mul %x, %x : i8    (doomed)        %b = cast %n : i32 to i8
//   return %m              return %m                               return %b
//
// The bridges that are then still in use go to the TypeConverter's materializations. A value that becomes
// several, or none, maps to a source bridge from those.
#pragma once

#include "Transforms/Conversion/Journal.h"
#include "minir/IR/IRMapping.h"
#include "minir/Transforms/DialectConversion.h"

namespace minir::detail {

class TypeBridges {
public:
  /// The position of a bridge is its number, in the order of making.
  TypeBridges(Journal &journal, bool isEager) : isEager(isEager), journal(journal) {}

  /// Whether the users of a value get its replacement at once.
  const bool isEager;

  void reserve(size_t numOps) {
    mapping.reserve(numOps);
    replaced.reserve(numOps);
    bridges.reserve(numOps);
  }

  /// Notes that `old` has become `replacements`, of which there may be any number. A null counts as none.
  void replace(Value old, ValueRange replacements, const TypeConverter *converter);
  /// The last in the line of the value's replacements.
  Value getNewest(Value value) const;
  /// Appends the values that `value` has become, in the types that `converter` asks for if there is one.
  LogicalResult remap(Value value, const TypeConverter *converter, SmallVectorImpl<Value> &results);
  /// A value with the type of `old` that stands for `replacements`.
  Value leadBack(Value old, ValueRange replacements, const TypeConverter *converter);
  bool contains(Operation *op) const { return find(op); }

  /// Gives each replaced value's users, unless they are doomed, its replacement.
  void redirectUses();
  /// Dooms the bridges that are not needed. With `materialize`, replaces the others, or reports that it
  /// cannot.
  LogicalResult resolve(bool materialize);

private:
  struct Bridge {
    Operation *op;
    const TypeConverter *converter;
    bool isSource;
  };
  struct Replaced {
    Value old;
    const TypeConverter *converter;
  };
  const Bridge *find(Operation *op) const {
    if (!isa<UnrealizedConversionCastOp>(op))
      return nullptr;
    unsigned number = journal.positions[op];
    return number < bridges.size() && bridges[number].op == op ? &bridges[number] : nullptr;
  }
  Operation *build(Value old, ValueRange inputs, TypeRange types, const TypeConverter *converter,
                   bool isSource);
  void redirectUsesOf(Value old, const TypeConverter *converter);
  bool stepForward(SmallVectorImpl<Value> &values) const;
  Operation *getTargetBridge(Value old, ValueRange inputs, TypeRange types, const TypeConverter *converter);

  Journal &journal;
  IRMapping mapping;
  SmallVector<Replaced, 0> replaced;
  SmallVector<Bridge, 0> bridges;
  /// The number of the last target bridge that was made for a value, by its first input. An entry may be out
  /// of date.
  DenseMap<Value, unsigned> lastTargets;
};

} // namespace minir::detail
