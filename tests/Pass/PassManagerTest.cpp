#include "minir/Pass/PassManager.h"
#include "Catch.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/Parser/Parser.h"

using namespace minir;

namespace {

/// A module of two functions, and what happened to it.
struct PassFixture {
  PassFixture() {
    context.loadDialect<func::FuncDialect>();
    module = parseSourceString<ModuleOp>("func.func @f() { func.call @g() : () -> ()\n return }\n"
                                         "func.func @g() { return }",
                                         &context);
  }
  bool run() { return succeeded(manager.run(*module)); }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  PassManager manager{&context, "builtin.module"};
  std::string log, errors;
  ScopedDiagnosticHandler handler{&context, [this](Diagnostic &diagnostic) { errors += diagnostic.str(); }};
};

/// A pass that does what a test tells it to.
template <class Base> struct ScriptedPass : PassWrapper<ScriptedPass<Base>, Base> {
  explicit ScriptedPass(Function<void(ScriptedPass &)> script) : script(script) {}
  StringRef getName() const override { return "Scripted"; }
  StringRef getArgument() const override { return "scripted"; }
  void runOnOperation() override { script(*this); }
  using Base::getAnalysis, Base::getOperation, Base::getCachedParentAnalysis, Base::getChildAnalysis,
      Base::markAllAnalysesPreserved, Base::markAnalysesPreserved, Base::runPipeline, Base::signalPassFailure;
  Function<void(ScriptedPass &)> script;
};
using AnyPass = ScriptedPass<OperationPass<>>;
using FuncPass = ScriptedPass<OperationPass<func::FuncOp>>;

template <class PassT = AnyPass>
std::unique_ptr<Pass> scripted(std::type_identity_t<Function<void(PassT &)>> script) {
  return std::make_unique<PassT>(script);
}

std::unique_ptr<Pass> logFunctions(std::string &log, const std::string &tag) {
  return scripted<FuncPass>(
      [&log, tag](FuncPass &pass) { log += tag + pass.getOperation().getSymName().str() + " "; });
}

/// Each instance has a new number.
struct Stamp {
  explicit Stamp(Operation *) {}
  static inline int count = 0;
  int number = ++count;
};

struct StampUser {
  StampUser(Operation *, AnalysisManager &analyses) : number(analyses.getAnalysis<Stamp>().number) {}
  bool isInvalidated(const AnalysisManager::PreservedAnalyses &preserved) {
    return !preserved.isPreserved<Stamp>();
  }
  int number;
};

enum class Speed { slow, fast };

struct TunablePass : PassWrapper<TunablePass, OperationPass<func::FuncOp>> {
  TunablePass() = default;
  TunablePass(const TunablePass &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "tunable"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }
  void runOnOperation() override { visited += limit; }

  Option<bool> flag{*this, "flag", cl::desc("A flag")};
  Option<unsigned> limit{*this, "limit", cl::desc("A limit"), cl::init(4)};
  Option<std::string> label{*this, "label", cl::init("none")};
  Option<Speed> speed{*this, "speed",
                      cl::values(clEnumValN(Speed::slow, "slow", ""), clEnumValN(Speed::fast, "fast", ""))};
  ListOption<int64_t> sizes{*this, "sizes"};
  Statistic visited{this, "visited", "Weighted visits"};
};

struct TwiceOptions : PassPipelineOptions<TwiceOptions> {
  Option<unsigned> limit{*this, "limit"};
};

/// The pipeline printed again, or the error.
std::string reprintPipeline(StringRef text) {
  PassRegistration<TunablePass>();
  std::string result;
  raw_string_ostream os(result);
  FailureOr<OpPassManager> pipeline = parsePassPipeline(text, os);
  if (succeeded(pipeline))
    pipeline->printAsTextualPipeline(os);
  return os.str();
}

} // namespace

TEST_CASE_METHOD(PassFixture, "each function goes through all adjacent nested pipelines in turn", "[pass]") {
  manager.addNestedPass<func::FuncOp>(logFunctions(log, "1"));
  manager.nestAny().addPass(logFunctions(log, "2"));
  manager.addPass(scripted([&](AnyPass &) { log += "module "; }));
  manager.setNesting(PassManager::Nesting::Implicit);
  manager.addPass(logFunctions(log, "3"));
  CHECK(run());
  CHECK(log == "1f 2f 1g 2g module 3f 3g ");
}

