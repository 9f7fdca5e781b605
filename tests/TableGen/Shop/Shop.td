// One of nearly everything that the generators cover. shop.cpp puts it to use.
include "Interfaces.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Shop_Dialect : Dialect {
  let name = "shop";
  let cppNamespace = "::mlir::shop";
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let dependentDialects = ["::mlir::arith::ArithDialect"];
}

// Enums, types and attributes.

def Small : I32EnumAttrCase<"Small", 0, "small">;
def Large : I32EnumAttrCase<"Large", 5, "large">;
let cppNamespace = "::mlir::shop" in {
  def Shop_Size : I32EnumAttr<"Size", "a size", [Small, Large]>;
  def Shop_Color : I64EnumAttr<"Color", "a color", [I64EnumAttrCase<"red", 1>, I64EnumAttrCase<"blue", 2>]> {
    let genSpecializedAttr = 0;
  }
  def Shop_Care : I32BitEnumAttr<"Care", "", [I32BitEnumAttrCaseNone<"none">, I32BitEnumAttrCaseBit<"dry", 0>,
                                              I32BitEnumAttrCaseBit<"cool", 1>]> {
    let genSpecializedAttr = 0;
  }
}
def Shop_ColorAttr : EnumAttr<Shop_Dialect, Shop_Color, "color">;
def Shop_CareAttr : EnumAttr<Shop_Dialect, Shop_Care, "care"> { let assemblyFormat = "`<` $value `>`"; }

def Shop_Token : TypeDef<Shop_Dialect, "Token"> { let mnemonic = "token"; }
def Shop_Box : TypeDef<Shop_Dialect, "Box", [DeclareTypeInterfaceMethods<Weighed>]> {
  let mnemonic = "box";
  let parameters = (ins "::mlir::Type":$content, DefaultValuedParameter<"unsigned", "1">:$count);
  let assemblyFormat = "`<` $content (`,` $count^)? `>`";
  let builders = [TypeBuilderWithInferredContext<(ins "::mlir::Type":$content), [{
    return $_get(content.getContext(), content, 12u);
  }]>];
  let genVerifyDecl = 1;
}
def Shop_Grid : TypeDef<Shop_Dialect, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape);
  let hasCustomAssemblyFormat = 1;
}
def Shop_Label : AttrDef<Shop_Dialect, "Label"> {
  let mnemonic = "label";
  let parameters = (ins StringRefParameter<>:$text, OptionalParameter<"::mlir::IntegerAttr">:$lineCount);
  let assemblyFormat = "`<` struct(params) `>`";
}

// Ops.

class Shop_Op<string mnemonic, list<Trait> traits = []> : Op<Shop_Dialect, mnemonic, traits>;
def IsCheap : NativeOpTrait<"IsCheap">;

def Shop_ItemOp : Shop_Op<"item", [Pure, IsCheap, DeclareOpInterfaceMethods<Priced>,
                                   DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let arguments = (ins StrAttr:$label, ConfinedAttr<I32Attr, [IntPositive]>:$unit_price, Shop_Size:$size,
                       DefaultValuedAttr<I64Attr, "3">:$stock, OptionalAttr<F32Attr>:$weight, UnitAttr:$fragile);
  let results = (outs Shop_Token:$token);
  let assemblyFormat = "$label `at` $unit_price $size (`weighs` $weight^)? (`fragile` $fragile^)? attr-dict";
}

def Shop_TagOp : Shop_Op<"tag", [DeclareOpInterfaceMethods<Priced, ["getTax"]>]> {
  let arguments = (ins Shop_Box:$box, Shop_ColorAttr:$color, Shop_CareAttr:$care, Shop_Label:$label, TypeAttr:$type,
                       DenseI64ArrayAttr:$places, I64ArrayAttr:$more, SymbolNameAttr:$owner);
  let assemblyFormat = "$box $color $care $label $type $places $more $owner attr-dict `:` type($box)";
}

def Shop_OrderOp : Shop_Op<"order", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<AnyType>:$items, Optional<Index>:$limit, OptionalAttr<StrAttr>:$note, UnitAttr:$rush);
  let results = (outs Optional<AnyInteger>:$receipt);
  let assemblyFormat = [{
    oilist(`items` `(` $items `:` type($items) `)` | `limit` $limit | `note` $note | `rush` $rush)
    attr-dict (`->` type($receipt)^)?
  }];
}

def Shop_SliceOp : Shop_Op<"slice"> {
  let arguments = (ins AnyType:$source, Optional<Index>:$step, I64Attr:$parts);
  let assemblyFormat = "custom<Portion>($source, type($source), $step, $parts) custom<Echo>(ref($parts)) attr-dict";
}

