// The shape of the project, read from its #include lines.
#include "Catch.h"
#include "SourceFiles.h"

#include <set>

namespace {

/// From the bottom up. A folder may include its own layer and those below. The longest prefix decides.
const std::vector<std::vector<std::string_view>> kLayers = {
    {"Support/"},
    {"IR/"},
    {"Interfaces/"},
    {"Analysis/", "Parser/", "Pass/", "Rewrite/"},
    {"Transforms/", "Trace/"},
    {"Dialect/Utils/", "Dialect/CommonFolders.h"},
    {"Dialect/Arith/", "Dialect/Func/", "Dialect/MLProgram/", "Dialect/Vector/"},
    {"Dialect/Affine/", "Dialect/ControlFlow/", "Dialect/EmitC/", "Dialect/Math/", "Dialect/MemRef/"},
    {"Dialect/Buffer/", "Dialect/Tensor/"},
    {"Dialect/Bufferization/IR/", "Dialect/SCF/"},
    {"Dialect/Linalg/IR/"},
    {"Dialect/Linalg/"},
    {"Conversion/", "Dialect/Lowering/", "Interpreter/", "Target/"},
    {"Benchmark", "Driver/", "InitAll", "Testing", "Tools/"},
    {"Compat/", "TableGen/", "FmtFormatters.h", "minir.h", "tools/"},
};

/// -1 for a path that is in no layer.
int getLayer(std::string_view path) {
  int found = -1;
  size_t longest = 0;
  for (size_t layer = 0; layer < kLayers.size(); ++layer) {
    for (std::string_view prefix : kLayers[layer]) {
      if (path.starts_with(prefix) && prefix.size() > longest) {
        found = int(layer);
        longest = prefix.size();
      }
    }
  }
  return found;
}

/// Raw strings hold the code that minir writes, which has includes of its own.
std::string dropRawStrings(std::string text) {
  for (size_t start = text.find(" R\""); start != std::string::npos; start = text.find(" R\"", start)) {
    size_t open = text.find('(', start);
    std::string closing = ")" + text.substr(start + 3, open - start - 3) + '"';
    text.erase(start, text.find(closing, open) - start);
  }
  return text;
}

/// What stands after each `#include`, with its quotes or brackets.
std::vector<std::string> getIncludes(const std::string &path) {
  constexpr std::string_view directive = "#include ";
  std::vector<std::string> includes;
  std::istringstream text(dropRawStrings(readSourceFile(path)));
  // What stands under `#ifndef __GLIBCXX__` is for other standard libraries.
  for (std::string line; std::getline(text, line) && line != "#ifndef __GLIBCXX__";)
    if (line.starts_with(directive))
      includes.push_back(line.substr(directive.size(), line.find_last_of("\">") + 1 - directive.size()));
  return includes;
}

/// Whether `file` in the folder `root` may have this #include.
bool mayInclude(std::string_view root, std::string_view file, std::string_view include) {
  std::string path(include.substr(1, include.size() - 2));
  if (include.starts_with("<")) {
    bool isStandard = path.find_first_of("./") == std::string::npos || path == "math.h";
    return isStandard || path.starts_with("fmt/") || file == "Support/System.cpp";
  }
  bool isPublic = path.starts_with("minir/");
  int layer = getLayer(isPublic ? path.substr(6) : path);
  return layer >= 0 && layer <= getLayer(file) && (isPublic || root == "src/");
}

} // namespace

TEST_CASE("an include that belongs to no layer is refused", "[layering]") {
  CHECK(mayInclude("src/", "IR/Block.cpp", "\"minir/Support/LLVM.h\""));
  for (std::string include :
       {"\"Helper.h\"", "\"../Pass/Pass.h\"", "<minir/Pass/Pass.h>", "<unistd.h>", "<llvm/ADT/Twine.h>"})
    CHECK(!mayInclude("src/", "IR/Block.cpp", include));
}

TEST_CASE("a layer includes only itself and the layers below", "[layering]") {
  for (std::string root : {"include/minir/", "src/"}) {
    for (const std::string &file : listSourceFiles(root, {".h", ".def", ".cpp"})) {
      INFO(root << file);
      CHECK(getLayer(file) >= 0);
      for (const std::string &include : getIncludes(root + file)) {
        INFO(include);
        CHECK(mayInclude(root, file, include));
      }
    }
  }
}

TEST_CASE("the headers that a pattern needs include only light standard headers", "[layering]") {
  const std::set<std::string> light = {
      "<bit>",   "<cstddef>",     "<cstdint>", "<cstring>",     "<initializer_list>",
      "<new>",   "<optional>",    "<string>",  "<string_view>", "<system_error>",
      "<tuple>", "<type_traits>", "<utility>"};
  std::vector<std::string> pending = {"minir/Dialect/Linalg/Transforms/Transforms.h", "minir/IR/Matchers.h",
                                      "minir/Transforms/DialectConversion.h", "minir/Testing.h"};
  std::set<std::string> seen;
  while (!pending.empty()) {
    std::string header = pending.back();
    pending.pop_back();
    for (const std::string &include : getIncludes("include/" + header)) {
      INFO(header << " includes " << include);
      if (include.starts_with("<"))
        CHECK(light.contains(include));
      else if (seen.insert(include).second)
        pending.push_back(include.substr(1, include.size() - 2));
    }
  }
}

TEST_CASE("minir.h includes every public header", "[layering]") {
  std::string all = readSourceFile("include/minir/minir.h");
  for (const std::string &header : listSourceFiles("include/minir/", {".h"})) {
    INFO(header);
    bool isApart = contains(header, "detail/") || header.starts_with("Compat/") || header == "Testing.h" ||
                   header == "IR/Constraints.h" || header == "FmtFormatters.h" ||
                   header.starts_with("Benchmark");
    CHECK((isApart || header == "minir.h" || contains(all, "\"minir/" + header + "\"")));
  }
}
