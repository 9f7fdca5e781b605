// --lower-affine. Each map becomes the arithmetic that it stands for, next to the op that had it.
#include "minir/Conversion/AffineToStandard/AffineToStandard.h"

#include "minir/Dialect/Arith/Utils/Utils.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/TypeSwitch.h"

namespace minir {
namespace affine {
namespace {

using arith::CmpIPredicate, arith::IntegerOverflowFlags;

/// Makes index arithmetic. Divisors are positive; arith rounds towards zero, and affine does not.
struct IndexEmitter {
  OpBuilder &builder;
  Location loc;

  template <class OpT, class... Args> Value make(Args... args) { return builder.create<OpT>(loc, args...); }
  Value constant(int64_t number) { return make<arith::ConstantIndexOp>(number); }

  /// a mod b = a % b < 0 ? a % b + b : a % b
  Value modulo(Value a, Value b, Value zero = {}, IntegerOverflowFlags flags = IntegerOverflowFlags::none) {
    Value remainder = make<arith::RemSIOp>(a, b);
    Value isNegative = make<arith::CmpIOp>(CmpIPredicate::slt, remainder, zero ? zero : constant(0));
    return make<arith::SelectOp>(isNegative, make<arith::AddIOp>(remainder, b, flags), remainder);
  }

  /// a floordiv b = a < 0 ? -1 - (-1 - a) / b : a / b
  Value floorDiv(Value a, Value b) {
    Value zero = constant(0), minusOne = constant(-1);
    Value isNegative = make<arith::CmpIOp>(CmpIPredicate::slt, a, zero);
    Value dividend = make<arith::SelectOp>(isNegative, make<arith::SubIOp>(minusOne, a), a);
    Value quotient = make<arith::DivSIOp>(dividend, b);
    return make<arith::SelectOp>(isNegative, make<arith::SubIOp>(minusOne, quotient), quotient);
  }

  /// a ceildiv b = a <= 0 ? -(-a / b) : (a - 1) / b + 1
  Value ceilDiv(Value a, Value b) {
    Value zero = constant(0), one = constant(1);
    Value isNotPositive = make<arith::CmpIOp>(CmpIPredicate::sle, a, zero);
    Value negated = make<arith::SubIOp>(zero, a), decremented = make<arith::SubIOp>(a, one);
    Value quotient = make<arith::DivSIOp>(make<arith::SelectOp>(isNotPositive, negated, decremented), b);
    Value below = make<arith::SubIOp>(zero, quotient), above = make<arith::AddIOp>(quotient, one);
    return make<arith::SelectOp>(isNotPositive, below, above);
  }

  Value expand(AffineExpr expr, ValueRange dims, ValueRange symbols) {
    if (auto number = dyn_cast<AffineConstantExpr>(expr))
      return constant(number.getValue());
    if (auto dim = dyn_cast<AffineDimExpr>(expr))
      return dims[dim.getPosition()];
    if (auto symbol = dyn_cast<AffineSymbolExpr>(expr))
      return symbols[symbol.getPosition()];
    Value a = expand(cast<AffineBinaryOpExpr>(expr).getLHS(), dims, symbols);
    Value b = expand(cast<AffineBinaryOpExpr>(expr).getRHS(), dims, symbols);
    switch (expr.getKind()) {
    case AffineExprKind::Add:
      return make<arith::AddIOp>(a, b);
    case AffineExprKind::Mul:
      return make<arith::MulIOp>(a, b, IntegerOverflowFlags::nsw);
    case AffineExprKind::Mod:
      return modulo(a, b);
    case AffineExprKind::FloorDiv:
      return floorDiv(a, b);
    default:
      return ceilDiv(a, b);
    }
  }

  SmallVector<Value, 8> expand(AffineMap map, ValueRange operands) {
    return map_to_vector<8>(map.getResults(), [&](AffineExpr expr) {
      return expand(expr, operands.take_front(map.getNumDims()), operands.drop_front(map.getNumDims()));
    });
  }

  /// Combines the results of a map with `OpT`, from the left.
  template <class OpT> Value reduce(AffineMap map, ValueRange operands) {
    SmallVector<Value, 8> results = expand(map, operands);
    for (Value next : drop_begin(results))
      results[0] = make<OpT>(results[0], next);
    return results[0];
  }

