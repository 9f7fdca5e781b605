// --ring-to-arith: each `!ring.int<m>` becomes a plain integer, and each op ends in a remainder by m.
#include "Ring.h"
#include "RingPasses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Func/Transforms/FuncConversions.h"
#include "mlir/Transforms/DialectConversion.h"

using namespace mlir;

namespace ring {
#define GEN_PASS_DEF_RINGTOARITH
#include "RingPasses.h.inc"

namespace {

Value makeConstant(OpBuilder &builder, Location loc, Type type, int64_t value) {
  return builder.create<arith::ConstantOp>(loc, IntegerAttr::get(type, value));
}

// In a conversion pattern, `op` has the old operands and `adaptor` the converted ones.

struct LowerConstant : OpConversionPattern<ConstantOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(ConstantOp op, OpAdaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Type type = getTypeConverter()->convertType(op.getType());
    if (!type)
      return rewriter.notifyMatchFailure(op, "the modulus is too large for the width");
    rewriter.replaceOp(op, makeConstant(rewriter, op.getLoc(), type, op.getValue()));
    return success();
  }
};

/// -x is (m - x) % m.
struct LowerNeg : OpConversionPattern<NegOp> {
  using OpConversionPattern::OpConversionPattern;

  LogicalResult matchAndRewrite(NegOp op, OpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Value modulus =
        makeConstant(rewriter, op.getLoc(), adaptor.getInput().getType(), op.getType().getModulus());
    Value difference = rewriter.create<arith::SubIOp>(op.getLoc(), modulus, adaptor.getInput());
    rewriter.replaceOpWithNewOp<arith::RemUIOp>(op, difference, modulus);
    return success();
  }
};

template <class RingOp, class ArithOp> struct LowerBinary : OpConversionPattern<RingOp> {
  using OpConversionPattern<RingOp>::OpConversionPattern;

  LogicalResult matchAndRewrite(RingOp op, typename RingOp::Adaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    Value exact = rewriter.create<ArithOp>(op.getLoc(), adaptor.getLhs(), adaptor.getRhs());
    Value modulus = makeConstant(rewriter, op.getLoc(), exact.getType(), op.getType().getModulus());
    rewriter.replaceOpWithNewOp<arith::RemUIOp>(op, exact, modulus);
    return success();
  }
};

struct RingToArith : impl::RingToArithBase<RingToArith> {
  using RingToArithBase::RingToArithBase;

  void runOnOperation() override {
    if (width < 4 || width > 64) {
      getOperation().emitError("the width must be from 4 to 64");
      return signalPassFailure();
    }

    // The last rule that applies to a type wins. A product must fit in the width.
    TypeConverter types;
    types.addConversion([](Type type) { return type; });
    types.addConversion([&](IntType type) -> Type {
      bool fits = type.getModulus() <= int64_t(1) << (width / 2);
      return fits ? IntegerType::get(type.getContext(), width) : Type();
    });

    ConversionTarget target(getContext());
    target.addIllegalDialect<RingDialect>();
    target.addLegalDialect<arith::ArithDialect>();
    target.addDynamicallyLegalOp<func::FuncOp>(
        [&](func::FuncOp op) { return types.isSignatureLegal(op.getFunctionType()); });
    target.addDynamicallyLegalOp<func::CallOp, func::ReturnOp>(
        [&](Operation *op) { return types.isLegal(op); });

    RewritePatternSet patterns(&getContext());
    patterns
        .add<LowerConstant, LowerNeg, LowerBinary<AddOp, arith::AddIOp>, LowerBinary<MulOp, arith::MulIOp>>(
            types, &getContext());
    populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns, types);
    populateCallOpTypeConversionPattern(patterns, types);
    populateReturnOpTypeConversionPattern(patterns, types);
    if (failed(applyPartialConversion(getOperation(), target, std::move(patterns))))
      signalPassFailure();
  }
};

} // namespace
} // namespace ring
