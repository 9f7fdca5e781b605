// The everyday ops of minir/Dialect/Math/IR/Math.h, for rewrite patterns.
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Math_Dialect : Dialect {
  let name = "math";
  let cppNamespace = "minir::math";
}

class FloatMathOp<string name, dag operands>
    : LibraryOp<Math_Dialect, !tolower(name), !con(operands, (ins Arith_FastMathAttr:$fastmath)),
                [SameOperandsAndResultType]>;
foreach name = ["AbsF", "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cbrt", "Ceil", "Cos", "Cosh", "Erf", "Erfc",
                "Exp", "Exp2", "ExpM1", "Floor", "Log", "Log10", "Log1p", "Log2", "Round", "RoundEven", "Rsqrt", "Sin",
                "Sinh", "Sqrt", "Tan", "Tanh", "Trunc"] in
  def Math_ # name # Op : FloatMathOp<name, (ins AnyType:$operand)>;
foreach name = ["Atan2", "CopySign", "PowF"] in
  def Math_ # name # Op : FloatMathOp<name, (ins AnyType:$lhs, AnyType:$rhs)>;
def Math_FmaOp : FloatMathOp<"Fma", (ins AnyType:$a, AnyType:$b, AnyType:$c)>;
def Math_AbsIOp : LibraryOp<Math_Dialect, "absi", (ins AnyType:$operand), [SameOperandsAndResultType]>;
