// The test on indices. Dependence.h explains it.
#include "minir/Dialect/Affine/Analysis/Dependence.h"

#include "minir/Support/STLExtras.h"

#include <numeric>

namespace minir::affine {

SmallVector<MemoryAccess, 8> collectAccesses(Operation *root) {
  SmallVector<MemoryAccess, 8> accesses;
  SmallVector<MemoryEffects::EffectInstance> effects;
  root->walk([&](Operation *op) {
    if (op->hasTrait<NoMemoryEffect>())
      return;
    effects.clear();
    if (auto stated = dyn_cast<MemoryEffectOpInterface>(op))
      stated.getEffects(effects);
    else if (!op->hasTrait<RecursiveMemoryEffects>())
      accesses.push_back({op, nullptr, /*isWrite=*/true});
    for (const MemoryEffects::EffectInstance &effect : effects)
      if (!isa<MemoryEffects::Allocate>(effect.getEffect()))
        accesses.push_back({op, effect.getValue(), !isa<MemoryEffects::Read>(effect.getEffect())});
  });
  return accesses;
}

namespace {

/// `constant + factor * unknown + ... = 0`: one index of the first access, less that of the second.
class Equation {
public:
  enum Side { Both, First, Second };
  Equation(const ScopedAccess &first, const ScopedAccess &second, unsigned dim,
           ArrayRef<IterationOrder> orders = {})
      : scopes{nullptr, first.scope, second.scope}, orders(orders) {
    addIndex(AffineAccessOp(first.op), dim, First);
    addIndex(AffineAccessOp(second.op), dim, Second);
    for (const IterationOrder &order : orders)
      assume(order);
  }

  bool maybeHasSolution() const;
  bool holdsAlways() const {
    return isExact && constant == 0 && all_of(terms, [](const Term &t) { return t.factor == 0; });
  }

private:
  /// An unknown is a value, or an expression such as `d0 mod 4` that is not a sum of multiples. If it can
  /// differ between the two accesses, each side has its own.
  struct Term {
    Side side;
    Value value;
    AffineExpr expr = {};
    unsigned numDims = 0;
    ValueRange operands = {};
    int64_t factor = 0;

    bool hasSameUnknown(const Term &other) const {
      return side == other.side && value == other.value && expr == other.expr && numDims == other.numDims &&
             minir::equal(operands, other.operands);
    }
  };
  /// Factors stay below this, so that sums and products of two cannot overflow.
  static bool isSmall(int64_t number) { return isInt<31>(number); }

  void addIndex(AffineAccessOp op, unsigned dim, Side side) {
    add(op.getAffineMap().getResult(dim), op.getAffineMap().getNumDims(), op.getMapOperands(),
        side == First ? 1 : -1, side);
  }
  void add(AffineExpr expr, unsigned numDims, ValueRange operands, int64_t factor, Side side);
  void add(Value value, int64_t factor, Side side);
  void addConstant(int64_t number, int64_t factor) {
    if (MulOverflow(number, factor, number) || AddOverflow(constant, number, constant))
      isExact = false;
  }
  void addTerm(const Term &term);
  /// The loop of `value`, if that runs over a tile: a constant number of steps from a start that varies.
  AffineForOp getLoopOverTile(Value value, Side side) const;
  /// Writes the later of the two induction variables as the earlier one plus a distance.
  void assume(const IterationOrder &order);
  int64_t takeFactor(Value value, Side side);
  bool varies(Value value, Side side) const {
    return scopes[side] && scopes[side]->isAncestor(value.getParentRegion()->getParentOp());
  }

