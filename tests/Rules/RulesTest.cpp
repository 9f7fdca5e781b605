// What rules in PDLL match and make, how they explain themselves, and which mistakes they are spared.
#include "minir/Rules/Rules.h"
#include "Check/Checking.h"
#include "SourceFiles.h"
#include "minir/Interpreter/Arguments.h"
#include "minir/Parser/Parser.h"
#include "minir/Rewrite/RewriteObserver.h"
#include "minir/Rules/Natives.h"
#include "minir/Testing.h"

#include <fmt/format.h>

namespace rules_test {

using namespace minir;

std::string makeFunction(const std::string &body) {
  return "func.func private @g(i32, i32) -> (i32, i32)\n"
         "func.func @f(%x: i32, %y: i32, %t: tensor<4xi32>) -> i32 {\n" +
         body + "\nreturn %r : i32 }";
}

testing::Outcome applyRules(const std::string &text, const std::string &body) {
  return testing::rewrite(makeFunction(body), rules(text),
                          GreedyRewriteConfig().enableFolding(false).enableConstantCSE(false));
}

const std::string kSubThenAdd = R"(Pattern SubThenAdd {
  let y: Value;
  replace op<arith.addi>(op<arith.subi>(x: Value, y), y) with x;
})";
const std::string kSum = "%r = arith.addi %x, %y : i32", kProduct = "%r = arith.muli %x, %y : i32";

TEST_CASE("each form of the language does what it says", "[rules]") {
  struct Row {
    std::string text, before, after;
  };
  std::string call = "%p:2 = call @g(%x, %y) : (i32, i32) -> (i32, i32) ";
  std::string eight = "%c = arith.constant 8 : i32 %r = arith.muli %x, %c : i32";
  const Row rows[] = {
      {kSubThenAdd, "%d = arith.subi %x, %y : i32 %s = arith.addi %d, %y : i32 %r = arith.addi %s, %d : i32",
       "%d = arith.subi %x, %y : i32 %r = arith.addi %x, %d : i32"},
      {"\xEF\xBB\xBF#include \"mlir/Dialect/Arith/IR/ArithOps.td\"\r\n// x\r\n"
       "Pattern => replace op<arith.addi>(all: ValueRange) with op<arith.muli>(all);\r\n",
       kSum, kProduct},
      // The higher benefit wins, and by default that is the number of ops.
      {"Pattern => replace op<arith.addi>(x: Value, y: Value) with op<arith.ori>(x, y);"
       "Pattern with benefit(5), recursion => replace op<arith.addi>(x: Value, y: Value) with "
       "op<arith.muli>(x, y);",
       kSum, kProduct},
      {"Pattern => replace op<arith.subi>(x: Value, y: Value) with op<arith.ori>(x, y);"
       "Pattern => replace op<arith.subi>(x: Value, op<arith.xori>(y: Value, y)) with op<arith.muli>(x, y);",
       "%z = arith.xori %y, %y : i32 %r = arith.subi %x, %z : i32", kProduct},
      {R"(Pattern => replace op<arith.addi>(x: Value<type<"i8">>, y: Value) with op<arith.muli>(x, y);)",
       kSum, kSum},
      {"Pattern => replace op<>(x: Value, y: Value) {tag} -> (_: I32) with op<arith.muli>(x, y);",
       "%r = arith.addi %x, %y {tag} : i32", kProduct},
      {R"(Pattern { let root = op<arith.cmpi>(a: Value<t: Type>, b: Value) {predicate = p: Attr, old};
          rewrite root with { let d = op<arith.subi>(a, b);
            replace root with op<arith.cmpi>(d.result, op<arith.constant> {value = Zero(t)}) {predicate = p}; }; })",
       "%p = arith.cmpi ne, %x, %y {old} : i32 %r = arith.extui %p : i1 to i32",
       "%d = arith.subi %x, %y : i32 %z = arith.constant 0 : i32 %p = arith.cmpi ne, %d, %z : i32 "
       "%r = arith.extui %p : i1 to i32"},
      {"Pattern { let m = op<arith.mului_extended>(a: Value, b: Value);"
       " replace op<arith.ori>(m.low, m.0) with op<arith.muli>(a, b); }",
       "%l, %h = arith.mului_extended %x, %y : i32 %r = arith.ori %l, %l : i32", kProduct},
      {"Pattern => replace op<func.call>(a: Value, rest: ValueRange) -> (_: Type, _: TypeRange) with (rest, "
       "a);",
       call + "%r = arith.muli %p#1, %p#0 : i32", kProduct},
      {"Pattern => erase op<vector.print>;", "vector.print %x : i32 " + kSum, kSum},
      {"Constraint Sum() -> (sum: Op, left: Value, right: Value) { let s = op<arith.addi>(a: Value, b: "
       "Value); return (s, a, b); }"
       "Rewrite Multiply(root: Op, a: Value, b: Value) => replace root with op<arith.muli>(a, b);"
       "Pattern { let parts = Sum(); rewrite parts.sum with { Multiply(parts.0, parts.left, parts.right); }; "
       "}",
       kSum, kProduct},
      {"Pattern { let y: Value; Rewrite Times(a: Value) { return op<arith.muli>(a, y); }"
       " replace op<arith.addi>(x: [Value, Constraint(v: Value) { HasOneUse(v); }], y) with Times(x); }",
       kSum, kProduct},
      {"Pattern { let c: IsPowerOfTwo; not IsOne(c); replace op<arith.muli>(x: Value, op<arith.constant> "
       "{value = c})"
       " with op<arith.shli>(x, op<arith.constant> {value = Log2(c)}); }",
       eight, "%c = arith.constant 3 : i32 %r = arith.shli %x, %c : i32"},
      {"Pattern => replace op<arith.muli>(x: Value<t: Type>, op<arith.constant> {value = One(t)}) with x;",
       eight, eight},
      // An op that does not lead to the root is found among the users.
      {"Pattern { op<vector.print>(x: Value); replace op<arith.addi>(x, y: Value) with op<arith.muli>(x, y); "
       "}",
       "vector.print %x : i32 %s = arith.addi %y, %x : i32 %r = arith.addi %x, %s : i32",
       "vector.print %x : i32 %s = arith.addi %y, %x : i32 %r = arith.muli %x, %s : i32"},
      // Groups of operands.
      {R"(Pattern => replace op<tensor.extract_slice>(s: Value, o: Value, (), ()) {static_offsets = a: Attr, static_sizes = b: Attr,
            static_strides = c: Attr, old} with op<tensor.extract_slice>(s, o, (), ()) {static_offsets = a, static_sizes = b, static_strides = c};)",
       "%i = arith.index_cast %x : i32 to index %s = tensor.extract_slice %t[%i] [1] [1] {old} : "
       "tensor<4xi32> to tensor<i32>"
       " %r = tensor.extract %s[] : tensor<i32>",
       "%i = arith.index_cast %x : i32 to index %s = tensor.extract_slice %t[%i] [1] [1] : tensor<4xi32> to "
       "tensor<i32>"
       " %r = tensor.extract %s[] : tensor<i32>"},
  };
  for (const Row &row : rows) {
    INFO(row.text);
    CHECK(applyRules(row.text, row.before) == testing::ir(makeFunction(row.after)));
  }
}

