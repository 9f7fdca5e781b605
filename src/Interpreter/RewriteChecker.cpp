// When to run which function, and what to say about it.
//
// Invariant: the Behaviour kept for a function is that of its last valid state, so each rewrite costs one
// round of runs, and a difference is the fault of what happened since.
#include "minir/Interpreter/RewriteChecker.h"

#include "Interpreter/Behaviour.h"
#include "minir/IR/Verifier.h"
#include "minir/Pass/Pass.h"
#include "minir/Pass/PassInstrumentation.h"

namespace minir {

struct RewriteChecker::Impl {
  /// A rewrite may make a function slower, so the runs after one are given more steps.
  explicit Impl(const Options &options)
      : options(options), interpreter({.maxSteps = std::min(options.maxSteps, INT64_MAX / 4) * 4,
                                       .maxJumps = std::min(options.maxSteps, INT64_MAX / 4) * 4}) {}
  struct Culprit {
    std::string name;
    Location loc;
    bool isOneStep = false;
  };
  struct Record {
    std::unique_ptr<detail::Behaviour> behaviour;
    bool wasInvalid = false;
  };
  /// A rewrite may replace the op, so a function is known by its parent and its name.
  using Key = std::pair<Operation *, StringAttr>;

  /// Checks the function around `scope`, or else those in it. Without a culprit, it only records them afresh.
  void visit(Operation *scope, const Culprit *culprit);
  /// What has changed since the last look is the work of the running pass, or else none of our business.
  void catchUp(Operation *scope) { visit(scope, runningPasses.empty() ? nullptr : &runningPasses.back()); }
  void check(FunctionOpInterface function, const Culprit *culprit);
  void warnUnchecked(FunctionOpInterface function, const Twine &since, StringRef reason);
  void report(FunctionOpInterface function, const Culprit &culprit,
              const detail::Behaviour::Difference &difference, bool wasInvalid);
  struct Instrumentation;

