// A pass: one transformation or check, run on an op by a pass manager.
//
//   struct CountOps : PassWrapper<CountOps, OperationPass<func::FuncOp>> {
//     StringRef getArgument() const override { return "count-ops"; }
//     void runOnOperation() override { ... getOperation() ... }
//   };
//
// A pass may change its op and everything inside, and nothing else. Unlike in MLIR there are no threads, so
// one instance of a pass sees every op in turn, and the pass manager never copies it.

#pragma once

#include "minir/IR/DialectRegistry.h"
#include "minir/IR/Operation.h"
#include "minir/Pass/AnalysisManager.h"
#include "minir/Pass/PassOptions.h"
#include "minir/Pass/PassRegistry.h"

#include <memory>

namespace minir {

class Explanations;
class OpPassManager;

namespace detail {
class PipelineRunner;

/// What a pass knows only while it runs.
struct PassExecutionState {
  Operation *op;
  AnalysisManager analyses;
  PipelineRunner &runner;
  PreservedAnalyses preserved = {};
  bool failed = false;
};
} // namespace detail

class Pass : public detail::PassOptions {
public:
  virtual ~Pass() = default;

  TypeID getTypeID() const { return typeID; }
  /// The name in reports; by default that of the class.
  virtual StringRef getName() const = 0;
  /// The name on the command line and in pipelines.
  virtual StringRef getArgument() const { return ""; }
  virtual StringRef getDescription() const { return ""; }
  /// The one kind of op that this pass runs on, if there is one.
  std::optional<StringRef> getOpName() const { return opName; }
  /// Names the dialects whose ops the pass may create. They are loaded before it runs.
  virtual void getDependentDialects(DialectRegistry &) const {}

  /// For --explain: says why the pass, with its options, would leave the IR in `root` as it is. Changes
  /// nothing, and returns false if the pass has no such reasons to give.
  virtual bool explain(Operation * /*root*/, Explanations &) { return false; }

  /// Sets the options from text such as `a=1 b=x,y`, reporting errors to the handler.
  virtual LogicalResult initializeOptions(StringRef options,
                                          function_ref<LogicalResult(const Twine &)> errorHandler);
  void printAsTextualPipeline(raw_ostream &os) const;
  /// A copy, with the same values in its options.
  std::unique_ptr<Pass> clone() const;

  /// A counter that `PassManager::enableStatistics` reports: `Statistic erased{this, "erased", "Ops
  /// erased"}`.
  class Statistic {
  public:
    Statistic(Pass *owner, const char *name, const char *description) : name(name), description(description) {
      owner->statistics.push_back(this);
    }
    Statistic(const Statistic &) = delete;
    const char *getName() const { return name; }
    const char *getDesc() const { return description; }
    uint64_t getValue() const { return value; }
    operator uint64_t() const { return value; }
    uint64_t operator=(uint64_t newValue) { return value = newValue; }
    uint64_t operator+=(uint64_t amount) { return value += amount; }
    uint64_t operator++() { return ++value; }
    uint64_t operator++(int) { return value++; }

  private:
    const char *name, *description;
    uint64_t value = 0;
  };
  ArrayRef<Statistic *> getStatistics() const { return statistics; }

protected:
  explicit Pass(TypeID typeID, std::optional<StringRef> opName = std::nullopt)
      : typeID(typeID), opName(opName) {}
  Pass(const Pass &other) : Pass(other.typeID, other.opName) {}

  virtual void runOnOperation() = 0;
  /// Called once per context before the first run: the place to build pattern sets.
  virtual LogicalResult initialize(MLIRContext *) { return success(); }
  virtual bool canScheduleOn(Operation *op) const;
  /// A copy, for `clone`. minir itself needs none.
  virtual std::unique_ptr<Pass> clonePass() const;

  Operation *getOperation() { return getPassState().op; }
  MLIRContext &getContext() { return *getOperation()->getContext(); }
  /// Stops the pipeline after this pass, which should have emitted an error.
  void signalPassFailure() { getPassState().failed = true; }
  /// Runs another pipeline, now, on the current op or one inside it.
  LogicalResult runPipeline(OpPassManager &pipeline, Operation *op);

  AnalysisManager getAnalysisManager() { return getPassState().analyses; }
  template <typename Analysis> Analysis &getAnalysis() {
    return getAnalysisManager().getAnalysis<Analysis>();
  }
  template <typename Analysis> Analysis &getChildAnalysis(Operation *child) {
    return getAnalysisManager().getChildAnalysis<Analysis>(child);
  }
  template <typename Analysis> auto getCachedAnalysis() {
    return getAnalysisManager().getCachedAnalysis<Analysis>();
  }
  template <typename Analysis> auto getCachedChildAnalysis(Operation *child) {
    return getAnalysisManager().getCachedChildAnalysis<Analysis>(child);
  }
  template <typename Analysis> auto getCachedParentAnalysis(Operation *parent = nullptr) {
    return getAnalysisManager().getCachedParentAnalysis<Analysis>(parent ? parent
                                                                         : getOperation()->getParentOp());
  }
  /// Declares that the IR is unchanged, which also spares verifying it again.
  void markAllAnalysesPreserved() { getPassState().preserved.preserveAll(); }
  template <typename... Analyses> void markAnalysesPreserved() {
    getPassState().preserved.preserve<Analyses...>();
  }

private:
  friend detail::PipelineRunner;
  detail::PassExecutionState &getPassState();

  TypeID typeID;
  std::optional<StringRef> opName;
  SmallVector<Statistic *> statistics;
  detail::PassExecutionState *state = nullptr;
  MLIRContext *initializedFor = nullptr;
};

/// A pass on ops of one kind, or with `OperationPass<>` on any op.
template <typename OpT = void> class OperationPass : public Pass {
protected:
  OperationPass(TypeID typeID) : Pass(typeID, StringRef(OpT::getOperationName())) {}
  OpT getOperation() { return OpT(Pass::getOperation()); }
  template <typename Analysis> Analysis &getAnalysis() {
    return getAnalysisManager().template getAnalysis<Analysis, OpT>();
  }
};

template <> class OperationPass<void> : public Pass {
protected:
  OperationPass(TypeID typeID) : Pass(typeID) {}
};

/// A pass on the ops that implement an interface.
template <typename Interface> class InterfacePass : public Pass {
protected:
  InterfacePass(TypeID typeID) : Pass(typeID) {}
  bool canScheduleOn(Operation *op) const final { return isa<Interface>(op); }
  Interface getOperation() { return cast<Interface>(Pass::getOperation()); }
};

/// Supplies the identity and the name of `Derived`, a pass of the kind `Base`.
template <typename Derived, typename Base> class PassWrapper : public Base {
public:
  static bool classof(const Pass *pass) { return pass->getTypeID() == TypeID::get<Derived>(); }
  StringRef getName() const override { return getTypeName<Derived>(); }

protected:
  PassWrapper() : Base(TypeID::get<Derived>()) {}

#ifdef mlir // Only MLIR asks of every pass that it can be copied.
  std::unique_ptr<Pass> clonePass() const override {
    if constexpr (std::is_copy_constructible_v<Derived>)
      return std::make_unique<Derived>(static_cast<const Derived &>(*this));
    else
      return Base::clonePass();
  }
#endif
};

} // namespace minir
