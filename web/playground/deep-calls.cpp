// A worker's stack holds only a few hundred of the interpreter's calls, and a page cannot ask for more. But
// each function that is entered through WebAssembly.promising gets a stack of its own, and runs at once. So
// here func.call goes through that at every 32nd level.
#include "deep-calls.h"

#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Interpreter/Interpreter.h"

#include <emscripten.h>

// clang-format off
EM_JS(void, enterOnNewStack, (em_arg_callback_func entry, void *argument), {
  const run = getWasmTableEntry(entry);
  if (WebAssembly.promising) WebAssembly.promising(run)(argument).catch(() => {});
  else run(argument);
});
// clang-format on
EM_JS_DEPS(deepCalls, "$getWasmTableEntry");

namespace {
using namespace minir;

struct PendingCall {
  Interpreter &interpreter;
  SymbolRefAttr callee;
  SmallVector<RuntimeValue, 4> passed = {};
  bool hasReturned = false;
};

void makeCall(void *pending) {
  auto &call = *static_cast<PendingCall *>(pending);
  (void)call.interpreter.call(call.callee, call.passed);
  call.hasReturned = true;
}

LogicalResult interpretCall(Operation *op, SymbolRefAttr callee, unsigned firstArgument,
                            Interpreter &interpreter) {
  constexpr int kCallsPerStack = 32;
  static int depth = 0;
  PendingCall call = {interpreter, callee};
  for (unsigned i = firstArgument; i < op->getNumOperands(); ++i)
    call.passed.push_back(interpreter.take(op->getOpOperand(i)));
  if (++depth % kCallsPerStack == 0)
    enterOnNewStack(makeCall, &call);
  else
    makeCall(&call);
  --depth;
  if (!call.hasReturned)
    reportFatalError("the browser has run out of stack or memory");
  if (failed(interpreter.status()))
    return failure();
  for (OpResult result : op->getResults())
    interpreter[result] = std::move(call.passed[result.getResultNumber()]);
  return success();
}

struct DeepCall : InterpretableOpInterface::ExternalModel<DeepCall, func::CallOp> {
  LogicalResult interpret(Operation *op, Interpreter &interpreter) const {
    return interpretCall(op, cast<func::CallOp>(op).getCalleeAttr(), 0, interpreter);
  }
};

struct DeepIndirectCall : InterpretableOpInterface::ExternalModel<DeepIndirectCall, func::CallIndirectOp> {
  LogicalResult interpret(Operation *op, Interpreter &interpreter) const {
    auto callee = dyn_cast<SymbolRefAttr>(interpreter[op->getOperand(0)].attribute);
    if (!callee)
      return interpreter.fail() << "calls a value that is no function";
    return interpretCall(op, callee, 1, interpreter);
  }
};

} // namespace

void allowDeepCalls(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, func::FuncDialect *) {
    func::CallOp::attachInterface<DeepCall>(*context);
    func::CallIndirectOp::attachInterface<DeepIndirectCall>(*context);
  });
}
