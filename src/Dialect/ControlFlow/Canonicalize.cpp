// The canonicalization patterns of cf: branches whose way is known, and blocks that only pass control on.
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/IR/Matchers.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/STLExtras.h"

namespace minir::cf {

static LogicalResult eraseTrueAssertion(AssertOp op, PatternRewriter &rewriter) {
  if (!matchPattern(op.getArg(), m_One()))
    return rewriter.notifyMatchFailure(op, "the condition is not known to hold");
  rewriter.eraseOp(op);
  return success();
}

// Any branch.

/// The cf.br that is all there is in `block`, if nothing else uses the block's arguments.
static BranchOp getForwardingBranch(Block *block) {
  auto branch = block->empty() ? nullptr : dyn_cast<BranchOp>(&block->front());
  if (branch)
    for (BlockArgument argument : block->getArguments())
      if (argument.isUsedOutsideOfBlock(block))
        return nullptr;
  return branch;
}

/// Follows an edge through forwarding blocks. Fails if there are none, or if they do not end soon: they may
/// form a cycle. A chain that is merely long gets shorter from its far end.
static LogicalResult followForwardingBlocks(Block *&dest, SmallVectorImpl<Value> &operands) {
  constexpr unsigned kMaxHops = 64;
  for (unsigned hops = 0; hops < kMaxHops; ++hops) {
    BranchOp branch = getForwardingBranch(dest);
    if (!branch)
      return success(hops > 0);
    operands = map_to_vector(branch.getDestOperands(), [&](Value value) {
      auto argument = dyn_cast<BlockArgument>(value);
      return argument && argument.getOwner() == dest ? operands[argument.getArgNumber()] : value;
    });
    dest = branch.getDest();
  }
  return failure();
}

/// A branch to a block that only branches on -> a branch to where that leads.
template <class OpT> static LogicalResult skipForwardingBlocks(OpT op, PatternRewriter &rewriter) {
  constexpr StringRef kNoneForwards = "no successor just passes control on";
  if (none_of(op->getSuccessors(), getForwardingBranch))
    return rewriter.notifyMatchFailure(op, kNoneForwards);
  SmallVector<Block *> successors(op->getSuccessors());
  auto operands = BranchOpInterface(op).getAllSuccessorOperands();
  for (auto [successor, passed] : zip(successors, operands)) {
    Block *dest = successor;
    SmallVector<Value, 2> forwarded = passed;
    if (succeeded(followForwardingBlocks(dest, forwarded))) {
      successor = dest;
      passed = forwarded;
    }
  }
  if (equal(successors, op->getSuccessors()))
    return rewriter.notifyMatchFailure(op, kNoneForwards);
  rewriter.modifyOpInPlace(op, [&] {
    for (auto [edge, successor] : zip(op->getBlockOperands(), successors))
      if (edge.get() != successor)
        edge.set(successor);
    BranchOpInterface(op).setSuccessorOperands(operands);
  });
  return success();
}

template <class OpT>
static LogicalResult replaceByBranch(OpT op, unsigned successor, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<BranchOp>(op, op->getSuccessor(successor),
                                        op.getSuccessorOperands(successor).getAsOperandRange());
  return success();
}

// cf.br

/// Like `mergeBlocks(second, first, operands)`, but it is `second` that stays, in the place of `first`.
static void mergeIntoSecond(Block *first, Block *second, ValueRange operands, PatternRewriter &rewriter) {
  rewriter.replaceAllUsesWith(ValueRange(second->getArguments()), operands);
  rewriter.modifyOpInPlace(second->getParentOp(), [&] {
    second->eraseArguments(0, second->getNumArguments());
    for (BlockArgument argument : first->getArguments())
      second->addArgument(argument.getType(), argument.getLoc());
  });
  rewriter.replaceAllUsesWith(first, second);
  rewriter.moveBlockBefore(second, first);
  rewriter.inlineBlockBefore(first, second, second->begin(), second->getArguments());
}

/// A block that only this branch leads to joins the branch's block.
static LogicalResult mergeWithSuccessor(BranchOp op, PatternRewriter &rewriter) {
  Block *block = op->getBlock(), *dest = op.getDest();
  SmallVector<Value> operands(op.getDestOperands());
  if (dest == block || !dest->hasOneUse() ||
      any_of(operands, [&](Value value) { return value.getParentBlock() == dest; }))
    return rewriter.notifyMatchFailure(op, "the successor is reached in other ways too");
  rewriter.eraseOp(op);
  // Moving the shorter of two long blocks keeps a chain from taking quadratic time, in whichever order it
  // merges.
  constexpr size_t kFewOps = 32;
  if (block->isEntryBlock() || dest->getOperations().size() <= kFewOps + block->getOperations().size())
    rewriter.mergeBlocks(dest, block, operands);
  else
    mergeIntoSecond(block, dest, operands, rewriter);
  return success();
}

// cf.cond_br

static LogicalResult takeConstantSide(CondBranchOp op, PatternRewriter &rewriter) {
  APInt condition;
  if (!matchPattern(op.getCondition(), m_ConstantInt(&condition)))
    return rewriter.notifyMatchFailure(op, "the condition is not a constant");
  return replaceByBranch(op, condition.isZero() ? 1 : 0, rewriter);
}

/// cond_br %c, ^b(%x), ^b(%y) -> br ^b(select %c, %x, %y).
static LogicalResult joinEqualSides(CondBranchOp op, PatternRewriter &rewriter) {
  if (op.getTrueDest() != op.getFalseDest())
    return rewriter.notifyMatchFailure(op, "the successors differ");
  if (op.getTrueOperands() != op.getFalseOperands() && !op.getTrueDest()->getUniquePredecessor())
    return rewriter.notifyMatchFailure(op, "the operands differ, and the successor has other predecessors");
  SmallVector<Value> operands;
  for (auto [ifTrue, ifFalse] : zip(op.getTrueOperands(), op.getFalseOperands()))
    operands.push_back(ifTrue == ifFalse ? ifTrue
                                         : rewriter.create<arith::SelectOp>(op.getLoc(), op.getCondition(),
                                                                            ifTrue, ifFalse));
  rewriter.replaceOpWithNewOp<BranchOp>(op, op.getTrueDest(), operands);
  return success();
}

/// In a block that only one side leads to, the condition is known.
static LogicalResult propagateCondition(CondBranchOp op, PatternRewriter &rewriter) {
  Value condition = op.getCondition();
  bool changed = false;
  for (unsigned side : {0, 1}) {
    Block *dest = op->getSuccessor(side);
    if (condition.hasOneUse() || getConstantValue(condition) || !dest->hasOneUse() || dest == op->getBlock())
      continue;
    Value known;
    for (Operation &user : *dest) {
      if (!is_contained(user.getOperands(), condition))
        continue;
      if (!known)
        known = rewriter.create<arith::ConstantIntOp>(op.getLoc(), side == 0, 1);
      rewriter.modifyOpInPlace(&user, [&] { user.replaceUsesOfWith(condition, known); });
      changed = true;
    }
  }
  return changed ? success()
                 : rewriter.notifyMatchFailure(op, "no block of one side alone uses the condition");
}

// cf.switch

/// The successor that a flag with these bits leads to.
static unsigned findSuccessor(SwitchOp op, uint64_t flag) {
  for (unsigned index : seq(op.getCaseDestinations().size()))
    if (op.getCaseValuesAttr().getElementBits(index) == flag)
      return index + 1;
  return 0;
}

/// The flag is a constant, or the only way here is a case of another switch on it.
static LogicalResult takeKnownCase(SwitchOp op, PatternRewriter &rewriter) {
  if (op.getCaseDestinations().empty())
    return replaceByBranch(op, 0, rewriter);
  if (APInt flag; matchPattern(op.getFlag(), m_ConstantInt(&flag)))
    return replaceByBranch(op, findSuccessor(op, flag.getZExtValue()), rewriter);

  if (op->getBlock()->hasOneUse()) {
    BlockOperand &edge = *op->getBlock()->getUses().begin();
    auto earlier = dyn_cast<SwitchOp>(edge.getOwner());
    if (earlier && earlier.getFlag() == op.getFlag() && edge.getOperandNumber() != 0) {
      uint64_t flag = earlier.getCaseValuesAttr().getElementBits(edge.getOperandNumber() - 1);
      return replaceByBranch(op, findSuccessor(op, flag), rewriter);
    }
  }
  return rewriter.notifyMatchFailure(op, "the flag is not known");
}

/// Drops the cases that do what the default does, and those that an earlier case with their value hides.
static LogicalResult dropRedundantCases(SwitchOp op, PatternRewriter &rewriter) {
  SmallVector<APInt> values;
  SmallVector<Block *> destinations;
  SmallVector<ValueRange> operands;
  DenseSet<uint64_t> seen;
  for (auto [index, dest, destOperands] : enumerate(op.getCaseDestinations(), op.getCaseOperands())) {
    APInt value = op.getCaseValuesAttr().getValue<APInt>(index);
    if (!seen.insert(value.getZExtValue()).second ||
        (dest == op.getDefaultDestination() && destOperands == op.getDefaultOperands()))
      continue;
    values.push_back(value);
    destinations.push_back(dest);
    operands.push_back(destOperands);
  }
  if (destinations.size() == op.getCaseDestinations().size())
    return rewriter.notifyMatchFailure(op, "every case matters");
  rewriter.replaceOpWithNewOp<SwitchOp>(op, op.getFlag(), op.getDefaultDestination(), op.getDefaultOperands(),
                                        values, destinations, operands);
  return success();
}

void AssertOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(eraseTrueAssertion, "EraseTrueAssertion");
}

void BranchOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(mergeWithSuccessor, "MergeWithSuccessor")
      .add(skipForwardingBlocks<BranchOp>, "SkipForwardingBlocks");
}

void CondBranchOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(takeConstantSide, "TakeConstantSide")
      .add(skipForwardingBlocks<CondBranchOp>, "SkipForwardingBlocks")
      .add(joinEqualSides, "JoinEqualSides")
      .add(propagateCondition, "PropagateCondition");
}

void SwitchOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(takeKnownCase, "TakeKnownCase")
      .add(dropRedundantCases, "DropRedundantCases")
      .add(skipForwardingBlocks<SwitchOp>, "SkipForwardingBlocks");
}

} // namespace minir::cf
