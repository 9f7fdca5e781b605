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
  /// How much longer the median round took than the best, as a fraction.
  double spread = 0;
};

void writeFigures(ArrayRef<Figures> run, raw_ostream &os);
/// Fails after saying on `errors` what is wrong, and where.
FailureOr<std::vector<Figures>> readFigures(StringRef path, raw_ostream &errors);

} // namespace minir::benchmark
