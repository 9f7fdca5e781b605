// Running the LLVM dialect: minir-run in mlir-runner's place, executables, and the ExecutionEngine.
#include "minir/Compat/ExecutionEngine.h"
#include "minir/Parser/Parser.h"
#include "LLVM/Routes.h"

#include <cstdlib>

namespace {

/// Reads a number, prints twice that, and exits with 3.
constexpr const char *kDoublingProgram = R"(
  memref.global constant @in : memref<3xi8> = dense<[37, 100, 0]>
  memref.global constant @out : memref<6xi8> = dense<[37, 100, 32, 37, 103, 0]>
  func.func private @scanf(memref<3xi8>, memref<i32>) -> i32
  func.func private @printf(memref<6xi8>, i32, f32) -> i32
  func.func private @putchar(i32) -> i32
  func.func private @getchar() -> i32
  func.func @main() -> i32 {
    %in = memref.get_global @in : memref<3xi8>
    %out = memref.get_global @out : memref<6xi8>
    %number = memref.alloca() : memref<i32>
    %count = call @scanf(%in, %number) : (memref<3xi8>, memref<i32>) -> i32
    %read = memref.load %number[] : memref<i32>
    %twice = arith.addi %read, %read : i32
    %half = arith.constant 0.5 : f32
    %0 = call @printf(%out, %twice, %half) : (memref<6xi8>, i32, f32) -> i32
    %next = call @getchar() : () -> i32
    %1 = call @putchar(%next) : (i32) -> i32
    %three = arith.constant 3 : i32
    return %three : i32
  })";

/// What a shell command prints, followed by its exit status.
std::string runShellCommand(const std::string &command, const Scratch &scratch) {
  std::string output = scratch.path("printed");
  REQUIRE(std::system(("(" + command + "; echo $?) > " + output + " 2>&1").c_str()) == 0);
  return readWholeFile(output);
}

} // namespace

TEST_CASE("minir-run takes mlir-runner's flags, and prints a result as it does", "[compile]") {
  std::string program = R"(
    llvm.func @main() -> f32 { %0 = llvm.mlir.constant(1.5 : f32) : f32 llvm.return %0 : f32 }
    llvm.func @other() -> i64 { %0 = llvm.mlir.constant(-7 : i64) : i64 llvm.return %0 : i64 })";
  CHECK(runProgram(program) == "1.500000e+00\n");
  CHECK(runProgram(program,
                   {"-e", "other", "-entry-point-result=i64", "-O3",
                    "-shared-libs=/nowhere/libmlir_runner_utils.so,/nowhere/libmlir_c_runner_utils.dylib"}) ==
        "-7\n");
  CHECK_HAS(runProgram(program, {"-entry-point-result=i32"}), "gives f32, but --entry-point-result is i32");
  CHECK_HAS(runProgram(program, {"-shared-libs=/nowhere/libmine.so"}), "cannot load '/nowhere/libmine.so'");
  CHECK_HAS(runProgram(program, {"-e=missing"}), "no function with a body is named @missing");
  CHECK_HAS(runProgram(program, {"--max-steps=5"}), "takes no --input");
}

TEST_CASE("a fault of machine code is an error, and what was printed before it is kept", "[compile]") {
  CHECK_HAS(
      runProgram("llvm.func @nowhere()\nllvm.func @main() { llvm.call @nowhere() : () -> () llvm.return }"),
      "f.mlir:1:1: error: 'llvm.func' op @nowhere is defined neither here");
  Scratch scratch;
  std::string file = scratch.write("f.mlir", R"(func.func @main() {
    %no = arith.constant false
    vector.print %no : i1
    cf.assert %no, "it \22failed\22"
    return })"),
              output, errors;
  minir::DialectRegistry registry;
  minir::registerAllDialects(registry);
  minir::raw_string_ostream out(output), err(errors);
  CHECK(failed(minir::MlirRunMain({"-O0", file}, registry, out, err)));
  CHECK(output == "0\nit \"failed\"\n");
  CHECK_HAS(errors, "the compiled code crashed");
}

TEST_CASE("views, unranked memrefs and vectors run, with the runner's functions built in", "[compile]") {
  std::string printed = runNativeAfter(R"(
    memref.global "private" constant @g : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
    func.func private @printMemrefI32(memref<*xi32>) attributes {llvm.emit_c_interface}
    func.func private @printNewline()
    func.func @forget(%m: memref<3x2xi32>) -> (memref<*xi32>, index) {
      %u = memref.cast %m : memref<3x2xi32> to memref<*xi32>
      %one = index.constant 1
      %size = memref.dim %u, %one : memref<*xi32>
      return %u, %size : memref<*xi32>, index
    }
    func.func @main() {
      %g = memref.get_global @g : memref<2x3xi32>
      %t = memref.transpose %g (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
      %copy = memref.alloc() {alignment = 256} : memref<3x2xi32>
      memref.copy %t, %copy : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>
      %f = constant @forget : (memref<3x2xi32>) -> (memref<*xi32>, index)
      %u, %size = call_indirect %f(%copy) : (memref<3x2xi32>) -> (memref<*xi32>, index)
      call @printMemrefI32(%u) : (memref<*xi32>) -> ()
      vector.print %size : index
      %address = memref.extract_aligned_pointer_as_index %copy : memref<3x2xi32> -> index
      %mask = index.constant 255
      %rest = index.and %address, %mask
      vector.print %rest : index
      %v = arith.constant dense<[0.0, 1.0, 8.0]> : vector<3xf32>
      %roots = math.cbrt %v : vector<3xf32>
      %sums = arith.addf %roots, %v : vector<3xf32>
      vector.print %sums : vector<3xf32>
      %parts = arith.constant 2.5 : f64
      %zero = arith.constant 0.0 : f64
      %z = complex.create %zero, %parts : complex<f64>
      %im = complex.im %z : complex<f64>
      vector.print %im : f64
      memref.dealloc %u : memref<*xi32>
      return
    })",
                                       {"--convert-vector-to-llvm", "--convert-to-llvm"});
  CHECK_HAS(printed, " rank = 2 offset = 0 sizes = [3, 2] strides = [2, 1] data = \n"
                     "[[1,   4], \n [2,   5], \n [3,   6]]\n2\n0\n( 0, 2, 10 )\n2.5\n");
}

