// --symbol-dce: marks the symbols that can be reached from outside, then erases the others.
#include "Transforms/SymbolReferences.h"
#include "minir/Support/DenseSet.h"
#include "minir/Transforms/Passes.h"

namespace minir {
namespace {

class SymbolLiveness {
public:
  explicit SymbolLiveness(Operation *root) {
    // Nested symbols are seen from the tables around their own; the top of the IR has none.
    worklist.emplace_back(root, /*isHidden=*/!root->getBlock());
    while (!worklist.empty()) {
      auto [op, isHidden] = worklist.pop_back_val();
      if (op != root)
        markReferences(op);
      scanRegions(op, isHidden);
    }
  }
  bool isDead(Operation *op) const { return isSymbol(op) && !live.contains(op); }

private:
  static bool isSymbol(Operation *op) {
    return isa<SymbolOpInterface>(op) && SymbolTable::getSymbolName(op) &&
           op->getParentOp()->hasTrait<OpTrait::SymbolTable>();
  }

  /// In a hidden table, all users of all symbols are in sight.
  void scanRegions(Operation *parent, bool isHidden) {
    for (Block &block : parent->getBlocks()) {
      for (Operation &op : block) {
        if (!isSymbol(&op)) {
          markReferences(&op);
          if (op.getNumRegions() != 0)
            scanRegions(&op, /*isHidden=*/true);
        } else if (SymbolOpInterface symbol(&op); symbol.isPublic() || (symbol.isNested() && !isHidden)) {
          markLive(symbol, isHidden);
        }
      }
    }
  }

  void markReferences(Operation *op) {
    detail::forEachReferencedSymbol(op, tables, [this](Operation *symbol) {
      // What is not live by its visibility is hidden, and so are its own symbols.
      if (isa<SymbolOpInterface>(symbol) && !SymbolOpInterface(symbol).isPublic())
        markLive(SymbolOpInterface(symbol), /*isHidden=*/true);
    });
  }

  void markLive(SymbolOpInterface symbol, bool isHidden) {
    if (live.insert(symbol).second)
      worklist.emplace_back(symbol, isHidden);
  }

  SymbolTableCollection tables;
  DenseSet<Operation *> live;
  SmallVector<std::pair<Operation *, bool>> worklist;
};

struct SymbolDCE : PassWrapper<SymbolDCE, OperationPass<>> {
  StringRef getName() const override { return "SymbolDCE"; }
  StringRef getArgument() const override { return "symbol-dce"; }
  StringRef getDescription() const override { return "Erase the symbols that no public one leads to"; }

  void runOnOperation() override {
    Operation *root = getOperation();
    if (!root->hasTrait<OpTrait::SymbolTable>()) {
      root->emitOpError("is not a symbol table, so it has no symbols to erase");
      return signalPassFailure();
    }
    SymbolLiveness liveness(root);
    root->walk<WalkOrder::PreOrder>([&](Operation *op) {
      if (op == root || !liveness.isDead(op))
        return WalkResult::advance();
      op->erase();
      ++numErased;
      return WalkResult::skip();
    });
  }

  Statistic numErased{this, "num-dce'd", "Symbols erased"};
};

} // namespace

std::unique_ptr<Pass> createSymbolDCEPass() { return std::make_unique<SymbolDCE>(); }

} // namespace minir
