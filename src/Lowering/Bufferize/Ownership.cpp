// Deciding, while the IR is still on tensors, who owns each buffer.
//
// A tensor *owns* its buffer, except that a function's argument and a constant borrow theirs, and a reshape
// or cast is a *view* of its source. Some uses *take* a buffer: an init, which is updated in place, and
// whatever is returned, yielded or passed to a loop or a block. Invariant: on every path, each owned buffer
// is either taken once or freed once. So
//
//   - a use may take a buffer if that is owned and nothing reads it afterwards; otherwise it takes a clone;
//   - a buffer that no use takes is freed after its last reader.
//
//   %a = tensor.splat %x                   %a = tensor.splat %x
//                                          %copy = buffer.clone %a       %a is read later
//   %b = tensor.insert %y into %a[%i]      %b = tensor.insert %y into %copy[%i]
//   %z = tensor.extract %a[%i]             %z = tensor.extract %a[%i]
//                                          buffer.free %a
//   return %b, %z                          return %b, %z                 takes %b
//
// The last reader is looked for in the owner's block, where an op counts for all that is nested in it. Across
// branches, a buffer is passed on to the blocks that may still read it.
//
// An op that keeps its tensors, as a call may, only reads a buffer if it has no way to hand the tensor on.
// Otherwise the tensor that it is given takes the buffer over, for whoever bufferizes that op later.
#include "Lowering/Models/Models.h"
#include "Lowering/Retype.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/IR/Dominance.h"
#include "minir/IR/IRMapping.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Support/MapVector.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir::lowering {
namespace {

/// Listing every tensor in every block that it lives through would be quadratic. So one that lives through
/// more blocks than this is *lasting*: no use takes it, and it is freed where its definition stops
/// dominating.
constexpr size_t kMaxLiveBlocks = 64;

bool isTensorUse(OpOperand &use) { return isTensor(use.get()); }

bool isAmong(OperandRange operands, OpOperand &use) {
  return !operands.empty() && use.getOperandNumber() - operands.getBeginOperandIndex() < operands.size();
}

/// Whether the op enters exactly one of its regions, and then ends.
bool runsOneRegionOnce(Operation *op) {
  auto branch = dyn_cast<RegionBranchOpInterface>(op);
  auto goesOnlyTo = [&](RegionBranchPoint from, bool parent) {
    SmallVector<RegionSuccessor> successors;
    branch.getSuccessorRegions(from, successors);
    return all_of(successors, [&](RegionSuccessor next) { return next.isParent() == parent; });
  };
  return branch && goesOnlyTo(RegionBranchPoint::parent(), /*parent=*/false) &&
         all_of(op->getRegions(),
                [&](Region &region) { return region.hasOneBlock() && goesOnlyTo(region, /*parent=*/true); });
}

class OwnershipPlanner {
public:
  OwnershipPlanner(MLIRContext *context, function_ref<bool(Operation *)> keepsTensors)
      : builder(context), keepsTensors(keepsTensors) {}
  void renewInits(Operation *op);
  void askSizeEarly(tensor::DimOp op);
  void planRegion(Region &region, ArrayRef<Value> inherited);

  DenseSet<OpOperand *> takers; ///< The uses by ops that keep their tensors which take a buffer.

private:
  using Owners = SetVector<Value>;
  using OwnersByBlock = DenseMap<Block *, Owners>;

  BufferUse getUse(OpOperand &use) const;
  Value getViewed(Value tensor) const;
  Value getOwner(Value tensor);
  bool ownsBuffer(Value value) const;
  void repeatFill(OpOperand &use);
  void splitEdges(Region &region);
  OwnersByBlock findLiveIns(Region &region, OwnersByBlock &lastingOf);
  void shareWaysOut(Region &region, const OwnersByBlock &lastingOf, OwnersByBlock &liveIns);
  void freeLasting(Region &region, const OwnersByBlock &lastingOf);
  void planBlock(Block &block, ArrayRef<Value> owned, const Owners &liveOut);
  void handOver(Operation *op, Owners &dying);
  void planNested(Operation *op, Owners &dying);

