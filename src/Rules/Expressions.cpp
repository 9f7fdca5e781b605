// Parsing constraints and expressions.
#include "Rules/Parser.h"

#include "IR/OpNameHints.h"
#include "minir/Parser/Parser.h"
#include "minir/Support/STLExtras.h"

namespace minir::pdll {

// Constraints.

/// constraints ::= constraint | `[` list<constraint> `]`
FailureOr<RuleParser::Constraints> RuleParser::parseConstraints(bool mayHaveTypes) {
  Constraints constraints;
  auto parseOne = [&]() -> LogicalResult {
    FailureOr<Constraint> constraint = parseConstraint(mayHaveTypes);
    if (succeeded(constraint))
      constraints.push_back(*constraint);
    return constraint;
  };
  if (failed(take("[") ? parseList("]", parseOne) : parseOne()))
    return failure();
  if (constraints.empty())
    return next[-1].fail("expected a constraint");
  return constraints;
}

/// constraint ::= (`Attr` | `Value` | `ValueRange`) (`<` expression `>`)? | `Op` op-name? | `Type` |
/// `TypeRange`
///              | name | function
FailureOr<RuleParser::Constraint> RuleParser::parseConstraint(bool mayHaveTypes) {
  const Token &start = *next;
  auto kind = Kind(find(kKindNames, start.text) - std::begin(kKindNames));
  if (kind >= Kind::Nothing) {
    if (!isAt("Constraint") && failed(takeName("a constraint, such as 'Value'")))
      return failure();
    FailureOr<Meaning> named =
        start.text == "Constraint" ? nest([&] { return parseFunction(); }) : lookUp(start);
    if (failed(named))
      return failure();
    if (!named->function || named->function->isRewrite || named->function->parameters.size() != 1)
      return start.fail("expected a Constraint that has one parameter");
    return Constraint{.token = &start,
                      .kind = named->function->parameters[0].constraints[0].kind,
                      .function = named->function};
  }
  ++next;
  Constraint constraint = {&start, kind};
  if (kind == Kind::Op && isAt("<")) {
    FailureOr<std::optional<OperationName>> name = parseOpName();
    if (failed(name))
      return failure();
    constraint.opName = *name;
  } else if (kind != Kind::Type && kind != Kind::TypeRange && take("<")) {
    if (!mayHaveTypes)
      return start.fail("a parameter or a result cannot have a type in '<>'");
    FailureOr<NodeId> type = parseAs(kind == Kind::ValueRange ? Kind::TypeRange : Kind::Type);
    if (failed(type) || failed(expect(">")))
      return failure();
    constraint.type = *type;
  }
  return constraint;
}

LogicalResult RuleParser::constrain(Meaning &meaning, ArrayRef<Constraint> constraints) {
  for (const Constraint &constraint : constraints) {
    const Token &at = *constraint.token;
    FailureOr<NodeId> id = convert(meaning, constraint.kind, at);
    if (failed(id))
      return failure();
    meaning = {*id};
    Node &node = get(*id);
    if (constraint.opName && node.opName && *constraint.opName != *node.opName)
      return at.fail("this op is '" + node.opName->getStringRef().str() + "', so it is never '" +
                     constraint.opName->getStringRef().str() + "'");
    // In a rewrite it is too late to refuse, so there a constraint only says what a thing is.
    if (isInRewrite && constraint.type)
      return at.fail("a type cannot be asked for in a rewrite");
    if (constraint.opName && (!isInRewrite || node.isInRewrite))
      node.opName = constraint.opName;
    if (constraint.type)
      node.typeConstraints.push_back(*constraint.type);
    if (constraint.function && !isInRewrite &&
        failed(nest([&] { return call(*constraint.function, meaning, at, /*isNegated=*/false); })))
      return failure();
  }
  return success();
}

FailureOr<RuleParser::Meaning> RuleParser::declareVariable(const Token &name,
                                                           ArrayRef<Constraint> constraints) {
  if (isInRewrite)
    return name.fail("nothing is matched in a rewrite, so a variable there needs a value");
  Meaning variable = {addVariable(constraints[0].kind, name)};
  if (name.text != "_" && failed(define(name, variable)))
    return failure();
  if (Meaning view = variable; failed(constrain(view, constraints)))
    return failure();
  return variable;
}

// Expressions.

FailureOr<NodeId> RuleParser::parseAs(Kind kind) {
  const Token &start = *next;
  FailureOr<Meaning> meaning = parseExpression();
  if (failed(meaning))
    return failure();
  return convert(*meaning, kind, start);
}

/// expression ::= `not`? primary (`.` member | `(` list<expression> `)`)*
FailureOr<RuleParser::Meaning> RuleParser::parseExpression() {
  return nest([&]() -> FailureOr<Meaning> {
    bool isNegated = take("not");
    const Token &start = *next;
    FailureOr<Meaning> meaning = parsePrimary();
    if (succeeded(meaning) && isNegated)
      return parseCall(*meaning, start, /*isNegated=*/true);
    while (succeeded(meaning) && (isAt(".") || isAt("(")))
      meaning = take(".") ? parseMember(*meaning) : parseCall(*meaning, start, /*isNegated=*/false);
    return meaning;
  });
}

/// primary ::= operation | literal | tuple | function | name | (name | `_`) `:` constraints
FailureOr<RuleParser::Meaning> RuleParser::parsePrimary() {
  const Token &start = *next;
  if (isAt("op") && next[1].text == "<")
    return parseOperation();
  if ((isAt("attr") || isAt("type")) && next[1].text == "<")
    return parseLiteral();
  if (isAt("("))
    return parseTuple();
  if (isAt("Constraint") || isAt("Rewrite"))
    return parseFunction();
  if (!take("_") && failed(takeName("an expression")))
    return failure();
  if (!take(":"))
    return start.text == "_" ? FailureOr<Meaning>(start.fail("'_' needs a constraint, as in '_: Value'"))
                             : lookUp(start);
  FailureOr<Constraints> constraints = parseConstraints(/*mayHaveTypes=*/true);
  if (failed(constraints))
    return failure();
  return declareVariable(start, *constraints);
}

/// literal ::= (`attr` | `type`) `<` string `>`
FailureOr<RuleParser::Meaning> RuleParser::parseLiteral() {
  bool isType = isAt("type");
  next += 2;
  const Token &text = *next;
  if (text.kind != Token::String)
    return text.fail(isType ? "expected a type in quotes, such as \"i32\""
                            : "expected an attribute in quotes, such as \"1 : i32\"");
  ++next;
  NodeId id = add(Node::Literal, isType ? Kind::Type : Kind::Attr, text);
  std::string problem;
  if (ScopedDiagnosticHandler keep(context, [&](Diagnostic &error) { problem = error.str(); }); isType)
    get(id).type = parseType(text.getString(), context);
  else
    get(id).attribute = parseAttribute(text.getString(), context);
  if (!get(id).type && !get(id).attribute)
    return text.fail(problem);
  if (failed(expect(">")))
    return failure();
  return Meaning{id};
}

/// tuple ::= `(` list<(name `=`)? expression> `)`
FailureOr<RuleParser::Meaning> RuleParser::parseTuple() {
  constexpr size_t kMaxElements = 100;
  ++next;
  Meaning tuple;
  auto parseOne = [&]() -> LogicalResult {
    const Token &start = *next;
    bool hasLabel = start.kind == Token::Identifier && next[1].text == "=";
    next += hasLabel ? 2 : 0;
    FailureOr<Meaning> element = parseExpression();
    if (failed(element))
      return failure();
    if (!element->node || tuple.elements.size() == kMaxElements)
      return start.fail("a tuple holds up to 100 ops, values, types, ranges and attributes");
    if (hasLabel && any_of(tuple.elements, [&](const Meaning &each) { return each.label == start.text; }))
      return start.fail("'" + start.text.str() + "' is already defined");
    element->label = hasLabel ? start.text : "";
    tuple.elements.push_back(*element);
    return success();
  };
  if (failed(parseList(")", parseOne)))
    return failure();
  return tuple;
}

/// op-name ::= `<` (identifier (`.` identifier)+)? `>`
FailureOr<std::optional<OperationName>> RuleParser::parseOpName() {
  const Token &start = *++next;
  if (take(">"))
    return std::optional<OperationName>();
  std::string text;
  while (next->kind == Token::Identifier || next->kind == Token::Number || isAt("."))
    text += next++->text.str();
  if (text.empty())
    return start.fail("expected the name of an op, such as 'arith.addi'");
  if (failed(expect(">")))
    return failure();
  Dialect *dialect = context->getOrLoadDialect(StringRef(text).split('.').first);
  OperationName name(text, context);
  bool mayBeUnknown = dialect ? dialect->allowsUnknownOperations()
                              : context->allowsUnregisteredDialects() && StringRef(text).contains('.');
  if (!name.isRegistered() && !mayBeUnknown)
    return start.fail("there is no op '" + text + "'" + detail::hintAtOpName(text, context));
  return std::optional(name);
}

/// operation ::= `op` op-name (`(` list<expression> `)`)? (`{` list<name (`=` expression)?> `}`)?
///               (`->` `(` list<expression> `)`)?
FailureOr<RuleParser::Meaning> RuleParser::parseOperation() {
  const Token &start = *next++;
  FailureOr<std::optional<OperationName>> name = parseOpName();
  if (failed(name))
    return failure();
  if (isInRewrite && !*name)
    return start.fail("an op that is created needs a name");

  Node op(Node::Operation, Kind::Op, start.getLoc());
  op.opName = *name;
  op.isInRewrite = isInRewrite;
  // An op among the operands stands for one value, unless it can stand for nothing but several.
  auto parseOperand = [&]() -> LogicalResult {
    const Token &first = *next;
    FailureOr<Meaning> operand = parseExpression();
    if (failed(operand))
      return failure();
    SmallVector<const OpField *, 4> fields = getFields(op.opName, FieldGroup::Operand);
    bool isWholeList = op.inputs.empty() && isAt(")");
    bool isField = op.inputs.size() < fields.size() && isVariadic(fields[op.inputs.size()]->kind);
    bool wantsRange = !operand->node || isField || (isWholeList && fields.size() != 1);
    FailureOr<NodeId> id = convert(*operand, wantsRange ? Kind::ValueRange : Kind::Value, first);
    if (succeeded(id))
      op.inputs.push_back(*id);
    return id;
  };
  auto parseOneAttribute = [&]() -> LogicalResult {
    const Token &key = *next;
    if (key.kind != Token::Identifier && key.kind != Token::String)
      return key.fail("expected the name of an attribute");
    ++next;
    auto attrName = StringAttr::get(context, key.kind == Token::String ? key.getString() : key.text.str());
    if (attrName.getValue().empty() ||
        any_of(op.attributes, [&](auto &each) { return each.first == attrName; }))
      return key.fail("an attribute needs a name, and may be given only once");
    bool hasValue = take("=");
    FailureOr<NodeId> id = hasValue ? parseAs(Kind::Attr) : add(Node::Literal, Kind::Attr, key);
    if (!hasValue)
      get(*id).attribute = UnitAttr::get(context);
    if (succeeded(id))
      op.attributes.emplace_back(attrName, *id);
    return id;
  };
  auto parseResultType = [&]() -> LogicalResult {
    FailureOr<NodeId> id = parseAs(Kind::TypeRange);
    if (succeeded(id))
      op.resultTypes->push_back(*id);
    return id;
  };

  op.hasOperandList = take("(");
  if ((op.hasOperandList && failed(parseList(")", parseOperand))) ||
      (take("{") && failed(parseList("}", parseOneAttribute))))
    return failure();
  if (take("->")) {
    op.resultTypes.emplace();
    if (failed(expect("(")) || failed(parseList(")", parseResultType)))
      return failure();
  }
  rule.nodes.push_back(op);
  return Meaning{NodeId(rule.nodes.size() - 1)};
}

/// member ::= number | name, of an element of a tuple or of a field of results.
FailureOr<RuleParser::Meaning> RuleParser::parseMember(const Meaning &whole) {
  const Token &member = *next;
  uint16_t index = UINT16_MAX;
  if (member.kind != Token::Identifier &&
      (member.kind != Token::Number || member.text.getAsInteger(10, index)))
    return member.fail("expected a name or a small number");
  ++next;
  if (!whole.node || get(*whole.node).kind != Kind::Op) {
    for (auto [number, element] : enumerate(whole.elements))
      if (number == index || element.label == member.text)
        return element;
    if (whole.label == member.text)
      return whole;
    return member.fail("this has no element '" + member.text.str() + "'");
  }

  std::optional<OperationName> name = get(*whole.node).opName;
  SmallVector<const OpField *, 4> fields = getFields(name, FieldGroup::Result);
  for (auto [number, field] : enumerate(fields))
    if (field->name == member.text)
      index = number;
  if (name && name->isRegistered() ? index >= fields.size() : index == UINT16_MAX)
    return member.fail("this op has no result '" + member.text.str() + "'");
  bool isMany = index < fields.size() && isVariadic(fields[index]->kind);
  NodeId id = add(Node::Results, isMany ? Kind::ValueRange : Kind::Value, member, *whole.node);
  get(id).index = index;
  return Meaning{id};
}

// Calls.

FailureOr<RuleParser::Meaning> RuleParser::parseCall(const Meaning &callee, const Token &at, bool isNegated) {
  if (!callee.function)
    return at.fail("only a Constraint or a Rewrite can be called");
  std::vector<Meaning> arguments;
  auto parseOne = [&]() -> LogicalResult {
    FailureOr<Meaning> argument = parseExpression();
    if (succeeded(argument))
      arguments.push_back(*argument);
    return argument;
  };
  if (failed(expect("(")) || failed(parseList(")", parseOne)))
    return failure();
  return call(*callee.function, {arguments.data(), arguments.size()}, at, isNegated);
}

FailureOr<RuleParser::Meaning> RuleParser::call(const Function &function, ArrayRef<Meaning> arguments,
                                                const Token &at, bool isNegated) {
  std::string name = "'" + function.name.str() + "'";
  bool isBuiltin = function.native && function.native->isBuiltin;
  if (function.isRewrite != isInRewrite && !(isBuiltin && !function.results.empty()))
    return at.fail(name + (isInRewrite ? " is a Constraint, and this is a rewrite"
                                       : " is a Rewrite, and this is the part that matches"));
  if (arguments.size() != function.parameters.size())
    return at.fail(name + " takes " + std::to_string(function.parameters.size()) + " arguments, not " +
                   std::to_string(arguments.size()));
  if (isNegated && (function.body || function.isRewrite || !function.results.empty()))
    return at.fail("'not' needs a native Constraint without results");

  SmallVector<Meaning, 2> converted;
  SmallVector<NodeId> inputs;
  for (auto [parameter, argument] : zip(function.parameters, arguments)) {
    FailureOr<NodeId> id = convert(argument, parameter.constraints[0].kind, at);
    if (failed(id))
      return failure();
    converted.push_back({*id});
    inputs.push_back(*id);
    if (!function.body && failed(constrain(converted.back(), parameter.constraints)))
      return failure();
  }
  if (const Token *end = nullptr; function.body)
    return expand(function, converted, end);

  // A built-in one may fail, so if it can it runs while the rule may still refuse.
  auto isKnownEarly = [&](NodeId id) { return !get(id).isInRewrite || get(id).form == Node::Literal; };
  bool wasInRewrite = isInRewrite;
  isInRewrite &= !(isBuiltin && all_of(inputs, isKnownEarly));
  NodeId id = add(Node::Call, Kind::Nothing, at, inputs);
  get(id).native = function.native;
  get(id).isNegated = isNegated;
  for (const Parameter &parameter : function.parameters)
    get(id).argumentKinds.push_back(parameter.constraints[0].kind);
  Meaning tuple;
  for (auto [number, declared] : enumerate(function.results)) {
    get(id).resultKinds.push_back(declared.constraints[0].kind);
    Meaning result = {add(Node::CallResult, declared.constraints[0].kind, at, id)};
    get(*result.node).index = number;
    if (failed(constrain(result, declared.constraints)))
      return failure();
    result.label = declared.name;
    tuple.elements.push_back(result);
  }
  isInRewrite = wasInRewrite;
  return tuple.elements.size() == 1 ? tuple.elements[0] : tuple;
}

} // namespace minir::pdll
