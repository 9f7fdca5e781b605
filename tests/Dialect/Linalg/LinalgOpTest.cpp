#include "Catch.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/Linalg/IR/Linalg.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/IR/Verifier.h"
#include "minir/Parser/Parser.h"

using namespace minir;

namespace {

struct LinalgFixture {
  LinalgFixture() { context.loadDialect<func::FuncDialect, linalg::LinalgDialect>(); }

  /// Parses a function with these arguments and ops, and gives its first op.
  Operation *parse(const std::string &arguments, const std::string &ops = "") {
    module =
        parseSourceString<ModuleOp>("func.func @f(" + arguments + ") {\n" + ops + "\nreturn }", &context);
    REQUIRE(module);
    return &cast<func::FuncOp>(&module->getBody()->front()).front().front();
  }

  /// A generic with loops i and j that copies from a tensor of shape `in`, indexed [i, j].
  linalg::LinalgOp parseCopy(const std::string &in, const std::string &out, const std::string &outIndices) {
    std::string inType = "tensor<" + in + "xf32>", outType = "tensor<" + out + "xf32>";
    return cast<linalg::LinalgOp>(parse(
        "%a: " + inType + ", %b: " + outType,
        "linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (" + outIndices +
            ")>], iterator_types = [\"parallel\", \"reduction\"]} ins(%a : " + inType +
            ") outs(%b : " + outType + ") { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> " + outType));
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
};

} // namespace

TEST_CASE_METHOD(LinalgFixture, "an init is fully written only if that is certain", "[linalg]") {
  auto isWritten = [](linalg::LinalgOp op) { return op.isInitFullyWritten(op.getDpsInitOperand(0)); };
  CHECK(isWritten(parseCopy("?x?", "?x?", "j, i")));
  CHECK(isWritten(parseCopy("?x3", "?", "i")));
  CHECK(isWritten(parseCopy("2x3", "2x1", "i, 0")));
  CHECK_FALSE(isWritten(parseCopy("2x3", "2x2", "i, 0")));
  CHECK_FALSE(isWritten(parseCopy("2x3", "2x2", "i, i")));
  CHECK_FALSE(isWritten(parseCopy("2x3", "4", "i * 2")));
  CHECK_FALSE(isWritten(parseCopy("2x0", "2", "i")));
  CHECK_FALSE(isWritten(parseCopy("2x?", "2", "i")));
}

TEST_CASE_METHOD(LinalgFixture, "an operand can be dropped if the others give every extent", "[linalg]") {
  linalg::LinalgOp op = parseCopy("2x3", "2", "i");
  OpOperand *input = op.getDpsInputOperand(0), *init = op.getDpsInitOperand(0);
  CHECK(op.canOpOperandsBeDropped({init}));
  CHECK_FALSE(op.canOpOperandsBeDropped({input}));
  CHECK_FALSE(op.canOpOperandsBeDropped({init, input}));
}

TEST_CASE_METHOD(LinalgFixture, "a named op answers like a generic", "[linalg]") {
  auto op = cast<linalg::LinalgOp>(
      parse("%a: memref<?x3xf32>, %b: memref<3x4xf32>, %c: memref<2x4xf32>",
            "linalg.matmul ins(%a, %b : memref<?x3xf32>, memref<3x4xf32>) outs(%c : memref<2x4xf32>)"));
  CHECK(op.hasPureBufferSemantics());
  CHECK_FALSE(op.hasPureTensorSemantics());
  CHECK_FALSE(op.hasIndexSemantics());
  CHECK(op.getNumParallelLoops() == 2);
  CHECK(op.isInitTensor(op.getDpsInitOperand(0)));
  SmallVector<OpOperand *> inputs = op.getDpsInputOperands();
  CHECK(inputs.size() == 2);
  CHECK((op.getStaticLoopRanges() == SmallVector<int64_t, 4>{ShapedType::kDynamic, 4, 3}));
  CHECK_FALSE(wouldOpBeTriviallyDead(op));

  OpBuilder builder(op);
  SmallVector<Range, 4> ranges = op.createLoopRanges(builder, op.getLoc());
  CHECK(cast<Value>(ranges[0].size).getDefiningOp()->getName().getStringRef().str() == "memref.dim");
  CHECK(isConstantIntValue(ranges[2].size, 3));
}

TEST_CASE_METHOD(LinalgFixture, "builders make valid ops with their bodies", "[linalg]") {
  Operation *end = parse("%a: tensor<2x2xf32>, %row: tensor<2xf32>, %n: i8");
  Value a = end->getBlock()->getArgument(0), row = end->getBlock()->getArgument(1),
        n = end->getBlock()->getArgument(2);
  OpBuilder builder(end);
  Location loc = end->getLoc();
  auto add = [](OpBuilder &builder, Location loc, ValueRange arguments) {
    Value sum = builder.create<arith::AddFOp>(loc, arguments[0], arguments[1]);
    builder.create<linalg::YieldOp>(loc, sum);
  };
  SmallVector<AffineMap> maps(2, builder.getMultiDimIdentityMap(2));
  SmallVector<utils::IteratorType> iterators(2, utils::IteratorType::parallel);

  auto fill = builder.create<linalg::FillOp>(loc, n, a);
  builder.create<linalg::MatmulOp>(loc, a.getType(), ValueRange{a, a}, fill.result());
  builder.create<linalg::AddOp>(loc, ValueRange{a, a}, ValueRange{a});
  builder.create<linalg::MapOp>(loc, ValueRange{a, a}, a, add);
  builder.create<linalg::ReduceOp>(loc, a, row, ArrayRef<int64_t>{1}, add);
  builder.create<linalg::TransposeOp>(loc, a, a, ArrayRef<int64_t>{1, 0});
  builder.create<linalg::BroadcastOp>(loc, row, a, ArrayRef<int64_t>{0});
  auto generic = builder.create<linalg::GenericOp>(loc, a.getType(), a, a, maps, iterators, add);
  builder.setInsertionPointToStart(generic.getBody());
  builder.create<linalg::IndexOp>(loc, 1);

  CHECK(succeeded(verify(*module)));
  CHECK(isa<arith::SIToFPOp>(&fill.getBody()->front()));
  CHECK(generic.hasIndexSemantics());
}
