// From tokens to the syntax tree, by recursive descent. Names are looked up later, by the evaluator.
#include "TableGen/Language/Syntax.h"

#include <map>

namespace minir::tblgen {
namespace {

class Parser {
public:
  explicit Parser(const std::vector<Token> &tokens) : token(tokens.data()) {}
  std::vector<Statement> parseFile();

private:
  /// Whether this keyword or punctuation is next.
  bool at(StringRef text) const {
    return (token->kind == Token::Word || token->kind == Token::Punctuation) && token->text == text;
  }
  bool consume(StringRef text) {
    bool isThere = at(text);
    token += isThere;
    return isThere;
  }
  void expect(const char *text) {
    if (!consume(text))
      fail(token->loc, "expected '{}'", text);
  }
  std::string expect(Token::Kind kind, const char *what) {
    if (token->kind != kind)
      fail(token->loc, "expected {}", what);
    return (token++)->text;
  }
  /// Items with commas between them, and perhaps after the last, up to `close`.
  void parseItems(const char *close, function_ref<void()> parseItem);

  TypeName parseType();
  Expr parseValue(bool isRecordName = false);
  Expr parseSuffixed(bool isRecordName);
  Expr parsePrimary();
  Expr parseName();
  Expr parseRange();
  void parseDag(Expr &dag);
  void parseOperator(Expr &call);

  Statement parseBinding(Statement::Kind kind);
  void parseRecord(Statement &record);
  Statement parseBodyItem();
  Statement parseStatement();
  std::vector<Statement> parseBlock();