TEST_CASE("a rule calls what C++ has registered", "[rules]") {
  registerConstraintFunction("IsLarge",
                             [](PatternRewriter &, IntegerAttr a) { return success(a.getInt() > 99); });
  registerRewriteFunction("Halve", [](PatternRewriter &rewriter, IntegerAttr a) {
    return rewriter.getIntegerAttr(a.getType(), a.getInt() / 2);
  });
  registerConstraintFunction("Reversed",
                             [](PatternRewriter &, PDLResultList &results, ArrayRef<PDLValue> given) {
                               SmallVector<Value> values = to_vector(reverse(given[0].cast<ValueRange>()));
                               results.push_back(ValueRange(values));
                               return success();
                             });
  CHECK(applyRules("Constraint IsLarge(a: Attr); Rewrite Halve(a: Attr) -> Attr;"
                   "Pattern => replace op<arith.constant> {value = c: IsLarge} with op<arith.constant> "
                   "{value = Halve(c)};",
                   "%r = arith.constant 1000 : i32") ==
        testing::ir(makeFunction("%r = arith.constant 62 : i32")));
  CHECK(applyRules("Constraint Reversed(all: ValueRange) -> ValueRange;"
                   "Pattern { let all: ValueRange; let back = Reversed(all); replace op<arith.addi>(all) "
                   "with op<arith.muli>(back); }",
                   "%r = arith.addi %y, %x : i32") == testing::ir(makeFunction(kProduct)));
}

