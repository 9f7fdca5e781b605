// With default settings a valid program keeps its result, and a transformation adds no failure or blow-up.
#include "Interpreter/Running.h"
#include "minir/Dialect/Arith/IR/ScalarKernel.h"
#include "minir/Parser/Parser.h"

#include <cmath>
#include <fmt/format.h>

namespace defaults_test {

using Words = std::vector<std::string>;

/// What minir-opt prints, or "failed: " and its errors.
std::string transform(const std::string &program, Words flags) {
  Scratch scratch;
  flags.push_back(scratch.write("f.mlir", program));
  OptResult result = runOpt(flags);
  return result.succeeded ? result.output + result.errors : "failed: " + result.errors;
}

size_t count(minir::StringRef text, minir::StringRef part) {
  size_t found = 0;
  for (size_t at = text.find(part); at != minir::StringRef::npos; at = text.find(part, at + 1))
    ++found;
  return found;
}

/// Interpreted and compiled.
void checkGives(const std::string &program, const std::string &expected, Words inputs = {}) {
  CHECK(runProgram(program, inputs) == expected);
  inputs.emplace_back("--compile");
  CHECK(runProgram(program, inputs) == expected);
}

/// `head` is the function's visibility and name, and `mark` follows each argument.
std::string writeReverse(const std::string &head, const std::string &mark = "") {
  return fmt::format(R"(!M = memref<4xi32>
    func.func {0}(%from: !M {1}, %scratch: !M {1}, %to: !M {1}) {{
      affine.for %i = 0 to 4 {{ %x = affine.load %from[3 - %i] : !M affine.store %x, %scratch[%i] : !M }}
      affine.for %i = 0 to 4 {{ %x = affine.load %scratch[%i] : !M affine.store %x, %to[%i] : !M }}
      return
    }})",
                     head, mark);
}

std::string writeCaller(const std::string &to) {
  return R"(func.func @main(%x: !M) -> !M {
    %t = memref.alloc() : !M
    %other = memref.alloc() : !M
    call @reverse(%x, %t, )" +
         to + ") : (!M, !M, !M) -> ()\n return " + to + " : !M }";
}

TEST_CASE("fused loops keep their result if one buffer is given for two arguments", "[compile]") {
  for (const char *to : {"%x", "%other"}) {
    std::string fused = transform(writeReverse("@reverse") + writeCaller(to), {"--affine-loop-fusion"});
    CHECK(count(fused, "affine.for") == 3);
    checkGives(fused, "dense<[4, 3, 2, 1]> : tensor<4xi32>\n", {"--input=dense<[1, 2, 3, 4]>"});
  }
}

TEST_CASE("there is one overlap test, and none where the arguments are known to be distinct", "[defaults]") {
  std::string fused = transform(writeReverse("@reverse"), {"--affine-loop-fusion", "--canonicalize"});
  std::string tiled = transform(fused, {"--affine-loop-tile=tile-size=2"});
  CHECK(count(tiled, "cf.cond_br") == 1);
  CHECK(count(tiled, "extract_aligned_pointer") == 3);
  CHECK(count(tiled, "affine.for") == 4);
  for (const std::string &text :
       {transform(writeReverse("@reverse", "{llvm.noalias}"), {"--affine-loop-fusion"}),
        transform(writeReverse("private @reverse") + writeCaller("%other"), {"--affine-loop-fusion"}),
        transform(writeReverse("@reverse"), {"--affine-loop-fusion=assume-distinct-arguments"})}) {
    INFO(text);
    CHECK(count(text, "affine.for") == 1);
  }
}

TEST_CASE("loops over a stride of 0 keep their order", "[defaults]") {
  std::string program = R"(!M = memref<?xi32, strided<[0]>>
    func.func @f(%a: !M) -> memref<4xi32> {
      %b = memref.alloc() : memref<4xi32>
      affine.for %i = 0 to 4 { %v = arith.index_cast %i : index to i32 affine.store %v, %a[%i] : !M }
      affine.for %i = 0 to 4 { %v = affine.load %a[%i] : !M affine.store %v, %b[%i] : memref<4xi32> }
      return %b : memref<4xi32>
    })";
  for (const char *flag : {"--affine-loop-fusion", "--affine-loop-fusion=assume-distinct-arguments"})
    CHECK(runProgram(transform(program, {flag}), {"--input=dense<0> : tensor<4xi32>"}) ==
          "dense<3> : tensor<4xi32>\n");
}

