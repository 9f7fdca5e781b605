// Running the loops, conditions and accesses of affine, and the parallel loops of scf. Parallel iterations
// run in row-major order.
#include "Interpreter/Semantics.h"
#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"

namespace minir::detail {
namespace {

using Integers = SmallVector<int64_t, 4>;

/// The results of a map. After an error they are zeros.
Integers evaluateMap(AffineMap map, ValueRange operands, Interpreter &interpreter) {
  Integers inputs = interpreter.getIntegers(operands), results;
  if (map.isIdentity())
    return inputs;
  ArrayRef<int64_t> all = inputs;
  for (AffineExpr expr : map.getResults()) {
    std::optional<int64_t> value;
    if (succeeded(interpreter.spend(expr.getTreeSize())))
      value = expr.evaluate(all.take_front(map.getNumDims()), all.drop_front(map.getNumDims()));
    if (!value)
      interpreter.fail() << "overflows, or has a division by zero or a modulus below one";
    results.push_back(value.value_or(0));
  }
  return results;
}

/// The iterations of some nested loops.
struct IterationSpace {
  Integers lower, upper, steps;

  /// Sets the first arguments of `body` to each point in turn, and calls `iterate`.
  LogicalResult forEach(Block &body, Interpreter &interpreter, function_ref<LogicalResult()> iterate) const {
    for (size_t loop : seq(steps.size()))
      if (lower[loop] >= upper[loop])
        return interpreter.status();
    for (int64_t step : steps)
      if (step <= 0)
        return interpreter.fail() << "has the step " << step << ", which is not positive";
    Integers point = lower;
    do {
      for (size_t loop : seq(steps.size()))
        (void)interpreter.setInteger(body.getArgument(loop), point[loop]);
      if (failed(interpreter.countJump()) || failed(iterate()))
        return failure();
    } while (advance(point));
    return success();
  }

