#include "Catch.h"
#include "RunOpt.h"
#include "minir/Benchmark.h"
#include "minir/Dialect/Arith/IR/Arith.h"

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
  CHECK(minir::StringRef(second.output).ends_with("x\n"));
}

TEST_CASE("saved figures may be laid out anew, but must be figures", "[benchmark]") {
  auto compareWith = [](const std::string &text) {
    FiguresFile file(text);
    OptResult result = runSuite({"grow", "--compare=" + file.path}, measureTwo);
    return result.succeeded ? result.output : result.errors;
  };
  CHECK(contains(compareWith("\xEF\xBB\xBF{\r\n\t\"grow\" : { \"seconds\": 1e3, \"ops\": 8 }\r\n}\r\n"),
                 "x\n"));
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
}
