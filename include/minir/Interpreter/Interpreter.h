// Runs functions: `FailureOr<SmallVector<Attribute>> results = interpretFunction(function, arguments);`.
//
// The interpreter knows minir's own dialects. Any other op runs if it has InterpretableOpInterface, which
// reads the op's operands from the Interpreter and sets its results there:
//
//   LogicalResult TwiceOp::interpret(Interpreter &interpreter) {
//     return interpreter.setInteger(getResult(), 2 * interpreter.getInteger(getInput()));
//   }
//
// The first error ends the run. It is reported at the op that is running, and later ones are dropped, so an
// op need not check every read. The IR must be valid, and must not change during a run.
#pragma once

#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Interpreter/RuntimeValue.h"

namespace minir {

class Interpreter;

/// A terminator needs this only if it has successors. Any other is read by the op whose region it ends.
struct InterpretableOpInterface : OpInterface<InterpretableOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((LogicalResult, interpret, Interpreter &));
};

struct InterpreterLimits {
  /// Ops run plus elements written.
  int64_t maxSteps = 20'000'000'000;
  /// Loop iterations, branches and calls. The loops of a linalg op are bounded, and count only as steps.
  int64_t maxJumps = 50'000'000;
  int64_t maxCallDepth = 2000;
  /// The memory of all arrays that are alive at once.
  int64_t maxBytes = int64_t(2) << 30;
};

/// What one run of a function did.
struct RunOutcome {
  enum Status {
    Finished,
    Fault,      ///< The program did something undefined, or failed an assertion.
    OverLimit,  ///< It went past one of the InterpreterLimits.
    Unsupported ///< It reached an op, a type or a function that the interpreter cannot run.
  };
  Status status = Finished;
  SmallVector<RuntimeValue, 1> results;
  /// As they are after the run, which may have written to the memrefs among them.
  SmallVector<RuntimeValue, 1> arguments;
  /// If the fault is that two sizes differ, those sizes.
  std::optional<std::pair<int64_t, int64_t>> unequalSizes;
  /// The globals that the run used, by name, as they are after it.
  SmallVector<std::pair<StringAttr, ArrayPtr>, 0> globals;
  int64_t numSteps = 0;
};

namespace detail {
/// Stands between an interpreter and the ops. That is how the checker watches a run, and runs on unknowns.
class RunSupervisor {
public:
  virtual ~RunSupervisor() = default;
  /// May replace the arguments, before the function starts.
  virtual void prepare(MutableArrayRef<RuntimeValue> arguments) = 0;
  virtual LogicalResult runOp(Operation *op, function_ref<LogicalResult()> runAsUsual) = 0;
  /// An op must act on this integer, which is Unknown. Gives it a value, or ends the run.
  virtual void settle(Value) {}
  /// Otherwise arithmetic on defined numbers passes it by.
  bool seesEveryOp = false;
};
} // namespace detail

class Interpreter {
public:
  explicit Interpreter(const InterpreterLimits &limits = {});
  /// This one keeps what it learns about the IR from run to run, so the IR must never change.
  explicit Interpreter(detail::RunSupervisor &supervisor);
  ~Interpreter();
  void setLimits(const InterpreterLimits &newLimits) { limits = newLimits; }

  /// Shaped arguments, memrefs too, are given as elements attributes. What the program prints goes to `os`.
  RunOutcome run(FunctionOpInterface function, ArrayRef<Attribute> arguments, raw_ostream &os);

  // The rest is for ops, while they run. First, values.

  RuntimeValue &operator[](Value value) { return values[value.getId()]; }
  /// The operand's value. If nothing reads it afterwards it is moved out, so that its array can be reused.
  RuntimeValue take(OpOperand &operand);
  /// An integer or index, sign-extended, to act on. One that is not defined is an error.
  int64_t getInteger(Value value);
  /// The entries of `sizes`, with the next of `dynamicSizes` for each that is dynamic.
  SmallVector<int64_t, 4> getIntegers(ArrayRef<int64_t> sizes, ValueRange dynamicSizes);
  SmallVector<int64_t, 4> getIntegers(ValueRange integers);
  Array &getArray(Value value) { return *(*this)[value].array; }
  LogicalResult set(Value value, RuntimeValue contents) {
    (*this)[value] = std::move(contents);
    return status();
  }
  LogicalResult setInteger(Value value, int64_t integer);
  /// What the running op makes of an operand that is not defined.
  Element getPoisonFrom(Element operand);
  /// The value of a constant of that type.
  RuntimeValue fromAttribute(Attribute attribute, Type type, const Twine &what = "its value");
  /// The reverse, with a tensor in place of a memref. Null, after an error, if an element is not defined.
  Attribute toAttribute(const RuntimeValue &value, Type type, const Twine &what);

  // Arrays. These give null after an error.

