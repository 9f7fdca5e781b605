#include "Printed.h"

using namespace minir;

TEST_CASE("an integer attribute wraps to the width of its type", "[data]") {
  MLIRContext context;
  Builder b(&context);
  IntegerAttr allOnes = IntegerAttr::get(b.getI8Type(), 255);
  CHECK(allOnes == IntegerAttr::get(b.getI8Type(), -1));
  CHECK(allOnes.getInt() == -1);
  CHECK(allOnes.getUInt() == 255);
  CHECK(IntegerAttr::get(b.getI1Type(), 1) == b.getBoolAttr(true));
  CHECK(!isa<BoolAttr>(allOnes));
}

TEST_CASE("float attributes round to their type and differ by their bits", "[data]") {
  MLIRContext context;
  Builder b(&context);
  CHECK(FloatAttr::get(b.getF32Type(), 0.1).getValueAsDouble() == double(0.1f));
  CHECK(FloatAttr::get(b.getF16Type(), 1.0).getBits() == 0x3c00);
  CHECK(b.getF64FloatAttr(0.0) != b.getF64FloatAttr(-0.0));
}

TEST_CASE("a dictionary is sorted by name", "[data]") {
  MLIRContext context;
  Builder b(&context);
  NamedAttribute x("x", b.getUnitAttr()), a("a", b.getIndexAttr(1));
  DictionaryAttr dictionary = b.getDictionaryAttr({x, a});
  CHECK(dictionary == b.getDictionaryAttr({a, x}));
  CHECK(dictionary.getAs<IntegerAttr>("a").getInt() == 1);
  CHECK(!dictionary.contains("b"));
}

TEST_CASE("dense elements that are all equal are a splat", "[data]") {
  MLIRContext context;
  Builder b(&context);
  auto type = RankedTensorType::get({3}, b.getI32Type());
  CHECK(DenseElementsAttr::get(type, {7, 7, 7}) == DenseElementsAttr::get(type, 7));
  CHECK(!DenseElementsAttr::get(type, {7, 7, 8}).isSplat());

  auto huge = DenseElementsAttr::get(type.clone({1 << 30, 1 << 30}), 7);
  CHECK(huge.reshape(type.clone({int64_t(1) << 60})).getRawData().size() == 4);
  CHECK(huge.getValues<int32_t>()[SIZE_MAX >> 5] == 7);
}

TEST_CASE("dense elements read back in every form", "[data]") {
  MLIRContext context;
  Builder b(&context);
  auto ints = DenseElementsAttr::get(RankedTensorType::get({2}, b.getI16Type()), ArrayRef<int16_t>{5, -2});
  CHECK(ints.getValues<APInt>()[1].getSExtValue() == -2);
  CHECK(ints.getValues<IntegerAttr>()[0] == b.getI16IntegerAttr(5));

  auto floats = DenseElementsAttr::get(RankedTensorType::get({2}, b.getF32Type()), {1.0f, 2.5f});
  CHECK(floats.getValues<APFloat>()[1].convertToDouble() == 2.5);
  CHECK(floats.bitcast(b.getI32Type()).getValues<int32_t>()[0] == 0x3f800000);

  Attribute number = b.getArrayAttr({b.getF32FloatAttr(1), b.getF32FloatAttr(2)});
  auto complex = DenseElementsAttr::get(RankedTensorType::get({4}, ComplexType::get(b.getF32Type())), number);
  CHECK(complex.getValues<Attribute>()[3] == number);
}

TEST_CASE("the unused bits of raw elements do not count", "[data]") {
  MLIRContext context;
  auto type = RankedTensorType::get({2}, IntegerType::get(&context, 4));
  CHECK(DenseElementsAttr::getFromRawBuffer(type, {char(0xff), char(0x0f)}).isSplat());
  CHECK(!DenseElementsAttr::isValidRawBuffer(type, {'a', 'b', 'c'}));
}

TEST_CASE("resources of one name get distinct keys", "[data]") {
  MLIRContext context;
  CHECK(DenseResourceElementsHandle::create(&context, "w_1").getKey().str() == "w_1");
  auto first = DenseResourceElementsHandle::create(&context, "w"),
       second = DenseResourceElementsHandle::create(&context, "w");
  CHECK(second.getKey().str() == "w_2");
  first.setBlob({'a', 'b'}, 4);
  CHECK(first.getData()[1] == 'b');
  CHECK(!second.hasBlob());
}

TEST_CASE("a distinct attribute equals only itself", "[data]") {
  MLIRContext context;
  Attribute unit = UnitAttr::get(&context);
  CHECK(DistinctAttr::create(unit) != DistinctAttr::create(unit));
}

TEST_CASE("a bitmask is spelled with its widest cases", "[data]") {
  const EnumCase cases[] = {{"none", 0}, {"r", 1}, {"w", 2}, {"x", 4}, {"rw", 3}};
  EnumInfo info = {"test", "access", cases, true};
  CHECK(info.stringify(0) == "none");
  CHECK(info.stringify(5) == "r, x");
  CHECK(info.stringify(7) == "rw, x");
  CHECK(info.symbolize("x") == 4u);
  CHECK(!info.isValid(8));
}

TEST_CASE("an unshared file location equals the uniqued one", "[data]") {
  MLIRContext context;
  StringAttr file = StringAttr::get(&context, "a.mlir");
  Location unshared = FileLineColLoc::getUnshared(file, 3, 7), uniqued = FileLineColLoc::get(file, 3, 7);
  CHECK(unshared == uniqued);
  CHECK(unshared != Location(FileLineColLoc::get(file, 3, 8)));
  CHECK(NameLoc::get(file, unshared) == NameLoc::get(file, uniqued));
  CHECK(FusedLoc::get(&context, {unshared, UnknownLoc::get(&context), uniqued}) == uniqued);
}

TEST_CASE("an unshared file location keeps any file, line and column", "[data]") {
  MLIRContext context;
  auto isKept = [&](const std::string &file, unsigned line, unsigned column) {
    auto loc = FileLineColLoc::getUnshared(StringAttr::get(&context, file), line, column);
    return loc.getFilename().getValue() == file && loc.getLine() == line && loc.getEndLine() == line &&
           loc.getColumn() == column && loc.getEndColumn() == column;
  };
  for (unsigned bit = 0; bit < 32; ++bit) {
    CHECK(isKept("a", 1u << bit, 1));
    CHECK(isKept("b", 1, 1u << bit));
    CHECK(isKept("b", (1u << bit) - 1, (1u << bit) - 1));
  }
  bool allAreKept = true;
  for (int file = 0; file < 5000; ++file)
    allAreKept &= isKept(std::to_string(file), 2, 3);
  CHECK(allAreKept);
}

TEST_CASE("fusing locations flattens them, and a search finds the callee first", "[data]") {
  MLIRContext context;
  Location a = FileLineColLoc::get(&context, "f", 1, 1), b = FileLineColLoc::get(&context, "f", 2, 1);
  Location both = FusedLoc::get(&context, {a, b});
  CHECK(FusedLoc::get(&context, {both, b}) == both);
  CHECK(CallSiteLoc::get(b, both).findInstanceOf<FileLineColLoc>().getLine() == 2);
}