TEST_CASE_METHOD(PassFixture, "an interface pass skips the ops that lack the interface", "[pass]") {
  using CallablePass = ScriptedPass<InterfacePass<FunctionOpInterface>>;
  module->push_back(ModuleOp::create(module->getLoc()));
  manager.nestAny().addPass(scripted<CallablePass>([&](CallablePass &) { log += "x"; }));
  CHECK(run());
  CHECK(log == "xx");
}

TEST_CASE_METHOD(PassFixture, "a failed pass stops the pipeline", "[pass]") {
  manager.addPass(scripted([](AnyPass &pass) { pass.signalPassFailure(); }));
  manager.addNestedPass<func::FuncOp>(logFunctions(log, ""));
  CHECK_FALSE(run());
  CHECK(log == "");
}

TEST_CASE_METHOD(PassFixture, "the IR is verified after a pass, unless that is turned off", "[pass]") {
  bool isVerified = GENERATE(true, false);
  manager.enableVerifier(isVerified);
  manager.addNestedPass<func::FuncOp>(
      scripted<FuncPass>([](FuncPass &pass) { pass.getOperation().front().clear(); }));
  CHECK(run() != isVerified);
  CHECK(errors.empty() != isVerified);
}

TEST_CASE_METHOD(PassFixture, "a nested pass that breaks a call is caught", "[pass]") {
  manager.addNestedPass<func::FuncOp>(scripted<FuncPass>([](FuncPass &pass) {
    if (pass.getOperation().getSymName() == "g")
      pass.getOperation().setSymName("renamed");
  }));
  CHECK_FALSE(run());
  CHECK(contains(errors, "func.call"));
}

TEST_CASE_METHOD(PassFixture, "a pipeline refuses an op that it is not for", "[pass]") {
  SECTION("another kind") {
    CHECK(failed(manager.run(&module->getBody()->front())));
    CHECK(errors == "cannot run a pipeline for 'builtin.module' on a 'func.func' op");
  }
  SECTION("not isolated") {
    manager.nest<func::FuncOp>().nest<func::CallOp>().addPass(scripted([](AnyPass &) {}));
    CHECK_FALSE(run());
    CHECK(contains(errors, "isolated from above"));
  }
}

TEST_CASE_METHOD(PassFixture, "an analysis lasts while passes preserve it", "[pass]") {
  Stamp::count = 0;
  auto note = [&](AnyPass &pass) { log += std::to_string(pass.getAnalysis<StampUser>().number); };
  manager.addPass(scripted([&](AnyPass &pass) {
    note(pass);
    pass.markAllAnalysesPreserved();
  }));
  manager.addPass(scripted([&](AnyPass &pass) {
    note(pass);
    pass.markAnalysesPreserved<Stamp>();
  }));
  manager.addPass(scripted([&](AnyPass &pass) {
    note(pass);
    pass.markAnalysesPreserved<StampUser>();
  }));
  manager.addPass(scripted(note));
  CHECK(run());
  CHECK(log == "1112");
}

TEST_CASE_METHOD(PassFixture, "analyses are shared between an op and its children", "[pass]") {
  Stamp::count = 0;
  manager.addPass(scripted([&](AnyPass &pass) {
    pass.getAnalysis<Stamp>();
    pass.getChildAnalysis<Stamp>(&module->getBody()->back());
    pass.markAllAnalysesPreserved();
  }));
  manager.addNestedPass<func::FuncOp>(scripted<FuncPass>([&](FuncPass &pass) {
    log += std::to_string(pass.getCachedParentAnalysis<Stamp>()->get().number);
    log += std::to_string(pass.getAnalysis<Stamp>().number) + " ";
  }));
  manager.addPass(scripted([&](AnyPass &pass) { log += std::to_string(pass.getAnalysis<Stamp>().number); }));
  CHECK(run());
  CHECK(log == "13 12 4");
}

TEST_CASE_METHOD(PassFixture, "a pass can run a pipeline on an op inside its own", "[pass]") {
  OpPassManager inner("func.func");
  inner.addPass(logFunctions(log, ""));
  manager.addPass(scripted(
      [&](AnyPass &pass) { CHECK(succeeded(pass.runPipeline(inner, &module->getBody()->back()))); }));
  CHECK(run());
  CHECK(log == "g ");
}

