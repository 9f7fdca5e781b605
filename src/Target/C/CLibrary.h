// The functions of the C library that a program can call by declaring them, as in
// `func.func private @putchar(i32) -> i32`.
#pragma once

#include "minir/Dialect/Func/IR/FuncOps.h"

namespace minir::lowering {

struct CLibraryFunction {
  StringRef names; ///< Parted by spaces.
  /// A letter for each: `n` is a number, `p` a memref without a layout, and a final `.` any more of either.
  StringRef parameters;
  bool hasResult = true;

  bool isVariadic() const { return parameters.ends_with("."); }
  size_t getNumFixedParameters() const { return parameters.size() - isVariadic(); }
};

/// Null unless `function` has no body, and the name and the parameters of one of them. It may leave out the
/// result. Its memrefs may have become emitc types.
const CLibraryFunction *findInCLibrary(func::FuncOp function);

/// What makes the C of `module` a whole program: `main`, if it has a fitting `@main`, and a definition for
/// each declaration of the C library's.
std::string spellStandaloneParts(ModuleOp module);

} // namespace minir::lowering
