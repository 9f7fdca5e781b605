// The ops of the func dialect.
#include "minir/Dialect/Func/IR/FuncOps.h"

#include "minir/IR/IRMapping.h"
#include "minir/IR/OpImplementation.h"
#include "minir/IR/PatternMatch.h"
#include "minir/Transforms/InliningUtils.h"

namespace minir::func {

namespace {

struct FuncInliner final : AlwaysInlinable {
  using AlwaysInlinable::AlwaysInlinable;
  using AlwaysInlinable::handleTerminator;
  using AlwaysInlinable::isLegalToInline;

  /// A callee of several blocks returns by cf.br. That dialect is loaded if the callee's own branches are of
  /// it.
  bool isLegalToInline(Operation *call, Operation *callable, bool) const override {
    return !call->hasAttr("no_inline") && !callable->hasAttr("no_inline") &&
           (callable->getRegion(0).hasOneBlock() || call->getContext()->getLoadedDialect("cf"));
  }

  void handleTerminator(Operation *terminator, Block *after) const override {
    if (!isa<ReturnOp>(terminator))
      return;
    OpBuilder builder(terminator);
    builder.create(terminator->getLoc(), builder.getStringAttr("cf.br"), terminator->getOperands(), {}, {},
                   {after});
    terminator->erase();
  }
};

} // namespace

FuncDialect::FuncDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<FuncDialect>()) {
  addInterfaces<FuncInliner>();
  addOperations<FuncOp, ReturnOp, CallOp, CallIndirectOp, ConstantOp>();
}

Operation *FuncDialect::materializeConstant(OpBuilder &builder, Attribute value, Type type, Location loc) {
  if (!isa<FlatSymbolRefAttr>(value) || !isa<FunctionType>(type))
    return nullptr;
  return builder.create<ConstantOp>(loc, type, value);
}

FuncOp FuncOp::create(Location loc, StringRef name, FunctionType type, ArrayRef<NamedAttribute> attrs,
                      ArrayRef<DictionaryAttr> argAttrs) {
  return OpBuilder(loc.getContext()).create<FuncOp>(loc, name, type, attrs, argAttrs);
}

/// Checks the types of the operands or results of `op`, as `what` says, against those that a function asks
/// for.
static LogicalResult verifyCall(Operation *call, ValueRange arguments, FunctionType type) {
  if (arguments.size() != type.getNumInputs())
    return call->emitOpError() << "incorrect number of operands for callee: has " << arguments.size()
                               << ", but the callee takes " << type.getNumInputs();
  for (unsigned i = 0; i < type.getNumInputs(); ++i)
    if (arguments[i].getType() != type.getInput(i))
      return call->emitOpError() << "operand type mismatch: expected operand type " << type.getInput(i)
                                 << ", but provided " << arguments[i].getType() << " for operand number "
                                 << i;
  if (call->getNumResults() != type.getNumResults())
    return call->emitOpError() << "incorrect number of results for callee: has " << call->getNumResults()
                               << ", but the callee returns " << type.getNumResults();
  for (unsigned i = 0; i < type.getNumResults(); ++i)
    if (call->getResult(i).getType() != type.getResult(i))
      return call->emitOpError() << "result type mismatch at index " << i << ": has "
                                 << call->getResult(i).getType() << ", but the callee returns "
                                 << type.getResult(i);
  return success();
}

/// The type of the function that `user` refers to, or null after an error.
static FunctionType getTypeOfCallee(Operation *user, FlatSymbolRefAttr name,
                                    SymbolTableCollection &symbolTables) {
  if (auto function = symbolTables.lookupNearestSymbolFrom<FuncOp>(user, name.getValue()))
    return function.getFunctionType();
  user->emitOpError() << "'" << name.getValue() << "' does not reference a valid function";
  return {};
}