TEST_CASE("a mistake in a rule gets an error at its line", "[rules]") {
  std::string add = "op<arith.addi>(x: Value, y: Value)";
  std::string doubling = "Constraint C0(v: Value) { op<arith.addi>(v, v); }";
  for (int level = 1; level < 40; ++level)
    doubling += "Constraint C" + std::to_string(level) + "(v: Value) { C" + std::to_string(level - 1) +
                "(v); C" + std::to_string(level - 1) + "(v); }";
  const std::pair<std::string, std::string> rows[] = {
      {"Pattern => erase op<arith.adi>;", "there is no op 'arith.adi'; did you mean 'arith.addi'?"},
      {"Pattern => replace op<arith.addi>(x: Value) with x;", "'arith.addi' has 2 operands, not 1"},
      {"Pattern => replace " + add + " with op<arith.muli>(x, y, y);", "'arith.muli' has 2 operands, not 3"},
      {"Pattern => replace op<arith.addi>(op<arith.negf>(x: Value), x) with x;",
       "can never match: 'arith.addi' needs its operand 'lhs'"},
      {R"(Pattern => replace op<arith.addf>(x: Value, op<arith.constant> {value = attr<"1">}) with x;)",
       "can never match"},
      {R"(Pattern => erase op<arith.cmpi> {predicate = attr<"\"eq\"">};)", "needs 'predicate' to be"},
      {"Pattern { let o: [Op<arith.addi>, Op<arith.subi>]; erase o; }", "so it is never 'arith.subi'"},
      {"Pattern { let z: Value; replace " + add + " with z; }", "'z' is not connected"},
      {"Pattern { op<arith.subi>; replace " + add + " with x; }", "is not connected"},
      {"Pattern => replace " + add + " with op<arith.muli>(op<arith.extsi>(x), y);", "cannot be inferred"},
      {"Pattern => replace " + add + " with op<arith.constant>;", "needs the attribute 'value'"},
      {"Pattern => replace " + add + " with (x, y);", "has 1 results, and is replaced with 2"},
      {"Pattern => replace " + add + " with z;", "'z' is not defined"},
      {"Pattern => replace op<arith.addi>(x: Value, x: Value) with x;", "'x' is already defined"},
      {"Pattern => replace op<arith.addi>(x: Attr, y: Value) with y;", "expected Value, but this is Attr"},
      {R"(Pattern => erase op<arith.constant> {value = attr<"1 : j32">};)", "rules:2:"},
      {"Pattern { " + add + "; }", "must end with"},
      {"Pattern => rewrite op<arith.addi> with {};", "changes nothing"},
      {"Constraint C(v: Value) [{ return success(); }];", "C++ in them cannot be compiled"},
      {"Constraint Unheard(v: Value);", "registerConstraintFunction"},
      {"Constraint C(v: Value) { C(v); }", "'C' is not defined"},
      {"Constraint C(o: Op) => erase o;", "cannot change the IR"},
      {"Pattern => erase " + std::string(5000, '('), "nested more than"},
      {doubling, "more than 1000 parts"},
      {"Pattern => erase \"", "does not end"},
      // These show only when the rule is applied.
      {"Pattern => erase op<arith.addi>;", "results are still used"},
      {"Pattern { let r = " + add + "; replace r with r; }", "with its own result"},
      {"Pattern { let r = " + add + "; rewrite r with { replace r with x; op<vector.print>(r); }; }",
       "has replaced or erased"},
  };
  for (const auto &[text, message] : rows) {
    testing::Outcome outcome = applyRules("\n" + text, kSum);
    INFO(text.substr(0, 200) << '\n' << outcome.diagnostics);
    CHECK(outcome.failedWith(message));
    CHECK(outcome.diagnostics.starts_with("rules:2:"));
  }
}

TEST_CASE("--apply-rules reads includes, explains itself, and stops a cycle", "[rules]") {
  Scratch scratch;
  std::string input =
      scratch.write("f.mlir", makeFunction("%d = arith.subi %x, %y : i32 %s = arith.addi %d, %x : i32\n"
                                           "%r = arith.addi %s, %y : i32"));
  scratch.write("base.pdll", kSubThenAdd);
  std::string twice = scratch.write("with space.pdll", "#include \"base.pdll\"\n#include \"./base.pdll\"");
  OptResult explained = runOpt({input, "--apply-rules=" + twice, "--explain=SubThenAdd"});
  CHECK(explained.succeeded);
  CHECK_HAS(explained.errors, "operand #1 is not the same as operand #1 of operand #0, which is 'y'");
  CHECK_HAS(explained.errors, "operand #0 comes from 'arith.addi', not from 'arith.subi'");

  std::string swap = scratch.write(
      "swap.pdll", "Pattern Swap => replace op<arith.subi>(a: Value, b: Value) with op<arith.subi>(b, a);");
  CHECK(!runOpt({input, "--apply-rules=" + swap}).succeeded);
  CHECK_HAS(runOpt({input, "--apply-rules=" + swap}).errors, "Swap");
  CHECK_HAS(runOpt({input, "--apply-rules=" + swap, "--check-rewrites"}).errors,
            "the pattern 'Swap' on 'arith.subi' changes");
  CHECK_HAS(runOpt({input, "--apply-rules=" + scratch.write("a.pdll", "#include \"./a.pdll\"")}).errors,
            "includes itself");
  CHECK(!runOpt({input, "--apply-rules=" + scratch.path("missing.pdll")}).succeeded);
  CHECK_HAS(runOpt({input, "--apply-rules"}).errors, "needs a file");
}

