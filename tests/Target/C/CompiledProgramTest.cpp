// Compiled code against the interpreter, and minir-run --compile when things go wrong.
#include "Interpreter/Running.h"
#include "Target/C/Sanitizers.h"
#include "random/Compiled.h"
#include "random/ProgramGenerator.h"

#include <cstdlib>

namespace {

std::string compileAndRun(const std::string &program, std::vector<std::string> arguments = {}) {
  arguments.push_back("--compile");
  return runProgram(program, arguments);
}

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
  ScopedVariable(const char *name, const std::string &value) : name(name) {
    if (const char *was = std::getenv(name))
      old = was;
    setenv(name, value.c_str(), /*overwrite=*/1);
  }
  ~ScopedVariable() { old ? setenv(name, old->c_str(), 1) : unsetenv(name); }

private:
  const char *name;
  std::optional<std::string> old;
};

const std::string kDouble = R"(func.func @f(%x: tensor<?xi32>) -> tensor<?xi32> {
  %y = arith.addi %x, %x : tensor<?xi32>
  return %y : tensor<?xi32>
})",
                  kTwoIntegers = "--input=dense<[1, 2]> : tensor<2xi32>";

} // namespace

TEST_CASE("compiled random programs give the interpreter's results", "[compile]") {
  std::vector<std::string> programs;
  for (uint64_t seed = 0; seed < 40; ++seed)
    programs.push_back(generateProgram(seed));
  CHECK(findCompiledDifferences(programs, "-O1") == "");
}

TEST_CASE("compiled traps give the interpreter's results", "[compile]") {
  std::vector<std::string> programs;
  for (const auto &entry : std::filesystem::directory_iterator(MINIR_SOURCE_DIR "/tests/traps"))
    if (std::string program = readWholeFile(entry.path()); !contains(program, "complex<"))
      programs.push_back(program);
  CHECK(programs.size() >= 47);
  CHECK(findCompiledDifferences(programs, "-O1") == "");
}

TEST_CASE("every buffer is freed once, across all control flow", "[compile]") {
  std::string text = readWholeFile(MINIR_SOURCE_DIR "/tests/Target/C/programs.mlir");
  std::vector<std::string> programs;
  for (minir::StringRef rest = text; !rest.empty(); rest = rest.split("// -----").second)
    programs.push_back(rest.split("// -----").first.str());
  CHECK(programs.size() > 10);
  CHECK(findCompiledDifferences(programs, getSanitizerFlags("address,undefined")) == "");
}

TEST_CASE("--compile prints what the interpreter prints, and leaves no files", "[compile]") {
  Scratch scratch;
  std::string file = scratch.write("f.mlir", kDouble), output, errors;
  ScopedVariable temporary("TMPDIR", scratch.path("a $(b); c"));
  std::filesystem::create_directory(scratch.path("a $(b); c"));
  minir::DialectRegistry registry;
  minir::registerAllDialects(registry);
  minir::raw_string_ostream out(output), err(errors);
  CHECK(succeeded(minir::MlirRunMain({"--compile", "--repeat=3", kTwoIntegers, file}, registry, out, err)));
  CHECK(output == "dense<[2, 4]> : tensor<2xi32>\n");
  CHECK_HAS(errors, "CPU time of 3 calls: least ");
  CHECK(std::filesystem::is_empty(scratch.path("a $(b); c")));
}

TEST_CASE("a bad command line or compiler is an error", "[compile]") {
  CHECK_HAS(runProgram(kDouble, {"--repeat=2"}), "add --compile");
  CHECK_HAS(compileAndRun(kDouble, {"--repeat=0"}), "from 1 up");
  CHECK_HAS(compileAndRun(kDouble, {"--input=dense<1> : tensor<2x2xi32>"}),
            "needs an argument of type 'tensor<?xi32>', not tensor<2x2xi32>");
  ScopedVariable missing("CC", "no-such-compiler -g");
  CHECK_HAS(compileAndRun(kDouble, {kTwoIntegers}), "cannot run the C compiler 'no-such-compiler'");
  ScopedVariable failing("CC", "false");
  CHECK_HAS(compileAndRun(kDouble, {kTwoIntegers}), "the C compiler 'false' (CC names another) failed");
}

