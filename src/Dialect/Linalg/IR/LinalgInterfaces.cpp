// The queries of LinalgOp.
//
// All of them derive from two facts about an op: how many inits it has, and the map of each operand. Only
// linalg.generic states its loops; in any other op a loop is a reduction if the init's map leaves it out.

#include "Dialect/Linalg/IR/LinalgDetail.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/Support/BitVector.h"

namespace minir::linalg {
using utils::IteratorType;

// Operands

int64_t LinalgOp::getNumDpsInits() const {
  if (auto generic = dyn_cast<GenericOp>(getOperation()))
    return generic.getOutputs().size();
  return isa<ReduceOp>(getOperation()) ? getNumOperands() / 2 : getNumOperands() > 0;
}

MutableOperandRange LinalgOp::getDpsInitsMutable() const {
  unsigned numInits = getNumDpsInits();
  int segment = isa<GenericOp>(getOperation()) ? 1 : MutableOperandRange::kNoSegment;
  return {getOperation(), getNumOperands() - numInits, numInits, segment};
}

bool LinalgOp::hasDynamicShape() const {
  for (OpOperand &operand : getOperation()->getOpOperands())
    for (int64_t size : getShape(&operand))
      if (ShapedType::isDynamic(size))
        return true;
  return false;
}

// Indexing maps

/// For the ops that do not list their maps.
[[gnu::noinline]] static AffineMap getImpliedMap(LinalgOp op, unsigned number) {
  if (auto named = dyn_cast<NamedOp>(op.getOperation()))
    return getNamedOpMap(named, number);

  // The loops of a reduce follow its inputs; those of the others follow the init.
  auto reduce = dyn_cast<ReduceOp>(op.getOperation());
  OpOperand *leader = &op->getOpOperand(reduce ? 0 : op.getNumOperands() - 1);
  AffineMap identity = AffineMap::getMultiDimIdentityMap(op.getRank(leader), op.getContext());
  bool isInput = number < op.getNumDpsInputs();
  if (reduce && !isInput)
    return identity.dropResults(reduce.getDimensions());
  if (auto broadcast = dyn_cast<BroadcastOp>(op.getOperation()); broadcast && isInput)
    return identity.dropResults(broadcast.getDimensions());
  if (auto transpose = dyn_cast<TransposeOp>(op.getOperation()); transpose && isInput && !identity.isEmpty())
    return inversePermutation(AffineMap::getPermutationMap(transpose.getPermutation(), op.getContext()));
  return identity;
}

AffineMap LinalgOp::getMatchingIndexingMap(OpOperand *operand) const {
  Operation *op = getOperation();
  unsigned number = operand - op->getOpOperands().data();
  if (auto generic = dyn_cast<GenericOp>(op))
    return AffineMapAttr(generic.getIndexingMaps()[number].getImpl()).getValue();
  return getImpliedMap(*this, number);
}

SmallVector<AffineMap> LinalgOp::getIndexingMapsArray() const {
  SmallVector<AffineMap> maps;
  maps.reserve(getNumOperands());
  for (OpOperand &operand : getOperation()->getOpOperands())
    maps.push_back(getMatchingIndexingMap(&operand));
  return maps;
}

ArrayAttr LinalgOp::getIndexingMaps() const {
  if (auto generic = dyn_cast<GenericOp>(getOperation()))
    return generic.getIndexingMaps();
  return Builder(getContext()).getAffineMapArrayAttr(getIndexingMapsArray());
}

bool LinalgOp::hasOnlyProjectedPermutations() const {
  return all_of(getOperation()->getOpOperands(), [&](OpOperand &operand) {
    return getMatchingIndexingMap(&operand).isProjectedPermutation();
  });
}

/// Calls `visit(loop, dim)` for each result of `map` that is a bare loop variable.
template <class Visitor> static void forEachBareLoop(AffineMap map, Visitor visit) {
  ArrayRef<AffineExpr> results = map.getResults();
  for (unsigned dim = 0; dim < results.size(); ++dim)
    if (auto loop = dyn_cast<AffineDimExpr>(results[dim]))
      visit(loop.getPosition(), dim);
}

/// Calls `visit(loop, operand, dim)` once for each loop, with the first dimension that gives its extent among
/// the operands that `isSkipped` lets through. Returns whether every loop has one.
template <class Filter, class Visitor> static bool findExtents(LinalgOp op, Filter isSkipped, Visitor visit) {
  unsigned numMissing = op.getNumLoops();
  SmallVector<bool, 16> found(numMissing, false);
  for (OpOperand &operand : op->getOpOperands()) {
    if (numMissing == 0)
      break;
    if (isSkipped(operand))
      continue;
    forEachBareLoop(op.getMatchingIndexingMap(&operand), [&](unsigned loop, unsigned dim) {
      if (!found[loop]) {
        found[loop] = true;
        --numMissing;
        visit(loop, operand, dim);
      }
    });
  }
  return numMissing == 0;
}

template <class Visitor> static void forEachExtent(LinalgOp op, Visitor visit) {
  findExtents(
      op, [](OpOperand &) { return false; }, visit);
}

bool LinalgOp::canOpOperandsBeDropped(ArrayRef<OpOperand *> dropped) const {
  BitVector marks(dropped.size() > 1 ? getNumOperands() : 0);
  if (dropped.size() > 1)
    for (OpOperand *operand : dropped)
      marks.set(operand->getOperandNumber());
  auto isDropped = [&](OpOperand &operand) {
    return dropped.size() > 1 ? marks.test(operand.getOperandNumber()) : is_contained(dropped, &operand);
  };
  return findExtents(*this, isDropped, [](unsigned, OpOperand &, unsigned) {});
}

SmallVector<int64_t, 8> getKnownLoopExtents(LinalgOp op, ShapeOfOperand shapeOf) {
  unsigned numMissing = op.getNumLoops();
  SmallVector<int64_t, 8> extents(numMissing, ShapedType::kDynamic);
  for (OpOperand &operand : op->getOpOperands()) {
    if (numMissing == 0)
      break;
    ArrayRef<int64_t> shape = shapeOf(operand);
    forEachBareLoop(op.getMatchingIndexingMap(&operand), [&](unsigned loop, unsigned dim) {
      if (ShapedType::isDynamic(extents[loop]) && ShapedType::isStatic(shape[dim])) {
        extents[loop] = shape[dim];
        --numMissing;
      }
    });
  }
  return extents;
}

bool LinalgOp::isInitFullyWritten(OpOperand *init) const {
  AffineMap map = getMatchingIndexingMap(init);
  if (map.isPermutation())
    return true;
  if (!map.isProjectedPermutation(/*allowZeroInResults=*/true))
    return false;
  for (unsigned dim = 0; dim < map.getNumResults(); ++dim)
    if (map.getResult(dim) == 0 && getShape(init)[dim] != 1)
      return false;
  auto extents = getKnownLoopExtents(*this, [&](OpOperand &operand) { return getShape(&operand); });
  for (unsigned loop = 0; loop < extents.size(); ++loop)
    if (!map.isFunctionOfDim(loop) && (extents[loop] == 0 || ShapedType::isDynamic(extents[loop])))
      return false;
  return true;
}

// Loops

static AffineMap getLastMap(LinalgOp op) { return op.getMatchingIndexingMap(&op->getOpOperands().back()); }

unsigned LinalgOp::getNumLoops() const {
  auto generic = dyn_cast<GenericOp>(getOperation());
  return generic ? generic.getIteratorTypes().size() : getLastMap(*this).getNumDims();
}

SmallVector<IteratorType> LinalgOp::getIteratorTypesArray() const {
  SmallVector<IteratorType> types;
  if (auto generic = dyn_cast<GenericOp>(getOperation())) {
    for (Attribute type : generic.getIteratorTypes())
      types.push_back(IteratorTypeAttr(type.getImpl()).getValue());
    return types;
  }
  AffineMap initMap = getLastMap(*this);
  types.assign(initMap.getNumDims(), IteratorType::reduction);
  forEachBareLoop(initMap, [&](unsigned loop, unsigned) { types[loop] = IteratorType::parallel; });
  return types;
}

unsigned LinalgOp::getNumReductionLoops() const {
  return count(getIteratorTypesArray(), IteratorType::reduction);
}

static void appendLoopsOfType(LinalgOp op, IteratorType wanted, SmallVectorImpl<unsigned> &loops) {
  SmallVector<IteratorType> types = op.getIteratorTypesArray();
  for (unsigned loop = 0; loop < types.size(); ++loop)
    if (types[loop] == wanted)
      loops.push_back(loop);
}

void LinalgOp::getParallelDims(SmallVectorImpl<unsigned> &loops) const {
  appendLoopsOfType(*this, IteratorType::parallel, loops);
}

void LinalgOp::getReductionDims(SmallVectorImpl<unsigned> &loops) const {
  appendLoopsOfType(*this, IteratorType::reduction, loops);
}

LogicalResult LinalgOp::mapIterationSpaceDimToOperandDim(unsigned wanted, Value &source,
                                                         unsigned &sourceDim) const {
  forEachExtent(*this, [&](unsigned loop, OpOperand &operand, unsigned dim) {
    if (loop == wanted) {
      source = operand.get();
      sourceDim = dim;
    }
  });
  return success(wanted < getNumLoops());
}

SmallVector<int64_t, 4> LinalgOp::getStaticLoopRanges() const {
  SmallVector<int64_t, 4> extents(getNumLoops(), ShapedType::kDynamic);
  forEachExtent(*this, [&](unsigned loop, OpOperand &operand, unsigned dim) {
    extents[loop] = getShape(&operand)[dim];
  });
  return extents;
}

SmallVector<Range, 4> LinalgOp::createLoopRanges(OpBuilder &builder, Location loc) const {
  SmallVector<Range, 4> ranges(getNumLoops(),
                               Range{builder.getIndexAttr(0), nullptr, builder.getIndexAttr(1)});
  forEachExtent(*this, [&](unsigned loop, OpOperand &operand, unsigned dim) {
    ranges[loop].size = createFoldedDimOp(builder, loc, operand.get(), dim);
  });
  return ranges;
}

Value createOrFoldDimOp(OpBuilder &builder, Location loc, Value source, int64_t dim) {
  if (isa<BaseMemRefType>(source.getType()))
    return builder.createOrFold<memref::DimOp>(loc, source, dim);
  return builder.createOrFold<tensor::DimOp>(loc, source, dim);
}

OpFoldResult createFoldedDimOp(OpBuilder &builder, Location loc, Value source, int64_t dim) {
  auto type = cast<ShapedType>(source.getType());
  if (type.hasRank() && type.isStaticDim(dim))
    return builder.getIndexAttr(type.getDimSize(dim));
  return createOrFoldDimOp(builder, loc, source, dim);
}

// The body and its effects

bool LinalgOp::hasIndexSemantics() const { return getBody()->getNumOpsDependingOnParent() > 0; }

void LinalgOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  if (getNumResults() > 0)
    return;
  for (OpOperand &operand : getOperation()->getOpOperands()) {
    if (!isa<MemRefType>(operand.get().getType()))
      continue;
    bool isInput = operand.getOperandNumber() < getNumDpsInputs();
    if (isInput || payloadUsesValueFromOperand(&operand))
      effects.emplace_back(MemoryEffects::Read::get(), &operand);
    if (!isInput)
      effects.emplace_back(MemoryEffects::Write::get(), &operand);
  }
}

