// Editing generics by moving their bodies. MLIR copies them, which makes fusing a chain quadratic.
#include "Dialect/Linalg/Transforms/Bodies.h"

#include "minir/IR/IRMapping.h"
#include "minir/Support/STLExtras.h"

namespace minir::linalg {

LoopCoverage::LoopCoverage(LinalgOp op) : LoopCoverage(op.getNumLoops()) {
  for (OpOperand &operand : op->getOpOperands())
    add(op.getMatchingIndexingMap(&operand));
}

void LoopCoverage::change(AffineMap map, int amount) {
  for (AffineExpr result : map.getResults())
    if (auto dim = dyn_cast<AffineDimExpr>(result))
      counts[dim.getPosition()] += amount;
}

bool LoopCoverage::isComplete() const { return !is_contained(counts, 0); }

bool LoopCoverage::tryRemove(AffineMap map) {
  change(map, -1);
  if (isComplete())
    return true;
  change(map, 1);
  return false;
}

StaticExtents::StaticExtents(LinalgOp op) : extents(op.getNumLoops(), ShapedType::kDynamic) {
  for (OpOperand &operand : op->getOpOperands())
    (void)learn(op.getMatchingIndexingMap(&operand), op.getShape(&operand));
}

bool StaticExtents::learn(AffineMap map, ArrayRef<int64_t> shape) {
  for (auto [result, size] : zip(map.getResults(), shape)) {
    auto dim = dyn_cast<AffineDimExpr>(result);
    if (!dim || ShapedType::isDynamic(size))
      continue;
    int64_t known = extents[dim.getPosition()];
    extents[dim.getPosition()] = size;
    if (ShapedType::isStatic(known) && known != size)
      return false;
  }
  return true;
}

bool StaticExtents::staysWithin(AffineMap map, ArrayRef<int64_t> shape) const {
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

bool StaticExtents::staysWithinOperandsOf(LinalgOp op) const {
  return all_of(op->getOpOperands(), [&](OpOperand &operand) {
    return staysWithin(op.getMatchingIndexingMap(&operand), op.getShape(&operand));
  });
}

/// The block knows how many there are. Fusion leaves them near its ends, so the search starts from both.
SmallVector<IndexOp> getIndexOps(Block &body) {
  SmallVector<IndexOp> fromFront, fromBack;
  unsigned numLeft = body.getNumOpsDependingOnParent();
  auto note = [&](Operation &op, SmallVector<IndexOp> &found) {
    numLeft -= op.hasTrait<DependsOnParentOp>();
    if (auto index = dyn_cast<IndexOp>(op))
      found.push_back(index);
  };
  auto front = body.begin(), back = body.end();
  while (numLeft != 0) {
    note(*front++, fromFront);
    if (numLeft != 0)
      note(*--back, fromBack);
  }
  append_range(fromFront, reverse(fromBack));
  return fromFront;
}

Value mergeEqualValues(RewriterBase &rewriter, Value a, Value b) {
  auto useOfA = a.use_begin(), useOfB = b.use_begin();
  // Walking both lists in step finds the shorter one without counting the longer.
  while (useOfA != a.use_end() && useOfB != b.use_end()) {
    ++useOfA;
    ++useOfB;
  }
  if (useOfB != b.use_end())
    std::swap(a, b);
  rewriter.replaceAllUsesWith(b, a);
  return a;
}

GenericOp createBodilessGeneric(OpBuilder &builder, Location loc, ArrayRef<Value> operands, unsigned numInits,
                                ArrayRef<AffineMap> maps, ArrayAttr iteratorTypes) {
  SmallVector<Type, 2> resultTypes;
  for (Value init : operands.take_back(numInits))
    if (isa<TensorType>(init.getType()))
      resultTypes.push_back(init.getType());
  return builder.create<GenericOp>(loc, resultTypes, operands.drop_back(numInits),
                                   operands.take_back(numInits), builder.getAffineMapArrayAttr(maps),
                                   iteratorTypes, /*doc=*/StringAttr(), /*libraryCall=*/StringAttr());
}

Block *joinBodies(RewriterBase &rewriter, GenericOp op, ArrayRef<Block *> blocks,
                  MutableArrayRef<BlockArgument> arguments) {
  size_t largest = 0;
  for (size_t i = 1; i < blocks.size(); ++i)
    if (blocks[i]->getOperations().size() >= blocks[largest]->getOperations().size())
      largest = i;
  Block *body = blocks[largest];
  rewriter.moveBlockBefore(body, &op.getRegion(), op.getRegion().end());
  for (Block *earlier : reverse(blocks.take_front(largest)))
    body->getOperations().splice(body->begin(), earlier->getOperations());
  for (Block *later : blocks.drop_front(largest + 1))
    body->getOperations().splice(body->end(), later->getOperations());
  for (BlockArgument &argument : arguments) {
    if (argument.getOwner() != body) {
      BlockArgument replacement = body->addArgument(argument.getType(), argument.getLoc());
      argument.replaceAllUsesWith(replacement);
      argument = replacement;
    }
  }
  return body;
}

GenericOp takeWithoutOperands(RewriterBase &rewriter, GenericOp op, const BitVector &dropped, Location loc) {
  SmallVector<Value, 16> operands, yielded;
  SmallVector<AffineMap, 16> maps;
  unsigned numInputs = op.getNumDpsInputs();
  Operation *yield = op.getBody()->getTerminator();
  for (OpOperand &operand : op->getOpOperands()) {
    unsigned number = operand.getOperandNumber();
    if (dropped.test(number))
      continue;
    operands.push_back(operand.get());
    maps.push_back(op.getMatchingIndexingMap(&operand));
    if (number >= numInputs)
      yielded.push_back(yield->getOperand(number - numInputs));
  }

  rewriter.setInsertionPoint(op);
  GenericOp smaller =
      createBodilessGeneric(rewriter, loc, operands, yielded.size(), maps, op.getIteratorTypes());
  rewriter.inlineRegionBefore(op.getRegion(), smaller.getRegion(), smaller.getRegion().end());
  if (yielded.size() != yield->getNumOperands()) {
    // Erasing the old terminator lets the driver see which ops of the body have just lost their use.
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPoint(yield);
    rewriter.replaceOpWithNewOp<YieldOp>(yield, yielded);
  }
  smaller.getBody()->eraseArguments(dropped);
  return smaller;
}

static void takeBody(RewriterBase &rewriter, LinalgOp from, Operation *to) {
  Region &region = to->getRegion(0);
  rewriter.inlineRegionBefore(from.getRegion(), region, region.end());
  if (isa<MapOp>(from))
    region.addArgument(cast<ShapedType>(to->getOperands().back().getType()).getElementType(), from.getLoc());
}

LinalgOp takeWithNewLoops(RewriterBase &rewriter, LinalgOp op, ArrayRef<Value> operands,
                          ArrayRef<AffineMap> maps, ArrayRef<utils::IteratorType> iteratorTypes) {
  Operation *result = nullptr;
  if (isa<CopyOp, FillOp>(op))
    result = rewriter.insert(Operation::create(op.getLoc(), op->getName(), operands.back().getType(),
                                               operands, op->getAttrs(), {}, /*numRegions=*/1));
  else
    result = createBodilessGeneric(rewriter, op.getLoc(), operands, op.getNumDpsInits(), maps,
                                   makeIteratorTypes(op.getContext(), iteratorTypes));
  takeBody(rewriter, op, result);
  return cast<LinalgOp>(result);
}

GenericOp replaceWithGeneric(RewriterBase &rewriter, LinalgOp op) {
  GenericOp generic = createBodilessGeneric(rewriter, op.getLoc(), to_vector(op.getOperands()),
                                            op.getNumDpsInits(), op.getIndexingMapsArray(),
                                            makeIteratorTypes(op.getContext(), op.getIteratorTypesArray()));
  takeBody(rewriter, op, generic);
  rewriter.replaceOp(op, generic);
  return generic;
}

OpFoldResult createLoopExtent(OpBuilder &builder, LinalgOp op, unsigned loop) {
  Value operand;
  unsigned dim = 0;
  if (failed(op.mapIterationSpaceDimToOperandDim(loop, operand, dim)))
    reportFatalError("a loop of a structured op has no extent: the op is not valid");
  return createFoldedDimOp(builder, op.getLoc(), operand, dim);
}

SmallVector<Value> expandBody(LinalgOp op, OpBuilder &builder, ValueRange point,
                              function_ref<Value(OpOperand &)> getElement,
                              function_ref<void(Operation &, ValueRange)> place) {
  IRMapping copies;
  auto getNewOperands = [&](Operation &user) {
    return map_to_vector(user.getOperands(), [&](Value each) { return copies.lookupOrDefault(each); });
  };
  for (OpOperand &operand : op->getOpOperands())
    if (op.payloadUsesValueFromOperand(&operand))
      copies.map(op.getMatchingBlockArgument(&operand),
                 op.isScalar(&operand) ? operand.get() : getElement(operand));
  for (Operation &inner : op.getBlock()->without_terminator()) {
    if (auto position = dyn_cast<IndexOp>(inner)) {
      copies.map(position.getResult(), point[position.getDim()]);
      continue;
    }
    if (place)
      place(inner, getNewOperands(inner));
    builder.clone(inner, copies);
  }
  return SmallVector<Value>(getNewOperands(op.getBlock()->back()));
}

} // namespace minir::linalg
