include "mlir/IR/OpBase.td"

def RegionKindInterface : BuiltinOpInterface<"RegionKindInterface", [
  StaticInterfaceMethod<"", "minir::RegionKind", "getRegionKind", (ins "unsigned":$index)>
]>;
def HasOnlyGraphRegion : BuiltinTrait<"HasOnlyGraphRegion">;
def GraphRegionNoTerminator : TraitList<[NoTerminator, SingleBlock, HasOnlyGraphRegion]>;
