// Which values may be the dimensions and the symbols of a map.
#include "Dialect/Affine/AffineDetail.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/IRMapping.h"
#include "minir/Support/SetVector.h"

namespace minir::affine {

static bool isTopLevel(Region *region) {
  Operation *parent = region ? region->getParentOp() : nullptr;
  return parent && (parent->hasTrait<AffineScope>() || parent->hasTrait<IsIsolatedFromAbove>());
}

AffineForOp getForInductionVarOwner(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getArgNumber() == 0
             ? dyn_cast_or_null<AffineForOp>(argument.getOwner()->getParentOp())
             : nullptr;
}

bool isAffineInductionVar(Value value) {
  return isa<BlockArgument>(value) &&
         (isAffineForInductionVar(value) ||
          isa_and_present<AffineParallelOp>(value.getParentBlock()->getParentOp()));
}

namespace {

/// Follows a value back to what it is computed from, until all of that is known to be valid.
struct ValiditySearch {
  enum Answer { No, Yes, TooLong };
  Answer run(Value value, bool mayBeDim) { return addSourcesOf(value, mayBeDim) ? followSources() : No; }
  Answer runOnSize(Value shaped, int64_t dim) { return addSizeSourcesOf(shaped, dim) ? followSources() : No; }

  /// While inlining: the body whose top level is about to be none, and the values of its arguments.
  Region *inlined = nullptr;
  IRMapping *arguments = nullptr;

private:
  bool isAtTopLevel(Value value) const {
    return value.getParentRegion() != inlined && isTopLevel(value.getParentRegion());
  }
  bool addSourcesOf(Value value, bool mayBeDim);
  bool addSizeSourcesOf(Value shaped, std::optional<int64_t> dim);
  Answer followSources();

  /// Each value is visited once in each role, however many paths lead to it.
  SetVector<std::pair<Value, unsigned>> needed;
};

/// The size of a memref that is made inside a loop is a symbol if the sizes that it is made with are.
bool ValiditySearch::addSizeSourcesOf(Value shaped, std::optional<int64_t> dim) {
  if (arguments)
    shaped = arguments->lookupOrDefault(shaped);
  if (isAtTopLevel(shaped))
    return true;
  auto type = dyn_cast<MemRefType>(shaped.getType());
  if (!type || !dim || *dim < 0 || *dim >= type.getRank())
    return false;
  if (type.isStaticDim(*dim))
    return true;
  Value size = memref::findSizeOperand(shaped, *dim);
  if (size)
    needed.insert({size, false});
  return bool(size);
}

bool ValiditySearch::addSourcesOf(Value value, bool mayBeDim) {
  if (arguments)
    value = arguments->lookupOrDefault(value);
  if (!value.getType().isIndex())
    return false;
  if (isAtTopLevel(value) || (mayBeDim && isAffineInductionVar(value)))
    return true;
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumRegions() != 0)
    return false;
  // The tensor dialect is a later layer, so its op is known by name.
  if (isa<memref::DimOp>(op) || op->getName().getStringRef() == "tensor.dim")
    return op->getNumOperands() == 2 &&
           addSizeSourcesOf(op->getOperand(0), getConstantIntValue(op->getOperand(1)));
  bool keepsDims = isa<AffineApplyOp, AffineDelinearizeIndexOp, AffineLinearizeIndexOp>(op);
  if (!keepsDims && !isa<AffineMapOp>(op) && !isPureButForFailure(op))
    return false;
  for (Value operand : op->getOperands())
    needed.insert({operand, mayBeDim && keepsDims});
  return true;
}

ValiditySearch::Answer ValiditySearch::followSources() {
  constexpr size_t kMaxValues = 256;
  for (size_t next = 0; next < needed.size(); ++next) {
    if (next == kMaxValues)
      return TooLong;
    if (!addSourcesOf(needed[next].first, needed[next].second))
      return No;
  }
  return Yes;
}

} // namespace

bool isValidSymbol(Value value) { return ValiditySearch().run(value, false) == ValiditySearch::Yes; }
bool isValidDim(Value value) { return ValiditySearch().run(value, true) == ValiditySearch::Yes; }
bool isValidSymbolSize(Value memref, int64_t dim) {
  return ValiditySearch().runOnSize(memref, dim) == ValiditySearch::Yes;
}

LogicalResult verifyMapOperands(Operation *op, AffineMap map, ValueRange operands) {
  if (operands.size() != map.getNumInputs())
    return op->emitOpError() << "has " << operands.size() << " operands for the map's " << map.getNumInputs()
                             << " dimensions and symbols";
  for (auto [position, operand] : enumerate(operands)) {
    bool isDim = position < map.getNumDims();
    if (ValiditySearch().run(operand, isDim) != ValiditySearch::No)
      continue;
    if (isDim)
      return op->emitOpError()
             << "needs dimension " << position
             << " to be a symbol, an affine induction variable, or an affine.apply of those";
    return op->emitOpError()
           << "needs symbol " << position - map.getNumDims()
           << " to be defined at the top level of the function, or computed from such values";
  }
  return success();
}

bool AffineInlining::isLegalToInline(Operation *op, Region *dest, bool, IRMapping &mapping) const {
  if (isTopLevel(dest))
    return true;
  Region *body = op->getParentRegion();
  while (!isTopLevel(body) && body->getParentRegion())
    body = body->getParentRegion();
  auto search = [&](Value operand, bool mayBeDim) {
    ValiditySearch inLoop;
    inLoop.inlined = body;
    inLoop.arguments = &mapping;
    return inLoop.run(operand, mayBeDim) == ValiditySearch::Yes;
  };
  auto staysValid = [&](AffineMap map, ValueRange operands) {
    return all_of(seq(operands.size()), [&](size_t i) { return search(operands[i], i < map.getNumDims()); });
  };
  if (auto apply = dyn_cast<AffineApplyOp>(op))
    return none_of(apply.getSymbolOperands(),
                   [&](Value each) { return search(each, true) && !search(each, false); });
  if (auto access = dyn_cast<AffineAccessOp>(op))
    return staysValid(access.getAffineMap(), access.getMapOperands());
  if (auto condition = dyn_cast<AffineIfOp>(op))
    return staysValid(condition.getIntegerSet().getConstraintMap(), condition.getOperands());
  if (auto loop = dyn_cast<AffineForOp>(op))
    return staysValid(loop.getLowerBoundMap(), loop.getLowerBoundOperands()) &&
           staysValid(loop.getUpperBoundMap(), loop.getUpperBoundOperands());
  auto loop = dyn_cast<AffineParallelOp>(op);
  return !loop || (staysValid(loop.getLowerBoundsMap(), loop.getLowerBoundsOperands()) &&
                   staysValid(loop.getUpperBoundsMap(), loop.getUpperBoundsOperands()));
}

} // namespace minir::affine