  /// For each of `sizes`, its product with those after it.
  SmallVector<Value> getPlaceValues(ArrayRef<OpFoldResult> sizes, bool areNonNegative) {
    auto flags =
        areNonNegative ? IntegerOverflowFlags::nsw | IntegerOverflowFlags::nuw : IntegerOverflowFlags::nsw;
    SmallVector<Value> products;
    Value dynamicPart;
    uint64_t staticPart = 1;
    for (OpFoldResult size : reverse(sizes)) {
      if (auto value = dyn_cast<Value>(size))
        dynamicPart = dynamicPart ? make<arith::MulIOp>(dynamicPart, value, flags) : value;
      else
        staticPart *= *getConstantIntValue(size);
      Value product = dynamicPart;
      if (!dynamicPart)
        product = constant(staticPart);
      else if (staticPart != 1)
        product = make<arith::MulIOp>(dynamicPart, constant(staticPart), flags);
      products.insert(products.begin(), product);
    }
    return products;
  }
};

/// Reports a divisor that is a constant and not positive.
LogicalResult checkDivisors(AffineExpr root, Location loc) {
  bool isBad = false;
  root.walk([&](AffineExpr expr) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expr);
    if (binary && expr.getKind() != AffineExprKind::Add && expr.getKind() != AffineExprKind::Mul) {
      auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
      isBad |= divisor && divisor.getValue() <= 0;
    }
  });
  return isBad ? emitError(loc, "cannot lower a division or a modulus by a number that is not positive")
               : success();
}

/// Whether the op can be lowered; if not, it says why.
LogicalResult checkLowerable(Operation *op) {
  for (Attribute attribute : op->getAttrSlots()) {
    ArrayRef<AffineExpr> exprs;
    if (auto map = dyn_cast_or_null<AffineMapAttr>(attribute))
      exprs = map.getValue().getResults();
    else if (auto set = dyn_cast_or_null<IntegerSetAttr>(attribute))
      exprs = set.getValue().getConstraints();
    for (AffineExpr expr : exprs)
      if (failed(checkDivisors(expr, op->getLoc())))
        return failure();
  }
  if (isa<AffineParallelOp>(op))
    for (Type type : op->getResultTypes())
      if (!type.isSignlessIntOrIndex() && !isa<FloatType>(type))
        return op->emitOpError() << "cannot be lowered: arith cannot reduce values of type " << type;
  return success();
}

/// Gives `to` the blocks of `from`, in place of any that it has, and ends them with scf.yield.
void moveYieldingRegion(Region &from, Region &to, RewriterBase &rewriter) {
  if (!to.empty())
    rewriter.eraseBlock(&to.front());
  rewriter.inlineRegionBefore(from, to, to.end());
  for (Block &block : to) {
    // In a conversion the old terminator stays for a while, and later patterns must find the new one last.
    rewriter.setInsertionPointToEnd(&block);
    rewriter.replaceOpWithNewOp<scf::YieldOp>(block.getTerminator(), block.getTerminator()->getOperands());
  }
}

void lowerOp(AffineForOp op, IndexEmitter &emit, RewriterBase &rewriter) {
  Value lower = lowerAffineLowerBound(op, rewriter), upper = lowerAffineUpperBound(op, rewriter);
  auto loop =
      rewriter.create<scf::ForOp>(op.getLoc(), lower, upper, emit.constant(op.getStepAsInt()), op.getInits());
  moveYieldingRegion(op.getRegion(), loop.getRegion(), rewriter);
  rewriter.replaceOp(op, loop.getResults());
}

void lowerOp(AffineIfOp op, IndexEmitter &emit, RewriterBase &rewriter) {
  IntegerSet set = op.getIntegerSet();
  Value zero = emit.constant(0), condition;
  for (auto [expr, isEquality] : zip(set.getConstraints(), set.getEqFlags())) {
    Value value = emit.expand(expr, op.getOperands().take_front(set.getNumDims()),
                              op.getOperands().drop_front(set.getNumDims()));
    Value holds = emit.make<arith::CmpIOp>(isEquality ? CmpIPredicate::eq : CmpIPredicate::sge, value, zero);
    condition = condition ? emit.make<arith::AndIOp>(condition, holds) : holds;
  }
  if (!condition)
    condition = emit.make<arith::ConstantIntOp>(1, 1);
  auto branch = rewriter.create<scf::IfOp>(op.getLoc(), op.getResultTypes(), condition, op.hasElse());
  moveYieldingRegion(op.getThenRegion(), branch.getThenRegion(), rewriter);
  moveYieldingRegion(op.getElseRegion(), branch.getElseRegion(), rewriter);
  rewriter.replaceOp(op, branch.getResults());
}

void lowerOp(AffineParallelOp op, IndexEmitter &emit, RewriterBase &rewriter) {
  SmallVector<Value> lower, upper, steps, identities;
  for (unsigned loop : seq(op.getNumDims())) {
    lower.push_back(emit.reduce<arith::MaxSIOp>(op.getLowerBoundMap(loop), op.getLowerBoundsOperands()));
    upper.push_back(emit.reduce<arith::MinSIOp>(op.getUpperBoundMap(loop), op.getUpperBoundsOperands()));
  }
  for (int64_t step : op.getSteps())
    steps.push_back(emit.constant(step));
  if (steps.empty()) { // An scf.parallel must have a loop.
    lower = {emit.constant(0)};
    steps = {emit.constant(1)};
    upper = steps;
  }
  for (auto [index, type] : enumerate(op.getResultTypes()))
    identities.push_back(arith::getIdentityValue(op.getReduction(index), type, rewriter, op.getLoc()));
  auto loop = rewriter.create<scf::ParallelOp>(op.getLoc(), lower, upper, steps, identities);
  if (identities.empty())
    rewriter.eraseOp(loop.getReduceOp());
  Operation *yield = op.getBody()->getTerminator();
  rewriter.mergeBlocks(op.getBody(), loop.getBody(),
                       loop.getBody()->getArguments().take_front(op.getNumDims()));

  rewriter.setInsertionPointAfter(yield);
  auto reduce = rewriter.replaceOpWithNewOp<scf::ReduceOp>(yield, yield->getOperands());
  for (auto [index, region] : enumerate(reduce.getReductions())) {
    rewriter.setInsertionPointToEnd(&region.front());
    rewriter.create<scf::ReduceReturnOp>(op.getLoc(),
                                         arith::getReductionOp(op.getReduction(index), rewriter, op.getLoc(),
                                                               region.getArgument(0), region.getArgument(1)));
  }
  rewriter.replaceOp(op, loop.getResults());
}

void lowerOp(AffineAccessOp op, IndexEmitter &emit, RewriterBase &rewriter) {
  SmallVector<Value, 8> indices = emit.expand(op.getAffineMap(), op.getMapOperands());
  if (op.isStore())
    rewriter.replaceOpWithNewOp<memref::StoreOp>(op, op.getOperand(0), op.getMemRef(), indices);
  else
    rewriter.replaceOpWithNewOp<memref::LoadOp>(op, op.getMemRef(), indices);
}

void lowerOp(AffineMapOp op, IndexEmitter &emit, RewriterBase &rewriter) {
  rewriter.replaceOp(op, isa<AffineMaxOp>(op) ? emit.reduce<arith::MaxSIOp>(op.getMap(), op.getOperands())
                                              : emit.reduce<arith::MinSIOp>(op.getMap(), op.getOperands()));
}

void lowerOp(AffineDelinearizeIndexOp op, IndexEmitter &emit, RewriterBase &rewriter) {
  Value number = op.getLinearIndex();
  SmallVector<Value> places = emit.getPlaceValues(op.getEffectiveBasis(), /*areNonNegative=*/true);
  if (places.empty())
    return rewriter.replaceOp(op, number);
  Value zero = emit.constant(0);
  SmallVector<Value> digits = {emit.make<arith::FloorDivSIOp>(number, places[0])};
  for (size_t i : seq(places.size())) {
    Value rest = emit.modulo(number, places[i], zero, IntegerOverflowFlags::nsw);
    digits.push_back(i + 1 < places.size() ? emit.make<arith::DivSIOp>(rest, places[i + 1]) : rest);
  }
  rewriter.replaceOp(op, digits);
}

/// How many of the loops around `op`, from the inside out, `value` is defined outside of.
unsigned countLoopsOutside(Value value, Operation *op) {
  unsigned count = 0;
  for (auto loop = op->getParentOfType<LoopLikeOpInterface>(); loop && loop.isDefinedOutsideOfLoop(value);
       loop = loop->getParentOfType<LoopLikeOpInterface>())
    ++count;
  return count;
}

void lowerOp(AffineLinearizeIndexOp op, IndexEmitter &emit, RewriterBase &rewriter) {
  SmallVector<Value> places = emit.getPlaceValues(op.getEffectiveBasis(), op.getDisjoint());
  SmallVector<std::pair<unsigned, Value>> terms;
  for (auto [i, digit] : enumerate(op.getMultiIndex()))
    terms.emplace_back(countLoopsOutside(digit, op),
                       i < places.size() ? rewriter.createOrFold<arith::MulIOp>(op.getLoc(), digit, places[i],
                                                                                IntegerOverflowFlags::nsw)
                                         : digit);
  // The terms that change least are added first, so that their sum can leave the loops.
  stable_sort(terms, [](const auto &a, const auto &b) { return a.first > b.first; });
  Value sum;
  for (Value term : make_second_range(terms))
    sum =
        sum ? rewriter.createOrFold<arith::AddIOp>(op.getLoc(), sum, term, IntegerOverflowFlags::nsw) : term;
  rewriter.replaceOp(op, sum ? sum : emit.constant(0));
}

void lowerAffineOp(Operation *op, RewriterBase &rewriter) {
  rewriter.setInsertionPoint(op);
  IndexEmitter emit = {rewriter, op->getLoc()};
  TypeSwitch<Operation *>(op)
      .Case<AffineAccessOp, AffineMapOp, AffineForOp, AffineIfOp, AffineParallelOp, AffineDelinearizeIndexOp,
            AffineLinearizeIndexOp>([&](auto typed) { lowerOp(typed, emit, rewriter); });
}

template <class OpT> LogicalResult lowerByPattern(OpT op, PatternRewriter &rewriter) {
  if (failed(checkLowerable(op)))
    return failure();
  lowerAffineOp(op, rewriter);
  return success();
}

struct LowerAffinePass : PassWrapper<LowerAffinePass, OperationPass<>> {
  StringRef getName() const override { return "LowerAffinePass"; }
  StringRef getArgument() const override { return "lower-affine"; }
  StringRef getDescription() const override { return "Lower the affine dialect to arith, memref and scf"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, memref::MemRefDialect, scf::SCFDialect>();
  }
  void runOnOperation() override {
    if (failed(lowerAffine(getOperation())))
      signalPassFailure();
  }
};

} // namespace

