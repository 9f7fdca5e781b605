// How ops, types and attributes read and print their custom form.
//
// Most ops give a *syntax string*, from which both directions are derived:
//
//   static constexpr auto syntax = "$tensor `[` $indices `]` attr-dict `:` type($tensor)";
//
// The language is a subset of MLIR's assemblyFormat, with the same spacing rules.
//
//   `to` `,` `->`           A keyword or punctuation. `` removes the next space, ` ` forces one, and `\n`
//                           breaks the line.
//   $name                   A field: operands (comma separated), an attribute, regions or successors.
//   type($name)             The types of an operand or result field, or of all `operands` or `results`.
//   functional-type(a, b)   `(types of a) -> types of b`, where a and b are as in type().
//   operands                All operands.
//   attr-dict               The attributes not spelled elsewhere, as `{...}`. Every syntax has one.
//   attr-dict-with-keyword  The same, after the word `attributes`.
//   ( ... $name^ ... )?     An optional group, printed when the field marked ^ is there (non-empty, set, or
//                           not the default). It starts with a literal, an operand, an attribute or a region.
//                           `type($name)^` is an anchor too. `( ... ) : ( ... )?` has an else part. An op
//                           whose fields do not fit its groups is printed in the generic form.
//   custom<DynamicIndexList>($sizes, $static_sizes)
//                           `[%n, 4]`: index operands mixed with a DenseI64ArrayAttr that has kDynamic in
//                           their places.
//   custom<Name>($a, type($a), ref($b))
//                           Text that the op's own hooks read and print. See CustomArgument.
//   oilist(`a` $a | `b` $b) Clauses in any order, each at most once. Those whose fields are there are
//                           printed.
//
// Attributes are spelled by their field's constraint: an IntEnumAttr as a bare word (`slt`), an EnumAttr as
// `<fast>`, a dense array as `[1, 2]`, a UnitAttr anchor as nothing, a symbol name as `@f`; one whose type is
// fixed drops `: type`. Where the constraint is a dialect's class with a syntax string, a single type or
// attribute drops its name, `<7>` for `!mod.int<7>`, unless it stands in `qualified(...)`.
//
// An operand whose type is not spelled takes it from a trait (SameOperandsAndResultType, SameTypeOperands),
// else from its field's constraint (index, i1), else from its definition, which must then come first in the
// text. A result type that is not spelled comes from SameOperandsAndResultType, the op's inferResultType, or
// its constraint.
//
// Irregular ops write both directions by hand, with the classes below. The op's name is already read or
// printed.
//
//   static ParseResult parse(OpAsmParser &parser, OperationState &result);
//   void print(OpAsmPrinter &p);
//
// Every `parseX` reports its own error. `parseOptionalX` fails in silence, consuming nothing, if X does not
// start here.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/IR/OpDefinition.h"
#include "minir/Support/SMLoc.h"

namespace minir {

/// Absent, or present and then parsed with success or failure.
class OptionalParseResult {
public:
  OptionalParseResult(std::nullopt_t = std::nullopt) {}
  OptionalParseResult(LogicalResult result) : present(true), ok(succeeded(result)) {}
  OptionalParseResult(const InFlightDiagnostic &) : present(true) {}
  bool has_value() const { return present; }
  ParseResult value() const { return success(ok); }
  ParseResult operator*() const { return value(); }

private:
  bool present = false, ok = false;
};

/// Reads tokens, types and attributes.
class AsmParser {
public:
  enum class Delimiter {
    None,
    Paren,
    Square,
    LessGreater,
    Braces,
    OptionalParen,
    OptionalSquare,
    OptionalLessGreater,
    OptionalBraces
  };

  AsmParser(const AsmParser &) = delete;
  MLIRContext *getContext() const { return builder.getContext(); }
  Builder &getBuilder() { return builder; }

