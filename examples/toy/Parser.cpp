// Toy's parser: recursive descent, with each rule above its function.
//
// The first error makes the input seem to end, so every loop stops and no function needs to pass failure up.
#include "minir/IR/BuiltinTypes.h"
#include "minir/IR/Diagnostics.h"
#include "toy/Ast.h"
#include "toy/Lexer.h"

#include <algorithm>
#include <cmath>

namespace toy {
namespace {

class Parser {
public:
  Parser(StringRef text, StringAttr filename) : lexer(text, filename), token(lexer.next()) {}

  // program ::= definition+
  FailureOr<Program> parseProgram() {
    Program program;
    do
      program.push_back(parseDefinition());
    while (token.kind != Token::End);
    return hasFailed ? FailureOr<Program>() : std::move(program);
  }

private:
  // definition ::= 'def' name '(' (name (',' name)*)? ')' '{' (statement? ';')* '}'
  Definition parseDefinition() {
    Definition function{token.loc};
    expect("def");
    function.name = expectName();
    expect("(");
    parseListUntil(")", [&] { function.parameters.push_back({Node::Variable, token.loc, expectName()}); });
    expect("{");
    while (token.kind != Token::End && token.text != "}") {
      if (token.text != ";")
        function.body.push_back(parseStatement());
      expect(";");
    }
    expect("}");
    return function;
  }

  // statement ::= 'var' name ('<' (number (',' number)*)? '>')? '=' sum | 'return' sum? | sum
  Node parseStatement() {
    Node node{Node::Return, token.loc};
    if (accept("return")) {
      if (token.text != ";")
        adopt(node, parseSum());
      return node;
    }
    if (!accept("var"))
      return parseSum();
    node.kind = Node::Declaration;
    node.name = expectName();
    if (accept("<"))
      parseListUntil(">", [&] { node.shape.push_back(expectNumber<int64_t>("a size")); });
    expect("=");
    adopt(node, parseSum());
    return node;
  }

  // sum ::= product (('+' | '-') product)*
  Node parseSum() {
    Node sum = parseProduct();
    while (token.text == "+" || token.text == "-")
      extend(sum, &Parser::parseProduct);
    return sum;
  }

  // product ::= primary ('*' primary)*
  Node parseProduct() {
    Node product = parsePrimary();
    while (token.text == "*")
      extend(product, &Parser::parsePrimary);
    return product;
  }

  /// Reads an operator and its right side. As in MLIR's tutorial, the node is located at that side.
  void extend(Node &left, Node (Parser::*parseRight)()) {
    StringRef name = advance();
    Node node{Node::Binary, token.loc, name};
    adopt(node, std::move(left));
    adopt(node, (this->*parseRight)());
    left = std::move(node);
  }

  // primary ::= name | name '(' (sum (',' sum)*)? ')' | '(' sum ')' | literal
  Node parsePrimary() {
    Node node{Node::Literal, token.loc};
    checkDepth(++depth);
    if (token.kind == Token::Name) {
      node.name = advance();
      node.kind = !accept("(") ? Node::Variable : node.name == "print" ? Node::Print : Node::Call;
      if (node.kind != Node::Variable)
        parseListUntil(")", [&] { adopt(node, parseSum()); });
    } else if (accept("(")) {
      node = parseSum();
      expect(")");
    } else if (token.kind == Token::Number || token.text == "[") {
      node.shape = parseLiteral(node.values);
    } else {
      failExpecting("an expression");
    }
    --depth;
    return node;
  }

  // literal ::= number | '[' literal (',' literal)* ']'
  /// Appends the numbers to `values`, and gives their shape.
  std::vector<int64_t> parseLiteral(std::vector<double> &values) {
    if (!accept("[")) {
      values.push_back(expectNumber<double>("a number"));
      return {};
    }
    checkDepth(++depth);
    std::vector<int64_t> shape = parseLiteral(values);
    int64_t size = 1;
    for (; accept(","); ++size)
      if (Location loc = token.loc; parseLiteral(values) != shape)
        fail(loc, "this element has another shape than the first of its list");
    expect("]");
    --depth;
    shape.insert(shape.begin(), size);
    return shape;
  }

  void parseListUntil(StringRef closer, function_ref<void()> parseElement) {
    if (accept(closer))
      return;
    do
      parseElement();
    while (accept(","));
    expect(closer);
  }

  void adopt(Node &parent, Node child) {
    parent.height = std::max(parent.height, child.height + 1);
    parent.children.push_back(std::move(child));
    checkDepth(parent.height);
  }
  void checkDepth(unsigned reached) {
    if (reached > kMaxDepth)
      fail(token.loc, "this expression is more than " + std::to_string(kMaxDepth) + " levels deep");
  }

  StringRef advance() { return hasFailed ? "" : std::exchange(token, lexer.next()).text; }
  bool accept(StringRef text) { return token.text == text && !advance().empty(); }
  void expect(StringRef text) {
    if (!accept(text))
      failExpecting("'" + text.str() + "'");
  }
  StringRef expectName() {
    if (token.kind != Token::Name)
      failExpecting("a name");
    return advance();
  }
  template <class Number> Number expectNumber(const std::string &what) {
    Number number = 0;
    bool isMalformed = false;
    if constexpr (std::is_floating_point_v<Number>)
      isMalformed = minir::StringRef(token.text).getAsDouble(number) || std::isinf(number);
    else
      isMalformed = minir::StringRef(token.text).getAsInteger(10, number);
    if (token.kind != Token::Number || isMalformed)
      failExpecting(what);
    advance();
    return number;
  }

  void failExpecting(const std::string &what) {
    fail(token.loc, "expected " + what + ", but " +
                        (token.kind == Token::End ? "the file ends" : "found '" + token.text.str() + "'"));
  }
  void fail(Location loc, const std::string &message) {
    if (!hasFailed)
      emitError(loc) << "Parse error: " << message;
    hasFailed = true;
    token = {Token::End, "", loc};
  }

  Lexer lexer;
  Token token;
  unsigned depth = 0;
  bool hasFailed = false;
};

} // namespace

FailureOr<Program> parseProgram(StringRef text, StringRef filename, MLIRContext &context) {
  return Parser(text, StringAttr::get(&context, filename)).parseProgram();
}

} // namespace toy
