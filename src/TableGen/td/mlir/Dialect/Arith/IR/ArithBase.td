// The arith dialect and its attributes, for your ops and rewrite patterns. The dialect itself is written in C++.
include "mlir/IR/EnumAttr.td"

def Arith_Dialect : Dialect {
  let name = "arith";
  let cppNamespace = "minir::arith";
}

class ArithEnumAttr<string enum, string text>
    : AttrOfValue<"minir::arith::" # enum # "Attr", "minir::arith::" # enum,
                  "minir::arith::" # enum # "Attr::get($_ctxt, $0)", text> {
  let isPlainClass = 1;
}
def Arith_CmpIPredicateAttr : ArithEnumAttr<"CmpIPredicate", "a comparison of integers">;
def Arith_CmpFPredicateAttr : ArithEnumAttr<"CmpFPredicate", "a comparison of floats">;
def Arith_FastMathAttr : ArithEnumAttr<"FastMathFlags", "fast math flags">;
def Arith_IntegerOverflowAttr : ArithEnumAttr<"IntegerOverflowFlags", "overflow flags">;
def Arith_RoundingModeAttr : ArithEnumAttr<"RoundingMode", "a rounding mode">;
