// When a producer can be fused into its consumer, and with which maps.
#include "Dialect/Linalg/Transforms/Bodies.h"
#include "Dialect/Linalg/Transforms/Fusion.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Interfaces/LoopLikeInterface.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {

/// A producer with assertions stays where it is and is copied, so that they fail when they did before; the
/// copies then always hold. Each fusion down a chain leaves another such op behind, hence the limit on size.
static bool hasOnlyRepeatableEffects(Block &body) {
  constexpr size_t kMostOpsToCopy = 64;
  return isMemoryEffectFree(body) ||
         (body.getOperations().size() <= kMostOpsToCopy &&
          all_of(body, [](Operation &op) { return isa<cf::AssertOp>(op) || isMemoryEffectFree(&op); }));
}

Refusal whyNeverFusable(OpOperand *use) {
  auto producer = use->get().getDefiningOp<LinalgOp>();
  auto consumer = cast<LinalgOp>(use->getOwner());
  if (!producer.isAllParallelLoops())
    return "the producer has a reduction loop";
  if (consumer.isDpsInit(use))
    return "the value is an init of the consumer, not an input";
  if (!producer.getIndexingMapMatchingResult(cast<OpResult>(use->get())).isPermutation())
    return "the producer does not write each element exactly once";
  if (!hasOnlyRepeatableEffects(*producer.getBody()))
    return "the producer's body has memory effects";
  if (producer == consumer ||
      (producer->getBlock() == consumer->getBlock() && !producer->isBeforeInBlock(consumer)))
    return "the producer does not come before the consumer";
  return nullptr;
}

/// A bare loop in a map claims that the loop runs over that whole dimension. Composition can make such a
/// claim by accident: `i floordiv 2` after `2 * i` is `i`, yet reads half of the operand.
static Refusal whyExtentsChange(LinalgOp producer, LinalgOp consumer, FusionPlan &plan) {
  constexpr Refusal kChanges = "the composed indexing maps would change the extent of a loop";
  StaticExtents &extents = plan.loops.extents, oldExtents = extents;
  for (auto [operand, map] : zip(producer->getOpOperands(), plan.producerMaps)) {
    AffineMap oldMap = producer.getMatchingIndexingMap(&operand);
    for (auto [before, after, size] : zip(oldMap.getResults(), map.getResults(), producer.getShape(&operand)))
      if (auto dim = dyn_cast<AffineDimExpr>(after); dim && !isa<AffineDimExpr>(before))
        if (ShapedType::isDynamic(size) || size != extents[dim.getPosition()])
          return kChanges;
    if (!extents.learn(map, producer.getShape(&operand)))
      return kChanges;
  }
  for (auto [operand, map] : zip(producer->getOpOperands(), plan.producerMaps))
    if (!extents.staysWithin(map, producer.getShape(&operand)))
      return kChanges;
  return extents == oldExtents || extents.staysWithinOperandsOf(consumer) ? nullptr : kChanges;
}

static Refusal chooseInitRoles(LinalgOp producer, LinalgOp consumer, FusionPlan &plan) {
  using InitRole = FusionPlan::InitRole;
  LoopCoverage &coverage = plan.loops.coverage;
  for (unsigned seam : plan.seams)
    coverage.remove(consumer.getMatchingIndexingMap(&consumer->getOpOperand(seam)));
  for (auto [operand, map] : zip(producer->getOpOperands(), plan.producerMaps))
    if (producer.isDpsInput(&operand) || producer.payloadUsesValueFromOperand(&operand))
      coverage.add(map);
  // Keeping an init only for that would write out the very tensor that fusion is meant to avoid.
  if (!consumer.isAllParallelLoops() && !coverage.isComplete())
    return "only this value gives the extent of a loop of the consumer's reduction";

  ArrayRef<AffineMap> initMaps = ArrayRef<AffineMap>(plan.producerMaps).take_back(producer.getNumDpsInits());
  for (auto [init, map] : zip(producer.getDpsInitsMutable(), initMaps))
    if (!producer.payloadUsesValueFromOperand(&init))
      coverage.add(map);
  for (auto [init, map, result] : zip(producer.getDpsInitsMutable(), initMaps, producer->getResults())) {
    if (plan.seams.empty()) {
      plan.initRoles.push_back(InitRole::Init);
      continue;
    }
    if (producer.payloadUsesValueFromOperand(&init)) {
      if (!producer.getMatchingIndexingMap(&init).isPermutation())
        return "the producer accumulates into an init";
      plan.initRoles.push_back(map.isPermutation() ? InitRole::Init : InitRole::Input);
      continue;
    }
    bool hasOtherUser = any_of(result.getUsers(), [&](Operation *user) { return user != consumer; });
    plan.initRoles.push_back(hasOtherUser || !coverage.tryRemove(map) ? InitRole::Init : InitRole::Dropped);
  }
  return coverage.isComplete() ? nullptr : "only this value gives the extent of a loop of the consumer";
}

AffineMap getResultToLoopsMap(OpOperand *use) {
  auto result = cast<OpResult>(use->get());
  return inversePermutation(cast<LinalgOp>(result.getOwner()).getIndexingMapMatchingResult(result));
}

