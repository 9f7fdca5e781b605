// Walks. Each loop steps past an element before visiting it, so that the visit may erase it.
#include "minir/IR/Visitors.h"

#include "minir/IR/Operation.h"

namespace minir::detail {
namespace {

/// `Node` is what the callback wants to see: Operation or Block. The functions return false once interrupted.
template <class Node> struct Walker {
  WalkOrder order;
  function_ref<WalkResult(Node *)> visit;

  bool walkChildren(Operation *op) { return op->getNumRegions() == 0 || walkRegions(op); }
  [[gnu::noinline]] bool walkRegions(Operation *op) {
    for (Region &region : op->getRegions())
      if (!walkList(region))
        return false;
    return true;
  }
  bool walkChildren(Block *block) { return walkList(*block); }
  bool walkChildren(Region *region) { return walkList(*region); }

  template <class List> bool walkList(List &list) {
    for (auto next = list.begin(); next != list.end();)
      if (!walk(&*next++))
        return false;
    return true;
  }

  template <class Other> bool walk(Other *other) { return walkChildren(other); }
  [[gnu::always_inline]] bool walk(Node *node) {
    if (order == WalkOrder::PostOrder)
      return walkChildren(node) && !visit(node).wasInterrupted();
    WalkResult result = visit(node);
    return result.wasSkipped() || (!result.wasInterrupted() && walkChildren(node));
  }
};

template <class Node, class Root>
WalkResult walkFrom(Root *root, WalkOrder order, function_ref<WalkResult(Node *)> visit) {
  return success(Walker<Node>{order, visit}.walk(root));
}

} // namespace

WalkResult walkOps(Operation *root, WalkOrder order, function_ref<WalkResult(Operation *)> visit) {
  return walkFrom(root, order, visit);
}
WalkResult walkOps(Block *root, WalkOrder order, function_ref<WalkResult(Operation *)> visit) {
  return walkFrom(root, order, visit);
}
WalkResult walkOps(Region *root, WalkOrder order, function_ref<WalkResult(Operation *)> visit) {
  return walkFrom(root, order, visit);
}
WalkResult walkBlocks(Operation *root, WalkOrder order, function_ref<WalkResult(Block *)> visit) {
  return walkFrom(root, order, visit);
}
WalkResult walkBlocks(Block *root, WalkOrder order, function_ref<WalkResult(Block *)> visit) {
  return walkFrom(root, order, visit);
}
WalkResult walkBlocks(Region *root, WalkOrder order, function_ref<WalkResult(Block *)> visit) {
  return walkFrom(root, order, visit);
}

} // namespace minir::detail
