// Finding the types at which a rule can match, and checking it at each.
//
// The nodes that must have one type form a *class*: the operands and the result of an addi, a constant and
// its value. Every way to give each class a type is tried, and those whose ops fail to verify cannot occur. A
// predicate or a flag that the rule captures is tried with each of its cases.
#include "Check/RuleCheck.h"

#include "Check/RuleInstance.h"
#include "Interpreter/Comparison.h"
#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/IR/Verifier.h"
#include "minir/Support/SetVector.h"
#include "minir/Support/StringExtras.h"

#include <map>

namespace minir::check {
namespace {

class RuleChecker {
public:
  RuleChecker(const pdll::Rule &rule, const CheckOptions &options)
      : rule(rule), nodes(rule.nodes), options(options), builder(rule.loc->getContext()),
        leaders(to_vector(seq<unsigned>(nodes.size()))), cases(nodes.size()), classTypes(nodes.size()),
        sizes(nodes.size(), 1) {}
  Verdict check();

private:
  using Node = pdll::Node;
  using NodeId = pdll::NodeId;
  std::string findObstacle(const Node &node) const;
  NodeId getLeader(NodeId id) const { return leaders[id] == id ? id : getLeader(leaders[id]); }
  void unite(NodeId a, NodeId b) { leaders[getLeader(a)] = getLeader(b); }
  bool isCarry(const Node &node) const;
  void uniteAroundOp(NodeId id);
  SmallVector<Attribute> getCases(const OpField &field);
  SmallVector<Type> getTypesFor(NodeId leader);
  void findClasses();
  std::string findOpenChoice() const;
  Verdict checkEachChoice();
  bool hasType(NodeId id) const {
    return nodes[id].kind != pdll::Kind::Nothing && nodes[id].form != Node::Concat && cases[id].empty();
  }
  std::optional<Verdict> checkAt(const RuleChoice &choice);
  std::string describe(const RuleChoice &choice) const;

