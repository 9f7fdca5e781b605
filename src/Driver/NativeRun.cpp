// Running a module as mlir-runner does, and making an executable of it.
#include "Driver/NativeRun.h"

#include "Driver/OutputFile.h"
#include "Host/Library.h"
#include "Parser/SourceFile.h"
#include "Target/C/BuildFolder.h"
#include "Target/C/CLibrary.h"
#include "minir/LLVM/CompiledModule.h"
#include "minir/LLVM/Conversion.h"
#include "minir/Pass/PassManager.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/SetVector.h"

#include <cstdio>
#include <cstring>
#include <filesystem>

namespace minir::detail {

static StringRef getEntryName(const RunOptions &options) {
  StringRef entry = options.entry.empty() ? "main" : options.entry;
  entry.consume_front("@");
  return entry;
}

/// Whether the entry takes no arguments, and may come to call the C library.
static bool isProgramForCLibrary(ModuleOp module, StringRef entry) {
  SymbolTable symbols(module);
  auto main = symbols.lookup<func::FuncOp>(entry);
  SetVector<Operation *> reached;
  if (main && main.getNumArguments() == 0)
    reached.insert(main);
  for (size_t next = 0; next < reached.size(); ++next) {
    if (lowering::findInCLibrary(cast<func::FuncOp>(reached[next])))
      return true;
    reached[next]->walk([&](func::CallOp call) {
      if (auto callee = symbols.lookup<func::FuncOp>(call.getCallee()))
        reached.insert(callee);
    });
  }
  return false;
}

bool needsNativeRun(ModuleOp module, const RunOptions &options) {
  return options.asksForNativeRun() || !module.getOps<LLVM::LLVMFuncOp>().empty() ||
         (options.compile && isProgramForCLibrary(module, getEntryName(options)));
}

static LogicalResult lowerTheRest(ModuleOp module) {
  auto findOther = [](Operation *op) {
    return isa_and_present<LLVM::LLVMDialect>(op->getDialect()) ? WalkResult::advance()
                                                                : WalkResult::interrupt();
  };
  if (!module.getBody()->walk(findOther).wasInterrupted())
    return success();
  PassManager passes(module.getContext());
  LLVM::buildLowerToLLVMPipeline(passes);
  return passes.run(module);
}

static LogicalResult writeExecutable(ModuleOp module, StringRef entry, StringRef path,
                                     const LLVM::CompileOptions &compileOptions, raw_ostream &errors) {
  namespace fs = std::filesystem;
  OutputFile file(path);
  std::string bytes;
  raw_string_ostream os(bytes);
  if (failed(LLVM::buildExecutable(module, entry, os, compileOptions)))
    return failure();
  file.getStream() << bytes;
  if (failed(file.commit(errors)))
    return failure();
  std::error_code problem;
  if (fs::is_regular_file(path.str(), problem))
    fs::permissions(path.str(), fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                    fs::perm_options::add, problem);
  return problem
             ? refuseArguments(errors, "cannot make '" + path.str() + "' executable: " + problem.message())
             : success();
}

/// The type of the result that is printed, or null.
static FailureOr<Type> checkEntry(LLVM::LLVMFuncOp function, StringRef asked) {
  if (function.getNumArguments() != 0)
    return LogicalResult(
        function.emitOpError("takes arguments, so it cannot be the entry of a run as machine code"));
  Type type = function.getResultTypes().empty() ? Type() : function.getResultTypes()[0];
  std::string name = "void";
  if (type)
    raw_string_ostream(name.erase()) << type;
  if (!asked.empty() && asked != "void" && asked != name)
    return LogicalResult(function.emitOpError()
                         << "gives " << name << ", but --entry-point-result is " << asked);
  if (type && !(type.isInteger(32) || type.isInteger(64) || type.isF32() || type.isF64()))
    return LogicalResult(function.emitOpError()
                         << "gives " << name << ", but the entry of a run as machine code must "
                         << "give nothing, i32, i64, f32 or f64");
  return asked == "void" ? Type() : type;
}

static void callAndPrint(LLVM::CompiledModule::PackedFunction function, Type type) {
  union {
    int32_t i32;
    int64_t i64;
    float f32;
    double f64;
  } result = {};
  void *address = &result;
  function(&address);
  if (type && type.isInteger())
    std::printf("%lld\n", static_cast<long long>(type.isInteger(32) ? result.i32 : result.i64));
  else if (type)
    std::printf("%e\n", type.isF32() ? result.f32 : result.f64);
}

/// The program has a process to itself, so that a crash is an error like any other. It shares our standard
/// streams.
static LogicalResult runEntry(LLVM::LLVMFuncOp function, const RunOptions &options,
                              const LLVM::CompileOptions &compileOptions, raw_ostream &out) {
  FailureOr<Type> type = checkEntry(function, options.entryResult);
  if (failed(type))
    return failure();
  function.setLinkage(LLVM::Linkage::External);
  auto compiled = LLVM::CompiledModule::compile(function->getParentOfType<ModuleOp>(), compileOptions);
  lowering::BuildFolder folder(function.getLoc());
  bool isCaptured = &out != &outs();
  if (!compiled || (isCaptured && failed(folder.prepare())))
    return failure();

  host::ProcessOutcome outcome =
      host::runInCopy([&] { callAndPrint(compiled->lookupPacked(function.getSymName()), *type); },
                      isCaptured ? folder.getPath("out") : "");
  SourceFile printed;
  if (std::string problem; isCaptured && succeeded(printed.read(folder.getPath("out"), problem)))
    out << printed.getText();
  if (outcome.startError)
    return emitError(function.getLoc())
           << "cannot run the compiled code: " << std::strerror(outcome.startError);
  if (!outcome.crash.empty())
    return emitError(function.getLoc()) << "the compiled code crashed (" << outcome.crash << ")";
  if (outcome.exitCode != 0)
    return emitError(function.getLoc()) << "the compiled code exited with status " << outcome.exitCode;
  return success();
}

LogicalResult runNatively(ModuleOp module, const RunOptions &options, raw_ostream &out, raw_ostream &errors) {
  InterpreterLimits usual;
  bool hasLimits = options.limits.maxSteps != usual.maxSteps || options.limits.maxJumps != usual.maxJumps ||
                   options.limits.maxCallDepth != usual.maxCallDepth ||
                   options.limits.maxBytes != usual.maxBytes;
  if (!options.inputs.empty() || !options.outputs.empty() || options.seed || options.repeat || hasLimits)
    return refuseArguments(errors,
                           "this module runs as a whole program in machine code, which takes no --input, "
                           "--output, --seed, --repeat or limits");
  SmallVector<StringRef> libraries;
  for (StringRef list : options.sharedLibraries)
    for (StringRef rest = list; !rest.empty(); rest = rest.split(',').second)
      libraries.push_back(rest.split(',').first);
  LLVM::CompileOptions compileOptions = {.sharedLibraries = libraries};
  for (unsigned level = 0; level < std::size(options.hasLevel); ++level)
    compileOptions.optLevel = options.hasLevel[level] ? level : compileOptions.optLevel;

  StringRef entry = getEntryName(options);
  if (failed(lowerTheRest(module)))
    return failure();
  if (!options.executable.empty())
    return writeExecutable(module, entry, options.executable, compileOptions, errors);
  Operation *symbol = module.lookupSymbol(entry);
  if (isa_and_present<func::FuncOp>(symbol))
    return symbol->emitOpError("takes or gives a type that LLVM does not have");
  auto function = dyn_cast_or_null<LLVM::LLVMFuncOp>(symbol);
  if (!function || function.isExternal())
    return refuseArguments(errors, "no function with a body is named @" + entry.str() + " (choose with -e)");
  return runEntry(function, options, compileOptions, out);
}

} // namespace minir::detail
