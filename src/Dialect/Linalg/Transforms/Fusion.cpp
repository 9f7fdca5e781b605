// FuseElementwiseOps: building the fused op.
//
// The larger of the two bodies becomes the new one, and the smaller is spliced into it. Only the ops at the
// seam are shown to the driver again, so a chain of n ops fuses in time proportional to n.
#include "Dialect/Linalg/Transforms/Fusion.h"

#include "Dialect/Linalg/Transforms/Bodies.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {

using InitRole = FusionPlan::InitRole;

/// Restates the producer's linalg.index ops in the loops of the fused op, with one op for each loop, at the
/// top.
static void translateIndices(RewriterBase &rewriter, Block &body, ArrayRef<IndexOp> oldIndices,
                             AffineMap toOldLoops) {
  SmallVector<Value> indices(toOldLoops.getNumDims());
  SmallVector<IndexOp> computed;
  for (IndexOp op : oldIndices) {
    auto loop = dyn_cast<AffineDimExpr>(toOldLoops.getResult(op.getDim()));
    if (!loop) {
      computed.push_back(op);
      continue;
    }
    rewriter.modifyOpInPlace(op, [&] { op.setDim(loop.getPosition()); });
    Value &index = indices[loop.getPosition()];
    if (Value twin = std::exchange(index, op.getResult())) {
      index = mergeEqualValues(rewriter, twin, op);
      rewriter.eraseOp(index == twin ? op.getOperation() : twin.getDefiningOp());
    }
  }
  for (unsigned loop = indices.size(); loop-- > 0;) {
    rewriter.setInsertionPointToStart(&body);
    if (indices[loop])
      indices[loop].getDefiningOp()->moveBefore(&body, body.begin());
    else if (!computed.empty())
      indices[loop] = rewriter.create<IndexOp>(computed.front().getLoc(), loop);
  }
  for (IndexOp op : computed) {
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<affine::AffineApplyOp>(op, toOldLoops.getSliceMap(op.getDim(), 1), indices);
  }
}

GenericOp takeFused(RewriterBase &rewriter, GenericOp producer, GenericOp consumer, const FusionPlan &plan) {
  Block *producerBody = producer.getBody(), *consumerBody = consumer.getBody();
  SmallVector<Value> operands;
  SmallVector<AffineMap> maps;
  SmallVector<BlockArgument> arguments;
  auto take = [&](GenericOp from, OpOperand &operand) {
    operands.push_back(operand.get());
    maps.push_back(from == producer ? plan.producerMaps[operand.getOperandNumber()]
                                    : from.getMatchingIndexingMap(&operand));
    arguments.push_back(from.getMatchingBlockArgument(&operand));
  };
  auto takeProducerInits = [&](InitRole wanted) {
    for (auto [init, role] : zip(producer.getDpsInitsMutable(), plan.initRoles))
      if (role == wanted)
        take(producer, init);
  };
  // The producer's inputs take the place of the first seam.
  MutableArrayRef<OpOperand> consumerInputs = getInputOperands(consumer);
  size_t numBefore = plan.seams.empty() ? 0 : plan.seams.front();
  for (OpOperand &input : consumerInputs.take_front(numBefore))
    take(consumer, input);
  for (OpOperand &input : getInputOperands(producer))
    take(producer, input);
  takeProducerInits(InitRole::Input);
  for (OpOperand &input : consumerInputs.drop_front(numBefore))
    if (!is_contained(plan.seams, input.getOperandNumber()))
      take(consumer, input);
  size_t numInputs = operands.size();
  takeProducerInits(InitRole::Init);
  for (OpOperand &init : consumer.getDpsInitsMutable())
    take(consumer, init);

  OpBuilder::InsertionGuard guard(rewriter);
  GenericOp fused = createBodilessGeneric(rewriter, consumer.getLoc(), operands, operands.size() - numInputs,
                                          maps, consumer.getIteratorTypesArray());

  SmallVector<IndexOp> producerIndices = getIndexOps(*producerBody);
  Operation *producerYield = producerBody->getTerminator();
  Block *body = joinBodies(rewriter, fused, producerBody, consumerBody, arguments);

  SmallVector<Value> alsoYielded;
  for (auto [value, role] : zip(producerYield->getOperands(), plan.initRoles))
    if (role == InitRole::Init)
      alsoYielded.push_back(value);
  if (!alsoYielded.empty())
    body->getTerminator()->insertOperands(0, alsoYielded);
  for (unsigned seam : plan.seams) {
    unsigned resultNumber = cast<OpResult>(consumer.getOperand(seam)).getResultNumber();
    rewriter.replaceAllUsesWith(consumerBody->getArgument(seam), producerYield->getOperand(resultNumber));
  }
  rewriter.eraseOp(producerYield);
  body->setArguments(arguments);
  if (!producerIndices.empty())
    translateIndices(rewriter, *body, producerIndices, plan.toProducerLoops);
  return fused;
}

