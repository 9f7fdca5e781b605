// Prints the IR again, only to count the lines before each op.
#include "Trace/PrintedLines.h"

#include "IR/Print/Printer.h"
#include "minir/IR/AsmState.h"

namespace minir::detail {
namespace {

struct PrintedLineCounter final : raw_ostream, PrintOverrides {
  void write_impl(const char *data, size_t size) override { line += StringRef(data, size).count('\n'); }
  void printValue(Value, raw_ostream &) override {}
  unsigned getNumber(Block *) override { return 0; }
  void printBlock(Printer &printer, Block &block, bool printHeader, bool printTerminator) override {
    line += printHeader;
    for (Operation &op : block)
      if (printTerminator || &op != &block.back() || !op.hasTrait<IsTerminator>())
        printOp(printer, &op);
  }
  void printOp(Printer &printer, Operation *op) {
    flush();
    starts.emplace_back(op, line);
    printer.printOperation(op);
    ++line;
  }

  size_t line = 1;
  std::vector<std::pair<Operation *, size_t>> starts;
};

} // namespace

std::vector<std::pair<Operation *, size_t>> findPrintedLines(Operation *root, const OpPrintingFlags &flags,
                                                             StringRef text) {
  PrintedLineCounter counter;
  for (; text.starts_with("#") || text.starts_with("!"); text = text.split('\n').second)
    ++counter.line; // The definition of an alias.
  AsmState state(root, OpPrintingFlags(flags).elideLargeElementsAttrs());
  state.getImpl().names.overrides = &counter;
  Printer printer(counter, state.getImpl());
  counter.printOp(printer, root);
  return std::move(counter.starts);
}

} // namespace minir::detail
