// Every pass on random programs, and on the traps: programs that tempt an optimiser into a wrong result.
#include "Catch.h"
#include "RunOpt.h"
#include "random/ProgramGenerator.h"
#include "random/Properties.h"

#include <filesystem>

TEST_CASE("random programs keep their results under every pass", "[random]") {
  PatternCounts counts;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    INFO("minir-random print " << seed);
    CHECK(findBrokenProperty(generateProgram(seed), kCheckedPipelines, counts) == "");
  }
  // The programs are of no use unless the patterns fire on them.
  for (const char *pattern :
       {"FuseElementwiseOps", "FoldFillWithGenericOp", "FoldScalarOrSplatConstant", "RemoveOutsDependency",
        "DeduplicateAndRemoveDeadOperandsAndResults", "RemoveUnusedCycleInGenericOp", "FoldConstantTranspose",
        "FoldWithProducerReshapeOpByExpansion", "FoldReshapeWithGenericOpByExpansion",
        "FoldPadWithProducerReshapeOpByExpansion", "FoldWithProducerReshapeOpByCollapsing",
        "FoldReshapeWithGenericOpByCollapsing", "FoldPadWithProducerReshapeOpByCollapsing",
        "BubbleUpExpandThroughParallelCollapse", "InferStaticShapeOfOperands", "EraseIdentityLinalgOp"}) {
    INFO(pattern);
    CHECK(counts[pattern] > 0);
  }
}

TEST_CASE("a seed always gives the same program", "[random]") {
  CHECK(generateProgram(7) == generateProgram(7));
  CHECK(generateProgram(7) != generateProgram(8));
}

TEST_CASE("each trap keeps its recorded answer under every pass", "[traps]") {
  PatternCounts counts;
  size_t numTraps = 0;
  for (const auto &entry : std::filesystem::directory_iterator(MINIR_SOURCE_DIR "/tests/traps")) {
    INFO(entry.path().string());
    std::string program = readWholeFile(entry.path());
    CHECK(contains(program, "// RESULT: "));
    CHECK(findBrokenProperty(program, kCheckedPipelines, counts) == "");
    ++numTraps;
  }
  CHECK(numTraps >= 48);
}

TEST_CASE("a wrong answer breaks a property", "[traps]") {
  PatternCounts counts;
  CHECK(contains(findBrokenProperty("// INPUT: 1 : i8\n// RESULT: 2 : i8\n"
                                    "func.func @f(%x: i8) -> i8 { return %x : i8 }",
                                    {}, counts),
                 "expected 2 : i8"));
}
