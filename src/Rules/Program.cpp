// Turning the graph of a rule into steps, by walking it from the root.
//
// `match(node, register)` says that the register holds what the node describes. The first time, that binds
// the node; later it is a test that the two are the same. `get(node)` gives a register for a node that is
// bound, or can be computed from those that are.
#include "Rules/Program.h"

#include "minir/Support/STLExtras.h"

#include <deque>

namespace minir::pdll {
namespace {

class RuleCompiler {
public:
  explicit RuleCompiler(const Rule &rule) : rule(rule), nodes(rule.nodes), registers(nodes.size()) {}
  FailureOr<Program> compile();

private:
  unsigned emit(Step step, NodeId node);
  Kind getKind(unsigned reg) const { return program.steps[reg].kind; }
  unsigned coerce(unsigned reg, Kind kind, NodeId node);
  unsigned getTypeOf(unsigned reg, NodeId node);

  /// Gives the register that holds what a node describes, having emitted the steps to it.
  using Route = std::function<unsigned()>;
  void match(NodeId id, const Route &route);
  void bind(NodeId id, unsigned reg);
  void matchOp(NodeId id, unsigned reg);
  bool matchOperandOp(NodeId id, const Step &operand);
  void matchList(NodeId op, ArrayRef<NodeId> list, bool isOfResults);
  void catchUp();
  bool matchSomeUser();

  unsigned get(NodeId id);
  unsigned getResults(NodeId id);
  unsigned emitOnInputs(Step::Code code, NodeId id);

