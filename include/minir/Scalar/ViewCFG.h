// Showing a function's control flow, and what analyses know about its blocks.
//
// To show an analysis of your own, give it a name. Then `--print-NAME` prints it as text, and
// `--view-cfg=facts=NAME` sets it beside the blocks:
//
//   registerBlockFacts("sizes", "the number of ops", [](Operation *function) -> BlockFacts {
//     return [](Block *block, BlockNames &, raw_ostream &os) { os << block->getOperations().size() << "
//     ops\n"; };
//   });
#pragma once

#include "minir/IR/AsmState.h"
#include "minir/Pass/Pass.h"
#include "minir/Support/DenseMap.h"

#include <functional>

namespace minir {

/// The names that the values and blocks of a function have in its text.
class BlockNames {
public:
  explicit BlockNames(Operation *function);
  std::string get(Value value);
  std::string get(Block *block) const { return "^bb" + std::to_string(numbers.lookup(block)); }
  /// Values in the order of their definitions, parted by spaces.
  std::string join(SmallVector<Value> values);
  AsmState &getState() { return state; }

private:
  AsmState state;
  DenseMap<Block *, unsigned> numbers;
  DenseMap<Value, unsigned> positions;
};

/// Prints whole lines about a block.
using BlockFacts = std::function<void(Block *, BlockNames &, raw_ostream &)>;
/// Analyses one function. It gives null after an error.
using BlockAnalysis = BlockFacts (*)(Operation *function);
/// Call it before any pass runs, as registerPass.
MINIR_OWN void registerBlockFacts(StringRef name, StringRef description, BlockAnalysis analysis);

enum class CFGView { ControlFlow, Dominators, PostDominators };
/// Prints one Graphviz graph, with a cluster for each function in `root`. Beside each block
/// stands what `analyses` say.
MINIR_OWN LogicalResult printCFG(Operation *root, raw_ostream &os, CFGView view = CFGView::ControlFlow,
                                 ArrayRef<BlockAnalysis> analyses = {});
/// Prints what the analysis says of each block of each function, nested ones too.
MINIR_OWN LogicalResult printBlockFacts(Operation *root, raw_ostream &os, BlockAnalysis analysis);

/// `--view-cfg`.
MINIR_OWN std::unique_ptr<Pass> createViewCFGPass(raw_ostream &os = errs());

} // namespace minir
