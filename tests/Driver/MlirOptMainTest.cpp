#include "Catch.h"
#include "RunOpt.h"
#include "minir/Pass/PassRegistry.h"
#include "minir/Support/Debug.h"

#include <cstdlib>
#include <filesystem>

namespace {

/// A fresh directory with the files good.mlir and bad.mlir.
struct Workspace {
  Workspace() {
    REQUIRE(mkdtemp(root.data()));
    write("good.mlir", "func.func private @f()");
    write("bad.mlir", "\nfunc.func private @f(i32");
  }
  ~Workspace() { std::filesystem::remove_all(root); }
  std::string operator/(const char *name) const { return root + "/" + name; }
  std::string write(const char *name, const char *text) const {
    std::ofstream(*this / name) << text;
    return *this / name;
  }
  auto countFiles() const { return std::distance(std::filesystem::directory_iterator(root), {}); }

  std::string root = std::filesystem::temp_directory_path() / "minir-XXXXXX";
};

constexpr const char *kGoodOutput = "module {\n  func.func private @f()\n}\n\n";

std::string errorsOfFailure(const std::vector<std::string> &arguments) {
  OptResult result = runOpt(arguments);
  CHECK(!result.succeeded);
  return result.errors;
}

} // namespace

TEST_CASE("an error shows its line and a caret", "[opt]") {
  Workspace dir;
  CHECK(errorsOfFailure({dir / "bad.mlir"}) ==
        dir / "bad.mlir" + ":2:25: error: expected ')' or ',', but found the end of the input\n"
                           "func.func private @f(i32\n"
                           "                        ^\n");
}

TEST_CASE("a large file is read to its last byte, and its first line can still be shown", "[opt]") {
  Workspace dir;
  auto fileOfSize = [&](size_t size, const std::string &last) {
    std::string text = "%first_of_all = arith.constant 1 : i32\n";
    while (text.size() + 2000 < size)
      text += "arith.addi %first_of_all, %first_of_all : i32 //" + std::string(900, '.') + "\n";
    text.resize(size - last.size(), '\n');
    return dir.write("large.mlir", (text + last).c_str());
  };
  for (size_t size : {(3 << 20) - 1, 3 << 20, (3 << 20) + 1}) {
    CHECK(contains(runOpt({fileOfSize(size, "arith.constant 7 : i17")}).output, "7 : i17\n}"));
    CHECK(contains(errorsOfFailure({fileOfSize(size, "%first_of_all = arith.constant 2 : i32")}),
                   ":1:1: note: previously defined here\n%first_of_all = arith.constant 1 : i32\n^"));
  }
}

TEST_CASE("a module too long to hold as text is printed whole, after its aliases", "[opt]") {
  Workspace dir;
  std::string text = "#text = \"" + std::string(4000, 'x') + "\"\n";
  std::string expected = "#map = affine_map<() -> (1)>\n#map1 = affine_map<() -> (2)>\nmodule {\n";
  for (int i = 0; i < 5000; ++i) {
    std::string function = "func.func private @f" + std::to_string(i) + "() attributes {a = ";
    text += function + "#text, b = affine_map<() -> (" + (i < 4999 ? "1" : "2") + ")>}\n";
    expected += "  " + function + '"' + std::string(4000, 'x') + "\", b = #map" + (i < 4999 ? "}\n" : "1}\n");
  }
  CHECK(bool(runOpt({dir.write("long.mlir", text.c_str())}).output == expected + "}\n\n"));
}

TEST_CASE("a missing file and a directory are named", "[opt]") {
  Workspace dir;
  CHECK(errorsOfFailure({dir / "none"}) ==
        "error: cannot read '" + dir / "none" + "': No such file or directory\n");
  CHECK(contains(errorsOfFailure({dir.root}), "Is a directory"));
  CHECK(contains(errorsOfFailure({dir / "good.mlir", "-o", dir.root}), "Is a directory"));
  CHECK(contains(errorsOfFailure({dir / "good.mlir", "-o", dir / "none/out"}), "cannot write"));
}

TEST_CASE("a full disk is an error", "[opt]") {
  Workspace dir;
  if (std::filesystem::exists("/dev/full"))
    CHECK(contains(errorsOfFailure({dir / "good.mlir", "-o", "/dev/full"}), "No space left on device"));
}

