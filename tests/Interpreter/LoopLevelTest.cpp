// The loops, views and globals in the interpreter: what they compute, and what they stop at.
#include "Interpreter/Running.h"

namespace {

/// Runs `body`, which defines %r of type `type`. %m is a memref<2x3xi32> that holds 1 to 6.
std::string runOnMatrix(const std::string &type, const std::string &body) {
  return runProgram("func.func @main(%m: memref<2x3xi32>) -> " + type +
                        " { %zero = arith.constant 0 : i32 %c0 = arith.constant 0 : index"
                        " %c1 = arith.constant 1 : index %c2 = arith.constant 2 : index\n" +
                        body + "\nreturn %r : " + type + " }",
                    {"--input=dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>"});
}

} // namespace

TEST_CASE("affine loops and conditions run", "[interpreter][loops]") {
  CHECK(runOnMatrix("i32", R"(
    %r = affine.for %i = max affine_map<() -> (-4, 1)>() to min affine_map<() -> (6, 9)>() step 2
        iter_args(%sum = %zero) -> i32 {
      %x = affine.if affine_set<(i) : (i - 2 >= 0)>(%i) -> i32 {
        %element = affine.load %m[%i floordiv 3, %i mod 3] : memref<2x3xi32>
        affine.yield %element : i32
      } else {
        affine.yield %zero : i32
      }
      %next = arith.addi %sum, %x : i32
      affine.yield %next : i32
    })") == "10 : i32\n");
  auto product = [](const std::string &ends) {
    return runOnMatrix("i32",
                       "%r = affine.parallel (%i, %j) = (0, 0) to " + ends + R"( reduce ("muli") -> i32 {
      %x = affine.load %m[%i, %j] : memref<2x3xi32>
      affine.yield %x : i32 })");
  };
  CHECK(product("(2, 3)") == "720 : i32\n");
  CHECK(product("(2, 0)") == "1 : i32\n");
  CHECK_HAS(product("(3, 3)"), "f.mlir:3:12: error: 'affine.load' op");
}

TEST_CASE("an index is split into digits, and joined", "[interpreter][loops]") {
  CHECK(runOnMatrix("index", R"(%n = arith.constant -7 : index
    %digits:2 = affine.delinearize_index %n into (4) : index, index
    %r = affine.linearize_index [%digits#0, %digits#1] by (100) : index)") == "-199 : index\n");
  CHECK_HAS(runOnMatrix("index", "%q, %r = affine.delinearize_index %c2 into (%c0) : index, index"),
            "has the size 0, which is not positive");
}

TEST_CASE("the parallel loops of scf run", "[interpreter][loops]") {
  CHECK(runOnMatrix("i32", R"(
    %r = scf.parallel (%i, %j) = (%c0, %c1) to (%c2, %c2) step (%c1, %c1) init (%zero) -> i32 {
      %x = memref.load %m[%i, %j] : memref<2x3xi32>
      scf.reduce(%x : i32) { ^bb0(%a: i32, %b: i32): %c = arith.addi %a, %b : i32 scf.reduce.return %c : i32 }
    })") == "7 : i32\n");
  CHECK(runOnMatrix("tensor<4xindex>", R"(%t = arith.constant dense<9> : tensor<4xindex>
    %r = scf.forall (%i) = (1) to (4) step (2) shared_outs(%out = %t) -> tensor<4xindex> {
      %one = tensor.from_elements %i : tensor<1xindex>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %one into %out[%i] [1] [1] : tensor<1xindex> into tensor<4xindex>
      }
    })") == "dense<[9, 1, 9, 3]> : tensor<4xindex>\n");
}

TEST_CASE("a view shares the memory of its source, and must lie within it", "[interpreter][loops]") {
  CHECK(runOnMatrix("memref<6xi32>", R"(
    %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
    %row = memref.subview %t[2, 0] [1, 2] [1, 1]
        : memref<3x2xi32, strided<[1, 3]>> to memref<2xi32, strided<[3], offset: 2>>
    affine.store %zero, %row[1] : memref<2xi32, strided<[3], offset: 2>>
    %r = memref.collapse_shape %m [[0, 1]] : memref<2x3xi32> into memref<6xi32>)") ==
        "dense<[1, 2, 3, 4, 5, 0]> : tensor<6xi32>\n");
  CHECK_HAS(runOnMatrix("memref<2x3xi32, strided<[3, 1], offset: ?>>",
                        R"(%r = memref.subview %m[%c1, 0] [2, 3] [1, 1]
    : memref<2x3xi32> to memref<2x3xi32, strided<[3, 1], offset: ?>>)"),
            "f.mlir:2:6: error: 'memref.subview' op");
  CHECK_HAS(
      runOnMatrix("memref<7xi32>", R"(%r = memref.reinterpret_cast %m to offset: [0], sizes: [7], strides: [1]
    : memref<2x3xi32> to memref<7xi32>)"),
      "f.mlir:2:6: error: 'memref.reinterpret_cast' op");
}

TEST_CASE("a buffer's shape and strides can be read, and given anew", "[interpreter][loops]") {
  CHECK(runOnMatrix("memref<?x?xi32>", R"(
    %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
        : memref<2x3xi32> -> memref<i32>, index, index, index, index, index
    %rank = memref.rank %m : memref<2x3xi32>
    %shape = memref.alloca() : memref<2xindex>
    affine.store %strides#0, %shape[0] : memref<2xindex>
    affine.store %rank, %shape[1] : memref<2xindex>
    %r = memref.reshape %m(%shape) : (memref<2x3xi32>, memref<2xindex>) -> memref<?x?xi32>)") ==
        "dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>\n");
}

TEST_CASE("a global keeps its contents between calls, and a constant one cannot be written",
          "[interpreter][loops]") {
  auto count = [](const std::string &kind) {
    return runProgram("memref.global \"private\" " + kind + R"( @count : memref<i32> = dense<5>
      func.func private @twice() -> i32 {
        %g = memref.get_global @count : memref<i32>
        %x = affine.load %g[] : memref<i32>
        %y = arith.addi %x, %x : i32
        affine.store %y, %g[] : memref<i32>
        return %y : i32
      }
      func.func @main() -> i32 { %a = call @twice() : () -> i32 %b = call @twice() : () -> i32 return %b : i32 })");
  };
  CHECK(count("") == "20 : i32\n");
  CHECK_HAS(count("constant"), "f.mlir:6:9: error: 'affine.store' op");
}

TEST_CASE("a tensor from a buffer is packed into padded tiles", "[interpreter][loops]") {
  CHECK(runOnMatrix("tensor<2x2x2xi32>", R"(
    %t = bufferization.to_tensor %m restrict : memref<2x3xi32> to tensor<2x3xi32>
    %tiles = bufferization.alloc_tensor() : tensor<2x2x2xi32>
    %r = linalg.pack %t padding_value(%zero : i32) inner_dims_pos = [1] inner_tiles = [2] into %tiles
        : tensor<2x3xi32> -> tensor<2x2x2xi32>)") ==
        "dense<[[[1, 2], [3, 0]], [[4, 5], [6, 0]]]> : tensor<2x2x2xi32>\n");
}

TEST_CASE("vector.print prints as MLIR's runner does", "[interpreter][loops]") {
  CHECK(runOnMatrix("i32", R"(%v = arith.constant dense<[[1.5, 2.0]]> : vector<1x2xf32>
    vector.print %v : vector<1x2xf32>
    %r = affine.load %m[1, 1] : memref<2x3xi32>
    vector.print %r : i32)") == "( ( 1.5, 2 ) )\n5\n5 : i32\n");
}
