// Reads minir-run's command line: one or two dashes, `--flag=value` or `--flag value`.
#include "Driver/RunOptions.h"

#include "minir/Support/STLExtras.h"
#include "minir/Support/StringSwitch.h"

#include <fmt/format.h>

namespace minir::detail {
namespace {

struct RunFlag {
  StringRef name;
  StringRef valueName; ///< Empty for a switch. A "number" is checked to be one, and not negative.
  StringRef help;
  void (*set)(RunOptions &options, StringRef text, int64_t number);
};

#define SETS(statement)                                                                                      \
  [](RunOptions &options, [[maybe_unused]] StringRef text, [[maybe_unused]] int64_t number) {                \
    options.statement;                                                                                       \
  }

constexpr RunFlag kRunFlags[] = {
    {"entry", "name", "The function to run; by default main, or the only one that nothing calls",
     SETS(entry = text)},
    {"input", "value", "The next argument: 'dense<[1, 2]> : tensor<2xi32>', 3.5, x.npy, random or random:4x8",
     SETS(inputs.push_back(text))},
    {"seed", "number", "Seed the random arguments, and make up missing ones and elided weights",
     SETS(seed = number)},
    {"output", "file", "Write the next result to this .npy file, or print it for -",
     SETS(outputs.push_back(text))},
    {"compile", "", "Run compiled C, built by $CC or cc, rather than the interpreter", SETS(compile = true)},
    {"repeat", "number", "Call the compiled function this often, and report the time", SETS(repeat = number)},
    {"max-steps", "number", "Limit the ops run and elements written", SETS(limits.maxSteps = number)},
    {"max-jumps", "number", "Limit the loop iterations, branches and calls", SETS(limits.maxJumps = number)},
    {"max-call-depth", "number", "Limit the nesting of calls", SETS(limits.maxCallDepth = number)},
    {"max-bytes", "number", "Limit the memory of tensors and memrefs", SETS(limits.maxBytes = number)},
    {"allow-unregistered-dialect", "", "Accept unknown ops, as long as they are not run",
     SETS(allowUnregistered = true)},
    {"help", "", "Print this text", SETS(help = true)},
    {"version", "", "Print the version", SETS(version = true)},
};

#undef SETS

} // namespace

LogicalResult RunOptions::parse(ArrayRef<StringRef> arguments, raw_ostream &errors) {
  auto fail = [&](const Twine &message) {
    errors << "error: " << message << '\n';
    return failure();
  };
  bool flagsHaveEnded = false;
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i];
    if (argument == "--" && !flagsHaveEnded) {
      flagsHaveEnded = true;
      continue;
    }
    if (flagsHaveEnded || !argument.starts_with('-') || argument == "-") {
      if (!file.empty())
        return fail("more than one input file: '" + file.str() + "' and '" + argument.str() + "'");
      file = argument;
      continue;
    }

    auto [spelling, text] = argument.drop_front(argument.starts_with("--") ? 2 : 1).split('=');
    StringRef name =
        StringSwitch<StringRef>(spelling).Case("h", "help").Case("o", "output").Default(spelling);
    const RunFlag *flag = find_if(kRunFlags, [&](const RunFlag &each) { return each.name == name; });
    if (flag == std::end(kRunFlags))
      return fail("unknown flag '" + argument.str() + "'; --help lists the flags");
    if (flag->valueName.empty() && argument.contains('='))
      return fail("'--" + name.str() + "' takes no value");
    if (!flag->valueName.empty() && !argument.contains('=') && i + 1 < arguments.size())
      text = arguments[++i];
    int64_t number = 0;
    if ((!flag->valueName.empty() && text.empty()) ||
        (flag->valueName == "number" && (text.getAsInteger(10, number) || number < 0)))
      return fail("'--" + name.str() + "' needs a " + flag->valueName.str() +
                  (text.empty() ? "" : " from 0 up, not '" + text.str() + "'"));
    flag->set(*this, text, number);
  }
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
  for (const RunFlag &flag : kRunFlags) {
    std::string usage = flag.name.str() + (flag.valueName.empty() ? "" : "=<" + flag.valueName.str() + ">");
    os << fmt::format("  --{:28}", usage) << flag.help << '\n';
  }
}

} // namespace minir::detail
