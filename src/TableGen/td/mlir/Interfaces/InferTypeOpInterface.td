// Ops that work out their own result types, which builders and the syntax may then leave out.
include "mlir/IR/OpBase.td"

class InferReturnTypes<dag inputs>
    : StaticInterfaceMethod<"", "minir::LogicalResult", "inferReturnTypes",
                            !con((ins "minir::MLIRContext *":$context, "std::optional<minir::Location>":$location),
                                 inputs, (ins "minir::SmallVectorImpl<minir::Type> &":$inferredReturnTypes))>;
def isCompatibleReturnTypes : StaticInterfaceMethod<"", "bool", "isCompatibleReturnTypes",
                                                    (ins "minir::TypeRange":$lhs, "minir::TypeRange":$rhs), "", "in C++">;

def InferTypeOpInterface : BuiltinOpInterface<"InferTypeOpInterface", [
  InferReturnTypes<(ins "minir::ValueRange":$operands, "minir::DictionaryAttr":$attributes,
                        "minir::OpaqueProperties":$properties, "minir::RegionRange":$regions)>,
  isCompatibleReturnTypes
]>;
def InferTypeFromAdaptor : BuiltinOpInterface<"InferTypeOpInterface", [
  InferReturnTypes<(ins "Adaptor":$adaptor)>,
  isCompatibleReturnTypes
]>;
def InferTypeOpAdaptor : DeclareOpInterfaceMethods<InferTypeFromAdaptor>;
def InferTypeOpAdaptorWithIsCompatible : DeclareOpInterfaceMethods<InferTypeFromAdaptor, ["isCompatibleReturnTypes"]>;
