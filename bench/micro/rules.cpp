// Rules that are read at run time, beside MLIR's PDL interpreter: one rule, the same in C++, and sets of 10,
// 100 and 1,000 rules on a program that matches them all in turn.
#include "Harness.h"

#if __has_include("mlir/Dialect/PDL/IR/PDLOps.h.inc") // Only MLIR itself has it.
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#define HAS_PDL
#else
#include "minir/Rules/Rules.h"
#endif

using namespace bench;

namespace {

/// `outer(left(x, y), right(y, z))` becomes `outer(x, z)`.
struct Shape {
  explicit Shape(size_t number) {
    constexpr const char *kOps[] = {"addi", "subi",  "muli",  "andi",  "ori",
                                    "xori", "maxsi", "minsi", "maxui", "minui"};
    size_t digits = number * 37 % 1000; // No two are alike, and a few are spread over all ops.
    outer = kOps[digits % 10];
    left = kOps[digits / 10 % 10];
    right = kOps[digits / 100];
  }
  std::string outer, left, right;
};

#ifdef HAS_PDL
constexpr const char *kSubThenAdd = R"(pdl.pattern : benefit(1) {
  %x = operand  %y = operand  %t = types  %u = types
  %sub = operation "arith.subi"(%x, %y : !pdl.value, !pdl.value) -> (%t : !pdl.range<type>)  %d = result 0 of %sub
  %add = operation "arith.addi"(%d, %y : !pdl.value, !pdl.value) -> (%u : !pdl.range<type>)
  rewrite %add { replace %add with (%x : !pdl.value) }
})";

std::string writeRule(const Shape &shape, size_t benefit) {
  auto write = [](const std::string &name, const char *operands, const char *types) {
    return "operation \"arith." + name + "\"(" + operands + " : !pdl.value, !pdl.value) -> (" + types +
           " : !pdl.range<type>)\n";
  };
  return "pdl.pattern : benefit(" + std::to_string(benefit) +
         ") { %x = operand %y = operand %z = operand %t = types %u = types %v = types\n"
         "%l = " +
         write(shape.left, "%x, %y", "%t") + "%r = " + write(shape.right, "%y, %z", "%u") +
         "%a = result 0 of %l  %b = result 0 of %r  %o = " + write(shape.outer, "%a, %b", "%v") +
         "rewrite %o { %n = " + write(shape.outer, "%x, %z", "%v") + "replace %o with %n } }\n";
}

LogicalResult addRules(RewritePatternSet &patterns, StringRef text) {
  patterns.getContext()->loadDialect<pdl::PDLDialect, pdl_interp::PDLInterpDialect>();
  auto rules = parseSourceString<ModuleOp>(text, patterns.getContext());
  if (!rules)
    return failure();
  patterns.add(PDLPatternModule(std::move(rules)));
  return success();
}
#else
constexpr const char *kSubThenAdd =
    "Pattern => replace op<arith.addi>(op<arith.subi>(x: Value, y: Value), y) with x;";

std::string writeRule(const Shape &shape, size_t benefit) {
  return "Pattern with benefit(" + std::to_string(benefit) + ") => replace op<arith." + shape.outer +
         ">(op<arith." + shape.left + ">(x: Value, y: Value), op<arith." + shape.right +
         ">(y, z: Value)) with op<arith." + shape.outer + ">(x, z);\n";
}
#endif

LogicalResult subThenAdd(arith::AddIOp op, PatternRewriter &rewriter) {
  auto difference = op.getLhs().getDefiningOp<arith::SubIOp>();
  if (!difference || difference.getRhs() != op.getRhs())
    return failure();
  rewriter.replaceOp(op, difference.getLhs());
  return success();
}

/// Without folds, which would do some of the work.
void measureRules(Suite &suite, const Workload &workload, const std::string &rules) {
  Context context;
  RewritePatternSet patterns(&context);
  if (rules.empty())
    patterns.add(subThenAdd);
  else if (failed(addRules(patterns, rules)))
    std::exit(1);
  FrozenRewritePatternSet frozen(std::move(patterns));
  GreedyRewriteConfig config;
  config.enableFolding(false).enableConstantCSE(false);
  config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
  measure(suite, context, workload,
          [&](ModuleOp module) { return applyPatternsGreedily(module, frozen, config); });
}

} // namespace

MINIR_BENCHMARKS(suite) {
  const char *step = R"(func.func @f(%x: i32, %y: i32) -> i32 {
    %d = arith.subi %x, %y : i32
    %s = arith.addi %d, %y : i32
    %r = arith.muli %s, %y : i32
    return %r : i32
  })";
  measureRules(suite, {"rule-in-cpp", step, {{"arith.addi", 0}, {"arith.muli", 1}}}, "");
  measureRules(suite, {"rule-1", step, {{"arith.addi", 0}, {"arith.muli", 1}}}, kSubThenAdd);

  for (size_t numRules : {10, 100, 1000}) {
    // A shift, which no rule knows, parts each match from the next.
    std::string rules, body, last = "%x", name = "rules-" + std::to_string(numRules);
    for (size_t number = 0; number < numRules; ++number) {
      Shape shape(number);
      std::string own = "%v" + std::to_string(number);
      rules += writeRule(shape, number + 1);
      llvm::raw_string_ostream lines(body);
      lines << own << "l = arith." << shape.left << " " << last << ", %y : i32\n"
            << own << "r = arith." << shape.right << " %y, %z : i32\n"
            << own << "o = arith." << shape.outer << " " << own << "l, " << own << "r : i32\n"
            << own << " = arith.shli " << own << "o, %z : i32\n";
      last = own;
    }
    std::string text;
    llvm::raw_string_ostream os(text);
    os << "func.func @f(%x: i32, %y: i32, %z: i32) -> i32 {\n" << body << "return " << last << " : i32 }";
    // Of the ten kinds of op, each is the outer one of a tenth of the rules.
    measureRules(suite,
                 {name.c_str(),
                  text.c_str(),
                  {{"arith.addi", numRules / 10}, {"arith.minui", numRules / 10}},
                  numRules},
                 rules);
  }
}