  SMLoc getCurrentLocation();
  /// Where the name of the op, type or attribute being parsed starts.
  SMLoc getNameLoc() const { return nameLoc; }
  Location getEncodedSourceLoc(SMLoc loc);
  InFlightDiagnostic emitError(SMLoc loc, const Twine &message = "");

  // parseComma(), parseOptionalComma() and so on. An arrow is `->`, an ellipsis `...`.
#define MINIR_PUNCTUATION(Name, token)                                                                       \
  ParseResult parse##Name() { return parsePunctuation(token); }                                              \
  ParseResult parseOptional##Name() { return parseOptionalPunctuation(token); }
  MINIR_PUNCTUATION(Arrow, 'a')
  MINIR_PUNCTUATION(Ellipsis, 'e')
  MINIR_PUNCTUATION(Colon, ':')
  MINIR_PUNCTUATION(Comma, ',')
  MINIR_PUNCTUATION(Equal, '=')
  MINIR_PUNCTUATION(Less, '<')
  MINIR_PUNCTUATION(Greater, '>')
  MINIR_PUNCTUATION(LParen, '(')
  MINIR_PUNCTUATION(RParen, ')')
  MINIR_PUNCTUATION(LSquare, '[')
  MINIR_PUNCTUATION(RSquare, ']')
  MINIR_PUNCTUATION(LBrace, '{')
  MINIR_PUNCTUATION(RBrace, '}')
  MINIR_PUNCTUATION(Question, '?')
  MINIR_PUNCTUATION(Plus, '+')
  MINIR_PUNCTUATION(Minus, '-')
  MINIR_PUNCTUATION(Star, '*')
  MINIR_PUNCTUATION(VerticalBar, '|')
#undef MINIR_PUNCTUATION

  /// Expects the word `keyword`; `hint` is appended to the error.
  ParseResult parseKeyword(StringRef keyword, const Twine &hint = "");
  ParseResult parseOptionalKeyword(StringRef keyword);
  /// Reads any word.
  ParseResult parseKeyword(StringRef *keyword);
  ParseResult parseOptionalKeyword(StringRef *keyword);
  ParseResult parseOptionalKeyword(StringRef *keyword, ArrayRef<StringRef> allowed);
  ParseResult parseString(std::string *string);
  ParseResult parseOptionalString(std::string *string);
  ParseResult parseKeywordOrString(std::string *string);
  ParseResult parseOptionalKeywordOrString(std::string *string);
  ParseResult parseFloat(double &result);
  ParseResult parseFloat(const fltSemantics &format, APFloat &result);
  /// The result is signed and has 64 bits.
  ParseResult parseInteger(APInt &result);
  template <class Int> ParseResult parseInteger(Int &result) {
    uint64_t bits = 0;
    ParseResult status = parseIntegerBits(bits, 8 * sizeof(Int), std::is_signed_v<Int>);
    result = static_cast<Int>(bits);
    return status;
  }
  template <class Int> OptionalParseResult parseOptionalInteger(Int &result) {
    return atInteger() ? OptionalParseResult(parseInteger(result)) : std::nullopt;
  }

  /// Calls `parseElement` for each item of a list. Only a list with delimiters may be empty.
  ParseResult parseCommaSeparatedList(Delimiter delimiter, function_ref<ParseResult()> parseElement,
                                      StringRef hint = {});
  ParseResult parseCommaSeparatedList(function_ref<ParseResult()> parseElement) {
    return parseCommaSeparatedList(Delimiter::None, parseElement);
  }

