// Describes one op for a trace, without the ops in it:
//
//   {"name": "scf.for", "text": ["%3 = scf.for ... {\n", {"block": 7}, "}"],
//    "uses": ["%1"], "results": [["%3", "f32"]], "arguments": [["%arg2", "index"]], "blocks": [7]}
//
// If "text" leaves out a large constant, "wholeText" has it, until those have taken 16 MB.
//
// A value keeps one name for life, and shares it with no other. So a rewrite changes the text of the ops that
// it touches and of no others, where the printer would renumber the rest of the function.
#pragma once

#include "IR/Print/Printer.h"
#include "Trace/SourceText.h"
#include "minir/Support/DenseSet.h"

namespace minir::detail {

class OpDescriber final : private PrintOverrides {
public:
  /// The values in `root` keep their names from `source`, where no other has taken those first.
  OpDescriber(Operation *root, const SourceText &source);

  /// Names the results and block arguments of `op`, as it suggests if `isValid`.
  void nameValuesOf(Operation *op, bool isValid);
  /// Only a valid op may use its own syntax.
  std::string describe(Operation *op, bool isValid);
  /// To be called when a value is destroyed, since its address will be reused.
  void forget(Value value) { names.erase(value); }
  /// Empty for a value that has not been described yet.
  StringRef findName(Value value) const { return names.lookup(value); }
  unsigned getBlockId(Block *block) { return blockIds.try_emplace(block, blockIds.size() + 1).first->second; }

private:
  StringRef getName(Value value, StringRef stem = "");
  void printValue(Value value, raw_ostream &os) override { os << getName(value); }
  unsigned getNumber(Block *block) override;
  void printBlock(Printer &printer, Block &block, bool printHeader, bool printTerminator) override;
  std::string describeText(Operation *op, bool isValid, PrintState &printState);
  void describeValues(ValueRange values, raw_ostream &os);

  PrintState state, wholeState;
  int64_t roomForWholeTexts = 16 << 20;
  DenseMap<Value, StringRef> names;
  DenseSet<StringRef> takenNames;
  DenseMap<StringRef, unsigned> nextSuffixes; ///< By stem.
  DenseMap<Block *, unsigned> blockIds, blockLabels;
  /// Of the op being described: the JSON of its text so far, and its text since the last block.
  std::string json, text;
};

} // namespace minir::detail
