// Testing that one function refines another (Verdict.h). This is the one engine behind RewriteChecker and
// minir-check; the prover above it only suggests inputs.
#pragma once

#include "Interpreter/Behaviour.h"
#include "Interpreter/Looseness.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/OwningOpRef.h"
#include "minir/Interpreter/RewriteChecker.h"

namespace minir::detail {

/// A copy of a function and of all that it refers to, in a module of its own.
struct Snapshot {
  explicit Snapshot(FunctionOpInterface original);
  OwningOpRef<ModuleOp> module;
  FunctionOpInterface function;
};

/// How a reason starts if `before` was never defined. " tried" follows, unless all inputs were.
inline constexpr StringRef kFailsAlways = "it fails on every input";

class Comparison {
public:
  /// Arguments whose dynamic sizes fit each other. They are costly to find, and serve again after a rewrite.
  using Samples = std::vector<SmallVector<Attribute>>;
  /// The functions are valid, have bodies, and are of one type. `samples` is filled if it is empty.
  Comparison(FunctionOpInterface before, FunctionOpInterface after, const RewriteChecker::Options &options,
             Samples &samples);

  /// Goes on until it has tried that many inputs or taken that many steps in all. If there are no more inputs
  /// than that, it tries every one.
  void test(int64_t numInputs, int64_t numSteps);
  void tryArguments(ArrayRef<Attribute> arguments);
  void tryInput(const Input &input);
  /// How many inputs there are, if they are few.
  std::optional<int64_t> countAllInputs() const;
  /// Whether further inputs cannot change the verdict.
  bool isSettled() const { return counterexample || hasTriedAll || isStuck; }
  /// The reason of `Tested` is left for the caller.
  Verdict getVerdict();
  int64_t getNumSteps() const { return numStepsTaken; }
  /// Whether there is something that cannot be run.
  bool hasObstacle() const { return obstacle.has_value(); }

  const InputSpace space;
  const Looseness looseness;
  /// False if `after` has fast-math flags of its own, with which it might compute what no run shows.
  const bool canBeProved;

private:
  struct Difference {
    std::string what;
    std::optional<Location> faultLoc = {};
  };
  std::optional<Difference> compareOn(const Input &input);
  std::string compare(const Behaviour &old, const Behaviour &now, const Input &input);
  std::string compare(const RuntimeValue &old, const RuntimeValue &now, Type type, double tolerance);
  bool isRefinedBy(Element old, Element now, Type type, double tolerance);
  void noteUnfinished(const Behaviour &behaviour);
  void findSamples();
  void tryEveryInput(int64_t numInputs, int64_t numSteps);
  void shrink(Input &input);

  RewriteChecker::Options options;
  Samples &samples;
  FunctionRunner before, after;
  std::optional<InputSeries> series;
  std::optional<Input> counterexample;

  int64_t numTried = 0, numCompared = 0, numStepsTaken = 0, longestRun = 0;
  /// Whether some input went without an exact comparison: it ran too long, or rounding was forgiven.
  bool hasGaps = false;
  bool hasTriedAll = false, isStuck = false;
  /// Why something could not be run, and why `before` failed. The latter matters only if it always does.
  std::optional<Difference> obstacle, firstFailure;
};

} // namespace minir::detail
