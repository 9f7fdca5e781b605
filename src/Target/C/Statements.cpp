// How the ops of func, scf, cf and emitc are printed as C: one function for each.
#include "Lowering/Models/Models.h"
#include "Target/C/CEmitter.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"

#include <cctype>

namespace minir::lowering {
namespace {

// Modules and functions.

void emitDeclarations(ModuleOp module, CEmitter &c) {
  for (Operation &op : *module.getBody())
    c.emitOp(&op);
}

/// Functions come after all declarations.
void skipFunction(func::FuncOp, CEmitter &) {}

void emitReturn(func::ReturnOp op, CEmitter &c) {
  if (op->getNumOperands() == 1)
    return c.line("return ", c.name(op->getOperand(0)), ';');
  for (auto [number, value] : enumerate(op->getOperands()))
    c.line("*result", number, " = ", c.name(value), ';');
  c.line("return;");
}

void emitDirectCall(func::CallOp op, CEmitter &c) {
  c.emitCall(op, c.getCallee(op, op.getCalleeAttr()), op->getOperands());
}

void emitIndirectCall(func::CallIndirectOp op, CEmitter &c) {
  std::string pointerType = c.spellSignature(op.getCallee().getType(), "(*)");
  c.emitCall(op, "((" + pointerType + ")" + c.name(op.getCallee()) + ")", op.getArgOperands());
}

void emitFunctionReference(func::ConstantOp op, CEmitter &c) {
  c.names[op] = "(minir_function)" + c.getCallee(op, op.getValueAttr());
}

// scf.

/// A plain addition is kinder to the C compiler, but only where it cannot overflow.
std::string spellAdvance(const std::string &index, const std::string &step, const std::string &end) {
  auto isSmall = [](StringRef text) {
    int32_t number = 0;
    return !text.getAsInteger(10, number);
  };
  if (step == "1")
    return "++" + index;
  return isSmall(step) && isSmall(end) ? index + " += " + step
                                       : index + " = minir_next(" + index + ", " + step + ", " + end + ")";
}

/// Whether a C compiler is likely to make a vector, or straight code, of the whole loop.
bool isShort(scf::ForOp loop, CEmitter &c) {
  constexpr int kMostLanes = 16;
  int end = 0;
  return c.names.lookup(loop.getLowerBound()) == "0" &&
         !StringRef(c.names.lookup(loop.getUpperBound())).getAsInteger(10, end) && end <= kMostLanes;
}

bool isAroundTile(scf::ForOp loop, CEmitter &c) {
  auto inner = to_vector(loop.getBody()->getOps<scf::ForOp>());
  return inner.size() == 1 && isShort(inner.front(), c) && !isShort(loop, c);
}

/// The results are the variables that the loop carries.
void emitFor(scf::ForOp loop, CEmitter &c) {
  for (auto [result, init] : zip(loop->getResults(), loop.getInitArgs()))
    c.line(c.declare(result), " = ", c.name(init), ';');
  c.shareNames(loop.getRegionIterArgs(), loop->getResults());
  Type type = loop.getStep().getType();
  std::string index = c.makeName("i"), end = spellSigned(c.name(loop.getUpperBound()), type);
  std::string step = spellSigned(c.name(loop.getStep()), type);
  c.names[loop.getInductionVar()] = index;
  if (isAroundTile(loop, c))
    c.line("minir_no_unroll");
  c.line("for (int64_t ", index, " = ", spellSigned(c.name(loop.getLowerBound()), type), "; ", index, " < ",
         end, "; ", spellAdvance(index, step, end), ") {");
  if (hasOddWidth(type))
    c.line("  ", c.declare(loop.getInductionVar()), " = ", index, " & ", maskOfWidth(getWidth(type)), "u;");
  c.emitRegion(loop.getRegion());
  c.line('}');
}

void emitWhile(scf::WhileOp loop, CEmitter &c) {
  for (auto [argument, init] : zip(loop.getBeforeArguments(), loop.getInits()))
    c.line(c.declare(argument), " = ", c.name(init), ';');
  c.declareAll(loop->getResults());
  c.shareNames(loop.getAfterArguments(), loop->getResults());
  c.line("for (;;) {");
  c.emitRegion(loop.getBefore());
  c.emitRegion(loop.getAfter());
  c.line('}');
}

void emitCondition(scf::ConditionOp op, CEmitter &c) {
  c.assign(op->getParentOp()->getResults(), op.getArgs());
  c.line("if (!", c.name(op.getCondition()), ") break;");
}

void emitIf(scf::IfOp op, CEmitter &c) {
  c.declareAll(op->getResults());
  c.line("if (", c.name(op.getCondition()), ") {");
  c.emitRegion(op.getThenRegion());
  if (op.elseBlock()) {
    c.line("} else {");
    c.emitRegion(op.getElseRegion());
  }
  c.line('}');
}

void emitIndexSwitch(scf::IndexSwitchOp op, CEmitter &c) {
  c.declareAll(op->getResults());
  c.line("switch ((int64_t)", c.name(op.getArg()), ") {");
  for (auto [number, region] : enumerate(op->getRegions())) {
    c.line(number ? "case " + spellNumber(op.getArg().getType(), op.getCases()[number - 1]) : "default",
           ": {");
    c.emitRegion(region);
    c.line("} break;");
  }
  c.line('}');
}

void emitExecuteRegion(scf::ExecuteRegionOp op, CEmitter &c) {
  c.declareAll(op->getResults());
  std::string end = c.makeName("done");
  c.labels[op.getOperation()] = end;
  c.line('{');
  c.emitRegion(op.getRegion());
  c.line('}', end, ":;");
}

void emitYield(scf::YieldOp op, CEmitter &c) {
  Operation *parent = op->getParentOp();
  if (auto loop = dyn_cast<scf::WhileOp>(parent))
    return c.assign(loop.getBeforeArguments(), op->getOperands());
  c.assign(parent->getResults(), op->getOperands());
  if (c.labels.contains(parent))
    c.line("goto ", c.labels.lookup(parent), ';');
}

// cf.

void emitBranch(cf::BranchOp op, CEmitter &c) { c.emitJump(op, 0, /*isNested=*/false); }

void emitCondBranch(cf::CondBranchOp op, CEmitter &c) {
  c.line("if (", c.name(op.getCondition()), ") {");
  c.emitJump(op, 0);
  c.line("} else {");
  c.emitJump(op, 1);
  c.line('}');
}

/// Not a switch of C's, because two cases may have one value. The first counts.
void emitSwitch(cf::SwitchOp op, CEmitter &c) {
  for (unsigned successor = 1; successor < op->getNumSuccessors(); ++successor) {
    uint64_t value = op.getCaseValuesAttr().getElementBits(successor - 1);
    c.line("if (", c.name(op.getFlag()), " == ", spellNumber(op.getFlag().getType(), value), ") {");
    c.emitJump(op, successor);
    c.line('}');
  }
  c.emitJump(op, 0, /*isNested=*/false);
}

// emitc.

/// Whether no operator around `text` could tear it apart: a name or a number, perhaps in parentheses.
bool isOneOperand(StringRef text) {
  auto isPlain = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '.'; };
  if (text.starts_with("(") && text.ends_with(")"))
    return text.drop_front().drop_back().find_first_of("()") == StringRef::npos;
  return all_of(text, isPlain);
}

void emitLiteral(emitc::LiteralOp op, CEmitter &c) {
  c.names[op] = isOneOperand(op.getValue()) ? op.getValue().str() : "(" + op.getValue().str() + ")";
}

void emitFormula(emitc::FormulaOp op, CEmitter &c) {
  std::string code = c.fillIn(op.getText(), op->getOperands());
  if (op->getNumResults() == 0)
    return c.line(code);
  c.line(c.declare(op->getResult(0), bool(op.getRestrictAttr())), " = ", code, ';');
}

/// Gives the op's result a variable, or inside an emitc.expression leaves the code for its user.
void define(Operation *op, const std::string &code, CEmitter &c) {
  if (op->getNumResults() == 0)
    c.line(code, ';');
  else if (op->getNumResults() > 1)
    c.fail() << "has several results, which cannot be printed as C";
  else if (isa<emitc::ExpressionOp>(op->getParentOp()))
    c.names[op->getResult(0)] = "((" + spellType(op->getResult(0).getType()) + ")(" + code + "))";
  else
    c.line(c.declare(op->getResult(0)), " = ", code, ';');
}

/// The text of a literal need not have the type that the IR gives it.
std::string spellTypedOperand(Operation *op, unsigned number, CEmitter &c) {
  Value operand = op->getOperand(number);
  if (isHalf(operand.getType()) || isHalf(op->getResult(0).getType()))
    c.fail() << "cannot be printed as C, whose operators would work on the bits of the number";
  bool needsCast = operand.getDefiningOp<emitc::LiteralOp>() && isCNumber(operand.getType());
  return (needsCast ? "(" + spellType(operand.getType()) + ")" : "") + c.name(operand);
}

void emitOperator(Operation *op, StringRef spelling, CEmitter &c) {
  std::string first = spellTypedOperand(op, 0, c);
  if (op->getNumOperands() == 1)
    return define(op, spelling.str() + first, c);
  // C would compute with two uint16_t as ints, which may overflow.
  bool mayOverflow =
      op->getOperand(0).getType().isUnsignedInteger(16) && (spelling == "*" || spelling == "<<");
  define(op,
         (mayOverflow ? "(unsigned)" : "") + first + " " + spelling.str() + " " + spellTypedOperand(op, 1, c),
         c);
}

#define EMITC_OPERATOR(Class, name, Family, spelling, ...)                                                   \
  void emit##Class(emitc::Class op, CEmitter &c) { emitOperator(op, spelling, c); }
#include "minir/Dialect/EmitC/IR/EmitCOps.def"

void emitComparison(emitc::CmpOp op, CEmitter &c) {
  constexpr StringRef kComparisons[] = {"==", "!=", "<", "<=", ">", ">="};
  if (op.getPredicate() == emitc::CmpPredicate::three_way)
    c.fail() << "cannot be printed as C, which has no <=>";
  else
    emitOperator(op, kComparisons[int(op.getPredicate())], c);
}

void emitCast(emitc::CastOp op, CEmitter &c) { emitOperator(op, "(" + spellType(op.getType()) + ")", c); }

void emitConditional(emitc::ConditionalOp op, CEmitter &c) {
  define(op, c.fillIn("$0 ? $1 : $2", op->getOperands()), c);
}

std::string spellAttribute(Attribute attribute, CEmitter &c) {
  auto typed = dyn_cast<TypedAttr>(attribute);
  if (auto real = dyn_cast<FloatAttr>(attribute); real && isCNumber(typed.getType()))
    return spellNumber(real.getType(), real.getBits());
  if (auto integer = dyn_cast<IntegerAttr>(attribute); integer && isCNumber(typed.getType()))
    return "(" + spellType(integer.getType()) + ")" +
           spellNumber(integer.getType(), integer.getValue().getZExtValue());
  if (auto opaque = dyn_cast<emitc::OpaqueAttr>(attribute))
    return opaque.getValue().str();
  if (auto type = dyn_cast<TypeAttr>(attribute); type && !spellType(type.getValue()).empty())
    return spellType(type.getValue());
  c.fail() << "has the attribute " << attribute << ", which cannot be printed as C";
  return "";
}

void emitConstant(emitc::ConstantOp op, CEmitter &c) { define(op, spellAttribute(op.getValue(), c), c); }

void emitOpaqueCall(emitc::CallOpaqueOp op, CEmitter &c) {
  if (op.getTemplateArgsAttr())
    c.fail() << "cannot be printed as C, which has no templates";
  auto passed = map_to_vector(op->getOperands(), [&](Value operand) { return c.name(operand); });
  if (ArrayAttr args = op.getArgsAttr()) {
    passed = map_to_vector(args, [&](Attribute arg) {
      auto number = dyn_cast<IntegerAttr>(arg);
      return number && number.getType().isIndex() ? c.name(op->getOperand(number.getInt()))
                                                  : spellAttribute(arg, c);
    });
  }
  define(op, op.getCallee().str() + "(" + join(passed, ", ") + ")", c);
}

void emitExpression(emitc::ExpressionOp op, CEmitter &c) {
  for (Operation &part : *op.getBody())
    c.emitOp(&part);
}

void emitExpressionResult(emitc::YieldOp op, CEmitter &c) {
  define(op->getParentOp(), c.name(op->getOperand(0)), c);
}

template <auto Emit> struct StatementModel : OpState {
  using OpState::OpState;
  void emitAsC(CEmitter &c) { Emit(OpOf<Emit>(getOperation()), c); }
};

template <auto... Functions> void attachStatements(MLIRContext *context) {
  (attachModel<CStatementOpInterface, OpOf<Functions>, StatementModel<Functions>>(context), ...);
}

} // namespace

void attachStatementModels(MLIRContext *context) {
  attachStatements<emitDeclarations, skipFunction, emitReturn, emitDirectCall, emitIndirectCall,
                   emitFunctionReference, emitFor, emitWhile, emitCondition, emitIf, emitIndexSwitch,
                   emitExecuteRegion, emitYield, emitBranch, emitCondBranch, emitSwitch, emitLiteral,
                   emitFormula, emitComparison, emitCast, emitConditional, emitConstant, emitOpaqueCall,
                   emitExpression, emitExpressionResult>(context);
#define EMITC_OPERATOR(Class, ...) attachStatements<emit##Class>(context);
#include "minir/Dialect/EmitC/IR/EmitCOps.def"
}

} // namespace minir::lowering
