// What an op does to memory, and whether it may run early.
include "mlir/IR/OpBase.td"

def MemoryEffectsOpInterface : BuiltinOpInterface<"MemoryEffectOpInterface", [
  RequiredMethod<"void", "getEffects", (ins "minir::SmallVectorImpl<minir::MemoryEffects::EffectInstance> &":$effects)>
]>;

// An effect is on the operand or result that it decorates, as in `Arg<AnyMemRef, "", [MemRead]>`.
class MemoryEffect<string name> : OpVariableDecorator { string effect = "minir::MemoryEffects::" # name; }
// minir has one memory, so an effect counts for all resources, and for all stages of the op.
class Resource<string cppClass>;
def DefaultResource : Resource<"DefaultResource">;
def AutomaticAllocationScopeResource : Resource<"AutomaticAllocationScopeResource">;
class EffectRange;
def FullEffect : EffectRange;
def PartialEffect : EffectRange;
class MemAlloc<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Allocate">;
class MemFree<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Free">;
class MemRead<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Read">;
class MemWrite<Resource resource, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Write">;
class MemAllocAt<int stage, EffectRange range = PartialEffect> : MemoryEffect<"Allocate">;
class MemFreeAt<int stage, EffectRange range = PartialEffect> : MemoryEffect<"Free">;
class MemReadAt<int stage, EffectRange range = PartialEffect> : MemoryEffect<"Read">;
class MemWriteAt<int stage, EffectRange range = PartialEffect> : MemoryEffect<"Write">;
def MemAlloc : MemoryEffect<"Allocate">;
def MemFree : MemoryEffect<"Free">;
def MemRead : MemoryEffect<"Read">;
def MemWrite : MemoryEffect<"Write">;
// Effects on unknown memory.
class MemoryEffects<list<MemoryEffect> listed = []> : Trait { list<MemoryEffect> effects = listed; }

def ConditionallySpeculatable : BuiltinOpInterface<"ConditionallySpeculatable", [
  RequiredMethod<"minir::Speculation::Speculatability", "getSpeculatability">
]>;

foreach name = ["NoMemoryEffect", "RecursiveMemoryEffects", "AlwaysSpeculatable", "RecursivelySpeculatable", "Pure"] in
  def name : BuiltinTrait<name>;
