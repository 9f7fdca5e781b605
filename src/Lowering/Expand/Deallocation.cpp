// --ownership-based-buffer-deallocation: frees the buffers that nothing frees yet.
//
// Memrefs that may share a buffer form a *group*: a view and its source, a value and the block argument that
// it is passed to. A group with a memref.dealloc is someone's business already, as all are that --bufferize
// makes. In any other, one memref at a time *owns* each buffer: at first the allocation, or the result of a
// call. At the end of a block, an owner hands its buffer to the first memref that lives on and has the same
// address, or else frees it:
//
//   %r = scf.if %c {
//     %a = memref.alloc()
//     scf.yield %a                 %a hands over: the flag of %r is set
//   } else {
//     scf.yield %argument          nobody owns this: the flag is cleared
//   }
//   ...                            if the flag is set, free %r
//
// The flags are variables on the stack, so no op needs more operands or results. What a function returns and
// does not own is cloned, because its caller will free it.
#include "Lowering/At.h"
#include "minir/Analysis/Liveness.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Lowering/Expansions.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/IR/Matchers.h"
#include "minir/Interfaces/FunctionInterfaces.h"
#include "minir/Support/MapVector.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {
namespace {

bool isMemRef(Value value) { return isa<BaseMemRefType>(value.getType()); }

bool isNewBuffer(Value value) {
  return isMemRef(value) &&
         isa_and_present<memref::AllocOp, bufferization::CloneOp, CallOpInterface>(value.getDefiningOp());
}

/// For each memref operand that `op` passes on, the block arguments or results that may receive it.
using Handovers = MapVector<OpOperand *, SmallVector<Value, 2>>;

Handovers findHandovers(Operation *op) {
  Handovers handovers;
  auto add = [&](OperandRange sent, ValueRange received) {
    for (size_t i = 0; i < sent.size(); ++i)
      if (isMemRef(sent[i]))
        handovers[&op->getOpOperand(sent.getBeginOperandIndex() + i)].push_back(received[i]);
  };
  SmallVector<RegionSuccessor> successors;
  auto parent = dyn_cast<RegionBranchOpInterface>(op->getParentOp());
  if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (unsigned i = 0; i < op->getNumSuccessors(); ++i)
      add(branch.getSuccessorOperands(i), op->getSuccessor(i)->getArguments());
  } else if (auto exit = dyn_cast<RegionBranchTerminatorOpInterface>(op); exit && parent) {
    parent.getSuccessorRegions(op->getParentRegion(), successors);
    for (RegionSuccessor next : successors)
      add(exit.getSuccessorOperands(next), next.getSuccessorInputs());
  } else if (auto entry = dyn_cast<RegionBranchOpInterface>(op)) {
    entry.getSuccessorRegions(RegionBranchPoint::parent(), successors);
    for (RegionSuccessor next : successors)
      add(entry.getEntrySuccessorOperands(next), next.getSuccessorInputs());
  }
  return handovers;
}

class Deallocator {
public:
  explicit Deallocator(FunctionOpInterface function) : function(function), builder(function.getContext()) {}
  LogicalResult run();

private:
  struct Owner {
    Value memref, condition;
  };

  Value getGroup(Value memref);
  void findGroups(Operation *op);
  bool needsFreeing(Value memref) { return isMemRef(memref) && open.contains(getGroup(memref)); }
  LogicalResult checkTraceable(Operation *op);
  void splitEdges(Block &block);

  Value getFlag(Value memref);
  Value haveSameBuffer(Value a, Value b, const At &at);
  Value handOver(MutableArrayRef<Owner> owners, Value heir, const At &at);
  void cloneUnlessOwned(OpOperand &returned, Value isOwned, const At &at);
  void finishBlock(Block &block, const Liveness &liveness);

  FunctionOpInterface function;
  OpBuilder builder;
  DenseMap<Value, Value> leaders; ///< A step toward the memref that stands for the group.
  /// By their leaders: the groups that are freed already, those that this pass frees, and those in which
  /// control flow decides what a memref is.
  DenseSet<Value> managed, open, merging;
  DenseMap<Value, Value> flags;
};

Value Deallocator::getGroup(Value memref) {
  Value leader = memref;
  while (Value next = leaders.lookup(leader))
    leader = next;
  while (memref != leader)
    memref = std::exchange(leaders[memref], leader);
  return leader;
}

void Deallocator::findGroups(Operation *op) {
  auto join = [&](Value a, Value b) {
    Value first = getGroup(a), second = getGroup(b);
    if (first != second)
      leaders[first] = second;
  };
  for (auto &[sent, receivers] : findHandovers(op))
    for (Value receiver : receivers)
      join(sent->get(), receiver);
  for (Value result : op->getResults()) {
    if (!isMemRef(result) || isNewBuffer(result) || isa<RegionBranchOpInterface, memref::LoadOp>(op))
      continue;
    ValueRange operands = op->getOperands();
    for (Value source : isa<ViewLikeOpInterface>(op) ? operands.take_front(1) : operands)
      if (isMemRef(source))
        join(result, source);
  }
}

