// Running arith, math and affine.
//
// What an op computes is its ScalarKernel, which the folder shares. This file adds what happens where the
// kernel has no answer or a flag's promise is broken: a bad division is a fault, and the rest is poison.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/IR/Matchers.h"

namespace minir::detail {

Promises::Promises(Operation *op) {
  using arith::FastMathFlags, arith::IntegerOverflowFlags;
  for (Attribute attribute : op->getAttrSlots()) {
    if (auto flags = dyn_cast<arith::IntegerOverflowFlagsAttr>(attribute)) {
      noSignedWrap = bitEnumContainsAll(flags.getValue(), IntegerOverflowFlags::nsw);
      noUnsignedWrap = bitEnumContainsAll(flags.getValue(), IntegerOverflowFlags::nuw);
    } else if (auto flags = dyn_cast<arith::FastMathFlagsAttr>(attribute)) {
      noNaN = bitEnumContainsAll(flags.getValue(), FastMathFlags::nnan);
      noInfinity = bitEnumContainsAll(flags.getValue(), FastMathFlags::ninf);
    }
  }
}

bool Promises::allows(ScalarType type, uint64_t bits) const {
  if (!type.format)
    return true;
  APFloat number = APFloat::fromBits(*type.format, bits);
  return !(noNaN && number.isNaN()) && !(noInfinity && number.isInfinity());
}

namespace {

/// An op of arith or math, to be applied to one element after another.
struct KernelOp : OpState {
  using OpState::OpState;
  static bool classof(Operation *op) { return op->hasTrait<HasScalarKernel>(); }
};

class KernelRunner {
public:
  KernelRunner(Operation *op, ScalarKernel kernel, Interpreter &interpreter)
      : op(op), kernel(kernel), promises(op), interpreter(interpreter) {}
  LogicalResult apply(const Element *operands, Element *results) const;

private:
  bool keepsPromises(const uint64_t *operands, uint64_t result) const;

