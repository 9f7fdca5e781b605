// Telling a change in speed from noise.
//
// The estimate compares the best rounds, since a disturbance only ever adds time. Three things make it
// unsure:
//
//   the rounds of one run differ          by its `spread`
//   the machine changes between runs      by the ratio of their yardsticks
//   each process lays out memory anew     which no round of it can see
//
// With good rounds of 10 to 11 ms before and 13 to 14 ms after, on a steady machine, the estimate is 10 / 13
// = 0.77, and the range 10 / 14 to 11 / 13, widened for the layout: 0.68 to 0.89. It leaves out 1, so that is
// a loss.
#include "Benchmark/Figures.h"

#include <algorithm>

namespace minir::benchmark {

SpeedUp compareFigures(const Figures &before, const Figures &after) {
  constexpr double kLayoutNoise = 1.05;
  // The clock of CPU time is too coarse for some work, and gives 0.
  bool hasCpuTimes = before.cpuSeconds > 0 && after.cpuSeconds > 0;
  double estimate = hasCpuTimes ? before.cpuSeconds / after.cpuSeconds : before.seconds / after.seconds;
  double slowdownOfMachine =
      before.yardstick > 0 && after.yardstick > 0 ? after.yardstick / before.yardstick : 1;
  return {estimate, estimate / (1 + after.spread) * std::min(slowdownOfMachine, 1.0) / kLayoutNoise,
          estimate * (1 + before.spread) * std::max(slowdownOfMachine, 1.0) * kLayoutNoise};
}

} // namespace minir::benchmark