/// The pass must see every way in which a buffer lives on, and be able to take its address.
LogicalResult Deallocator::checkTraceable(Operation *op) {
  Handovers handovers = findHandovers(op);
  for (OpOperand &use : op->getOpOperands()) {
    if (!needsFreeing(use.get()))
      continue;
    bool isPassed = handovers.contains(&use),
         isReturned = op->getParentOp() == function && op->hasTrait<ReturnLike>();
    bool isStored = isa<memref::StoreOp>(op) && use.getOperandNumber() == 0;
    if (isStored || isa<bufferization::ToTensorOp>(op) ||
        (op->hasTrait<IsTerminator>() && !isPassed && !isReturned))
      return op->emitOpError("lets a buffer escape, so it is not known when that can be freed");
    bool hasOtherAddress = isa<memref::ViewOp>(op) || !hasStrides(use.get().getType());
    if (hasOtherAddress && merging.contains(getGroup(use.get())))
      return op->emitOpError("has a byte view, or a memref without strides, whose buffer cannot be told from "
                             "others; free it with memref.dealloc");
  }
  return success();
}

/// What is freed differs from edge to edge, so each gets a block.
void Deallocator::splitEdges(Block &block) {
  auto branch = block.empty() ? nullptr : dyn_cast<BranchOpInterface>(&block.back());
  for (unsigned i = 0; branch && branch->getNumSuccessors() > 1 && i < branch->getNumSuccessors(); ++i) {
    Block *edge = builder.createBlock(block.getParent(), block.getParent()->end());
    builder.create<cf::BranchOp>(branch.getLoc(), OperandRange(branch.getSuccessorOperands(i)),
                                 branch->getSuccessor(i));
    branch.getSuccessorOperands(i).assign(ValueRange());
    branch->setSuccessor(edge, i);
  }
}

Value Deallocator::getFlag(Value memref) {
  Value &flag = flags[memref];
  if (!flag)
    flag = OpBuilder::atBlockBegin(&function.front())
               .create<memref::AllocaOp>(memref.getLoc(), MemRefType::get({}, builder.getI1Type()));
  return flag;
}

Value Deallocator::haveSameBuffer(Value a, Value b, const At &at) {
  Value first = getUnderlyingBuffer(a), second = getUnderlyingBuffer(b);
  if (first == second || (isNewBuffer(first) && isNewBuffer(second)) || getGroup(a) != getGroup(b))
    return at.truth(first == second);
  Value address = at.create<memref::ExtractAlignedPointerAsIndexOp>(a);
  return at.compare(CmpIPredicate::eq, address, at.create<memref::ExtractAlignedPointerAsIndexOp>(b));
}

/// Takes the buffer of `heir` from whichever of `owners` has it, and gives whether one had.
Value Deallocator::handOver(MutableArrayRef<Owner> owners, Value heir, const At &at) {
  Value inherits = at.truth(false);
  for (Owner &owner : owners) {
    if (getGroup(owner.memref) != getGroup(heir) || matchPattern(owner.condition, m_Zero()))
      continue;
    Value isSame = haveSameBuffer(owner.memref, heir, at);
    inherits = at.either(inherits, at.both(owner.condition, isSame));
    owner.condition = at.both(owner.condition, at.negate(isSame));
  }
  return inherits;
}

void Deallocator::cloneUnlessOwned(OpOperand &returned, Value isOwned, const At &at) {
  Value memref = returned.get();
  if (matchPattern(isOwned, m_One()))
    return;
  auto choice = at.create<scf::IfOp>(memref.getType(), isOwned, /*withElseRegion=*/true);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(choice.thenBlock());
  at.create<scf::YieldOp>(memref);
  builder.setInsertionPointToEnd(choice.elseBlock());
  at.create<scf::YieldOp>(Value(at.create<bufferization::CloneOp>(memref)));
  returned.set(choice.getResult(0));
}

