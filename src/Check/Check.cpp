// The order of the work: a few tests, the solver, and many more tests if there is still no verdict.
#include "minir/Check/Check.h"

#include "Check/Questions.h"
#include "Check/Solver.h"
#include "Interpreter/Comparison.h"
#include "minir/IR/Verifier.h"
#include "minir/Interfaces/LowerableOpInterface.h"

namespace minir::check {

/// Replaces the ops that have no formula by their lowerings. It is null if there are none, or if that fails.
static std::unique_ptr<detail::Snapshot> lowerOwnOps(FunctionOpInterface function) {
  constexpr int kMaxRounds = 32;
  ScopedDiagnosticHandler silence(function.getContext(), [](Diagnostic &) {});
  auto copy = std::make_unique<detail::Snapshot>(function);
  PatternRewriter rewriter(function.getContext());
  for (int round = 0; round < kMaxRounds; ++round) {
    SmallVector<LowerableOpInterface> due;
    copy->module->walk<WalkOrder::PreOrder>([&](LowerableOpInterface op) {
      if (canRunOnUnknowns(op))
        return WalkResult::advance();
      due.push_back(op);
      return WalkResult::skip();
    });
    if (due.empty())
      return round > 0 && succeeded(verify(*copy->module)) ? std::move(copy) : nullptr;
    for (LowerableOpInterface op : due) {
      rewriter.setInsertionPoint(op);
      if (failed(op.lower(rewriter)))
        return nullptr;
    }
  }
  return nullptr;
}

/// `Proved`, or else `Tested` and why. A counterexample goes to `comparison`, which alone can call it wrong.
static Verdict askAll(const Questions &questions, detail::Comparison &comparison,
                      const CheckOptions &options) {
  Verdict verdict;
  verdict.kind = Verdict::Tested;
  for (const Questions::Question &question : questions.all) {
    Answer answer = askSolver(question.text, questions.getNumVariables(), options);
    verdict.reason = answer.kind == Answer::Found ? question.excuse : answer.text;
    if (answer.kind == Answer::Found)
      comparison.tryInput(questions.getInput(answer.model));
    if (answer.kind != Answer::Impossible)
      return verdict;
  }
  if (!questions.obstacle.empty()) {
    verdict.reason = questions.obstacle;
    verdict.loc = questions.obstacleLoc;
  } else if (comparison.canBeProved) {
    verdict.kind = Verdict::Proved;
    verdict.reason = "by " + verdict.reason;
  }
  return verdict;
}

static Verdict testAndProve(FunctionOpInterface before, FunctionOpInterface after,
                            function_ref<Questions(const detail::Comparison &)> makeQuestions,
                            const CheckOptions &options) {
  constexpr int64_t kNumFirstInputs = 1000, kStepsPerInput = 300, kPatienceForAll = 16;
  int64_t numInputs = std::min<int64_t>(options.numInputs, INT32_MAX);
  detail::Comparison::Samples samples;
  detail::Comparison comparison(before, after, options.tests, samples);
  auto test = [&](int64_t count) { comparison.test(count, count * kStepsPerInput); };
  int64_t numAll = comparison.countAllInputs().value_or(INT64_MAX);
  for (ArrayRef<Attribute> arguments : options.inputs)
    comparison.tryArguments(arguments);
  test(numAll <= numInputs ? numInputs : std::min(numInputs, kNumFirstInputs));

  Verdict tested = comparison.getVerdict();
  bool isDecided =
      tested.kind == Verdict::Wrong || tested.kind == Verdict::Proved || comparison.hasObstacle();
  if (isDecided && !options.smt)
    return tested;
  Questions questions = makeQuestions(comparison);
  for (size_t number = 0; options.smt && number < questions.all.size(); ++number)
    *options.smt << questions.all[number].text << "(reset)\n";
  if (isDecided)
    return tested;

  Verdict proof = askAll(questions, comparison, options);
  if (proof.kind != Verdict::Proved)
    test(numAll <= kPatienceForAll * numInputs ? std::max(numAll, numInputs) : numInputs);
  tested = comparison.getVerdict();
  if (tested.kind != Verdict::Tested && proof.kind != Verdict::Proved)
    return tested;
  if (!comparison.canBeProved)
    proof.reason = "the rewrite adds fast-math flags, whose effect no run shows";
  else if (tested.kind == Verdict::Unchecked)
    proof.reason += ", but " + tested.reason;
  proof.numInputs = tested.numInputs;
  return proof;
}

} // namespace minir::check

namespace minir {

Verdict checkRefinement(FunctionOpInterface before, FunctionOpInterface after, const CheckOptions &options) {
  Verdict verdict;
  verdict.loc = before.isExternal() ? before.getLoc() : after.getLoc();
  if (before.isExternal() || after.isExternal()) {
    verdict.reason = "the function has no body";
    return verdict;
  }
  if (before.getFunctionType() != after.getFunctionType()) {
    raw_string_ostream(verdict.reason) << "the type was '" << before.getFunctionType() << "', and is now '"
                                       << after.getFunctionType() << "'";
    return verdict;
  }

  std::unique_ptr<detail::Snapshot> copies[] = {check::lowerOwnOps(before), check::lowerOwnOps(after)};
  FunctionOpInterface plainBefore = copies[0] ? copies[0]->function : before;
  FunctionOpInterface plainAfter = copies[1] ? copies[1]->function : after;
  auto makeQuestions = [&](const detail::Comparison &comparison) {
    return check::Questions(plainBefore, plainAfter, comparison.space, comparison.looseness);
  };
  verdict = check::testAndProve(before, after, makeQuestions, options);
  // An op that cannot be interpreted is run through its lowering too.
  if (verdict.kind == Verdict::Unchecked && (copies[0] || copies[1])) {
    CheckOptions again = options;
    again.smt = nullptr;
    return check::testAndProve(plainBefore, plainAfter, makeQuestions, again);
  }
  return verdict;
}

RewriteChecker::Options withProofs(const CheckOptions &options) {
  RewriteChecker::Options proving = options.tests;
  proving.judge = [options](FunctionOpInterface before, FunctionOpInterface after,
                            const RewriteChecker::Options &tests) {
    CheckOptions own = options;
    own.tests = tests;
    return checkRefinement(before, after, own);
  };
  return proving;
}

} // namespace minir
