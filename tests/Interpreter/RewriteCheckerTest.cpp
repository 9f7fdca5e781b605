// Wrong patterns are caught and named; right ones, and refinements, are not.
#include "minir/Interpreter/RewriteChecker.h"
#include "Interpreter/Running.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Tensor/IR/Tensor.h"
#include "minir/IR/Matchers.h"
#include "minir/Pass/PassManager.h"
#include "minir/Testing.h"

namespace checker_test {

using namespace minir;

template <class Function>
testing::Outcome checkPattern(StringRef text, Function pattern, StringRef name,
                              const RewriteChecker::Options &options = {}) {
  return testing::transform(text, [&](ModuleOp module) {
    RewritePatternSet patterns(module.getContext());
    patterns.add(pattern, name);
    RewriteChecker checker(options);
    return applyPatternsGreedily(module, std::move(patterns), GreedyRewriteConfig().addObserver(&checker));
  });
}

template <class OpT> LogicalResult keepFirstOperand(OpT op, PatternRewriter &rewriter) {
  rewriter.replaceOp(op, op->getOperand(0));
  return success();
}

/// x / 2 -> x >> 1, which rounds the wrong way below zero.
LogicalResult divideByShifting(arith::DivSIOp op, PatternRewriter &rewriter) {
  Value one = rewriter.create<arith::ConstantIntOp>(op.getLoc(), 1, 32);
  rewriter.replaceOpWithNewOp<arith::ShRSIOp>(op, op.getLhs(), one);
  return success();
}

constexpr StringRef kHalve = R"(func.func @halve(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.divsi %x, %two : i32
  return %r : i32
})";

TEST_CASE("a wrong pattern is named, with the op, the inputs and the difference", "[check-rewrites]") {
  testing::Outcome outcome = checkPattern(R"(func.func @f(%x: tensor<3x3xi32>) -> tensor<3x3xi32> {
    %r = linalg.transpose ins(%x : tensor<3x3xi32>) outs(%x : tensor<3x3xi32>) permutation = [1, 0]
    return %r : tensor<3x3xi32>
  })",
                                          keepFirstOperand<linalg::TransposeOp>, "DropTranspose");
  CHECK(!outcome.succeeded);
  CHECK_HAS(outcome.diagnostics,
            "input:2:10: error: the pattern 'DropTranspose' on 'linalg.transpose' changes what @f "
            "computes: result #0 at [1, 2] was 1, and is now 0");
  CHECK_HAS(outcome.diagnostics, "argument #0 is dense<[[");
}

TEST_CASE("patterns that are wrong only on some numbers are caught", "[check-rewrites]") {
  CHECK_HAS(checkPattern(kHalve, divideByShifting, "DivideByShifting").diagnostics,
            "the pattern 'DivideByShifting'");
  CHECK_HAS(checkPattern(R"(func.func @f(%x: f32) -> f32 {
    %zero = arith.constant 0.0 : f32
    %r = arith.addf %x, %zero : f32
    return %r : f32
  })",
                         keepFirstOperand<arith::AddFOp>, "AddZero")
                .diagnostics,
            "was 0.000000e+00, and is now -0.000000e+00");
}

TEST_CASE("a pattern is checked on dynamic sizes that agree, and differ where they can", "[check-rewrites]") {
  CHECK_HAS(
      checkPattern(
          R"(func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
    %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
    return %r : tensor<?x?xf32>
  })",
          keepFirstOperand<linalg::MatmulOp>, "DropMatmul")
          .diagnostics,
      "result #0 had the shape");
}

TEST_CASE("lost effects and new faults are caught", "[check-rewrites]") {
  auto eraseStore = +[](memref::StoreOp op, PatternRewriter &rewriter) {
    rewriter.eraseOp(op);
    return success();
  };
  CHECK_HAS(
      checkPattern("func.func @f(%x: f32, %m: memref<f32>) { memref.store %x, %m[] : memref<f32> return }",
                   eraseStore, "EraseStore")
          .diagnostics,
      "argument #1 at [] was");
  auto speculate = +[](arith::MulIOp op, PatternRewriter &rewriter) {
    Value zero = rewriter.create<arith::ConstantIntOp>(op.getLoc(), 0, 32);
    rewriter.replaceOpWithNewOp<arith::RemUIOp>(op, op.getLhs(), zero);
    return success();
  };
  CHECK_HAS(checkPattern("func.func @f(%x: i32) -> i32 { %r = arith.muli %x, %x : i32 return %r : i32 }",
                         speculate, "Remainder")
                .diagnostics,
            "it ran, and now 'arith.remui' op has an integer division by zero");
}

template <class OpT> LogicalResult eraseWhole(OpT op, PatternRewriter &rewriter) {
  rewriter.eraseOp(op);
  return success();
}

