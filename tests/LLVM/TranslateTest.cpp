// minir-translate: the text of LLVM IR, and the errors for what is not ready for it.
#include "minir/Tools/minir-translate/TranslateMain.h"
#include "LLVM/Routes.h"

namespace {

std::string translateProgram(const std::string &program) {
  Scratch scratch;
  std::string file = scratch.write("f.mlir", program), output, errors;
  minir::DialectRegistry registry;
  minir::registerAllDialects(registry);
  minir::raw_string_ostream out(output), err(errors);
  if (succeeded(minir::TranslateMain({"--mlir-to-llvmir", file}, registry, out, err)))
    return output;
  CHECK(output == "");
  return "failed: " + errors;
}

} // namespace

TEST_CASE("each op of the LLVM dialect has its text in LLVM IR", "[llvm]") {
  CHECK(translateProgram(readWholeFile(MINIR_SOURCE_DIR "/tests/LLVM/syntax.mlir")) ==
        readWholeFile(MINIR_SOURCE_DIR "/tests/LLVM/syntax.ll"));
}

TEST_CASE("names and strings stay data in LLVM IR", "[llvm]") {
  CHECK_HAS(translateProgram(R"(llvm.mlir.global @"a\22 = global i8 0\0A@b"("\22\\\0A\FF"))"),
            R"(@"a\22 = global i8 0\0A@b" = global [4 x i8] c"\22\5C\0A\FF")");
  CHECK_HAS(translateProgram("llvm.func @\"1\"()"), "declare void @\"1\"()");
  CHECK_HAS(translateProgram("llvm.func @\"a\\00\"()"), "has no zero byte");
}

TEST_CASE("a splat is spelled out in LLVM IR", "[llvm]") {
  CHECK_HAS(
      translateProgram("llvm.mlir.global @g(dense<-1> : tensor<2x2xi8>) : !llvm.array<2 x array<2 x i8>>"),
      "[[2 x i8] [i8 -1, i8 -1], [2 x i8] [i8 -1, i8 -1]]");
}

TEST_CASE("the region of a global becomes a constant", "[llvm]") {
  std::string program = R"(
    llvm.mlir.global @numbers(dense<[0.1, 0x7FA00000]> : tensor<2xf32>) : !llvm.array<2 x f32>
    llvm.mlir.global @table() : !llvm.struct<(i8, array<2 x ptr>)> {
      %0 = llvm.mlir.zero : !llvm.struct<(i8, array<2 x ptr>)>
      %1 = llvm.mlir.addressof @numbers : !llvm.ptr
      %2 = llvm.getelementptr %1[1] : (!llvm.ptr) -> !llvm.ptr, f32
      %3 = llvm.insertvalue %2, %0[1, 1] : !llvm.struct<(i8, array<2 x ptr>)>
      llvm.return %3 : !llvm.struct<(i8, array<2 x ptr>)>
    })";
  CHECK_HAS(translateProgram(program), "[float 0x3FB99999A0000000, float 0x7FF4000000000000]");
  CHECK_HAS(translateProgram(program),
            "{ i8 zeroinitializer, [2 x ptr] [ptr null, ptr getelementptr (float, ptr @numbers, i32 1)] }");
}

TEST_CASE("an op that no conversion took is named, with the pass that takes it", "[llvm]") {
  std::string program = "func.func @f(%x: f32) -> f32 {\n%0 = math.exp %x : f32\nreturn %0 : f32 }";
  CHECK_HAS(translateProgram(program),
            ":1:1: error: 'func.func' op is not of the LLVM dialect: --convert-func-to-llvm");
  CHECK_HAS(translateProgram(program),
            ":2:6: error: 'math.exp' op is not of the LLVM dialect: --convert-math-to-llvm");
  program = "func.func @f(%i: index) -> index { %0 = arith.addi %i, %i : index return %0 : index }";
  CHECK_HAS(
      translateProgram(transformProgram(program, {"--convert-func-to-llvm", "--convert-arith-to-llvm"})),
      "--reconcile-unrealized-casts takes it");
  CHECK_HAS(translateProgram("llvm.func @f(!llvm.ptr {llvm.byval = i64})"),
            "'llvm.byval', which minir cannot translate");
}
