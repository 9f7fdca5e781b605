// Comparing ops, with the values and blocks of their regions paired up in order.
#include "minir/IR/OperationEquivalence.h"

#include "minir/IR/IRMapping.h"
#include "minir/IR/OpTraits.h"
#include "minir/Support/STLExtras.h"

namespace minir {

bool OperationEquivalence::haveSameKind(Operation *a, Operation *b) {
  return a->getName() == b->getName() && a->getAttrSlots() == b->getAttrSlots() &&
         a->getDiscardableAttrs() == b->getDiscardableAttrs() && a->getResultTypes() == b->getResultTypes() &&
         a->getNumOperands() == b->getNumOperands() && a->getNumRegions() == b->getNumRegions() &&
         a->getNumSuccessors() == b->getNumSuccessors();
}

hash_code OperationEquivalence::hashKind(Operation *op) {
  // Dictionaries are uniqued, so the address of the entries stands for them.
  hash_code hash = hash_combine(op->getName(), op->getDiscardableAttrs().data());
  for (Attribute attr : op->getAttrSlots())
    hash = hashMix(hash, reinterpret_cast<uintptr_t>(attr.getImpl()));
  for (Value result : op->getResults())
    hash = hashMix(hash, reinterpret_cast<uintptr_t>(result.getType().getImpl()));
  return hash;
}

/// Values from inside `root` differ between equivalent ops, so they count for nothing.
static hash_code hashWithin(Operation *op, Operation *root) {
  hash_code operands = 0;
  for (Value operand : op->getOperands())
    if (op == root || !root->isAncestor(operand.getParentBlock()->getParentOp()))
      operands = op->hasTrait<IsCommutative>() ? operands + hash_value(operand)
                                               : hashMix(operands, hash_value(operand));
  hash_code hash = hashMix(OperationEquivalence::hashKind(op), operands);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &nested : block)
        hash = hashMix(hash, hashWithin(&nested, root));
  return hash;
}

hash_code OperationEquivalence::computeHash(Operation *op) { return hashWithin(op, op); }

static bool haveSameOperands(Operation *a, Operation *b, const IRMapping &pairs) {
  SmallVector<Value> expected, actual(b->getOperands());
  for (Value operand : a->getOperands())
    expected.push_back(pairs.lookupOrDefault(operand));
  if (expected == actual || !a->hasTrait<IsCommutative>())
    return expected == actual;
  for (auto *values : {&expected, &actual})
    sort(*values, [](Value x, Value y) { return x.getId() < y.getId(); });
  return expected == actual;
}

static bool correspond(Operation *a, Operation *b, IRMapping &pairs);

static bool correspond(Region &a, Region &b, IRMapping &pairs) {
  if (a.getBlocks().size() != b.getBlocks().size())
    return false;
  for (auto [blockA, blockB] : zip(a, b)) {
    if (blockA.getArgumentTypes() != blockB.getArgumentTypes() ||
        blockA.getOperations().size() != blockB.getOperations().size())
      return false;
    pairs.map(&blockA, &blockB);
    pairs.map(blockA.getArguments(), blockB.getArguments());
  }
  for (auto [blockA, blockB] : zip(a, b)) {
    for (auto [opA, opB] : zip(blockA, blockB)) {
      if (!correspond(&opA, &opB, pairs))
        return false;
      pairs.map(opA.getResults(), opB.getResults());
    }
  }
  return true;
}

static bool correspond(Operation *a, Operation *b, IRMapping &pairs) {
  if (!OperationEquivalence::haveSameKind(a, b) || !haveSameOperands(a, b, pairs))
    return false;
  for (unsigned i = 0; i < a->getNumSuccessors(); ++i)
    if (pairs.lookupOrDefault(a->getSuccessor(i)) != b->getSuccessor(i))
      return false;
  for (unsigned i = 0; i < a->getNumRegions(); ++i)
    if (!correspond(a->getRegion(i), b->getRegion(i), pairs))
      return false;
  return true;
}

bool OperationEquivalence::isEquivalentTo(Operation *a, Operation *b, Flags) {
  IRMapping pairs;
  return correspond(a, b, pairs);
}

} // namespace minir
