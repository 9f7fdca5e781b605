// From the tree to the toy dialect. Functions are generic: only literals and declared variables have a shape.
#include "minir/IR/Verifier.h"
#include "toy/Compiler.h"
#include "toy/Dialect.h"

namespace toy {
namespace {

class IRGenerator {
public:
  IRGenerator(ModuleOp module)
      : module(module), builder(module.getContext()),
        anyShape(UnrankedTensorType::get(builder.getF64Type())) {}
  LogicalResult define(const Definition &definition);

private:
  LogicalResult declare(const Node &node, Value value);
  /// Null for a node that has no value.
  FailureOr<Value> generate(const Node &node);
  FailureOr<Value> generateCall(const Node &node, ValueRange arguments);

  ModuleOp module;
  OpBuilder builder;
  Type anyShape;
  DenseMap<StringRef, FuncOp> functions;
  DenseMap<StringRef, Value> variables;
};

LogicalResult IRGenerator::define(const Definition &definition) {
  if (functions.contains(definition.name) || definition.name == "print" || definition.name == "transpose")
    return emitError(definition.loc) << "there is already a function '" << definition.name << "'";
  SmallVector<Type> inputs(definition.parameters.size(), anyShape);
  builder.setInsertionPointToEnd(module.getBody());
  auto function =
      builder.create<FuncOp>(definition.loc, definition.name, builder.getFunctionType(inputs, {}));
  if (definition.name != "main")
    function.setPrivate();

  Block *body = function.addEntryBlock();
  builder.setInsertionPointToEnd(body);
  variables = {};
  for (BlockArgument argument : body->getArguments())
    if (failed(declare(definition.parameters[argument.getArgNumber()], argument)))
      return failure();
  for (const Node &statement : definition.body) {
    if (failed(generate(statement)))
      return failure();
    if (statement.kind == Node::Return)
      break;
  }

  if (body->empty() || !isa<ReturnOp>(body->back()))
    builder.create<ReturnOp>(definition.loc);
  else if (body->back().getNumOperands() != 0)
    function.setType(builder.getFunctionType(inputs, anyShape));
  functions[definition.name] = function;
  return success();
}

LogicalResult IRGenerator::declare(const Node &node, Value value) {
  if (!variables.try_emplace(node.name, value).second)
    return emitError(node.loc) << "there is already a variable '" << node.name << "'";
  return success();
}

FailureOr<Value> IRGenerator::generate(const Node &node) {
  SmallVector<Value, 2> operands;
  for (const Node &child : node.children) {
    FailureOr<Value> operand = generate(child);
    if (failed(operand))
      return failure();
    if (!*operand)
      return emitError(child.loc) << "'" << child.name << "' returns no value";
    operands.push_back(*operand);
  }

  auto type = RankedTensorType::get(node.shape, builder.getF64Type());
  switch (node.kind) {
  case Node::Literal:
    return builder.create<ConstantOp>(node.loc, DenseElementsAttr::get(type, ArrayRef<double>(node.values)))
        .getResult();
  case Node::Variable:
    if (Value value = variables.lookup(node.name))
      return value;
    return emitError(node.loc) << "unknown variable '" << node.name << "'";
  case Node::Binary:
    if (node.name == "+")
      return builder.create<AddOp>(node.loc, anyShape, operands).getResult();
    if (node.name == "*")
      return builder.create<MulOp>(node.loc, anyShape, operands).getResult();
    return emitError(node.loc) << "Toy has no operator '" << node.name << "'";
  case Node::Call:
  case Node::Print:
    return generateCall(node, operands);
  case Node::Declaration:
    if (!type.tryGetNumElements())
      return emitError(node.loc, "this shape has too many elements");
    if (!node.shape.empty())
      operands[0] = builder.create<ReshapeOp>(node.loc, type, operands[0]);
    if (failed(declare(node, operands[0])))
      return failure();
    break;
  case Node::Return:
    builder.create<ReturnOp>(node.loc, operands);
    break;
  }
  return Value();
}

FailureOr<Value> IRGenerator::generateCall(const Node &node, ValueRange arguments) {
  FuncOp callee = functions.lookup(node.name);
  if (!callee && node.name != "print" && node.name != "transpose")
    return emitError(node.loc) << "no function '" << node.name << "' is defined before this one";
  if (size_t expected = callee ? callee.getNumArguments() : 1; arguments.size() != expected)
    return emitError(node.loc) << "'" << node.name << "' takes " << expected
                               << (expected == 1 ? " argument" : " arguments") << ", not "
                               << arguments.size();
  Operation *op;
  if (callee)
    op = builder.create<GenericCallOp>(node.loc, callee.getResultTypes(), node.name, arguments);
  else if (node.name == "print")
    op = builder.create<PrintOp>(node.loc, arguments);
  else
    op = builder.create<TransposeOp>(node.loc, anyShape, arguments);
  return op->getNumResults() == 0 ? Value() : Value(op->getResult(0));
}

} // namespace

OwningOpRef<ModuleOp> generateIR(const Program &program, MLIRContext &context) {
  context.loadDialect<ToyDialect>();
  OwningOpRef<ModuleOp> module(ModuleOp::create(UnknownLoc::get(&context)));
  IRGenerator generator(*module);
  for (const Definition &definition : program)
    if (failed(generator.define(definition)))
      return {};
  if (failed(verify(*module)))
    return {};
  return module;
}

} // namespace toy
