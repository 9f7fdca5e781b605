// The recursive-descent parser behind AsmParser and OpAsmParser.
//
// `token` is the one token of look-ahead. A `readX` returns null after reporting an error. The first error
// ends the parse, so nothing here recovers; it only has to leave the half-built IR fit to be destroyed.
//
// Everything that nests passes through `Nested`, which bounds the recursion here and in whatever later walks
// the result.
#pragma once

#include "Parser/Lexer.h"
#include "Parser/Source.h"
#include "minir/IR/OpImplementation.h"
#include "minir/Support/DenseMap.h"

namespace minir::detail {

/// How deep types, attributes, locations and affine expressions may nest. Regions have kMaxRegionDepth.
inline constexpr unsigned kMaxNesting = 500;
/// How much text one alias or attribute may draw from other aliases, beyond the size of the file.
inline constexpr uint64_t kMaxAliasExpansion = 1 << 24;
/// How much of a file that is parsed already may stay in memory.
inline constexpr ptrdiff_t kPageOutStep = 1 << 20;

/// A type or attribute that is parsed already: an alias, or a piece of text that was met before.
struct KnownText {
  const Storage *value = nullptr;
  unsigned depth = 0;
  /// The length of the text that its aliases stand for.
  uint64_t expansion = 0;
};

/// The SSA names in sight. A name has one binding for good, which is vacant while the name is not defined.
struct ValueTable {
  struct Binding {
    Value first; ///< Further values are the following results of the same op.
    uint64_t count : 30 = 0;
    uint64_t offset : 34 = 0; ///< Of the definition in the text.
  };
  /// A value that is used before it is defined.
  struct Pending {
    Value placeholder;
    const char *position = nullptr;
  };

  DenseMap<uint64_t, unsigned> shortNames; ///< By their characters, which saves a look at the text.
  DenseMap<StringRef, unsigned> longNames;
  SmallVector<Binding, 0> bindings;
  SmallVector<unsigned, 0> defined;                         ///< In the regions being parsed, innermost last.
  DenseMap<std::pair<unsigned, unsigned>, Pending> pending; ///< By binding and result number.

  unsigned getIndex(StringRef name);
};

/// The labels of the region being parsed.
struct RegionScope {
  struct Label {
    Block *block = nullptr;
    const char *firstUse = nullptr; ///< Null once the block is defined.
  };
  const char *start;
  DenseMap<StringRef, Label> labels = {};
};

class Parser final : public OpAsmParser {
public:
  Parser(const Source &source, MLIRContext *context);
  ~Parser();
  static Parser &of(AsmParser &parser) { return static_cast<Parser &>(parser); }
  using AsmParser::nameLoc;

  // Tokens and errors: Parser.cpp.

  void advance() { resumeAt(token.end); }
  /// Goes on as if the previous token had ended at `position`.
  void resumeAt(const char *position) { lexer.lex(previousEnd = position, token); }
  bool consumeIf(char kind) {
    if (!token.is(kind))
      return false;
    advance();
    return true;
  }
  bool consumeWord(StringRef word) { return token.isWord(word) && consumeIf(token.kind); }
  ParseResult expect(char kind, StringRef hint = {}) {
    return consumeIf(kind) ? success() : expectedToken(kind, hint);
  }
  ParseResult expectedToken(char kind, StringRef hint);
  /// Reports that the current token is not `what`.
  InFlightDiagnostic expected(const Twine &what);
  InFlightDiagnostic error(const char *position);
  InFlightDiagnostic error() { return error(token.begin); }
  /// Reports an error and returns null.
  std::nullptr_t refuse(const char *position, const Twine &message);
  Location getLocation(const char *position);
  /// Lets go of the text before the current token, a large piece at a time.
  void pageOutPassedText() {
    if (file && token.begin - pagedOut > kPageOutStep)
      file->pageOut(std::exchange(pagedOut, token.begin), token.begin);
  }
  void pageOutAll();

  /// One level of a type, attribute, location or affine expression; false after the error that it is one too
  /// many.
  class Nested {
  public:
    explicit Nested(Parser &parser) : parser(parser), ok(parser.reach(++parser.depth)) {}
    ~Nested() { --parser.depth; }
    explicit operator bool() const { return ok; }

