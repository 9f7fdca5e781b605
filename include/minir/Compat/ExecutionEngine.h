// MLIR's and LLVM's names for translating and running the LLVM dialect. They need only the target
// minir::llvm.
//
// No LLVM is behind them. A `Module` is the text of LLVM IR, which nothing optimises, and an ExecutionEngine
// is an LLVM::CompiledModule. The level of a transformer becomes that of the C compiler.
#pragma once

#include "minir/Compat/Error.h"
#include "minir/LLVM/CompiledModule.h"
#include "minir/LLVM/Dialect.h"
#include "minir/LLVM/Export.h"

#include <functional>
#include <memory>

namespace minir {

class LLVMContext {};
class TargetMachine {};
enum class CodeGenOptLevel { None, Less, Default, Aggressive };

class Module {
public:
  void print(raw_ostream &os, std::nullptr_t = nullptr) const { os << text; }
  void dump() const { errs() << text; }
  friend raw_ostream &operator<<(raw_ostream &os, const Module &module) { return os << module.text; }

  std::string text;
  unsigned optLevel = LLVM::CompileOptions().optLevel;
};

/// Null after an error.
inline std::unique_ptr<Module> translateModuleToLLVMIR(Operation *op, LLVMContext &,
                                                       StringRef /*name*/ = "") {
  auto translated = std::make_unique<Module>();
  raw_string_ostream os(translated->text);
  auto module = dyn_cast<ModuleOp>(op);
  if (failed(module ? LLVM::translateToLLVMIR(module, os) : op->emitOpError("is no module")))
    return nullptr;
  return translated;
}

inline std::function<Error(Module *)> makeOptimizingTransformer(unsigned optLevel, unsigned /*sizeLevel*/,
                                                                TargetMachine *) {
  return [optLevel](Module *module) {
    module->optLevel = optLevel;
    return optLevel > 3 ? Error("the level of optimisation must be 0 to 3") : Error::success();
  };
}

struct ExecutionEngineOptions {
  std::function<Error(Module *)> transformer;
  std::optional<CodeGenOptLevel> jitCodeGenOptLevel;
  ArrayRef<StringRef> sharedLibPaths = {};
};

class ExecutionEngine {
public:
  /// A problem is also a diagnostic of the module's context.
  static Expected<std::unique_ptr<ExecutionEngine>> create(Operation *op,
                                                           const ExecutionEngineOptions &options = {}) {
    Module settings;
    if (Error error = options.transformer ? options.transformer(&settings) : Error::success())
      return error;
    unsigned level =
        std::max(settings.optLevel, unsigned(options.jitCodeGenOptLevel.value_or(CodeGenOptLevel::None)));

    std::string problem = "only a module can be compiled";
    ScopedDiagnosticHandler note(op->getContext(), [&](Diagnostic &diagnostic) {
      problem = diagnostic.str();
      return failure();
    });
    auto engine = std::make_unique<ExecutionEngine>();
    if (auto module = dyn_cast<ModuleOp>(op))
      engine->code = LLVM::CompiledModule::compile(module, {level, options.sharedLibPaths});
    if (!engine->code)
      return Error(problem);
    return engine;
  }

  Expected<void *> lookup(StringRef name) const { return orError(code->lookup(name), name); }
  Expected<void (*)(void **)> lookupPacked(StringRef name) const {
    return orError(code->lookupPacked(name), name);
  }

  /// `args` has the address of each argument, and then that of the result.
  Error invokePacked(StringRef name, MutableArrayRef<void *> args = {}) const {
    Expected<void (*)(void **)> function = lookupPacked(name);
    if (function)
      (*function)(args.data());
    return function.takeError();
  }

  /// Marks the variable that `invoke` stores the result in.
  template <class T> struct Result {
    Result(T &value) : value(value) {}
    T &value;
  };
  template <class T> static Result<T> result(T &value) { return value; }

  /// Calls the wrapper of a function with `llvm.emit_c_interface`: `invoke("add", 1, 2, result(sum))`.
  template <class... Args> Error invoke(StringRef name, Args... args) const {
    SmallVector<void *> addresses = {getAddress(args)...};
    return invokePacked("_mlir_ciface_" + name.str(), addresses);
  }

  /// The text of LLVM IR fits any target.
  static void setupTargetTripleAndDataLayout(Module *, TargetMachine *) {}

private:
  template <class T> static void *getAddress(T &argument) { return &argument; }
  template <class T> static void *getAddress(Result<T> &result) { return &result.value; }
  template <class Pointer> static Expected<Pointer> orError(Pointer found, StringRef name) {
    if (!found)
      return Error("the module has no public symbol '" + name.str() + "'");
    return found;
  }

  std::unique_ptr<LLVM::CompiledModule> code;
};

namespace orc {
struct JITTargetMachineBuilder {
  static Expected<JITTargetMachineBuilder> detectHost() { return JITTargetMachineBuilder(); }
  Expected<std::unique_ptr<TargetMachine>> createTargetMachine() { return std::make_unique<TargetMachine>(); }
};
} // namespace orc

// There is nothing to set up for these. As in LLVM, false means success.
inline bool InitializeNativeTarget() { return false; }
inline bool InitializeNativeTargetAsmPrinter() { return false; }
inline bool InitializeNativeTargetAsmParser() { return false; }
inline void registerBuiltinDialectTranslation(MLIRContext &) {}
inline void registerBuiltinDialectTranslation(DialectRegistry &) {}
inline void registerLLVMDialectTranslation(MLIRContext &context) { context.loadDialect<LLVM::LLVMDialect>(); }
inline void registerLLVMDialectTranslation(DialectRegistry &registry) {
  registry.insert<LLVM::LLVMDialect>();
}

} // namespace minir
