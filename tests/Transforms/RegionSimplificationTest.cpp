// What the greedy driver does to blocks at each level.
#include "Catch.h"
#include "minir/Testing.h"

namespace region_simplification_test {
using namespace minir;
using namespace minir::testing;
using Level = GreedySimplifyRegionLevel;

Outcome simplify(StringRef text, Level level) {
  return rewrite(text, GreedyRewriteConfig().setRegionSimplificationLevel(level));
}

TEST_CASE("unreachable blocks go at every level", "[greedy]") {
  Level level = GENERATE(Level::Disabled, Level::Normal, Level::Aggressive);
  CHECK(simplify(R"(func.func @f() {
    return
  ^first:
    %0 = "t.effect"() : () -> i32
    cf.br ^second
  ^second:
    "t.effect"(%0) : (i32) -> ()
    cf.br ^first
  })",
                 level) == ir("func.func @f() { return }"));
}

TEST_CASE("values that feed only each other go from the normal level on", "[greedy]") {
  const char *text = R"(func.func @f(%x: i32, %p: i1) {
    cf.br ^loop(%x : i32)
  ^loop(%sum: i32):
    %next = arith.addi %sum, %x : i32
    cf.cond_br %p, ^loop(%next : i32), ^exit
  ^exit:
    return
  })";
  CHECK(simplify(text, Level::Disabled) == ir(text));
  CHECK(simplify(text, Level::Normal) == ir(R"(func.func @f(%x: i32, %p: i1) {
    cf.br ^loop
  ^loop:
    cf.cond_br %p, ^loop, ^exit
  ^exit:
    return
  })"));
}

TEST_CASE("blocks that differ only in operands merge at the aggressive level", "[greedy]") {
  const char *text = R"(func.func @f(%x: i32, %y: i32, %p: i1) -> i32 {
    cf.cond_br %p, ^left, ^right
  ^left:
    %0 = arith.subi %x, %y : i32
    return %0 : i32
  ^right:
    %1 = arith.subi %y, %x : i32
    return %1 : i32
  })";
  CHECK(simplify(text, Level::Normal) == ir(text));
  CHECK(simplify(text, Level::Aggressive) == ir(R"(func.func @f(%x: i32, %y: i32, %p: i1) -> i32 {
    cf.cond_br %p, ^both(%x, %y : i32, i32), ^both(%y, %x : i32, i32)
  ^both(%a: i32, %b: i32):
    %0 = arith.subi %a, %b : i32
    return %0 : i32
  })"));
}

TEST_CASE("blocks that differ in an op or an attribute stay apart", "[greedy]") {
  const char *text = R"(func.func @f(%p: i1, %q: i1) {
    cf.cond_br %p, ^one, ^fork
  ^fork:
    cf.cond_br %q, ^two, ^three
  ^one:
    "t.a"() {n = 1} : () -> ()
    return
  ^two:
    "t.a"() {n = 2} : () -> ()
    return
  ^three:
    "t.b"() {n = 1} : () -> ()
    return
  })";
  CHECK(simplify(text, Level::Aggressive) == ir(text));
}

TEST_CASE("an argument that always gets one value goes at the aggressive level", "[greedy]") {
  const char *text = R"(func.func @f(%x: i32, %y: i32, %p: i1) -> (i32, i32) {
    cf.cond_br %p, ^end(%x, %x : i32, i32), ^end(%x, %y : i32, i32)
  ^end(%same: i32, %either: i32):
    return %same, %either : i32, i32
  })";
  CHECK(simplify(text, Level::Normal) == ir(text));
  CHECK(simplify(text, Level::Aggressive) == ir(R"(func.func @f(%x: i32, %y: i32, %p: i1) -> (i32, i32) {
    cf.cond_br %p, ^end(%x : i32), ^end(%y : i32)
  ^end(%either: i32):
    return %x, %either : i32, i32
  })"));
}

} // namespace region_simplification_test
