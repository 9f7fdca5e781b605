// The natural loops of a control-flow graph.
//
// An edge to a block that dominates its source is a *back edge*. Its target is a loop's *header* and its
// source a *latch*, and the loop has every block that reaches a latch without passing the header. Two loops
// are apart, or one lies in the other. A cycle that can be entered at two blocks has no header, and is no
// loop.
//
//   CFGLoopInfo loops(dominance.getDomTree(&function.getBody()));
//   unsigned depth = loops.getLoopDepth(block);
#pragma once

#include "minir/IR/Dominance.h"

#include <memory>

namespace minir {

class CFGLoopInfo;

class CFGLoop {
public:
  Block *getHeader() const { return blocks.front(); }
  /// In reverse post-order, so the header first, with the blocks of the loops inside.
  ArrayRef<Block *> getBlocks() const { return blocks; }
  unsigned getNumBlocks() const { return blocks.size(); }
  bool contains(Block *block) const;
  bool contains(const CFGLoop *loop) const;

  /// 1 for an outermost loop.
  unsigned getLoopDepth() const { return depth; }
  CFGLoop *getParentLoop() const { return parent; }
  ArrayRef<CFGLoop *> getSubLoops() const { return subLoops; }
  auto begin() const { return subLoops.begin(); }
  auto end() const { return subLoops.end(); }
  bool isInnermost() const { return subLoops.empty(); }
  bool isOutermost() const { return !parent; }

  /// An *exiting* block is inside and branches out, to an *exit* block. These append one entry for each edge.
  void getLoopLatches(SmallVectorImpl<Block *> &latches) const;
  void getExitBlocks(SmallVectorImpl<Block *> &exits) const;
  /// And these one for each block.
  void getExitingBlocks(SmallVectorImpl<Block *> &exiting) const;
  void getUniqueExitBlocks(SmallVectorImpl<Block *> &exits) const;
  bool isLoopLatch(Block *block) const;
  bool isLoopExiting(Block *block) const;
  unsigned getNumBackEdges() const;

  /// Each is null unless there is just one.
  Block *getLoopLatch() const { return getOnly(&CFGLoop::getLoopLatches); }
  Block *getExitBlock() const { return getOnly(&CFGLoop::getExitBlocks); }
  Block *getExitingBlock() const { return getOnly(&CFGLoop::getExitingBlocks); }
  Block *getUniqueExitBlock() const { return getOnly(&CFGLoop::getUniqueExitBlocks); }
  /// The block from which the loop is entered. It is a preheader if it leads nowhere else.
  Block *getLoopPredecessor() const;
  Block *getLoopPreheader() const;

private:
  friend CFGLoopInfo;
  CFGLoop(const CFGLoopInfo &info, Block *header) : info(info), blocks{header} {}
  Block *getOnly(void (CFGLoop::*list)(SmallVectorImpl<Block *> &) const) const;

  const CFGLoopInfo &info;
  CFGLoop *parent = nullptr;
  unsigned depth = 1;
  SmallVector<Block *> blocks;
  SmallVector<CFGLoop *> subLoops;
};

/// All loops of one region. It is stale once branches change.
class CFGLoopInfo {
public:
  explicit CFGLoopInfo(const DominanceInfoNode &tree);
  CFGLoopInfo(const CFGLoopInfo &) = delete;

  /// The innermost loop that has the block, or null.
  CFGLoop *getLoopFor(Block *block) const { return innermost.lookup(block); }
  CFGLoop *operator[](Block *block) const { return getLoopFor(block); }
  unsigned getLoopDepth(Block *block) const { return getLoopFor(block) ? getLoopFor(block)->depth : 0; }
  bool isLoopHeader(Block *block) const {
    return getLoopFor(block) && getLoopFor(block)->getHeader() == block;
  }

  /// The last first, as in LLVM.
  ArrayRef<CFGLoop *> getTopLevelLoops() const { return topLevel; }
  auto begin() const { return topLevel.begin(); }
  auto end() const { return topLevel.end(); }
  bool empty() const { return topLevel.empty(); }
  /// In the order of the program, each before those inside it.
  SmallVector<CFGLoop *> getLoopsInPreorder() const;
  /// A line for each loop: `Loop at depth 1 containing: ^bb1<header><exiting>,^bb2<latch>`.
  void print(raw_ostream &os) const;

private:
  void findBody(CFGLoop *loop, SmallVector<Block *> pending, function_ref<bool(Block *)> isReachable);

  SmallVector<std::unique_ptr<CFGLoop>, 0> loops;
  SmallVector<CFGLoop *> topLevel;
  DenseMap<Block *, CFGLoop *> innermost;
};

} // namespace minir
