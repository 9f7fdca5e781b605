// What the ops of minir's own dialects do, as tables of functions.
//
// The dialects are an earlier layer than the interpreter, so their ops cannot list its interface.
#pragma once

#include "minir/Dialect/Arith/IR/ScalarKernel.h"
#include "minir/Dialect/Utils/ReshapeOpsUtils.h"
#include "minir/Dialect/Utils/SliceOpsUtils.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

using Interpret = LogicalResult (*)(Operation *, Interpreter &);

struct Semantics {
  bool (*appliesTo)(Operation *);
  Interpret interpret;
};

/// The row for `LogicalResult function(SomeOp, Interpreter &)`. `SomeOp` may be a family.
template <auto Function> struct SemanticsOf;
template <class OpT, LogicalResult (*Function)(OpT, Interpreter &)> struct SemanticsOf<Function> {
  static constexpr Semantics row = {
      OpT::classof, [](Operation *op, Interpreter &interpreter) { return Function(OpT(op), interpreter); }};
};
template <auto... Functions> inline constexpr Semantics kSemantics[] = {SemanticsOf<Functions>::row...};

/// A view of any of several ops that have the same operands in the same order.
template <class... Ops> struct OneOf : OpState {
  using OpState::OpState;
  static bool classof(Operation *op) { return isa<Ops...>(op); }
};

ArrayRef<Semantics> getIndexSemantics();
ArrayRef<Semantics> getScalarSemantics();
ArrayRef<Semantics> getControlFlowSemantics();
ArrayRef<Semantics> getArraySemantics();
ArrayRef<Semantics> getViewSemantics();
ArrayRef<Semantics> getLoopSemantics();
ArrayRef<Semantics> getTransferSemantics();
ArrayRef<Semantics> getLinalgSemantics();

/// What the flags of an op promise about its operands and result. Where that is broken, the result is poison.
struct Promises {
  explicit Promises(Operation *op);
  bool any() const { return noSignedWrap || noUnsignedWrap || noNaN || noInfinity; }
  bool allows(ScalarType type, uint64_t bits) const;

  bool noSignedWrap = false, noUnsignedWrap = false, noNaN = false, noInfinity = false;
};

/// The op's kernel, if that is all there is to it: it works on plain numbers, and no flag makes poison.
std::optional<ScalarKernel> getPlainKernel(Operation *op);

/// Sets all results to poison if one of the operands, which are numbers, is not defined. Says whether it did.
bool spreadPoison(Operation *op, Interpreter &interpreter);

/// Whether a declaration is of a function of MLIR's runner library that minir supplies: one that prints, such
/// as `printMemrefF32`, or `rtclock`.
bool isRunnerFunction(FunctionOpInterface function);
/// Stands in for those.
LogicalResult callExternal(FunctionOpInterface function, SmallVectorImpl<RuntimeValue> &passed,
                           Interpreter &interpreter);

/// The values that go into a region or come out of it.
using Passed = SmallVector<RuntimeValue, 2>;
/// The operands from number `first` on.
Passed takeOperands(Operation *op, unsigned first, Interpreter &interpreter);
LogicalResult setResults(Operation *op, Passed &passed, Interpreter &interpreter);
/// Runs a region without arguments, whose yield gives the results of its op.
LogicalResult runForResults(Region &region, Interpreter &interpreter);

/// The offsets, sizes and strides of a slice, as they are in this run.
struct Slice {
  SmallVector<int64_t, 4> offsets, sizes, strides;

  static Slice of(OffsetSizeAndStrideOpInterface op, Interpreter &interpreter);
  LogicalResult checkWithin(const Array &whole, Interpreter &interpreter) const;
  /// Calls `visit(position in the slice, position in whole)` for each element.
  void forEach(const Array &whole, function_ref<void(int64_t, int64_t)> visit) const;
  /// Checks the bounds, and stores the elements of `part`.
  LogicalResult write(const Array &part, Array &whole, Interpreter &interpreter) const;
};

/// Where the element at `indices` is. It is an error if there is none.
std::optional<int64_t> locateElement(const Array &array, ArrayRef<int64_t> indices, Interpreter &interpreter);
/// The elements of an array that holds a shape.
SmallVector<int64_t, 4> readShape(const Array &sizes, Interpreter &interpreter);
/// The product of each group of `sizes`, or -1 where that overflows.
SmallVector<int64_t, 4> collapseSizes(ArrayRef<int64_t> sizes, ArrayRef<ReassociationIndices> groups);
/// Copies elements between two arrays, which must have one shape. The target is writable, or null.
LogicalResult copyElements(const Array &source, const ArrayPtr &target, Interpreter &interpreter);

/// Why the array is gone, as in "it has been deallocated".
StringRef describeEnd(const Array &freed);
/// "[1, 2]".
std::string formatIndices(ArrayRef<int64_t> indices);

} // namespace minir::detail
