// Dominator trees, by the iterative algorithm of Cooper, Harvey and Kennedy. A post-dominator tree is that of
// the reversed graph, from a root that is no block and leads to all the exits.
#include "minir/IR/Dominance.h"

#include "minir/IR/OpTraits.h"
#include "minir/Support/DenseSet.h"

namespace minir {
using detail::DominanceBase;

namespace {

/// The blocks of a region that a search finds, with edges followed forwards or backwards.
struct FlowGraph {
  static SmallVector<Block *, 2> getNeighbours(Block *block, bool isBefore) {
    return isBefore ? to_vector<2>(block->getPredecessors()) : to_vector<2>(block->getSuccessors());
  }

  /// Adds what can be reached from `root`.
  void searchFrom(Block *root) {
    if (!seen.insert(root).second)
      return;
    roots.insert(root);
    struct Visit {
      Block *block;
      SmallVector<Block *, 2> next;
      size_t numVisited;
    };
    SmallVector<Visit, 8> path = {{root, getNeighbours(root, isReversed), 0}};
    while (!path.empty()) {
      Visit &visit = path.back();
      if (visit.numVisited == visit.next.size())
        postOrder.push_back(path.pop_back_val().block);
      else if (Block *next = visit.next[visit.numVisited++];
               next && next->getParent() == root->getParent() && seen.insert(next).second)
        path.push_back({next, getNeighbours(next, isReversed), 0});
    }
  }

  /// The immediate dominator of each block, all given by their places in `postOrder`. The last is the root.
  SmallVector<unsigned> findImmediateDominators() const {
    constexpr unsigned kUnknown = ~0U;
    unsigned root = postOrder.size() - 1;
    DenseMap<Block *, unsigned> places;
    for (unsigned place = 0; place <= root; ++place)
      places[postOrder[place]] = place;
    SmallVector<unsigned> parents(postOrder.size(), kUnknown);
    parents[root] = root;

    // A block may have very many sources, such as the exit of a chain of tests. So a walk up from one source
    // stops where that from another has passed: all there lies below the ancestor that is known already.
    SmallVector<size_t> passedInSearch(postOrder.size(), 0);
    size_t search = 0;
    auto findCommonAncestor = [&](unsigned known, unsigned source) {
      while (source != known && passedInSearch[source] != search) {
        if (known < source) {
          known = parents[known];
        } else {
          passedInSearch[source] = search;
          source = parents[source];
        }
      }
      return known;
    };
    for (bool changed = true; changed;) {
      changed = false;
      for (unsigned place = root; place-- > 0;) {
        ++search;
        unsigned parent = roots.contains(postOrder[place]) ? root : kUnknown;
        for (Block *source : getNeighbours(postOrder[place], !isReversed))
          if (unsigned from = places.lookup_or(source, kUnknown);
              from != kUnknown && parents[from] != kUnknown)
            parent = parent == kUnknown ? from : findCommonAncestor(parent, from);
        changed |= parents[place] != parent;
        parents[place] = parent;
      }
    }
    return parents;
  }

