// Makes `mlir` and `llvm` other names for the namespace `minir`.
//
// They are macros because an alias cannot be reopened, and a using-directive makes a second namespace. With a
// macro, `namespace mlir { class Pass; }` declares the class that the headers define, `namespace mlir::arith`
// adds to the dialect's namespace, and a specialisation of `llvm::DenseMapInfo` is one of minir's template.
//
// A file may declare such things before it includes anything of MLIR, so the macros have to come first. The
// drop-in CMake package and the target minir::mlir_compat pass them as flags.
#pragma once

#ifndef mlir
#define mlir minir
#endif
#ifndef llvm
#define llvm minir
#endif
