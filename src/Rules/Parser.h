// Reads PDLL straight into Rules, with no syntax tree between.
//
// A constraint or a rewrite that is written in PDLL is kept as its tokens. A call reads them again, with the
// parameters bound to the arguments, and so expands it in place. It is also read once where it is defined, on
// stand-ins, so that a mistake in it is found even if nothing calls it.
#pragma once

#include "Rules/Lexer.h"
#include "Rules/Rule.h"
#include "minir/Support/DenseSet.h"

#include <list>

namespace minir::pdll {

class RuleParser {
public:
  explicit RuleParser(MLIRContext *context) : context(context) {}
  LogicalResult parseFile(StringRef text, StringRef path);
  std::vector<Rule> rules;

private:
  struct Function;
  /// What an expression or a name stands for: a node, a function, or else a tuple.
  struct Meaning {
    std::optional<NodeId> node = {};
    const Function *function = nullptr;
    std::vector<Meaning> elements = {};
    StringRef label = {}; ///< As an element of a tuple.
  };
  /// The names in sight are a chain of these, so a function keeps its surroundings by keeping one pointer.
  struct Binding {
    StringRef name; ///< Empty where a scope starts.
    Meaning meaning;
    const Binding *outer;
  };
  /// One of those after a colon: `Value<t>`, `Op<arith.addi>`, `HasOneUse`.
  struct Constraint {
    const Token *token;
    Kind kind;
    std::optional<NodeId> type = {};
    std::optional<OperationName> opName = {};
    const Function *function = nullptr;
  };
  using Constraints = SmallVector<Constraint, 1>;
  struct Parameter {
    const Token *token;
    StringRef name;
    Constraints constraints;
  };
  struct Function {
    StringRef name;
    bool isRewrite;
    const Binding *surroundings;
    std::vector<Parameter> parameters = {}, results = {};
    bool givesTuple = false, declaresResults = false;
    const Token *body = nullptr; ///< Null for a native.
    const Native *native = nullptr;
  };

  // Tokens.
  bool isAt(StringRef text) const { return next->kind != Token::String && next->text == text; }
  bool take(StringRef text);
  LogicalResult expect(StringRef text);
  FailureOr<const Token *> takeName(StringRef what);
  LogicalResult parseList(StringRef closer, function_ref<LogicalResult()> parseOne);
  /// Runs `parse` a level deeper, within the limits.
  FailureOr<Meaning> nest(function_ref<FailureOr<Meaning>()> parse);

  // Names and nodes.
  void openScope() { bindAs("", {}); }
  void bindAs(StringRef name, const Meaning &meaning);
  LogicalResult define(const Token &name, const Meaning &meaning);
  FailureOr<Meaning> lookUp(const Token &name);
  NodeId add(Node::Form form, Kind kind, const Token &at, ArrayRef<NodeId> inputs = {});
  NodeId addVariable(Kind kind, const Token &at);
  Node &get(NodeId id) { return rule.nodes[id]; }
  FailureOr<NodeId> convert(const Meaning &meaning, Kind kind, const Token &at);

  // Declarations and statements: Declarations.cpp.
  LogicalResult parseInclude();
  LogicalResult parsePattern();
  LogicalResult parseMetadata(std::optional<unsigned> &benefit);
  FailureOr<Meaning> parseFunction();
  LogicalResult parseSignature(Function &function);
  LogicalResult finishNative(Function &function, const Token &name);
  FailureOr<Meaning> expand(const Function &function, ArrayRef<Meaning> arguments, const Token *&end);
  FailureOr<Meaning> parseBody(const Function &function);
  LogicalResult parseStatement();
  LogicalResult parseLet();
  LogicalResult parseChange();

  // Expressions: Expressions.cpp.
  FailureOr<Constraints> parseConstraints(bool mayHaveTypes);
  FailureOr<Constraint> parseConstraint(bool mayHaveTypes);
  LogicalResult constrain(Meaning &meaning, ArrayRef<Constraint> constraints);
  FailureOr<Meaning> declareVariable(const Token &name, ArrayRef<Constraint> constraints);
  FailureOr<NodeId> parseAs(Kind kind);
  FailureOr<Meaning> parseExpression();
  FailureOr<Meaning> parsePrimary();
  FailureOr<Meaning> parseLiteral();
  FailureOr<Meaning> parseTuple();
  FailureOr<std::optional<OperationName>> parseOpName();
  FailureOr<Meaning> parseOperation();
  FailureOr<Meaning> parseMember(const Meaning &whole);
  FailureOr<Meaning> parseCall(const Meaning &callee, const Token &at, bool isNegated);
  FailureOr<Meaning> call(const Function &function, ArrayRef<Meaning> arguments, const Token &at,
                          bool isNegated);

  MLIRContext *context;
  std::list<TokenFile> files;
  SmallVector<const TokenFile *> openFiles;
  std::list<Binding> bindings;
  std::list<Function> functions;
  DenseSet<StringRef> ruleNames;

  const Token *next = nullptr;
  const Binding *scope = nullptr;
  Rule rule;
  /// Whether an op is created rather than matched; and whether that has come of the last statement of a
  /// pattern.
  bool isInRewrite = false, hasChange = false;
  unsigned depth = 0, functionDepth = 0;
  int64_t workLeft = 5'000'000;
};

} // namespace minir::pdll