  Operation *scopes[3]; ///< By Side.
  ArrayRef<IterationOrder> orders;
  SmallVector<Term, 4> terms;
  /// The distances between iterations: a factor, and the range and a divisor of the distance.
  struct Distance {
    int64_t factor;
    Interval range;
    int64_t step;
  };
  SmallVector<Distance, 2> distances;
  int64_t constant = 0;
  int substitutionsLeft = 32;
  bool isExact = true; ///< Once a number is too large, nothing is claimed.
};

void Equation::addTerm(const Term &term) {
  auto like = find_if(terms, [&](const Term &each) { return each.hasSameUnknown(term); });
  if (like == terms.end()) {
    terms.push_back(term);
  } else if (isSmall(like->factor + term.factor)) {
    like->factor += term.factor;
  } else {
    isExact = false;
  }
}

AffineForOp Equation::getLoopOverTile(Value value, Side side) const {
  AffineForOp loop = getForInductionVarOwner(value);
  auto isOfLoop = [&](const IterationOrder &order) { return order.first == loop || order.second == loop; };
  bool isOverTile = loop && !loop.getLowerBoundOperands().empty() && isSmall(loop.getStepAsInt()) &&
                    varies(value, side) && none_of(orders, isOfLoop) && getConstantTripCount(loop);
  return isOverTile ? loop : AffineForOp();
}

void Equation::add(Value value, int64_t factor, Side side) {
  if (std::optional<int64_t> number = getConstantIntValue(value))
    return addConstant(*number, factor);
  auto apply = value.getDefiningOp<AffineApplyOp>();
  AffineForOp loop = getLoopOverTile(value, side);
  if ((!apply && !loop) || substitutionsLeft == 0)
    return addTerm({.side = varies(value, side) ? side : Both, .value = value, .factor = factor});

  --substitutionsLeft;
  if (apply)
    return add(apply.getMap().getResult(0), apply.getMap().getNumDims(), apply.getOperands(), factor, side);
  // The variable is the start of its tile, plus a distance.
  AffineMap start = loop.getLowerBoundMap();
  add(start.getResult(0), start.getNumDims(), loop.getLowerBoundOperands(), factor, side);
  Interval numSteps = {0, int64_t(*getConstantTripCount(loop)) - 1};
  distances.push_back({factor, numSteps * loop.getStepAsInt(), loop.getStepAsInt()});
}

void Equation::add(AffineExpr expr, unsigned numDims, ValueRange operands, int64_t factor, Side side) {
  if (auto number = dyn_cast<AffineConstantExpr>(expr))
    return addConstant(number.getValue(), factor);
  if (auto dim = dyn_cast<AffineDimExpr>(expr))
    return add(operands[dim.getPosition()], factor, side);
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
    return add(operands[numDims + symbol.getPosition()], factor, side);
  AffineExpr lhs = cast<AffineBinaryOpExpr>(expr).getLHS(), rhs = cast<AffineBinaryOpExpr>(expr).getRHS();
  if (expr.getKind() == AffineExprKind::Add) {
    add(lhs, numDims, operands, factor, side);
    add(rhs, numDims, operands, factor, side);
    return;
  }
  auto times = dyn_cast<AffineConstantExpr>(rhs);
  if (expr.getKind() == AffineExprKind::Mul && times && isSmall(times.getValue()) &&
      isSmall(times.getValue() * factor))
    return add(lhs, numDims, operands, times.getValue() * factor, side);
  bool anyVaries = any_of(operands, [&](Value operand) { return varies(operand, side); });
  addTerm({anyVaries ? side : Both, Value(), expr, numDims, operands, factor});
}

/// Removes the term of `value`, and gives the factor that it had.
int64_t Equation::takeFactor(Value value, Side side) {
  auto term = find_if(terms, [&](const Term &each) { return each.value == value && each.side == side; });
  if (term == terms.end())
    return 0;
  return std::exchange(term->factor, 0);
}

/// A divisor of the distance between any two values of the induction variables.
int64_t getCommonStep(AffineForOp a, AffineForOp b) {
  bool areInStep = a.hasConstantLowerBound() && a.getLowerBoundMap() == b.getLowerBoundMap() &&
                   a.getStepAsInt() == b.getStepAsInt() && isInt<31>(a.getStepAsInt());
  return areInStep ? a.getStepAsInt() : 1;
}

/// How far the later of the two iterations can be ahead of the earlier one. It is empty if it cannot be.
Interval getDistanceRange(const IterationOrder &order) {
  bool isFirstEarlier = order.kind == IterationOrder::FirstIsEarlier;
  Interval earlier = getRange((isFirstEarlier ? order.first : order.second).getInductionVar());
  Interval later = getRange((isFirstEarlier ? order.second : order.first).getInductionVar());
  return {getCommonStep(order.first, order.second), (later + earlier * -1).high};
}

void Equation::assume(const IterationOrder &order) {
  Value x = order.first.getInductionVar(), y = order.second.getInductionVar();
  int64_t ofX = takeFactor(x, First), ofY = takeFactor(y, Second);
  bool isFirstLater = order.kind == IterationOrder::FirstIsLater;
  addTerm({.side = isFirstLater ? Second : First, .value = isFirstLater ? y : x, .factor = ofX + ofY});
  if (order.kind != IterationOrder::Same)
    distances.push_back(
        {isFirstLater ? ofX : ofY, getDistanceRange(order), getCommonStep(order.first, order.second)});
}

bool Equation::maybeHasSolution() const {
  if (!isExact)
    return true;
  // The left side lies in `range`, and differs from `origin` by a multiple of `divisor`.
  Interval range = {constant, constant};
  int64_t origin = constant, divisor = 0;
  for (const Term &term : terms) {
    if (term.factor == 0)
      continue;
    Interval unknown = term.value ? getRange(term.value) : getRange(term.expr, term.numDims, term.operands);
    range = range + unknown * term.factor;
    AffineForOp loop = term.value ? getForInductionVarOwner(term.value) : nullptr;
    int64_t step = loop ? getCommonStep(loop, loop) : 1;
    if (step > 1 && AddOverflow(origin, term.factor * mod(loop.getConstantLowerBound(), step), origin))
      return true;
    divisor = std::gcd(divisor, term.factor * step);
  }
  for (const Distance &distance : distances) {
    range = range + distance.range * distance.factor;
    divisor = std::gcd(divisor, distance.factor * distance.step);
  }
  return range.contains(0) && (divisor == 0 || origin % divisor == 0);
}

} // namespace

Obstacle findDependence(const ScopedAccess &first, const ScopedAccess &second, BufferAliases &aliases,
                        ArrayRef<IterationOrder> orders) {
  if ((!first.isWrite && !second.isWrite) || !aliases.mayOverlap(first.memref, second.memref))
    return {};
  bool areApartInTime = false;
  for (const IterationOrder &order : orders) {
    if (order.kind == IterationOrder::Same)
      continue;
    if (Interval distance = getDistanceRange(order); distance.low > distance.high)
      return {};
    areApartInTime = true;
  }

  auto because = [&](const char *reason) { return Obstacle{reason, first.op, second.op}; };
  if (!first.memref || !second.memref)
    return because("an op may touch any memory");
  Value buffer = BufferAliases::getBuffer(first.memref);
  if (buffer != BufferAliases::getBuffer(second.memref))
    return because("two buffers may overlap");
  auto isMadeInScope = [&](Value value) {
    return first.scope && first.scope->isAncestor(value.getParentRegion()->getParentOp());
  };
  if (areApartInTime && isMadeInScope(buffer) && BufferAliases::isAllocation(buffer))
    return {}; // Each iteration has its own.
  if (first.memref != second.memref || isMadeInScope(first.memref))
    return because("two views of one buffer may overlap");
  if (!isa<AffineAccessOp>(first.op) || !isa<AffineAccessOp>(second.op))
    return because("an access is not an affine.load or an affine.store");
  if (!aliases.hasDistinctElements(first.memref))
    return because("the strides of a memref may give one element several indices");

  for (int64_t dim : seq(cast<MemRefType>(first.memref.getType()).getRank()))
    if (!Equation(first, second, dim, orders).maybeHasSolution())
      return {};
  return because("two accesses to one element might change places");
}

bool accessSameElement(AffineAccessOp first, AffineAccessOp second) {
  return first.getMemRef() == second.getMemRef() &&
         all_of(seq(first.getMemRefType().getRank()), [&](int64_t dim) {
           return Equation({{first, {}, false}}, {{second, {}, false}}, dim).holdsAlways();
         });
}

} // namespace minir::affine
