// The passes and pipelines that can be named on a command line or in a textual pipeline.
//
//   pipeline ::= op-name `(` (element (`,` element)*)? `)`         the op name `any` stands for every op
//   element  ::= pipeline | pass-name (`{` options `}`)?
//
// The registry is the library's only global state: fill it before starting any thread.

#pragma once

#include "minir/Pass/PassOptions.h"
#include "minir/Support/FunctionRef.h"

#include <memory>

namespace minir {

class OpPassManager;
class Pass;

using PassAllocatorFunction = Function<std::unique_ptr<Pass>()>;
using PassErrorHandler = function_ref<LogicalResult(const Twine &)>;

/// A registered pass or pipeline.
struct PassRegistryEntry {
  StringRef getPassArgument() const { return argument; }
  StringRef getPassDescription() const { return description; }
  static const PassRegistryEntry *lookup(StringRef argument);
  /// All entries, sorted by argument.
  static SmallVector<const PassRegistryEntry *> getAll();

  std::string argument, description;
  /// One line for each option, for `--help`.
  std::string optionsHelp;
  /// Appends the pass or pipeline, configured by options such as `a=1 b=2`.
  Function<LogicalResult(OpPassManager &, StringRef options, PassErrorHandler)> addToPipeline;
};

/// Registers a pass under its `getArgument()`. Registering an argument again replaces the entry.
void registerPass(const PassAllocatorFunction &allocator);

template <typename PassT> struct PassRegistration {
  PassRegistration(const PassAllocatorFunction &allocator) { registerPass(allocator); }
  PassRegistration()
      : PassRegistration([]() -> std::unique_ptr<Pass> { return std::make_unique<PassT>(); }) {}
};

namespace detail {
void registerPassEntry(PassRegistryEntry entry, const PassOptions &options);
LogicalResult parsePassOptions(PassOptions &options, StringRef text, PassErrorHandler errorHandler);
} // namespace detail

/// Registers a function that fills a pass manager: `(OpPassManager &)` or `(OpPassManager &, const Options
/// &)`.
template <typename Options = EmptyPipelineOptions> struct PassPipelineRegistration {
  template <typename Builder>
  PassPipelineRegistration(StringRef argument, StringRef description, Builder build) {
    auto add = [build](OpPassManager &manager, StringRef text, PassErrorHandler errorHandler) {
      Options options;
      if (failed(detail::parsePassOptions(options, text, errorHandler)))
        return failure();
      if constexpr (std::is_invocable_v<Builder, OpPassManager &>)
        build(manager);
      else
        build(manager, options);
      return success();
    };
    detail::registerPassEntry({argument.str(), description.str(), "", add}, Options());
  }
};

/// Appends a list of elements, such as `cse,func.func(canonicalize)`, to `manager`.
LogicalResult parsePassPipeline(StringRef text, OpPassManager &manager, raw_ostream &errors);
LogicalResult parsePassPipeline(StringRef text, OpPassManager &manager);
/// Parses a pipeline with its anchor, such as `builtin.module(cse)`.
FailureOr<OpPassManager> parsePassPipeline(StringRef text, raw_ostream &errors);
FailureOr<OpPassManager> parsePassPipeline(StringRef text);

} // namespace minir
