// Ops that depend on their own results.
//
// That is valid in a graph region, such as the body of a module. Patterns do not expect it: `x = copy(x)`
// would be replaced by itself. So the greedy driver leaves such ops alone.
#pragma once

#include "minir/IR/Dominance.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {

/// Adds the ops of `region` that lie on a cycle of uses, or depend on one.
inline void findOpsBehindCycles(Region &region, DenseSet<Operation *> &found) {
  if (DominanceInfo::hasSSADominance(&region))
    return;
  Block &block = region.front();
  auto forEachUser = [&](Operation &op, auto visit) {
    for (Operation *user : op.getUsers())
      if (Operation *inBlock = block.findAncestorOpInBlock(*user))
        visit(inBlock);
  };
  bool usesFollowDefinitions = true;
  for (Operation &op : block)
    forEachUser(op, [&](Operation *user) { usesFollowDefinitions &= op.isBeforeInBlock(user); });
  if (usesFollowDefinitions)
    return;

  // Take away the ops that wait for no other, until none is left.
  DenseMap<Operation *, unsigned> numAwaited;
  for (Operation &op : block)
    forEachUser(op, [&](Operation *user) { ++numAwaited[user]; });
  SmallVector<Operation *> ready;
  for (Operation &op : block)
    if (!numAwaited.contains(&op))
      ready.push_back(&op);
  while (!ready.empty())
    forEachUser(*ready.pop_back_val(), [&](Operation *user) {
      if (--numAwaited[user] == 0)
        ready.push_back(user);
    });
  for (auto [op, count] : numAwaited)
    if (count != 0)
      op->walk([&](Operation *nested) { found.insert(nested); });
}

} // namespace minir::detail
