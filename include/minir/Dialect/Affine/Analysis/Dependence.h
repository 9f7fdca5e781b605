// The dependence test that the loop passes share: can two accesses touch one element, one of them writing?
//
// It is conservative. "No" is proved; anything else comes back as an Obstacle that says why. It asks in turn:
//
//   1. Can the two buffers overlap at all? That follows each view back to where its memory comes from.
//   2. If they are one memref, can the indices be equal? Each index gives an equation over the induction
//      variables, which has no solution if its terms cannot add up to zero within their ranges, or if the
//      greatest common divisor of their factors does not divide its constant.
//
// For a store to A[i] and, d >= 1 iterations later, a load of A[i - 1], the equation is i - (i + d - 1) = 0,
// and d = 1 solves it. With a load of A[i + 1] it is -d - 1 = 0, whose left side is at most -2: no
// dependence.
#pragma once

#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Support/DenseMap.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/SetVector.h"

namespace minir::affine {

/// The numbers from `low` to `high`. The ends of int64_t stand for "without bound".
struct Interval {
  int64_t low = INT64_MIN, high = INT64_MAX;

  Interval operator+(Interval other) const;
  Interval operator*(int64_t factor) const;
  bool contains(int64_t number) const { return low <= number && number <= high; }
  /// Whether each is a position among `size` elements.
  bool isWithin(int64_t size) const { return low >= 0 && high < size; }
};

/// What an index can be, going by constants, affine maps and the bounds of loops. `hint` may know more
/// values.
Interval getRange(Value index, function_ref<std::optional<Interval>(Value)> hint = nullptr);
/// The same for an expression over `operands`, of which the first `numDims` are its dimensions. At `where`,
/// the loops around that op are known to run: inside a loop from 0 to %n, %n is at least 1.
Interval getRange(AffineExpr expr, unsigned numDims, ValueRange operands, Operation *where = nullptr);
/// Nothing if evaluating the expression might overflow, or divide by a number below 1.
std::optional<Interval> getSafeRange(AffineExpr expr, unsigned numDims, ArrayRef<Interval> operands);
/// Whether that is so for a result of the map.
bool mayFailToEvaluate(AffineMap map, ValueRange operands);

/// One thing that an op does to memory.
struct MemoryAccess {
  Operation *op;
  Value memref; ///< Null if it could be any memory.
  bool isWrite; ///< Freeing counts as writing.
};
/// Those of `root` and of all ops in it. An op that does not state its effects reads and writes any memory.
SmallVector<MemoryAccess, 8> collectAccesses(Operation *root);

/// Why something cannot be done, with the two ops that stand in the way if there are such. False if nothing
/// does.
struct Obstacle {
  const char *reason = nullptr;
  Operation *first = nullptr, *second = nullptr;
  explicit operator bool() const { return reason; }
};

/// What a test at the start of a function shows of its arguments.
struct TestedArguments {
  SetVector<Value> compared; ///< Their addresses are compared.
  SetVector<Value> apart;    ///< Those of them that overlap none of the others.
  SetVector<Value> spread;   ///< Different indices mean different elements.
  bool empty() const { return apart.empty() && spread.empty(); }
};

/// Says which buffers can share memory. It remembers what it finds, so use it only while no memref gains a
/// new kind of user.
class BufferAliases {
public:
  /// On an argument of a function, as in MLIR: during a call, its memory is reached in no other way.
  static constexpr StringRef kNoAliasAttrName = "llvm.noalias";

  /// Any two memrefs that a function is given may overlap, unless one is marked so.
  BufferAliases() = default;
  /// Those of a private function do not, if each of its calls in `module` shows that.
  static BufferAliases fromCalls(Operation *module);
  /// Those of any function are taken not to, unless a call in `module` may pass ones that do.
  static BufferAliases assumingDistinctArguments(Operation *module);
  /// Forgets all but what it learned from the calls, and takes `newlyTested` for true.
  void reset(TestedArguments newlyTested = {});

  /// What `memref` is a view of, through any number of views; itself if it is none.
  static Value getBuffer(Value memref);
  /// Whether the value is the result of an op that allocates it.
  static bool isAllocation(Value buffer);
  /// Whether the strides in the type may give one element several indices, whatever the open ones are.
  static bool hasOverlappingStrides(Type type);
  /// Whether the two can share memory in any iterations of the loops around them. A null memref stands for
  /// what an unknown op can reach.
  bool mayOverlap(Value a, Value b);
  /// Whether different indices are sure to mean different elements. A stride of 0 is one way for them not to.
  bool hasDistinctElements(Value memref) const;
  /// Whether the value is an argument that is known to overlap no other.
  bool isDistinctArgument(Value buffer) const;

  /// Whether an answer since the last reset holds only because of the test.
  bool hasReliedOnTest() const { return reliesOnTest; }
  /// Runs `check`. If that finds an obstacle, what it relied on does not count.
  Obstacle attempt(function_ref<Obstacle()> check);

private:
  enum class Trust { None, PrivateFunctions, AllFunctions };
  BufferAliases(Trust trust, Operation *module);
  bool areTestedApart(Value a, Value b) const;
  bool mayEscape(Value buffer);
  bool mayPassOverlappingBuffers(Operation *call);
  friend bool mayAlias(Value a, Value b);

  Trust trust = Trust::None;
  DenseSet<Operation *> distrustedFunctions;
  TestedArguments tested;
  mutable bool reliesOnTest = false;
  DenseMap<Value, bool> escapes;
  size_t maxUses = SIZE_MAX; ///< A buffer with more is taken to escape.
};

/// Whether two memrefs can share memory at a point where both are defined. It keeps nothing, and so suits IR
/// that is changing.
bool mayAlias(Value a, Value b);

/// How the iterations in which two accesses run are related, for a loop around each (it may be the same
/// loop).
struct IterationOrder {
  enum Kind { Same, FirstIsEarlier, FirstIsLater };
  AffineForOp first, second;
  Kind kind;
};

/// An access, and the op within which values may differ from one run of it to the next. Values from outside
/// that op are the same for both accesses of a test. Without an op, all are.
struct ScopedAccess : MemoryAccess {
  Operation *scope = nullptr;
};

/// Says why the two might touch one element, with one of them writing it, in iterations that are related by
/// `orders`. Loops that it does not name are in any order.
Obstacle findDependence(const ScopedAccess &first, const ScopedAccess &second, BufferAliases &aliases,
                        ArrayRef<IterationOrder> orders = {});

/// Whether the two are sure to have the same memref and the same indices, if their operands keep their
/// values.
bool accessSameElement(AffineAccessOp first, AffineAccessOp second);

} // namespace minir::affine
