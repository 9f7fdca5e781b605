// What the smaller helpers compute: text, containers, numbers, symbols, signatures, walks and dominator
// trees.
#include "mlir/Analysis/Liveness.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/ScopedHashTable.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

template <class... Ts> static void show(const Ts &...values) {
  ((llvm::outs() << values << ' '), ...) << '\n';
}

static void showText() {
  show(
      llvm::formatv("{0} {0:F3} {0:e} {0:P1} {1:x} {1:X-4} {2,5}|{2,-5}|{2:D3} {3} {{", 0.25, 255, -7, true));
  show(llvm::formatv("{} {}", "a", 'b'), llvm::format_hex(255, 6), llvm::format_decimal(-3, 4));
  show(llvm::toString(APInt(8, 200), 10, true), llvm::toString(APInt(8, 200), 2, false),
       llvm::utohexstr(171));
  StringRef text = "12ab::c::d";
  double number = 0;
  show(text.take_while(llvm::isDigit), text.rsplit("::").first, text.count("::"), text.getAsDouble(number));
  llvm::ListSeparator separator("+");
  for (StringRef part : llvm::split(text, "::"))
    llvm::outs() << separator << part;
  show(StringRef("2.5").getAsDouble(number), number);
}

static void showContainers() {
  auto last = llvm::make_scope_exit([] { show("done"); });
  SmallVector<int> v = {1, 1, 2, 4, 4, 4, 7};
  show(llvm::lower_bound(v, 4) - v.begin(), llvm::upper_bound(v, 4) - v.begin(), llvm::binary_search(v, 3));
  v.erase(llvm::unique(v), v.end());
  show(llvm::formatv("{0}", llvm::make_range(v.begin(), v.end())));

  llvm::MapVector<int, int> squares;
  for (int x : v)
    squares[x] = x * x;
  squares.erase(2);
  show(squares.size(), squares.lookup(7), squares.begin()[1].second);
  DenseSet<int> a = {1, 2, 3}, b = {2, 3, 4};
  show(llvm::set_difference(a, b).contains(1), llvm::set_intersection(a, b).size(),
       llvm::set_is_subset(a, b));

  llvm::ScopedHashTable<StringRef, int> names;
  llvm::ScopedHashTableScope<StringRef, int> outer(names);
  names.insert("x", 1);
  {
    llvm::ScopedHashTableScope<StringRef, int> inner(names);
    names.insert("x", 2);
    names.insert("y", 3);
    show(names.lookup("x"), names.count("y"));
  }
  show(names.lookup("x"), names.count("y"));
}

static void showNumbers() {
  for (uint64_t x : {1, 7, 8, 248}) {
    APInt i(8, x);
    show(i.ceilLogBase2(), i.isMask(), i.isNegatedPowerOf2(), i.countl_one(), i.countr_one(), i.getLoBits(2),
         llvm::PowerOf2Ceil(x), llvm::NextPowerOf2(x), llvm::Log2_64_Ceil(x), llvm::isInt<4>(x));
  }
  APFloat zero(0.0), nan = APFloat::getNaN(zero.getSemantics());
  show(llvm::minimum(zero, -zero).isNegative(), llvm::maximum(-zero, zero).isNegative(),
       llvm::maximum(zero, nan).isNaN(), llvm::maxnum(nan, zero).isNaN(),
       APFloat(3.0).getExactInverse(nullptr));
}

static const char *source = R"mlir(
func.func private @pick(%a: i32 {test.first}, %b: i32 {test.second}, %c: i1) -> (i32, i32 {test.kept}) {
  cf.cond_br %c, ^left, ^spin
^left:
  %r = scf.if %c -> i32 {
    %x = arith.subi %a, %b : i32
    %y = arith.subi %x, %a : i32
    scf.yield %y : i32
  } else {
    scf.yield %b : i32
  }
  return %r, %a : i32, i32
^spin:
  cf.br ^spin
}
func.func @caller(%a: i32, %c: i1) attributes {uses = [{f = @pick}]} {
  %r:2 = call @pick(%a, %a, %c) : (i32, i32, i1) -> (i32, i32)
  return
}
)mlir";

static void showAnalyses(func::FuncOp pick) {
  DominanceInfo dominance;
  PostDominanceInfo postDominance;
  Liveness liveness(pick);
  Block *entry = &pick.front();
  show(llvm::range_size(dominance.getRootNode(&pick.getBody())->children()));
  for (Block &block : pick)
    show(dominance.getNode(&block)->getLevel(), postDominance.postDominates(&block, entry),
         entry->isReachable(&block), block.isReachable(&block), liveness.getLiveIn(&block).size(),
         liveness.getLiveOut(&block).size());
  pick.walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op != pick)
      show(op->getName(), op->hasTrait<OpTrait::OneResult>(), liveness.isDeadAfter(pick.getArgument(1), op),
           liveness.getLiveness(op->getBlock())->currentlyLiveValues(op).size());
  });
  pick.walk(
      [](Region *region) { show(region->getParentOp()->getName(), llvm::range_size(region->getOps())); });
}

static void showEdits(ModuleOp module, func::FuncOp pick) {
  RewritePatternSet patterns(module.getContext());
  arith::SubIOp::getCanonicalizationPatterns(patterns, module.getContext());
  (void)applyPatternsGreedily(module, std::move(patterns));
  show(succeeded(SymbolTable(module).rename(pick, "choose")));

  IRMapping mapping;
  mapping.map(pick.getArgument(0), pick.getArgument(1));
  func::FuncOp copy = pick.clone(mapping);
  copy.eraseBody();
  copy.setName("copy");
  (void)copy.eraseResult(0);
  (void)copy.insertResult(1, IndexType::get(module.getContext()), {});
  module.push_back(copy);
  show(module);
}

int main() {
  showText();
  showContainers();
  showNumbers();
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect, scf::SCFDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(source, &context);
  auto pick = module->lookupSymbol<func::FuncOp>("pick");
  showAnalyses(pick);
  showEdits(*module, pick);
}
