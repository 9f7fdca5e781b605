// Comparing ops, with the values and blocks of their regions paired up in order.
#include "minir/IR/OperationEquivalence.h"

#include "minir/IR/IRMapping.h"
#include "minir/IR/OpTraits.h"
#include "minir/Support/STLExtras.h"

namespace minir {

bool OperationEquivalence::haveSameKind(Operation *a, Operation *b, Flags flags) {
  return a->getName() == b->getName() &&
         ((flags & IgnoreProperties) || a->getAttrSlots() == b->getAttrSlots()) &&
         ((flags & IgnoreDiscardableAttrs) || a->getDiscardableAttrs() == b->getDiscardableAttrs()) &&
         ((flags & IgnoreLocations) || a->getLoc() == b->getLoc()) &&
         a->getResultTypes() == b->getResultTypes() && a->getNumOperands() == b->getNumOperands() &&
         a->getNumRegions() == b->getNumRegions() && a->getNumSuccessors() == b->getNumSuccessors();
}

hash_code OperationEquivalence::hashKind(Operation *op, Flags flags) {
  // Dictionaries are uniqued, so the address of the entries stands for them.
  const void *discardable = flags & IgnoreDiscardableAttrs ? nullptr : op->getDiscardableAttrs().data();
  hash_code hash = hashMix(hash_value(op->getName()), reinterpret_cast<uintptr_t>(discardable));
  if (!(flags & IgnoreLocations))
    hash = hash_combine(hash, op->getLoc());
  if (!(flags & IgnoreProperties))
    for (Attribute attr : op->getAttrSlots())
      hash = hashMix(hash, reinterpret_cast<uintptr_t>(attr.getImpl()));
  for (Value result : op->getResults())
    hash = hashMix(hash, reinterpret_cast<uintptr_t>(result.getType().getImpl()));
  return hash;
}

/// Values from inside `root` differ between equivalent ops, so they count for nothing.
static hash_code hashWithin(Operation *op, Operation *root) {
  hash_code operands = 0;
  bool commutes = op->hasTrait<IsCommutative>();
  for (OpOperand &use : op->getOpOperands())
    if (op == root || !root->isAncestor(use.get().getParentBlock()->getParentOp()))
      operands = (commutes ? operands : 3 * operands) + hash_value(use.get());
  hash_code hash = hashMix(OperationEquivalence::hashKind(op), operands);
  for (Region &region : op->getRegions())
    for (Block &block : region)
      for (Operation &nested : block)
        hash = hashMix(hash, hashWithin(&nested, root));
  return hash;
}

hash_code OperationEquivalence::computeHash(Operation *op) { return hashWithin(op, op); }

hash_code OperationEquivalence::computeHash(Operation *op, function_ref<hash_code(Value)> hashOperand,
                                            function_ref<hash_code(Value)> hashResult, Flags flags) {
  hash_code hash = 0;
  for (Value operand : op->getOperands())
    hash = op->hasTrait<IsCommutative>() ? hash + hashOperand(operand) : hashMix(hash, hashOperand(operand));
  for (Value result : op->getResults())
    hash = hashMix(hash, hashResult(result));
  return hashMix(hash, hashKind(op, flags));
}

namespace {

/// Goes through two ops side by side.
struct OpComparison {
  bool correspond(Operation *a, Operation *b) {
    if (!OperationEquivalence::haveSameKind(a, b, flags) || !haveSameOperands(a, b))
      return false;
    for (unsigned i = 0; i < a->getNumSuccessors(); ++i)
      if (pairs.lookupOrDefault(a->getSuccessor(i)) != b->getSuccessor(i))
        return false;
    pairUp(a->getResults(), b->getResults());
    for (unsigned i = 0; i < a->getNumRegions(); ++i)
      if (!correspond(a->getRegion(i), b->getRegion(i)))
        return false;
    return true;
  }

  bool correspond(Region &a, Region &b) {
    if (a.getBlocks().size() != b.getBlocks().size())
      return false;
    for (auto [blockA, blockB] : zip(a, b)) {
      if (blockA.getArgumentTypes() != blockB.getArgumentTypes() ||
          blockA.getOperations().size() != blockB.getOperations().size())
        return false;
      if (!(flags & OperationEquivalence::IgnoreLocations))
        for (auto [argumentA, argumentB] : zip(blockA.getArguments(), blockB.getArguments()))
          if (argumentA.getLoc() != argumentB.getLoc())
            return false;
      pairs.map(&blockA, &blockB);
      pairUp(blockA.getArguments(), blockB.getArguments());
    }
    for (auto [opA, opB] : zip(a.getOps(), b.getOps()))
      if (!correspond(&opA, &opB))
        return false;
    return true;
  }

  void pairUp(ValueRange a, ValueRange b) {
    for (size_t i = 0; i < a.size(); ++i) {
      if (!checkEquivalent)
        pairs.map(a[i], b[i]);
      else if (markEquivalent)
        markEquivalent(a[i], b[i]);
    }
  }

  bool haveSameOperands(Operation *a, Operation *b) {
    bool commutes = a->hasTrait<IsCommutative>();
    if (checkCommutative && commutes)
      return succeeded(checkCommutative(a->getOperands(), b->getOperands()));
    if (checkEquivalent)
      return all_of(zip(a->getOperands(), b->getOperands()), [&](auto operands) {
        auto [x, y] = operands;
        return x == y || (x.getType() == y.getType() && succeeded(checkEquivalent(x, y)));
      });

    SmallVector<Value> expected, actual(b->getOperands());
    for (Value operand : a->getOperands())
      expected.push_back(pairs.lookupOrDefault(operand));
    if (expected != actual && commutes)
      for (auto *values : {&expected, &actual})
        sort(*values, [](Value x, Value y) { return x.getId() < y.getId(); });
    return expected == actual;
  }

  OperationEquivalence::Flags flags;
  /// Without this, operands must be the same or among the `pairs`.
  function_ref<LogicalResult(Value, Value)> checkEquivalent = nullptr;
  function_ref<void(Value, Value)> markEquivalent = nullptr;
  function_ref<LogicalResult(ValueRange, ValueRange)> checkCommutative = nullptr;
  IRMapping pairs = {};
};

} // namespace

bool OperationEquivalence::isEquivalentTo(Operation *a, Operation *b, Flags flags) {
  if (a->getNumRegions() != 0 || a->hasSuccessors() || a->getNumOperands() > 2)
    return OpComparison{flags}.correspond(a, b);
  // The usual op, in which there is nothing to pair up.
  if (!haveSameKind(a, b, flags))
    return false;
  OperandRange x = a->getOperands(), y = b->getOperands();
  return x.empty() || (x.front() == y.front() && x.back() == y.back()) ||
         (a->hasTrait<IsCommutative>() && x.front() == y.back() && x.back() == y.front());
}

bool OperationEquivalence::isRegionEquivalentTo(Region *a, Region *b, Flags flags) {
  return OpComparison{flags}.correspond(*a, *b);
}

bool OperationEquivalence::isEquivalentTo(
    Operation *a, Operation *b, function_ref<LogicalResult(Value, Value)> checkEquivalent,
    function_ref<void(Value, Value)> markEquivalent, Flags flags,
    function_ref<LogicalResult(ValueRange, ValueRange)> checkCommutative) {
  return a == b || OpComparison{flags, checkEquivalent, markEquivalent, checkCommutative}.correspond(a, b);
}

} // namespace minir
