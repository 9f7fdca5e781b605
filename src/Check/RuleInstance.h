// A rule at one choice of types, as a pair of functions. For `x * c -> x << Log2(c)` if `IsPowerOfTwo(c)`:
//
//   @before(%x: i8, %c: i8) { assume ctpop(%c) == 1; return muli %x, %c }
//   @after(%x: i8, %c: i8)  { assume ctpop(%c) == 1; return shli %x, 7 - ctlz(%c) }
//
// A constant becomes an argument, so that it stands for all, and a built-in native becomes arithmetic. To
// assume something is to divide by it: where it does not hold, @before is undefined, and so anything is
// right.
#pragma once

#include "Rules/Rule.h"
#include "minir/Dialect/Func/IR/FuncOps.h"

namespace minir::check {

/// What is chosen for each node of a rule: a type, and for one that is a predicate or flags, the attribute.
struct RuleChoice {
  std::vector<Type> types;
  std::vector<Attribute> attributes;
};

/// Whether the op is a constant of any value, and takes that as its one attribute.
bool isConstantNode(const pdll::Node &node);

class RuleInstance {
public:
  RuleInstance(const pdll::Rule &rule, const RuleChoice &choice, bool withRewrite);
  /// It may be invalid: then the rule does not match at these types, or its rewrite does not fit them.
  OwningOpRef<func::FuncOp> function;
  /// Of the function's arguments. An empty one says whether the argument before it is poison.
  SmallVector<std::string> names;
  /// False if a constraint on types does not hold.
  bool applies = true;

private:
  Value addArgument(Type type, const std::string &name);
  Value create(StringRef name, ValueRange operands, Type type, ArrayRef<NamedAttribute> attributes = {});
  Value createInteger(Type type, int64_t number);
  Value compare(StringRef predicate, Value a, Value b);
  void assume(Value condition);
  Value addVariable(pdll::NodeId id);
  void addOp(pdll::NodeId id);
  Value addBuiltin(pdll::NodeId id);
  Value addFloatBuiltin(StringRef name, Value a, Value b);
  SmallVector<Value, 2> getValues(pdll::NodeId id);

  const std::vector<pdll::Node> &nodes;
  const RuleChoice &choice;
  OpBuilder builder;
  std::vector<SmallVector<Value, 2>> values;
  bool triesPoison = false;
};

} // namespace minir::check
