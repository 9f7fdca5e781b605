// What --convert-arith-to-emitc refuses, and why.
#include "Catch.h"
#include "minir/Testing.h"

TEST_CASE("arith ops that C has no counterpart for are refused with a reason", "[emitc]") {
  auto lower = [](const std::string &op) {
    return minir::testing::rewrite("func.func @f(%p: i1, %i: i7, %x: f64, %v: vector<2xf32>) { %r = " + op +
                                       " return }",
                                   "convert-arith-to-emitc");
  };
  CHECK(lower("arith.addi %p, %p : i1").failedWith("C's bool does not behave"));
  CHECK(lower("arith.muli %i, %i : i7").failedWith("C cannot do this to 'i7'"));
  CHECK(lower("arith.addf %v, %v : vector<2xf32>").failedWith("C cannot do this to 'vector<2xf32>'"));
  CHECK(lower("arith.truncf %x upward : f64 to f32").failedWith("cannot choose its rounding"));
  CHECK(lower("arith.remf %x, %x : f64").failedWith("there is no pattern for it"));
}