FusionPlan::FusionPlan(OpOperand *use, const FusionPlan *earlier)
    : FusionPlan(use->get().getDefiningOp<LinalgOp>(), cast<LinalgOp>(use->getOwner()),
                 use->getOperandNumber(), getResultToLoopsMap(use),
                 cast<LinalgOp>(use->getOwner()).getMatchingIndexingMap(use), earlier) {}

FusionPlan::FusionPlan(LinalgOp producer, LinalgOp consumer, ArrayRef<unsigned> seams, AffineMap fromShared,
                       AffineMap toShared, const FusionPlan *earlier)
    : loops(earlier ? earlier->loops : ConsumerLoops(consumer)), seams(seams),
      toProducerLoops(fromShared.compose(toShared)) {
  // A map that uses a loop twice doubles in size with each fusion.
  constexpr uint64_t kLargestMap = 200;
  for (OpOperand &operand : producer->getOpOperands()) {
    AffineMap map = producer.getMatchingIndexingMap(&operand);
    bool bothCompute = !map.isProjectedPermutation() && !toShared.isProjectedPermutation();
    if (bothCompute && map.getTreeSize() + toShared.getTreeSize() > kLargestMap) {
      refusal = "the composed indexing maps would be too large";
      return;
    }
    producerMaps.push_back(toProducerLoops.isIdentity() ? map : map.compose(fromShared).compose(toShared));
  }
  refusal = chooseInitRoles(producer, consumer, *this);
  if (!refusal)
    refusal = whyExtentsChange(producer, consumer, *this);
}

bool isInsideLoopAroundUse(OpOperand *use) {
  Region *home = use->get().getParentRegion();
  for (Operation *op = use->getOwner(); op->getParentRegion() != home;) {
    op = op->getParentOp();
    if (isa<LoopLikeOpInterface, LinalgOp, tensor::GenerateOp, tensor::PadOp>(op))
      return true;
  }
  return false;
}

Refusal whyDefaultControlRefuses(OpOperand *use) {
  Operation *producer = use->get().getDefiningOp();
  if (!producer)
    return "the value is a block argument";
  if (!producer->hasOneUse())
    return use->get().hasOneUse() ? "another result of the producer is used too" : kSeveralUses;
  if (isa<GenericOp>(producer) && isa<GenericOp>(use->getOwner()) && isInsideLoopAroundUse(use))
    return "the consumer is in a loop, which would repeat the producer";
  return nullptr;
}

Refusal whyNotFused(OpOperand *use, const ControlFusionFn &control) {
  if (Refusal reason = whyNeverFusable(use))
    return reason;
  if (!use->get().getDefiningOp<GenericOp>())
    return "the producer is a named op, not a linalg.generic";
  if (!isa<GenericOp>(use->getOwner()))
    return "the consumer is a named op, not a linalg.generic";
  if (Refusal reason = whyControlRefuses(control, use))
    return reason;
  return FusionPlan(use).refusal;
}

bool shouldWaitForUser(OpOperand *use, function_ref<bool(OpOperand *)> willFuse) {
  Operation *producer = use->get().getDefiningOp(), *consumer = use->getOwner();
  if (producer->getNumOperands() <= kFewOperands ||
      producer->getNumOperands() <= 2 * consumer->getNumOperands() || !consumer->hasOneUse())
    return false;
  OpOperand *next = &*consumer->use_begin();
  return isa<LinalgOp>(next->getOwner()) && willFuse(next);
}

void planLaterProducers(
    SmallVectorImpl<PlannedProducer> &producers, GenericOp consumer,
    function_ref<std::optional<FusionPlan>(OpOperand *, const FusionPlan *earlier)> plan) {
  if (consumer.getNumOperands() <= kFewOperands || producers.front().plan.seams.empty())
    return;
  for (OpOperand &use : getInputOperands(consumer).drop_front(producers.front().plan.seams.front() + 1)) {
    auto producer = use.get().getDefiningOp<GenericOp>();
    if (!producer || !producer->hasOneUse() || whyNeverFusable(&use) ||
        !isMemoryEffectFree(*producer.getBody()))
      continue;
    const FusionPlan &last = producers.back().plan;
    std::optional<FusionPlan> next = plan(&use, &last);
    // A new static extent would have to be held against the maps of the earlier producers.
    if (next && !next->refusal && next->loops.extents == last.loops.extents)
      producers.push_back({producer, std::move(*next)});
  }
}

bool areElementwiseOpsFusable(OpOperand *fusedOperand) {
  return fusedOperand && isa<GenericOp>(fusedOperand->getOwner()) &&
         fusedOperand->get().getDefiningOp<GenericOp>() && !whyNeverFusable(fusedOperand) &&
         !FusionPlan(fusedOperand).refusal;
}

DenseSet<int> getPreservedProducerResults(GenericOp, GenericOp, OpOperand *fusedOperand) {
  DenseSet<int> preserved;
  if (!areElementwiseOpsFusable(fusedOperand))
    return preserved;
  FusionPlan plan(fusedOperand);
  for (auto [number, role] : enumerate(plan.initRoles))
    if (role == FusionPlan::InitRole::Init)
      preserved.insert(int(number));
  return preserved;
}

} // namespace minir::linalg
