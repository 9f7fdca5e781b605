// Names for the parameters of a type or attribute, and its text from a syntax string:
//
//   struct BufferType : TypeBase<BufferType, Type, unsigned> {       // !dsp.buffer<f32, 8>
//     using Base::Base;
//     static constexpr StringRef name = "dsp.buffer";
//     MINIR_PARAMS((ElementType), (Depth));                          // getElementType(), getDepth()
//     static constexpr auto syntax = "`<` $element_type (`,` $depth^)? `>`";
//     static unsigned getDepthByDefault(MLIRContext *) { return 1; }
//   };
//
// The dialect's `addTypes` or `addAttributes` puts it to use. Literals and spacing are as for ops
// (OpImplementation.h).
//
//   $name             A parameter. An array is its elements with commas between them.
//   params            All parameters, with commas between them. The last ones are left out at their defaults.
//   struct($a, $b)    `a = 1, b = 2`, read in any order; also struct(params). A std::optional, or a parameter
//                     with a default, may be left out.
//   qualified($name)  A dialect's type or attribute in full, where it has a short form.
//   ( ... $name^ )?   Printed unless each parameter in it has its default: `getNameByDefault`, or else zero
//                     or empty.
//
// The rest is there for minir-tblgen, and ParamSyntax has the hooks: `custom<Name>($a, ref($b))`, and at the
// start `self-type($name)`, for the parameter that the `: type` after an attribute gives.
#pragma once

#include "minir/IR/OpImplementation.h"

