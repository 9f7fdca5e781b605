// Parsing files, patterns, functions and statements.
#include "Rules/Parser.h"

#include "Parser/SourceFile.h"
#include "minir/Support/STLExtras.h"

namespace minir::pdll {

/// file ::= (include | pattern | function)*
LogicalResult RuleParser::parseFile(StringRef text, StringRef path) {
  TokenFile &file = files.emplace_back(text, StringAttr::get(context, path));
  if (failed(file.split()))
    return failure();
  if (openFiles.empty())
    openScope(); // A file may define anew what is built in.
  openFiles.push_back(&file);
  const Token *resume = std::exchange(next, file.tokens.data());
  while (next->kind != Token::End) {
    LogicalResult result = success();
    if (isAt("#include"))
      result = parseInclude();
    else if (isAt("Pattern"))
      result = parsePattern();
    else if ((isAt("Constraint") || isAt("Rewrite")) && next[1].kind == Token::Identifier)
      result = parseFunction();
    else
      result = next->fail("expected 'Pattern', '#include', or 'Constraint' or 'Rewrite' and a name");
    if (failed(result))
      return failure();
  }
  next = resume;
  openFiles.pop_back();
  return success();
}

/// include ::= `#include` string
LogicalResult RuleParser::parseInclude() {
  constexpr size_t kMaxOpenFiles = 32;
  const Token &name = *++next;
  if (name.kind != Token::String)
    return name.fail("expected the name of a file, in quotes");
  ++next;
  std::string path = name.getString();
  if (path.ends_with(".td"))
    return success(); // The context knows its ops.
  if (!path.ends_with(".pdll"))
    return name.fail("only .pdll and .td files can be included");
  StringRef own = name.file->name.getValue();
  if (!path.starts_with("/"))
    path.insert(0, own.take_front(own.find_last_of("/\\") + 1).str());
  detail::SourceFile included;
  if (std::string problem; failed(included.read(path, problem)))
    return name.fail(problem);

  // A file is known by its text, since many paths lead to it.
  auto isTheSame = [&](const TokenFile &file) { return StringRef(file.text) == included.getText(); };
  if (any_of(openFiles, [&](const TokenFile *file) { return isTheSame(*file); }))
    return name.fail("'" + path + "' includes itself");
  if (openFiles.size() == kMaxOpenFiles)
    return name.fail("includes are nested more than " + std::to_string(kMaxOpenFiles) + " deep");
  return any_of(files, isTheSame) ? success() : parseFile(included.getText(), path);
}

// Patterns.

/// metadata ::= `benefit` `(` number `)` | `recursion`
LogicalResult RuleParser::parseMetadata(std::optional<unsigned> &benefit) {
  constexpr unsigned kMaxBenefit = 65534;
  if (!rule.hasBoundedRecursion && take("recursion")) {
    rule.hasBoundedRecursion = true;
    return success();
  }
  if (benefit || !take("benefit"))
    return next->fail("expected 'benefit(N)' or 'recursion', each at most once");
  if (failed(expect("(")))
    return failure();
  if (next->kind != Token::Number || next->text.getAsInteger(10, benefit.emplace()) || *benefit > kMaxBenefit)
    return next->fail("expected a benefit from 0 to " + std::to_string(kMaxBenefit));
  ++next;
  return expect(")");
}

/// pattern ::= `Pattern` name? (`with` metadata (`,` metadata)*)? (`{` statement* `}` | `=>` statement)
LogicalResult RuleParser::parsePattern() {
  const Token &start = *next++;
  rule = {};
  rule.loc = start.getLoc();
  rule.name = start.file->name.getValue().str() + ":" + std::to_string(start.line);
  if (next->kind == Token::Identifier && !isAt("with")) {
    if (!ruleNames.insert(next->text).second)
      return next->fail("there is already a pattern '" + next->text.str() + "'");
    rule.name = next++->text.str();
  }
  std::optional<unsigned> benefit;
  for (bool hasMore = take("with"); hasMore; hasMore = take(","))
    if (failed(parseMetadata(benefit)))
      return failure();

  const Binding *outer = scope;
  size_t numBindings = bindings.size();
  openScope();
  hasChange = false;
  bool isShort = take("=>");
  if (!isShort && failed(expect("{")))
    return failure();
  do {
    if (isAt("}"))
      break;
    if (failed(parseStatement()))
      return failure();
  } while (!isShort && !hasChange);
  if (!hasChange)
    return start.fail("a pattern must end with 'replace', 'erase' or 'rewrite'");
  if (!isShort && !take("}"))
    return next->fail("expected '}', since the rewrite is the last statement of a pattern");
  scope = outer;
  while (bindings.size() > numBindings)
    bindings.pop_back();

  auto isMatchedOp = [](const Node &node) { return node.form == Node::Operation && !node.isInRewrite; };
  rule.benefit = benefit.value_or(count_if(rule.nodes, isMatchedOp));
  if (failed(findMistakes(rule)))
    return failure();
  rules.push_back(std::exchange(rule, {}));
  return success();
}

// Functions.

/// signature ::= `(` list<name `:` constraints> `)` (`->` (constraints | `(` list<(name `:`)? constraints>
/// `)`))?
LogicalResult RuleParser::parseSignature(Function &function) {
  auto parseOne = [&](std::vector<Parameter> &list, bool needsName) -> LogicalResult {
    const Token *start = next;
    StringRef name;
    if (needsName || (next->kind == Token::Identifier && next[1].text == ":")) {
      if (failed(takeName("a name")) || failed(expect(":")))
        return failure();
      name = start->text;
      if (any_of(list, [&](const Parameter &earlier) { return earlier.name == name; }))
        return start->fail("'" + name.str() + "' is already defined");
    }
    FailureOr<Constraints> constraints = parseConstraints(/*mayHaveTypes=*/false);
    if (succeeded(constraints))
      list.push_back({start, name, *constraints});
    return constraints;
  };
  if (failed(expect("(")) || failed(parseList(")", [&] { return parseOne(function.parameters, true); })))
    return failure();
  function.declaresResults = take("->");
  if (!function.declaresResults)
    return success();
  if (!take("("))
    return parseOne(function.results, false);
  LogicalResult result = parseList(")", [&] { return parseOne(function.results, false); });
  function.givesTuple = function.results.size() != 1;
  return result;
}

LogicalResult RuleParser::finishNative(Function &function, const Token &name) {
  std::string registration = function.isRewrite ? "registerRewriteFunction" : "registerConstraintFunction";
  if (next->kind == Token::Code || next->kind == Token::String)
    return next->fail(
        "rules are read at run time, so C++ in them cannot be compiled; leave the code out, and "
        "give it to " +
        registration + " in your program");
  function.native = findNative(function.name, function.isRewrite);
  if (!function.native)
    return name.fail("'" + function.name.str() + "' has no body, and the program has not given it to " +
                     registration);
  return expect(";");
}

/// function ::= (`Constraint` | `Rewrite`) name? signature (`{` statement* `}` | `=>` short-body | `;`)
FailureOr<RuleParser::Meaning> RuleParser::parseFunction() {
  bool isRewrite = next++->text == "Rewrite";
  const Token &name = *next;
  bool hasName = !isAt("(");
  if (hasName && failed(takeName("a name")))
    return failure();
  Function &function =
      functions.emplace_back(Function{hasName ? name.text : "this function", isRewrite, scope});
  if (failed(parseSignature(function)))
    return failure();

  if (isAt("{") || isAt("=>")) {
    function.body = next;
    Rule untouched = rule;
    workLeft -= rule.nodes.size();
    std::vector<Meaning> standIns;
    for (const Parameter &parameter : function.parameters)
      standIns.push_back({addVariable(parameter.constraints[0].kind, *parameter.token)});
    const Token *end = nullptr;
    if (failed(expand(function, standIns, end)))
      return failure();
    rule = std::move(untouched);
    next = end;
    if (hasName && !take(";") && function.body->text == "=>")
      return expect(";");
  } else if (failed(finishNative(function, name))) {
    return failure();
  }
  Meaning meaning = {.function = &function};
  if (hasName && failed(define(name, meaning)))
    return failure();
  return meaning;
}

/// Reads the body with the parameters bound, and says where it ends.
FailureOr<RuleParser::Meaning> RuleParser::expand(const Function &function, ArrayRef<Meaning> arguments,
                                                  const Token *&end) {
  const Token *resume = std::exchange(next, function.body);
  const Binding *callersScope = std::exchange(scope, function.surroundings);
  bool wasInRewrite = std::exchange(isInRewrite, function.isRewrite);
  ++functionDepth;
  openScope();
  for (auto [parameter, given] : zip(function.parameters, arguments)) {
    Meaning argument = given;
    if (failed(constrain(argument, parameter.constraints)))
      return failure();
    bindAs(parameter.name, argument);
  }
  FailureOr<Meaning> result = nest([&] { return parseBody(function); });
  if (failed(result))
    return failure();

  if (function.givesTuple && (result->node || result->elements.size() != function.results.size()))
    return function.body->fail("this must return " + std::to_string(function.results.size()) + " results");
  for (auto [number, declared] : enumerate(function.results)) {
    Meaning &each = function.givesTuple ? result->elements[number] : *result;
    if (failed(constrain(each, declared.constraints)))
      return failure();
    each.label = declared.name;
  }
  --functionDepth;
  isInRewrite = wasInRewrite;
  scope = callersScope;
  end = std::exchange(next, resume);
  return result;
}

/// short-body ::= expression | change
FailureOr<RuleParser::Meaning> RuleParser::parseBody(const Function &function) {
  if (take("=>")) {
    if (!isAt("replace") && !isAt("erase"))
      return parseExpression();
    return failed(parseChange()) ? FailureOr<Meaning>(failure()) : Meaning();
  }
  ++next;
  while (!isAt("}") && !isAt("return"))
    if (failed(parseStatement()))
      return failure();
  if (!take("return")) {
    if (!function.results.empty())
      return next->fail("expected 'return', since " + function.name.str() + " has results");
    ++next;
    return Meaning();
  }
  FailureOr<Meaning> result = parseExpression();
  if (failed(result) || failed(expect(";")) || failed(expect("}")))
    return failure();
  return result;
}

// Statements.

/// statement ::= (let | change | expression) `;` | function
LogicalResult RuleParser::parseStatement() {
  if ((isAt("Constraint") || isAt("Rewrite")) && next[1].kind == Token::Identifier)
    return nest([&] { return parseFunction(); });
  if (isAt("return"))
    return next->fail("'return' can only end a Constraint or a Rewrite");
  LogicalResult result = success();
  if (isAt("let"))
    result = parseLet();
  else if (isAt("replace") || isAt("erase") || isAt("rewrite"))
    result = parseChange();
  else
    result = parseExpression();
  return failed(result) ? failure() : expect(";");
}

/// let ::= `let` name (`:` constraints)? (`=` expression)?
LogicalResult RuleParser::parseLet() {
  const Token &name = *++next;
  if (failed(takeName("the name of a variable")))
    return failure();
  FailureOr<Constraints> constraints = take(":") ? parseConstraints(/*mayHaveTypes=*/true) : Constraints();
  if (failed(constraints))
    return failure();
  if (!isAt("=") && constraints->empty())
    return next->fail("expected ':' or '='");
  if (!take("="))
    return declareVariable(name, *constraints);
  FailureOr<Meaning> value = parseExpression();
  return failure(failed(value) || failed(constrain(*value, *constraints)) || failed(define(name, *value)));
}

/// change ::= `erase` expression | `replace` expression `with` expression
///          | `rewrite` expression `with` `{` statement* `}`
///
/// The op that a pattern's change names is its root.
LogicalResult RuleParser::parseChange() {
  const Token &keyword = *next++;
  bool isOutermost = !isInRewrite;
  if (isOutermost && functionDepth > 0)
    return keyword.fail("a Constraint cannot change the IR");
  if (!isOutermost && keyword.text == "rewrite")
    return keyword.fail("this is within a rewrite already");
  FailureOr<NodeId> op = parseAs(Kind::Op);
  if (failed(op) || (keyword.text != "erase" && failed(expect("with"))))
    return failure();
  isInRewrite = true;

  if (keyword.text == "erase") {
    add(Node::Erase, Kind::Nothing, keyword, *op);
  } else if (keyword.text == "replace") {
    const Token &start = *next;
    FailureOr<Meaning> replacement = parseExpression();
    if (failed(replacement))
      return failure();
    FailureOr<NodeId> values = convert(*replacement, Kind::ValueRange, start);
    if (failed(values))
      return failure();
    std::optional<NodeId> newOp = replacement->node;
    if (newOp && get(*newOp).form == Node::Operation && get(*newOp).isInRewrite && *op < *newOp)
      get(*newOp).replaced = *op;
    add(Node::Replace, Kind::Nothing, keyword, {*op, *values});
  } else {
    if (failed(expect("{")))
      return failure();
    openScope();
    while (!take("}"))
      if (failed(parseStatement()))
        return failure();
  }

  if (isOutermost) {
    rule.root = *op;
    hasChange = true;
    isInRewrite = false;
  }
  return success();
}

} // namespace minir::pdll
