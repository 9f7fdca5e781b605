// The syntax-string language and the naming of values, on a dialect made for the purpose.
#include "Catch.h"

#include "minir/IR/OpImplementation.h"
#include "minir/IR/OpPrintingFlags.h"
#include "minir/Parser/Parser.h"

using namespace minir;

namespace syntax_test {

enum class Color { red, green };
const EnumInfo &getEnumInfo(Color) {
  static constexpr EnumCase cases[] = {{"red", 0}, {"green", 1}};
  static const EnumInfo info = {"s", "color", cases};
  return info;
}

struct BoxType : TypeBase<BoxType, Type> {
  using Base::Base;
  static constexpr StringRef name = "s.box";
};

struct AttrsOp : Op<AttrsOp, "s.attrs"> {
  using Op::Op;
  MINIR_FIELDS((Attr, Bare, IntEnumAttr<Color>), (DefaultAttr, Angled, EnumAttr<Color>),
               (OptionalAttr, Fast, UnitAttr), (Attr, Order, DenseI64ArrayAttr),
               (OptionalAttr, Count, I64Attr), (OptionalAttr, Other, StringAttr));
  static constexpr auto syntax =
      "$bare (`color` `` $angled^)? (`fast` $fast^):(`slow`)? $order (`x` $count^)? attr-dict-with-keyword";
};

struct SliceOp : Op<SliceOp, "s.slice", AttrSizedOperandSegments> {
  using Op::Op;
  MINIR_FIELDS((Operand, Source, Type), (Operands, Sizes, IndexType), (OptionalOperand, Mask, I1),
               (Attr, StaticSizes, DenseI64ArrayAttr), (Result, Result, Type));
  static constexpr auto syntax =
      "$source `` custom<DynamicIndexList>($sizes, $static_sizes) (`if` $mask^)? attr-dict `:` type($source)";
  static Type inferResultType(Adaptor adaptor) { return adaptor.getSource().getType(); }
};

struct ScopeOp : Op<ScopeOp, "s.scope", NoTerminator> {
  using Op::Op;
  MINIR_FIELDS((Operands, Inputs, Type), (Results, Outputs, Type), (Region, First, void),
               (Region, Second, void));
  static constexpr auto syntax =
      "`(` operands `)` attr-dict `:` functional-type(operands, results) $first (`else` $second^)?";
};

/// Its last result is named after its attribute.
struct NamedOp : Op<NamedOp, "s.named"> {
  using Op::Op;
  MINIR_FIELDS((Attr, Hint, StringAttr), (Results, Outputs, Type));
  static constexpr auto syntax = "$hint attr-dict `:` type($outputs)";
  void getAsmResultNames(OpAsmSetValueNameFn setName) { setName(getOutputs().back(), getHint()); }
};

/// A dictionary after `over` can only be `$first`, and one after `by` might be attr-dict.
struct AnyOp : Op<AnyOp, "s.any"> {
  using Op::Op;
  MINIR_FIELDS((OptionalAttr, First, Attribute), (OptionalAttr, Count, I64Attr),
               (OptionalAttr, Last, Attribute));
  static constexpr auto syntax = "`over` ($first^)? (`x` $count^)? `by` ($last^)? attr-dict";
};

struct SyntaxDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "s"; }
  explicit SyntaxDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<SyntaxDialect>()) {
    addOperations<AttrsOp, SliceOp, ScopeOp, NamedOp, AnyOp>();
    addEnums<Color>();
  }
  Type parseType(AsmParser &parser) const override {
    Type content;
    if (parser.parseKeyword("box") || parser.parseLess() || parser.parseType(content) ||
        parser.parseGreater())
      return {};
    return BoxType::get(getContext(), content);
  }
  void printType(Type type, AsmPrinter &p) const override {
    p << "box<" << cast<BoxType>(type).getParam<0>() << '>';
  }
};

/// Each op of `text` printed on its own, or the error.
std::string reprint(StringRef text, OpPrintingFlags flags = {}) {
  MLIRContext context;
  context.loadDialect<SyntaxDialect>();
  std::string result;
  raw_string_ostream os(result);
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) { os << diagnostic; });
  if (OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context))
    for (Operation &op : *module->getBody())
      op.print(os << (result.empty() ? "" : "\n"), flags);
  return result;
}

TEST_CASE("each element of a syntax string round-trips, also by way of the generic form", "[syntax]") {
  std::string text = GENERATE(as<std::string>(), "s.attrs red slow []",
                              "s.attrs green color<green> fast [2, -1] x 3 attributes {other = \"o\", z}",
                              "%0 = s.slice %1#2[%1#0, 4] if %1#1 : !s.box<f32>\n%1:3 = s.scope() : () -> "
                              "(index, i1, !s.box<f32>) {\n}",
                              "%0 = s.scope(%0) {a} : (i1) -> i1 {\n} else {\n  s.attrs red slow []\n}");
  CHECK(reprint(text) == text);
  CHECK(reprint(reprint(text, OpPrintingFlags().printGenericOpForm())) == text);
}

TEST_CASE("a dictionary starts an optional group unless attr-dict might stand there", "[syntax]") {
  for (const char *text : {"s.any over {a} x 2 by", "s.any over {a} by {b}", "s.any over by 1 : i8",
                           "\"s.any\"() <{last = {a}}> : () -> ()"})
    CHECK(reprint(text) == text);
}

TEST_CASE("a default attribute is left out", "[syntax]") {
  CHECK(reprint("s.attrs red color<red> slow []") == "s.attrs red slow []");
}

TEST_CASE("a syntax string explains what it expected", "[syntax]") {
  CHECK(reprint("s.attrs blue") == "expected one of [red, green], but found 'blue'");
  CHECK(reprint("s.attrs red []") == "expected 'slow', but found '['");
  CHECK(reprint("s.attrs red slow [] attributes {bare = 1}") ==
        "duplicate key 'bare' in dictionary attribute");
  CHECK(contains(reprint("s.scope(%x) : () -> () {}"), "got 1 operands and 0 types"));
}

TEST_CASE("suggested names are made valid and distinct", "[syntax]") {
  CHECK(
      reprint(
          R"(s.named "x" : i1  s.named "x" : i1  s.named "x_0" : i1  s.named "1 a+" : i1  s.named "y" : i1, i1, i1)") ==
      R"(%x = s.named "x" : i1
%x_0 = s.named "x" : i1
%x_0_1 = s.named "x_0" : i1
%_1_a2B = s.named "1 a+" : i1
%0:2, %y = s.named "y" : i1, i1, i1)");
}

TEST_CASE("invalid IR prints in generic form", "[syntax]") {
  MLIRContext context;
  context.loadDialect<SyntaxDialect>();
  OwningOpRef<Operation *> op = parseSourceString("s.attrs red slow []", &context);
  op->removeAttr("order");
  std::string text;
  raw_string_ostream(text) << **op;
  CHECK(text == "\"s.attrs\"() <{angled = #s.color<red>, bare = 0 : i64}> : () -> ()");
}

} // namespace syntax_test
