// Tests a pattern with Catch2, with nothing of minir but the core.
#include "dialect.h"

#include <minir/Testing.h>

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_test_macros.hpp>
#else
#include <catch2/catch.hpp>
#endif

using namespace minir::testing;

TEST_CASE("two negations cancel") {
  Outcome outcome = rewrite<LogicDialect>(R"(
    %in = "pin.read"() : () -> i1
    %once = logic.not %in : i1
    %twice = logic.not %once : i1
    "pin.write"(%twice) : (i1) -> ())",
                                          populateLogicPatterns);
  CHECK(outcome == ir(R"(%in = "pin.read"() : () -> i1  "pin.write"(%in) : (i1) -> ())"));
  CHECK(outcome.timesFired("DropDoubleNot") == 1);
}
