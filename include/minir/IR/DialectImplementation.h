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
//   params            All parameters, with commas between them.
//   struct($a, $b)    `a = 1, b = 2`, read in any order; also struct(params). A std::optional, or a parameter
//                     with a default, may be left out.
//   qualified($name)  A dialect's type or attribute in full, where it has a short form.
//   ( ... $name^ )?   Printed unless the parameter has its default: `getNameByDefault`, or else zero or
//   empty.
#pragma once

#include "minir/IR/OpImplementation.h"

namespace minir {

/// Specialise it, with `static FailureOr<T> parse(AsmParser &)`, to read a parameter of a class of your own.
/// It is printed with `printer << value`.
template <class T, class = T> struct FieldParser;

namespace detail {

/// Whether the next token closes a list or goes on to its next item.
bool atEndOfItem(AsmParser &parser);
std::optional<uint64_t> parseEnumCases(AsmParser &parser, const EnumInfo &info);

/// Run a class's syntax string. Bit `i` of a mask stands for parameter `i`.
ParseResult parseWithSyntax(const ClassSyntax &syntax, AsmParser &parser, uint32_t optionalMask,
                            function_ref<ParseResult(unsigned index)> parseParam);
void printWithSyntax(const ClassSyntax &syntax, AsmPrinter &printer, uint32_t optionalMask,
                     uint32_t defaultMask, function_ref<void(unsigned index, bool isQualified)> printParam);

template <class T> FailureOr<T> parseParameter(AsmParser &parser, Arena &scratch);

template <class T> FailureOr<T> parseElements(AsmParser &parser, Arena &scratch) {
  using Element = std::remove_cvref_t<decltype(*std::declval<T>().begin())>;
  SmallVector<Element> elements;
  auto parseElement = [&]() -> ParseResult {
    FailureOr<Element> element = parseParameter<Element>(parser, scratch);
    if (succeeded(element))
      elements.push_back(*element);
    return LogicalResult(element);
  };
  if (!atEndOfItem(parser) && parser.parseCommaSeparatedList(parseElement))
    return failure();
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
    std::optional<uint64_t> value = parseEnumCases(parser, getEnumInfo(T()));
    return value ? T(*value) : FailureOr<T>();
  } else if constexpr (std::is_same_v<T, StringRef> || std::is_same_v<T, std::string>) {
    std::string text;
    if (parser.parseString(&text))
      return failure();
    return T(scratch.copy(text).data(), text.size());
  } else if constexpr (getShape<T>() == Shape::Optional) {
    if (atEndOfItem(parser))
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

/// The parser and the printer of a class `T` that has a syntax string.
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

  template <size_t... I>
  static const Storage *parse(const ClassSyntax &syntax, AsmParser &parser, std::index_sequence<I...>) {
    [[maybe_unused]] Arena scratch;
    [[maybe_unused]] std::tuple<std::optional<Param<I>>...> values(getDefault<I>(parser.getContext())...);
    [[maybe_unused]] auto parseInto = [&]<class P>(std::optional<P> &slot) {
      FailureOr<P> value = parseParameter<P>(parser, scratch);
      if (succeeded(value))
        slot.emplace(std::move(*value));
      return succeeded(value);
    };
    auto parseParam = [&]([[maybe_unused]] unsigned index) -> ParseResult {
      return success(((index == I && parseInto(std::get<I>(values))) || ...));
    };
    SMLoc start = parser.getNameLoc();
    if (parseWithSyntax(syntax, parser, ((uint32_t(kIsOptional<I>) << I) | ... | 0), parseParam))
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
      ((index == I ? printParameter(printer, self.template getParam<I>(), isQualified) : void()), ...);
    };
    printWithSyntax(syntax, printer, ((uint32_t(kIsOptional<I>) << I) | ... | 0), defaultMask, printParam);
  }

  static const Storage *parse(const ClassSyntax &syntax, AsmParser &parser, MLIRContext *, Type) {
    return parse(syntax, parser, Indices());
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
