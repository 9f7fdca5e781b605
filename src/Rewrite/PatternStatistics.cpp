// Timing and counting a driver's steps.
#include "minir/Rewrite/PatternStatistics.h"

#include <algorithm>
#include <chrono>
#include <fmt/format.h>

namespace minir {

static double getSteadySeconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void PatternStatistics::notifyStepBegin(const RewriteStep &) { startTimes.push_back(getSteadySeconds()); }

LogicalResult PatternStatistics::notifyStepEnd(const RewriteStep &step, bool succeeded) {
  double seconds = getSteadySeconds() - startTimes.pop_back_val();
  Counts &counts = rows[rows.contains(step.name) ? step.name : arena.copy(step.name)];
  ++counts.attempts;
  counts.successes += succeeded;
  counts.seconds += seconds;
  return success();
}

void PatternStatistics::print(raw_ostream &os) const {
  if (rows.empty())
    return;
  SmallVector<const std::pair<StringRef, Counts> *> sorted;
  for (const auto &row : rows)
    sorted.push_back(&row);
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](auto *a, auto *b) { return a->second.successes > b->second.successes; });
  os << "    attempts  successes  time (ms)  pattern\n";
  for (const auto *row : sorted) {
    const auto &[name, counts] = *row;
    os << fmt::format("{:12} {:10} {:10.3f}  ", counts.attempts, counts.successes, 1e3 * counts.seconds)
       << name << '\n';
  }
}

} // namespace minir
