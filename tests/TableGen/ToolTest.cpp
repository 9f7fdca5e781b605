// The command line of minir-tblgen, and the files that it reads and writes.
#include "Catch.h"
#include "TableGen/TableGenMain.h"

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

namespace {

/// A fresh folder for each test.
struct TableGenFolder {
  std::filesystem::path root = std::filesystem::canonical(std::filesystem::temp_directory_path()) /
                               ("minir-tblgen-" + std::to_string(std::random_device()()));
  TableGenFolder() { create_directories(root / "some where"); }
  ~TableGenFolder() { remove_all(root); }

  std::string path(const std::string &name) const { return (root / name).generic_string(); }
  std::string write(const std::string &name, const std::string &text) const {
    std::ofstream(path(name)) << text;
    return path(name);
  }
  std::string read(const std::string &name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
  }
  /// What it prints; after a failure, "failed: " and the errors.
  static std::string run(const std::vector<std::string> &arguments) {
    std::string output, errors;
    minir::raw_string_ostream out(output), err(errors);
    minir::SmallVector<minir::StringRef> views(arguments.begin(), arguments.end());
    return succeeded(minir::tblgen::runTableGen(views, out, err)) ? output : "failed: " + errors;
  }
};

} // namespace

TEST_CASE_METHOD(TableGenFolder, "minir-tblgen follows -I and -D, and lists what it included", "[tblgen]") {
  write("some where/b.td", "#ifdef WANTED\ndef B;\n#endif\n");
  std::string input = write("a.td", "include \"b.td\"\ninclude \"mlir/IR/OpBase.td\"");
  CHECK(run({input, "-I", path("some where"), "-DWANTED", "-o", path("out"), "-d", path("out.d")}).empty());
  CHECK(read("out") == "def B {\n}\n");
  CHECK(read("out.d").ends_with("/some\\ where/b.td\n"));
}

TEST_CASE_METHOD(TableGenFolder, "minir-tblgen refuses a cycle of includes", "[tblgen]") {
  write("b.td", "\ninclude \"a.td\"");
  CHECK(contains(run({write("a.td", "include \"b.td\"")}), "includes itself"));
  write("b.td", "#ifndef B\n#define B\ninclude \"b.td\"\ndef Guarded;\n#endif");
  CHECK(run({path("a.td")}) == "def Guarded {\n}\n");
}

TEST_CASE_METHOD(TableGenFolder, "minir-tblgen leaves files alone unless it has something new", "[tblgen]") {
  std::string input = write("a.td", "def A;"), output = write("out", "def A {\n}\n");
  auto longAgo = std::filesystem::last_write_time(output) - std::chrono::hours(1);
  std::filesystem::last_write_time(output, longAgo);
  CHECK(run({input, "-o", output, "--write-if-changed"}).empty());
  CHECK(contains(run({write("bad.td", "def"), "-o", output}), "failed: "));
  CHECK((std::filesystem::last_write_time(output) == longAgo));
  CHECK(contains(run({input, "-o", input}), "is an input"));
  CHECK(read("a.td") == "def A;");
}

TEST_CASE_METHOD(TableGenFolder, "minir-tblgen chooses dialects and ops by its flags", "[tblgen]") {
  std::string input = write("a.td", R"(include "mlir/IR/OpBase.td"
    def A_Dialect : Dialect { let name = "a"; }  def XOp : Op<A_Dialect, "x">;
    def B_Dialect : Dialect { let name = "b"; }  def YOp : Op<B_Dialect, "y">;)");
  CHECK(contains(run({input, "-gen-dialect-decls"}), "choose one with -dialect"));
  CHECK(contains(run({input, "-gen-dialect-decls", "-dialect=b"}), "class BDialect"));
  std::string ops = run({input, "-gen-op-decls", "-op-exclude-regex=^a"});
  CHECK((contains(ops, "class YOp") && !contains(ops, "XOp")));
}

TEST_CASE_METHOD(TableGenFolder, "minir-tblgen explains a wrong command line", "[tblgen]") {
  CHECK(contains(run({"-gen-python-op-bindings"}), "has no generator"));
  CHECK(contains(run({"-gen-op-decls", "-gen-op-defs"}), "need a run each"));
  CHECK(contains(run({"-o"}), "needs a file"));
  CHECK(contains(run({path("missing.td")}), "missing.td"));
  CHECK(contains(run({"--help"}), "--gen-rewriters"));
}
