// Running the ops that move elements as they are: between tensors and memrefs, into and out of tiles, and to
// the output.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"

#include <fmt/format.h>

namespace minir::detail {
namespace {

// bufferization. A tensor never shares an array with a memref, so each crossing is a copy.

LogicalResult
interpretCrossing(OneOf<bufferization::ToTensorOp, bufferization::ToBufferOp, bufferization::CloneOp> op,
                  Interpreter &interpreter) {
  if (auto toBuffer = dyn_cast<bufferization::ToBufferOp>(op.getOperation());
      toBuffer && toBuffer.getSameBuffer())
    return interpreter.set(op.getResult(), interpreter[toBuffer.getSameBuffer()]);
  ArrayPtr copy = interpreter.copyArray(interpreter.getArray(op.getOperand()));
  if (auto toTensor = dyn_cast<bufferization::ToTensorOp>(op.getOperation());
      toTensor && toTensor.freesBuffer())
    interpreter.getArray(op.getOperand()).deallocate();
  if (auto type = cast<ShapedType>(op.getResult().getType()); copy && type.hasRank())
    (void)interpreter.checkShape(copy->getShape(), type.getShape(), "the result");
  return interpreter.set(op.getResult(), interpreter.layOut(copy, op.getResult().getType()));
}

LogicalResult interpretAllocTensor(bufferization::AllocTensorOp op, Interpreter &interpreter) {
  if (op.getCopy())
    return interpreter.set(op, interpreter[op.getCopy()]);
  SmallVector<int64_t, 4> shape = interpreter.getIntegers(op.getType().getShape(), op.getDynamicSizes());
  return interpreter.set(
      op, interpreter.makeUniform(op.getType().getElementType(), shape, {.state = Element::Uninitialised}));
}

LogicalResult interpretDeallocTensor(bufferization::DeallocTensorOp, Interpreter &) { return success(); }

LogicalResult interpretMaterialize(bufferization::MaterializeInDestinationOp op, Interpreter &interpreter) {
  const Array &source = interpreter.getArray(op.getSource());
  if (op.getNumResults() == 0)
    return copyElements(source, interpreter.takeWritable(op.getDestMutable()), interpreter);
  (void)interpreter.checkShape(source.getShape(), interpreter.getArray(op.getDest()).getShape(),
                               "the source");
  if (auto toTensor = op.getDest().getDefiningOp<bufferization::ToTensorOp>(); op.getDestBuffer()) {
    if (const Array &buffer = interpreter.getArray(op.getDestBuffer()); buffer.isDeallocated())
      return interpreter.fail() << "writes to a memref that " << describeEnd(buffer);
    (void)copyElements(source, interpreter.takeWritable(toTensor.getBufferMutable()), interpreter);
  }
  return interpreter.set(op.getResult(), interpreter[op.getSource()]);
}

// linalg.pack and linalg.unpack.

/// Checks that the tiles cover the plain tensor, and if `mustFit` that they cover no more.
LogicalResult checkTiles(linalg::RelayoutOp op, const Array &plain, const Array &packed, bool mustFit,
                         Interpreter &interpreter) {
  SmallVector<int64_t, 4> tiles = interpreter.getIntegers(op.getStaticTiles(), op.getDynamicTiles());
  if (any_of(tiles, [](int64_t tile) { return tile < 0; })) // The least would pass for a `?`.
    return interpreter.fail() << "has a tile size that is not positive";
  if (failed(interpreter.checkShape(packed.getShape().take_back(tiles.size()), tiles, "a tile")))
    return failure();
  SmallVector<int64_t, 4> tileOfDim(plain.getRank(), 1);
  for (auto [dim, tile] : zip(op.getTiledDims(), tiles))
    tileOfDim[dim] = tile;
  for (auto [dim, size, tile, outer] : enumerate(plain.getShape(), tileOfDim, op.getOuterPositions())) {
    int64_t numTiles = packed.getShape()[outer];
    if (tile == 0 || (mustFit && size % tile != 0))
      return interpreter.fail() << "has tiles of size " << tile << ", which do not divide the size " << size;
    bool isTiled = is_contained(op.getTiledDims(), int64_t(dim));
    if (isTiled ? numTiles < divideCeilSigned(size, tile) : numTiles != size)
      return interpreter.checkSize(numTiles, divideCeilSigned(size, tile),
                                   "the number of tiles in dimension " + std::to_string(dim));
  }
  return success();
}

LogicalResult interpretRelayout(linalg::RelayoutOp op, Interpreter &interpreter) {
  auto pack = dyn_cast<linalg::PackOp>(op.getOperation());
  Value padding = pack ? pack.getPaddingValue() : Value();
  const Array &source = interpreter.getArray(op.getOperand(0));
  ArrayPtr result =
      interpreter.allocate(source.getElementType(), interpreter.getArray(op.getOperand(1)).getShape());
  if (!result)
    return failure();
  const Array &plain = pack ? source : *result, &packed = pack ? *result : source;
  if (failed(checkTiles(op, plain, packed, pack && !padding, interpreter)))
    return failure();
  for (int64_t position = 0; padding && position < result->size(); ++position)
    result->store(position, interpreter[padding].element);

  SmallVector<int64_t> outerPositions = op.getOuterPositions();
  SmallVector<int64_t, 4> indices(plain.getRank(), 0), inPacked(packed.getRank(), 0);
  for (int64_t position = 0; position < plain.size(); ++position, advanceIndices(indices, plain.getShape())) {
    for (auto [index, outer] : zip(indices, outerPositions))
      inPacked[outer] = index;
    for (auto [number, dim] : enumerate(op.getTiledDims())) {
      int64_t inner = plain.getRank() + number, tile = packed.getShape()[inner];
      inPacked[inner] = indices[dim] % tile;
      inPacked[outerPositions[dim]] = indices[dim] / tile;
    }
    int64_t packedPosition = *packed.getPosition(inPacked);
    result->store(pack ? packedPosition : position, source.load(pack ? position : packedPosition));
  }
  return interpreter.set(op.getResult(), result);
}

// vector.print, which writes what MLIR's runner library does.

std::string formatPrintedNumber(Element element, Type type) {
  if (auto real = dyn_cast<FloatType>(type))
    return fmt::format("{:g}", element.toDouble(real));
  if (type.isIndex() || type.isUnsignedInteger() || type.isInteger(1))
    return std::to_string(element.bits);
  return std::to_string(SignExtend64(element.bits, type.getIntOrFloatBitWidth()));
}

/// `( ( 1, 2 ), ( 3, 4 ) )`.
std::string formatPrintedVector(const Array &vector, Interpreter &interpreter) {
  size_t depth = std::max<size_t>(vector.getRank(), 1);
  SmallVector<int64_t, 4> indices(vector.getRank(), 0);
  auto repeat = [](StringRef part, size_t times) { return join(SmallVector<StringRef>(times, part), ""); };
  std::string text = repeat("( ", depth);
  for (int64_t position = 0;
       succeeded(interpreter.checkDefined(vector.load(position), "an element to print")) &&
       succeeded(interpreter.spend(1));
       ++position) {
    text += formatPrintedNumber(vector.load(position), vector.getElementType());
    if (!advanceIndices(indices, vector.getShape()))
      break;
    size_t numEnded = 0;
    while (indices[indices.size() - 1 - numEnded] == 0)
      ++numEnded;
    text += repeat(" )", numEnded) + ", " + repeat("( ", numEnded);
  }
  return text + repeat(" )", depth);
}

LogicalResult interpretPrint(vector::PrintOp op, Interpreter &interpreter) {
  if (std::optional<StringRef> literal = op.getStringLiteral()) {
    interpreter.getOutput() << *literal;
    return success();
  }
  std::string text;
  if (Value source = op.getSource()) {
    if (!ScalarType::get(source.getType()))
      return interpreter.fail(RunOutcome::Unsupported) << "prints a type that cannot be interpreted";
    if (isa<VectorType>(source.getType()))
      text = formatPrintedVector(interpreter.getArray(source), interpreter);
    else if (succeeded(interpreter.checkDefined(interpreter[source].element, "what is to be printed")))
      text = formatPrintedNumber(interpreter[source].element, source.getType());
  }
  if (succeeded(interpreter.status()))
    interpreter.getOutput() << text << vector::getPunctuationText(op.getPunctuation());
  return interpreter.status();
}

} // namespace

ArrayRef<Semantics> getTransferSemantics() {
  return kSemantics<interpretCrossing, interpretAllocTensor, interpretDeallocTensor, interpretMaterialize,
                    interpretRelayout, interpretPrint>;
}

} // namespace minir::detail
