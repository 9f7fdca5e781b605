// minir-run's arguments and results, .npy files among them.
#include "Interpreter/Running.h"

namespace {

std::string identity(const std::string &type) {
  return "func.func @f(%x: " + type + ") -> " + type + " { return %x : " + type + " }";
}

std::string makeNpy(const std::string &descr, const std::string &shape, const std::string &data,
                    const std::string &isFortran = "False") {
  std::string header =
      "{'descr': '" + descr + "', 'fortran_order': " + isFortran + ", 'shape': " + shape + ", }";
  header += std::string(117 - header.size(), ' ') + "\n";
  return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + data;
}

std::string readAs(const std::string &type, const std::string &npy) {
  Scratch scratch;
  return runProgram(identity(type), {"--input=" + scratch.write("x.npy", npy)});
}

} // namespace

TEST_CASE("arguments are attributes, whose type may be left out", "[minir-run]") {
  CHECK(runProgram(identity("tensor<?xi32>"), {"--input=dense<[1, 2]> : tensor<2xi32>"}) ==
        "dense<[1, 2]> : tensor<2xi32>\n");
  CHECK(runProgram(identity("tensor<2xi32>"), {"--input", "dense<[1, 2]>"}) ==
        "dense<[1, 2]> : tensor<2xi32>\n");
  CHECK(runProgram(identity("memref<2xui8>"), {"--input=dense<255> : tensor<2xui8>"}) ==
        "dense<255> : tensor<2xui8>\n");
  CHECK(runProgram(identity("f32"), {"--input=-2.5"}) == "-2.500000e+00 : f32\n");
  CHECK(runProgram(identity("i64"), {"--input", "-7"}) == "-7 : i64\n");
  CHECK(runProgram(identity("i1"), {"--input=true"}) == "true\n");
  CHECK_HAS(runProgram(identity("tensor<200xi8>"), {"--seed=1"}), "dense<[");
}

TEST_CASE("a bad command line gets a clear error", "[minir-run]") {
  std::string f = identity("tensor<2xi32>");
  CHECK_HAS(runProgram(f), "takes 1 arguments, but --input gives 0");
  CHECK_HAS(runProgram(f, {"--input=dense<1>", "--input=dense<1>"}), "--input gives 2");
  CHECK_HAS(runProgram(f, {"--input=dense<1> : tensor<3xi32>"}),
            "dimension 0 of argument #0 is 3, but must be 2");
  CHECK_HAS(runProgram(f, {"--input=dense<1.0> : tensor<2xf32>"}), "argument #0");
  CHECK_HAS(runProgram(f, {"--input=dense<[1,"}), "in the --input for argument #0");
  CHECK_HAS(runProgram(f, {"--input=missing.npy"}), "missing.npy");
  CHECK_HAS(runProgram(f, {"--input=random:2xq"}), "not a shape");
  CHECK_HAS(runProgram(f, {"--entry=g"}), "no function with a body is named @g; there is @f");
  CHECK_HAS(runProgram(f, {"--seed=x"}), "needs a number");
  CHECK_HAS(runProgram(f, {"--frobnicate"}), "unknown flag");
  CHECK_HAS(runProgram(f, {"--seed=1", "--output=a", "--output=b"}), "--output gives 2");
}

TEST_CASE("random arguments depend on the seed alone, and get sizes that agree", "[minir-run]") {
  std::string program = R"(
    func.func @f(%a: tensor<?x?xf32>, %b: tensor<?x?x?xf32>, %c: tensor<?x30xf32>) -> tensor<?x30xf32> {
      %flat = tensor.collapse_shape %b [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
      %r = linalg.matmul ins(%a, %flat : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x30xf32>) -> tensor<?x30xf32>
      return %r : tensor<?x30xf32>
    })";
  for (std::string seed : {"--seed=1", "--seed=2", "--seed=3"})
    CHECK_HAS(runProgram(program, {seed}), "x30xf32>\n");
  CHECK(runProgram(program, {"--seed=1"}) == runProgram(program, {"--seed=1"}));
  CHECK(runProgram(program, {"--seed=1"}) != runProgram(program, {"--seed=2"}));
  CHECK_HAS(runProgram(program, {"--input=random:9x11", "--seed=1"}), "> : tensor<9x30xf32>\n");
}

TEST_CASE("results go to .npy files and come back", "[minir-run][npy]") {
  Scratch scratch;
  std::string file = scratch.path("r.npy");
  for (std::string type :
       {"tensor<2x3xf32>", "tensor<4xf16>", "tensor<4xbf16>", "tensor<f64>", "tensor<9xi1>", "tensor<5xi5>",
        "tensor<3xui16>", "tensor<0x2xindex>", "tensor<2xcomplex<f32>>", "i32", "complex<f64>"}) {
    INFO(type);
    CHECK(runProgram(identity(type), {"--seed=5", "--output=" + file}) == "");
    CHECK(runProgram(identity(type), {"--input=@" + file}) == runProgram(identity(type), {"--seed=5"}));
  }
  runProgram(identity("tensor<2xi16>"), {"--input=dense<[258, -2]>", "-o", file});
  CHECK(readWholeFile(file) == makeNpy("<i2", "(2,)", "\x02\x01\xfe\xff"));
}

