// Times a pattern, with nothing of minir but the core.
#include "dialect.h"

#include <minir/Benchmark.h>

MINIR_BENCHMARKS(suite) {
  minir::benchmark::rewrite<LogicDialect>(suite, "double-not", R"(
    %in = "pin.read"() : () -> i1
    %once = logic.not %in : i1
    %twice = logic.not %once : i1
    "pin.write"(%twice) : (i1) -> ())",
                                          populateLogicPatterns);
}
