// Running the two ops of the index and ub dialects that have neither a kernel nor a number as their value.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/Index/IR/IndexOps.h"
#include "minir/Dialect/UB/IR/UBOps.h"

namespace minir::detail {
namespace {

LogicalResult interpretSizeOf(index::SizeOfOp op, Interpreter &interpreter) {
  return interpreter.setInteger(op, IndexType::kInternalStorageBitWidth);
}

LogicalResult interpretPoison(ub::PoisonOp op, Interpreter &interpreter) {
  constexpr Element kPoison = {.state = Element::Poison};
  auto shaped = dyn_cast<ShapedType>(op.getType());
  if (!ScalarType::get(op.getType()) || (shaped && !shaped.hasStaticShape()))
    return interpreter.fail(RunOutcome::Unsupported) << "has a type that cannot be interpreted";
  if (!shaped)
    return interpreter.set(op, kPoison);
  return interpreter.set(op, interpreter.makeUniform(shaped.getElementType(), shaped.getShape(), kPoison));
}

} // namespace

ArrayRef<Semantics> getIndexSemantics() { return kSemantics<interpretSizeOf, interpretPoison>; }

} // namespace minir::detail
