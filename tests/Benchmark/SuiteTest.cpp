#include "Catch.h"
#include "RunOpt.h"
#include "minir/Benchmark.h"
#include "minir/Dialect/Arith/IR/Arith.h"

#include <ctime>
#include <filesystem>

namespace {
namespace timing = minir::benchmark;

OptResult runSuite(const std::vector<std::string> &flags,
                   const std::function<void(timing::Suite &)> &benchmarks) {
  std::vector<const char *> arguments = {"bench"};
  for (const std::string &flag : flags)
    arguments.push_back(flag.c_str());
  OptResult result;
  minir::raw_string_ostream out(result.output), errors(result.errors);
  result.succeeded = timing::run(int(arguments.size()), arguments.data(), benchmarks, out, errors) == 0;
  return result;
}

/// Two benchmarks, of which "grow" goes to the heap once for each of its four rewrites.
void measureTwo(timing::Suite &suite) {
  suite.measure("idle", [](timing::Round &round) { round.time([] {}); });
  suite.measure("grow", [](timing::Round &round) {
    round.ops = 8;
    round.rewrites = 4;
    minir::SmallVector<int, 1> untimed(100);
    round.time([] {
      for (int i = 0; i < 4; ++i)
        minir::SmallVector<int, 1> timed(100);
    });
  });
}

/// A file of figures that goes with this object.
struct FiguresFile {
  explicit FiguresFile(const std::string &text) { std::ofstream(path, std::ios::binary) << text; }
  ~FiguresFile() { std::filesystem::remove(path); }
  std::string path = "benchmark-figures.json";
};

minir::LogicalResult dropNegation(minir::arith::NegFOp op, minir::PatternRewriter &rewriter) {
  rewriter.replaceOp(op, op.getOperand());
  return minir::success();
}

} // namespace

TEST_CASE("a suite runs the named benchmarks, for as many rounds as asked", "[benchmark]") {
  int numRounds = 0;
  OptResult result = runSuite({"--rounds=3", "counted"}, [&](timing::Suite &suite) {
    suite.measure("counted", [&](timing::Round &round) { round.time([&] { ++numRounds; }); });
    measureTwo(suite);
  });
  CHECK(result.succeeded);
  CHECK(numRounds == 3);
  CHECK((contains(result.output, "counted") && !contains(result.output, "idle")));
  CHECK(contains(runSuite({"other"}, measureTwo).errors, "no benchmark 'other'; there are: idle, grow"));
  CHECK(contains(runSuite({"--rounds=0"}, measureTwo).errors, "at least 1"));
}

TEST_CASE("a suite saves its figures and compares with them", "[benchmark]") {
  FiguresFile file("");
  OptResult first = runSuite({"grow", "--save=" + file.path}, measureTwo);
  CHECK(minir::StringRef(first.output).ends_with(" 1.00\n"));
  CHECK(contains(readWholeFile(file.path), R"("grow": {"ops": 8,"rewrites": 4,)"));
  CHECK(contains(readWholeFile(file.path), R"("allocations": 4,)"));

  OptResult second = runSuite({"--compare=" + file.path}, measureTwo);
  CHECK(second.succeeded);
  CHECK(contains(second.output, " new\n"));
  CHECK(contains(second.output, " to "));
}

TEST_CASE("saving some benchmarks keeps the rows of the others", "[benchmark]") {
  FiguresFile file(R"({"other": {"seconds": 5}, "grow": {"seconds": 5}})");
  CHECK(runSuite({"grow", "--save=" + file.path}, measureTwo).succeeded);
  CHECK(contains(readWholeFile(file.path), R"("other": {"ops": 0,"rewrites": 0,"seconds": 5,)"));
  CHECK(contains(readWholeFile(file.path), R"("grow": {"ops": 8,)"));
  CHECK(runSuite({"--save=" + file.path}, measureTwo).succeeded);
  CHECK(!contains(readWholeFile(file.path), "other"));
  CHECK(contains(runSuite({"--save=no/such/folder"}, measureTwo).errors, "cannot write 'no/such/folder'"));
}

