// --linalg-fuse-kernels: what it fuses that MLIR's pass does not, and what its cost model declines.
#include "Dialect/Linalg/FusionFixture.h"
#include "RunOpt.h"
#include "minir/Dialect/Linalg/Passes.h"
#include "minir/Pass/PassManager.h"

#include <filesystem>

namespace minir::fusion_test {
namespace {

Program large() { return Program().arg("a", "512x512x").arg("b", "512x512x").arg("v", "512x"); }
Program withSquare() { return large().generic("p", "ij", {{"a", "i, j"}}, {{"b", "i, j"}}); }

std::string fuseKernels(const Program &program) {
  testing::Outcome outcome = testing::rewrite(program.str(), "linalg-fuse-kernels");
  INFO(outcome.diagnostics);
  REQUIRE(outcome.succeeded);
  return outcome.text;
}
size_t countKernels(const Program &program) { return countOf(fuseKernels(program), " outs("); }

const std::string kSquare = "tensor<512x512xf32>";
std::string named(const std::string &op, const std::string &input,
                  const std::string &suffix = " -> " + kSquare) {
  return op + " ins(%" + input + " : " + kSquare + ") outs(%b : " + kSquare + ")" + suffix;
}
std::string matmulOf(const std::string &rhs) {
  return "linalg.matmul ins(%a, %" + rhs + " : " + kSquare + ", " + kSquare + ") outs(%b : " + kSquare +
         ") -> " + kSquare;
}

} // namespace

TEST_CASE("named elementwise ops, and arithmetic on tensors, fuse into one kernel", "[kernels]") {
  Program program =
      large()
          .op("p", "512x512x",
              "linalg.broadcast ins(%v : tensor<512xf32>) outs(%b : " + kSquare + ") dimensions = [0]")
          .op("q", "512x512x", "arith.mulf %p, %a : " + kSquare)
          .op("s", "512x512x", named("linalg.transpose", "q", " permutation = [1, 0]"))
          .op("t", "512x512x", named("linalg.map { math.exp }", "s", ""))
          .op("u", "512x512x", named("linalg.copy", "t"))
          .op("r", "512x512x", named("linalg.tanh", "u"))
          .keep("r");
  CHECK(countKernels(program) == 1);
  CHECK(!contains(fuseKernels(program), "arith.mulf %0"));
}

TEST_CASE("a matmul absorbs a transpose, and keeps its name beside arithmetic", "[kernels]") {
  CHECK(countKernels(large()
                         .op("p", "512x512x", named("linalg.transpose", "a", " permutation = [1, 0]"))
                         .op("r", "512x512x", matmulOf("p"))
                         .keep("r")) == 1);
  std::string apart = fuseKernels(withSquare().op("r", "512x512x", matmulOf("p")).keep("r"));
  CHECK(contains(apart, "linalg.matmul"));
  CHECK(contains(apart, "linalg.generic"));
}

TEST_CASE("arithmetic is not repeated under a large broadcast, unless the cost model says so", "[kernels]") {
  Program program = large()
                        .generic("p", "i", {{"v", "i"}}, {{"v", "i"}})
                        .generic("r", "ij", {{"p", "i"}}, {{"b", "i, j"}})
                        .keep("r");
  CHECK(countKernels(program) == 2);

  double opsRepeated = 0;
  testing::Outcome eager = testing::transform(program.str(), [&](ModuleOp module) {
    PassManager passes(module.getContext());
    passes.addPass(createLinalgKernelFusionPass(
        [&](const linalg::FusionCost &cost) { return (opsRepeated = cost.opsRepeated) > 0; }));
    return passes.run(module);
  });
  CHECK(countOf(eager.text, "linalg.generic") == 1);
  CHECK(opsRepeated == 512 * 511);

  testing::Outcome thrifty = testing::transform(program.str(), [&](ModuleOp module) {
    PassManager passes(module.getContext());
    auto neverRepeat = [](const linalg::FusionCost &cost) { return cost.opsRepeated == 0; };
    passes.addPass(createLinalgKernelFusionPass(neverRepeat));
    return passes.run(module);
  });
  CHECK(countOf(thrifty.text, "linalg.generic") == 2);
}

TEST_CASE("--explain gives the cost model's reason", "[kernels]") {
  Program program = large()
                        .generic("p", "i", {{"v", "i"}}, {{"v", "i"}})
                        .generic("r", "ij", {{"p", "i"}}, {{"b", "i, j"}})
                        .keep("r");
  std::string path = std::filesystem::temp_directory_path() / "minir-kernel-reasons.mlir";
  std::ofstream(path) << program.str();
  OptResult result = runOpt({"--allow-unregistered-dialect", "--linalg-fuse-kernels", "--explain", path});
  std::filesystem::remove(path);
  CHECK(contains(result.errors, "recomputing it would cost more than it saves"));
}

TEST_CASE("a dynamic chain fuses through dims, casts and unit dimensions", "[kernels]") {
  Program program = Program()
                        .arg("a", "?x4x")
                        .arg("column", "?x1x")
                        .line("%c0 = arith.constant 0 : index")
                        .generic("p", "ij", {{"a", "i, j"}, {"column", "i, 0"}}, {{"a", "i, j"}},
                                 "%y = arith.addf %x0, %x1 : f32")
                        .op("vague", "?x?x", "tensor.cast %p : tensor<?x4xf32> to tensor<?x?xf32>")
                        .line("%n = tensor.dim %p, %c0 : tensor<?x4xf32>")
                        .op("e", "?x4x", "tensor.empty(%n) : tensor<?x4xf32>")
                        .generic("r", "ij", {{"vague", "i, j"}}, {{"e", "i, j"}})
                        .keep("r");
  CHECK(countKernels(program) == 1);
}

TEST_CASE("a producer with another user is computed once, in an op with two results", "[kernels]") {
  std::string fused =
      fuseKernels(withSquare()
                      .expand("view", "p", "[[0], [1, 2]] output_shape [512, 2, 256]", "512x2x256x")
                      .generic("r", "iJ", {{"p", "i, j"}}, {{"v", "i"}}, "%y = arith.addf %x0, %o0 : f32")
                      .keep("view")
                      .keep("r"));
  CHECK(countOf(fused, "linalg.generic") == 1);
  CHECK(countOf(fused, "math.exp") == 1);
  CHECK(contains(fused, ":2 = linalg.generic"));
}

TEST_CASE("a producer is not shared past a user with effects, or one that the consumer needs", "[kernels]") {
  CHECK(countKernels(withSquare().keep("p").generic("r", "ij", {{"p", "i, j"}}, {{"b", "i, j"}}).keep("r")) ==
        2);
  Program softmaxLike = withSquare()
                            .op("s", "512x512x", matmulOf("p"))
                            .generic("r", "ij", {{"p", "i, j"}, {"s", "i, j"}}, {{"b", "i, j"}},
                                     "%y = arith.divf %x0, %x1 : f32")
                            .keep("r");
  CHECK(countKernels(softmaxLike) == 3);
}

TEST_CASE("siblings fuse and share their common subexpressions, unless they reduce differently",
          "[kernels]") {
  std::string fused =
      fuseKernels(withSquare().generic("r", "ij", {{"a", "j, i"}}, {{"b", "i, j"}}).keep("p").keep("r"));
  CHECK(countOf(fused, "linalg.generic") == 1);
  CHECK(countOf(fused, "math.exp") == 1);

  auto sums = [](const std::string &secondLoops, const std::string &secondIndex) {
    return large()
        .generic("p", "iJ", {{"a", "i, j"}}, {{"v", "i"}}, "%y = arith.addf %x0, %o0 : f32")
        .generic("r", secondLoops, {{"a", "i, j"}}, {{"v", secondIndex}}, "%y = arith.mulf %x0, %o0 : f32")
        .keep("p")
        .keep("r");
  };
  CHECK(countKernels(sums("iJ", "i")) == 1);
  CHECK(countKernels(sums("Ij", "j")) == 2);
}

TEST_CASE("a reshape moves in whichever direction lets its neighbours fuse", "[kernels]") {
  auto across = [](const std::string &producerIndex, const std::string &consumerIndices) {
    return large()
        .arg("flat", "262144x")
        .generic("p", "i", {{"flat", producerIndex}}, {{"flat", "i"}})
        .expand("q", "p", "[[0, 1]] output_shape [512, 512]", "512x512x")
        .generic("r", "ij", {{"q", consumerIndices}}, {{"b", "i, j"}})
        .keep("r");
  };
  CHECK(countKernels(across("i", "j, i")) == 1);
  CHECK(countKernels(across("262143 - i", "i, j")) == 1);
}

} // namespace minir::fusion_test
