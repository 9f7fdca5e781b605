// Shape inference. A function is one block, so a single sweep meets each value before its uses.
//
// The pass knows no op that computes: it goes through ShapeInferenceOpInterface. The ops' verifiers, which
// see the new types, report the mismatches.
#include "minir/IR/Verifier.h"
#include "minir/Support/STLExtras.h"
#include "toy/Compiler.h"
#include "toy/Dialect.h"

namespace toy {
namespace {

bool hasUnknownShape(TypeRange types) { return any_of(types, IsaPred<UnrankedTensorType>); }

LogicalResult inferShapesOf(Operation *op) {
  if (auto call = dyn_cast<GenericCallOp>(op))
    return op->emitError() << "cannot infer shapes through this call: " << call.getCalleeAttr()
                           << " is recursive, too large to inline, or has no body";
  if (hasUnknownShape(op->getOperandTypes()))
    return op->emitOpError("has an operand whose shape cannot be inferred");
  if (hasUnknownShape(op->getResultTypes())) {
    auto inference = dyn_cast<ShapeInferenceOpInterface>(op);
    if (!inference)
      return op->emitOpError("cannot infer the shape of its result");
    inference.inferShapes();
  }
  return verify(op);
}

struct ShapeInference : PassWrapper<ShapeInference, OperationPass<FuncOp>> {
  StringRef getArgument() const override { return "toy-infer-shapes"; }

  void runOnOperation() override {
    // A generic function gets its shapes from the calls that it is inlined into.
    FuncOp function = getOperation();
    if (function.isExternal() || (function.isPrivate() && hasUnknownShape(function.getArgumentTypes())))
      return;
    for (Operation &op : function.front())
      if (failed(inferShapesOf(&op)))
        return signalPassFailure();
    TypeRange results = function.front().getTerminator()->getOperandTypes();
    function.setType(FunctionType::get(&getContext(), function.getArgumentTypes(), results));
  }
};

} // namespace

std::unique_ptr<Pass> createShapeInferencePass() { return std::make_unique<ShapeInference>(); }

} // namespace toy
