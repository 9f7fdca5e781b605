// The Toy compiler: what its output computes, and its errors.
#include "Catch.h"
#include "Interpreter/Running.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Interpreter/Interpreter.h"
#include "toy/Compiler.h"

using namespace minir;

namespace {

constexpr toy::Options kOptimize = {toy::Options::Level::Toy, true},
                       kLower = {toy::Options::Level::Linalg, false},
                       kFuse = {toy::Options::Level::Linalg, true},
                       kLoops = {toy::Options::Level::Affine, false},
                       kFusedLoops = {toy::Options::Level::Affine, true};

/// The module, or else the errors. With `run`, what main returns.
std::string compileToy(const std::string &text, toy::Options options = {}, bool run = false,
                       StringRef name = "t.toy") {
  MLIRContext context;
  context.setChecks(MLIRContext::Checks::All);
  std::string output;
  raw_string_ostream os(output);
  SourceDiagnosticHandler diagnostics(&context, os);
  OwningOpRef<ModuleOp> module = toy::compile(text, name, context, options);
  if (module && !run)
    module->print(os);
  else if (module)
    if (auto results = interpretFunction(module->lookupSymbol<func::FuncOp>("main"), {}); succeeded(results))
      os << results->front();
  return output;
}

std::string inMain(const std::string &statements) { return "def main() { " + statements + " }"; }

std::string repeated(const std::string &text, int times) {
  std::string all;
  while (times-- > 0)
    all += text;
  return all;
}

const std::string kBlend = "def blend(a, b, c) { return transpose(a) * transpose(b) + c; }\n" +
                           inMain("var b<1, 2> = [3, 4]; return blend([[1, 2]], b, [[10], [20]]);");

} // namespace

TEST_CASE("a lowered Toy program computes the same with and without -opt", "[toy]") {
  toy::Options options = GENERATE(kLower, kFuse, kLoops, kFusedLoops);
  CHECK(compileToy(kBlend, options, true) == "dense<[[1.300000e+01], [2.800000e+01]]> : tensor<2x1xf64>");
  CHECK(compileToy(inMain("var a<2> = 1 + 2 * 3; return a;"), options, true) ==
        "dense<7.000000e+00> : tensor<2xf64>");
  CHECK(compileToy(inMain("var a<1, 2> = [[1], [2]] * [[3], [4]]; return a;"), options, true) ==
        "dense<[[3.000000e+00, 8.000000e+00]]> : tensor<1x2xf64>");
  CHECK(compileToy(inMain("var a<2, 2> = transpose([[1, 2], [3, 4]]); var b<4> = a; var c<2, 2> = b * b;"
                          "return c + transpose(c);"),
                   options, true) ==
        "dense<[[2.000000e+00, 1.300000e+01], [1.300000e+01, 3.200000e+01]]> : tensor<2x2xf64>");
  CHECK(compileToy("def one() { return [1]; }" + inMain("return transpose(transpose(one()));"), options,
                   true) == "dense<1.000000e+00> : tensor<1xf64>");
}

TEST_CASE("transposes, a product and a sum fuse into one linalg.generic", "[toy]") {
  CHECK(StringRef(compileToy(kBlend, kFuse)).split("linalg.generic").second.contains("linalg.generic") ==
        false);
  std::string fused = compileToy(R"(
    toy.func @f(%a: tensor<2x3xf64>, %c: tensor<3x2xf64>) {
      %0 = toy.transpose(%a : tensor<2x3xf64>) to tensor<*xf64>
      %1 = toy.transpose(%a : tensor<2x3xf64>) to tensor<*xf64>
      %2 = toy.mul %0, %1 : tensor<*xf64>
      %3 = toy.add %2, %c : (tensor<*xf64>, tensor<3x2xf64>) -> tensor<*xf64>
      toy.print %3 : tensor<*xf64>
      toy.return
    })",
                                 kFuse, false, "t.mlir");
  StringRef afterFirst = StringRef(fused).split("linalg.generic").second;
  CHECK(afterFirst.contains("call @printMemrefF64"));
  CHECK(!afterFirst.contains("linalg.generic"));
}