Value expandAffineExpr(OpBuilder &builder, Location loc, AffineExpr expr, ValueRange dims,
                       ValueRange symbols) {
  return succeeded(checkDivisors(expr, loc)) ? IndexEmitter{builder, loc}.expand(expr, dims, symbols)
                                             : Value();
}

std::optional<SmallVector<Value, 8>> expandAffineMap(OpBuilder &builder, Location loc, AffineMap map,
                                                     ValueRange operands) {
  if (any_of(map.getResults(), [&](AffineExpr expr) { return failed(checkDivisors(expr, loc)); }))
    return std::nullopt;
  return IndexEmitter{builder, loc}.expand(map, operands);
}

} // namespace affine

Value lowerAffineLowerBound(affine::AffineForOp loop, OpBuilder &builder) {
  return affine::IndexEmitter{builder, loop.getLoc()}.reduce<arith::MaxSIOp>(loop.getLowerBoundMap(),
                                                                             loop.getLowerBoundOperands());
}

Value lowerAffineUpperBound(affine::AffineForOp loop, OpBuilder &builder) {
  return affine::IndexEmitter{builder, loop.getLoc()}.reduce<arith::MinSIOp>(loop.getUpperBoundMap(),
                                                                             loop.getUpperBoundOperands());
}

void populateAffineToStdConversionPatterns(RewritePatternSet &patterns) {
  using namespace affine;
  patterns.add(lowerByPattern<AffineAccessOp>, "LowerAffineAccess")
      .add(lowerByPattern<AffineMapOp>, "LowerAffineMap")
      .add(lowerByPattern<AffineForOp>, "LowerAffineFor")
      .add(lowerByPattern<AffineIfOp>, "LowerAffineIf")
      .add(lowerByPattern<AffineParallelOp>, "LowerAffineParallel")
      .add(lowerByPattern<AffineDelinearizeIndexOp>, "LowerDelinearizeIndex")
      .add(lowerByPattern<AffineLinearizeIndexOp>, "LowerLinearizeIndex");
}

LogicalResult lowerAffine(Operation *root) {
  Dialect *dialect = root->getContext()->getLoadedDialect<affine::AffineDialect>();
  SmallVector<Operation *, 0> ops;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->isRegistered() && op->getDialect() == dialect && !isa<affine::AffineYieldOp>(op))
      ops.push_back(op);
  });
  if (any_of(ops, [](Operation *op) { return failed(affine::checkLowerable(op)); }))
    return failure();

  // Backwards, so that each op is folded while all that it uses and all around it is still affine.
  IRRewriter rewriter(root->getContext());
  for (Operation *op : reverse(ops)) {
    SmallVector<Value, 2> folded;
    rewriter.setInsertionPoint(op);
    if (succeeded(rewriter.tryFold(op, folded)) && !folded.empty())
      rewriter.replaceOp(op, folded);
    else
      affine::lowerAffineOp(op, rewriter);
  }
  return success();
}

std::unique_ptr<Pass> createLowerAffinePass() { return std::make_unique<affine::LowerAffinePass>(); }

} // namespace minir
