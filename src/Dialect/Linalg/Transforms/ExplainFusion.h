// --explain: why the ops that are left are not fused, and why the reshapes beside them have not moved.
//
// The reasons come from the finished IR, not from what patterns said on the way, so each still holds and is
// given once. The walk is the same for every pass; the two questions are the pass's to answer.
#pragma once

#include "Dialect/Linalg/Transforms/Refusal.h"
#include "minir/Rewrite/Explanations.h"

namespace minir::linalg {

/// Null means that nothing stands in the way, which is reported too.
using WhyNotFn = function_ref<Refusal(OpOperand *)>;

/// Adds a remark for each value that one structured op gives to another, and for each reshape beside one.
/// `whyUnfused` is shown a use between two structured ops; `whyReshapeStays` one between a structured op and
/// a reshape, in either order.
void explainFusion(Operation *root, Explanations &explanations, WhyNotFn whyUnfused,
                   WhyNotFn whyReshapeStays);

/// The answers of the elementwise patterns, the folding of fills included.
Refusal whyElementwisePatternsLeave(OpOperand *use, const ControlFusionFn &control);
/// The answers of the reshape patterns of one direction, for a reshape on either side of the op.
Refusal whyExpansionLeaves(OpOperand *use, const ControlFusionFn &control);
Refusal whyCollapsingLeaves(OpOperand *use, const ControlFusionFn &control);

} // namespace minir::linalg
