// The analyses and passes of src/Scalar, held to their definitions and to the interpreter.
#include "Catch.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Interfaces/MemorySlotInterfaces.h"
#include "minir/Scalar/CFGLoopInfo.h"
#include "minir/Scalar/DominanceFrontier.h"
#include "minir/Scalar/IntegerRangeAnalysis.h"
#include "minir/Scalar/ViewCFG.h"
#include "minir/Support/STLExtras.h"
#include "minir/Testing.h"
#include "random/Compiled.h"
#include "random/FrontEndPrograms.h"
#include "random/Properties.h"

#include <random>
#include <set>

namespace scalar_test {
using namespace minir;
using namespace minir::testing;
using Blocks = std::set<Block *>;

TEST_CASE("a front end's programs keep their results under the scalar passes", "[random][scalar]") {
  PatternCounts counts;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    INFO("minir-random --front-end print " << seed);
    CHECK(findBrokenProperty(generateFrontEndProgram(seed), kScalarPipelines, counts) == "");
  }
  for (const char *pass : {"mem2reg", "int-range-optimizations", "control-flow-sink"}) {
    auto isChanged = [&](uint64_t seed) {
      return rewrite(generateFrontEndProgram(seed), pass).text != ir(generateFrontEndProgram(seed)).text;
    };
    CHECK(any_of(seq<uint64_t>(0, 10), isChanged));
  }
}

TEST_CASE("and when they are compiled", "[compile][scalar]") {
  std::vector<std::string> programs;
  for (uint64_t seed = 0; seed < 5; ++seed)
    programs.push_back(generateFrontEndProgram(seed));
  CHECK(findCompiledDifferences(programs, "-O0", kScalarPipelines) == "");
}

std::string makeRandomGraph(std::mt19937 &random) {
  unsigned size = 2 + random() % 9;
  std::string text = "func.func @f(%c: i1) {\n";
  for (unsigned block = 0; block < size; ++block) {
    std::string one = std::to_string(1 + random() % (size - 1)),
                other = std::to_string(1 + random() % (size - 1));
    text += block == 0 ? "" : "^b" + std::to_string(block) + ":\n";
    if (random() % 8 == 0)
      text += "return\n";
    else
      text.append("cf.cond_br %c, ^b").append(one).append(", ^b").append(other).append("\n");
  }
  return text + "}";
}

/// The blocks that a path from `start` reaches, without going through `barrier`.
Blocks reach(Block *start, Block *barrier) {
  Blocks seen;
  for (std::vector<Block *> pending = {start}; !pending.empty();) {
    Block *block = pending.back();
    pending.pop_back();
    if (block != barrier && seen.insert(block).second)
      pending.insert(pending.end(), block->succ_begin(), block->succ_end());
  }
  return seen;
}

void checkAgainstDefinitions(Region &body) {
  DominanceInfo dominance;
  DominanceFrontier frontiers(body, dominance);
  CFGLoopInfo loops(dominance.getDomTree(&body));
  Blocks reachable = reach(&body.front(), nullptr);
  auto dominates = [&](Block *a, Block *b) { return !reach(&body.front(), a).contains(b); };
  std::map<Block *, unsigned> depths;
  for (Block *block : reachable) {
    Blocks frontier, loop;
    for (Block *source : reachable) {
      for (Block *target : source->getSuccessors()) {
        if (dominates(block, source) && (block == target || !dominates(block, target)))
          frontier.insert(target);
        if (target != block || !dominates(block, source))
          continue;
        loop.insert(block);
        for (Block *member : reachable)
          if (reach(member, block).contains(source))
            loop.insert(member);
      }
    }
    CHECK(Blocks(frontiers.getFrontier(block).begin(), frontiers.getFrontier(block).end()) == frontier);
    REQUIRE(loops.isLoopHeader(block) == !loop.empty());
    if (!loop.empty())
      CHECK(Blocks(loops[block]->getBlocks().begin(), loops[block]->getBlocks().end()) == loop);
    for (Block *member : loop)
      ++depths[member];
  }
  for (Block &block : body)
    CHECK(loops.getLoopDepth(&block) == depths[&block]);
}

TEST_CASE("frontiers and loops are what their definitions say", "[random][scalar]") {
  std::mt19937 random(1);
  for (int i = 0; i < 100; ++i) {
    std::string text = makeRandomGraph(random);
    INFO(text);
    auto check = [](ModuleOp module) { checkAgainstDefinitions(module.getBody()->front().getRegion(0)); };
    CHECK(transform(text, check).succeeded);
  }
}

bool covers(const ConstantIntRanges &range, APInt value) {
  return range.umin().ule(value) && value.ule(range.umax()) && range.smin().sle(value) &&
         value.sle(range.smax());
}

