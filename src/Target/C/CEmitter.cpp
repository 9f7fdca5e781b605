// Prints func, scf, branches and emitc as C.
//
// Each value is a variable that is declared where it is defined, except that a literal is spelled at its
// uses. The arguments of a block, and the results of an op with regions, are declared beforehand and assigned
// by each jump or yield. Blocks are printed with dominators first, so that C sees every declaration before
// its uses.
//
// No name from the input reaches the C, other than the letters and digits of a function's, after `mlir_`.
#include "minir/Target/C/CEmitter.h"

#include "Conversion/ToC/Spelling.h"
#include "Target/C/Runtime.h"
#include "minir/Dialect/Buffer/IR/Buffer.h"
#include "minir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/Dialect/SCF/IR/SCF.h"
#include "minir/Support/DenseSet.h"
#include "minir/Support/STLExtras.h"

#include <cctype>
#include <unordered_set>

namespace minir::lowering {
namespace {

/// The blocks that can be reached, in reverse post-order.
SmallVector<Block *> orderBlocks(Region &region) {
  SmallVector<Block *> postOrder;
  DenseSet<Block *> seen;
  SmallVector<std::pair<Block *, unsigned>> path = {{&region.front(), region.front().getNumSuccessors()}};
  while (!path.empty()) {
    auto &[block, numLeft] = path.back();
    if (numLeft == 0)
      postOrder.push_back(path.pop_back_val().first);
    else if (Block *next = block->getSuccessor(--numLeft); seen.insert(next).second)
      path.emplace_back(next, next->getNumSuccessors());
  }
  return to_vector(reverse(postOrder));
}

class CEmitter {
public:
  FailureOr<std::string> emitModule(ModuleOp module);

private:
  template <class... Parts> void line(const Parts &...parts) {
    (os.indent(2 * depth) << ... << parts) << '\n';
  }
  std::string name(Value value) const { return names.lookup(value); }
  std::string makeName(StringRef prefix) { return prefix.str() + std::to_string(numNames++); }
  std::string spellDeclarator(Type type, const std::string &name, bool isRestrict = false);
  std::string declare(Value value, bool isRestrict = false);
  void declareAll(ValueRange values);
  void shareNames(ValueRange values, ValueRange namesakes);
  void assign(ValueRange targets, ValueRange sources);
  std::string spellSignature(FunctionType type, const std::string &name, func::FuncOp function = nullptr);
  std::string getCallee(Operation *user, FlatSymbolRefAttr symbol);
  std::string fillIn(StringRef formula, ValueRange operands) const;

  void emitFunction(func::FuncOp function);
  void emitRegion(Region &region);
  void emitJump(BranchOpInterface branch, unsigned successor, bool isNested = true);
  void emitFor(scf::ForOp loop);
  void emitWhile(scf::WhileOp loop);
  void emitCall(Operation *call, const std::string &callee, ValueRange arguments);
  bool emitTerminator(Operation *op);
  bool emitStructured(Operation *op);
  void emitOp(Operation *op);

