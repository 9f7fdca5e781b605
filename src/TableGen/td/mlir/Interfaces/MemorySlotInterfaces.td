// Ops that --mem2reg can work on. MemorySlotInterfaces.h explains the methods.
include "mlir/IR/OpBase.td"

defvar slotParameter = (ins "const minir::MemorySlot &":$slot);
defvar slotBuilder = (ins "minir::OpBuilder &":$builder);
defvar slotLayout = (ins "const minir::DataLayout &":$dataLayout);
defvar slotValue = (ins "minir::Value":$value);
defvar blockingUses = (ins "const minir::BlockingUses &":$blockingUses);
defvar newBlockingUses = (ins "minir::SmallVectorImpl<minir::OpOperand *> &":$newBlockingUses);

def PromotableAllocationOpInterface : BuiltinOpInterface<"PromotableAllocationOpInterface", [
  RequiredMethod<"minir::SmallVector<minir::MemorySlot>", "getPromotableSlots">,
  RequiredMethod<"minir::Value", "getDefaultValue", !con(slotParameter, slotBuilder)>,
  RequiredMethod<"void", "handleBlockArgument", !con(slotParameter, (ins "minir::BlockArgument":$argument), slotBuilder)>,
  RequiredMethod<"std::optional<minir::PromotableAllocationOpInterface>", "handlePromotionComplete",
                 !con(slotParameter, slotValue, slotBuilder)>
]>;
def PromotableMemOpInterface : BuiltinOpInterface<"PromotableMemOpInterface", [
  RequiredMethod<"bool", "loadsFrom", slotParameter>,
  RequiredMethod<"bool", "storesTo", slotParameter>,
  RequiredMethod<"minir::Value", "getStored", !con(slotParameter, slotBuilder, slotValue, slotLayout)>,
  RequiredMethod<"bool", "canUsesBeRemoved", !con(slotParameter, blockingUses, newBlockingUses, slotLayout)>,
  RequiredMethod<"minir::DeletionKind", "removeBlockingUses",
                 !con(slotParameter, blockingUses, slotBuilder, slotValue, slotLayout)>
]>;
def PromotableOpInterface : BuiltinOpInterface<"PromotableOpInterface", [
  RequiredMethod<"bool", "canUsesBeRemoved", !con(blockingUses, newBlockingUses, slotLayout)>,
  RequiredMethod<"minir::DeletionKind", "removeBlockingUses", !con(blockingUses, slotBuilder)>,
  OptionalMethod<"bool", "requiresReplacedValues">,
  OptionalMethod<"void", "visitReplacedValues",
                 !con((ins "minir::PromotableOpInterface::ReplacedValues":$stores), slotBuilder)>
]>;