  bool advance(Integers &point) const {
    for (size_t loop = steps.size(); loop-- > 0; point[loop] = lower[loop])
      if (!AddOverflow(point[loop], steps[loop], point[loop]) && point[loop] < upper[loop])
        return true;
    return false;
  }
};

// affine.

LogicalResult interpretAffineAccess(affine::AffineAccessOp op, Interpreter &interpreter) {
  const Array &array = interpreter.getArray(op.getMemRef());
  std::optional<int64_t> position =
      locateElement(array, evaluateMap(op.getAffineMap(), op.getMapOperands(), interpreter), interpreter);
  if (!position)
    return failure();
  if (!op.isStore())
    return interpreter.set(op.getResult(), array.load(*position));
  if (ArrayPtr target = interpreter.takeWritable(op->getOpOperand(1)))
    target->store(*position, interpreter[op.getOperand(0)].element);
  return interpreter.status();
}

LogicalResult interpretAffineFor(affine::AffineForOp op, Interpreter &interpreter) {
  IterationSpace space = {
      {*max_element(evaluateMap(op.getLowerBoundMap(), op.getLowerBoundOperands(), interpreter))},
      {*min_element(evaluateMap(op.getUpperBoundMap(), op.getUpperBoundOperands(), interpreter))},
      {op.getStepAsInt()}};
  Passed passed = takeOperands(op, op.getNumControlOperands(), interpreter);
  (void)space.forEach(*op.getBody(), interpreter, [&] {
    passed.insert(passed.begin(), interpreter[op.getInductionVar()]);
    return interpreter.runRegion(op.getRegion(), passed);
  });
  return setResults(op, passed, interpreter);
}

LogicalResult interpretAffineIf(affine::AffineIfOp op, Interpreter &interpreter) {
  IntegerSet set = op.getIntegerSet();
  bool holds = true;
  for (auto [value, isEquality] :
       zip(evaluateMap(set.getConstraintMap(), op.getOperands(), interpreter), set.getEqFlags()))
    holds &= isEquality ? value == 0 : value >= 0;
  return runForResults(holds ? op.getThenRegion() : op.getElseRegion(), interpreter);
}

LogicalResult interpretAffineParallel(affine::AffineParallelOp op, Interpreter &interpreter) {
  IterationSpace space = {{}, {}, to_vector<4>(op.getSteps())};
  for (unsigned loop : seq(op.getNumDims())) {
    space.lower.push_back(
        *max_element(evaluateMap(op.getLowerBoundMap(loop), op.getLowerBoundsOperands(), interpreter)));
    space.upper.push_back(
        *min_element(evaluateMap(op.getUpperBoundMap(loop), op.getUpperBoundsOperands(), interpreter)));
  }
  Passed totals;
  OpBuilder builder(op.getContext());
  for (auto [index, type] : enumerate(op.getResultTypes())) {
    if (isa<ShapedType>(type) || !ScalarType::get(type))
      return interpreter.fail(RunOutcome::Unsupported)
             << "reduces values of type " << type << ", which cannot be interpreted";
    totals.push_back(interpreter.fromAttribute(
        arith::getIdentityValueAttr(op.getReduction(index), type, builder, op.getLoc()), type));
  }
  (void)space.forEach(*op.getBody(), interpreter, [&] {
    Operation *yield = interpreter.runBlock(*op.getBody());
    for (size_t index = 0; yield && index < totals.size(); ++index) {
      Value yielded = yield->getOperand(index);
      Element &total = totals[index].element, next = interpreter[yielded].element;
      total.bits = arith::evaluateReduction(op.getReduction(index), *ScalarType::get(yielded.getType()),
                                            total.bits, next.bits);
      total.state = std::max(total.state, next.state);
    }
    return interpreter.status();
  });
  return setResults(op, totals, interpreter);
}

LogicalResult interpretDelinearize(affine::AffineDelinearizeIndexOp op, Interpreter &interpreter) {
  Integers sizes = interpreter.getIntegers(op.getStaticBasis(), op.getDynamicBasis());
  if (spreadPoison(op, interpreter))
    return interpreter.status();
  int64_t rest = interpreter.getInteger(op.getLinearIndex());
  for (unsigned digit = op.getNumResults(); digit-- > 1;) {
    int64_t size = sizes.pop_back_val();
    if (size <= 0)
      return interpreter.fail() << "has the size " << size << ", which is not positive";
    (void)interpreter.setInteger(op.getResult(digit), mod(rest, size));
    rest = divideFloorSigned(rest, size);
  }
  return interpreter.setInteger(op.getResult(0), rest);
}

LogicalResult interpretLinearize(affine::AffineLinearizeIndexOp op, Interpreter &interpreter) {
  if (spreadPoison(op, interpreter))
    return success();
  Integers sizes = interpreter.getIntegers(op.getStaticBasis(), op.getDynamicBasis());
  if (!op.hasOuterBound())
    sizes.insert(sizes.begin(), INT64_MAX);
  int64_t number = 0;
  for (auto [digit, size] : zip(interpreter.getIntegers(op.getMultiIndex()), sizes))
    if (MulOverflow(number, size, number) || AddOverflow(number, digit, number))
      return interpreter.set(op, Element{.state = Element::Poison});
  return interpreter.setInteger(op, number);
}

// scf.

LogicalResult interpretParallel(scf::ParallelOp op, Interpreter &interpreter) {
  IterationSpace space = {interpreter.getIntegers(op.getLowerBound()),
                          interpreter.getIntegers(op.getUpperBound()), interpreter.getIntegers(op.getStep())};
  Passed totals = takeOperands(op, 3 * op.getNumLoops(), interpreter);
  scf::ReduceOp reduce = op.getReduceOp();
  (void)space.forEach(*op.getBody(), interpreter, [&] {
    if (!interpreter.runBlock(*op.getBody()))
      return failure();
    for (auto [total, value, region] : zip(totals, reduce.getValues(), reduce.getReductions())) {
      Passed passed = {std::move(total), interpreter[value]};
      if (failed(interpreter.runRegion(region, passed)))
        return failure();
      total = std::move(passed[0]);
    }
    return success();
  });
  return setResults(op, totals, interpreter);
}

/// Writes the slices of one iteration into the shared tensors.
LogicalResult insertSlices(scf::ForallOp op, Passed &shared, Interpreter &interpreter) {
  for (Operation &each : op.getTerminator().getYieldingOps()) {
    auto insert = cast<tensor::ParallelInsertSliceOp>(each);
    ArrayPtr source = interpreter[insert.getSource()].array;
    ArrayPtr &whole = shared[cast<BlockArgument>(insert.getDest()).getArgNumber() - op.getRank()].array;
    // The body is done with its argument, and without that the tensor can be updated in place.
    if (none_of(insert.getDest().getUses(), [](OpOperand &use) {
          return isa<tensor::ParallelInsertSliceOp>(use.getOwner()) && use.getOperandNumber() == 0;
        }))
      interpreter[insert.getDest()].array.reset();
    whole = interpreter.getWritable(std::move(whole));
    Slice slice = Slice::of(insert, interpreter);
    if (!whole ||
        failed(interpreter.checkShape(source->getShape(), dropDims(slice.sizes, insert.getDroppedDims()),
                                      "a slice")) ||
        failed(slice.write(*source, *whole, interpreter)))
      return failure();
  }
  return success();
}

LogicalResult interpretForall(scf::ForallOp op, Interpreter &interpreter) {
  IterationSpace space = {interpreter.getIntegers(op.getStaticLowerBound(), op.getDynamicLowerBound()),
                          interpreter.getIntegers(op.getStaticUpperBound(), op.getDynamicUpperBound()),
                          interpreter.getIntegers(op.getStaticStep(), op.getDynamicStep())};
  Passed shared = takeOperands(op, op.getNumOperands() - op.getNumResults(), interpreter);
  (void)space.forEach(*op.getBody(), interpreter, [&] {
    for (auto [argument, tensor] : zip(op.getRegionOutArgs(), shared))
      interpreter[argument] = tensor;
    return interpreter.runBlock(*op.getBody()) ? insertSlices(op, shared, interpreter) : failure();
  });
  return setResults(op, shared, interpreter);
}

} // namespace

ArrayRef<Semantics> getLoopSemantics() {
  return kSemantics<interpretAffineAccess, interpretAffineFor, interpretAffineIf, interpretAffineParallel,
                    interpretDelinearize, interpretLinearize, interpretParallel, interpretForall>;
}

} // namespace minir::detail