  bool isReversed = false;
  SmallVector<Block *> postOrder = {};
  DenseSet<Block *> seen = {}, roots = {};
};

} // namespace

SmallVector<Block *> getBlocksInPostOrder(Block *entry) {
  FlowGraph graph;
  graph.searchFrom(entry);
  return std::move(graph.postOrder);
}

void DominanceBase::buildTree(Region &region) const {
  FlowGraph graph{isPost};
  if (isPost) {
    for (Block &block : region)
      if (block.hasNoSuccessors())
        graph.searchFrom(&block);
    for (Block *block : getBlocksInPostOrder(region))
      graph.searchFrom(block);
    graph.postOrder.push_back(nullptr);
  } else {
    graph.searchFrom(&region.front());
  }
  SmallVector<unsigned> parents = graph.findImmediateDominators();

  // A block comes before its dominator in post-order: sizes add up forwards, and ranges are shared out
  // backwards.
  SmallVector<DominanceInfoNode, 0> &tree = trees.emplace_back(parents.size());
  unsigned root = parents.size() - 1;
  for (unsigned place = 0; place < root; ++place)
    tree[parents[place]].size += tree[place].size;
  for (unsigned place = root; place-- > 0;) {
    DominanceInfoNode &node = tree[place], &parent = tree[parents[place]];
    node.parent = &parent;
    node.level = parent.level + 1;
    node.first = parent.childNodes.empty() ? parent.first + 1
                                           : parent.childNodes.back()->first + parent.childNodes.back()->size;
    parent.childNodes.push_back(&node);
  }

  for (Block &block : region)
    nodes[&block] = nullptr;
  for (unsigned place = 0; place <= root; ++place) {
    tree[place].block = graph.postOrder[place];
    nodes[tree[place].block] = &tree[place];
  }
}

DominanceInfoNode *DominanceBase::getNode(Block *block) const {
  if (!nodes.contains(block))
    buildTree(*block->getParent());
  return nodes.lookup(block);
}

DominanceInfoNode *DominanceBase::getRootNode(Region *region) const {
  DominanceInfoNode *node = getNode(&region->front());
  while (node->parent)
    node = node->parent;
  return node;
}

Block *DominanceBase::findNearestCommonDominator(Block *a, Block *b) const {
  if (a == b)
    return a;
  while (a && b && a->getParent() && !a->getParent()->findAncestorBlockInRegion(*b))
    a = a->getParentOp() ? a->getParentOp()->getBlock() : nullptr;
  if (!a || !b || !a->getParent())
    return nullptr;
  b = a->getParent()->findAncestorBlockInRegion(*b);
  if (a == b)
    return a;
  // The entry dominates all blocks, even those that cannot be reached.
  if (!isPost && (a->isEntryBlock() || b->isEntryBlock()))
    return &a->getParent()->front();
  DominanceInfoNode *node = getNode(a), *other = getNode(b);
  if (!node || !other)
    return nullptr;
  while (!node->dominates(other))
    node = node->parent;
  return node->block;
}

SmallVector<Block *> DominanceBase::getBlocksInTreeOrder(Region &region) const {
  if (region.empty())
    return {};
  if (region.hasOneBlock())
    return {&region.front()};
  SmallVector<Block *> order(getRootNode(&region)->size - isPost);
  for (Block &block : region)
    if (DominanceInfoNode *node = getNode(&block))
      order[node->first - isPost] = &block;
  return order;
}

bool DominanceBase::hasSSADominance(Region *region) {
  Operation *op = region ? region->getParentOp() : nullptr;
  return !op || !region->hasOneBlock() || !op->mightHaveTrait<HasOnlyGraphRegion>();
}

bool DominanceBase::isAbove(Block *a, Block *b) const {
  if (a == b)
    return !hasSSADominance(a);
  if (!a->getParent())
    return false;
  b = a->getParent()->findAncestorBlockInRegion(*b);
  if (!b || a == b)
    return b;
  DominanceInfoNode *inner = getNode(b), *outer = getNode(a);
  return !inner || (outer && outer->dominates(inner));
}

bool DominanceBase::isAbove(Operation *a, Operation *b, bool enclosingOpOk) const {
  Block *home = a->getBlock();
  if (!home)
    return enclosingOpOk && a->isProperAncestor(b);
  Operation *inHome = home->findAncestorOpInBlock(*b);
  if (!inHome)
    return b->getBlock() && isAbove(home, b->getBlock());
  if (inHome == a && b != a && enclosingOpOk)
    return true;
  return (isPost ? inHome->isBeforeInBlock(a) : a->isBeforeInBlock(inHome)) || !hasSSADominance(home);
}

bool DominanceInfo::properlyDominates(Value a, Operation *b) const {
  if (Operation *definition = a.getDefiningOp())
    return properlyDominates(definition, b, /*enclosingOpOk=*/false);
  return dominates(a.getParentBlock(), b->getBlock());
}

Block *DominanceInfo::getImmediateDominator(Block *block) const {
  DominanceInfoNode *node = getNode(block);
  return node && node->getIDom() ? node->getIDom()->getBlock() : nullptr;
}

bool Block::isReachable(Block *other) {
  FlowGraph graph;
  for (Block *successor : getSuccessors())
    graph.searchFrom(successor);
  return graph.seen.contains(other);
}

} // namespace minir
