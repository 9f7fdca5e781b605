// Converting an op that only passes values on, such as a loop or a call: nothing changes but its types.
#pragma once

#include "minir/Transforms/DialectConversion.h"

namespace minir::lowering {

/// Converts function types part by part, and leaves every type alone that no later conversion claims.
void addStructuralConversions(TypeConverter &converter);
/// Whether the op is a branch, a call, a reference to a function, or control flow with regions.
bool onlyPassesValues(OperationName name);
/// Whether the op's operands, results, block arguments and signature need no conversion.
bool hasLegalTypes(Operation *op, const TypeConverter &converter);
/// A copy of `op` with other operands and result types, which takes over its regions.
Operation *rebuildWith(Operation *op, ValueRange operands, TypeRange resultTypes, RewriterBase &rewriter);

/// Only the op's variadic operands may become several values, or none.
struct RetypePattern final : ConversionPattern {
  template <class Root>
  RetypePattern(const TypeConverter &converter, Root root, PatternBenefit benefit, MLIRContext *context)
      : ConversionPattern(converter, root, benefit, context) {}

  using ConversionPattern::matchAndRewrite;
  LogicalResult matchAndRewrite(Operation *op, ArrayRef<ValueRange> operands,
                                ConversionPatternRewriter &rewriter) const override;
};

} // namespace minir::lowering
