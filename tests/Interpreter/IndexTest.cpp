// The index and ub dialects, interpreted and compiled.
#include "Interpreter/Running.h"

namespace {

constexpr const char *kIndexProgram = R"(
  func.func @main(%a: index, %b: index) -> (index, index, i1, i8, index, i32) {
    %quotient = index.floordivs %a, %b
    %greater = index.maxu %a, %b
    %less = index.cmp slt(%a, %b)
    %byte = index.casts %a : index to i8
    %bits = index.sizeof
    %poison = ub.poison : i32
    %five = arith.constant 5 : i32
    %chosen = arith.select %less, %five, %poison : i32
    return %quotient, %greater, %less, %byte, %bits, %chosen : index, index, i1, i8, index, i32
  })";

} // namespace

TEST_CASE("index ops compute what their twins do, interpreted and compiled", "[compile]") {
  for (std::string how : {"--seed=0", "--compile"}) {
    CHECK(runProgram(kIndexProgram, {how, "--input=-7", "--input=2"}) ==
          "-4 : index\n-7 : index\ntrue\n-7 : i8\n64 : index\n5 : i32\n");
    CHECK_HAS(runProgram(kIndexProgram, {how, "--input=-7", "--input=0"}), "division by zero");
    CHECK_HAS(runProgram(kIndexProgram, {how, "--input=-9223372036854775808", "--input=-1"}), "overflow");
  }
}

TEST_CASE("returning ub.poison is an error in the interpreter", "[interpreter]") {
  CHECK_HAS(runProgram(kIndexProgram, {"--input=7", "--input=2"}), "poison");
}
