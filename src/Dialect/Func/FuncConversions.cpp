// Converting the types of calls, returns and branches. A value may become any number of values.
#include "minir/Dialect/Func/Transforms/FuncConversions.h"

#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Support/STLExtras.h"

namespace minir {
namespace {

SmallVector<Value> concatenate(ArrayRef<ValueRange> groups) {
  SmallVector<Value> values;
  for (ValueRange group : groups)
    append_range(values, group);
  return values;
}

struct ConvertCallTypes final : OpConversionPattern<func::CallOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(func::CallOp op, OneToNOpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    FailureOr<Operation *> call =
        convertOpResultTypes(op, concatenate(adaptor.getOperands()), *typeConverter, rewriter);
    if (failed(call))
      return failure();
    SmallVector<ValueRange> replacements;
    ValueRange rest = (*call)->getResults();
    for (Type type : op.getResultTypes()) {
      SmallVector<Type, 1> converted;
      (void)typeConverter->convertType(type, converted);
      replacements.push_back(rest.take_front(converted.size()));
      rest = rest.drop_front(converted.size());
    }
    rewriter.replaceOpWithMultiple(op, replacements);
    return success();
  }
};

struct ConvertReturnTypes final : OpConversionPattern<func::ReturnOp> {
  using Base::Base;
  LogicalResult matchAndRewrite(func::ReturnOp op, OneToNOpAdaptor adaptor,
                                ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<func::ReturnOp>(op, concatenate(adaptor.getOperands()));
    return success();
  }
};

struct ConvertBranchTypes final : OpInterfaceConversionPattern<BranchOpInterface> {
  using Base::Base;
  LogicalResult matchAndRewrite(BranchOpInterface op, ArrayRef<ValueRange> operands,
                                ConversionPatternRewriter &rewriter) const override {
    SmallVector<SmallVector<Value>> passed(op->getNumSuccessors());
    for (unsigned i = 0; i < passed.size(); ++i)
      for (OpOperand &operand : op.getSuccessorOperands(i))
        append_range(passed[i], operands[operand.getOperandNumber()]);
    rewriter.modifyOpInPlace(op, [&] {
      for (unsigned i = 0; i < passed.size(); ++i)
        op.getSuccessorOperands(i).assign(passed[i]);
    });
    return success();
  }
};

} // namespace

void populateCallOpTypeConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter) {
  patterns.add<ConvertCallTypes>(converter, patterns.getContext());
}

void populateReturnOpTypeConversionPattern(RewritePatternSet &patterns, const TypeConverter &converter) {
  patterns.add<ConvertReturnTypes>(converter, patterns.getContext());
}

void populateBranchOpInterfaceTypeConversionPattern(RewritePatternSet &patterns,
                                                    const TypeConverter &converter) {
  patterns.add<ConvertBranchTypes>(converter, patterns.getContext());
}

bool isLegalForBranchOpInterfaceTypeConversionPattern(Operation *op, const TypeConverter &converter) {
  auto branch = dyn_cast<BranchOpInterface>(op);
  return branch && all_of(seq(op->getNumSuccessors()), [&](unsigned successor) {
           return converter.isLegal(branch.getSuccessorOperands(successor).getAsOperandRange().getTypes());
         });
}

bool isLegalForReturnOpTypeConversionPattern(Operation *op, const TypeConverter &converter,
                                             bool returnOpAlwaysLegal) {
  return isa<func::ReturnOp>(op) && !returnOpAlwaysLegal ? converter.isLegal(op) : op->hasTrait<ReturnLike>();
}

bool isNotBranchOpInterfaceOrReturnLikeOp(Operation *op) {
  return !op->mightHaveTrait<IsTerminator>() || op->getNextNode() || !isa<func::FuncOp>(op->getParentOp());
}

} // namespace minir
