// Running the rounds of each benchmark, and printing the table.
#include "minir/Benchmark/Suite.h"

#include "Benchmark/Figures.h"
#include "Support/Flags.h"
#include "Support/System.h"
#include "minir/Support/Hashing.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/StringExtras.h"

#include <chrono>
#include <ctime>
#include <filesystem>
#include <fmt/format.h>

namespace minir::benchmark {

void *allocateCounted(size_t size) noexcept {
  ++host::numAllocations;
  return std::malloc(std::max<size_t>(size, 1));
}

void Round::time(const std::function<void()> &work) {
  size_t allocationsBefore = host::numAllocations;
  std::clock_t cpuStart = std::clock();
  auto start = std::chrono::steady_clock::now();
  work();
  seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  cpuSeconds += double(std::clock() - cpuStart) / CLOCKS_PER_SEC;
  allocations += host::numAllocations - allocationsBefore;
  isTimed = true;
}

void Round::require(bool holds, std::string_view what) {
  if (!holds && problem.empty())
    problem = "wrong result: " + std::string(what);
}

/// The CPU time of a fixed piece of work. Like a walk over the IR, each step waits for the load before it.
static double timeYardstick() {
  constexpr size_t kNumWords = 1 << 15, kNumSteps = 100'000;
  std::vector<uint64_t> words(kNumWords, 1);
  std::clock_t start = std::clock();
  uint64_t hash = 0;
  for (size_t step = 0; step < kNumSteps; ++step) {
    uint64_t &word = words[hash % kNumWords];
    hash = hashMix(word, step);
    word = hash;
  }
  [[maybe_unused]] volatile uint64_t result = hash;
  return double(std::clock() - start) / CLOCKS_PER_SEC;
}

/// The suite of one run of the program.
class SuiteRun final : public Suite {
public:
  SuiteRun(raw_ostream &out, raw_ostream &errors) : out(out), errors(errors) {}
  LogicalResult start(int argc, const char *const *argv);
  void measure(std::string_view name, const std::function<void(Round &)> &benchmark) override;
  LogicalResult finish();

  bool wantsHelp = false;

private:
  void fail(const Twine &message) {
    out.flush();
    errors << "error: " << message << '\n';
    hasFailed = true;
  }
  static Figures summarize(std::string_view name, std::vector<Round> &rounds);
  void printRow(const Figures &figures);
  std::string describeSpeedUp(const Figures &figures) const;
  LogicalResult save();

