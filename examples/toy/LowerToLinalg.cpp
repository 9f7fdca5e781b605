// From the toy dialect to linalg on tensors, by dialect conversion. Each op that computes becomes one
// linalg.generic; fusing them is left to minir.
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Support/STLExtras.h"
#include "minir/Transforms/DialectConversion.h"
#include "toy/Compiler.h"
#include "toy/Dialect.h"

namespace toy {
namespace {

/// Replaces `op` by a loop nest over its result. Inputs are read at `inputMap`; `compute` gets their
/// elements.
LogicalResult replaceByGeneric(Operation *op, ValueRange inputs, AffineMap inputMap,
                               PatternRewriter &rewriter,
                               function_ref<Value(OpBuilder &, ValueRange)> compute = nullptr) {
  auto type = cast<RankedTensorType>(op->getResult(0).getType());
  Value init = rewriter.create<tensor::EmptyOp>(op->getLoc(), type.getShape(), type.getElementType());
  SmallVector<AffineMap> maps(inputs.size(), inputMap);
  maps.push_back(rewriter.getMultiDimIdentityMap(type.getRank()));
  SmallVector<utils::IteratorType> loops(type.getRank(), utils::IteratorType::parallel);
  rewriter.replaceOpWithNewOp<linalg::GenericOp>(
      op, TypeRange(type), inputs, ValueRange(init), maps, loops,
      [&](OpBuilder &body, Location loc, ValueRange elements) {
        body.create<linalg::YieldOp>(loc, compute ? compute(body, elements) : elements.front());
      });
  return success();
}

int64_t getRank(Value value) { return cast<ShapedType>(value.getType()).getRank(); }

template <class ToyOp, class ScalarOp>
LogicalResult lowerBinary(ToyOp op, BinaryOp::Adaptor adaptor, const TypeConverter &,
                          ConversionPatternRewriter &rewriter) {
  return replaceByGeneric(op, adaptor.getOperands(), rewriter.getMultiDimIdentityMap(getRank(op)), rewriter,
                          [&](OpBuilder &body, ValueRange elements) -> Value {
                            return body.create<ScalarOp>(op.getLoc(), elements[0], elements[1]);
                          });
}

/// One pattern as a class, as MLIR's tutorial writes it. The others are functions.
struct LowerTranspose : OpConversionPattern<TransposeOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(TransposeOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    SmallVector<AffineExpr> reversed;
    for (int64_t dim = getRank(op); dim-- > 0;)
      reversed.push_back(rewriter.getAffineDimExpr(dim));
    return replaceByGeneric(op, adaptor.getInput(), AffineMap::get(getRank(op), 0, reversed, getContext()),
                            rewriter);
  }
};

/// Goes by way of one dimension.
LogicalResult lowerReshape(ReshapeOp op, ReshapeOp::Adaptor adaptor, const TypeConverter &,
                           ConversionPatternRewriter &rewriter) {
  Value value = adaptor.getInput();
  if (getRank(value) == 0)
    return replaceByGeneric(op, value, AffineMap::get(getRank(op), 0, {}, op.getContext()), rewriter);
  auto getOneGroup = [](Value of) {
    return SmallVector<ReassociationIndices>(1, ReassociationIndices(to_vector(seq(getRank(of)))));
  };
  if (getRank(value) > 1)
    value = rewriter.create<tensor::CollapseShapeOp>(op.getLoc(), value, getOneGroup(value));
  if (getRank(op) > 1)
    value = rewriter.create<tensor::ExpandShapeOp>(op.getLoc(), op.getType(), value, getOneGroup(op));
  if (getRank(op) == 0)
    value = rewriter.create<tensor::CollapseShapeOp>(op.getLoc(), value, ArrayRef<ReassociationIndices>());
  rewriter.replaceOp(op, value);
  return success();
}

// A pattern that has no use for converted operands may be an ordinary one.

LogicalResult lowerConstant(ConstantOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::ConstantOp>(op, op.getValue());
  return success();
}

LogicalResult lowerFunction(FuncOp op, PatternRewriter &rewriter) {
  auto function = rewriter.create<func::FuncOp>(op.getLoc(), op.getName(), op.getFunctionType());
  function.setVisibility(op.getVisibility());
  rewriter.inlineRegionBefore(op.getBody(), function.getBody(), function.end());
  rewriter.eraseOp(op);
  return success();
}

LogicalResult lowerReturn(ReturnOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<func::ReturnOp>(op, op.getOperands());
  return success();
}

struct LowerToLinalg : PassWrapper<LowerToLinalg, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "toy-to-linalg"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<func::FuncDialect, linalg::LinalgDialect>();
  }

  void runOnOperation() override {
    ConversionTarget target(getContext());
    target.addLegalDialect<arith::ArithDialect, func::FuncDialect, linalg::LinalgDialect,
                           tensor::TensorDialect>();
    target.addLegalOp<ModuleOp, PrintOp>();

    // Types stay as they are, but one whose shape is unknown does not convert.
    TypeConverter converter;
    converter.addConversion([](RankedTensorType type) { return type; });

    RewritePatternSet patterns(&getContext());
    patterns.add(lowerConstant, "LowerConstant")
        .add(lowerFunction, "LowerFunction")
        .add(lowerReturn, "LowerReturn");
    patterns.add<LowerTranspose>(converter, &getContext());
    addConversionPattern(patterns, converter, lowerBinary<AddOp, arith::AddFOp>, "LowerAdd");
    addConversionPattern(patterns, converter, lowerBinary<MulOp, arith::MulFOp>, "LowerMul");
    addConversionPattern(patterns, converter, lowerReshape, "LowerReshape");
    if (failed(applyFullConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

struct LowerPrint : PassWrapper<LowerPrint, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "toy-lower-print"; }

  void runOnOperation() override {
    OpBuilder builder(&getContext());
    Type anyShape = UnrankedTensorType::get(builder.getF64Type());
    func::FuncOp printer;
    getOperation().walk([&](PrintOp op) {
      if (!printer) {
        printer = func::FuncOp::create(op.getLoc(), "printMemrefF64", builder.getFunctionType(anyShape, {}));
        printer.setPrivate();
        SymbolTable(getOperation()).insert(printer, getOperation().begin());
      }
      builder.setInsertionPoint(op);
      Value input = builder.create<tensor::CastOp>(op.getLoc(), anyShape, op.getInput());
      builder.create<func::CallOp>(op.getLoc(), printer, input);
      op.erase();
    });
  }
};

} // namespace

std::unique_ptr<Pass> createLowerToLinalgPass() { return std::make_unique<LowerToLinalg>(); }
std::unique_ptr<Pass> createLowerPrintPass() { return std::make_unique<LowerPrint>(); }

} // namespace toy
