// The inliner on call graphs that are too large to write out.
#include "Catch.h"
#include "minir/Testing.h"

using namespace minir::testing;

/// @f0 calls @f1 and so on. `link` is a body that calls NEXT.
static std::string makeChain(int length, const std::string &link) {
  std::string text;
  for (int i = 0; i <= length; ++i) {
    std::string body = i == length ? "%r = arith.muli %x, %x : i32\nreturn %r : i32" : link;
    for (size_t at; (at = body.find("NEXT")) != body.npos;)
      body.replace(at, 4, "@f" + std::to_string(i + 1));
    text += std::string("func.func ") + (i ? "private" : "") + " @f" + std::to_string(i) +
            "(%x: i32, %c: i1) -> i32 {\n" + body + "\n}\n";
  }
  return text;
}

TEST_CASE("a long chain of calls becomes one function", "[inline]") {
  Outcome outcome = rewrite(makeChain(3000, R"(%y = arith.muli %x, %x : i32
    %r = call NEXT(%y, %c) : (i32, i1) -> i32
    return %r : i32)"),
                            "inline");
  CHECK(contains(outcome.text, "return %3000 : i32"));
  CHECK(!contains(outcome.text, "private"));
}

TEST_CASE("a call tree that would explode is inlined up to a budget", "[inline]") {
  Outcome outcome = rewrite(makeChain(60, R"(%y = call NEXT(%x, %c) : (i32, i1) -> i32
    %r = call NEXT(%y, %c) : (i32, i1) -> i32
    return %r : i32)"),
                            "inline{default-pipeline=}");
  CHECK(outcome.succeeded);
  CHECK(contains(outcome.diagnostics, "would grow too much"));
  CHECK(outcome.text.size() < 10'000'000);
}

TEST_CASE("inlining does not nest regions deeper than they can be read", "[inline]") {
  Outcome outcome = rewrite(makeChain(1100, R"(%r = scf.execute_region -> i32 {
      %y = func.call NEXT(%x, %c) : (i32, i1) -> i32
      scf.yield %y : i32
    }
    return %r : i32)"),
                            "inline{default-pipeline=}");
  CHECK(contains(outcome.text, "call @f"));
  CHECK(ir(outcome.text).succeeded);
}

TEST_CASE("the inliner reports a pipeline that does not parse", "[inline]") {
  CHECK(rewrite("", "inline{default-pipeline=no-such-pass}").failedWith("no-such-pass"));
}
