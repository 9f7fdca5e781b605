// Of the vector dialect, minir has the op that programs print with.
#pragma once

#include "minir/IR/Builders.h"
#include "minir/Interfaces/SideEffectInterfaces.h"

namespace minir::vector {

struct VectorDialect : Dialect {
  static constexpr StringRef getDialectNamespace() { return "vector"; }
  explicit VectorDialect(MLIRContext *context);
};

/// What is printed after the value.
enum class PrintPunctuation { NewLine, NoPunctuation, Comma, Open, Close };
const EnumInfo &getEnumInfo(PrintPunctuation);
using PrintPunctuationAttr = EnumAttr<PrintPunctuation>;
/// Its text: `"\n"`, nothing, `", "`, `"( "` or `" )"`.
StringRef getPunctuationText(PrintPunctuation punctuation);

/// `vector.print %x : f32`, `vector.print %v : vector<4xi8> punctuation <comma>` or `vector.print str "a"`.
struct PrintOp : Op<PrintOp, "vector.print", MemoryEffectOpInterface> {
  using Op::Op;
  MINIR_FIELDS((OptionalOperand, Source, Type), (DefaultAttr, Punctuation, PrintPunctuationAttr),
               (OptionalAttr, StringLiteral, StringAttr, "stringLiteral"));
  static constexpr auto syntax =
      "($source^ `:` type($source))? (`str` $stringLiteral^)? (`punctuation` $punctuation^)? attr-dict";
  static void build(OpBuilder &builder, OperationState &state, StringRef text) {
    buildFields(builder, state, PrintPunctuation::NewLine, builder.getStringAttr(text));
  }
  void getEffects(SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
    effects.emplace_back(MemoryEffects::Write::get());
  }
  LogicalResult verify();
};

} // namespace minir::vector
