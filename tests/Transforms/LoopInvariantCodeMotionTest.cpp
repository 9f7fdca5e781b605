// --loop-invariant-code-motion never makes an op fail on behalf of a loop that does not run.
#include "Catch.h"
#include "minir/Testing.h"

namespace licm_test {
using namespace minir::testing;

/// Whether `%r = op` leaves a loop from 0 to `bound`.
bool leavesLoop(const std::string &op, const std::string &bound) {
  std::string text = R"(
    func.func @f(%n: index, %x: i32, %some: tensor<?xi32>, %other: tensor<?xi32>, %four: tensor<4xi32>,
                 %buffer: memref<?xi32>) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c9 = arith.constant 9 : index
      scf.for %i = %c0 to )" +
                     bound + " step %c1 {\n %r = " + op + "\n } return }";
  Outcome before = ir(text), after = rewrite(text, "loop-invariant-code-motion");
  INFO(before.diagnostics << after.diagnostics);
  REQUIRE(after.succeeded);
  return after.text != before.text;
}

TEST_CASE("an op that may fail leaves only a loop that is known to run", "[licm]") {
  for (const char *op : {
           "tensor.extract %some[%c0] : tensor<?xi32>",
           "tensor.extract %four[%c9] : tensor<4xi32>",
           "tensor.insert %x into %four[%n] : tensor<4xi32>",
           "tensor.extract_slice %four[%n] [2] [1] : tensor<4xi32> to tensor<2xi32>",
           "tensor.insert_slice %four into %some[0] [4] [1] : tensor<4xi32> into tensor<?xi32>",
           "tensor.empty(%n) : tensor<?xi32>",
           "tensor.splat %x[%n] : tensor<?xi32>",
           "tensor.generate %n { ^bb0(%j: index): tensor.yield %x : i32 } : tensor<?xi32>",
           R"(tensor.pad %four low[%n] high[0] { ^bb0(%j: index): tensor.yield %x : i32 }
                : tensor<4xi32> to tensor<?xi32>)",
           "tensor.cast %some : tensor<?xi32> to tensor<4xi32>",
           "tensor.expand_shape %some [[0, 1]] output_shape [%n, 2] : tensor<?xi32> into tensor<?x2xi32>",
           "memref.cast %buffer : memref<?xi32> to memref<4xi32>",
           "affine.apply affine_map<()[a] -> (7 mod a)>()[%n]",
           "affine.min affine_map<()[a] -> (7 ceildiv a, 3)>()[%n]",
           "arith.addi %some, %other : tensor<?xi32>",
           "linalg.copy ins(%some : tensor<?xi32>) outs(%other : tensor<?xi32>) -> tensor<?xi32>",
           R"(linalg.map ins(%four : tensor<4xi32>) outs(%four : tensor<4xi32>) (%a: i32) {
                %v = tensor.extract %some[%n] : tensor<?xi32> linalg.yield %v : i32 })",
       }) {
    INFO(op);
    CHECK(!leavesLoop(op, "%n"));
    CHECK(!leavesLoop(op, "%c0"));
    CHECK(leavesLoop(op, "%c9"));
  }
}

TEST_CASE("an op that is not speculatable stays in its loop", "[licm]") {
  for (const char *op : {
           "arith.remui %x, %x : i32",
           "tensor.dim %some, %n : tensor<?xi32>",
           "memref.subview %buffer[%n] [1] [1] : memref<?xi32> to memref<1xi32, strided<[1], offset: ?>>",
       }) {
    INFO(op);
    CHECK(!leavesLoop(op, "%n"));
  }
}

TEST_CASE("an op that cannot fail leaves any loop", "[licm]") {
  for (const char *op : {
           "arith.muli %x, %x : i32",
           "arith.divui %n, %c9 : index",
           "affine.apply affine_map<()[a] -> (a floordiv 2)>()[%n]",
           "tensor.extract %four[%c1] : tensor<4xi32>",
           "tensor.extract_slice %four[1] [2] [1] : tensor<4xi32> to tensor<2xi32>",
           "tensor.empty() : tensor<4xi32>",
           "tensor.cast %four : tensor<4xi32> to tensor<?xi32>",
           "linalg.fill ins(%x : i32) outs(%four : tensor<4xi32>) -> tensor<4xi32>",
       }) {
    INFO(op);
    CHECK(leavesLoop(op, "%n"));
  }
}

} // namespace licm_test
