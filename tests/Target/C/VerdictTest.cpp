// Random programs for what lowering may get wrong: the edges of bounds, and loops that are put in another
// order.
#include "Catch.h"
#include "Target/C/Sanitizers.h"
#include "random/Compiled.h"
#include "random/CornerPrograms.h"
#include "random/ExtremePrograms.h"
#include "random/Properties.h"
#include "random/ScheduledPrograms.h"

TEST_CASE("compiled code stops where the interpreter does, and nowhere else", "[compile]") {
  VerdictCounts counts;
  CHECK(findDifferentVerdicts(0, 40, getSanitizerFlags("address,undefined"), counts) == "");
  CHECK(counts.finished > 30);
  CHECK(counts.stopped > 30);
}

TEST_CASE("scheduled loops give the same results, interpreted and compiled", "[compile]") {
  std::vector<std::string> programs;
  PatternCounts counts;
  for (uint64_t seed = 40; seed < 56; ++seed) {
    INFO(programs.emplace_back(generateScheduledProgram(seed)));
    CHECK(findBrokenProperty(programs.back(), kSchedulePipelines, counts) == "");
  }
  for (const char *pattern :
       {"TileForRegisters", "DistributeReduction", "InterchangeByStride", "SplitReduction", "UpliftFma"}) {
    INFO(pattern);
    CHECK(counts[pattern] > 0);
  }
  CHECK(findCompiledDifferences(programs, getSanitizerFlags("address,undefined")) == "");
}

TEST_CASE("programs in corners keep their results, and leak nothing", "[compile]") {
  std::vector<std::string> programs;
  PatternCounts counts;
  for (uint64_t seed = 0; seed < 30; ++seed) {
    INFO("minir-random --corners print " << seed);
    CHECK(findBrokenProperty(programs.emplace_back(generateCornerProgram(seed)), kCornerPipelines, counts) ==
          "");
  }
  programs.resize(8);
  CHECK(findCompiledDifferences(programs, getSanitizerFlags("address,undefined"), {"one-shot-bufferize"}) ==
        "");
}
