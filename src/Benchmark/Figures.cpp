// Saving figures and reading them back. The reader takes any layout of the JSON, but only this one shape.
#include "Benchmark/Figures.h"

#include "Parser/SourceFile.h"
#include "minir/Support/StringExtras.h"

#include <filesystem>
#include <fmt/format.h>

namespace minir::benchmark {
namespace {

constexpr std::pair<StringRef, double Figures::*> kFigureKeys[] = {
    {"ops", &Figures::ops},
    {"rewrites", &Figures::rewrites},
    {"seconds", &Figures::seconds},
    {"cpu_seconds", &Figures::cpuSeconds},
    {"allocations", &Figures::allocations},
    {"spread", &Figures::spread},
    {"yardstick", &Figures::yardstick},
};

/// Each function says whether it could read its part. If not, `rest` starts at the fault.
struct FiguresReader {
  StringRef rest;
  StringRef expected = {};

  bool take(StringRef punctuation) {
    rest = rest.ltrim();
    expected = punctuation;
    return rest.consume_front(punctuation);
  }

  /// The names that a Suite accepts need no escapes.
  bool readKey(StringRef &key) {
    if (!take("\""))
      return false;
    key = rest.take_front(rest.find_first_of("\"\\\n"));
    rest = rest.drop_front(key.size());
    return take("\"") && take(":");
  }

  bool readObject(function_ref<bool(StringRef key)> readValue) {
    if (!take("{"))
      return false;
    if (take("}"))
      return true;
    do {
      StringRef key;
      if (!readKey(key) || !readValue(key))
        return false;
    } while (take(","));
    return take("}");
  }

  bool readFigure(StringRef key, Figures &figures) {
    rest = rest.ltrim();
    expected = "a number that is not negative";
    StringRef digits = rest.take_front(rest.find_first_not_of("0123456789.eE+-"));
    double value = 0;
    if (digits.getAsDouble(value) || value < 0)
      return false;
    rest = rest.drop_front(digits.size());
    for (auto [name, member] : kFigureKeys)
      if (name == key)
        figures.*member = value;
    return true;
  }

  bool readRun(std::vector<Figures> &run) {
    bool isRead = readObject([&](StringRef name) {
      run.push_back({name.str()});
      if (!readObject([&](StringRef key) { return readFigure(key, run.back()); }))
        return false;
      expected = "\"seconds\" before this";
      return run.back().seconds > 0;
    });
    if (!isRead)
      return false;
    rest = rest.ltrim();
    expected = "the end of the file";
    return rest.empty();
  }
};

void writeFigures(ArrayRef<Figures> run, raw_ostream &os) {
  ListSeparator betweenBenchmarks(",");
  os << '{';
  for (const Figures &figures : run) {
    ListSeparator betweenFigures(",");
    os << StringRef(betweenBenchmarks) << "\n  \"" << figures.name << "\": {";
    for (auto [key, member] : kFigureKeys)
      os << StringRef(betweenFigures) << '"' << key << "\": " << fmt::to_string(figures.*member);
    os << '}';
  }
  os << "\n}\n";
}

} // namespace

LogicalResult saveFigures(ArrayRef<Figures> run, const std::string &path, raw_ostream &errors) {
  std::error_code error;
  bool isReplaced = std::filesystem::is_regular_file(path, error);
  std::string target = isReplaced ? std::filesystem::canonical(path, error).string() : path;
  std::string draft = isReplaced ? target + ".draft" : target;
  raw_fd_ostream os(draft, error);
  writeFigures(run, os);
  os.close();
  if (isReplaced && !os.has_error())
    std::filesystem::rename(draft, target, error);
  if (!os.has_error() && !error)
    return success();
  errors << "error: cannot write '" << path << "': " << (error ? error.message() : os.getErrorMessage())
         << '\n';
  if (isReplaced)
    std::filesystem::remove(draft, error);
  return failure();
}

FailureOr<std::vector<Figures>> readFigures(StringRef path, raw_ostream &errors) {
  minir::detail::SourceFile file;
  if (std::string problem; failed(file.read(path, problem))) {
    errors << "error: " << problem << '\n';
    return failure();
  }
  FiguresReader reader{file.getText()};
  reader.rest.consume_front("\xEF\xBB\xBF");
  std::vector<Figures> run;
  if (reader.readRun(run))
    return run;
  StringRef quote = reader.expected.size() == 1 ? "'" : "";
  errors << path << ':' << file.getText().drop_back(reader.rest.size()).count('\n') + 1
         << ": error: this is not what --save writes: expected " << quote << reader.expected << quote << '\n';
  return failure();
}

} // namespace minir::benchmark
