// Saying which part of a rule did not match, for --explain.
#include "Rules/RulePattern.h"

namespace minir::pdll {

/// What a register holds, by the way that leads to it: "the attribute 'value' of operand #1".
static std::string describeRegister(const RulePattern &pattern, unsigned reg) {
  const Step &step = pattern.program.steps[reg];
  auto getOwner = [&] { return step.from == 0 ? "" : " of " + describeRegister(pattern, step.from); };
  std::string part = step.isOfResults ? "result" : "operand";
  switch (step.code) {
  case Step::Root:
    return "the op";
  case Step::One:
  case Step::OperandOp:
    return part + " #" + std::to_string(step.index) + getOwner();
  case Step::OneFromEnd:
    return part + " #" + std::to_string(step.index) + " from the end" + getOwner();
  case Step::Slice:
    return "the " + part + "s" + getOwner();
  case Step::Field:
    return "'" + static_cast<const OpField *>(step.constant)->name.str() + "'" + getOwner();
  case Step::AttrInSlot:
  case Step::AttrNamed:
    return "the attribute '" + cast<StringAttr>(asAttr(step.constant)).getValue().str() + "'" + getOwner();
  case Step::TypeOfValue:
  case Step::TypeOfAttr:
  case Step::TypesOfValues:
    return "the type" + getOwner();
  case Step::User:
    return "a user" + getOwner();
  case Step::Literal:
  case Step::Concat:
    return "what the rule gives";
  case Step::Call:
    return "'" + pattern.rule.nodes[step.node].native->name + "'";
  case Step::CallResult:
    return "the result" + getOwner();
  default:
    return describeRegister(pattern, step.from);
  }
}

void explainRefusal(const RulePattern &pattern, unsigned number, const Item *registers, Diagnostic &reason) {
  const Step &step = pattern.program.steps[number];
  const Node &node = pattern.rule.nodes[step.node];
  std::string subject = describeRegister(pattern, step.from);
  switch (step.code) {
  case Step::IsNamed:
  case Step::OperandOp: {
    Operation *op = asOp(registers[step.from]);
    if (step.code == Step::OperandOp)
      op = getOperandOp(op, step.index);
    reason << describeRegister(pattern, number) << " comes from "
           << (op ? "'" + op->getName().getStringRef().str() + "'" : "a block argument") << ", not from '"
           << *node.opName << "'";
    break;
  }
  case Step::DefiningOp:
    reason << subject << " is a block argument, not the result of an op";
    break;
  case Step::Is:
    if (node.type)
      reason << subject << " is " << asType(registers[step.from]) << ", not " << node.type;
    else
      reason << subject << " is " << asAttr(registers[step.from]) << ", not " << node.attribute;
    break;
  case Step::Same:
  case Step::SameRange:
    reason << subject << " is not the same as " << describeRegister(pattern, step.other);
    if (!node.name.empty())
      reason << ", which is '" << node.name << "'";
    break;
  case Step::HasCount:
  case Step::HasAtLeast:
    reason << subject << " does not have " << (step.code == Step::HasCount ? "" : "at least ") << step.index
           << (step.isOfResults ? " results" : " operands");
    break;
  case Step::First:
  case Step::Only:
    reason << "there is not exactly one in " << subject;
    break;
  case Step::User:
    reason << "no user of " << subject << " matches";
    break;
  case Step::Call:
    reason << describeRegister(pattern, number) << (node.isNegated ? " holds" : " does not hold");
    break;
  default:
    reason << describeRegister(pattern, number) << " is missing";
  }
  reason.attachNote(node.loc) << "the rule asks for that here";
}

} // namespace minir::pdll
