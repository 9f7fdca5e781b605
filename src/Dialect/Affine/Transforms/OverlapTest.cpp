// The overlap test. A function may be given one buffer for two arguments, so it gets two bodies:
//
//   func @f(%from, %to) {
//     %a = address of %from
//     %b = address of %to {affine.tested}
//     cond_br (%a + 16 <= %b || %b + 16 <= %a), ^apart, ^original {affine.tested}
//   ^apart:     the body, with its loops fused or tiled
//   ^original:  the body as it was
//
// Each argument that the function writes is compared with each that it touches, and its strides are tested if
// its type leaves them open. A later pass reads that off the marks, and works on ^apart alone.
//
// The bodies are blocks of the function and not regions of an scf.if, where no value could be a symbol.
#include "Dialect/Affine/Transforms/OverlapTest.h"

#include "minir/Analysis/SliceAnalysis.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/IR/Dominance.h"
#include "minir/IR/IRMapping.h"
#include "minir/Support/STLExtras.h"

#include <bit>

namespace minir::affine {
namespace {

constexpr StringRef kTestedAttrName = "affine.tested";

bool isArgumentOf(Value value, FunctionOpInterface function) {
  return isa<BlockArgument>(value) && value.getParentBlock() == &function.getFunctionBody().front();
}

// Choosing what to test.

bool isTestable(Value argument) {
  auto type = dyn_cast<MemRefType>(argument.getType());
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  return type && type.getElementType().isIntOrIndexOrFloat() &&
         succeeded(type.getStridesAndOffset(strides, offset));
}

/// Whether a loop holds `op`, or comes after it.
bool precedesEndOfLoop(Operation *op, FunctionOpInterface function) {
  bool isPast = false;
  auto findLoop = [&](Operation *each) {
    isPast |= each == op;
    return isPast && isa<AffineForOp>(each) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return function->walk(findLoop).wasInterrupted();
}

/// Nothing if no test could help.
TestedArguments chooseTest(FunctionOpInterface function, const BufferAliases &aliases) {
  constexpr size_t kMaxPairs = 1024, kMaxRank = 8; // The test grows with each of these.
  TestedArguments chosen;
  Operation *firstWrite = nullptr;
  for (const MemoryAccess &access : collectAccesses(function)) {
    Value buffer = access.memref ? BufferAliases::getBuffer(access.memref) : Value();
    if (!buffer || !isArgumentOf(buffer, function) || !isTestable(buffer) ||
        aliases.isDistinctArgument(buffer))
      continue;
    bool isMarked =
        bool(function.getArgAttr(cast<BlockArgument>(buffer).getArgNumber(), aliases.kNoAliasAttrName));
    if (!isMarked)
      chosen.compared.insert(buffer);
    if (!access.isWrite)
      continue;
    firstWrite = firstWrite ? firstWrite : access.op;
    if (!isMarked)
      chosen.apart.insert(buffer);
    if (!aliases.hasDistinctElements(buffer) && !BufferAliases::hasOverlappingStrides(buffer.getType()) &&
        size_t(cast<MemRefType>(buffer.getType()).getRank()) <= kMaxRank)
      chosen.spread.insert(buffer);
  }
  if (chosen.compared.size() < 2 || chosen.apart.empty() ||
      chosen.apart.size() * chosen.compared.size() > kMaxPairs) {
    chosen.compared.clear();
    chosen.apart.clear();
  }
  return !chosen.empty() && precedesEndOfLoop(firstWrite, function) ? chosen : TestedArguments();
}

// Making the test. Its arithmetic wraps, and so never stops the program. It can go wrong only for a memref
// without elements, which no loop may touch.

class TestBuilder {
public:
  TestBuilder(Block &block, Location loc) : builder(OpBuilder::atBlockEnd(&block)), loc(loc) {}
  Value build(const TestedArguments &tested);

private:
  /// The first byte, and the one after the last.
  struct Span {
    Value begin, end;
  };
  Span getSpan(Value memref, bool isMarked);
  Value isSpread(Value memref);

  template <class OpT, class... Args> Value make(Args... args) {
    return builder.createOrFold<OpT>(loc, args...);
  }
  Value number(int64_t value) { return make<arith::ConstantIndexOp>(value); }
  Value atMost(Value a, Value b) { return make<arith::CmpIOp>(arith::CmpIPredicate::ule, a, b); }
  Value both(Value a, Value b) { return a ? make<arith::AndIOp>(a, b) : b; }

  OpBuilder builder;
  Location loc;
};

TestBuilder::Span TestBuilder::getSpan(Value memref, bool isMarked) {
  auto address = builder.create<memref::ExtractAlignedPointerAsIndexOp>(loc, memref);
  if (isMarked)
    address->setAttr(kTestedAttrName, builder.getUnitAttr());
  auto type = cast<MemRefType>(memref.getType());
  Value zero = number(0), one = number(1), first = zero, end = one; // These count elements.
  if (type.getLayout().isIdentity()) {
    for (int64_t dim : seq(type.getRank()))
      end = make<arith::MulIOp>(make<memref::DimOp>(memref, dim), end);
  } else {
    auto layout = builder.create<memref::ExtractStridedMetadataOp>(loc, memref);
    first = layout.getOffset();
    end = make<arith::AddIOp>(first, one);
    for (auto [size, stride] : zip(layout.getSizes(), layout.getStrides())) {
      Value reach = make<arith::MulIOp>(make<arith::SubIOp>(Value(size), one), Value(stride));
      first = make<arith::AddIOp>(first, make<arith::MinSIOp>(reach, zero));
      end = make<arith::AddIOp>(end, make<arith::MaxSIOp>(reach, zero));
    }
  }
  unsigned width = type.getElementType().isIndex() ? 64 : type.getElementTypeBitWidth();
  Value bytes = number(std::bit_ceil((width + 7) / 8));
  auto locate = [&](Value position) {
    return make<arith::AddIOp>(Value(address), make<arith::MulIOp>(position, bytes));
  };
  return {locate(first), locate(end)};
}

/// Each dimension of several elements must step past all that those with no greater stride reach.
Value TestBuilder::isSpread(Value memref) {
  auto layout = builder.create<memref::ExtractStridedMetadataOp>(loc, memref);
  layout->setAttr(kTestedAttrName, builder.getUnitAttr());
  Value zero = number(0), one = number(1), all;
  SmallVector<Value> steps, reaches;
  for (auto [size, stride] : zip(layout.getSizes(), layout.getStrides())) {
    steps.push_back(make<arith::MaxSIOp>(Value(stride), make<arith::SubIOp>(zero, Value(stride))));
    reaches.push_back(make<arith::MulIOp>(make<arith::SubIOp>(Value(size), one), steps.back()));
  }
  for (size_t dim : seq(steps.size())) {
    Value least = one;
    for (size_t other : seq(steps.size()))
      if (other != dim)
        least = make<arith::AddIOp>(
            make<arith::SelectOp>(atMost(steps[other], steps[dim]), reaches[other], zero), least);
    Value isSingle = atMost(layout.getSizes()[dim], one);
    all = both(all, make<arith::OrIOp>(isSingle, atMost(least, steps[dim])));
  }
  return all;
}

Value TestBuilder::build(const TestedArguments &tested) {
  Value all;
  SmallVector<Span> spans;
  for (Value memref : tested.compared) {
    Span own = getSpan(memref, tested.apart.contains(memref));
    for (auto [earlier, span] : zip(tested.compared.getArrayRef().take_front(spans.size()), spans)) {
      if (!tested.apart.contains(memref) && !tested.apart.contains(earlier))
        continue;
      Value isAfter = atMost(span.end, own.begin);
      all = both(all, make<arith::OrIOp>(isAfter, atMost(own.end, span.begin)));
    }
    spans.push_back(own);
  }
  for (Value memref : tested.spread)
    all = both(all, isSpread(memref));
  return all;
}

/// Puts the test in front of the function's body, and the blocks of `original` behind it. `copies` leads from
/// the values of the one to those of the other.
void addTest(FunctionOpInterface function, const TestedArguments &tested, Region &original,
             const IRMapping &copies) {
  Region &body = function.getFunctionBody();
  Block *entry = &body.front(), *ifApart = entry->splitBlock(entry->begin()), *otherwise = &original.front();
  Value areApart = TestBuilder(*entry, function.getLoc()).build(tested);
  auto branch =
      OpBuilder::atBlockEnd(entry).create<cf::CondBranchOp>(function.getLoc(), areApart, ifApart, otherwise);
  branch->setAttr(kTestedAttrName, UnitAttr::get(function.getContext()));
  for (Operation *op : to_vector(make_pointer_range(reverse(*entry))))
    if (isOpTriviallyDead(op)) // What folding has left.
      op->erase();

  // The two bodies share the arguments, and the constants, which may be large.
  for (auto [copy, argument] : zip(otherwise->getArguments(), entry->getArguments()))
    copy.replaceAllUsesWith(argument);
  otherwise->eraseArguments(0, otherwise->getNumArguments());
  for (Operation &op : make_early_inc_range(*ifApart)) {
    Value copy = op.hasTrait<ConstantLike>() ? copies.lookupOrNull(op.getResult(0)) : Value();
    if (!copy)
      continue;
    copy.replaceAllUsesWith(op.getResult(0));
    copy.getDefiningOp()->erase();
    op.moveBefore(branch);
  }
  body.getBlocks().splice(body.end(), original.getBlocks());
}

// Using a test that is there.

TestedArguments readTest(FunctionOpInterface function) {
  auto branch = dyn_cast<cf::CondBranchOp>(function.getFunctionBody().front().back());
  SetVector<Operation *> test;
  BackwardSliceOptions options;
  options.omitBlockArguments = true;
  if (!branch || !branch->hasAttr(kTestedAttrName) ||
      failed(getBackwardSlice(branch.getCondition(), &test, options)))
    return {};
  TestedArguments tested;
  for (Operation *op : test) {
    if (op->getNumOperands() != 1 || !isArgumentOf(op->getOperand(0), function)) // As once it is inlined.
      continue;
    bool isAddress = isa<memref::ExtractAlignedPointerAsIndexOp>(op);
    if (isAddress)
      tested.compared.insert(op->getOperand(0));
    if (op->hasAttr(kTestedAttrName))
      (isAddress ? tested.apart : tested.spread).insert(op->getOperand(0));
  }
  return tested;
}

void transformAroundTest(Region &body, const TestedArguments &tested, BufferAliases &aliases,
                         function_ref<void(Block &)> transform) {
  DominanceInfo dominance;
  auto isOnSide = [&](Block &block, unsigned successor) {
    Block *start = body.front().getSuccessor(successor);
    return start->getSinglePredecessor() && dominance.dominates(start, &block);
  };
  SmallVector<Block *> apart, onBothSides;
  for (Block &block : body)
    if (!isOnSide(block, 1))
      (isOnSide(block, 0) ? apart : onBothSides).push_back(&block);
  aliases.reset(tested);
  for (Block *block : apart)
    transform(*block);
  aliases.reset();
  for (Block *block : onBothSides)
    transform(*block);
}

} // namespace

void transformBehindOverlapTest(FunctionOpInterface function, BufferAliases &aliases, bool mayAddTest,
                                function_ref<void(Block &)> transform) {
  Region &body = function.getFunctionBody();
  if (body.empty() || body.front().empty())
    return;
  aliases.reset();
  if (TestedArguments tested = readTest(function); !tested.empty())
    return transformAroundTest(body, tested, aliases, transform);

  TestedArguments chosen;
  if (mayAddTest && !function->hasTrait<SingleBlock>())
    chosen = chooseTest(function, aliases);
  Region original;
  IRMapping copies;
  if (!chosen.empty())
    body.cloneInto(&original, copies);
  aliases.reset(chosen);
  for (Block &block : body)
    transform(block);
  if (aliases.hasReliedOnTest())
    addTest(function, chosen, original, copies);
  aliases.reset();
}

} // namespace minir::affine
