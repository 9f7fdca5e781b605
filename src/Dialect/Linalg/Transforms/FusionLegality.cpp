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

namespace {

/// The extents of the fused op's loops as far as they are static, to check the composed maps against.
class StaticExtents {
public:
  explicit StaticExtents(unsigned numLoops) : extents(numLoops, ShapedType::kDynamic) {}

  /// False if a size contradicts an earlier one.
  bool learn(AffineMap map, ArrayRef<int64_t> shape) {
    for (auto [result, size] : zip(map.getResults(), shape)) {
      auto dim = dyn_cast<AffineDimExpr>(result);
      if (!dim || ShapedType::isDynamic(size))
        continue;
      if (int64_t known = std::exchange(extents[dim.getPosition()], size);
          ShapedType::isStatic(known) && known != size)
        return false;
    }
    return true;
  }

  /// Whether the first and the last iteration stay within `shape`, which is what the verifier asks.
  bool staysWithin(AffineMap map, ArrayRef<int64_t> shape) const {
    if (map.isProjectedPermutation() || ShapedType::isDynamicShape(extents))
      return true;
    SmallVector<int64_t> first(extents.size(), 0), last;
    for (int64_t extent : extents)
      last.push_back(extent - 1);
    for (auto [result, size] : zip(map.getResults(), shape))
      if (!isa<AffineDimExpr>(result) && ShapedType::isStatic(size))
        for (ArrayRef<int64_t> point : {ArrayRef<int64_t>(first), ArrayRef<int64_t>(last)})
          if (int64_t index = result.evaluate(point).value_or(-1); index < 0 || index >= size)
            return false;
    return true;
  }

  int64_t operator[](AffineDimExpr dim) const { return extents[dim.getPosition()]; }

private:
  SmallVector<int64_t, 8> extents;
};

} // namespace

/// A bare loop in a map claims that the loop runs over that whole dimension. Composition can make such a
/// claim by accident: `i floordiv 2` after `2 * i` is `i`, yet reads half of the operand.
static Refusal whyExtentsChange(LinalgOp producer, LinalgOp consumer, const FusionPlan &plan) {
  constexpr Refusal kChanges = "the composed indexing maps would change the extent of a loop";
  StaticExtents extents(consumer.getNumLoops());
  for (OpOperand &operand : consumer->getOpOperands())
    (void)extents.learn(consumer.getMatchingIndexingMap(&operand), consumer.getShape(&operand));

  for (auto [operand, map] : zip(producer->getOpOperands(), plan.producerMaps)) {
    AffineMap oldMap = producer.getMatchingIndexingMap(&operand);
    for (auto [before, after, size] : zip(oldMap.getResults(), map.getResults(), producer.getShape(&operand)))
      if (auto dim = dyn_cast<AffineDimExpr>(after); dim && !isa<AffineDimExpr>(before))
        if (ShapedType::isDynamic(size) || size != extents[dim])
          return kChanges;
    if (!extents.learn(map, producer.getShape(&operand)))
      return kChanges;
  }
  for (auto [operand, map] : zip(producer->getOpOperands(), plan.producerMaps))
    if (!extents.staysWithin(map, producer.getShape(&operand)))
      return kChanges;
  for (OpOperand &operand : consumer->getOpOperands())
    if (!extents.staysWithin(consumer.getMatchingIndexingMap(&operand), consumer.getShape(&operand)))
      return kChanges;
  return nullptr;
}

static Refusal chooseInitRoles(LinalgOp producer, LinalgOp consumer, OpOperand *use, FusionPlan &plan) {
  using InitRole = FusionPlan::InitRole;
  LoopCoverage coverage(consumer.getNumLoops());
  bool reduces = !consumer.isAllParallelLoops();
  for (OpOperand &operand : consumer->getOpOperands())
    if (&operand != use && !(reduces && operand.is(use->get())))
      coverage.add(consumer.getMatchingIndexingMap(&operand));
  for (auto [operand, map] : zip(producer->getOpOperands(), plan.producerMaps))
    if (producer.isDpsInput(&operand) || producer.payloadUsesValueFromOperand(&operand))
      coverage.add(map);
  // Keeping an init only for that would write out the very tensor that fusion is meant to avoid.
  if (reduces && !coverage.isComplete())
    return "only this value gives the extent of a loop of the consumer's reduction";

  ArrayRef<AffineMap> initMaps = ArrayRef<AffineMap>(plan.producerMaps).take_back(producer.getNumDpsInits());
  for (auto [init, map] : zip(producer.getDpsInitsMutable(), initMaps))
    if (!producer.payloadUsesValueFromOperand(&init))
      coverage.add(map);
  for (auto [init, map, result] : zip(producer.getDpsInitsMutable(), initMaps, producer->getResults())) {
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

FusionPlan::FusionPlan(OpOperand *use)
    : operandNumber(use->getOperandNumber()), resultNumber(cast<OpResult>(use->get()).getResultNumber()) {
  auto producer = use->get().getDefiningOp<LinalgOp>();
  auto consumer = cast<LinalgOp>(use->getOwner());
  AffineMap fromResult =
      inversePermutation(producer.getIndexingMapMatchingResult(cast<OpResult>(use->get())));
  AffineMap toResult = consumer.getMatchingIndexingMap(use);
  toProducerLoops = fromResult.compose(toResult);

  // A map that uses a loop twice doubles in size with each fusion.
  constexpr uint64_t kLargestMap = 200;
  for (OpOperand &operand : producer->getOpOperands()) {
    AffineMap map = producer.getMatchingIndexingMap(&operand);
    bool bothCompute = !map.isProjectedPermutation() && !toResult.isProjectedPermutation();
    if (bothCompute && map.getTreeSize() + toResult.getTreeSize() > kLargestMap) {
      refusal = "the composed indexing maps would be too large";
      return;
    }
    producerMaps.push_back(toProducerLoops.isIdentity() ? map : map.compose(fromResult).compose(toResult));
  }
  refusal = chooseInitRoles(producer, consumer, use, *this);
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
  constexpr unsigned kFewOperands = 32;
  Operation *producer = use->get().getDefiningOp(), *consumer = use->getOwner();
  if (producer->getNumOperands() <= kFewOperands ||
      producer->getNumOperands() <= 2 * consumer->getNumOperands() || !consumer->hasOneUse())
    return false;
  OpOperand *next = &*consumer->use_begin();
  return isa<LinalgOp>(next->getOwner()) && willFuse(next);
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
