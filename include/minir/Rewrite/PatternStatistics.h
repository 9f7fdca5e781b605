// How often each pattern is tried, how often it succeeds, and how long that takes.
//
// `PassManager::enableStatistics` keeps one for each pass. For a driver of your own, hand one to
// `GreedyRewriteConfig::addObserver` or to a ScopedRewriteObserver.
#pragma once

#include "minir/Rewrite/RewriteObserver.h"
#include "minir/Support/MapVector.h"

namespace minir {

class PatternStatistics final : public RewriteObserver {
public:
  struct Counts {
    uint64_t attempts = 0, successes = 0;
    double seconds = 0;
  };
  /// By a pattern's debug name, or the name of one of the driver's own steps, such as "fold".
  Counts lookup(StringRef name) const { return rows.lookup(name); }
  /// A table with the most successful first; nothing if no driver has run.
  void print(raw_ostream &os) const;

private:
  void notifyStepBegin(const RewriteStep &step) override;
  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override;

  MapVector<StringRef, Counts> rows;
  SmallVector<double, 2> startTimes; ///< Of the steps in progress, since drivers nest.
  Arena arena;
};

} // namespace minir
