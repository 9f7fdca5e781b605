// The parser's tools: tokens, names, nodes and conversions.
#include "Rules/Parser.h"

#include "Support/NearestName.h"
#include "minir/Support/STLExtras.h"

namespace minir::pdll {

FailureOr<std::vector<Rule>> parseRules(StringRef text, StringRef path, MLIRContext *context) {
  RuleParser parser(context);
  if (failed(parser.parseFile(getPrelude(), "<built in>")) || failed(parser.parseFile(text, path)))
    return failure();
  return std::move(parser.rules);
}

SmallVector<const OpField *, 4> getFields(std::optional<OperationName> name, FieldGroup group) {
  SmallVector<const OpField *, 4> fields;
  for (size_t i = 0; name && i < name->getInfo().fields.size(); ++i)
    if (getGroup(name->getInfo().fields[i].kind) == group)
      fields.push_back(&name->getInfo().fields[i]);
  return fields;
}

bool isListOfFields(std::optional<OperationName> name, size_t length) {
  SmallVector<const OpField *, 4> fields = getFields(name, FieldGroup::Operand);
  return length == fields.size() && length > 1 && fields[0]->place.numVariadic > 1;
}

// Tokens.

bool RuleParser::take(StringRef text) {
  if (!isAt(text))
    return false;
  ++next;
  return true;
}

LogicalResult RuleParser::expect(StringRef text) {
  return take(text) ? success() : next->fail("expected '" + text.str() + "'");
}

FailureOr<const Token *> RuleParser::takeName(StringRef what) {
  constexpr StringRef kKeywords[] = {"Attr",      "Constraint", "Op",         "Pattern", "Rewrite", "Type",
                                     "TypeRange", "Value",      "ValueRange", "_",       "erase",   "let",
                                     "not",       "replace",    "return",     "rewrite", "with"};
  if (next->kind != Token::Identifier || is_contained(kKeywords, next->text))
    return next->fail("expected " + what.str());
  return next++;
}

/// list ::= (one (`,` one)*)? closer
LogicalResult RuleParser::parseList(StringRef closer, function_ref<LogicalResult()> parseOne) {
  if (take(closer))
    return success();
  do {
    if (failed(parseOne()))
      return failure();
  } while (take(","));
  return expect(closer);
}

FailureOr<RuleParser::Meaning> RuleParser::nest(function_ref<FailureOr<Meaning>()> parse) {
  constexpr unsigned kMaxDepth = 100, kMaxNodes = 1000;
  if (depth == kMaxDepth)
    return next->fail("this is nested more than " + std::to_string(kMaxDepth) + " deep");
  if (rule.nodes.size() > kMaxNodes)
    return next->fail("this rule has more than " + std::to_string(kMaxNodes) + " parts");
  if (--workLeft < 0)
    return next->fail("these rules are too large, once their calls are expanded");
  ++depth;
  FailureOr<Meaning> meaning = parse();
  --depth;
  return meaning;
}

// Names.

void RuleParser::bindAs(StringRef name, const Meaning &meaning) {
  scope = &bindings.emplace_back(Binding{name, meaning, scope});
  if (meaning.node && get(*meaning.node).name.empty())
    get(*meaning.node).name = name.str();
}

LogicalResult RuleParser::define(const Token &name, const Meaning &meaning) {
  for (const Binding *each = scope; each && !each->name.empty(); each = each->outer)
    if (each->name == name.text)
      return name.fail("'" + name.text.str() + "' is already defined");
  bindAs(name.text, meaning);
  return success();
}

FailureOr<RuleParser::Meaning> RuleParser::lookUp(const Token &name) {
  for (const Binding *each = scope; each; each = each->outer)
    if (each->name == name.text)
      return each->meaning;
  SmallVector<StringRef> known;
  for (const Binding *each = scope; each; each = each->outer)
    known.push_back(each->name);
  StringRef nearest = findNearestName(name.text, known);
  std::string hint = nearest.empty() ? "a variable is introduced as in '" + name.text.str() + ": Value'"
                                     : "did you mean '" + nearest.str() + "'?";
  return name.fail("'" + name.text.str() + "' is not defined; " + hint);
}

// Nodes.

NodeId RuleParser::add(Node::Form form, Kind kind, const Token &at, ArrayRef<NodeId> inputs) {
  Node &node = rule.nodes.emplace_back(form, kind, at.getLoc());
  node.isInRewrite = isInRewrite;
  node.inputs.assign(inputs.begin(), inputs.end());
  return rule.nodes.size() - 1;
}

/// An op variable is an op of which nothing is asked.
NodeId RuleParser::addVariable(Kind kind, const Token &at) {
  return add(kind == Kind::Op ? Node::Operation : Node::Variable, kind, at);
}

/// One value or type passes for a range and the reverse, and is returned as it is.
FailureOr<NodeId> RuleParser::convert(const Meaning &meaning, Kind kind, const Token &at) {
  bool wantsValues = kind == Kind::Value || kind == Kind::ValueRange;
  bool wantsTypes = kind == Kind::Type || kind == Kind::TypeRange;
  std::string expected = std::string("expected ") + kKindNames[int(kind)] + ", but this is ";
  if (meaning.function)
    return at.fail(expected + "a function that is not called");
  if (!meaning.node) {
    if (!isRange(kind))
      return at.fail(expected + (meaning.elements.empty() ? "nothing" : "a tuple"));
    SmallVector<NodeId> parts;
    for (const Meaning &element : meaning.elements) {
      FailureOr<NodeId> part = convert(element, kind, at);
      if (failed(part))
        return failure();
      parts.push_back(*part);
    }
    return add(Node::Concat, kind, at, parts);
  }

  NodeId id = *meaning.node;
  Kind own = get(id).kind;
  if (own == kind || (wantsValues && (own == Kind::Value || own == Kind::ValueRange)) ||
      (wantsTypes && (own == Kind::Type || own == Kind::TypeRange)))
    return id;
  if (own != Kind::Op || !wantsValues)
    return at.fail(expected + kKindNames[int(own)]);

  // An op stands for its results.
  bool hasOneResult = false;
  if (std::optional<OperationName> name = get(id).opName; name && name->isRegistered()) {
    auto [least, most] = name->getInfo().counts[unsigned(FieldGroup::Result)];
    hasOneResult = least == 1 && most == 1;
    if (kind == Kind::Value && (least > 1 || most == 0))
      return at.fail("'" + name->getStringRef().str() + "' has " +
                     (most == 0 ? "no result" : "several results; choose one, as in '.0'"));
  }
  NodeId results = add(Node::Results, hasOneResult ? Kind::Value : kind, at, id);
  get(results).index = Node::kAll;
  return results;
}

} // namespace minir::pdll
