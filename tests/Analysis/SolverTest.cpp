// How much work the dataflow solver does, and that it ends.
#include "Catch.h"
#include "minir/Analysis/DataFlow/Utils.h"
#include "minir/InitAllDialects.h"
#include "minir/Parser/Parser.h"

#include <fmt/format.h>

namespace solver_test {
using namespace minir;
using namespace minir::dataflow;

/// The longest chain of ops that leads to a value.
struct Depth {
  int64_t ops = 0;
  static inline int numJoins = 0;
  static Depth join(Depth a, Depth b) {
    ++numJoins;
    return a.ops > b.ops ? a : b;
  }
  bool operator==(const Depth &) const = default;
  void print(raw_ostream &os) const { os << ops; }
};

struct Depths : SparseForwardDataFlowAnalysis<Lattice<Depth>> {
  using SparseForwardDataFlowAnalysis::SparseForwardDataFlowAnalysis;
  LogicalResult visitOperation(Operation *, ArrayRef<const Lattice<Depth> *> operands,
                               ArrayRef<Lattice<Depth> *> results) override {
    for (auto *result : results)
      for (const auto *operand : operands)
        propagateIfChanged(result, result->join(Depth{operand->getValue().ops + 1}));
    return success();
  }
  void setToEntryState(Lattice<Depth> *) override {}
};

struct Solved {
  explicit Solved(const std::string &text) {
    DialectRegistry registry;
    registerAllDialects(registry);
    context.appendDialectRegistry(registry);
    ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) { errors += diagnostic.str(); });
    module = parseSourceString<ModuleOp>(text, &context);
    REQUIRE(module);
    loadBaselineAnalyses(solver);
    solver.load<Depths>();
    hasEnded = succeeded(solver.initializeAndRun(*module));
  }
  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  DataFlowSolver solver;
  std::string errors;
  bool hasEnded = false;
};

TEST_CASE("an analysis whose facts never settle is named", "[dataflow]") {
  Solved solved(R"(func.func @f(%n: index) -> index {
    %r = scf.for %i = %n to %n step %n iter_args(%s = %n) -> index {
      %t = arith.addi %s, %i : index
      scf.yield %t : index
    }
    return %r : index
  })");
  CHECK(!solved.hasEnded);
  CHECK(contains(solved.errors, "Depths' do not settle"));
}

TEST_CASE("the work for returns and calls is their sum, not their product", "[dataflow]") {
  constexpr int kCount = 100;
  std::string text =
      "func.func private @g(%x: i32, %c: i1) -> i32 { %y = arith.addi %x, %x : i32 cf.br ^b0\n";
  for (int i = 0; i < kCount; ++i)
    text += fmt::format("^b{0}: cf.cond_br %c, ^r{0}, ^b{1} ^r{0}: return %x : i32\n", i, i + 1);
  text += fmt::format("^b{}: return %y : i32 }} func.func @f(%x: i32, %c: i1) {{\n", kCount);
  for (int i = 0; i < kCount; ++i)
    text += "func.call @g(%x, %c) : (i32, i1) -> i32\n";
  Depth::numJoins = 0;
  Solved solved(text + "return }");
  REQUIRE(solved.hasEnded);
  CHECK(Depth::numJoins < 20 * kCount);
  solved.module->walk([&](CallOpInterface call) {
    CHECK(solved.solver.lookupState<Lattice<Depth>>(call->getResult(0))->getValue().ops == 1);
    const auto *returns =
        solved.solver.lookupState<PredecessorState>(solved.solver.getProgramPointAfter(call));
    CHECK(returns->getKnownPredecessors().size() == kCount + 1);
  });
}

} // namespace solver_test
