// The passes of Expansions.h, and those of their patterns that are about tensors and whole buffers.
#include "Lowering/At.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Lowering/Expansions.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Transforms/Passes.h"
#include "minir/Transforms/WalkPatternRewriteDriver.h"

namespace minir {
namespace lowering {
namespace {

/// Notes whether a rewriter has changed anything.
struct ChangeWitness : RewriterBase::Listener {
  void notifyOperationInserted(Operation *, OpBuilder::InsertPoint) override { sawChange = true; }
  void notifyOperationModified(Operation *) override { sawChange = true; }
  void notifyOperationErased(Operation *) override { sawChange = true; }
  bool sawChange = false;
};

/// A pass that tries its patterns once on each op, and folds nothing.
struct ExpansionPass : PassWrapper<ExpansionPass, OperationPass<>> {
  ExpansionPass(StringRef argument, void (*populate)(RewritePatternSet &), StringRef description,
                void (*addDialects)(DialectRegistry &))
      : argument(argument), description(description), populate(populate), addDialects(addDialects) {}
  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return description; }
  void getDependentDialects(DialectRegistry &registry) const override { addDialects(registry); }
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    populate(patterns);
    ChangeWitness witness;
    walkAndApplyPatterns(getOperation(), std::move(patterns), &witness);
    if (!witness.sawChange)
      markAllAnalysesPreserved(); // Then the same IR is not verified again.
  }

  StringRef argument, description;
  void (*populate)(RewritePatternSet &);
  void (*addDialects)(DialectRegistry &);
};

template <class... Dialects>
std::unique_ptr<Pass> makeExpansion(StringRef argument, void (*populate)(RewritePatternSet &),
                                    StringRef description) {
  return std::make_unique<ExpansionPass>(argument, populate, description, [](DialectRegistry &registry) {
    registry.insert<arith::ArithDialect, Dialects...>();
  });
}

/// pad(x) -> insert_slice(x, into a tensor that is all padding)
LogicalResult decomposePad(tensor::PadOp op, PatternRewriter &rewriter) {
  At at{rewriter, op.getLoc()};
  RankedTensorType type = op.getResultType();
  SmallVector<OpFoldResult> low = op.getMixedLowPad(), high = op.getMixedHighPad();
  SmallVector<OpFoldResult> sizes = tensor::getMixedSizes(rewriter, at.loc, op.getSource());
  SmallVector<Value> dynamicSizes;
  for (int64_t dim = 0; dim < type.getRank(); ++dim) {
    if (!type.isDynamicDim(dim))
      continue;
    Value before = at.index(low[dim]), size = at.index(sizes[dim]), after = at.index(high[dim]);
    dynamicSizes.push_back(at.fold<arith::AddIOp>(at.fold<arith::AddIOp>(before, size), after));
  }

  Value filled;
  if (Value padding = op.getConstantPaddingValue()) {
    if (padding.getParentRegion() == &op.getRegion())
      padding = rewriter.clone(*padding.getDefiningOp())->getResult(0);
    Value empty = at.create<tensor::EmptyOp>(type, dynamicSizes);
    filled = at.create<linalg::FillOp>(padding, empty).getResult(0);
  } else {
    OperationState state(at.loc, tensor::GenerateOp::getOperationName());
    tensor::GenerateOp::buildFields(rewriter, state, type, ValueRange(dynamicSizes));
    Operation *generate = rewriter.create(state);
    rewriter.inlineRegionBefore(op.getRegion(), generate->getRegion(0), generate->getRegion(0).end());
    filled = generate->getResult(0);
  }
  SmallVector<OpFoldResult> steps(type.getRank(), rewriter.getIndexAttr(1));
  rewriter.replaceOpWithNewOp<tensor::InsertSliceOp>(op, op.getSource(), filled, low, sizes, steps);
  return success();
}

LogicalResult allocateEmpty(tensor::EmptyOp op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<bufferization::AllocTensorOp>(op, op.getType(), op.getDynamicSizes());
  return success();
}

/// A contiguous copy serves if it can be cast to the result's type. Else the copy gets that layout.
LogicalResult expandClone(bufferization::CloneOp op, PatternRewriter &rewriter) {
  auto from = dyn_cast<MemRefType>(op.getInput().getType()), to = dyn_cast<MemRefType>(op.getType());
  if (!from)
    return rewriter.notifyMatchFailure(op, "the rank of its input is not known");
  MemRefType type = MemRefType::get(from.getShape(), from.getElementType(), MemRefLayoutAttrInterface(),
                                    from.getMemorySpace());
  if (type != op.getType() && !memref::CastOp::areCastCompatible(type, op.getType())) {
    if (!to || to.getLayout().getAffineMap().getNumSymbols() > 0)
      return rewriter.notifyMatchFailure(op, "no new buffer has the layout of its result");
    type = to;
  }
  At at{rewriter, op.getLoc()};
  Value copy = at.allocate(type, at.sizes(op.getInput()));
  at.create<memref::CopyOp>(op.getInput(), copy);
  rewriter.replaceOp(op, type == op.getType() ? copy : at.create<memref::CastOp>(op.getType(), copy));
  return success();
}

} // namespace

