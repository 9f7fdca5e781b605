// FuseElementwiseOps: building the fused op. With
//
//   %p = generic ins(%a, %b) { addf }        the producer
//   %c = generic ins(%p, %d) { mulf }        the consumer; its input %p is the *seam*
//
// the result is `generic ins(%a, %b, %d) { addf; mulf }`: the producer's inputs take the seam's place, and
// what the producer yielded replaces the seam's block argument.
//
// The fused op runs the consumer's loops, so the producer's maps are restated in those (Fusion.h says how).
// If the producer reads %a at (x, y) and writes %p at (x, y), and the consumer reads %p at (j, i), then the
// fused op reads %a at (j, i).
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
/// top. If `toOldLoops` is (i, j) -> (j, i + 1), the old `index 0` becomes `index 1`, and the old `index 1`
/// becomes an affine.apply of the new `index 0`.
static void translateIndices(RewriterBase &rewriter, Block &body, ArrayRef<IndexOp> oldIndices,
                             AffineMap toOldLoops) {
  // 1. An old loop that is simply one of the new ones needs only its new number.
  SmallVector<Value> indices(toOldLoops.getNumDims());
  SmallVector<IndexOp> computed;
  for (IndexOp op : oldIndices) {
    auto loop = dyn_cast<AffineDimExpr>(toOldLoops.getResult(op.getDim()));
    if (!loop) {
      computed.push_back(op);
      continue;
    }
    rewriter.modifyOpInPlace(op, [&] { op.setDim(loop.getPosition()); });
    Value twin = indices[loop.getPosition()];
    Value kept = twin ? mergeEqualValues(rewriter, twin, op) : op.getResult();
    if (twin)
      rewriter.eraseOp(kept == twin ? op.getOperation() : twin.getDefiningOp());
    indices[loop.getPosition()] = kept;
  }

  // 2. These go to the top, along with any that the others need.
  for (unsigned loop = indices.size(); loop-- > 0;) {
    rewriter.setInsertionPointToStart(&body);
    if (indices[loop])
      indices[loop].getDefiningOp()->moveBefore(&body, body.begin());
    else if (!computed.empty())
      indices[loop] = rewriter.create<IndexOp>(computed.front().getLoc(), loop);
  }

  // 3. The others are computed from them.
  for (IndexOp op : computed) {
    rewriter.setInsertionPoint(op);
    rewriter.replaceOpWithNewOp<affine::AffineApplyOp>(op, toOldLoops.getSliceMap(op.getDim(), 1), indices);
  }
}

namespace {

/// The operands of the fused op, each with its map and with the block argument that stands for it so far.
struct FusedOperands {
  FusedOperands(ArrayRef<PlannedProducer> producers, GenericOp consumer);

  void add(GenericOp from, OpOperand &operand, AffineMap map) {
    values.push_back(operand.get());
    maps.push_back(map);
    arguments.push_back(from.getMatchingBlockArgument(&operand));
  }
  void addInputsOf(const PlannedProducer &producer) {
    for (OpOperand &input : getInputOperands(producer.op))
      add(producer.op, input, producer.plan.producerMaps[input.getOperandNumber()]);
    addInitsOf(producer, InitRole::Input);
  }
  void addInitsOf(const PlannedProducer &producer, InitRole wanted) {
    for (auto [init, role] : zip(producer.op.getDpsInitsMutable(), producer.plan.initRoles))
      if (role == wanted)
        add(producer.op, init, producer.plan.producerMaps[init.getOperandNumber()]);
  }

  SmallVector<Value, 16> values;
  SmallVector<AffineMap, 16> maps;
  SmallVector<BlockArgument, 16> arguments;
  size_t numInputs = 0;
};

FusedOperands::FusedOperands(ArrayRef<PlannedProducer> producers, GenericOp consumer) {
  SmallVector<const PlannedProducer *, 8> producerAt(consumer.getNumOperands(), nullptr);
  for (const PlannedProducer &producer : producers) {
    for (unsigned seam : producer.plan.seams)
      producerAt[seam] = &producer;
    if (producer.plan.seams.empty()) // A sibling.
      addInputsOf(producer);
  }
  // The inputs of a producer take the place of its first seam.
  for (OpOperand &input : getInputOperands(consumer)) {
    const PlannedProducer *producer = producerAt[input.getOperandNumber()];
    if (!producer)
      add(consumer, input, consumer.getMatchingIndexingMap(&input));
    else if (producer->plan.seams.front() == input.getOperandNumber())
      addInputsOf(*producer);
  }
  numInputs = values.size();
  for (const PlannedProducer &producer : producers)
    addInitsOf(producer, InitRole::Init);
  for (OpOperand &init : consumer.getDpsInitsMutable())
    add(consumer, init, consumer.getMatchingIndexingMap(&init));
}

} // namespace

