// The text of a function op, for one that writes its own `parse` and `print` as MLIR's tutorials do. An op
// that extends FunctionOpInterface inherits both, and needs none of this.
#pragma once

#include "minir/IR/OpImplementation.h"
#include "minir/Interfaces/FunctionInterfaces.h"

namespace minir::function_interface_impl {

/// Whether the parameters end in `...`.
class VariadicFlag {
public:
  explicit VariadicFlag(bool variadic) : variadic(variadic) {}
  bool isVariadic() const { return variadic; }

private:
  bool variadic;
};

/// Makes the function's type from those of its parameters and results. Null, with a reason, if there is none.
using FuncTypeBuilder =
    function_ref<Type(Builder &, ArrayRef<Type>, ArrayRef<Type>, VariadicFlag, std::string &)>;

/// The attributes must have their usual names: function_type, arg_attrs and res_attrs.
ParseResult parseFunctionOp(OpAsmParser &parser, OperationState &result, bool allowVariadic,
                            StringAttr typeAttrName, FuncTypeBuilder buildType, StringAttr argAttrsName,
                            StringAttr resAttrsName);
void printFunctionOp(OpAsmPrinter &p, FunctionOpInterface op, bool isVariadic, StringRef typeAttrName,
                     StringAttr argAttrsName, StringAttr resAttrsName);

} // namespace minir::function_interface_impl
