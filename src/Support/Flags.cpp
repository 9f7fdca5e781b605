// The one parser of the tools' command lines.
#include "Support/Flags.h"

#include "Support/NearestName.h"
#include "minir/Support/Format.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/StringExtras.h"

namespace minir::detail {

LogicalResult refuseArguments(raw_ostream &errors, const Twine &message) {
  errors << "error: " << message << '\n';
  return failure();
}

std::pair<StringRef, StringRef> splitFlag(StringRef argument) {
  return argument.drop_front(argument.starts_with("--") ? 2 : 1).split('=');
}

static std::optional<bool> readTruthValue(StringRef text) {
  if (text == "1" || text.equals_insensitive("true"))
    return true;
  if (text == "0" || text.equals_insensitive("false"))
    return false;
  return std::nullopt;
}

/// Reads `arguments[position]`, which names `flag`, and the argument after it if that is its value.
static LogicalResult readOneFlag(const Flag &flag, ArrayRef<StringRef> arguments, size_t &position,
                                 raw_ostream &errors) {
  const FlagTarget &target = flag.target;
  StringRef argument = arguments[position], value = splitFlag(argument).second;
  std::string quoted = "'" + argument.split('=').first.str() + "'";
  bool hasValue = argument.contains('=');
  if (target.isOn) {
    if (std::optional<bool> truth = hasValue ? readTruthValue(value) : true) {
      *target.isOn = *truth;
      return success();
    }
    if (!target.text)
      return refuseArguments(errors, quoted + " is true or false, not '" + value.str() + "'");
  }
  if (!hasValue && position + 1 < arguments.size()) {
    ++position;
    value = arguments[position];
    hasValue = true;
  }
  std::string need = quoted + " needs a " + flag.valueName.str();
  if (!hasValue || (value.empty() && !flag.mayBeEmpty))
    return refuseArguments(errors, need);

  int64_t number = 0;
  if (target.text)
    *target.text = value;
  else if (target.texts)
    target.texts->push_back(value);
  else if (value.getAsInteger(10, number) || number < 0)
    return refuseArguments(errors, need + " from 0 up, not '" + value.str() + "'");
  else if (target.number)
    *target.number = number;
  else
    *target.optionalNumber = number;
  return success();
}

static LogicalResult readFileArgument(StringRef argument, const FlagTarget &files, raw_ostream &errors) {
  if (argument.empty())
    return refuseArguments(errors, "the name of the input file is empty");
  if (files.texts)
    files.texts->push_back(argument);
  else if (files.text->empty())
    *files.text = argument;
  else
    return refuseArguments(errors, "more than one input file: '" + files.text->str() + "' and '" +
                                       argument.str() + "'");
  return success();
}

static LogicalResult refuseUnknownFlag(StringRef argument, ArrayRef<Flag> flags, raw_ostream &errors) {
  auto names = map_to_vector(flags, [](const Flag &flag) { return flag.names.split(' ').first; });
  StringRef nearest = findNearestName(splitFlag(argument).first, names);
  std::string hint = nearest.empty() ? "--help lists the flags" : "did you mean '--" + nearest.str() + "'?";
  return refuseArguments(errors, "unknown flag '" + argument.str() + "'; " + hint);
}

LogicalResult readFlags(ArrayRef<Flag> flags, ArrayRef<StringRef> arguments, raw_ostream &errors,
                        FlagTarget files, OtherFlagReader readOther) {
  auto readFlag = [&](size_t &position) {
    for (const Flag &flag : flags)
      if (is_contained(split(flag.names, ' '), splitFlag(arguments[position]).first))
        return readOneFlag(flag, arguments, position, errors);
    std::optional<LogicalResult> other = readOther ? readOther(arguments, position) : std::nullopt;
    return other ? *other : refuseUnknownFlag(arguments[position], flags, errors);
  };

  bool flagsHaveEnded = false;
  for (size_t position = 0; position < arguments.size(); ++position) {
    StringRef argument = arguments[position];
    bool isFlag = !flagsHaveEnded && argument.starts_with('-') && argument != "-";
    if (isFlag && argument == "--")
      flagsHaveEnded = true;
    else if (failed(isFlag ? readFlag(position) : readFileArgument(argument, files, errors)))
      return failure();
  }
  return success();
}

void printHelpRow(const Twine &usage, StringRef help, raw_ostream &os) {
  constexpr unsigned kUsageWidth = 45;
  os << "  " << left_justify(usage.str(), kUsageWidth) << ' ' << help << '\n';
}

void printFlags(ArrayRef<Flag> flags, raw_ostream &os) {
  for (const Flag &flag : flags) {
    StringRef name = flag.names.split(' ').first;
    std::string usage = (name.size() == 1 ? "-" : "--") + name.str(),
                value = "<" + flag.valueName.str() + ">";
    if (!flag.valueName.empty())
      usage += flag.target.isOn ? "[=" + value + "]" : " " + value;
    printHelpRow(usage, flag.help, os);
  }
}

} // namespace minir::detail