  std::string text;
  raw_string_ostream os{text};
  unsigned depth = 0, numNames = 0;
  DenseMap<Value, std::string> names;
  DenseMap<const void *, std::string>
      labels; ///< Of functions, of blocks, and of the end of an execute_region.
  SymbolTableCollection symbols;
  Operation *current = nullptr;
  bool hasFailed = false;
};

// Variables.

std::string CEmitter::spellDeclarator(Type type, const std::string &name, bool isRestrict) {
  std::string spelled = isa<ShapedType>(type) ? "" : spellType(type);
  if (spelled.empty() && !std::exchange(hasFailed, true))
    current->emitOpError() << "has a value of type " << type << ", which cannot be printed as C";
  return spelled + (!StringRef(spelled).ends_with("*") ? " " : isRestrict ? "restrict " : "") + name;
}

std::string CEmitter::declare(Value value, bool isRestrict) {
  return spellDeclarator(value.getType(), names[value] = makeName("v"), isRestrict);
}

void CEmitter::declareAll(ValueRange values) {
  for (Value value : values)
    line(declare(value), ';');
}

void CEmitter::shareNames(ValueRange values, ValueRange namesakes) {
  for (auto [value, namesake] : zip(values, namesakes))
    names[value] = name(namesake);
}

/// All at once: a source that is a variable itself is saved before any is written.
void CEmitter::assign(ValueRange targets, ValueRange sources) {
  SmallVector<std::string> assignments;
  for (auto [target, source] : zip(targets, sources)) {
    std::string value = name(source);
    if (value == name(target))
      continue;
    if (!assignments.empty() && isa<BlockArgument>(source)) {
      value = makeName("old");
      line(spellDeclarator(source.getType(), value), " = ", name(source), ';');
    }
    assignments.push_back(name(target) + " = " + value + ";");
  }
  for (const std::string &assignment : assignments)
    line(assignment);
}

std::string CEmitter::fillIn(StringRef formula, ValueRange operands) const {
  std::string filled;
  emitc::FormulaOp::forEachPart(formula, [&](StringRef plain, std::optional<size_t> operand) {
    filled += plain.str() + (operand ? name(operands[*operand]) : "");
  });
  return filled;
}

// Functions.

/// One result is returned; several are stored through pointers that follow the arguments.
std::string CEmitter::spellSignature(FunctionType type, const std::string &name, func::FuncOp function) {
  SmallVector<std::string> parameters;
  for (auto [number, input] : enumerate(type.getInputs()))
    parameters.push_back(
        spellDeclarator(input, "arg" + std::to_string(number),
                        function && function.getArgAttr(number, buffer::kUnchangingAttrName)));
  if (type.getNumResults() > 1)
    for (auto [number, result] : enumerate(type.getResults()))
      parameters.push_back(spellDeclarator(result, "*result" + std::to_string(number)));
  std::string call = name + "(" + (parameters.empty() ? "void" : join(parameters, ", ")) + ")";
  return (function && function.isPrivate() && !function.isExternal() ? "static " : "") +
         (type.getNumResults() == 1 ? spellDeclarator(type.getResult(0), call) : "void " + call);
}

std::string CEmitter::getCallee(Operation *user, FlatSymbolRefAttr symbol) {
  return labels.lookup(symbols.lookupNearestSymbolFrom(user, symbol));
}

void CEmitter::emitCall(Operation *call, const std::string &callee, ValueRange arguments) {
  auto passed = map_to_vector(arguments, [&](Value argument) { return name(argument); });
  if (call->getNumResults() == 1)
    return line(declare(call->getResult(0)), " = ", callee, '(', join(passed, ", "), ");");
  declareAll(call->getResults());
  for (Value result : call->getResults())
    passed.push_back("&" + name(result));
  line(callee, '(', join(passed, ", "), ");");
}

void CEmitter::emitFunction(func::FuncOp function) {
  current = function;
  numNames = 0;
  for (BlockArgument argument : function.getArguments())
    names[argument] = "arg" + std::to_string(argument.getArgNumber());
  line('\n', spellSignature(function.getFunctionType(), labels.lookup(function.getOperation()), function),
       " {");
  emitRegion(function.getBody());
  line('}');
}

// Control flow.

void CEmitter::emitRegion(Region &region) {
  ++depth;
  SmallVector<Block *> blocks = orderBlocks(region);
  for (Block *block : drop_begin(blocks)) {
    labels[block] = makeName("block");
    declareAll(block->getArguments());
  }
  for (Block *block : blocks) {
    if (!block->isEntryBlock())
      os.indent(2 * depth - 2) << labels.lookup(block) << ":;\n";
    for (Operation &op : *block)
      emitOp(&op);
  }
  --depth;
}

void CEmitter::emitJump(BranchOpInterface branch, unsigned successor, bool isNested) {
  Block *target = branch->getSuccessor(successor);
  depth += isNested;
  assign(target->getArguments(), OperandRange(branch.getSuccessorOperands(successor)));
  line("goto ", labels.lookup(target), ';');
  depth -= isNested;
}

/// The results are the variables that the loop carries.
void CEmitter::emitFor(scf::ForOp loop) {
  for (auto [result, init] : zip(loop->getResults(), loop.getInitArgs()))
    line(declare(result), " = ", name(init), ';');
  shareNames(loop.getRegionIterArgs(), loop->getResults());
  Type type = loop.getStep().getType();
  std::string index = names[loop.getInductionVar()] = makeName("i");
  std::string end = spellSigned(name(loop.getUpperBound()), type),
              step = spellSigned(name(loop.getStep()), type);
  line("for (int64_t ", index, " = ", spellSigned(name(loop.getLowerBound()), type), "; ", index, " < ", end,
       "; ", step == "1" ? "++" + index : index + " = minir_next(" + index + ", " + step + ", " + end + ")",
       ") {");
  if (hasOddWidth(type))
    line("  ", declare(loop.getInductionVar()), " = ", index, " & ", maskOfWidth(getWidth(type)), "u;");
  emitRegion(loop.getRegion());
  line('}');
}

void CEmitter::emitWhile(scf::WhileOp loop) {
  for (auto [argument, init] : zip(loop.getBeforeArguments(), loop.getInits()))
    line(declare(argument), " = ", name(init), ';');
  declareAll(loop->getResults());
  shareNames(loop.getAfterArguments(), loop->getResults());
  line("for (;;) {");
  emitRegion(loop.getBefore());
  emitRegion(loop.getAfter());
  line('}');
}

bool CEmitter::emitStructured(Operation *op) {
  if (auto loop = dyn_cast<scf::ForOp>(op))
    return emitFor(loop), true;
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    return emitWhile(loop), true;
  if (!isa<scf::IfOp, scf::IndexSwitchOp, scf::ExecuteRegionOp>(op))
    return false;

  declareAll(op->getResults());
  if (auto branch = dyn_cast<scf::IfOp>(op)) {
    line("if (", name(branch.getCondition()), ") {");
    emitRegion(branch.getThenRegion());
    if (branch.elseBlock()) {
      line("} else {");
      emitRegion(branch.getElseRegion());
    }
    line('}');
  } else if (auto choice = dyn_cast<scf::IndexSwitchOp>(op)) {
    line("switch (", name(choice.getArg()), ") {");
    for (auto [number, region] : enumerate(op->getRegions())) {
      line(number ? "case " + spellNumber(choice.getArg().getType(), choice.getCases()[number - 1])
                  : "default",
           ": {");
      emitRegion(region);
      line("} break;");
    }
    line('}');
  } else {
    labels[op] = makeName("done");
    line('{');
    emitRegion(op->getRegion(0));
    line('}', labels.lookup(op), ":;");
  }
  return true;
}

bool CEmitter::emitTerminator(Operation *op) {
  Operation *parent = op->getParentOp();
  if (isa<func::ReturnOp>(op)) {
    if (op->getNumOperands() == 1)
      return line("return ", name(op->getOperand(0)), ';'), true;
    for (auto [number, value] : enumerate(op->getOperands()))
      line("*result", number, " = ", name(value), ';');
    line("return;");
  } else if (auto loop = dyn_cast<scf::WhileOp>(parent); loop && isa<scf::YieldOp>(op)) {
    assign(loop.getBeforeArguments(), op->getOperands());
  } else if (isa<scf::YieldOp>(op)) {
    assign(parent->getResults(), op->getOperands());
    if (labels.contains(parent))
      line("goto ", labels.lookup(parent), ';');
  } else if (auto condition = dyn_cast<scf::ConditionOp>(op)) {
    assign(parent->getResults(), condition.getArgs());
    line("if (!", name(condition.getCondition()), ") break;");
  } else if (isa<cf::BranchOp>(op)) {
    emitJump(cast<BranchOpInterface>(op), 0, /*isNested=*/false);
  } else if (isa<cf::CondBranchOp>(op)) {
    for (unsigned successor : {0, 1}) {
      line(successor == 0 ? "if (" + name(op->getOperand(0)) + ") {" : "} else {");
      emitJump(cast<BranchOpInterface>(op), successor);
    }
    line('}');
  } else if (auto choice = dyn_cast<cf::SwitchOp>(op)) {
    // Not a switch of C's, because two cases may have one value. The first counts.
    for (unsigned successor = 1; successor < op->getNumSuccessors(); ++successor) {
      uint64_t value = choice.getCaseValuesAttr().getElementBits(successor - 1);
      line("if (", name(choice.getFlag()), " == ", spellNumber(choice.getFlag().getType(), value), ") {");
      emitJump(cast<BranchOpInterface>(op), successor);
      line('}');
    }
    emitJump(cast<BranchOpInterface>(op), 0, /*isNested=*/false);
  } else {
    return false;
  }
  return true;
}

void CEmitter::emitOp(Operation *op) {
  current = op;
  if (auto literal = dyn_cast<emitc::LiteralOp>(op)) {
    names[literal] = literal.getValue().str();
  } else if (auto formula = dyn_cast<emitc::FormulaOp>(op)) {
    std::string code = fillIn(formula.getText(), op->getOperands());
    if (op->getNumResults() == 0)
      return line(code);
    line(declare(op->getResult(0), bool(formula.getRestrictAttr())), " = ", code, ';');
  } else if (std::string formula = getOperatorFormula(op); !formula.empty()) {
    std::string code = fillIn(formula, op->getOperands());
    if (isa<emitc::ExpressionOp>(op->getParentOp()))
      names[op->getResult(0)] = "((" + spellType(op->getResult(0).getType()) + ")(" + code + "))";
    else
      line(declare(op->getResult(0)), " = ", code, ';');
  } else if (auto expression = dyn_cast<emitc::ExpressionOp>(op)) {
    for (Operation &part : expression.getBody()->without_terminator())
      emitOp(&part);
    line(declare(expression), " = ", name(expression.getBody()->back().getOperand(0)), ';');
  } else if (auto call = dyn_cast<func::CallOp>(op)) {
    emitCall(op, getCallee(op, call.getCalleeAttr()), op->getOperands());
  } else if (auto call = dyn_cast<func::CallIndirectOp>(op)) {
    emitCall(op,
             "((" + spellSignature(call.getCallee().getType(), "(*)") + ")" + name(call.getCallee()) + ")",
             call.getArgOperands());
  } else if (auto constant = dyn_cast<func::ConstantOp>(op)) {
    names[constant] = "(minir_function)" + getCallee(op, constant.getValueAttr());
  } else if (!emitStructured(op) && !emitTerminator(op) && !std::exchange(hasFailed, true)) {
    op->emitOpError("cannot be printed as C");
  }
}

FailureOr<std::string> CEmitter::emitModule(ModuleOp module) {
  SmallVector<func::FuncOp> functions;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto function = dyn_cast<func::FuncOp>(op))
      functions.push_back(function);
    else if (!isa<ModuleOp>(op))
      emitOp(op);
    return isa<ModuleOp>(op) ? WalkResult::advance() : WalkResult::skip();
  });
  os << (text.empty() ? "" : "\n");

  std::unordered_set<std::string> taken;
  for (auto [number, function] : enumerate(functions)) {
    std::string label = "mlir_";
    for (unsigned char c : function.getName())
      label += c < 128 && std::isalnum(c) ? c : '_';
    while (!taken.insert(label).second)
      label += "_" + std::to_string(number);
    current = function;
    line(spellSignature(function.getFunctionType(), labels[function.getOperation()] = label, function), ';');
  }
  for (func::FuncOp function : functions)
    if (!function.isExternal())
      emitFunction(function);
  if (hasFailed)
    return failure();
  return std::move(text);
}

} // namespace

FailureOr<std::string> spellModule(ModuleOp module) { return CEmitter().emitModule(module); }

} // namespace minir::lowering

minir::LogicalResult minir::emitc::translateToC(ModuleOp module, raw_ostream &os) {
  FailureOr<std::string> code = lowering::spellModule(module);
  if (succeeded(code))
    os << lowering::getPrelude(*code) << *code;
  return code;
}