  Options options;
  Interpreter interpreter;
  DenseMap<Key, Record> records;
  DenseSet<Key> warned;
  SmallVector<Culprit, 1> runningPasses;
  SmallVector<Operation *, 1> roots;
  /// For each running step, what it may change; null if that has been erased.
  SmallVector<Operation *, 1> stepScopes;
  bool hasFoundDifference = false, hasSkippedSteps = false;
};

static Operation *getFunctionAround(Operation *op) {
  return op->getParentOfType<FunctionOpInterface>().getOperation();
}

void RewriteChecker::Impl::visit(Operation *scope, const Culprit *culprit) {
  if (Operation *function = getFunctionAround(scope))
    scope = function;
  scope->walk<WalkOrder::PreOrder>([&](FunctionOpInterface function) {
    if (!hasFoundDifference && !function.isExternal())
      check(function, culprit);
    return WalkResult::skip();
  });
}

void RewriteChecker::Impl::check(FunctionOpInterface function, const Culprit *culprit) {
  Record &record = records[{function->getParentOp(), function.getNameAttr()}];
  if (!culprit)
    record = {};
  if (record.behaviour && !record.behaviour->getObstacle().empty())
    return;
  if (record.behaviour && record.behaviour->isOverBudget() && culprit->isOneStep) {
    hasSkippedSteps = true;
    return warnUnchecked(function, " one by one any more",
                         "there are too many; the rest are checked together");
  }
  // A driver may pass through invalid IR, which cannot be run. Then the next valid state is checked.
  if (ScopedDiagnosticHandler silence(function.getContext(), [](Diagnostic &) {}); failed(verify(function)))
    return void(record.wasInvalid = true);
  bool wasInvalid = std::exchange(record.wasInvalid, false);

  if (record.behaviour && record.behaviour->getType() == function.getFunctionType()) {
    if (auto difference = record.behaviour->update(function, interpreter))
      report(function, *culprit, *difference, wasInvalid);
    else if (!record.behaviour->getObstacle().empty())
      warnUnchecked(function, " from " + culprit->name + " on", record.behaviour->getObstacle());
    return;
  }
  if (record.behaviour)
    emitWarning(function.getLoc()) << culprit->name << " is not checked in @" << function.getName()
                                   << ": it changes the function's type";
  record.behaviour = std::make_unique<detail::Behaviour>(function, interpreter, options);
  if (!record.behaviour->getObstacle().empty())
    warnUnchecked(function, "", record.behaviour->getObstacle());
}

void RewriteChecker::Impl::warnUnchecked(FunctionOpInterface function, const Twine &since, StringRef reason) {
  if (warned.insert({function->getParentOp(), function.getNameAttr()}).second)
    emitWarning(function.getLoc()) << "rewrites of @" << function.getName() << " are not checked" << since
                                   << ": " << reason;
}

void RewriteChecker::Impl::report(FunctionOpInterface function, const Culprit &culprit,
                                  const detail::Behaviour::Difference &difference, bool wasInvalid) {
  hasFoundDifference = true;
  InFlightDiagnostic error = emitError(culprit.loc);
  error << culprit.name << " changes what @" << function.getName() << " computes: " << difference.what;
  if (difference.faultLoc)
    error.attachNote(difference.faultLoc) << "it fails here";
  if (wasInvalid)
    error.attachNote() << "the function was invalid before this rewrite, so an earlier one may be at fault";
  for (auto [number, argument] : enumerate(difference.arguments)) {
    std::string text;
    raw_string_ostream os(text);
    printValue(argument, os);
    constexpr size_t kMaxLength = 2000;
    error.attachNote(UnknownLoc::get(function.getContext()))
        << "argument #" << number << " is " << StringRef(text).rtrim().take_front(kMaxLength)
        << (text.size() > kMaxLength ? "..." : "");
  }
}

struct RewriteChecker::Impl::Instrumentation : PassInstrumentation {
  explicit Instrumentation(Impl &checker) : checker(checker) {}
  void runBeforePass(Pass *pass, Operation *op) override {
    StringRef name = pass->getArgument().empty() ? pass->getName() : pass->getArgument();
    checker.catchUp(op);
    checker.runningPasses.push_back({"the pass '" + name.str() + "'", op->getLoc()});
  }
  void runAfterPass(Pass *, Operation *op) override {
    checker.visit(op, &checker.runningPasses.back());
    checker.runningPasses.pop_back();
  }
  void runAfterPassFailed(Pass *, Operation *) override { checker.runningPasses.pop_back(); }
  Impl &checker;
};

RewriteChecker::RewriteChecker(const Options &options) : impl(std::make_unique<Impl>(options)) {}
RewriteChecker::~RewriteChecker() = default;
bool RewriteChecker::hasFoundDifference() const { return impl->hasFoundDifference; }

std::unique_ptr<PassInstrumentation> RewriteChecker::createInstrumentation() {
  return std::make_unique<Impl::Instrumentation>(*impl);
}

void RewriteChecker::notifyDriverBegin(Operation *root) {
  if (impl->roots.empty())
    impl->catchUp(root);
  impl->roots.push_back(root);
}

void RewriteChecker::notifyDriverEnd(Operation *root) {
  impl->roots.pop_back();
  Impl::Culprit culprit = {"one of the rewrites that were checked together", root->getLoc()};
  if (impl->roots.empty() && impl->hasSkippedSteps) {
    impl->hasSkippedSteps = false;
    impl->visit(root, &culprit);
  }
}

void RewriteChecker::notifyStepBegin(const RewriteStep &step) {
  Operation *function = getFunctionAround(step.op);
  impl->stepScopes.push_back(function ? function : impl->roots.back());
}

void RewriteChecker::notifyOperationErased(Operation *op) {
  for (Operation *&scope : impl->stepScopes)
    scope = scope == op ? nullptr : scope;
}

LogicalResult RewriteChecker::notifyStepEnd(const RewriteStep &step, bool succeeded) {
  Operation *scope = impl->stepScopes.pop_back_val();
  // A driver that a pattern runs works on half-finished IR, and is checked as a part of that pattern.
  if (succeeded && impl->stepScopes.empty()) {
    Impl::Culprit culprit = {(step.kind == RewriteStep::Kind::Pattern ? "the pattern '" : "the step '") +
                                 step.name.str() + "' on '" + step.opName.getStringRef().str() + "'",
                             step.loc, /*isOneStep=*/true};
    impl->visit(scope ? scope : impl->roots.back(), &culprit);
  }
  return failure(impl->hasFoundDifference);
}

} // namespace minir
