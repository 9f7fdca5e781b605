// Running linalg.
//
// Every structured op runs as its definition says: for each point of the loops, in row-major order, load an
// element of each operand, run the body, and store what it yields into the inits.
#include "Interpreter/Semantics.h"
#include "Support/Int128.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"

#include <math.h>

namespace minir::detail {
namespace {

/// How a loop nest reaches the elements of one operand.
struct Access {
  ArrayPtr array; ///< Null for a scalar or a vector, which the body sees whole.
  AffineMap map;
  /// For a map of sums and multiples, the position is `position` at the origin, plus `strides` times the
  /// point.
  bool isLinear = true;
  SmallVector<int64_t, 8> strides;
  int64_t position = 0;
  RuntimeValue *argument = nullptr; ///< Null if the body ignores the operand.
};

/// Adds `scale` times `expr` to a coefficient for each loop and, last, a constant. Fails if it has no such
/// form.
bool addLinearTerms(AffineExpr expr, int64_t scale, MutableArrayRef<int64_t> terms) {
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return !AddOverflow(terms[dim.getPosition()], scale, terms[dim.getPosition()]);
  if (auto constant = dyn_cast<AffineConstantExpr>(expr))
    return !MulOverflow(scale, constant.getValue(), scale) && !AddOverflow(terms.back(), scale, terms.back());
  auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
  if (expr.getKind() == AffineExprKind::Add)
    return addLinearTerms(binary.getLHS(), scale, terms) && addLinearTerms(binary.getRHS(), scale, terms);
  auto factor =
      expr.getKind() == AffineExprKind::Mul ? dyn_cast<AffineConstantExpr>(binary.getRHS()) : nullptr;
  return factor && !MulOverflow(scale, factor.getValue(), scale) &&
         addLinearTerms(binary.getLHS(), scale, terms);
}

class LoopNest {
public:
  LoopNest(linalg::LinalgOp op, Interpreter &interpreter)
      : op(op), interpreter(interpreter), extents(op.getNumLoops(), -1), point(op.getNumLoops(), 0) {}
  LogicalResult run();

private:
  LogicalResult addOperand(OpOperand &operand);
  bool linearize(Access &access) const;
  LogicalResult locate(Access &access);
  LogicalResult runAllPoints();
  bool advance();