  Operation *op;
  ScalarKernel kernel;
  Promises promises;
  Interpreter &interpreter;
};

bool KernelRunner::keepsPromises(const uint64_t *operands, uint64_t result) const {
  for (unsigned i = 0; i < op->getNumOperands(); ++i)
    if (!promises.allows(i == 0 ? kernel.firstOperand : kernel.lastOperand, operands[i]))
      return false;
  return promises.allows(kernel.result, result) &&
         !(promises.noSignedWrap && kernel.wraps(operands, result, true)) &&
         !(promises.noUnsignedWrap && kernel.wraps(operands, result, false));
}

LogicalResult KernelRunner::apply(const Element *operands, Element *results) const {
  if (isa<arith::SelectOp>(op) && operands[0].isDefined()) {
    results[0] = operands[operands[0].bits ? 1 : 2];
    return success();
  }

  uint64_t in[ScalarKernel::kMaxOperands] = {}, out[ScalarKernel::kMaxResults] = {};
  Element poison = {.state = Element::Poison};
  bool isPoison = false;
  for (unsigned i = 0; i < op->getNumOperands() && !(i > 0 && isa<arith::SelectOp>(op)); ++i) {
    if (!isPoison && !operands[i].isDefined())
      poison = interpreter.getPoisonFrom(operands[i]);
    isPoison |= !operands[i].isDefined();
    in[i] = operands[i].bits;
  }
  bool hasResult = kernel(in, out);
  if (kernel.hazards & hazard::ZeroDivisor) {
    if (failed(interpreter.checkDefined(operands[1], "the divisor")))
      return failure();
    if (!hasResult && (in[1] == 0 || !isPoison))
      return interpreter.fail() << (in[1] == 0 ? "has an integer division by zero"
                                               : "has a quotient that overflows");
  }
  isPoison = isPoison || !hasResult || (promises.any() && !keepsPromises(in, out[0]));
  for (unsigned i = 0; i < op->getNumResults(); ++i)
    results[i] = isPoison ? poison : Element{out[i]};
  return success();
}

LogicalResult applyToArrays(Operation *op, const KernelRunner &runner, Interpreter &interpreter) {
  const Array &first = interpreter.getArray(op->getOperand(0));
  bool isUniform = first.size() != 0;
  SmallVector<const Array *, 3> arrays;
  for (Value operand : op->getOperands()) {
    arrays.push_back(&interpreter.getArray(operand));
    isUniform &= arrays.back()->isUniform();
    if (failed(interpreter.checkShape(arrays.back()->getShape(), first.getShape(), "an operand")))
      return failure();
  }
  Element operands[ScalarKernel::kMaxOperands], results[ScalarKernel::kMaxResults];
  auto computeAt = [&](int64_t position) {
    for (size_t i = 0; i < arrays.size(); ++i)
      operands[i] = arrays[i]->load(position);
    return runner.apply(operands, results);
  };
  if (isUniform && failed(computeAt(0)))
    return failure();
  for (OpResult result : op->getResults()) {
    Type type = cast<ShapedType>(result.getType()).getElementType();
    interpreter[result] =
        isUniform ? interpreter.makeUniform(type, first.getShape(), results[result.getResultNumber()])
                  : interpreter.allocate(type, first.getShape());
  }
  for (int64_t position = 0; !isUniform && position < first.size(); ++position) {
    if (failed(interpreter.status()) || failed(computeAt(position)))
      return failure();
    for (OpResult result : op->getResults())
      interpreter.getArray(result).store(position, results[result.getResultNumber()]);
  }
  return interpreter.status();
}

/// With one condition, a select chooses between values of any type.
LogicalResult selectWhole(arith::SelectOp op, Interpreter &interpreter) {
  Element condition = interpreter[op.getCondition()].element;
  if (condition.isPoisonous() && DenseElementsAttr::isValidElementType(op.getType()))
    return interpreter.set(op, interpreter.getPoisonFrom(condition));
  return interpreter.set(op, interpreter[op.getOperand(interpreter.getInteger(op.getCondition()) ? 1 : 2)]);
}

LogicalResult interpretKernel(KernelOp op, Interpreter &interpreter) {
  bool isShaped = isa<ShapedType>(op.getOperand(0).getType());
  if (auto select = dyn_cast<arith::SelectOp>(op.getOperation()); select && !isShaped)
    return selectWhole(select, interpreter);
  std::optional<ScalarKernel> kernel = ScalarKernel::get(op);
  if (!kernel)
    return interpreter.fail(RunOutcome::Unsupported) << "works on a type that cannot be interpreted";
  KernelRunner runner(op, *kernel, interpreter);
  if (isShaped)
    return applyToArrays(op, runner, interpreter);

  Element operands[ScalarKernel::kMaxOperands], results[ScalarKernel::kMaxResults];
  for (unsigned i = 0; i < op.getNumOperands(); ++i)
    operands[i] = interpreter[op.getOperand(i)].element;
  if (failed(runner.apply(operands, results)))
    return failure();
  for (OpResult result : op.getResults())
    interpreter[result].element = results[result.getResultNumber()];
  return success();
}

/// A constant of any dialect.
struct AnyConstantOp : OpState {
  using OpState::OpState;
  static bool classof(Operation *op) { return op->hasTrait<ConstantLike>(); }
};

LogicalResult interpretConstant(AnyConstantOp op, Interpreter &interpreter) {
  Attribute value = getConstantValue(op.getResult());
  if (!value)
    return interpreter.fail(RunOutcome::Unsupported) << "does not fold to its value";
  return interpreter.set(op.getResult(), interpreter.fromAttribute(value, op.getResult().getType()));
}

LogicalResult interpretAffineMap(affine::AffineMapOp op, Interpreter &interpreter) {
  if (spreadPoison(op, interpreter))
    return success();
  SmallVector<int64_t, 4> dims = interpreter.getIntegers(op.getDimOperands());
  SmallVector<int64_t, 4> symbols = interpreter.getIntegers(op.getSymbolOperands());
  std::optional<int64_t> best;
  for (AffineExpr expr : op.getMap().getResults()) {
    if (failed(interpreter.spend(expr.getTreeSize())))
      return failure();
    std::optional<int64_t> value = expr.evaluate(dims, symbols);
    if (!value)
      return interpreter.fail() << "overflows, or has a division by zero or a modulus below one";
    if (!best || (isa<affine::AffineMinOp>(op) ? *value < *best : *value > *best))
      best = value;
  }
  return interpreter.setInteger(op.getResult(), best.value_or(0));
}

} // namespace

bool spreadPoison(Operation *op, Interpreter &interpreter) {
  for (Value operand : op->getOperands()) {
    if (!interpreter[operand].element.isPoisonous())
      continue;
    for (Value result : op->getResults())
      interpreter[result].element = interpreter.getPoisonFrom(interpreter[operand].element);
    return true;
  }
  return false;
}

std::optional<ScalarKernel> getPlainKernel(Operation *op) {
  if (!isa<KernelOp>(op) || isa<InterpretableOpInterface>(op) || op->getNumResults() != 1 ||
      isa<ShapedType>(op->getResult(0).getType()) || Promises(op).any())
    return std::nullopt;
  return ScalarKernel::get(op);
}

ArrayRef<Semantics> getScalarSemantics() {
  return kSemantics<interpretKernel, interpretConstant, interpretAffineMap>;
}

} // namespace minir::detail