TEST_CASE("a loop of branches is exact, and guarded only where it must be", "[defaults]") {
  auto lower = [](int end, int step) {
    return transform(fmt::format(R"(func.func @main() -> i8 {{
        %z = arith.constant 0 : i8 %one = arith.constant 1 : i8
        %end = arith.constant {} : i8 %step = arith.constant {} : i8
        %r = scf.for %i = %z to %end step %step iter_args(%s = %z) -> i8 : i8 {{
          %n = arith.addi %s, %one : i8 scf.yield %n : i8 }}
        return %r : i8 }})",
                                 end, step),
                     {"--convert-scf-to-cf"});
  };
  CHECK(runProgram(lower(127, 5)) == "26 : i8\n");
  CHECK(!contains(lower(125, 5), "arith.select"));
  CHECK(!contains(lower(127, 1), "arith.select"));
}

TEST_CASE("a negative case of a switch prints as a signed number", "[defaults]") {
  CHECK_HAS(
      transform("func.func @f(%k: index) { scf.index_switch %k case -1 { scf.yield } default {} return }",
                {"--convert-scf-to-cf"}),
      " -1: ^bb");
}

TEST_CASE("a buffer and the tensor that is made of it are one where MLIR says so", "[compile]") {
  std::string head = R"(func.func @main() -> i32 {
    %zero = arith.constant 0 : i32 %nine = arith.constant 9 : i32
    %buffer = memref.alloc() : memref<i32> memref.store %zero, %buffer[] : memref<i32>
    %tensor = bufferization.to_tensor %buffer restrict writable : memref<i32> to tensor<i32>
    %source = tensor.from_elements %nine : tensor<i32>
    )";
  for (const char *write : {"%again = bufferization.to_buffer %tensor : tensor<i32> to memref<i32> "
                            "memref.store %nine, %again[] : memref<i32>",
                            "%done = bufferization.materialize_in_destination %source in %tensor : "
                            "(tensor<i32>, tensor<i32>) -> tensor<i32>"}) {
    std::string program = head + write + " %seen = memref.load %buffer[] : memref<i32> return %seen : i32 }";
    checkGives(program, "9 : i32\n");
    for (const char *flag : {"--canonicalize", "--one-shot-bufferize"})
      CHECK(runProgram(transform(program, {flag})) == "9 : i32\n");
  }
}

TEST_CASE("bufferization refuses what it would not do", "[defaults]") {
  CHECK_HAS(
      transform("func.func @f() -> tensor<4xf32> { %0 = bufferization.alloc_tensor() {memory_space = 3} : "
                "tensor<4xf32> return %0 : tensor<4xf32> }",
                {"--bufferize"}),
      "asks for the memory space");
  CHECK_HAS(transform("func.func private @f(tensor<2x2xf32> {bufferization.buffer_layout = affine_map<(i, j) "
                      "-> (j, i)>})",
                      {"--bufferize"}),
            "asks for the layout");
  CHECK_HAS(transform("", {"--one-shot-bufferize=function-boundary-type-conversion=infer-layout-map"}),
            "failed: ");
  CHECK_HAS(transform(R"(func.func @f(%m: memref<4xi8>, %x: tensor<2xi8>) -> tensor<2xi8> {
      %t = bufferization.to_tensor %m restrict writable : memref<4xi8> to tensor<4xi8>
      %half = tensor.extract_slice %t[0] [2] [1] : tensor<4xi8> to tensor<2xi8>
      %r = bufferization.materialize_in_destination %x in %half : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
      return %r : tensor<2xi8> })",
                      {"--bufferize"}),
            "can write to the buffer of a to_tensor only if");
}

