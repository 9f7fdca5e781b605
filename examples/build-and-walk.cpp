// Builds f(x) = x * x + 1, prints it, and walks it to say who uses each value.
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/OwningOpRef.h"
#include "minir/IR/Verifier.h"

using namespace minir;

int main() {
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  OpBuilder builder(&context);
  Location loc = builder.getUnknownLoc();
  Type i32 = builder.getI32Type();

  // A module owns all that is in it, and the builder inserts each new op at its insertion point.
  OwningOpRef<ModuleOp> module = ModuleOp::create(loc);
  builder.setInsertionPointToEnd(module->getBody());
  auto function = builder.create<func::FuncOp>(loc, "f", builder.getFunctionType(i32, i32));
  builder.setInsertionPointToStart(function.addEntryBlock());
  Value x = function.getArgument(0);
  Value one = builder.create<arith::ConstantOp>(loc, builder.getI32IntegerAttr(1));
  Value square = builder.create<arith::MulIOp>(loc, x, x);
  Value sum = builder.create<arith::AddIOp>(loc, square, one);
  builder.create<func::ReturnOp>(loc, sum);
  if (failed(verify(*module)))
    return 1;
  module->print(outs());

  function.walk([](Operation *op) {
    for (OpOperand &use : op->getUses())
      outs() << op->getName() << " is operand #" << use.getOperandNumber() << " of "
             << use.getOwner()->getName() << '\n';
  });

  // A walk may ask for one class of ops, and may stop early.
  WalkResult search = function.walk([](arith::MulIOp mul) {
    return mul.getLhs() == mul.getRhs() ? WalkResult::interrupt() : WalkResult::advance();
  });
  outs() << (search.wasInterrupted() ? "there is a square\n" : "there is no square\n");
}