FailureOr<ElementwiseOpFusionResult> fuseElementwiseOps(RewriterBase &rewriter, OpOperand *fusedOperand) {
  if (!areElementwiseOpsFusable(fusedOperand))
    return failure();
  FusionPlan plan(fusedOperand);
  Operation *producer = fusedOperand->get().getDefiningOp(), *consumer = fusedOperand->getOwner();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(consumer);
  auto producerCopy = cast<GenericOp>(rewriter.clone(*producer)),
       consumerCopy = cast<GenericOp>(rewriter.clone(*consumer));
  GenericOp fused = takeFused(rewriter, producerCopy, consumerCopy, plan);
  rewriter.eraseOp(consumerCopy);
  rewriter.eraseOp(producerCopy);

  ElementwiseOpFusionResult result = {fused, {}};
  unsigned next = 0;
  for (auto [old, role] : zip(producer->getResults(), plan.initRoles))
    if (role == InitRole::Init)
      result.replacements[old] = fused.getResult(next++);
  for (Value old : consumer->getResults())
    result.replacements[old] = fused.getResult(next++);
  return result;
}

static LogicalResult fuseProducer(GenericOp consumer, PatternRewriter &rewriter,
                                  const ControlFusionFn &control) {
  std::optional<FusionPlan> plan;
  auto whyNot = [&](OpOperand *use) -> Refusal {
    if (Refusal reason = whyNeverFusable(use); reason || (reason = whyControlRefuses(control, use)))
      return reason;
    if (shouldWaitForUser(use, [&](OpOperand *next) { return !whyNotFused(next, control); }))
      return kWaitsForUser;
    return plan.emplace(use).refusal;
  };
  OpOperand *use = findOperandFrom<GenericOp>(getInputOperands(consumer), consumer, rewriter,
                                              "no input comes from a linalg.generic", whyNot);
  if (!use)
    return failure();

  auto producer = use->get().getDefiningOp<GenericOp>();
  if (!producer->hasOneUse() || !isMemoryEffectFree(*producer.getBody()))
    producer = cast<GenericOp>(rewriter.clone(*producer));
  GenericOp fused = takeFused(rewriter, producer, consumer, *plan);
  rewriter.replaceOp(consumer, fused->getResults().take_back(consumer.getNumResults()));
  rewriter.eraseOp(producer);
  return success();
}

void populateElementwiseOpsFusionPatterns(RewritePatternSet &patterns, const ControlFusionFn &control) {
  addControlledPattern(patterns, "FuseElementwiseOps", control, fuseProducer);
  patterns.add(foldFillIntoGeneric, "FoldFillWithGenericOp");
  patterns.add(foldConstantIntoGeneric, "FoldScalarOrSplatConstant");
  patterns.add(removeOutsDependency, "RemoveOutsDependency");
  populateEraseUnusedOperandsAndResultsPatterns(patterns);
}

} // namespace minir::linalg
