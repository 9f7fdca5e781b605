// A program that times pieces of work. minir/Benchmark.h has a shorthand for patterns.
//
//   MINIR_BENCHMARKS(suite) {
//     suite.measure("erase", [&](minir::benchmark::Round &round) {
//       Operation *module = buildModule();
//       round.ops = countOps(module);
//       round.time([&] { module->erase(); });
//     });
//   }
//
// It prints a table. `--save=FILE` writes the figures as JSON, `--compare=FILE` sets them beside saved ones,
// and `--help` has the rest. This header needs nothing else of minir's, so it can time MLIR too.
#pragma once

#include <cstdlib>
#include <functional>
#include <new>
#include <string>
#include <string_view>

namespace minir {
class raw_ostream;

namespace benchmark {

/// One repetition of a benchmark, which builds its input, times the work and checks the result.
class Round {
public:
  /// Only what runs in here counts. Several calls add up.
  void time(const std::function<void()> &work);
  /// Unless it `holds`, the benchmark gives no figures and the program fails.
  void require(bool holds, std::string_view problem);

  /// How many ops the input has, and how many rewrites the work makes. The benchmark sets them.
  size_t ops = 0, rewrites = 0;

private:
  friend class SuiteRun;
  double seconds = 0, cpuSeconds = 0;
  size_t allocations = 0;
  bool isTimed = false;
  std::string problem;
};

class Suite {
public:
  /// Calls `benchmark` once for each round, unless the command line asks for other names.
  virtual void measure(std::string_view name, const std::function<void(Round &)> &benchmark) = 0;

protected:
  ~Suite() = default;
};

/// The whole program: it reads the command line, runs `benchmarks`, and gives the exit status.
int run(int argc, const char *const *argv, const std::function<void(Suite &)> &benchmarks);
int run(int argc, const char *const *argv, const std::function<void(Suite &)> &benchmarks, raw_ostream &out,
        raw_ostream &errors);

/// `std::malloc`, counted as an allocation of the round.
void *allocateCounted(size_t size) noexcept;

} // namespace benchmark
} // namespace minir

/// Defines `main`, and an `operator new` that counts. The body that follows has the Suite under this name.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define MINIR_BENCHMARKS(suite)                                                                              \
  void *operator new(size_t size, const std::nothrow_t &) noexcept {                                         \
    return minir::benchmark::allocateCounted(size);                                                          \
  }                                                                                                          \
  void *operator new(size_t size) {                                                                          \
    void *memory = minir::benchmark::allocateCounted(size);                                                  \
    return memory ? memory : throw std::bad_alloc();                                                         \
  }                                                                                                          \
  [[gnu::noinline]] void operator delete(void *memory) noexcept { std::free(memory); }                       \
  [[gnu::noinline]] void operator delete(void *memory, size_t) noexcept { std::free(memory); }               \
  static void defineBenchmarks(minir::benchmark::Suite &);                                                   \
  int main(int argc, char **argv) { return minir::benchmark::run(argc, argv, defineBenchmarks); }            \
  static void defineBenchmarks(minir::benchmark::Suite &suite)
// NOLINTEND(bugprone-macro-parentheses)
