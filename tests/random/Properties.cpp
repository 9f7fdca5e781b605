// Checks the properties of one program, in a context of its own.
#include "random/Properties.h"

#include "minir/Dialect/Affine/IR/AffineOps.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Rewrite/RewriteObserver.h"
#include "minir/Support/STLExtras.h"

#include <set>

const std::vector<std::string> kCheckedPipelines = {
    "canonicalize",
    "cse",
    "canonicalize,cse",
    "linalg-generalize-named-ops",
    "linalg-fuse-elementwise-ops,canonicalize,cse",
    "linalg-fuse-elementwise-ops",
    "linalg-fuse-elementwise-ops{reshapes=collapse}",
    "linalg-fuse-elementwise-ops{reshapes=both}",
    "linalg-fuse-elementwise-ops{reshapes=none}",
    "linalg-fold-reshapes-by-expansion",
    "linalg-fold-reshapes-by-collapsing",
    "linalg-generalize-named-ops,canonicalize,cse,linalg-fuse-elementwise-ops{reshapes=both}",
    "linalg-fuse-kernels",
    "inline,symbol-dce",
    "sccp",
    "loop-invariant-code-motion",
    "inline,canonicalize,loop-invariant-code-motion,linalg-fuse-elementwise-ops",
};

using namespace minir;

bool isSameResult(Attribute expected, Attribute actual) {
  if (expected == actual)
    return true;
  if (auto real = dyn_cast<FloatAttr>(expected))
    return isa<FloatAttr>(actual) && real.getValue().isNaN() && cast<FloatAttr>(actual).getValue().isNaN();
  auto lhs = dyn_cast<DenseElementsAttr>(expected), rhs = dyn_cast<DenseElementsAttr>(actual);
  return lhs && rhs && lhs.getType() == rhs.getType() && all_of(seq<int64_t>(0, lhs.size()), [&](int64_t i) {
           return isSameResult(lhs.getValue<Attribute>(i), rhs.getValue<Attribute>(i));
         });
}

SmallVector<Attribute> readAttributes(StringRef program, StringRef prefix, MLIRContext *context) {
  SmallVector<Attribute> attributes;
  for (StringRef rest = program; !rest.empty(); rest = rest.split('\n').second)
    if (StringRef line = rest.split('\n').first; line.consume_front(prefix))
      attributes.push_back(parseAttribute(line, context));
  return attributes;
}

namespace {

class PropertyCheck : RewriteObserver {
public:
  PropertyCheck(const std::string &program, PatternCounts &counts) : program(program), counts(counts) {
    registerAllDialects(context);
    context.setChecks(MLIRContext::Checks::All);
  }

  std::string run(const std::vector<std::string> &pipelines) {
    ScopedRewriteObserver counting(&context, *this);
    SourceDiagnosticHandler printer(&context, problems);
    printer.addSource("program", program);
    inputs = readAttributes(program, "// INPUT: ", &context);
    expected = readAttributes(program, "// RESULT: ", &context);
    OwningOpRef<ModuleOp> module = parse(program);
    if (!module || !survivesPrinting(*module, /*isGeneric=*/true) || !survivesPrinting(*module, false) ||
        !givesExpectedResults(*module))
      return "as it is given:\n" + problemText;
    // Many pipelines give the same module, which is checked only once.
    std::set<std::string> checked = {print(*module, true)};
    for (const std::string &pipeline : pipelines) {
      OwningOpRef<ModuleOp> copy = module->clone();
      bool holds = transform(*copy, pipeline) && problemText.empty();
      if (holds && checked.insert(print(*copy, true)).second)
        holds = survivesPrinting(*copy, false) && givesExpectedResults(*copy);
      if (!holds)
        return "under " + pipeline + ":\n" + problemText;
    }
    return "";
  }

private:
  LogicalResult notifyStepEnd(const RewriteStep &step, bool succeeded) override {
    if (succeeded && step.kind == RewriteStep::Kind::Pattern)
      ++counts[step.name.str()];
    return success();
  }

  OwningOpRef<ModuleOp> parse(const std::string &text) {
    return parseSourceString<ModuleOp>(text, &context, "program");
  }

  static std::string print(ModuleOp module, bool isGeneric) {
    std::string text;
    raw_string_ostream os(text);
    module.print(os, OpPrintingFlags().printGenericOpForm(isGeneric).assumeVerified());
    return text;
  }

  /// As in MLIR, `a + (b + c)` prints without its brackets, and so comes back grouped the other way.
  static std::string printWithFlatSums(ModuleOp module) {
    OwningOpRef<ModuleOp> copy = module.clone();
    copy->walk([](linalg::GenericOp op) {
      auto maps =
          map_to_vector(op.getIndexingMapsArray(), [](AffineMap map) { return simplifyAffineMap(map); });
      op.setIndexingMapsAttr(Builder(op).getAffineMapArrayAttr(maps));
    });
    return print(*copy, true);
  }

  /// The generic form shows everything, so that is what is compared.
  bool survivesPrinting(ModuleOp module, bool isGeneric) {
    OwningOpRef<ModuleOp> again = parse(print(module, isGeneric));
    if (again && (print(*again, true) == print(module, true) ||
                  printWithFlatSums(*again) == printWithFlatSums(module)))
      return true;
    // Reading an affine.load renumbers and simplifies its map, as in MLIR, so there the results must do.
    auto hasAccesses = [&] {
      return module.walk([](affine::AffineAccessOp) { return WalkResult::interrupt(); }).wasInterrupted();
    };
    if (again && hasAccesses() && givesExpectedResults(*again))
      return true;
    problems << "printing and parsing does not give back\n" << print(module, isGeneric);
    return false;
  }

  bool transform(ModuleOp module, const std::string &pipeline) {
    PassManager passes(&context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
    return succeeded(parsePassPipeline(pipeline, passes, problems)) && succeeded(passes.run(module));
  }

  /// The first run says what is expected, unless the program does.
  bool givesExpectedResults(ModuleOp module) {
    FailureOr<SmallVector<Attribute>> results =
        interpretFunction(cast<func::FuncOp>(module.getBody()->back()), inputs);
    if (failed(results))
      return false;
    if (expected.empty())
      expected = *results;
    if (results->size() != expected.size())
      problems << "there are " << results->size() << " results, not " << expected.size() << '\n';
    for (auto [want, got] : zip(expected, *results))
      if (!isSameResult(want, got)) {
        printValue(want, problems << "expected ");
        printValue(got, problems << " but got ");
      }
    return problemText.empty();
  }

  const std::string &program;
  PatternCounts &counts;
  MLIRContext context;
  SmallVector<Attribute> inputs, expected;
  std::string problemText;
  raw_string_ostream problems{problemText};
};

} // namespace

std::string findBrokenProperty(const std::string &program, const std::vector<std::string> &pipelines,
                               PatternCounts &counts) {
  registerAllPasses();
  return PropertyCheck(program, counts).run(pipelines);
}
