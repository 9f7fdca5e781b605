// --explain, --trace and --mlir-pass-statistics on the command line.
#include "Catch.h"
#include "RunOpt.h"

#include <filesystem>
#include <unistd.h>

namespace watched_run_test {

const std::string kLayer = MINIR_SOURCE_DIR "/tests/Trace/layer.mlir",
                  kFuse = "--linalg-fuse-elementwise-ops";

struct ScratchPage {
  ~ScratchPage() { std::filesystem::remove(path); }
  std::string path = std::filesystem::temp_directory_path() / ("minir-" + std::to_string(getpid()) + ".html");
};

TEST_CASE("asking why does not change the output", "[explain]") {
  ScratchPage page;
  std::string expected = runOpt({kLayer, kFuse}).output;
  for (std::string flag :
       {"--explain", "--explain=FuseElementwiseOps", "--mlir-pass-statistics", "--check-patterns"})
    CHECK(runOpt({kLayer, kFuse, flag}).output == expected);
  CHECK(runOpt({kLayer, kFuse, "--trace=" + page.path}).output == expected);
  CHECK(readWholeFile(page.path).ends_with("</html>\n"));
}

TEST_CASE("--explain ends with a count by reason, and takes no separate value", "[explain]") {
  CHECK(runOpt({kFuse, "--explain", kLayer})
            .errors.ends_with(
                "3 missed rewrites, by reason:\n"
                "  1  the value is an init of the consumer, not an input\n"
                "  1  the producer has a reduction loop\n"
                "  1  expansion moves only a collapse_shape before an op or an expand_shape after one\n"));
  CHECK(runOpt({kFuse, "--explain=false", kLayer}).errors.empty());
}

TEST_CASE("--explain follows the last pass that has reasons, and its options", "[explain]") {
  CHECK(contains(runOpt({kLayer, "--explain"}).errors, "nothing prevents it"));
  CHECK(contains(runOpt({kLayer, kFuse + "=reshapes=none", "--cse", "--explain"}).errors, "reshapes=none"));
  CHECK(contains(runOpt({kLayer, kFuse, "--linalg-fold-reshapes-by-expansion", "--explain"}).errors,
                 "this pass only moves reshapes"));
}

TEST_CASE("--explain=PATTERN and the statistics know the passes' patterns", "[explain]") {
  CHECK(contains(
      runOpt({kLayer, kFuse, "--explain=FuseElementwiseOps"}).errors,
      "remark: FuseElementwiseOps did not rewrite 'linalg.generic': no input comes from a linalg.generic"));
  std::string report = runOpt({kLayer, kFuse, "--mlir-pass-statistics"}).errors;
  size_t name = report.find("  FuseElementwiseOps\n");
  REQUIRE(name != std::string::npos);
  int attempts = 0, successes = 0;
  std::istringstream(report.substr(report.rfind('\n', name))) >> attempts >> successes;
  CHECK(successes == 2);
  CHECK(attempts > successes);
}

TEST_CASE("--trace fails cleanly", "[trace]") {
  ScratchPage page;
  auto errorsOf = [](const std::vector<std::string> &arguments) {
    OptResult result = runOpt(arguments);
    CHECK((!result.succeeded && result.output.empty()));
    return result.errors;
  };
  CHECK(contains(errorsOf({kLayer, "--trace=" + page.path + "/no/such.html"}), "cannot write"));
  CHECK(contains(errorsOf({"--trace", page.path + ".mlir"}), "would write a web page over"));
  CHECK(contains(errorsOf({kLayer, "--trace=" + page.path, "--split-input-file"}), "cannot be combined"));
  std::ofstream(page.path) << "old";
  errorsOf({MINIR_SOURCE_DIR "/LICENSE", "--trace=" + page.path});
  CHECK(readWholeFile(page.path) == "old");
}

TEST_CASE("--trace is written when a pass fails", "[trace]") {
  ScratchPage page;
  std::string input = MINIR_SOURCE_DIR "/tests/Trace/hostile.mlir";
  CHECK_FALSE(
      runOpt({input, "--canonicalize=max-iterations=1 test-convergence", "--trace=" + page.path}).succeeded);
  CHECK(contains(readWholeFile(page.path), R"({"name":"fold","pass":"canonicalize")"));
}

} // namespace watched_run_test
