// The variables, blocks and functions of a C file.
#include "minir/Target/C/CEmitter.h"

#include "Lowering/Lowering.h"
#include "Target/C/CEmitter.h"
#include "Target/C/CLibrary.h"
#include "Target/C/Runtime.h"
#include "minir/Dialect/EmitC/IR/EmitC.h"
#include "minir/IR/Dominance.h"
#include "minir/Support/STLExtras.h"

namespace minir::lowering {

InFlightDiagnostic CEmitter::fail() {
  if (hasFailed)
    return {};
  hasFailed = true;
  return current->emitOpError();
}

// Variables.

std::string CEmitter::spellDeclarator(Type type, const std::string &name, bool isRestrict) {
  std::string spelled = isa<ShapedType>(type) ? "" : spellType(type);
  if (spelled.empty())
    fail() << "has a value of type " << type << ", which cannot be printed as C";
  if (!StringRef(spelled).ends_with("*"))
    return spelled + " " + name;
  return spelled + (isRestrict ? "restrict " : "") + name;
}

std::string CEmitter::declare(Value value, bool isRestrict) {
  names[value] = makeName("v");
  return spellDeclarator(value.getType(), name(value), isRestrict);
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
  for (auto [number, input] : enumerate(type.getInputs())) {
    bool isRestrict = function && function.getArgAttr(number, kNoAliasAttrName);
    parameters.push_back(spellDeclarator(input, "arg" + std::to_string(number), isRestrict));
  }
  if (type.getNumResults() > 1)
    for (auto [number, result] : enumerate(type.getResults()))
      parameters.push_back(spellDeclarator(result, "*result" + std::to_string(number)));
  std::string call = name + "(" + (parameters.empty() ? "void" : join(parameters, ", ")) + ")";
  std::string prefix = function && function.getNoInlineAttr() ? "minir_no_inline " : "";
  return prefix + (function && function.isPrivate() && !function.isExternal() ? "static " : "") +
         (type.getNumResults() == 1 ? spellDeclarator(type.getResult(0), call) : "void " + call);
}

std::string CEmitter::getCallee(Operation *user, FlatSymbolRefAttr symbol) {
  return functionNames.lookup(symbols.lookupNearestSymbolFrom(user, symbol));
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
  line('\n', spellSignature(function.getFunctionType(), functionNames.lookup(function), function), " {");
  emitRegion(function.getBody());
  line('}');
}

// Control flow.

void CEmitter::emitRegion(Region &region) {
  ++depth;
  SmallVector<Block *> blocks = to_vector(reverse(getBlocksInPostOrder(region)));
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

void CEmitter::emitOp(Operation *op) {
  current = op;
  if (auto statement = dyn_cast<CStatementOpInterface>(op))
    statement.emitAsC(*this);
  else
    fail() << "cannot be printed as C";
}

FailureOr<std::string> CEmitter::emitModule(ModuleOp module) {
  attachStatementModels(module.getContext());
  emitOp(module);
  os << (text.empty() ? "" : "\n");

  SmallVector<func::FuncOp> functions;
  module.walk([&](func::FuncOp function) { functions.push_back(function); });
  functionNames = nameSymbols(SmallVector<Operation *>(functions.begin(), functions.end()), "mlir_");
  for (func::FuncOp function : functions) {
    current = function;
    line(spellSignature(function.getFunctionType(), functionNames.lookup(function), function), ';');
  }
  for (func::FuncOp function : functions)
    if (!function.isExternal())
      emitFunction(function);
  if (hasFailed)
    return failure();
  return std::move(text);
}

FailureOr<std::string> spellModule(ModuleOp module) { return CEmitter().emitModule(module); }

} // namespace minir::lowering

minir::LogicalResult minir::emitc::translateToC(ModuleOp module, raw_ostream &os) {
  FailureOr<std::string> code = lowering::spellModule(module);
  if (succeeded(code))
    os << lowering::getPrelude(*code) << *code << lowering::spellStandaloneParts(module);
  return code;
}
