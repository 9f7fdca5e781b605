// Running the rounds of each benchmark, and printing the table.
#include "minir/Benchmark/Suite.h"

#include "Benchmark/Figures.h"
#include "Driver/OutputFile.h"
#include "Support/System.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/StringExtras.h"
#include "minir/Tools/CommandLine.h"

#include <chrono>
#include <ctime>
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

/// The suite of one run of the program.
class SuiteRun final : public Suite {
public:
  SuiteRun(raw_ostream &out, raw_ostream &errors) : out(out), errors(errors) {}
  LogicalResult start(int argc, const char *const *argv);
  void measure(std::string_view name, const std::function<void(Round &)> &benchmark) override;
  LogicalResult finish();

private:
  void fail(const Twine &message) {
    out.flush();
    errors << "error: " << message << '\n';
    hasFailed = true;
  }
  static Figures summarize(std::string_view name, std::vector<Round> &rounds);
  void printRow(const Figures &figures);

  cl::list<std::string> wanted{cl::Positional, cl::desc("[name...]")};
  cl::opt<int> numRounds{"rounds", cl::desc("Repeat each benchmark this often; 7 by default"), cl::init(7)};
  cl::opt<std::string> savePath{"save", cl::desc("Write the figures as JSON"), cl::value_desc("file")};
  cl::opt<std::string> comparePath{"compare", cl::desc("Show the speed-up over a saved run"),
                                   cl::value_desc("file")};
  raw_ostream &out, &errors;
  std::vector<std::string> names;
  std::vector<Figures> measured, saved;
  bool hasFailed = false;
};

LogicalResult SuiteRun::start(int argc, const char *const *argv) {
  if (!cl::ParseCommandLineOptions(argc, argv, "Runs the named benchmarks, or all of them", &errors))
    return failure();
  if (numRounds < 1)
    fail("--rounds must be at least 1");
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
  if (!wanted.empty() && !is_contained(wanted, name))
    return;

  std::vector<Round> rounds(numRounds);
  for (Round &round : rounds) {
    benchmark(round);
    if (!round.problem.empty())
      return fail(quoted + ": " + round.problem);
    if (!round.isTimed)
      return fail(quoted + " never calls Round::time");
  }
  printRow(summarize(name, rounds));
}

Figures SuiteRun::summarize(std::string_view name, std::vector<Round> &rounds) {
  sort(rounds, [](const Round &a, const Round &b) { return a.seconds < b.seconds; });
  const Round &best = rounds.front();
  constexpr double kTick = 1e-9;
  Figures figures{std::string(name),     double(best.ops),
                  double(best.rewrites), std::max(best.seconds, kTick),
                  best.cpuSeconds,       double(best.allocations)};
  figures.spread = (rounds[rounds.size() / 2].seconds - best.seconds) / figures.seconds;
  for (const Round &round : rounds) {
    figures.cpuSeconds = std::min(figures.cpuSeconds, round.cpuSeconds);
    figures.allocations = std::min(figures.allocations, double(round.allocations));
  }
  return figures;
}

void SuiteRun::printRow(const Figures &figures) {
  constexpr std::string_view kRow = "{:<24} {:>9} {:>7} {:>8} {:>11} {:>20}";
  if (measured.empty())
    out << fmt::format(kRow, "benchmark", "ms", "spread", "ns/op", "rewrites/s", "allocations/rewrite")
        << (comparePath.empty() ? "" : "  speed-up") << '\n';
  measured.push_back(figures);

  auto divide = [](double amount, double count, int digits) {
    return count > 0 ? fmt::format("{:.{}f}", amount / count, digits) : "-";
  };
  out << fmt::format(kRow, figures.name, divide(figures.seconds, 1e-3, 2),
                     divide(figures.spread, 0.01, 0) + "%", divide(figures.seconds * 1e9, figures.ops, 1),
                     figures.rewrites > 0 ? divide(figures.rewrites, figures.seconds, 0) : "-",
                     divide(figures.allocations, figures.rewrites, 2));
  if (!comparePath.empty()) {
    auto old = find_if(saved, [&](const Figures &each) { return each.name == figures.name; });
    std::string verdict = "new";
    if (old != saved.end())
      verdict = old->ops == figures.ops ? divide(old->seconds, figures.seconds, 2) + "x" : "resized";
    out << fmt::format("{:>10}", verdict);
  }
  out << '\n';
  out.flush();
}

LogicalResult SuiteRun::finish() {
  for (const std::string &name : wanted)
    if (!is_contained(names, name))
      fail("there is no benchmark '" + name + "'; there are: " + join(names, ", "));
  if (hasFailed || savePath.empty())
    return failure(hasFailed);
  minir::detail::OutputFile file(savePath);
  writeFigures(measured, file.getStream());
  return file.commit(errors);
}

int run(int argc, const char *const *argv, const std::function<void(Suite &)> &benchmarks, raw_ostream &out,
        raw_ostream &errors) {
  SuiteRun suite(out, errors);
  if (failed(suite.start(argc, argv)))
    return 1;
  benchmarks(suite);
  return succeeded(suite.finish()) ? 0 : 1;
}

int run(int argc, const char *const *argv, const std::function<void(Suite &)> &benchmarks) {
  return run(argc, argv, benchmarks, outs(), errs());
}

} // namespace minir::benchmark
