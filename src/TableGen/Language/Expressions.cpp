// The values of expressions. Operators.cpp has the bang operators.
#include "TableGen/Language/Evaluator.h"

#include "minir/Support/STLExtras.h"

namespace minir::tblgen {

/// A dialect of a thousand ops takes about a tenth of these.
static constexpr size_t kMaxSteps = 3'000'000;

void Evaluator::spend(size_t steps, Loc loc) {
  if (steps > kMaxSteps - stepsSpent)
    fail(loc, "the input takes more than {} steps to evaluate", kMaxSteps);
  stepsSpent += steps;
}

const Value *Evaluator::make(Value value) {
  value.depth = value.record ? value.record->depth : 0;
  value.weight = 1 + (value.text.size() + (value.record ? value.record->name.size() : 0)) / 64;
  for (const Value *item : value.items) {
    value.depth = std::max(value.depth, item->depth + 1);
    value.weight = std::min(value.weight + item->weight, kMaxSteps);
  }
  for (const std::string &label : value.labels)
    value.weight += label.size() / 64;
  if (value.depth > kMaxNesting)
    fail(value.loc, "this nests more than {} levels deep", kMaxNesting);
  spend(value.weight, value.loc);
  return &values.emplace_back(std::move(value));
}

bool Evaluator::hasType(const Value &value, const TypeName &type, unsigned listsEntered) {
  if (value.kind == Value::Unset)
    return true;
  if (listsEntered < type.listDepth)
    return value.kind == Value::List &&
           all_of(value.items, [&](const Value *item) { return hasType(*item, type, listsEntered + 1); });
  return (value.kind == Value::Integer && type.name == "int") ||
         (value.kind == Value::String && type.name == "string") ||
         (value.kind == Value::Dag && type.name == "dag") || value.isA(type.name);
}

const Value *Evaluator::force(Slot &slot) {
  if (slot.value)
    return slot.value;
  if (slot.isBeingComputed)
    fail(slot.expr->loc, "this value depends on itself");
  slot.isBeingComputed = true;
  const Value *value = evaluate(*slot.expr, *slot.scope);
  if (slot.type && !hasType(*value, *slot.type)) {
    std::string type = slot.type->name;
    for (unsigned i = 0; i < slot.type->listDepth; ++i)
      type = fmt::format("list<{}>", type);
    fail(slot.expr->loc, "expected a value of type {}, but got {:.80}", type,
         value->record ? value->record->describe() : value->print());
  }
  slot.value = value;
  return value;
}

Evaluator::Slot *Evaluator::findSlot(const std::string &name, const Scope *scope) const {
  for (; scope; scope = scope->parent) {
    if (scope->names.contains(name))
      return scope->names.at(name);
    if (!scope->draft)
      continue;
    if (scope->variables->contains(name))
      return scope->variables->at(name);
    if (auto field = scope->fields->find(name);
        field != scope->fields->end() && field->second < scope->numFields)
      return scope->draft->fields.at(name);
  }
  return nullptr;
}

const Value *Evaluator::evaluateName(const Expr &name, const Scope &scope) {
  if (Slot *slot = findSlot(name.text, &scope)) {
    spend(force(*slot)->weight, name.loc);
    return slot->value;
  }
  if (defsByName.contains(name.text))
    return makeDef(name.loc, defsByName[name.text]);
  if (classes.contains(name.text))
    fail(name.loc, "'{0}' is a class; for a record of it, write {0}<...>", name.text);
  std::vector<StringRef> known;
  for (const Record *def : defs)
    known.emplace_back(def->name);
  fail(name.loc, "unknown name '{}'{}", name.text, explainUnknownName(name.text, known));
}

const Value *Evaluator::instantiate(const Expr &use, const Scope &scope) {
  // The arguments are computed here, once. The class sees them as the variables "0", "1" ... of `given`.
  Scope &given = makeScope(nullptr);
  std::string key = use.text;
  Expr call = {Expr::Instance, use.loc, use.text};
  call.labels = use.labels;
  for (auto [index, operand] : enumerate(use.operands)) {
    const Value *value = evaluate(operand, scope);
    call.operands.push_back({Expr::Name, operand.loc, std::to_string(index)});
    given.names[call.operands.back().text] = makeSlot({.value = value});
    std::string text = value->print();
    key += fmt::format(" {}={}:{}", use.labels[index], text.size(), text);
  }
  if (!instances.contains(key)) {
    Record &record =
        records.emplace_back(Record{"anonymous_" + std::to_string(records.size()), use.loc, true});
    Draft &draft = drafts.emplace_back(Draft{record});
    onBehalfOf(use.loc, [&] {
      inherit(draft, call, given);
      finish(draft);
    });
    instances[key] = &record;
  }
  return makeDef(use.loc, instances[key]);
}

std::string Evaluator::toText(const Value &value) {
  return value.kind == Value::Integer || value.kind == Value::Def ? value.print() : value.getString();
}

/// Joins lists, or else text. After a `#` and in the name of a record, a word that is no variable stands for
/// itself.
const Value *Evaluator::paste(const Expr &expr, const Scope &scope, bool isRecordName) {
  Value result = {Value::String, expr.loc};
  ArrayRef<Expr> parts = expr.kind == Expr::Paste ? ArrayRef<Expr>(expr.operands) : ArrayRef<Expr>(expr);
  for (const Expr &part : parts) {
    bool isFirst = &part == parts.begin();
    if (part.kind == Expr::Name && (isRecordName || !isFirst) && result.kind == Value::String &&
        !findSlot(part.text, &scope)) {
      result.text += part.text;
      continue;
    }
    const Value &value = *evaluate(part, scope);
    if (isFirst && value.kind == Value::List)
      result.kind = Value::List;
    if (result.kind == Value::List)
      append_range(result.items, value.as(Value::List).items);
    else
      result.text += toText(value);
  }
  return make(std::move(result));
}

const Value *Evaluator::getElement(const Value &list, const Value &index, Loc loc) {
  if (index.kind == Value::List) {
    Values elements;
    for (const Value *each : index.items)
      elements.push_back(getElement(list, *each, loc));
    return makeList(loc, elements);
  }
  if (uint64_t(index.getInteger()) >= list.as(Value::List).items.size())
    fail(loc, "a list of {} has no element {}", list.items.size(), index.number);
  return list.items[index.number];
}

/// From `first` up or down to `end`, which is left out.
const Value *Evaluator::makeRange(Loc loc, int64_t first, int64_t end, int64_t step) {
  constexpr int64_t kLimit = int64_t(1) << 60;
  if (step == 0 || std::max({first, end, step}) > kLimit || std::min({first, end, step}) < -kLimit)
    fail(loc, "this range has a step of 0, or numbers that are too large");
  Values numbers;
  for (int64_t i = first; step > 0 ? i < end : i > end; i += step)
    numbers.push_back(makeInteger(loc, i));
  return makeList(loc, numbers);
}

const Value *Evaluator::evaluate(const Expr &expr, const Scope &scope) {
  Nesting nesting(depth, expr.loc);
  spend(1, expr.loc);
  auto operand = [&](size_t index) -> const Value & { return *evaluate(expr.operands[index], scope); };
  switch (expr.kind) {
  case Expr::Unset:
    return make({Value::Unset, expr.loc});
  case Expr::Integer:
    return makeInteger(expr.loc, expr.number);
  case Expr::String:
    return makeString(expr.loc, expr.text);
  case Expr::Name:
    return evaluateName(expr, scope);
  case Expr::List:
  case Expr::Dag: {
    Value value = {expr.kind == Expr::List ? Value::List : Value::Dag, expr.loc};
    for (size_t i = 0; i < expr.operands.size(); ++i)
      value.items.push_back(&operand(i));
    value.labels = expr.labels;
    return make(std::move(value));
  }
  case Expr::Bits: {
    uint64_t bits = 0;
    for (size_t i = 0; i < expr.operands.size(); ++i) {
      uint64_t bit = operand(i).getInteger();
      if (bit > 1 || i >= 64)
        fail(expr.operands[i].loc, "expected up to 64 bits, each 0 or 1");
      bits = bits << 1 | bit;
    }
    return makeInteger(expr.loc, int64_t(bits));
  }
  case Expr::Instance:
    return instantiate(expr, scope);
  case Expr::Field: {
    const Record &record = operand(0).getRecord();
    if (!record.fields.contains(expr.text))
      fail(expr.loc, "'{}' has no field '{}'", record.describe(), expr.text);
    spend(record.get(expr.text).weight, expr.loc);
    return &record.get(expr.text);
  }
  case Expr::Element: {
    const Value &list = operand(0);
    return getElement(list, operand(1), expr.loc);
  }
  case Expr::Range: {
    int64_t first = operand(0).getInteger(), last = operand(1).getInteger(), step = first <= last ? 1 : -1;
    return makeRange(expr.loc, first, std::clamp<int64_t>(last, INT64_MIN + 1, INT64_MAX - 1) + step, step);
  }
  case Expr::Paste:
    return paste(expr, scope, /*isRecordName=*/false);
  default:
    return applyOperator(expr, scope);
  }
}

} // namespace minir::tblgen
