// toyc: the Toy compiler's command line.
#include "minir/LLVM/Export.h"
#include "minir/Support/STLExtras.h"
#include "toy/Compiler.h"

#include <cerrno>
#include <cstdio>

using namespace minir;

static constexpr StringRef kUsage =
    R"(usage: toyc FILE (-emit=ast|mlir|mlir-affine|mlir-llvm|llvm|jit|linalg | -run) [-opt]

FILE is Toy, or the toy dialect if its name ends in .mlir; - is standard input.
  -emit=ast          print the syntax tree
  -emit=mlir         print the toy dialect
  -emit=mlir-affine  inline, infer shapes, simplify, and print affine loops over buffers
  -emit=mlir-llvm    go on from there, and print the LLVM dialect
  -emit=llvm         print that as LLVM IR
  -emit=jit          run that as machine code, which the C compiler builds
  -emit=linalg       inline, infer shapes, and print linalg on tensors
  -run               compile to linalg, and interpret main
  -opt               inline, infer shapes and simplify; below the toy dialect, also fuse
  -mlir-print-debuginfo  print each op with its place in FILE
)";

static int fail(const std::string &message, StringRef hint = "") {
  errs() << "toyc: error: " << message << "\n" << hint;
  return 1;
}

static bool readFile(const std::string &path, std::string &text) {
  std::FILE *file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (!file)
    return false;
  char buffer[1 << 16];
  while (size_t length = std::fread(buffer, 1, sizeof(buffer), file))
    text.append(buffer, length);
  bool hasFailed = std::ferror(file);
  return std::fclose(file) == 0 && !hasFailed;
}

int main(int argc, char **argv) {
  std::string path, text;
  StringRef emit;
  bool runs = false;
  toy::Options options;
  OpPrintingFlags printing;
  for (int i = 1; i < argc; ++i) {
    StringRef argument = argv[i];
    if (argument.starts_with("--"))
      argument = argument.drop_front();
    if (argument == "-help" || argument == "-h") {
      outs() << kUsage;
      return 0;
    }
    if (argument == "-opt")
      options.optimize = true;
    else if (argument == "-run")
      runs = true;
    else if (argument == "-mlir-print-debuginfo")
      printing.enableDebugInfo();
    else if (argument.consume_front("-emit="))
      emit = argument;
    else if (path.empty() && (argument == "-" || !argument.starts_with("-")))
      path = argument.str();
    else
      return fail("unexpected argument '" + std::string(argv[i]) + "'", kUsage);
  }
  bool goesToLLVM = is_contained({"mlir-llvm", "llvm", "jit"}, emit);
  bool isKnown = goesToLLVM || is_contained({"ast", "mlir", "mlir-affine", "linalg"}, emit);
  if (path.empty() || (runs ? !emit.empty() : !isKnown))
    return fail("expected a file, and either -run or one of the -emit flags", kUsage);
  if (emit == "ast" && StringRef(path).ends_with(".mlir"))
    return fail("an .mlir file has no Toy syntax tree");
  if (!readFile(path, text))
    return fail("cannot read '" + path + "': " + std::strerror(errno));

  MLIRContext context;
  SourceDiagnosticHandler diagnostics(&context, errs());
  diagnostics.addSource(path, text);
  if (emit == "ast") {
    FailureOr<toy::Program> program = toy::parseProgram(text, path, context);
    if (succeeded(program))
      toy::printProgram(*program, outs());
    return failed(program);
  }
  if (emit == "linalg" || runs)
    options.level = toy::Options::Level::Linalg;
  if (emit == "mlir-affine")
    options.level = toy::Options::Level::Affine;
  if (goesToLLVM)
    options.level = toy::Options::Level::LLVM;
  options.keepPrint = runs;
  OwningOpRef<ModuleOp> module = toy::compile(text, path, context, options);
  if (module && runs)
    return failed(toy::run(*module, outs()));
  if (module && emit == "jit")
    return failed(toy::runCompiled(*module, options.optimize));
  if (module && emit == "llvm")
    return failed(LLVM::translateToLLVMIR(*module, outs()));
  if (module)
    module->print(outs(), printing);
  return !module;
}
