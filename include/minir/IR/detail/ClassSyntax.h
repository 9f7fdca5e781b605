// What `addTypes` and `addAttributes` learn of a class: how its text is read and printed.
#pragma once

#include "minir/IR/Attributes.h"

namespace minir {
class AsmParser;
class AsmPrinter;
} // namespace minir

namespace minir::detail {

struct Syntax;

/// One entry of MINIR_PARAMS. Without a `spelling`, a syntax string names it `identifier` in snake_case.
struct ParamName {
  const char *identifier = nullptr, *spelling = "";
};

struct ClassSyntax {
  TypeID id;
  StringRef name; ///< With the dialect's: "dsp.port".
  bool isType = false;
  /// Whether an op whose field has this class leaves out the name: `<7>` for `!mod.int<7>`.
  bool hasShortForm = false;
  /// These handle what follows the name. Null where the dialect's own parser and printer have to.
  const Storage *(*parse)(const ClassSyntax &, AsmParser &, MLIRContext *, Type attributeType) = nullptr;
  void (*print)(const ClassSyntax &, const Storage *, AsmPrinter &) = nullptr;

  std::optional<StringRef> syntax = std::nullopt;
  ArrayRef<ParamName> params = {};
  const Syntax *compiledSyntax = nullptr;
  /// Whether it is a TypedAttr, whose text may go on with `: type`.
  bool isTyped = false;
};

/// Null for a class that no loaded dialect has added.
const ClassSyntax *findClassSyntax(MLIRContext *context, TypeID id);
const ClassSyntax *findClassSyntax(MLIRContext *context, bool isType, StringRef dialect, StringRef mnemonic);
void addClassSyntax(MLIRContext *context, const ClassSyntax &syntax);
/// Prints `port<i32>` of `!dsp.port<i32>`.
void printNameAndParams(const Storage *typeOrAttr, AsmPrinter &printer);

/// Defined in DialectImplementation.h, with MINIR_PARAMS.
template <class T> struct ParamSyntax;

template <class T> void addClass([[maybe_unused]] MLIRContext *context) {
  static_assert(
      !requires { T::getOperationName(); }, "ops are added with addOperations");
  if constexpr (requires { typename T::ConcreteClass; }) {
    T::checkDeclaration();
    using Root = typename T::Root;
    ClassSyntax result = {TypeID::get<T>(), T::name, std::is_same_v<Root, Type>};
    if constexpr (requires { T::kParamNames + T::syntax[0]; }) {
      result.syntax = T::syntax;
      result.params = {T::kParamNames, T::kNumNamedParams};
      result.parse = ParamSyntax<T>::parse;
      result.print = ParamSyntax<T>::print;
      result.hasShortForm = true;
    } else if constexpr (requires { T::syntax; }) {
      static_assert(kNever<T>, "a syntax string needs MINIR_PARAMS, from minir/IR/DialectImplementation.h");
    } else if constexpr (
        requires(const T self, AsmPrinter &printer) { self.print(printer); } ||
        requires(T self, AsmPrinter & printer) { self.print(printer); }) {
      result.parse = [](const ClassSyntax &, [[maybe_unused]] AsmParser &parser, MLIRContext *,
                        [[maybe_unused]] Type type) -> const Storage * {
        if constexpr (requires { Root(T::parse(parser, type)); })
          return Root(T::parse(parser, type)).getImpl();
        else if constexpr (requires { Root(T::parse(parser)); })
          return Root(T::parse(parser)).getImpl();
        else
          return nullptr;
      };
      result.print = [](const ClassSyntax &, const Storage *self, AsmPrinter &p) { T(self).print(p); };
      result.hasShortForm = requires { T::getMnemonic(); };
    } else if constexpr (std::is_same_v<typename T::ImplType, ParamStorage<>> ||
                         std::is_same_v<typename T::ImplType, DialectStorage>) {
      result.parse = [](const ClassSyntax &, AsmParser &, MLIRContext *context, Type) {
        return Root(T::Base::get(context)).getImpl();
      };
      result.print = [](const ClassSyntax &, const Storage *, AsmPrinter &) {};
    }
    result.isTyped = std::is_convertible_v<T, TypedAttr>;
    addClassSyntax(context, result);
  }
}

} // namespace minir::detail
