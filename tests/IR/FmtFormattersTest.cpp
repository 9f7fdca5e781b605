// fmt prints the IR as a stream does.
#include "minir/FmtFormatters.h"

#include "Catch.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/Parser/Parser.h"

TEST_CASE("fmt takes types, attributes, values, ops, locations and maps", "[ir]") {
  using namespace minir;
  MLIRContext context;
  context.allowUnregisteredDialects();
  auto module =
      parseSourceString<ModuleOp>(R"(%0 = "t.a"() {n = 1} : () -> tensor<2xf32> loc("here"))", &context);
  Operation &op = module->getBody()->front();
  auto type = cast<RankedTensorType>(op.getResult(0).getType());
  CHECK(fmt::format("{} {:>5} {}", type, type.getElementType(), op.getAttr("n")) ==
        "tensor<2xf32>   f32 1 : i64");
  CHECK(fmt::format("{}", op) == R"(%0 = "t.a"() {n = 1 : i64} : () -> tensor<2xf32>)");
  CHECK(fmt::format("{}", op.getResult(0)) == fmt::format("{}", op));
  CHECK(fmt::format("{:.6} {} {}", *module, op.getName(), op.getLoc()) == R"(module t.a loc("here"))");
  CHECK(fmt::format("{}", AffineMap::getMultiDimIdentityMap(1, &context)) == "(d0) -> (d0)");
}
