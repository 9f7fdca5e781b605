// minir-run as a function, for tests.
#pragma once

#include "Catch.h"
#include "RunOpt.h"
#include "minir/Tools/mlir-run/MlirRunMain.h"

#include <filesystem>
#include <unistd.h>

/// A directory that lasts as long as this object.
class Scratch {
public:
  Scratch() { std::filesystem::create_directories(directory); }
  ~Scratch() { std::filesystem::remove_all(directory); }
  std::string path(const std::string &name) const { return directory / name; }
  std::string write(const std::string &name, const std::string &contents) const {
    std::ofstream(path(name), std::ios::binary) << contents;
    return path(name);
  }
  size_t countFiles() const { return std::distance(std::filesystem::directory_iterator(directory), {}); }

private:
  static inline unsigned numMade = 0;
  std::filesystem::path directory =
      std::filesystem::temp_directory_path() /
      ("minir-run-" + std::to_string(getpid()) + "-" + std::to_string(numMade++));
};

/// What minir-run prints for a program; after a failure, "failed: " and its errors, with the file called
/// f.mlir.
inline std::string runProgram(const std::string &program, const std::vector<std::string> &arguments = {}) {
  Scratch scratch;
  std::string file = scratch.write("f.mlir", program), output, errors;
  minir::DialectRegistry registry;
  minir::registerAllDialects(registry);
  minir::SmallVector<minir::StringRef> views(arguments.begin(), arguments.end());
  views.push_back(file);
  minir::raw_string_ostream out(output), err(errors);
  if (succeeded(minir::MlirRunMain(views, registry, out, err)))
    return output;
  return "failed: " + (errors.starts_with(file) ? "f.mlir" + errors.substr(file.size()) : errors);
}

#define CHECK_HAS(text, part)                                                                                \
  do {                                                                                                       \
    const std::string &whole = text;                                                                         \
    INFO(whole);                                                                                             \
    CHECK(contains(whole, part));                                                                            \
  } while (false)