  const Token *token;
  unsigned depth = 0;
  std::map<std::string, TypeName> typeAliases = {{"bit", {"int"}}, {"code", {"string"}}};
};

void Parser::parseItems(const char *close, function_ref<void()> parseItem) {
  while (!consume(close)) {
    parseItem();
    if (!at(close) && !consume(","))
      fail(token->loc, "expected ',' or '{}'", close);
  }
}

// type ::= `list` `<` type `>` | `bits` `<` integer `>` | name
TypeName Parser::parseType() {
  Nesting nesting(depth, token->loc);
  TypeName type = {expect(Token::Word, "a type")};
  if (type.name == "list") {
    expect("<");
    type = parseType();
    ++type.listDepth;
    expect(">");
  } else if (type.name == "bits") {
    expect("<");
    expect(Token::Integer, "a number of bits");
    expect(">");
    type.name = "int";
  } else if (typeAliases.contains(type.name)) {
    type = typeAliases[type.name];
  }
  return type;
}

// value ::= suffixed (`#` suffixed?)*
Expr Parser::parseValue(bool isRecordName) {
  Nesting nesting(depth, token->loc);
  Expr first = parseSuffixed(isRecordName);
  if (!at("#"))
    return first;
  Expr paste = {Expr::Paste, first.loc};
  paste.operands.push_back(std::move(first));
  while (consume("#") && !at(";") && !at(":") && !at("{"))
    paste.operands.push_back(parseSuffixed(isRecordName));
  return paste;
}

// suffixed ::= primary (`.` name | `[` range `]`)*
Expr Parser::parseSuffixed(bool isRecordName) {
  Expr value = parsePrimary();
  for (unsigned length = depth; at(".") || at("["); ++length) {
    Nesting nesting(length, token->loc);
    Expr suffixed = {at(".") ? Expr::Field : Expr::Element, token->loc};
    suffixed.operands.push_back(std::move(value));
    if (consume(".")) {
      suffixed.text = expect(Token::Word, "the name of a field");
    } else {
      expect("[");
      suffixed.operands.push_back(parseRange());
      expect("]");
    }
    value = std::move(suffixed);
  }
  if (at("{") && !isRecordName && token[1].kind == Token::Integer)
    fail(token->loc, "minir-tblgen cannot select bits of a value; use !srl and !and");
  return value;
}

// range ::= value ((`...` | `-`) value)?
Expr Parser::parseRange() {
  Expr first = parseValue();
  // In `0-3`, the lexer has taken the dash for a sign.
  bool hasSignAsDash = token->kind == Token::Integer && token->number < 0 && token->number != INT64_MIN;
  if (!hasSignAsDash && !consume("...") && !consume("-"))
    return first;
  Expr range = {Expr::Range, first.loc};
  range.operands = {std::move(first), parseValue()};
  if (hasSignAsDash)
    range.operands[1].number = -range.operands[1].number;
  return range;
}

// name ::= word (`<` ((word `=`)? value),* `>`)?
Expr Parser::parseName() {
  Expr name = {Expr::Name, token->loc};
  name.text = expect(Token::Word, "a name");
  if (!consume("<"))
    return name;
  name.kind = Expr::Instance;
  parseItems(">", [&] {
    bool isLabelled =
        token->kind == Token::Word && token[1].kind == Token::Punctuation && token[1].text == "=";
    name.labels.push_back(isLabelled ? token->text : "");
    token += isLabelled ? 2 : 0;
    name.operands.push_back(parseValue());
  });
  return name;
}

// dag ::= `(` item item,* `)`      item ::= value (`:` variable)? | variable
void Parser::parseDag(Expr &dag) {
  auto parseItem = [&] {
    bool isBare = token->kind == Token::Variable;
    dag.operands.push_back(isBare ? Expr{Expr::Unset, token->loc} : parseValue());
    dag.labels.push_back(isBare || consume(":") ? expect(Token::Variable, "a $name") : "");
  };
  parseItem();
  parseItems(")", parseItem);
}

// operator ::= `!` word (`<` type `>`)? `(` value,* `)`; the items of !cond are value `:` value
void Parser::parseOperator(Expr &call) {
  if (consume("<")) {
    call.type = parseType();
    expect(">");
  }
  expect("(");
  parseItems(")", [&] {
    call.operands.push_back(parseValue());
    if (call.text == "cond") {
      expect(":");
      call.operands.push_back(parseValue());
    }
  });
}

Expr Parser::parsePrimary() {
  Expr value = {Expr::Unset, token->loc};
  auto parseElement = [&] { value.operands.push_back(parseValue()); };
  if (token->kind == Token::Integer || at("true") || at("false")) {
    value.kind = Expr::Integer;
    value.number = at("true") ? 1 : token->number;
    ++token;
  } else if (token->kind == Token::String) {
    value.kind = Expr::String;
    for (; token->kind == Token::String; ++token)
      value.text += token->text;
  } else if (token->kind == Token::Word) {
    return parseName();
  } else if (token->kind == Token::Operator) {
    value.kind = Expr::Operator;
    value.text = (token++)->text;
    parseOperator(value);
  } else if (consume("(")) {
    value.kind = Expr::Dag;
    parseDag(value);
  } else if (consume("{")) {
    value.kind = Expr::Bits;
    parseItems("}", parseElement);
  } else if (consume("[")) {
    value.kind = Expr::List;
    parseItems("]", parseElement);
    if (consume("<")) {
      parseType();
      expect(">");
    }
  } else if (!consume("?")) {
    fail(token->loc, "expected a value");
  }
  return value;
}

// field ::= type name (`=` value)?      let, defvar ::= name `=` value
Statement Parser::parseBinding(Statement::Kind kind) {
  Statement binding = {kind};
  if (kind == Statement::Field)
    binding.type = parseType();
  binding.loc = binding.value.loc = token->loc;
  binding.name = expect(Token::Word, "a name");
  binding.hasValue = kind != Statement::Field || at("=");
  if (binding.hasValue) {
    expect("=");
    binding.value = parseValue();
  }
  return binding;
}

// body-item ::= (`let` let | `defvar` defvar | `assert` value `,` value | field) `;`
Statement Parser::parseBodyItem() {
  Statement item = {Statement::Assert, token->loc};
  if (consume("assert")) {
    item.value = parseValue();
    expect(",");
    item.message = parseValue();
  } else if (consume("let")) {
    item = parseBinding(Statement::Let);
  } else if (consume("defvar")) {
    item = parseBinding(Statement::Defvar);
  } else {
    consume("field");
    item = parseBinding(Statement::Field);
  }
  expect(";");
  return item;
}

// class, multiclass ::= name (`<` field,* `>`)? rest      def, defm ::= value? rest
// rest ::= (`:` name,+)? (`;` | `{` body-item* `}` `;`?)
void Parser::parseRecord(Statement &record) {
  record.loc = token->loc;
  if (record.kind == Statement::Class || record.kind == Statement::Multiclass) {
    record.name = expect(Token::Word, "a name");
    if (consume("<"))
      parseItems(">", [&] { record.parameters.push_back(parseBinding(Statement::Field)); });
  } else if (!at(":") && !at("{") && !at(";")) {
    record.hasValue = true;
    record.value = parseValue(/*isRecordName=*/true);
  }
  for (bool more = consume(":"); more; more = consume(","))
    record.parents.push_back(parseName());
  if (consume(";"))
    return;
  if (record.kind == Statement::Defm || !consume("{"))
    fail(token->loc, "expected {}';'", record.kind == Statement::Defm ? "" : "'{' or ");
  while (!consume("}"))
    record.body.push_back(record.kind == Statement::Multiclass ? parseStatement() : parseBodyItem());
  consume(";");
}

// block ::= `{` statement* `}` | statement
std::vector<Statement> Parser::parseBlock() {
  std::vector<Statement> block;
  if (!consume("{"))
    return {parseStatement()};
  while (!consume("}"))
    block.push_back(parseStatement());
  return block;
}

// Syntax.h shows the form of each statement.
Statement Parser::parseStatement() {
  Nesting nesting(depth, token->loc);
  Statement statement = {Statement::LetIn, token->loc};
  for (auto [keyword, kind] : {std::pair("class", Statement::Class),
                               {"multiclass", Statement::Multiclass},
                               {"def", Statement::Def},
                               {"defm", Statement::Defm}}) {
    if (consume(keyword)) {
      statement.kind = kind;
      parseRecord(statement);
      return statement;
    }
  }
  if (at("defvar") || at("assert"))
    return parseBodyItem();

  if (consume("let")) {
    parseItems("in", [&] { statement.parameters.push_back(parseBinding(Statement::Let)); });
  } else if (consume("deftype")) { // Leaves a `let` of nothing.
    std::string alias = expect(Token::Word, "a name");
    expect("=");
    typeAliases[alias] = parseType();
    expect(";");
    return statement;
  } else if (consume("defset")) {
    statement.kind = Statement::Defset;
    statement.type = parseType();
    statement.name = expect(Token::Word, "a name");
    expect("=");
  } else if (consume("foreach")) {
    statement.kind = Statement::Foreach;
    statement.name = expect(Token::Word, "a name");
    expect("=");
    bool hasBraces = consume("{");
    statement.value = parseRange();
    if (hasBraces)
      expect("}");
    expect("in");
  } else if (consume("if")) {
    statement.kind = Statement::If;
    statement.value = parseValue();
    expect("then");
  } else {
    fail(token->loc,
         "expected class, def, defm, defset, deftype, defvar, multiclass, let, foreach, if or assert");
  }
  statement.body = parseBlock();
  if (statement.kind == Statement::If && consume("else"))
    statement.otherwise = parseBlock();
  return statement;
}

std::vector<Statement> Parser::parseFile() {
  std::vector<Statement> statements;
  while (token->kind != Token::End)
    statements.push_back(parseStatement());
  return statements;
}

} // namespace

std::vector<Statement> parse(const std::vector<Token> &tokens) { return Parser(tokens).parseFile(); }

} // namespace minir::tblgen
