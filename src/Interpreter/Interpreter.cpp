// The interpreter's control: blocks, regions and calls.
//
// A block is turned into a *plan* when it first runs: for each op, the function or kernel that does its work,
// and the arrays that die with it. Releasing those keeps memory low, and lets the last user of a tensor
// update it in place, so that a loop of `tensor.insert` is linear.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"

#include <vector>

namespace minir {

struct Interpreter::Step {
  Operation *op = nullptr;
  detail::Interpret interpret = nullptr; ///< Null if nobody knows how.
  /// A short cut for most ops on numbers, with the ids of their operands and of their one result.
  std::optional<ScalarKernel> kernel;
  unsigned numOperands = 0, operands[ScalarKernel::kMaxOperands] = {}, result = 0;
  SmallVector<unsigned, 1> dying;
};

struct Interpreter::Plan {
  std::vector<Step> steps;
  Operation *terminator = nullptr;
  DenseMap<Operation *, unsigned> stepOf;
  SmallVector<unsigned, 0> valueIds; ///< Of all that the block defines.
};

/// What a run learns about the IR.
struct Interpreter::Plans {
  struct Function {
    SmallVector<unsigned, 0> valueIds; ///< Of all its blocks that have a plan.
    unsigned numActiveCalls = 0;
  };
  DenseMap<Block *, std::unique_ptr<Plan>> ofBlock;
  DenseMap<Operation *, Function> functions;
  Operation *runningFunction = nullptr;
  SymbolTableCollection symbols;
  DenseMap<Operation *, ArrayPtr> globals;
  /// The body of a loop is asked for over and over.
  Block *lastBlock = nullptr;
  const Plan *lastPlan = nullptr;
};

Interpreter::Interpreter(const InterpreterLimits &limits) : limits(limits) {}
Interpreter::Interpreter(detail::RunSupervisor &supervisor) : supervisor(&supervisor) {}
Interpreter::~Interpreter() = default;

static detail::Interpret findSemantics(Operation *op) {
  if (isa<InterpretableOpInterface>(op))
    return static_cast<const InterpretableOpInterface::Methods *>(InterpretableOpInterface::findMethods(op))
        ->interpret;
  for (ArrayRef<detail::Semantics> table :
       {detail::getIndexSemantics(), detail::getScalarSemantics(), detail::getLinalgSemantics(),
        detail::getArraySemantics(), detail::getViewSemantics(), detail::getLoopSemantics(),
        detail::getTransferSemantics(), detail::getControlFlowSemantics()})
    for (const detail::Semantics &row : table)
      if (row.appliesTo(op))
        return row.interpret;
  return nullptr;
}

/// Finds the op of the value's block after which it is dead. There is none if another block uses it.
void Interpreter::planLastUse(Value value, Plan &plan) {
  plan.valueIds.push_back(value.getId());
  lastUses[value.getId()] = nullptr;
  if (!isa<ShapedType>(value.getType()))
    return;
  Operation *last = value.getDefiningOp();
  OpOperand *soleUse = nullptr;
  for (OpOperand &use : value.getUses()) {
    Operation *user = value.getParentBlock()->findAncestorOpInBlock(*use.getOwner());
    // The users of such a tensor may come back to its buffer.
    if (!user || isa<bufferization::ToTensorOp>(use.getOwner()))
      return;
    if (user == last) {
      soleUse = nullptr;
    } else if (!last || last->isBeforeInBlock(user)) {
      last = user;
      soleUse = use.getOwner() == user ? &use : nullptr;
    }
  }
  lastUses[value.getId()] = soleUse;
  if (last && last != plan.terminator)
    plan.steps[plan.stepOf.lookup(last)].dying.push_back(value.getId());
}

const Interpreter::Plan &Interpreter::getPlan(Block &block) {
  std::unique_ptr<Plan> &plan = plans->ofBlock[&block];
  if (plan)
    return *plan;
  plan = std::make_unique<Plan>();
  plan->terminator = &block.back();
  for (Operation &op : block.without_terminator()) {
    plan->stepOf[&op] = plan->steps.size();
    Step &step = plan->steps.emplace_back();
    step.op = &op;
    step.interpret = findSemantics(&op);
    if (!supervisor || !supervisor->seesEveryOp)
      step.kernel = detail::getPlainKernel(&op);
    if (step.kernel) {
      for (Value operand : op.getOperands())
        step.operands[step.numOperands++] = operand.getId();
      step.result = op.getResult(0).getId();
    }
  }
  for (Value argument : block.getArguments())
    planLastUse(argument, *plan);
  for (Operation &op : block)
    for (Value result : op.getResults())
      planLastUse(result, *plan);
  append_range(plans->functions[plans->runningFunction].valueIds, plan->valueIds);
  return *plan;
}

RuntimeValue Interpreter::take(OpOperand &operand) {
  RuntimeValue &value = (*this)[operand.get()];
  return lastUses[operand.get().getId()] == &operand ? std::move(value) : value;
}

/// Returns false, having done nothing, if an operand or the result is not defined.
inline bool Interpreter::runScalarStep(const Step &step) {
  uint64_t operands[ScalarKernel::kMaxOperands], result;
  RuntimeValue *table = values.data();
  for (unsigned i = 0; i < step.numOperands; ++i) {
    const Element &operand = table[step.operands[i]].element;
    if (!operand.isDefined())
      return false;
    operands[i] = operand.bits;
  }
  if (!(*step.kernel)(operands, &result))
    return false;
  table[step.result].element = {result};
  return true;
}

LogicalResult Interpreter::runStep(const Step &step) {
  Operation *op = current = step.op;
  if (!step.interpret)
    return fail(RunOutcome::Unsupported) << "cannot be interpreted";
  // A view or a size touches no memory, and so may be moved to where the memory is gone.
  for (Value operand : op->getOperands())
    if (const ArrayPtr &array = (*this)[operand].array;
        array && array->isDeallocated() && !op->hasTrait<NoMemoryEffect>())
      return fail() << "uses a memref that " << detail::describeEnd(*array);
  auto interpret = [&] { return step.interpret(op, *this); };
  if (failed(supervisor ? supervisor->runOp(op, interpret) : interpret()) && succeeded(status()))
    outcome.status = RunOutcome::Fault; // The op has reported it by itself.
  if (failed(status()))
    return failure();

  for (Value result : op->getResults()) {
    auto type = dyn_cast<ShapedType>(result.getType());
    if (type && !(*this)[result].array)
      reportFatalError("interpreting '" + op->getName().getStringRef().str() +
                       "' left a result without an array");
    if (type && type.hasRank() &&
        failed(checkShape(getArray(result).getShape(), type.getShape(), "the result")))
      return failure();
  }
  for (unsigned id : step.dying)
    values[id].array.reset();
  return success();
}

Operation *Interpreter::runBlock(Block &block) {
  constexpr ptrdiff_t kMaxStackBytes = 5 << 20;
  if (stackBase - static_cast<const char *>(__builtin_frame_address(0)) > kMaxStackBytes)
    fail(RunOutcome::OverLimit) << "is nested too deeply: calls and regions have filled 5 MiB of stack";
  if (plans->lastBlock != &block) {
    if (block.empty() || !block.back().mightHaveTrait<IsTerminator>()) {
      fail(RunOutcome::Unsupported) << "has a block without a terminator";
      return nullptr;
    }
    plans->lastPlan = &getPlan(block);
    plans->lastBlock = &block;
  }
  const Plan &plan = *plans->lastPlan;
  if (failed(spend(plan.steps.size() + 1)))
    return nullptr;
  Operation *parent = current;
  for (const Step &step : plan.steps)
    if (!(step.kernel && runScalarStep(step)) && failed(runStep(step)))
      return nullptr;
  current = parent;
  return plan.terminator;
}

LogicalResult Interpreter::runRegion(Region &region, SmallVectorImpl<RuntimeValue> &passed) {
  Operation *parent = current;
  for (Block *block = &region.front();;) {
    for (BlockArgument argument : block->getArguments())
      (*this)[argument] = std::move(passed[argument.getArgNumber()]);
    passed.clear();
    Operation *terminator = runBlock(*block);
    if (!terminator)
      return failure();
    if (!terminator->isRegistered())
      return runStep({.op = terminator, .kernel = {}, .dying = {}});
    if (!terminator->hasSuccessors()) {
      for (OpOperand &operand : terminator->getOpOperands())
        passed.push_back(take(operand));
      current = parent;
      return success();
    }

    auto branch = dyn_cast<BranchOpInterface>(terminator);
    Step step = {
        .op = terminator, .interpret = branch ? findSemantics(branch) : nullptr, .kernel = {}, .dying = {}};
    if (failed(runStep(step)) || failed(countJump()))
      return failure();
    for (OpOperand &operand : branch.getSuccessorOperands(nextSuccessor))
      passed.push_back(take(operand));
    block = terminator->getSuccessor(nextSuccessor);
  }
}

LogicalResult Interpreter::callFunction(FunctionOpInterface function, SmallVectorImpl<RuntimeValue> &passed) {
  if (function.isExternal())
    return detail::callExternal(function, passed, *this);
  if (callDepth >= limits.maxCallDepth)
    return fail(RunOutcome::OverLimit) << "goes past the limit of " << limits.maxCallDepth << " nested calls";

  // A value has one place in the table, so a recursive call sets aside those of the call around it.
  SmallVector<std::pair<unsigned, RuntimeValue>, 0> saved;
  if (plans->functions[function].numActiveCalls++ > 0)
    for (unsigned id : plans->functions[function].valueIds)
      saved.emplace_back(id, std::move(values[id]));
  Operation *caller = std::exchange(plans->runningFunction, function.getOperation());
  SmallVector<std::weak_ptr<Array>, 0> callersAllocas = std::exchange(allocas, {});
  ++callDepth;
  if (succeeded(spend(saved.size())))
    (void)runRegion(function.getFunctionBody(), passed);
  --callDepth;
  for (const std::weak_ptr<Array> &each : allocas)
    if (ArrayPtr array = each.lock())
      array->deallocate();
  allocas = std::move(callersAllocas);
  plans->runningFunction = caller;
  --plans->functions[function].numActiveCalls;
  for (auto &[id, value] : saved)
    values[id] = std::move(value);
  return status();
}

LogicalResult Interpreter::call(SymbolRefAttr callee, SmallVectorImpl<RuntimeValue> &passed) {
  auto function = plans->symbols.lookupNearestSymbolFrom<FunctionOpInterface>(current, callee);
  if (!function)
    return fail(RunOutcome::Unsupported) << "calls " << callee << ", which is not a function";
  return failure(failed(countJump()) || failed(callFunction(function, passed)));
}

ArrayPtr Interpreter::getGlobal(FlatSymbolRefAttr name) {
  auto global = plans->symbols.lookupNearestSymbolFrom<memref::GlobalOp>(current, name);
  if (!global || global.isExternal()) {
    fail(RunOutcome::Unsupported) << "needs the global " << name << ", which is defined elsewhere";
    return nullptr;
  }
  ArrayPtr &array = plans->globals[global];
  if (array)
    return array;
  MemRefType type = global.getType();
  array = global.isUninitialized()
              ? layOut(makeUniform(type.getElementType(), type.getShape(), {.state = Element::Uninitialised}),
                       type)
              : fromAttribute(global.getInitialValueAttr(), type).array;
  if (failed(status()))
    return nullptr;
  array->getOwner().lifetime = global.getConstant() ? Array::Lifetime::Constant : Array::Lifetime::Global;
  outcome.globals.emplace_back(global.getSymNameAttr(), array);
  return array;
}

RunOutcome Interpreter::run(FunctionOpInterface function, ArrayRef<Attribute> arguments, raw_ostream &os) {
  unsigned numValues = std::max<size_t>(values.size(), function.getContext()->getValueIdBound());
  values.resize(numValues);
  lastUses.resize(numValues);
  if (!plans || !supervisor)
    plans = std::make_unique<Plans>();
  bytesInUse = std::make_shared<int64_t>(0);
  current = function;
  output = &os;
  stackBase = static_cast<const char *>(__builtin_frame_address(0));
  numJumps = 0;
  lastAddress = 0;
  poisonOrigins.clear();

  if (arguments.size() != function.getNumArguments())
    fail() << "takes " << function.getNumArguments() << " arguments, but is given " << arguments.size();
  for (size_t i = 0; i < arguments.size() && succeeded(status()); ++i)
    outcome.arguments.push_back(
        fromAttribute(arguments[i], function.getArgumentTypes()[i], "argument #" + Twine(i)));
  if (supervisor && succeeded(status()))
    supervisor->prepare(outcome.arguments);
  outcome.results = outcome.arguments;
  if (failed(status()) || failed(callFunction(function, outcome.results)))
    outcome.results.clear();

  // Ids are given out again when the IR changes, so nothing may stay behind.
  for (auto &entry : plans->functions)
    for (unsigned id : entry.second.valueIds)
      values[id] = {};
  plans->globals.clear();
  current = function;
  return std::exchange(outcome, {});
}

FailureOr<SmallVector<Attribute>> interpretFunction(FunctionOpInterface function,
                                                    ArrayRef<Attribute> arguments, raw_ostream &os,
                                                    const InterpreterLimits &limits) {
  Interpreter interpreter(limits);
  RunOutcome outcome = interpreter.run(function, arguments, os);
  SmallVector<Attribute> results;
  for (auto [number, result] : enumerate(outcome.results))
    results.push_back(interpreter.toAttribute(result, function.getResultTypes()[number],
                                              "result #" + std::to_string(number)));
  if (outcome.status != RunOutcome::Finished || failed(interpreter.status()))
    return failure();
  return results;
}

} // namespace minir
