// The rules of the linalg ops, but for those of the named ops' attributes, which are in NamedOpMaps.cpp.
//
// An op's own `verify` makes sure that its maps can be computed. LinalgOp::verifyRegions then holds the maps,
// the shapes and the body to each other, in time linear in the number of operands.

#include "Dialect/Linalg/IR/LinalgDetail.h"

namespace minir::linalg {

LogicalResult checkStaticSizes(LinalgOp op, ShapeOfOperand shapeOf, bool report) {
  SmallVector<int64_t, 8> extents = getKnownLoopExtents(op, shapeOf);
  bool areAllKnown = !is_contained(extents, ShapedType::kDynamic);
  SmallVector<int64_t, 8> first(extents.size(), 0), last;
  for (int64_t extent : extents)
    last.push_back(areAllKnown ? extent - 1 : 0);

  for (OpOperand &operand : op->getOpOperands()) {
    ArrayRef<int64_t> shape = shapeOf(operand);
    ArrayRef<AffineExpr> indices = op.getMatchingIndexingMap(&operand).getResults();
    for (unsigned dim = 0; dim < shape.size(); ++dim) {
      int64_t size = shape[dim];
      if (ShapedType::isDynamic(size) || size == 0)
        continue;
      auto fail = [&] {
        return (report ? op.emitOpError() : InFlightDiagnostic())
               << "has size " << size << " in dimension " << dim << " of operand #"
               << operand.getOperandNumber();
      };
      if (auto loop = dyn_cast<AffineDimExpr>(indices[dim])) {
        if (extents[loop.getPosition()] != size)
          return fail() << ", but another operand gives that loop the extent " << extents[loop.getPosition()];
      } else if (areAllKnown) {
        for (std::optional<int64_t> index : {indices[dim].evaluate(first), indices[dim].evaluate(last)})
          if (!index)
            return fail() << ", but its index " << indices[dim] << " overflows or divides by zero";
          else if (*index < 0 || *index >= size)
            return fail() << ", but its index " << indices[dim] << " reaches " << *index;
      }
    }
  }
  return success();
}

LogicalResult verifyMapOfOperand(LinalgOp op, OpOperand &operand, AffineMap map, unsigned numLoops) {
  Type type = operand.get().getType();
  auto fail = [&] {
    return op.emitOpError() << "expected the indexing map of operand #" << operand.getOperandNumber()
                            << " to have ";
  };
  if (isa<UnrankedTensorType, UnrankedMemRefType>(type))
    return op.emitOpError() << "expected operand #" << operand.getOperandNumber() << " to be ranked, got "
                            << type;
  if (map.getNumSymbols() > 0)
    return fail() << "no symbols";
  if (map.getNumDims() != numLoops)
    return fail() << "one dimension for each of the " << numLoops << " loops, got " << map.getNumDims();
  if (map.getNumResults() != op.getRank(&operand))
    return fail() << "as many results as the operand's rank, " << op.getRank(&operand) << ", got "
                  << map.getNumResults();
  return success();
}

static LogicalResult verifyStructuredBody(LinalgOp op) {
  if (!op.getRegion().hasOneBlock())
    return op.emitOpError("expected a body of one block");
  Block *body = op.getBody();
  if (body->empty() || !isa<YieldOp>(&body->back()))
    return op.emitOpError("expected the body to end in 'linalg.yield'");
  unsigned numArguments = op.getNumOperands() - isa<MapOp>(op.getOperation());
  if (body->getNumArguments() != numArguments)
    return op.emitOpError() << "expected the body to have " << numArguments << " arguments, got "
                            << body->getNumArguments();
  for (BlockArgument argument : body->getArguments()) {
    Type wanted = getPayloadType(op.getOperand(argument.getArgNumber()).getType());
    if (argument.getType() != wanted)
      return op.emitOpError() << "expected body argument #" << argument.getArgNumber()
                              << " to have its operand's element type, " << wanted << ", got "
                              << argument.getType();
  }
  return success();
}

LogicalResult LinalgOp::verifyRegions() {
  if (auto generic = dyn_cast<GenericOp>(getOperation());
      generic && generic.getIndexingMaps().size() != getNumOperands())
    return emitOpError() << "expected one indexing map for each of its " << getNumOperands()
                         << " operands, got " << generic.getIndexingMaps().size();
  constexpr int64_t kNoExtent = -1;
  SmallVector<int64_t, 8> extents(getNumLoops(), kNoExtent);
  bool hasTensor = false, hasMemRef = false;
  bool sizesAreExtents = true; // The usual case, which needs no second look.
  for (OpOperand &operand : getOperation()->getOpOperands()) {
    AffineMap map = getMatchingIndexingMap(&operand);
    if (failed(verifyMapOfOperand(*this, operand, map, extents.size())))
      return failure();
    hasTensor |= isa<TensorType>(operand.get().getType());
    hasMemRef |= isa<MemRefType>(operand.get().getType());
    ArrayRef<int64_t> shape = getShape(&operand);
    for (unsigned dim = 0; dim < shape.size(); ++dim) {
      auto loop = dyn_cast<AffineDimExpr>(map.getResult(dim));
      if (loop && extents[loop.getPosition()] == kNoExtent)
        extents[loop.getPosition()] = shape[dim];
      sizesAreExtents &= loop && extents[loop.getPosition()] == shape[dim];
    }
  }
  if (hasTensor == hasMemRef && getNumOperands() > 0)
    return emitOpError("expected to work either on tensors or on memrefs");
  if (is_contained(extents, kNoExtent))
    return emitOpError("expected each loop to be a bare result of some indexing map, which gives its extent");
  // As in MLIR, sizes are compared only if the dimensions that give the extents are all static.
  auto shapeOf = [&](OpOperand &operand) { return getShape(&operand); };
  if (!sizesAreExtents && ShapedType::isStaticShape(extents) &&
      failed(checkStaticSizes(*this, shapeOf, /*report=*/true)))
    return failure();
  if (failed(verifyStructuredBody(*this)))
    return failure();
  return isa<NamedOp, TransposeOp, BroadcastOp>(getOperation()) ? verifyImpliedBody(*this) : success();
}

LogicalResult YieldOp::verify() {
  auto parent = dyn_cast_or_null<LinalgOp>(getOperation()->getParentOp());
  if (!parent)
    return emitOpError("expected to end the body of a structured op");
  OperandRange inits = parent.getDpsInits();
  if (getNumOperands() != inits.size())
    return emitOpError() << "expected one value for each of the " << inits.size()
                         << " inits of the enclosing op, got " << getNumOperands();
  for (unsigned i = 0; i < inits.size(); ++i)
    if (Type wanted = getPayloadType(inits[i].getType()); getOperand(i).getType() != wanted)
      return emitOpError() << "expected value #" << i << " to have its init's element type, " << wanted
                           << ", got " << getOperand(i).getType();
  return success();
}

LogicalResult IndexOp::verify() {
  auto parent = dyn_cast_or_null<LinalgOp>(getOperation()->getParentOp());
  if (!parent)
    return emitOpError("expected to be directly in the body of a structured op");
  if (getDim() < 0 || getDim() >= parent.getNumLoops())
    return emitOpError() << "expected the number of one of the " << parent.getNumLoops()
                         << " loops of the enclosing op, got " << getDim();
  return success();
}

// map, reduce, transpose, broadcast and softmax

static ArrayRef<int64_t> getShapeOf(Value value) { return cast<ShapedType>(value.getType()).getShape(); }

/// Dynamic sizes count as a size of their own here.
static LogicalResult expectShape(Operation *op, StringRef what, Value value, ArrayRef<int64_t> shape) {
  if (getShapeOf(value) == shape)
    return success();
  InFlightDiagnostic error = op->emitOpError() << "expected " << what << " to have the shape [";
  for (size_t dim = 0; dim < shape.size(); ++dim)
    error << (dim ? ", " : "") << (ShapedType::isDynamic(shape[dim]) ? "?" : std::to_string(shape[dim]));
  return error << "], got " << value.getType();
}

/// The shape of `whole` without `dimensions`, which must be distinct dimensions of it.
static FailureOr<SmallVector<int64_t>> dropDimensions(Operation *op, Value whole,
                                                      ArrayRef<int64_t> dimensions) {
  ArrayRef<int64_t> shape = getShapeOf(whole);
  SmallVector<bool, 8> isDropped(shape.size(), false);
  for (int64_t dim : dimensions) {
    if (dim < 0 || dim >= int64_t(shape.size()))
      return op->emitOpError() << "names dimension " << dim << ", which is out of range for "
                               << whole.getType();
    if (isDropped[dim])
      return op->emitOpError() << "names dimension " << dim << " twice";
    isDropped[dim] = true;
  }
  SmallVector<int64_t> rest;
  for (size_t dim = 0; dim < shape.size(); ++dim)
    if (!isDropped[dim])
      rest.push_back(shape[dim]);
  return rest;
}

LogicalResult MapOp::verify() {
  for (Value input : getInputs())
    if (failed(expectShape(*this, "each input, like the init,", input, getShapeOf(getInit()))))
      return failure();
  return verifyStructuredBody(*this);
}

LogicalResult ReduceOp::verify() {
  if (getNumOperands() == 0 || getNumOperands() % 2 != 0)
    return emitOpError("expected as many inits as inputs, and at least one");
  ArrayRef<int64_t> dimensions = getDimensions();
  for (size_t i = 1; i < dimensions.size(); ++i)
    if (dimensions[i - 1] >= dimensions[i])
      return emitOpError("expected the dimensions in increasing order, each once");
  for (Value input : getInputs())
    if (failed(expectShape(*this, "each input, like the first,", input, getShapeOf(getOperand(0)))))
      return failure();
  FailureOr<SmallVector<int64_t>> reduced = dropDimensions(*this, getOperand(0), dimensions);
  if (failed(reduced))
    return failure();
  for (Value init : getInits())
    if (failed(expectShape(*this, "each init", init, *reduced)))
      return failure();
  return verifyStructuredBody(*this);
}

LogicalResult TransposeOp::verify() {
  FailureOr<SmallVector<int64_t>> omitted = dropDimensions(*this, getInput(), getPermutation());
  if (failed(omitted))
    return failure();
  if (!omitted->empty())
    return emitOpError() << "expected a permutation of all the dimensions of " << getInput().getType();
  SmallVector<int64_t> shape;
  for (int64_t dim : getPermutation())
    shape.push_back(getShapeOf(getInput())[dim]);
  return expectShape(*this, "the init", getInit(), shape);
}

LogicalResult BroadcastOp::verify() {
  FailureOr<SmallVector<int64_t>> shape = dropDimensions(*this, getInit(), getDimensions());
  return failed(shape) ? failure() : expectShape(*this, "the input", getInput(), *shape);
}

LogicalResult SoftmaxOp::verify() {
  if (failed(verifyCompatibleShape(getInput().getType(), getOutput().getType())))
    return emitOpError() << "expected the output to have the shape of " << getInput().getType() << ", got "
                         << getOutput().getType();
  return dropDimensions(*this, getInput(), {getDimension()});
}

} // namespace minir::linalg
