// What the generators refuse, and their documents. The program in Shop/ compiles and runs their C++.
#include "Catch.h"
#include "SourceFiles.h"
#include "TableGen/Generate.h"

#include <random>

/// `text` is on line 2.
static std::string generateInDialect(minir::StringRef flag, const std::string &text) {
  return generateOrFail(
      flag, R"(include "mlir/IR/EnumAttr.td" include "mlir/IR/PatternBase.td" )"
            R"(def D : Dialect { let name = "d"; } )"
            R"(def NegOp : Op<D, "neg"> { let arguments = (ins I32:$x); let results = (outs AnyType); })"
            "\n" +
                text);
}

static void checkRefusals(minir::StringRef flag, const std::string &before,
                          minir::ArrayRef<TableGenCase> cases, const std::string &after = "") {
  for (auto [input, expected] : cases) {
    std::string error = generateInDialect(flag, std::string(before).append(input).append(after));
    INFO(input << " gives " << error);
    CHECK((error.starts_with("input.td:2:") && contains(error, expected)));
  }
}

TEST_CASE("every built-in .td file can be included by itself", "[tblgen]") {
  for (const std::string &file : listSourceFiles("src/TableGen/td/", {".td"})) {
    INFO(file);
    CHECK(generateOrFail("print-records", "include \"" + file + "\"").empty());
  }
}

TEST_CASE("a wrong op is refused at its line", "[tblgen]") {
  checkRefusals("gen-op-decls", R"(def AOp : Op<D, "a"> { )",
                {{"let arguments = (outs I32:$a);", "are written (ins ...)"},
                 {"let arguments = (ins I32:$a, I32:$a);", "has $a twice"},
                 {"let arguments = (ins $a);", "$a needs a constraint"},
                 {"let arguments = (ins I32Attr);", "an attribute needs a name"},
                 {"let results = (outs I32Attr:$a);", "cannot be among the results"},
                 {"let arguments = (ins Variadic<I1>:$a, Optional<I1>:$b);", "AttrSizedOperandSegments"},
                 {"let skipDefaultBuilders = 1;", "needs one of its own"},
                 {"let hasFodler = 1;", "did you mean 'hasFolder'?"},
                 {"let builders = [OpBuilder<(ins), [{ $_bilder; }]>];", "$_bilder stands for nothing"},
                 {R"(let opName = "neg";)", "are both d.neg"}},
                " }");
}

TEST_CASE("a wrong format is refused at its line", "[tblgen]") {
  checkRefusals("gen-op-decls",
                R"(def AOp : Op<D, "a"> { let arguments = (ins AnyType:$in); let assemblyFormat = ")",
                {{"$in `:` type($in)", "lacks attr-dict"},
                 {"attr-dict", "lacks $in"},
                 {"$in attr-dict", "lacks type($in)"},
                 {"$inn attr-dict", "did you mean 'in'?"},
                 {"$in $in", "has $in twice"},
                 {"($in^)? attr-dict", "is always there"},
                 {"($in)? attr-dict", "needs just one anchor"},
                 {"`a b`", "one keyword"},
                 {"tpye", "no directive 'tpye'"}},
                "\"; }");
}

TEST_CASE("a format whose text could be read in two ways is refused", "[tblgen]") {
  checkRefusals(
      "gen-op-decls",
      R"(def AOp : Op<D, "a"> { let arguments = (ins Variadic<I1>:$many, I1:$one); let assemblyFormat = ")",
      {{"$many `,` $one attr-dict", "could not be read again"},
       {"$many $one attr-dict", "could not be read again"},
       {"(`to` $many^)? `to` $one attr-dict", "could not be read again"}},
      "\"; }");
}

TEST_CASE("an enum that may be quoted cannot follow an optional string", "[tblgen]") {
  std::string before =
      R"(def E : I32EnumAttr<"E", "", [I32EnumAttrCase<"a", 0, "a b">]>; )"
      R"(def T : AttrDef<D, "T"> { let mnemonic = "t"; let assemblyFormat = "`<` ($a^)? $b `>`"; )"
      R"(let parameters = (ins OptionalParameter<"::mlir::StringAttr">:$a, )";
  checkRefusals("gen-attrdef-defs", before, {{R"("::d::E":$b)", "could not be read again"}}, "); }");
  CHECK(contains(generateInDialect("gen-attrdef-defs", before + R"("::d::BoxType":$b); })"), "TAttr::"));
}

TEST_CASE("a colon cannot follow a parameter that is a StringAttr", "[tblgen]") {
  checkRefusals("gen-typedef-defs",
                R"(def T : TypeDef<D, "T"> { let mnemonic = "t"; )"
                R"(let parameters = (ins "::mlir::StringAttr":$a, "int":$b); let assemblyFormat = ")",
                {{"`<` $a `:` $b `>`", "could not be read again"}}, "\"; }");
}

