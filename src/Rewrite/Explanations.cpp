// Counting reasons, and collecting those that patterns give.
#include "minir/Rewrite/Explanations.h"

#include "minir/Support/STLExtras.h"

#include <algorithm>
#include <fmt/format.h>

namespace minir {

InFlightDiagnostic Explanations::add(Location loc, const Twine &what, StringRef reason, StringRef category) {
  if (category.empty())
    category = reason;
  ++counts[counts.contains(category) ? category : arena.copy(category)];
  return emitRemark(loc, what) << ": " << reason;
}

void Explanations::printSummary(raw_ostream &os) const {
  SmallVector<std::pair<StringRef, size_t>> rows(counts.begin(), counts.end());
  std::stable_sort(rows.begin(), rows.end(), [](auto &a, auto &b) { return a.second > b.second; });
  size_t total = 0;
  for (auto [reason, count] : rows)
    total += count;
  os << total << (total == 1 ? " missed rewrite" : " missed rewrites") << (total ? ", by reason:\n" : "\n");
  size_t width = std::to_string(total).size();
  for (auto [reason, count] : rows)
    os << fmt::format("  {:{}}  ", count, width) << reason << '\n';
}

void PatternExplainer::notifyPatternBegin(const Pattern &pattern, Operation *) {
  if (!isWanted.contains(pattern.getDebugName()))
    isWanted[arena.copy(pattern.getDebugName())] = pattern.isCalled(name);
}

void PatternExplainer::notifyStepBegin(const RewriteStep &step) {
  running.emplace_back();
  if (step.kind == RewriteStep::Kind::Pattern && isWanted.lookup(step.name))
    running.back() = Refusal{isWanted.find(step.name)->first, step.opName, step.loc};
}

void PatternExplainer::notifyMatchFailure(Location loc, function_ref<void(Diagnostic &)> giveReason) {
  if (running.empty() || !running.back())
    return;
  Diagnostic reason(loc, DiagnosticSeverity::Remark);
  giveReason(reason);
  SmallVector<Message, 1> &messages = running.back()->messages;
  messages = {{loc, reason.str()}};
  for (const Diagnostic &note : reason.getNotes())
    messages.push_back({note.getLocation(), note.str()});
}

LogicalResult PatternExplainer::notifyStepEnd(const RewriteStep &step, bool succeeded) {
  std::optional<Refusal> refusal = running.pop_back_val();
  if (!refusal)
    return success();
  SmallVector<Refusal, 1> &ofOp = refusals[step.op];
  erase_if(ofOp, [&](const Refusal &older) { return older.pattern == refusal->pattern; });
  if (refusal->messages.empty())
    refusal->messages.push_back({step.loc, "the pattern gave no reason"});
  if (!succeeded)
    ofOp.push_back(std::move(*refusal));
  return success();
}

void PatternExplainer::explain(Operation *root, Explanations &explanations) {
  if (none_of(isWanted, [](auto &entry) { return entry.second; })) {
    Location nowhere = UnknownLoc::get(root->getContext());
    InFlightDiagnostic warning = emitWarning(nowhere) << "no pattern called '" << name << "' was tried";
    if (!isWanted.empty())
      warning.attachNote() << "these were: " << map_range(isWanted, [](auto &entry) { return entry.first; });
  }
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    for (const Refusal &refusal : refusals.lookup(op)) {
      // An op that was erased outside any driver may have left its address to another.
      if (refusal.opName != op->getName() || refusal.opLoc != op->getLoc())
        continue;
      const Message &reason = refusal.messages.front();
      InFlightDiagnostic remark = explanations.add(
          reason.loc, refusal.pattern.str() + " did not rewrite '" + op->getName().getStringRef().str() + "'",
          reason.text);
      for (const Message &note : drop_begin(refusal.messages))
        remark.attachNote(note.loc) << note.text;
    }
  });
}

} // namespace minir