  ArrayPtr makeUniform(Type elementType, ArrayRef<int64_t> shape, Element element);
  /// A writable array of uninitialised elements.
  ArrayPtr allocate(Type elementType, ArrayRef<int64_t> shape);
  /// The operand's array, or a copy if another value has it too. It may still be uniform.
  ArrayPtr takeUnshared(OpOperand &operand);
  /// The array that an op may update in the operand's place: a memref's own, or an unshared one for a tensor.
  ArrayPtr takeWritable(OpOperand &operand);
  /// The same for a tensor that the caller holds: `tensor` itself if nobody else has it.
  ArrayPtr getWritable(ArrayPtr tensor);
  /// A view of the memory of `source`. It is an error if an element lies outside that memory.
  ArrayPtr makeView(const ArrayPtr &source, Type elementType, ArrayRef<int64_t> shape, Array::Layout layout);
  /// A new array with the same elements.
  ArrayPtr copyArray(const Array &source);
  /// `array`, which is new, or a copy that has the static strides and offset of `type`.
  ArrayPtr layOut(ArrayPtr array, Type type);
  /// The memory of the memref.global of that name. It keeps its contents until the run ends.
  ArrayPtr getGlobal(FlatSymbolRefAttr name);
  /// Has the memory of `array` freed when the running function returns.
  void freeOnReturn(const ArrayPtr &array);
  /// A number for where the memory of `array` starts. The addresses of two allocations are far enough apart.
  uint64_t getAddress(Array &array);

  // Control.

  /// Runs a block whose arguments are set, up to its terminator, which it returns. Null after an error.
  Operation *runBlock(Block &block);
  /// Runs a region from its entry block. `passed` holds the arguments, and then the operands of the
  /// terminator that left the region.
  LogicalResult runRegion(Region &region, SmallVectorImpl<RuntimeValue> &passed);
  /// The same for the body of the function that `callee` names.
  LogicalResult call(SymbolRefAttr callee, SmallVectorImpl<RuntimeValue> &passed);
  /// For a BranchOpInterface: says which successor comes next.
  LogicalResult branchTo(unsigned successor) {
    nextSuccessor = successor;
    return status();
  }
  raw_ostream &getOutput() { return *output; }

  // Errors and limits.

  InFlightDiagnostic fail(RunOutcome::Status kind = RunOutcome::Fault);
  /// Fails with "`what` is `actual`, but must be `expected`" unless they are equal.
  LogicalResult checkSize(int64_t actual, int64_t expected, const Twine &what);
  LogicalResult checkShape(ArrayRef<int64_t> actual, ArrayRef<int64_t> expected, const Twine &what);
  LogicalResult checkDefined(Element element, const Twine &what);
  /// Counts work that an op does by itself.
  LogicalResult spend(int64_t numSteps);
  /// Fails at once if that many steps, which are yet to be counted, would be too many.
  LogicalResult checkAffordable(int64_t numSteps);
  /// Counts a loop iteration.
  LogicalResult countJump();
  /// Failure once there has been an error.
  LogicalResult status() const { return success(outcome.status == RunOutcome::Finished); }

private:
  struct Step;
  struct Plan;
  struct Plans;
  const Plan &getPlan(Block &block);
  void planLastUse(Value value, Plan &plan);
  bool runScalarStep(const Step &step);
  LogicalResult runStep(const Step &step);
  LogicalResult callFunction(FunctionOpInterface function, SmallVectorImpl<RuntimeValue> &passed);
  LogicalResult acquire(Array &array);
  LogicalResult makeWritable(Array &array);

  InterpreterLimits limits;
  detail::RunSupervisor *supervisor = nullptr;
  RunOutcome outcome;
  /// By Value::getId(): what each value holds, and the use that may move it out, if any.
  SmallVector<RuntimeValue, 0> values;
  SmallVector<OpOperand *, 0> lastUses;
  std::unique_ptr<Plans> plans;
  std::shared_ptr<int64_t> bytesInUse;
  SmallVector<Operation *, 0> poisonOrigins;    ///< By the state of an element, less TracedPoison.
  SmallVector<std::weak_ptr<Array>, 0> allocas; ///< Those of the running call.
  uint64_t lastAddress = 0;
  Operation *current = nullptr;
  raw_ostream *output = nullptr;
  const char *stackBase = nullptr;
  int64_t numJumps = 0, callDepth = 0;
  unsigned nextSuccessor = 0;
};

/// Runs `function` and gives its results, which must be defined throughout. Errors go to the context.
MINIR_OWN FailureOr<SmallVector<Attribute>> interpretFunction(FunctionOpInterface function,
                                                              ArrayRef<Attribute> arguments,
                                                              raw_ostream &os = outs(),
                                                              const InterpreterLimits &limits = {});

} // namespace minir
