// The loop passes on random loop nests.
#include "random/LoopNests.h"

#include "Catch.h"
#include "minir/Testing.h"
#include "random/Compiled.h"
#include "random/Properties.h"

TEST_CASE("random loop nests keep their results under every loop pass", "[random][loops]") {
  PatternCounts counts;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    INFO("minir-random --loops print " << seed);
    CHECK(findBrokenProperty(generateLoopNests(seed), kLoopPipelines, counts) == "");
  }
}

TEST_CASE("compiled loop nests give the interpreter's results, before and after each pass",
          "[compile][loops]") {
  std::vector<std::string> programs;
  for (uint64_t seed = 0; seed < 8; ++seed)
    programs.push_back(generateLoopNests(seed));
  CHECK(findCompiledDifferences(programs, "-O0", kLoopPipelines) == "");
}

TEST_CASE("each loop pass finds work in the random nests", "[random][loops]") {
  for (const std::string &pipeline : kLoopPipelines) {
    int numChanged = 0;
    for (uint64_t seed = 0; seed < 40 && numChanged < 5; ++seed) {
      std::string program = generateLoopNests(seed);
      minir::testing::Outcome after = minir::testing::rewrite(program, pipeline);
      numChanged += after.succeeded && after.text != minir::testing::ir(program).text;
    }
    INFO(pipeline);
    CHECK(numChanged == 5);
  }
}

TEST_CASE("some random nests are reordered only behind an overlap test", "[random][loops]") {
  int numTested = 0;
  for (uint64_t seed = 0; seed < 200 && numTested < 2; ++seed)
    numTested +=
        contains(minir::testing::rewrite(generateLoopNests(seed), "affine-loop-tile{tile-size=2}").text,
                 "affine.tested");
  CHECK(numTested == 2);
}

TEST_CASE("the random nests show up a pass that takes too much for granted", "[random][loops]") {
  PatternCounts counts;
  std::string problem;
  for (uint64_t seed = 0; seed < 200 && problem.empty(); ++seed)
    problem =
        findBrokenProperty(generateLoopNests(seed), {"affine-loop-unroll{assume-ordered-bounds}"}, counts);
  CHECK(contains(problem, "under affine-loop-unroll"));
}
