// Reading a command line as LLVM's tools do: one or two dashes, `--flag=value` or `--flag value`,
// `--switch=false`, and `--` to end the flags. A program describes its flags as a table:
//
//   const Flag flags[] = {{"output o", "file", &output, "Write to this file"},
//                         {"verbose", "", &isVerbose, "Say more"}};
//   readFlags(flags, arguments, errors, &input);
#pragma once

#include "minir/Support/LLVM.h"

namespace minir::detail {

/// The variable that a flag sets. Its type decides how the flag is written.
struct FlagTarget {
  FlagTarget(bool *isOn) : isOn(isOn) {}
  FlagTarget(StringRef *text) : text(text) {}
  /// One for each time that the flag is given.
  FlagTarget(SmallVectorImpl<StringRef> *texts) : texts(texts) {}
  /// From 0 up.
  FlagTarget(int64_t *number) : number(number) {}
  FlagTarget(std::optional<int64_t> *number) : optionalNumber(number) {}
  /// `--flag` sets the first, and `--flag=text` only the second.
  FlagTarget(bool *isOn, StringRef *text) : isOn(isOn), text(text) {}

  bool *isOn = nullptr;
  StringRef *text = nullptr;
  SmallVectorImpl<StringRef> *texts = nullptr;
  int64_t *number = nullptr;
  std::optional<int64_t> *optionalNumber = nullptr;
};

struct Flag {
  StringRef names;     ///< Parted by spaces. --help shows the first.
  StringRef valueName; ///< Such as "file". Empty for a plain switch.
  FlagTarget target;
  StringRef help;
  bool mayBeEmpty = false;
};

/// Reads a flag that is not in the table, `arguments[position]`, and leaves `position` at the last argument
/// that it takes. It gives nothing if it does not know the flag either.
using OtherFlagReader = function_ref<std::optional<LogicalResult>(ArrayRef<StringRef>, size_t &position)>;

/// Sets the targets of `flags`. The arguments that are no flags go to `files`: a StringRef takes one, and a
/// list any number. Fails after saying why on `errors`.
LogicalResult readFlags(ArrayRef<Flag> flags, ArrayRef<StringRef> arguments, raw_ostream &errors,
                        FlagTarget files, OtherFlagReader readOther = nullptr);

/// `--name=value` without its dashes, in two parts.
std::pair<StringRef, StringRef> splitFlag(StringRef argument);
/// Says what is wrong with a command line, and fails.
LogicalResult refuseArguments(raw_ostream &errors, const Twine &message);

void printHelpRow(const Twine &usage, StringRef help, raw_ostream &os);
void printFlags(ArrayRef<Flag> flags, raw_ostream &os);

} // namespace minir::detail