TEST_CASE("a conjugate has the other sign of the imaginary part, interpreted and compiled", "[compile]") {
  std::string program = R"(func.func @main() {
    %x = arith.constant 1.5 : f32
    %z = complex.create %x, %x : complex<f32>
    %w = complex.conj %z : complex<f32>
    %re = complex.re %w : complex<f32>
    %im = complex.im %w : complex<f32>
    vector.print %re : f32
    vector.print %im : f32
    return })";
  CHECK(runProgram(program, {}) == "1.5\n-1.5\n");
  CHECK(runNativeAfter(program, {"--convert-vector-to-llvm", "--convert-to-llvm"}) == "1.5\n-1.5\n");
}

TEST_CASE("a vector prints the same in a loop", "[compile]") {
  std::string program = R"(func.func @main() {
    %v = arith.constant dense<[1, -2, 3]> : vector<3xi8>
    vector.print %v : vector<3xi8> punctuation <comma>
    return })";
  CHECK_HAS(transformProgram(program, {"--convert-vector-to-scf"}), "scf.for");
  CHECK(runNativeAfter(program, {"--convert-vector-to-scf"}) == "( 1, -2, 3 ), ");
}

TEST_CASE("a program that calls the C library becomes an executable, by either route", "[compile]") {
  Scratch scratch;
  std::string program = scratch.path("program");
  REQUIRE(runProgram(kDoublingProgram, {"--executable=" + program}) == "");
  CHECK(runShellCommand("echo 21! | " + program, scratch) == "42 0.5!3\n");

  CHECK(runProgram(R"(func.func private @putchar(i32)
    func.func @main() { %a = arith.constant 97 : i32 call @putchar(%a) : (i32) -> () return })",
                   {"--compile"}) == "a");

  std::string source = scratch.write("program.c", transformProgram(kDoublingProgram, {"--emit-c"}));
  CHECK(runShellCommand("cc -w " + source + " -lm -o " + program + " && echo 4? | " + program, scratch) ==
        "8 0.5?3\n");

  // A program that supplies these itself keeps working, beside the file or around it.
  std::string own =
      "#include <stdint.h>\nint32_t mlir_main(void);\nint32_t mlir_putchar(int32_t c) { return c; }\n"
      "int main(void) { return mlir_main() + 1; }\n";
  CHECK(runShellCommand("cc -w " + source + " " + scratch.write("own.c", own) + " -lm -o " + program +
                            " && echo 4? | " + program,
                        scratch) == "8 0.54\n");
}

TEST_CASE("an ExecutionEngine calls functions packed, through their wrappers and by address", "[compile]") {
  using namespace minir;
  MLIRContext context;
  registerAllDialects(context);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(transformProgram(R"(
    func.func @at(%m: memref<?xf32, strided<[?], offset: ?>>, %i: index) -> f32 attributes {llvm.emit_c_interface} {
      %x = memref.load %m[%i] : memref<?xf32, strided<[?], offset: ?>>
      return %x : f32
    }
    func.func @twice(%n: i32) -> i32 { %0 = arith.addi %n, %n : i32 return %0 : i32 })",
                                                                              {"--lower-to-llvm"}),
                                                             &context);
  ExecutionEngineOptions options;
  options.transformer = makeOptimizingTransformer(0, 0, nullptr);
  auto created = ExecutionEngine::create(*module, options);
  REQUIRE(bool(created));
  ExecutionEngine &engine = *created.get();

  float elements[] = {0, 1, 2, 3, 4, 5}, found = 0;
  struct {
    float *allocated, *aligned;
    int64_t offset, size, stride;
  } descriptor = {elements, elements, 1, 3, 2};
  CHECK(!engine.invoke("at", &descriptor, int64_t(2), ExecutionEngine::result(found)));
  CHECK(found == 5);
  int32_t argument = 4, result = 0;
  void *packed[] = {&argument, &result};
  CHECK(!engine.invokePacked("twice", packed));
  CHECK(result == 8);
  CHECK(reinterpret_cast<int32_t (*)(int32_t)>(*engine.lookup("twice"))(21) == 42);
  CHECK_HAS(toString(engine.invokePacked("thrice")), "no public symbol 'thrice'");

  std::string oldCompiler = std::getenv("CC") ? std::getenv("CC") : "";
  setenv("CC", "/nowhere/cc", 1);
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  CHECK_HAS(toString(ExecutionEngine::create(*module).takeError()),
            "cannot run the C compiler '/nowhere/cc'");
  setenv("CC", oldCompiler.c_str(), 1);
}