multiclass Arithmetic<string prefix> {
  foreach op = ["Add", "Mul"] in
    def op # Op : Shop_Op<prefix # !tolower(op), [Pure, AllTypesMatch<["lhs", "rhs", "result"]>]> {
      let arguments = (ins SignlessIntegerLike:$lhs, SignlessIntegerLike:$rhs);
      let results = (outs SignlessIntegerLike:$result);
      let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs)";
    }
}
defm Shop_ : Arithmetic<"">;

def Shop_ScaleOp : Shop_Op<"scale", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins AnyInteger:$input, I64Attr:$factor);
  let results = (outs AnyInteger);
  let assemblyFormat = "$input `by` $factor attr-dict `:` type($input)";
  let hasCanonicalizeMethod = 1;
}

def Shop_SplitOp : Shop_Op<"split", [Pure, TypesMatchWith<"the head is an element", "input", "head",
                                                          "::llvm::cast<::mlir::ShapedType>($_self).getElementType()">]> {
  let arguments = (ins 1DTensorOf<[F32, I32]>:$input);
  let results = (outs AnyType:$head, Index:$length);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Shop_NumberOp : Shop_Op<"number", [Pure, InferTypeOpAdaptor]> {
  let arguments = (ins APIntAttr:$value);
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$value attr-dict";
}

def Shop_ReadOp : Shop_Op<"read"> {
  let arguments = (ins Arg<AnyMemRef, "", [MemRead]>:$from);
  let results = (outs I32:$value);
  let assemblyFormat = "$from attr-dict `:` type($from)";
}
def Shop_MixOp : Shop_Op<"mix", [ResultsBroadcastableShape]> {
  let arguments = (ins AnyTensor:$lhs, AnyTensor:$rhs);
  let results = (outs AnyTensor);
  let assemblyFormat = "operands attr-dict `:` functional-type(operands, results)";
}
def Shop_RingOp : Shop_Op<"ring", [MemoryEffects<[MemWrite]>]> { let assemblyFormat = "attr-dict"; }

// Defaults, an effect beside Pure, and a predicate on operands that may be missing.
def Shop_WeighOp : Shop_Op<"weigh"> {
  let arguments = (ins DefaultValuedAttr<F32Attr, "0.5">:$tare, DefaultValuedOptionalAttr<I32Attr, "3">:$tries);
  let assemblyFormat = "attr-dict";
}
def Shop_ClearOp : Shop_Op<"clear", [Pure]> { let arguments = (ins Arg<AnyMemRef, "", [MemWrite]>:$buffer); }
def Shop_JoinOp : Shop_Op<"join", [PredOpTrait<"the elements agree", TCopVTEtIsSameAs<0, 1>>]> {
  let arguments = (ins Variadic<AnyType>:$parts);
}

// For the patterns.
def Shop_WrapOp : Shop_Op<"wrap"> {
  let arguments = (ins I32:$input, Shop_Size:$size, OptionalAttr<I32Attr>:$layers);
  let results = (outs I32);
}

def Shop_DoneOp : Shop_Op<"done", [Terminator, ParentOneOf<["AisleOp", "RoutineOp"]>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, ::mlir::ValueRange()); }]>];
}
def Shop_AisleOp : Shop_Op<"aisle", [Symbol, SingleBlockImplicitTerminator<"DoneOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name);
  let regions = (region SizedRegion<1>:$shelves);
  let assemblyFormat = "$sym_name $shelves attr-dict";
}
def Shop_GraphOp : Shop_Op<"graph", [RegionKindInterface, NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "regions attr-dict";
  let extraClassDeclaration = [{
    static ::mlir::RegionKind getRegionKind(unsigned) { return ::mlir::RegionKind::Graph; }
  }];
}
def Shop_GoOp : Shop_Op<"go", [Terminator, DeclareOpInterfaceMethods<BranchOpInterface>]> {
  let arguments = (ins Variadic<AnyType>:$values);
  let successors = (successor AnySuccessor:$target);
  let assemblyFormat = "$target (`(` $values^ `:` type($values) `)`)? attr-dict";
}
def Shop_RoutineOp : Shop_Op<"routine", [FunctionOpInterface, IsolatedFromAbove]> {
  let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type,
                       OptionalAttr<DictArrayAttr>:$arg_attrs, OptionalAttr<DictArrayAttr>:$res_attrs);
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    ::mlir::Region *getCallableRegion() { return &getBody(); }
    ::llvm::ArrayRef<::mlir::Type> getArgumentTypes() { return getFunctionType().getInputs(); }
    ::llvm::ArrayRef<::mlir::Type> getResultTypes();
  }];
  let extraClassDefinition = [{
    ::llvm::ArrayRef<::mlir::Type> $cppClass::getResultTypes() { return getFunctionType().getResults(); }
  }];
}
