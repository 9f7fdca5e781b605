// Ops that bound their results, for IntegerRangeAnalysis. An op declares one of the two methods by its name.
include "mlir/IR/OpBase.td"

def InferIntRangeInterface : BuiltinOpInterface<"InferIntRangeInterface", [
  OptionalMethod<"void", "inferResultRanges",
                 (ins "minir::ArrayRef<minir::ConstantIntRanges>":$argRanges, "minir::SetIntRangeFn":$setResultRanges)>,
  OptionalMethod<"void", "inferResultRangesFromOptional",
                 (ins "minir::ArrayRef<minir::IntegerValueRange>":$argRanges, "minir::SetIntLatticeFn":$setResultRanges)>
]>;