  const pdll::Rule &rule;
  const std::vector<Node> &nodes;
  const CheckOptions &options;
  Builder builder;
  /// An op stands for its result here, and a call for its own.
  SmallVector<NodeId> leaders;
  /// For each attribute that is no number, what it may be.
  std::vector<SmallVector<Attribute>> cases;
  /// For each leader, the types that its class may have.
  std::vector<SmallVector<Type>> classTypes;
  /// For each node, how many of either there are: the digits of a counter that runs through all choices.
  SmallVector<int64_t> sizes;
};

std::string RuleChecker::findObstacle(const Node &node) const {
  if (node.form == Node::Erase)
    return "it erases an op";
  if (node.form == Node::Call && !node.native->isBuiltin && (node.isInRewrite || !node.resultKinds.empty()))
    return "what '" + node.native->name + "' does is only known to C++";
  if (node.form == Node::Variable && isRange(node.kind))
    return "it has a range";
  if (node.form == Node::Operation && !node.opName)
    return "it matches an op of any kind";
  if (node.form != Node::Operation)
    return "";
  const OpInfo &info = node.opName->getInfo();
  bool hasFixedFields = none_of(info.fields, [](const OpField &field) {
    return isVariadic(field.kind) || getGroup(field.kind) > FieldGroup::Attr;
  });
  if (!info.registered || !hasFixedFields || info.counts[unsigned(FieldGroup::Result)].least == 0)
    return "'" + info.name.str() + "' is no op on scalars";
  if (!node.hasOperandList && !node.isInRewrite && info.counts[unsigned(FieldGroup::Operand)].least > 0)
    return "it does not list the operands of '" + info.name.str() + "'";
  for (const OpField *field : pdll::getFields(node.opName, FieldGroup::Attr)) {
    bool isGiven =
        any_of(node.attributes, [&](auto &given) { return given.first.getValue() == field->name; });
    if (!isGiven && !isConstantNode(node) && (field->kind == FieldKind::Attr))
      return "it does not say what '" + field->name.str() + "' is; '{" + field->name.str() +
             " = _: Attr}' means any";
  }
  return "";
}

bool RuleChecker::isCarry(const Node &node) const {
  return node.form == Node::Results && node.index == 1 &&
         nodes[node.inputs[0]].opName->getStringRef() == arith::AddUIExtendedOp::getOperationName();
}

SmallVector<Attribute> RuleChecker::getCases(const OpField &field) {
  const FieldConstraint &constraint = *field.constraint;
  MLIRContext *context = builder.getContext();
  SmallVector<Attribute> all;
  if (constraint.enumInfo == &getEnumInfo(arith::IntegerOverflowFlags())) {
    for (int bits : {0, 1, 2, 3})
      all.push_back(arith::IntegerOverflowFlagsAttr::get(context, arith::IntegerOverflowFlags(bits)));
  } else if (constraint.enumInfo == &getEnumInfo(arith::FastMathFlags())) {
    for (int bits : {0, 2, 4, 6}) // Those that make poison. The others only allow more.
      all.push_back(arith::FastMathFlagsAttr::get(context, arith::FastMathFlags(bits)));
  } else if (constraint.isIntEnum) {
    for (const EnumCase &each : constraint.enumInfo->cases)
      all.push_back(IntegerAttr::get(
          constraint.fixedType ? constraint.fixedType(context) : builder.getI64Type(), int64_t(each.value)));
  }
  return all;
}

void RuleChecker::uniteAroundOp(NodeId id) {
  const Node &op = nodes[id];
  StringRef name = op.opName->getStringRef();
  bool isSelect = name == arith::SelectOp::getOperationName();
  bool isAllAlike = isSelect || op.opName->hasTrait<OpTrait::SameOperandsAndResultType>() ||
                    name == arith::AddUIExtendedOp::getOperationName();
  for (NodeId operand : ArrayRef<NodeId>(op.inputs).drop_front(isSelect && !op.inputs.empty()))
    if (isAllAlike || op.opName->hasTrait<OpTrait::SameTypeOperands>())
      unite(operand, isAllAlike ? id : op.inputs[0]);
  if (op.resultTypes && !op.resultTypes->empty())
    unite(op.resultTypes->front(), id);
  else if (op.replaced)
    unite(id, *op.replaced);
  for (auto [attrName, value] : op.attributes) {
    if (isConstantNode(op))
      unite(value, id);
    else if (nodes[value].attribute)
      cases[value] = {nodes[value].attribute};
    for (const OpField *field : pdll::getFields(op.opName, FieldGroup::Attr))
      if (field->name == attrName.getValue() && !isConstantNode(op) && nodes[value].form == Node::Variable)
        cases[value] = getCases(*field);
  }
}

SmallVector<Type> RuleChecker::getTypesFor(NodeId leader) {
  SmallVector<Type> types = {builder.getI1Type(),  builder.getI8Type(),   builder.getI16Type(),
                             builder.getI32Type(), builder.getI64Type(),  builder.getIndexType(),
                             builder.getF16Type(), builder.getBF16Type(), builder.getF32Type(),
                             builder.getF64Type()};
  // A type that the rule asks for holds for the class. One that it only makes may be a mistake.
  std::optional<Type> made;
  bool isMatched = false;
  for (auto [id, node] : enumerate(nodes)) {
    if (getLeader(id) != leader)
      continue;
    auto typed = dyn_cast_or_null<TypedAttr>(node.attribute);
    Type fixed = typed ? typed.getType() : node.type;
    if (isCarry(node))
      fixed = builder.getI1Type();
    if (fixed && !node.isInRewrite)
      return {fixed};
    if (fixed)
      made = fixed;
    isMatched |= !node.isInRewrite && node.form != Node::Call && node.form != Node::CallResult;
  }
  if (made && (!isMatched || !is_contained(types, *made)))
    return {*made};
  return types;
}

/// "i8", or "i8 and i32".
std::string RuleChecker::describe(const RuleChoice &choice) const {
  SetVector<Type> types;
  for (auto [id, node] : enumerate(nodes))
    if (!node.isInRewrite && (node.kind == pdll::Kind::Value || node.kind == pdll::Kind::Op))
      types.insert(choice.types[id]);
  std::string text;
  raw_string_ostream os(text);
  for (Type type : types)
    if (!type.isInteger(1) || types.size() == 1)
      os << (text.empty() ? "" : " and ") << type;
  return text;
}

/// Nothing if the rule does not match at these types.
std::optional<Verdict> RuleChecker::checkAt(const RuleChoice &choice) {
  std::string problem;
  ScopedDiagnosticHandler keepProblem(builder.getContext(),
                                      [&](Diagnostic &error) { problem = error.str(); });
  RuleInstance before(rule, choice, /*withRewrite=*/false);
  if (!before.applies || failed(verify(*before.function)))
    return std::nullopt;
  RuleInstance after(rule, choice, /*withRewrite=*/true);
  Verdict verdict;
  if (after.function->getFunctionType() != before.function->getFunctionType())
    problem = "it replaces a value with one of another type";
  if (!problem.empty() || failed(verify(*after.function))) {
    verdict.kind = Verdict::Wrong;
    verdict.reason = "the rewrite gives invalid IR: " + problem;
    return verdict;
  }
  verdict = checkRefinement(*before.function, *after.function, options);
  if (StringRef rest = verdict.reason;
      verdict.kind == Verdict::Unchecked && rest.consume_front(detail::kFailsAlways)) {
    if (rest.starts_with(":"))
      return std::nullopt;
    verdict.kind = Verdict::Tested;
    verdict.reason = "no input was found that meets its constraints";
  }

  std::vector<Verdict::NamedValue> input;
  for (auto [name, each] : zip(before.names, verdict.input)) {
    if (!name.empty())
      input.push_back({name, each.value});
    else if (each.value == "true")
      input.back().value = "poison";
  }
  for (auto [id, node] : enumerate(nodes))
    if (cases[id].size() > 1 && verdict.kind == Verdict::Wrong)
      raw_string_ostream(
          input.emplace_back(Verdict::NamedValue{node.name.empty() ? "_" : node.name, ""}).value)
          << choice.attributes[id];
  verdict.input = input;
  for (Verdict::Run *run : {&verdict.before, &verdict.after})
    std::erase_if(run->steps, [](const Verdict::Step &step) { return isa<UnknownLoc>(step.loc); });
  return verdict;
}

void RuleChecker::findClasses() {
  for (auto [id, node] : enumerate(nodes)) {
    for (NodeId type : node.typeConstraints)
      unite(id, type);
    bool isOfBuiltin = node.form == Node::Call && node.native->isBuiltin;
    if (node.form == Node::Operation)
      uniteAroundOp(id);
    else if (node.form == Node::CallResult || (node.form == Node::Results && !isCarry(node)) || isOfBuiltin)
      unite(id, node.inputs[0]);
    if (isOfBuiltin && !node.isNegated)
      unite(node.inputs[0], node.inputs.back());
  }

  for (NodeId id = 0; id < nodes.size(); ++id) {
    if (NodeId leader = getLeader(id); hasType(id) && classTypes[leader].empty()) {
      classTypes[leader] = getTypesFor(leader);
      sizes[leader] = classTypes[leader].size();
    }
    if (!cases[id].empty())
      sizes[id] = cases[id].size();
  }
}

/// Why the choices cannot be counted off; empty if they can.
std::string RuleChecker::findOpenChoice() const {
  constexpr int64_t kMaxChoices = 200'000;
  for (const Node &node : nodes) {
    for (auto [name, value] : node.attributes)
      if (!isConstantNode(node) && cases[value].empty())
        return "it is not known what '" + name.str() + "' may be";
    for (NodeId input : node.inputs)
      if (node.form == Node::Call && node.native->isBuiltin && !cases[input].empty())
        return "'" + node.native->name + "' is applied to what is no constant";
  }
  if (any_of(classTypes, [](ArrayRef<Type> own) { return own.size() == 1 && !ScalarType::get(own[0]); }) ||
      any_of(classTypes, [](ArrayRef<Type> own) { return own.size() == 1 && isa<ShapedType>(own[0]); }))
    return "it is on types that are no scalars";
  if (ShapedType::tryGetNumElements(sizes).value_or(INT64_MAX) > kMaxChoices)
    return "it has too many types that are independent of each other";
  return "";
}

Verdict RuleChecker::checkEachChoice() {
  Verdict worst;
  SmallVector<int64_t> digits(nodes.size(), 0);
  // What the rewrite makes has its type by inference. So it is a mistake only if no type for it is valid,
  // which is known when all choices that agree on the matched types have been seen.
  std::map<std::vector<const void *>, std::optional<Verdict>> invalid;
  SmallVector<std::string> checked;
  int64_t numInputs = 0;
  worst.kind = Verdict::Proved;
  do {
    RuleChoice choice;
    std::vector<const void *> matched;
    for (NodeId id = 0; id < nodes.size(); ++id) {
      const Node &node = nodes[id];
      choice.types.push_back(hasType(id) ? classTypes[getLeader(id)][digits[getLeader(id)]] : Type());
      choice.attributes.push_back(cases[id].empty() ? Attribute() : cases[id][digits[id]]);
      if (!node.isInRewrite)
        matched.push_back(cases[id].empty() ? choice.types[id].getAsOpaquePointer()
                                            : choice.attributes[id].getAsOpaquePointer());
    }
    std::optional<Verdict> verdict = checkAt(choice);
    if (!verdict)
      continue;
    std::string where = describe(choice);
    verdict->reason = "at " + where + ", " + verdict->reason;
    if (verdict->kind == Verdict::Wrong && verdict->before.outcome.empty()) {
      invalid.try_emplace(matched, verdict);
      continue;
    }
    invalid[matched].reset();
    if (!is_contained(checked, where))
      checked.push_back(where);
    numInputs += verdict->numInputs;
    if (verdict->kind > worst.kind)
      worst = *verdict;
  } while (worst.kind != Verdict::Wrong && advanceIndices(digits, sizes));

  for (const auto &[matched, verdict] : invalid)
    if (verdict && worst.kind != Verdict::Wrong)
      worst = *verdict;
  worst.numInputs = numInputs;
  worst.loc = rule.loc;
  auto isForeign = [](const Node &node) { return node.form == Node::Call && !node.native->isBuiltin; };
  if (auto foreign = find_if(nodes, isForeign); foreign != nodes.end() && worst.kind == Verdict::Wrong) {
    worst.kind = Verdict::Unchecked;
    worst.reason = "it depends on '" + foreign->native->name +
                   "', which is only known to C++; without that, " + worst.reason;
  } else if (worst.kind == Verdict::Proved && checked.empty()) {
    worst.kind = Verdict::Unchecked;
    worst.reason = "it matches at no scalar type";
  } else if (worst.kind == Verdict::Proved) {
    worst.reason = "at " + join(checked, ", ");
    worst.loc.reset();
  }
  return worst;
}

Verdict RuleChecker::check() {
  Verdict unchecked;
  unchecked.loc = rule.loc;
  for (size_t id = 0; id < nodes.size() && unchecked.reason.empty(); ++id)
    unchecked.reason = findObstacle(nodes[id]);
  if (!unchecked.reason.empty())
    return unchecked;
  findClasses();
  unchecked.reason = findOpenChoice();
  return unchecked.reason.empty() ? checkEachChoice() : unchecked;
}

} // namespace

Verdict checkRule(const pdll::Rule &rule, const CheckOptions &options) {
  return RuleChecker(rule, options).check();
}

} // namespace minir::check
