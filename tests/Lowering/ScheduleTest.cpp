// What the loop schedules make. That they keep the results is for the random programs to show.
#include "Interpreter/Running.h"

namespace {

std::string schedule(const std::string &program, std::vector<std::string> passes) {
  Scratch scratch;
  passes.insert(passes.begin(), {"--check-patterns", scratch.write("f.mlir", program)});
  OptResult result = runOpt(passes);
  return result.succeeded ? result.output : "failed: " + result.errors;
}

const std::string kDenseLayer = R"(!T = tensor<64x64xf32>
  func.func @f(%a: !T, %b: !T, %e: !T) -> !T {
    %zero = arith.constant 0.0 : f32
    %c = linalg.fill ins(%zero : f32) outs(%e : !T) -> !T
    %p = linalg.matmul ins(%a, %b : !T, !T) outs(%c : !T) -> !T
    %r = linalg.max ins(%p, %a : !T, !T) outs(%e : !T) -> !T
    return %r : !T
  })";

/// `length` elementwise ops in a line.
std::string writeChain(int length) {
  std::string text = "func.func @f(%x0: tensor<5xi32>) -> tensor<5xi32> {\n";
  for (int step = 0; step < length; ++step)
    text += "%x" + std::to_string(step + 1) + " = arith.addi %x" + std::to_string(step) +
            ", %x0 : tensor<5xi32>\n";
  return text + "return %x" + std::to_string(length) + " : tensor<5xi32> }";
}

size_t countParts(minir::StringRef text, minir::StringRef part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != minir::StringRef::npos; at = text.find(part, at + 1))
    ++count;
  return count;
}

} // namespace

TEST_CASE("a product between a fill and an elementwise op is never in memory", "[schedule]") {
  std::string tiled = schedule(kDenseLayer, {"--bufferize", "--linalg-tile-for-registers", "--canonicalize"});
  CHECK_HAS(tiled, "memref.alloca() : memref<8x32xf32>");
  CHECK(!contains(tiled, "linalg."));
  CHECK(countParts(tiled, "memref.alloc() : memref<64x64xf32>") == 1);
  CHECK_HAS(schedule(kDenseLayer, {"--bufferize", "--linalg-tile-for-registers=vector-bytes=32"}),
            "memref<6x16xf32>");
  CHECK_HAS(schedule(kDenseLayer, {"--linalg-tile-for-registers=vector-bytes=0"}), "must be 16, 32 or 64");
}

TEST_CASE("a softmax works on a few rows at a time", "[schedule]") {
  for (std::string rows : {"512", "333", "?"}) {
    std::string fused = schedule("!T = tensor<" + rows + R"(x768xf32>
      func.func @f(%x: !T) -> !T {
        %r = linalg.softmax dimension(1) ins(%x : !T) outs(%x : !T) -> !T
        return %r : !T
      })",
                                 {"--fast-math", "--bufferize", "--linalg-tile-and-fuse"});
    INFO(fused);
    CHECK(countParts(fused, "scf.for") == 1);
    CHECK(countParts(fused, "memref.alloc(") == 4);
    CHECK(countParts(fused, "memref.alloc() : memref<" + std::string(rows == "333" ? "9" : "8")) == 3);
  }
}

