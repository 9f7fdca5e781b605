// What to say of a name that MLIR's .td files have, or had, and minir's do not.
#include "TableGen/Language/Source.h"

#include "minir/Support/STLExtras.h"

namespace minir::tblgen {

/// Names that MLIR has dropped, and what it has now.
static constexpr std::pair<const char *, const char *> kFormerNames[] = {
    {"NoSideEffect", "Pure or NoMemoryEffect"},
    {"RecursiveSideEffects", "RecursiveMemoryEffects"},
    {"Confined", "ConfinedAttr"},
    {"OpTrait", "Trait"},
    {"OpBuilderDAG", "OpBuilder"},
    {"FunctionLike", "FunctionOpInterface"},
    {"FunctionPass", "Pass<\"name\", \"func::FuncOp\">"},
    {"StrEnumAttr", "I32EnumAttr"},
    {"StrEnumAttrCase", "I32EnumAttrCase"},
    {"StructAttr", "AttrDef"},
    {"AnyVector", "AnyVectorOfNonZeroRank"},
    {"parser", "hasCustomAssemblyFormat"},
    {"printer", "hasCustomAssemblyFormat"},
    {"verifier", "hasVerifier"},
    {"emitAccessorPrefix", "nothing"},
    {"useFoldAPI", "nothing"}};

/// Parts of the names of MLIR 21 that minir lacks.
static constexpr const char *kLackingParts[] = {"Prop",
                                                "VariadicOfVariadic",
                                                "SameVariadic",
                                                "AttrSizedResult",
                                                "Derived",
                                                "SelfAllocation",
                                                "InferShaped",
                                                "InferTensorType",
                                                "Reify",
                                                "Scalable",
                                                "FixedVector",
                                                "Strided",
                                                "GenInternal",
                                                "Promise",
                                                "ResourceHandle",
                                                "OpAsmAttr",
                                                "OpAsmType",
                                                "MutableType",
                                                "ValueSemantics",
                                                "Weighted",
                                                "SelectLike",
                                                "PtrLike",
                                                "NthDim",
                                                "PredTypeTrait",
                                                "PredAttrTrait",
                                                "LocationAttrDef",
                                                "FloatTypeInterface",
                                                "StringElements",
                                                "NestedTupleOf",
                                                "TF32",
                                                "F80",
                                                "F128",
                                                "F4E",
                                                "F6E",
                                                "Builtin_",
                                                "allocator",
                                                "comparator",
                                                "convertFromStorage",
                                                "genMnemonicAlias",
                                                "storageClass",
                                                "storageNamespace",
                                                "cppFunctionName"};

std::string explainUnknownName(StringRef name, ArrayRef<StringRef> candidates) {
  for (auto [former, present] : kFormerNames)
    if (name == former)
      return fmt::format("; MLIR had that once, and {} takes its place", present);
  if (any_of(kLackingParts, [&](StringRef part) { return name.contains(part); }))
    return "; if that is MLIR's, minir lacks it";
  return suggest(name, candidates);
}

} // namespace minir::tblgen
