// The way to C as passes, and as one pipeline.
#include "minir/Conversion/LowerToC.h"

#include "Conversion/ToC/Lowering.h"
#include "Conversion/ToC/Spelling.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/IR/BuiltinDialect.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Transforms/Passes.h"

namespace minir {
namespace lowering {

/// Says what stands in the way in the terms of the input, before the passes have changed it.
static LogicalResult checkOpLowerable(Operation *op) {
  if (!op->isRegistered() ||
      !isa<BuiltinDialect, affine::AffineDialect, arith::ArithDialect, buffer::BufferDialect,
           cf::ControlFlowDialect, emitc::EmitCDialect, func::FuncDialect, linalg::LinalgDialect,
           math::MathDialect, memref::MemRefDialect, scf::SCFDialect, tensor::TensorDialect>(
          op->getDialect()))
    return op->emitOpError("cannot be lowered to C");

  SmallVector<Type> types(op->getResultTypes().begin(), op->getResultTypes().end());
  for (Block &block : op->getBlocks())
    append_range(types, block.getArgumentTypes());
  if (auto function = dyn_cast<func::FuncOp>(op)) {
    append_range(types, function.getArgumentTypes());
    append_range(types, function.getResultTypes());
  }
  for (Type type : types)
    if (spellType(type).empty())
      return op->emitOpError() << "has a value of type " << type << ", which cannot be lowered to C";

  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    if (auto resource = dyn_cast<DenseResourceElementsAttr>(constant.getValue());
        resource && failed(getCBytes(resource)))
      return op->emitOpError("refers to a resource whose data is missing or of the wrong size");
  return success();
}

LogicalResult checkLowerable(ModuleOp module) {
  auto check = [](Operation *op) { return WalkResult(checkOpLowerable(op)); };
  return failure(module.walk<WalkOrder::PreOrder>(check).wasInterrupted());
}

namespace {

struct LoweringPass : PassWrapper<LoweringPass, OperationPass<ModuleOp>> {
  LoweringPass(StringRef argument, LogicalResult (*run)(ModuleOp), StringRef description)
      : argument(argument), description(description), run(run) {}
  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return description; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<affine::AffineDialect, buffer::BufferDialect, cf::ControlFlowDialect, emitc::EmitCDialect,
                    linalg::LinalgDialect, math::MathDialect, scf::SCFDialect, tensor::TensorDialect>();
  }
  void runOnOperation() override {
    if (failed(run(getOperation())))
      signalPassFailure();
  }

  StringRef argument, description;
  LogicalResult (*run)(ModuleOp);
};

} // namespace
} // namespace lowering

using lowering::LoweringPass;

static std::unique_ptr<Pass> createCheckLowerablePass() {
  return std::make_unique<LoweringPass>("check-lowerable", lowering::checkLowerable,
                                        "Report the first op or type that cannot be lowered to C");
}

std::unique_ptr<Pass> createConvertElementwiseToLinalgPass() {
  return std::make_unique<LoweringPass>("convert-elementwise-to-linalg", lowering::convertElementwiseToLinalg,
                                        "Turn arith and math ops on tensors into linalg.generic");
}

std::unique_ptr<Pass> createGenerateRuntimeVerificationPass() {
  return std::make_unique<LoweringPass>("generate-runtime-verification", lowering::insertRuntimeChecks,
                                        "Assert that dynamic sizes match and subscripts are in bounds");
}

std::unique_ptr<Pass> createBufferizePass() {
  return std::make_unique<LoweringPass>("bufferize", lowering::bufferize,
                                        "Turn tensors into memrefs, and free each after its last use");
}

std::unique_ptr<Pass> createConvertLinalgToLoopsPass() {
  return std::make_unique<LoweringPass>("convert-linalg-to-loops", lowering::convertLinalgToLoops,
                                        "Turn linalg ops on memrefs into scf.for loops");
}

std::unique_ptr<Pass> createConvertToEmitCPass() {
  return std::make_unique<LoweringPass>("convert-to-emitc", lowering::convertToEmitC,
                                        "Turn all but functions and control flow into emitc");
}

void buildLowerToEmitCPipeline(OpPassManager &passes) {
  passes.addPass(createCheckLowerablePass());
  passes.addPass(createConvertElementwiseToLinalgPass());
  passes.addPass(createGenerateRuntimeVerificationPass());
  passes.addPass(createBufferizePass());
  passes.addPass(createConvertLinalgToLoopsPass());
  passes.addPass(createCanonicalizerPass());
  passes.addPass(createCSEPass());
  passes.addPass(createConvertToEmitCPass());
}

void registerLowerToCPasses() {
  for (auto create :
       {createCheckLowerablePass, createConvertElementwiseToLinalgPass, createGenerateRuntimeVerificationPass,
        createBufferizePass, createConvertLinalgToLoopsPass, createConvertToEmitCPass})
    registerPass(create);
  PassPipelineRegistration<>("lower-to-emitc", "Run all passes on the way to C", buildLowerToEmitCPipeline);
}

} // namespace minir
