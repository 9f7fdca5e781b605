// Running the steps of a rule.
#include "Rules/RulePattern.h"

#include "minir/IR/OpDefinition.h"
#include "minir/Support/STLExtras.h"

#include <forward_list>

namespace minir::pdll {
namespace {

/// What the register of a range points to. That of a call points to the call's results in the same way.
using Items = SmallVector<Item, 4>;

class RuleRun {
public:
  RuleRun(const RulePattern &pattern, Operation *root, PatternRewriter &rewriter)
      : rule(pattern.rule), steps(pattern.program.steps), firstOfRewrite(pattern.program.firstOfRewrite),
        rewriter(rewriter), loc(root->getLoc()) {
    registers.resize(steps.size());
    registers[0] = root;
  }
  bool matchFrom(unsigned first);
  LogicalResult rewrite();

  SmallVector<Item, 32> registers;
  /// The step that has found nothing.
  unsigned failedStep = 0;
  bool hasChangedIR = false;

private:
  Item runStep(const Step &step);
  Item keep(Items items) { return &ranges.emplace_front(std::move(items)); }
  /// The items of a register that holds one, or a range.
  ArrayRef<Item> getItems(unsigned reg) const {
    if (isRange(steps[reg].kind) || steps[reg].code == Step::Call)
      return *static_cast<const Items *>(registers[reg]);
    return registers[reg];
  }
  Item slice(const Step &step);
  PDLValue toArgument(unsigned reg) const;
  Item fromResult(const PDLValue &result);
  Item call(const Step &step);
  Item create(const Step &step);
  Item remove(const Step &step);
  void forget(Operation *op, const Step &step);
  Item fail(const Step &step, const Twine &message);

