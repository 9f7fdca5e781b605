// Dominance frontiers: where a block's reign ends. The frontier of `a` has each block that `a` leads into
// without strictly dominating it. That is where a value defined in `a` meets one from elsewhere.
//
//        entry            block     frontier
//       /     \           entry
//     then   else         then      join
//       \     /           else      join
//        join <-.         join      join
//         |  \__/         exit
//        exit
#pragma once

#include "minir/IR/Dominance.h"

namespace minir {

/// Of the reachable blocks of one region. It is stale once branches change.
class DominanceFrontier {
public:
  DominanceFrontier(Region &region, const DominanceInfo &dominance);

  /// In the order of the text.
  ArrayRef<Block *> getFrontier(Block *block) const;
  /// The frontiers of `blocks`, the frontiers of those, and so on. A block that `isWanted` refuses is left
  /// out, and not followed.
  SmallVector<Block *> getIteratedFrontier(ArrayRef<Block *> blocks,
                                           function_ref<bool(Block *)> isWanted = nullptr) const;

private:
  DenseMap<Block *, SmallVector<Block *, 2>> frontiers;
};

} // namespace minir