TEST_CASE(".npy files may be big-endian or column-major", "[npy]") {
  CHECK(readAs("tensor<?xi16>", makeNpy(">i2", "(2,)", "\x01\x02\xff\xfe")) ==
        "dense<[258, -2]> : tensor<2xi16>\n");
  CHECK(readAs("tensor<2x3xi8>", makeNpy("|u1", "(2, 3)", "\1\2\3\4\5\6", "True")) ==
        "dense<[[1, 3, 5], [2, 4, 6]]> : tensor<2x3xi8>\n");
}

TEST_CASE("a .npy file may spell its type in any way that NumPy reads", "[npy]") {
  for (const char *type : {"i1", "|i1", "b", "int8"})
    CHECK(readAs("tensor<2xi8>", makeNpy(type, "(2,)", "ab")) == "dense<[97, 98]> : tensor<2xi8>\n");
}

TEST_CASE("--seed makes up elided weights, the same ones every time", "[minir-run]") {
  std::string program = R"(func.func @f() -> (tensor<4xf32>, tensor<4xf32>) {
    %a = arith.constant dense_resource<__elided__> : tensor<4xf32>
    %b = arith.constant dense_resource<__elided__> : tensor<4xf32>
    return %a, %b : tensor<4xf32>, tensor<4xf32> })";
  std::string output = runProgram(program, {"--seed=1"});
  auto [first, rest] = minir::StringRef(output).split('\n');
  CHECK(first.starts_with("dense<["));
  CHECK(first != rest.trim());
  CHECK(runProgram(program, {"--seed=1"}) == output);
  CHECK(runProgram(program, {"--seed=2"}) != output);
  CHECK_HAS(runProgram(program), "--seed=N makes up missing data");
  CHECK_HAS(runProgram(program, {"--seed=1", "--max-bytes=20"}), "more weights to make up than --max-bytes");
}

TEST_CASE("math.fma rounds once, to the type of its result", "[minir-run]") {
  // Each product lies exactly between two numbers, and an addend that f32 would lose decides.
  auto fma = [](const std::string &type, const char *factor, const char *addend) {
    return runProgram("func.func @f(%a: " + type + ", %b: " + type + ", %c: " + type + ") -> i16 {" +
                          "%r = math.fma %a, %b, %c : " + type + " %bits = arith.bitcast %r : " + type +
                          " to i16 return %bits : i16 }",
                      {"--input", factor, "--input=1.5", "--input", addend});
  };
  CHECK(fma("f16", "0x3d2f", "0x0001") == "16327 : i16\n");
  CHECK(fma("f16", "0x3d2f", "0x8001") == "16326 : i16\n");
  CHECK(fma("bf16", "0x3f83", "0x0001") == "16325 : i16\n");
  CHECK(fma("bf16", "0x3f83", "0x8001") == "16324 : i16\n");
}

TEST_CASE("a bad .npy file is refused", "[npy]") {
  std::string good = makeNpy("<i2", "(2,)", "abcd");
  for (size_t length = 0; length < good.size(); ++length)
    CHECK_HAS(readAs("tensor<2xi16>", good.substr(0, length)), "x.npy: ");
  CHECK(readAs("tensor<2xi16>", good + "more") == readAs("tensor<2xi16>", good));
  CHECK_HAS(readAs("tensor<2xf16>", good), "holds NumPy's type 'i2', which is not 'f16'");
  CHECK_HAS(readAs("tensor<2xi12>", good), "element 0 does not fit");
  CHECK_HAS(readAs("tensor<2xi16>", makeNpy("|O", "(2,)", "")), "does not describe an array of numbers");
  CHECK_HAS(readAs("tensor<?x?xi16>", makeNpy("<i2", "(4611686018427387904, 4)", "")),
            "does not fill its shape");
}

TEST_CASE("no output file is touched unless all can be written", "[minir-run]") {
  Scratch scratch;
  std::string kept = scratch.write("kept.npy", "old");
  std::string program =
      "func.func @f(%x: i8, %y: i8) -> (i8, i8) { %q = arith.divui %x, %y : i8 return %x, %q : i8, i8 }";
  CHECK_HAS(runProgram(program, {"--input=1", "--input=0", "-o", kept, "-o", "-"}), "division by zero");
  CHECK_HAS(runProgram(program, {"--input=1", "--input=1", "-o", kept, "-o", scratch.path("no/dir.npy")}),
            "cannot write");
  CHECK_HAS(runProgram(program, {"--input=1", "--input=1", "-o", kept, "-o", kept}), "twice");
  CHECK(readWholeFile(kept) == "old");
  CHECK(scratch.countFiles() == 1);
}
