// Dominator trees, by the iterative algorithm of Cooper, Harvey and Kennedy. A post-dominator tree is that of
// the reversed graph, from a root that is no block and leads to all the exits.
#include "minir/IR/Dominance.h"

#include "minir/IR/OpTraits.h"

namespace minir {
using detail::DominanceBase;

namespace {

/// The blocks of a region that a search finds, with edges followed forwards or backwards. It keeps those
/// edges as numbers, so that the rounds of the algorithm need not visit the IR again.
class FlowGraph {
public:
  explicit FlowGraph(bool isReversed = false) : isReversed(isReversed) {}

  /// Adds what can be reached from `root`.
  void searchFrom(Block *root) {
    if (contains(root))
      return;
    vertices[enter(root)].isRoot = true;
    while (!path.empty()) {
      Visit &visit = path.back();
      unsigned source = visit.vertex;
      if (visit.numVisited == visit.next.size()) {
        vertices[source].place = postOrder.size();
        finished.push_back(source);
        postOrder.push_back(path.pop_back_val().block);
        continue;
      }
      Block *next = visit.next[visit.numVisited++];
      if (!next || next->getParent() != root->getParent())
        continue;
      unsigned target = enter(next);
      edges.push_back({source, vertices[target].lastEdge});
      vertices[target].lastEdge = edges.size() - 1;
    }
  }
  bool contains(Block *block) const { return numbers.contains(block); }
  void reserve(size_t numBlocks) { numbers.reserve(numBlocks); }

  /// The immediate dominator of each block, all given by their places in `postOrder`. The last is the root.
  SmallVector<unsigned> findImmediateDominators() const {
    unsigned root = postOrder.size() - 1;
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
        const Vertex &vertex = vertices[finished[place]];
        unsigned parent = vertex.isRoot ? root : kUnknown;
        for (unsigned edge = vertex.lastEdge; edge != kUnknown; edge = edges[edge].previous)
          if (unsigned from = vertices[edges[edge].source].place; parents[from] != kUnknown)
            parent = parent == kUnknown ? from : findCommonAncestor(parent, from);
        changed |= parents[place] != parent;
        parents[place] = parent;
      }
    }
    return parents;
  }

  SmallVector<Block *> postOrder;

private:
  static constexpr unsigned kUnknown = ~0U;
  /// The edges that end at a vertex form a list, from its `lastEdge` through each one's `previous`.
  struct Vertex {
    unsigned place = kUnknown, lastEdge = kUnknown;
    bool isRoot = false;
  };
  struct Edge {
    unsigned source, previous;
  };
  struct Visit {
    Block *block;
    unsigned vertex;
    SmallVector<Block *, 2> next;
    size_t numVisited = 0;
  };

  /// Gives the block's vertex. If that is new, the search goes there next.
  unsigned enter(Block *block) {
    auto [entry, isNew] = numbers.try_emplace(block, vertices.size());
    if (isNew) {
      vertices.emplace_back();
      path.push_back(
          {block, entry->second,
           isReversed ? to_vector<2>(block->getPredecessors()) : to_vector<2>(block->getSuccessors())});
    }
    return entry->second;
  }

  bool isReversed;
  DenseMap<Block *, unsigned> numbers;
  SmallVector<Vertex> vertices;
  SmallVector<Edge> edges;
  SmallVector<unsigned> finished; ///< The vertices of `postOrder`.
  SmallVector<Visit, 8> path;
};

} // namespace

SmallVector<Block *> getBlocksInPostOrder(Block *entry) {
  FlowGraph graph;
  graph.searchFrom(entry);
  return std::move(graph.postOrder);
}

void DominanceBase::buildTree(Region &region) const {
  FlowGraph graph(isPost);
  size_t numBlocks = region.getBlocks().size();
  graph.reserve(numBlocks);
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

  nodes.reserve(nodes.size() + numBlocks);
  bool areAllReached = tree.size() - isPost == numBlocks;
  if (!areAllReached)
    for (Block &block : region)
      nodes[&block] = nullptr;
  for (unsigned place = 0; place <= root; ++place) {
    tree[place].block = graph.postOrder[place];
    nodes[tree[place].block] = &tree[place];
  }
}

DominanceInfoNode *DominanceBase::getNode(Block *block) const {
  if (auto known = nodes.find(block); known != nodes.end())
    return known->second;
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
  return graph.contains(other);
}

} // namespace minir
