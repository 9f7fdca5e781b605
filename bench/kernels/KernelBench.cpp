// minir-bench-kernels [ROUNDS [FILE...]]: times compiled kernels unfused and under each fusion pass, as a
// table.
//
// The three versions of a kernel take turns, and each counts with its least CPU time, which other work on the
// machine disturbs least. It fails if their results differ in any bit.
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Support/STLExtras.h"
#include "minir/Target/C/CompiledProgram.h"

#include <cmath>
#include <cstdio>
#include <cstdlib>

using namespace minir;

constexpr StringRef kKernels[] = {"layer-norm", "gelu-tanh", "gelu-exp", "softmax", "adam"};
constexpr StringRef kPipelines[] = {"", "linalg-fuse-elementwise-ops", "linalg-fuse-kernels"};
/// The first call of a process pays for fresh pages.
constexpr int kCallsPerRound = 3;

struct Version {
  OwningOpRef<ModuleOp> module;
  int numLoopNests = 0;
  double seconds = INFINITY;
};

static bool measure(const std::string &path, int numRounds) {
  MLIRContext context;
  registerAllDialects(context);
  Version versions[std::size(kPipelines)];
  SmallVector<func::FuncOp> functions;
  for (auto [version, pipeline] : zip(versions, kPipelines)) {
    PassManager passes(&context);
    version.module = parseSourceFile<ModuleOp>(path, &context);
    if (!version.module || (!pipeline.empty() && failed(parsePassPipeline(pipeline, passes, errs()))) ||
        failed(passes.run(*version.module)))
      return false;
    SmallVector<func::FuncOp> all = version.module->getBodyRegion().getOps<func::FuncOp>();
    if (all.empty()) {
      errs() << "error: " << path << " has no function\n";
      return false;
    }
    functions.push_back(all.back());
    functions.back().walk([&count = version.numLoopNests](linalg::LinalgOp) { ++count; });
  }

  SmallVector<Attribute> arguments(functions[0].getNumArguments(), Attribute()), expected;
  std::unique_ptr<CompiledProgram> program = CompiledProgram::compile(functions);
  if (!program || failed(completeArguments(functions[0], arguments, RandomValues::Positive, /*seed=*/1)))
    return false;
  for (int round = 0; round < numRounds; ++round) {
    for (auto [version, function] : zip(versions, functions)) {
      FailureOr<CompiledProgram::Outcome> outcome = program->run(function, arguments, kCallsPerRound);
      if (failed(outcome))
        return false;
      if (expected.empty())
        expected = outcome->results;
      if (outcome->results != expected) {
        errs() << "error: the versions of " << path << " give different results\n";
        return false;
      }
      version.seconds = std::min(version.seconds, *min_element(outcome->seconds));
    }
  }

  std::printf("| %s ", functions[0].getName().str().c_str());
  for (const Version &version : versions)
    std::printf("| %.1f ms (%d) ", 1000 * version.seconds, version.numLoopNests);
  std::printf("| %.2fx | %.2fx |\n", versions[0].seconds / versions[2].seconds,
              versions[1].seconds / versions[2].seconds);
  return std::fflush(stdout) == 0;
}

int main(int argc, char **argv) {
  int numRounds = argc > 1 ? std::atoi(argv[1]) : 5;
  if (numRounds < 1) {
    errs() << "Usage: minir-bench-kernels [ROUNDS [FILE...]]\n";
    return 2;
  }
  SmallVector<std::string> paths(argv + std::min(argc, 2), argv + argc);
  if (paths.empty())
    for (StringRef kernel : kKernels)
      paths.push_back(MINIR_KERNEL_DIR "/" + kernel.str() + ".mlir");

  registerAllPasses();
  std::puts("| Kernel | Unfused (linalg ops) | --linalg-fuse-elementwise-ops | --linalg-fuse-kernels "
            "| Gain over unfused | Gain over elementwise |\n|---|---|---|---|---|---|");
  return !all_of(paths, [&](const std::string &path) { return measure(path, numRounds); });
}
