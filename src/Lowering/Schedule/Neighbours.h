// The elementwise ops on either side of a reduction, which can be computed along with it, element by element:
//
//   linalg.fill outs(%c)                     before: gives each element of the init its first value
//   linalg.matmul ins(%a, %b) outs(%c)
//   linalg.generic ins(%c, %bias) outs(%d)   after: reads each element of the result once
#pragma once

#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/PatternMatch.h"

namespace minir::lowering {

class Neighbours {
public:
  /// `op` has one init, and its points may run in any order. Either neighbour may be missing.
  explicit Neighbours(linalg::LinalgOp op);

  // These make the work for the element of the init at `subscripts`.

  Value getFirstValue(ArrayRef<Value> subscripts, OpBuilder &builder) const;
  void useResult(Value result, ArrayRef<Value> subscripts, OpBuilder &builder) const;

  /// Replaces all three ops by what `build` makes.
  void replaceAll(RewriterBase &rewriter, function_ref<void()> build) const;

private:
  linalg::LinalgOp findNext(bool isForward) const;
  bool canWaitFor(linalg::LinalgOp other) const;
  bool canGoBefore(linalg::LinalgOp other) const;
  OpOperand *findSeam(linalg::LinalgOp other) const;
  bool isReadElsewhere() const;

  linalg::LinalgOp op, before;
  Value init;
  OpOperand *seam = nullptr; ///< Where the op after reads the init, or a memref.collapse_shape of it.
};

} // namespace minir::lowering