TEST_CASE("a name that minir lacks is not taken for a misspelling", "[tblgen]") {
  checkRefusals("gen-op-decls", "", {{R"(def AOp : Op<D, "a", [NoSideEffect]>;)", "Pure"}});
}

TEST_CASE("a field that is named as a keyword of C++ gets another name", "[tblgen]") {
  std::string code =
      generateInDialect("gen-op-decls", R"(def AOp : Op<D, "a"> { let arguments = (ins I1:$default); })");
  CHECK((contains(code, "class AOp") && !contains(code, "Value default,") &&
         !contains(code, "Value default)")));
}

TEST_CASE("a dialect may spell out the defaults of MLIR's fields", "[tblgen]") {
  CHECK(contains(
      generateOrFail("gen-dialect-decls", R"(include "mlir/IR/OpBase.td" def D : Dialect { let name = "d";
                   let discardableAttrs = (ins); let hasOperationAttrVerify = 0; let isExtensible = 0; })"),
      "class D "));
}

TEST_CASE("a wrong type, attribute or enum is refused at its line", "[tblgen]") {
  checkRefusals("gen-typedef-decls", R"(def T : TypeDef<D, "T"> { let mnemonic = "t"; )",
                {{R"(let parameters = (ins "int");)", "needs a name"},
                 {R"(let parameters = (ins "int":$a);)", "need an assemblyFormat"},
                 {R"(let parameters = (ins "int":$a); let assemblyFormat = "`<`";)", "lacks $a"},
                 {R"(let parameters = (ins DefaultValuedAttr<I32Attr, "8">:$a);)", "is for ops"},
                 {R"(let assemblyFormat = "$b";)", "has no parameter $b"}},
                " }");
  checkRefusals("gen-enum-decls", R"(def E : I32EnumAttr<"E", "", [)",
                {{"", "at least one case"},
                 {R"(I32EnumAttrCase<"a", 0>, I32EnumAttrCase<"a", 1>)", "twice"},
                 {R"(I32EnumAttrCase<"a b", 0>)", "cannot be a name"},
                 {R"(I32EnumAttrCase<"a", -1>)", "does not fit"}},
                "]>;");
}

TEST_CASE("a wrong rewrite pattern is refused at its line", "[tblgen]") {
  checkRefusals("gen-rewriters", "def : Pat<",
                {{"(NegOp $x, $y), (NegOp $x)", "but the pattern gives 2"},
                 {"(NegOp $x), (NegOp $y)", "$y is not bound"},
                 {"(D $x), (NegOp $x)", "expected an op"},
                 {"(NegOp I32Attr:$x), (NegOp $x)", "needs a constraint on a type"},
                 {"(NegOp $x), (NegOp (NegOp $x))", "add (returnType ...)"},
                 {R"((NegOp $x), (NegOp ConstantAttr<I32Attr, "1">))", "needs a value"}},
                ">;");
}

TEST_CASE("a pattern without a name is called after its root", "[tblgen]") {
  CHECK(contains(generateInDialect("gen-rewriters", "def : Pat<(NegOp (NegOp $x)), (replaceWithValue $x)>;"),
                 "struct NegOpPattern1 "));
}

TEST_CASE("a summary stays text in the generated C++", "[tblgen]") {
  std::string code =
      generateInDialect("gen-op-decls", R"(def AOp : Op<D, "a"> { let summary = "one\nint two; \\"; )"
                                        R"(let results = (outs Type<CPred<"false">, "a \"b\"\n">); })");
  CHECK(contains(code, "/// one\n/// int two;\nclass AOp"));
  CHECK(contains(code, R"(description = "a \"b\"";)"));
}

TEST_CASE("a dialect's document has its ops and their fields", "[tblgen]") {
  std::string page = generateInDialect("gen-dialect-doc", "");
  CHECK(page.starts_with("# 'd' Dialect"));
  CHECK(contains(page, "### `d.neg` (NegOp)"));
  CHECK(contains(page, "| `x` | 32-bit signless integer |"));
}

TEST_CASE("a damaged .td file gives output or a located error", "[tblgen]") {
  std::string whole =
      readSourceFile("examples/starter/Ring.td") +
      minir::StringRef(readSourceFile("examples/starter/RingPatterns.td")).split("Ring.td\"").second.str();
  REQUIRE(contains(generateOrFail("gen-rewriters", whole), "struct CommonFactor"));
  std::mt19937 random(1);
  for (int round = 0; round < 15; ++round) {
    std::string text = whole;
    size_t place = random() % text.size();
    text.erase(place, 1 + random() % 12);
    std::string output = generateOrFail(round % 2 ? "gen-op-defs" : "gen-rewriters", text);
    INFO(text);
    CHECK((output.starts_with("// Generated") || output.starts_with("input.td:")));
  }
}