  const Rule &rule;
  const std::vector<Step> &steps;
  unsigned firstOfRewrite;
  PatternRewriter &rewriter;
  Location loc;
  std::forward_list<Items> ranges;
  bool hasReported = false, hasErased = false;
};

[[gnu::noinline]] Item RuleRun::fail(const Step &step, const Twine &message) {
  if (!std::exchange(hasReported, true))
    emitError(rule.nodes[step.node].loc, message).attachNote(loc)
        << "the rule '" << rule.name << "' was applied here";
  return nullptr;
}

Item RuleRun::slice(const Step &step) {
  Operation *op = asOp(registers[step.from]);
  ValueRange all = step.isOfResults ? ValueRange(op->getResults()) : ValueRange(op->getOperands());
  auto [start, length] =
      step.code == Step::Field
          ? static_cast<const OpField *>(step.constant)->place.locate(all.size(), op->getAttrSlots().data())
          : std::pair<unsigned, unsigned>(step.index, all.size() - step.index - step.other);
  Items items;
  for (unsigned i = start; i < start + length && i < all.size(); ++i)
    items.push_back(all[i].getAsOpaquePointer());
  return keep(std::move(items));
}

// Natives.

PDLValue RuleRun::toArgument(unsigned reg) const {
  switch (steps[reg].kind) {
  case Kind::Attr:
    return asAttr(registers[reg]);
  case Kind::Op:
    return asOp(registers[reg]);
  case Kind::Type:
    return asType(registers[reg]);
  case Kind::Value:
    return asValue(registers[reg]);
  case Kind::TypeRange:
    return TypeRange(map_to_vector(getItems(reg), asType));
  default:
    return ValueRange(map_to_vector(getItems(reg), asValue));
  }
}

Item RuleRun::fromResult(const PDLValue &result) {
  auto keepAll = [&](auto range) {
    Items items;
    for (auto each : range)
      items.push_back(each.getAsOpaquePointer());
    return is_contained(items, nullptr) ? nullptr : keep(items);
  };
  switch (result.getKind()) {
  case PDLValue::Kind::Attribute:
    return result.cast<Attribute>().getAsOpaquePointer();
  case PDLValue::Kind::Operation:
    return result.cast<Operation *>();
  case PDLValue::Kind::Type:
    return result.cast<Type>().getAsOpaquePointer();
  case PDLValue::Kind::Value:
    return result.cast<Value>().getAsOpaquePointer();
  case PDLValue::Kind::TypeRange:
    return keepAll(result.cast<TypeRange>());
  default:
    return keepAll(result.cast<ValueRange>());
  }
}

Item RuleRun::call(const Step &step) {
  const Node &node = rule.nodes[step.node];
  SmallVector<PDLValue, 2> arguments;
  for (unsigned reg : step.arguments)
    arguments.push_back(toArgument(reg));
  PDLResultList results;
  hasChangedIR |= node.isInRewrite && !node.native->isBuiltin;
  if (succeeded(node.native->function(rewriter, results, arguments)) == node.isNegated)
    return node.isInRewrite ? fail(step, "'" + node.native->name + "' has failed") : nullptr;
  if (node.resultKinds.empty())
    return this;
  Items items;
  for (size_t i = 0; i < results.size() && i < node.resultKinds.size(); ++i)
    if (Kind(results[i].getKind()) == node.resultKinds[i])
      items.push_back(fromResult(results[i]));
  if (items.size() != node.resultKinds.size())
    return fail(step, "'" + node.native->name + "' does not give the results that are declared for it");
  return keep(std::move(items));
}

// Changes.

Item RuleRun::create(const Step &step) {
  const Node &node = rule.nodes[step.node];
  OperationState state(loc, *node.opName);
  const unsigned *argument = step.arguments.begin();
  SmallVector<int32_t> segments;
  for (size_t i = 0; i < node.inputs.size(); ++i, ++argument) {
    segments.push_back(getItems(*argument).size());
    for (Item operand : getItems(*argument))
      state.operands.push_back(asValue(operand));
  }
  if (node.opName->hasTrait<OpTrait::AttrSizedOperandSegments>())
    state.setOperandSegmentSizes(segments);
  for (auto [name, value] : node.attributes)
    state.attributes.append(name, asAttr(registers[*argument++]));

  if (node.resultTypes) {
    for (; argument != step.arguments.end(); ++argument)
      for (Item type : getItems(*argument))
        state.types.push_back(asType(type));
  } else if (node.replaced) {
    for (Value result : asOp(registers[*argument])->getResults())
      state.types.push_back(result.getType());
  } else if (node.opName->getInfo().canInferResultType() && failed(state.inferResultType())) {
    return fail(step, "the type of this op's result cannot be inferred");
  }
  hasChangedIR = true;
  return rewriter.create(state);
}

/// Empties the registers that would dangle once `op` is gone.
void RuleRun::forget(Operation *op, const Step &step) {
  hasErased = true;
  auto isGone = [&](Item value) {
    Operation *source = asValue(value).getDefiningOp();
    return op->isAncestor(source ? source : asValue(value).getParentBlock()->getParentOp());
  };
  for (unsigned reg = 0; &steps[reg] != &step; ++reg) {
    Kind kind = steps[reg].kind;
    if (registers[reg] &&
        ((kind == Kind::Op && op->isAncestor(asOp(registers[reg]))) ||
         ((kind == Kind::Value || kind == Kind::ValueRange) && any_of(getItems(reg), isGone))))
      registers[reg] = nullptr;
  }
  if (rewriter.getInsertionPoint() == op->getIterator())
    rewriter.setInsertionPointAfter(op);
}

/// A Replace or an Erase. What would be a misuse of the rewriter in C++ is an error in the rule.
Item RuleRun::remove(const Step &step) {
  Operation *op = asOp(registers[step.arguments[0]]);
  SmallVector<Value, 2> values;
  if (step.code == Step::Erase && !op->use_empty())
    return fail(step, "this erases an op whose results are still used");
  if (step.code == Step::Replace) {
    for (Item value : getItems(step.arguments[1]))
      values.push_back(asValue(value));
    if (values.size() != op->getNumResults())
      return fail(step, "this replaces an op with another number of values than it has results");
    if (any_of(values, [&](Value value) { return value.getDefiningOp() == op; }))
      return fail(step, "this replaces an op with its own result");
  }
  if (&step != &steps.back())
    forget(op, step);
  hasChangedIR = true;
  if (step.code == Step::Erase)
    rewriter.eraseOp(op);
  else
    rewriter.replaceOp(op, values);
  return this;
}

// The steps in turn.

Item RuleRun::runStep(const Step &step) {
  Items items;
  switch (step.code) {
  case Step::Slice:
  case Step::Field:
    return slice(step);
  case Step::First:
    return getItems(step.from).empty() ? nullptr : getItems(step.from).front();
  case Step::Only:
    return getItems(step.from).size() == 1 ? getItems(step.from).front() : nullptr;
  case Step::TypesOfValues:
    for (Item value : getItems(step.from))
      items.push_back(asValue(value).getType().getAsOpaquePointer());
    return keep(items);
  case Step::SameRange:
    return getItems(step.from) == getItems(step.other) ? this : nullptr;
  case Step::Concat:
    for (unsigned reg : step.arguments)
      append_range(items, getItems(reg));
    return keep(items);
  case Step::Call:
    return call(step);
  case Step::CallResult:
    return getItems(step.from)[step.index];
  case Step::Create:
    return create(step);
  case Step::Replace:
  case Step::Erase:
    return remove(step);
  default:
    return runSimpleStep(step, registers.data());
  }
}

bool RuleRun::matchFrom(unsigned first) {
  Item *found = registers.data();
  for (unsigned number = first; number < firstOfRewrite; ++number) {
    const Step &step = steps[number];
    if (step.isSimple()) [[likely]] {
      found[number] = runSimpleStep(step, found);
    } else if (step.code != Step::User) {
      found[number] = runStep(step);
    } else {
      for (Operation *user : asValue(found[step.from]).getUsers()) {
        found[number] = user;
        if (matchFrom(number + 1))
          return true;
      }
      found[number] = nullptr;
    }
    if (!found[number]) {
      failedStep = number;
      return false;
    }
  }
  return true;
}

LogicalResult RuleRun::rewrite() {
  auto isEmptied = [&](unsigned reg) { return !registers[reg]; };
  for (unsigned number = firstOfRewrite; number < steps.size(); ++number) {
    const Step &step = steps[number];
    bool readsFrom = step.arguments.empty() && step.code != Step::Literal && step.code != Step::Concat &&
                     step.code != Step::Call && step.code != Step::Create;
    if (hasErased && (any_of(step.arguments, isEmptied) || (readsFrom && isEmptied(step.from))))
      fail(step, "this uses an op, or a result of one, that the rule has replaced or erased");
    else
      registers[number] = runStep(step);
    if (!registers[number]) {
      fail(step, "there is no such result, or not exactly one");
      return failure();
    }
  }
  return success();
}

} // namespace

LogicalResult RulePattern::matchAndRewrite(Operation *op, PatternRewriter &rewriter) const {
  if (isBroken)
    return rewriter.notifyMatchFailure(op, "the rule has a mistake, which has been reported");
  RuleRun run(*this, op, rewriter);
  if (!run.matchFrom(1))
    return rewriter.notifyMatchFailure(
        op, [&](Diagnostic &reason) { explainRefusal(*this, run.failedStep, run.registers.data(), reason); });
  isBroken = failed(run.rewrite());
  return success(run.hasChangedIR);
}

} // namespace minir::pdll
