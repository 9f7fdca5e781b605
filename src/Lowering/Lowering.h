// The steps from tensors to loops on memrefs, as plain functions. None of them names the op that it works on:
// each asks an interface, which Models.h gives to minir's own ops.
#pragma once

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
/// The first step of that: inserts buffer.clone and buffer.free. An op that `keepsTensors` is not bufferized.
void planOwnership(ModuleOp module, function_ref<bool(Operation *)> keepsTensors);
/// Its last step: the ops of the buffer dialect become MLIR's own.
void replaceBufferOps(ModuleOp module);

LogicalResult tileAndFuse(ModuleOp module);
LogicalResult reuseBuffers(ModuleOp module);
LogicalResult outlineLoops(ModuleOp module);
/// On an argument of a function, as in MLIR: during a call, its memory is reached in no other way.
inline constexpr StringRef kNoAliasAttrName = "llvm.noalias";
LogicalResult allowFastMath(ModuleOp module);
LogicalResult upliftToFma(arith::AddFOp sum, PatternRewriter &rewriter);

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