  ParseResult parseType(Type &result);
  OptionalParseResult parseOptionalType(Type &result);
  template <class T> ParseResult parseType(T &result) {
    SMLoc loc = getCurrentLocation();
    Type type;
    if (parseType(type))
      return failure();
    return (result = dyn_cast<T>(type)) ? ParseResult(success()) : emitWrongKind(loc, type);
  }
  /// Also reads the short form of `T`, which leaves out its name: `<7>` for `!mod.int<7>`.
  template <class T> ParseResult parseCustomTypeWithFallback(T &result) {
    return atShortForm(TypeID::get<T>()) ? parseShortForm(result, Type()) : parseType(result);
  }
  template <class A> ParseResult parseCustomAttributeWithFallback(A &result, Type type = {}) {
    if constexpr (requires {
                    requires std::is_base_of_v<EnumAttrBase, A> && !std::is_same_v<EnumAttrBase, A>;
                  })
      if (atShortForm(A::getStaticInfo()))
        return take(result, readShortForm(A::getStaticInfo()));
    return atShortForm(TypeID::get<A>()) ? parseShortForm(result, type) : parseAttribute(result, type);
  }
  /// `T::getChecked`, with its error at `loc` or at the name of what is being parsed.
  template <class T, class... Args> T getChecked(SMLoc loc, Args &&...args) {
    return T::getChecked([&] { return emitError(loc); }, std::forward<Args>(args)...);
  }
  template <class T, class... Args> T getChecked(MLIRContext *context, Args &&...args) {
    return getChecked<T>(nameLoc, context, std::forward<Args>(args)...);
  }
  template <class T> ParseResult parseColonType(T &result) {
    return failure(parseColon() || parseType(result));
  }
  template <class T> ParseResult parseKeywordType(StringRef keyword, T &result) {
    return failure(parseKeyword(keyword) || parseType(result));
  }
  /// The lists are appended to `result`.
  ParseResult parseTypeList(SmallVectorImpl<Type> &result);
  ParseResult parseColonTypeList(SmallVectorImpl<Type> &result);
  ParseResult parseOptionalColonTypeList(SmallVectorImpl<Type> &result);
  /// `-> type` or `-> (types)`.
  ParseResult parseArrowTypeList(SmallVectorImpl<Type> &result);
  ParseResult parseOptionalArrowTypeList(SmallVectorImpl<Type> &result);
  /// `4x?x`, as in a tensor type.
  ParseResult parseDimensionList(SmallVectorImpl<int64_t> &dimensions, bool allowDynamic = true,
                                 bool withTrailingX = true);
  ParseResult parseXInDimensionList();
  ParseResult addTypeToList(Type type, SmallVectorImpl<Type> &result) {
    result.push_back(type);
    return success();
  }
  ParseResult addTypesToList(ArrayRef<Type> types, SmallVectorImpl<Type> &result) {
    result.append(types.begin(), types.end());
    return success();
  }

  /// Given a `type`, the attribute has it, and no `: type` is read.
  ParseResult parseAttribute(Attribute &result, Type type = {});
  OptionalParseResult parseOptionalAttribute(Attribute &result, Type type = {});
  template <class A> ParseResult parseAttribute(A &result, Type type = {}) {
    SMLoc loc = getCurrentLocation();
    Attribute attr;
    if (parseAttribute(attr, type))
      return failure();
    return (result = dyn_cast<A>(attr)) ? ParseResult(success()) : emitWrongKind(loc, attr);
  }
  /// Reads nothing unless the text starts as an `A` does.
  template <class A> OptionalParseResult parseOptionalAttribute(A &result, Type type = {}) {
    return atAttributeOf(TypeID::get<A>()) ? OptionalParseResult(parseAttribute(result, type)) : std::nullopt;
  }
  /// Also adds the attribute to `attrs` under `name`.
  template <class A> ParseResult parseAttribute(A &result, Type type, StringRef name, NamedAttrList &attrs) {
    if (parseAttribute(result, type))
      return failure();
    attrs.append(name, result);
    return success();
  }
  template <class A> ParseResult parseAttribute(A &result, StringRef name, NamedAttrList &attrs) {
    return parseAttribute(result, Type(), name, attrs);
  }
  /// These succeed if there is no dictionary.
  ParseResult parseOptionalAttrDict(NamedAttrList &result);
  ParseResult parseOptionalAttrDictWithKeyword(NamedAttrList &result);
  /// `@name`.
  ParseResult parseSymbolName(StringAttr &result);
  ParseResult parseSymbolName(StringAttr &result, StringRef name, NamedAttrList &attrs);
  ParseResult parseOptionalSymbolName(StringAttr &result);
  /// `(d0)[s0] -> (d0 + s0)`.
  ParseResult parseAffineMap(AffineMap &map);
  /// `(d0)[s0] : (d0 - s0 >= 0)`.
  ParseResult parseIntegerSet(IntegerSet &set);

protected:
  explicit AsmParser(MLIRContext *context) : builder(context) {}
  ~AsmParser() = default;

