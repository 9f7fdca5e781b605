// The indexing maps of the named ops, and the rules for the attributes that change them.
//
// A map is built from its row of NamedOps.def whenever it is asked for; there is no cache to go stale.

#include "Dialect/Linalg/IR/LinalgDetail.h"

namespace minir::linalg {

static bool isWindowIndex(char index) { return index == 'D' || index == 'H' || index == 'W'; }

/// Reads the map of one operand from a row's "loops: operand,operand,...".
static AffineMap readMap(StringRef maps, unsigned operandNumber, MLIRContext *context,
                         DenseIntElementsAttr strides = {}, DenseIntElementsAttr dilations = {}) {
  std::pair<StringRef, StringRef> parts = maps.split(": ");
  StringRef loops = parts.first, operands = parts.second;
  for (unsigned i = 0; i < operandNumber; ++i)
    operands = operands.split(',').second;

  auto getLoop = [&](char letter) { return getAffineDimExpr(loops.find(letter), context); };
  unsigned window = 0;
  auto getStep = [&](DenseIntElementsAttr steps) { return steps ? steps.getValues<int64_t>()[window] : 1; };
  SmallVector<AffineExpr, 8> results;
  for (char index : operands.split(',').first) {
    if (!isWindowIndex(index)) {
      results.push_back(getLoop(index));
      continue;
    }
    size_t axis = StringRef("DHW").find(index);
    results.push_back(getLoop("dhw"[axis]) * getStep(strides) + getLoop("zyx"[axis]) * getStep(dilations));
    ++window;
  }
  return AffineMap::get(loops.size(), 0, results, context);
}

static unsigned getPayloadRank(Type type) {
  return isa<RankedTensorType, MemRefType>(type) ? cast<ShapedType>(type).getRank() : 0;
}

static ArrayAttr getGivenMaps(Operation *op) {
  if (auto contraction = dyn_cast<ContractionOp>(op))
    return contraction.getGivenMapsAttr();
  auto elementwise = dyn_cast<ElementwiseOp>(op);
  return elementwise ? elementwise.getGivenMapsAttr() : ArrayAttr();
}

AffineMap getNamedOpMap(NamedOp op, unsigned operandNumber) {
  if (ArrayAttr given = getGivenMaps(op))
    return cast<AffineMapAttr>(given[operandNumber]).getValue();
  StringRef maps = NamedOpSpec::of(op->getName())->maps;
  if (auto window = dyn_cast<WindowOp>(op.getOperation()))
    return readMap(maps, operandNumber, op.getContext(), window.getGivenStridesAttr(),
                   window.getGivenDilationsAttr());
  if (!maps.empty())
    return readMap(maps, operandNumber, op.getContext());
  unsigned numLoops = getPayloadRank(op.getOperandTypes().back());
  if (getPayloadRank(op.getOperand(operandNumber).getType()) == 0)
    return AffineMap::get(numLoops, 0, op.getContext());
  return AffineMap::getMultiDimIdentityMap(numLoops, op.getContext());
}

ArrayAttr getDefaultMaps(OperationName name, TypeRange operandTypes) {
  if (name.getTypeID() == TypeID::get<ContractOp>())
    return {};
  Builder builder(name.getContext());
  StringRef text = NamedOpSpec::of(name)->maps;
  SmallVector<AffineMap, 4> maps;
  for (unsigned i = 0; i < operandTypes.size(); ++i)
    maps.push_back(text.empty() ? builder.getMultiDimIdentityMap(getPayloadRank(operandTypes.back()))
                                : readMap(text, i, name.getContext()));
  return builder.getAffineMapArrayAttr(maps);
}

/// The type of a window op's strides and dilations.
static RankedTensorType getStepsType(WindowOp op) {
  int64_t numWindows = count_if(NamedOpSpec::of(op->getName())->maps, isWindowIndex);
  return RankedTensorType::get({numWindows}, IntegerType::get(op.getContext(), 64));
}

static DenseIntElementsAttr orOnes(DenseIntElementsAttr steps, WindowOp op) {
  return steps ? steps : cast<DenseIntElementsAttr>(Builder(op.getContext()).getOneAttr(getStepsType(op)));
}
DenseIntElementsAttr WindowOp::getStrides() const { return orOnes(getGivenStridesAttr(), *this); }
DenseIntElementsAttr WindowOp::getDilations() const { return orOnes(getGivenDilationsAttr(), *this); }

// Verification

LogicalResult checkOperandCounts(Attribute segmentSizes, int32_t numInputs, ErrorEmitter emitError) {
  ArrayRef<int32_t> counts = cast<DenseI32ArrayAttr>(segmentSizes);
  if (counts[0] == numInputs && counts[1] == 1)
    return success();
  return emitError() << "expected " << numInputs << (numInputs == 1 ? " input" : " inputs")
                     << " and one output, got " << counts[0] << " and " << counts[1];
}

static LogicalResult verifySteps(WindowOp op, DenseIntElementsAttr steps, StringRef name) {
  RankedTensorType wanted = getStepsType(op);
  if (!steps ||
      (steps.getType().getShape() == wanted.getShape() && steps.getElementType() == wanted.getElementType()))
    return success();
  return op.emitOpError() << "expected '" << name << "' of type " << wanted << ", got " << steps.getType();
}

/// A matmul may transpose an input or drop its leading indices, but must stay the product that it is called.
static LogicalResult verifyMatmulMap(NamedOp op, unsigned number) {
  AffineMap map = getNamedOpMap(op, number);
  AffineMap usual = readMap(NamedOpSpec::of(op->getName())->maps, number, op.getContext());
  auto fail = [&] { return op.emitOpError() << "expected indexing map #" << number << " "; };
  if (map.getNumDims() != usual.getNumDims() || !map.isProjectedPermutation() ||
      !all_of(map.getResults(), [&](AffineExpr loop) { return usual.getResultPosition(loop).has_value(); }))
    return fail() << "to use only the loops of " << usual << ", each at most once, got " << map;

  bool isBatched = usual.getNumDims() == 4;
  bool isBroadcast = map.getNumResults() < usual.getNumResults();
  if (number == 2 && (isBroadcast || (isBatched && map != usual)))
    return fail() << "of the output to be " << usual << ", got " << map;
  if (isBatched && !isBroadcast && map.getResult(0) != usual.getResult(0))
    return fail() << "to start with the batch loop, got " << map;
  if (!isBroadcast)
    return success();
  SmallVector<AffineExpr, 4> inOrder;
  for (AffineExpr loop : usual.getResults())
    if (map.getResultPosition(loop))
      inOrder.push_back(loop);
  if (!map.isFunctionOfDim(usual.getNumDims() - 1) || map.getResults() != ArrayRef<AffineExpr>(inOrder))
    return fail() << "of a broadcast to keep the reduction loop and the order of " << usual << ", got "
                  << map;
  return success();
}

static LogicalResult verifyContractMaps(NamedOp op) {
  if (!getGivenMaps(op))
    return op.emitOpError("requires the attribute 'indexing_maps'");
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = maps[operand.getOperandNumber()];
    if (failed(verifyMapOfOperand(op, operand, map, maps[0].getNumDims())))
      return failure();
    if (!map.isProjectedPermutation())
      return op.emitOpError() << "expected each indexing map to be a projected permutation, got " << map;
  }
  for (unsigned loop = 0; loop < maps[0].getNumDims(); ++loop)
    if (!maps[2].isFunctionOfDim(loop) && !(maps[0].isFunctionOfDim(loop) && maps[1].isFunctionOfDim(loop)))
      return op.emitOpError() << "expected loop " << loop << " to index both inputs, or the output";
  if (maps[2].isPermutation())
    return op.emitOpError("expected at least one loop to be contracted");
  return success();
}

