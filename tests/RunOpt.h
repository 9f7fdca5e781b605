// minir-opt as a function, for tests.
#pragma once

#include "minir/InitAllDialects.h"
#include "minir/InitAllPasses.h"
#include "minir/Tools/mlir-opt/MlirOptMain.h"

#include <fstream>
#include <sstream>
#include <vector>

struct OptResult {
  bool succeeded;
  std::string output, errors;
};

inline OptResult runOpt(const std::vector<std::string> &arguments) {
  minir::DialectRegistry registry;
  minir::registerAllDialects(registry);
  minir::registerAllPasses();
  OptResult result;
  minir::raw_string_ostream out(result.output), errors(result.errors);
  minir::SmallVector<minir::StringRef> views(arguments.begin(), arguments.end());
  result.succeeded = succeeded(minir::MlirOptMain(views, registry, out, errors));
  return result;
}

/// Empty if there is no such file.
inline std::string readWholeFile(const std::string &path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}
