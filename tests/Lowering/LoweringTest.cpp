// The passes from tensors to branches, held to the interpreter; and the conversion of types through scf.
#include "Interpreter/Running.h"
#include "minir/Dialect/Lowering/Expansions.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Dialect/SCF/Transforms/Patterns.h"
#include "minir/Parser/Parser.h"
#include "minir/Pass/PassManager.h"
#include "minir/Support/STLExtras.h"
#include "random/ProgramGenerator.h"
#include "random/Properties.h"

namespace {

const std::vector<std::string> kLoweringPipelines = {
    "bufferize", "one-shot-bufferize", "generate-runtime-verification",
    "bufferize,convert-linalg-to-loops,lower-affine,convert-scf-to-cf"};

OptResult runOptOnText(const std::string &program, std::vector<std::string> arguments) {
  Scratch scratch;
  arguments.push_back(scratch.write("f.mlir", program));
  return runOpt(arguments);
}

} // namespace

TEST_CASE("random programs keep their results on the way to branches", "[lowering]") {
  PatternCounts counts;
  for (uint64_t seed = 0; seed < 30; ++seed) {
    INFO("minir-random print " << seed);
    CHECK(findBrokenProperty(generateProgram(seed), kLoweringPipelines, counts) == "");
  }
  CHECK(counts["ForLowering"] > 0);
  CHECK(counts["IfLowering"] > 0);
}

TEST_CASE("programs with all kinds of control flow keep their results on the way to branches", "[lowering]") {
  std::string text = readWholeFile(MINIR_SOURCE_DIR "/tests/Target/C/programs.mlir");
  PatternCounts counts;
  for (minir::StringRef rest = text; !rest.empty(); rest = rest.split("// -----").second) {
    std::string program = rest.split("// -----").first.str();
    // Parsing renames a resource.
    if (contains(program, "dense_resource"))
      continue;
    INFO(program);
    CHECK(findBrokenProperty(program, kLoweringPipelines, counts) == "");
  }
  for (const char *pattern :
       {"WhileLowering", "IndexSwitchLowering", "ExecuteRegionLowering", "ParallelLowering"}) {
    INFO(pattern);
    CHECK(counts[pattern] > 0);
  }
}

TEST_CASE("a loop in a region of one block cannot become branches", "[lowering]") {
  OptResult result = runOptOnText("func.func @f(%c: i1) { affine.for %i = 0 to 4 { scf.if %c {} } return }",
                                  {"--convert-scf-to-cf"});
  CHECK(!result.succeeded);
  CHECK_HAS(result.errors, "'scf.if' op cannot become branches, because the 'affine.for' around it");
}

TEST_CASE("an op that cannot be bufferized is an error, or keeps its tensors on request", "[lowering]") {
  std::string program = R"(func.func @f(%t: tensor<2xi8>) -> tensor<2xi8> {
    %r = "my.op"(%t) : (tensor<2xi8>) -> tensor<2xi8>
    return %r : tensor<2xi8>
  })";
  OptResult refused = runOptOnText(program, {"--allow-unregistered-dialect", "--bufferize"});
  CHECK(!refused.succeeded);
  CHECK_HAS(refused.errors, "my.op");
  OptResult kept =
      runOptOnText(program, {"--allow-unregistered-dialect",
                             "--one-shot-bufferize=bufferize-function-boundaries allow-unknown-ops"});
  CHECK_HAS(kept.output, "bufferization.to_tensor %arg0");
}

TEST_CASE("a cycle of ops cannot be lowered", "[lowering]") {
  CHECK_HAS(runOptOnText("%0 = tensor.cast %0 : tensor<?xi32> to tensor<?xi32>", {"--bufferize"}).errors,
            "uses a value before its definition");
}

TEST_CASE("an expansion keeps the analyses only if it changes nothing", "[lowering]") {
  using namespace minir;
  struct NumOps {
    explicit NumOps(Operation *root) {
      root->walk([&](Operation *) { ++count; });
    }
    int count = 0;
  };
  struct Probe : PassWrapper<Probe, OperationPass<>> {
    explicit Probe(bool &wasCached) : wasCached(wasCached) {}
    void runOnOperation() override {
      wasCached = getCachedAnalysis<NumOps>().has_value();
      getAnalysis<NumOps>();
      markAllAnalysesPreserved();
    }
    bool &wasCached;
  };
  auto keepsAnalyses = [](const std::string &op) {
    MLIRContext context;
    registerAllDialects(context);
    auto module = parseSourceString<ModuleOp>(
        "func.func @f(%a: i32) -> i32 { %0 = " + op + " %a, %a : i32 return %0 : i32 }", &context);
    REQUIRE(module);
    bool wasCached = false;
    PassManager passes(&context);
    passes.addPass(std::make_unique<Probe>(wasCached));
    passes.addPass(arith::createArithExpandOpsPass());
    passes.addPass(std::make_unique<Probe>(wasCached));
    REQUIRE(succeeded(passes.run(*module)));
    return wasCached;
  };
  CHECK(keepsAnalyses("arith.addi"));
  CHECK(!keepsAnalyses("arith.ceildivsi"));
}

TEST_CASE("one value becomes two on its way through scf", "[lowering]") {
  using namespace minir;
  MLIRContext context;
  registerAllDialects(context);
  context.setChecks(MLIRContext::Checks::All);
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(R"(
    func.func @f(%p: tuple<i8, f32>, %n: index, %c: i1) -> tuple<i8, f32> {
      %a = scf.for %i = %n to %n step %n iter_args(%x = %p) -> tuple<i8, f32> {
        %y = scf.if %c -> tuple<i8, f32> { scf.yield %x : tuple<i8, f32> } else { scf.yield %p : tuple<i8, f32> }
        scf.yield %y : tuple<i8, f32>
      }
      %b = scf.while (%x = %a) : (tuple<i8, f32>) -> tuple<i8, f32> { scf.condition(%c) %x : tuple<i8, f32> }
          do { ^bb0(%y: tuple<i8, f32>): scf.yield %y : tuple<i8, f32> }
      return %b : tuple<i8, f32>
    })",
                                                             &context);
  REQUIRE(module);
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  converter.addConversion([](TupleType tuple, SmallVectorImpl<Type> &types) {
    append_range(types, tuple.getTypes());
    return success();
  });
  auto bridge = [](OpBuilder &builder, TypeRange types, ValueRange inputs, Location loc) {
    return SmallVector<Value>(builder.create<UnrealizedConversionCastOp>(loc, types, inputs)->getResults());
  };
  converter.addTargetMaterialization(bridge);
  converter.addSourceMaterialization([&](OpBuilder &builder, Type type, ValueRange inputs, Location loc) {
    return bridge(builder, type, inputs, loc)[0];
  });
  ConversionTarget target(context);
  RewritePatternSet patterns(&context);
  scf::populateSCFStructuralTypeConversionsAndLegality(converter, patterns, target);
  LogicalResult converted = applyPartialConversion(*module, target, std::move(patterns));
  REQUIRE(succeeded(converted));

  std::string text;
  raw_string_ostream(text) << *module;
  INFO(text);
  unsigned numConverted = 0;
  module->walk([&](Operation *op) {
    if (isa<scf::ForOp, scf::IfOp, scf::WhileOp>(op))
      numConverted += op->getNumResults() == 2 && op->getResult(1).getType().isF32();
  });
  CHECK(numConverted == 3);
  CHECK(parseSourceString<ModuleOp>(text, &context));
}
