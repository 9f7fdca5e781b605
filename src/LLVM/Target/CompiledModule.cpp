// Building the C of a module: into a shared library that is loaded at once, or into a program.
#include "minir/LLVM/CompiledModule.h"

#include "Host/Library.h"
#include "Parser/SourceFile.h"
#include "Target/C/BuildFolder.h"
#include "minir/Support/StringMap.h"
#include "LLVM/Target/CPrinter.h"

#include <filesystem>
#include <list>

namespace minir::LLVM {

struct CompiledModule::Loaded {
  std::list<host::SharedLibrary> libraries; ///< The module's own comes last.
  StringMap<std::pair<void *, PackedFunction>> symbols;
};

CompiledModule::CompiledModule() : loaded(std::make_unique<Loaded>()) {}
CompiledModule::~CompiledModule() = default;

/// Tests name MLIR's own libraries by a path where they would be. Their functions are built in.
static bool isMissingRunnerLibrary(StringRef path) {
  std::error_code ignored;
  std::string file = std::filesystem::path(path.str()).filename().string();
  return (file.starts_with("libmlir_runner_utils.") || file.starts_with("libmlir_c_runner_utils.")) &&
         !std::filesystem::exists(path.str(), ignored);
}

static StringRef getLinkName(Operation *symbol) { return SymbolTable::getSymbolName(symbol).getValue(); }

static bool isBuiltIn(Operation *symbol) {
  return isa<LLVMFuncOp>(symbol) && !findRunnerFunction(getLinkName(symbol)).empty();
}

static bool isVisible(Operation *symbol) {
  Linkage linkage = symbol->getAttrOfType<LinkageAttr>("linkage").getValue();
  return linkage != Linkage::Internal && linkage != Linkage::Private;
}

static std::string getLevelFlag(const CompileOptions &options) {
  return "-O" + std::to_string(options.optLevel);
}

std::unique_ptr<CompiledModule> CompiledModule::compile(ModuleOp module, const CompileOptions &options) {
  std::unique_ptr<CompiledModule> compiled(new CompiledModule);
  std::list<host::SharedLibrary> &libraries = compiled->loaded->libraries;
  Location nowhere = UnknownLoc::get(module.getContext());
  auto load = [&](const std::string &path) -> LogicalResult {
    if (std::string problem = libraries.emplace_back().open(path); !problem.empty())
      return emitError(nowhere) << "cannot load '" << path << "': " << problem;
    return success();
  };
  for (StringRef path : options.sharedLibraries)
    if (!isMissingRunnerLibrary(path) && failed(load(path.str())))
      return nullptr;

  SmallVector<void *> imports;
  FailureOr<CProgram> program = printAsC(module, [&](Operation *symbol) -> std::optional<Provider> {
    std::string name = getLinkName(symbol).str();
    void *address = nullptr;
    for (const host::SharedLibrary &library : libraries)
      address = address ? address : library.lookup(name);
    if (!address && isBuiltIn(symbol))
      return Provider::BuiltIn;
    imports.push_back(address ? address : host::lookupInProcess(name));
    if (imports.back())
      return Provider::Loader;
    symbol->emitOpError() << "@" << name
                          << " is defined neither here, nor in the C library or a shared library";
    return std::nullopt;
  });
  if (failed(program))
    return nullptr;

  erase_if(program->definitions, [](const auto &definition) { return !isVisible(definition.first); });
  program->text += "void *minir_symbols[] = {";
  for (const auto &[symbol, name] : program->definitions)
    program->text += name + ", " + (isa<LLVMFuncOp>(symbol) ? CProgram::getPackedName(name) : "0") + ", ";
  program->text += "0};\n";
  lowering::BuildFolder folder(nowhere);
  if (failed(folder.compile(program->text,
                            getLevelFlag(options) + " -shared -fPIC " + lowering::kHostFlags.str())) ||
      failed(load(folder.getProduct())))
    return nullptr;

  auto *table = static_cast<void **>(libraries.back().lookup("minir_symbols"));
  auto start = reinterpret_cast<PackedFunction>(libraries.back().lookup("minir_start"));
  if (!table || !start) {
    emitError(nowhere) << "the C compiler has hidden the symbols of the module";
    return nullptr;
  }
  for (auto [number, definition] : enumerate(program->definitions))
    compiled->loaded->symbols[getLinkName(definition.first)] = {
        table[2 * number], reinterpret_cast<PackedFunction>(table[2 * number + 1])};
  start(imports.data());
  return compiled;
}

void *CompiledModule::lookup(StringRef name) const { return loaded->symbols.lookup(name).first; }

CompiledModule::PackedFunction CompiledModule::lookupPacked(StringRef name) const {
  return loaded->symbols.lookup(name).second;
}

LogicalResult buildExecutable(ModuleOp module, StringRef entry, raw_ostream &os,
                              const CompileOptions &options) {
  FailureOr<CProgram> program = printAsC(
      module, [](Operation *symbol) { return isBuiltIn(symbol) ? Provider::BuiltIn : Provider::Linker; });
  if (failed(program))
    return failure();
  auto function = module.lookupSymbol<LLVMFuncOp>(entry);
  if (!function || function.isExternal())
    return module.emitError() << "no function with a body is named @" << entry;
  ArrayRef<Type> inputs = function.getArgumentTypes(), results = function.getResultTypes();
  bool takesArguments = inputs.size() == 2 && inputs[0].isInteger() && isa<LLVMPointerType>(inputs[1]);
  if ((!inputs.empty() && !takesArguments) || (!results.empty() && !results[0].isInteger()))
    return function.emitOpError(
        "must take nothing, or an integer and a pointer, and give nothing or an integer, "
        "to be the main function of a program");

  std::string name =
      find_if(program->definitions, [&](const auto &each) { return each.first == function; })->second;
  program->text += std::string("int main(int argc, char **argv) {\n  minir_start(0);\n  ") +
                   (results.empty() ? "" : "return ") + name +
                   (takesArguments ? "(argc, (char *)argv);\n}\n" : "();\n}\n");
  SmallVector<std::string> libraries;
  std::error_code ignored;
  for (StringRef path : options.sharedLibraries) {
    std::filesystem::path whole = std::filesystem::absolute(path.str(), ignored);
    if (!isMissingRunnerLibrary(path))
      libraries.append({whole.string(), "-Xlinker", "-rpath", "-Xlinker", whole.parent_path().string()});
  }

  lowering::BuildFolder folder(UnknownLoc::get(module.getContext()));
  detail::SourceFile product;
  if (failed(folder.compile(program->text, getLevelFlag(options), "", libraries)))
    return failure();
  if (std::string problem; failed(product.read(folder.getProduct(), problem)))
    return module.emitError(problem);
  os << product.getText();
  return success();
}

} // namespace minir::LLVM
