// Holding the ops of a rule to what is declared of them.
#include "Rules/Rule.h"

#include "Support/NearestName.h"
#include "minir/IR/OpDefinition.h"
#include "minir/Support/STLExtras.h"

namespace minir::pdll {
namespace {

class MistakeFinder {
public:
  explicit MistakeFinder(const Rule &rule);
  LogicalResult checkOp(NodeId id);
  LogicalResult checkChange(const Node &change);

private:
  /// A set of `sampleTypes`, as bits. It is empty where nothing is known.
  using TypeSet = unsigned;
  LogicalResult checkCount(const Node &op, ArrayRef<NodeId> list, FieldGroup group);
  LogicalResult checkAttributes(const Node &op);
  LogicalResult checkOperandTypes(const Node &op);
  LogicalResult checkCreation(const Node &op);
  TypeSet getSamples(function_ref<bool(Type)> accepts) const;
  TypeSet getPossibleTypes(NodeId value) const;
  InFlightDiagnostic fail(const Node &op) const;

  const std::vector<Node> &nodes;
  SmallVector<Type> sampleTypes;
  SmallVector<NodeId> erased;
};

MistakeFinder::MistakeFinder(const Rule &rule) : nodes(rule.nodes) {
  Builder builder(rule.loc->getContext());
  sampleTypes = {builder.getI1Type(), builder.getI32Type(), builder.getIndexType(), builder.getF32Type()};
  for (const Node &node : nodes) {
    auto typed = dyn_cast_or_null<TypedAttr>(node.attribute);
    Type type = typed ? typed.getType() : node.type;
    if (type && !is_contained(sampleTypes, type) && sampleTypes.size() < 20)
      sampleTypes.push_back(type);
  }
  for (Type element : SmallVector<Type>(sampleTypes.begin(), sampleTypes.begin() + 4)) {
    sampleTypes.push_back(RankedTensorType::get({1}, element));
    sampleTypes.push_back(MemRefType::get({1}, element));
  }
}

InFlightDiagnostic MistakeFinder::fail(const Node &op) const {
  return emitError(op.loc) << (op.isInRewrite ? "this cannot be created: '" : "this can never match: '")
                           << *op.opName << "' ";
}

LogicalResult MistakeFinder::checkCount(const Node &op, ArrayRef<NodeId> list, FieldGroup group) {
  bool isOfOperands = group == FieldGroup::Operand;
  if (isOfOperands && isListOfFields(op.opName, list.size()))
    return success();
  size_t numRanges = count_if(list, [&](NodeId id) { return isRange(nodes[id].kind); });
  SmallVector<const OpField *, 4> fields = getFields(op.opName, group);
  bool hasFixedPlaces = fields.size() == list.size() && (fields.empty() || fields[0]->place.numVariadic == 0);
  if (numRanges > 1 && !op.isInRewrite && !hasFixedPlaces)
    return emitError(op.loc) << "with several ranges in a list, it is not known where each ends";
  if (!op.opName || !op.opName->isRegistered())
    return success();
  if (isOfOperands && op.isInRewrite && op.opName->hasTrait<OpTrait::AttrSizedOperandSegments>())
    return fail(op) << "needs an entry for each of its " << fields.size()
                    << " groups of operands; '()' is none";
  auto [least, most] = op.opName->getInfo().counts[unsigned(group)];
  size_t numSingle = list.size() - numRanges;
  if (numSingle <= most && (numRanges > 0 || numSingle >= least))
    return success();
  bool isTooFew = numSingle < least;
  return fail(op) << "has " << (least == most ? "" : "at ") << (least != most && isTooFew ? "least " : "")
                  << (least != most && !isTooFew ? "most " : "") << (isTooFew ? uint64_t(least) : most)
                  << (isOfOperands ? " operands" : " results") << ", not " << numSingle;
}

LogicalResult MistakeFinder::checkAttributes(const Node &op) {
  SmallVector<const OpField *, 4> fields = getFields(op.opName, FieldGroup::Attr);
  auto names = map_to_vector(fields, [](const OpField *field) { return field->name; });
  for (auto [name, id] : op.attributes) {
    const StringRef *known = find(names, name.getValue());
    if (known == names.end()) {
      if (StringRef nearest = findNearestName(name.getValue(), names); !nearest.empty())
        emitWarning(op.loc) << "'" << *op.opName << "' declares no attribute '" << name.getValue()
                            << "'; did you mean '" << nearest << "'?";
      continue;
    }
    const FieldConstraint &constraint = *fields[known - names.begin()]->constraint;
    if (nodes[id].attribute && constraint.acceptsAttr && !constraint.acceptsAttr(nodes[id].attribute))
      return fail(op) << "needs '" << *known << "' to be " << constraint.description << ", not "
                      << nodes[id].attribute;
  }
  for (const OpField *field : fields)
    if (op.isInRewrite && field->kind == FieldKind::Attr &&
        none_of(op.attributes, [&](auto &given) { return given.first.getValue() == field->name; }))
      return fail(op) << "needs the attribute '" << field->name << "'";
  return success();
}

MistakeFinder::TypeSet MistakeFinder::getSamples(function_ref<bool(Type)> accepts) const {
  TypeSet set = 0;
  for (auto [number, type] : enumerate(sampleTypes))
    set |= TypeSet(accepts(type)) << number;
  return set;
}

MistakeFinder::TypeSet MistakeFinder::getPossibleTypes(NodeId value) const {
  auto getOnly = [&](Type only) { return getSamples([&](Type type) { return type == only; }); };
  const Node &node = nodes[value];
  if (!node.typeConstraints.empty() && nodes[node.typeConstraints[0]].type)
    return getOnly(nodes[node.typeConstraints[0]].type);
  if (node.form != Node::Results || !nodes[node.inputs[0]].opName)
    return 0;
  const Node &op = nodes[node.inputs[0]];
  SmallVector<const OpField *, 4> results = getFields(op.opName, FieldGroup::Result);
  if (results.size() != 1)
    return 0;
  if (op.resultTypes && op.resultTypes->size() == 1 && nodes[op.resultTypes->front()].type)
    return getOnly(nodes[op.resultTypes->front()].type);
  if (op.opName->hasTrait<OpTrait::ConstantLike>() && op.attributes.size() == 1)
    if (auto typed = dyn_cast_or_null<TypedAttr>(nodes[op.attributes[0].second].attribute);
        typed && op.opName->getInfo().inferResultType)
      return getOnly(typed.getType());
  return results[0]->constraint->acceptsType ? getSamples(results[0]->constraint->acceptsType) : 0;
}

/// Two constraints are taken to contradict each other if each accepts some samples, and none is accepted by
/// both.
LogicalResult MistakeFinder::checkOperandTypes(const Node &op) {
  SmallVector<const OpField *, 4> fields = getFields(op.opName, FieldGroup::Operand);
  if (fields.size() != op.inputs.size() || (!fields.empty() && fields[0]->place.numVariadic > 0))
    return success();
  bool areAlike = op.opName->hasTrait<OpTrait::SameOperandsAndResultType>() ||
                  op.opName->hasTrait<OpTrait::SameTypeOperands>();
  TypeSet common = ~TypeSet(0);
  for (auto [field, operand] : zip(fields, op.inputs)) {
    TypeSet possible = getPossibleTypes(operand);
    TypeSet accepted = field->constraint->acceptsType ? getSamples(field->constraint->acceptsType) : 0;
    if (possible && accepted && !(possible & accepted))
      return fail(op) << "needs its operand '" << field->name << "' to be " << field->constraint->description;
    common &= possible && areAlike ? possible : common;
  }
  return common ? success() : fail(op) << "needs operands of one type";
}

LogicalResult MistakeFinder::checkCreation(const Node &op) {
  const OpInfo &info = op.opName->getInfo();
  if (info.counts[unsigned(FieldGroup::Region)].least + info.counts[unsigned(FieldGroup::Successor)].least >
      0)
    return fail(op) << "has regions or successors, which only a native Rewrite can make";
  if (!op.resultTypes && !op.replaced && !info.canInferResultType() &&
      info.counts[unsigned(FieldGroup::Result)].least > 0)
    return fail(op) << "has a result type that cannot be inferred; give it, as in '-> (t)'";
  return success();
}

LogicalResult MistakeFinder::checkOp(NodeId id) {
  const Node &op = nodes[id];
  if (((op.hasOperandList || op.isInRewrite) && failed(checkCount(op, op.inputs, FieldGroup::Operand))) ||
      (op.resultTypes && failed(checkCount(op, *op.resultTypes, FieldGroup::Result))))
    return failure();
  if (!op.opName || !op.opName->isRegistered())
    return success();
  return failure(failed(checkAttributes(op)) || failed(checkOperandTypes(op)) ||
                 (op.isInRewrite && failed(checkCreation(op))));
}

LogicalResult MistakeFinder::checkChange(const Node &change) {
  NodeId id = change.inputs[0];
  if (is_contained(erased, id))
    return emitError(change.loc) << "this op has been replaced or erased already";
  erased.push_back(id);
  if (change.form == Node::Erase || !nodes[id].opName || !nodes[id].opName->isRegistered())
    return success();
  const Node &values = nodes[change.inputs[1]];
  ArrayRef<NodeId> parts = values.form == Node::Concat ? ArrayRef<NodeId>(values.inputs) : change.inputs[1];
  auto [least, most] = nodes[id].opName->getInfo().counts[unsigned(FieldGroup::Result)];
  if (none_of(parts, [&](NodeId part) { return isRange(nodes[part].kind); }) &&
      (parts.size() < least || parts.size() > most))
    return emitError(change.loc) << "'" << *nodes[id].opName << "' has " << unsigned(least)
                                 << " results, and is replaced with " << parts.size();
  return success();
}

} // namespace

LogicalResult findMistakes(const Rule &rule) {
  MistakeFinder finder(rule);
  bool changes = false;
  for (auto [id, node] : enumerate(rule.nodes)) {
    bool isChange = node.form == Node::Replace || node.form == Node::Erase;
    if ((node.form == Node::Operation && failed(finder.checkOp(id))) ||
        (isChange && failed(finder.checkChange(node))))
      return failure();
    changes |= isChange || (node.isInRewrite && (node.form == Node::Operation || node.form == Node::Call));
  }
  if (rule.nodes[rule.root].form != Node::Operation)
    return emitError(rule.nodes[rule.root].loc)
           << "the op that a pattern rewrites must be one that it matches";
  return changes ? success() : emitError(*rule.loc) << "this pattern changes nothing";
}

} // namespace minir::pdll
