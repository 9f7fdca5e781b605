// Statements, and the making of records.
#include "TableGen/Language/Evaluator.h"

#include "minir/Support/STLExtras.h"

namespace minir::tblgen {

template <class Map> static std::string suggestKey(const std::string &name, const Map &map) {
  std::vector<StringRef> keys;
  keys.reserve(map.size());
  for (const auto &entry : map)
    keys.emplace_back(entry.first);
  return explainUnknownName(name, keys);
}

void Evaluator::run(const std::vector<Statement> &statements) { runBlock(statements, makeScope(nullptr)); }

void Evaluator::runBlock(const std::vector<Statement> &block, Scope &scope) {
  for (const Statement &statement : block)
    onBehalfOf(statement.loc, [&] { runStatement(statement, scope); });
}

void Evaluator::runStatement(const Statement &statement, Scope &scope) {
  Nesting nesting(depth, statement.loc);
  spend(1, statement.loc);
  auto bind = [&](Scope &where, const Value *value) {
    if (!where.names.emplace(statement.name, makeSlot({.value = value})).second)
      fail(statement.loc, "'{}' is already defined", statement.name);
  };
  switch (statement.kind) {
  case Statement::Class:
  case Statement::Multiclass:
    return declare(statement, scope);
  case Statement::Def:
    return define(statement, scope);
  case Statement::Defm: {
    const Value *name = makeString(statement.loc, getRecordName(statement, scope));
    if (statement.parents.empty())
      fail(statement.loc, "a defm needs a multiclass");
    for (const Expr &parent : statement.parents) {
      if (&parent != statement.parents.data() && classes.contains(parent.text))
        continue; // `define` adds these to each record.
      Scope &inside = makeScope(nullptr);
      inside = {.names = {{"NAME", makeSlot({.value = name})}}, .opener = &statement, .caller = &scope};
      expandMulticlass(parent, scope, inside);
    }
    return;
  }
  case Statement::Defset: {
    size_t first = defs.size();
    runBlock(statement.body, scope);
    Values members;
    for (size_t i = first; i < defs.size(); ++i)
      members.push_back(makeDef(statement.loc, defs[i]));
    return bind(scope, makeList(statement.loc, members));
  }
  case Statement::Defvar:
    return bind(scope, evaluate(statement.value, scope));
  case Statement::LetIn: {
    Scope &inside = makeScope(&scope);
    inside.opener = &statement;
    return runBlock(statement.body, inside);
  }
  case Statement::Foreach:
    for (const Value *item : evaluate(statement.value, scope)->as(Value::List).items) {
      spend(1, statement.loc);
      Scope &inside = makeScope(&scope);
      bind(inside, item);
      runBlock(statement.body, inside);
    }
    return;
  case Statement::If:
    return runBlock(evaluate(statement.value, scope)->getInteger() ? statement.body : statement.otherwise,
                    makeScope(&scope));
  default:
    return check(statement, scope);
  }
}

void Evaluator::check(const Statement &assertion, const Scope &scope) {
  if (!evaluate(assertion.value, scope)->getInteger())
    fail(assertion.loc, "{}", evaluate(assertion.message, scope)->getString());
}

void Evaluator::declare(const Statement &statement, const Scope &scope) {
  auto &known = statement.kind == Statement::Class ? classes : multiclasses;
  for (const Expr &parent : statement.parents)
    if (findTemplate(known, parent).syntax->name == statement.name)
      fail(parent.loc, "'{}' derives from itself", statement.name);
  // `class A;` only announces a class.
  if (auto old = known.find(statement.name); old != known.end()) {
    const Statement &syntax = *old->second.syntax;
    if (!syntax.body.empty() || !syntax.parents.empty() || !syntax.parameters.empty())
      fail(statement.loc, "the class '{}' is already defined", statement.name);
  }
  known[statement.name] = {&statement, &scope};
}

const Evaluator::Template &Evaluator::findTemplate(const std::map<std::string, Template> &known,
                                                   const Expr &use) {
  auto found = known.find(use.text);
  if (found == known.end())
    fail(use.loc, "unknown {} '{}'{}", &known == &classes ? "class" : "multiclass", use.text,
         suggestKey(use.text, known));
  return found->second;
}

/// Gives each parameter of `syntax` a slot in `inside`. `use` stands in `scope`.
void Evaluator::bindArguments(const Statement &syntax, const Expr &use, const Scope &scope, Scope &inside) {
  spend(1 + syntax.parameters.size() * (1 + use.operands.size()), use.loc);
  if (use.operands.size() > syntax.parameters.size())
    fail(use.loc, "'{}' takes at most {} arguments", use.text, syntax.parameters.size());
  std::map<std::string, const Expr *> given;
  for (size_t i = 0; i < use.operands.size(); ++i) {
    const std::string &name = use.labels[i].empty() ? syntax.parameters[i].name : use.labels[i];
    if (none_of(syntax.parameters, [&](const Statement &parameter) { return parameter.name == name; }))
      fail(use.operands[i].loc, "'{}' has no argument '{}'", use.text, name);
    if (!given.emplace(name, &use.operands[i]).second)
      fail(use.operands[i].loc, "the argument '{}' is given twice", name);
  }
  for (const Statement &parameter : syntax.parameters) {
    if (given.contains(parameter.name))
      inside.names[parameter.name] = makeSlot({given[parameter.name], &scope, &parameter.type});
    else if (parameter.hasValue)
      inside.names[parameter.name] = makeSlot({&parameter.value, &inside, &parameter.type});
    else
      fail(use.loc, "'{}' needs its argument '{}'", use.text, parameter.name);
  }
}

void Evaluator::expandMulticlass(const Expr &use, const Scope &scope, Scope &inside) {
  Nesting nesting(depth, use.loc);
  Template multiclass = findTemplate(multiclasses, use);
  Scope blank = inside;
  inside.parent = multiclass.scope;
  bindArguments(*multiclass.syntax, use, scope, inside);
  for (const Expr &parent : multiclass.syntax->parents)
    expandMulticlass(parent, inside, scopes.emplace_back(blank));
  runBlock(multiclass.syntax->body, inside);
}

static bool mentionsName(const Expr &expr) {
  return (expr.kind == Expr::Name && expr.text == "NAME") || any_of(expr.operands, mentionsName);
}

/// In a multiclass, the name of the `defm` goes in front, unless NAME says where it goes.
std::string Evaluator::getRecordName(const Statement &def, const Scope &scope) {
  if (!def.hasValue)
    return "anonymous_" + std::to_string(records.size());
  std::string name = toText(*paste(def.value, scope, /*isRecordName=*/true));
  Slot *prefix = findSlot("NAME", &scope);
  return prefix && !mentionsName(def.value) ? toText(*force(*prefix)) + name : name;
}

void Evaluator::define(const Statement &def, const Scope &scope) {
  std::string name = getRecordName(def, scope);
  if (defsByName.contains(name))
    fail(def.loc, "'{}' is already defined", name);
  Draft &draft = drafts.emplace_back(Draft{records.emplace_back(Record{name, def.loc, !def.hasValue})});
  Scope &inside = makeScope(&scope);
  fill(draft, def, inside);

  // Each `defm` that led here has the last word: its classes, then the `let`s around it.
  for (const Scope *outer = &scope; outer; outer = outer->caller ? outer->caller : outer->parent) {
    if (!outer->caller)
      continue;
    for (const Expr &parent : drop_begin(outer->opener->parents))
      if (classes.contains(parent.text))
        inherit(draft, parent, *outer->caller);
    applyOuterLets(draft, outer->caller);
  }
  finish(draft);
  defsByName[name] = &draft.record;
  defs.push_back(&draft.record);
}

const Evaluator::FieldOrder &Evaluator::inherit(Draft &draft, const Expr &use, const Scope &scope) {
  Nesting nesting(depth, use.loc);
  Template parent = findTemplate(classes, use);
  Scope &inside = makeScope(parent.scope);
  inside.names["NAME"] = makeSlot({.value = makeString(use.loc, draft.record.name)});
  bindArguments(*parent.syntax, use, scope, inside);
  // An argument that no field needs is still checked.
  for (const Statement &parameter : parent.syntax->parameters)
    draft.assertions.emplace_back(&parameter, &inside);
  const FieldOrder &fields = fill(draft, *parent.syntax, inside);
  if (!draft.record.isA(use.text))
    draft.record.classes.push_back(use.text);
  return fields;
}

/// Runs a class or def for `draft`: its parents, the `let`s around it, and its body.
const Evaluator::FieldOrder &Evaluator::fill(Draft &draft, const Statement &syntax, Scope &inside) {
  FieldOrder &fields = fieldOrders.emplace_back();
  Slots &variables = makeScope(nullptr).names;
  // Values are computed later, but see only the fields that stand before them.
  auto here = [&]() -> const Scope & {
    return scopes.emplace_back(Scope{.parent = &inside,
                                     .draft = &draft,
                                     .fields = &fields,
                                     .numFields = fields.size(),
                                     .variables = &variables});
  };
  for (const Expr &parent : syntax.parents)
    for (const auto &field : inherit(draft, parent, here()))
      fields.emplace(field.first, fields.size());
  applyOuterLets(draft, inside.parent);
  spend(syntax.body.size() + draft.record.classes.size(), syntax.loc);
  for (const Statement &item : syntax.body) {
    if (item.kind == Statement::Field) {
      draft.fields[item.name] = makeSlot({&item.value, &here(), &item.type});
      fields.emplace(item.name, fields.size());
    } else if (item.kind == Statement::Let) {
      setField(draft, item, here());
    } else if (item.kind == Statement::Defvar) {
      variables[item.name] = makeSlot({&item.value, &here()});
    } else {
      draft.assertions.emplace_back(&item, &here());
    }
  }
  return fields;
}

/// The outermost come first, so the innermost win.
void Evaluator::applyOuterLets(Draft &draft, const Scope *scope) {
  std::vector<const Scope *> lets;
  for (; scope; scope = scope->parent)
    if (scope->opener && scope->opener->kind == Statement::LetIn)
      lets.push_back(scope);
  for (const Scope *outer : reverse(lets))
    for (const Statement &let : outer->opener->parameters)
      setField(draft, let, *outer);
}

void Evaluator::setField(Draft &draft, const Statement &let, const Scope &scope) {
  spend(1, let.loc);
  auto field = draft.fields.find(let.name);
  if (field == draft.fields.end()) {
    std::string hint = suggestKey(let.name, draft.fields);
    fail(let.loc, "'{}' has no field '{}'{}", draft.record.name, let.name,
         hint.empty() ? ", or none that minir supports" : hint);
  }
  field->second = makeSlot({&let.value, &scope, field->second->type});
}

void Evaluator::finish(Draft &draft) {
  for (auto [statement, scope] : draft.assertions) {
    if (statement->kind == Statement::Assert)
      check(*statement, *scope);
    else
      force(*scope->names.at(statement->name));
  }
  for (const auto &[name, slot] : draft.fields) {
    const Value *value = force(*slot);
    draft.record.fields[name] = value;
    draft.record.depth = std::max(draft.record.depth, value->depth + 1);
  }
}

} // namespace minir::tblgen