  const Rule &rule;
  const std::vector<Node> &nodes;
  std::vector<std::optional<unsigned>> registers;
  Program program;
  /// What tells rules apart less well waits until the names and constants are done. A test against what must
  /// be computed waits until all is bound.
  std::deque<std::function<void()>> bindingsDue, testsDue;
  bool hasFailed = false;
};

unsigned RuleCompiler::emit(Step step, NodeId node) {
  step.node = node;
  program.steps.push_back(std::move(step));
  return program.steps.size() - 1;
}

/// Between one value or type and a range of them.
unsigned RuleCompiler::coerce(unsigned reg, Kind kind, NodeId node) {
  if (isRange(getKind(reg)) == isRange(kind))
    return reg;
  if (isRange(kind))
    return emit({.code = Step::Concat, .kind = kind, .arguments = {reg}}, node);
  return emit({.code = Step::Only, .kind = kind, .from = reg}, node);
}

unsigned RuleCompiler::getTypeOf(unsigned reg, NodeId node) {
  if (getKind(reg) == Kind::ValueRange)
    return emit({.code = Step::TypesOfValues, .kind = Kind::TypeRange, .from = reg}, node);
  Step::Code code = getKind(reg) == Kind::Attr ? Step::TypeOfAttr : Step::TypeOfValue;
  return emit({.code = code, .kind = Kind::Type, .from = reg}, node);
}

// Matching.

void RuleCompiler::bind(NodeId id, unsigned reg) {
  registers[id] = reg;
  for (NodeId type : nodes[id].typeConstraints)
    match(type, [this, reg, id] { return getTypeOf(reg, id); });
}

void RuleCompiler::match(NodeId id, const Route &route) {
  const Node &node = nodes[id];
  auto follow = [this, route, id] { return coerce(route(), nodes[id].kind, id); };
  auto testSame = [this, id](unsigned reg, unsigned other) {
    emit({.code = isRange(nodes[id].kind) ? Step::SameRange : Step::Same, .from = reg, .other = other}, id);
  };
  if (node.form == Node::Literal) {
    Item constant = node.type ? node.type.getAsOpaquePointer() : node.attribute.getAsOpaquePointer();
    emit({.code = Step::Is, .from = follow(), .constant = constant}, id);
  } else if (node.form == Node::Variable) {
    bindingsDue.emplace_back([this, id, follow, testSame] {
      if (registers[id])
        testSame(follow(), *registers[id]);
      else
        bind(id, follow());
    });
  } else if (node.form == Node::Results && nodes[node.inputs[0]].form == Node::Operation &&
             !registers[node.inputs[0]]) {
    unsigned reg = follow();
    unsigned first =
        isRange(node.kind) ? emit({.code = Step::First, .kind = Kind::Value, .from = reg}, id) : reg;
    NodeId op = node.inputs[0];
    matchOp(op, emit({.code = Step::DefiningOp, .kind = Kind::Op, .from = first}, op));
    std::optional<OperationName> name = nodes[op].opName;
    if (!name || !name->isRegistered() || name->getInfo().counts[unsigned(FieldGroup::Result)].most != 1)
      bindingsDue.emplace_back([this, id, reg, testSame] { testSame(reg, getResults(id)); });
    bind(id, reg);
  } else {
    testsDue.emplace_back([this, id, follow, testSame] {
      unsigned reg = follow();
      testSame(reg, get(id));
    });
  }
}

/// The usual operand, the one result of a named op, takes one step. False for any other.
bool RuleCompiler::matchOperandOp(NodeId id, const Step &operand) {
  const Node &node = nodes[id];
  if (operand.code != Step::One || operand.isOfResults || node.form != Node::Results ||
      !node.typeConstraints.empty())
    return false;
  NodeId op = node.inputs[0];
  std::optional<OperationName> name = nodes[op].opName;
  if (nodes[op].form != Node::Operation || registers[op] || !name || !name->isRegistered() ||
      name->getInfo().counts[unsigned(FieldGroup::Result)].most != 1)
    return false;
  matchOp(op, emit({.code = Step::OperandOp,
                    .kind = Kind::Op,
                    .from = operand.from,
                    .index = operand.index,
                    .constant = &name->getInfo()},
                   op));
  return true;
}

void RuleCompiler::matchList(NodeId op, ArrayRef<NodeId> list, bool isOfResults) {
  FieldGroup group = isOfResults ? FieldGroup::Result : FieldGroup::Operand;
  SmallVector<const OpField *, 4> fields = getFields(nodes[op].opName, group);
  bool isByFields = !isOfResults && isListOfFields(nodes[op].opName, list.size());
  bool hasFixedPlaces = !fields.empty() && fields.size() == list.size() && fields[0]->place.numVariadic == 0;
  unsigned length = list.size(), reg = *registers[op];
  unsigned rangeAt = find_if(list, [&](NodeId id) { return isRange(nodes[id].kind); }) - list.begin();
  if (hasFixedPlaces)
    rangeAt = length;
  else if (!isByFields)
    emit({.code = rangeAt < length ? Step::HasAtLeast : Step::HasCount,
          .isOfResults = isOfResults,
          .from = reg,
          .index = length - (rangeAt < length)},
         op);

  for (unsigned place = 0; place < length; ++place) {
    Step step = {
        .code = Step::One, .kind = Kind::Value, .isOfResults = isOfResults, .from = reg, .index = place};
    if (isByFields || place == rangeAt) {
      step.code = isByFields ? Step::Field : Step::Slice;
      step.kind = Kind::ValueRange;
      step.other = length - 1 - place;
      step.constant = isByFields ? fields[place] : nullptr;
    } else if (place > rangeAt) {
      step.code = Step::OneFromEnd;
      step.index = length - 1 - place;
    }
    if (matchOperandOp(list[place], step))
      continue;
    match(list[place],
          [this, step, op] { return step.isOfResults ? getTypeOf(emit(step, op), op) : emit(step, op); });
  }
}

void RuleCompiler::matchOp(NodeId id, unsigned reg) {
  const Node &op = nodes[id];
  registers[id] = reg;
  // A driver offers a pattern only the ops of its kind.
  if (op.opName && program.steps[reg].code != Step::OperandOp && program.steps[reg].code != Step::Root)
    emit({.code = Step::IsNamed, .from = reg, .constant = &op.opName->getInfo()}, id);
  if (op.hasOperandList)
    matchList(id, op.inputs, /*isOfResults=*/false);
  for (auto [name, value] : op.attributes) {
    int slot = op.opName ? op.opName->getInfo().findSlot(name) : -1;
    Step step = {.code = slot < 0 ? Step::AttrNamed : Step::AttrInSlot,
                 .kind = Kind::Attr,
                 .from = reg,
                 .index = unsigned(slot),
                 .constant = name.getAsOpaquePointer()};
    match(value, [this, step, id] { return emit(step, id); });
  }
  if (op.resultTypes)
    matchList(id, *op.resultTypes, /*isOfResults=*/true);
}

void RuleCompiler::catchUp() {
  for (; !bindingsDue.empty(); bindingsDue.pop_front())
    bindingsDue.front()();
}

/// An op that does not lead to the root is looked for among the users of one of its operands.
bool RuleCompiler::matchSomeUser() {
  auto isAtHand = [&](NodeId id) {
    return registers[id] || (nodes[id].form == Node::Results && registers[nodes[id].inputs[0]]);
  };
  for (NodeId id = 0; id < nodes.size(); ++id) {
    const Node &op = nodes[id];
    const NodeId *operand = find_if(op.inputs, isAtHand);
    if (op.form != Node::Operation || op.isInRewrite || registers[id] || operand == op.inputs.end())
      continue;
    unsigned value = get(*operand);
    if (isRange(getKind(value)))
      value = emit({.code = Step::First, .kind = Kind::Value, .from = value}, id);
    matchOp(id, emit({.code = Step::User, .kind = Kind::Op, .from = value}, id));
    return true;
  }
  return false;
}

// Computing.

unsigned RuleCompiler::getResults(NodeId id) {
  const Node &node = nodes[id];
  Step step = {.code = Step::One, .kind = Kind::Value, .isOfResults = true, .from = get(node.inputs[0])};
  SmallVector<const OpField *, 4> fields = getFields(nodes[node.inputs[0]].opName, FieldGroup::Result);
  if (node.index == Node::kAll && isRange(node.kind)) {
    step.code = Step::Slice;
    step.kind = Kind::ValueRange;
  } else if (node.index != Node::kAll && size_t(node.index) < fields.size() &&
             fields[0]->place.numVariadic > 0) {
    step.code = Step::Field;
    step.kind = Kind::ValueRange;
    step.constant = fields[node.index];
  } else {
    step.index = std::max(node.index, 0);
  }
  return coerce(emit(step, id), node.kind, id);
}

unsigned RuleCompiler::emitOnInputs(Step::Code code, NodeId id) {
  const Node &node = nodes[id];
  Step step = {.code = code, .kind = node.kind};
  for (auto [number, input] : enumerate(node.inputs))
    step.arguments.push_back(code == Step::Call ? coerce(get(input), node.argumentKinds[number], id)
                                                : get(input));
  for (auto [name, value] : node.attributes)
    step.arguments.push_back(get(value));
  for (NodeId type : node.resultTypes.value_or(SmallVector<NodeId, 1>()))
    step.arguments.push_back(get(type));
  if (node.replaced && !node.resultTypes)
    step.arguments.push_back(get(*node.replaced));
  return emit(step, id);
}

unsigned RuleCompiler::get(NodeId id) {
  const Node &node = nodes[id];
  if (registers[id])
    return *registers[id];
  if (node.form == Node::Variable || (node.form == Node::Operation && !node.isInRewrite)) {
    if (!std::exchange(hasFailed, true))
      emitError(node.loc) << "this can never match: " << (node.name.empty() ? "it" : "'" + node.name + "'")
                          << " is not connected to the op that is rewritten";
    return 0;
  }
  unsigned reg = 0;
  switch (node.form) {
  case Node::Literal:
    reg = emit({.code = Step::Literal,
                .kind = node.kind,
                .constant = node.type ? node.type.getAsOpaquePointer() : node.attribute.getAsOpaquePointer()},
               id);
    break;
  case Node::Results:
    reg = getResults(id);
    break;
  case Node::CallResult:
    reg = emit({.code = Step::CallResult,
                .kind = node.kind,
                .from = get(node.inputs[0]),
                .index = unsigned(node.index)},
               id);
    if (node.opName && !node.isInRewrite)
      emit({.code = Step::IsNamed, .from = reg, .constant = &node.opName->getInfo()}, id);
    break;
  case Node::Call:
    reg = emitOnInputs(Step::Call, id);
    break;
  case Node::Concat:
    reg = emitOnInputs(Step::Concat, id);
    break;
  case Node::Operation:
    reg = emitOnInputs(Step::Create, id);
    break;
  default:
    reg = emitOnInputs(node.form == Node::Replace ? Step::Replace : Step::Erase, id);
  }
  bind(id, reg);
  catchUp();
  return reg;
}

FailureOr<Program> RuleCompiler::compile() {
  constexpr unsigned kMaxSearches = 3;
  matchOp(rule.root, emit({.code = Step::Root, .kind = Kind::Op}, rule.root));
  catchUp();
  for (unsigned numSearches = 1; matchSomeUser(); ++numSearches) {
    catchUp();
    if (numSearches > kMaxSearches)
      return emitError(*rule.loc) << "this pattern searches among users more than " << kMaxSearches
                                  << " times";
  }
  // What is only looked at costs no step, unless something is asked of it.
  auto isDue = [](const Node &node) {
    bool isLazy = node.form == Node::Variable || node.form == Node::Literal || node.form == Node::Results ||
                  node.form == Node::Concat;
    return !isLazy || !node.typeConstraints.empty();
  };
  for (NodeId id = 0; id < nodes.size(); ++id)
    if (!nodes[id].isInRewrite && isDue(nodes[id]))
      get(id);
  for (; !testsDue.empty(); testsDue.pop_front())
    testsDue.front()();
  catchUp();

  program.firstOfRewrite = program.steps.size();
  for (NodeId id = 0; id < nodes.size(); ++id)
    if (nodes[id].isInRewrite && isDue(nodes[id]))
      get(id);
  return hasFailed ? FailureOr<Program>(failure()) : std::move(program);
}

} // namespace

FailureOr<Program> compileRule(const Rule &rule) { return RuleCompiler(rule).compile(); }

} // namespace minir::pdll
