// Imp's front end, in one pass: each function parses a rule of the grammar and makes its ops on the way.
//
// It knows nothing of SSA. A variable is a cell of memory, read by a load and assigned by a store, and
// --mem2reg does the rest. That is how Clang works too.
#include "imp/Imp.h"
#include "imp/Lexer.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Dialect/Vector/IR/VectorOps.h"
#include "minir/IR/Verifier.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/ScopedHashTable.h"

namespace imp {
namespace {

/// Thrown once the error has been reported.
struct SyntaxError {};

/// An operator between two operands. A greater precedence binds more tightly.
struct BinaryOperator {
  StringRef text;
  int precedence;
  StringRef opName;
  arith::CmpIPredicate predicate = {};
};

constexpr BinaryOperator kOperators[] = {
    {"||", 1, ""},
    {"&&", 2, ""},
    {"==", 3, "arith.cmpi", arith::CmpIPredicate::eq},
    {"!=", 3, "arith.cmpi", arith::CmpIPredicate::ne},
    {"<", 3, "arith.cmpi", arith::CmpIPredicate::slt},
    {"<=", 3, "arith.cmpi", arith::CmpIPredicate::sle},
    {">", 3, "arith.cmpi", arith::CmpIPredicate::sgt},
    {">=", 3, "arith.cmpi", arith::CmpIPredicate::sge},
    {"+", 4, "arith.addi"},
    {"-", 4, "arith.subi"},
    {"*", 5, "arith.muli"},
    {"/", 5, "arith.divsi"},
    {"%", 5, "arith.remsi"},
};

class Frontend {
public:
  Frontend(ArrayRef<Token> tokens, ModuleOp module)
      : tokens(tokens), module(module), builder(module.getContext()), integer(builder.getI64Type()) {}

  // program ::= function*
  void parseProgram() {
    while (peek().kind != Token::End)
      parseFunction();
  }

private:
  using Scope = ScopedHashTableScope<StringRef, Value>;

  // function ::= `fn` name `(` name,* `)` block
  void parseFunction() {
    expect("fn");
    Token name = takeName();
    SmallVector<Token> parameters;
    parseList([&] { parameters.push_back(takeName()); });

    // `main` is where the program starts, and gives nothing. The other functions are private.
    isInMain = name.text == "main";
    if (isInMain && !parameters.empty())
      fail(name.loc, "main takes no parameters");
    builder.setInsertionPointToEnd(module.getBody());
    SmallVector<Type> inputs(parameters.size(), integer), results(isInMain ? 0 : 1, integer);
    function = builder.create<func::FuncOp>(name.loc, name.text, builder.getFunctionType(inputs, results));
    if (!isInMain)
      function.setPrivate();
    builder.setInsertionPointToStart(function.addEntryBlock());
    lastCell = nullptr;

    Scope scope(variables);
    for (auto [parameter, argument] : zip(parameters, function.getArguments()))
      declare(parameter, argument);
    parseBlock();
    leave(name.loc, nullptr);
  }

  // block ::= `{` statement* `}`
  void parseBlock() {
    Scope scope(variables);
    goDeeper();
    expect("{");
    while (!takeIf("}"))
      parseStatement();
    --depth;
  }

  // statement ::= if | while | simple-statement `;`
  void parseStatement() {
    Location loc = peek().loc;
    if (takeIf("if"))
      return parseIf(loc);
    if (takeIf("while"))
      return parseWhile(loc);
    parseSimpleStatement(loc);
    expect(";");
  }

  // simple-statement ::= `var`? name `=` expression | `print` expression | `return` expression?
  //                    | `break` | `continue` | expression
  void parseSimpleStatement(Location loc) {
    if (takeIf("var")) {
      Token name = takeName();
      expect("=");
      declare(name, parseInteger());
    } else if (takeIf("print")) {
      builder.create<vector::PrintOp>(loc, parseInteger());
    } else if (takeIf("return")) {
      leave(loc, isInMain || peek().text == ";" ? Value() : parseInteger());
      enter(addBlock()); // For whatever follows, which cannot be reached.
    } else if (peek().text == "break" || peek().text == "continue") {
      if (loops.empty())
        fail(loc, "this is in no loop");
      builder.create<cf::BranchOp>(loc, take().text == "break" ? loops.back().exit : loops.back().header);
      enter(addBlock());
    } else if (peek().kind == Token::Name && tokens[1].text == "=") {
      Value cell = lookUp(take());
      take();
      builder.create<memref::StoreOp>(loc, parseInteger(), cell, ValueRange());
    } else {
      parseExpression();
    }
  }

