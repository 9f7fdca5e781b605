// --reuse-buffers: an allocation takes over a buffer of its type that was freed a little earlier in its
// block. That memory is still mapped, and likely in the cache.
#include "Lowering/Lowering.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

static bool isPlainAllocation(memref::AllocOp op) {
  return op && op->getNumOperands() == 0 && !op.getAlignment();
}

static void reuseBuffersOfBlock(Block &block, RewriterBase &rewriter) {
  constexpr size_t kMaxKept = 4;        // More would hold on to more memory than the program did.
  SmallVector<memref::DeallocOp> freed; // The latest first.
  for (Operation &op : make_early_inc_range(block)) {
    if (auto dealloc = dyn_cast<memref::DeallocOp>(&op)) {
      Value buffer = dealloc.getMemref();
      if (isPlainAllocation(buffer.getDefiningOp<memref::AllocOp>()) && buffer.getParentBlock() == &block)
        freed.insert(freed.begin(), dealloc);
      if (freed.size() > kMaxKept)
        freed.pop_back();
    } else if (auto alloc = dyn_cast<memref::AllocOp>(&op); isPlainAllocation(alloc)) {
      auto *match = find_if(
          freed, [&](memref::DeallocOp each) { return each.getMemref().getType() == alloc.getType(); });
      if (match == freed.end())
        continue;
      rewriter.replaceOp(alloc, match->getMemref());
      rewriter.eraseOp(*match);
      freed.erase(match);
    }
  }
}

LogicalResult reuseBuffers(ModuleOp module) {
  SetVector<Block *> blocks;
  module.walk([&](memref::DeallocOp op) { blocks.insert(op->getBlock()); });
  IRRewriter rewriter(module.getContext());
  for (Block *block : blocks)
    reuseBuffersOfBlock(*block, rewriter);
  return success();
}

} // namespace minir::lowering