void registerExpansionPasses() {
  for (auto create :
       {arith::createArithExpandOpsPass, memref::createExpandStridedMetadataPass, memref::createExpandOpsPass,
        createConvertMathToLibmPass, createConvertTensorToLinalgPass, createConvertBufferizationToMemRefPass,
        bufferization::createEmptyTensorToAllocTensorPass,
        bufferization::createOwnershipBasedBufferDeallocationPass})
    registerPass(create);
  PassPipelineRegistration<>(
      "buffer-deallocation-pipeline", "Free the buffers that nothing frees yet",
      [](OpPassManager &passes) { bufferization::buildBufferDeallocationPipeline(passes); });
}

} // namespace lowering

void populateTensorToLinalgPatterns(RewritePatternSet &patterns) {
  patterns.add(lowering::decomposePad, "DecomposePad");
}

std::unique_ptr<Pass> arith::createArithExpandOpsPass() {
  return lowering::makeExpansion("arith-expand", populateArithExpandOpsPatterns,
                                 "Turn rounding divisions, minima and maxima into plainer ops");
}

std::unique_ptr<Pass> memref::createExpandStridedMetadataPass() {
  return lowering::makeExpansion("expand-strided-metadata", populateExpandStridedMetadataPatterns,
                                 "Turn views into arithmetic on offsets and strides");
}

std::unique_ptr<Pass> memref::createExpandOpsPass() {
  return lowering::makeExpansion("memref-expand", populateExpandOpsPatterns,
                                 "Turn memref.reshape into memref.reinterpret_cast");
}

std::unique_ptr<Pass> createConvertMathToLibmPass() {
  return lowering::makeExpansion<func::FuncDialect>("convert-math-to-libm",
                                                    populateMathToLibmConversionPatterns,
                                                    "Turn math ops into calls of the C library");
}

std::unique_ptr<Pass> createConvertTensorToLinalgPass() {
  return lowering::makeExpansion<linalg::LinalgDialect>("convert-tensor-to-linalg",
                                                        populateTensorToLinalgPatterns,
                                                        "Turn tensor.pad into a fill and an insertion");
}

std::unique_ptr<Pass> createConvertBufferizationToMemRefPass() {
  auto populate = [](RewritePatternSet &patterns) { patterns.add(lowering::expandClone, "ExpandClone"); };
  return lowering::makeExpansion<memref::MemRefDialect>(
      "convert-bufferization-to-memref", populate, "Turn bufferization.clone into an allocation and a copy");
}

std::unique_ptr<Pass> bufferization::createEmptyTensorToAllocTensorPass() {
  auto populate = [](RewritePatternSet &patterns) { patterns.add(lowering::allocateEmpty, "AllocateEmpty"); };
  return lowering::makeExpansion<BufferizationDialect>("empty-tensor-to-alloc-tensor", populate,
                                                       "Turn tensor.empty into bufferization.alloc_tensor");
}

void bufferization::buildBufferDeallocationPipeline(OpPassManager &passes,
                                                    const BufferDeallocationPipelineOptions &) {
  passes.addPass(createOwnershipBasedBufferDeallocationPass());
  passes.addPass(createConvertBufferizationToMemRefPass());
  passes.addPass(createCSEPass());
  passes.addPass(createCanonicalizerPass());
}

} // namespace minir
