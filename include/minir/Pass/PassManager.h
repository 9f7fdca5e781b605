// Pipelines of passes, nested as the ops that they run on are.
//
//   PassManager manager(&context);
//   manager.addNestedPass<func::FuncOp>(createCSEPass());
//   if (failed(manager.run(module))) ...
//
// A nested pipeline runs on the direct children of the enclosing op, which must be isolated from above. Each
// child goes through all the adjacent nested pipelines before the next child starts.

#pragma once

#include "minir/IR/OpPrintingFlags.h"
#include "minir/Pass/Pass.h"
#include "minir/Pass/PassInstrumentation.h"

namespace minir {

/// A list of passes and nested pipelines, anchored on one kind of op or on `any`.
class OpPassManager {
public:
  /// What `addPass` does with a pass for another kind of op: nest it, or stop with an error.
  enum class Nesting { Implicit, Explicit };

  explicit OpPassManager(StringRef anchor = getAnyOpAnchorName(), Nesting nesting = Nesting::Explicit);
  /// A copy is a list of its own, which runs the same instances of the passes.
  OpPassManager(const OpPassManager &other);
  OpPassManager &operator=(const OpPassManager &other) { return *this = OpPassManager(other); }
  OpPassManager(OpPassManager &&) noexcept;
  OpPassManager &operator=(OpPassManager &&) noexcept;
  ~OpPassManager();

  void addPass(std::unique_ptr<Pass> pass);
  /// Appends a pipeline for the children called `opName`, and returns it.
  OpPassManager &nest(StringRef opName);
  template <typename OpT> OpPassManager &nest() { return nest(OpT::getOperationName()); }
  /// Appends a pipeline for every isolated child on which all of its passes can run.
  OpPassManager &nestAny() { return nest(getAnyOpAnchorName()); }
  template <typename OpT> void addNestedPass(std::unique_ptr<Pass> pass) {
    nest<OpT>().addPass(std::move(pass));
  }

  size_t size() const { return steps.size(); }
  bool empty() const { return steps.empty(); }
  void clear();
  static StringRef getAnyOpAnchorName() { return "any"; }
  StringRef getOpAnchorName() const { return anchor; }
  std::optional<StringRef> getOpName() const;
  Nesting getNesting() const { return nesting; }
  void setNesting(Nesting newNesting) { nesting = newNesting; }

  /// Visits the passes in order, the nested ones too.
  void walkPasses(function_ref<void(Pass &)> visit) const;
  void getDependentDialects(DialectRegistry &registry) const;
  /// Prints what `parsePassPipeline` reads.
  void printAsTextualPipeline(raw_ostream &os) const;
  void dump() const;

private:
  friend detail::PipelineRunner;
  /// Exactly one of the two is set.
  struct Step {
    std::shared_ptr<Pass> pass;
    std::unique_ptr<OpPassManager> nested;
  };
  std::string anchor;
  Nesting nesting;
  SmallVector<Step, 2> steps;
};

/// The outermost pipeline, which can be run and instrumented.
class PassManager : public OpPassManager {
public:
  PassManager(MLIRContext *context, StringRef anchor = getAnyOpAnchorName(),
              Nesting nesting = Nesting::Explicit);
  PassManager(OperationName anchor, Nesting nesting = Nesting::Explicit);
  PassManager(PassManager &&) noexcept;
  PassManager &operator=(PassManager &&) noexcept;
  ~PassManager();
  template <typename OpT> static PassManager on(MLIRContext *context, Nesting nesting = Nesting::Explicit) {
    return PassManager(context, OpT::getOperationName(), nesting);
  }

  /// Runs the passes in order, up to the first that fails or leaves invalid IR.
  LogicalResult run(Operation *op);
  MLIRContext *getContext() const { return context; }

  /// Whether to verify the IR after each pass; on by default.
  void enableVerifier(bool enabled = true) { verifyPasses = enabled; }
  void addInstrumentation(std::unique_ptr<PassInstrumentation> instrumentation);

  using PassFilter = Function<bool(Pass *, Operation *)>;
  static bool always(Pass *, Operation *) { return true; }
  /// Prints the IR around the passes that the filters accept; a null filter accepts none.
  void enableIRPrinting(PassFilter shouldPrintBeforePass = always, PassFilter shouldPrintAfterPass = always,
                        bool printModuleScope = true, bool printAfterOnlyOnChange = true,
                        bool printAfterOnlyOnFailure = false, raw_ostream &out = errs(),
                        OpPrintingFlags flags = OpPrintingFlags());
  /// Adds the time of each pass to `report`.
  void enableTiming(TimingReport &report);
  /// Prints the time of each pass to `errs()` when this manager is destroyed.
  void enableTiming();
  /// Prints the passes' statistics, and those of their patterns, to `out` after each run.
  void enableStatistics(raw_ostream &out = errs()) { statisticsStream = &out; }

private:
  friend detail::PipelineRunner;
  MLIRContext *context;
  bool verifyPasses = true;
  raw_ostream *statisticsStream = nullptr;
  SmallVector<std::unique_ptr<PassInstrumentation>, 2> instrumentations;
};

} // namespace minir
