// What the ops of the bufferization dialect ask of a buffer. Each tensor gets a contiguous one of its own in
// the default memory space, so a request is either put in those terms, or refused.
#include "Lowering/At.h"
#include "Lowering/Lowering.h"
#include "Lowering/Retype.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"
#include "minir/Dialect/Bufferization/IR/Bufferization.h"
#include "minir/Interfaces/FunctionInterfaces.h"

namespace minir::lowering {

using bufferization::MaterializeInDestinationOp, bufferization::ToBufferOp, bufferization::ToTensorOp;

/// The tensors whose buffer `tensor` may have, or lie in, where nothing is copied.
static SmallVector<Value> getBufferSources(Value tensor) {
  Operation *op = tensor.getDefiningOp();
  if (auto inPlace = dyn_cast_or_null<DestinationStyleOpInterface>(op))
    return {inPlace.getTiedOpOperand(cast<OpResult>(tensor))->get()};
  if (isa_and_present<tensor::CastOp, tensor::ExtractSliceOp, tensor::ReshapeOp,
                      tensor::ReassociativeReshapeOp>(op))
    return {op->getOperand(0)};
  if (op && !isa<arith::SelectOp>(op) && !onlyPassesValues(op->getName()))
    return {};

  SmallVector<Value> sources;
  auto addOperands = [&](Operation *sender) {
    append_range(sources, make_filter_range(sender->getOperands(), isTensor));
  };
  if (Block *block = tensor.getParentBlock(); !op && !block->isEntryBlock()) {
    for (Block *predecessor : block->getPredecessors())
      addOperands(predecessor->getTerminator());
    return sources;
  }
  op = op ? op : tensor.getParentBlock()->getParentOp();
  addOperands(op);
  for (Block &block : op->getBlocks())
    if (!isa<FunctionOpInterface>(op) && block.hasNoSuccessors() && !block.empty())
      addOperands(&block.back());
  return sources;
}

LogicalResult checkDestinations(ModuleOp module, bool argumentsToo) {
  DenseSet<Value> seen;
  auto check = [&](MaterializeInDestinationOp op) -> WalkResult {
    SmallVector<Value> pending;
    if (!op.getDestBuffer())
      pending.push_back(op.getDest());
    while (!pending.empty()) {
      Value tensor = pending.pop_back_val();
      if (tensor.getDefiningOp<ToTensorOp>())
        return LogicalResult(
            op.emitOpError("can write to the buffer of a to_tensor only if that op is 'writable', "
                           "and is the destination itself"));
      Block *block = tensor.getParentBlock();
      if (argumentsToo && isa<BlockArgument>(tensor) && block->isEntryBlock() &&
          isa<FunctionOpInterface>(block->getParentOp()))
        return LogicalResult(op.emitOpError(
            "cannot write to the buffer of a tensor that the function is given; pass a memref"));
      if (seen.insert(tensor).second)
        pending.append(getBufferSources(tensor));
    }
    return WalkResult::advance();
  };
  return failure(module.walk(check).wasInterrupted());
}

static LogicalResult checkMemorySpace(bufferization::AllocTensorOp op) {
  Attribute space = op.getMemorySpaceAttr();
  if (!space || getConstantIntValue(space) == 0)
    return success();
  return op.emitOpError() << "asks for the memory space " << space
                          << ", but tensors get buffers in the default one";
}

static LogicalResult checkLayouts(FunctionOpInterface function) {
  constexpr StringRef kLayoutAttrName = "bufferization.buffer_layout";
  SmallVector<Attribute> layouts;
  for (unsigned number : seq(function.getNumArguments()))
    layouts.push_back(function.getArgAttr(number, kLayoutAttrName));
  for (unsigned number : seq<unsigned>(function.getResultTypes().size()))
    layouts.push_back(function.getResultAttr(number, kLayoutAttrName));
  for (Attribute layout : layouts)
    if (auto map = dyn_cast_or_null<AffineMapAttr>(layout); layout && !(map && map.getValue().isIdentity()))
      return function->emitOpError() << "asks for the layout " << layout
                                     << ", but tensors get contiguous buffers";
  return success();
}

/// Into a to_tensor: the write goes to its memref, and the result is the source.
static void writeThrough(MaterializeInDestinationOp op, RewriterBase &rewriter) {
  rewriter.setInsertionPoint(op);
  Value source = op.getSource();
  rewriter.create<MaterializeInDestinationOp>(op.getLoc(), source, op.getDestBuffer())
      .setWritableAttr(rewriter.getUnitAttr());
  if (Type type = op->getResult(0).getType(); source.getType() != type)
    source = rewriter.create<tensor::CastOp>(op.getLoc(), type, source);
  rewriter.replaceOp(op, source);
}

/// Whether nothing can free the result of a to_buffer, or use it once the users of it and its views have run.
static bool isOnlyBorrowed(Value buffer, bool isReadOnly) {
  auto isOwn = [&](Value value) { return getUnderlyingBuffer(value) == buffer; };
  auto borrows = [&](Operation *user) {
    if (isa<CallOpInterface>(user)) // A function that may write to it might free it as well.
      return isReadOnly && none_of(user->getResultTypes(), IsaPred<BaseMemRefType>);
    if (isa<ViewLikeOpInterface, memref::DimOp, memref::RankOp>(user))
      return true;
    auto isOnlyAccessed = [&](Value each) {
      return !isOwn(each) || hasEffect<MemoryEffects::Read, MemoryEffects::Write>(user, each);
    };
    return !hasEffect<MemoryEffects::Free>(user) && any_of(user->getOperands(), isOwn) &&
           all_of(user->getOperands(), isOnlyAccessed);
  };
  return all_of(getUsersOfViews(buffer), borrows);
}

/// Makes the buffer that of a tensor, which lives for as long as it is used and is then freed like any other.
/// A dealloc_tensor counts as a reader, and becomes nothing.
static void tieToTensor(ToBufferOp op, RewriterBase &rewriter) {
  if (!op.getReadOnly()) {
    rewriter.setInsertionPoint(op);
    op.getTensorMutable().set(rewriter.create<buffer::CloneOp>(op.getLoc(), op.getTensor()));
  }
  op->setAttr(kBorrowsAttrName, rewriter.getUnitAttr());
  for (Operation *user : getUsersOfViews(op)) {
    rewriter.setInsertionPointAfter(user);
    rewriter.create<bufferization::DeallocTensorOp>(op.getLoc(), op.getTensor());
  }
}

LogicalResult meetBufferRequests(ModuleOp module, bufferization::OneShotBufferizePassOptions options) {
  IRRewriter rewriter(module.getContext());
  SmallVector<ToBufferOp> newBuffers;
  WalkResult walked = module.walk([&](Operation *op) -> WalkResult {
    if (auto allocation = dyn_cast<bufferization::AllocTensorOp>(op))
      return checkMemorySpace(allocation);
    if (auto function = dyn_cast<FunctionOpInterface>(op); function && options.bufferizeFunctionBoundaries)
      return checkLayouts(function);
    auto materialize = dyn_cast<MaterializeInDestinationOp>(op);
    auto toBuffer = dyn_cast<ToBufferOp>(op);
    if (materialize && op->getNumResults() != 0 && materialize.getDestBuffer())
      writeThrough(materialize, rewriter);
    else if (toBuffer && toBuffer.getSameBuffer())
      rewriter.replaceOp(op, toBuffer.getSameBuffer());
    else if (toBuffer)
      newBuffers.push_back(toBuffer);
    return WalkResult::advance();
  });
  if (walked.wasInterrupted())
    return failure();
  for (ToBufferOp op : newBuffers)
    if (isOnlyBorrowed(op, op.getReadOnly()))
      tieToTensor(op, rewriter);
  return success();
}

} // namespace minir::lowering