namespace minir {

/// Specialise it, with `static FailureOr<T> parse(AsmParser &)`, to read a parameter of a class of your own.
/// It is printed with `printer << value`.
template <class T, class = T> struct FieldParser;

namespace detail {

/// Whether the next token can start such text. `Any` is whatever does not end an item.
enum class TextKind { Number, String, Type, Attribute, Any };
bool atText(AsmParser &parser, TextKind kind);
bool atEnumCase(AsmParser &parser, const EnumInfo &info);
/// Takes a comma, unless it leads to the next member of a struct.
bool consumeCommaInList(AsmParser &parser);
std::optional<uint64_t> parseEnumCases(AsmParser &parser, const EnumInfo &info, bool quotesLists);

/// What running a class's syntax string needs of the class. Parameters and `custom` directives go by their
/// numbers, and bit `i` of a mask stands for parameter `i`.
struct ParamParsers {
  uint32_t optionalMask;
  function_ref<bool(unsigned)> isAt;
  function_ref<ParseResult(unsigned)> parse, parseCustom;
};
struct ParamPrinters {
  uint32_t optionalMask, defaultMask;
  function_ref<void(unsigned, bool isQualified)> print;
  function_ref<void(unsigned)> printCustom;
};
ParseResult parseWithSyntax(const ClassSyntax &syntax, AsmParser &parser, const ParamParsers &params);
void printWithSyntax(const ClassSyntax &syntax, AsmPrinter &printer, const ParamPrinters &params);

/// Whether a `T` may start here.
template <class T> bool atParameter(AsmParser &parser) {
  if constexpr (
      requires { FieldParser<T>::parse(parser); } || requires { typename T::ConcreteClass; } ||
      requires { T::getStaticInfo(); })
    return atText(parser, TextKind::Any);
  else if constexpr (requires(T value) { getEnumInfo(value); })
    return atEnumCase(parser, getEnumInfo(T()));
  else if constexpr (std::is_base_of_v<Type, T> || std::is_base_of_v<Attribute, T>)
    return atText(parser, std::is_base_of_v<Type, T> ? TextKind::Type : TextKind::Attribute);
  else if constexpr (std::is_same_v<T, StringRef> || std::is_same_v<T, std::string>)
    return atText(parser, TextKind::String);
  else if constexpr (getShape<T>() == Shape::Optional || getShape<T>() == Shape::Range)
    return atParameter<typename T::value_type>(parser);
  else
    return atText(parser, std::is_arithmetic_v<T> ? TextKind::Number : TextKind::Any);
}

/// What a parser of the user's has read, as the parameter `T`. What that views is kept in `scratch`.
template <class T, class Read> T keepParameter(const Read &value, [[maybe_unused]] Arena &scratch) {
  if constexpr (View<T>)
    return T(scratch.copy(T(value)));
  else
    return T(value);
}

template <class T> FailureOr<T> parseParameter(AsmParser &parser, Arena &scratch);

template <class T> FailureOr<T> parseElements(AsmParser &parser, Arena &scratch) {
  using Element = std::remove_cvref_t<decltype(*std::declval<T>().begin())>;
  SmallVector<Element> elements;
  for (bool goesOn = atParameter<Element>(parser); goesOn; goesOn = consumeCommaInList(parser)) {
    FailureOr<Element> element = parseParameter<Element>(parser, scratch);
    if (failed(element))
      return failure();
    elements.push_back(*element);
  }
  if constexpr (View<T>)
    return T(scratch.copy(ArrayRef<Element>(elements)));
  else
    return T(elements.begin(), elements.end());
}

/// What the result views is kept in `scratch`.
template <class T> FailureOr<T> parseParameter(AsmParser &parser, [[maybe_unused]] Arena &scratch) {
  auto readAs = [](auto value, auto parse) -> FailureOr<T> {
    if (failed(parse(value)))
      return failure();
    return T(value);
  };
  if constexpr (requires { FieldParser<T>::parse(parser); }) {
    return FieldParser<T>::parse(parser);
  } else if constexpr (std::is_base_of_v<Type, T>) {
    return readAs(T(), [&](T &type) { return parser.parseCustomTypeWithFallback(type); });
  } else if constexpr (std::is_base_of_v<Attribute, T>) {
    return readAs(T(), [&](T &attr) { return parser.parseCustomAttributeWithFallback(attr); });
  } else if constexpr (std::is_same_v<T, AffineMap>) {
    return readAs(T(), [&](T &map) { return parser.parseAffineMap(map); });
  } else if constexpr (std::is_integral_v<T>) {
    return readAs(T(), [&](T &number) { return parser.parseInteger(number); });
  } else if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, APFloat>) {
    return readAs(0.0, [&](double &number) { return parser.parseFloat(number); });
  } else if constexpr (std::is_same_v<T, APInt>) {
    FailureOr<int64_t> number = parseParameter<int64_t>(parser, scratch);
    return failed(number) ? FailureOr<T>() : APInt(64, *number);
  } else if constexpr (requires(T value) { getEnumInfo(value); }) {
    std::optional<uint64_t> value = parseEnumCases(parser, getEnumInfo(T()), getEnumInfo(T()).quotesLists);
    return value ? T(*value) : FailureOr<T>();
  } else if constexpr (std::is_same_v<T, StringRef> || std::is_same_v<T, std::string>) {
    std::string text;
    if (parser.parseString(&text))
      return failure();
    return T(scratch.copy(text).data(), text.size());
  } else if constexpr (getShape<T>() == Shape::Optional) {
    if (!atParameter<T>(parser))
      return T();
    auto value = parseParameter<typename T::value_type>(parser, scratch);
    return failed(value) ? FailureOr<T>() : FailureOr<T>(T(*value));
  } else if constexpr (getShape<T>() == Shape::Range) {
    return parseElements<T>(parser, scratch);
  } else {
    static_assert(kNever<T>, "a syntax string cannot read this parameter: specialise FieldParser for it");
    return failure();
  }
}

template <class T>
void printParameter(AsmPrinter &printer, const T &value, [[maybe_unused]] bool isQualified) {
  if constexpr (
      requires { typename T::ConcreteClass; } || requires { T::getStaticInfo(); }) {
    if (isQualified)
      printer << value;
    else
      printer.printStrippedAttrOrType(value);
  } else if constexpr (std::is_same_v<T, StringRef> || std::is_same_v<T, std::string>) {
    printer.printString(value);
  } else if constexpr (std::is_integral_v<T> && sizeof(T) == 1 && !std::is_same_v<T, bool>) {
    printer << int(value);
  } else if constexpr (getShape<T>() == Shape::Optional) {
    if (value)
      printParameter(printer, *value, isQualified);
  } else if constexpr (getShape<T>() == Shape::Range) {
    StringRef separator;
    for (const auto &element : value) {
      printer << separator;
      printParameter(printer, element, isQualified);
      separator = ", ";
    }
  } else {
    printer << value;
  }
}

template <unsigned Index> struct ParamTag {};

/// The parser and the printer of a class `T` that has a syntax string. It uses these members if `T` has them:
///
///   static FailureOr<...> parseParam(ParamTag<I>, AsmParser &);     for one parameter
///   void printParam(ParamTag<I>, AsmPrinter &) const;
///   static ParseResult parseCustom(unsigned directive, AsmParser &, Arena &, std::optional<Param> &...);
///   void printCustom(unsigned directive, AsmPrinter &) const;
///   static constexpr unsigned kSelfType;                            the number of that parameter
template <class T> struct ParamSyntax {
  using Key = typename T::ImplType::KeyTy;
  template <size_t I> using Param = std::tuple_element_t<I, Key>;
  using Indices = std::make_index_sequence<std::tuple_size_v<Key>>;
  static_assert(std::tuple_size_v<Key> == T::kNumNamedParams, "MINIR_PARAMS must name each parameter");

  template <size_t I> static constexpr bool kHasDefault = requires(MLIRContext *context) {
    T::template getDefault<T>(ParamTag<I>(), context);
  };
  template <size_t I>
  static constexpr bool kIsOptional = kHasDefault<I> || getShape<Param<I>>() == Shape::Optional;

  template <size_t I> static std::optional<Param<I>> getDefault([[maybe_unused]] MLIRContext *context) {
    if constexpr (kHasDefault<I>)
      return std::make_optional<Param<I>>(T::template getDefault<T>(ParamTag<I>(), context));
    else if constexpr (std::is_default_constructible_v<Param<I>>)
      return std::make_optional<Param<I>>();
    else
      return std::nullopt;
  }

  template <size_t I>
  static ParseResult parseOne(AsmParser &parser, Arena &scratch, std::optional<Param<I>> &slot) {
    if constexpr (requires { T::parseParam(ParamTag<I>(), parser); }) {
      auto value = T::parseParam(ParamTag<I>(), parser);
      if (failed(value))
        return failure();
      slot.emplace(keepParameter<Param<I>>(*value, scratch));
    } else {
      FailureOr<Param<I>> value = parseParameter<Param<I>>(parser, scratch);
      if (failed(value))
        return failure();
      slot.emplace(std::move(*value));
    }
    return success();
  }
  template <size_t I> static bool isAt(AsmParser &parser) {
    if constexpr (requires { T::parseParam(ParamTag<I>(), parser); } && !std::is_enum_v<Param<I>>)
      return atText(parser, TextKind::Any);
    else
      return atParameter<Param<I>>(parser);
  }
  template <size_t I> static void printOne(T self, AsmPrinter &printer, [[maybe_unused]] bool isQualified) {
    if constexpr (requires { self.printParam(ParamTag<I>(), printer); })
      self.printParam(ParamTag<I>(), printer);
    else
      printParameter(printer, self.template getParam<I>(), isQualified);
  }

  template <size_t... I>
  static const Storage *parse(const ClassSyntax &syntax, AsmParser &parser, [[maybe_unused]] Type selfType,
                              std::index_sequence<I...>) {
    [[maybe_unused]] Arena scratch;
    [[maybe_unused]] std::tuple<std::optional<Param<I>>...> values(getDefault<I>(parser.getContext())...);
    SMLoc start = parser.getNameLoc();
    if constexpr (requires { T::kSelfType; }) {
      auto &slot = std::get<T::kSelfType>(values);
      slot = dyn_cast<Param<T::kSelfType>>(selfType ? selfType : NoneType::get(parser.getContext()));
      if (!*slot) {
        parser.emitError(start, "invalid kind of type specified");
        return nullptr;
      }
    }
    auto isAtParam = [&]([[maybe_unused]] unsigned index) {
      return ((index == I && isAt<I>(parser)) || ...);
    };
    auto parseParam = [&]([[maybe_unused]] unsigned index) -> ParseResult {
      return success(((index == I && succeeded(parseOne<I>(parser, scratch, std::get<I>(values)))) || ...));
    };
    auto parseCustom = [&]([[maybe_unused]] unsigned directive) -> ParseResult {
      if constexpr (requires { &T::parseCustom; })
        return T::parseCustom(directive, parser, scratch, std::get<I>(values)...);
      else
        return failure();
    };
    if (parseWithSyntax(syntax, parser,
                        {((uint32_t(kIsOptional<I>) << I) | ... | 0), isAtParam, parseParam, parseCustom}))
      return nullptr;
    if (!(std::get<I>(values).has_value() && ...))
      reportFatalError("the syntax of '" + syntax.name.str() +
                       "' may leave out a parameter without a default");
    auto emitError = [&] { return parser.emitError(start); };
    return T::Base::getChecked(emitError, parser.getContext(), *std::get<I>(values)...).getImpl();
  }

  template <size_t... I>
  static void print(const ClassSyntax &syntax, [[maybe_unused]] T self, AsmPrinter &printer,
                    std::index_sequence<I...>) {
    [[maybe_unused]] auto isDefault = [](const auto &value, const auto &fallback) {
      return fallback && isSameParameter(value, *fallback);
    };
    uint32_t defaultMask =
        ((uint32_t(isDefault(self.template getParam<I>(), getDefault<I>(self.getContext()))) << I) | ... | 0);
    auto printParam = [&]([[maybe_unused]] unsigned index, [[maybe_unused]] bool isQualified) {
      ((index == I ? printOne<I>(self, printer, isQualified) : void()), ...);
    };
    auto printCustom = [&]([[maybe_unused]] unsigned directive) {
      if constexpr (requires { &T::printCustom; })
        self.printCustom(directive, printer);
    };
    printWithSyntax(syntax, printer,
                    {((uint32_t(kIsOptional<I>) << I) | ... | 0), defaultMask, printParam, printCustom});
  }

  static const Storage *parse(const ClassSyntax &syntax, AsmParser &parser, MLIRContext *, Type selfType) {
    return parse(syntax, parser, selfType, Indices());
  }
  static void print(const ClassSyntax &syntax, const Storage *self, AsmPrinter &printer) {
    print(syntax, T(self), printer, Indices());
  }
};

} // namespace detail
} // namespace minir

// clang-format off
/// Each parameter is (Name), or (Name, "spelling") if syntax strings do not call it Name in snake_case.
#define MINIR_PARAMS(...)                                                                                            \
  enum : unsigned { MINIR_FOR_EACH(MINIR_PARAM_POSITION, __VA_ARGS__) kNumNamedParams };                             \
  MINIR_FOR_EACH(MINIR_PARAM_MEMBERS, __VA_ARGS__)                                                                   \
  static constexpr ::minir::detail::ParamName kParamNames[] = {MINIR_FOR_EACH(MINIR_PARAM_NAME, __VA_ARGS__) {}}

#define MINIR_PARAM_POSITION(Name, ...) kParam##Name,
#define MINIR_PARAM_NAME(Name, ...) {#Name, __VA_ARGS__},
#define MINIR_PARAM_MEMBERS(Name, ...)                                                                               \
  const auto &get##Name() const { return getParam<kParam##Name>(); }                                                 \
  template <class Self>                                                                                              \
  static auto getDefault(::minir::detail::ParamTag<kParam##Name>, ::minir::MLIRContext *context)                     \
      -> decltype(Self::get##Name##ByDefault(context)) {                                                             \
    return Self::get##Name##ByDefault(context);                                                                      \
  }
// clang-format on
