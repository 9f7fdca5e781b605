// Text in the forms that the first release's --bufferize and --lower-to-emitc printed still compiles.
#include "Interpreter/Running.h"

#include <cstdlib>

TEST_CASE("the ops of the buffer dialect compile", "[compile]") {
  std::string program = R"(
    func.func @f(%arg0: memref<?xi32> {buffer.unchanging}) -> (memref<?x2xi32>, index) {
      %c2 = arith.constant 2 : index
      %0 = buffer.constant dense<[10, 20, 30, 40]> : tensor<4xi32>
      %1 = buffer.clone %arg0 : memref<?xi32>
      linalg.add {buffer.unchanging} ins(%arg0, %0 : memref<?xi32>, memref<4xi32>) outs(%1 : memref<?xi32>)
      %2 = buffer.view %1(%c2) : memref<?xi32> to memref<?x2xi32>
      %cast = memref.cast %2 : memref<?x2xi32> to memref<*xi32>
      %3 = buffer.rank %cast : memref<*xi32>
      return %2, %3 : memref<?x2xi32>, index
    })";
  CHECK(runProgram(program, {"--compile", "--input=dense<[1, 2, 3, 4]> : tensor<4xi32>"}) ==
        "dense<[[11, 22], [33, 44]]> : tensor<2x2xi32>\n2 : index\n");
}

TEST_CASE("retired forms of the buffer dialect are read as today's", "[stored]") {
  Scratch scratch;
  auto read = [&](const std::string &text) { return runOpt({scratch.write("f.mlir", text)}); };
  OptResult migrated = read(R"(
    func.func @f(%m: memref<?xi32> {buffer.unchanging}, %u: memref<*xi32>, %n: index) -> (memref<2x?x3xi32>, index) {
      %0 = buffer.view %m(%n) : memref<?xi32> to memref<2x?x3xi32>
      %1 = "buffer.rank"(%u) : (memref<*xi32>) -> index
      return %0, %1 : memref<2x?x3xi32>, index
    })");
  CHECK(migrated.output == read(R"(
    func.func @f(%m: memref<?xi32> {llvm.noalias}, %u: memref<*xi32>, %n: index) -> (memref<2x?x3xi32>, index) {
      %c3 = arith.constant 3 : index
      %row = arith.muli %n, %c3 : index
      %0 = memref.reinterpret_cast %m to offset: [0], sizes: [2, %n, 3], strides: [%row, 3, 1] : memref<?xi32> to memref<2x?x3xi32>
      %1 = memref.rank %u : memref<*xi32>
      return %0, %1 : memref<2x?x3xi32>, index
    })")
                               .output);
  CHECK(migrated.succeeded);
  CHECK_HAS(read("func.func private @f(memref<2xi32> {buffer.unchanging})").output, "{llvm.noalias}");
  CHECK_HAS(read(R"(%0 = "buffer.rank"() : () -> index)").errors, "f.mlir:1:6: error");
}

TEST_CASE("stored formulas are printed as C that runs", "[compile]") {
  Scratch scratch;
  OptResult printed = runOpt({"--emit-c", scratch.write("f.mlir", R"c(
    emitc.formula "typedef struct { int32_t *data; int64_t size[1]; } memref_i32_1;\0Astatic int32_t constant0[2] = {7, 8};"() : () -> ()
    func.func @f(%arg0: !emitc.opaque<"memref_i32_1"> {buffer.unchanging}) -> i32 {
      %0 = emitc.literal "constant0" : !emitc.ptr<i32>
      %1 = emitc.literal "1" : index
      %2 = emitc.formula "(memref_i32_1){minir_clone($0.data, minir_bytes(1, $0.size, sizeof(int32_t))), {$0.size[0]}}"(%arg0) : (!emitc.opaque<"memref_i32_1">) -> !emitc.opaque<"memref_i32_1">
      %3 = emitc.formula "$0.data[$1]"(%2, %1) : (!emitc.opaque<"memref_i32_1">, index) -> i32
      %4 = emitc.formula "$0[$1]"(%0, %1) : (!emitc.ptr<i32>, index) -> i32
      %5 = emitc.formula "minir_quotient($0, $1)"(%3, %4) : (i32, i32) -> i32
      emitc.formula "free($0.data);"(%2) : (!emitc.opaque<"memref_i32_1">) -> ()
      return %5 : i32
    })c")});
  INFO(printed.errors);
  REQUIRE(printed.succeeded);
  std::string source = scratch.write(
      "f.c",
      printed.output + "int main(void) { return mlir_f((memref_i32_1){(int32_t[]){1, 40}, {2}}) != 5; }\n");
  std::string program = "'" + scratch.path("f") + "'";
  CHECK(std::system(("${CC:-cc} '" + source + "' -o " + program + " -lm && " + program).c_str()) == 0);
}
