// The differences that only a program can see. Built on minir it prints api.txt, and on MLIR api.mlir.txt.
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include <functional>

using namespace mlir;

namespace {

void show(StringRef question, bool answer) { llvm::outs() << question << (answer ? ": yes\n" : ": no\n"); }

Operation *make(OpBuilder &builder, StringRef name, TypeRange types) {
  return builder.create(builder.getUnknownLoc(), builder.getStringAttr(name), {}, types);
}

bool holds(ModuleOp module, StringRef name) {
  return llvm::any_of(*module.getBody(), [&](Operation &op) { return op.getName().getStringRef() == name; });
}

using Rewrite = std::function<LogicalResult(Operation *, PatternRewriter &)>;
struct On : RewritePattern {
  On(MLIRContext *context, StringRef root, Rewrite body)
      : RewritePattern(root, 1, context), body(std::move(body)) {}
  On(MLIRContext *context, Rewrite body)
      : RewritePattern(MatchAnyOpTypeTag(), 1, context), body(std::move(body)) {}
  LogicalResult matchAndRewrite(Operation *op, PatternRewriter &rewriter) const override {
    return body(op, rewriter);
  }
  Rewrite body;
};

Rewrite renameTo(StringRef name) {
  return [name](Operation *op, PatternRewriter &rewriter) {
    rewriter.replaceOp(op, make(rewriter, name, op->getResultTypes()));
    return success();
  };
}

void showRunaway(MLIRContext &context) {
  constexpr int kPatience = 300'000;
  int numRewrites = 0;
  RewritePatternSet patterns(&context);
  patterns.add<On>(&context, "old.a", [&](Operation *op, PatternRewriter &rewriter) {
    return ++numRewrites < kPatience ? renameTo("old.a")(op, rewriter) : failure();
  });
  auto module = parseSourceString<ModuleOp>(R"("old.a"() : () -> ())", &context);
  (void)applyPatternsGreedily(*module, std::move(patterns));
  show("the greedy driver stops a pattern that always applies", numRewrites < kPatience);
}

/// A partial conversion from the dialect `old` to `new`, of one value and its user.
struct Conversion {
  explicit Conversion(MLIRContext &context)
      : module(parseSourceString<ModuleOp>(R"(%0 = "old.a"() : () -> i32  "old.b"(%0) : (i32) -> ())",
                                           &context)),
        patterns(&context) {}
  Conversion &on(StringRef root, const Rewrite &body) {
    patterns.add<On>(module->getContext(), root, body);
    return *this;
  }
  bool run() {
    ConversionTarget target(*module->getContext());
    target.addIllegalDialect("old");
    target.addLegalDialect("new");
    return succeeded(applyPartialConversion(*module, target, std::move(patterns)));
  }
  OwningOpRef<ModuleOp> module;
  RewritePatternSet patterns;
};

void showConversions(MLIRContext &context) {
  Conversion tied(context);
  tied.on("old.a", renameTo("new.earlier")).on("old.a", renameTo("new.later")).on("old.b", renameTo("new.b"));
  tied.patterns.add<On>(&context, [](Operation *, PatternRewriter &) { return failure(); });
  tied.run();
  show("beside a pattern for any op, the later of two equals wins", holds(*tied.module, "new.later"));
}

void showAttributes(MLIRContext &context) {
  Builder builder(&context);
  SmallVector<bool> bits(16, false);
  bits[0] = true;
  auto dense = DenseElementsAttr::get(RankedTensorType::get({16}, builder.getI1Type()), ArrayRef<bool>(bits));
  show("an i1 element takes a byte", dense.getRawData().size() == bits.size());

  auto module = parseSourceString<ModuleOp>(R"("t.a"() : () -> ())", &context, "file");
  LocationAttr parsed = module->getBody()->front().getLoc();
  show("a parsed location is the attribute that FileLineColLoc::get gives",
       Attribute(parsed) == Attribute(FileLineColLoc::get(&context, "file", 1, 1)));
}

void showPrinting(MLIRContext &context) {
  auto module =
      parseSourceString<ModuleOp>(R"(module { %0 = "t.a"() {map = affine_map<(i) -> (i)>} : () -> i32 }
                                               %1 = "t.b"() : () -> i32)",
                                  &context);
  std::string text;
  llvm::raw_string_ostream os(text);
  module->getBody()->front().getRegion(0).front().front().print(os);
  show("a nested op on its own is numbered from the nearest isolated op", StringRef(text).starts_with("%0"));
}

void showScalarConversion(MLIRContext &context) {
  auto module = parseSourceString<ModuleOp>(R"(%0 = "t.a"() : () -> index)", &context);
  OpBuilder builder = OpBuilder::atBlockEnd(module->getBody());
  Value converted =
      convertScalarToDtype(builder, builder.getUnknownLoc(), module->getBody()->front().getResult(0),
                           builder.getF32Type(), /*isUnsignedCast=*/false);
  show("convertScalarToDtype leads from index to f32", converted.getType().isF32());
}

struct CountingPass : PassWrapper<CountingPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CountingPass)
  void runOnOperation() override { ++numRuns; }
  int numRuns = 0;
};

void showPassInstances(MLIRContext &context) {
  auto module = parseSourceString<ModuleOp>("module {} module {}", &context);
  auto owned = std::make_unique<CountingPass>();
  CountingPass *pass = owned.get();
  PassManager passes(&context);
  passes.nest<ModuleOp>().addPass(std::move(owned));
  (void)passes.run(*module);
  show("the pass that was added is the one that sees every op", pass->numRuns == 2);
}

struct GrumblingPass : PassWrapper<GrumblingPass, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GrumblingPass)
  StringRef getArgument() const override { return "grumble"; }
  void runOnOperation() override { getOperation().emitError("an error that does not fail the pass"); }
};

void showExitStatus() {
  PassRegistration<GrumblingPass>();
  std::string words[] = {"opt", "--grumble", "/dev/null", "-o", "/dev/null"};
  SmallVector<char *> arguments;
  for (std::string &word : words)
    arguments.push_back(word.data());
  DialectRegistry registry;
  bool fails = failed(MlirOptMain(arguments.size(), arguments.data(), "", registry));
  show("an opt tool fails after any error", fails);
}

} // namespace

int main() {
  {
    MLIRContext context;
    context.allowUnregisteredDialects();
    context.loadDialect<arith::ArithDialect>();
    ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) { return success(); });
    showRunaway(context);
    showConversions(context);
    showAttributes(context);
    showPrinting(context);
    showScalarConversion(context);
    showPassInstances(context);
  }
  showExitStatus();
}
