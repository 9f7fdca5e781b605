// Unit tests for patterns and passes: text in, text out, and a line diff on failure.
//
//   using namespace minir::testing;
//   CHECK(rewrite<MyPattern>(before) == ir(after));
//   CHECK(rewrite(before, myPatternFunction, populateMyPatterns) == ir(after));
//   CHECK(rewrite(before, "canonicalize,cse") == ir(after));
//   CHECK(rewrite<MyDialect, MyPattern>(before) == ir<MyDialect>(after));
//
// Each call has a context of its own, in checked mode, with the dialects of all the layers that the program
// links, and unregistered ones allowed. Both sides are parsed and printed, so names of values and spacing do
// not matter. Any test framework that prints with `<<` will do.
#pragma once

#include "minir/IR/BuiltinOps.h"
#include "minir/IR/Dialect.h"
#include "minir/Transforms/GreedyPatternRewriteDriver.h"

namespace minir::testing {

namespace detail {
struct Runner;
}

/// What a run left behind.
struct Outcome {
  /// False after any error, and if the patterns did not converge or left the IR invalid.
  bool succeeded = false;
  /// The module, if the run succeeded.
  std::string text;
  /// Errors, warnings and remarks as minir-opt prints them. The text's name is `input`.
  std::string diagnostics;

  /// How many times a pattern applied, and how many times a driver folded an op by itself.
  unsigned numRewrites = 0, numFolds = 0;

  /// How many times the pattern of this name applied. Namespaces may be left out.
  unsigned timesFired(StringRef pattern) const;
  /// Whether both succeeded, with the same IR. If not, the two print as a diff from then on. Where patterns
  /// were given and only folds made the change, the outcome equals no plain `ir(...)`: it says nothing of
  /// them.
  bool operator==(const Outcome &expected) const;
  /// Whether the run failed with a diagnostic that contains `part`.
  bool failedWith(StringRef part) const { return !succeeded && StringRef(diagnostics).contains(part); }

  template <class Char> friend auto &operator<<(std::basic_ostream<Char> &os, const Outcome &outcome) {
    return os << outcome.describe();
  }

private:
  friend detail::Runner;
  std::string describe() const;
  SmallVector<std::string, 0> firedPatterns;
  bool isByFoldsAlone = false;
  mutable std::string comparison;
};

namespace detail {
using Setup = void (*)(MLIRContext &);
Outcome run(StringRef text, Setup setup, function_ref<LogicalResult(ModuleOp)> action);
Outcome runPatterns(StringRef text, Setup setup,
                    function_ref<void(RewritePatternSet &, GreedyRewriteConfig &)> populate);
Outcome runPipeline(StringRef text, Setup setup, StringRef pipeline);

template <class... Classes> void loadDialects(MLIRContext &context) {
  [[maybe_unused]] auto load = [&]<class T>(T *) {
    if constexpr (std::is_base_of_v<Dialect, T>)
      context.loadDialect<T>();
  };
  (load(static_cast<Classes *>(nullptr)), ...);
}

template <class T> void addClass(RewritePatternSet &patterns) {
  if constexpr (!std::is_base_of_v<Dialect, T>)
    patterns.add<T>(patterns.getContext());
}

template <class T> void addArgument(T argument, RewritePatternSet &patterns, GreedyRewriteConfig &config) {
  if constexpr (std::is_same_v<T, GreedyRewriteConfig>)
    config = argument;
  else if constexpr (std::is_invocable_v<T, RewritePatternSet &>)
    argument(patterns);
  else
    patterns.add(argument);
}
} // namespace detail

/// The IR of `text` as it stands.
template <class... Dialects> Outcome ir(StringRef text) {
  return detail::run(text, detail::loadDialects<Dialects...>, nullptr);
}

/// Runs the greedy driver, which also folds and erases dead ops. Each of `Classes` is a pattern or a dialect
/// to load. Each argument is a pattern function, a function that fills a RewritePatternSet, or a
/// GreedyRewriteConfig. If the folds leave the patterns nothing to do, as for `x + 0`, the patterns go first.
template <class... Classes, class... Arguments>
requires(!std::is_convertible_v<Arguments, StringRef> && ...) Outcome
    rewrite(StringRef text, Arguments... arguments) {
  return detail::runPatterns(
      text, detail::loadDialects<Classes...>,
      [&]([[maybe_unused]] RewritePatternSet &patterns, [[maybe_unused]] GreedyRewriteConfig &config) {
        (detail::addClass<Classes>(patterns), ...);
        (detail::addArgument(arguments, patterns, config), ...);
      });
}

/// Runs registered passes, such as `cse,func.func(canonicalize{top-down=false})`.
template <class... Dialects> Outcome rewrite(StringRef text, StringRef pipeline) {
  return detail::runPipeline(text, detail::loadDialects<Dialects...>, pipeline);
}

/// Runs any code on the module. `action` takes a ModuleOp, and returns a LogicalResult or nothing.
template <class... Dialects, class Action> Outcome transform(StringRef text, Action action) {
  return detail::run(text, detail::loadDialects<Dialects...>, [&](ModuleOp module) -> LogicalResult {
    if constexpr (std::is_void_v<decltype(action(module))>) {
      action(module);
      return success();
    } else {
      return action(module);
    }
  });
}

} // namespace minir::testing
