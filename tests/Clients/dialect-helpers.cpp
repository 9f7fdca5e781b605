// The accessors and utilities of the dialects that minir itself never calls.
#include "mlir/Dialect/Affine/Analysis/LoopAnalysis.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/LoopUtils.h"
#include "mlir/Dialect/Affine/Passes.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;

#define SHOW(...) llvm::outs() << #__VA_ARGS__ " = " << (__VA_ARGS__) << '\n'

template <class Range> std::string list(Range &&range) {
  std::string text;
  llvm::raw_string_ostream os(text);
  llvm::interleaveComma(range, os);
  return text;
}

template <class OpT> OpT findFirst(Operation *root) {
  OpT first;
  root->walk<WalkOrder::PreOrder>([&](OpT op) { first = first ? first : op; });
  return first;
}

constexpr const char *kTensors = R"(
  memref.global constant @table : memref<2xi32> = dense<[1, 2]>
  func.func @f(%a: tensor<2x3xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>, %x: f32, %n: index, %m: memref<f32>,
               %image: tensor<1x9x1xf32>, %filter: tensor<2x1x1xf32>, %out: tensor<1x3x1xf32>) {
    %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                         iterator_types = ["parallel", "reduction"]} ins(%a : tensor<2x3xf32>) outs(%b : tensor<2xf32>) {
    ^bb0(%in: f32, %sum: f32):
      linalg.yield %in : f32
    } -> tensor<2xf32>
    %1 = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>}
        ins(%image, %filter : tensor<1x9x1xf32>, tensor<2x1x1xf32>) outs(%out : tensor<1x3x1xf32>) -> tensor<1x3x1xf32>
    %2 = tensor.pad %a low[0, 0] high[0, 1] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 }
        : tensor<2x3xf32> to tensor<2x4xf32>
    %3 = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
    scf.parallel (%i) = (%n) to (%n) step (%n) { memref.store %x, %m[] : memref<f32> }
    cf.br ^one
  ^one:
    return
  ^two:
    return
  })";

void showTensors(ModuleOp module) {
  auto function = findFirst<func::FuncOp>(module);
  auto generic = cast<linalg::LinalgOp>(*findFirst<linalg::GenericOp>(module));
  SmallVector<unsigned> parallel;
  generic.getParallelDims(parallel);
  SHOW(list(parallel));
  SHOW(generic.getShapesToLoopsMap());
  SHOW(generic.hasSingleReductionLoop());
  SHOW(generic.getRegionInputArgs().size() * 10 + generic.getRegionOutputArgs().front().getArgNumber());
  SHOW(generic.getDpsInputs().front() == function.getArgument(0));
  generic.setDpsInitOperand(0, function.getArgument(2));
  SHOW(generic.getDpsInits().front() == function.getArgument(2));
  SHOW(findFirst<linalg::Conv1DNwcWcfOp>(module).getDilations());
  SHOW(findFirst<tensor::PadOp>(module).getPaddedDims().test(1) &&
       !findFirst<tensor::PadOp>(module).getPaddedDims().test(0));
  SHOW(list(findFirst<tensor::CollapseShapeOp>(module).getReassociationMaps()));
  SHOW(findFirst<scf::ParallelOp>(module).getNumReductions());
  SHOW(findFirst<memref::StoreOp>(module).getValueToStore() == function.getArgument(3));
  SHOW(findFirst<memref::GlobalOp>(module).getConstantInitValue());
  findFirst<cf::BranchOp>(module).setDest(&function.getBody().back());
  SHOW(function.getBody().back().hasNoPredecessors());

  SmallVector<int> numbers = {10, 20, 30};
  applyPermutationToVector(numbers, {2, 0, 1});
  SHOW(list(numbers));
  Builder b(module);
  SHOW(isOneInteger(b.getIndexAttr(1)) && !isOneInteger(function.getArgument(4)));
  SHOW(arith::stringifyCmpFPredicate(*arith::symbolizeCmpFPredicate("une")));
  SHOW(utils::stringifyIteratorType(*utils::symbolizeIteratorType("reduction")));
  SHOW(arith::symbolizeCmpFPredicate("slt") || utils::symbolizeIteratorType("window"));
}

constexpr const char *kLoops = R"(
  func.func @f(%n: index, %x: f32) -> (f32, index) {
    %a = memref.alloc() : memref<8xf32>
    %b = memref.alloc() : memref<8xf32>
    %0 = affine.for %i = 0 to %n iter_args(%sum = %x) -> f32 {
      affine.yield %sum : f32
    }
    affine.for %i = 0 to 2 {
      affine.store %x, %a[%i] : memref<8xf32>
    }
    return %0, %n : f32, index
  })";

void showLoops(ModuleOp module) {
  auto function = findFirst<func::FuncOp>(module);
  auto carrying = findFirst<affine::AffineForOp>(module),
       storing = cast<affine::AffineForOp>(carrying->getNextNode());
  SHOW(carrying.getNumIterOperands() * 10 + carrying.getControlOperands().size());
  findFirst<affine::AffineStoreOp>(module).setMemRef(carrying->getPrevNode()->getResult(0));
  SHOW(affine::isTilingValid(storing));
  SHOW(succeeded(affine::loopUnrollUpToFactor(storing, 4)));

  OpBuilder b(function.front().getTerminator());
  Location loc = b.getUnknownLoc();
  Value n = function.getArgument(0);
  AffineExpr d0 = b.getAffineDimExpr(0);
  AffineMap bounds = AffineMap::get(1, 0, {d0 + 1, d0 * 2}, b.getContext());
  SHOW(cast<Attribute>(affine::makeComposedFoldedAffineMin(b, loc, bounds, {b.getIndexAttr(5)})));
  SHOW(cast<Attribute>(affine::makeComposedFoldedAffineMax(b, loc, bounds, {b.getIndexAttr(5)})));
  SHOW(affine::expandAffineMap(b, loc, bounds, n)->size());
  function.front().back().setOperand(1, affine::expandAffineExpr(b, loc, d0 * 3, n, {}));
  SHOW(module);
}

/// The ops that a pass makes of one loop of 8 rounds.
void showPass(std::unique_ptr<Pass> pass, MLIRContext &context) {
  auto module = parseSourceString<ModuleOp>(R"(func.func @f(%a: memref<8xf32>, %x: f32) {
    affine.for %i = 0 to 8 { affine.store %x, %a[%i] : memref<8xf32> }
    return
  })",
                                            &context);
  PassManager passes(&context);
  passes.addNestedPass<func::FuncOp>(std::move(pass));
  SHOW(succeeded(passes.run(*module)));
  module->walk([](Operation *op) { llvm::outs() << op->getName() << '\n'; });
}

int main() {
  MLIRContext context;
  context.loadDialect<affine::AffineDialect, cf::ControlFlowDialect, func::FuncDialect, linalg::LinalgDialect,
                      memref::MemRefDialect, scf::SCFDialect, tensor::TensorDialect>();
  auto tensors = parseSourceString<ModuleOp>(kTensors, &context),
       loops = parseSourceString<ModuleOp>(kLoops, &context);
  if (!tensors || !loops)
    return 1;
  showTensors(*tensors);
  showLoops(*loops);
  showPass(affine::createLoopUnrollPass(2), context);
  showPass(affine::createLoopTilingPass(), context);
}
