// The printer behind AsmPrinter and OpAsmPrinter. Its output is byte for byte that of mlir-opt.
//
// Types and small attributes are spelled once per printing and then copied, since a model uses few of them
// very often.
#pragma once

#include "IR/Print/Aliases.h"
#include "IR/Print/ValueNames.h"
#include "Support/FloatText.h"
#include "minir/IR/OpImplementation.h"
#include "minir/IR/OpPrintingFlags.h"

namespace minir::detail {

/// The attribute in which an unregistered op keeps its `<{properties}>`. No attribute in the text has this
/// name.
inline constexpr StringRef kUnregisteredProperties = "";

/// What the printers of one piece of IR share.
struct PrintState {
  explicit PrintState(const OpPrintingFlags &flags = {}) : flags(flags) {}

  OpPrintingFlags flags;
  ValueNames names;
  Aliases aliases;
  Arena arena;
  DenseMap<const Storage *, StringRef> spellings;
  /// Numbers in the order of first printing.
  DenseMap<const Storage *, unsigned> distinctIds, resourceIds;
};

class Printer final : public OpAsmPrinter {
public:
  /// What to do about the `: type` of an attribute. The default types are i64 and f64.
  enum class TypeSuffix { Print, PrintUnlessDefault, Omit };

  Printer(raw_ostream &os, PrintState &state) : OpAsmPrinter(os), state(state) {}
  static Printer &of(AsmPrinter &printer) { return static_cast<Printer &>(printer); }

  // `print` uses an alias or a remembered spelling if there is one; `spell` writes the thing itself out.
  void print(Attribute attr, TypeSuffix suffix);
  void spell(Attribute attr, TypeSuffix suffix = TypeSuffix::Print);
  void spell(Type type);
  void spell(const Storage *typeOrAttr);
  void printRemembered(const Storage *typeOrAttr);
  void printAndRemember(const Storage *typeOrAttr);
  void spellElements(ElementsAttr attr);
  void spellArrayElements(DenseArrayAttr attr);
  void spellLocation(LocationAttr loc);
  void printLocation(Location loc);
  void printNamedAttribute(NamedAttribute attr);
  void printDialectSymbol(char prefix, StringRef dialect, StringRef body);
  void printOfDialect(const Storage *typeOrAttr);
  /// Prints a dialect's type or attribute without its name. False if it has no such form.
  bool printShortForm(const Storage *typeOrAttr);
  void printSize(int64_t size);

  void printOperation(Operation *op);
  void printAfterResults(Operation *op);
  void printOpName(Operation *op);
  void printWithSyntax(Operation *op);
  void collectAliasesOfGenericOp(Operation *op);
  void printBlock(Block &block, bool printHeader = true, bool printTerminator = true);
  void printBlockLabel(Block &block);
  void printBlockHeader(Block &block);

  template <class Range, class Fn> void printList(const Range &range, Fn printItem) {
    bool first = true;
    for (auto &&item : range) {
      if (!first)
        os << ", ";
      first = false;
      printItem(item);
    }
  }

  PrintState &state;
  unsigned indent = 0;
  /// Ops of this dialect are printed without its name.
  StringRef defaultDialect = "builtin";
};

inline bool isLetter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }
inline bool isWordCharacter(char c) {
  return isLetter(c) || (c >= '0' && c <= '9') || c == '_' || c == '$' || c == '.';
}
/// Two upper-case digits for each byte.
void printHex(ArrayRef<char> bytes, raw_ostream &os);

} // namespace minir::detail
