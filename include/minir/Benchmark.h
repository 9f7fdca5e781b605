// Timing patterns on a piece of text, as minir/Testing.h tests them.
//
//   MINIR_BENCHMARKS(suite) { minir::benchmark::rewrite<MyDialect, MyPattern>(suite, "my-pattern", text); }
//
// Benchmark/Suite.h describes the program that this makes, and times any other work.
#pragma once

#include "minir/Benchmark/Suite.h"
#include "minir/Testing.h"

namespace minir::benchmark {

namespace detail {
void measurePatterns(Suite &suite, StringRef name, StringRef text, testing::detail::Setup setup,
                     function_ref<void(RewritePatternSet &, GreedyRewriteConfig &)> populate);
} // namespace detail

/// Times the greedy driver on as many copies of `text` as have 100,000 ops. It must converge, leave valid IR,
/// and apply some of the patterns: those are the rewrites, or the folds if no pattern is given. `Classes` and
/// `arguments` are as for testing::rewrite.
template <class... Classes, class... Arguments>
void rewrite(Suite &suite, StringRef name, StringRef text, Arguments... arguments) {
  detail::measurePatterns(
      suite, name, text, testing::detail::loadDialects<Classes...>,
      [&]([[maybe_unused]] RewritePatternSet &patterns, [[maybe_unused]] GreedyRewriteConfig &config) {
        (testing::detail::addClass<Classes>(patterns), ...);
        (testing::detail::addArgument(arguments, patterns, config), ...);
      });
}

} // namespace minir::benchmark
