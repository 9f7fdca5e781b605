// The command line of an `opt` tool. A flag is a member here and a row of the table in OptOptions.cpp.
#pragma once

#include "Support/Flags.h"
#include "minir/IR/DialectRegistry.h"
#include "minir/IR/OpPrintingFlags.h"

namespace minir {
struct PassRegistryEntry;
}

namespace minir::detail {

struct OptOptions {
  /// Fails after saying why on `errors`.
  LogicalResult parse(ArrayRef<StringRef> arguments, raw_ostream &errors);
  OpPrintingFlags getPrintingFlags() const;
  /// What locations call the input file.
  StringRef getInputName() const { return input == "-" ? "<stdin>" : input; }
  static void printHelp(StringRef program, StringRef description, const DialectRegistry &registry,
                        raw_ostream &os);
  static void printPasses(raw_ostream &os);

  StringRef input, output = "-";
  /// Each with the text of its options, in the order given.
  SmallVector<std::pair<const PassRegistryEntry *, StringRef>, 4> passes;
  StringRef pipeline, elideLimit, hexLimit, checkMaxSteps;
  static constexpr StringRef kSplitMarker = "// -----";
  StringRef inputMarker, outputMarker = kSplitMarker, diagnosticsToVerify;
  SmallVector<StringRef, 2> passesToPrintBefore, passesToPrintAfter;

  bool help = false, version = false, showDialects = false, listPasses = false, dumpPipeline = false;
  bool noImplicitModule = false, verifyRoundTrip = false, skipRegions = false, assumeVerified = false;
  bool printOnlyChanges = false, printOnlyFailures = false, printModuleScope = false;
  bool allowUnregistered = false, splitInput = false, verifyDiagnostics = false, verifyEach = true;
  bool checkPatterns = false, checkRewrites = false;
  StringRef checkMode;
  bool printGeneric = false, printLocalScope = false, printDebugInfo = false;
  bool printBeforeAll = false, printAfterAll = false, timing = false, statistics = false;
  bool explain = false;
  StringRef explainedPattern, traceFile;
  bool emitC = false, debug = false;
  bool ignored = false;

private:
  SmallVector<Flag, 0> getFlags();
  LogicalResult checkValues(raw_ostream &errors) const;
};

} // namespace minir::detail
