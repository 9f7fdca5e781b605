// The verdicts of minir-check, what it prints, and what it makes of a solver that misbehaves.
#include "minir/Check/Check.h"
#include "Check/Checking.h"
#include "SourceFiles.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Interfaces/LowerableOpInterface.h"
#include "minir/Testing.h"

#include <csignal>

namespace check_test {

using namespace minir;

const std::string kHalvingPair = makePair("(%x: i32) -> i32", R"(  %two = arith.constant 2 : i32
  %r = arith.divsi %x, %two : i32
  return %r : i32)",
                                          R"(  %one = arith.constant 1 : i32
  %r = arith.shrsi %x, %one : i32
  return %r : i32)");
const std::string kDoublingPair =
    makePair("(%x: i32) -> i32", "%r = arith.addi %x, %x : i32 return %r : i32",
             "%one = arith.constant 1 : i32 %r = arith.shli %x, %one : i32 return %r : i32");

TEST_CASE("each pair gets its known verdict", "[check]") {
  bool proves = hasSolver();
  for (const std::string &name : listSourceFiles("tests/Check/pairs", {".mlir"})) {
    std::string text = readSourceFile("tests/Check/pairs/" + name);
    bool isRight = text.starts_with("// verdict: right");
    if (name == "float-half-fma-in-single.mlir" && !(proves && getSeedFactor() > 1))
      continue; // It takes a solver some seconds.
    CheckResult result = checkText(text, {isRight ? "--tests=100" : "--tests=20000", "--timeout=60"});
    INFO(name << '\n' << result.output);
    CHECK(result.status == (isRight ? 0 : 1));
    CHECK((!isRight || !proves || result.getLastLine().starts_with("proved")));
  }
}

