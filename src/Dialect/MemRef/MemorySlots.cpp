// The memory-slot interfaces of alloca, load and store. With one element, the subscripts can only be 0.
#include "Dialect/MemRef/MemorySlots.h"

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Interfaces/MemorySlotInterfaces.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"

namespace minir::memref {
namespace {

struct AllocaSlotModel : PromotableAllocationOpInterface::ExternalModel<AllocaSlotModel, AllocaOp> {
  /// Whether `getDefaultValue` can make one.
  static bool hasDefault(Type type) {
    if (auto buffer = dyn_cast<MemRefType>(type))
      return buffer.getLayout().isIdentity();
    Attribute zero = Builder(type.getContext()).getZeroAttr(type);
    return zero && arith::ConstantOp::isBuildableWith(zero, type);
  }

  SmallVector<MemorySlot> getPromotableSlots(Operation *op) const {
    MemRefType type = AllocaOp(op).getType();
    if (!type.hasStaticShape() || type.getNumElements() != 1 || !hasDefault(type.getElementType()))
      return {};
    return {MemorySlot{op->getResult(0), type.getElementType()}};
  }

  /// To read before the first store is an error, so any value will do.
  Value getDefaultValue(Operation *op, const MemorySlot &slot, OpBuilder &builder) const {
    auto buffer = dyn_cast<MemRefType>(slot.elemType);
    if (!buffer)
      return arith::ConstantOp::materialize(builder, builder.getZeroAttr(slot.elemType), slot.elemType,
                                            op->getLoc());
    SmallVector<Value> sizes;
    if (!buffer.hasStaticShape())
      sizes.assign(buffer.getNumDynamicDims(), builder.create<arith::ConstantIndexOp>(op->getLoc(), 0));
    return builder.create<AllocaOp>(op->getLoc(), buffer, sizes);
  }

  std::optional<PromotableAllocationOpInterface>
  handlePromotionComplete(Operation *op, const MemorySlot &, Value defaultValue, OpBuilder &) const {
    if (defaultValue.use_empty())
      defaultValue.getDefiningOp()->erase();
    op->erase();
    return std::nullopt;
  }
};

/// For loads and stores.
struct AccessSlotModel : PromotableMemOpInterface::ExternalModel<AccessSlotModel, OpState> {
  static OpOperand &getBuffer(Operation *op) { return op->getOpOperand(isa<StoreOp>(op) ? 1 : 0); }

  bool loadsFrom(Operation *op, const MemorySlot &slot) const {
    return isa<LoadOp>(op) && getBuffer(op).get() == slot.ptr;
  }
  bool storesTo(Operation *op, const MemorySlot &slot) const {
    return isa<StoreOp>(op) && getBuffer(op).get() == slot.ptr;
  }
  Value getStored(Operation *op, const MemorySlot &, OpBuilder &, Value, const DataLayout &) const {
    return StoreOp(op).getValue();
  }
  /// To store the buffer itself lets it escape.
  bool canUsesBeRemoved(Operation *op, const MemorySlot &slot, const BlockingUses &uses,
                        SmallVectorImpl<OpOperand *> &, const DataLayout &) const {
    return uses.size() == 1 && uses.contains(&getBuffer(op)) && getBuffer(op).get() == slot.ptr;
  }
  DeletionKind removeBlockingUses(Operation *op, const MemorySlot &, const BlockingUses &, OpBuilder &,
                                  Value held, const DataLayout &) const {
    if (isa<LoadOp>(op))
      op->getResult(0).replaceAllUsesWith(held);
    return DeletionKind::Delete;
  }
};

} // namespace

void attachMemorySlotModels(MLIRContext &context) {
  AllocaOp::attachInterface<AllocaSlotModel>(context);
  LoadOp::attachInterface<AccessSlotModel>(context);
  StoreOp::attachInterface<AccessSlotModel>(context);
}

} // namespace minir::memref