TEST_CASE("the interpreter stops at a dead alloca and at a function that only sounds like a printer",
          "[defaults]") {
  CHECK_HAS(
      runProgram(
          R"(func.func private @make() -> memref<i8> { %m = memref.alloca() : memref<i8> return %m : memref<i8> }
      func.func @main() -> i8 { %m = call @make() : () -> memref<i8> %r = memref.load %m[] : memref<i8> return %r : i8 })"),
      "'memref.load' op uses a memref that comes from a memref.alloca whose function has returned");
  std::string program =
      "func.func private @printer_reset() func.func @main() { call @printer_reset() : () -> () return }";
  CHECK_HAS(runProgram(program), "which has no body");
  CHECK_HAS(runProgram(program, {"--compile"}), "has no body to compile");
}

TEST_CASE("directed rounding to each f8 type finds the neighbour that a search finds", "[defaults]") {
  using namespace minir;
  MLIRContext context;
  registerAllDialects(context);
  for (const char *name :
       {"f8E5M2", "f8E4M3", "f8E3M4", "f8E4M3FN", "f8E5M2FNUZ", "f8E4M3FNUZ", "f8E4M3B11FNUZ"}) {
    const fltSemantics &format = *APFloat::lookupSemantics(name);
    for (StringRef mode : {"downward", "upward", "toward_zero"}) {
      auto module = parseSourceString<ModuleOp>(
          fmt::format("%x = arith.constant 0.0 : f64 %y = arith.truncf %x {} : f64 to {}", mode.str(), name),
          &context);
      ScalarKernel kernel = *ScalarKernel::get(&module->getBody()->back());
      for (double exact :
           {1e-9, 0.3, 1.01, 17.5, 250.0, 449.0, 470.0, 1e9, -1e-9, -0.3, -250.0, -470.0, -1e9}) {
        bool goesUp = mode == "upward" || (mode == "toward_zero" && exact < 0);
        double best = NAN; // Where there is no such number.
        for (uint64_t code = 0; code < 256; ++code)
          if (double each = format.decode(code); goesUp ? each >= exact : each <= exact)
            best = goesUp ? std::fmin(best, each) : std::fmax(best, each);
        uint64_t operand = std::bit_cast<uint64_t>(exact), result = 0;
        kernel(&operand, &result);
        INFO(name << ' ' << mode.str() << ' ' << exact);
        CHECK((std::isnan(best) ? format.isNaN(result) : format.decode(result) == best));
      }
    }
  }
}

TEST_CASE("an f8 result is written as float32, and reads back", "[defaults]") {
  Scratch scratch;
  std::string program =
      "func.func @f(%x: tensor<2xf8E4M3FN>) -> tensor<2xf8E4M3FN> { return %x : tensor<2xf8E4M3FN> }";
  runProgram(program, {"--input=dense<1.5>", "--output=" + scratch.path("r.npy")});
  CHECK_HAS(readWholeFile(scratch.path("r.npy")), "'<f4'");
  CHECK(runProgram(program, {"--input=" + scratch.path("r.npy")}) ==
        "dense<1.500000e+00> : tensor<2xf8E4M3FN>\n");
}

TEST_CASE("compiled code agrees on odd widths, alignment and the C library", "[compile]") {
  std::string program = R"(
    memref.global constant @bytes : memref<8xi8> = dense<[0, 1, 2, 3, 4, 5, 6, 7]> {alignment = 512}
    func.func private @activate(%x: f32) -> f32 { %y = math.tanh %x : f32 return %y : f32 }
    func.func @main() -> (i24, index, f32) {
      %c0 = arith.constant 0 : index %c1 = arith.constant 1 : index %mask = arith.constant 511 : index
      %bytes = memref.get_global @bytes : memref<8xi8>
      %view = memref.view %bytes[%c0][] : memref<8xi8> to memref<2xi24>
      %second = memref.load %view[%c1] : memref<2xi24>
      %heap = memref.alloc() {alignment = 512} : memref<8xi8>
      %stack = memref.alloca() {alignment = 512} : memref<8xi8>
      %a = memref.extract_aligned_pointer_as_index %bytes : memref<8xi8> -> index
      %b = memref.extract_aligned_pointer_as_index %heap : memref<8xi8> -> index
      %c = memref.extract_aligned_pointer_as_index %stack : memref<8xi8> -> index
      %ab = arith.ori %a, %b : index %all = arith.ori %ab, %c : index %low = arith.andi %all, %mask : index
      memref.dealloc %heap : memref<8xi8>
      %known = arith.constant 0.65 : f32
      %tanh = call @activate(%known) : (f32) -> f32
      return %second, %low, %tanh : i24, index, f32
    })";
  std::string interpreted = runProgram(program);
  CHECK_HAS(interpreted, "394500 : i24\n0 : index\n");
  CHECK(runProgram(program, {"--compile"}) == interpreted);
  CHECK_HAS(transform(program, {"--emit-c"}), "#pragma GCC optimize(\"fp-contract=off\")");
  CHECK_HAS(runProgram(R"(func.func @main() { vector.print str "a\00b" return })", {"--compile"}),
            "prints a zero byte");
}

