#ifndef SHOP_INTERFACES
#define SHOP_INTERFACES
include "mlir/IR/OpBase.td"

def Priced : OpInterface<"Priced"> {
  let cppNamespace = "::mlir::shop";
  let methods = [
    InterfaceMethod<"", "int", "getPrice", (ins "int":$quantity)>,
    InterfaceMethod<"", "int", "getTax", (ins), "", [{ return $_op.getPrice(10) / 2; }]>,
    InterfaceMethod<"", "std::pair<int, int>", "getBoth", (ins), [{ return {$_op.getPrice(1), $_op.getTax()}; }]>,
    StaticInterfaceMethod<"", "::llvm::StringRef", "getAisle", (ins), "", [{ return ConcreteOp::getOperationName(); }]>
  ];
  let extraSharedClassDeclaration = [{ int getDozen() { return $_op.getPrice(12); } }];
  let verify = [{
    if ($_op->hasAttr("stolen"))
      return $_op->emitOpError("must be paid for");
    return ::mlir::success();
  }];
}

def Weighed : TypeInterface<"Weighed"> {
  let cppNamespace = "::mlir::shop";
  let methods = [InterfaceMethod<"", "unsigned", "getGrams">,
                 InterfaceMethod<"", "bool", "isHeavy", (ins), "", [{ return $_type.getGrams() > 100; }]>];
}
#endif
