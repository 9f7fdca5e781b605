// The passes that both libraries have, without parsing, verifying or printing.
#include "mlir/Transforms/Passes.h"
#include "Harness.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace bench;

namespace {

const Workload kRepeats = {"cse",
                           R"(
  func.func @f(%a: i32, %b: i32) -> (i32, i32) {
    %0 = arith.muli %a, %b : i32
    %1 = arith.muli %b, %a : i32
    %2 = arith.subi %0, %b : i32
    %3 = arith.subi %1, %b : i32
    %4 = arith.addi %2, %3 : i32
    return %4, %0 : i32, i32
  })",
                           {{"arith.muli", 1}, {"arith.subi", 1}},
                           2};

const Workload kIdentities = {"canonicalize",
                              R"(
  func.func @f(%a: i32, %b: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %two = arith.constant 2 : i32
    %0 = arith.addi %zero, %a : i32
    %1 = arith.addi %0, %two : i32
    %2 = arith.addi %1, %two : i32
    %3 = arith.muli %2, %b : i32
    return %3 : i32
  })",
                              {{"arith.addi", 1}, {"arith.muli", 1}},
                              2};

const Workload kConstants = {"sccp-pass",
                             R"(
  func.func @f(%a: i32) -> i32 {
    %one = arith.constant 1 : i32
    %same = arith.cmpi eq, %one, %one : i32
    %0 = scf.if %same -> i32 {
      %two = arith.addi %one, %one : i32
      scf.yield %two : i32
    } else {
      scf.yield %a : i32
    }
    %1 = arith.muli %a, %0 : i32
    return %1 : i32
  })",
                             {{"arith.addi", 0}, {"arith.cmpi", 0}, {"arith.muli", 1}},
                             3};

const Workload kNests = {"lower-affine-pass",
                         R"(
  func.func @f(%m: memref<64x64xf32>) {
    affine.for %i = 0 to 32 {
      affine.for %j = 1 to 64 {
        %0 = affine.load %m[%i * 2, %j - 1] : memref<64x64xf32>
        affine.store %0, %m[%i, %j] : memref<64x64xf32>
      }
    }
    return
  })",
                         {{"scf.for", 2}, {"memref.load", 1}},
                         4};

void measurePass(Suite &suite, const Workload &workload, std::unique_ptr<Pass> pass) {
  Context context;
  context.loadDialect<affine::AffineDialect>();
  PassManager passes(&context);
  passes.enableVerifier(false);
  passes.addPass(std::move(pass));
  measure(suite, context, workload, [&](ModuleOp module) { return passes.run(module); });
}

} // namespace

MINIR_BENCHMARKS(suite) {
  measurePass(suite, kRepeats, createCSEPass());
  measurePass(suite, kIdentities, createCanonicalizerPass());
  measurePass(suite, kConstants, createSCCPPass());
  measurePass(suite, kNests, createLowerAffinePass());
}
