// What minir's analyses say about a block, in words, and the passes that print it.
#include "Scalar/BlockFacts.h"

#include "minir/Analysis/DataFlow/Utils.h"
#include "minir/Analysis/Liveness.h"
#include "minir/Interfaces/CallInterfaces.h"
#include "minir/Scalar/CFGLoopInfo.h"
#include "minir/Scalar/DominanceFrontier.h"
#include "minir/Scalar/IntegerRangeAnalysis.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/StringExtras.h"

#include <map>

namespace minir::scalar {
namespace {

BlockFacts describeLiveness(Operation *function) {
  return [liveness = std::make_shared<Liveness>(function)](Block *block, BlockNames &names, raw_ostream &os) {
    os << "live in:" << names.join(to_vector(liveness->getLiveIn(block))) << '\n';
    os << "live out:" << names.join(to_vector(liveness->getLiveOut(block))) << '\n';
  };
}

BlockFacts describeDominance(Operation *) {
  auto dominance = std::make_shared<DominanceInfo>();
  auto frontiers = std::make_shared<std::map<Region *, DominanceFrontier>>();
  return [=](Block *block, BlockNames &names, raw_ostream &os) {
    if (!dominance->isReachableFromEntry(block)) {
      os << "unreachable\n";
      return;
    }
    if (Block *above = dominance->getImmediateDominator(block))
      os << "immediate dominator: " << names.get(above) << '\n';
    Region *region = block->getParent();
    os << "frontier:";
    for (Block *join : frontiers->try_emplace(region, *region, *dominance).first->second.getFrontier(block))
      os << ' ' << names.get(join);
    os << '\n';
  };
}

BlockFacts describePostDominance(Operation *) {
  return
      [dominance = std::make_shared<PostDominanceInfo>()](Block *block, BlockNames &names, raw_ostream &os) {
        DominanceInfoNode *node = dominance->getNode(block);
        Block *below = node ? node->getIDom()->getBlock() : nullptr;
        os << "immediate post-dominator: " << (below ? names.get(below) : "the exit") << '\n';
      };
}

BlockFacts describeLoops(Operation *) {
  auto dominance = std::make_shared<DominanceInfo>();
  auto loops = std::make_shared<std::map<Region *, CFGLoopInfo>>();
  return [=](Block *block, BlockNames &names, raw_ostream &os) {
    Region *region = block->getParent();
    CFGLoop *loop = loops->try_emplace(region, dominance->getDomTree(region)).first->second.getLoopFor(block);
    if (!loop)
      return;
    os << (loop->getHeader() == block ? "header of a loop" : "in the loop of " + names.get(loop->getHeader()))
       << ", depth " << loop->getLoopDepth() << (loop->isLoopLatch(block) ? ", latch" : "")
       << (loop->isLoopExiting(block) ? ", exiting" : "") << '\n';
  };
}

/// `describe` gives what is worth saying of a value, or nothing.
BlockFacts describeValues(Operation *function, void (*load)(DataFlowSolver &),
                          std::string (*describe)(const DataFlowSolver &, Value)) {
  auto solver = std::make_shared<DataFlowSolver>();
  load(*solver);
  if (failed(solver->initializeAndRun(function)))
    return nullptr;
  return [=](Block *block, BlockNames &names, raw_ostream &os) {
    const auto *state = solver->lookupState<dataflow::Executable>(solver->getProgramPointBefore(block));
    if (!state || !state->isLive()) {
      os << "never runs\n";
      return;
    }
    SmallVector<Value> values(block->args_begin(), block->args_end());
    for (Operation &op : *block)
      if (!op.hasTrait<ConstantLike>())
        append_range(values, op.getResults());
    for (Value value : values)
      if (std::string fact = describe(*solver, value); !fact.empty())
        os << names.get(value) << fact << '\n';
  };
}

std::string describeConstant(const DataFlowSolver &solver, Value value) {
  const auto *lattice = solver.lookupState<dataflow::Lattice<dataflow::ConstantValue>>(value);
  std::string text;
  if (lattice && lattice->getValue().getConstantValue())
    raw_string_ostream(text) << " = " << lattice->getValue().getConstantValue();
  return text;
}

/// In the reading that says more.
std::string describeRange(const DataFlowSolver &solver, Value value) {
  const auto *lattice = solver.lookupState<dataflow::IntegerValueRangeLattice>(value);
  if (!lattice || lattice->getValue().isUninitialized() ||
      lattice->getValue() == IntegerValueRange::getMaxRange(value))
    return "";
  const ConstantIntRanges &range = lattice->getValue().getValue();
  if (range.getBitWidth() > 1 && (range.smax() - range.smin()).ule(range.umax() - range.umin()))
    return " in [" + std::to_string(range.smin().getSExtValue()) + ", " +
           std::to_string(range.smax().getSExtValue()) + "]";
  return " in [" + std::to_string(range.umin().getZExtValue()) + ", " +
         std::to_string(range.umax().getZExtValue()) + "]";
}

void loadRanges(DataFlowSolver &solver) {
  solver.load<dataflow::DeadCodeAnalysis>();
  solver.load<dataflow::IntegerRangeAnalysis>();
}

struct NamedAnalysis {
  StringRef name, description;
  BlockAnalysis analysis;
};

constexpr NamedAnalysis kBuiltInAnalyses[] = {
    {"liveness", "the values that are live at its start and its end", describeLiveness},
    {"dominance", "its immediate dominator and its dominance frontier", describeDominance},
    {"post-dominance", "its immediate post-dominator", describePostDominance},
    {"loops", "its innermost natural loop", describeLoops},
    {"constants", "the values that are constant",
     [](Operation *function) {
       return describeValues(function, dataflow::loadBaselineAnalyses, describeConstant);
     }},
    {"ranges", "the ranges of its integers",
     [](Operation *function) { return describeValues(function, loadRanges, describeRange); }},
};

std::map<std::string, BlockAnalysis> &getBlockAnalyses() {
  static std::map<std::string, BlockAnalysis> analyses = [] {
    std::map<std::string, BlockAnalysis> builtIn;
    for (const NamedAnalysis &row : kBuiltInAnalyses)
      builtIn[row.name.str()] = row.analysis;
    return builtIn;
  }();
  return analyses;
}

struct PrintBlockFacts : PassWrapper<PrintBlockFacts, OperationPass<>> {
  PrintBlockFacts(StringRef name, StringRef what, BlockAnalysis analysis)
      : argument("print-" + name.str()), description("Print for each block " + what.str()),
        analysis(analysis) {}
  StringRef getName() const override { return argument; }
  StringRef getArgument() const override { return argument; }
  StringRef getDescription() const override { return description; }

