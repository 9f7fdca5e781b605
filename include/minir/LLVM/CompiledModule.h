// Running the LLVM dialect without LLVM: the module is printed as C, and built by the system's C compiler.
//
// minir/Compat/ExecutionEngine.h has this under MLIR's names.
#pragma once

#include "minir/IR/BuiltinOps.h"

#include <memory>

namespace minir::LLVM {

struct CompileOptions {
  /// The compiler's `-O`. It is $CC, or else cc, and $CFLAGS follow its own flags.
  unsigned optLevel = 1;
  /// Where the functions that the module only declares are looked for first. After these come the print
  /// functions of MLIR's runner, which are built in, and then the C library.
  ArrayRef<StringRef> sharedLibraries = {};
};

/// A module's code, loaded into this process. It needs neither the module nor its context any more.
class CompiledModule {
public:
  /// Takes the address of each argument, and then that of the result, if there is one.
  using PackedFunction = void (*)(void **);

  /// The module must hold only the LLVM dialect. Null after an error.
  static std::unique_ptr<CompiledModule> compile(ModuleOp module, const CompileOptions &options = {});
  CompiledModule(const CompiledModule &) = delete;
  ~CompiledModule();

  /// The address of a function or global that the module defines, and not as private or internal. Else null.
  void *lookup(StringRef name) const;
  PackedFunction lookupPacked(StringRef name) const;

private:
  CompiledModule();
  struct Loaded;
  std::unique_ptr<Loaded> loaded;
};

/// Builds a program that calls `entry`, and exits with its result if that is an integer. The function takes
/// nothing, or `argc` and `argv`. The bytes of the program's file go to `os`.
LogicalResult buildExecutable(ModuleOp module, StringRef entry, raw_ostream &os,
                              const CompileOptions &options = {});

} // namespace minir::LLVM
