include "Shop.td"
include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"

def AddToItself : Pat<(Shop_AddOp I32:$x, $x), (Shop_ScaleOp $x, ConstantAttr<I64Attr, "2">)>;
def Product : NativeCodeCall<"$_builder.getI64IntegerAttr($0.getInt() * $1.getInt())">;
def : Pat<(Shop_ScaleOp (Shop_ScaleOp:$inner $x, $a), $b), (Shop_ScaleOp $x, (Product $a, $b)),
          [(Constraint<CPred<"$_self.hasOneUse()">>:$inner)]>;
def ByNumber : Pat<(Shop_MulOp (either (Shop_NumberOp $n), $x)),
                   (Shop_ScaleOp $x, (NativeCodeCall<"$_builder.getI64IntegerAttr($0.getInt())"> $n))>;
def Discount : Pattern<(Shop_ItemOp $label, $price, Large, $stock, $weight, $fragile),
                       [(Shop_RingOp), (Shop_ItemOp $label, $price, Small, $stock, $weight, $fragile)]>;
def FromArith : Pat<(Arith_MulIOp $x, (ConstantLikeMatcher I32Attr:$n), $flags),
                    (Shop_ScaleOp (Arith_SubIOp $x, (Arith_XOrIOp $x, (Arith_ConstantOp
                                      (NativeCodeCall<"::llvm::cast<::mlir::TypedAttr>($0)"> $n))), $flags),
                                  ConstantAttr<I64Attr, "9">)>;

// An absent attribute, a case by its spelling, and equal benefits: the name that sorts first wins.
def NoLayers : AttrConstraint<CPred<"!$_self">>;
def WrapByThree : Pat<(Shop_WrapOp $x, ConstantEnumCase<Shop_Size, "small">, NoLayers),
                      (Shop_ScaleOp $x, ConstantAttr<I64Attr, "3">)>;
def WrapByFour : Pat<(Shop_WrapOp $x, ConstantEnumCase<Shop_Size, "small">, NoLayers),
                     (Shop_ScaleOp $x, ConstantAttr<I64Attr, "4">)>;
