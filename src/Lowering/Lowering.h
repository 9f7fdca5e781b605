// The steps from tensors to loops on memrefs, as plain functions. None of them names the op that it works on:
// each asks an interface, which Models.h gives to minir's own ops.
#pragma once

#include "minir/Dialect/Affine/Analysis/Dependence.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "minir/Dialect/Lowering/Passes.h"
#include "minir/IR/BuiltinOps.h"

namespace minir::lowering {

using bufferization::BufferizableOpInterface, bufferization::BufferUse;

inline bool isTensor(Value value) { return isa<TensorType>(value.getType()); }
bool worksOnTensors(Operation *op);

/// Lowers each LowerableOpInterface that `isDue` accepts, and those that it turns into.
LogicalResult lowerOps(ModuleOp module, function_ref<bool(Operation *)> isDue);
LogicalResult convertElementwiseToLinalg(ModuleOp module);
LogicalResult insertRuntimeChecks(ModuleOp module);
LogicalResult bufferize(ModuleOp module, bufferization::OneShotBufferizePassOptions options);
/// Refuses a materialize_in_destination whose destination would be a copy of a buffer that others can see:
/// that of a to_tensor, or with `argumentsToo` that of a function's argument.
LogicalResult checkDestinations(ModuleOp module, bool argumentsToo);
/// The first step of bufferizing: does what the ops of the bufferization dialect ask for, or refuses it.
LogicalResult meetBufferRequests(ModuleOp module, bufferization::OneShotBufferizePassOptions options);
/// That step puts this on a to_buffer whose tensor it keeps alive for all users of the buffer.
inline constexpr StringRef kBorrowsAttrName = "buffer.borrows";
/// The next: inserts buffer.clone and buffer.free. An op that `keepsTensors` is not bufferized. Gives the
/// uses by such ops that take over a buffer.
DenseSet<OpOperand *> planOwnership(ModuleOp module, function_ref<bool(Operation *)> keepsTensors);
/// Its last step: the ops of the buffer dialect become MLIR's own.
void replaceBufferOps(ModuleOp module);

LogicalResult reuseBuffers(ModuleOp module);
LogicalResult outlineLoops(ModuleOp module);
inline constexpr StringRef kNoAliasAttrName = affine::BufferAliases::kNoAliasAttrName;
LogicalResult allowFastMath(ModuleOp module);
LogicalResult upliftToFma(arith::AddFOp sum, PatternRewriter &rewriter);
/// For the way to C, where an fma of narrower floats is emulated, and twenty times as slow as its two halves.
std::unique_ptr<Pass> createUpliftToMachineFmaPass();

/// A pass that is one function of a module. It loads the dialects that lowerings make, and attaches the
/// models.
struct LoweringPass : PassWrapper<LoweringPass, OperationPass<ModuleOp>> {
  LoweringPass(StringRef argument, LogicalResult (*run)(ModuleOp), StringRef description)
      : argument(argument), description(description), run(run) {}
  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return description; }
  void getDependentDialects(DialectRegistry &registry) const override;
  void runOnOperation() override;

  StringRef argument, description;
  LogicalResult (*run)(ModuleOp);
};

} // namespace minir::lowering
