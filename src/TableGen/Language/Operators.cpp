// The bang operators: `!add(1, 2)`, `!foreach(x, list, ...)` and so on.
#include "TableGen/Language/Evaluator.h"

#include "minir/Support/STLExtras.h"

#include <bit>

namespace minir::tblgen {
namespace {

enum class Family { Choice, Loop, Arithmetic, Comparison, String, List, Dag, Type };
constexpr size_t kMany = SIZE_MAX;

struct OperatorRow {
  const char *names;
  Family family;
  size_t leastOperands, mostOperands;
};
constexpr OperatorRow kOperators[] = {
    {" if ", Family::Choice, 3, 3},
    {" cond ", Family::Choice, 2, kMany},
    {" foreach filter ", Family::Loop, 3, 3},
    {" foldl ", Family::Loop, 5, 5},
    {" not logtwo ", Family::Arithmetic, 1, 1},
    {" sub div shl sra srl ", Family::Arithmetic, 2, 2},
    {" add mul and or xor ", Family::Arithmetic, 2, kMany},
    {" eq ne lt le gt ge ", Family::Comparison, 2, 2},
    {" tolower toupper repr ", Family::String, 1, 1},
    {" interleave ", Family::String, 2, 2},
    {" substr find ", Family::String, 2, 3},
    {" subst ", Family::String, 3, 3},
    {" strconcat ", Family::String, 2, kMany},
    {" size empty head tail listflatten ", Family::List, 1, 1},
    {" range ", Family::List, 1, 3},
    {" listsplat listremove ", Family::List, 2, 2},
    {" listconcat ", Family::List, 2, kMany},
    {" getdagop ", Family::Dag, 1, 1},
    {" setdagop getdagarg getdagname ", Family::Dag, 2, 2},
    {" dag ", Family::Dag, 3, 3},
    {" con ", Family::Dag, 2, kMany},
    {" cast isa exists initialized ", Family::Type, 1, 1},
};

const OperatorRow &findOperator(const Expr &call) {
  for (const OperatorRow &row : kOperators) {
    if (!StringRef(row.names).contains(' ' + call.text + ' '))
      continue;
    if (call.operands.size() < row.leastOperands || call.operands.size() > row.mostOperands)
      fail(call.loc, "!{} cannot take {} operands", call.text, call.operands.size());
    return row;
  }
  fail(call.loc, "minir-tblgen has no operator !{}", call.text);
}

/// Sums and products wrap around. An operator of one operand ignores `b`.
uint64_t compute(const Expr &call, uint64_t a, uint64_t b) {
  const std::string &name = call.text;
  bool isShift = name == "shl" || name == "sra" || name == "srl";
  if ((isShift && b >= 64) || (name == "logtwo" && int64_t(a) <= 0) ||
      (name == "div" && (b == 0 || (int64_t(a) == INT64_MIN && int64_t(b) == -1))))
    fail(call.loc, "!{} has no result for these operands", name);
  if (name == "div")
    return int64_t(a) / int64_t(b);
  const std::map<std::string, uint64_t> results = {{"add", a + b},
                                                   {"sub", a - b},
                                                   {"mul", a * b},
                                                   {"and", a & b},
                                                   {"or", a | b},
                                                   {"xor", a ^ b},
                                                   {"shl", a << b % 64},
                                                   {"srl", a >> b % 64},
                                                   {"sra", int64_t(a) >> b % 64},
                                                   {"not", a == 0},
                                                   {"logtwo", std::bit_width(a) - 1}};
  return results.at(name);
}

bool compare(const std::string &name, const Value &a, const Value &b) {
  b.as(a.kind);
  if (name == "eq" || name == "ne")
    return a.equals(b) == (name == "eq");
  bool isLess = a.kind == Value::String ? a.text < b.text : a.getInteger() < b.number;
  return a.equals(b) ? name[1] == 'e' : isLess == (name[0] == 'l');
}

} // namespace

const Value *Evaluator::applyOperator(const Expr &call, const Scope &scope) {
  Family family = findOperator(call).family;
  if (family == Family::Loop)
    return applyLoop(call, scope);
  if (family == Family::Choice) { // Only what is chosen is computed.
    for (size_t i = 0; i + 1 < call.operands.size(); i += 2)
      if (evaluate(call.operands[i], scope)->getInteger())
        return evaluate(call.operands[i + 1], scope);
    if (call.text == "cond")
      fail(call.loc, "no condition of this !cond holds");
    return evaluate(call.operands.back(), scope);
  }

  Values operands;
  for (const Expr &operand : call.operands)
    operands.push_back(evaluate(operand, scope));
  switch (family) {
  case Family::Arithmetic: {
    uint64_t result = operands[0]->getInteger();
    if (operands.size() == 1)
      result = compute(call, result, 0);
    for (const Value *operand : drop_begin(operands))
      result = compute(call, result, operand->getInteger());
    return makeInteger(call.loc, int64_t(result));
  }
  case Family::Comparison:
    return makeInteger(call.loc, compare(call.text, *operands[0], *operands[1]));
  case Family::String:
    return applyStringOperator(call, operands);
  case Family::List:
    return applyListOperator(call, operands);
  case Family::Dag:
    return applyDagOperator(call, operands);
  default:
    return applyTypeOperator(call, *operands[0]);
  }
}

/// Maps the operator and the arguments, and goes into those that are dags.
const Value *Evaluator::mapDag(Value dag, function_ref<const Value *(const Value *)> map) {
  for (const Value *&item : dag.items)
    item = item->kind == Value::Dag ? mapDag(*item, map) : map(item);
  return make(std::move(dag));
}

// !foreach(x, sequence, value)    !filter(x, list, condition)    !foldl(first, list, sum, x, value)
const Value *Evaluator::applyLoop(const Expr &call, const Scope &scope) {
  // The body's value, with the variable that each of these operands names bound.
  auto evaluateBody = [&](std::initializer_list<std::pair<size_t, const Value *>> variables) {
    Scope &inside = makeScope(&scope);
    for (auto [index, value] : variables) {
      if (call.operands[index].kind != Expr::Name)
        fail(call.operands[index].loc, "expected the name of a variable");
      inside.names[call.operands[index].text] = makeSlot({.value = value});
    }
    return evaluate(call.operands.back(), inside);
  };

  Value result = *evaluate(call.operands[1], scope);
  result.loc = call.loc;
  if (call.text == "foreach" && result.kind == Value::Dag)
    return mapDag(result, [&](const Value *item) { return evaluateBody({{0, item}}); });
  const Value *sum = call.text == "foldl" ? evaluate(call.operands[0], scope) : nullptr;
  Values kept;
  for (const Value *item : result.as(Value::List).items) {
    if (sum)
      sum = evaluateBody({{2, sum}, {3, item}});
    else if (call.text == "foreach")
      kept.push_back(evaluateBody({{0, item}}));
    else if (evaluateBody({{0, item}})->getInteger())
      kept.push_back(item);
  }
  return sum ? sum : makeList(call.loc, kept);
}

const Value *Evaluator::applyStringOperator(const Expr &call, const Values &operands) {
  const std::string &name = call.text;
  auto string = [&](size_t index) -> StringRef { return operands[index]->getString(); };
  auto position = [&](size_t index, size_t otherwise) {
    if (index < operands.size() && operands[index]->getInteger() < 0)
      fail(call.operands[index].loc, "this must not be negative");
    return index < operands.size() ? size_t(std::min<int64_t>(operands[index]->number, INT32_MAX))
                                   : otherwise;
  };
  std::string text;
  auto append = [&](StringRef part) {
    spend(part.size() / 64, call.loc);
    text += part;
  };

  if (name == "find")
    return makeInteger(call.loc, std::make_signed_t<size_t>(string(0).find(string(1), position(2, 0))));
  if (name == "subst" && operands[2]->kind != Value::String)
    return operands[2]->equals(*operands[0]) ? operands[1] : operands[2];
  if (name == "subst") {
    StringRef rest = string(2);
    for (; !string(0).empty() && rest.contains(string(0)); rest = rest.split(string(0)).second) {
      append(rest.split(string(0)).first);
      append(string(1));
      spend(1, call.loc);
    }
    append(rest);
  } else if (name == "interleave") {
    for (auto [index, item] : enumerate(operands[0]->as(Value::List).items))
      append((index ? string(1).str() : "") + toText(*item));
  } else if (name == "strconcat") {
    for (const Value *operand : operands)
      append(operand->getString());
  } else if (name == "substr") {
    append(string(0).substr(position(1, 0), position(2, StringRef::npos)));
  } else if (name == "repr") {
    append(operands[0]->print());
  } else {
    append(name == "tolower" ? string(0).lower() : string(0).upper());
  }
  return makeString(call.loc, text);
}

const Value *Evaluator::applyListOperator(const Expr &call, const Values &operands) {
  const std::string &name = call.text;
  const Value &first = *operands[0];
  if (name == "size" || name == "empty") {
    size_t size = first.text.size();
    if (first.kind != Value::String)
      size = first.kind == Value::Dag ? first.items.size() - 1 : first.as(Value::List).items.size();
    return makeInteger(call.loc, name == "size" ? size : size == 0);
  }
  if (name == "range" && operands.size() == 1)
    return makeRange(call.loc, 0, first.kind == Value::List ? first.items.size() : first.getInteger(), 1);
  if (name == "range")
    return makeRange(call.loc, first.getInteger(), operands[1]->getInteger(),
                     operands.size() == 3 ? operands[2]->getInteger() : 1);
  if (name == "listsplat") {
    spend(std::min<uint64_t>(operands[1]->getInteger(), SIZE_MAX), call.loc);
    return makeList(call.loc, Values(operands[1]->number, &first));
  }

  Values items = first.as(Value::List).items;
  if ((name == "head" || name == "tail") && items.empty())
    fail(call.loc, "!{} of an empty list", name);
  if (name == "head")
    return items[0];
  if (name == "tail") {
    items.erase(items.begin());
  } else if (name == "listconcat") {
    for (const Value *list : drop_begin(operands))
      append_range(items, list->as(Value::List).items);
  } else if (name == "listremove") {
    for (const Value *unwanted : operands[1]->as(Value::List).items) {
      spend(first.weight, call.loc);
      std::erase_if(items, [&](const Value *item) { return item->equals(*unwanted); });
    }
  } else { // listflatten
    items.clear();
    for (const Value *item : first.items)
      append_range(items, item->kind == Value::List ? item->items : Values{item});
  }
  return makeList(call.loc, items);
}

const Value *Evaluator::applyDagOperator(const Expr &call, const Values &operands) {
  const std::string &name = call.text;
  if (name == "dag") { // !dag(operator, arguments, names), of which either list may be `?`.
    const Values &arguments = operands[1]->items, &names = operands[2]->items;
    if (operands[1]->kind != Value::Unset && operands[2]->kind != Value::Unset &&
        operands[1]->as(Value::List).items.size() != operands[2]->as(Value::List).items.size())
      fail(call.loc, "!dag needs as many names as arguments");
    Value dag = {Value::Dag, call.loc, 0, "", nullptr, {operands[0]}, {""}};
    for (size_t i = 0; i < std::max(arguments.size(), names.size()); ++i) {
      dag.items.push_back(i < arguments.size() ? arguments[i] : operands[1]);
      dag.labels.push_back(i < names.size() && names[i]->kind != Value::Unset ? names[i]->getString() : "");
    }
    return make(std::move(dag));
  }

  Value dag = operands[0]->as(Value::Dag);
  if (name == "getdagop")
    return dag.items[0];
  if (name == "getdagarg" || name == "getdagname") {
    const Value &key = *operands[1];
    uint64_t index =
        key.kind == Value::String
            ? std::find(dag.labels.begin() + 1, dag.labels.end(), key.text) - dag.labels.begin() - 1
            : key.getInteger();
    if (index >= dag.items.size() - 1)
      fail(call.loc, "the dag has no argument {}", key.print());
    return name == "getdagarg" ? dag.items[index + 1] : makeString(call.loc, dag.labels[index + 1]);
  }
  if (name == "setdagop") {
    dag.items[0] = operands[1];
    return make(std::move(dag));
  }
  for (const Value *other : drop_begin(operands)) { // con
    if (!other->as(Value::Dag).items[0]->equals(*dag.items[0]))
      fail(call.loc, "!con needs dags with the same operator");
    append_range(dag.items, drop_begin(other->items));
    append_range(dag.labels, drop_begin(other->labels));
  }
  return make(std::move(dag));
}

const Value *Evaluator::applyTypeOperator(const Expr &call, const Value &operand) {
  if (call.text == "initialized")
    return makeInteger(call.loc, operand.kind != Value::Unset);
  if (call.type.name.empty())
    fail(call.loc, "!{0} needs a type: !{0}<type>(...)", call.text);
  if (call.text == "isa")
    return makeInteger(call.loc, operand.kind != Value::Unset && hasType(operand, call.type));
  if (call.text == "cast" && call.type.name == "string" && call.type.listDepth == 0)
    return makeString(call.loc, toText(operand));

  // A string stands for the record of that name.
  bool isName = operand.kind == Value::String && defsByName.contains(operand.text);
  const Value *result = isName ? makeDef(call.loc, defsByName[operand.text]) : &operand;
  if (call.text == "exists")
    return makeInteger(call.loc, isName && hasType(*result, call.type));
  if (!hasType(*result, call.type))
    fail(call.loc, "{:.80} is no {}", operand.print(), call.type.name);
  return result;
}

} // namespace minir::tblgen
