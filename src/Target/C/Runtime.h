// The C that minir writes by hand: helpers for the formulas, and a main program around compiled functions.
#pragma once

#include "minir/Dialect/Func/IR/FuncOps.h"

namespace minir::lowering {

/// The #includes, and those helpers that `code` needs.
std::string getPrelude(StringRef code);

/// Those of the helpers in `all` that `code` needs. Blank lines separate them. Each defines the first name in
/// it that starts with `prefix`, and uses only earlier ones.
std::string selectHelpers(StringRef all, StringRef prefix, StringRef code);

/// What translateToC prints after the prelude.
FailureOr<std::string> spellModule(ModuleOp module);

/// What the `main` around compiled functions has to do with. A number is that of the function `mlir_f<n>`.
struct MainProgram {
  /// The types of the first functions, which may be called.
  SmallVector<FunctionType> entries;
  /// The functions without a body, which `main` supplies: one with a result is a clock, and the others print.
  SmallVector<std::pair<size_t, FunctionType>> externals;
  /// The globals whose elements are read from a file, one after another.
  SmallVector<std::string> loadedGlobals;
};

/// The program is run as `program entry numCalls dataFile`.
///
/// Arguments come on standard input. Each is an int64_t rank, as many int64_t sizes, and the elements; a
/// number has rank 0. Standard output has the text that the first call prints, with records in between. A
/// record is a zero byte, an int64_t tag, and then what the tag says: for kResultsTag the results; for
/// kTimeTag a double, the time of one call; and for the number of an external function, the arguments that it
/// was to print.
std::string spellMain(const MainProgram &program);
inline constexpr int64_t kResultsTag = -1, kTimeTag = -2;

struct ProgramSource {
  std::string text;
  /// What goes into the data file, in this order.
  SmallVector<std::pair<ElementsAttr, Location>> data;
  SmallVector<std::pair<size_t, FunctionType>> externals;
};
/// The program whose entries are these functions.
FailureOr<ProgramSource> spellProgram(ArrayRef<func::FuncOp> entries);

} // namespace minir::lowering
