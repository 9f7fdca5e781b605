// The memory-slot interfaces of llvm.alloca, load and store, for --mem2reg.
#include "LLVM/Dialect/MemorySlots.h"

#include "minir/Dialect/Interfaces/MemorySlotInterfaces.h"
#include "minir/LLVM/Dialect.h"

namespace minir::LLVM {
namespace {

/// The slot is the first element. To reach another takes an llvm.getelementptr, which blocks the promotion.
struct LLVMAllocaSlotModel : PromotableAllocationOpInterface::ExternalModel<LLVMAllocaSlotModel, AllocaOp> {
  SmallVector<MemorySlot> getPromotableSlots(Operation *op) const {
    return {MemorySlot{op->getResult(0), AllocaOp(op).getElemType()}};
  }
  Value getDefaultValue(Operation *op, const MemorySlot &slot, OpBuilder &builder) const {
    return builder.create<UndefOp>(op->getLoc(), slot.elemType);
  }
  std::optional<PromotableAllocationOpInterface>
  handlePromotionComplete(Operation *op, const MemorySlot &, Value defaultValue, OpBuilder &) const {
    if (defaultValue.use_empty())
      defaultValue.getDefiningOp()->erase();
    op->erase();
    return std::nullopt;
  }
};

/// For loads and stores. A pointer has no element type, so they may see the slot as another number of its
/// size.
struct LLVMAccessSlotModel : PromotableMemOpInterface::ExternalModel<LLVMAccessSlotModel, OpState> {
  static OpOperand &getAddress(Operation *op) { return op->getOpOperands().back(); }
  static Value getMoved(Operation *op) { return isa<LoadOp>(op) ? op->getResult(0) : op->getOperand(0); }
  static Value reinterpret(Value value, Type type, Operation *op, OpBuilder &builder) {
    return value.getType() == type ? value : builder.create<BitcastOp>(op->getLoc(), type, value);
  }

  bool loadsFrom(Operation *op, const MemorySlot &slot) const {
    return isa<LoadOp>(op) && getAddress(op).get() == slot.ptr;
  }
  bool storesTo(Operation *op, const MemorySlot &slot) const {
    return isa<StoreOp>(op) && getAddress(op).get() == slot.ptr;
  }
  Value getStored(Operation *op, const MemorySlot &slot, OpBuilder &builder, Value,
                  const DataLayout &) const {
    return reinterpret(getMoved(op), slot.elemType, op, builder);
  }
  bool canUsesBeRemoved(Operation *op, const MemorySlot &slot, const BlockingUses &uses,
                        SmallVectorImpl<OpOperand *> &, const DataLayout &layout) const {
    Type type = getMoved(op).getType();
    bool fits =
        type == slot.elemType || (type.isIntOrFloat() && slot.elemType.isIntOrFloat() &&
                                  layout.getTypeSizeInBits(type) == layout.getTypeSizeInBits(slot.elemType));
    return fits && !op->hasAttr("volatile_") && uses.size() == 1 && uses.contains(&getAddress(op)) &&
           getAddress(op).get() == slot.ptr;
  }
  DeletionKind removeBlockingUses(Operation *op, const MemorySlot &, const BlockingUses &, OpBuilder &builder,
                                  Value held, const DataLayout &) const {
    if (isa<LoadOp>(op))
      getMoved(op).replaceAllUsesWith(reinterpret(held, getMoved(op).getType(), op, builder));
    return DeletionKind::Delete;
  }
};

} // namespace

void attachMemorySlotModels(MLIRContext &context) {
  AllocaOp::attachInterface<LLVMAllocaSlotModel>(context);
  LoadOp::attachInterface<LLVMAccessSlotModel>(context);
  StoreOp::attachInterface<LLVMAccessSlotModel>(context);
}

} // namespace minir::LLVM
