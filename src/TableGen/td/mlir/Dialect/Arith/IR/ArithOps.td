// The ops of minir/Dialect/Arith/IR/Arith.h, for rewrite patterns.
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

defvar arithInput = (ins AnyType:$in);
defvar arithPair = (ins AnyType:$lhs, AnyType:$rhs);
defvar arithOverflow = (ins Arith_IntegerOverflowAttr:$overflowFlags);
defvar arithFastMath = (ins Arith_FastMathAttr:$fastmath);
defvar arithOptionalFastMath = (ins OptionalAttr<Arith_FastMathAttr>:$fastmath);

class InferringArithOp<string name, dag inputs> : LibraryOp<Arith_Dialect, name, inputs, [InferTypeOpAdaptor]>;
def Arith_ConstantOp : InferringArithOp<"constant", (ins TypedAttrInterface:$value)>;
def Arith_NegFOp : InferringArithOp<"negf", !con((ins AnyType:$operand), arithFastMath)>;
def Arith_CmpIOp : InferringArithOp<"cmpi", !con((ins Arith_CmpIPredicateAttr:$predicate), arithPair)>;
def Arith_CmpFOp : InferringArithOp<"cmpf", !con((ins Arith_CmpFPredicateAttr:$predicate), arithPair, arithFastMath)>;
def SelectOp : InferringArithOp<"select", (ins AnyType:$condition, AnyType:$true_value, AnyType:$false_value)>;

foreach name = ["AddI", "SubI", "MulI", "ShLI"] in
  def Arith_ # name # Op : InferringArithOp<!tolower(name), !con(arithPair, arithOverflow)>;
foreach name = ["DivUI", "DivSI", "CeilDivUI", "CeilDivSI", "FloorDivSI", "RemUI", "RemSI", "AndI", "OrI", "XOrI",
                "ShRUI", "ShRSI", "MaxSI", "MaxUI", "MinSI", "MinUI"] in
  def Arith_ # name # Op : InferringArithOp<!tolower(name), arithPair>;
foreach name = ["AddF", "SubF", "MulF", "DivF", "RemF", "MaximumF", "MinimumF", "MaxNumF", "MinNumF"] in
  def Arith_ # name # Op : InferringArithOp<!tolower(name), !con(arithPair, arithFastMath)>;

foreach name = ["ExtUI", "ExtSI", "UIToFP", "SIToFP", "FPToUI", "FPToSI", "Bitcast"] in
  def Arith_ # name # Op : LibraryOp<Arith_Dialect, !tolower(name), arithInput>;
def Arith_IndexCastOp : LibraryOp<Arith_Dialect, "index_cast", arithInput>;
def Arith_IndexCastUIOp : LibraryOp<Arith_Dialect, "index_castui", arithInput>;
def Arith_TruncIOp : LibraryOp<Arith_Dialect, "trunci", !con(arithInput, arithOverflow)>;
def Arith_ExtFOp : LibraryOp<Arith_Dialect, "extf", !con(arithInput, arithOptionalFastMath)>;
def Arith_TruncFOp : LibraryOp<Arith_Dialect, "truncf",
    !con(arithInput, (ins OptionalAttr<Arith_RoundingModeAttr>:$roundingmode), arithOptionalFastMath)>;