  Builder builder;
  SMLoc nameLoc;

private:
  ParseResult parsePunctuation(char token);
  ParseResult parseOptionalPunctuation(char token);
  bool atInteger();
  bool atAttributeOf(TypeID id);
  bool atShortForm(TypeID id);
  bool atShortForm(const EnumInfo &);
  const detail::Storage *readShortForm(TypeID id, Type attributeType);
  const detail::Storage *readShortForm(const EnumInfo &info);
  template <class T> ParseResult parseShortForm(T &result, Type attributeType) {
    return take(result, readShortForm(TypeID::get<T>(), attributeType));
  }
  template <class T> static ParseResult take(T &result, const detail::Storage *parsed) {
    result = T(parsed);
    return success(parsed != nullptr);
  }
  ParseResult parseIntegerBits(uint64_t &bits, unsigned width, bool isSigned);
  ParseResult emitWrongKind(SMLoc loc, Type type);
  ParseResult emitWrongKind(SMLoc loc, Attribute attr);
};

/// Also reads operands, regions and successors.
class OpAsmParser : public AsmParser {
public:
  /// `%name#number`, which resolveOperand turns into a value once its type is known.
  struct UnresolvedOperand {
    SMLoc location;
    StringRef name;
    unsigned number = 0;
  };
  /// `%name: type {attrs} loc(...)`: an argument of a region that is yet to be parsed.
  struct Argument {
    UnresolvedOperand ssaName;
    Type type;
    DictionaryAttr attrs;
    std::optional<Location> sourceLoc;
  };

  ParseResult parseOperand(UnresolvedOperand &result, bool allowResultNumber = true);
  OptionalParseResult parseOptionalOperand(UnresolvedOperand &result, bool allowResultNumber = true);
  /// Appends none or more operands.
  ParseResult parseOperandList(SmallVectorImpl<UnresolvedOperand> &result,
                               Delimiter delimiter = Delimiter::None, bool allowResultNumber = true,
                               int requiredCount = -1);
  ParseResult parseOperandList(SmallVectorImpl<UnresolvedOperand> &result, int requiredCount,
                               Delimiter delimiter = Delimiter::None) {
    return parseOperandList(result, delimiter, true, requiredCount);
  }
  /// The same after a comma, if there is one.
  ParseResult parseTrailingOperandList(SmallVectorImpl<UnresolvedOperand> &result,
                                       Delimiter delimiter = Delimiter::None) {
    return failure(succeeded(parseOptionalComma()) && parseOperandList(result, delimiter));
  }
  /// Appends the value to `result`. A null `type` accepts the type of an earlier definition.
  ParseResult resolveOperand(const UnresolvedOperand &operand, Type type, SmallVectorImpl<Value> &result);
  ParseResult resolveOperands(ArrayRef<UnresolvedOperand> operands, Type type,
                              SmallVectorImpl<Value> &result);
  ParseResult resolveOperands(ArrayRef<UnresolvedOperand> operands, ArrayRef<Type> types, SMLoc loc,
                              SmallVectorImpl<Value> &result);