TEST_CASE("constants, indices, globals, assertions and overlaps are all tried", "[check-rewrites]") {
  auto tighten = +[](arith::CmpIOp op, PatternRewriter &rewriter) {
    if (op.getPredicate() != arith::CmpIPredicate::sle)
      return failure();
    rewriter.replaceOpWithNewOp<arith::CmpIOp>(op, arith::CmpIPredicate::slt, op.getLhs(), op.getRhs());
    return success();
  };
  CHECK(checkPattern("func.func @f(%x: index) -> i1 { %c = arith.constant -100000 : index"
                     " %r = arith.cmpi sle, %x, %c : index return %r : i1 }",
                     tighten, "Tighten")
            .failedWith("argument #0 is -100000 : index"));
  CHECK(checkPattern("memref.global @g : memref<i8> = dense<0> func.func @f(%x: i8) {"
                     " %g = memref.get_global @g : memref<i8> memref.store %x, %g[] : memref<i8> return }",
                     eraseWhole<memref::StoreOp>, "Erase")
            .failedWith("@g at [] was"));
  CHECK(
      checkPattern(R"(func.func @f(%p: i1) { cf.assert %p, "no" return })", eraseWhole<cf::AssertOp>, "Erase")
          .failedWith("it failed the assertion 'no', and now it runs to its end"));
  auto forward = +[](memref::LoadOp op, PatternRewriter &rewriter) {
    rewriter.replaceOp(op, op->getBlock()->getArgument(2));
    return success();
  };
  CHECK(checkPattern("func.func @f(%a: memref<i8>, %b: memref<i8>, %x: i8, %y: i8) -> i8 {"
                     " memref.store %x, %a[] : memref<i8> memref.store %y, %b[] : memref<i8>"
                     " %r = memref.load %a[] : memref<i8> return %r : i8 }",
                     forward, "Forward")
            .failedWith("if memrefs overlap"));
}

TEST_CASE("a unit test in which nothing could be checked fails, and says why", "[check-rewrites]") {
  CHECK(checkPattern("func.func private @read() -> i8 func.func @f(%x: i8) -> i8 {"
                     " %y = call @read() : () -> i8 %r = arith.addi %x, %y : i8 return %r : i8 }",
                     keepFirstOperand<arith::AddIOp>, "Drop")
            .failedWith("needs the function @read"));
}

TEST_CASE("a rewrite may define what was undefined, but not the reverse", "[check-rewrites]") {
  constexpr StringRef program = R"(func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
    %e = tensor.empty() : tensor<2xf32>
    %r = linalg.copy ins(%x : tensor<2xf32>) outs(%e : tensor<2xf32>) -> tensor<2xf32>
    return %r : tensor<2xf32>
  })";
  auto useArgument = +[](tensor::EmptyOp op, PatternRewriter &rewriter) {
    rewriter.replaceOp(op, op->getBlock()->getArgument(0));
    return success();
  };
  auto keepInit = +[](linalg::CopyOp op, PatternRewriter &rewriter) {
    rewriter.replaceOp(op, op.getDpsInits());
    return success();
  };
  testing::Outcome refined = checkPattern("func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {"
                                          "%e = tensor.empty() : tensor<2xf32> return %e : tensor<2xf32> }",
                                          useArgument, "Refine");
  CHECK((refined.succeeded && refined.diagnostics.empty()));
  CHECK_HAS(checkPattern(program, keepInit, "KeepInit").diagnostics, "and is now uninitialised");
}

TEST_CASE("rounding may change only with fast-math flags or a tolerance", "[check-rewrites]") {
  auto program = [](const std::string &flags) {
    return "func.func @f(%x: f32) -> f32 { %tiny = arith.constant 1.0e-6 : f32 %r = arith.subf %x, %tiny " +
           flags + " : f32 return %r : f32 }";
  };
  CHECK(!checkPattern(program(""), keepFirstOperand<arith::SubFOp>, "Round").succeeded);
  CHECK(checkPattern(program("fastmath<fast>"), keepFirstOperand<arith::SubFOp>, "Round").succeeded);
  CHECK(checkPattern(program(""), keepFirstOperand<arith::SubFOp>, "Round", {.tolerance = 1e-5}).succeeded);
}

TEST_CASE("a pass that uses no driver is checked as a whole", "[check-rewrites]") {
  struct SwapOperands : PassWrapper<SwapOperands, OperationPass<>> {
    StringRef getArgument() const override { return "swap-operands"; }
    void runOnOperation() override {
      getOperation()->walk([](arith::DivSIOp op) { op->setOperands({op.getRhs(), op.getLhs()}); });
    }
  };
  CHECK(testing::transform(kHalve, [](ModuleOp module) {
          RewriteChecker checker;
          PassManager passes(module.getContext());
          passes.addPass(std::make_unique<SwapOperands>());
          passes.addInstrumentation(checker.createInstrumentation());
          return passes.run(module);
        }).failedWith("the pass 'swap-operands' changes what @halve computes"));
}

TEST_CASE("--check-rewrites names the functions that it cannot run, and changes no output",
          "[check-rewrites]") {
  Scratch scratch;
  std::string file = scratch.write("f.mlir", kHalve.str() + R"(
    func.func @unknown() -> i8 { %r = "my.op"() : () -> i8 return %r : i8 }
    func.func @large(%x: tensor<100000x100000xf32>) { return }
    func.func @endless() { cf.br ^a ^a: cf.br ^a }
    func.func @inconsistent(%x: tensor<?xi8>) -> (tensor<2xi8>, tensor<3xi8>) {
      %a = tensor.cast %x : tensor<?xi8> to tensor<2xi8>
      %b = tensor.cast %x : tensor<?xi8> to tensor<3xi8>
      return %a, %b : tensor<2xi8>, tensor<3xi8>
    })");
  OptResult checked = runOpt({file, "--allow-unregistered-dialect", "--canonicalize", "--cse",
                              "--check-rewrites", "--check-rewrites-max-steps=10000"});
  CHECK(checked.succeeded);
  CHECK(checked.output == runOpt({file, "--allow-unregistered-dialect", "--canonicalize", "--cse"}).output);
  CHECK_HAS(checked.errors, "@unknown are not checked: 'my.op' op cannot be interpreted");
  CHECK_HAS(checked.errors, "@large are not checked: 'func.func' op has arguments that are too large");
  CHECK_HAS(checked.errors, "@endless are not checked: it is too large");
  CHECK_HAS(checked.errors, "@inconsistent are not checked: no consistent sizes");
  CHECK(!contains(checked.errors, "@halve"));
}

} // namespace checker_test
