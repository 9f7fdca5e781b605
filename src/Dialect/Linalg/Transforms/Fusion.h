// Computing one generic, the producer, inside another, the consumer, that reads its result.
//
// If R is the producer's map for that result and A the consumer's map for it, then T = R^-1 o A sends an
// iteration of the consumer to the iteration of the producer that computed the element which it reads. The
// fused op has the consumer's loops, and reads each operand x of the producer through M(x) o T.
#pragma once

#include "Dialect/Linalg/Transforms/Bodies.h"
#include "Dialect/Linalg/Transforms/Refusal.h"

namespace minir::linalg {

/// The conditions that take constant time to test. The owner of `use` and the op that defines it may be any
/// LinalgOp.
Refusal whyNeverFusable(OpOperand *use);

/// R^-1, for the result that `use` holds.
AffineMap getResultToLoopsMap(OpOperand *use);

/// What a plan must know about all operands of the consumer together.
struct ConsumerLoops {
  explicit ConsumerLoops(LinalgOp consumer) : coverage(consumer), extents(consumer) {}
  LoopCoverage coverage;
  StaticExtents extents;
};

/// Everything about one fusion that can be known before changing the IR.
struct FusionPlan {
  /// What becomes of an init of the producer.
  enum class InitRole {
    Dropped,
    Init, ///< It stays an init, so the fused op has that result too.
    Input ///< It is read, but one element may serve several iterations, which must all see the old value.
  };

  /// For one `use`, which must have passed whyNeverFusable. `earlier` is the plan before this one, if
  /// several producers are fused into the consumer at once.
  explicit FusionPlan(OpOperand *use, const FusionPlan *earlier = nullptr);
  /// For all of `seams`, the consumer's operands that the producer's results are in, which must all give this
  /// T. With no seam the two are siblings. T is `fromShared` o `toShared`.
  FusionPlan(LinalgOp producer, LinalgOp consumer, ArrayRef<unsigned> seams, AffineMap fromShared,
             AffineMap toShared, const FusionPlan *earlier = nullptr);

  Refusal refusal = nullptr;
  ConsumerLoops loops;                 ///< As they will be after the fusion.
  SmallVector<unsigned, 2> seams;      ///< In ascending order.
  AffineMap toProducerLoops;           ///< T.
  SmallVector<AffineMap> producerMaps; ///< M(x) o T for each operand x of the producer.
  SmallVector<InitRole, 2> initRoles;
};

/// Up to this many operands, an op is rewritten step by step, as in MLIR.
constexpr unsigned kFewOperands = 32;

struct PlannedProducer {
  GenericOp op;
  FusionPlan plan;
};

/// Makes the fused op at the insertion point, out of the bodies of all these generics. The caller must erase
/// them. The results are those of the producers that stay, then the consumer's.
GenericOp takeFused(RewriterBase &rewriter, ArrayRef<PlannedProducer> producers, GenericOp consumer);

/// Each fusion builds the consumer anew, so one with very many inputs would take quadratic time. Such a
/// consumer takes all producers at once that are its alone: this adds those after the first, as far as `plan`
/// gives a plan.
void planLaterProducers(SmallVectorImpl<PlannedProducer> &producers, GenericOp consumer,
                        function_ref<std::optional<FusionPlan>(OpOperand *, const FusionPlan *earlier)> plan);

/// Why FuseElementwiseOps would not fuse this use.
Refusal whyNotFused(OpOperand *use, const ControlFusionFn &control);

/// Fusing takes time in proportion to the operands of both ops. So that a chain whose ops each bring a new
/// input does not take quadratic time, a small consumer leaves a large producer for later, if `willFuse` says
/// that it will itself be fused into its only user. Groups then merge at like sizes, as in a merge sort, and
/// end up as the same op.
bool shouldWaitForUser(OpOperand *use, function_ref<bool(OpOperand *)> willFuse);

inline constexpr Refusal kWaitsForUser =
    "the producer has many operands, and waits until the consumer has grown";

// The other patterns of the elementwise group.
LogicalResult foldFillIntoGeneric(GenericOp op, PatternRewriter &rewriter);
LogicalResult foldConstantIntoGeneric(GenericOp op, PatternRewriter &rewriter);
LogicalResult removeOutsDependency(GenericOp op, PatternRewriter &rewriter);
/// Leaves a cast of a tensor.empty alone, which the canonicalization of tensor.empty would only bring back.
LogicalResult removeOutsDependencyUpToCasts(GenericOp op, PatternRewriter &rewriter);

} // namespace minir::linalg