  void runOnOperation() override {
    std::string text;
    raw_string_ostream os(text);
    if (failed(printBlockFacts(getOperation(), os, analysis)))
      return signalPassFailure();
    errs() << text;
    markAllAnalysesPreserved();
  }

  std::string argument, description;
  BlockAnalysis analysis;
};

} // namespace

BlockAnalysis findBlockAnalysis(StringRef name) {
  auto found = getBlockAnalyses().find(name.str());
  return found == getBlockAnalyses().end() ? nullptr : found->second;
}

std::string listBlockAnalyses() {
  return join(map_to_vector(getBlockAnalyses(), [](const auto &entry) { return entry.first; }), ", ");
}

void registerBuiltInFacts() {
  for (const NamedAnalysis &row : kBuiltInAnalyses)
    registerBlockFacts(row.name, row.description, row.analysis);
}

SmallVector<Operation *> findFunctionsWithBodies(Operation *root) {
  SmallVector<Operation *> functions;
  root->walk<WalkOrder::PreOrder>([&](CallableOpInterface function) {
    if (function.getCallableRegion() && !function.getCallableRegion()->empty() &&
        SymbolTable::getSymbolName(function))
      functions.push_back(function);
    return WalkResult::skip();
  });
  return functions;
}

std::string getFunctionTitle(Operation *function) {
  std::string title;
  raw_string_ostream(title) << FlatSymbolRefAttr::get(SymbolTable::getSymbolName(function));
  return title;
}

} // namespace minir::scalar

namespace minir {

BlockNames::BlockNames(Operation *function)
    : state(function, OpPrintingFlags().useLocalScope().elideLargeElementsAttrs().assumeVerified()) {
  function->walk([&](Region *region) {
    for (auto [number, block] : enumerate(*region))
      numbers[&block] = number;
  });
  function->walk<WalkOrder::PreOrder>([&](Block *block) {
    for (Value argument : block->getArguments())
      positions.try_emplace(argument, positions.size());
    for (Operation &op : *block)
      for (Value result : op.getResults())
        positions.try_emplace(result, positions.size());
  });
}

std::string BlockNames::get(Value value) {
  std::string name;
  raw_string_ostream os(name);
  value.printAsOperand(os, state);
  return name;
}

std::string BlockNames::join(SmallVector<Value> values) {
  sort(values, [&](Value a, Value b) { return positions.lookup(a) < positions.lookup(b); });
  std::string text;
  for (Value value : values)
    text += " " + get(value);
  return text;
}

void registerBlockFacts(StringRef name, StringRef description, BlockAnalysis analysis) {
  scalar::getBlockAnalyses()[name.str()] = analysis;
  registerPass([name = name.str(), description = description.str(), analysis]() -> std::unique_ptr<Pass> {
    return std::make_unique<scalar::PrintBlockFacts>(name, description, analysis);
  });
}

LogicalResult printBlockFacts(Operation *root, raw_ostream &os, BlockAnalysis analysis) {
  for (Operation *function : scalar::findFunctionsWithBodies(root)) {
    BlockFacts facts = analysis(function);
    if (!facts)
      return failure();
    BlockNames names(function);
    os << scalar::getFunctionTitle(function) << '\n';
    function->walk<WalkOrder::PreOrder>([&](Block *block) {
      unsigned indent = 0;
      for (Operation *op = block->getParentOp(); op != function->getParentOp(); op = op->getParentOp())
        indent += 2;
      os.indent(indent) << names.get(block);
      if (block->getParentOp() != function)
        os << " of " << block->getParentOp()->getName();
      os << '\n';
      std::string lines;
      raw_string_ostream stream(lines);
      facts(block, names, stream);
      for (StringRef rest = lines; !rest.empty(); rest = rest.split('\n').second)
        os.indent(indent + 2) << rest.split('\n').first << '\n';
    });
  }
  return success();
}

} // namespace minir
