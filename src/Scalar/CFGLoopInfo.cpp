// Finds loops from the inside out, by walking backwards from the latches of each header.
//
//   entry -> a -> b -> c -> d -> exit       The header b comes first: back from its latch c, up to b, gives
//            ^    ^____|    |               {b, c}. Then a: back from d comes c, which has a loop already. So
//            |______________|               that loop becomes a child, and the walk goes on at a.
#include "minir/Scalar/CFGLoopInfo.h"

#include "minir/Support/STLExtras.h"
#include "minir/Support/SetVector.h"

#include <algorithm>

namespace minir {

CFGLoopInfo::CFGLoopInfo(const DominanceInfoNode &tree) {
  SmallVector<const DominanceInfoNode *> topDown = {&tree};
  DenseMap<Block *, const DominanceInfoNode *> nodes;
  for (size_t i = 0; i < topDown.size(); ++i) {
    nodes[topDown[i]->getBlock()] = topDown[i];
    append_range(topDown, topDown[i]->children());
  }

  for (const DominanceInfoNode *header : reverse(topDown)) {
    SmallVector<Block *> latches;
    for (Block *source : header->getBlock()->getPredecessors())
      if (nodes.contains(source) && header->dominates(nodes.lookup(source)))
        latches.push_back(source);
    if (latches.empty())
      continue;
    loops.emplace_back(new CFGLoop(*this, header->getBlock()));
    findBody(loops.back().get(), latches, [&](Block *block) { return nodes.contains(block); });
  }

  // In reverse post-order, a header comes before its blocks and the loops inside.
  SmallVector<Block *> postOrder = getBlocksInPostOrder(tree.getBlock());
  for (Block *block : reverse(postOrder)) {
    CFGLoop *loop = getLoopFor(block);
    if (isLoopHeader(block)) {
      (loop->parent ? loop->parent->subLoops : topLevel).push_back(loop);
      loop->depth = loop->parent ? loop->parent->depth + 1 : 1;
      loop = loop->parent;
    }
    for (; loop; loop = loop->parent)
      loop->blocks.push_back(block);
  }
  std::reverse(topLevel.begin(), topLevel.end());
}

void CFGLoopInfo::findBody(CFGLoop *loop, SmallVector<Block *> pending,
                           function_ref<bool(Block *)> isReachable) {
  innermost[loop->getHeader()] = loop;
  while (!pending.empty()) {
    Block *block = pending.pop_back_val();
    if (CFGLoop *inner = getLoopFor(block)) {
      while (inner->parent)
        inner = inner->parent;
      if (inner == loop)
        continue;
      inner->parent = loop;
      block = inner->getHeader();
    } else {
      innermost[block] = loop;
    }
    for (Block *source : block->getPredecessors())
      if (isReachable(source))
        pending.push_back(source);
  }
}

SmallVector<CFGLoop *> CFGLoopInfo::getLoopsInPreorder() const {
  SmallVector<CFGLoop *> order, pending = topLevel;
  while (!pending.empty()) {
    order.push_back(pending.pop_back_val());
    append_range(pending, reverse(order.back()->subLoops));
  }
  return order;
}

void CFGLoopInfo::print(raw_ostream &os) const {
  DenseMap<Block *, unsigned> numbers;
  if (!empty())
    for (Block &block : *topLevel.front()->getHeader()->getParent())
      numbers.try_emplace(&block, numbers.size());
  for (CFGLoop *loop : getLoopsInPreorder()) {
    os.indent(4 * (loop->depth - 1)) << "Loop at depth " << loop->depth << " containing: ";
    for (Block *block : loop->blocks) {
      bool isHeader = block == loop->getHeader();
      os << (isHeader ? "^bb" : ",^bb") << numbers[block] << (isHeader ? "<header>" : "")
         << (loop->isLoopLatch(block) ? "<latch>" : "") << (loop->isLoopExiting(block) ? "<exiting>" : "");
    }
    os << '\n';
  }
}

bool CFGLoop::contains(const CFGLoop *loop) const {
  while (loop && loop->depth > depth)
    loop = loop->parent;
  return loop == this;
}

bool CFGLoop::contains(Block *block) const { return contains(info.getLoopFor(block)); }

bool CFGLoop::isLoopLatch(Block *block) const {
  return contains(block) && is_contained(block->getSuccessors(), getHeader());
}

bool CFGLoop::isLoopExiting(Block *block) const {
  return any_of(block->getSuccessors(), [&](Block *next) { return !contains(next); });
}

void CFGLoop::getLoopLatches(SmallVectorImpl<Block *> &latches) const {
  for (Block *source : getHeader()->getPredecessors())
    if (contains(source))
      latches.push_back(source);
}

unsigned CFGLoop::getNumBackEdges() const {
  return count_if(getHeader()->getPredecessors(), [&](Block *source) { return contains(source); });
}

void CFGLoop::getExitingBlocks(SmallVectorImpl<Block *> &exiting) const {
  for (Block *block : blocks)
    if (isLoopExiting(block))
      exiting.push_back(block);
}

void CFGLoop::getExitBlocks(SmallVectorImpl<Block *> &exits) const {
  for (Block *block : blocks)
    for (Block *next : block->getSuccessors())
      if (!contains(next))
        exits.push_back(next);
}

void CFGLoop::getUniqueExitBlocks(SmallVectorImpl<Block *> &exits) const {
  SmallVector<Block *> all;
  getExitBlocks(all);
  append_range(exits, SetVector<Block *>(all.begin(), all.end()));
}

Block *CFGLoop::getOnly(void (CFGLoop::*list)(SmallVectorImpl<Block *> &) const) const {
  SmallVector<Block *> found;
  (this->*list)(found);
  return found.size() == 1 ? found.front() : nullptr;
}

Block *CFGLoop::getLoopPredecessor() const {
  SetVector<Block *> outside;
  for (Block *source : getHeader()->getPredecessors())
    if (!contains(source))
      outside.insert(source);
  return outside.size() == 1 ? outside.front() : nullptr;
}

Block *CFGLoop::getLoopPreheader() const {
  Block *before = getLoopPredecessor();
  return before && before->getNumSuccessors() == 1 ? before : nullptr;
}

} // namespace minir
