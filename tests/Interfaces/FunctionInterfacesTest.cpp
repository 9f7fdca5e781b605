#include "Catch.h"

#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Testing.h"

using namespace minir;
using namespace minir::testing;

TEST_CASE("arguments come and go with their attributes", "[function]") {
  auto edit = [](ModuleOp module) {
    auto function = module.lookupSymbol<func::FuncOp>("f");
    Builder builder(module.getContext());
    CHECK(succeeded(function.eraseArgument(0)));
    CHECK(succeeded(function.insertArgument(0, builder.getF32Type(), {}, function.getLoc())));
    function.setResultAttr(0, "my.copy", function.getArgAttr(1, "my.b"));
  };
  CHECK(transform("func.func @f(%a: i1 {my.a}, %b: i8 {my.b = 2}) -> i8 { return %b : i8 }", edit) ==
        ir("func.func @f(%new: f32, %b: i8 {my.b = 2}) -> (i8 {my.copy = 2}) { return %b : i8 }"));
}

TEST_CASE("a function and a call of it are built", "[function]") {
  auto build = [](ModuleOp module) {
    Location loc = module.getLoc();
    auto callee = module.lookupSymbol<func::FuncOp>("callee");
    auto caller = func::FuncOp::create(loc, "caller", callee.getFunctionType());
    module.push_back(caller);
    OpBuilder builder = OpBuilder::atBlockEnd(caller.addEntryBlock());
    auto call = builder.create<func::CallOp>(loc, callee, caller.getArguments());
    builder.create<func::ReturnOp>(loc, call.getResults());
    CHECK(cast<CallOpInterface>(call.getOperation()).resolveCallable() == callee.getOperation());
    CHECK(cast<SymbolOpInterface>(callee.getOperation()).isDeclaration());
    CHECK(cast<CallableOpInterface>(caller.getOperation()).getCallableRegion() == &caller.getBody());
  };
  CHECK(transform("func.func private @callee(i1) -> i8", build) == ir(R"(
    func.func private @callee(i1) -> i8
    func.func @caller(%x: i1) -> i8 {
      %y = call @callee(%x) : (i1) -> i8
      return %y : i8
    })"));
}