Speculation::Speculatability LinalgOp::getSpeculatability() {
  return hasPureTensorSemantics() ? Speculation::RecursivelySpeculatable : Speculation::NotSpeculatable;
}

/// Dynamic sizes may disagree, and the verifier tries a map that computes only at two corners.
bool LinalgOp::mayFail() {
  return any_of(getOperation()->getOpOperands(), [&](OpOperand &operand) {
    ArrayRef<int64_t> shape = getShape(&operand);
    return ShapedType::isDynamicShape(shape) || is_contained(shape, 0) ||
           !getMatchingIndexingMap(&operand).isProjectedPermutation();
  });
}

void SoftmaxOp::getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  for (Value operand : getOperands())
    if (isa<MemRefType>(operand.getType()))
      effects.emplace_back(MemoryEffects::Read::get(), operand);
  if (isa<MemRefType>(getOutput().getType()))
    effects.emplace_back(MemoryEffects::Write::get(), getOutput());
}

bool isElementwise(LinalgOp op) {
  auto isPermuted = [&](OpOperand &init) { return op.getMatchingIndexingMap(&init).isPermutation(); };
  auto isScalarOp = [](Operation &nested) {
    bool isKnown = nested.hasTrait<Elementwise>() || nested.hasTrait<ConstantLike>() ||
                   isa<IndexOp, tensor::ExtractOp, affine::AffineApplyOp>(nested);
    return isKnown && all_of(nested.getResultTypes(), [](Type type) { return type.isIntOrIndexOrFloat(); });
  };
  return op.isAllParallelLoops() && op.hasOnlyProjectedPermutations() &&
         all_of(op.getDpsInitsMutable(), isPermuted) &&
         all_of(op.getBody()->without_terminator(), isScalarOp);
}

} // namespace minir::linalg
