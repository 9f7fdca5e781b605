// The way to C as one pipeline.
#include "minir/Conversion/LowerToC.h"

#include "Lowering/Lowering.h"
#include "Target/C/Formulas/ToC.h"
#include "Target/C/Runtime.h"
#include "minir/IR/OwningOpRef.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Transforms/Passes.h"

namespace minir {
namespace lowering {

/// Whether an op can be lowered is up to the op, so the only sure test is to try it, on a copy.
static LogicalResult checkLowerable(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  PassManager passes(module.getContext());
  buildLowerToEmitCPipeline(passes);
  return success(succeeded(passes.run(*copy)) && succeeded(spellModule(*copy)));
}

static std::unique_ptr<Pass> createCheckLowerablePass() {
  return std::make_unique<LoweringPass>("check-lowerable", checkLowerable,
                                        "Report the first op or type that cannot be lowered to C");
}

/// Names what stands in the way in the terms of the input, before other passes change or drop it. A type of a
/// user's dialect may yet be lowered with its ops.
static LogicalResult checkTypesForC(ModuleOp module) {
  auto check = [](Operation *op) -> WalkResult {
    if (!op->isRegistered())
      return LogicalResult(op->emitOpError("cannot be lowered to C"));
    SmallVector<Type> types(op->getResultTypes().begin(), op->getResultTypes().end());
    for (Block &block : op->getBlocks())
      append_range(types, block.getArgumentTypes());
    if (auto function = dyn_cast<FunctionOpInterface>(op)) {
      append_range(types, function.getArgumentTypes());
      append_range(types, function.getResultTypes());
    }
    for (Type type : types)
      if (isa<ShapedType, IntegerType, FloatType, ComplexType>(type) && spellType(type).empty())
        return LogicalResult(op->emitOpError()
                             << "has a value of type " << type << ", which cannot be lowered to C");
    return WalkResult::advance();
  };
  return failure(module.walk<WalkOrder::PreOrder>(check).wasInterrupted());
}

static std::unique_ptr<Pass> createCheckTypesForCPass() {
  return std::make_unique<LoweringPass>("check-types-for-c", checkTypesForC,
                                        "Report the first unknown op, or built-in type that C lacks");
}

void buildLowerToLoopsPipeline(OpPassManager &passes, unsigned vectorBytes) {
  passes.addPass(createCheckTypesForCPass());
  passes.addPass(createLowerUncheckedOpsPass());
  passes.addPass(createConvertElementwiseToLinalgPass());
  passes.addPass(createGenerateRuntimeVerificationPass());
  passes.addPass(createBufferizePass());
  passes.addPass(createLinalgTileForRegistersPass(vectorBytes));
  passes.addPass(createLinalgDistributeReductionsPass());
  passes.addPass(createLinalgTileAndFusePass());
  passes.addPass(createLinalgInterchangeLoopsPass());
  passes.addPass(createLinalgSplitReductionsPass());
  passes.addPass(createLowerToLoopsPass());
  passes.addPass(createUpliftToMachineFmaPass());
  passes.addPass(createCanonicalizerPass());
  passes.addPass(createCSEPass());
  passes.addPass(createReuseBuffersPass());
  passes.addPass(createOutlineLoopsPass());
}

} // namespace lowering

std::unique_ptr<Pass> createConvertToEmitCPass() {
  return std::make_unique<lowering::LoweringPass>("convert-to-emitc", lowering::convertToEmitC,
                                                  "Turn all but functions and control flow into emitc");
}

void buildLowerToEmitCPipeline(OpPassManager &passes) {
  lowering::buildLowerToLoopsPipeline(passes);
  passes.addPass(createConvertToEmitCPass());
}

void registerLowerToCPasses() {
  lowering::registerPasses();
  for (auto create :
       {lowering::createCheckLowerablePass, lowering::createCheckTypesForCPass, createConvertToEmitCPass})
    registerPass(create);
  PassPipelineRegistration<>("lower-to-emitc", "Run all passes on the way to C", buildLowerToEmitCPipeline);
}

} // namespace minir
