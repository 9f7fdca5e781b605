// Saying why rewrites did not happen: a remark for each, and at the end a count by reason.
//
//   PatternExplainer explainer(&context, "MyPattern");
//   ... run passes or drivers ...
//   Explanations explanations;
//   explainer.explain(module, explanations);
//   explanations.printSummary(errs());
//
// Remarks go to the context's diagnostic handlers, such as a SourceDiagnosticHandler.
#pragma once

#include "minir/Rewrite/RewriteObserver.h"
#include "minir/Support/MapVector.h"

namespace minir {

class Explanations {
public:
  /// Starts the remark "`what`: `reason`". It counts under `category`, by default the reason itself.
  InFlightDiagnostic add(Location loc, const Twine &what, StringRef reason, StringRef category = {});
  /// The most frequent reason first.
  void printSummary(raw_ostream &os) const;

private:
  MapVector<StringRef, size_t> counts;
  Arena arena;
};

/// While it lives, remembers the last refusal of one pattern on each op.
class PatternExplainer final : private RewriteObserver {
public:
  /// `name` is a debug name, with or without its namespaces, or a label.
  PatternExplainer(MLIRContext *context, StringRef name) : name(name.str()), registration(context, *this) {}

  /// Adds the refusals on ops that are still in `root`, in the order of the text. Warns, with the names of
  /// the others, if no such pattern has been tried.
  void explain(Operation *root, Explanations &explanations);

private:
  struct Message {
    Location loc;
    std::string text;
  };
  struct Refusal {
    StringRef pattern;
    OperationName opName;
    Location opLoc;
    SmallVector<Message, 1> messages = {}; ///< The reason, then its notes.
  };

  void notifyPatternBegin(const Pattern &pattern, Operation *op) override;
  void notifyStepBegin(const RewriteStep &step) override;
  void notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) override;
  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override;
  void notifyOperationErased(Operation *op) override { refusals.erase(op); }

  std::string name;
  MapVector<StringRef, bool> isWanted; ///< For the name of each pattern tried.
  /// One for each step in progress, since drivers nest; empty for the steps of others.
  SmallVector<std::optional<Refusal>, 2> running;
  DenseMap<Operation *, SmallVector<Refusal, 1>> refusals;
  Arena arena;
  ScopedRewriteObserver registration;
};

} // namespace minir