TEST_CASE("a transpose and a product fuse into one loop nest, with no buffer between them", "[toy]") {
  CHECK(compileToy(inMain("var a = transpose([[1, 2]]); print(a * a);"), kFusedLoops) == R"(module {
  func.func @main() {
    %cst = arith.constant 2.000000e+00 : f64
    %cst_0 = arith.constant 1.000000e+00 : f64
    %alloc = memref.alloc() : memref<2x1xf64>
    %alloc_1 = memref.alloc() : memref<1x2xf64>
    affine.store %cst_0, %alloc_1[0, 0] : memref<1x2xf64>
    affine.store %cst, %alloc_1[0, 1] : memref<1x2xf64>
    affine.for %arg0 = 0 to 2 {
      affine.for %arg1 = 0 to 1 {
        %0 = affine.load %alloc_1[%arg1, %arg0] : memref<1x2xf64>
        %1 = arith.mulf %0, %0 : f64
        affine.store %1, %alloc[%arg0, %arg1] : memref<2x1xf64>
      }
    }
    toy.print %alloc : memref<2x1xf64>
    memref.dealloc %alloc_1 : memref<1x2xf64>
    memref.dealloc %alloc : memref<2x1xf64>
    return
  }
}
)");
}

TEST_CASE("-opt inlines, infers shapes, and cancels transposes and reshapes", "[toy]") {
  CHECK(compileToy("def show(x) { var y<2> = x; print(transpose(transpose(y))); }" +
                       inMain("show([[5], [6]]);"),
                   kOptimize) == R"(module {
  toy.func @main() {
    %0 = toy.constant dense<[5.000000e+00, 6.000000e+00]> : tensor<2xf64>
    toy.print %0 : tensor<2xf64>
    toy.return
  }
}
)");
}

TEST_CASE("the toy dialect reads back what it prints", "[toy]") {
  std::string printed = compileToy(kBlend);
  CHECK(contains(printed, "toy.generic_call @blend"));
  CHECK(compileToy(printed, {}, false, "t.mlir") == printed);
}

TEST_CASE("a shape mismatch is an error at its source line, even in an unused value", "[toy]") {
  CHECK(
      contains(compileToy("def f(a, b) {\n return a * b; }\n" + inMain("f([1, 2], [3]);"), kOptimize),
               "t.toy:2:13: error: 'toy.mul' op has a shape mismatch: 'tensor<2xf64>' and 'tensor<1xf64>'"));
  CHECK(contains(compileToy(inMain("var a<3> = [1, 2];")),
                 "t.toy:1:14: error: 'toy.reshape' op has a shape mismatch"));
  CHECK(contains(compileToy("def main(x) { print(x); }", kLower), "shape cannot be inferred"));
  CHECK(contains(compileToy("toy.func @main() { toy.generic_call @main() : () -> ()\n toy.return }",
                            kOptimize, false, "t.mlir"),
                 "@main is recursive"));
}

TEST_CASE("bad Toy gets a located error", "[toy]") {
  const std::pair<std::string, std::string> cases[] = {
      {"", "1:1: error: Parse error: expected 'def', but the file ends"},
      {inMain("var a = 1"), "1:24: error: Parse error: expected ';', but found '}'"},
      {inMain("1.2.3;"), "expected a number, but found '1.2.3'"},
      {inMain("var a<1.5> = 1;"), "expected a size"},
      {inMain("[];"), "expected a number, but found ']'"},
      {inMain("[[1], [2, 3]];"), "1:20: error: Parse error: this element has another shape"},
      {inMain("var a<9999999999, 9999999999> = 1;"), "too many elements"},
      {inMain("print(a);"), "1:20: error: unknown variable 'a'"},
      {inMain("var a = 1; var a = 2;"), "already a variable 'a'"},
      {inMain("") + inMain(""), "already a function 'main'"},
      {inMain("main();"), "no function 'main' is defined before this one"},
      {inMain("transpose();"), "takes 1 argument, not 0"},
      {inMain("var a = print(1);"), "'print' returns no value"},
      {inMain("2 - 1;"), "no operator '-'"},
      {inMain(repeated("(", 100000)), "levels deep"},
      {inMain(repeated("[", 100000)), "levels deep"},
      {inMain(repeated("f(", 100000)), "levels deep"},
      {inMain(repeated("1 + ", 100000)), "levels deep"},
  };
  for (const auto &[text, message] : cases) {
    std::string errors = compileToy(text);
    INFO(errors);
    CHECK(contains(errors, message));
  }
}

TEST_CASE("Toy in the LLVM dialect prints what the interpreter does", "[compile]") {
  using namespace minir;
  std::string source = "def main() { var a<2, 1, 2> = [1, 2, 3, 4]; print(a * a); print([5, 6]); print(7); }";
  MLIRContext context;
  OwningOpRef<ModuleOp> loops =
      toy::compile(source, "f.toy", context, {.level = toy::Options::Level::Affine});
  OwningOpRef<ModuleOp> lowered =
      toy::compile(source, "f.toy", context, {.level = toy::Options::Level::LLVM});
  REQUIRE((loops && lowered));
  std::string expected, text;
  raw_string_ostream os(expected);
  REQUIRE(succeeded(toy::run(*loops, os)));
  raw_string_ostream(text) << *lowered;
  CHECK(runProgram(text) == expected);
}
