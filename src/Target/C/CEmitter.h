// Prints a module as C. The class knows variables, blocks and functions. Statements.cpp says how each op uses
// them.
//
// Each value is a variable that is declared where it is defined, except that a literal is spelled at its
// uses. The arguments of a block, and the results of an op with regions, are declared beforehand and assigned
// by each jump or yield. Blocks are printed with dominators first, so that C sees every declaration before
// its uses.
//
// No name from the input reaches the C, other than the letters and digits of a symbol's, after a prefix.
#pragma once

#include "Target/C/Formulas/Spelling.h"
#include "minir/Dialect/Func/IR/FuncOps.h"
#include "minir/IR/BuiltinOps.h"
#include "minir/Interfaces/ControlFlowInterfaces.h"

namespace minir::lowering {

class CEmitter {
public:
  FailureOr<std::string> emitModule(ModuleOp module);
  void emitOp(Operation *op);
  void emitRegion(Region &region);
  void emitFunction(func::FuncOp function);
  void emitJump(BranchOpInterface branch, unsigned successor, bool isNested = true);
  void emitCall(Operation *call, const std::string &callee, ValueRange arguments);
  template <class... Parts> void line(const Parts &...parts) {
    (os.indent(2 * depth) << ... << parts) << '\n';
  }
  /// Reports the current op, unless there has been an error.
  InFlightDiagnostic fail();

  std::string name(Value value) const { return names.lookup(value); }
  std::string makeName(StringRef prefix) { return prefix.str() + std::to_string(numNames++); }
  /// Names the value, and gives its declaration.
  std::string declare(Value value, bool isRestrict = false);
  void declareAll(ValueRange values);
  void shareNames(ValueRange values, ValueRange namesakes);
  void assign(ValueRange targets, ValueRange sources);
  std::string fillIn(StringRef formula, ValueRange operands) const;
  std::string spellSignature(FunctionType type, const std::string &name, func::FuncOp function = nullptr);
  std::string getCallee(Operation *user, FlatSymbolRefAttr symbol);

  DenseMap<Value, std::string> names;
  /// Of blocks, and of the end of an execute_region.
  DenseMap<const void *, std::string> labels;

private:
  std::string spellDeclarator(Type type, const std::string &name, bool isRestrict = false);

  std::string text;
  raw_string_ostream os{text};
  unsigned depth = 0, numNames = 0;
  DenseMap<Operation *, std::string> functionNames;
  SymbolTableCollection symbols;
  Operation *current = nullptr;
  bool hasFailed = false;
};

/// An op that is printed as it is. Any other must become an emitc.formula first.
struct CStatementOpInterface : OpInterface<CStatementOpInterface> {
  using OpInterface::OpInterface;
  MINIR_METHODS((void, emitAsC, CEmitter &));
};

void attachStatementModels(MLIRContext *context);

} // namespace minir::lowering
