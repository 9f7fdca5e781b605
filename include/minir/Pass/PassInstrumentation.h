// Hooks around every run of a pass. IR printing and timing are built on them.

#pragma once

#include "minir/Support/LLVM.h"

#include <string>

namespace minir {

class Operation;
class Pass;

/// `before` hooks run in the order in which instrumentations were added, `after` hooks in reverse.
class PassInstrumentation {
public:
  virtual ~PassInstrumentation() = default;
  virtual void runBeforePass(Pass *, Operation *) {}
  virtual void runAfterPass(Pass *, Operation *) {}
  /// Called instead of `runAfterPass` when the pass failed or left invalid IR.
  virtual void runAfterPassFailed(Pass *, Operation *) {}
};

/// Wall time by phase, as `--mlir-timing` prints it. The total runs from construction to printing.
class TimingReport {
public:
  TimingReport();
  /// Starts a phase inside the running one, if any. Phases with the same name and key add up.
  void start(StringRef name, const void *key = nullptr);
  /// Ends the innermost running phase.
  void stop();
  void print(raw_ostream &os) const;

private:
  struct Phase {
    std::string name;
    const void *key;
    size_t depth;
    double seconds;
  };
  double origin;
  SmallVector<Phase, 0> phases;
  SmallVector<size_t> running;
};

} // namespace minir
