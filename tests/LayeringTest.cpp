// The shape of the project, read from its #include lines.
#include "Catch.h"
#include "SourceFiles.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace {

std::vector<std::string> splitWords(const std::string &text) {
  std::istringstream words(text);
  return {std::istream_iterator<std::string>(words), {}};
}

/// One row of scripts/cmake/Layers.txt.
struct Layer {
  std::string name;
  std::vector<std::string> below, parts;
};

/// The library's layers, and on top what only stands on it.
std::vector<Layer> readLayers() {
  std::vector<Layer> layers;
  std::istringstream table(readSourceFile("scripts/cmake/Layers.txt"));
  for (std::string row; std::getline(table, row);) {
    if (row.empty() || row.starts_with("#"))
      continue;
    size_t first = row.find('|'), second = row.rfind('|');
    layers.push_back({splitWords(row)[0], splitWords(row.substr(first + 1, second - first - 1)),
                      splitWords(row.substr(second + 1))});
  }
  layers.push_back({"programs", {"minir"}, {"InitAll.cpp", "Compat", "TableGen", "tools"}});
  return layers;
}
const std::vector<Layer> kLayers = readLayers();

/// Where a file is in the table.
struct Place {
  const Layer *layer = nullptr;
  size_t part = 0;
};

/// The row that names the file itself, or else its top folder.
Place findPlace(const std::string &path) {
  for (const std::string &name : {path, path.substr(0, path.find_first_of("/."))})
    for (const Layer &layer : kLayers)
      for (size_t part = 0; part < layer.parts.size(); ++part)
        if (layer.parts[part] == name)
          return {&layer, part};
  return {};
}

bool standsOn(const Layer &upper, const Layer &lower) {
  for (const Layer &layer : kLayers)
    if (std::ranges::count(upper.below, layer.name) && (&layer == &lower || standsOn(layer, lower)))
      return true;
  return false;
}

/// Within Dialect/, from the bottom up. What is not listed is at the bottom, and the longest prefix decides.
const std::vector<std::vector<std::string>> kDialectOrder = {
    {"Arith/", "Func/", "MLProgram/", "Vector/"},
    {"Affine/", "Complex/", "ControlFlow/", "EmitC/", "Index/", "Math/", "MemRef/", "UB/"},
    {"Buffer/", "Tensor/"},
    {"Bufferization/IR/", "SCF/"},
    {"Linalg/IR/"},
    {"Affine/Transforms/", "Linalg/", "Lowering/"},
};

size_t getDialectLevel(const std::string &path) {
  size_t found = 0, longest = 0;
  for (size_t level = 0; level < kDialectOrder.size(); ++level) {
    for (const std::string &prefix : kDialectOrder[level]) {
      if (path.starts_with("Dialect/" + prefix) && prefix.size() > longest) {
        found = level + 1;
        longest = prefix.size();
      }
    }
  }
  return found;
}

bool mayDependOn(const std::string &file, const std::string &header) {
  Place from = findPlace(file), to = findPlace(header);
  if (!from.layer || !to.layer)
    return false;
  if (from.layer != to.layer)
    return standsOn(*from.layer, *to.layer);
  if (file.starts_with("Dialect/") && header.starts_with("Dialect/"))
    return getDialectLevel(header) <= getDialectLevel(file);
  // Each of these two has passes that run the other's patterns.
  bool isLoweringByConversion = file.starts_with("Lowering/") && header.starts_with("Conversion/");
  return to.part <= from.part || isLoweringByConversion;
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
    return isStandard || path.starts_with("fmt/") || file == "Support/System.cpp" ||
           file.starts_with("Host/");
  }
  bool isPublic = path.starts_with("minir/");
  return mayDependOn(std::string(file), isPublic ? path.substr(6) : path) && (isPublic || root == "src/");
}

} // namespace

TEST_CASE("an include that belongs to no layer is refused", "[layering]") {
  CHECK(mayInclude("src/", "IR/Block.cpp", "\"minir/Support/LLVM.h\""));
  for (std::string include :
       {"\"Helper.h\"", "\"../Pass/Pass.h\"", "<minir/Pass/Pass.h>", "<unistd.h>", "<llvm/ADT/Twine.h>"})
    CHECK(!mayInclude("src/", "IR/Block.cpp", include));
}

TEST_CASE("a layer does not see one that stands above or beside it", "[layering]") {
  CHECK(mayDependOn("Check/Any.cpp", "IR/Value.h"));
  CHECK(!mayDependOn("Check/Any.cpp", "LLVM/Any.h"));
  CHECK(!mayDependOn("Rules/Any.cpp", "Dialect/Arith/IR/Arith.h"));
  CHECK(!mayDependOn("Conversion/Any.cpp", "Conversion/LowerToC.h"));
  CHECK(!mayDependOn("IR/Any.cpp", "Pass/Pass.h"));
  CHECK(!mayDependOn("Dialect/Arith/Any.cpp", "Dialect/Tensor/IR/Tensor.h"));
}

TEST_CASE("a layer includes only itself and the layers below", "[layering]") {
  for (std::string root : {"include/minir/", "src/"}) {
    for (const std::string &file : listSourceFiles(root, {".h", ".def", ".cpp"})) {
      INFO(root << file);
      CHECK(findPlace(file).layer);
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
        CHECK((light.contains(include) || include.starts_with("<minir needs C++20")));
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