  // if ::= `if` expression block (`else` (block | if))?
  void parseIf(Location loc) {
    Value condition = toCondition(parseExpression());
    Block *then = addBlock(), *otherwise = addBlock();
    builder.create<cf::CondBranchOp>(loc, condition, then, otherwise);
    enter(then);
    parseBlock();
    bool hasElse = takeIf("else");
    Block *join = hasElse ? addBlock() : otherwise;
    builder.create<cf::BranchOp>(loc, join);
    if (hasElse) {
      enter(otherwise);
      goDeeper();
      if (peek().text == "if")
        parseStatement();
      else
        parseBlock();
      --depth;
      builder.create<cf::BranchOp>(loc, join);
    }
    enter(join);
  }

  // while ::= `while` expression block
  void parseWhile(Location loc) {
    Block *header = addBlock(), *body = addBlock(), *exit = addBlock();
    builder.create<cf::BranchOp>(loc, header);
    enter(header);
    Value condition = toCondition(parseExpression());
    builder.create<cf::CondBranchOp>(loc, condition, body, exit);
    enter(body);
    loops.push_back({header, exit});
    parseBlock();
    loops.pop_back();
    builder.create<cf::BranchOp>(loc, header);
    enter(exit);
  }

  // expression ::= operand (operator operand)*
  // It takes the operators above `least`. A comparison gives an i1, which becomes 0 or 1 only where needed.
  Value parseExpression(int least = 0) {
    Value left = parseOperand();
    while (true) {
      auto isNext = [&](const BinaryOperator &row) { return row.text == peek().text; };
      const BinaryOperator *op = find_if(kOperators, isNext);
      if (op == std::end(kOperators) || op->precedence <= least)
        return left;
      Location loc = take().loc;
      if (op->opName.empty()) {
        left = parseShortCircuit(*op, toCondition(left), loc);
      } else {
        Value first = toInteger(left), second = toInteger(parseExpression(op->precedence));
        left = apply(*op, first, second, loc);
      }
    }
  }
  Value parseInteger() { return toInteger(parseExpression()); }

  /// `a && b` and `a || b` compute `b` only if `a` leaves the answer open.
  Value parseShortCircuit(const BinaryOperator &op, Value left, Location loc) {
    Block *open = addBlock(), *join = addBlock();
    Value result = join->addArgument(builder.getI1Type(), loc);
    if (op.text == "&&")
      builder.create<cf::CondBranchOp>(loc, left, open, ValueRange(), join, ValueRange(left));
    else
      builder.create<cf::CondBranchOp>(loc, left, join, ValueRange(left), open, ValueRange());
    enter(open);
    Value right = toCondition(parseExpression(op.precedence));
    builder.create<cf::BranchOp>(loc, join, right);
    enter(join);
    return result;
  }

  // operand ::= number | name | name `(` expression,* `)` | `(` expression `)` | `-` operand | `!` operand
  Value parseOperand() {
    goDeeper();
    Token token = take();
    Value result;
    int64_t number = 0;
    if (token.kind == Token::Number) {
      if (token.text.getAsInteger(10, number))
        fail(token.loc, "this is no 64-bit integer");
      result = makeConstant(number, token.loc);
    } else if (token.kind == Token::Name && peek().text == "(") {
      SmallVector<Value> arguments;
      parseList([&] { arguments.push_back(parseInteger()); });
      result = builder.create<func::CallOp>(token.loc, token.text, integer, arguments).getResult(0);
    } else if (token.kind == Token::Name) {
      result = builder.create<memref::LoadOp>(token.loc, lookUp(token), ValueRange());
    } else if (token.text == "(") {
      result = parseExpression();
      expect(")");
    } else if (token.text == "-" || token.text == "!") {
      Value operand = toInteger(parseOperand()), zero = makeConstant(0, token.loc);
      if (token.text == "-")
        result = builder.create<arith::SubIOp>(token.loc, zero, operand);
      else
        result = builder.create<arith::CmpIOp>(token.loc, arith::CmpIPredicate::eq, operand, zero);
    } else {
      fail(token.loc, "expected an expression");
    }
    --depth;
    return result;
  }

  // Making ops.

  Value makeConstant(int64_t number, Location loc) {
    return builder.create<arith::ConstantIntOp>(loc, integer, number);
  }

