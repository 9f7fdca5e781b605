// vector.print.
#include "minir/Dialect/Vector/IR/VectorOps.h"

#include "minir/Transforms/InliningUtils.h"

namespace minir::vector {

VectorDialect::VectorDialect(MLIRContext *context)
    : Dialect(getDialectNamespace(), context, TypeID::get<VectorDialect>()) {
  addInterfaces<AlwaysInlinable>();
  addEnums<PrintPunctuation>();
  addOperations<PrintOp>();
  setLacking(
      "bitcast broadcast compressstore constant_mask contract create_mask deinterleave expandload extract "
      "extract_strided_slice extractelement flat_transpose fma from_elements gather insert "
      "insert_strided_slice insertelement interleave load mask maskedload maskedstore matrix_multiply "
      "multi_reduction outerproduct reduction scalable.extract scalable.insert scan scatter shape_cast "
      "shuffle splat step store to_elements transfer_read transfer_write transpose type_cast vscale yield "
      "#iterator_type #kind");
}

const EnumInfo &getEnumInfo(PrintPunctuation) {
  static constexpr EnumCase cases[] = {
      {"newline", 0}, {"no_punctuation", 1}, {"comma", 2}, {"open", 3}, {"close", 4}};
  static const EnumInfo info = {"vector", "punctuation", cases};
  return info;
}

StringRef getPunctuationText(PrintPunctuation punctuation) {
  static constexpr StringRef texts[] = {"\n", "", ", ", "( ", " )"};
  return texts[int(punctuation)];
}

LogicalResult PrintOp::verify() {
  if (getStringLiteral() && (getSource() || getPunctuation() != PrintPunctuation::NewLine))
    return emitOpError("prints a string without a value or punctuation");
  if (getSource() && !getSource().getType().isIntOrIndexOrFloat() && !isa<VectorType>(getSource().getType()))
    return emitOpError() << "prints numbers and vectors, not " << getSource().getType();
  return success();
}

} // namespace minir::vector
