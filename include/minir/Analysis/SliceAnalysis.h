// Slices: all the ops that depend on a value, or that it depends on. Each op comes after those that it uses.
#pragma once

#include "minir/IR/Operation.h"
#include "minir/Support/SetVector.h"

namespace minir {

struct SliceOptions {
  using TransitiveFilter = Function<bool(Operation *)>;
  SliceOptions() = default;
  template <std::convertible_to<TransitiveFilter> Filter>
  SliceOptions(Filter filter) : filter(std::move(filter)) {}

  /// The search does not enter an op that this refuses.
  TransitiveFilter filter;
  /// Whether the op that the search starts from is in the slice.
  bool inclusive = false;
};
using ForwardSliceOptions = SliceOptions;

struct BackwardSliceOptions : SliceOptions {
  using SliceOptions::SliceOptions;
  /// Unless this is set, a block argument depends on the op that holds the block.
  bool omitBlockArguments = false;
  /// Unless this is set, an op depends on what its regions use from outside.
  bool omitUsesFromAbove = true;
};

/// Follows uses, and enters the regions of the ops that it meets.
void getForwardSlice(Operation *op, SetVector<Operation *> *slice, const ForwardSliceOptions &options = {});
void getForwardSlice(Value value, SetVector<Operation *> *slice, const ForwardSliceOptions &options = {});
/// Follows operands, and stops at ops that are isolated from above.
LogicalResult getBackwardSlice(Operation *op, SetVector<Operation *> *slice,
                               const BackwardSliceOptions &options = {});
LogicalResult getBackwardSlice(Value value, SetVector<Operation *> *slice,
                               const BackwardSliceOptions &options = {});

} // namespace minir
