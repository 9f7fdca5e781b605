// Files as editors save them, and files that are absurd: each reads like a clean one or gets a located error.
#include "Catch.h"

#include "minir/IR/OpPrintingFlags.h"
#include "minir/IR/Verifier.h"
#include "minir/Parser/Parser.h"

using namespace minir;
using namespace std::string_literals;

namespace {

/// The printed module, or the first error as `line:column: message`.
std::string readAndPrint(const std::string &text) {
  MLIRContext context;
  context.allowUnregisteredDialects();
  std::string result;
  raw_string_ostream os(result);
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    auto position = cast<FileLineColLoc>(LocationAttr(diagnostic.getLocation()));
    os << position.getLine() << ':' << position.getColumn() << ": " << diagnostic;
  });
  if (OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context))
    module->print(os);
  return result;
}

std::string repeat(const std::string &text, int count) {
  std::string all;
  while (count--)
    all += text;
  return all;
}

std::string withAttribute(const std::string &value) { return "\"t.op\"() {a = " + value + "} : () -> ()"; }

/// `#a0 = first`, then `count` aliases that each are `next` with the one before in place of `@`.
std::string chainOfAliases(const std::string &first, const std::string &next, int count) {
  std::string text = "#a0 = " + first + "\n";
  for (int i = 1; i <= count; ++i) {
    text += "#a" + std::to_string(i) + " = ";
    for (char c : next)
      text += c == '@' ? "#a" + std::to_string(i - 1) : std::string(1, c);
    text += "\n";
  }
  return text + withAttribute("#a" + std::to_string(count));
}

} // namespace

TEST_CASE("line endings, a byte order mark, tabs and non-ASCII comments change nothing", "[input]") {
  std::string clean = "module {\n  \"t.op\"() {a = \"\\C3\\A9\"} : () -> ()\n}\n";
  CHECK(readAndPrint(clean) == clean);
  CHECK(readAndPrint("// one\r\nmodule {\r\n\"t.op\"() {a = \"é\"} : () -> () // two\r\n}\r\n") == clean);
  CHECK(readAndPrint("// one\rmodule {\r\"t.op\"() {a = \"é\"} : () -> ()\r}") == clean);
  CHECK(readAndPrint("\xEF\xBB\xBF" + clean) == clean);
  CHECK(readAndPrint("\t\"t.op\"()\t{a = \"é\"} : () -> () // 融合, and no final newline") == clean);
  CHECK(readAndPrint("") == "module {\n}\n");
}

TEST_CASE("positions are the same after CRLF and a byte order mark", "[input]") {
  CHECK(readAndPrint("\xEF\xBB\xBF  ;") == "1:3: unexpected character");
  CHECK(readAndPrint("\x1B[1m").starts_with("1:1: unexpected control character"));
  CHECK(readAndPrint("\r\n\r\n  ;") == "3:3: unexpected character");
}

TEST_CASE("other encodings and bytecode are named", "[input]") {
  CHECK(contains(readAndPrint("\xFF\xFEm\0o\0"s), "1:1: this is UTF-16"));
  CHECK(contains(readAndPrint("\xFE\xFF\0m\0o"s), "1:1: this is UTF-16"));
  CHECK(contains(readAndPrint("m\0o\0"s), "1:1: this is UTF-16"));
  CHECK(contains(readAndPrint("\n#a = \"caf\xE9\""), "2:10: this byte is not valid UTF-8"));
  CHECK(contains(readAndPrint("// cut short \xE2\x82"), "1:14: this byte is not valid UTF-8"));
  CHECK(contains(readAndPrint("ML\xEFR\x0DMLIR21"), "1:1: this is MLIR bytecode"));
  CHECK(contains(readAndPrint("module {}\0"s), "1:10: unexpected NUL"));
}

TEST_CASE("regions nest up to the limit", "[input]") {
  auto nest = [](int depth) { return readAndPrint(repeat("module {\n", depth) + repeat("}", depth)); };
  CHECK(StringRef(nest(kMaxRegionDepth - 1)).count('{') == kMaxRegionDepth - 1);
  CHECK(nest(200000) == "1001:8: regions are nested more than 1000 deep");
  CHECK(contains(readAndPrint(repeat("\"t.op\"() ({", 200000)), "regions are nested more than 1000 deep"));
}

TEST_CASE("types, attributes, locations and expressions nest up to the limit", "[input]") {
  struct Nesting {
    std::string before, open, core, close, after;
  };
  auto nesting = GENERATE(Nesting{"", "[", "1", "]", ""}, Nesting{"", "{a = ", "1", "}", ""},
                          Nesting{"", "tuple<", "i1", ">", ""}, Nesting{"", "() -> (", "i1", ")", ""},
                          Nesting{"loc(", "\"name\"(", "unknown", ")", ")"},
                          Nesting{"loc(", "callsite(unknown at ", "unknown", ")", ")"},
                          Nesting{"affine_map<(d) -> (", "(", "d", ")", ")>"},
                          Nesting{"affine_map<(d) -> (", "- ", "d", "", ")>"},
                          Nesting{"affine_map<(d, e)[s] -> (", "", "d", " floordiv s", ")>"},
                          Nesting{"affine_map<(d, e) -> (", "", "d", " + e mod 2 + d mod 3", ")>"});
  auto nest = [&](int depth) {
    return readAndPrint(withAttribute(nesting.before + repeat(nesting.open, depth) + nesting.core +
                                      repeat(nesting.close, depth) + nesting.after));
  };
  INFO(nesting.open << nesting.close);
  CHECK(contains(nest(200), "module {"));
  CHECK(contains(nest(200000), "nested more than 500 deep"));
}