TEST_CASE("what cannot be compiled is named, if the entry needs it", "[compile]") {
  std::string external = "func.func private @exit(i32)\n"
                         "func.func @g(%x: i32) { call @exit(%x) : (i32) -> () return }\n"
                         "func.func @main(%x: i32) -> i32 { return %x : i32 }";
  CHECK(compileAndRun(external, {"--input=3"}) == "3 : i32\n");
  CHECK_HAS(compileAndRun(external, {"--input=3", "--entry=g"}), "@exit has no body to compile");
  CHECK_HAS(
      compileAndRun(R"(func.func @f() { "my.op"() : () -> () return })", {"--allow-unregistered-dialect"}),
      "f.mlir:1:18: error: 'my.op' op cannot be lowered to C");
  CHECK_HAS(compileAndRun("func.func @f() { %v = arith.constant dense<1> : vector<2xi8> return }"),
            "type 'vector<2xi8>', which cannot be lowered to C");
  CHECK_HAS(compileAndRun(R"(func.func @f() { emitc.formula "text"() : () -> () return })"), "is C already");
}

TEST_CASE("a fault in compiled code is an error with a message", "[compile]") {
  ScopedVariable quick("CFLAGS", "-O0");
  CHECK_HAS(compileAndRun(R"(func.func @"*/ \22;"(%c: i1) { cf.assert %c, "\22%s $0 ?\3F/ \\" return })",
                          {"--input=false"}),
            "assertion failed: \"%s $0 ?\?/ \\");
  CHECK_HAS(compileAndRun("func.func @f(%x: i8) -> i8 { %y = arith.remui %x, %x : i8 return %y : i8 }",
                          {"--input=0"}),
            "integer division by zero");
  CHECK_HAS(compileAndRun("func.func @f(%x: i8) -> i8 { %y = call @f(%x) : (i8) -> i8 return %y : i8 }",
                          {"--input=0"}),
            "the compiled code crashed");

  auto runWith = [](const std::string &op, const std::string &type, const std::string &number) {
    return compileAndRun("func.func @f(%a: tensor<?xi32>, %b: tensor<?xi32>, %n: index) -> " + type +
                             " { %r = " + op + " return %r : " + type + " }",
                         {kTwoIntegers, "--input=dense<1> : tensor<3xi32>", "--input=" + number});
  };
  CHECK_HAS(runWith("tensor.extract %a[%n] : tensor<?xi32>", "i32", "-1"),
            "'tensor.extract' op is out of bounds");
  CHECK_HAS(runWith("arith.addi %a, %b : tensor<?xi32>", "tensor<?xi32>", "0"), "sizes that do not match");
  CHECK_HAS(runWith("tensor.cast %a : tensor<?xi32> to tensor<3xi32>", "tensor<3xi32>", "0"),
            "sizes that do not match");
  CHECK_HAS(runWith("tensor.insert_slice %a into %b[%n] [%n] [1] : tensor<?xi32> into tensor<?xi32>",
                    "tensor<?xi32>", "2"),
            "is out of bounds");
  CHECK_HAS(
      runWith("tensor.expand_shape %b [[0, 1]] output_shape [%n, 2] : tensor<?xi32> into tensor<?x2xi32>",
              "tensor<?x2xi32>", "2"),
      "sizes that do not match");
  CHECK_HAS(runWith("linalg.conv_1d ins(%a, %b : tensor<?xi32>, tensor<?xi32>) outs(%a : tensor<?xi32>) -> "
                    "tensor<?xi32>",
                    "tensor<?xi32>", "0"),
            "is out of bounds");
  CHECK_HAS(runWith("tensor.empty(%n) : tensor<?xi32>", "tensor<?xi32>", "-4"), "has a negative size");
  CHECK_HAS(runWith("tensor.empty(%n, %n) : tensor<?x?xi32>", "tensor<?x?xi32>", "4294967296"),
            "out of memory");
}
