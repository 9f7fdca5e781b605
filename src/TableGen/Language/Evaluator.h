// Runs the statements of a .td file, which yields its records.
//
// A class is kept as syntax, and its body is run anew for each record that derives from it. Running a body
// only notes which expression each field has. Fields are computed at the end, each when it is first needed:
//
//   class Op<string m> { string name = m; string title = "op " # name; }
//   def A : Op<"a"> { let name = "b"; }                                      // A.title is "op b"
#pragma once

#include "TableGen/Language/Record.h"
#include "TableGen/Language/Syntax.h"

namespace minir::tblgen {

class Evaluator {
public:
  /// The statements must outlive the evaluator.
  void run(const std::vector<Statement> &statements);
  /// The record of each `def`, in the order of the text.
  const std::vector<const Record *> &getDefs() const { return defs; }

private:
  struct Scope;
  /// A field, template argument or variable: an expression and where it stands, and later its value.
  struct Slot {
    const Expr *expr = nullptr;
    const Scope *scope = nullptr;
    const TypeName *type = nullptr;
    const Value *value = nullptr;
    bool isBeingComputed = false;
  };
  using Slots = std::map<std::string, Slot *>;
  /// A record that is being made.
  struct Draft {
    Record &record;
    Slots fields = {};
    std::vector<std::pair<const Statement *, const Scope *>> assertions = {};
  };
  /// The fields that a class or def has so far, each with the number of those that it had before.
  using FieldOrder = std::map<std::string, size_t>;
  struct Scope {
    const Scope *parent = nullptr;
    Slots names = {};
    /// In a class or def, the first `numFields` of its fields are in view. They come after its variables, and
    /// before its template arguments.
    const Draft *draft = nullptr;
    const FieldOrder *fields = nullptr;
    size_t numFields = 0;
    const Slots *variables = nullptr;
    /// The `let ... in` or `defm` that opened this scope, and for a `defm` the scope in which it stands.
    const Statement *opener = nullptr;
    const Scope *caller = nullptr;
  };
  /// A class or multiclass, and the scope in which it stands.
  struct Template {
    const Statement *syntax;
    const Scope *scope;
  };

  // Evaluator.cpp: statements and records.
  void runBlock(const std::vector<Statement> &block, Scope &scope);
  void runStatement(const Statement &statement, Scope &scope);
  void declare(const Statement &statement, const Scope &scope);
  void define(const Statement &def, const Scope &scope);
  void expandMulticlass(const Expr &use, const Scope &scope, Scope &inside);
  std::string getRecordName(const Statement &def, const Scope &scope);
  const Template &findTemplate(const std::map<std::string, Template> &known, const Expr &use);
  void bindArguments(const Statement &syntax, const Expr &use, const Scope &scope, Scope &inside);
  const FieldOrder &inherit(Draft &draft, const Expr &use, const Scope &scope);
  const FieldOrder &fill(Draft &draft, const Statement &syntax, Scope &inside);
  void applyOuterLets(Draft &draft, const Scope *scope);
  void setField(Draft &draft, const Statement &let, const Scope &scope);
  void finish(Draft &draft);
  void check(const Statement &assertion, const Scope &scope);

  // Expressions.cpp.
  const Value *evaluate(const Expr &expr, const Scope &scope);
  const Value *force(Slot &slot);
  Slot *findSlot(const std::string &name, const Scope *scope) const;
  const Value *evaluateName(const Expr &name, const Scope &scope);
  const Value *instantiate(const Expr &use, const Scope &scope);
  const Value *paste(const Expr &expr, const Scope &scope, bool isRecordName);
  const Value *getElement(const Value &list, const Value &index, Loc loc);
  const Value *makeRange(Loc loc, int64_t first, int64_t end, int64_t step);
  static bool hasType(const Value &value, const TypeName &type, unsigned listsEntered = 0);
  static std::string toText(const Value &value);

  // Operators.cpp: the bang operators.
  using Values = std::vector<const Value *>;
  const Value *applyOperator(const Expr &call, const Scope &scope);
  const Value *applyLoop(const Expr &call, const Scope &scope);
  const Value *mapDag(Value dag, function_ref<const Value *(const Value *)> map);
  const Value *applyStringOperator(const Expr &call, const Values &operands);
  const Value *applyListOperator(const Expr &call, const Values &operands);
  const Value *applyDagOperator(const Expr &call, const Values &operands);
  const Value *applyTypeOperator(const Expr &call, const Value &operand);

  const Value *make(Value value);
  const Value *makeInteger(Loc loc, int64_t number) { return make({Value::Integer, loc, number}); }
  const Value *makeString(Loc loc, std::string text) {
    return make({Value::String, loc, 0, std::move(text)});
  }
  const Value *makeDef(Loc loc, const Record *record) { return make({Value::Def, loc, 0, "", record}); }
  const Value *makeList(Loc loc, Values items) {
    return make({Value::List, loc, 0, "", nullptr, std::move(items)});
  }
  Slot *makeSlot(Slot slot) { return &slots.emplace_back(slot); }
  Scope &makeScope(const Scope *parent) { return scopes.emplace_back(Scope{parent}); }
  /// Counts work against a budget, which ends an input that would run or grow without bound.
  void spend(size_t steps, Loc loc);

  std::deque<Value> values;
  std::deque<Slot> slots;
  std::deque<Scope> scopes;
  std::deque<Record> records;
  std::deque<Draft> drafts;
  std::deque<FieldOrder> fieldOrders;

  std::map<std::string, Template> classes, multiclasses;
  std::map<std::string, const Record *> defsByName;
  std::vector<const Record *> defs;
  /// Each `Class<arguments>` by its text, so that equal ones are one record.
  std::map<std::string, const Record *> instances;
  size_t stepsSpent = 0;
  unsigned depth = 0;
};

} // namespace minir::tblgen
