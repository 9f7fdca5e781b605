// Choosing fusions by their cost. A producer can join a consumer in three ways:
//
//   move    the consumer is its only user, so the producer and its tensor disappear;
//   copy    the consumer computes the elements for itself, and the producer stays for the others;
//   share   the fused op has the producer's results too, for the others.
//
// Siblings, two ops that read one tensor, share in the same way.
#include "Dialect/Linalg/Transforms/KernelFusion.h"

#include "Dialect/Linalg/Transforms/Bodies.h"
#include "Dialect/Linalg/Transforms/Fusion.h"
#include "minir/Dialect/Math/IR/Math.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/SetVector.h"

namespace minir::linalg {

bool isWorthFusingByDefault(const FusionCost &cost) {
  constexpr double kBytesPerKernel = 512, kBytesPerOp = 2;
  return cost.bytesSaved + (cost.removesKernel ? kBytesPerKernel : 0) >=
         (cost.opsRepeated + cost.extraWork) * kBytesPerOp;
}

namespace {

/// Searches stop after this many uses or ops, which keeps the pass linear on values with very many uses.
constexpr unsigned kSearchLimit = 32;

double estimateProduct(ArrayRef<int64_t> sizes) {
  constexpr double kTypicalExtent = 256;
  double product = 1;
  for (int64_t size : sizes)
    product *= ShapedType::isDynamic(size) ? kTypicalExtent : double(size);
  return product;
}

double estimateBytes(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type)
    return 0;
  Type element = type.getElementType();
  return estimateProduct(type.getShape()) *
         (element.isIntOrFloat() ? (element.getIntOrFloatBitWidth() + 7) / 8 : 8);
}

double estimateIterations(LinalgOp op) { return estimateProduct(op.getStaticLoopRanges()); }

/// All but the terminator and linalg.index.
double countScalarOps(LinalgOp op) {
  return double(op.getBody()->getOperations().size() - 1 - op.getBody()->getNumOpsDependingOnParent());
}

/// The time of a scalar op, in additions. A call to the C library also keeps its loop from being vectorised.
double estimateWork(Operation &op) {
  constexpr double kDivision = 4, kApproximation = 8, kCall = 64;
  if (isa<arith::DivFOp, math::RsqrtOp, math::SqrtOp>(&op))
    return kDivision;
  if (isa<arith::DivisionOp>(&op))
    return kCall;
  if (!isa_and_present<math::MathDialect>(op.getDialect()) ||
      isa<math::AbsFOp, math::AbsIOp, math::CeilOp, math::CopySignOp, math::FloorOp, math::FmaOp>(&op))
    return 1;
  auto flags = op.getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
  bool isInline = isa<math::ErfOp, math::ExpOp, math::LogOp, math::TanhOp>(&op) && flags &&
                  bitEnumContainsAll(flags.getValue(), arith::FastMathFlags::afn);
  return isInline ? kApproximation : kCall;
}

/// Whether a step of `loop` jumps through memory, because it moves along a dimension other than the last.
bool jumps(AffineMap map, unsigned loop) {
  return map.getNumResults() > 1 &&
         any_of(map.getResults().drop_back(), [&](AffineExpr each) { return each.isFunctionOfDim(loop); });
}

/// FusionCost::extraWork of one repeated evaluation of the producer.
double estimateExtraWork(LinalgOp producer, OpOperand *use, AffineMap toProducerLoops) {
  constexpr double kJump = 4;
  double work = 0;
  unsigned numSeen = 0;
  for (Operation &op : *producer.getBody()) {
    if (++numSeen > 2 * kSearchLimit)
      break;
    work += estimateWork(op) - 1;
  }
  // A reduction packs what it reads many times, so there the order of the elements matters only once.
  auto consumer = cast<LinalgOp>(use->getOwner());
  if (consumer.getNumLoops() == 0 || !consumer.isAllParallelLoops() ||
      producer.getNumOperands() > kSearchLimit)
    return work;
  unsigned innermost = consumer.getNumLoops() - 1;
  for (OpOperand &input : getInputOperands(producer))
    work += jumps(producer.getMatchingIndexingMap(&input).compose(toProducerLoops), innermost) ? kJump : 0;
  return work - (jumps(consumer.getMatchingIndexingMap(use), innermost) ? kJump : 0);
}

/// Finds the ops between `first` and `last` that depend on `first`, and so must follow the op that replaces
/// both.
Refusal findOpsToSink(Operation *first, Operation *last, SmallVectorImpl<Operation *> &toSink) {
  Block *block = first->getBlock();
  if (block != last->getBlock())
    return "the two ops are in different blocks";
  SetVector<Operation *> found;
  found.insert(first);
  unsigned numUses = 0;
  for (size_t next = 0; next < found.size(); ++next) {
    for (Operation *user : found[next]->getUsers()) {
      if (++numUses > 4 * kSearchLimit)
        return "too much lies between the two ops";
      Operation *inBlock = block->findAncestorOpInBlock(*user);
      if (!inBlock || last->isBeforeInBlock(inBlock) || (user == last && next == 0))
        continue;
      if (inBlock == last)
        return "the consumer also needs the value by way of another op";
      if (!isMemoryEffectFree(inBlock))
        return "an op with memory effects uses the value in between";
      found.insert(inBlock);
    }
  }
  toSink.assign(found.begin() + 1, found.end());
  sort(toSink, [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  return nullptr;
}

/// One way to fuse two ops, or the reason why there is none.
struct Choice {
  Refusal refusal = nullptr;
  LinalgOp producer = {}, consumer = {};
  std::optional<FusionPlan> plan = {};
  bool copiesProducer = false;
  SmallVector<Operation *> toSink = {};
};

class KernelFuser {
public:
  KernelFuser(FusionCostModel isWorthIt, bool sharing) : isWorthIt(std::move(isWorthIt)), sharing(sharing) {}
  Choice chooseForProducer(OpOperand *use, const FusionPlan *earlier = nullptr) const;
  LogicalResult fuseProducer(LinalgOp consumer, PatternRewriter &rewriter) const;
  LogicalResult fuseSibling(GenericOp op, PatternRewriter &rewriter) const;

private:
  Choice chooseForSiblings(OpOperand *earlier, OpOperand *later) const;
  void apply(Choice &choice, PatternRewriter &rewriter) const;

  FusionCostModel isWorthIt;
  bool sharing;
};

Choice KernelFuser::chooseForProducer(OpOperand *use, const FusionPlan *earlier) const {
  auto producer = use->get().getDefiningOp<LinalgOp>();
  auto consumer = cast<LinalgOp>(use->getOwner());
  if (Refusal reason = whyNeverFusable(use))
    return {reason};
  if (!isa<GenericOp>(producer) || isa<FillOp>(consumer))
    return {isa<GenericOp>(consumer) ? "only this value gives the extent of a loop of the consumer"
                                     : "the consumer keeps its name"};
  if (!isMemoryEffectFree(*producer.getBody()))
    return {"the producer's body has memory effects"};
  if (isInsideLoopAroundUse(use))
    return {"the consumer is in a loop, which would repeat the producer"};

  // The consumer's operands that read the same iteration of the producer are all served by one evaluation.
  AffineMap fromResult = getResultToLoopsMap(use), toResult = consumer.getMatchingIndexingMap(use);
  AffineMap toProducerLoops = fromResult.compose(toResult);
  SmallVector<unsigned> seams = {use->getOperandNumber()};
  bool hasOtherUses = false, hasOtherUsesInConsumer = false;
  unsigned numUses = 0;
  for (OpOperand &other : producer->getUses()) {
    if (++numUses > kSearchLimit) {
      hasOtherUses = hasOtherUsesInConsumer = true;
      break;
    }
    if (&other == use)
      continue;
    if (other.getOwner() == consumer && !whyNeverFusable(&other) &&
        getResultToLoopsMap(&other).compose(consumer.getMatchingIndexingMap(&other)) == toProducerLoops) {
      seams.push_back(other.getOperandNumber());
    } else {
      hasOtherUses = true;
      hasOtherUsesInConsumer |= other.getOwner() == consumer;
    }
  }
  sort(seams);

  Choice choice = {nullptr, producer, consumer};
  double bytes = estimateBytes(use->get()), ops = countScalarOps(producer);
  double evaluations =
      toProducerLoops.isPermutation() ? estimateIterations(producer) : estimateIterations(consumer);
  double repeats = hasOtherUses ? evaluations : evaluations - estimateIterations(producer);
  double extraWork = repeats > 0 ? repeats * estimateExtraWork(producer, use, toProducerLoops) : 0;
  if (!hasOtherUses) {
    if (!isWorthIt({producer, consumer, 2 * bytes, ops * repeats, true, extraWork}))
      return {"the consumer reads each element many times, and recomputing it would cost more than it saves"};
  } else {
    double inputBytes = 0;
    for (Value input : producer.getInputs())
      inputBytes += estimateBytes(input);
    choice.copiesProducer =
        isWorthIt({producer, consumer, bytes - inputBytes, ops * repeats, false, extraWork});
  }
  if (hasOtherUses && !choice.copiesProducer) {
    if (!sharing || hasOtherUsesInConsumer || !toProducerLoops.isPermutation() || !isa<GenericOp>(consumer))
      return {"the value has other uses, and computing it twice would cost more than it saves"};
    if (producer.getNumOperands() + consumer.getNumOperands() > 2 * kSearchLimit)
      return {"the shared op would have too many operands"};
    if (Refusal reason = findOpsToSink(producer, consumer, choice.toSink))
      return {reason};
    if (!isWorthIt({producer, consumer, bytes, 0, true}))
      return {"the cost model declined"};
  }
  choice.refusal = choice.plan.emplace(producer, consumer, seams, fromResult, toResult, earlier).refusal;
  return choice;
}

Choice KernelFuser::chooseForSiblings(OpOperand *earlier, OpOperand *later) const {
  Choice choice = {nullptr, cast<LinalgOp>(earlier->getOwner()), cast<LinalgOp>(later->getOwner())};
  if (any_of(choice.consumer.getOperands(),
             [&](Value operand) { return operand.getDefiningOp() == choice.producer; }))
    return {"one op reads the other's result"};
  if (Refusal reason = findOpsToSink(choice.producer, choice.consumer, choice.toSink))
    return {reason};

  // The fused op has the loops of the "consumer", so that must be the one with the reduction.
  if (!choice.producer.isAllParallelLoops() && choice.consumer.isAllParallelLoops()) {
    std::swap(choice.producer, choice.consumer);
    std::swap(earlier, later);
  }
  LinalgOp guest = choice.producer, host = choice.consumer;
  AffineMap fromShared = inversePermutation(guest.getMatchingIndexingMap(earlier)),
            toShared = host.getMatchingIndexingMap(later);
  bool runsInAnyOrder =
      guest.isAllParallelLoops() && all_of(guest.getDpsInitsMutable(), [&](OpOperand &init) {
        return guest.getMatchingIndexingMap(&init).isPermutation();
      });
  if (!runsInAnyOrder && !(fromShared.compose(toShared).isIdentity() &&
                           guest.getIteratorTypesArray() == host.getIteratorTypesArray()))
    return {"the two ops reduce along different loops"};
  if (!isWorthIt({guest, host, estimateBytes(later->get()), 0, true}))
    return {"the cost model declined"};
  choice.refusal = choice.plan.emplace(guest, host, ArrayRef<unsigned>(), fromShared, toShared).refusal;
  return choice;
}

/// The fused op goes where the pattern's op is, which is the later of the two.
void KernelFuser::apply(Choice &choice, PatternRewriter &rewriter) const {
  Operation *later = &*rewriter.getInsertionPoint();
  for (Operation *op : reverse(choice.toSink))
    rewriter.moveOpAfter(op, later);
  auto producer = cast<GenericOp>(choice.copiesProducer ? rewriter.clone(*choice.producer)
                                                        : choice.producer.getOperation());
  auto consumer = dyn_cast<GenericOp>(choice.consumer);
  if (!consumer) {
    consumer = replaceWithGeneric(rewriter, choice.consumer);
    rewriter.setInsertionPoint(consumer);
  }
  SmallVector<PlannedProducer, 1> producers;
  producers.push_back({producer, std::move(*choice.plan)});
  planLaterProducers(producers, consumer, [&](OpOperand *use, const FusionPlan *earlier) {
    return chooseForProducer(use, earlier).plan;
  });

  GenericOp fused = takeFused(rewriter, producers, consumer);
  rewriter.replaceOp(consumer, fused->getResults().take_back(consumer.getNumResults()));
  unsigned next = 0;
  for (const PlannedProducer &each : producers) {
    for (auto [result, role] : zip(each.op->getResults(), each.plan.initRoles))
      if (role == FusionPlan::InitRole::Init)
        rewriter.replaceAllUsesWith(result, fused.getResult(next++));
    rewriter.eraseOp(each.op);
  }
}

LogicalResult KernelFuser::fuseProducer(LinalgOp consumer, PatternRewriter &rewriter) const {
  Choice choice;
  auto whyNot = [&](OpOperand *use) -> Refusal {
    if (shouldWaitForUser(use, [&](OpOperand *next) { return !chooseForProducer(next).refusal; }))
      return kWaitsForUser;
    choice = chooseForProducer(use);
    return choice.refusal;
  };
  if (!findOperandFrom<GenericOp>(getInputOperands(consumer), consumer, rewriter,
                                  "no input comes from a linalg.generic", whyNot))
    return failure();
  apply(choice, rewriter);
  return success();
}

LogicalResult KernelFuser::fuseSibling(GenericOp op, PatternRewriter &rewriter) const {
  // Reading a tensor through a permutation ties an op's loops to that tensor's dimensions.
  auto isCandidate = [](OpOperand &use) {
    auto reader = dyn_cast<GenericOp>(use.getOwner());
    return reader && reader.getNumOperands() <= kSearchLimit && reader.getNumResults() != 0 &&
           reader.isDpsInput(&use) && reader.getRank(&use) != 0 &&
           reader.getMatchingIndexingMap(&use).isPermutation() && isMemoryEffectFree(*reader.getBody());
  };
  Refusal reason = "no earlier generic reads one of the inputs with the same loops";
  for (OpOperand &input : getInputOperands(op)) {
    if (!isCandidate(input))
      continue;
    unsigned numUses = 0;
    for (OpOperand &other : input.get().getUses()) {
      if (++numUses > kSearchLimit)
        break;
      if (other.getOwner()->getBlock() != op->getBlock() || !other.getOwner()->isBeforeInBlock(op) ||
          !isCandidate(other))
        continue;
      Choice choice = chooseForSiblings(&other, &input);
      reason = choice.refusal;
      if (!reason) {
        apply(choice, rewriter);
        return success();
      }
    }
  }
  return rewriter.notifyMatchFailure(op, reason);
}

} // namespace

Refusal whyKernelsStayApart(OpOperand *use, const FusionCostModel &isWorthIt) {
  return KernelFuser(isWorthIt, /*sharing=*/true).chooseForProducer(use).refusal;
}

void populateKernelFusionPatterns(RewritePatternSet &patterns, const FusionCostModel &isWorthIt,
                                  bool sharing) {
  KernelFuser fuser(isWorthIt, sharing);
  patterns.add([fuser](LinalgOp op, PatternRewriter &rewriter) { return fuser.fuseProducer(op, rewriter); },
               "FuseKernels");
  if (sharing)
    patterns.add([fuser](GenericOp op, PatternRewriter &rewriter) { return fuser.fuseSibling(op, rewriter); },
                 "FuseSiblings");
}

} // namespace minir::linalg