/// A random expression, as a rule matches it and as IR has it.
std::string writeTree(Random &random, int depth, std::string &ir, std::string &value) {
  if (depth == 0) {
    value = random.pick({"%x", "%y", "%c0", "%c1"});
    return value[1] == 'c' ? "op<arith.constant> {value = attr<\"" + value.substr(2) + " : i32\">}"
                           : value.substr(1);
  }
  std::string name = random.pick({"addi", "subi", "muli"}), a, b;
  std::string left = writeTree(random, random.between(0, depth - 1), ir, a);
  std::string right = writeTree(random, depth - 1, ir, b);
  value = "%v" + std::to_string(ir.size());
  ir += value + " = arith." + name + " " + a + ", " + b + " : i32\n";
  return "op<arith." + name + ">(" + left + ", " + right + ")";
}

TEST_CASE("the decision tree picks the rule that trying each in turn does", "[rules]") {
  for (int seed = 0; seed < 5 * getSeedFactor(); ++seed) {
    Random random(seed);
    std::string text, body = "%c0 = arith.constant 0 : i32 %c1 = arith.constant 1 : i32\n";
    for (int number = 0; number < 60; ++number) {
      std::string value, tree = writeTree(random, random.between(1, 3), body, value);
      body += "vector.print " + value + " : i32\n";
      text += "Pattern with benefit(" + std::to_string(random.between(0, 9)) +
              ") { let x: Value; let y: Value; replace " + tree +
              " with op<arith.constant> {value = attr<\"" + std::to_string(100 + number) + " : i32\">}; }\n";
    }
    // An observer is told of every refusal, so with one there is no tree.
    auto rewrite = [&](bool isObserved) {
      MLIRContext context;
      registerAllDialects(context);
      auto module = parseSourceString<ModuleOp>(makeFunction(body + kSum), &context);
      RewritePatternSet patterns(&context);
      REQUIRE((module && succeeded(addRules(patterns, text))));
      RewriteObserver observer;
      GreedyRewriteConfig config = GreedyRewriteConfig().enableFolding(false);
      if (isObserved)
        config.addObserver(&observer);
      LogicalResult converged = applyPatternsGreedily(*module, std::move(patterns), config);
      CHECK(succeeded(converged));
      std::string printed;
      raw_string_ostream(printed) << *module;
      return printed;
    };
    CHECK(rewrite(false) == rewrite(true));
    CHECK_HAS(rewrite(false), "arith.constant 1");
  }
}

TEST_CASE("a damaged rule file is read or refused at a line", "[rules]") {
  std::string whole = readSourceFile("examples/peepholes.pdll");
  Random random(1);
  int numRefused = 0;
  for (int round = 0; round < 100 * getSeedFactor(); ++round) {
    std::string text = whole;
    size_t from = random.between(0, text.size() - 1), to = random.between(0, text.size() - 1);
    std::string piece = text.substr(from, random.between(0, 12));
    text.replace(to, random.between(0, 12), piece);
    testing::Outcome outcome = applyRules(text, "%d = arith.subi %x, %y : i32 %r = arith.addi %d, %y : i32");
    INFO(outcome.diagnostics);
    CHECK((outcome.succeeded || outcome.diagnostics.starts_with("rules:") ||
           outcome.diagnostics.starts_with("input:")));
    numRefused += !outcome.succeeded;
  }
  CHECK(numRefused > 50);
}

// Verdicts.

