// Running func, scf and cf.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/SCF/IR/SCF.h"

namespace minir::detail {

Passed takeOperands(Operation *op, unsigned first, Interpreter &interpreter) {
  Passed passed;
  for (OpOperand &operand : op->getOpOperands().drop_front(first))
    passed.push_back(interpreter.take(operand));
  return passed;
}

LogicalResult setResults(Operation *op, Passed &passed, Interpreter &interpreter) {
  if (failed(interpreter.status()))
    return failure();
  for (OpResult result : op->getResults())
    interpreter[result] = std::move(passed[result.getResultNumber()]);
  return success();
}

LogicalResult runForResults(Region &region, Interpreter &interpreter) {
  Passed passed;
  if (!region.empty())
    (void)interpreter.runRegion(region, passed);
  return setResults(region.getParentOp(), passed, interpreter);
}

namespace {

// func.

LogicalResult interpretCall(func::CallOp op, Interpreter &interpreter) {
  Passed passed = takeOperands(op, 0, interpreter);
  (void)interpreter.call(op.getCalleeAttr(), passed);
  return setResults(op, passed, interpreter);
}

LogicalResult interpretIndirectCall(func::CallIndirectOp op, Interpreter &interpreter) {
  auto callee = dyn_cast<SymbolRefAttr>(interpreter[op.getCallee()].attribute);
  if (!callee)
    return interpreter.fail() << "calls a value that is no function";
  Passed passed = takeOperands(op, 1, interpreter);
  (void)interpreter.call(callee, passed);
  return setResults(op, passed, interpreter);
}

// scf.

LogicalResult interpretFor(scf::ForOp op, Interpreter &interpreter) {
  int64_t index = interpreter.getInteger(op.getLowerBound()),
          end = interpreter.getInteger(op.getUpperBound());
  int64_t step = interpreter.getInteger(op.getStep());
  if (step <= 0 && index < end)
    return interpreter.fail() << "has the step " << step << ", which is not positive";
  Passed passed = takeOperands(op, 3, interpreter);
  while (index < end && succeeded(interpreter.countJump())) {
    (void)interpreter.setInteger(op.getInductionVar(), index);
    passed.insert(passed.begin(), interpreter[op.getInductionVar()]);
    if (failed(interpreter.runRegion(op.getRegion(), passed)) || AddOverflow(index, step, index))
      break;
  }
  return setResults(op, passed, interpreter);
}

LogicalResult interpretWhile(scf::WhileOp op, Interpreter &interpreter) {
  Passed passed = takeOperands(op, 0, interpreter);
  while (succeeded(interpreter.countJump()) && succeeded(interpreter.runRegion(op.getBefore(), passed))) {
    passed.erase(passed.begin());
    if (!interpreter.getInteger(op.getConditionOp().getCondition()) ||
        failed(interpreter.runRegion(op.getAfter(), passed)))
      break;
  }
  return setResults(op, passed, interpreter);
}

LogicalResult interpretIf(scf::IfOp op, Interpreter &interpreter) {
  return runForResults(interpreter.getInteger(op.getCondition()) ? op.getThenRegion() : op.getElseRegion(),
                       interpreter);
}

LogicalResult interpretExecuteRegion(scf::ExecuteRegionOp op, Interpreter &interpreter) {
  return runForResults(op.getRegion(), interpreter);
}

LogicalResult interpretIndexSwitch(scf::IndexSwitchOp op, Interpreter &interpreter) {
  int64_t selector = interpreter.getInteger(op.getArg());
  for (auto [number, value] : enumerate(op.getCases()))
    if (value == selector)
      return runForResults(op.getCaseRegions()[number], interpreter);
  return runForResults(op.getDefaultRegion(), interpreter);
}

// cf.

LogicalResult interpretBranch(cf::BranchOp, Interpreter &interpreter) { return interpreter.branchTo(0); }

LogicalResult interpretCondBranch(cf::CondBranchOp op, Interpreter &interpreter) {
  return interpreter.branchTo(interpreter.getInteger(op.getCondition()) ? 0 : 1);
}

LogicalResult interpretSwitch(cf::SwitchOp op, Interpreter &interpreter) {
  if (!ScalarType::get(op.getFlag().getType()))
    return interpreter.fail(RunOutcome::Unsupported) << "works on a type that cannot be interpreted";
  Element flag = interpreter[op.getFlag()].element;
  (void)interpreter.checkDefined(flag, "the flag");
  for (unsigned successor = 1; successor < op->getNumSuccessors(); ++successor)
    if (op.getCaseValuesAttr().getElementBits(successor - 1) == flag.bits)
      return interpreter.branchTo(successor);
  return interpreter.branchTo(0);
}

LogicalResult interpretAssert(cf::AssertOp op, Interpreter &interpreter) {
  if (!interpreter.getInteger(op.getArg()))
    return interpreter.fail() << "failed: " << op.getMsg();
  return success();
}

} // namespace

bool isRunnerFunction(FunctionOpInterface function) {
  constexpr StringRef kPrinted[] = {"I64",  "U64",   "F16",   "BF16",    "F32",  "F64",
                                    "Open", "Close", "Comma", "Newline", "Flops"};
  constexpr StringRef kElements[] = {"I8",   "I16", "I32", "I64", "Ind", "F16",
                                     "BF16", "F32", "F64", "C32", "C64"};
  StringRef name = function.getName();
  ArrayRef<Type> results = function.getResultTypes();
  if (name == "rtclock")
    return results.size() == 1 && results[0].isF64();
  if (!results.empty() || !name.consume_front("print"))
    return false;
  if (!name.consume_front("Memref"))
    return is_contained(kPrinted, name);
  for (StringRef variant : {"Shape", "0d", "1d", "2d", "3d", "4d"})
    if (name.consume_front(variant))
      break;
  return is_contained(kElements, name);
}

LogicalResult callExternal(FunctionOpInterface function, SmallVectorImpl<RuntimeValue> &passed,
                           Interpreter &interpreter) {
  if (!isRunnerFunction(function))
    return interpreter.fail(RunOutcome::Unsupported)
           << "needs the function @" << function.getName() << ", which has no body";
  if (function.getName() == "rtclock") {
    passed.assign(1, Element()); // Time stands still, so that a run can be repeated.
    return success();
  }
  for (auto [value, type] : zip(passed, function.getArgumentTypes()))
    if (Attribute attribute = interpreter.toAttribute(value, type, "what is to be printed"))
      printValue(attribute, interpreter.getOutput());
  passed.clear();
  return interpreter.status();
}

ArrayRef<Semantics> getControlFlowSemantics() {
  return kSemantics<interpretCall, interpretIndirectCall, interpretFor, interpretWhile, interpretIf,
                    interpretExecuteRegion, interpretIndexSwitch, interpretBranch, interpretCondBranch,
                    interpretSwitch, interpretAssert>;
}

} // namespace minir::detail
