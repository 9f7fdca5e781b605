// How ops tell --mem2reg about variables that live in memory.
//
// A *slot* is memory for one value, reached through a pointer. Each use of the pointer *blocks* its promotion
// to SSA values until the user agrees to do without. A user may pass the question on: a cast of the pointer
// can go if the uses of its own result can.
#pragma once

#include "minir/Dialect/Interfaces/DataLayout.h"
#include "minir/IR/Builders.h"
#include "minir/Support/DenseSet.h"

namespace minir {

struct MemorySlot {
  Value ptr;
  Type elemType;
};

/// What is to become of an op that no longer uses the slot.
enum class DeletionKind { Keep, Delete };

using BlockingUses = SmallPtrSetImpl<OpOperand *>;

/// An op that makes slots, as memref.alloca does.
struct PromotableAllocationOpInterface : OpInterface<PromotableAllocationOpInterface> {
  using OpInterface::OpInterface;
  /// getDefaultValue makes what a load gets before any store. handlePromotionComplete erases the op, and that
  /// value if it has no use; it returns the op that makes the slots that are left, if any.
  MINIR_METHODS((SmallVector<MemorySlot>, getPromotableSlots),
                (Value, getDefaultValue, const MemorySlot &, OpBuilder &),
                (void, handleBlockArgument, const MemorySlot &, BlockArgument, OpBuilder &),
                (std::optional<PromotableAllocationOpInterface>, handlePromotionComplete, const MemorySlot &,
                 Value, OpBuilder &));
  void handleBlockArgumentByDefault(const MemorySlot &, BlockArgument, OpBuilder &) const {}
};

/// An op that loads from a slot, or stores to it. The Value that two methods take is what the slot holds
/// before the op, and their builder stands after the op.
struct PromotableMemOpInterface : OpInterface<PromotableMemOpInterface> {
  using OpInterface::OpInterface;
  /// canUsesBeRemoved says whether the op can do without these uses, and appends those that must go then too.
  MINIR_METHODS((bool, loadsFrom, const MemorySlot &), (bool, storesTo, const MemorySlot &),
                (Value, getStored, const MemorySlot &, OpBuilder &, Value, const DataLayout &),
                (bool, canUsesBeRemoved, const MemorySlot &, const BlockingUses &,
                 SmallVectorImpl<OpOperand *> &, const DataLayout &),
                (DeletionKind, removeBlockingUses, const MemorySlot &, const BlockingUses &, OpBuilder &,
                 Value, const DataLayout &));
};

/// An op that uses the pointer without going through it, such as a marker of its lifetime.
struct PromotableOpInterface : OpInterface<PromotableOpInterface> {
  using OpInterface::OpInterface;
  /// Each store to the slot, with the value that it stored.
  using ReplacedValues = ArrayRef<std::pair<Operation *, Value>>;
  MINIR_METHODS((bool, canUsesBeRemoved, const BlockingUses &, SmallVectorImpl<OpOperand *> &,
                 const DataLayout &),
                (DeletionKind, removeBlockingUses, const BlockingUses &, OpBuilder &),
                (bool, requiresReplacedValues), (void, visitReplacedValues, ReplacedValues, OpBuilder &));
  bool requiresReplacedValuesByDefault() const { return false; }
  void visitReplacedValuesByDefault(ReplacedValues, OpBuilder &) const {}
};

} // namespace minir