TEST_CASE("a wrong rewrite is shown with a small input and the values on the way", "[check]") {
  CHECK(checkText(kHalvingPair).output == R"(A counterexample for @tgt:
  argument #0 is -1 : i32
  before:
    %r = arith.divsi %x, %two : i32  // 0 : i32
    result #0 is 0 : i32
  after:
    %r = arith.shrsi %x, %one : i32  // -1 : i32
    result #0 is -1 : i32
wrong: @tgt: result #0 was 0, and is now -1
)");
  CHECK_HAS(checkText(kHalvingPair, {"--json"}).output,
            R"({"verdict":"wrong","checks":[{"name":"@tgt","verdict":"wrong","reason":"result #0 was 0)");
  CHECK_HAS(checkText(kHalvingPair, {"--json"}).output, R"("input":{"argument #0":"-1 : i32"})");
}

TEST_CASE("without a proof the verdict says why, and --prove fails", "[check]") {
  CheckResult result = checkText(kDoublingPair, {"--solver=none"});
  CHECK(result.status == 0);
  CHECK_HAS(result.output, "tested: @tgt, with no difference on 500 inputs: no solver was asked");
  CHECK(checkText(kDoublingPair, {"--solver=none", "--prove"}).status == 3);
  CHECK_HAS(checkText(kDoublingPair, {"--solver=no-such-solver"}).output, "install z3");
  CHECK_HAS(checkText(kDoublingPair, {"--solver=none", "--emit-smt"}).output, "(bvshl x0 (_ bv1 32))");
  CHECK(checkText(makePair("(%x: i8) -> i8", "return %x : i8", "%r = arith.ori %x, %x : i8 return %r : i8"),
                  {"--solver=none"})
            .output == "proved: @tgt, by trying every input\n");
}

TEST_CASE("a user's own input is tried", "[check]") {
  // Only one number times the factor is 5, and nothing in the text hints at it.
  std::string pair = makePair("(%x: i32, %m: memref<2xi8>) -> i1", R"(%k = arith.constant 123456789 : i32
    %five = arith.constant 5 : i32 %p = arith.muli %x, %k : i32 %r = arith.cmpi eq, %p, %five : i32 return %r : i1)",
                              "%r = arith.constant false return %r : i1");
  uint32_t inverse = 123456789;
  for (int round = 0; round < 5; ++round)
    inverse *= 2 - 123456789 * inverse;
  CHECK(checkText(pair, {"--solver=none"}).status == 0);
  CHECK(checkText(pair, {"--solver=none", "--input=" + std::to_string(5 * inverse) + ", dense<[1, 2]>"})
            .status == 1);
  CHECK_HAS(checkText(pair, {"--input=1"}).output, "unchecked: bad input: --input '1' does not fit @src");
  CHECK_HAS(checkText(pair, {"--input=1 : i8, dense<0>"}).errors, "argument #0 must be of type 'i32'");
}

TEST_CASE("two files are compared by name, and the worst verdict comes last", "[check]") {
  Scratch scratch;
  std::string same = "func.func @same(%x: i1) -> i1 { return %x : i1 }\n";
  std::string before = scratch.write("before.mlir", same + R"(func.func private @inlined() { return }
func.func @lost() { return }
func.func @retyped(%x: i1) { return }
func.func private @read() -> i1
func.func @external() -> i1 { %r = call @read() : () -> i1 return %r : i1 })");
  std::string after = scratch.write(
      "after.mlir", "\xEF\xBB\xBF" + same +
                        "func.func @retyped() { return }\r\n"
                        "func.func @external() -> i1 { %r = arith.constant true return %r : i1 }");
  CheckResult result = runCheck({before, after});
  CHECK(result.status == 2);
  CHECK_HAS(result.output, "unchecked: @lost: the second file has no such function");
  CHECK_HAS(result.output, "unchecked: @retyped: the type was '(i1) -> ()', and is now '() -> ()'");
  CHECK_HAS(result.output, "needs the function @read, which has no body (" + before + ":6)");
  CHECK(result.getLastLine() == "unchecked: of 4, 1 proved, 0 tested, 3 unchecked, 0 wrong");
  CHECK(runCheck({before, after, "--entry=same"}).status == 0);
  for (const std::string &bad : {before, scratch.path("missing"), scratch.write("bad.mlir", "func.func @")}) {
    CHECK(runCheck({bad}).status == 2);
    CHECK(runCheck({bad}).output.starts_with("unchecked: bad input: "));
  }
}

TEST_CASE("memory, prints, assertions, loops and fast-math count as they should", "[check]") {
  struct Row {
    std::string signature, source, target, verdict, part = {};
  };
  std::string stores = "memref.store %x, %a[] : memref<i32> memref.store %y, %b[] : memref<i32> ";
  std::string loads = stores + "%r = memref.load %a[] : memref<i32> return %r : i32";
  std::string twoCells = "(%a: memref<i32>, %b: memref<i32>, %x: i32, %y: i32) -> i32";
  std::string getGlobal = "%g = memref.get_global @g : memref<i32> ";
  std::string negative = "%z = arith.constant 0 : i32 %p = arith.cmpi slt, %x, %z : i32 ";
  std::string counting = "%c0 = arith.constant 0 : i32 %c1 = arith.constant 1 : i32 "
                         "%r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> i32 : i32 {"
                         " %t = arith.addi %s, %c1 : i32 scf.yield %t : i32 } return %r : i32";
  std::string lowBits = "%c7 = arith.constant 7 : i32 %n = arith.andi %x, %c7 : i32 ";
  std::string tiny = "%e = arith.constant 1.0e-6 : f32 %a = arith.addf %x, %e fastmath<reassoc> : f32 "
                     "%b = arith.addf %x, %e : f32 ";
  const Row rows[] = {
      {twoCells, loads, stores + "return %x : i32", "wrong", "of a shared memory"},
      {twoCells, loads, loads, "proved"},
      {"(%a: memref<i32> {llvm.noalias}, %b: memref<i32>, %x: i32, %y: i32) -> i32", loads,
       stores + "return %x : i32", "proved"},
      {"(%x: i32)", getGlobal + "memref.store %x, %g[] : memref<i32> return", "return", "wrong", "@g at []"},
      {"() -> i32", getGlobal + "%r = memref.load %g[] : memref<i32> return %r : i32",
       "%r = arith.constant 0 : i32 return %r : i32", "wrong"},
      {"(%x: i32)", negative + "cf.assert %p, \"sign\" return", "return", "wrong",
       "failed the assertion 'sign'"},
      {"(%x: i32)", "return", negative + "cf.assert %p, \"sign\" return", "wrong"},
      {"(%x: i32)", negative + "cf.assert %p, \"sign\" return",
       negative + "cf.assert %p, \"sign\" cf.assert %p, \"again\" return", "proved"},
      {"(%x: i32)", "vector.print %x : i32 return", "return", "wrong", "it printed"},
      {"(%x: i32)", "vector.print %x : i32 return",
       "%y = arith.ori %x, %x : i32 vector.print %y : i32 return", "proved"},
      {"(%n: i32) -> i32", counting,
       "%z = arith.constant 0 : i32 %r = arith.maxsi %n, %z : i32 return %r : i32", "tested", "cut short"},
      {"(%x: i32) -> i32", lowBits + counting, lowBits + "return %n : i32", "proved"},
      {"(%x: f32) -> (f32, f32)", tiny + "return %a, %b : f32, f32", tiny + "return %x, %b : f32, f32",
       "tested", "fast-math"},
      {"(%x: f32) -> (f32, f32)", tiny + "return %a, %b : f32, f32", tiny + "return %a, %x : f32, f32",
       "wrong"},
      {"(%x: f32) -> f32", tiny + "return %b : f32", tiny + "return %a : f32", "tested", "adds fast-math"},
      {"(%x: f32) -> f32", "%r = math.exp %x : f32 return %r : f32",
       "%n = arith.negf %x : f32 %y = arith.negf %n : f32 %r = math.exp %y : f32 return %r : f32", "proved"},
      {"(%x: f32) -> f32", "%r = math.cos %x : f32 return %r : f32",
       "%n = arith.negf %x : f32 %r = math.cos %n : f32 return %r : f32", "tested", "'math.cos'"},
      {"(%x: tensor<?xi1>) -> tensor<?xi1>", "return %x : tensor<?xi1>", "return %x : tensor<?xi1>", "tested",
       "dynamic shape"},
      {"(%x: index) -> index", "%c = index.constant 4 %r = index.divu %x, %c return %r : index",
       "%c = index.constant 2 %r = index.shru %x, %c return %r : index", "proved"},
      {"(%x: i32)", "return", "cf.br ^a ^a: cf.br ^a", "unchecked", "limit"},
  };
  bool proves = hasSolver();
  for (const Row &row : rows) {
    std::string text =
        "memref.global @g : memref<i32> = dense<0>\n" + makePair(row.signature, row.source, row.target);
    CheckResult result = checkText(text, {"--max-steps=20000"});
    INFO(text << result.output << result.errors);
    bool needsSolver = row.verdict == "proved" || row.verdict == "tested";
    CHECK(result.getLastLine().starts_with(needsSolver && !proves ? "tested" : row.verdict));
    CHECK((contains(result.output, row.part) || (needsSolver && !proves)));
  }
}

#ifdef __linux__
TEST_CASE("a solver that hangs, dies or talks nonsense gives tested, and leaves no process", "[check]") {
  Scratch scratch;
  auto ask = [&](const std::string &script) {
    std::string solver = scratch.write("solver", "#!/bin/sh\n" + script + "\n");
    std::filesystem::permissions(solver, std::filesystem::perms::owner_all);
    std::string line = checkText(kDoublingPair, {"--solver=" + solver, "--timeout=1"}).getLastLine();
    CHECK(line.starts_with("tested"));
    return line;
  };
  CHECK_HAS(ask("sleep 100 & echo $! > " + scratch.path("child") + "; wait"), "no answer within 1 s");
  std::string status = "/proc/" + StringRef(readWholeFile(scratch.path("child"))).trim().str() + "/stat";
  auto isGone = [&] { return readWholeFile(status).empty() || contains(readWholeFile(status), ") Z "); };
  for (int tries = 0; tries < 500 && !isGone(); ++tries)
    usleep(10'000);
  CHECK(isGone());
  CHECK_HAS(ask("echo unsat; kill -KILL $$"), "crashed");
  CHECK_HAS(ask("exit 7"), "exited with 7");
  CHECK_HAS(ask("echo unsatisfied"), "makes no sense");
  CHECK_HAS(ask("echo '(error \"x\")'; echo unsat"), "makes no sense");
  CHECK_HAS(ask("echo sat"), "makes no sense");
  CHECK_HAS(ask("echo sat; echo '((x0 #xffffffffff))'"), "shows no difference");
}
#endif

/// It cannot be interpreted.
struct TwiceOp : Op<TwiceOp, "own.twice", Pure, SameOperandsAndResultType, LowerableOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Input, IntegerType), (Result, Result, IntegerType));
  LogicalResult lower(PatternRewriter &rewriter) {
    rewriter.replaceOpWithNewOp<arith::AddIOp>(*this, getInput(), getInput());
    return success();
  }
};

