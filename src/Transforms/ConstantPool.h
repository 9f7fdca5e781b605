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
    Block *home = findHome(op->getBlock());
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

  /// A constant that `block` can use. Null if the dialect cannot make it.
  Operation *getOrCreate(Block *block, Dialect *dialect, Attribute value, Type type) {
    Block *home = findHome(block);
    Operation *&constant = constants[{home, dialect, value, type}];
    if (!constant) {
      OpBuilder builder = OpBuilder::atBlockBegin(home);
      constant = dialect->materializeConstant(builder, value, type, builder.getUnknownLoc());
    }
    return constant;
  }

  bool hasChangedIR() const { return changed; }

private:
  /// The entry block of the closest region that values cannot, or might not, be passed into.
  static Block *findHome(Block *block) {
    while (!block->getParentOp()->mightHaveTrait<IsIsolatedFromAbove>() && block->getParentOp()->getBlock())
      block = block->getParentOp()->getBlock();
    return &block->getParent()->front();
  }

  DenseMap<std::tuple<Block *, Dialect *, Attribute, Type>, Operation *> constants;
  bool changed = false;
};

} // namespace minir::detail