  ParseResult parseArgument(Argument &result, bool allowType = false, bool allowAttrs = false);
  OptionalParseResult parseOptionalArgument(Argument &result, bool allowType = false,
                                            bool allowAttrs = false);
  ParseResult parseArgumentList(SmallVectorImpl<Argument> &result, Delimiter delimiter = Delimiter::None,
                                bool allowType = false, bool allowAttrs = false);
  /// `(%argument = %operand, ...)`.
  ParseResult parseAssignmentList(SmallVectorImpl<Argument> &lhs, SmallVectorImpl<UnresolvedOperand> &rhs);
  OptionalParseResult parseOptionalAssignmentList(SmallVectorImpl<Argument> &lhs,
                                                  SmallVectorImpl<UnresolvedOperand> &rhs);

  /// `{ ... }`, whose entry block takes `arguments`. `{}` without arguments gives no block.
  ParseResult parseRegion(Region &region, ArrayRef<Argument> arguments = {},
                          bool enableNameShadowing = false);
  OptionalParseResult parseOptionalRegion(Region &region, ArrayRef<Argument> arguments = {},
                                          bool enableNameShadowing = false);
  ParseResult parseSuccessor(Block *&dest);
  OptionalParseResult parseOptionalSuccessor(Block *&dest);
  /// `^bb1` or `^bb1(%a, %b : i32, f32)`.
  ParseResult parseSuccessorAndUseList(Block *&dest, SmallVectorImpl<Value> &operands);
  /// `%i * 2 + symbol(%n)`. Operands that are not yet in their list are appended to it.
  ParseResult parseAffineExprOfSSAIds(SmallVectorImpl<UnresolvedOperand> &dims,
                                      SmallVectorImpl<UnresolvedOperand> &symbols, AffineExpr &expr);
  /// `[%i + 1, symbol(%n)]`. Appends the dimensions and then the symbols, and adds the map to `attrs`.
  ParseResult parseAffineMapOfSSAIds(SmallVectorImpl<UnresolvedOperand> &operands, Attribute &map,
                                     StringRef name, NamedAttrList &attrs,
                                     Delimiter delimiter = Delimiter::Square);
  /// `loc(...)`; succeeds if there is none.
  ParseResult parseOptionalLocationSpecifier(std::optional<Location> &result);

protected:
  using AsmParser::AsmParser;
};

/// One argument of a `custom` directive. The op has two hooks for all its directives, which count from 0:
///
///   static ParseResult parseCustom(unsigned directive, OpAsmParser &, OperationState &,
///                                  MutableArrayRef<CustomArgument>);
///   void printCustom(unsigned directive, OpAsmPrinter &);
///
/// The first puts operands and types here, and anything else into the state. A `ref` comes filled.
struct CustomArgument {
  SmallVector<OpAsmParser::UnresolvedOperand, 2> operands;
  SmallVector<Type, 2> types;
};

/// Prints types and attributes. `<<` takes those, and whatever a raw_ostream takes.
class AsmPrinter {
public:
  AsmPrinter(const AsmPrinter &) = delete;
  raw_ostream &getStream() const { return os; }

  void printType(Type type);
  void printAttribute(Attribute attr);
  void printAttributeWithoutType(Attribute attr);
  /// Leaves out what a syntax string leaves out: `<fast>` for an EnumAttr, `[1, 2]` for a dense array.
  void printStrippedAttrOrType(Attribute attr);
  void printStrippedAttrOrType(Type type);
  void printFloat(const APFloat &value);
  void printString(StringRef string);
  void printKeywordOrString(StringRef keyword);
  void printSymbolName(StringRef name);
  /// `4x?`.
  void printDimensionList(ArrayRef<int64_t> shape);
  /// ` -> type` or ` -> (types)`.
  void printArrowTypeList(TypeRange types);
  void printOptionalArrowTypeList(TypeRange types);
  void printFunctionalType(TypeRange inputs, TypeRange results);

protected:
  explicit AsmPrinter(raw_ostream &os) : os(os) {}
  ~AsmPrinter() = default;