LogicalResult ReturnOp::verify() {
  auto function = cast<FuncOp>(getOperation()->getParentOp());
  ArrayRef<Type> wanted = function.getFunctionType().getResults();
  if (getNumOperands() != wanted.size())
    return emitOpError() << "has " << getNumOperands() << " operands, but enclosing function (@"
                         << function.getName() << ") returns " << wanted.size();
  for (unsigned i = 0; i < wanted.size(); ++i)
    if (Type type = getOperation()->getOperand(i).getType(); type != wanted[i])
      return emitError() << "type of return operand " << i << " (" << type
                         << ") doesn't match function result type (" << wanted[i] << ") in function @"
                         << function.getName();
  return success();
}

void CallOp::build(OpBuilder &builder, OperationState &state, FuncOp callee, ValueRange operands) {
  build(builder, state, callee.getSymName(), callee.getResultTypes(), operands);
}

void CallOp::build(OpBuilder &builder, OperationState &state, StringRef callee, TypeRange results,
                   ValueRange operands) {
  buildFields(builder, state, results, SymbolRefAttr::get(builder.getContext(), callee), operands);
}

LogicalResult CallOp::verifySymbolUses(SymbolTableCollection &symbolTables) {
  FunctionType type = getTypeOfCallee(*this, getCalleeAttr(), symbolTables);
  return type ? verifyCall(*this, getArgOperands(), type) : failure();
}

void CallIndirectOp::build(OpBuilder &builder, OperationState &state, Value callee, ValueRange operands) {
  buildFields(builder, state, cast<FunctionType>(callee.getType()).getResults(), callee, operands);
}

ParseResult CallIndirectOp::parse(OpAsmParser &parser, OperationState &result) {
  OpAsmParser::UnresolvedOperand callee;
  SmallVector<OpAsmParser::UnresolvedOperand, 4> arguments;
  FunctionType type;
  return failure(parser.parseOperand(callee) ||
                 parser.parseOperandList(arguments, AsmParser::Delimiter::Paren) ||
                 parser.parseOptionalAttrDict(result.attributes) || parser.parseColonType(type) ||
                 parser.resolveOperand(callee, type, result.operands) ||
                 parser.resolveOperands(arguments, type.getInputs(), parser.getNameLoc(), result.operands) ||
                 parser.addTypesToList(type.getResults(), result.types));
}

void CallIndirectOp::print(OpAsmPrinter &p) {
  p << ' ' << getCallee() << '(' << getCalleeOperands() << ')';
  p.printOptionalAttrDict(getOperation()->getAttrs());
  p << " : " << getCallee().getType();
}

LogicalResult CallIndirectOp::verify() {
  return verifyCall(*this, getCalleeOperands(), getCallee().getType());
}

/// call_indirect(constant @f) -> call @f
static LogicalResult callKnownFunction(CallIndirectOp op, PatternRewriter &rewriter) {
  auto constant = op.getCallee().getDefiningOp<ConstantOp>();
  if (!constant)
    return rewriter.notifyMatchFailure(op, "the callee is not a constant");
  rewriter.replaceOpWithNewOp<CallOp>(op, constant.getValue(), op.getResultTypes(), op.getCalleeOperands());
  return success();
}

void CallIndirectOp::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {
  patterns.add(callKnownFunction, "CallKnownFunction");
}

LogicalResult ConstantOp::verifySymbolUses(SymbolTableCollection &symbolTables) {
  FunctionType type = getTypeOfCallee(*this, getValueAttr(), symbolTables);
  if (type && type != getType())
    return emitOpError() << "has type " << getType() << ", but refers to a function of type " << type;
  return success(bool(type));
}

FuncOp FuncOp::clone(IRMapping &mapper) const {
  FuncOp copy = cloneWithoutRegions();
  for (BlockArgument argument : reverse(getArguments()))
    if (mapper.contains(argument))
      (void)copy.eraseArgument(argument.getArgNumber());
  getBody().cloneInto(&copy.getBody(), mapper);
  return copy;
}

} // namespace minir::func