/// Tries all operands within random ranges. Returns how many results lie outside the inferred one.
int countEscapes(Operation *op, std::mt19937 &random) {
  unsigned width = op->getOperand(0).getType().getIntOrFloatBitWidth();
  auto pickRange = [&] {
    ConstantIntRanges range = ConstantIntRanges::constant(APInt(width, random()));
    for (unsigned i = random() % 3; i > 0; --i)
      range = range.rangeUnion(ConstantIntRanges::constant(range.umin() + random() % 6));
    return range;
  };
  SmallVector<ConstantIntRanges> ranges;
  for (unsigned i = 0; i < op->getNumOperands(); ++i)
    ranges.push_back(pickRange());
  std::optional<ConstantIntRanges> inferred;
  cast<InferIntRangeInterface>(op).inferResultRanges(
      ranges, [&](Value, const ConstantIntRanges &range) { inferred = range; });

  ScalarKernel kernel = *ScalarKernel::get(op);
  auto flagged = dyn_cast<arith::WrappingOp>(op);
  int numEscapes = 0;
  for (uint64_t both = 0; both < (1U << 2 * width); ++both) {
    uint64_t operands[] = {both % (1U << width), both >> width}, result = 0;
    if (!covers(ranges.front(), APInt(width, operands[0])) ||
        !covers(ranges.back(), APInt(width, operands[1])) || !kernel(operands, &result))
      continue;
    bool isPoison =
        flagged && ((flagged.hasNoSignedWrap() && kernel.wraps(operands, result, /*isSigned=*/true)) ||
                    (flagged.hasNoUnsignedWrap() && kernel.wraps(operands, result, /*isSigned=*/false)));
    numEscapes += !isPoison && !covers(*inferred, APInt(inferred->getBitWidth(), result));
  }
  return numEscapes;
}

TEST_CASE("the range of each op has all its results", "[random][scalar]") {
  std::vector<std::string> ops = {"trunci %a : i4 to i2", "extsi %a : i4 to i8", "extui %a : i4 to i8"};
  for (std::string operands : {" %a, %b : i4", " %p, %q : i1"}) {
    for (const char *name : {"addi",       "subi",  "muli",  "divui", "divsi", "ceildivui", "ceildivsi",
                             "floordivsi", "remui", "remsi", "shli",  "shrui", "shrsi",     "andi",
                             "ori",        "xori",  "minui", "maxui", "minsi", "maxsi"})
      ops.push_back(name + operands);
    for (std::string predicate : {"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"})
      ops.push_back("cmpi " + predicate.append(",").append(operands));
  }
  for (std::string name : {"addi", "subi", "muli"})
    for (const char *flags : {"nsw", "nuw", "nsw, nuw"})
      ops.push_back(name + " %a, %b overflow<" + flags + "> : i4");

  std::string text = "func.func @f(%a: i4, %b: i4, %p: i1, %q: i1) {\n";
  for (auto [number, op] : enumerate(ops))
    text += "%" + std::to_string(number) + " = arith." + op + "\n";
  std::mt19937 random(1);
  auto check = [&](ModuleOp module) {
    Block &body = module.getBody()->front().getRegion(0).front();
    for (auto [name, op] : zip(ops, body.without_terminator())) {
      INFO(name);
      int numEscapes = 0;
      for (int i = 0; i < 150; ++i)
        numEscapes += countEscapes(&op, random);
      CHECK(numEscapes == 0);
    }
  };
  CHECK(transform(text + "return }", check).succeeded);
}

// Cells of a user's own: `peek` reads one, `swap` reads and writes, and `watch` and `alias` only pass it on.

struct CellOp : Op<CellOp, "cells.new", PromotableAllocationOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Result, Cell, Type));
  SmallVector<MemorySlot> getPromotableSlots() { return {MemorySlot{getCell(), getType()}}; }
  Value getDefaultValue(const MemorySlot &slot, OpBuilder &builder) {
    return builder.create<arith::ConstantIntOp>(getLoc(), slot.elemType, 42);
  }
  std::optional<PromotableAllocationOpInterface> handlePromotionComplete(const MemorySlot &, Value,
                                                                         OpBuilder &) {
    getOperation()->erase();
    return std::nullopt;
  }
};

