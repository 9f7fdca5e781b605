// The corners in which a function with MLIR's or LLVM's name could easily do something else.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

template <class... Ts> static void show(const Ts &...values) {
  ((llvm::outs() << values << ' '), ...) << '\n';
}
template <class Range> static int count(Range &&range) { return std::distance(range.begin(), range.end()); }
static SmallVector<Operation *> getTopOps(ModuleOp module) {
  return llvm::to_vector(llvm::make_pointer_range(*module.getBody()));
}

static void showText() {
  show("compare", StringRef("a").compare("z"), StringRef("abcd").compare("a"), StringRef("\xff").compare("a"),
       StringRef("B").compare_insensitive("a"));
  for (StringRef text :
       {"010", "0o17", "0O17", "0X1F", "0B11", "09", "0", "00", "-0x10", "-010", "0x", "+1", "-0", ""}) {
    int value = 0;
    show(text, text.getAsInteger(0, value) ? "error" : std::to_string(value));
  }
  for (StringRef text : {"1.5", "+1.5", "-.5e1", "1.", "1e999", "1e-999", "0x1.8p1", "inf", "-inf", "nan",
                         " 1", "1 ", "1.2.3", "1e1.5", "", "-", "4.9e-324", "0.1e+2"}) {
    double value = 0;
    if (text.getAsDouble(value))
      show(text, "error");
    else
      show(text, value);
  }
  show(llvm::formatv("{0:N} {1,=6}| {1,*+4} {1,.-4} {2:2} {3:Y} {3:y} {3:D} {3:T} {4:F1}", -1234567, 12,
                     "word", true, -HUGE_VAL));
  show(llvm::format_hex(0, 0), llvm::format_hex(0xabc, 8, true), llvm::left_justify("ab", 1));
}

static void showFloats() {
  constexpr auto nearest = APFloat::rmNearestTiesToEven;
  auto fromBits = [](uint64_t bits) { return APFloat(APFloat::IEEEdouble(), APInt(64, bits)); };
  auto getBits = [](const APFloat &x) { return llvm::utohexstr(x.bitcastToAPInt().getZExtValue()); };
  SmallVector<APFloat, 0> numbers = {fromBits(0x7ff0000000000001), fromBits(0x7ff8000000000001),
                                     fromBits(0xfff0000000000000)};
  for (double x :
       {0.0, -0.0, 1.0, 3.0, 0.1, 1e300, 1e-300, 1e-40, 0x1p-149, 65520.0, 12345678.0, 1e10, 5e-324})
    numbers.push_back(APFloat(x));
  for (const APFloat &x : numbers) {
    llvm::outs() << x << ":";
    for (auto *format : {&APFloat::IEEEhalf(), &APFloat::IEEEsingle(), &APFloat::IEEEdouble()}) {
      APFloat converted = x;
      bool lost = false;
      int status = converted.convert(*format, nearest, &lost);
      llvm::outs() << " " << status << "," << int(lost) << "," << getBits(converted);
    }
    llvm::outs() << " " << getBits(llvm::minnum(x, APFloat(2.0))) << " "
                 << getBits(llvm::maximum(APFloat(2.0), x)) << "\n ";
    for (const APFloat &y : numbers)
      llvm::outs() << " " << int(APFloat(x).add(y, nearest)) << "," << int(APFloat(x).subtract(y, nearest))
                   << "," << int(APFloat(x).multiply(y, nearest)) << ","
                   << int(APFloat(x).divide(y, nearest));
    llvm::outs() << "\n";
  }
  for (int integer : {2048, 2049, 100000})
    show(integer, int(APFloat(APFloat::IEEEhalf()).convertFromAPInt(APInt(32, integer), true, nearest)));
}

static void showRanges(MLIRContext &context) {
  SmallVector<int> a{1}, none, b{2, 3};
  for (int &x : llvm::concat<int>(a, none, b))
    x *= 10;
  show("concat", a[0], b[1], count(llvm::concat<const int>(none, b, none)));

  auto module = parseSourceString<ModuleOp>(
      "func.func @f() { call @f() : () -> () return } func.func private @g()", &context);
  auto function = cast<func::FuncOp>(getTopOps(*module)[0]);
  auto calls = function.getOps<func::CallOp>();
  OpBuilder(&function.front().back()).clone(function.front().front());
  show("getOps", count(calls), "without_terminator", count(module->getBody()->without_terminator()));

  OwningOpRef<ModuleOp> other = ModuleOp::create(module->getLoc());
  other = std::move(module);
  show("moved from", bool(module)); // NOLINT(bugprone-use-after-move)
}

