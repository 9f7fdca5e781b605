// --linalg-split-reductions: a sum along the last loop becomes many partial sums, which fill a vector.
//
//   for i                               for i
//     for k                               lanes[x] = -0.0
//       s[i] += a[i, k]                   for k0 in steps of 64
//                                           lanes[x] += a[i, k0 + x]       fewer lanes at the end
//                                         lanes[x] += lanes[x + 32], then + 16, and so on
//                                         s[i] += lanes[0]
//
// A sum or a product is then rounded differently, so it needs fastmath<reassoc>. A maximum or minimum does
// not.
#include "Lowering/Schedule/Schedule.h"
#include "minir/Support/MapVector.h"

#include <limits>

namespace minir::lowering {
namespace {

constexpr int64_t kFewLanes = 16, kManyLanes = 64;

struct Combiner {
  StringRef opName;
  double neutral;
  bool rounds;
};
constexpr double kInfinity = std::numeric_limits<double>::infinity(),
                 kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr Combiner kCombiners[] = {{"arith.addf", -0.0, true},
                                   {"arith.mulf", 1, true},
                                   {"arith.maximumf", -kInfinity, false},
                                   {"arith.minimumf", kInfinity, false},
                                   {"arith.maxnumf", kNaN, false},
                                   {"arith.minnumf", kNaN, false}};

const Combiner *findCombiner(Operation *op) {
  for (const Combiner &combiner : kCombiners) {
    if (!op || op->getName().getStringRef() != combiner.opName)
      continue;
    Type type = op->getResult(0).getType();
    auto flags = op->getAttrOfType<arith::FastMathFlagsAttr>("fastmath");
    auto allows = [&](arith::FastMathFlags flag) {
      return flags && bitEnumContainsAny(flags.getValue(), flag);
    };
    // The neutral element must not break a promise that there is no infinity or NaN.
    bool isAllowed = combiner.rounds ? allows(arith::FastMathFlags::reassoc)
                                     : !allows(arith::FastMathFlags::ninf | arith::FastMathFlags::nnan);
    if (isAllowed && isa<FloatType>(type) && !type.isFloat(8))
      return &combiner;
  }
  return nullptr;
}

class SplitNest : ScheduleBuilder {
public:
  SplitNest(linalg::LinalgOp op, OpBuilder &builder)
      : ScheduleBuilder(op, builder), last(op.getNumLoops() - 1),
        numLanes(estimateExtents(op)[last] >= 2 * kManyLanes ? kManyLanes : kFewLanes) {}
  void build();

private:
  void forEachLane(Value count, function_ref<void(Value)> buildBody) const {
    forRange(index(0), count, 1, buildBody);
  }
  void addTerms(Value start, Value count);
  void joinLanes(OpOperand &init, Value partials);

  unsigned last;
  int64_t numLanes;
  MapVector<OpOperand *, Value> lanes; ///< For the inits that do not depend on the last loop.
};

void SplitNest::addTerms(Value start, Value count) {
  forEachLane(count, [&](Value lane) {
    point[last] = fold<arith::AddIOp>(start, lane);
    SmallVector<Value> next = cloneBody([&](OpOperand &operand) {
      return lanes.contains(&operand) ? element(lanes.lookup(&operand), lane) : read(operand);
    });
    for (auto [init, value] : zip(op.getDpsInitsMutable(), next)) {
      if (lanes.contains(&init))
        create<memref::StoreOp>(value, lanes.lookup(&init), ValueRange(lane));
      else
        create<memref::StoreOp>(value, init.get(), getSubscripts(init));
    }
  });
}

void SplitNest::joinLanes(OpOperand &init, Value partials) {
  auto combine = [&](Value a, Value b) {
    Operation *copy = builder.clone(*getCombiningOp(op, init));
    copy->setOperands({a, b});
    return copy->getResult(0);
  };
  for (int64_t half = numLanes / 2; half > 0; half /= 2) {
    forEachLane(index(half), [&](Value lane) {
      Value own = element(partials, lane), other = element(partials, fold<arith::AddIOp>(lane, index(half)));
      create<memref::StoreOp>(combine(own, other), partials, ValueRange(lane));
    });
  }
  Value before = read(init), total = combine(before, element(partials, index(0)));
  create<memref::StoreOp>(total, init.get(), getSubscripts(init));
}

void SplitNest::build() {
  when(hasPoints(extents), [&] {
    for (OpOperand &init : op.getDpsInitsMutable())
      if (!usesLoop(op, init, last))
        lanes[&init] = create<memref::AllocaOp>(
            MemRefType::get({numLanes}, op.getMatchingBlockArgument(&init).getType()));
    Value all = index(numLanes), rest = fold<arith::RemUIOp>(extents[last], all);
    Value end = fold<arith::SubIOp>(extents[last], rest);
    forEachPoint(to_vector(seq(last)), [&] {
      for (auto [init, partials] : lanes) {
        Operation *combining = getCombiningOp(op, *init);
        Value neutral = create<arith::ConstantOp>(
            builder.getFloatAttr(combining->getResult(0).getType(), findCombiner(combining)->neutral));
        Value buffer = partials;
        forEachLane(all, [&](Value lane) { create<memref::StoreOp>(neutral, buffer, ValueRange(lane)); });
      }
      forRange(index(0), end, numLanes, [&](Value start) { addTerms(start, all); });
      if (getConstantIntValue(rest) != 0)
        addTerms(end, rest);
      for (auto [init, partials] : lanes)
        joinLanes(*init, partials);
    });
  });
}

} // namespace

const char *whyCannotSplit(linalg::LinalgOp op) {
  unsigned last = op.getNumLoops() - 1;
  if (!isReduction(op, last) || estimateExtents(op)[last] < 2 * kFewLanes)
    return "its last loop is no reduction, or a short one";
  for (OpOperand &init : op.getDpsInitsMutable())
    if (!usesLoop(op, init, last) && !findCombiner(getCombiningOp(op, init)))
      return "it is no maximum or minimum of floats, nor a sum or product with fastmath<reassoc>";
  return nullptr;
}

const char *splitReduction(linalg::LinalgOp op, PatternRewriter &rewriter) {
  const char *reason = whyOrderMatters(op);
  reason = reason ? reason : whyCannotSplit(op);
  if (reason)
    return reason;
  SplitNest(op, rewriter).build();
  rewriter.eraseOp(op);
  return nullptr;
}

} // namespace minir::lowering
