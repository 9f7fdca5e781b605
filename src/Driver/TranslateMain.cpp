// The work of minir-translate.
#include "minir/Tools/minir-translate/TranslateMain.h"

#include "Driver/OutputFile.h"
#include "Parser/Source.h"
#include "Support/Flags.h"
#include "Support/System.h"
#include "minir/LLVM/Export.h"

minir::LogicalResult minir::TranslateMain(ArrayRef<StringRef> arguments, const DialectRegistry &registry,
                                          raw_ostream &out, raw_ostream &errors) {
  using namespace detail;
  if (&errors == &errs()) // The process is the tool.
    host::exitWhenMemoryRunsOut("error: there is not enough memory to translate this module\n");
  StringRef input, output = "-";
  bool toLLVMIR = false, allowsUnregistered = false, help = false, version = false;
  const Flag flags[] = {
      {"mlir-to-llvmir", "", &toLLVMIR, "Print the LLVM dialect as LLVM IR, for LLVM 15 or later"},
      {"o", "file", &output, "Write to this file"},
      {"allow-unregistered-dialect", "", &allowsUnregistered, "Accept the attributes of unknown dialects"},
      {"help h", "", &help, "Print this text"},
      {"version", "", &version, "Print the version"}};
  if (failed(readFlags(flags, arguments, errors, &input)))
    return failure();
  if (help)
    printFlags(flags, out << "Translates an MLIR file, or standard input, to another language.\n\n"
                             "Usage: minir-translate --mlir-to-llvmir [flags] [file]\n\nFlags:\n");
  if (version)
    out << "minir " MINIR_VERSION "\n";
  if (help || version)
    return success();
  if (!toLLVMIR)
    return refuseArguments(errors, "say what to translate to: --mlir-to-llvmir");

  SourceFile file;
  if (std::string problem; failed(file.read(input.empty() ? "-" : input, problem)))
    return refuseArguments(errors, problem);
  StringRef name = input.empty() || input == "-" ? "<stdin>" : input;
  MLIRContext context(registry);
  context.allowUnregisteredDialects(allowsUnregistered);
  SourceDiagnosticHandler diagnostics(&context, errors);
  diagnostics.addSource(name, file.getText());
  OwningOpRef<ModuleOp> module = parseModule({name, file.getText(), 1, &file}, &context);
  OutputFile outputFile(output);
  if (!module || failed(LLVM::translateToLLVMIR(*module, output == "-" ? out : outputFile.getStream())))
    return failure();
  return output == "-" ? success() : outputFile.commit(errors);
}