struct OwnDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "own"; }
  explicit OwnDialect(MLIRContext *context) : Dialect("own", context, TypeID::get<OwnDialect>()) {
    addOperations<TwiceOp>();
  }
};

TEST_CASE("a user's op is checked through its lowering", "[check]") {
  auto judge = [](int shift) {
    Verdict::Kind kind = Verdict::Unchecked;
    testing::transform<OwnDialect>(
        makePair("(%x: i32) -> i32", "%r = \"own.twice\"(%x) : (i32) -> i32 return %r : i32",
                 "%n = arith.constant " + std::to_string(shift) +
                     " : i32 %r = arith.shli %x, %n : i32 return %r : i32"),
        [&](ModuleOp module) {
          kind = checkRefinement(cast<FunctionOpInterface>(&module.getBody()->front()),
                                 cast<FunctionOpInterface>(&module.getBody()->back()), {.numInputs = 100})
                     .kind;
        });
    return kind;
  };
  CHECK(judge(1) == (hasSolver() ? Verdict::Proved : Verdict::Tested));
  CHECK(judge(2) == Verdict::Wrong);
}

TEST_CASE("a dimension that linalg.unpack does not tile has one size, as its patterns take it to",
          "[check]") {
  Scratch scratch;
  std::string file = scratch.write("f.mlir", R"(
    func.func @f(%tiles: tensor<?x1x2xi8>, %plain: tensor<2x2xi8>) -> tensor<2x2xi8> {
      %r = linalg.unpack %tiles inner_dims_pos = [1] inner_tiles = [2] into %plain : tensor<?x1x2xi8> -> tensor<2x2xi8>
      return %r : tensor<2x2xi8>
    })");
  CHECK(runOpt({file, "--canonicalize", "--check-rewrites"}).succeeded);
  CHECK_HAS(runProgram(readWholeFile(file), {"--input=random:3x1x2", "--input=random"}),
            "is 3, but must be 2");
}

TEST_CASE("--check-rewrites=prove proves each rewrite", "[check]") {
  Scratch scratch;
  std::string file =
      scratch.write("f.mlir", "func.func @f(%x: i32, %y: i32) -> i32 {"
                              "%d = arith.subi %x, %y : i32 %r = arith.addi %d, %y : i32 return %r : i32 }");
  CHECK_HAS(runOpt({file, "--canonicalize", "--check-rewrites=prove"}).errors,
            hasSolver() ? "2 proved, 0 tested, 0 unchecked" : "0 proved, 2 tested");
  std::string opaque =
      scratch.write("g.mlir", "func.func private @read() -> i32 func.func @g() -> i32 {"
                              " %x = call @read() : () -> i32 %r = arith.ori %x, %x : i32 return %r : i32 }");
  CHECK_HAS(runOpt({opaque, "--canonicalize", "--check-rewrites=prove"}).errors,
            "0 proved, 0 tested, 1 unchecked");
  CHECK_HAS(runOpt({file, "--check-rewrites=guess"}).errors, "stands alone or is prove");
}

} // namespace check_test
