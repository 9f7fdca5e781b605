// Choices in the generated C that change only its speed.
#include "LLVM/Routes.h"

TEST_CASE("only a long loop around a short one is kept from being unrolled", "[emit-c]") {
  auto emitNest = [](const std::string &outer, const std::string &inner) {
    return transformProgram("func.func @f(%m: memref<99x99xf32>, %x: f32) { affine.for %i = 0 to " + outer +
                                " { affine.for %j = 0 to " + inner +
                                " { affine.store %x, %m[%i, %j] : memref<99x99xf32> } } return }",
                            {"--emit-c"});
  };
  CHECK_HAS(emitNest("99", "16"), "  minir_no_unroll\n  for (");
  for (const std::string &code : {emitNest("3", "16"), emitNest("99", "99")})
    CHECK((contains(code, "for (") && !contains(code, "minir_no_unroll")));
}

TEST_CASE("only floats that the machine has get an fma", "[emit-c]") {
  auto write = [](const std::string &type) {
    return "!t = " + type + R"( func.func @f(%a: !t, %b: !t) -> !t {
      %0 = arith.mulf %a, %b : !t
      %1 = arith.addf %0, %b : !t
      return %1 : !t })";
  };
  auto emitSumOfProduct = [&](const std::string &type) {
    return transformProgram(write(type), {"--fast-math", "--emit-c"});
  };
  CHECK_HAS(emitSumOfProduct("f32"), "minir_fmaf(");
  CHECK_HAS(transformProgram(write("f32"), {"--fast-math", "--uplift-to-machine-fma"}), "math.fma");
  std::string narrow = emitSumOfProduct("bf16");
  CHECK((contains(narrow, "minir_bf16") && !contains(narrow, "minir_odd_sum")));
}
