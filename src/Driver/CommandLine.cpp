// Reading a command line into the cl::opt and cl::list variables of a program.
#include "minir/Tools/CommandLine.h"

#include "Driver/CommandLine.h"
#include "Support/NearestName.h"
#include "minir/Support/Format.h"
#include "minir/Support/StringExtras.h"

#include <cstdlib>

namespace minir {
namespace cl {
namespace {

struct CommandLineState {
  std::vector<Option *> options;
  std::string program, overview;
};

/// Made on first use, since the options are globals too.
CommandLineState &getCommandLine() {
  static CommandLineState state;
  return state;
}

bool isPositional(const Option &option) { return option.has(Positional) || option.has(ConsumeAfter); }

std::string describeOption(const Option &option) {
  if (isPositional(option) || option.ArgStr.empty())
    return option.HelpStr.empty() ? "an argument" : option.HelpStr.str();
  return (option.ArgStr.size() == 1 ? "-" : "--") + option.ArgStr.str();
}

LogicalResult giveValue(Option &option, StringRef text, raw_ostream &errors) {
  ++option.numOccurrences;
  for (StringRef value : option.has(CommaSeparated) ? split(text, ',') : SmallVector<StringRef>{text}) {
    if (option.take(value))
      continue;
    errors << "error: '" << value << "' is no value for " << describeOption(option);
    ListSeparator comma;
    errors << (option.cases.empty() ? "" : "; it takes ");
    for (const OptionEnumValue &each : option.cases)
      errors << StringRef(comma) << each.name;
    errors << '\n';
    return failure();
  }
  return success();
}

bool isRequired(const Option *option) { return option->has(Required) || option->has(OneOrMore); }

/// Each option in turn takes what it can, but leaves one argument for each required option after it.
LogicalResult givePositionals(ArrayRef<StringRef> texts, raw_ostream &errors) {
  std::vector<Option *> options = getCommandLine().options;
  std::erase_if(options, [](Option *option) { return !isPositional(*option); });
  size_t numReserved = count_if(options, isRequired);
  for (Option *option : options) {
    numReserved -= isRequired(option);
    size_t count =
        texts.size() > numReserved ? texts.size() - numReserved : isRequired(option) && !texts.empty();
    if (!option->isList)
      count = std::min<size_t>(count, 1);
    for (StringRef text : texts.take_front(count))
      if (failed(giveValue(*option, text, errors)))
        return failure();
    texts = texts.drop_front(count);
  }
  if (texts.empty())
    return success();
  errors << "error: '" << texts[0] << "' is one argument too many; --help says what there can be\n";
  return failure();
}

LogicalResult refuseFlag(StringRef argument, raw_ostream &errors) {
  SmallVector<StringRef> names;
  for (Option *option : getCommandLine().options)
    names.push_back(option->ArgStr);
  StringRef nearest = findNearestName(argument.ltrim("-").split('=').first, names);
  errors << "error: unknown flag '" << argument << "'; "
         << (nearest.empty() ? "--help lists them" : "did you mean '--" + nearest.str() + "'?") << '\n';
  return failure();
}

LogicalResult readCommandLine(ArrayRef<StringRef> arguments, raw_ostream &errors) {
  bool areFlagsOver = false;
  SmallVector<StringRef> positionals;
  for (size_t i = 0; i < arguments.size(); ++i) {
    StringRef argument = arguments[i], name = argument.ltrim("-");
    if (argument == "--" && !areFlagsOver) {
      areFlagsOver = true;
    } else if (areFlagsOver || argument == "-" || !argument.starts_with('-')) {
      positionals.push_back(argument);
      areFlagsOver |=
          any_of(getCommandLine().options, [](Option *option) { return option->has(ConsumeAfter); });
    } else if (std::optional<LogicalResult> taken = detail::takeProgramFlag(arguments, i, errors)) {
      if (failed(*taken))
        return failure();
    } else if (name == "version") {
      outs() << "built with minir " MINIR_VERSION "\n";
      std::exit(0);
    } else if (name == "help" || name == "h") {
      PrintHelpMessage();
      std::exit(0);
    } else {
      return refuseFlag(argument, errors);
    }
  }
  return failure(failed(givePositionals(positionals, errors)) || failed(detail::checkRequiredFlags(errors)));
}

} // namespace

Option::Option(bool isSwitch, bool isList) : isSwitch(isSwitch), isList(isList) {
  getCommandLine().options.push_back(this);
}

Option::~Option() { std::erase(getCommandLine().options, this); }

std::optional<int> Option::readCase(StringRef text) const {
  for (const OptionEnumValue &each : cases)
    if (each.name == text)
      return each.value;
  if (isSwitch && (text == "1" || text.equals_insensitive("true")))
    return 1;
  if (isSwitch && (text == "0" || text.equals_insensitive("false")))
    return 0;
  return std::nullopt;
}

bool ParseCommandLineOptions(int argc, const char *const *argv, StringRef overview, raw_ostream *errors) {
  StringRef path = argv[0];
  getCommandLine().program = path.drop_front(path.find_last_of("/\\") + 1).str();
  getCommandLine().overview = overview.rtrim().str();
  bool isValid =
      succeeded(readCommandLine(SmallVector<StringRef>(argv + 1, argv + argc), errors ? *errors : errs()));
  if (!isValid && !errors)
    std::exit(1);
  return isValid;
}

void PrintHelpMessage() {
  const CommandLineState &state = getCommandLine();
  outs() << state.overview << (state.overview.empty() ? "" : "\n\n") << "Usage: " << state.program
         << " [flags]";
  for (Option *option : state.options)
    if (isPositional(*option))
      outs() << ' ' << describeOption(*option);
  outs() << "\n\nFlags:\n";
  detail::printProgramFlags(outs());
}

void HideUnrelatedOptions(const OptionCategory &category) {
  for (Option *option : getCommandLine().options)
    if (option->category != &category)
      option->flags |= 1u << Hidden;
}

} // namespace cl

std::optional<LogicalResult> detail::takeProgramFlag(ArrayRef<StringRef> arguments, size_t &position,
                                                     raw_ostream &errors) {
  StringRef argument = arguments[position], text = argument.drop_front(argument.starts_with("--") ? 2 : 1);
  auto [name, value] = text.split('=');
  cl::Option *prefixed = nullptr;
  for (cl::Option *option : cl::getCommandLine().options) {
    if (cl::isPositional(*option))
      continue;
    if (option->ArgStr.empty() &&
        any_of(option->cases, [&](const cl::OptionEnumValue &each) { return each.name == text; }))
      return cl::giveValue(*option, text, errors);
    if (option->has(cl::Prefix) && text.starts_with(option->ArgStr))
      prefixed = option;
    if (option->ArgStr != name || name.empty())
      continue;
    if (text.contains('='))
      return cl::giveValue(*option, value, errors);
    if (option->isSwitch || option->has(cl::ValueOptional))
      return cl::giveValue(*option, option->isSwitch ? "true" : "", errors);
    if (++position < arguments.size())
      return cl::giveValue(*option, arguments[position], errors);
    errors << "error: '" << argument << "' needs a value\n";
    return failure();
  }
  if (prefixed)
    return cl::giveValue(*prefixed, text.drop_front(prefixed->ArgStr.size()), errors);
  return std::nullopt;
}

LogicalResult detail::checkRequiredFlags(raw_ostream &errors) {
  for (cl::Option *option : cl::getCommandLine().options) {
    if (cl::isRequired(option) && option->numOccurrences == 0) {
      errors << "error: " << cl::describeOption(*option) << " must be given\n";
      return failure();
    }
  }
  return success();
}

void detail::printProgramFlags(raw_ostream &os) {
  auto printRow = [&](const std::string &name, StringRef help) {
    os << "  " << left_justify(name, 45) << ' ' << help << '\n';
  };
  for (cl::Option *option : cl::getCommandLine().options) {
    if (cl::isPositional(*option) || option->has(cl::Hidden) || option->has(cl::ReallyHidden))
      continue;
    std::string value =
        option->isSwitch ? "" : "=<" + (option->ValueStr.empty() ? "value" : option->ValueStr.str()) + ">";
    if (!option->ArgStr.empty())
      printRow(cl::describeOption(*option) + value, option->HelpStr);
    for (const cl::OptionEnumValue &each : option->cases)
      printRow((option->ArgStr.empty() ? "--" : "    =") + each.name.str(), each.description);
  }
}

} // namespace minir
