// Building the IR of a rule. Only the rule's own ops get a location.
#include "Check/RuleInstance.h"

#include "minir/Dialect/Arith/IR/Arith.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/StringSwitch.h"

namespace minir::check {

bool isConstantNode(const pdll::Node &node) {
  return node.form == pdll::Node::Operation && node.opName &&
         node.opName->hasTrait<OpTrait::ConstantLike>() && node.opName->getDialectNamespace() != "ub" &&
         node.attributes.size() <= 1;
}

Value RuleInstance::addArgument(Type type, const std::string &name) {
  names.push_back(name);
  return function->front().addArgument(type, builder.getUnknownLoc());
}

Value RuleInstance::create(StringRef name, ValueRange operands, Type type,
                           ArrayRef<NamedAttribute> attributes) {
  builder.getContext()->getOrLoadDialect(name.split('.').first);
  return builder.create(OperationState(builder.getUnknownLoc(), name, operands, type, attributes))
      ->getResult(0);
}

Value RuleInstance::createInteger(Type type, int64_t number) {
  Attribute value = type.isFloat() ? Attribute(builder.getFloatAttr(type, double(number)))
                                   : IntegerAttr::get(type, APInt(ScalarType::get(type)->width, number));
  return create("arith.constant", {}, type, builder.getNamedAttr("value", value));
}

Value RuleInstance::compare(StringRef predicate, Value a, Value b) {
  auto number = int64_t(*arith::symbolizeCmpIPredicate(predicate));
  return create("arith.cmpi", {a, b}, builder.getI1Type(),
                builder.getNamedAttr("predicate", builder.getI64IntegerAttr(number)));
}

void RuleInstance::assume(Value condition) {
  create("arith.divui", {condition, condition}, condition.getType());
}

Value RuleInstance::addVariable(pdll::NodeId id) {
  const pdll::Node &node = nodes[id];
  Value value =
      addArgument(choice.types[id], node.name.empty() ? "_" + std::to_string(names.size()) : node.name);
  if (node.kind != pdll::Kind::Value || !triesPoison)
    return value;
  Value isPoison = addArgument(builder.getI1Type(), "");
  return create("arith.select", {isPoison, create("ub.poison", {}, value.getType()), value}, value.getType());
}

void RuleInstance::addOp(pdll::NodeId id) {
  const pdll::Node &node = nodes[id];
  if (isConstantNode(node)) {
    values[id] = node.attributes.empty() ? SmallVector<Value, 2>{addVariable(id)}
                                         : getValues(node.attributes[0].second);
    return;
  }
  OperationState state(node.loc, *node.opName);
  for (pdll::NodeId operand : node.inputs)
    append_range(state.operands, getValues(operand));
  for (auto [name, value] : node.attributes)
    state.addAttribute(name, choice.attributes[value]);
  state.types.assign(node.opName->getInfo().counts[unsigned(FieldGroup::Result)].least, choice.types[id]);
  if (node.opName->getStringRef() == arith::AddUIExtendedOp::getOperationName())
    state.types.back() = builder.getI1Type();
  append_range(values[id], builder.create(state)->getResults());
}

/// Null for one that is not for floats.
Value RuleInstance::addFloatBuiltin(StringRef name, Value a, Value b) {
  Type type = a.getType(), bits = builder.getIntegerType(type.getIntOrFloatBitWidth());
  if (name == "IsZero" || name == "IsOne")
    b = createInteger(type, name == "IsOne");
  if (name == "IsZero" || name == "IsOne" || name == "Equal") {
    Value first = create("arith.bitcast", a, bits);
    return compare("eq", first, create("arith.bitcast", b, bits));
  }
  if (name == "Less")
    return builder.create<arith::CmpFOp>(builder.getUnknownLoc(), arith::CmpFPredicate::OLT, a, b);
  if (name == "Neg")
    return create("arith.negf", a, type);
  StringRef op = StringSwitch<StringRef>(name)
                     .Case("Add", "arith.addf")
                     .Case("Sub", "arith.subf")
                     .Case("Mul", "arith.mulf")
                     .Default("");
  return op.empty() ? Value() : create(op, {a, b}, type);
}

/// The result of a built-in native, or whether it holds. Null if it fails at this type.
Value RuleInstance::addBuiltin(pdll::NodeId id) {
  const pdll::Node &call = nodes[id];
  StringRef name = call.native->name;
  Type type = choice.types[call.inputs[0]];
  int64_t width = ScalarType::get(type)->width;
  if (name == "Zero" || name == "One")
    return createInteger(type, name == "One");
  if (name == "AllOnes" || name == "BitWidth")
    return type.isFloat() ? Value() : createInteger(type, name == "AllOnes" ? -1 : width);
  if (type != choice.types[call.inputs.back()])
    return {};
  if (name == "SameType")
    return createInteger(builder.getI1Type(), 1);

  Value a = getValues(call.inputs.front())[0], b = getValues(call.inputs.back())[0];
  if (type.isFloat())
    return addFloatBuiltin(name, a, b);
  if (name == "IsZero" || name == "IsOne" || name == "IsAllOnes")
    return compare("eq", a, createInteger(type, name == "IsAllOnes" ? -1 : name == "IsOne"));
  if (name == "IsPowerOfTwo") {
    Value count = create("math.ctpop", a, type);
    return compare("eq", count, createInteger(type, 1));
  }
  if (name == "Neg")
    return create("arith.subi", {createInteger(type, 0), a}, type);
  if (name == "Log2") {
    assume(compare("ne", a, createInteger(type, 0)));
    return create("arith.subi", {createInteger(type, width - 1), create("math.ctlz", a, type)}, type);
  }
  StringRef test = StringSwitch<StringRef>(name)
                       .Case("Equal", "eq")
                       .Case("Less", "slt")
                       .Case("LessUnsigned", "ult")
                       .Default("");
  return test.empty() ? create("arith." + name.lower() + "i", {a, b}, type) : compare(test, a, b);
}

SmallVector<Value, 2> RuleInstance::getValues(pdll::NodeId id) {
  const pdll::Node &node = nodes[id];
  if (!values[id].empty())
    return values[id];
  if (node.form == pdll::Node::Variable) {
    values[id] = {addVariable(id)};
  } else if (node.form == pdll::Node::Literal) {
    values[id] = {
        create("arith.constant", {}, choice.types[id], builder.getNamedAttr("value", node.attribute))};
  } else if (node.form == pdll::Node::Results && node.index != pdll::Node::kAll) {
    values[id] = {getValues(node.inputs[0])[node.index]};
  } else {
    for (pdll::NodeId input : node.inputs)
      append_range(values[id], getValues(input));
  }
  return values[id];
}

RuleInstance::RuleInstance(const pdll::Rule &rule, const RuleChoice &choice, bool withRewrite)
    : nodes(rule.nodes), choice(choice), builder(rule.loc->getContext()), values(nodes.size()) {
  using pdll::Node;
  builder.getContext()->loadDialect<func::FuncDialect, arith::ArithDialect>();
  function = func::FuncOp::create(*rule.loc, "rule", builder.getFunctionType({}, {}));
  builder.setInsertionPointToStart(function->addEntryBlock());
  // Poison in an operand reaches the result both before and after, unless something drops it or traps on it.
  triesPoison = any_of(nodes, [](const Node &node) {
    return node.opName && (node.opName->getStringRef() == arith::SelectOp::getOperationName() ||
                           (node.isInRewrite && node.opName->hasInterface<arith::DivisionOp>()));
  });

  SmallVector<Value> results;
  for (pdll::NodeId id = 0; id < nodes.size() && applies; ++id) {
    const Node &node = nodes[id];
    if (node.form == Node::Replace)
      append_range(results, getValues(node.inputs[withRewrite ? 1 : 0]));
    else if (node.form == Node::Operation && (withRewrite || !node.isInRewrite))
      addOp(id);
    if (node.form != Node::Call || !node.native->isBuiltin || node.native->name == "HasOneUse")
      continue;
    Value result = addBuiltin(id);
    applies = result || node.isNegated;
    if (result && !node.resultKinds.empty())
      values[id] = {result};
    else if (result)
      assume(node.isNegated ? compare("eq", result, createInteger(result.getType(), 0)) : result);
  }
  builder.create<func::ReturnOp>(builder.getUnknownLoc(), results);
  function->setType(
      builder.getFunctionType(function->front().getArgumentTypes(), TypeRange(ValueRange(results))));

  // What has been replaced is of no interest in the story of a run.
  for (pdll::NodeId id = nodes.size(); withRewrite && id-- > 0;)
    if (nodes[id].form == Node::Operation && !nodes[id].isInRewrite && !isConstantNode(nodes[id]) &&
        !values[id].empty() && values[id][0].getDefiningOp()->use_empty())
      values[id][0].getDefiningOp()->erase();
}

} // namespace minir::check
