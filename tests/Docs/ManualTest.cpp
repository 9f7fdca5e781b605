// Holds the manual to the code: its C++ is compiled, its links lead somewhere, and its lists are complete.
#include "Catch.h"
#include "SourceFiles.h"
#include "minir/IR/MLIRContext.h"
#include "minir/IR/OperationSupport.h"
#include "minir/InitAllDialects.h"

namespace {

std::vector<std::string> listPages() {
  std::vector<std::string> pages = {"README.md", "CHANGELOG.md", "CONTRIBUTING.md"};
  for (std::string folder : {"docs/", "examples/"})
    for (const std::string &page : listSourceFiles(folder, {".md"}))
      pages.push_back(folder + page);
  return pages;
}

/// Each stretch of `text` that follows an `opening`, up to the next `closing`.
std::vector<std::string> findBetween(minir::StringRef text, minir::StringRef opening,
                                     minir::StringRef closing) {
  std::vector<std::string> found;
  while (!(text = text.split(opening).second).empty())
    found.push_back(text.split(closing).first.str());
  return found;
}

std::string dropSpaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
  return text;
}

} // namespace

TEST_CASE("each block of C++ in the manual quotes a file that the tests compile", "[docs]") {
  std::string compiled = dropSpaces(readSourceFile("docs/tutorial.md")); // follow_tutorial.py compiles it.
  for (std::string folder : {"examples/", "tests/", "bench/micro/", "src/tools/"})
    for (const std::string &file : listSourceFiles(folder, {".cpp"}))
      compiled += dropSpaces(readSourceFile(folder + file));

  for (const std::string &page : listPages()) {
    for (const std::string &block : findBetween(readSourceFile(page), "```cpp\n", "```")) {
      INFO(page << ":\n" << block);
      CHECK(contains(compiled, dropSpaces(block)));
    }
  }
}

TEST_CASE("each link of the manual leads to a file", "[docs]") {
  for (const std::string &page : listPages()) {
    std::filesystem::path folder = std::filesystem::path(MINIR_SOURCE_DIR "/" + page).parent_path();
    for (const std::string &link : findBetween(readSourceFile(page), "](", ")")) {
      INFO(page << " links to " << link);
      bool isCode = contains(link, " "); // The parameters of a lambda.
      CHECK((isCode || link.starts_with("https:") || exists(folder / link.substr(0, link.find('#')))));
    }
  }
}

TEST_CASE("the manual shows the table of layers as it is", "[docs]") {
  std::string table = readSourceFile("scripts/cmake/Layers.txt");
  CHECK(
      contains(readSourceFile("docs/architecture.md"), "```" + table.substr(table.find("\ncore ")) + "```"));
}

TEST_CASE("the manual lists every op", "[docs]") {
  minir::MLIRContext context;
  minir::registerAllDialects(context);
  context.loadAllAvailableDialects();
  std::string page = readSourceFile("docs/ops.md");
  for (auto op : context.getRegisteredOperations()) {
    auto [dialect, name] = op.getStringRef().split('.');
    minir::StringRef row =
        minir::StringRef(page).split("\n| " + dialect.str() + " |").second.split('\n').first;
    INFO(op.getStringRef().str());
    CHECK(row.contains("`" + name.str() + "`"));
  }
}