TEST_CASE("the brackets of a dense literal count as nesting", "[input]") {
  CHECK(contains(readAndPrint(withAttribute("dense<" + repeat("[", 200000))), "nested more than 500 deep"));
}

TEST_CASE("nesting counts through aliases", "[input]") {
  CHECK(contains(readAndPrint(chainOfAliases("1", "[@]", 400)), repeat("[", 400) + "1]"));
  CHECK(contains(readAndPrint(chainOfAliases("1", "[@]", 2000)), "nested more than 500 deep"));
  CHECK(contains(readAndPrint(chainOfAliases("loc(unknown)", "loc(\"n\"(@))", 2000)),
                 "nested more than 500 deep"));
  CHECK(contains(readAndPrint(chainOfAliases("1", "@", 2000)), "{a = 1 : i64}"));
}

TEST_CASE("aliases that double and double are refused", "[input]") {
  CHECK(contains(readAndPrint(chainOfAliases("1", "[@, @]", 100)), "more than 16 MiB"));
  CHECK(contains(readAndPrint(chainOfAliases("1", "{a = @, b = @}", 100)), "more than 16 MiB"));
  CHECK(
      contains(readAndPrint(chainOfAliases("loc(\"n\")", "loc(callsite(@ at @))", 100)), "more than 16 MiB"));
}

TEST_CASE("counts that overflow are refused, and a huge splat is not expanded", "[input]") {
  CHECK(contains(readAndPrint(withAttribute("dense<1> : tensor<4294967296x4294967296xi8>")), "overflows"));
  CHECK(contains(readAndPrint(withAttribute("tensor<9223372036854775808xi8>")), "does not fit in 63 bits"));
  CHECK(contains(readAndPrint(withAttribute("dense<\"0xFF\"> : tensor<4611686018427387904xi1>")),
                 "dense<true>"));
  CHECK(contains(readAndPrint(withAttribute("dense<1.5> : tensor<4611686018427387904xf64>")),
                 "dense<1.500000e+00>"));
  CHECK(
      contains(readAndPrint(withAttribute("dense<\"0x0000000000000000\"> : tensor<4611686018427387906xi32>")),
               "wrong size"));
}

TEST_CASE("absurd result counts and numbers are refused", "[input]") {
  CHECK(contains(readAndPrint("%x:99999999999999999999 = \"t.op\"() : () -> i1"),
                 "1:4: a name stands for at least 1"));
  CHECK(contains(readAndPrint("%x:2147483647, %y:2147483647, %z:3 = \"t.op\"() : () -> i1"),
                 "provided 4294967297 to bind"));
  CHECK(contains(readAndPrint("\"t.op\"(%x#4000000000) : (i1) -> ()"), "undeclared SSA value"));
  CHECK(contains(readAndPrint("\"t.op\"(%x#4294967296) : (i1) -> ()"), "invalid SSA value result number"));
}

TEST_CASE("a text cut short anywhere gets an error", "[input]") {
  std::string text = R"(module { "t.op"(%y) <{p = dense<[(1, 2)]> : tensor<1xcomplex<i8>>}> ({
    ^a(%x: !t.type<"s"> loc(#l)): "t.br"(%x)[^b] : (!t.type<"s">) -> ()
    ^b: "t.br"() {m = affine_map<(d) -> (d + 1)>} : () -> () }) : (i1) -> () })";
  for (size_t length = 1; length < text.size(); ++length)
    CHECK(!contains(readAndPrint(text.substr(0, length)), "module {"));
}

TEST_CASE("a type or an attribute parses on its own", "[input]") {
  MLIRContext context;
  ScopedDiagnosticHandler silence(&context, [](Diagnostic &) {});
  Type f32 = Float32Type::get(&context);
  CHECK(bool(parseType("tensor<2xf32>", &context) == RankedTensorType::get({2}, f32)));
  CHECK(bool(parseAttribute("1.5", &context, f32) == FloatAttr::get(f32, 1.5)));
  CHECK(!parseType("f32 f32", &context));
  CHECK(!parseType("!unregistered.type", &context));
}

TEST_CASE("megabytes of weights round-trip beside aliases", "[input]") {
  std::string text = "#map = affine_map<(d0) -> (d0)>\nmodule {\n  \"t.op\"() {a = dense<\"0x" +
                     repeat("01AB", 600000) + "\"> : tensor<1200000xi8>, b = #map} : () -> ()\n}\n";
  CHECK(bool(readAndPrint(text) == text));
}
