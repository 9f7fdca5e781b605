#include "Printed.h"

#include "minir/IR/TypeUtilities.h"

using namespace minir;

namespace {
struct RecordType : TypeBase<RecordType, StringRef, ArrayRef<Type>> {
  using Base::Base;
  static constexpr StringRef name = "test.record";
};
struct UnionType : TypeBase<UnionType, StringRef, ArrayRef<Type>> {
  using Base::Base;
  static constexpr StringRef name = "test.union";
};
constexpr int64_t kDynamic = ShapedType::kDynamic;
} // namespace

TEST_CASE("equal types are one object, also after the table has grown", "[data]") {
  MLIRContext context;
  Type f32 = Float32Type::get(&context);
  SmallVector<Type> types;
  for (int64_t size = 0; size < 5000; ++size)
    types.push_back(RankedTensorType::get({size, 2}, f32));
  int64_t numFound = 0;
  for (int64_t size = 0; size < 5000; ++size)
    numFound += types[size] == RankedTensorType::get({size, 2}, f32) &&
                cast<ShapedType>(types[size]).getDimSize(0) == size;
  CHECK(numFound == 5000);
  CHECK(VectorType::get({1, 2}, f32) != types[1]);
  CHECK(IntegerType::get(&context, 8) != IntegerType::get(&context, 8, IntegerType::Unsigned));
  CHECK(FunctionType::get(&context, {f32}, {}) != FunctionType::get(&context, {}, {f32}));
}

TEST_CASE("a dialect's type owns copies of its parameters", "[data]") {
  MLIRContext context;
  Type f32 = Float32Type::get(&context), index = IndexType::get(&context);
  std::string label = "point";
  SmallVector<Type> members = {f32, index};
  Type record = RecordType::get(&context, label, members);
  label = "other";
  members[0] = index;

  CHECK(record == RecordType::get(&context, "point", {f32, index}));
  CHECK(record != UnionType::get(&context, "point", {f32, index}));
  CHECK(!isa<UnionType, ShapedType>(record));
  CHECK(cast<RecordType>(record).getParam<0>().str() == "point");
  CHECK(cast<RecordType>(record).getParam<1>()[0] == f32);
}

TEST_CASE("counting elements notices dynamic sizes and overflow", "[data]") {
  const int64_t huge = int64_t(1) << 40;
  CHECK(ShapedType::tryGetNumElements({}) == 1);
  CHECK(ShapedType::tryGetNumElements({2, 3}) == 6);
  CHECK(!ShapedType::tryGetNumElements({2, kDynamic}));
  CHECK(!ShapedType::tryGetNumElements({huge, huge}));
  CHECK(ShapedType::tryGetNumElements({huge, huge, 0}) == 0);
}

TEST_CASE("cloning a shaped type keeps its encoding or memory space", "[data]") {
  MLIRContext context;
  Builder b(&context);
  Type f32 = b.getF32Type();
  CHECK(printed(RankedTensorType::get({4}, f32, b.getStringAttr("e")).clone({kDynamic, 2})) ==
        "tensor<?x2xf32, \"e\">");
  CHECK(printed(UnrankedTensorType::get(f32).clone(b.getI8Type())) == "tensor<*xi8>");
  CHECK(printed(UnrankedMemRefType::get(f32, b.getI64IntegerAttr(1)).clone({3})) == "memref<3xf32, 1>");
  CHECK(MemRefType::get({3}, f32, b.getDimIdentityMap(), b.getI64IntegerAttr(0)) ==
        MemRefType::get({3}, f32));
}

TEST_CASE("a linear memref layout has strides", "[data]") {
  MLIRContext context;
  Builder b(&context);
  AffineExpr d0 = b.getAffineDimExpr(0), d1 = b.getAffineDimExpr(1), s0 = b.getAffineSymbolExpr(0);
  SmallVector<int64_t> strides;
  int64_t offset = -1;
  auto findStrides = [&](AffineMap layout) {
    return succeeded(MemRefType::get({2, 5}, b.getF32Type(), layout).getStridesAndOffset(strides, offset));
  };
  REQUIRE(findStrides(AffineMap()));
  CHECK((strides == SmallVector<int64_t>{5, 1} && offset == 0));
  REQUIRE(findStrides(AffineMap::get(2, 1, d0 * s0 + d1 * 2 + 7)));
  CHECK((strides == SmallVector<int64_t>{kDynamic, 2} && offset == 7));
  CHECK(!findStrides(AffineMap::get(2, 0, d0.floorDiv(2) + d1)));
}

TEST_CASE("shapes are compatible only if all of them could be one shape", "[data]") {
  MLIRContext context;
  Type f32 = Float32Type::get(&context), unranked = UnrankedTensorType::get(f32);
  Type two = RankedTensorType::get({2}, f32), three = RankedTensorType::get({3}, f32),
       any = RankedTensorType::get({kDynamic}, f32);
  CHECK(succeeded(verifyCompatibleShapes({any, two, unranked})));
  CHECK(failed(verifyCompatibleShapes({any, two, any, three})));
  CHECK(failed(verifyCompatibleShapes({any, f32})));
  CHECK(failed(verifyCompatibleShape(any, RankedTensorType::get({}, f32))));
}