TEST_CASE("an alloca compiles if its users come first in the text", "[compile]") {
  checkGives(R"(func.func @main(%x: i8) -> i8 {
      cf.br ^make
    ^use:
      memref.store %x, %m[] : memref<i8> %r = memref.load %m[] : memref<i8> vector.print %r : i8 return %r : i8
    ^make:
      %m = memref.alloca() : memref<i8> %zero = arith.constant 0 : i8 %c = arith.cmpi eq, %x, %zero : i8
      cf.cond_br %c, ^make, ^use })",
             "3\n3 : i8\n", {"--input=3"});
}

TEST_CASE("a reinterpret_cast may reach all of its allocation, and no more of an entry's argument",
          "[compile]") {
  std::string program = R"(func.func @last(%m: memref<2xi8>) -> i8 {
      %v = memref.reinterpret_cast %m to offset: [3], sizes: [], strides: [] : memref<2xi8> to memref<i8, strided<[], offset: 3>>
      %r = memref.load %v[] : memref<i8, strided<[], offset: 3>> return %r : i8 })";
  CHECK_HAS(runProgram(program, {"--compile", "--input=dense<1>"}), "is out of bounds");
  checkGives(program + R"(func.func @main(%m: memref<4xi8>) -> i8 {
      %half = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<4xi8> to memref<2xi8>
      %r = call @last(%half) : (memref<2xi8>) -> i8 return %r : i8 })",
             "4 : i8\n", {"--input=dense<[1, 2, 3, 4]>"});
}

TEST_CASE("a schedule reads nothing for an op without points", "[compile]") {
  checkGives(R"(func.func @f(%x: tensor<?x0xf32>, %s: tensor<?xf32>) -> tensor<?xf32> {
      %r = linalg.reduce { arith.addf } ins(%x : tensor<?x0xf32>) outs(%s : tensor<?xf32>) dimensions = [1]
      %q = arith.mulf %r, %r : tensor<?xf32>
      return %q : tensor<?xf32> })",
             "dense<4.000000e+00> : tensor<3xf32>\n",
             {"--input=random:3x0", "--input=dense<2.0> : tensor<3xf32>"});
  std::string packed = transform(R"(!T = tensor<16x32xf32>
    func.func @f(%a: tensor<16x?xf32>, %b: tensor<1xf32>, %c: !T) -> !T {
      %r = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j * 1000)>,
          affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
          ins(%a, %b : tensor<16x?xf32>, tensor<1xf32>) outs(%c : !T) {
      ^bb0(%x: f32, %y: f32, %s: f32):
        %p = arith.mulf %x, %y : f32 %t = arith.addf %s, %p : f32 linalg.yield %t : f32
      } -> !T
      return %r : !T })",
                                 {"--bufferize", "--linalg-tile-for-registers"});
  CHECK(!contains(packed, "linalg.generic"));
  CHECK(runProgram(packed, {"--input=random:16x0", "--input=dense<1.0>", "--input=dense<2.0>"}) ==
        "dense<2.000000e+00> : tensor<16x32xf32>\n");
}