TEST_CASE("minir-check names the type and the input at which a rule fails", "[rules][check]") {
  auto check = [](const std::string &text) { return checkText(text, {"--solver=none"}, "rules.pdll"); };
  std::string constant = "Constraint C(c: Attr) => op<arith.constant> {value = c};"
                         "Rewrite N(c: Attr) => op<arith.constant> {value = c};\n";
  CheckResult halving =
      check(constant + "Pattern Halve => replace op<arith.divsi>(x: Value, C(c: IsPowerOfTwo))"
                       " with op<arith.shrsi>(x, N(Log2(c)));");
  CHECK(halving.status == 1);
  CHECK_HAS(halving.output, "A counterexample for Halve:\n  c is 2 : i8\n  x is -1 : i8\n");
  CHECK_HAS(halving.getLastLine(), "wrong: Halve: at i8, result #0 was 0, and is now -1");
  const std::pair<std::string, std::string> rows[] = {
      {"replace op<arith.addf>(x: Value, C(_: IsZero)) with x;",
       "at f16, result #0 was 0.000000e+00, and is now -0.0"},
      {"replace op<arith.select>(p: Value, x: Value, C(_: IsZero)) -> (_: I1) with op<arith.andi>(p, x);",
       "x is poison"},
      {"replace op<arith.cmpi>(x: Value, y: Value) {predicate = p: Attr} with op<arith.cmpi>(y, x) "
       "{predicate = p};",
       "p is 2 : i64"},
      {"replace op<arith.subi>(x: Value, x) with N(attr<\"0 : i32\">);",
       "at i1, the rewrite gives invalid IR"},
      {"replace op<arith.extsi>(x: Value) with x;", "another type"},
      {"replace op<arith.extsi>(op<arith.extui>(x: Value)) with op<arith.extsi>(x);", "wrong"},
      {"replace op<arith.muli>(x: Value, C(attr<\"2 : i8\">)) with op<arith.addi>(x, x);",
       "proved: P, at i8\n"},
      {"erase op<vector.print>;", "unchecked: P: "},
  };
  for (const auto &[text, part] : rows)
    CHECK_HAS(check(fmt::format("{}Pattern P => {}", constant, text)).output, part);
  CHECK(check("Pattern => erase op<arith.adi>;")
            .getLastLine()
            .starts_with("unchecked: bad input: there is no op"));
}

TEST_CASE("the example's rules are right", "[rules][check]") {
  if (hasSolver() && getSeedFactor() > 1)
    CHECK(runCheck({MINIR_SOURCE_DIR "/examples/peepholes.pdll", "--prove"}).status == 0);
  CHECK(runCheck({MINIR_SOURCE_DIR "/examples/peepholes.pdll", "--solver=none", "--tests=100"}).status == 0);
}

TEST_CASE("each built-in native means the same in a proof as in a rule", "[rules][check]") {
  Random random(2);
  for (std::string call :
       {"Add(a, b)", "Sub(a, b)", "Mul(a, b)", "Neg(a)", "And(a, b)", "Or(a, b)", "Xor(a, b)", "Log2(a)",
        "Zero(t)", "One(t)", "AllOnes(t)", "BitWidth(t)", "IsZero(a)", "IsOne(a)", "IsAllOnes(a)",
        "IsPowerOfTwo(a)", "Equal(a, b)", "Less(a, b)", "LessUnsigned(a, b)"}) {
    for (int round = 0; round < 4; ++round) {
      bool isTest = call.starts_with("Is") || call.starts_with("Less") || call.starts_with("Equal");
      std::string type = round < 3 ? "i8" : "f16", op = round < 3 ? "arith.ori" : "arith.remf", numbers[2];
      for (std::string &number : numbers)
        number = std::to_string(random.pick({0, 1, -1, 4, 6, -128})) + (round < 3 ? " : i8" : ".0 : f16");
      std::string head = "Pattern P { let t: Type; let a = attr<\"" + numbers[0] + "\">; let b = attr<\"" +
                         numbers[1] + "\">;";
      testing::Outcome ran = testing::rewrite(
          fmt::format("func.func @f(%x: {0}) -> {0} {{ %r = {1} %x, %x : {0} return %r : {0} }}", type, op),
          rules(fmt::format("{}{}replace op<{}> -> (t) with op<arith.constant> {{value = {}}}; }}", head,
                            isTest ? call + ";" : "", op, isTest ? "a" : call)),
          GreedyRewriteConfig().enableFolding(false));
      // Where the native gives a value, the rule says that it gives that. Otherwise it says that 7 is 0,
      // which is wrong if a test holds, and else never applies.
      std::string value = StringRef(ran.text).split("arith.constant ").second.split('\n').first.str();
      bool hasValue = !isTest && !value.empty();
      std::string seven = round < 3 ? "7 : i8" : "7.0 : f16";
      std::string text =
          head + call + "; replace op<arith.constant> {value = attr<\"" + (hasValue ? value : seven) +
          "\">} -> (t) with op<arith.constant> {value = " + (hasValue ? call : "Zero(t)") + "}; }";
      CheckResult proof = checkText(text, {"--solver=none"}, "rules.pdll");
      INFO(text << '\n' << proof.output);
      CHECK(proof.status == (value.empty() ? 2 : int(isTest)));
    }
  }
}

} // namespace rules_test
