// The flags of minir-run.
#include "Driver/RunOptions.h"

#include "minir/Support/STLExtras.h"

namespace minir::detail {

SmallVector<Flag, 0> RunOptions::getFlags() {
  return {
      {"entry", "name", &entry, "The function to run; by default main, or the only one that nothing calls"},
      {"input", "value", &inputs,
       "The next argument: 'dense<[1, 2]> : tensor<2xi32>', 3.5, x.npy, random or random:4x8"},
      {"seed", "number", &seed, "Seed the random arguments, and make up missing ones and elided weights"},
      {"output o", "file", &outputs, "Write the next result to this .npy file, or print it for -"},
      {"compile", "", &compile, "Run compiled C, built by $CC or cc, rather than the interpreter"},
      {"repeat", "number", &repeat, "Call the compiled function this often, and report the time"},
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
