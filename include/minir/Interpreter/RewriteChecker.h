// Checks rewrites by running the function before and after each, as `minir-opt --check-rewrites` does:
//
//   RewriteChecker checker;
//   applyPatternsGreedily(module, patterns, GreedyRewriteConfig().addObserver(&checker));
//
// The first difference is an error that names the pattern, and stops the driver. A rewrite may refine
// (Verdict.h). A function that cannot be run gets a warning, which fails a test of minir/Testing.h.
#pragma once

#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Interpreter/Verdict.h"
#include "minir/Rewrite/RewriteObserver.h"

#include <functional>
#include <memory>

namespace minir {

class PassInstrumentation;

class RewriteChecker : public RewriteObserver {
public:
  struct Options {
    uint64_t seed = 0;
    /// A function that needs more steps of the interpreter for one run is too large. All the runs of one
    /// function together may take 100 times as many.
    int64_t maxSteps = 5'000'000;
    /// The relative error that a float may gain. With 0 they must be equal to the bit, but for the payload of
    /// a NaN. In what depends on an op with fast-math flags, rounding errors always pass.
    double tolerance = 0;
    /// Whether memref arguments also share memory, unless they are `llvm.noalias`.
    bool triesOverlaps = true;
    /// Gives the verdict on each rewrite, in place of the tests. minir/Check/Check.h has one that proves.
    std::function<Verdict(FunctionOpInterface before, FunctionOpInterface after, const Options &)> judge = {};
  };
  RewriteChecker() : RewriteChecker(Options()) {}
  explicit RewriteChecker(const Options &options);
  ~RewriteChecker() override;

  /// For a PassManager, so that what a pass does without a driver is checked as well. It refers to this.
  std::unique_ptr<PassInstrumentation> createInstrumentation();
  bool hasFoundDifference() const;
  /// How many changes of a function have got that verdict.
  int64_t getCount(Verdict::Kind kind) const;

  void notifyDriverBegin(Operation *root) override;
  void notifyDriverEnd(Operation *root) override;
  void notifyStepBegin(const RewriteStep &step) override;
  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override;
  void notifyOperationErased(Operation *op) override;

private:
  struct Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace minir
