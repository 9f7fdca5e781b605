// Options of passes and pipelines, as written in `canonicalize{max-iterations=3 top-down=false}`.
//
// An option is a member of its pass that enrols itself when it is constructed:
//
//   Option<int> limit{*this, "limit", cl::desc("How many to unroll"), cl::init(4)};
//
// Values are booleans, numbers, strings and enums. Invariant: an option never outlives or leaves its owner.

#pragma once

#include "minir/Support/LLVM.h"

#include <initializer_list>
#include <string>

namespace minir {

/// The modifiers of an option, under the names of LLVM's command line library.
namespace cl {
struct desc {
  explicit desc(StringRef text) : text(text) {}
  StringRef text;
};
/// What --help calls the value.
struct value_desc {
  explicit value_desc(StringRef text) : text(text) {}
  StringRef text;
};

/// These are for a program's flags (Tools/CommandLine.h). The option of a pass ignores them.
enum Flag {
  Optional,
  Required,
  ZeroOrMore,
  OneOrMore,
  Positional,
  ConsumeAfter,
  Prefix,
  CommaSeparated,
  ValueOptional,
  ValueRequired,
  NotHidden,
  Hidden,
  ReallyHidden,
};

template <typename T> struct initializer { T value; };
template <typename T> initializer<T> init(T value) { return {value}; }

struct OptionEnumValue {
  StringRef name;
  int value;
  StringRef description;
};
template <typename... Values> SmallVector<OptionEnumValue> values(Values... cases) { return {cases...}; }
} // namespace cl

#define clEnumValN(VALUE, NAME, DESCRIPTION)                                                                 \
  ::minir::cl::OptionEnumValue { NAME, int(VALUE), DESCRIPTION }

namespace detail {

/// A set of named options: the base of passes and of pipeline options.
class PassOptions {
public:
  /// What options of all types share.
  class OptionBase {
  public:
    OptionBase(const OptionBase &) = delete;
    StringRef getArgStr() const { return name; }
    StringRef getDescription() const { return description; }
    /// Whether a value was given, in text or by assignment.
    bool hasValue() const { return given; }

  protected:
    OptionBase(PassOptions &owner, StringRef name) : name(name) { owner.options.push_back(this); }
    ~OptionBase() = default;
    void apply(cl::desc modifier) { description = modifier.text; }
    void apply(cl::value_desc) {}
    void apply(cl::Flag) {}
    void apply(ArrayRef<cl::OptionEnumValue> values) { cases.append(values.begin(), values.end()); }

    /// Reads one value. Errors go to `errors`.
    template <typename T> LogicalResult parseValue(StringRef text, T &value, raw_ostream &errors) {
      if constexpr (std::is_same_v<T, std::string>) {
        value = unquote(text).str();
      } else if constexpr (std::is_floating_point_v<T>) {
        double number = 0;
        if (text.getAsDouble(number))
          return refuse(text, "is not a number", errors);
        value = T(number);
      } else {
        static_assert(std::is_integral_v<T> || std::is_enum_v<T>, "unsupported option type");
        std::optional<int64_t> number = std::is_same_v<T, bool> ? parseBool(text, errors)
                                        : std::is_enum_v<T>     ? parseCase(text, errors)
                                                                : parseInteger(text, errors);
        if (!number)
          return failure();
        if (int64_t(T(*number)) != *number || (std::is_unsigned_v<T> && *number < 0))
          return refuse(text, "is out of range", errors);
        value = T(*number);
      }
      return success();
    }

    template <typename T> void printValue(const T &value, raw_ostream &os) const {
      if constexpr (std::is_same_v<T, std::string>)
        printString(value, os);
      else if constexpr (std::is_floating_point_v<T>)
        os << value;
      else
        printNumber(int64_t(value), std::is_same_v<T, bool>, os);
    }

    /// Splits `a,b` or `{a,b}` at the commas outside brackets and quotes.
    static SmallVector<StringRef> splitList(StringRef text);
    static void printComma(raw_ostream &os);
    bool given = false;

