// What the C says to its compiler about loops.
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