TEST_CASE("a bad command line is explained", "[opt]") {
  Workspace dir;
  CHECK(contains(errorsOfFailure({"--no-such-flag"}), "unknown flag or pass '--no-such-flag'"));
  CHECK(contains(errorsOfFailure({"--affine-loop-tyle"}), "did you mean 'affine-loop-tile'?"));
  CHECK(contains(
      errorsOfFailure({"--affine-loop-unroll-jam=unroll-jam-factor=2"}),
      "'affine-loop-unroll-jam' is a pass of MLIR's that minir lacks; the nearest is 'affine-loop-unroll'"));
  CHECK(contains(errorsOfFailure({"--pass-pipeline=builtin.module(cse,convert-func-to-emitc)"}),
                 "minir lacks; the nearest is 'lower-to-emitc'"));
  CHECK(contains(errorsOfFailure({"-o"}), "'-o' needs a file"));
  CHECK(contains(errorsOfFailure({"a", "b"}), "more than one input file"));
  CHECK(contains(errorsOfFailure({"--verify-each=maybe"}), "true or false"));
  CHECK(contains(errorsOfFailure({dir / "good.mlir", "--pass-pipeline=builtin.module(nothing)"}), "nothing"));
}

TEST_CASE("flags take one dash or two, and --help lists them", "[opt]") {
  Workspace dir;
  CHECK(contains(runOpt({"-mlir-print-op-generic", dir / "good.mlir"}).output, "\"func.func\"()"));
  CHECK(runOpt({"--mlir-print-op-generic=false", dir / "good.mlir"}).output == kGoodOutput);
  CHECK(contains(runOpt({"--mlir-timing", dir / "good.mlir"}).errors, "Parser"));
  CHECK(contains(runOpt({"--help"}).output, "--split-input-file"));
  CHECK(contains(runOpt({"--help"}).output, "\n      reshapes= "));
  CHECK(contains(runOpt({"--version"}).output, "minir 0."));
}

TEST_CASE("-o replaces its file only on success", "[opt]") {
  Workspace dir;
  std::string out = dir.write("out", "old"), halfBad = dir.write("half.mlir", "module {}\n// -----\n}");
  errorsOfFailure({dir / "bad.mlir", "-o", out});
  CHECK(contains(errorsOfFailure({halfBad, "--split-input-file", "-o", out}), "half.mlir:3:1: error"));
  CHECK(readWholeFile(out) == "old");
  CHECK(runOpt({dir / "good.mlir", "-o=" + out}).succeeded);
  CHECK(readWholeFile(out) == kGoodOutput);
  CHECK(dir.countFiles() == 4);
}

TEST_CASE("-o may be the input, or a link that stays one", "[opt]") {
  Workspace dir;
  std::filesystem::create_symlink(dir / "good.mlir", dir / "link");
  CHECK(runOpt({dir / "good.mlir", "-o", dir / "link"}).succeeded);
  CHECK(readWholeFile(dir / "good.mlir") == kGoodOutput);
  CHECK(std::filesystem::is_symlink(dir / "link"));
}

TEST_CASE("unregistered ops need their flag", "[opt]") {
  Workspace dir;
  std::string file = dir.write("op.mlir", "\"t.op\"() : () -> ()");
  CHECK(contains(errorsOfFailure({file}), "op 't.op' is of an unregistered dialect"));
  CHECK(runOpt({file, "--allow-unregistered-dialect"}).succeeded);
}

TEST_CASE("--verify-diagnostics wants exactly the expected diagnostics", "[opt]") {
  Workspace dir;
  auto verify = [&](const char *text) {
    return runOpt({dir.write("test.mlir", text), "--verify-diagnostics"});
  };
  CHECK(verify("; // expected-error {{unexpected}}").succeeded);
  CHECK(verify("// expected-error@below {{character}}\n;").succeeded);
  CHECK(verify(";\n// expected-error-re @above {{un{{[a-z]+}} character}}").succeeded);
  CHECK(contains(verify(";").errors, "1:1: error: unexpected error: unexpected character"));
  CHECK(contains(verify("// expected-error {{boom}}").errors, "expected error \"boom\" was not produced"));
  CHECK(!verify("// expected-warning @+1 {{character}}\n;").succeeded);
  CHECK(verify("// the expected-error here is {{prose}}").succeeded);
  CHECK(!verify("// expected-error @+1 {{valid function}}\n"
                "func.call @g() : () -> () loc(\"other.mlir\":2:1)")
             .succeeded);
  CHECK(runOpt({dir / "bad.mlir", "--verify-diagnostics=only-expected"}).succeeded);
  CHECK(!runOpt({dir / "bad.mlir", "--verify-diagnostics=all"}).succeeded);
}

