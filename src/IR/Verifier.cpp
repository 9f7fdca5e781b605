// The verifier: one pass over the IR that checks each op, the shape of each block, and each use of a value.
#include "minir/IR/Verifier.h"

#include "IR/FieldChecks.h"
#include "IR/LocalVerifier.h"
#include "IR/OpNameHints.h"
#include "minir/IR/Dominance.h"
#include "minir/IR/SymbolTable.h"

namespace minir {
namespace {

/// Checks the counts and types of an op's fields.
///
/// Short cut: a program repeats itself, so most ops have the types and attributes of the last op of their
/// kind, which has passed. Without that, verifying a long function of scalar ops takes twice the
/// instructions.
class CheckedSignatures {
public:
  LogicalResult check(Operation *op) {
    Operation *&last = lastOfKind[op->getInfo().id % kNumEntries];
    if (last && detail::haveSameSignature(op, last))
      return success();
    if (failed(detail::checkFields(op)) || failed(detail::checkTypeTraits(op)))
      return failure();
    last = op;
    return success();
  }

private:
  /// Any number is right. Two kinds that share an entry only put each other out.
  static constexpr size_t kNumEntries = 64;
  Operation *lastOfKind[kNumEntries] = {};
};

class Verifier {
public:
  Verifier(bool recursive, bool isLocal) : recursive(recursive), isLocal(isLocal) {}
  LogicalResult verifyOp(Operation *op);

  /// A fault of the op itself explains more than a use that it does not dominate, so those are reported last.
  LogicalResult reportBadUse();

private:
  LogicalResult verifyOwnParts(Operation *op);
  LogicalResult verifyRegions(Operation *op);
  LogicalResult verifyBlock(Block &block, bool needsTerminator);
  LogicalResult verifySymbolTable(Operation *op, size_t firstUser);
  void checkUse(OpOperand &use);