TEST_CASE("a difference is claimed only beyond the noise", "[benchmark]") {
  auto compareWith = [](const std::string &figures) {
    FiguresFile file(R"({"spin": {"ops": 0,"rewrites": 0,"allocations": 0,)" + figures + "}}");
    auto spin = [](timing::Round &round) {
      round.time([] {
        for (std::clock_t start = std::clock(); std::clock() - start < CLOCKS_PER_SEC / 100;)
          continue;
      });
    };
    return runSuite({"--rounds=1", "--compare=" + file.path},
                    [&](timing::Suite &suite) { suite.measure("spin", spin); })
        .output;
  };
  // These rows have no yardstick, as the first saved runs had none.
  CHECK(contains(compareWith(R"("seconds": 100,"cpu_seconds": 100,"spread": 0)"), "faster"));
  CHECK(contains(compareWith(R"("seconds": 1e-6,"cpu_seconds": 1e-6,"spread": 0)"), "slower"));
  CHECK(contains(compareWith(R"("seconds": 1e-6,"cpu_seconds": 1e-6,"spread": 1e9)"), "no difference"));
  CHECK(contains(compareWith(R"("seconds": 1e-6,"cpu_seconds": 1e-6,"yardstick": 1e-15)"), "no difference"));
}

TEST_CASE("saved figures may be laid out anew, but must be figures", "[benchmark]") {
  auto compareWith = [](const std::string &text) {
    FiguresFile file(text);
    OptResult result = runSuite({"grow", "--compare=" + file.path}, measureTwo);
    return result.succeeded ? result.output : result.errors;
  };
  CHECK(contains(compareWith("\xEF\xBB\xBF{\r\n\t\"grow\" : { \"seconds\": 1e3, \"ops\": 8 }\r\n}\r\n"),
                 "faster\n"));
  CHECK(contains(compareWith(R"({"grow": {"seconds": 1, "ops": 9}})"), "resized"));
  CHECK(contains(compareWith(""), ".json:1: error: this is not what --save writes: expected '{'"));
  CHECK(contains(compareWith("{\n\"grow\": {\"seconds\": \"1\"}}"), ".json:2: error"));
  CHECK(contains(compareWith(R"({"grow": {"ops": 8}})"), R"(expected "seconds")"));
  CHECK(contains(compareWith(R"({"grow": {"seconds": 1})"), "expected '}'"));
  CHECK(contains(compareWith("{} {}"), "expected the end of the file"));
  CHECK(contains(runSuite({"--compare=no-such.json"}, measureTwo).errors, "cannot read 'no-such.json'"));
}

TEST_CASE("a wrong result fails the suite, and leaves the saved figures alone", "[benchmark]") {
  FiguresFile file("old");
  OptResult result = runSuite({"--save=" + file.path}, [](timing::Suite &suite) {
    suite.measure("wrong", [](timing::Round &round) { round.require(false, "the sum"); });
    suite.measure("untimed", [](timing::Round &) {});
    suite.measure("untimed", [](timing::Round &) {});
    suite.measure("a\"b", [](timing::Round &) {});
  });
  CHECK(!result.succeeded);
  for (const char *error :
       {"'wrong': wrong result: the sum", "'untimed' never calls", "two benchmarks", "quotes"})
    CHECK(contains(result.errors, error));
  CHECK(readWholeFile(file.path) == "old");
}

TEST_CASE("a benchmark of a pattern counts the ops and rewrites of all copies", "[benchmark]") {
  FiguresFile file("");
  const char *text = R"(func.func @f(%a: f32) -> f32 {
    %0 = arith.negf %a : f32
    return %0 : f32
  })";
  CHECK(runSuite({"--rounds=1", "--save=" + file.path}, [&](timing::Suite &suite) {
          timing::rewrite(suite, "drop", text, dropNegation);
        }).succeeded);
  CHECK(contains(readWholeFile(file.path), R"("ops": 100000,"rewrites": 25000,)"));
  CHECK(contains(runSuite({}, [&](timing::Suite &suite) { timing::rewrite(suite, "none", text); }).errors,
                 "no pattern or fold applies"));

  const char *folding = R"(func.func @f(%a: f32) -> f32 {
    %c = arith.constant 2.0 : f32
    %0 = arith.mulf %c, %a : f32
    return %0 : f32
  })";
  auto measureIdle = [&](timing::Suite &suite) { timing::rewrite(suite, "idle", folding, dropNegation); };
  CHECK(contains(runSuite({"--rounds=1"}, measureIdle).errors, "none of the patterns applies"));
}