  private:
    Parser &parser;
    bool ok;
  };
  bool reach(unsigned level) { return level <= deepest || reachDeeper(level); }
  bool reachDeeper(unsigned level);
  /// Calls `read` and measures what it parsed.
  KnownText measure(function_ref<const Storage *()> read);
  /// Counts the nesting and expansion of `known` as if it were spelled at the current token.
  const Storage *use(const KnownText &known);
  /// Calls `read`, unless the same text, from the current token up to `closer`, has been read before.
  const Storage *readOnce(char closer, function_ref<const Storage *()> read);

  // TypeParser.cpp.

  bool atType() const;
  Type readType();
  Type readFunctionType();
  Type readShapedType();
  ParseResult readResultTypes(SmallVectorImpl<Type> &types);
  ParseResult readSize(int64_t &size);
  ParseResult readSizeSeparator();

  // AttributeParser.cpp.

  bool atAttribute() const;
  /// Whether an attribute of that class may start here.
  bool atAttribute(TypeID id) const;
  bool atEnumCase(const EnumInfo &info);
  /// Whether the parameters of that class start here, without its name.
  bool atParams(const ClassSyntax &syntax);
  /// Whether a comma comes next, and after it `name =`.
  bool atNextMember();
  /// The token after `other`.
  Token peekAfter(const Token &other) {
    Token next;
    lexer.lex(other.end, next);
    return next;
  }
  Attribute readAttribute(Type type = {});
  Attribute readNumber(Type type);
  /// The bits of the number in `literal` as a value of `type`.
  std::optional<uint64_t> convertNumber(const Token &literal, bool isNegative, Type type);
  Attribute readDictionary();
  ParseResult checkDistinctNames(ArrayRef<NamedAttribute> attrs, const char *position);
  /// `a, b` of a bitmask, or one case.
  /// Where the cases of a bitmask stand: in brackets of their own, among other text, or all in one string.
  enum class EnumList { Enclosed, Open, InQuotes };
  std::optional<uint64_t> readEnumCases(const EnumInfo &info, EnumList list = EnumList::Open);
  Attribute readAngledEnum(const EnumInfo &info);
  /// Reads `loc(...)`. If it is just an alias that is not defined yet and `mayBeDeferred`, this gives a
  /// placeholder.
  LocationAttr readLocation(bool mayBeDeferred = false);

  // ElementsParser.cpp.

  Attribute readDenseElements(Type type);
  Attribute readSparseElements(Type type);
  Attribute readResourceElements(Type type);
  Attribute readDenseArray();
  Attribute readDenseArrayElements(Type elementType, char closer);
  DenseResourceElementsHandle readResourceKey();

  // DialectSymbolParser.cpp.

  /// `#alias`, `!alias`, or a dialect's attribute or type. `type` is as for readAttribute.
  const Storage *readAliasOrDialectSymbol(Type type = {});
  /// What follows the name of a dialect's type or attribute.
  const Storage *readParams(const ClassSyntax &syntax, Type attributeType = {});

  // OperationParser.cpp, SyntaxParser.cpp, Scopes.cpp and FileParser.cpp.

  ParseResult readOperation(Block &block);
  ParseResult readWithSyntax(OperationState &state);
  ParseResult readBlocks(Region &region, ArrayRef<Argument> arguments);
  ParseResult define(StringRef name, Value first, unsigned count);
  ParseResult checkAllValuesDefined();
  ParseResult closeScope(RegionScope &closed, Region &region, ParseResult status);
  ParseResult parseFile(Region &region);

  Lexer lexer;
  const SourceFile *file;
  ExternalResources *externalResources = nullptr;
  const char *pagedOut = lexer.begin;
  Token token;
  const char *previousEnd;
  StringAttr filename;
  AsmParser *outerParser = nullptr;
  bool sawError = false;
  ScopedDiagnosticHandler errorWatcher;
  /// For strings with escapes.
  std::string scratch;

  unsigned depth = 0, deepest = 0;
  uint64_t expansion = 0;
  DenseMap<StringRef, KnownText> aliases, knownTexts;
  DenseMap<uint64_t, DistinctAttr> distinctAttrs;
  DenseMap<StringAttr, DenseResourceElementsHandle> resources;
  /// The placeholder for each use of a location alias ahead of its definition, and that use.
  DenseMap<const Storage *, Token> deferredLocations;

  DenseMap<StringRef, const OpInfo *> opsByName;
  /// The op whose custom syntax is being read.
  const OpInfo *customOp = nullptr;
  StringRef defaultDialect = "builtin";
  ValueTable values;
  /// Its arguments stand in for pending values.
  Block placeholders;
  RegionScope *scope = nullptr;
  unsigned regionDepth = 0;
};

} // namespace minir::detail