TEST_CASE("a long line is shortened between characters", "[opt]") {
  Workspace dir;
  std::string wide;
  for (int i = 0; i < 200; ++i)
    wide += "融";
  std::string errors =
      errorsOfFailure({dir.write("wide.mlir", ("#a = \"" + wide + "\"  ; // " + wide).c_str())});
  CHECK(contains(errors, "\n...融"));
  CHECK(contains(errors, "融...\n"));
}

TEST_CASE("a pipeline runs, and the IR can be printed around each pass", "[opt]") {
  Workspace dir;
  std::string file = dir.write("dead.mlir", "func.func @f() { %0 = arith.constant 1 : i8 return }");
  OptResult result = runOpt({file, "--pass-pipeline=builtin.module(func.func(cse))",
                             "--mlir-print-ir-before-all", "--mlir-print-ir-after-all"});
  CHECK(result.output == "module {\n  func.func @f() {\n    return\n  }\n}\n\n");
  CHECK(contains(result.errors, "%c1_i8 = arith.constant"));
  CHECK(contains(result.errors, "func.func @f() {\n  return\n}"));
}

TEST_CASE("the IR can be printed around chosen passes, or only after a change", "[opt]") {
  Workspace dir;
  std::string file = dir.write("dead.mlir", "func.func @f() { %0 = arith.constant 1 : i8 return }");
  auto getDumps = [&](std::vector<std::string> flags) {
    flags.insert(flags.end(), {file, "--cse", "--symbol-dce"});
    std::string errors = runOpt(flags).errors;
    return std::string(contains(errors, "(cse)") ? "cse " : "") +
           (contains(errors, "(symbol-dce)") ? "dce" : "");
  };
  CHECK(getDumps({"--mlir-print-ir-after=cse"}) == "cse ");
  CHECK(getDumps({"--mlir-print-ir-before=symbol-dce"}) == "dce");
  CHECK(getDumps({"--mlir-print-ir-after=cse", "--mlir-print-ir-after=symbol-dce"}) == "cse dce");
  CHECK(getDumps({"--mlir-print-ir-after-all", "--mlir-print-ir-after-change"}) == "cse ");
  CHECK(getDumps({"--mlir-print-ir-after-failure"}).empty());
  CHECK(contains(errorsOfFailure({file, "--mlir-print-ir-after=nothing"}), "there is no pass 'nothing'"));
}

TEST_CASE("mlir-opt's other spellings and everyday flags work", "[opt]") {
  Workspace dir;
  std::string good = dir / "good.mlir", parts = dir.write("parts.mlir", "module {}\n// ===\nmodule {}\n");
  CHECK(runOpt({parts, "--split-input-file=// ===", "--output-split-marker=//NEXT"}).output ==
        "module {\n}\n\n//NEXT\nmodule {\n}\n\n");
  CHECK(runOpt({good, "-p=builtin.module(symbol-dce)"}).output == "module {\n}\n\n");
  CHECK(runOpt({good, "--no-implicit-module"}).output == "func.func private @f()\n\n");
  CHECK(contains(errorsOfFailure({parts, "--no-implicit-module"}), "a single top-level operation, found: 2"));
  CHECK(contains(runOpt({good, "--mlir-print-op-generic=True"}).output, "\"builtin.module\""));
  CHECK(runOpt({"--verify-roundtrip", "--", good}).output == kGoodOutput);
  CHECK(contains(runOpt({good, "--cse", "--dump-pass-pipeline"}).errors, "builtin.module(cse)"));
  CHECK((runOpt({good, "--debug"}).succeeded && minir::DebugFlag));
  minir::DebugFlag = false;
  CHECK(contains(runOpt({"--show-dialects"}).output, "arith,"));
  CHECK(contains(runOpt({"--list-passes"}).output, "--sccp"));
}

TEST_CASE("no pass that minir has is listed as lacking", "[driver]") {
  minir::registerAllPasses();
  std::string table = readWholeFile(MINIR_SOURCE_DIR "/src/Driver/LackingPasses.cpp");
  for (const minir::PassRegistryEntry *pass : minir::PassRegistryEntry::getAll()) {
    INFO(pass->argument);
    // The first string of a row, after its brace, is a pass that minir does have.
    for (std::string before : {" ", " \""})
      for (const char *after : {" ", "\"}"})
        CHECK(!contains(table.substr(table.find("kLackingPasses[]")), before + pass->argument + after));
  }
}
