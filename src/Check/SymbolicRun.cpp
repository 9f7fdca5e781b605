// The interpreter itself does the running. An element that depends on the input is Unknown, and holds the
// number of a formula. Slices, reshapes, linalg's loops and memory just move it about, so nothing here knows
// of them, and a loop of constant bounds is unrolled by being run. What is left is arithmetic, and decisions:
//
//   %p = arith.cmpi slt, %x, %zero      %p is the formula (bvslt x0 0).
//   cf.cond_br %p, ^a, ^b               The first run assumes that it holds, and the second that it does not.
//
// So there is one run for each *path*, and what they give is merged. An scf.if without effects needs no
// second run: both its arms are run, and its results choose between theirs.
#include "Check/SymbolicRun.h"

#include "Interpreter/Semantics.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/IR/TypeUtilities.h"

namespace minir::check {

bool canRunOnUnknowns(Operation *op) {
  constexpr StringRef kDialects[] = {"affine", "arith",  "bufferization", "builtin", "cf", "func",  "index",
                                     "linalg", "memref", "scf",           "tensor",  "ub", "vector"};
  if (op->hasTrait<HasScalarKernel>())
    return canEncode(op) || (isa<arith::SelectOp>(op) && isa<BaseMemRefType>(op->getResult(0).getType()));
  // The interpreter computes with the bits of these by itself, or gives one answer of many.
  if (isa<memref::ViewOp, memref::ExtractAlignedPointerAsIndexOp, tensor::BitcastOp, linalg::SoftmaxOp,
          InterpretableOpInterface>(op) ||
      (isa<affine::AffineParallelOp>(op) && op->getNumResults() > 0))
    return false;
  return op->hasTrait<ConstantLike>() || is_contained(kDialects, op->getName().getDialectNamespace());
}

namespace {

class SymbolicRunner final : public detail::FunctionRunner {
public:
  SymbolicRunner(FunctionOpInterface function, const detail::InputSpace &space,
                 const detail::Looseness &looseness, const Unknowns &unknowns, Formulas &formulas)
      : FunctionRunner(function, space), looseness(looseness), unknowns(unknowns), formulas(formulas) {}
  Summary runAllPaths(const detail::Input &model, int64_t &stepsLeft);

private:
  static constexpr size_t kMaxPaths = 600, kMaxDecisions = 70;
  static constexpr int64_t kMaxElements = 4096, kMaxGuess = 16;

  /// What is known of the run so far.
  struct Path {
    Term condition = kTrue, isUndefined = kFalse;
    std::map<Term, bool> decided;
    std::string form;
    std::vector<Output> outputs;
    std::vector<Symbolic> numbers; ///< By the bits of an Unknown element.
    /// The conditions of the arms that are running.
    Term guard = kTrue;
  };

  void replaceValues(MutableArrayRef<RuntimeValue> values) override;
  LogicalResult runOp(Operation *op, function_ref<LogicalResult()> runAsUsual) override;
  void settle(Value value) override { settleAmong(value, {}); }

  Symbolic read(Element element, Type type);
  Element write(const Symbolic &number);
  Element merge(const Term &condition, Element a, Element b, Type type);
  bool isUnknown(Value value) { return interpreter[value].element.state == Element::Unknown; }
  bool hasUnknowns(Value value);
  void undefinedIf(const Term &condition);
  bool decide(const Term &condition);
  void settleAmong(Value value, const std::optional<detail::Numbers> &cases);

  LogicalResult runArithmetic(Operation *op);
  LogicalResult runBothArms(scf::IfOp op);
  LogicalResult runAccess(Operation *op, unsigned arrayOperand);
  LogicalResult runPrint(Operation *op);
  bool addOutput(const RuntimeValue &value, Type type, bool isLoose);
  bool addFinalOutputs(const detail::Behaviour &finished);
  void addEnding(Summary &summary);