TEST_CASE_METHOD(PassFixture, "dependent dialects are loaded, and statistics and times reported", "[pass]") {
  raw_string_ostream os(log);
  TimingReport timing;
  manager.addNestedPass<func::FuncOp>(std::make_unique<TunablePass>());
  manager.enableStatistics(os);
  manager.enableTiming(timing);
  CHECK(run());
  CHECK(context.getLoadedDialect("arith"));
  CHECK(contains(os.str(), "(S) 8 visited - Weighted visits"));
  timing.print(os);
  CHECK(contains(os.str().substr(os.str().find("Wall Time")), "TunablePass"));
}

TEST_CASE_METHOD(PassFixture, "the IR is printed after the passes that change it", "[pass]") {
  raw_string_ostream os(log);
  manager.enableIRPrinting(nullptr, PassManager::always, /*printModuleScope=*/false,
                           /*printAfterOnlyOnChange=*/true,
                           /*printAfterOnlyOnFailure=*/false, os);
  manager.addNestedPass<func::FuncOp>(scripted<FuncPass>([&](FuncPass &pass) {
    if (pass.getOperation().getSymName() == "g")
      pass.getOperation()->setAttr("seen", UnitAttr::get(&context));
  }));
  CHECK(run());
  CHECK(os.str() == "// -----// IR Dump After Scripted (scripted) //----- //\n"
                    "func.func @g() attributes {seen} {\n  return\n}\n\n");
}

TEST_CASE("a textual pipeline prints as it was read", "[pass]") {
  CHECK(reprintPipeline(" builtin.module( func.func(tunable) , any() )") ==
        "builtin.module(func.func(tunable{flag=false limit=4 label=none speed=slow sizes=}),any())");
  std::string full = R"(func.func(tunable{flag=true limit=16 label="a, b" speed=fast sizes=1,-2}))";
  CHECK(reprintPipeline("func.func(tunable{sizes={1, -2} speed=fast flag label='a, b' limit=0x10})") == full);
  CHECK(contains(reprintPipeline(R"(func.func(tunable{sizes="4,8"}))"), "sizes=4,8}"));
  CHECK(reprintPipeline(full) == full);
}

TEST_CASE("a registered pipeline expands with its options", "[pass]") {
  PassPipelineRegistration<TwiceOptions>("twice", "",
                                         [](OpPassManager &manager, const TwiceOptions &options) {
                                           auto pass = std::make_unique<TunablePass>();
                                           pass->limit = 2 * options.limit;
                                           manager.addPass(std::move(pass));
                                         });
  CHECK(contains(reprintPipeline("func.func(twice{limit=21})"), "tunable{flag=false limit=42 "));
}

TEST_CASE("a bad pipeline gets an error that says what and where", "[pass]") {
  CHECK(reprintPipeline("any(tunable,nope)") ==
        "'nope' is not a registered pass or pipeline\nany(tunable,nope)\n            ^\n");
  CHECK(contains(reprintPipeline("tunable"), "expected the op that the pipeline runs on"));
  CHECK(contains(reprintPipeline("any(tunable"), "expected ',' or ')'"));
  CHECK(contains(reprintPipeline("any(tunable,)"), "expected the name of a pass"));
  CHECK(contains(reprintPipeline("any())"), "expected ',' or the end"));
  CHECK(contains(reprintPipeline("any(tunable{flag)"), "closing '}'"));
  CHECK(contains(reprintPipeline("builtin.module(tunable)"), "nest it as func.func(tunable)"));
  CHECK(contains(reprintPipeline("any(tunable{size=1})"), "no option 'size'; the options are: flag limit"));
  CHECK(contains(reprintPipeline("any(tunable{limit=x})"), "is not an integer"));
  CHECK(contains(reprintPipeline("any(tunable{limit=-1})"), "is out of range"));
  CHECK(contains(reprintPipeline("any(tunable{flag=maybe})"), "neither true nor false"));
  CHECK(contains(reprintPipeline("any(tunable{speed=warp})"), "is not one of: slow fast"));
  std::string deep;
  for (int i = 0; i < 1000; ++i)
    deep += "any(";
  CHECK(contains(reprintPipeline(deep), "nest too deeply"));
}