  private:
    friend PassOptions;
    virtual LogicalResult parse(StringRef text, raw_ostream &errors) = 0;
    virtual void print(raw_ostream &os) const = 0;

    static StringRef unquote(StringRef text);
    LogicalResult refuse(StringRef text, StringRef reason, raw_ostream &errors) const;
    std::optional<int64_t> parseBool(StringRef text, raw_ostream &errors) const;
    std::optional<int64_t> parseCase(StringRef text, raw_ostream &errors) const;
    std::optional<int64_t> parseInteger(StringRef text, raw_ostream &errors) const;
    void printNumber(int64_t value, bool isBool, raw_ostream &os) const;
    static void printString(StringRef value, raw_ostream &os);

    StringRef name, description;
    SmallVector<cl::OptionEnumValue> cases;
  };

  /// One value, which reads and assigns like a `T`.
  template <typename T> class Option : public OptionBase {
  public:
    template <typename... Modifiers>
    Option(PassOptions &owner, StringRef name, Modifiers &&...modifiers) : OptionBase(owner, name) {
      (apply(modifiers), ...);
    }
    const T &getValue() const { return value; }
    operator const T &() const { return value; }
    bool empty() const requires std::is_same_v<T, std::string> { return value.empty(); }
    operator StringRef() const requires std::is_same_v<T, std::string> { return value; }
    friend bool operator==(const Option &option, const char *text) requires std::is_same_v<T, std::string> {
      return option.value == text;
    }
    friend raw_ostream &operator<<(raw_ostream &os,
                                   const Option &option) requires std::is_same_v<T, std::string> {
      return os << option.value;
    }
    Option &operator=(const Option &other) { return *this = other.value; }
    Option &operator=(const T &newValue) {
      value = newValue;
      given = true;
      return *this;
    }

  private:
    using OptionBase::apply;
    template <typename U> void apply(cl::initializer<U> initial) { value = T(initial.value); }
    LogicalResult parse(StringRef text, raw_ostream &errors) final { return parseValue(text, value, errors); }
    void print(raw_ostream &os) const final { printValue(value, os); }
    T value{};
  };

  /// Values separated by commas, which read like a vector of `T`.
  template <typename T> class ListOption : public OptionBase, public SmallVector<T> {
  public:
    template <typename... Modifiers>
    ListOption(PassOptions &owner, StringRef name, Modifiers &&...modifiers) : OptionBase(owner, name) {
      (apply(modifiers), ...);
    }
    ArrayRef<T> operator*() const { return {this->data(), this->size()}; }
    ListOption &operator=(ArrayRef<T> values) {
      this->assign(values.begin(), values.end());
      given = true;
      return *this;
    }

  private:
    LogicalResult parse(StringRef text, raw_ostream &errors) final {
      for (StringRef item : splitList(text))
        if (failed(parseValue(item, this->emplace_back(), errors)))
          return failure();
      return success();
    }
    void print(raw_ostream &os) const final {
      for (size_t i = 0; i < this->size(); ++i) {
        if (i > 0)
          printComma(os);
        printValue((*this)[i], os);
      }
    }
  };

  PassOptions() = default;
  /// The options of a copy enrol themselves anew.
  PassOptions(const PassOptions &) {}

  /// Sets options from `name=value` pairs separated by spaces. A boolean's name alone means true.
  LogicalResult parseFromString(StringRef text, raw_ostream &errors);
  /// Prints `{name=value ...}`, or nothing if there are no options.
  void print(raw_ostream &os) const;
  /// Takes the values that have been given to `other`, which has the same options.
  void copyOptionValuesFrom(const PassOptions &other);
  ArrayRef<OptionBase *> getOptions() const { return options; }

private:
  SmallVector<OptionBase *> options;
};

} // namespace detail

/// The base of a struct of `Option` members that configures a registered pipeline.
template <typename Derived> struct PassPipelineOptions : detail::PassOptions {};
struct EmptyPipelineOptions : PassPipelineOptions<EmptyPipelineOptions> {};

} // namespace minir
