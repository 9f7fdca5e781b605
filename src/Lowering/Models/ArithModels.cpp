// How the ops of the arith dialect are checked and bufferized. Those on whole tensors become linalg ops
// first.
#include "Lowering/Models/Models.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"

namespace minir::lowering {
namespace {

void checkDivision(arith::DivisionOp op, const Checker &c) {
  std::optional<ScalarKernel> divide = ScalarKernel::get(op);
  if (!divide || isa<ShapedType>(op.getType()) || divide->result.width == 0)
    return;
  // The least number by -1 has no quotient, if the op reads them as signed.
  uint64_t extremes[] = {uint64_t(1) << (divide->result.width - 1), maskOfWidth(divide->result.width)};
  uint64_t results[ScalarKernel::kMaxResults];
  c.requireDivisible(op->getOperand(0), op->getOperand(1), !(*divide)(extremes, results));
}

/// It takes both buffers, and frees the one that it does not choose.
LogicalResult bufferizeSelect(arith::SelectOp, const Bufferizing &b) {
  Value condition = b.operands[0], first = b.operands[1], second = b.operands[2];
  if (!condition.getType().isInteger(1))
    return b.rewriter.notifyMatchFailure(b.op, "it chooses element by element");
  Value chosen = b.create<arith::SelectOp>(condition, first, second);
  b.create<memref::DeallocOp>(b.create<arith::SelectOp>(condition, second, first));
  return b.replaceBy(chosen);
}

/// A large splat is filled in at run time, rather than stored.
SplatElementsAttr getLargeSplat(arith::ConstantOp op) {
  constexpr int64_t kMaxStoredSplat = 1024;
  auto splat = dyn_cast<SplatElementsAttr>(op.getValue());
  bool isLarge = splat && splat.getType().tryGetNumElements().value_or(INT64_MAX) > kMaxStoredSplat;
  return isLarge && splat.getElementType().isSignlessIntOrIndexOrFloat() ? splat : nullptr;
}

LogicalResult bufferizeConstant(arith::ConstantOp op, const Bufferizing &b) {
  SplatElementsAttr splat = getLargeSplat(op);
  if (!splat)
    return b.replaceBy(b.create<buffer::ConstantOp>(cast<ElementsAttr>(op.getValue())));
  Value buffer = b.allocateResult({});
  b.fill(buffer, b.create<arith::ConstantOp>(splat.getSplatValue<TypedAttr>()));
  return b.replaceBy(buffer);
}

template <auto Bufferize> struct ConstantModel : BufferizeModel<Bufferize> {
  using BufferizeModel<Bufferize>::BufferizeModel;
  bool ownsBuffer(OpResult result) { return bool(getLargeSplat(cast<arith::ConstantOp>(result.getOwner()))); }
};

} // namespace

void attachArithModels(MLIRContext *context) {
  attachChecks<checkDivision>(context);
  attachBufferizations<TakingModel, bufferizeSelect>(context);
  attachBufferizations<ConstantModel, bufferizeConstant>(context);
}

} // namespace minir::lowering
