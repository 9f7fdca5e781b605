// The stages of the Toy compiler. Each reports its errors to the context.
#pragma once

#include "minir/IR/BuiltinOps.h"
#include "minir/Interpreter/Interpreter.h"
#include "minir/Pass/Pass.h"
#include "toy/Ast.h"

namespace toy {

/// From the tree to the toy dialect. Null after an error.
OwningOpRef<ModuleOp> generateIR(const Program &program, MLIRContext &context);

/// Gives each value of a toy.func its shape. Calls must have been inlined.
std::unique_ptr<Pass> createShapeInferencePass();
/// Leaves func, arith, tensor and linalg ops, and toy.print. Shapes must have been inferred.
std::unique_ptr<Pass> createLowerToLinalgPass();
/// Leaves func, arith, memref and affine ops, and toy.print of a memref. Shapes must have been inferred.
std::unique_ptr<Pass> createLowerToAffinePass();
/// Turns toy.print into a call of `printMemrefF64`, after which any MLIR tool can read the module.
std::unique_ptr<Pass> createLowerPrintPass();
/// From affine loops to the LLVM dialect alone, in which toy.print has become calls of `printf`.
std::unique_ptr<Pass> createLowerToLLVMPass();

struct Options {
  enum class Level { Toy, Linalg, Affine, LLVM } level = Level::Toy;
  bool optimize = false;
  /// At the level of linalg, whether toy.print stays.
  bool keepPrint = false;
};

/// Reads Toy, or MLIR if `filename` ends in ".mlir", and runs the passes that the options ask for.
OwningOpRef<ModuleOp> compile(StringRef text, StringRef filename, MLIRContext &context, Options options);

/// Interprets `main` of a module that was compiled to affine loops, or to linalg with `keepPrint`.
LogicalResult run(ModuleOp module, raw_ostream &os, const InterpreterLimits &limits = {});

/// Runs `main` of a module that was compiled to the LLVM dialect, as machine code. It prints to standard
/// output.
LogicalResult runCompiled(ModuleOp module, bool optimize);

} // namespace toy