static void showAttributes(MLIRContext &context) {
  auto module = parseSourceString<ModuleOp>(
      "func.func private @f(%a: f32) { %0 = arith.addf %a, %a fastmath<nnan> : f32 return }", &context);
  Operation *function = getTopOps(*module)[0], *add = &function->getRegion(0).front().front();
  Builder builder(&context);
  show("removeDiscardable", bool(function->removeDiscardableAttr("sym_visibility")),
       function->getAttr("sym_visibility"));
  function->setDiscardableAttr("sym_name", builder.getStringAttr("other"));
  show("setDiscardable", function->getAttr("sym_name"), function->getDiscardableAttr("sym_name"));
  function->setDiscardableAttrs({builder.getNamedAttr("sym_visibility", builder.getStringAttr("public"))});
  show("setDiscardables", function->getAttr("sym_visibility"), function->getDiscardableAttrDictionary());
  show("remove", add->removeAttr("fastmath"));
  show(add->hasAttr("fastmath"), add->getAttrDictionary(), bool(add->removeAttr("fastmath")),
       add->getInherentAttr("fastmath").has_value());

  NamedAttrList list;
  for (StringRef name : {"b", "d", "a", "b"})
    list.set(name, builder.getUnitAttr());
  show(list.getAttrs()[0].getName(), list.getAttrs()[1].getName(), list.getAttrs()[2].getName());
}

static void showMappings(MLIRContext &context) {
  auto module = parseSourceString<ModuleOp>(R"(%0 = "t.a"() ({ "t.use"(%0) : (i32) -> () }) : () -> i32
                                               %1 = "t.b"() : () -> i32)",
                                            &context);
  Operation *a = getTopOps(*module)[0], *b = a->getNextNode();
  Value x = a->getResult(0), y = b->getResult(0);
  IRMapping values, cloned;
  values.map(x, y);
  values.map(y, Value());
  show("mapping", values.contains(a), values.contains(y), bool(values.lookupOrDefault(y)));
  values.erase(y);
  values.map(b, a);
  show(values.contains(y), values.lookupOrDefault(y) == y, values.lookup(b) == a);
  Operation *copy = a->clone(cloned);
  cloned.map(x, y);
  show("clone", cloned.lookup(a) == copy, copy->use_empty(), cloned.getOperationMap().size());
  cloned.erase(a);
  show(cloned.contains(a), cloned.contains(x));
  copy->erase();
}

static void showEquivalence(MLIRContext &context) {
  using Eq = OperationEquivalence;
  auto module = parseSourceString<ModuleOp>(R"(%a = "t.a"() : () -> i32  %b = "t.a"() {note} : () -> i32
      %0 = arith.addi %a, %b : i32 loc("x")  %1 = arith.addi %a, %b : i32 loc("y")  %2 = arith.addi %b, %a : i32 loc("x")
      %3 = arith.addi %a, %b overflow<nsw> : i32 loc("x")  %4 = arith.addi %a, %b {note} : i32 loc("x")
      %5 = arith.addi %a, %a : i32 loc("x"))",
                                            &context);
  SmallVector<Operation *> ops = getTopOps(*module);
  for (Operation *other : ArrayRef<Operation *>(ops).drop_front(3)) {
    for (Eq::Flags flags :
         {Eq::None, Eq::IgnoreLocations, Eq::IgnoreDiscardableAttrs, Eq::IgnoreProperties}) {
      auto hash = [&](Operation *op) {
        return Eq::computeHash(op, Eq::directHashValue, Eq::ignoreHashValue, flags);
      };
      llvm::outs() << Eq::isEquivalentTo(ops[2], other, flags)
                   << Eq::isEquivalentTo(ops[2], other, Eq::exactValueMatch, nullptr, flags)
                   << Eq::isEquivalentTo(ops[2], other, Eq::ignoreValueEquivalence, nullptr, flags)
                   << (hash(ops[2]) == hash(other)) << ' ';
    }
    show("equivalent");
  }
}