  bool recursive, isLocal;
  unsigned depth = 0;
  /// The innermost op around the current one that is isolated from above, if the verifier has entered one.
  Operation *isolatedOp = nullptr;
  bool inReachableBlock = true;
  DominanceInfo dominance;
  CheckedSignatures signatures;
  OpOperand *badUse = nullptr;
  Operation *isolationBroken = nullptr;
  /// The ops that refer to symbols, waiting for the end of the nearest symbol table.
  SmallVector<Operation *, 0> symbolUsers;
};

/// The checks that may rely on the ops in the regions being valid.
static LogicalResult runRegionHooks(Operation *op) {
  const OpInfo &info = op->getInfo();
  if (info.verifyRegions && failed(info.verifyRegions(op)))
    return failure();
  for (auto *verifyTrait : info.regionTraitVerifiers)
    if (failed(verifyTrait(op)))
      return failure();
  return success();
}

LogicalResult Verifier::verifyOp(Operation *op) {
  if (failed(verifyOwnParts(op)))
    return failure();
  const OpInfo &info = op->getInfo();
  if (info.verifySymbolUses)
    symbolUsers.push_back(op);
  if (op->getNumRegions() == 0)
    return runRegionHooks(op);

  constexpr unsigned kLocalDepth = 2;
  if (isLocal && depth == kLocalDepth)
    return success();
  size_t firstUser = symbolUsers.size();
  if (failed(verifyRegions(op)) || failed(runRegionHooks(op)))
    return failure();
  return op->hasTrait<OpTrait::SymbolTable>() ? verifySymbolTable(op, firstUser) : success();
}

static LogicalResult verifyUnregisteredOp(Operation *op) {
  Dialect *dialect = op->getInfo().dialect;
  StringRef mnemonic = op->getName().stripDialect();
  if (dialect && dialect->allowsUnknownOperations())
    return success();
  bool existsElsewhere = !dialect || dialect->lacks(mnemonic);
  if (existsElsewhere && op->getContext()->allowsUnregisteredDialects())
    return success();

  InFlightDiagnostic error = op->emitError() << "unregistered operation '" << op->getName() << "'";
  if (!dialect)
    return error << ": its dialect is not loaded";
  if (existsElsewhere)
    return error << ": MLIR has it and minir does not; --allow-unregistered-dialect keeps it as it is";
  return error << " in a dialect that has no such op"
               << detail::hintAtOpName(op->getName().getStringRef(), op->getContext());
}

LogicalResult Verifier::verifyOwnParts(Operation *op) {
  for (OpOperand &use : op->getOpOperands()) {
    if (!use.get())
      return op->emitOpError() << "has no value for operand #" << use.getOperandNumber();
    if (op->getBlock())
      checkUse(use);
  }
  for (Block *successor : op->getSuccessors())
    if (!successor || successor->getParent() != op->getParentRegion())
      return op->emitError("branching to a block of a different region");

  const OpInfo &info = op->getInfo();
  if (!info.registered)
    return verifyUnregisteredOp(op);
  if (failed(signatures.check(op)))
    return failure();
  if (failed(detail::checkTraits(op)) || (info.verify && failed(info.verify(op))))
    return failure();
  if (!info.inferResultType)
    return success();
  Type inferred = info.inferResultType(info, op->getOperands(), op->getAttrSlots().data());
  if (!inferred)
    return op->emitOpError("has no result type for these operands and attributes");
  if (op->getResultTypes() != TypeRange(inferred))
    return op->emitOpError() << "result type must be " << inferred << ", but is " << op->getResultTypes();
  return success();
}

void Verifier::checkUse(OpOperand &use) {
  Operation *user = use.getOwner();
  Value value = use.get();
  Operation *definition = value.getDefiningOp();
  Block *home = definition ? definition->getBlock() : value.getParentBlock();
  if (badUse || (home == user->getBlock() && (!definition || definition->isBeforeInBlock(user))))
    return;
  if (!home || !home->getParent() || (isolatedOp && !isolatedOp->isAncestor(home->getParentOp()))) {
    badUse = &use;
    isolationBroken = isolatedOp;
    return;
  }
  bool needsDominance =
      inReachableBlock && (!isLocal || home == user->getBlock() || home->getParent()->hasOneBlock());
  if (needsDominance && dominance.properlyDominates(value, user))
    return;
  // Order does not matter in a block that cannot be reached. One that the verifier has not entered may be
  // such.
  Block *around = home->getParent()->findAncestorBlockInRegion(*user->getBlock());
  if (!around || (needsDominance && dominance.isReachableFromEntry(around)))
    badUse = &use;
}

LogicalResult Verifier::reportBadUse() {
  if (!badUse)
    return success();
  Operation *user = badUse->getOwner();
  if (isolationBroken) {
    InFlightDiagnostic error = user->emitOpError("using value defined outside the region");
    error.attachNote(isolationBroken->getLoc()) << "this op is isolated from above";
    return error;
  }
  InFlightDiagnostic error = user->emitError();
  error << "operand #" << badUse->getOperandNumber() << " does not dominate this use";
  error.attachNote(badUse->get().getLoc()) << "operand defined here";
  return error;
}

LogicalResult Verifier::verifyRegions(Operation *op) {
  if (depth == kMaxRegionDepth)
    return op->emitError() << "regions nest more than " << kMaxRegionDepth << " deep";
  ++depth;
  Operation *outerIsolatedOp = isolatedOp;
  bool outerReachable = inReachableBlock;
  if (op->hasTrait<IsIsolatedFromAbove>())
    isolatedOp = op;

  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    if (!region.front().hasNoPredecessors())
      return op->emitError("entry block of region may not have predecessors");
    if (op->hasTrait<HasOnlyGraphRegion>() && !region.hasOneBlock())
      return op->emitOpError() << "expects graph region #" << region.getRegionNumber()
                               << " to have 0 or 1 blocks";
    for (Block &block : region) {
      inReachableBlock = isLocal || dominance.isReachableFromEntry(&block);
      if (failed(verifyBlock(block, !region.hasOneBlock() || !op->mightHaveTrait<NoTerminator>())))
        return failure();
    }
  }
  isolatedOp = outerIsolatedOp;
  inReachableBlock = outerReachable;
  --depth;
  return success();
}

LogicalResult Verifier::verifyBlock(Block &block, bool needsTerminator) {
  if (block.empty() && needsTerminator)
    return block.getParentOp()->emitError("empty block: expected at least a terminator");
  for (Operation &op : block) {
    if (op.hasSuccessors() && &op != &block.back())
      return op.emitError("an operation with successors must terminate its block");
    if ((recursive || !op.hasTrait<IsIsolatedFromAbove>()) && failed(verifyOp(&op)))
      return failure();
  }
  if (needsTerminator && !block.mightHaveTerminator())
    return block.back().emitError() << "block with no terminator: it ends with '" << block.back().getName()
                                    << "'";
  return success();
}

LogicalResult Verifier::verifySymbolTable(Operation *op, size_t firstUser) {
  if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock())
    return op->emitOpError("is a symbol table, so it must have one region with one block");
  SymbolTableCollection tables;
  tables.lookThroughUnknownOps(); // A call in `gpu.launch`, say, is valid although minir lacks that op.
  SymbolTable &table = tables.getSymbolTable(op);
  for (Operation &symbol : op->getRegion(0).front()) {
    StringAttr name = SymbolTable::getSymbolName(&symbol);
    if (Operation *first = name ? table.lookup(name) : &symbol; first != &symbol) {
      InFlightDiagnostic error = symbol.emitError()
                                 << "redefinition of symbol named '" << name.getValue() << "'";
      error.attachNote(first->getLoc()) << "see the existing symbol definition here";
      return error;
    }
  }
  for (Operation *user : ArrayRef<Operation *>(symbolUsers).drop_front(firstUser))
    if (failed(user->getInfo().verifySymbolUses(user, tables)))
      return failure();
  symbolUsers.truncate(firstUser);
  return success();
}

} // namespace

LogicalResult verify(Operation *op, bool verifyRecursively) {
  Verifier verifier(verifyRecursively, /*isLocal=*/false);
  return failed(verifier.verifyOp(op)) ? failure() : verifier.reportBadUse();
}

LogicalResult detail::verifyLocally(Operation *op) {
  Verifier verifier(/*recursive=*/false, /*isLocal=*/true);
  return failed(verifier.verifyOp(op)) ? failure() : verifier.reportBadUse();
}

} // namespace minir