  IRRewriter builder;
  function_ref<bool(Operation *)> keepsTensors;
  DenseMap<Value, Value> owners; ///< Of the views that have been asked about.
  DenseSet<Value> lasting;
};

BufferUse OwnershipPlanner::getUse(OpOperand &use) const {
  Operation *op = use.getOwner();
  if (auto bufferizable = dyn_cast<BufferizableOpInterface>(op))
    return bufferizable.getBufferUse(use);
  if (keepsTensors(op)) {
    bool mayHandOn = op->mightHaveTrait<IsTerminator>() && op == &op->getBlock()->back();
    mayHandOn |= any_of(op->getResultTypes(), [](Type type) { return !type.isIntOrIndexOrFloat(); });
    return mayHandOn ? BufferUse::Keep : BufferUse::Read;
  }
  if (auto branch = dyn_cast<RegionBranchOpInterface>(op)) {
    SmallVector<RegionSuccessor> entries;
    branch.getSuccessorRegions(RegionBranchPoint::parent(), entries);
    bool isPassed = any_of(entries, [&](RegionSuccessor entry) {
      return isAmong(branch.getEntrySuccessorOperands(entry), use);
    });
    return isPassed ? BufferUse::Take : BufferUse::Read;
  }
  return op->hasTrait<IsTerminator>() ? BufferUse::Take : BufferUse::Read;
}

/// Null if `tensor` is no view.
Value OwnershipPlanner::getViewed(Value tensor) const {
  auto op = tensor.getDefiningOp<BufferizableOpInterface>();
  if (op && op.getNumResults() == 1)
    for (OpOperand &use : make_filter_range(op->getOpOperands(), isTensorUse))
      if (op.getBufferUse(use) == BufferUse::View)
        return use.get();
  return nullptr;
}

/// The tensor that `tensor` is a view of, or itself.
Value OwnershipPlanner::getOwner(Value tensor) {
  SmallVector<Value> chain;
  while (!owners.contains(tensor)) {
    Value viewed = getViewed(tensor);
    owners[tensor] = viewed ? viewed : tensor;
    chain.push_back(tensor);
    tensor = owners.lookup(tensor);
  }
  Value owner = owners.lookup(tensor);
  for (Value view : chain)
    owners[view] = owner;
  return owner;
}

bool OwnershipPlanner::ownsBuffer(Value value) const {
  if (!isTensor(value))
    return false;
  if (auto op = value.getDefiningOp<BufferizableOpInterface>())
    return !getViewed(value) && op.ownsBuffer(cast<OpResult>(value));
  if (Operation *op = value.getDefiningOp())
    return !keepsTensors(op);
  Operation *parent = value.getParentBlock()->getParentOp();
  return !value.getParentBlock()->isEntryBlock() ||
         !(isa<FunctionOpInterface>(parent) || keepsTensors(parent));
}

// Three rewrites that leave fewer clones.

/// A shared fill is cheaper to repeat than to copy, and then stands next to the op that needs it.
void OwnershipPlanner::repeatFill(OpOperand &use) {
  auto fill = use.get().getDefiningOp<linalg::FillOp>();
  if (!fill || !fill.getDpsInits()[0].getDefiningOp<tensor::EmptyOp>())
    return;
  IRMapping copies;
  builder.clone(*fill.getDpsInits()[0].getDefiningOp(), copies);
  use.set(builder.clone(*fill, copies)->getResult(0));
}

/// A tensor of its own, made as late as possible, serves as well as a shared one whose elements do not
/// matter.
void OwnershipPlanner::renewInits(Operation *op) {
  builder.setInsertionPoint(op);
  At at{builder, op->getLoc()};
  for (OpOperand &use : op->getOpOperands()) {
    auto type = dyn_cast<RankedTensorType>(use.get().getType());
    BufferUse kind = type ? getUse(use) : BufferUse::Read;
    auto empty = use.get().getDefiningOp<tensor::EmptyOp>();
    if (empty && (kind == BufferUse::Take || kind == BufferUse::Overwrite))
      use.set(builder.clone(*empty)->getResult(0));
    else if (kind == BufferUse::Overwrite)
      use.set(at.create<tensor::EmptyOp>(type, selectDynamicSizes(type, at.sizes(use.get()))));
    else if (kind == BufferUse::Take)
      repeatFill(use);
  }
}

/// A size that is asked where the tensor is made does not keep its buffer alive.
void OwnershipPlanner::askSizeEarly(tensor::DimOp op) {
  TensorType type = op.getSource().getType();
  int64_t dim = op.getConstantIndex().value_or(-1);
  if (!type.hasRank() || dim < 0 || dim >= type.getRank())
    return;
  builder.setInsertionPointAfterValue(op.getSource());
  auto empty = op.getSource().getDefiningOp<tensor::EmptyOp>();
  builder.replaceOp(op, empty && type.isDynamicDim(dim) ? empty.getDynamicSize(dim)
                                                        : At{builder, op.getLoc()}.size(op.getSource(), dim));
}

// Between blocks.

/// Gives each edge of a branch with several a block of its own, where what that edge needs can be done.
void OwnershipPlanner::splitEdges(Region &region) {
  for (Block &block : region) {
    auto branch = block.empty() ? nullptr : dyn_cast<BranchOpInterface>(&block.back());
    for (unsigned i = 0; branch && branch->getNumSuccessors() > 1 && i < branch->getNumSuccessors(); ++i) {
      Block *edge = builder.createBlock(&region, region.end());
      builder.create<cf::BranchOp>(branch.getLoc(), OperandRange(branch.getSuccessorOperands(i)),
                                   branch->getSuccessor(i));
      branch.getSuccessorOperands(i).assign(ValueRange());
      branch->setSuccessor(edge, i);
    }
  }
}

/// For each block, the owners from other blocks of the region that it or a later block reads. The lasting
/// ones are listed by the block that defines them instead.
OwnershipPlanner::OwnersByBlock OwnershipPlanner::findLiveIns(Region &region, OwnersByBlock &lastingOf) {
  MapVector<Value, SmallVector<Block *, 2>> readers;
  for (Block &block : drop_begin(region)) {
    block.walk([&](Operation *op) {
      for (OpOperand &use : make_filter_range(op->getOpOperands(), isTensorUse))
        if (Value owner = getOwner(use.get()); owner.getParentRegion() == &region && ownsBuffer(owner))
          readers[owner].push_back(&block);
    });
  }
  OwnersByBlock liveIns;
  for (auto &[owner, pending] : readers) {
    SetVector<Block *> live;
    while (!pending.empty() && live.size() <= kMaxLiveBlocks)
      if (Block *next = pending.pop_back_val(); next != owner.getParentBlock() && live.insert(next))
        append_range(pending, next->getPredecessors());
    if (live.size() > kMaxLiveBlocks) {
      lasting.insert(owner);
      lastingOf[owner.getParentBlock()].insert(owner);
      continue;
    }
    for (Block *block : live)
      liveIns[block].insert(owner);
  }
  return liveIns;
}

/// The blocks that define lasting tensors, as a part of the dominator tree.
class LastingTree {
public:
  LastingTree(Region &region, function_ref<bool(Block *)> isMember)
      : blocks(dominance.getBlocksInTreeOrder(region)) {
    for (Block *block : blocks) {
      above[block] = nearest.lookup(dominance.getImmediateDominator(block));
      nearest[block] = isMember(block) ? block : above.lookup(block);
    }
  }
  /// The members that `block` leaves behind run from here, by getAbove(), up to but without getEnd(). A jump
  /// leaves those that dominate it but not its target. An exit leaves them all.
  Block *getFirstLeft(Block *block) const { return nearest.lookup(block); }
  Block *getAbove(Block *block) const { return above.lookup(block); }
  Block *getEnd(Block *block) const {
    return block->hasNoSuccessors() ? nullptr : getAbove(block->getSuccessor(0));
  }
  ArrayRef<Block *> getBlocks() const { return blocks; }

private:
  DominanceInfo dominance;
  SmallVector<Block *> blocks;
  DenseMap<Block *, Block *> nearest, above;
};

/// To free each lasting tensor at each return would be quadratic. So all that leave a member of the tree for
/// one target, or by a return, go through one block, where its tensors are freed. That leads to the next
/// member's.
void OwnershipPlanner::shareWaysOut(Region &region, const OwnersByBlock &lastingOf, OwnersByBlock &liveIns) {
  LastingTree tree(region, [&](Block *block) { return lastingOf.contains(block); });
  DenseMap<std::pair<Block *, Block *>, Block *> ways; // By the member and the target.
  for (Block *block : tree.getBlocks()) {
    Operation *exit = &block->back();
    if (!isa<cf::BranchOp>(exit) && !exit->hasTrait<ReturnLike>())
      continue;
    Block *target = block->hasNoSuccessors() ? nullptr : block->getSuccessor(0), *end = tree.getEnd(block);
    for (Block *left = tree.getFirstLeft(block); left != end; left = tree.getAbove(left)) {
      auto [way, isNew] = ways.try_emplace({left, target}, nullptr);
      if (isNew)
        way->second = builder.createBlock(&region, region.end(), exit->getOperandTypes(),
                                          SmallVector<Location>(exit->getNumOperands(), exit->getLoc()));
      builder.setInsertionPoint(exit);
      builder.create<cf::BranchOp>(exit->getLoc(), exit->getOperands(), way->second);
      if (!isNew) {
        exit->erase();
        break;
      }
      exit->moveBefore(way->second, way->second->end());
      exit->setOperands(way->second->getArguments());
      Owners passedOn = liveIns.lookup(target);
      liveIns[way->second] = passedOn;
    }
  }
}

void OwnershipPlanner::freeLasting(Region &region, const OwnersByBlock &lastingOf) {
  LastingTree tree(region, [&](Block *block) { return lastingOf.contains(block); });
  for (Block *block : tree.getBlocks()) {
    builder.setInsertionPoint(&block->back());
    for (Block *left = tree.getFirstLeft(block); left != tree.getEnd(block); left = tree.getAbove(left))
      for (Value owner : lastingOf.find(left)->second)
        builder.create<buffer::FreeOp>(owner.getLoc(), owner);
  }
}

// Within a block.

/// Lets the uses of `op` take what they may of the buffers that are `dying` with it, and clones the others.
void OwnershipPlanner::handOver(Operation *op, Owners &dying) {
  auto onlyReads = [&](OpOperand &use) {
    return getUse(use) == BufferUse::Read || getUse(use) == BufferUse::View;
  };
  DenseSet<Value> available(dying.begin(), dying.end()), taken;
  op->walk([&](Operation *user) {
    for (OpOperand &use : make_filter_range(user->getOpOperands(), isTensorUse))
      if (user != op || onlyReads(use))
        available.erase(getOwner(use.get()));
  });
  builder.setInsertionPoint(op);
  for (OpOperand &use : make_filter_range(op->getOpOperands(), isTensorUse)) {
    Value owner = getOwner(use.get());
    if (onlyReads(use) || (getUse(use) == BufferUse::Keep && !ownsBuffer(owner)))
      continue;
    if (keepsTensors(op))
      takers.insert(&use);
    if (available.erase(owner))
      taken.insert(owner);
    else
      use.set(builder.create<buffer::CloneOp>(op->getLoc(), use.get()));
  }
  dying.remove_if([&](Value owner) { return taken.contains(owner); });
}

/// If exactly one region runs, once, each inherits the buffers that die with the op.
void OwnershipPlanner::planNested(Operation *op, Owners &dying) {
  SmallVector<Value> inherited;
  if (!dying.empty() && runsOneRegionOnce(op)) {
    append_range(inherited, dying);
    dying.clear();
  }
  for (Region &region : op->getRegions())
    planRegion(region, inherited);
}

void OwnershipPlanner::planBlock(Block &block, ArrayRef<Value> owned, const Owners &liveOut) {
  DenseMap<Value, Operation *> lastReaders;
  for (Operation &op : block) {
    op.walk([&](Operation *user) {
      for (OpOperand &use : make_filter_range(user->getOpOperands(), isTensorUse))
        lastReaders[getOwner(use.get())] = &op;
    });
  }
  DenseMap<Operation *, Owners> dyingWith;
  auto own = [&](Value value) {
    if (!ownsBuffer(value) || liveOut.contains(value) || lasting.contains(value))
      return;
    if (Operation *reader = lastReaders.lookup(value))
      dyingWith[reader].insert(value);
    else
      builder.create<buffer::FreeOp>(value.getLoc(), value);
  };

  auto ops = map_to_vector(block, [](Operation &op) { return &op; });
  builder.setInsertionPointToStart(&block);
  for_each(owned, own);
  for_each(block.getArguments(), own);
  for (Operation *op : ops) {
    Owners dying = dyingWith.lookup(op);
    handOver(op, dying);
    planNested(op, dying);
    builder.setInsertionPointAfter(op);
    for (Value owner : dying)
      builder.create<buffer::FreeOp>(op->getLoc(), owner);
    for_each(op->getResults(), own);
  }
}

void OwnershipPlanner::planRegion(Region &region, ArrayRef<Value> inherited) {
  auto findTensor = [](Operation *op) {
    return worksOnTensors(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  if (region.empty() || (!region.hasOneBlock() && !region.walk(findTensor).wasInterrupted()))
    return;
  splitEdges(region);
  OwnersByBlock lastingOf, liveIns = findLiveIns(region, lastingOf), liveOuts;
  if (!lastingOf.empty())
    shareWaysOut(region, lastingOf, liveIns);
  for (Block &block : region)
    for (Block *successor : block.getSuccessors())
      for (Value owner : liveIns[successor])
        liveOuts[&block].insert(owner);
  // All predecessors pass on the same: a block with several is the only successor of each.
  for (Block &block : region) {
    Owners passedOn = block.isEntryBlock() ? Owners() : liveOuts.lookup(*block.pred_begin());
    planBlock(block, block.isEntryBlock() ? inherited : passedOn.getArrayRef(), liveOuts[&block]);
  }
  if (!lastingOf.empty())
    freeLasting(region, lastingOf);
}

} // namespace

DenseSet<OpOperand *> planOwnership(ModuleOp module, function_ref<bool(Operation *)> keepsTensors) {
  IRRewriter rewriter(module.getContext());
  OwnershipPlanner planner(module.getContext(), keepsTensors);
  module.getBody()->walk([&](Operation *op) { planner.renewInits(op); });
  module.walk([&](tensor::DimOp op) { planner.askSizeEarly(op); });
  (void)eraseDeadOps(rewriter, module->getRegions());
  planner.planRegion(module.getBodyRegion(), {});
  return std::move(planner.takers);
}

} // namespace minir::lowering