static void showDominance(MLIRContext &context) {
  auto module = parseSourceString<ModuleOp>(
      "func.func @f() { cf.br ^a ^a: return ^dead: cf.br ^deader ^deader: return }", &context);
  DominanceInfo dominance(*module);
  PostDominanceInfo post(*module);
  Operation *function = getTopOps(*module)[0];
  SmallVector<Block *> blocks = llvm::to_vector(llvm::make_pointer_range(function->getRegion(0)));
  blocks.push_back(module->getBody());
  for (Block *a : blocks) {
    for (Block *b : blocks)
      llvm::outs() << dominance.properlyDominates(a, b) << post.properlyPostDominates(a, b)
                   << dominance.properlyDominates(&a->front(), &b->front())
                   << post.properlyPostDominates(&a->front(), &b->front()) << ' ';
    show(dominance.findNearestCommonDominator(a, a) == a,
         dominance.findNearestCommonDominator(a, blocks[0]) == blocks[0], dominance.isReachableFromEntry(a));
  }
}

static void showSubMaps(MLIRContext &context) {
  AffineMap map = AffineMap::getMultiDimIdentityMap(2, &context);
  show("submaps", bool(map.getMajorSubMap(0)), bool(map.getMinorSubMap(0)), map.getMinorSubMap(1),
       map.getMajorSubMap(3));
}

static void showReplacement(MLIRContext &context) {
  auto module = parseSourceString<ModuleOp>(R"(%a = "t.a"() : () -> i32  %b:2 = "t.b"() : () -> (i32, i8)
      "t.region"() ({ "t.use"(%a)[^next] : (i32) -> () ^next: "t.use"(%a) : (i32) -> () }) : () -> ()
      "t.use"(%a) : (i32) -> ())",
                                            &context);
  SmallVector<Operation *> ops = getTopOps(*module);
  IRRewriter(&context).replaceOpUsesWithinBlock(ops[0], ops[1]->getResult(0), &ops[2]->getRegion(0).front());
  show("within block", count(ops[0]->getUses()), count(ops[1]->getUses()));
  Diagnostic message(module->getLoc(), DiagnosticSeverity::Error);
  message << TypeRange(ops[1]->getResults());
  show(message.str());
}

namespace {
struct Rename : RewritePattern {
  Rename(MLIRContext *context, PatternBenefit benefit) : RewritePattern("t.a", benefit, context) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    rewriter.replaceOp(
        op, rewriter.create(op->getLoc(), rewriter.getStringAttr("u.x"), {}, op->getResultTypes()));
    return success();
  }
};
} // namespace

static void showPatterns(MLIRContext &context) {
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) { return success(); });
  auto parse = [&] { return parseSourceString<ModuleOp>(R"(%0 = "t.a"() : () -> i32)", &context); };
  auto getPatterns = [&](PatternBenefit benefit) {
    RewritePatternSet patterns(&context);
    patterns.add<Rename>(&context, benefit);
    return patterns;
  };
  for (PatternBenefit benefit : {PatternBenefit(), PatternBenefit(0)}) {
    auto module = parse();
    (void)applyPatternsGreedily(*module, getPatterns(benefit));
    show("benefit", benefit.isImpossibleToMatch(), benefit == PatternBenefit(1),
         getTopOps(*module)[0]->getName());
  }
  for (bool isLegal : {false, true}) {
    ConversionTarget target(context);
    target.addIllegalDialect("t");
    if (isLegal)
      target.addLegalDialect("u");
    show("conversion", succeeded(applyPartialConversion(*parse(), target, getPatterns(1))));
  }
}

int main() {
  MLIRContext context;
  context.allowUnregisteredDialects();
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect>();
  showText();
  showFloats();
  showRanges(context);
  showAttributes(context);
  showMappings(context);
  showEquivalence(context);
  showDominance(context);
  showSubMaps(context);
  showReplacement(context);
  showPatterns(context);
}