  const detail::Looseness &looseness;
  const Unknowns &unknowns;
  Formulas &formulas;
  Path path;
  /// The answers to the decisions of this path, in order. The next path flips the last that is true.
  std::vector<bool> answers;
  /// Those with an arm that has ended a run, which only a path of its own can tell.
  SetVector<Operation *> unmergeable;
};

// Elements.

Symbolic SymbolicRunner::read(Element element, Type type) {
  if (element.state == Element::Unknown)
    return path.numbers[element.bits];
  return fromElement(formulas, *ScalarType::get(type), element);
}

Element SymbolicRunner::write(const Symbolic &number) {
  path.numbers.push_back(number);
  return {.bits = path.numbers.size() - 1, .state = Element::Unknown};
}

Element SymbolicRunner::merge(const Term &condition, Element a, Element b, Type type) {
  if (a.state == b.state && a.bits == b.bits)
    return a;
  Symbolic first = read(a, type), second = read(b, type);
  return write(choose(formulas, condition, first, second));
}

bool SymbolicRunner::hasUnknowns(Value value) {
  if (!isa<ShapedType>(value.getType()))
    return isUnknown(value);
  const Array &array = interpreter.getArray(value);
  int64_t count = array.isUniform() ? 1 : array.size();
  return any_of(seq(count), [&](int64_t position) { return array.load(position).state == Element::Unknown; });
}

void SymbolicRunner::replaceValues(MutableArrayRef<RuntimeValue> values) {
  for (auto [value, numbers, type] : zip(values, unknowns, space.types)) {
    if (!value.array) {
      value.element = write(numbers[0]);
      continue;
    }
    ArrayPtr array = interpreter.allocate(value.array->getElementType(), value.array->getShape());
    for (int64_t position = 0; array && position < array->size(); ++position)
      array->store(position, write(numbers[position]));
    value.array = interpreter.layOut(array, type);
  }
}

// Decisions.

void SymbolicRunner::undefinedIf(const Term &condition) {
  path.isUndefined = formulas.either(path.isUndefined, formulas.both(path.guard, condition));
}

bool SymbolicRunner::decide(const Term &condition) {
  if (condition == kTrue || condition == kFalse)
    return condition == kTrue;
  if (auto known = path.decided.find(condition); known != path.decided.end())
    return known->second;
  size_t number = path.decided.size();
  if (number == kMaxDecisions || failed(interpreter.status())) {
    interpreter.fail(RunOutcome::OverLimit) << "takes too many decisions";
    return false;
  }
  if (number == answers.size())
    answers.push_back(true);
  path.condition = formulas.both(path.condition, answers[number] ? condition : formulas.negate(condition));
  path.decided[condition] = answers[number];
  return answers[number];
}

/// Gives an unknown integer the value that it has on this path. Only whether it is one of `cases` matters, if
/// there are any. Otherwise the small numbers are followed, and the path of all others is cut short.
void SymbolicRunner::settleAmong(Value value, const std::optional<detail::Numbers> &cases) {
  if (!isUnknown(value))
    return;
  Element &element = interpreter[value].element;
  Symbolic number = read(element, value.getType());
  unsigned width = number.type.width;
  if (decide(number.isPoison)) {
    element = {.state = Element::Poison};
    return;
  }
  if (width == 1) {
    element = {decide(isSet(formulas, number))};
    return;
  }
  detail::Numbers guesses =
      cases.value_or(to_vector<4>(seq(std::min<uint64_t>(kMaxGuess, maskOfWidth(width)) + 1)));
  for (uint64_t guess : guesses)
    if (decide(formulas.equal(number.value, getBitsLiteral(guess, width)))) {
      element = {guess};
      return;
    }
  uint64_t other = 0;
  while (is_contained(guesses, other))
    ++other;
  if (cases)
    element = {other & maskOfWidth(width)};
  else
    interpreter.fail(RunOutcome::OverLimit) << "has a bound, a size or an offset that may be large";
}

// Ops.

LogicalResult SymbolicRunner::runArithmetic(Operation *op) {
  ArrayPtr first =
      isa<ShapedType>(op->getOperand(0).getType()) ? interpreter[op->getOperand(0)].array : nullptr;
  if (first) {
    for (Value operand : op->getOperands())
      (void)interpreter.checkShape(interpreter.getArray(operand).getShape(), first->getShape(), "an operand");
    for (Value result : op->getResults())
      interpreter[result] = interpreter.allocate(getElementTypeOrSelf(result.getType()), first->getShape());
  }
  for (int64_t position = 0; position < (first ? first->size() : 1) && succeeded(interpreter.spend(10));
       ++position) {
    SmallVector<Symbolic, 3> operands;
    for (Value operand : op->getOperands())
      operands.push_back(
          read(first ? interpreter.getArray(operand).load(position) : interpreter[operand].element,
               operand.getType()));
    Encoded encoded = encode(formulas, op, operands);
    undefinedIf(encoded.isUndefined);
    for (auto [result, number] : zip(op->getResults(), encoded.results)) {
      if (first)
        interpreter.getArray(result).store(position, write(number));
      else
        interpreter[result].element = write(number);
    }
  }
  return interpreter.status();
}

LogicalResult SymbolicRunner::runBothArms(scf::IfOp op) {
  Symbolic flag = read(interpreter[op.getCondition()].element, op.getCondition().getType());
  undefinedIf(flag.isPoison);
  Term condition = isSet(formulas, flag), outer = path.guard;
  detail::Passed results[2];
  for (unsigned arm : {0, 1}) {
    path.guard = formulas.both(outer, arm == 0 ? condition : formulas.negate(condition));
    if (!op->getRegion(arm).empty() && failed(interpreter.runRegion(op->getRegion(arm), results[arm]))) {
      unmergeable.insert(op);
      return failure();
    }
  }
  path.guard = outer;
  for (auto [result, a, b] : zip(op->getResults(), results[0], results[1])) {
    Type type = result.getType();
    if (!a.array) {
      interpreter[result] = merge(condition, a.element, b.element, type);
      continue;
    }
    ArrayPtr merged = interpreter.allocate(a.array->getElementType(), a.array->getShape());
    for (int64_t position = 0; merged && position < merged->size(); ++position)
      merged->store(position, merge(condition, a.array->load(position), b.array->load(position), type));
    interpreter[result] = merged;
  }
  return interpreter.status();
}

/// A load or a store at unknown subscripts, which follow the array among the operands: any element may be
/// meant.
LogicalResult SymbolicRunner::runAccess(Operation *op, unsigned arrayOperand) {
  bool isStore = arrayOperand == 1;
  ArrayPtr array =
      isStore ? interpreter.takeWritable(op->getOpOperand(1)) : interpreter[op->getOperand(0)].array;
  if (!array || failed(interpreter.spend(std::min(array->size(), INT64_MAX / 100) * 10)))
    return failure();
  SmallVector<Symbolic> subscripts;
  for (auto [subscript, size] : zip(op->getOperands().drop_front(arrayOperand + 1), array->getShape())) {
    const Symbolic &index =
        subscripts.emplace_back(read(interpreter[subscript].element, subscript.getType()));
    Term isOutside = formulas.define("Bool", "(bvuge " + index.value + " " + getBitsLiteral(size, 64) + ")");
    undefinedIf(formulas.either(index.isPoison, isOutside));
  }
  Type type = array->getElementType();
  Element loaded;
  for (int64_t position = 0; position < array->size(); ++position) {
    Term isMeant = kTrue;
    for (auto [subscript, index] : zip(subscripts, array->getIndices(position)))
      isMeant = formulas.both(isMeant, formulas.equal(subscript.value, getBitsLiteral(index, 64)));
    Element old = array->load(position);
    if (isStore)
      array->store(position, merge(isMeant, interpreter[op->getOperand(0)].element, old, type));
    else
      loaded = position == 0 ? old : merge(isMeant, old, loaded, type);
  }
  if (op->getNumResults() != 0)
    interpreter[op->getResult(0)] = isStore ? RuntimeValue(array) : RuntimeValue(loaded);
  return interpreter.status();
}

/// Two functions print the same text if they run the same prints on the same numbers.
LogicalResult SymbolicRunner::runPrint(Operation *op) {
  raw_string_ostream(path.form) << op->getName() << op->getAttrDictionary();
  size_t numEarlier = path.outputs.size();
  for (Value operand : op->getOperands())
    if (!addOutput(interpreter[operand], operand.getType(), looseness.printed))
      return interpreter.fail(RunOutcome::Unsupported) << "prints what has no formula";
  for (size_t number = numEarlier; number < path.outputs.size(); ++number)
    undefinedIf(path.outputs[number].number.isPoison);
  return success();
}

bool hasSortedElements(Type type) {
  std::optional<ScalarType> scalar = ScalarType::get(getElementTypeOrSelf(type));
  return scalar && hasSort(*scalar);
}

bool isPrint(Operation *op) {
  auto call = dyn_cast<func::CallOp>(op);
  if (!call || op->getNumResults() != 0)
    return isa<vector::PrintOp>(op);
  auto callee = cast<FunctionOpInterface>(cast<CallOpInterface>(op).resolveCallable());
  return callee.isExternal() && detail::isRunnerFunction(callee);
}

LogicalResult SymbolicRunner::runOp(Operation *op, function_ref<LogicalResult()> runAsUsual) {
  auto isUnknownValue = [&](Value value) { return isUnknown(value); };
  bool isArithmetic = op->hasTrait<HasScalarKernel>();
  if (isArithmetic && none_of(op->getOperands(), [&](Value operand) { return hasUnknowns(operand); }))
    return runAsUsual();
  if (!canRunOnUnknowns(op) || (isa<func::CallIndirectOp>(op)))
    return interpreter.fail(RunOutcome::Unsupported) << "has no formula";
  if (isPrint(op))
    return runPrint(op);

  // One condition that chooses between whole arrays is a decision.
  bool choosesWhole = isa<arith::SelectOp>(op) && isa<ShapedType>(op->getResult(0).getType()) &&
                      !isa<ShapedType>(op->getOperand(0).getType());
  if (isArithmetic && !choosesWhole)
    return runArithmetic(op);
  if (choosesWhole ||
      isa<affine::AffineMapOp, affine::AffineLinearizeIndexOp, affine::AffineDelinearizeIndexOp>(op))
    for (Value operand : op->getOperands())
      if (!isa<ShapedType>(operand.getType()))
        settle(operand);

  auto isMergeable = [](Type type) {
    auto shaped = dyn_cast<ShapedType>(type);
    return hasSortedElements(type) && (!shaped || (shaped.hasStaticShape() && !isa<MemRefType>(type)));
  };
  if (auto branch = dyn_cast<scf::IfOp>(op); branch && isUnknown(branch.getCondition()) &&
                                             !unmergeable.contains(op) && isMemoryEffectFree(op) &&
                                             all_of(op->getResultTypes(), isMergeable))
    return runBothArms(branch);

  if (isa<tensor::ExtractOp, memref::LoadOp, tensor::InsertOp, memref::StoreOp>(op)) {
    unsigned arrayOperand = isa<tensor::InsertOp, memref::StoreOp>(op) ? 1 : 0;
    if (any_of(op->getOperands().drop_front(arrayOperand + 1), isUnknownValue) &&
        hasSortedElements(op->getOperand(arrayOperand).getType()))
      return runAccess(op, arrayOperand);
  }

  // A switch sees a stand-in for all the values that are no case, which nothing else may see.
  if (isa<cf::SwitchOp, scf::IndexSwitchOp>(op) && isUnknown(op->getOperand(0))) {
    Value flag = op->getOperand(0);
    Element unknown = interpreter[flag].element;
    auto jump = dyn_cast<cf::SwitchOp>(op);
    detail::Numbers cases;
    if (!jump)
      append_range(cases, cast<scf::IndexSwitchOp>(op).getCases());
    else if (jump.getCaseValuesAttr())
      cases = detail::getNumbers(jump.getCaseValuesAttr());
    settleAmong(flag, cases);
    Element settled = std::exchange(interpreter[flag].element, unknown);
    if (failed(interpreter.checkDefined(settled, "the flag")))
      return failure();
    size_t taken =
        (find(cases, settled.bits) - cases.begin() + 1) % (cases.size() + 1); // The default is first.
    return jump ? interpreter.branchTo(taken) : detail::runForResults(op->getRegion(taken), interpreter);
  }
  return FunctionRunner::runOp(op, runAsUsual);
}

// Paths.

bool SymbolicRunner::addOutput(const RuntimeValue &value, Type type, bool isLoose) {
  if (!hasSortedElements(type) || (value.array && value.array->size() > kMaxElements))
    return false;
  Type elementType = getElementTypeOrSelf(type);
  raw_string_ostream form(path.form);
  form << ' ' << elementType;
  if (!value.array) {
    path.outputs.push_back({read(value.element, type), isLoose});
  } else if (value.array->isDeallocated()) {
    form << " deallocated";
  } else {
    form << detail::formatIndices(value.array->getShape());
    for (int64_t position = 0; position < value.array->size(); ++position)
      path.outputs.push_back({read(value.array->load(position), elementType), isLoose});
  }
  return true;
}

bool SymbolicRunner::addFinalOutputs(const detail::Behaviour &finished) {
  if (finished.failedAssertion) {
    path.form += " fails: " + *finished.failedAssertion;
    return true;
  }
  path.form += " returns";
  for (auto [i, result] : enumerate(finished.results))
    if (!addOutput(result, function.getResultTypes()[i], looseness.results[i]))
      return false;
  for (auto [i, memory] : enumerate(finished.memory))
    if (memory && !addOutput(memory, space.types[i], looseness.memory[i]))
      return false;
  return true;
}

void SymbolicRunner::addEnding(Summary &summary) {
  auto [entry, isNew] = summary.endings.try_emplace(path.form, Ending{path.condition, path.outputs});
  if (isNew)
    return;
  Ending &ending = entry->second;
  ending.when = formulas.either(ending.when, path.condition);
  for (auto [earlier, own] : zip(ending.outputs, path.outputs))
    earlier.number = choose(formulas, path.condition, own.number, earlier.number);
}

Summary SymbolicRunner::runAllPaths(const detail::Input &model, int64_t &stepsLeft) {
  Summary summary;
  Term isFollowed = kFalse;
  bool isComplete = true;
  answers.clear();
  for (size_t numPaths = 1;; ++numPaths) {
    size_t numUnmergeable = unmergeable.size();
    path = {};
    detail::Behaviour ended = run(model, std::max<int64_t>(stepsLeft, 0));
    stepsLeft -= ended.numSteps;
    if (ended.status == RunOutcome::Finished && !addFinalOutputs(ended)) {
      ended.status = RunOutcome::Unsupported;
      ended.error = "a result is too large, or is no integer or IEEE float";
    }
    if (ended.status == RunOutcome::Unsupported || stepsLeft <= 0 ||
        (ended.status == RunOutcome::OverLimit && answers.empty())) {
      summary.obstacle =
          ended.status == RunOutcome::Unsupported ? ended.error : "it is too large for formulas";
      summary.obstacleLoc = ended.errorLoc;
      return summary;
    }
    if (unmergeable.size() != numUnmergeable)
      return runAllPaths(model, stepsLeft);

    Term isUndefined = ended.status == RunOutcome::Fault ? kTrue : path.isUndefined;
    summary.isUndefined = formulas.either(summary.isUndefined, formulas.both(path.condition, isUndefined));
    if (ended.status == RunOutcome::Finished)
      addEnding(summary);
    if (ended.status == RunOutcome::OverLimit)
      isComplete = false;
    else
      isFollowed = formulas.either(isFollowed, path.condition);

    while (!answers.empty() && !answers.back())
      answers.pop_back();
    if (answers.empty() || numPaths == kMaxPaths)
      break;
    answers.back() = false;
  }
  summary.isCutShort = isComplete && answers.empty() ? kFalse : formulas.negate(isFollowed);
  return summary;
}

} // namespace

Summary summarize(FunctionOpInterface function, const detail::InputSpace &space,
                  const detail::Looseness &looseness, const detail::Input &model, const Unknowns &unknowns,
                  Formulas &formulas, int64_t &stepsLeft) {
  return SymbolicRunner(function, space, looseness, unknowns, formulas).runAllPaths(model, stepsLeft);
}

} // namespace minir::check
