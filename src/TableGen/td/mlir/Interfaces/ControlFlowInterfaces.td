include "mlir/IR/OpBase.td"

def ReturnLike : BuiltinTrait<"ReturnLike">;

def BranchOpInterface : BuiltinOpInterface<"BranchOpInterface", [
  RequiredMethod<"minir::SuccessorOperands", "getSuccessorOperands", (ins "unsigned":$index)>,
  OptionalMethod<"minir::Block *", "getSuccessorForOperands", (ins "minir::ArrayRef<minir::Attribute>":$operands)>
]>;

defvar regionSuccessors = (ins "minir::SmallVectorImpl<minir::RegionSuccessor> &":$regions);
defvar constantOperands = (ins "minir::ArrayRef<minir::Attribute>":$operands);
defvar branchPoint = (ins "minir::RegionBranchPoint":$point);
def RegionBranchOpInterface : BuiltinOpInterface<"RegionBranchOpInterface", [
  RequiredMethod<"void", "getSuccessorRegions", !con(branchPoint, regionSuccessors)>,
  OptionalMethod<"void", "getEntrySuccessorRegions", !con(constantOperands, regionSuccessors)>,
  OptionalMethod<"minir::OperandRange", "getEntrySuccessorOperands", branchPoint>
]>;
def RegionBranchTerminatorOpInterface : BuiltinOpInterface<"RegionBranchTerminatorOpInterface", [
  RequiredMethod<"minir::MutableOperandRange", "getMutableSuccessorOperands", branchPoint>,
  OptionalMethod<"void", "getSuccessorRegions", !con(constantOperands, regionSuccessors)>
]>;
