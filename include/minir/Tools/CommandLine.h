// A program's flags as global variables, under the names of LLVM's command line library:
//
//   static cl::opt<std::string> input(cl::Positional, cl::desc("<file>"), cl::init("-"));
//   static cl::opt<bool> verbose("verbose", cl::desc("Say more"));
//
//   int main(int argc, char **argv) { cl::ParseCommandLineOptions(argc, argv, "What the program does"); ... }
//
// A flag has one dash or two, and its value follows `=` or a space. MlirOptMain reads these flags beside its
// own.
#pragma once

#include "minir/Pass/PassOptions.h"

#include <vector>

namespace minir::cl {

/// --help lists the flags without headings, so a category only says which ones HideUnrelatedOptions keeps.
struct OptionCategory {
  explicit OptionCategory(StringRef /*name*/, StringRef /*description*/ = "") {}
};
struct cat {
  explicit cat(const OptionCategory &category) : category(&category) {}
  const OptionCategory *category;
};

/// Where an `opt<T, true>` keeps its value.
template <class T> struct LocationOf { T &variable; };
template <class T> LocationOf<T> location(T &variable) { return {variable}; }

/// What flags of all types share. Each is known to the parser for as long as it lives.
class Option {
public:
  Option(const Option &) = delete;
  virtual ~Option();
  int getNumOccurrences() const { return numOccurrences; }
  bool has(Flag flag) const { return flags >> flag & 1; }

  /// Takes one value from the command line. False if it is not of the flag's type.
  virtual bool take(StringRef text) = 0;

  StringRef ArgStr, HelpStr, ValueStr;
  /// The cases of an enum. If the option has no name, each of them is a flag.
  SmallVector<OptionEnumValue, 0> cases;
  const OptionCategory *category = nullptr;
  int numOccurrences = 0;
  uint32_t flags = 0;
  /// Whether it needs no value, and whether it keeps all that it is given.
  bool isSwitch, isList;

protected:
  Option(bool isSwitch, bool isList);
  void apply(StringRef name) { ArgStr = name; }
  void apply(desc modifier) { HelpStr = modifier.text; }
  void apply(value_desc modifier) { ValueStr = modifier.text; }
  void apply(cat modifier) { category = modifier.category; }
  void apply(Flag flag) { flags |= 1u << flag; }
  void apply(const SmallVector<OptionEnumValue> &more) { cases.append(more.begin(), more.end()); }

  template <class T> bool read(StringRef text, T &value) const {
    if constexpr (std::is_same_v<T, std::string>) {
      value = text.str();
      return true;
    } else if constexpr (std::is_floating_point_v<T>) {
      double number = 0;
      bool isNumber = !text.getAsDouble(number);
      value = T(number);
      return isNumber;
    } else if constexpr (std::is_enum_v<T> || std::is_same_v<T, bool>) {
      std::optional<int> number = readCase(text);
      value = T(number.value_or(0));
      return number.has_value();
    } else {
      return !text.getAsInteger(0, value);
    }
  }

private:
  /// One of `cases`, or for a switch true or false.
  std::optional<int> readCase(StringRef text) const;
};

/// The value of an `opt`. One of a class type is a base, so that the option has its members.
template <class T> struct OptionValue {
  T &getValue() { return value; }
  const T &getValue() const { return value; }
  operator T() const { return value; }
  T value{};
};
template <class T>
requires std::is_class_v<T>
struct OptionValue<T> : T {
  T &getValue() { return *this; }
  const T &getValue() const { return *this; }
};

/// A flag with one value, which reads and assigns like a `T`: a bool, a number, an enum or a std::string.
template <class T, bool HasLocation = false> class opt : public Option, public OptionValue<T> {
public:
  template <class... Modifiers>
  explicit opt(const Modifiers &...modifiers) : Option(std::is_same_v<T, bool>, /*isList=*/false) {
    (apply(modifiers), ...);
  }
  void setValue(const T &value) {
    this->getValue() = value;
    if (variable)
      *variable = value;
  }
  opt &operator=(const T &value) {
    setValue(value);
    return *this;
  }
  const T &operator*() const { return this->getValue(); }
  const T *operator->() const { return &this->getValue(); }

private:
  using Option::apply;
  template <class U> void apply(initializer<U> initial) { setValue(T(initial.value)); }
  void apply(LocationOf<T> location) { variable = &location.variable; }
  bool take(StringRef text) override {
    T value{};
    bool fits = read(text, value);
    setValue(value);
    return fits;
  }

  T *variable = nullptr;
};

/// A flag that may be given many times, and reads like a vector of its values.
template <class T> class list : public Option, public std::vector<T> {
public:
  template <class... Modifiers>
  explicit list(const Modifiers &...modifiers) : Option(std::is_same_v<T, bool>, /*isList=*/true) {
    (apply(modifiers), ...);
  }

private:
  bool take(StringRef text) override {
    T value{};
    bool fits = read(text, value);
    this->push_back(value);
    return fits;
  }
};

/// Sets the flags. After --help or --version, the program ends. So it does after a mistake, unless there is a
/// stream for `errors`: then the result is false.
bool ParseCommandLineOptions(int argc, const char *const *argv, StringRef overview = "",
                             raw_ostream *errors = nullptr);
/// Prints what --help prints.
void PrintHelpMessage();
/// Leaves the flags of all other categories out of --help.
void HideUnrelatedOptions(const OptionCategory &category);

} // namespace minir::cl

#define clEnumVal(VALUE, DESCRIPTION) clEnumValN(VALUE, #VALUE, DESCRIPTION)
