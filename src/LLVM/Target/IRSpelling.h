// How types, names and constants are spelled in LLVM IR.
#pragma once

#include "minir/Support/DenseMap.h"
#include "LLVM/Target/Exporting.h"

namespace minir::LLVM {

class IRSpelling {
public:
  /// `{ ptr, [2 x i64] }`. It stays valid as long as the context.
  StringRef getText(Type type);

  /// `@name`, with quotes and escapes where it needs them.
  static void printSymbol(StringRef name, raw_ostream &os);

  /// Whether LLVM has a constant for the op's result, which its users then spell out.
  static bool isConstant(Operation *op) { return isa<ConstantOp, BlankOp, AddressOfOp>(op); }

  // These print a constant without its type, and fail after an error.
  LogicalResult printContents(Attribute value, Type type, Location loc, raw_ostream &os);
  /// The part at `position` of a value that is computed from constants alone, as in a global's region.
  LogicalResult printConstant(Value value, Type type, ArrayRef<int64_t> position, raw_ostream &os);

private:
  /// Prints the brackets and commas of a struct, array or vector, and the type of each part.
  void printParts(Type type, raw_ostream &os, function_ref<void(int64_t index, Type part)> printPart);
  void printNumbers(Numbers &numbers, Type type, raw_ostream &os);
  void printSplat(uint64_t bits, Type type, raw_ostream &os);
  LogicalResult printExpression(Operation *op, raw_ostream &os);

  DenseMap<Type, StringRef> texts;
};

} // namespace minir::LLVM
