// The list of all dialects and passes.
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"

#include "minir/Conversion/Passes.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Affine/Passes.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Dialect/MLProgram/IR/MLProgram.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/Transforms/Passes.h"

namespace minir {

void registerAllDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect, buffer::BufferDialect, cf::ControlFlowDialect,
                  emitc::EmitCDialect, func::FuncDialect, linalg::LinalgDialect, math::MathDialect,
                  memref::MemRefDialect, scf::SCFDialect, tensor::TensorDialect>();
  registry.insert<bufferization::BufferizationDialect, ml_program::MLProgramDialect, vector::VectorDialect>();
}

void registerAllDialects(MLIRContext &context) {
  DialectRegistry registry;
  registerAllDialects(registry);
  context.appendDialectRegistry(registry);
}

void registerConversionPasses() {
  registerLowerToCPasses();
  registerPass(createLowerAffinePass);
  registerPass(createSCFToControlFlowPass);
  registerPass(createConvertArithToEmitC);
  registerPass(createReconcileUnrealizedCastsPass);
}

static void registerEachPass() {
  registerTransformsPasses();
  registerConversionPasses();
  registerLinalgPasses();
  affine::registerAffinePasses();
}

void registerAllPasses() {
  // Only the first call does the work, and a call from another thread waits for it.
  [[maybe_unused]] static const bool isDone = [] {
    registerEachPass();
    return true;
  }();
}

} // namespace minir
