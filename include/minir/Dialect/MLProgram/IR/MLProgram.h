// Of the ml_program dialect, minir has the global that front ends leave in a model.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/IR/SymbolTable.h"

namespace minir::ml_program {

struct MLProgramDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "ml_program"; }
  explicit MLProgramDialect(MLIRContext *context);
};

/// `ml_program.global private mutable @seed(dense<0> : tensor<i64>) : tensor<i64>`.
struct GlobalOp : Op<GlobalOp, "ml_program.global", Extends<SymbolOpInterface>> {
  using Op::Op;
  MINIR_FIELDS((Attr, SymName, StringAttr), (Attr, Type, TypeAttr), (OptionalAttr, IsMutable, UnitAttr),
               (OptionalAttr, Value, Attribute), (OptionalAttr, SymVisibility, StringAttr));
  static ParseResult parse(OpAsmParser &parser, OperationState &state);
  void print(OpAsmPrinter &p);
  LogicalResult verify();
};

} // namespace minir::ml_program
