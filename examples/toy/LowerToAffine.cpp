// From the toy dialect to affine loops over buffers. Each value gets a buffer, and each op that computes
// becomes one loop nest that fills it; fusing the nests and removing the buffers between them is left to
// minir.
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Utils/IndexingUtils.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/DialectConversion.h"
#include "toy/Compiler.h"
#include "toy/Dialect.h"

namespace toy {
namespace {

MemRefType getBufferType(Type tensor) {
  return MemRefType::get(cast<ShapedType>(tensor).getShape(), cast<ShapedType>(tensor).getElementType());
}

/// A buffer for the result of `op`. It is made at the top of the function, out of the way of fusion.
Value allocateResult(Operation *op, OpBuilder &builder) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(op->getBlock());
  return builder.create<memref::AllocOp>(op->getLoc(), getBufferType(op->getResult(0).getType()));
}

/// Replaces `op` by a loop nest over its result. `compute` gets the indices of an element, and gives it.
LogicalResult replaceByLoops(Operation *op, PatternRewriter &rewriter,
                             function_ref<Value(OpBuilder &, ValueRange)> compute) {
  Value buffer = allocateResult(op, rewriter);
  ArrayRef<int64_t> shape = cast<MemRefType>(buffer.getType()).getShape();
  SmallVector<int64_t> zeros(shape.size(), 0), ones(shape.size(), 1);
  affine::buildAffineLoopNest(
      rewriter, op->getLoc(), zeros, shape, ones, [&](OpBuilder &body, Location loc, ValueRange indices) {
        body.create<affine::AffineStoreOp>(loc, compute(body, indices), buffer, indices);
      });
  rewriter.replaceOp(op, buffer);
  return success();
}

template <class ToyOp, class ScalarOp>
LogicalResult binaryToLoops(ToyOp op, BinaryOp::Adaptor adaptor, const TypeConverter &,
                            ConversionPatternRewriter &rewriter) {
  return replaceByLoops(op, rewriter, [&](OpBuilder &body, ValueRange indices) -> Value {
    Value lhs = body.create<affine::AffineLoadOp>(op.getLoc(), adaptor.getLhs(), indices);
    Value rhs = body.create<affine::AffineLoadOp>(op.getLoc(), adaptor.getRhs(), indices);
    return body.create<ScalarOp>(op.getLoc(), lhs, rhs);
  });
}

LogicalResult transposeToLoops(TransposeOp op, TransposeOp::Adaptor adaptor, const TypeConverter &,
                               ConversionPatternRewriter &rewriter) {
  return replaceByLoops(op, rewriter, [&](OpBuilder &body, ValueRange indices) -> Value {
    return body.create<affine::AffineLoadOp>(op.getLoc(), adaptor.getInput(), to_vector(reverse(indices)));
  });
}

/// From 2x3 to 3x2, element [i, j] is number n = 2i + j of both, and is read at [n floordiv 3, n mod 3].
LogicalResult reshapeToLoops(ReshapeOp op, ReshapeOp::Adaptor adaptor, const TypeConverter &,
                             ConversionPatternRewriter &rewriter) {
  ArrayRef<int64_t> from = cast<ShapedType>(adaptor.getInput().getType()).getShape();
  ArrayRef<int64_t> to = cast<ShapedType>(op.getType()).getShape();
  AffineExpr number = rewriter.getAffineConstantExpr(0);
  for (auto [dim, size] : enumerate(to))
    number = number * size + rewriter.getAffineDimExpr(dim);
  SmallVector<AffineExpr> subscripts(from.size());
  for (size_t dim = from.size(); dim-- > 0;) {
    int64_t size = std::max<int64_t>(from[dim], 1); // Nothing is read from an empty tensor.
    subscripts[dim] = dim == 0 ? number : number % size;
    number = number.floorDiv(size);
  }
  AffineMap map = AffineMap::get(to.size(), 0, subscripts, op.getContext());
  return replaceByLoops(op, rewriter, [&](OpBuilder &body, ValueRange indices) -> Value {
    return body.create<affine::AffineLoadOp>(op.getLoc(), adaptor.getInput(), map, indices);
  });
}

/// A store for each element, or a loop if they are all the same.
LogicalResult constantToStores(ConstantOp op, PatternRewriter &rewriter) {
  DenseElementsAttr elements = op.getValue();
  auto makeElement = [&](OpBuilder &builder, int64_t position) -> Value {
    return builder.create<arith::ConstantOp>(op.getLoc(), elements.getValue<FloatAttr>(position));
  };
  if (elements.isSplat())
    return replaceByLoops(op, rewriter, [&](OpBuilder &body, ValueRange) { return makeElement(body, 0); });

  Value buffer = allocateResult(op, rewriter);
  SmallVector<int64_t> strides = computeStrides(elements.getType().getShape());
  for (int64_t position : seq(elements.size())) {
    SmallVector<Value> indices;
    for (int64_t index : delinearize(position, strides))
      indices.push_back(rewriter.create<arith::ConstantIndexOp>(op.getLoc(), index));
    rewriter.create<affine::AffineStoreOp>(op.getLoc(), makeElement(rewriter, position), buffer, indices);
  }
  rewriter.replaceOp(op, buffer);
  return success();
}

LogicalResult printBuffer(PrintOp op, PrintOp::Adaptor adaptor, const TypeConverter &,
                          ConversionPatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<PrintOp>(op, adaptor.getInput());
  return success();
}

/// Frees every buffer but the one that is returned, in the order in which they were filled.
LogicalResult freeAndReturn(ReturnOp op, ReturnOp::Adaptor adaptor, const TypeConverter &,
                            ConversionPatternRewriter &rewriter) {
  auto buffers = to_vector(op->getBlock()->getOps<memref::AllocOp>());
  for (memref::AllocOp buffer : reverse(buffers))
    if (buffer.getResult() != adaptor.getInput())
      rewriter.create<memref::DeallocOp>(op.getLoc(), buffer);
  rewriter.replaceOpWithNewOp<func::ReturnOp>(op, adaptor.getOperands());
  return success();
}

LogicalResult functionOnBuffers(FuncOp op, FuncOp::Adaptor, const TypeConverter &converter,
                                ConversionPatternRewriter &rewriter) {
  SmallVector<Type> inputs, results;
  if (failed(converter.convertTypes(op.getArgumentTypes(), inputs)) ||
      failed(converter.convertTypes(op.getResultTypes(), results)))
    return rewriter.notifyMatchFailure(op, "a shape is unknown");
  auto function =
      rewriter.create<func::FuncOp>(op.getLoc(), op.getName(), rewriter.getFunctionType(inputs, results));
  function.setVisibility(op.getVisibility());
  rewriter.inlineRegionBefore(op.getBody(), function.getBody(), function.end());
  rewriter.eraseOp(op);
  return rewriter.convertRegionTypes(&function.getBody(), converter);
}

struct LowerToAffine : PassWrapper<LowerToAffine, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "toy-to-affine"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, func::FuncDialect, memref::MemRefDialect>();
  }

  void runOnOperation() override {
    ConversionTarget target(getContext());
    target.addLegalDialect<affine::AffineDialect, arith::ArithDialect, func::FuncDialect,
                           memref::MemRefDialect>();
    target.addLegalOp<ModuleOp>();
    target.addDynamicallyLegalOp<PrintOp>(
        [](PrintOp op) { return isa<MemRefType>(op.getInput().getType()); });

    TypeConverter converter;
    converter.addConversion([](RankedTensorType type) { return getBufferType(type); });

    RewritePatternSet patterns(&getContext());
    patterns.add(constantToStores, "ConstantToStores");
    addConversionPattern(patterns, converter, binaryToLoops<AddOp, arith::AddFOp>, "AddToLoops");
    addConversionPattern(patterns, converter, binaryToLoops<MulOp, arith::MulFOp>, "MulToLoops");
    addConversionPattern(patterns, converter, transposeToLoops, "TransposeToLoops");
    addConversionPattern(patterns, converter, reshapeToLoops, "ReshapeToLoops");
    addConversionPattern(patterns, converter, printBuffer, "PrintBuffer");
    addConversionPattern(patterns, converter, freeAndReturn, "FreeAndReturn");
    addConversionPattern(patterns, converter, functionOnBuffers, "FunctionOnBuffers");
    if (failed(applyFullConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass> createLowerToAffinePass() { return std::make_unique<LowerToAffine>(); }

} // namespace toy
