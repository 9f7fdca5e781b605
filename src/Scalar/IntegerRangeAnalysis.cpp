// The rules of the range analysis. What each op does is up to its InferIntRangeInterface.
#include "minir/Scalar/IntegerRangeAnalysis.h"

#include "minir/Analysis/DataFlow/ConstantPropagationAnalysis.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Interfaces/LoopLikeInterface.h"
#include "minir/Support/STLExtras.h"

namespace minir::dataflow {

/// Null unless the value is one integer, or a static shape that is full of one.
static Attribute getOnlyValue(const IntegerValueRangeLattice *lattice) {
  if (!lattice || lattice->getValue().isUninitialized())
    return nullptr;
  Type type = lattice->getAnchor().getType();
  std::optional<APInt> number = lattice->getValue().getValue().getConstantValue();
  if (!number || number->getBitWidth() != ConstantIntRanges::getStorageBitwidth(type))
    return nullptr;
  if (type.isIntOrIndex())
    return IntegerAttr::get(type, *number);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!isa<RankedTensorType, VectorType>(type) || !shaped.hasStaticShape())
    return nullptr;
  return DenseElementsAttr::get(shaped, IntegerAttr::get(shaped.getElementType(), *number));
}

static Dialect *getDialectOfOwner(Value value) {
  Operation *owner = value.getDefiningOp();
  return (owner ? owner : value.getParentBlock()->getParentOp())->getDialect();
}

void IntegerValueRangeLattice::onUpdate(DataFlowSolver *solver) const {
  Lattice::onUpdate(solver);
  auto *constant = solver->getOrCreateState<Lattice<ConstantValue>>(getAnchor());
  solver->propagateIfChanged(
      constant, constant->join(ConstantValue(getOnlyValue(this), getDialectOfOwner(getAnchor()))));
}

void IntegerRangeAnalysis::setToEntryState(State *lattice) {
  propagateIfChanged(lattice, lattice->join(IntegerValueRange::getMaxRange(lattice->getAnchor())));
}

/// Whatever the op does not speak of, once it has all its operands, can be anything.
void IntegerRangeAnalysis::askOp(Operation *op, ArrayRef<const State *> operands, ArrayRef<State *> wanted) {
  auto inferrable = dyn_cast<InferIntRangeInterface>(op);
  if (!inferrable)
    return setAllToEntryStates(wanted);
  auto facts = map_to_vector<3>(operands, [](const State *operand) { return operand->getValue(); });
  auto take = [&](Value value, const IntegerValueRange &range) {
    for (State *lattice : wanted)
      if (lattice->getAnchor() == value)
        propagateIfChanged(lattice, lattice->join(range));
  };
  inferrable.inferResultRangesFromOptional(facts, take);
  if (none_of(facts, [](const IntegerValueRange &fact) { return fact.isUninitialized(); }))
    for (State *lattice : wanted)
      if (lattice->getValue().isUninitialized())
        setToEntryState(lattice);
}

LogicalResult IntegerRangeAnalysis::visitOperation(Operation *op, ArrayRef<const State *> operands,
                                                   ArrayRef<State *> results) {
  askOp(op, operands, results);
  return success();
}

void IntegerRangeAnalysis::visitNonControlFlowArguments(Operation *op, const RegionSuccessor &successor,
                                                        ArrayRef<State *> all, unsigned firstIndex) {
  SmallVector<State *> unfed(all.begin(), all.begin() + firstIndex);
  append_range(unfed, all.drop_front(firstIndex + successor.getSuccessorInputs().size()));
  if (unfed.size() == 1 && !isa<InferIntRangeInterface>(op) && boundInductionVariable(op, unfed.front()))
    return;
  Region *region = successor.getSuccessor();
  ProgramPoint *point = region ? getProgramPointBefore(&region->front()) : getProgramPointAfter(op);
  askOp(op, map_to_vector(op->getOperands(), [&](Value value) { return getLatticeElementFor(point, value); }),
        unfed);
}

/// From the least lower bound to just below the greatest upper one. False if `variable` is no such thing.
bool IntegerRangeAnalysis::boundInductionVariable(Operation *op, State *variable) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  unsigned width = ConstantIntRanges::getStorageBitwidth(variable->getAnchor().getType());
  if (!loop || loop.getSingleInductionVar() != variable->getAnchor() || width == 0)
    return false;
  ProgramPoint *point = getProgramPointBefore(variable->getAnchor().getParentBlock());
  auto getRange = [&](std::optional<OpFoldResult> bound) -> IntegerValueRange {
    if (!bound)
      return ConstantIntRanges::maxRange(width);
    if (auto value = dyn_cast<Value>(*bound))
      return getLatticeElementFor(point, value)->getValue();
    return ConstantIntRanges::constant(APInt(width, cast<IntegerAttr>(cast<Attribute>(*bound)).getInt()));
  };
  IntegerValueRange lower = getRange(loop.getSingleLowerBound()),
                    upper = getRange(loop.getSingleUpperBound()), step = getRange(loop.getSingleStep());
  if (lower.isUninitialized() || upper.isUninitialized() || step.isUninitialized())
    return true; // We are called again when they are reached.
  bool countsUp = isa<scf::ForOp>(op) || step.getValue().smin().isNonNegative();
  if (!countsUp || lower.getValue().getBitWidth() != width || upper.getValue().getBitWidth() != width)
    return false;
  APInt least = lower.getValue().smin(), limit = upper.getValue().smax();
  propagateIfChanged(
      variable, variable->join(ConstantIntRanges::fromSigned(least, limit.sgt(least) ? limit - 1 : least)));
  return true;
}

LogicalResult staticallyNonNegative(DataFlowSolver &solver, Value value) {
  const auto *lattice = solver.lookupState<IntegerValueRangeLattice>(value);
  if (!lattice || lattice->getValue().isUninitialized())
    return failure();
  const ConstantIntRanges &range = lattice->getValue().getValue();
  return success(range.getBitWidth() != 0 && range.smin().isNonNegative());
}

LogicalResult staticallyNonNegative(DataFlowSolver &solver, Operation *op) {
  auto holds = [&](Value value) { return succeeded(staticallyNonNegative(solver, value)); };
  return success(all_of(op->getOperands(), holds) && all_of(op->getResults(), holds));
}

LogicalResult maybeReplaceWithConstant(DataFlowSolver &solver, RewriterBase &rewriter, Value value) {
  Attribute number = getOnlyValue(solver.lookupState<IntegerValueRangeLattice>(value));
  if (!number || value.use_empty())
    return failure();
  Dialect *arith = value.getContext()->getLoadedDialect<arith::ArithDialect>();
  for (Dialect *dialect : {getDialectOfOwner(value), arith}) {
    Operation *constant =
        dialect ? dialect->materializeConstant(rewriter, number, value.getType(), value.getLoc()) : nullptr;
    if (!constant)
      continue;
    solver.eraseState(constant->getResult(0)); // It may lie where an erased value did.
    rewriter.replaceAllUsesWith(value, constant->getResult(0));
    return success();
  }
  return failure();
}

} // namespace minir::dataflow
