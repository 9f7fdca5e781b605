// Follows every change to the IR under a root, and gives those since it was last asked, as JSON:
//
//   "ops": {"12": <see OpDescriber.h>, "9": null}, "places": {"12": [block, op before it or 0]}
//
// Op 1 is the root. The cost is in proportion to the changes, not to the IR: an op that is inserted alters
// the place of its successor and of no other.
#pragma once

#include "IR/ContextImpl.h"
#include "Trace/OpDescriber.h"
#include "minir/Support/SetVector.h"

namespace minir::detail {

class ChangeLog final : private ChangeObserver {
public:
  /// At first all of `root` counts as changed.
  ChangeLog(Operation *root, const SourceText &source);
  ChangeLog(const ChangeLog &) = delete;
  ~ChangeLog() { context->getImpl().observer = outerObserver; }

  /// Empty if nothing has changed.
  std::string takeChanges();
  /// An op that was invalid was shown in generic form. A change elsewhere may have mended it, as when a
  /// function's `return` is converted after its signature. This looks at up to `limit` of the latest.
  void markMendedOps(size_t limit);
  /// Null once it is destroyed.
  Operation *getRoot() const { return root; }

  /// How many blocks and ops `takeChanges` has looked at so far only because the op around them had changed.
  size_t getNumScanned() const { return numScanned; }

private:
  /// What the page was last told of an op.
  struct Record {
    Operation *op; ///< Null once it is gone.
    uint64_t descriptionHash = 0, typesHash = 0;
    unsigned block = 0, previous = 0;
    unsigned next = 0; ///< The op that last had this one as `previous`.
  };

  void notifyChange(Operation *op, Change change) override;
  void notifyArgumentDestroyed(Value argument) override;
  void markChanged(Operation *op);
  void dropRecord(Operation *op);
  SetVector<Operation *> takeChangedOps();
  void markDependents(Operation *op, Record &record);
  void writeDescriptions(ArrayRef<Operation *> ops, raw_ostream &os);
  void writePlaces(raw_ostream &os);

  MLIRContext *context;
  Operation *root;
  ChangeObserver *outerObserver;
  OpDescriber describer;
  SmallVector<Record, 0> records = {{nullptr}}; ///< By id; 0 stands for no op.
  DenseMap<Operation *, unsigned> ids;

  /// `changed` has the order. Only those that are in `isChanged` too are still alive.
  SmallVector<Operation *, 0> changed;
  DenseSet<Operation *> isChanged;
  /// An op is heard of even after its destruction has begun, as it loses its blocks.
  DenseSet<Operation *> destroyed;
  SmallVector<unsigned, 0> goneIds, displacedIds, invalidIds;
  size_t numScanned = 0;
};

} // namespace minir::detail
