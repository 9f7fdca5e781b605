// Following what fast-math ops compute, forward through uses. Where that is hard to follow, as through a
// branch or a call, all that might depend on it is taken to.
#include "Interpreter/Looseness.h"

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Support/STLExtras.h"

namespace minir::detail {
namespace {

class LoosenessSpread {
public:
  LoosenessSpread(FunctionOpInterface function, Looseness &found)
      : symbols(getReachedSymbols(function)), function(function), found(found) {}
  void loosen(Operation *op);
  void spread();

  const SetVector<Operation *> symbols;

private:
  void loosenUser(OpOperand &use);
  void loosenMemory(Value memref);
  void loosenAllIn(Operation *root) {
    if (wholeOps.insert(root))
      root->walk([&](Operation *op) {
        ops.insert(op);
        if (op->getParentOp() == function && op->hasTrait<ReturnLike>())
          found.results.assign(found.results.size(), true);
      });
  }

  FunctionOpInterface function;
  Looseness &found;
  SetVector<Value> values;
  SetVector<Operation *> ops, wholeOps;
  bool isAllMemoryLoose = false;
};

void LoosenessSpread::loosenMemory(Value memref) {
  auto isView = [](Operation *op) {
    return op && op->getNumOperands() > 0 && isa<BaseMemRefType>(op->getOperand(0).getType());
  };
  while (isView(memref.getDefiningOp()))
    memref = memref.getDefiningOp()->getOperand(0);
  values.insert(memref);
  Operation *source = memref.getDefiningOp();
  if (!source && memref.getParentBlock() == &function.front()) {
    found.memory[cast<BlockArgument>(memref).getArgNumber()] = true;
  } else if (!(source && hasEffect<MemoryEffects::Allocate>(source)) && !isAllMemoryLoose) {
    isAllMemoryLoose = true;
    found.memory.assign(found.memory.size(), true);
    for (Operation *symbol : symbols)
      symbol->walk([&](Operation *op) {
        for (Value operand : op->getOperands())
          if (isa<BaseMemRefType>(operand.getType()))
            values.insert(operand);
      });
  }
}

/// All that the op gives and does is loose.
void LoosenessSpread::loosen(Operation *op) {
  for (Value result : op->getResults())
    values.insert(result);
  if (op->getNumRegions() != 0)
    loosenAllIn(op);
  if (op->hasSuccessors())
    loosenAllIn(op->getParentOp());
  if (op->hasTrait<IsTerminator>() || isMemoryEffectFree(op) || hasSingleEffect<MemoryEffects::Read>(op))
    return;
  bool hasMemRef = false;
  for (Value operand : op->getOperands())
    if (isa<BaseMemRefType>(operand.getType())) {
      hasMemRef = true;
      loosenMemory(operand);
    }
  found.printed |= !hasMemRef || isa<CallOpInterface>(op);
  if (auto call = dyn_cast<CallOpInterface>(op))
    if (Operation *callee = call.resolveCallable())
      loosenAllIn(callee);
}

void LoosenessSpread::loosenUser(OpOperand &use) {
  Operation *user = use.getOwner(), *parent = user->getParentOp();
  if (!user->hasTrait<IsTerminator>() || user->hasSuccessors()) {
    ops.insert(user);
  } else if (parent == function) {
    found.results[use.getOperandNumber()] = true;
  } else if (isa<FunctionOpInterface>(parent)) {
    for (Operation *symbol : symbols)
      symbol->walk([&](CallOpInterface call) {
        if (!is_contained(symbols, call.resolveCallable()) || call.resolveCallable() == parent)
          for (Value result : call->getResults())
            values.insert(result);
      });
  } else {
    ops.insert(parent);
  }
}

void LoosenessSpread::spread() {
  size_t numValuesDone = 0, numOpsDone = 0;
  while (numValuesDone < values.size() || numOpsDone < ops.size()) {
    if (numOpsDone < ops.size()) {
      loosen(ops[numOpsDone++]);
      continue;
    }
    Value value = values[numValuesDone++];
    for (OpOperand &use : value.getUses())
      loosenUser(use);
  }
}

} // namespace

Looseness::Looseness(FunctionOpInterface function, const InputSpace &space)
    : results(function.getNumResults(), false), memory(space.types.size(), false) {
  constexpr auto kExact = unsigned(arith::FastMathFlags::nnan | arith::FastMathFlags::ninf);
  LoosenessSpread search(function, *this);
  for (Operation *symbol : search.symbols)
    symbol->walk([&](Operation *op) {
      for (Attribute attribute : op->getAttrSlots()) {
        auto own = dyn_cast<arith::FastMathFlagsAttr>(attribute);
        if (!own || (unsigned(own.getValue()) & ~kExact) == 0)
          continue;
        flags |= unsigned(own.getValue()) & ~kExact;
        search.loosen(op);
      }
    });
  search.spread();
}

bool Looseness::covers(const Looseness &other) const {
  auto coversEach = [](ArrayRef<bool> own, ArrayRef<bool> others) {
    return all_of(seq(own.size()), [&](size_t i) { return own[i] || !others[i]; });
  };
  return (other.flags & ~flags) == 0 && (printed || !other.printed) && coversEach(results, other.results) &&
         coversEach(memory, other.memory);
}

} // namespace minir::detail
