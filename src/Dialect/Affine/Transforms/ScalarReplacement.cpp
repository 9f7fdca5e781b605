// Scalar replacement: keeping in a value what went through memory.
//
//   affine.store %x, %m[%i]        the store can go too, if nothing else reads %m
//   %y = affine.load %m[%i]        %y is %x
//
// One walk goes forward through each block with a list of the elements whose contents are known. A load that
// is on the list is replaced. Any write takes off the list what it might overwrite. An op with regions first
// takes off all that anything in it might, since a loop comes round again; its blocks start with the rest.
#include "minir/Dialect/Affine/LoopUtils.h"
#include "minir/Dialect/MemRef/IR/MemRef.h"
#include "minir/Support/STLExtras.h"
#include "minir/Support/SetVector.h"

namespace minir::affine {
namespace {

class ScalarReplacer {
public:
  explicit ScalarReplacer(ObstacleHandler onObstacle) : onObstacle(onObstacle) {}
  void run(Operation *root);

private:
  /// The load or store that last touched an element.
  struct Known {
    AffineAccessOp op;
    /// For a store: nothing can have read it, and whatever follows in this block is sure to run after it.
    bool isUnread = false;
    /// What may have overwritten it since. It is kept only to say why a load stays.
    Obstacle spoiledBy = {};

    Value getContents() const { return op.isStore() ? op.getOperand(0) : op.getResult(); }
  };
  /// The list is short, which keeps the work linear. The oldest entries make room.
  using KnownElements = SmallVector<Known, 8>;
  static constexpr size_t kMaxKnown = 64;

  void visitRegions(Operation *op, const KnownElements &outside);
  void visitAccess(AffineAccessOp op, KnownElements &known);
  void account(Operation *op, KnownElements &known);
  void eraseUnreadBuffers();

  BufferAliases aliases;
  ObstacleHandler onObstacle;
  SmallVector<Operation *, 0> dead;
  SetVector<Value> forwardedFrom;
};

/// Updates the list for all that `op` does to memory.
void ScalarReplacer::account(Operation *op, KnownElements &known) {
  if (known.empty())
    return;
  for (const MemoryAccess &access : collectAccesses(op)) {
    for (Known &entry : known) {
      if (entry.spoiledBy || (!access.isWrite && !entry.isUnread))
        continue;
      Obstacle obstacle =
          findDependence({{entry.op, entry.op.getMemRef(), /*isWrite=*/true}}, {access, op}, aliases);
      if (obstacle && access.isWrite)
        entry.spoiledBy = {"an op since the last access may have written to the element", entry.op,
                           access.op};
      if (obstacle)
        entry.isUnread = false;
    }
  }
}

void ScalarReplacer::visitAccess(AffineAccessOp op, KnownElements &known) {
  auto *same = find_if(known, [&](const Known &entry) { return accessSameElement(entry.op, op); });
  if (same != known.end()) {
    // In a graph region, what was stored can be the result of this very load.
    if (!op.isStore() && !same->spoiledBy && same->getContents() == op.getResult())
      same->spoiledBy = {"the element holds the load's own result", same->op};
    if (!op.isStore() && !same->spoiledBy) {
      op.getResult().replaceAllUsesWith(same->getContents());
      dead.push_back(op);
      forwardedFrom.insert(op.getMemRef());
      return;
    }
    if (op.isStore() && same->isUnread)
      dead.push_back(same->op);
    else if (!op.isStore() && onObstacle)
      onObstacle(op, same->spoiledBy);
    known.erase(same);
  }
  account(op, known);
  if (known.size() == kMaxKnown)
    known.erase(known.begin());
  known.push_back({op, /*isUnread=*/op.isStore()});
}

void ScalarReplacer::visitRegions(Operation *parent, const KnownElements &outside) {
  // Of other ops it is not known when they run their regions.
  bool runsAtOnce =
      isa<LoopLikeOpInterface, RegionBranchOpInterface>(parent) && !parent->hasTrait<IsIsolatedFromAbove>();
  for (Region &region : parent->getRegions()) {
    for (Block &block : region) {
      KnownElements known = runsAtOnce ? outside : KnownElements();
      for (Known &entry : known)
        entry.isUnread = false;
      for (Operation &op : block) {
        if (auto access = dyn_cast<AffineAccessOp>(op)) {
          visitAccess(access, known);
        } else if (op.getNumRegions() != 0 || !op.hasTrait<NoMemoryEffect>()) {
          account(&op, known);
          visitRegions(&op, known);
        }
      }
    }
  }
}

/// An allocation that is left with only stores and a dealloc goes, with those.
void ScalarReplacer::eraseUnreadBuffers() {
  for (Value memref : forwardedFrom) {
    auto onlyWrites = [](OpOperand &use) {
      return isa<memref::DeallocOp>(use.getOwner()) ||
             (isa<AffineStoreOp>(use.getOwner()) && use.getOperandNumber() == 1);
    };
    if (!memref.getDefiningOp<memref::AllocLikeOp>() || !all_of(memref.getUses(), onlyWrites))
      continue;
    while (!memref.use_empty())
      (*memref.user_begin())->erase();
    memref.getDefiningOp()->erase();
  }
}

void ScalarReplacer::run(Operation *root) {
  visitRegions(root, {});
  for (Operation *op : dead)
    op->erase();
  eraseUnreadBuffers();
}

} // namespace

void affineScalarReplace(Operation *root, ObstacleHandler onObstacle) {
  ScalarReplacer(onObstacle).run(root);
}

} // namespace minir::affine
