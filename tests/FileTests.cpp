// Runs minir-opt, in this process, on every .mlir file under tests/ that has lines such as
//
//   // RUN: minir-opt --canonicalize --split-input-file
//
// Each run must succeed, and their outputs together must equal the file beside it that ends in .expected. A
// run with --verify-diagnostics checks itself, so it needs no such file. Quote an argument that has spaces.
//
// The line `// EXPECTED: as MLIR` says that mlir-opt prints just the same, and `// EXPECTED: ours, because
// ...` that it does not. scripts/compare-with-mlir checks both.
//
//   MINIR_FILES=Arith/fold minir-tests '[files]'    only the files whose path contains this
//   MINIR_UPDATE=1 minir-tests '[files]'            rewrite the expectations
#include "Catch.h"
#include "RunOpt.h"

#include <cstdlib>
#include <filesystem>
#include <set>

namespace {

/// Splits at spaces outside quotes, and drops the quotes.
std::vector<std::string> splitArguments(minir::StringRef line) {
  std::vector<std::string> arguments(1);
  char quote = 0;
  for (char c : line.trim()) {
    if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? 0 : c;
    else if (c != ' ' || quote)
      arguments.back() += c;
    else if (!arguments.back().empty())
      arguments.emplace_back();
  }
  std::erase_if(arguments, [](const std::string &argument) { return argument.empty() || argument == "%s"; });
  return arguments;
}

std::string describeFirstDifference(minir::StringRef expected, minir::StringRef actual) {
  for (int line = 1; expected != actual; ++line) {
    auto [expectedLine, expectedRest] = expected.split('\n');
    auto [actualLine, actualRest] = actual.split('\n');
    if (expectedLine != actualLine || expectedRest.empty() || actualRest.empty())
      return "line " + std::to_string(line) + "\nexpected: " + expectedLine.str() +
             "\nactual:   " + actualLine.str();
    expected = expectedRest;
    actual = actualRest;
  }
  return "";
}

void checkFile(std::filesystem::path path) {
  INFO(path.string());
  std::string text = readWholeFile(path), output;
  bool needsExpectation = false;
  for (minir::StringRef rest = text; !(rest = rest.split("// RUN: minir-opt").second).empty();) {
    std::vector<std::string> arguments = splitArguments(rest.split('\n').first);
    needsExpectation |= !rest.split('\n').first.contains("-verify-diagnostics");
    arguments.insert(arguments.end(), {"--check-patterns", path});
    OptResult result = runOpt(arguments);
    INFO(result.errors);
    CHECK(result.succeeded);
    output += result.output;
  }

  path.replace_extension(".expected");
  if (!needsExpectation && !std::filesystem::exists(path))
    return;
  if (std::getenv("MINIR_UPDATE"))
    minir::raw_fd_ostream(path.string()) << output;
  std::string difference = describeFirstDifference(readWholeFile(path), output);
  INFO(path.string() << " differs at " << difference);
  CHECK(difference.empty());
}

} // namespace

TEST_CASE("minir-opt gives the recorded output for each .mlir file", "[files]") {
  const char *filter = std::getenv("MINIR_FILES");
  std::set<std::filesystem::path> paths;
  for (const auto &entry : std::filesystem::recursive_directory_iterator(MINIR_SOURCE_DIR "/tests"))
    if (entry.path().extension() == ".mlir" && contains(entry.path().string(), filter ? filter : ""))
      paths.insert(entry.path());
  REQUIRE(!paths.empty());
  for (const std::filesystem::path &path : paths)
    checkFile(path);
}