  SmallVector<StringRef> wanted;
  int64_t numRounds = 15;
  StringRef savePath, comparePath;
  raw_ostream &out, &errors;
  std::vector<std::string> names;
  std::vector<Figures> measured, saved;
  bool hasFailed = false;
};

LogicalResult SuiteRun::start(int argc, const char *const *argv) {
  const minir::detail::Flag flags[] = {
      {"rounds", "number", &numRounds, "Repeat each benchmark this often; 15 by default"},
      {"save", "file", &savePath, "Write the figures as JSON; with names, keep the file's other rows"},
      {"compare", "file", &comparePath, "Show the speed-up over a saved run"},
      {"help h", "", &wantsHelp, "Print this text"}};
  if (failed(readFlags(flags, SmallVector<StringRef>(argv + 1, argv + argc), errors, &wanted)))
    return failure();
  if (wantsHelp) {
    out << "Runs the named benchmarks, or all of them.\n\nUsage: " << argv[0]
        << " [flags] [name...]\n\nFlags:\n";
    printFlags(flags, out);
  }
  constexpr int64_t kMostRounds = 1'000'000;
  if (numRounds < 1 || numRounds > kMostRounds)
    fail("--rounds must be at least 1, and at most " + std::to_string(kMostRounds));
  if (!comparePath.empty()) {
    FailureOr<std::vector<Figures>> run = readFigures(comparePath, errors);
    if (failed(run))
      return failure();
    saved = *run;
  }
  return failure(hasFailed);
}

void SuiteRun::measure(std::string_view name, const std::function<void(Round &)> &benchmark) {
  std::string quoted = fmt::format("'{}'", name);
  if (any_of(name, [](char c) { return c < ' ' || c > '~' || c == '"' || c == '\\'; }))
    return fail("the name " + quoted + " must be printable ASCII, without quotes and backslashes");
  if (is_contained(names, name))
    return fail("two benchmarks are called " + quoted);
  names.emplace_back(name);
  if (!wanted.empty() && !is_contained(wanted, StringRef(name)))
    return;

  std::vector<Round> rounds(numRounds);
  double yardstick = timeYardstick();
  for (Round &round : rounds) {
    benchmark(round);
    yardstick = std::min(yardstick, timeYardstick());
    if (!round.problem.empty())
      return fail(quoted + ": " + round.problem);
    if (!round.isTimed)
      return fail(quoted + " never calls Round::time");
  }
  Figures figures = summarize(name, rounds);
  figures.yardstick = yardstick;
  printRow(figures);
}

Figures SuiteRun::summarize(std::string_view name, std::vector<Round> &rounds) {
  sort(rounds, [](const Round &a, const Round &b) { return a.cpuSeconds < b.cpuSeconds; });
  const Round &best = rounds.front(), &quartile = rounds[(rounds.size() + 1) / 4];
  Figures figures{std::string(name), double(best.ops), double(best.rewrites),
                  best.seconds,      best.cpuSeconds,  double(best.allocations)};
  if (best.cpuSeconds > 0)
    figures.spread = quartile.cpuSeconds / best.cpuSeconds - 1;
  constexpr double kTick = 1e-9;
  for (const Round &round : rounds) {
    figures.seconds = std::max(std::min(figures.seconds, round.seconds), kTick);
    figures.allocations = std::min(figures.allocations, double(round.allocations));
  }
  return figures;
}

std::string SuiteRun::describeSpeedUp(const Figures &figures) const {
  auto old = find_if(saved, [&](const Figures &each) { return each.name == figures.name; });
  if (old == saved.end())
    return "new";
  if (old->ops != figures.ops)
    return "resized";
  SpeedUp speedUp = compareFigures(*old, figures);
  std::string range = fmt::format("({:.2f} to {:.2f})", speedUp.least, speedUp.most);
  if (!speedUp.isDifference())
    return "no difference " + range;
  return fmt::format("{:.2f}x {} {}", speedUp.estimate, range, speedUp.estimate > 1 ? "faster" : "slower");
}

void SuiteRun::printRow(const Figures &figures) {
  constexpr std::string_view kRow = "{:<24} {:>9} {:>7} {:>8} {:>11} {:>20}";
  if (measured.empty())
    out << fmt::format(kRow, "benchmark", "CPU ms", "spread", "ns/op", "rewrites/s", "allocations/rewrite")
        << (comparePath.empty() ? "" : "  speed-up") << '\n';
  measured.push_back(figures);

  auto divide = [](double amount, double count, int digits) {
    return count > 0 ? fmt::format("{:.{}f}", amount / count, digits) : "-";
  };
  out << fmt::format(kRow, figures.name, divide(figures.cpuSeconds, 1e-3, 2),
                     divide(figures.spread, 0.01, 0) + "%", divide(figures.cpuSeconds * 1e9, figures.ops, 1),
                     figures.rewrites > 0 ? divide(figures.rewrites, figures.cpuSeconds, 0) : "-",
                     divide(figures.allocations, figures.rewrites, 2));
  if (!comparePath.empty())
    out << "  " << describeSpeedUp(figures);
  out << '\n';
  out.flush();
}

/// A run of some benchmarks replaces only their rows.
LogicalResult SuiteRun::save() {
  std::vector<Figures> rows;
  std::error_code ignored;
  std::string path = savePath.str();
  if (!wanted.empty() && std::filesystem::is_regular_file(path, ignored) &&
      !std::filesystem::is_empty(path, ignored)) {
    FailureOr<std::vector<Figures>> old = readFigures(path, errors);
    if (failed(old))
      return failure();
    rows = *old;
  }
  for (const Figures &figures : measured) {
    auto row = find_if(rows, [&](const Figures &each) { return each.name == figures.name; });
    if (row == rows.end())
      rows.push_back(figures);
    else
      *row = figures;
  }
  return saveFigures(rows, path, errors);
}

LogicalResult SuiteRun::finish() {
  for (StringRef name : wanted)
    if (!is_contained(names, name.str()))
      fail("there is no benchmark '" + name.str() + "'; there are: " + join(names, ", "));
  return hasFailed || savePath.empty() ? failure(hasFailed) : save();
}

int run(int argc, const char *const *argv, const std::function<void(Suite &)> &benchmarks, raw_ostream &out,
        raw_ostream &errors) {
  SuiteRun suite(out, errors);
  if (failed(suite.start(argc, argv)))
    return 1;
  if (suite.wantsHelp)
    return 0;
  benchmarks(suite);
  return succeeded(suite.finish()) ? 0 : 1;
}

int run(int argc, const char *const *argv, const std::function<void(Suite &)> &benchmarks) {
  return run(argc, argv, benchmarks, outs(), errs());
}

} // namespace minir::benchmark
