// What the ops of minir's own dialects do, as tables of functions.
//
// The dialects are an earlier layer than the interpreter, so their ops cannot list its interface.
#pragma once

#include "minir/Dialect/Arith/IR/ScalarKernel.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

using Interpret = LogicalResult (*)(Operation *, Interpreter &);

struct Semantics {
  bool (*appliesTo)(Operation *);
  Interpret interpret;
};

/// The row for `LogicalResult function(SomeOp, Interpreter &)`. `SomeOp` may be a family.
template <auto Function> struct SemanticsOf;
template <class OpT, LogicalResult (*Function)(OpT, Interpreter &)> struct SemanticsOf<Function> {
  static constexpr Semantics row = {
      OpT::classof, [](Operation *op, Interpreter &interpreter) { return Function(OpT(op), interpreter); }};
};
template <auto... Functions> inline constexpr Semantics kSemantics[] = {SemanticsOf<Functions>::row...};

ArrayRef<Semantics> getScalarSemantics();
ArrayRef<Semantics> getControlFlowSemantics();
ArrayRef<Semantics> getArraySemantics();
ArrayRef<Semantics> getLinalgSemantics();

/// The op's kernel, if that is all there is to it: it works on plain numbers, and no flag makes poison.
std::optional<ScalarKernel> getPlainKernel(Operation *op);

/// Stands in for the functions of MLIR's runner library that programs declare: `print...` and `rtclock`.
LogicalResult callExternal(FunctionOpInterface function, SmallVectorImpl<RuntimeValue> &passed,
                           Interpreter &interpreter);

/// "[1, 2]".
std::string formatIndices(ArrayRef<int64_t> indices);

} // namespace minir::detail
