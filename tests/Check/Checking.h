// minir-check as a function, for tests.
//
// Without a solver on PATH, the tests of proofs say so and pass, unless MINIR_SOLVER names one that must be
// there. MINIR_SEEDS=N makes the random tests N times as long.
#pragma once

#include "Interpreter/Running.h"
#include "minir/Tools/mlir-check/MlirCheckMain.h"

#include <cstdlib>

struct CheckResult {
  int status;
  std::string output, errors;
  std::string getLastLine() const {
    minir::StringRef text = minir::StringRef(output).rtrim();
    return text.drop_front(text.rfind('\n') + 1).str();
  }
};

inline CheckResult runCheck(std::vector<std::string> arguments) {
  if (const char *solver = std::getenv("MINIR_SOLVER"))
    arguments.insert(arguments.begin(), std::string("--solver=") + solver);
  minir::DialectRegistry registry;
  minir::registerAllDialects(registry);
  CheckResult result;
  minir::raw_string_ostream out(result.output), errors(result.errors);
  minir::SmallVector<minir::StringRef> views(arguments.begin(), arguments.end());
  result.status = minir::MlirCheckMain(views, registry, out, errors);
  return result;
}

inline CheckResult checkText(const std::string &text, std::vector<std::string> flags = {},
                             const std::string &fileName = "pair.mlir") {
  Scratch scratch;
  flags.insert(flags.begin(), {scratch.write(fileName, text), "--tests=500"});
  return runCheck(flags);
}

/// `@src` and `@tgt`, of one signature.
inline std::string makePair(const std::string &signature, const std::string &source,
                            const std::string &target) {
  return "func.func @src" + signature + " {\n" + source + "\n}\nfunc.func @tgt" + signature + " {\n" +
         target + "\n}\n";
}

inline bool hasSolver() {
  static const bool found = std::getenv("MINIR_SOLVER") ||
                            checkText(makePair("(%x: i32)", "return", "return"), {"--prove"}).status == 0;
  if (!found)
    WARN("there is no solver on PATH, so proofs are not tested");
  return found;
}

inline int getSeedFactor() { return std::getenv("MINIR_SEEDS") ? std::atoi(std::getenv("MINIR_SEEDS")) : 1; }
