// The flags of minir-run.
#include "Driver/RunOptions.h"

#include "minir/Support/STLExtras.h"

namespace minir::detail {

SmallVector<Flag, 0> RunOptions::getFlags() {
  return {
      {"entry e", "name", &entry, "The function to run; by default main, or the only one that nothing calls"},
      {"input", "value", &inputs,
       "The next argument: 'dense<[1, 2]> : tensor<2xi32>', 3.5, x.npy, random or random:4x8"},
      {"seed", "number", &seed, "Seed the random arguments, and make up missing ones and elided weights"},
      {"output o", "file", &outputs, "Write the next result to this .npy file, or print it for -"},
      {"compile", "", &compile, "Run compiled C, built by $CC or cc, rather than the interpreter"},
      {"repeat", "number", &repeat, "Call the compiled function this often, and report the time"},
      {"executable", "file", &executable,
       "Do not run the module, but build this program, which calls the entry"},
      {"entry-point-result", "type", &entryResult,
       "As in mlir-runner: void, i32, i64, f32 or f64. Runs machine code"},
      {"shared-libs", "files", &sharedLibraries,
       "Libraries with the functions that the module declares. Runs machine code", /*mayBeEmpty=*/true},
      {"O0", "", &hasLevel[0], "Run machine code that the C compiler has not optimised"},
      {"O1", "", &hasLevel[1], "The same at -O1, which is the default"},
      {"O2", "", &hasLevel[2], "The same at -O2"},
      {"O3", "", &hasLevel[3], "The same at -O3"},
      {"max-steps", "number", &limits.maxSteps, "Limit the ops run and elements written"},
      {"max-jumps", "number", &limits.maxJumps, "Limit the loop iterations, branches and calls"},
      {"max-call-depth", "number", &limits.maxCallDepth, "Limit the nesting of calls"},
      {"max-bytes", "number", &limits.maxBytes, "Limit the memory of tensors and memrefs"},
      {"allow-unregistered-dialect", "", &allowUnregistered,
       "Accept unknown ops, as long as they are not run"},
      {"help h", "", &help, "Print this text"},
      {"version", "", &version, "Print the version"},
  };
}

bool RunOptions::asksForNativeRun() const {
  return !entryResult.empty() || !executable.empty() || !sharedLibraries.empty() ||
         is_contained(hasLevel, true);
}

LogicalResult RunOptions::parse(ArrayRef<StringRef> arguments, raw_ostream &errors) {
  auto fail = [&](const Twine &message) { return refuseArguments(errors, message); };
  if (failed(readFlags(getFlags(), arguments, errors, &file)))
    return failure();
  for (size_t i = 0; i < outputs.size(); ++i)
    if (outputs[i] != "-" && is_contained(ArrayRef<StringRef>(outputs).take_front(i), outputs[i]))
      return fail("--output names '" + outputs[i].str() + "' twice");
  if (repeat && (!compile || *repeat == 0))
    return fail(compile ? "'--repeat' needs a number from 1 up"
                        : "'--repeat' times compiled code: add --compile");
  if (!entryResult.empty() && !is_contained({"void", "i32", "i64", "f32", "f64"}, entryResult))
    return fail("'--entry-point-result' must be void, i32, i64, f32 or f64");
  if (!entryResult.empty() && !executable.empty())
    return fail("an executable prints no result, so '--entry-point-result' does not go with it");
  if (file.empty() && (asksForNativeRun() || !entry.empty())) // As mlir-runner is called.
    file = "-";
  if (file.empty() && !help && !version)
    return fail("no input file; give - for standard input");
  return success();
}

void RunOptions::printHelp(raw_ostream &os) {
  os << "Runs a function of an MLIR file, and prints each result on a line.\n\n"
        "Usage: minir-run [flags] <file, or - for standard input>\n\nFlags:\n";
  printFlags(RunOptions().getFlags(), os);
}

} // namespace minir::detail
