// --convert-vector-to-scf: printing a vector becomes a loop that prints each of its numbers.
//
// minir has no vector.extract, so a number is taken out by llvm.extractelement. That is why the pass is in
// this layer.
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/LLVM/Conversion.h"
#include "minir/Transforms/WalkPatternRewriteDriver.h"

namespace minir {
namespace LLVM {
namespace {

LogicalResult printInLoop(vector::PrintOp op, PatternRewriter &rewriter) {
  using vector::PrintPunctuation;
  auto type = op.getSource() ? dyn_cast<VectorType>(op.getSource().getType()) : VectorType();
  if (!type || !isCompatibleType(type))
    return rewriter.notifyMatchFailure(op, "it prints no vector that LLVM has");
  Location loc = op.getLoc();
  auto print = [&](Value number, PrintPunctuation punctuation) {
    rewriter.create<vector::PrintOp>(loc, number, punctuation);
  };
  auto printLane = [&](Value lane) {
    Value position = rewriter.create<arith::IndexCastOp>(loc, rewriter.getI64Type(), lane);
    print(rewriter.create<ExtractElementOp>(loc, op.getSource(), position), PrintPunctuation::NoPunctuation);
  };

  Value one = rewriter.create<arith::ConstantIndexOp>(loc, 1);
  Value end = rewriter.create<arith::ConstantIndexOp>(loc, type.getNumElements());
  print(Value(), PrintPunctuation::Open);
  printLane(rewriter.create<arith::ConstantIndexOp>(loc, 0));
  auto loop = rewriter.create<scf::ForOp>(loc, one, end, one);
  print(Value(), PrintPunctuation::Close);
  if (op.getPunctuation() != PrintPunctuation::NoPunctuation)
    print(Value(), op.getPunctuation());

  rewriter.setInsertionPointToStart(loop.getBody());
  print(Value(), PrintPunctuation::Comma);
  printLane(loop.getInductionVar());
  rewriter.eraseOp(op);
  return success();
}

struct VectorToSCFPass : PassWrapper<VectorToSCFPass, OperationPass<>> {
  StringRef getName() const override { return getArgument(); }
  StringRef getArgument() const override { return "convert-vector-to-scf"; }
  StringRef getDescription() const override { return "Turn the printing of a vector into a loop"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, LLVMDialect, scf::SCFDialect>();
  }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add(printInLoop, "PrintInLoop");
    walkAndApplyPatterns(getOperation(), std::move(patterns));
  }
};

} // namespace
} // namespace LLVM

std::unique_ptr<Pass> createConvertVectorToSCFPass() { return std::make_unique<LLVM::VectorToSCFPass>(); }

} // namespace minir
