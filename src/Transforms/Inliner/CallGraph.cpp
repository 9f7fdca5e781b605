// Building the call graph, and ordering it by Tarjan's algorithm.
#include "Transforms/Inliner/CallGraph.h"

#include "Transforms/SymbolReferences.h"
#include "minir/Support/STLExtras.h"

#include <algorithm>

namespace minir::detail {

CallGraph::CallGraph(Operation *root) {
  SmallVector<Operation *, 0> outsiders;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto symbol = dyn_cast<SymbolOpInterface>(op);
    auto callable = dyn_cast<CallableOpInterface>(op);
    if (op == root || !symbol || !callable || !callable.getCallableRegion()) {
      outsiders.push_back(op);
      return WalkResult::advance();
    }
    // A nested symbol may have users outside the root, unless there is no outside.
    bool isDiscardable = symbol.isPrivate() || (symbol.isNested() && !root->getBlock());
    functions.insert({op, Function{.op = callable, .isDiscardable = isDiscardable}});
    return WalkResult::skip();
  });

  for (Operation *op : outsiders)
    countUses(op, 1);
  for (auto &entry : functions) {
    auto addEdges = [&](Operation *op) {
      forEachReference(op, [&](Function &callee) {
        entry.second.callees.push_back(&callee);
        ++callee.numUses;
      });
    };
    addEdges(entry.first);
    walkBody(entry.second, addEdges);
  }
  unsigned numVisited = 0;
  for (auto &entry : functions)
    if (!entry.second.isOrdered)
      orderFrom(entry.second, numVisited);
}

void CallGraph::orderFrom(Function &start, unsigned &numVisited) {
  SmallVector<std::pair<Function *, size_t>>
      path; // Each function, with how many of its edges have been followed.
  SmallVector<Function *> unordered;
  auto enter = [&](Function *function) {
    function->visitNumber = function->lowestReached = ++numVisited;
    path.emplace_back(function, 0);
    unordered.push_back(function);
  };
  for (enter(&start); !path.empty();) {
    auto &[function, numFollowed] = path.back();
    if (numFollowed < function->callees.size()) {
      Function *callee = function->callees[numFollowed];
      if (callee->visitNumber == 0) {
        enter(callee);
        continue;
      }
      ++numFollowed;
      if (!callee->isOrdered) { // Then it leads back to the path.
        function->lowestReached = std::min(function->lowestReached, callee->lowestReached);
        function->isRecursive = true;
      }
      continue;
    }
    while (function->lowestReached == function->visitNumber && !function->isOrdered)
      order.emplace_back(unordered.pop_back_val())->isOrdered = true;
    path.pop_back();
  }
}

void CallGraph::forEachReference(Operation *op, function_ref<void(Function &)> visit) {
  forEachReferencedSymbol(op, symbols, [&](Operation *symbol) {
    if (auto entry = functions.find(symbol); entry != functions.end())
      visit(entry->second);
  });
}

CallGraph::Function *CallGraph::getCallee(CallOpInterface call) {
  auto name = dyn_cast<SymbolRefAttr>(call.getCallableForCallee());
  if (!name || !name.getNestedReferences().empty())
    return nullptr;
  auto entry = functions.find(call.resolveCallable(&symbols));
  return entry == functions.end() ? nullptr : &entry->second;
}

void CallGraph::walkBody(Function &function, function_ref<void(Operation *)> visit) {
  function.op.getCallableRegion()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    visit(op);
    return op->hasTrait<OpTrait::SymbolTable>() ? WalkResult::skip() : WalkResult::advance();
  });
}

static void measureRegions(Operation *op, size_t depth, CallGraph::Function &function) {
  for (Block &block : op->getBlocks()) {
    function.depth = std::max(function.depth, depth);
    for (Operation &nested : block) {
      ++function.numOps;
      if (nested.getNumRegions() != 0)
        measureRegions(&nested, depth + 1, function);
    }
  }
}

void CallGraph::measure(Function &function) {
  function.numOps = function.depth = 0;
  measureRegions(function.op, 0, function);
}

void CallGraph::countUses(Operation *op, int change) {
  forEachReference(op, [&](Function &callee) { callee.numUses += change; });
}

void CallGraph::countUses(Function &function, int change) {
  countUses(function.op, change);
  if (function.op.getCallableRegion())
    walkBody(function, [&](Operation *op) { countUses(op, change); });
}

void CallGraph::erase(Function &function) {
  countUses(function, -1);
  symbols.getSymbolTable(function.op->getParentOp()).erase(function.op);
  function.op = nullptr;
}

void CallGraph::eraseUnused() {
  for (Function *function : reverse(order))
    if (function->op && function->isDiscardable && function->numUses == 0)
      erase(*function);
}

} // namespace minir::detail
