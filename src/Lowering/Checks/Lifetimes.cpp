// The checks for a use after memref.dealloc, and for a write to a constant global. They follow a buffer
// through its views, but not into calls, loops or branches. Each buffer is looked at once.
#include "Lowering/Checks/Checker.h"
#include "minir/Support/MapVector.h"

namespace minir::lowering {

static Checker checkBefore(Operation *op, OpBuilder &builder) {
  builder.setInsertionPoint(op);
  return {{builder, op->getLoc()}, op};
}

/// Unless one dealloc plainly comes after all other uses, a flag says at run time whether the buffer is still
/// there.
static void checkFreedBuffer(Value buffer, ArrayRef<Operation *> deallocs, OpBuilder &builder) {
  if (isa_and_present<memref::GetGlobalOp, memref::AllocaOp>(buffer.getDefiningOp())) {
    for (Operation *dealloc : deallocs) {
      Checker c = checkBefore(dealloc, builder);
      c.require(c.truth(false), "frees a global or a memref.alloca");
    }
    return;
  }
  SetVector<Operation *> users = getUsersOfViews(buffer);
  // As in the interpreter, a view or a size touches no memory.
  users.remove_if(
      [](Operation *user) { return user->hasTrait<NoMemoryEffect>() && !user->hasTrait<ReturnLike>(); });
  Operation *first = deallocs.front();
  auto comesEarlier = [&](Operation *user) {
    Operation *beside = first->getBlock()->findAncestorOpInBlock(*user);
    return user == first || (beside && beside->isBeforeInBlock(first));
  };
  if (deallocs.size() == 1 && first->getBlock() == buffer.getParentBlock() && all_of(users, comesEarlier))
    return;

  builder.setInsertionPointAfterValue(buffer);
  At at{builder, first->getLoc()};
  Value isAlive = at.create<memref::AllocaOp>(MemRefType::get({}, builder.getI1Type()));
  at.create<memref::StoreOp>(at.truth(true), isAlive, ValueRange());
  for (Operation *user : users) {
    Checker c = checkBefore(user, builder);
    c.require(c.element(isAlive, {}), "uses a memref that has been deallocated");
    if (isa<memref::DeallocOp>(user))
      c.create<memref::StoreOp>(c.truth(false), isAlive, ValueRange());
  }
}

static void checkConstantGlobal(memref::GetGlobalOp op, OpBuilder &builder) {
  auto isWritten = [&](MemoryEffects::EffectInstance effect) {
    return isa<MemoryEffects::Write>(effect.getEffect()) && effect.getValue() &&
           getUnderlyingBuffer(effect.getValue()) == op.getResult();
  };
  for (Operation *user : getUsersOfViews(op)) {
    SmallVector<MemoryEffects::EffectInstance> effects;
    if (auto withEffects = dyn_cast<MemoryEffectOpInterface>(user))
      withEffects.getEffects(effects);
    if (none_of(effects, isWritten))
      continue;
    Checker c = checkBefore(user, builder);
    c.require(c.truth(false), "writes to a constant global");
  }
}

void checkLifetimes(ModuleOp module, OpBuilder &builder) {
  MapVector<Value, SmallVector<Operation *, 1>> deallocs;
  SmallVector<memref::GetGlobalOp> constants;
  SymbolTableCollection symbols;
  module.walk([&](Operation *op) {
    if (auto dealloc = dyn_cast<memref::DeallocOp>(op))
      deallocs[getUnderlyingBuffer(dealloc.getMemref())].push_back(op);
    auto get = dyn_cast<memref::GetGlobalOp>(op);
    if (get && symbols.lookupNearestSymbolFrom<memref::GlobalOp>(op, get.getNameAttr()).getConstant())
      constants.push_back(get);
  });
  for (auto &[buffer, ofBuffer] : deallocs)
    checkFreedBuffer(buffer, ofBuffer, builder);
  for (memref::GetGlobalOp op : constants)
    checkConstantGlobal(op, builder);
}

} // namespace minir::lowering