/// In the joined `body`, lets the consumer's ops and terminator use what the producer yielded.
static void closeSeams(RewriterBase &rewriter, Block &body, Operation *producerYield, const FusionPlan &plan,
                       GenericOp consumer, Block *consumerBody) {
  SmallVector<Value> alsoYielded;
  for (auto [value, role] : zip(producerYield->getOperands(), plan.initRoles))
    if (role == InitRole::Init)
      alsoYielded.push_back(value);
  if (!alsoYielded.empty())
    body.getTerminator()->insertOperands(0, alsoYielded);
  for (unsigned seam : plan.seams) {
    unsigned resultNumber = cast<OpResult>(consumer.getOperand(seam)).getResultNumber();
    rewriter.replaceAllUsesWith(consumerBody->getArgument(seam), producerYield->getOperand(resultNumber));
  }
  rewriter.eraseOp(producerYield);
}

GenericOp takeFused(RewriterBase &rewriter, ArrayRef<PlannedProducer> producers, GenericOp consumer) {
  // 1. The op, as yet without a body.
  FusedOperands operands(producers, consumer);
  OpBuilder::InsertionGuard guard(rewriter);
  GenericOp fused = createBodilessGeneric(rewriter, consumer.getLoc(), operands.values,
                                          operands.values.size() - operands.numInputs, operands.maps,
                                          consumer.getIteratorTypes());

  // 2. One body out of all. The last producer's ops come first, as if they had been fused one by one.
  SmallVector<Block *, 2> bodies;
  SmallVector<Operation *, 1> yields;
  SmallVector<SmallVector<IndexOp>, 1> indices;
  for (const PlannedProducer &producer : reverse(producers)) {
    bodies.push_back(producer.op.getBody());
    yields.push_back(bodies.back()->getTerminator());
    indices.push_back(getIndexOps(*bodies.back()));
  }
  bodies.push_back(consumer.getBody());
  Block *body = joinBodies(rewriter, fused, bodies, operands.arguments);
  for (auto [producer, yield] : zip(reverse(producers), yields))
    closeSeams(rewriter, *body, yield, producer.plan, consumer, bodies.back());
  body->setArguments(operands.arguments);

  // 3. The producers' ops now run in the consumer's loops.
  for (auto [producer, oldIndices] : zip(reverse(producers), indices))
    if (!oldIndices.empty())
      translateIndices(rewriter, *body, oldIndices, producer.plan.toProducerLoops);
  return fused;
}

FailureOr<ElementwiseOpFusionResult> fuseElementwiseOps(RewriterBase &rewriter, OpOperand *fusedOperand) {
  if (!areElementwiseOpsFusable(fusedOperand))
    return failure();
  FusionPlan plan(fusedOperand);
  Operation *producer = fusedOperand->get().getDefiningOp(), *consumer = fusedOperand->getOwner();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(consumer);
  // The caller keeps both ops, and takeFused uses up the bodies that it is given.
  auto producerCopy = cast<GenericOp>(rewriter.clone(*producer));
  auto consumerCopy = cast<GenericOp>(rewriter.clone(*consumer));
  GenericOp fused = takeFused(rewriter, PlannedProducer{producerCopy, plan}, consumerCopy);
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

/// The pattern: fuses the producer of the first input that allows it.
static LogicalResult fuseProducer(GenericOp consumer, PatternRewriter &rewriter,
                                  const ControlFusionFn &control) {
  std::optional<FusionPlan> plan;
  auto whyNot = [&](OpOperand *use) -> Refusal {
    if (Refusal reason = whyNeverFusable(use))
      return reason;
    if (Refusal reason = whyControlRefuses(control, use))
      return reason;
    if (shouldWaitForUser(use, [&](OpOperand *next) { return !whyNotFused(next, control); }))
      return kWaitsForUser;
    return plan.emplace(use).refusal;
  };
  OpOperand *use = findOperandFrom<GenericOp>(getInputOperands(consumer), consumer, rewriter,
                                              "no input comes from a linalg.generic", whyNot);
  if (!use)
    return failure();

  // A producer that must stay lends a copy of its body.
  auto producer = use->get().getDefiningOp<GenericOp>();
  if (!producer->hasOneUse() || !isMemoryEffectFree(*producer.getBody()))
    producer = cast<GenericOp>(rewriter.clone(*producer));
  SmallVector<PlannedProducer, 1> producers;
  producers.push_back({producer, std::move(*plan)});
  planLaterProducers(producers, consumer, [&](OpOperand *later, const FusionPlan *earlier) {
    return control(later) ? std::optional(FusionPlan(later, earlier)) : std::nullopt;
  });
  GenericOp fused = takeFused(rewriter, producers, consumer);
  rewriter.replaceOp(consumer, fused->getResults().take_back(consumer.getNumResults()));
  for (const PlannedProducer &each : producers)
    rewriter.eraseOp(each.op);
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