LogicalResult NamedOp::verify() {
  Operation *op = getOperation();
  auto elementwise = dyn_cast<ElementwiseOp>(op);
  unsigned numInputs =
      NamedOpSpec::of(op->getName())->getNumInputs(elementwise ? elementwise.getKindAttr() : nullptr);
  if (failed(checkOperandCounts(op->getAttrSlots().back(), numInputs, [&] { return emitOpError(); })))
    return failure();
  if (ArrayAttr maps = getGivenMaps(op); maps && maps.size() != getNumOperands())
    return emitOpError() << "expected " << getNumOperands() << " indexing maps, got " << maps.size();

  if (isa<FillOp>(op) && !isScalar(&op->getOpOperand(0)))
    return emitOpError() << "expected a scalar input, got " << getOperand(0).getType();
  if (elementwise && !getNamedOpMap(*this, numInputs).isPermutation())
    return emitOpError("expected the indexing map of the output to be a permutation");
  if (auto window = dyn_cast<WindowOp>(op))
    return failure(failed(verifySteps(window, window.getGivenStridesAttr(), "strides")) ||
                   failed(verifySteps(window, window.getGivenDilationsAttr(), "dilations")));
  if (isa<ContractOp>(op))
    return verifyContractMaps(*this);
  if (isa<ContractionOp>(op))
    for (unsigned number = 0; number < 3; ++number)
      if (failed(verifyMatmulMap(*this, number)))
        return failure();
  return success();
}

} // namespace minir::linalg
