// Gathers constants at the start of their function, one for each value.
#pragma once

#include "minir/IR/Matchers.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Support/DenseMap.h"

namespace minir::detail {

class ConstantPool {
public:
  /// Takes the constants in the order of the text. `op` is moved to its home, or replaced by an equal one
  /// there. Returns whether it is still alive.
  bool add(Operation *op, RewriterBase &rewriter) {
    Attribute value = getConstantValue(op);
    if (!value)
      return true;
    Block *home = findHome(op);
    auto [entry, isNew] =
        constants.try_emplace({home, op->getDialect(), value, op->getResult(0).getType()}, op);
    Operation *previous = op->getPrevNode();
    if (isNew && op->getBlock() == home && (!previous || previous->hasTrait<ConstantLike>()))
      return true;

    changed = true;
    // A constant that has moved, or stands for several, has no one place in the source.
    entry->second->setLoc(rewriter.getUnknownLoc());
    if (isNew)
      op->moveBefore(home, home->begin());
    else
      rewriter.replaceOp(op, entry->second);
    return isNew;
  }

  bool hasChangedIR() const { return changed; }

private:
  /// The entry block of the closest region that values cannot, or might not, be passed into.
  static Block *findHome(Operation *op) {
    while (!op->getParentOp()->mightHaveTrait<IsIsolatedFromAbove>() && op->getParentOp()->getBlock())
      op = op->getParentOp();
    return &op->getParentRegion()->front();
  }

  DenseMap<std::tuple<Block *, Dialect *, Attribute, Type>, Operation *> constants;
  bool changed = false;
};

} // namespace minir::detail