  Value apply(const BinaryOperator &op, Value left, Value right, Location loc) {
    if (op.opName == "arith.cmpi")
      return builder.create<arith::CmpIOp>(loc, op.predicate, left, right);
    OperationState state(loc, op.opName);
    state.addOperands({left, right});
    state.addTypes(integer);
    return builder.create(state)->getResult(0);
  }

  Value toInteger(Value value) {
    return value.getType() == integer ? value
                                      : builder.create<arith::ExtUIOp>(value.getLoc(), integer, value);
  }

  Value toCondition(Value value) {
    if (value.getType() != integer)
      return value;
    Value zero = makeConstant(0, value.getLoc());
    return builder.create<arith::CmpIOp>(value.getLoc(), arith::CmpIPredicate::ne, value, zero);
  }

  /// A function that returns no value gives 0.
  void leave(Location loc, Value value) {
    if (isInMain)
      builder.create<func::ReturnOp>(loc);
    else
      builder.create<func::ReturnOp>(loc, value ? value : makeConstant(0, loc));
  }

  Block *addBlock() { return &function.getBody().emplaceBlock(); }
  /// Also moves it to the end, so that the blocks are in the order of the source.
  void enter(Block *block) {
    function.getBody().getBlocks().remove(block);
    function.getBody().push_back(block);
    builder.setInsertionPointToEnd(block);
  }

  /// All cells stand at the start of the function, so a loop makes none.
  void declare(const Token &name, Value initial) {
    OpBuilder atStart = OpBuilder::atBlockBegin(&function.front());
    if (lastCell)
      atStart.setInsertionPointAfter(lastCell);
    lastCell = atStart.create<memref::AllocaOp>(name.loc, MemRefType::get({}, integer));
    builder.create<memref::StoreOp>(name.loc, initial, lastCell->getResult(0), ValueRange());
    variables.insert(name.text, lastCell->getResult(0));
  }

  Value lookUp(const Token &name) {
    if (!variables.count(name.text))
      fail(name.loc, "there is no variable '" + name.text.str() + "'");
    return variables.lookup(name.text);
  }

  // Reading tokens.

  [[noreturn]] static void fail(Location loc, const std::string &message) {
    emitError(loc) << message;
    throw SyntaxError();
  }
  const Token &peek() const { return tokens.front(); }
  Token take() {
    Token token = peek();
    tokens = tokens.drop_front(token.kind == Token::End ? 0 : 1);
    return token;
  }
  bool takeIf(StringRef text) {
    if (peek().text != text)
      return false;
    take();
    return true;
  }
  void expect(StringRef text) {
    if (!takeIf(text))
      fail(peek().loc, "expected '" + text.str() + "'");
  }
  Token takeName() {
    if (peek().kind != Token::Name ||
        is_contained({"fn", "var", "if", "else", "while", "break", "continue", "return", "print"},
                     peek().text))
      fail(peek().loc, "expected a name");
    return take();
  }
  /// `(` element,* `)`
  void parseList(function_ref<void()> parseElement) {
    expect("(");
    for (bool isFirst = true; !takeIf(")"); isFirst = false) {
      if (!isFirst)
        expect(",");
      parseElement();
    }
  }
  /// The parser recurses, and must not use up the stack.
  void goDeeper() {
    constexpr unsigned kMostDepth = 200;
    ++depth;
    if (depth > kMostDepth)
      fail(peek().loc, "this is nested more than 200 deep");
  }

  struct Loop {
    Block *header, *exit;
  };

  ArrayRef<Token> tokens;
  ModuleOp module;
  OpBuilder builder;
  Type integer;
  func::FuncOp function;
  bool isInMain = false;
  Operation *lastCell = nullptr;
  ScopedHashTable<StringRef, Value> variables;
  SmallVector<Loop> loops; ///< Those around the current statement.
  unsigned depth = 0;
};

} // namespace

OwningOpRef<ModuleOp> compile(StringRef text, StringRef filename, MLIRContext &context) {
  context.loadDialect<arith::ArithDialect, cf::ControlFlowDialect, func::FuncDialect, memref::MemRefDialect,
                      vector::VectorDialect>();
  SmallVector<Token, 0> tokens = tokenize(text, StringAttr::get(&context, filename));
  OwningOpRef<ModuleOp> module = ModuleOp::create(tokens.front().loc);
  try {
    Frontend(tokens, *module).parseProgram();
  } catch (SyntaxError) {
    return nullptr;
  }
  // The verifier finds calls of functions that do not exist, or with the wrong number of arguments.
  if (failed(verify(*module)))
    return nullptr;
  return module;
}

} // namespace imp