TEST_CASE("a product of distinct globals is tiled, and --explain counts one that is not", "[defaults]") {
  auto tile = [](const std::string &result) {
    return transform(R"(!M = memref<64x64xf32>
      memref.global @a : !M = uninitialized memref.global @c : !M = uninitialized
      func.func @f() {
        %a = memref.get_global @a : !M %c = memref.get_global )" +
                         result + R"( : !M
        linalg.matmul ins(%a, %a : !M, !M) outs(%c : !M) return })",
                     {"--linalg-tile-for-registers", "--explain"});
  };
  CHECK(!contains(tile("@c"), "linalg.matmul"));
  CHECK_HAS(tile("@a"), "1 missed rewrite, by reason:\n  1  an init may share memory with another operand");
}

TEST_CASE("tensors that live at many exits are freed in one place", "[defaults]") {
  constexpr int kCount = 100;
  std::string program = "func.func @f(%c: i1, %x: i32, %n: index) -> i32 {";
  for (int i = 0; i < kCount; ++i)
    program += fmt::format("%t{} = tensor.splat %x : tensor<4xi32>\n", i);
  program += "cf.br ^b0\n";
  for (int i = 0; i < kCount; ++i)
    program +=
        fmt::format("^b{0}: %e{0} = tensor.extract %t{0}[%n] : tensor<4xi32> cf.cond_br %c, ^r{0}, ^b{1} "
                    "^r{0}: return %e{0} : i32\n",
                    i, i + 1);
  size_t numFrees =
      count(transform(program + fmt::format("^b{}: return %x : i32 }}", kCount), {"--bufferize"}),
            "memref.dealloc");
  CHECK(numFrees >= kCount);
  CHECK(numFrees < 8 * kCount);
}

TEST_CASE("a band is cut where comparing its accesses is too much work", "[defaults]") {
  std::string type = "memref<", subscripts, program;
  for (int level = 0; level < 16; ++level) {
    type += "8x";
    subscripts += fmt::format("{}%i{}", level ? ", " : "", level);
    program += fmt::format("affine.for %i{} = 0 to 8 {{", level);
  }
  for (int access = 0; access < 256; ++access)
    program += "affine.store %x, %m[" + subscripts + "] : !M\n";
  CHECK_HAS(transform("!M = " + type + "i8> func.func @f(%m: !M, %x: i8) {" + program + std::string(16, '}') +
                          "return }",
                      {"--affine-loop-tile=tile-size=4", "--explain"}),
            "would take too long");
}

TEST_CASE("every op reads back with an attribute of a user's", "[defaults]") {
  using namespace minir;
  for (const auto &entry : std::filesystem::recursive_directory_iterator(MINIR_SOURCE_DIR "/tests/Dialect")) {
    if (entry.path().filename() != "syntax.mlir")
      continue;
    std::string file = readWholeFile(entry.path());
    for (StringRef rest = file; !rest.empty(); rest = rest.split("// -----").second) {
      MLIRContext context;
      registerAllDialects(context);
      context.allowUnregisteredDialects();
      OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(rest.split("// -----").first, &context);
      REQUIRE(module);
      size_t numOps = 0, numMarked = 0;
      module->walk([&](Operation *op) {
        // The text of a named linalg op leaves its body out.
        bool mayBeHidden =
            op->getParentOp() && op->getParentOp()->getName().getDialectNamespace() == "linalg";
        if (!mayBeHidden)
          op->setAttr("user.note", UnitAttr::get(&context));
        numOps += !mayBeHidden;
      });
      std::string text;
      raw_string_ostream(text) << **module;
      INFO(entry.path().string());
      OwningOpRef<ModuleOp> again = parseSourceString<ModuleOp>(text, &context);
      REQUIRE(again);
      std::string lost;
      again->walk([&](Operation *op) {
        numMarked += op->hasAttr("user.note");
        if (!op->hasAttr("user.note") && op->getParentOp()->getName().getDialectNamespace() != "linalg")
          lost += op->getName().getStringRef().str() + " ";
      });
      CHECK(lost == "");
      CHECK(numMarked == numOps);
    }
  }
}

} // namespace defaults_test
