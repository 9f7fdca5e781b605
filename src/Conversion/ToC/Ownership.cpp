// The first half of --bufferize: deciding, while the IR is still on tensors, who owns each buffer.
//
// A tensor *owns* its buffer, except that a function's argument and a constant borrow theirs, and a reshape
// or cast is a *view* of its source. Some uses *take* a buffer: an init, which is updated in place, and
// whatever is returned, yielded or passed to a loop or a block. Invariant: on every path, each owned buffer
// is either taken once or freed once. So
//
//   - a use may take a buffer if that is owned and nothing reads it afterwards; otherwise it takes a clone;
//   - a buffer that no use takes is freed after its last reader.
//
// The last reader is looked for in the owner's block, where an op counts for all that is nested in it. Across
// branches, a buffer is passed on to the blocks that may still read it.
#include "Conversion/ToC/Lowering.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"
#include "minir/Transforms/RegionUtils.h"

namespace minir::lowering {
namespace {

bool isTensor(Value value) { return isa<TensorType>(value.getType()); }
bool isView(Operation *op) {
  return isa_and_present<tensor::CastOp, tensor::ReassociativeReshapeOp, tensor::ReshapeOp>(op);
}

/// Sizes are kept beside the buffer, and outlive it.
bool needsBuffer(OpOperand &use) {
  return isTensor(use.get()) && !isa<tensor::DimOp, tensor::RankOp>(use.getOwner());
}

bool takesBuffer(OpOperand &use) {
  Operation *op = use.getOwner();
  if (auto destinationStyle = dyn_cast<DestinationStyleOpInterface>(op))
    return destinationStyle.isDpsInit(&use);
  return op->hasTrait<IsTerminator>() || isa<scf::ForOp, scf::WhileOp>(op);
}

/// Whether the op makes the same of any tensor of this shape.
bool ignoresElements(OpOperand &use) {
  auto structured = dyn_cast<linalg::LinalgOp>(use.getOwner());
  return isa<linalg::SoftmaxOp>(use.getOwner()) ||
         (structured && !structured.payloadUsesValueFromOperand(&use) && structured.isInitFullyWritten(&use));
}

/// Rewrites that leave fewer cases, and fewer clones.
void prepareForOwnership(Operation *op, RewriterBase &builder) {
  builder.setInsertionPoint(op);
  At at{builder, op->getLoc()};
  for (OpOperand &use : op->getOpOperands()) {
    auto type = dyn_cast<RankedTensorType>(use.get().getType());
    if (!type || !takesBuffer(use))
      continue;
    // A tensor of its own, made as late as possible, serves as well as one that is shared.
    if (use.get().getDefiningOp<tensor::EmptyOp>() || ignoresElements(use))
      use.set(at.create<tensor::EmptyOp>(type, selectDynamicSizes(type, at.sizes(use.get()))));
  }

  if (auto select = dyn_cast<arith::SelectOp>(op);
      select && isTensor(select) && !isTensor(select.getCondition())) {
    auto branch = at.create<scf::IfOp>(op->getResultTypes(), select.getCondition(), /*withElseRegion=*/true);
    branch.getThenBodyBuilder().create<scf::YieldOp>(at.loc, ValueRange(select.getTrueValue()));
    branch.getElseBodyBuilder().create<scf::YieldOp>(at.loc, ValueRange(select.getFalseValue()));
    builder.replaceOp(op, branch->getResults());
  } else if (auto constant = dyn_cast<arith::ConstantOp>(op); constant && isTensor(constant)) {
    // A large splat is filled in at run time, rather than spelled out.
    constexpr int64_t kMaxSpelledSplat = 1024;
    auto splat = dyn_cast<SplatElementsAttr>(constant.getValue());
    if (!splat || splat.getType().tryGetNumElements().value_or(INT64_MAX) <= kMaxSpelledSplat ||
        !splat.getElementType().isIntOrIndexOrFloat())
      return;
    Type type = splat.getElementType();
    Type signless = type.isInteger() ? builder.getIntegerType(type.getIntOrFloatBitWidth()) : type;
    Value element = at.create<arith::ConstantOp>(splat.bitcast(signless).getSplatValue<TypedAttr>());
    element = at.fold<UnrealizedConversionCastOp>(TypeRange(type), ValueRange(element));
    builder.replaceOpWithNewOp<tensor::SplatOp>(op, element, constant.getType());
  }
}

class OwnershipPlanner {
public:
  explicit OwnershipPlanner(MLIRContext *context) : builder(context) {}
  void planRegion(Region &region, ArrayRef<Value> inherited);

private:
  using Owners = SetVector<Value>;

  Value getOwner(Value tensor);
  bool ownsBuffer(Value value);
  void splitEdges(Region &region);
  DenseMap<Block *, Owners> findLiveIns(Region &region);
  void planBlock(Block &block, ArrayRef<Value> owned, const Owners &liveOut);
  void handOver(Operation *op, Owners &dying);
  void planNested(Operation *op, Owners &dying);