TEST_CASE("an op that prepares an operand does not keep the epilogue from the tile", "[schedule]") {
  std::string program = kDenseLayer;
  program.replace(program.find("%r = linalg.max ins(%p, %a"), 26, R"(%u = tensor.empty() : !T
    %scale = linalg.mul ins(%a, %a : !T, !T) outs(%u : !T) -> !T
    %r = linalg.max ins(%p, %scale)");
  std::string tiled = schedule(program, {"--bufferize", "--linalg-tile-for-registers"});
  CHECK(countParts(tiled, "linalg.") == 1);
  CHECK(tiled.find("linalg.mul") < tiled.find("scf.for"));
  CHECK(runProgram(program, {"--seed=1", "--compile"}) == runProgram(program, {"--seed=1"}));
}

TEST_CASE("an ordered sum is parted from the elementwise result beside it", "[schedule]") {
  std::string program = R"(!T = tensor<2x300xf32> !R = tensor<2xf32> #all = affine_map<(i, k) -> (i, k)>
    func.func @f(%x: !T, %start: !R) -> (!T, !R) {
      %r:2 = linalg.generic {indexing_maps = [#all, #all, affine_map<(i, k) -> (i)>],
                             iterator_types = ["parallel", "reduction"]} ins(%x : !T) outs(%x, %start : !T, !R) {
      ^bb0(%in: f32, %unused: f32, %sum: f32):
        %square = arith.mulf %in, %in : f32
        %less = arith.subf %sum, %square : f32
        linalg.yield %square, %less : f32, f32
      } -> (!T, !R)
      return %r#0, %r#1 : !T, !R
    })";
  std::string parted = schedule(program, {"--bufferize", "--linalg-distribute-reductions"});
  CHECK(countParts(parted, R"(["parallel", "parallel"])") == 1);
  CHECK(countParts(parted, R"(["parallel", "reduction"])") == 1);
  CHECK_HAS(parted, "arith.subf %out, %in :");
  CHECK(runProgram(program, {"--seed=1", "--compile"}) == runProgram(program, {"--seed=1"}));

  std::string calling = program;
  calling.replace(calling.find("arith.mulf %in,"), 15, "math.exp");
  CHECK(countParts(schedule(calling, {"--bufferize", "--linalg-distribute-reductions"}), "linalg.generic") ==
        2);
  CHECK(runProgram(calling, {"--seed=1", "--compile"}) == runProgram(calling, {"--seed=1"}));

  program.replace(program.find("subf"), 4, "addf");
  CHECK(countParts(schedule(program, {"--fast-math", "--bufferize", "--linalg-distribute-reductions"}),
                   "linalg.generic") == 1);
}

TEST_CASE("a product with a constant weight is tiled along the rows of its result, and packs nothing",
          "[schedule]") {
  std::string program = R"(!A = tensor<70x9xf32> !C = tensor<70x61xf32>
    func.func @f(%a: !A, %c: !C) -> !C {
      %w = arith.constant 1.5 : f32
      %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (i, j)>],
                           iterator_types = ["parallel", "parallel", "reduction"]} ins(%a : !A) outs(%c : !C) {
      ^bb0(%in: f32, %sum: f32):
        %j = linalg.index 1 : index
        %n = arith.index_cast %j : index to i32
        %column = arith.sitofp %n : i32 to f32
        %term = arith.mulf %in, %w : f32
        %more = arith.addf %term, %column : f32
        %next = arith.addf %sum, %more : f32
        linalg.yield %next : f32
      } -> !C
      return %r : !C
    })";
  std::string tiled = schedule(program, {"--bufferize", "--linalg-tile-for-registers"});
  CHECK_HAS(tiled, "memref<8x32xf32>");
  CHECK(!contains(tiled, "memref<9x"));
  CHECK(runProgram(tiled, {"--seed=1"}) == runProgram(program, {"--seed=1"}));
  CHECK(runProgram(program, {"--seed=1", "--compile"}) == runProgram(program, {"--seed=1"}));
}

TEST_CASE("a chain takes turns with two buffers", "[schedule]") {
  CHECK(countParts(schedule(writeChain(6), {"--bufferize"}), "memref.alloc(") == 6);
  CHECK(countParts(schedule(writeChain(6), {"--bufferize", "--reuse-buffers"}), "memref.alloc(") == 2);
}

TEST_CASE("equal loop nests share one function", "[schedule]") {
  std::string outlined = schedule(writeChain(9), {"--bufferize", "--lower-to-loops", "--outline-loops"});
  CHECK(countParts(outlined, "call @") == 9);
  CHECK(countParts(outlined, "scf.for") == 2); // The first has one input.
  CHECK_HAS(outlined, "{llvm.noalias}");
  std::string input = "--input=dense<[1, 2, 3, 4, 5]> : tensor<5xi32>";
  CHECK(runProgram(outlined, {input}) == "dense<[10, 20, 30, 40, 50]> : tensor<5xi32>\n");
  CHECK(runProgram(writeChain(9), {input, "--compile"}) == "dense<[10, 20, 30, 40, 50]> : tensor<5xi32>\n");
}

TEST_CASE("fusion repeats an addition, but neither an exp nor a transposition", "[schedule]") {
  auto countKernels = [](const std::string &op, const std::string &subscripts) {
    std::string fused = schedule(R"(!T = tensor<512x512xf32> !U = tensor<3x512x512xf32>
      func.func @f(%x: !T, %y: !U) -> !U {
        %p = linalg.generic {indexing_maps = [affine_map<(i, j) -> ()" +
                                     subscripts + R"()>, affine_map<(i, j) -> (i, j)>],
                             iterator_types = ["parallel", "parallel"]} ins(%x : !T) outs(%x : !T) {
        ^bb0(%a: f32, %unused: f32):
          %b = )" + op + R"( : f32
          linalg.yield %b : f32
        } -> !T
        %r = linalg.broadcast ins(%p : !T) outs(%y : !U) dimensions = [0]
        return %r : !U
      })",
                                 {"--linalg-fuse-kernels"});
    return countParts(fused, " outs(");
  };
  CHECK(countKernels("arith.addf %a, %a", "i, j") == 1);
  CHECK(countKernels("math.exp %a", "i, j") == 2);
  CHECK(countKernels("arith.addf %a, %a", "j, i") == 2);
}