  raw_ostream &os;
};

/// Also prints operands, regions and successors. `<<` takes values, blocks, and ranges of values or types.
class OpAsmPrinter : public AsmPrinter {
public:
  void printOperand(Value value);
  void printOperands(ValueRange values);
  void printSuccessor(Block *successor);
  void printSuccessorAndUseList(Block *successor, ValueRange operands);
  /// ` {a = 1}`, or nothing if every attribute is elided.
  void printOptionalAttrDict(ArrayRef<NamedAttribute> attrs, ArrayRef<StringRef> elidedAttrs = {});
  void printOptionalAttrDictWithKeyword(ArrayRef<NamedAttribute> attrs, ArrayRef<StringRef> elidedAttrs = {});
  void printRegion(Region &region, bool printEntryBlockArgs = true, bool printBlockTerminators = true,
                   bool printEmptyBlock = false);
  /// `%arg0: type {attrs}`.
  void printRegionArgument(BlockArgument argument, ArrayRef<NamedAttribute> attrs = {},
                           bool omitType = false);
  /// `%i * 2 + symbol(%n)`, and a list of such without brackets.
  void printAffineExprOfSSAIds(AffineExpr expr, ValueRange dims, ValueRange symbols);
  void printAffineMapOfSSAIds(AffineMapAttr map, ValueRange operands);
  void printOptionalLocationSpecifier(Location loc);
  void printGenericOp(Operation *op, bool printOpName = true);
  using AsmPrinter::printFunctionalType;
  void printFunctionalType(Operation *op);
  void printNewline();
  void increaseIndent();
  void decreaseIndent();

protected:
  using AsmPrinter::AsmPrinter;
};

using DialectAsmParser = AsmParser;
using DialectAsmPrinter = AsmPrinter;

namespace detail {
void printTypes(AsmPrinter &p, TypeRange types);
void printIntegers(AsmPrinter &p, ArrayRef<int64_t> values);
} // namespace detail

template <class Printer, class T>
requires std::is_base_of_v<AsmPrinter, Printer> Printer &operator<<(Printer &p, const T &item) {
  if constexpr (std::is_same_v<T, bool>)
    p.getStream() << (item ? "true" : "false");
  else if constexpr (std::is_floating_point_v<T>)
    p.printFloat(APFloat(item));
  else if constexpr (std::is_arithmetic_v<T> || std::is_array_v<T> || std::is_same_v<T, StringRef>)
    p.getStream() << item; // NOLINT(bugprone-branch-clone): these must not reach the conversions below.
  else if constexpr (std::is_convertible_v<T, Type>)
    p.printType(item);
  else if constexpr (std::is_convertible_v<T, Attribute>)
    p.printAttribute(item);
  else if constexpr (std::is_convertible_v<T, Value>)
    p.printOperand(item);
  else if constexpr (std::is_same_v<T, Block *>)
    p.printSuccessor(item);
  else if constexpr (std::is_same_v<T, APFloat>)
    p.printFloat(item);
  else if constexpr (requires { requires std::is_convertible_v<decltype(*item.begin()), Value>; })
    p.printOperands(item);
  else if constexpr (requires { requires std::is_convertible_v<decltype(*item.begin()), Type>; })
    detail::printTypes(p, item);
  else if constexpr (std::is_convertible_v<T, ArrayRef<int64_t>>)
    detail::printIntegers(p, item);
  else
    p.getStream() << item;
  return p;
}

/// `[%n, 4]`: `integers` holds ShapedType::kDynamic where the list has one of `values`.
ParseResult parseDynamicIndexList(OpAsmParser &parser,
                                  SmallVectorImpl<OpAsmParser::UnresolvedOperand> &values,
                                  DenseI64ArrayAttr &integers);
void printDynamicIndexList(OpAsmPrinter &p, Operation *op, ValueRange values, ArrayRef<int64_t> integers);

} // namespace minir
