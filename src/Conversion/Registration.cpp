// The list of the dialects and passes of minir::dialects.
#include "Conversion/Registration.h"

#include "Dialect/Buffer/Migration.h"
#include "Dialect/Utils/RenamedOps.h"
#include "minir/Conversion/AffineToStandard/AffineToStandard.h"
#include "minir/Conversion/ArithToEmitC/ArithToEmitC.h"
#include "minir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "minir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Affine/Passes.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/Complex/IR/Complex.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Index/IR/IndexOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Dialect/Lowering/Expansions.h"
#include "minir/Dialect/Lowering/Passes.h"
#include "minir/Dialect/MLProgram/IR/MLProgram.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/UB/IR/UBOps.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Scalar/Passes.h"

namespace minir::detail {

void registerStandardDialects(DialectRegistry &registry) {
  registry.insert<affine::AffineDialect, arith::ArithDialect, buffer::BufferDialect, cf::ControlFlowDialect,
                  emitc::EmitCDialect, func::FuncDialect, linalg::LinalgDialect, math::MathDialect,
                  memref::MemRefDialect, scf::SCFDialect, tensor::TensorDialect>();
  registry.insert<bufferization::BufferizationDialect, ml_program::MLProgramDialect, vector::VectorDialect>();
  registry.insert<complex::ComplexDialect, index::IndexDialect, ub::UBDialect>();
  registry.addExtension(arith::ArithDialect::getDialectNamespace(), addHintsAtRenamedOps);
  registry.addExtension(func::FuncDialect::getDialectNamespace(), buffer::addMigrationOfArguments);
}

void registerStandardConversions() {
  lowering::registerPasses();
  lowering::registerExpansionPasses();
  registerPass(createLowerAffinePass);
  registerPass(createSCFToControlFlowPass);
  registerPass(createConvertArithToEmitC);
  registerPass(createReconcileUnrealizedCastsPass);
}

void registerStandardPasses() {
  registerLinalgPasses();
  affine::registerAffinePasses();
  scalar::registerPasses();
}

} // namespace minir::detail
