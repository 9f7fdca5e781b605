// Timing and counting a driver's steps.
#include "minir/Rewrite/PatternStatistics.h"

#include <algorithm>
#include <cstdio>
#include <ctime>

namespace minir {

static double getSteadySeconds() {
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return double(now.tv_sec) + 1e-9 * double(now.tv_nsec);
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
    char figures[96];
    std::snprintf(figures, sizeof figures, "%12llu %10llu %10.3f  ", (unsigned long long)counts.attempts,
                  (unsigned long long)counts.successes, 1e3 * counts.seconds);
    os << StringRef(figures) << name << '\n';
  }
}

} // namespace minir
