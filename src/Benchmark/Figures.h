// What a run of benchmarks has measured, and its JSON form:
//
//   {"negations": {"ops": 100000, "rewrites": 20000, "seconds": 0.004, ...}, ...}
#pragma once

#include "minir/Support/LLVM.h"

#include <vector>

namespace minir::benchmark {

struct Figures {
  std::string name;
  double ops = 0, rewrites = 0;
  /// The least of any round.
  double seconds = 0, cpuSeconds = 0, allocations = 0;
  /// How much more CPU time than the best the fastest quarter of the rounds took, as a fraction.
  double spread = 0;
  /// The least CPU time of a fixed piece of work that ran between the rounds: how fast the machine was. 0 if
  /// the file does not say.
  double yardstick = 0;
};

/// How many times as fast one run is as another, and the range that noise leaves open.
struct SpeedUp {
  double estimate, least, most;
  bool isDifference() const { return least > 1 || most < 1; }
};
SpeedUp compareFigures(const Figures &before, const Figures &after);

/// These fail after saying on `errors` what is wrong, and where. A file is replaced whole or not at all.
LogicalResult saveFigures(ArrayRef<Figures> run, const std::string &path, raw_ostream &errors);
FailureOr<std::vector<Figures>> readFigures(StringRef path, raw_ostream &errors);

} // namespace minir::benchmark
