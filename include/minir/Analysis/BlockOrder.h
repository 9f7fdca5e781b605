// The blocks that can be reached from one, in the orders that data-flow analyses want, under LLVM's names.
#pragma once

#include "minir/IR/Dominance.h"

namespace minir {

inline SmallVector<Block *> post_order(Block *entry) { return getBlocksInPostOrder(entry); }
inline SmallVector<Block *> post_order(Region *region) { return getBlocksInPostOrder(*region); }

/// Each block comes before those that it leads to, loops aside. `Root` is `Block *` or `Region *`.
template <class Root> struct ReversePostOrderTraversal : SmallVector<Block *> {
  ReversePostOrderTraversal(Root root) : SmallVector(to_vector(reverse(post_order(root)))) {}
};

} // namespace minir