  linalg::LinalgOp op;
  Interpreter &interpreter;
  SmallVector<int64_t, 8> extents, point;
  SmallVector<Access, 0> accesses;
};

LogicalResult LoopNest::addOperand(OpOperand &operand) {
  Access &access = accesses.emplace_back();
  access.map = op.getMatchingIndexingMap(&operand);
  access.strides.resize(extents.size(), 0);
  if (op.payloadUsesValueFromOperand(&operand))
    access.argument = &interpreter[op.getMatchingBlockArgument(&operand)];
  if (op.isScalar(&operand))
    return success();
  access.array =
      op.isDpsInit(&operand) ? interpreter.takeWritable(operand) : interpreter[operand.get()].array;
  if (!access.array)
    return failure();
  for (auto [dim, size] : enumerate(access.array->getShape())) {
    auto loop = dyn_cast<AffineDimExpr>(access.map.getResult(dim));
    if (loop && extents[loop.getPosition()] < 0)
      extents[loop.getPosition()] = size;
    else if (loop && extents[loop.getPosition()] != size)
      return interpreter.checkSize(size, extents[loop.getPosition()],
                                   "dimension " + std::to_string(dim) + " of operand #" +
                                       std::to_string(operand.getOperandNumber()));
  }
  return success();
}

/// Finds the strides. Fails if the map is not linear or may leave the array; then each point is checked.
bool LoopNest::linearize(Access &access) const {
  for (auto [dim, size] : enumerate(access.array->getShape())) {
    SmallVector<int64_t, 8> terms(extents.size() + 1, 0);
    if (access.array->size() == 0 || !addLinearTerms(access.map.getResult(dim), 1, terms))
      return false;
    Int128 least = terms.back(), greatest = terms.back();
    for (size_t loop = 0; loop < extents.size() && least >= 0 && greatest < size; ++loop)
      (terms[loop] < 0 ? least : greatest) += Int128(terms[loop]) * (extents[loop] - 1);
    if (least < 0 || greatest >= size)
      return false;
    access.position = access.position * size + terms.back();
    for (size_t loop = 0; loop < extents.size(); ++loop)
      access.strides[loop] = extents[loop] == 1 ? 0 : access.strides[loop] * size + terms[loop];
  }
  return true;
}

LogicalResult LoopNest::locate(Access &access) {
  if (failed(interpreter.spend(access.map.getTreeSize())))
    return failure();
  SmallVector<int64_t, 4> indices;
  for (AffineExpr expr : access.map.getResults())
    indices.push_back(expr.evaluate(point).value_or(-1));
  std::optional<int64_t> position = access.array->getPosition(indices);
  if (!position)
    return interpreter.fail() << "is out of bounds: operand #" << &access - accesses.data()
                              << " has no element " << formatIndices(indices) << " in its shape "
                              << formatIndices(access.array->getShape());
  access.position = *position;
  return success();
}

/// Goes to the next point, if there is one, and moves the linear accesses along.
bool LoopNest::advance() {
  for (size_t loop = extents.size(); loop-- > 0;) {
    bool wraps = ++point[loop] == extents[loop];
    int64_t distance = wraps ? 1 - extents[loop] : 1;
    for (Access &access : accesses)
      access.position += access.strides.data()[loop] * distance;
    if (!wraps)
      return true;
    point[loop] = 0;
  }
  return false;
}

LogicalResult LoopNest::runAllPoints() {
  Block &body = *op.getBlock();
  SmallVector<std::pair<Element *, unsigned>, 2> loopIndices;
  for (linalg::IndexOp index : body.getOps<linalg::IndexOp>())
    loopIndices.emplace_back(&interpreter[index].element, index.getDim());
  SmallVector<std::pair<Access *, const Element *>, 2> stores;
  for (OpOperand &yielded : body.back().getOpOperands())
    stores.emplace_back(&accesses[op.getNumDpsInputs() + yielded.getOperandNumber()],
                        &interpreter[yielded.get()].element);

  do {
    for (Access &access : accesses) {
      if (!access.isLinear && failed(locate(access)))
        return failure();
      if (access.argument && access.array)
        access.argument->element = access.array->load(access.position);
      else if (access.argument)
        *access.argument = interpreter[op.getOperand(&access - accesses.data())];
    }
    for (auto [element, loop] : loopIndices)
      *element = {uint64_t(point[loop])};
    if (!interpreter.runBlock(body))
      return failure();
    for (auto [access, element] : stores)
      access->array->store(access->position, *element);
  } while (advance());
  return success();
}

LogicalResult LoopNest::run() {
  for (OpOperand &operand : op->getOpOperands()) {
    if (op.isDpsInit(&operand) && op.isScalar(&operand))
      return interpreter.fail(RunOutcome::Unsupported) << "writes to a vector, which cannot be interpreted";
    if (failed(addOperand(operand)))
      return failure();
  }
  if (!is_contained(extents, 0)) {
    if (failed(interpreter.checkAffordable(ShapedType::tryGetNumElements(extents).value_or(INT64_MAX))))
      return failure();
    for (Access &access : accesses)
      if (access.array && !(access.isLinear = linearize(access)))
        access.strides.assign(extents.size(), 0);
    if (failed(runAllPoints()))
      return failure();
  }
  for (OpResult result : op.getResults())
    interpreter[result] = accesses[op.getNumDpsInputs() + result.getResultNumber()].array;
  return success();
}

LogicalResult interpretStructured(linalg::LinalgOp op, Interpreter &interpreter) {
  return LoopNest(op, interpreter).run();
}

/// The loop nest has set the result already.
LogicalResult interpretIndex(linalg::IndexOp, Interpreter &) { return success(); }

/// Each step is rounded to the element type, as in MLIR's decomposition into max, exp, sum and division.
LogicalResult interpretSoftmax(linalg::SoftmaxOp op, Interpreter &interpreter) {
  const Array &input = interpreter.getArray(op.getInput());
  auto type = dyn_cast<FloatType>(input.getElementType());
  if (!type || interpreter.getArray(op.getOutput()).getElementType() != type)
    return interpreter.fail(RunOutcome::Unsupported) << "is interpreted only on operands of one float type";
  ArrayPtr output = interpreter.takeWritable(op->getOpOperand(1));
  if (!output || failed(interpreter.checkShape(output->getShape(), input.getShape(), "the output")) ||
      failed(interpreter.spend(input.size())))
    return failure();

  auto round = [type](double value) { return Element::fromDouble(type, value).toDouble(type); };
  int64_t length = input.getShape()[op.getDimension()];
  int64_t stride =
      input.size() ? ShapedType::getNumElements(input.getShape().drop_front(op.getDimension() + 1)) : 1;
  SmallVector<double, 0> row(input.size() ? length : 0, 0.0);
  for (int64_t rowNumber = 0; rowNumber * length < input.size(); ++rowNumber) {
    int64_t start = rowNumber / stride * stride * length + rowNumber % stride;
    double greatest = -INFINITY, sum = 0;
    Element::State state = Element::Defined;
    for (int64_t i = 0; i < length; ++i) {
      Element element = input.load(start + i * stride);
      if (!element.isDefined())
        state = interpreter.getPoisonFrom(element).state;
      row[i] = element.toDouble(type);
      greatest = fmax(greatest, row[i]);
    }
    for (double &value : row) {
      double shifted = round(value - greatest);
      value = round(type.isF32() ? expf(float(shifted)) : exp(shifted));
      sum = round(sum + value);
    }
    for (int64_t i = 0; i < length; ++i)
      output->store(start + i * stride,
                    {.bits = Element::fromDouble(type, row[i] / sum).bits, .state = state});
  }
  return op.getNumResults() ? interpreter.set(op->getResult(0), output) : success();
}

} // namespace

ArrayRef<Semantics> getLinalgSemantics() {
  return kSemantics<interpretStructured, interpretIndex, interpretSoftmax>;
}

} // namespace minir::detail