  IRRewriter builder;
  DenseMap<Value, Value> viewed;
};

/// The tensor that `tensor` is a view of, or itself.
Value OwnershipPlanner::getOwner(Value tensor) {
  SmallVector<Value> views;
  while (isView(tensor.getDefiningOp())) {
    views.push_back(tensor);
    tensor = viewed.contains(tensor) ? viewed.lookup(tensor) : tensor.getDefiningOp()->getOperand(0);
  }
  for (Value view : views)
    viewed[view] = tensor;
  return tensor;
}

bool OwnershipPlanner::ownsBuffer(Value value) {
  if (Operation *op = value.getDefiningOp())
    return isTensor(value) && !isView(op) && !isa<arith::ConstantOp>(op);
  Block *block = value.getParentBlock();
  return isTensor(value) && !(block->isEntryBlock() && isa<func::FuncOp>(block->getParentOp()));
}

/// Gives each edge of a branch with several a block of its own, where what that edge needs can be done.
void OwnershipPlanner::splitEdges(Region &region) {
  for (Block &block : region) {
    auto branch = dyn_cast<BranchOpInterface>(&block.back());
    for (unsigned i = 0; branch && branch->getNumSuccessors() > 1 && i < branch->getNumSuccessors(); ++i) {
      Block *edge = builder.createBlock(&region, region.end());
      builder.create<cf::BranchOp>(branch.getLoc(), OperandRange(branch.getSuccessorOperands(i)),
                                   branch->getSuccessor(i));
      branch.getSuccessorOperands(i).assign(ValueRange());
      branch->setSuccessor(edge, i);
    }
  }
}

/// For each block, the owners from other blocks of the region that it or a later block reads.
DenseMap<Block *, OwnershipPlanner::Owners> OwnershipPlanner::findLiveIns(Region &region) {
  DenseMap<Block *, Owners> liveIns;
  for (Block &block : drop_begin(region)) {
    block.walk([&](Operation *op) {
      for (OpOperand &use : make_filter_range(op->getOpOperands(), needsBuffer)) {
        Value owner = getOwner(use.get());
        if (owner.getParentRegion() != &region || !ownsBuffer(owner))
          continue;
        for (SmallVector<Block *> pending = {&block}; !pending.empty();)
          if (Block *next = pending.pop_back_val();
              next != owner.getParentBlock() && liveIns[next].insert(owner))
            append_range(pending, next->getPredecessors());
      }
    });
  }
  return liveIns;
}

/// Lets the uses of `op` take what they may of the buffers that are `dying` with it, and clones the others.
void OwnershipPlanner::handOver(Operation *op, Owners &dying) {
  DenseSet<Value> available(dying.begin(), dying.end()), taken;
  op->walk([&](Operation *user) {
    for (OpOperand &use : user->getOpOperands())
      if (needsBuffer(use) && (user != op || !takesBuffer(use)))
        available.erase(getOwner(use.get()));
  });
  builder.setInsertionPoint(op);
  for (OpOperand &use : op->getOpOperands()) {
    if (!needsBuffer(use) || !takesBuffer(use))
      continue;
    if (Value owner = getOwner(use.get()); available.erase(owner))
      taken.insert(owner);
    else
      use.set(builder.create<buffer::CloneOp>(op->getLoc(), use.get()));
  }
  dying.remove_if([&](Value owner) { return taken.contains(owner); });
}

/// Exactly one region of an `if` or a switch runs, once, so each inherits the buffers that die with the op.
void OwnershipPlanner::planNested(Operation *op, Owners &dying) {
  SmallVector<Value> inherited;
  if (auto branch = dyn_cast<scf::IfOp>(op); (branch && branch.elseBlock()) || isa<scf::IndexSwitchOp>(op)) {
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
      for (OpOperand &use : make_filter_range(user->getOpOperands(), needsBuffer))
        lastReaders[getOwner(use.get())] = &op;
    });
  }
  DenseMap<Operation *, Owners> dyingWith;
  auto own = [&](Value value) {
    if (!ownsBuffer(value) || liveOut.contains(value))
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
  if (region.empty())
    return;
  splitEdges(region);
  DenseMap<Block *, Owners> liveIns = findLiveIns(region), liveOuts;
  for (Block &block : region)
    for (Block *successor : block.getSuccessors())
      for (Value owner : liveIns[successor])
        liveOuts[&block].insert(owner);
  // All predecessors pass on the same: a block with several is the only successor of each.
  for (Block &block : region) {
    Owners passedOn = block.isEntryBlock() ? Owners() : liveOuts.lookup(*block.pred_begin());
    planBlock(block, block.isEntryBlock() ? inherited : passedOn.getArrayRef(), liveOuts[&block]);
  }
}

} // namespace

void planOwnership(func::FuncOp function) {
  IRRewriter rewriter(function.getContext());
  (void)eraseUnreachableBlocks(rewriter, function->getRegions());
  function.getBody().walk([&](Operation *op) { prepareForOwnership(op, rewriter); });
  (void)eraseDeadOps(rewriter, function->getRegions());
  OwnershipPlanner(function.getContext()).planRegion(function.getBody(), {});
}

} // namespace minir::lowering
