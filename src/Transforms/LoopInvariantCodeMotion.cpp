// --loop-invariant-code-motion.
//
//   func @f(%a) {                      level 0
//     for %i {                         level 1
//       for %j {                       level 2
//         %x = mul %a, %a              uses level 0 only, so it goes before the outer loop
//         %y = add %x, %i              then uses levels 0 and 1, so it goes before the inner loop
//
// One walk moves each op straight to its last place: the innermost level of its operands, but no further out
// than the nest of loops reaches. An op that may fail leaves only loops that are known to run.
#include "minir/Transforms/LoopInvariantCodeMotionUtils.h"

#include "minir/IR/Matchers.h"
#include "minir/Interfaces/SideEffectInterfaces.h"
#include "minir/Support/BitVector.h"
#include "minir/Support/DenseMap.h"
#include "minir/Transforms/Passes.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir {

static std::optional<int64_t> getConstantBound(std::optional<OpFoldResult> bound) {
  if (!bound)
    return std::nullopt;
  auto value = dyn_cast<Value>(*bound);
  auto number = dyn_cast_or_null<IntegerAttr>(value ? getConstantValue(value) : cast<Attribute>(*bound));
  return number ? std::optional(number.getValue().getSExtValue()) : std::nullopt;
}

static bool runsAtLeastOnce(LoopLikeOpInterface loop, Region &body) {
  std::optional<int64_t> lower = getConstantBound(loop.getSingleLowerBound());
  std::optional<int64_t> upper = getConstantBound(loop.getSingleUpperBound());
  return lower && upper && *lower < *upper && body.hasOneBlock();
}

namespace {

class Hoister {
public:
  /// With `onlyLoop`, ops leave that loop and no other.
  explicit Hoister(Operation *onlyLoop = nullptr) : onlyLoop(onlyLoop) {}

  size_t run(Operation *root) {
    hoistWithin(root);
    return numMoved;
  }

private:
  /// A region around the current op.
  struct Level {
    Operation *owner;
    unsigned outermost;            ///< The level that only loops lie between.
    unsigned outermostIfSure;      ///< The same for loops that are known to run.
    BitVector usedByArrivals = {}; ///< The levels that the ops which have moved here use.
  };
  /// What keeps an op in place.
  struct Ties {
    BitVector usedLevels;
    bool holdsImpureOp = false;
  };

  Ties hoistWithin(Operation *op);
  void enter(Region &region);
  bool hoist(Operation *op, const Ties &ties);

  Operation *onlyLoop;
  SmallVector<Level, 8> levels = {{nullptr, 0, 0}}; ///< Level 0 is all that is around the root.
  DenseMap<Region *, unsigned> levelOfRegion;
  size_t numMoved = 0;
};

} // namespace

void Hoister::enter(Region &region) {
  unsigned own = levels.size();
  Level level = {region.getParentOp(), own, own};
  auto loop = dyn_cast<LoopLikeOpInterface>(level.owner);
  if (loop && loop->getBlock() && (!onlyLoop || loop == onlyLoop) &&
      is_contained(loop.getLoopRegions(), &region)) {
    level.outermost = levels.back().outermost;
    if (runsAtLeastOnce(loop, region))
      level.outermostIfSure = levels.back().outermostIfSure;
  }
  levelOfRegion[&region] = own;
  levels.push_back(level);
}

/// Moves what it can out of the regions of `op`, and gives the ties of `op` with all that stays.
Hoister::Ties Hoister::hoistWithin(Operation *op) {
  Ties ties = {BitVector(levels.size())};
  for (Region &region : op->getRegions()) {
    enter(region);
    for (Operation &nested : make_early_inc_range(region.getOps())) {
      Ties inner = hoistWithin(&nested);
      if (hoist(&nested, inner))
        continue;
      ties.usedLevels |= inner.usedLevels;
      ties.holdsImpureOp |= inner.holdsImpureOp;
    }
    ties.usedLevels |= levels.pop_back_val().usedByArrivals;
    ties.usedLevels.resize(levels.size());
  }
  for (Value operand : op->getOperands())
    ties.usedLevels.set(levelOfRegion.lookup(operand.getParentRegion()));
  if (op->getNumRegions() == 0 && !op->hasTrait<IsTerminator>())
    ties.holdsImpureOp = !isPureButForFailure(op);
  return ties;
}

bool Hoister::hoist(Operation *op, const Ties &ties) {
  unsigned own = levels.size() - 1;
  unsigned target = std::max<int>(ties.usedLevels.find_last(), levels[own].outermost);
  if (target == own || ties.holdsImpureOp || op->mightHaveTrait<IsTerminator>() || !isPureButForFailure(op))
    return false;
  if (!isSpeculatable(op))
    target = std::max(target, levels[own].outermostIfSure);
  if (target == own)
    return false;
  op->moveBefore(levels[target + 1].owner);
  levels[target].usedByArrivals |= ties.usedLevels;
  ++numMoved;
  return true;
}

size_t moveLoopInvariantCode(LoopLikeOpInterface loop) { return Hoister(loop).run(loop); }

std::unique_ptr<Pass> createLoopInvariantCodeMotionPass() {
  struct Motion : PassWrapper<Motion, OperationPass<>> {
    StringRef getName() const override { return "LoopInvariantCodeMotion"; }
    StringRef getArgument() const override { return "loop-invariant-code-motion"; }
    StringRef getDescription() const override {
      return "Move pure ops out of the loops that they do not depend on";
    }
    void runOnOperation() override { Hoister().run(getOperation()); }
  };
  return std::make_unique<Motion>();
}

} // namespace minir
