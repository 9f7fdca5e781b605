// A rule as steps to run. Step n puts what it finds into register n, and a step that finds nothing ends the
// match. For `op<arith.addi>(op<arith.subi>(x: Value, y), y)`:
//
//   0 Root                     2 One 1, #0  (x)     4 One 0, #1
//   1 OperandOp 0, #0, subi    3 One 1, #1  (y)     5 Same 4, 3
//
// Names and constants are tested first, since those are what tells rules apart (DecisionTree.h).
#pragma once

#include "Rules/Rule.h"

namespace minir::pdll {

/// What a register holds: the address behind an op, a value, a type or an attribute, or that of a range.
using Item = const void *;

struct Step {
  enum Code : uint8_t {
    // These read only registers `from` and `other`.
    Root,
    IsNamed,  ///< The op is of the kind `constant`.
    Is,       ///< The item is `constant`.
    Same,     ///< It is the one in register `other`.
    HasCount, ///< The op has `index` operands.
    HasAtLeast,
    One, ///< Operand number `index`.
    OneFromEnd,
    DefiningOp,
    OperandOp, ///< One, DefiningOp and IsNamed at once, which is most of matching.
    AttrInSlot,
    AttrNamed,
    TypeOfValue,
    TypeOfAttr,
    Literal,
    // These work with ranges, or on the node.
    Slice, ///< The operands but the first `index` and the last `other`.
    Field, ///< Those of the OpField `constant`.
    First,
    Only,
    TypesOfValues,
    SameRange,
    Concat,
    User, ///< Each op that uses the value, until the rest matches.
    Call,
    CallResult,
    Create,
    Replace,
    Erase
  };
  Code code;
  Kind kind = Kind::Nothing; ///< Of what it gives.
  bool isOfResults = false;  ///< Where the above says operands.
  unsigned from = 0, other = 0, index = 0;
  Item constant = nullptr;
  /// The registers of a Concat, a Call or a Create. For the last: operands, attributes, and result types.
  SmallVector<unsigned, 3> arguments = {};
  NodeId node = 0; ///< The part of the rule that it serves.

  bool isSimple() const { return code <= Literal; }
};

struct Program {
  std::vector<Step> steps;
  /// The steps from here on change the IR.
  unsigned firstOfRewrite = 0;
};

/// Fails, with an error, if the rule has parts that cannot be reached from its root.
FailureOr<Program> compileRule(const Rule &rule);

inline Operation *asOp(Item item) { return static_cast<Operation *>(const_cast<void *>(item)); }
inline Value asValue(Item item) { return Value::getFromOpaquePointer(item); }
inline Type asType(Item item) { return Type::getFromOpaquePointer(item); }
inline Attribute asAttr(Item item) { return Attribute::getFromOpaquePointer(item); }

inline unsigned countOperandsOrResults(const Step &step, Operation *op) {
  return step.isOfResults ? op->getNumResults() : op->getNumOperands();
}

/// The op that gives operand number `index`, if there is one.
inline Operation *getOperandOp(Operation *op, unsigned index) {
  return index < op->getNumOperands() ? op->getOperand(index).getDefiningOp() : nullptr;
}

/// Runs a step that is simple, and not Root.
[[gnu::always_inline]] inline Item runSimpleStep(const Step &step, const Item *registers) {
  Item item = registers[step.from];
  switch (step.code) {
  case Step::IsNamed:
    return &asOp(item)->getInfo() == step.constant ? item : nullptr;
  case Step::Is:
    return item == step.constant ? item : nullptr;
  case Step::Same:
    return item == registers[step.other] ? item : nullptr;
  case Step::HasCount:
    return countOperandsOrResults(step, asOp(item)) == step.index ? item : nullptr;
  case Step::HasAtLeast:
    return countOperandsOrResults(step, asOp(item)) >= step.index ? item : nullptr;
  case Step::One:
  case Step::OneFromEnd: {
    unsigned count = countOperandsOrResults(step, asOp(item));
    if (step.index >= count)
      return nullptr;
    unsigned index = step.code == Step::One ? step.index : count - 1 - step.index;
    return step.isOfResults ? asOp(item)->getResult(index).getAsOpaquePointer()
                            : asOp(item)->getOperand(index).getAsOpaquePointer();
  }
  case Step::OperandOp: {
    Operation *source = getOperandOp(asOp(item), step.index);
    return source && &source->getInfo() == step.constant ? source : nullptr;
  }
  case Step::DefiningOp:
    return asValue(item).getDefiningOp();
  case Step::AttrInSlot:
    return asOp(item)->getAttrSlots()[step.index].getAsOpaquePointer();
  case Step::AttrNamed:
    return asOp(item)->getAttr(cast<StringAttr>(asAttr(step.constant))).getAsOpaquePointer();
  case Step::TypeOfValue:
    return asValue(item).getType().getAsOpaquePointer();
  case Step::TypeOfAttr:
    return isa<TypedAttr>(asAttr(item)) ? cast<TypedAttr>(asAttr(item)).getType().getAsOpaquePointer()
                                        : nullptr;
  default:
    return step.constant;
  }
}

} // namespace minir::pdll
