// The functions under an op: which refer to which, how often each is referred to, and which are recursive.
//
// Any reference counts as a call, since it may become one once constants are folded. Inlining only ever adds
// edges that were paths already, so the order and the cycles found at the start stay true.
#pragma once

#include "minir/Interfaces/CallInterfaces.h"
#include "minir/Support/MapVector.h"

namespace minir::detail {

class CallGraph {
public:
  struct Function {
    CallableOpInterface op; ///< Null once erased.
    SmallVector<Function *, 2> callees = {};
    ptrdiff_t numUses = 0; ///< Never less than the true number.
    bool isDiscardable = false, isRecursive = false;
    size_t numOps = 0, depth = 0; ///< As of the last call of `measure`.

    // For the inliner.
    bool isDone = false;
    unsigned numRefusals = 0;

    // For the search for cycles.
    unsigned visitNumber = 0, lowestReached = 0;
    bool isOrdered = false;
  };

  explicit CallGraph(Operation *root);

  /// Callees before their callers, except within a cycle.
  ArrayRef<Function *> getBottomUpOrder() const { return order; }
  /// Null if the callee is not known, has no body, or lies in another symbol table.
  Function *getCallee(CallOpInterface call);
  /// Visits the ops in a function, but not those in nested symbol tables.
  static void walkBody(Function &function, function_ref<void(Operation *)> visit);
  static void measure(Function &function);

  /// Adds `change` to the use count of each function that the attributes of `op` name.
  void countUses(Operation *op, int change);
  /// The same for a whole function.
  void countUses(Function &function, int change);
  void erase(Function &function);
  /// Erases the discardable functions that nothing refers to, and those that this leaves so.
  void eraseUnused();

private:
  void forEachReference(Operation *op, function_ref<void(Function &)> visit);
  void orderFrom(Function &start, unsigned &numVisited);

  SymbolTableCollection symbols;
  MapVector<Operation *, Function> functions;
  SmallVector<Function *, 0> order;
};

} // namespace minir::detail
