// Prints the LLVM dialect as C, for the system's compiler.
//
// Each value is a variable, each block a label, and each pointer a `char *`. An array or a vector is a struct
// around a C array, so that it can be assigned. An op on numbers gets the formula of its twin in arith or
// math.
//
// No name from the input reaches the C, other than that of a symbol which the linker must find.
#pragma once

#include "minir/Support/DenseMap.h"
#include "LLVM/Target/Exporting.h"

namespace minir::LLVM {

/// A program, but for its `main` or its table of symbols.
struct CProgram {
  /// `void minir_start(void **imports)` must be called first, with an address for each of the `imports`.
  std::string text;
  SmallVector<Operation *> imports;
  /// Each function and global that the module defines, in its order, with its name in C.
  SmallVector<std::pair<Operation *, std::string>> definitions;
  /// For each such function, the name of one that takes its arguments packed.
  static std::string getPackedName(const std::string &name) { return name + "_packed"; }
};

/// Where a symbol comes from that the module uses and does not define.
enum class Provider { Loader, Linker, BuiltIn };

/// `chooseProvider` gives nothing after an error.
FailureOr<CProgram> printAsC(ModuleOp module,
                             function_ref<std::optional<Provider>(Operation *)> chooseProvider);

/// The functions of MLIR's runner libraries that are built in. These give the name of one in C, or "" if
/// there is none, and the definitions of those that `code` mentions.
std::string findRunnerFunction(StringRef name);
std::string defineRunnerFunctions(StringRef code);

} // namespace minir::LLVM
