// What a function does on one input: running it, and saying what came out.
#pragma once

#include "Interpreter/Inputs.h"
#include "minir/Interpreter/Verdict.h"

namespace minir::detail {

struct Behaviour {
  /// To fail an assertion is one way to be Finished, so a Fault is always undefined behaviour.
  RunOutcome::Status status = RunOutcome::Finished;
  std::optional<std::string> failedAssertion;
  SmallVector<RuntimeValue, 1> results;
  /// For each value of the input that is a memref, what is in it at the end.
  SmallVector<ArrayPtr, 0> memory;
  std::string printed;

  std::string error;
  std::optional<Location> errorLoc;
  bool hasUnequalSizes = false;
  int64_t numSteps = 0;
};

/// Runs one function, which must not change meanwhile, on input after input.
class FunctionRunner : public RunSupervisor {
public:
  FunctionRunner(FunctionOpInterface function, const InputSpace &space)
      : function(function), space(space), interpreter(*this) {}
  Behaviour run(const Input &input, int64_t maxSteps);

  const FunctionOpInterface function;

protected:
  void prepare(MutableArrayRef<RuntimeValue> arguments) override;
  LogicalResult runOp(Operation *op, function_ref<LogicalResult()> runAsUsual) override;
  /// Sees the values of the input before they are laid into shared memory.
  virtual void replaceValues(MutableArrayRef<RuntimeValue>) {}

  const InputSpace &space;
  Interpreter interpreter;
  Behaviour behaviour;

private:
  void share(MutableArrayRef<RuntimeValue> values);
  const Input *input = nullptr;
};

/// "7", "poison" or "uninitialised".
std::string describeElement(Element element, Type type);
/// Runs the function once more, and tells the story: the input as it found it, and all that it did.
Verdict::Run describeRun(FunctionOpInterface function, const InputSpace &space, const Input &input,
                         int64_t maxSteps, std::vector<Verdict::NamedValue> &describedInput);

} // namespace minir::detail