void Deallocator::finishBlock(Block &block, const Liveness &liveness) {
  // Values of enclosing regions stay with the block around, and those of this one go from block to block.
  auto getLive = [&](const DenseSet<Value> &values) {
    SmallVector<Value> live;
    for (Value value : values)
      if (needsFreeing(value) && value.getParentRegion() == block.getParent())
        live.push_back(value);
    sort(live, [](Value a, Value b) { return a.getId() < b.getId(); });
    return live;
  };
  Operation *terminator = &block.back();
  At at{builder, terminator->getLoc()};
  auto ops = map_to_vector(block, [](Operation &op) { return &op; });

  SmallVector<Owner> owners;
  auto receive = [&](Value memref) { owners.push_back({memref, at.element(getFlag(memref), {})}); };
  builder.setInsertionPointToStart(&block);
  if (!block.isEntryBlock()) {
    // All predecessors pass on the same: a block with several is the only successor of each.
    if (!block.hasNoPredecessors())
      for_each(getLive(liveness.getLiveOut(*block.pred_begin())), receive);
    for_each(make_filter_range(block.getArguments(), [&](Value each) { return needsFreeing(each); }),
             receive);
  } else {
    for_each(make_filter_range(block.getArguments(), [&](Value each) { return flags.contains(each); }),
             receive);
  }
  for (Operation *op : drop_end(ops)) {
    builder.setInsertionPoint(op);
    for (auto &[sent, receivers] : findHandovers(op))
      for (Value receiver : make_filter_range(receivers, [&](Value each) { return needsFreeing(each); }))
        at.create<memref::StoreOp>(at.truth(false), getFlag(receiver), ValueRange());
    builder.setInsertionPointAfter(op);
    for (Value result : op->getResults()) {
      if (isNewBuffer(result) && needsFreeing(result))
        owners.push_back({result, at.truth(true)});
      else if (isa<RegionBranchOpInterface>(op) && needsFreeing(result))
        receive(result);
    }
  }

  builder.setInsertionPoint(terminator);
  auto passOn = [&](Value heir, ArrayRef<Value> receivers) {
    Value inherits = handOver(owners, heir, at);
    for (Value receiver : receivers)
      at.create<memref::StoreOp>(inherits, getFlag(receiver), ValueRange());
  };
  if (terminator->hasSuccessors())
    for (Value live : getLive(liveness.getLiveOut(&block)))
      passOn(live, live);
  for (auto &[sent, receivers] : findHandovers(terminator))
    if (needsFreeing(sent->get()))
      passOn(sent->get(), receivers);
  if (terminator->getParentOp() == function && terminator->hasTrait<ReturnLike>())
    for (OpOperand &use : terminator->getOpOperands())
      if (isMemRef(use.get()) && !managed.contains(getGroup(use.get())))
        cloneUnlessOwned(use, handOver(owners, use.get(), at), at);

  for (Owner owner : owners) {
    at.when(owner.condition, [&] {
      bool isWhole = owner.memref.getDefiningOp<memref::AllocOp>() || !hasStrides(owner.memref.getType());
      at.create<memref::DeallocOp>(
          isWhole ? owner.memref : at.create<memref::ExtractStridedMetadataOp>(owner.memref).getBaseBuffer());
    });
  }
}

LogicalResult Deallocator::run() {
  Region &body = function.getFunctionBody();
  body.walk([&](Operation *op) { findGroups(op); });
  body.walk([&](memref::DeallocOp op) { managed.insert(getGroup(op.getMemref())); });
  body.walk([&](Operation *op) {
    for (Value result : op->getResults()) {
      if (isNewBuffer(result) && !managed.contains(getGroup(result)))
        open.insert(getGroup(result));
      if (isMemRef(result) && isa<arith::SelectOp>(op))
        merging.insert(getGroup(result));
    }
    for (auto &[sent, receivers] : findHandovers(op))
      merging.insert(getGroup(sent->get()));
  });
  if (body.walk([&](Operation *op) { return WalkResult(checkTraceable(op)); }).wasInterrupted())
    return failure();

  auto listBlocks = [&] {
    SmallVector<Block *> blocks;
    function.walk([&](Operation *op) {
      for (Block &block : op->getBlocks())
        if (block.mightHaveTerminator())
          blocks.push_back(&block);
    });
    return blocks;
  };
  if (!open.empty())
    for (Block *block : listBlocks())
      splitEdges(*block);
  body.walk([&](Operation *op) {
    for (auto &[sent, receivers] : findHandovers(op))
      if (needsFreeing(sent->get()))
        for_each(receivers, [&](Value receiver) { getFlag(receiver); });
  });
  Liveness liveness(function);
  for (Block *block : listBlocks())
    finishBlock(*block, liveness);
  return success();
}

struct DeallocationPass : PassWrapper<DeallocationPass, OperationPass<>> {
  StringRef getName() const override { return getArgument(); }
  StringRef getArgument() const override { return "ownership-based-buffer-deallocation"; }
  StringRef getDescription() const override { return "Free each buffer that nothing frees yet"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<bufferization::BufferizationDialect, cf::ControlFlowDialect, memref::MemRefDialect,
                    scf::SCFDialect>();
  }
  void runOnOperation() override {
    getOperation()->walk([&](FunctionOpInterface function) {
      if (!function.isExternal() && failed(Deallocator(function).run()))
        signalPassFailure();
    });
  }
};

} // namespace
} // namespace minir::lowering

std::unique_ptr<minir::Pass> minir::bufferization::createOwnershipBasedBufferDeallocationPass() {
  return std::make_unique<lowering::DeallocationPass>();
}
