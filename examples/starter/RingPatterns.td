// Each pattern is what to look for, what to put in its place, and perhaps conditions.
include "Ring.td"
include "mlir/IR/PatternBase.td"

// -(-x) = x
def DoubleNegation : Pat<(Ring_NegOp (Ring_NegOp $x)), (replaceWithValue $x)>;

// -x * -y = x * y
def NegativeTimesNegative : Pat<(Ring_MulOp (Ring_NegOp $x), (Ring_NegOp $y)), (Ring_MulOp $x, $y)>;

// x * y + x * z = x * (y + z). It saves a product only if nothing else needs the old ones.
def IsUsedOnce : Constraint<CPred<"$0.hasOneUse()">, "has one use">;
def CommonFactor : Pat<(Ring_AddOp (Ring_MulOp:$left $x, $y), (Ring_MulOp:$right $x, $z)),
                       (Ring_MulOp $x, (Ring_AddOp $y, $z)),
                       [(IsUsedOnce $left), (IsUsedOnce $right)]>;
