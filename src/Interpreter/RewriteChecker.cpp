// When to run which function, and what to say about it.
//
// Invariant: the Snapshot kept for a function is that of its last valid state, so a difference is the fault
// of what happened since. None is kept while no driver or pass runs, since the checker may outlive the
// context.
#include "minir/Interpreter/RewriteChecker.h"

#include "Interpreter/Comparison.h"
#include "Rewrite/NotChecked.h"
#include "minir/IR/OperationEquivalence.h"
#include "minir/IR/Verifier.h"
#include "minir/Pass/Pass.h"
#include "minir/Pass/PassInstrumentation.h"

namespace minir {

struct RewriteChecker::Impl {
  explicit Impl(const Options &options) : options(options) {}
  struct Culprit {
    std::string name;
    Location loc;
    bool isOneStep = false;
  };
  struct Record {
    std::unique_ptr<detail::Snapshot> snapshot;
    detail::Comparison::Samples samples;
    int64_t numSteps = 0; ///< Of all its runs so far.
    bool wasInvalid = false, wasCompared = false, isGivenUp = false, needsDistinctMemRefs = false;
  };
  /// A rewrite may replace the op, so a function is known by its parent and its name.
  using Key = std::pair<Operation *, StringAttr>;

  /// Checks the function around `scope`, or else those in it. Without a culprit, it only records them afresh.
  void visit(Operation *scope, const Culprit *culprit);
  /// What has changed since the last look is the work of the running pass, or else none of our business.
  void catchUp(Operation *scope) { visit(scope, runningPasses.empty() ? nullptr : &runningPasses.back()); }
  void check(FunctionOpInterface function, const Culprit *culprit);
  void judge(FunctionOpInterface function, Record &record, const Culprit &culprit);
  Verdict test(FunctionOpInterface function, Record &record, const Options &own);
  void warnUnchecked(FunctionOpInterface function, const Twine &since, StringRef reason);
  void report(InFlightDiagnostic diagnostic, const Verdict &verdict, bool wasInvalid);
  void forgetIfIdle() {
    if (roots.empty() && runningPasses.empty())
      records.clear();
  }
  struct Instrumentation;

  Options options;
  int64_t counts[Verdict::Wrong + 1] = {};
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
    record = Record();
  if (record.isGivenUp) {
    counts[Verdict::Unchecked] += culprit->isOneStep;
    return;
  }
  if (record.numSteps / 100 > options.maxSteps && culprit->isOneStep) {
    hasSkippedSteps = true;
    return warnUnchecked(function, " one by one any more",
                         "there are too many; the rest are checked together");
  }
  // A driver may pass through invalid IR, which cannot be run. Then the next valid state is checked.
  if (ScopedDiagnosticHandler silence(function.getContext(), [](Diagnostic &) {}); failed(verify(function))) {
    record.wasInvalid = true;
    return;
  }
  if (record.snapshot && record.snapshot->function.getFunctionType() != function.getFunctionType()) {
    emitWarning(function.getLoc()) << culprit->name << " is " << detail::kNotChecked << " in @"
                                   << function.getName() << ": it changes the function's type";
    ++counts[Verdict::Unchecked];
    record.samples.clear();
  } else if (record.snapshot) {
    judge(function, record, *culprit);
  }
  record.wasInvalid = false;
  record.snapshot = std::make_unique<detail::Snapshot>(function);
}

Verdict RewriteChecker::Impl::test(FunctionOpInterface function, Record &record, const Options &own) {
  constexpr int64_t kNumInputs = 300, kCheapSteps = 40'000;
  detail::Comparison comparison(record.snapshot->function, function, own, record.samples);
  comparison.test(kNumInputs, kCheapSteps);
  record.numSteps += comparison.getNumSteps();
  return comparison.getVerdict();
}

void RewriteChecker::Impl::judge(FunctionOpInterface function, Record &record, const Culprit &culprit) {
  // Verifying, copying and planning an op take the time of many steps.
  constexpr int64_t kStepsToPrepareOp = 200;
  function.walk([&](Operation *) { record.numSteps += kStepsToPrepareOp; });
  // One that has not changed is run only to find out whether it can be.
  bool isUnchanged = OperationEquivalence::isEquivalentTo(record.snapshot->function, function,
                                                          OperationEquivalence::IgnoreLocations);
  Options own = options;
  own.triesOverlaps &= !record.needsDistinctMemRefs;
  Verdict verdict = own.judge && !isUnchanged ? own.judge(record.snapshot->function, function, own)
                                              : test(function, record, own);
  std::string name = "@" + function.getName().str();
  // A pass may have been told that memrefs are distinct, so this is only a warning.
  if (verdict.needsOverlap && own.triesOverlaps) {
    report(emitWarning(culprit.loc) << culprit.name << " changes what " << name
                                    << " computes if memrefs overlap, which is " << detail::kNotChecked
                                    << " from here on: " << verdict.reason,
           verdict, record.wasInvalid);
    record.needsDistinctMemRefs = true;
    return judge(function, record, culprit);
  }
  counts[verdict.kind] += !isUnchanged;
  if (verdict.kind == Verdict::Wrong) {
    hasFoundDifference = true;
    report(emitError(culprit.loc) << culprit.name << " changes what " << name
                                  << " computes: " << verdict.reason,
           verdict, record.wasInvalid);
  } else if (verdict.kind == Verdict::Unchecked) {
    record.isGivenUp = true;
    warnUnchecked(function, record.wasCompared ? " from " + culprit.name + " on" : "", verdict.reason);
  } else if (verdict.kind == Verdict::Tested && own.judge && !isUnchanged) {
    emitRemark(culprit.loc) << culprit.name << " is tested in " << name
                            << ", but not proved: " << verdict.reason;
  }
  record.wasCompared = true;
}

void RewriteChecker::Impl::warnUnchecked(FunctionOpInterface function, const Twine &since, StringRef reason) {
  if (warned.insert({function->getParentOp(), function.getNameAttr()}).second)
    emitWarning(function.getLoc()) << "rewrites of @" << function.getName() << " are " << detail::kNotChecked
                                   << since << ": " << reason;
}

void RewriteChecker::Impl::report(InFlightDiagnostic diagnostic, const Verdict &verdict, bool wasInvalid) {
  if (verdict.loc)
    diagnostic.attachNote(verdict.loc) << "it fails here";
  if (wasInvalid)
    diagnostic.attachNote()
        << "the function was invalid before this rewrite, so an earlier one may be at fault";
  Location nowhere = UnknownLoc::get(diagnostic.getUnderlyingDiagnostic()->getLocation().getContext());
  for (const Verdict::NamedValue &each : verdict.input)
    diagnostic.attachNote(nowhere) << each.name << " is " << each.value;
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
    leavePass();
  }
  void runAfterPassFailed(Pass *, Operation *) override { leavePass(); }
  void leavePass() {
    checker.runningPasses.pop_back();
    checker.forgetIfIdle();
  }
  Impl &checker;
};

RewriteChecker::RewriteChecker(const Options &options) : impl(std::make_unique<Impl>(options)) {}
RewriteChecker::~RewriteChecker() = default;
bool RewriteChecker::hasFoundDifference() const { return impl->hasFoundDifference; }
int64_t RewriteChecker::getCount(Verdict::Kind kind) const { return impl->counts[kind]; }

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
  impl->forgetIfIdle();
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
    step.withSettledIR([&] { impl->visit(scope ? scope : impl->roots.back(), &culprit); });
  }
  return failure(impl->hasFoundDifference);
}

} // namespace minir