struct SwapOp : Op<SwapOp, "cells.swap", PromotableMemOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Cell, Type), (Operand, Next, Type), (Result, Old, Type));
  bool loadsFrom(const MemorySlot &slot) { return getCell() == slot.ptr; }
  bool storesTo(const MemorySlot &slot) { return getCell() == slot.ptr; }
  Value getStored(const MemorySlot &, OpBuilder &, Value, const DataLayout &) { return getNext(); }
  bool canUsesBeRemoved(const MemorySlot &slot, const BlockingUses &, SmallVectorImpl<OpOperand *> &,
                        const DataLayout &) {
    return getNext() != slot.ptr && getCell() == slot.ptr;
  }
  DeletionKind removeBlockingUses(const MemorySlot &, const BlockingUses &, OpBuilder &, Value held,
                                  const DataLayout &) {
    getOld().replaceAllUsesWith(held);
    return DeletionKind::Delete;
  }
};

struct WatchOp : Op<WatchOp, "cells.watch", PromotableOpInterface> {
  using Op::Op;
  MINIR_FIELDS((Operand, Cell, Type), (Result, Alias, Type));
  bool canUsesBeRemoved(const BlockingUses &, SmallVectorImpl<OpOperand *> &further, const DataLayout &) {
    for (OpOperand &use : getAlias().getUses())
      further.push_back(&use);
    return true;
  }
  DeletionKind removeBlockingUses(const BlockingUses &, OpBuilder &) { return DeletionKind::Delete; }
};

struct CellsDialect : Dialect {
  static StringRef getDialectNamespace() { return "cells"; }
  CellsDialect(MLIRContext *context) : Dialect("cells", context, TypeID::get<CellsDialect>()) {
    addOperations<CellOp, SwapOp, WatchOp>();
  }
};

TEST_CASE("mem2reg knows ops only by their interfaces", "[scalar]") {
  std::string before = R"(func.func @f(%c: i1, %x: i32) -> i32 {
    %cell = "cells.new"() : () -> i32
    %seen = "cells.watch"(%cell) : (i32) -> i32
    %again = "cells.watch"(%seen) : (i32) -> i32
    cf.cond_br %c, ^then, ^join
  ^then:
    %old = "cells.swap"(%cell, %x) : (i32, i32) -> i32
    %older = "cells.swap"(%cell, %old) : (i32, i32) -> i32
    %oldest = "cells.swap"(%cell, %older) : (i32, i32) -> i32
    cf.br ^join
  ^join:
    %last = "cells.swap"(%cell, %x) : (i32, i32) -> i32
    return %last : i32
  })";
  CHECK(rewrite<CellsDialect>(before, "mem2reg") == ir(R"(func.func @f(%c: i1, %x: i32) -> i32 {
    %default = arith.constant 42 : i32
    cf.cond_br %c, ^then, ^join(%default : i32)
  ^then:
    cf.br ^join(%x : i32)
  ^join(%last: i32):
    return %last : i32
  })"));
  before.replace(before.find("return %last"), 12, "return %again");
  CHECK(rewrite<CellsDialect>(before, "mem2reg") == ir<CellsDialect>(before));
}

const char *const kCounting = R"(func.func @"a<b"(%n: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  cf.br ^head(%zero : i8)
^head(%i: i8):
  %next = arith.addi %i, %one : i8
  %bit = arith.andi %i, %one : i8
  %more = arith.cmpi slt, %next, %n : i8
  cf.cond_br %more, ^head(%next : i8), ^exit
^exit:
  return %bit : i8
})";

TEST_CASE("the picture of a function has its edges, and users' facts as text", "[scalar]") {
  auto draw = [](CFGView view) {
    BlockAnalysis sizes = [](Operation *) -> BlockFacts {
      return [](Block *block, BlockNames &, raw_ostream &os) {
        os << "<" << block->getOperations().size() << ">\n";
      };
    };
    std::string graph;
    raw_string_ostream os(graph);
    CHECK(transform(kCounting, [&](ModuleOp module) { return printCFG(module, os, view, sizes); }).succeeded);
    return graph;
  };
  for (const char *part : {"f0_bb0 -> f0_bb1 [", "f0_bb1 -> f0_bb1 [label = \" true\", style = dashed]",
                           "f0_bb1 -> f0_bb2 [label = \" false\"]", "&#60;4&#62;", "a&#60;b"})
    CHECK(contains(draw(CFGView::ControlFlow), part));
  CHECK(contains(draw(CFGView::Dominators), "f0_bb0 -> f0_bb1;\n    f0_bb1 -> f0_bb2;\n"));
  CHECK(contains(draw(CFGView::PostDominators), "f0_bb1 -> f0_bb0;\n    f0_bb2 -> f0_bb1;\n"));
  CHECK(
      rewrite(kCounting, "view-cfg{facts=livness}").failedWith("there are: constants, dominance, liveness"));
  CHECK(rewrite(kCounting, "view-cfg{function=g}").failedWith("no function 'g'"));
}

} // namespace scalar_test
