// What the run-time checks of ops are made of.
#pragma once

#include "Lowering/At.h"
#include "minir/Dialect/Affine/Analysis/Dependence.h"
#include "minir/Dialect/Utils/ReshapeOpsUtils.h"
#include "minir/IR/BuiltinOps.h"

namespace minir::lowering {

inline constexpr StringRef kOutOfBounds = "is out of bounds";

/// Makes the assertions for one op. A check that constants decide is left out, and no check can itself wrap
/// around.
struct Checker : At {
  Operation *op;

  /// The message is the op's name and `complaint`.
  void require(Value condition, StringRef complaint) const;
  void requireEqual(Value size, Value expected) const;
  void requireSizes(ValueRange sizes) const;
  /// The number of elements must fit an index.
  void requireCountable(ArrayRef<Value> sizes) const;
  void requireInBounds(Value position, Value size) const;
  void requireSubscripts(Value shaped, ValueRange subscripts) const;
  /// Holds `sizes` to those that `type` has statically.
  void requireShape(ArrayRef<Value> sizes, ShapedType type) const;
  void requireSameShape(Value a, Value b) const;
  void requireDivisible(Value dividend, Value divisor, bool mayOverflow) const;

  // Arithmetic on indices, which stops the program where it would overflow.

  Value add(Value a, Value b) const;
  Value multiply(Value a, Value b) const;
  SmallVector<Value> evaluate(AffineMap map, ValueRange operands) const;
  /// The product of sizes, or -1 if that overflows. A later zero makes it zero again.
  Value multiplySizes(Value soFar, Value size) const;
  Value countElements(ArrayRef<Value> sizes) const;
  Value countElementsOf(Value shaped) const;

  // What tensor and memref ops have in common.

  void checkCast(Value source, ShapedType type) const;
  void checkSlice(Value whole, ArrayRef<OpFoldResult> offsets, ArrayRef<OpFoldResult> sizes,
                  ArrayRef<OpFoldResult> strides) const;
  void checkCollapse(Value source, ArrayRef<ReassociationIndices> groups) const;
  void checkExpand(Value source, ArrayRef<ReassociationIndices> groups, ArrayRef<Value> sizes) const;
  void checkReshape(Value source, Value shape) const;

private:
  Value productFits(Value a, Value b) const;
  Value evaluate(AffineExpr expr, unsigned numDims, ValueRange operands) const;
};

/// The checks that follow a buffer through all its uses: after a memref.dealloc, and of a constant global.
void checkLifetimes(ModuleOp module, OpBuilder &builder);
/// That each memref.reinterpret_cast stays in its allocation, as far as that is known.
void checkReinterpretedBounds(ModuleOp module, OpBuilder &builder);

} // namespace minir::lowering
