// What a trace records. web/tests has the tests of the page itself.
#include "minir/Trace/RewriteTrace.h"

#include "Rewrite/TestOps.h"
#include "minir/Parser/Parser.h"

namespace rewrite_trace_test {
using namespace test_ops;

/// The JSON of each step after the input.
std::vector<std::string> record(StringRef text, function_ref<void(ModuleOp)> action) {
  std::string page;
  transform(text, [&](ModuleOp module) {
    RewriteTrace trace(module);
    action(module);
    raw_string_ostream os(page);
    trace.writeHTML(os, "test");
  });
  std::vector<std::string> steps;
  for (StringRef rest = page; !rest.empty(); rest = rest.split('\n').second)
    if (rest.starts_with("{\"name\":") && !rest.starts_with("{\"name\":\"input\""))
      steps.push_back(rest.split('\n').first.str());
  return steps;
}

template <class Populate> std::vector<std::string> recordPatterns(StringRef text, Populate populate) {
  return record(text, [&](ModuleOp module) {
    RewritePatternSet patterns(module.getContext());
    populate(patterns);
    (void)applyPatternsGreedily(module, std::move(patterns));
  });
}

TEST_CASE("a step stores what it changed, however large the IR", "[trace]") {
  std::string text = R"(%0 = "t.a"() : () -> i32  "t.user"(%0) : (i32) -> ())";
  for (int i = 0; i < 500; ++i)
    text += R"( "t.bystander"() : () -> i32)";
  auto steps = recordPatterns(text, on("Rename", "t.a", renameTo("t.b")));
  REQUIRE(steps.size() == 1);
  CHECK(steps[0].starts_with(R"({"name":"Rename","pass":"","root":2,"ops":{"2":null,)"));
  CHECK(contains(steps[0], R"(\"t.user\"(%501))"));
  CHECK_FALSE(contains(steps[0], "bystander"));
}

TEST_CASE("clones and replacements are recorded, with or without a rewriter", "[trace]") {
  auto steps = record(R"(%0 = "t.a"() : () -> i32  "t.user"(%0) : (i32) -> ())", [](ModuleOp module) {
    Operation *original = &module.getBody()->front(), *between = original->clone();
    Operation *copy = between->clone();
    between->destroy();
    module.getBody()->push_front(copy);
    original->replaceAllUsesWith(copy);
    original->erase();
  });
  REQUIRE(steps.size() == 1);
  CHECK(contains(steps[0], R"("copies":[[2,4]],"replacements":[[2,4]])"));
}

TEST_CASE("a copy that never enters the IR is no step", "[trace]") {
  CHECK(record(R"("t.a"() : () -> ())", [](ModuleOp module) { module.clone().erase(); }).empty());
}

TEST_CASE("an op has its lines and its name, also if the IR has changed since it was read", "[trace]") {
  StringRef text =
      "\"t.first\"() : () -> ()\n%a = \"t.a\"()\n : () -> i32\n%b = \"t.b\"() : () -> i32 loc(\"f\":1:1)";
  MLIRContext context;
  context.allowUnregisteredDialects();
  auto module = parseSourceString<ModuleOp>(text, &context, "f");
  REQUIRE(module);
  auto writePage = [&] {
    std::string page;
    raw_string_ostream os(page);
    RewriteTrace(*module, "f", text).writeHTML(os, "f");
    return page;
  };
  CHECK(contains(writePage(), R"("4":{"line":4,"lastLine":4,"name":"%b","location":"f:1:1"})"));
  module->getBody()->front().erase();
  CHECK(contains(writePage(), R"("2":{"line":2,"lastLine":3,"name":"%a"},"3":{"line":0,)"));
}

TEST_CASE("changes outside a driver are a step, the erasure of regions too", "[trace]") {
  auto steps = record(R"("t.outer"() ({ "t.inner"() : () -> () }) : () -> ()  "t.next"() : () -> ())",
                      [](ModuleOp module) { module.getBody()->front().erase(); });
  REQUIRE(steps.size() == 1);
  CHECK(contains(steps[0], R"("name":"changes outside any driver")"));
  CHECK(contains(steps[0], R"("ops":{"2":null,"3":null},"places":{"4":[1,0]})"));
}

TEST_CASE("the step that checked mode rejects is recorded, in generic form", "[trace]") {
  auto steps = recordPatterns(R"(%0 = "t.a"() : () -> i32)", on("Break", "t.a", renameTo("arith.addi")));
  REQUIRE(steps.size() == 1);
  CHECK(contains(steps[0], R"("name":"Break")"));
  CHECK(contains(steps[0], R"(%1 = \"arith.addi\"())"));
}

TEST_CASE("the steps of a runaway beyond the first 50,000 are one", "[trace]") {
  auto steps = record(R"("t.a"() : () -> ())", [](ModuleOp module) {
    module.getContext()->setChecks(MLIRContext::Checks::Off);
    RewritePatternSet patterns(module.getContext());
    on("Again", "t.a", renameTo("t.a"))(patterns);
    LogicalResult result = applyPatternsGreedily(module, std::move(patterns));
    CHECK(failed(result));
  });
  REQUIRE(steps.size() == 50'001);
  CHECK(contains(steps.back(), "all later rewrites"));
  CHECK(steps.back().size() < 300);
}

} // namespace rewrite_trace_test
