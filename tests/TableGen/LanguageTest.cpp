// The TableGen language, seen through --print-records.
#include "Catch.h"
#include "TableGen/Generate.h"

static std::string getRecords(const std::string &text) { return generateOrFail("print-records", text); }

static std::string repeatText(const std::string &text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i)
    result += text;
  return result;
}

TEST_CASE("TableGen's operators compute their values", "[tblgen]") {
  constexpr TableGenCase kCases[] = {
      {"!add(1, 2, 0x10, 0b11)", "22"},
      {"!sub(!mul(3, -4), !div(7, 2))", "-15"},
      {"[!shl(1, 4), !sra(-8, 1), !srl(8, 2), !logtwo(9)]", "[16, -4, 2, 3]"},
      {"[!and(6, 3), !or(6, 3), !xor(6, 3), !not(5), {1, 0, 1}]", "[2, 7, 5, 0, 5]"},
      {R"([!eq("a", "a"), !ne(1, 1), !lt("a", "b"), !le(2, 2), !gt(1, 2), !ge(3, 2)])", "[1, 0, 1, 1, 0, 1]"},
      {"!if(false, !div(1, 0), 7)", "7"},
      {R"(!cond(0 : "a", 1 : "b", 1 : "c"))", R"("b")"},
      {R"("a" "b" # 1 # word # [{ c}])", R"("ab1word c")"},
      {R"(!strconcat(!toupper("a"), !tolower("B"), !substr("hello", 1, 3)))", R"("Abell")"},
      {R"([!find("banana", "na"), !find("banana", "na", 3), !find("a", "b")])", "[2, 4, -1]"},
      {R"(!subst("a", "aa", "banana"))", R"("baanaanaa")"},
      {R"(!interleave([1, 2], ", "))", R"("1, 2")"},
      {"!listconcat([1], [2] # [3], !listsplat(4, 2))", "[1, 2, 3, 4, 4]"},
      {"[!head([1, 2]), !size(!tail([1, 2])), !empty([]<int>), [5, 6, 7][1]]", "[1, 1, 1, 6]"},
      {"[5, 6, 7][2...1]", "[7, 6]"},
      {"!listremove(!listflatten([[1, 2], [1]]), [1])", "[2]"},
      {"!foreach(x, !filter(y, !range(5), !gt(y, 2)), !mul(x, x))", "[9, 16]"},
      {"!foldl(0, !range(1, 10, 4), sum, x, !add(sum, x))", "15"},
      {"!foreach(x, (op op, (op op)), !subst(op, item, x))", "(item item, (item item))"},
      {"!con((op 1:$a), (op $b))", "(op 1:$a, ?:$b)"},
      {R"(!setdagop(!dag(op, [1, 2], ["a", "b"]), item))", "(item 1:$a, 2:$b)"},
      {R"([!getdagop((op 1)), !getdagarg<int>((op 1:$a), "a"), !getdagname((op 1:$a), 0)])",
       R"([op, 1, "a"])"},
      {R"([!isa<Item>(item), !isa<Item>(op), !exists<Item>("item"), !initialized(?)])", "[1, 0, 1, 0]"},
      {R"([!cast<Item>("it" # "em").size, Item<4>.size, Item<n = 5>.size, Item<>.size])", "[3, 4, 5, 2]"}};
  for (auto [input, expected] : kCases) {
    std::string records = getRecords("def op; class Item<int n = 2> { int size = n; } def item : Item<3>;\n"
                                     "def X { string v = !repr(" +
                                     std::string(input) + "); }");
    INFO(input << " gives " << records);
    CHECK(contains(records, "v = \"" + std::string(expected) + "\";"));
  }
}

