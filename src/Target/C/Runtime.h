// The C that minir writes by hand: helpers for the formulas, and a main program around compiled functions.
#pragma once

#include "minir/Dialect/Func/IR/FuncOps.h"

namespace minir::lowering {

/// The #includes, and those helpers that `code` needs.
std::string getPrelude(StringRef code);

/// For an operator, a cast, a constant or a call of emitc, what an emitc.formula would say. Else empty.
std::string getOperatorFormula(Operation *op);

/// What translateToC prints after the prelude.
FailureOr<std::string> spellModule(ModuleOp module);

/// A `main` that calls `mlir_f<n>`, which has the type of `entries[n]`. It is run as `program n numCalls`.
///
/// Arguments come on standard input, and results leave on standard output. Each is an int64_t rank, as many
/// int64_t sizes, and the elements; a number has rank 0. After the results comes a double for each call: its
/// time.
std::string spellMain(ArrayRef<func::FuncOp> entries);

} // namespace minir::lowering
