// The symbols that one op refers to.
#pragma once

#include "minir/IR/SymbolTable.h"

namespace minir::detail {

/// Visits the op behind each part of each reference, such as `@a::@b`, in the attributes of `op`.
inline void forEachReferencedSymbol(Operation *op, SymbolTableCollection &tables,
                                    function_ref<void(Operation *)> visit) {
  forEachSymbolRef(op, [&](SymbolRefAttr reference) {
    // An unknown op on the way may be no table at all, so the one beyond it counts.
    Operation *symbol = op->getParentOp() ? op->getParentWithTrait<OpTrait::SymbolTable>() : op;
    auto descend = [&](StringRef name) {
      symbol =
          symbol && symbol->hasTrait<OpTrait::SymbolTable>() ? tables.lookupSymbolIn(symbol, name) : nullptr;
      if (symbol)
        visit(symbol);
    };
    descend(reference.getRootReference().getValue());
    for (FlatSymbolRefAttr nested : reference.getNestedReferences())
      descend(nested.getValue());
  });
}

} // namespace minir::detail