TEST_CASE("TableGen's statements make records", "[tblgen]") {
  constexpr TableGenCase kCases[] = {
      {R"(class A<string m> { string name = m; string title = "op " # name; } def B : A<"a"> { let name = "b"; })",
       R"(title = "op b")"},
      {"class A { int x = 1; } class B<int x> : A { int y = x; } def C : B<2>;", "y = 1"},
      {"class A { int x = 1; } let x = 2 in { let x = 3 in def B : A; }", "x = 3"},
      {"class A { int x = 1; } let x = 2 in def B : A { let x = 4; }", "x = 4"},
      {"class A { int x = 1; } class B { int x = 2; } def C : A, B;", "def C { // A B\n  x = 2"},
      {"foreach i = 1-2 in def R # i { int x = i; }", "def R2 {\n  x = 2"},
      {"defvar n = 3; if !gt(n, 5) then def Big; else def Small;", "def Small"},
      {"multiclass M<int n> { def _a { int x = n; } def b # NAME; } defm X : M<7>;",
       "def X_a {\n  x = 7;\n}\ndef bX"},
      {"class C; multiclass M { def a; } multiclass N { defm b : M; } defm X : N, C;", "def Xba { // C"},
      {"class C; defset list<C> All = { def A : C; def B : C; } def X { list<C> x = All; }", "x = [A, B]"},
      {"deftype Names = list<string>; def X { Names x = [\"a\"]; }", "x = [\"a\"]"},
      {"#define A\n#ifdef A\n#ifdef B\n???\n#else\ndef Yes;\n#endif\n#endif", "def Yes"},
      {"/* a /* nested */ comment */ def X; // another", "def X"},
      {"\xEF\xBB\xBF#ifndef A\r\ndef X { code c = [{a\r\nb}]; }\r\n#endif\r\n", "c = \"a\nb\""}};
  for (auto [input, expected] : kCases) {
    std::string records = getRecords(input);
    INFO(input << " gives " << records);
    CHECK((contains(records, expected) && !contains(records, "error")));
  }
}

TEST_CASE("a mistake in TableGen is reported at its place", "[tblgen]") {
  constexpr TableGenCase kCases[] = {
      {"def A;\ndef A;", "2:5: error: 'A' is already defined"},
      {"class Base;\ndef A : Bsae;", "2:9: error: unknown class 'Bsae'; did you mean 'Base'?"},
      {"class A { int size; }\ndef B : A { let sise = 1; }",
       "2:17: error: 'B' has no field 'sise'; did you mean"},
      {"def A { int x = \"a\"; }", "1:17: error: expected a value of type int"},
      {"class A<int n>; def B : A;", "1:25: error: 'A' needs its argument 'n'"},
      {"class A<int n>; def B : A<1, 2>;", "takes at most 1"},
      {"def A { int x; int y = x; let x = y; }", "depends on itself"},
      {"class A; class A : A;", "derives from itself"},
      {"def A { int x = !div(1, 0); }", "1:17: error: !div has no result"},
      {"def A { int x = !frobnicate(1); }", "no operator !frobnicate"},
      {"def A { int x = [1][1]; }", "a list of 1 has no element 1"},
      {"def A { int x = 99999999999999999999; }", "no integer of 64 bits"},
      {"class A<int n> { assert !gt(n, 0), \"too small\"; } def B : A<0>;", "too small"},
      {"def A { int x = 1 }", "1:19: error: expected ';'"},
      {"def A { code c = [{ ; }", "no closing }]"},
      {"def A { string s = \"a\n\"; }", "this string has no end"},
      {"/* a", "this comment has no end"},
      {"#ifdef A\n", "1:1: error: this has no #endif"},
      {"#include \"a.td\"", "TableGen has no #include"},
      {"include \"a.td\"", "1:9: error: cannot find 'a.td'"},
      {"include \"mlir/Dialect/LLVMIR/LLVMOps.td\"", "minir has no 'mlir/Dialect/LLVMIR/LLVMOps.td'"},
      {"\xFF\xFEx", "UTF-16"}};
  for (auto [input, expected] : kCases) {
    std::string error = getRecords(input);
    INFO(input << " gives " << error);
    CHECK((error.starts_with("input.td:") && contains(error, expected)));
  }
}

TEST_CASE("TableGen that nests or grows without bound is refused", "[tblgen]") {
  for (const std::string &input : {"defvar x = " + repeatText("[", 5000), repeatText("if 1 then ", 5000),
                                   "defvar x = a" + repeatText(".b", 5000) + ";",
                                   std::string("class A<int n> { int x = A<!add(n, 1)>.x; } def B : A<0>;"),
                                   std::string("multiclass M { defm a : M; } defm b : M;")})
    CHECK(contains(getRecords(input), "nests more than 200 levels"));
  CHECK(contains(getRecords("defvar x = !listsplat(0, 1000000000000);"), "steps to evaluate"));
  CHECK(contains(getRecords("defvar x = !foldl([0], !range(60), all, i, [all, all]);"), "steps to evaluate"));
}
