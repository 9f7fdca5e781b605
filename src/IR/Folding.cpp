// Folding one op: its hook, what its traits imply, and constants for the results.
#include "IR/ContextImpl.h"
#include "minir/IR/Builders.h"
#include "minir/IR/Matchers.h"
#include "minir/Support/STLExtras.h"

namespace minir {

LogicalResult detail::takeFold(Operation *op, OpFoldResult result, SmallVectorImpl<OpFoldResult> &results) {
  // Where shapes need only be compatible, `x + 0` may not have the type of x.
  if (Value value = result.dynCastTo<Value>();
      value && op->hasTrait<SameOperandsAndResultType>() && value.getType() != op->getResult(0).getType())
    return failure();
  // Folding to its own result is how an op says that it changed in place.
  if (result.dynCastTo<Value>() != op->getResult(0))
    results.push_back(result);
  return success();
}

/// For a constant whose fold hook has the form for several results.
[[gnu::noinline]] static Attribute getFirstFoldResult(Operation *op) {
  const OpInfo &info = op->getInfo();
  SmallVector<OpFoldResult, 1> results;
  if (!info.fold || failed(info.fold(op, {}, results)) || results.empty())
    return nullptr;
  return dyn_cast<Attribute>(results.front());
}

Attribute getConstantValue(Operation *op) {
  if (auto *hook = op->getInfo().getConstantValue)
    return hook(op);
  return op->hasTrait<ConstantLike>() ? getFirstFoldResult(op) : Attribute();
}

/// Moves the constant operands behind the others, keeping the order of each kind.
static LogicalResult moveConstantsRight(Operation *op, ArrayRef<Attribute> constants) {
  bool isSorted = true;
  for (size_t i = 1; i < constants.size(); ++i)
    isSorted &= !constants[i - 1] || constants[i];
  if (isSorted)
    return failure();
  SmallVector<Value> sorted;
  for (bool wantsConstants : {false, true})
    for (size_t i = 0; i < constants.size(); ++i)
      if (bool(constants[i]) == wantsConstants)
        sorted.push_back(op->getOperand(i));
  op->setOperands(sorted);
  return success();
}

static Value foldRepetition(Operation *op) {
  bool isInvolution = op->hasTrait<IsInvolution>();
  if (!isInvolution && !op->hasTrait<IsIdempotent>())
    return nullptr;
  Value operand = op->getOperand(0);
  if (op->getNumOperands() == 2)
    return operand == op->getOperand(1) ? operand : nullptr;
  Operation *inner = operand.getDefiningOp();
  if (!inner || inner->getName() != op->getName())
    return nullptr;
  return isInvolution ? inner->getOperand(0) : operand;
}

[[gnu::noinline]] static LogicalResult foldByTraits(Operation *op, ArrayRef<Attribute> constants,
                                                    SmallVectorImpl<OpFoldResult> &results) {
  results.clear();
  if (op->getInfo().traits & trait_bit::IsCast && op->getNumOperands() != 0 &&
      op->getOperandTypes() == op->getResultTypes()) {
    results.append(op->getOperands().begin(), op->getOperands().end());
    return success();
  }
  if (Value value = foldRepetition(op)) {
    results.push_back(value);
    return success();
  }
  return op->hasTrait<IsCommutative>() ? moveConstantsRight(op, constants) : failure();
}

LogicalResult Operation::fold(ArrayRef<Attribute> constantOperands, SmallVectorImpl<OpFoldResult> &results) {
  if (getInfo().fold && succeeded(info->fold(this, constantOperands, results)))
    return success();
  return info->traits & trait_bit::FoldingTraits ? foldByTraits(this, constantOperands, results) : failure();
}

[[gnu::noinline]] static LogicalResult foldWithConstants(Operation *op,
                                                         SmallVectorImpl<OpFoldResult> &results) {
  SmallVector<Attribute> constants;
  for (OpOperand &operand : op->getOpOperands())
    constants.push_back(getConstantValue(operand.get()));
  return op->fold(constants, results);
}

// Short cut: most ops have few operands, and no constant among them. Those need no list of constants, and are
// in the right order already. Without this the rewrite benchmarks take 6% more instructions.
static constexpr Attribute kNoConstants[8];

static bool hasFewOperandsAndNoConstant(Operation *op) {
  for (OpOperand &use : op->getOpOperands())
    if (Operation *definition = use.get().getDefiningOp(); definition && definition->hasTrait<ConstantLike>())
      return false;
  return op->getNumOperands() <= std::size(kNoConstants);
}

static LogicalResult foldWithoutConstants(Operation *op, SmallVectorImpl<OpFoldResult> &results) {
  const OpInfo &info = op->getInfo();
  ArrayRef<Attribute> constants(kNoConstants, op->getNumOperands());
  if (info.traits & trait_bit::FoldingTraits & ~trait_bit::IsCommutative)
    return op->fold(constants, results);
  return op->hasTrait<FoldsOnlyConstants>() || !info.fold ? failure() : info.fold(op, constants, results);
}

LogicalResult Operation::fold(SmallVectorImpl<OpFoldResult> &results) {
  if (!getInfo().mayFold())
    return failure();
  return hasFewOperandsAndNoConstant(this) ? foldWithoutConstants(this, results)
                                           : foldWithConstants(this, results);
}

LogicalResult OpBuilder::tryFold(Operation *op, SmallVectorImpl<Value> &results) {
  results.clear();
  SmallVector<OpFoldResult, 2> folded;
  return op->hasTrait<ConstantLike>() || failed(op->fold(folded)) ? failure()
                                                                  : materializeFold(op, folded, results);
}

/// Says once for each dialect why its folds have no effect, if it has not defined `materializeConstant` at
/// all. Outside checked mode that is no diagnostic, since a test that was written for MLIR expects none.
static void explainDroppedFold(Operation *op) {
  auto &dialects = op->getContext()->getImpl().dialectsWithoutConstants;
  auto entry = dialects.find(op->getDialect());
  if (entry == dialects.end() || entry->second)
    return;
  entry->second = true;
  std::string message =
      "the fold of '" + op->getName().getStringRef().str() +
      "' gave a constant, which is dropped: its dialect does not define materializeConstant";
  if (op->getContext()->getChecks() == MLIRContext::Checks::Off)
    errs() << "minir: warning: " << message << '\n';
  else
    emitWarning(op->getLoc()) << message;
}

LogicalResult OpBuilder::materializeFold(Operation *op, ArrayRef<OpFoldResult> folded,
                                         SmallVectorImpl<Value> &results) {
  if (!folded.empty() && folded.size() != op->getNumResults())
    reportFatalError("'" + op->getName().getStringRef().str() + "' folded to the wrong number of results");

  // The constants wait outside the IR until it is known that all of them can be made.
  OpBuilder detached(context);
  SmallVector<Operation *, 2> constants;
  for (size_t i = 0; i < folded.size(); ++i) {
    Value value = dyn_cast<Value>(folded[i]);
    if (auto attribute = dyn_cast<Attribute>(folded[i]))
      if (Operation *constant = op->getDialect()->materializeConstant(
              detached, attribute, op->getResult(i).getType(), op->getLoc()))
        value = constants.emplace_back(constant)->getResult(0);
    if (!value)
      explainDroppedFold(op);
    // In a block that cannot be reached, an op may fold to itself.
    if (!value || value.getDefiningOp() == op) {
      for (Operation *constant : constants)
        constant->erase();
      results.clear();
      return failure();
    }
    results.push_back(value);
  }
  for (Operation *constant : constants)
    insert(constant);
  return success();
}

void OpBuilder::createOrFold(const OperationState &state, SmallVectorImpl<Value> &results) {
  // A fold may look at the op's surroundings, but the listener should not hear of an op that is gone at once.
  Listener *savedListener = std::exchange(listener, nullptr);
  Operation *op = create(state);
  listener = savedListener;
  if (succeeded(tryFold(op, results)) && !results.empty())
    return op->erase();
  results.assign(op->getResults().begin(), op->getResults().end());
  if (listener && op->getBlock())
    listener->notifyOperationInserted(op, {});
}

} // namespace minir
